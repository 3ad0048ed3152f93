//! All parts of the state together, and the rules that keep them consistent with each other.

use crate::app::{
    command::{Availability, Command, CommandQueue},
    state::{
        Brush, Document, FileWatcher, Notices, Pick, Preview, ProjectChecks, Selection, Settings,
        Tab, Tool, ViewOptions,
    },
};

pub struct Session {
    pub document: Document,
    pub checks: ProjectChecks,
    pub preview: Preview,
    pub selection: Selection,
    pub options: ViewOptions,
    pub brush: Brush,
    pub settings: Settings,
    pub notices: Notices,
    pub queue: CommandQueue,
    pub(super) watcher: FileWatcher,
    /// The attempt that was held while painting. It is kept until the requirements have picked an
    /// attempt again, to tell the designer if they pick another.
    painted_attempt: Option<u32>,
}

impl Session {
    pub(super) fn new(ctx: &egui::Context, document: Document, settings: Settings) -> Self {
        let mut session = Self {
            document,
            checks: ProjectChecks::default(),
            preview: Preview::new(ctx),
            selection: Selection::default(),
            options: ViewOptions::default(),
            brush: Brush::default(),
            settings,
            notices: Notices::default(),
            queue: CommandQueue::default(),
            watcher: FileWatcher::new(ctx),
            painted_attempt: None,
        };
        session.track_file();
        session.regenerate();
        session
    }

    pub(super) fn replace_document(&mut self, document: Document) {
        self.document = document;
        self.selection.clear();
        (self.brush, self.painted_attempt) = (Brush::default(), None);
        self.track_file();
        self.regenerate();
    }

    /// Lists the project's file as recent, and watches it for changes.
    pub(super) fn track_file(&mut self) {
        if let Some(path) = &self.document.path {
            self.settings.note_recent(path);
        }
        self.watcher.follow(self.document.files());
    }

    pub(super) fn availability(&self) -> Availability {
        Availability::of(&self.document, &self.preview, &self.selection, self.options.tab)
    }

    pub fn select_pass(&mut self, pass: Option<usize>) {
        self.selection.select_pass(pass, &mut self.preview);
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.brush.tool = tool;
        if self.brush.is_painting() {
            (self.options.tab, self.selection.picked) = (Tab::Map, None);
        } else if self.painted_attempt.is_some() {
            self.regenerate();
        }
        if tool == Tool::Rooms {
            (self.options.tab, self.selection.part) =
                (Tab::Map, self.selection.part_or_room(&self.preview));
            self.select_pass(None);
        } else {
            self.selection.part = None;
        }
    }

    pub(super) fn show_witness(&mut self) {
        if self.availability().allows(&Command::ShowWitness) {
            self.selection.clear();
            self.options.tab = Tab::Map;
            self.preview.replay_witness();
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        if !tab.suits(&self.document.project) {
            return;
        }
        self.options.tab = tab;
        // Only the Map tab can be painted on, and the palette would hide another tab's inspector.
        if tab != Tab::Map {
            self.use_tool(Tool::Select);
        }
        // The Library hides the stack and the map, so no shortcut may act on what is selected there.
        if tab == Tab::Library {
            self.select_pass(None);
        }
    }

    pub(super) fn toggle_art(&mut self) {
        self.options.overlays.is_diagram ^= true;
        self.options.follow_art(&self.document.project);
    }

    /// Tells the designer why an edit was not made.
    pub(super) fn report_refusal(&mut self, ctx: &egui::Context, reason: &str) {
        self.notices.post(ctx, format!("Not changed: {reason}"));
    }

    /// Brings all that is derived from the project up to date, apart from the level.
    fn follow_project(&mut self) {
        let project = &self.document.project;
        self.checks = ProjectChecks::of(project);
        self.selection.drop_missing_pass(project);
        self.options.follow_art(project);
        if !self.options.tab.suits(project) {
            self.options.tab = Tab::Map;
        }
        self.preview.follow(project, self.checks.problems());
        self.watcher.follow(self.document.files());
    }

    /// Requests a new level, and brings all else that is derived from the project up to date.
    pub(super) fn regenerate(&mut self) {
        let project = &self.document.project;
        // The attempt is held while painting. Otherwise a stroke that breaks a requirement would
        // swap the level under the brush for another.
        let same_seed = self.preview.outcome().filter(|it| {
            (it.seed, it.depth, &it.level) == (project.seed, project.depth, &project.level)
        });
        let attempt = same_seed.map(|outcome| outcome.attempt);
        let held = attempt.filter(|_| self.brush.is_painting());
        self.painted_attempt = held.or(self.painted_attempt.and(attempt));
        self.preview.request(project, held);
        self.follow_project();
    }

    pub fn begin_frame(&mut self, ctx: &egui::Context) {
        if self.preview.receive() {
            self.on_new_level(ctx);
        }
        if let Some(bug) = crate::app::background::take_bug(ctx) {
            self.notices.post(ctx, bug);
        }
        self.preview.advance(ctx);
        self.notices.remove_expired(ctx);
    }

    fn on_new_level(&mut self, ctx: &egui::Context) {
        // A part of a flow or a world belongs to the project, and so outlives the level.
        let of_flow =
            self.selection.picked.filter(|pick| matches!(pick, Pick::Flow(..) | Pick::World(_)));
        self.select_pass(self.selection.pass());
        (self.selection.picked, self.selection.part) = (of_flow, None);
        let painted = self.painted_attempt.take_if(|_| !self.brush.is_painting());
        let picked = self.preview.outcome().map(|outcome| outcome.attempt);
        if let Some((old, new)) = painted.zip(picked).filter(|(old, new)| old != new) {
            let (old, new) = (old + 1, new + 1);
            let text =
                format!("With your strokes, the requirements pick attempt {new} and not {old}");
            self.notices.post(ctx, text);
        }
    }

    /// The next queued command. Edits are committed first, because a command relies on checked
    /// values and on a selection that exists.
    pub(super) fn next_command(&mut self, ctx: &egui::Context) -> Option<Command> {
        let command = self.queue.pop()?;
        self.commit(ctx);
        Some(command)
    }

    pub fn end_frame(&mut self, ctx: &egui::Context) {
        self.commit(ctx);
        // A pass that the verdict or a command has selected must come into view.
        if self.options.tab == Tab::Library && self.selection.pass().is_some() {
            self.options.tab = Tab::Map;
            ctx.request_repaint();
        }
        self.notices.repaint_at_expiry(ctx);
    }

    /// Records the edits so far. One drag, or one spell of typing, is one step of undo.
    fn commit(&mut self, ctx: &egui::Context) {
        let typing = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let gesture = ctx.dragged_id().or(ctx.drag_stopped_id()).or(typing);
        let project = &mut self.document.project;
        if project.is_whole_world()
            && !project.passes.is_empty()
            && self.checks.problems().general.is_empty()
        {
            project.passes.clear();
            self.selection.clear();
            self.report_refusal(
                ctx,
                "a pass belongs to one level's stack, so choose a level first",
            );
        }
        match self.document.commit(gesture, self.preview.current_outcome().map(|it| &**it)) {
            Ok(false) => return,
            Ok(true) => {}
            Err(reason) => self.report_refusal(ctx, &reason),
        }
        // An edit to the art alone keeps the level, and with it the playhead and the selection.
        if self.preview.is_of(&self.document.project) {
            self.follow_project();
        } else {
            self.regenerate();
        }
        ctx.request_repaint();
    }
}
