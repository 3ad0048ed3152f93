//! The workbench. Nothing outside this module knows egui.

mod actions;
mod canvas;
mod command;
mod dialogs;
mod graph;
mod inspector;
mod look;
mod panels;
mod state;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use self::{
    command::Command,
    dialogs::Dialogs,
    look::theme,
    state::{Document, Session, Tab},
};
use crate::{Error, project::samples};

/// Opens the window on a project file or a sample, and returns when it is closed.
pub fn run(project: Option<&Path>) -> Result<(), Error> {
    let document = Document::open(project.unwrap_or(Path::new(samples::ALL[0].name)))?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("levelloom")
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([1024.0, 640.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |context: &eframe::CreationContext| {
        Ok(Box::new(Workbench::new(&context.egui_ctx, document, Dialogs::with_desktop())) as _)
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

struct Workbench {
    session: Session,
    dialogs: Dialogs,
    stack: panels::Stack,
    tables: panels::Tables,
    canvas: canvas::Canvas,
    graph: graph::GraphTab,
    title: String,
    may_close: bool,
}

impl Workbench {
    fn new(ctx: &egui::Context, document: Document, dialogs: Dialogs) -> Self {
        theme::install(ctx);
        let (stack, tables, canvas, graph, title) = Default::default();
        let session = Session::new(ctx, document);
        Self { session, dialogs, stack, tables, canvas, graph, title, may_close: false }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        let frame = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        let is_narrow = ui.available_width() < 1280.0;
        Panel::top("top").frame(frame(14, 8)).show(ui, |ui| panels::top_bar(ui, session));
        Panel::left("passes")
            .frame(frame(10, 8))
            .default_size(if is_narrow { 240.0 } else { 280.0 })
            .size_range(230.0..=420.0)
            .show(ui, |ui| self.stack.ui(ui, session));
        Panel::right("inspector")
            .frame(frame(0, 0))
            .default_size(if is_narrow { 290.0 } else { 324.0 })
            .size_range(280.0..=560.0)
            .show(ui, |ui| {
                let height = ui.available_height();
                Panel::bottom("tables")
                    .frame(frame(14, 10))
                    .resizable(true)
                    .default_size(0.46 * height)
                    .size_range(110.0..=height - 140.0)
                    .show(ui, |ui| self.tables.ui(ui, session));
                inspector::ui(ui, session);
            });
        Panel::bottom("timeline").frame(frame(14, 10)).show(ui, |ui| panels::timeline(ui, session));
        let backdrop = Frame::new().fill(theme::BACKDROP).inner_margin(Margin::symmetric(0, 8));
        CentralPanel::no_frame().frame(backdrop).show(ui, |ui| {
            panels::tab_bar(ui, session);
            let area = ui.available_rect_before_wrap();
            match session.tab {
                Tab::Map => self.canvas.ui(ui, session),
                Tab::Graph => self.graph.ui(ui, session),
            }
            panels::banners(ui, area, session);
        });
    }
}

impl eframe::App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        self.session.begin_frame(&ctx);
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.session.ask(Command::Quit);
        }
        if !self.dialogs.is_open() {
            self.session.queue.extend(Command::pressed(&ctx));
        }
        self.panels(ui);
        self.dialogs.ui(&ctx, &mut self.session);
        while let Some(command) = self.session.queue.pop_front() {
            self.perform(&ctx, command);
            ctx.request_repaint();
        }
        self.session.end_frame(&ctx);

        let title = self.session.document.title();
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(egui::ViewportCommand::Title(title));
        }
    }
}
