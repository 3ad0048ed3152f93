//! What the workbench knows. Panels read it, edit the project in it, and queue commands.

mod autosave;
mod document;
mod names;
mod preview;
mod settings;
mod verdict;
mod watch;
mod worker;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

pub use autosave::{Autosave, Draft};
pub use document::Document;
pub use names::KnownNames;
pub use preview::Preview;
pub use settings::Settings;
pub use verdict::{Grade, Verdict};
pub use worker::{Task, Worker};

use levelloom::internal::{
    analysis::Move,
    grid::{Cell, Layer},
    level::{ElementId, RegionId, RoleReport},
    passes::AnyPass,
    project::Problems,
    render::{Overlay, Overlays, Scene},
};

use super::{
    canvas::SightOverlay,
    command::Command,
    graph,
    paint::{Brush, Tool},
};

/// How long a notice stays, in seconds.
const NOTICE_TIME: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Map,
    Graph,
    Survey,
    Templates,
}

/// Something of the level that is selected. A room is named by a cell, since ids change from
/// frame to frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Cell(Cell),
    Room(Cell),
    Element(ElementId),
}

pub struct Session {
    pub document: Document,
    pub problems: Problems,
    /// By place in the stack, for those that have been asked about since the last edit.
    known_names: BTreeMap<usize, Rc<KnownNames>>,
    pub preview: Preview,
    /// The selected pass's place in the stack.
    pub pass: Option<usize>,
    pub picked: Option<Pick>,
    /// Whether the final level stays in view when a pass is selected.
    pub keeps_final: bool,
    /// Asks the inspector to put the cursor in the pass's name.
    pub is_renaming: bool,
    pub tab: Tab,
    pub overlays: Overlays,
    pub sight: SightOverlay,
    pub shows_changes: bool,
    pub brush: Brush,
    /// The way of the last playtest through this level.
    pub walked: Vec<Move>,
    /// The attempt that the last stroke was made on, until the level has been generated without it held.
    painted_on: Option<u32>,
    pub settings: Settings,
    pub watch: watch::Watch,
    pub graph: graph::Options,
    /// Which role of the selected pass's Map Element the map explains.
    pub role: usize,
    pub queue: VecDeque<Command>,
    /// A line of news, and the time when it goes.
    pub notice: Option<(String, f64)>,
}

impl Session {
    pub fn new(ctx: &egui::Context, document: Document, settings: Settings) -> Self {
        use Overlay::{DeadEnds, Elements, Graph, Grid, Mandatory, Problems};
        let mut session = Self {
            problems: Default::default(),
            known_names: BTreeMap::new(),
            preview: Preview::new(ctx),
            document,
            pass: None,
            picked: None,
            keeps_final: false,
            is_renaming: false,
            tab: Tab::Map,
            overlays: Overlays::from_iter([Graph, Mandatory, DeadEnds, Elements, Problems, Grid]),
            sight: SightOverlay::default(),
            shows_changes: false,
            walked: Vec::new(),
            brush: Brush::default(),
            painted_on: None,
            settings,
            watch: watch::Watch::new(ctx),
            graph: graph::Options::default(),
            role: 0,
            queue: VecDeque::new(),
            notice: None,
        };
        session.take_up_file();
        session.regenerate();
        session
    }

    pub fn ask(&mut self, command: Command) {
        self.queue.push_back(command);
    }

    pub fn notify(&mut self, ctx: &egui::Context, news: String) {
        self.notice = Some((news, ctx.time() + NOTICE_TIME));
        ctx.request_repaint();
    }

    pub fn replace(&mut self, document: Document) {
        (self.document, self.pass, self.picked) = (document, None, None);
        (self.brush, self.painted_on) = (Brush::default(), None);
        self.take_up_file();
        self.regenerate();
    }

    /// Lists the project's file as recent, and watches it.
    pub fn take_up_file(&mut self) {
        self.document.path.iter().for_each(|path| self.settings.note_recent(path));
        self.watch.follow(self.document.files());
    }

    pub fn use_tool(&mut self, tool: Tool) {
        self.brush.tool = tool;
        if self.brush.is_in_hand() {
            (self.tab, self.picked) = (Tab::Map, None);
        } else if self.painted_on.is_some() {
            self.regenerate();
        }
    }

    /// The selected TemplateGrid pass, or else the first.
    pub fn template_pass(&self) -> Option<usize> {
        let passes = &self.document.project.passes;
        let has_templates = |&index: &usize| {
            passes.get(index).is_some_and(|node| matches!(node.pass, AnyPass::TemplateGrid(_)))
        };
        self.pass.into_iter().chain(0..passes.len()).find(has_templates)
    }

    /// Finding them checks every pass above, down to each glyph of a drawing, so they are kept.
    pub fn names_before(&mut self, place: usize) -> Rc<KnownNames> {
        let find = || Rc::new(KnownNames::before(&self.document.project, place));
        self.known_names.entry(place).or_insert_with(find).clone()
    }

    pub fn regenerate(&mut self) {
        let project = &self.document.project;
        self.problems = project.problems();
        self.known_names.clear();
        self.pass = self.pass.filter(|&index| index < project.passes.len());
        // A stroke that breaks a requirement must not swap the level under the brush.
        let same_seed = self.preview.outcome().filter(|outcome| outcome.seed == project.seed);
        let attempt = same_seed.map(|outcome| outcome.attempt);
        let held = attempt.filter(|_| self.brush.is_in_hand());
        self.painted_on = held.or(self.painted_on.and(attempt));
        self.preview.request(project, held);
        self.watch.follow(self.document.files());
        if self.tab == Tab::Templates && self.template_pass().is_none() {
            self.tab = Tab::Map;
        }
    }

