//! The top of the app. It owns the state, lends parts of it to the panels, and applies commands.

mod apply;
mod edits;
mod keeping;
mod layout;
mod parts;
mod persistence;
mod session;

use egui::Ui;
pub use session::Session;

use super::{
    canvas,
    command::Command,
    dialogs::{Dialog, Dialogs, PathPurpose},
    flow, graph, inspector, library,
    look::theme,
    panels, play,
    state::{Document, EntryId, FileRequest, Settings, UnsavedWork},
    survey,
};
use crate::app::world::WorldTab;

pub struct Workbench {
    pub session: Session,
    dialogs: Dialogs,
    stack: panels::PassStack,
    world: WorldTab,
    tables: inspector::Tables,
    controller: inspector::ControllerForm,
    canvas: canvas::MapTab,
    graph: graph::GraphTab,
    flow: flow::FlowTab,
    survey: survey::SurveyTab,
    library: library::LibraryTab,
    persistence: persistence::Persistence,
    pub(super) playtest: Option<play::Playtest>,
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
            world: WorldTab::new(ctx),
            tables: Default::default(),
            controller: inspector::ControllerForm::new(ctx),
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
        if let Some(playtest) = self.playtest.as_mut().filter(|_| !self.dialogs.is_open()) {
            playtest.follow_art(&self.session.document.project);
            playtest.ui(ui, &mut self.session.commands());
        } else {
            if !self.dialogs.is_open() {
                let pressed = Command::pressed(&ctx);
                // A half-typed value belongs in what is saved or exported.
                if pressed.iter().any(Command::takes_whole_project) {
                    ctx.memory_mut(egui::Memory::stop_text_input);
                }
                self.session.queue.extend(pressed);
            }
            self.show_panels(ui);
        }
        if let Some(request) = FileRequest::take(&ctx) {
            self.dialogs.choose_path(&ctx, PathPurpose::Field(request), &self.session.document);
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
        self.world.fit();
        self.flow.level.camera.fit();
    }
}

impl eframe::App for Workbench {
    /// While the window is minimised, eframe calls only this.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.answer_close_request(ctx);
    }

    /// The desktop may end the program without asking, as when the designer logs out.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.may_close {
            _ = self.store();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
