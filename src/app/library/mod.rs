//! The Library tab: the project's data, by picture. Its list takes the place of the pass stack, and
//! its preview that of the inspector, so that the open entry has the whole centre.

// Each module may use only those before it.
mod action;

mod shelf;

mod entry;

mod unused;

mod adoption;

mod adding;

mod glyphs;

mod passages;

mod sample;

mod preview;

mod picture;

mod list;

mod page;

mod tags;

mod art;

mod drawing;

mod element;

mod pattern;

mod odds;

mod editors;

mod sheet;

mod references;

use crate::{
    level::Map,
    params::{Problem, Step},
    passes::PrefabKind,
    project::{Problems, Project},
};
use egui::{Frame, Margin, Ui};

use self::{
    action::ListAction,
    editors::Editors,
    entry::{LibraryEntry, entry_problems, shelf_problems},
    list::{Card, EntryList},
    page::EditorContext,
    preview::EntryPreview,
};
use super::{
    command::{Command, Commands},
    form::GlyphPalette,
    look::widgets,
    state::{EntryId, Owner, Preview, ProjectChecks, Shelf, Tool},
};

/// The parts of the state that the Library uses.
pub struct LibraryParts<'a> {
    pub project: &'a mut Project,
    pub checks: &'a ProjectChecks,
    pub preview: &'a Preview,
    pub commands: Commands<'a>,
}

/// The open entry, as the designer is editing it.
struct OpenEntry {
    entry: LibraryEntry,
    palette: GlyphPalette,
    /// A blank level with the project's grid, moves and tiles.
    level: Map,
}

pub struct LibraryTab {
    open: EntryId,
    /// Whether `open` has changed since the cards and the draft were made.
    has_moved: bool,
    shows_sheet: bool,
    /// The project that the cards and the draft were made from.
    source: Project,
    cards: Vec<Card>,
    draft: Option<OpenEntry>,
    search: String,
    action: Option<ListAction>,
    preview: EntryPreview,
    editors: Editors,
}

impl LibraryTab {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            open: EntryId::default(),
            has_moved: true,
            shows_sheet: false,
            source: Project::default(),
            cards: Vec::new(),
            draft: None,
            search: String::new(),
            action: None,
            preview: EntryPreview::new(ctx),
            editors: Editors::default(),
        }
    }

    pub fn open(&mut self, id: EntryId) {
        if id.shelf != self.open.shelf {
            self.search.clear();
        }
        (self.open, self.has_moved) = (id, true);
    }

    pub fn open_shelf(&self) -> Shelf {
        self.open.shelf
    }

    pub fn use_tool(&mut self, tool: Tool) {
        self.editors.drawing.use_tool(tool);
    }

    pub fn copy(&mut self) {
        self.ask_of_drawing(drawing::ClipRequest::Copy);
    }

    pub fn paste(&mut self, text: String) {
        self.ask_of_drawing(drawing::ClipRequest::Paste(Some(text)));
    }

    fn ask_of_drawing(&mut self, request: drawing::ClipRequest) {
        self.editors.drawing.selecting.request =
            (self.open.shelf == Shelf::Prefabs).then_some(request);
    }

    pub fn deselect(&mut self) {
        self.editors.drawing.deselect();
    }

    /// Shows the shelves and the cards. Call this first in a frame.
    pub fn list(
        &mut self,
        ui: &mut Ui,
        LibraryParts { project, checks, preview, .. }: LibraryParts,
    ) {
        let (reveals_open, shows_sheet) = (self.has_moved, self.shows_sheet);
        self.refresh(project, preview);
        let Self { cards, search, action, open, .. } = self;
        let problems = checks.problems();
        EntryList {
            project,
            problems,
            cards,
            open: *open,
            reveals_open,
            shows_sheet,
            search,
            action,
        }
        .ui(ui);
    }

    /// Shows the preview, and under it the settings that the centre has no room for.
    pub fn side(
        &mut self,
        ui: &mut Ui,
        LibraryParts { project, checks, preview, .. }: LibraryParts,
    ) {
        let Some(OpenEntry { entry, palette, level }) = &mut self.draft else { return };
        let (id, problems) = (self.open, entry_problems(checks.problems(), self.open));
        Frame::new().inner_margin(Margin::symmetric(14, 12)).show(ui, |ui| {
            let height = ui.available_height() - 34.0;
            let height =
                if editors::has_settings(id.shelf) { (0.42 * height).min(320.0) } else { height };
            self.preview.ui(ui, id.shelf, &problems, height);
            let (sample, action) = (self.preview.sample(), &mut self.action);
            EditorContext {
                project,
                checks,
                id,
                palette,
                level,
                art: preview.art(),
                problems: &problems,
                sample,
                action,
            }
            .settings(ui, entry, &self.editors);
        });
    }

    /// Shows the open entry, and writes its edits to the project. Call this last in a frame.
    pub fn page(
        &mut self,
        ui: &mut Ui,
        LibraryParts { project, checks, preview, mut commands }: LibraryParts,
    ) {
        let (id, problems) = (self.open, entry_problems(checks.problems(), self.open));
        Frame::new().inner_margin(Margin::symmetric(14, 2)).show(ui, |ui| match &mut self.draft {
            _ if self.shows_sheet && id.shelf.has_sheet() => {
                self.action = self.action.or(sheet::ui(ui, project, checks, id.shelf));
            }
            Some(OpenEntry { entry, palette, level }) => {
                let (sample, action) = (self.preview.sample(), &mut self.action);
                EditorContext {
                    project,
                    checks,
                    id,
                    palette,
                    level,
                    art: preview.art(),
                    problems: &problems,
                    sample,
                    action,
                }
                .ui(ui, entry, &mut self.editors);
            }
            None => {
                ui.add_space(8.0);
                ui.heading(format!("No {} yet", id.shelf.noun()));
                widgets::hint(ui, id.shelf.about());
                if id.shelf == Shelf::Art {
                    self.action =
                        self.action.or(art::sources(ui, None, project.moves.physics().is_some()));
                }
            }
        });
        self.store_draft(project);
        if let Some(action) = self.action.take() {
            self.apply(action, project, &mut commands);
            ui.ctx().request_repaint();
        }
    }

    /// Rebuilds the cards and the draft if the project has changed or another entry is open.
    fn refresh(&mut self, project: &Project, preview: &Preview) {
        let is_edited = *project != self.source;
        if is_edited {
            self.source = project.clone();
            self.preview.mark_stale();
        }
        if is_edited || self.cards.first().is_none_or(|card| card.id.shelf != self.open.shelf) {
            self.cards = Card::all(project, self.open.shelf);
        }
        let has_moved = std::mem::take(&mut self.has_moved);
        if has_moved {
            self.editors.forget_entry();
        }
        // Undo, or another project, may have removed the open entry.
        let open = self.open;
        let nearest = |card: &&Card| card.id.owner == open.owner && card.id.index <= open.index;
        let nearest = self.cards.iter().filter(nearest).max_by_key(|card| card.id.index);
        let Some(card) = nearest.or(self.cards.first()) else {
            return self.draft = None;
        };
        self.open = card.id;
        // An edit that was refused, or that was to a read-only entry, leaves the draft different.
        if is_edited || has_moved || self.draft.as_ref().is_none_or(|it| it.entry != card.entry) {
            let palette = glyphs::palette_for(project, card.id, &card.entry);
            let level = project.blank_map_of((1, 1));
            self.draft = Some(OpenEntry { entry: card.entry.clone(), palette, level });
        }
        self.preview.follow(project, card.id, &card.entry, preview);
    }

    fn store_draft(&self, project: &mut Project) {
        let card =
            self.cards.iter().find(|card| card.id == self.open && card.id.owner.is_editable());
        if let Some((card, OpenEntry { entry, palette, .. })) = card.zip(self.draft.as_ref())
            && card.entry != *entry
        {
            entry.clone().store(project, card.id);
            references::follow_edit(project, [&card.entry, entry], palette);
        }
    }

    fn apply(&mut self, action: ListAction, project: &mut Project, commands: &mut Commands) {
        let (id, entry) = (self.open, self.draft.as_ref().map(|draft| draft.entry.clone()));
        let next = match (action, entry) {
            (ListAction::Open(next), _) => {
                self.shows_sheet &= next.shelf != id.shelf;
                return self.open(next);
            }
            (ListAction::ToggleSheet, _) => return self.shows_sheet ^= true,
            (ListAction::BrowseForTileset, _) => return commands.push(Command::ChooseTileset),
            (ListAction::UseBuiltInTileset, _) => return commands.push(Command::UseBuiltInTileset),
            (ListAction::Add(kind), _) => adding::add_new(project, id.shelf, kind),
            (ListAction::Duplicate, Some(entry)) => adding::add_distinct(project, entry, id.shelf),
            (ListAction::CopyIntoProject, Some(entry)) => {
                adding::copy_into_project(project, entry, id)
            }
            (ListAction::Remove, Some(_)) => {
                LibraryEntry::remove(project, id);
                id
            }
            (ListAction::Duplicate | ListAction::CopyIntoProject | ListAction::Remove, None) => {
                return;
            }
        };
        self.search.clear();
        self.open(next);
    }
}