    pub fn begin_frame(&mut self, ctx: &egui::Context) {
        if self.preview.receive().map_err(|bug| self.notify(ctx, bug)) == Ok(true) {
            self.walked.clear();
            self.picked = None;
            self.select_pass(self.pass);
            let painted_on = self.painted_on.take_if(|_| !self.brush.is_in_hand());
            let picked = self.preview.outcome().map(|outcome| outcome.attempt);
            if let Some((old, new)) = painted_on.zip(picked).filter(|(old, new)| old != new) {
                let (old, new) = (old + 1, new + 1);
                let news =
                    format!("With your strokes, the requirements pick attempt {new} and not {old}");
                self.notify(ctx, news);
            }
        }
        self.preview.advance(ctx);
        self.notice.take_if(|(_, until)| *until <= ctx.time());
    }

    /// Commits first, since a command relies on checked values and a selection that exists.
    pub fn next_command(&mut self, ctx: &egui::Context) -> Option<Command> {
        let command = self.queue.pop_front()?;
        self.commit(ctx);
        Some(command)
    }

    pub fn end_frame(&mut self, ctx: &egui::Context) {
        self.commit(ctx);
        if let Some((_, until)) = self.notice {
            ctx.request_repaint_after_secs((until - ctx.time()) as f32);
        }
    }

    /// Takes note of the edits so far. One drag, or one spell of typing, is one step of undo.
    fn commit(&mut self, ctx: &egui::Context) {
        let typing = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        match self.document.commit(ctx.dragged_id().or(ctx.drag_stopped_id()).or(typing)) {
            Ok(false) => return,
            Ok(true) => {}
            Err(refusal) => self.notify(ctx, refusal),
        }
        self.regenerate();
        ctx.request_repaint();
    }

    /// Selects a pass and shows the level after it; without one, the final level.
    pub fn select_pass(&mut self, pass: Option<usize>) {
        (self.pass, self.picked) = (pass, None);
        self.preview.rest_after(pass.filter(|_| !self.keeps_final));
    }

    pub fn move_pass(&mut self, from: usize, to: usize) {
        let passes = &mut self.document.project.passes;
        let node = passes.remove(from);
        let to = to.min(passes.len());
        passes.insert(to, node);
        self.select_pass(Some(to));
    }

    /// The level at the frame that is shown. While that is a field pass's, it shows the field.
    pub fn scene(&self) -> Option<Scene<'_>> {
        let map = self.preview.playhead()?.map();
        let is_about_a_pass =
            self.preview.is_stepping || (self.pass.is_some() && !self.keeps_final);
        let stage = self.preview.stage_in_view().filter(|_| is_about_a_pass);
        let scene = Scene::new(map, self.preview.analysis(), &self.overlays);
        Some(scene.with_field(stage.and_then(|stage| stage.node.pass.field())))
    }

    /// The cells that the pass in view is confined to, while it is selected or playing.
    pub fn mask(&self) -> Option<&Layer<bool>> {
        let selected =
            || Some(self.preview.stage(&self.document.project.passes.get(self.pass?)?.id)?.0);
        if self.preview.is_stepping { self.preview.stage_in_view() } else { selected() }?
            .mask
            .as_deref()
    }

    /// How each room stood for each role of the selected pass's Map Element.
    pub fn reports(&self) -> &[RoleReport] {
        let node = self.pass.and_then(|index| self.document.project.passes.get(index));
        node.and_then(|node| self.preview.stage(&node.id))
            .map_or(&[], |(stage, _)| &stage.track.reports)
    }

    pub fn report(&self) -> Option<&RoleReport> {
        self.reports().get(self.role).or(self.reports().first())
    }

    pub fn picked_region(&self) -> Option<RegionId> {
        match self.picked? {
            Pick::Cell(cell) | Pick::Room(cell) => self.preview.analysis()?.rooms().region_at(cell),
            Pick::Element(_) => None,
        }
    }

    /// The cell of the selected entity.
    pub fn picked_entity(&self) -> Option<Cell> {
        let Pick::Cell(cell) = self.picked? else { return None };
        self.preview.playhead()?.map().entity_at(cell).map(|_| cell)
    }

    /// The selected Map Element, or the one that the selected entity belongs to.
    pub fn picked_element(&self) -> Option<ElementId> {
        let map = self.preview.playhead()?.map();
        match self.picked? {
            Pick::Element(id) => map.elements().get(id).map(|_| id),
            Pick::Cell(cell) => map.entities()[map.entity_at(cell)?].element,
            Pick::Room(_) => None,
        }
    }

    pub fn can(&self, command: &Command) -> bool {
        use Command::*;
        match command {
            Undo => self.document.undo_label().is_some(),
            Redo => self.document.redo_label().is_some(),
            DuplicatePass | RemovePass | RenamePass | PinSeed | CopyPass => self.pass.is_some(),
            Delete => {
                self.picked_entity().is_some() || (self.pass.is_some() && self.picked.is_none())
            }
            PlayFromHere => matches!(self.picked, Some(Pick::Cell(_))),
            ShowTab(Tab::Templates) => self.template_pass().is_some(),
            MovePassUp => self.pass.is_some_and(|index| index > 0),
            MovePassDown => self.pass.is_some_and(|i| i + 1 < self.document.project.passes.len()),
            PreviousSeed => self.document.project.seed > 0,
            _ => true,
        }
    }
}
