//! The workbench. Nothing outside this module knows egui.

mod actions;
mod canvas;
pub mod command;
pub mod dialogs;
mod graph;
mod inspector;
mod look;
mod paint;
mod panels;
mod persistence;
mod play;
pub mod state;
mod survey;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};
use levelloom::{Error, internal::project::samples};

use self::{
    command::Command,
    dialogs::{Dialog, Dialogs},
    look::theme,
    state::{Document, Draft, Session, Settings, Tab},
};

/// Opens the window on a project file or a sample, and returns when it is closed.
pub fn run(project: Option<&Path>) -> Result<(), Error> {
    let document = Document::open(project.unwrap_or(Path::new(samples::ALL[0].name)))?;
    let settings = dirs::data_local_dir()
        .map(|data| Settings::load(&data.join("levelloom")))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("levelloom")
        .with_icon(look::icon())
        .with_inner_size(settings.window.unwrap_or((1440.0, 900.0)))
        .with_maximized(settings.is_maximised)
        .with_min_inner_size([1024.0, 640.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |context: &eframe::CreationContext| {
        Ok(Box::new(Workbench::new(&context.egui_ctx, document, settings, Dialogs::with_desktop()))
            as _)
    };
    eframe::run_native("Levelloom", options, Box::new(create)).map_err(|failure| {
        let cause = match failure {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
                "there is no display".into()
            }
            other => format!("OpenGL did not start ({other})"),
        };
        Error::invalid(format!(
            "cannot open the workbench: {cause}. The command line needs none: try \
             `levelloom generate crypt`, or see `levelloom --help`"
        ))
    })
}

pub struct Workbench {
    pub session: Session,
    dialogs: Dialogs,
    stack: panels::Stack,
    tables: panels::Tables,
    canvas: canvas::Canvas,
    graph: graph::GraphTab,
    survey: survey::SurveyTab,
    templates: inspector::TemplatesTab,
    persistence: persistence::Persistence,
    playtest: Option<play::Playtest>,
    title: String,
    may_close: bool,
}

impl Workbench {
    pub fn new(
        ctx: &egui::Context,
        document: Document,
        settings: Settings,
        mut dialogs: Dialogs,
    ) -> Self {
        theme::install(ctx);
        theme::choose(ctx, settings.is_light);
        let drafts = settings.folder.as_deref().map(Draft::left_in).unwrap_or_default();
        if !drafts.is_empty() {
            dialogs.show(Dialog::Recovery(drafts));
        }
        Self {
            persistence: persistence::Persistence::new(&settings),
            session: Session::new(ctx, document, settings),
            dialogs,
            stack: Default::default(),
            tables: Default::default(),
            canvas: Default::default(),
            graph: Default::default(),
            survey: Default::default(),
            templates: Default::default(),
            playtest: None,
            title: String::new(),
            may_close: false,
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        let is_narrow = ui.available_width() < 1280.0;
        Panel::top("top")
            .frame(theme::panel_frame(14, 8))
            .show(ui, |ui| panels::top_bar(ui, session));
        let Settings { stack_width, inspector_width, tables_height, .. } = session.settings;
        let widest = 0.3 * ui.available_width();
        let stack = Panel::left("passes")
            .frame(theme::panel_frame(10, 8))
            .default_size(stack_width.unwrap_or(if is_narrow { 240.0 } else { 280.0 }))
            .size_range(230.0..=widest.max(230.0))
            .show(ui, |ui| self.stack.ui(ui, session));
        let inspector = Panel::right("inspector")
            .frame(theme::panel_frame(0, 0))
            .default_size(inspector_width.unwrap_or(if is_narrow { 290.0 } else { 324.0 }))
            .size_range(280.0..=widest.max(280.0))
            .show(ui, |ui| {
                // The palette needs the room, and nothing can be picked while painting.
                if !session.brush.is_in_hand() {
                    let height = ui.available_height();
                    let tables = Panel::bottom("tables")
                        .frame(theme::panel_frame(14, 10))
                        .resizable(true)
                        .default_size(tables_height.unwrap_or(0.45 * height))
                        .size_range(110.0..=(0.7 * height).max(110.0))
                        .show(ui, |ui| self.tables.ui(ui, session));
                    session.settings.tables_height = Some(tables.response.rect.height());
                }
                inspector::ui(ui, session);
            });
        session.settings.stack_width = Some(stack.response.rect.width());
        session.settings.inspector_width = Some(inspector.response.rect.width());
        if matches!(session.tab, Tab::Map | Tab::Graph) {
            Panel::bottom("timeline")
                .frame(theme::panel_frame(14, 10))
                .show(ui, |ui| panels::timeline(ui, session));
        }
        let backdrop = Frame::new().fill(theme::backdrop()).inner_margin(Margin::symmetric(0, 8));
        CentralPanel::no_frame().frame(backdrop).show(ui, |ui| {
            panels::tab_bar(ui, session);
            let area = ui.available_rect_before_wrap();
            match session.tab {
                Tab::Map => self.canvas.ui(ui, session),
                Tab::Graph => self.graph.ui(ui, session),
                Tab::Survey => self.survey.ui(ui, session),
                Tab::Templates => self.templates.ui(ui, session),
            }
            panels::banners(ui, area, session);
        });
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.follow_settings(&ctx);
        self.follow_disk(&ctx);
        self.session.begin_frame(&ctx);
        self.survey.receive();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.session.ask(Command::Quit);
        }
        if let Some(playtest) = self.playtest.as_mut().filter(|_| !self.dialogs.is_open()) {
            playtest.ui(ui, &mut self.session);
        } else {
            if !self.dialogs.is_open() {
                self.session.queue.extend(Command::pressed(&ctx));
            }
            self.panels(ui);
        }
        self.dialogs.ui(&ctx, &mut self.session);
        while let Some(command) = self.session.next_command(&ctx) {
            self.perform(&ctx, command);
            ctx.request_repaint();
        }
        self.session.end_frame(&ctx);
        self.store_when_due(&ctx);

        let title = self.session.document.title();
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title));
        }
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
