//! The top of the app. It owns the state, lends parts of it to the panels, and applies commands.

mod apply;
mod edits;
mod layout;
mod parts;
mod persistence;
mod session;

use egui::Ui;
pub use session::Session;

use super::{
    canvas,
    command::Command,
    dialogs::{Dialog, Dialogs},
    flow, graph, inspector, library,
    look::theme,
    panels, play,
    state::{Document, EntryId, Settings, UnsavedWork},
    survey,
};

pub struct Workbench {
    pub session: Session,
    dialogs: Dialogs,
    stack: panels::PassStack,
    floors: panels::FloorStrip,
    tables: inspector::Tables,
    canvas: canvas::MapTab,
    graph: graph::GraphTab,
    flow: flow::FlowTab,
    survey: survey::SurveyTab,
    library: library::LibraryTab,
    persistence: persistence::Persistence,
    playtest: Option<play::Playtest>,
    pub(super) title: String,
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
        let unsaved =
            settings.folder.as_deref().map(UnsavedWork::find_abandoned).unwrap_or_default();
        if !unsaved.is_empty() {
            dialogs.show(Dialog::Recovery(unsaved));
        }
        Self {
            persistence: persistence::Persistence::new(&settings),
            session: Session::new(ctx, document, settings),
            dialogs,
            stack: Default::default(),
            floors: panels::FloorStrip::new(ctx),
            tables: Default::default(),
            canvas: Default::default(),
            graph: Default::default(),
            flow: Default::default(),
            survey: Default::default(),
            library: library::LibraryTab::new(ctx),
            playtest: None,
            title: String::new(),
            may_close: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.sync_settings(&ctx);
        self.check_files(&ctx);
        self.session.begin_frame(&ctx);
        self.survey.receive();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.session.queue.push(Command::Quit);
        }
        if let Some(playtest) = self.playtest.as_mut().filter(|_| !self.dialogs.is_open()) {
            playtest.ui(ui, &mut self.session.commands());
        } else {
            if !self.dialogs.is_open() {
                self.session.queue.extend(Command::pressed(&ctx));
            }
            self.show_panels(ui);
        }
        self.dialogs.ui(&ctx, self.session.dialog_parts());
        while let Some(command) = self.session.next_command(&ctx) {
            self.apply_or_confirm(&ctx, command);
            ctx.request_repaint();
        }
        self.session.end_frame(&ctx);
        self.save_state_when_due(&ctx);

        let title = self.session.document.title();
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title));
        }
    }

    fn replace_document(&mut self, document: Document) {
        self.session.replace_document(document);
        self.dialogs.export.approved.clear();
        (self.survey, self.flow) = Default::default();
        self.library.open(EntryId::default());
        self.fit();
    }

    fn fit(&mut self) {
        self.canvas.camera.fit();
        self.graph.fit();
        self.flow.level.camera.fit();
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