/// The entry of the Map Element with this name.
pub fn find_element(project: &Project, name: &str) -> Option<EntryId> {
    let library = project.library();
    let index = library.definitions().position(|definition| definition.name == name)?;
    let (own, shared) =
        (project.elements.len(), library.included().map(|it| it.elements.len()).sum());
    let (owner, index) = match index.checked_sub(own) {
        None => (Owner::Project, index),
        Some(index) if index < shared => (Owner::SharedFile, index),
        Some(index) => (Owner::BuiltIn, index - shared),
    };
    Some(EntryId { shelf: Shelf::Elements, owner, index })
}

/// The entry of the first template that a TemplateGrid draws from, if it asks for this name or tag.
pub fn find_template(project: &Project, wanted: &str) -> Option<EntryId> {
    let library = project.library();
    let first = library.prefabs_for(PrefabKind::Template, wanted).first()?.prefab;
    Shelf::Prefabs.owners().iter().find_map(|&owner| {
        let is_it =
            |entry: &LibraryEntry| matches!(entry, LibraryEntry::Prefab(prefab) if prefab == first);
        let index = LibraryEntry::all(project, Shelf::Prefabs, owner).iter().position(is_it)?;
        Some(EntryId { shelf: Shelf::Prefabs, owner, index })
    })
}

/// Adds a Map Element to the project, and returns its entry and its name.
pub fn add_element(project: &mut Project) -> (EntryId, String) {
    let id = adding::add_new(project, Shelf::Elements, PrefabKind::Room);
    (id, project.elements[id.index].name.clone())
}

/// The first problem in the project's own entries, and the entry that has it.
pub fn first_problem(problems: &Problems) -> Option<(EntryId, &Problem)> {
    Shelf::ALL.into_iter().find_map(|shelf| {
        let problem = shelf_problems(problems, shelf, Owner::Project).next()?;
        let index = if let [_, Step::Item(index), ..] = problem.path[..] { index } else { 0 };
        Some((EntryId { shelf, owner: Owner::Project, index }, problem))
    })
}
