//! The open entry: its heading, the editor for its kind, and its other settings.

use egui::{Align, Layout, RichText, Ui, vec2};

use super::{
    action::ListAction,
    art::{self, ArtEditor},
    drawing::{self, DrawingEditor},
    element,
    entry::LibraryEntry,
    odds,
    page::{EditorContext, WIDEST_FORM, without},
    pattern::PatternEditor,
    preview::paint_outcome,
    tags,
};
use crate::{
    app::{
        form::map_file,
        look::{
            Symbol,
            widgets::{self, Button},
        },
        state::{EntryId, Owner, Shelf},
    },
    grid::Cell,
    import::View,
    level::{Entity, Icon, Role},
    params::{
        Choice, Colour, Field, Step,
        words::{capitalised, title},
    },
    passes::{Enemy, Prefab, Thing},
};

/// The fields of tiles and items that count only in a side view.
const SIDE_VIEW_FIELDS: [&str; 6] =
    ["climbable", "platform", "slope", "spring", "liquid", "grants"];

/// What the editors keep from one frame to the next.
#[derive(Default)]
pub struct Editors {
    pub drawing: DrawingEditor,
    pattern: PatternEditor,
    art: ArtEditor,
}

impl Editors {
    /// Drops the editors' state for the entry that was open before.
    pub fn forget_entry(&mut self) {
        self.drawing.forget_entry();
        self.pattern = PatternEditor::default();
    }
}

/// Whether the centre is taken by a canvas, so that the entry's form goes under its preview.
pub fn has_settings(shelf: Shelf) -> bool {
    matches!(shelf, Shelf::Prefabs | Shelf::Patterns)
}

impl EditorContext<'_> {
    pub fn ui(mut self, ui: &mut Ui, entry: &mut LibraryEntry, editors: &mut Editors) {
        ui.push_id(self.id, |ui| {
            self.heading(ui, entry);
            if let LibraryEntry::Prefab(prefab) = entry
                && prefab.kind.has_entities()
            {
                match self.id.owner.is_editable() {
                    true => tags::ui(ui, prefab, self.project.library()),
                    false => _ = ui.weak(format!("Tags: {}", prefab.tags.join(", "))),
                }
            }
            match entry {
                LibraryEntry::Prefab(prefab) if !drawing::can_paint(prefab) => {
                    self.unpainted(ui, prefab)
                }
                LibraryEntry::Prefab(prefab) => editors.drawing.ui(ui, &self, prefab),
                LibraryEntry::Pattern(pattern) => {
                    if !pattern.about.is_empty() {
                        ui.label(&pattern.about);
                    }
                    widgets::hint(
                        ui,
                        "The rooms entry and goal are the ends of the link that it replaces.",
                    );
                    self.editable(ui, |ui| editors.pattern.ui(ui, &self, &mut pattern.flow));
                }
                LibraryEntry::Art(art) => {
                    *self.action =
                        self.action.or(art::sources(ui, Some(art), self.level.is_side_view()));
                    self.scrolled(ui, |ui| editors.art.ui(ui, art, &self));
                }
                LibraryEntry::Element(definition) => {
                    self.scrolled(ui, |ui| element::ui(ui, definition, &self))
                }
                _ => self.scrolled(ui, |ui| {
                    widgets::hint(ui, self.id.shelf.about());
                    if let LibraryEntry::Enemy(Enemy { icon, colour, .. })
                    | LibraryEntry::Item(Thing { icon, colour, .. })
                    | LibraryEntry::Prop(Thing { icon, colour, .. }) = entry
                    {
                        icon_picker(ui, icon, *colour);
                    }
                    let hidden: &[&str] = match entry {
                        LibraryEntry::Item(Thing { solid: false, size: (1, 1), .. }) => {
                            &["name", "icon", "solid", "size", "facing"]
                        }
                        LibraryEntry::Prop(Thing { grants, .. }) if grants.is_empty() => {
                            &["name", "icon", "grants"]
                        }
                        _ => &["name", "icon"],
                    };
                    self.sorted_form(ui, without(entry.fields(), hidden));
                    if let LibraryEntry::Table(table) = entry {
                        odds::ui(ui, table, self.project);
                    }
                }),
            }
        });
    }

    /// Shows an entry's fields. Those that count only in a side view are folded away in any other.
    fn sorted_form(&self, ui: &mut Ui, fields: Vec<Field>) {
        if self.level.is_side_view() {
            return self.narrow_form(ui, fields);
        }
        let (of_side_views, others): (Vec<_>, Vec<_>) =
            fields.into_iter().partition(|field| SIDE_VIEW_FIELDS.contains(&field.name));
        self.narrow_form(ui, others);
        if !of_side_views.is_empty() {
            ui.set_max_width(ui.available_width().min(WIDEST_FORM));
            let help = "These count only where the project's moves are a platformer's";
            self.form().folded(ui, "In a side view", help, of_side_views);
        }
    }

    /// Shows the fields that the canvas in the centre does not edit.
    pub fn settings(self, ui: &mut Ui, entry: &mut LibraryEntry, editors: &Editors) {
        if !has_settings(self.id.shelf) {
            return;
        }
        let hidden: &[&str] = match entry {
            LibraryEntry::Prefab(prefab)
                if !prefab.kind.has_entities() && self.problems.is_empty() =>
            {
                &["name", "kind", "rows"]
            }
            // Rows that are too large to paint are edited as text.
            LibraryEntry::Prefab(prefab)
                if prefab.file.path.is_empty() && !drawing::can_paint(prefab) =>
            {
                &["name", "kind", "tags", "reading", "mapping", "sites"]
            }
            LibraryEntry::Prefab(prefab) if prefab.file.path.is_empty() => &[
                "name", "kind", "tags", "rows", "entities", "links", "reading", "mapping", "sites",
            ],
            LibraryEntry::Prefab(_) if self.problems.is_empty() => {
                &["name", "kind", "tags", "rows", "reading", "mapping"]
            }
            LibraryEntry::Prefab(_) => &["name", "kind", "tags", "rows"],
            _ => &["name", "rows", "flow"],
        };
        ui.separator();
        ui.push_id(self.id, |ui| {
            self.scrolled(ui, |ui| {
                if let LibraryEntry::Pattern(pattern) = entry {
                    editors.pattern.selected_part(ui, &self, &mut pattern.flow);
                }
                let kind = entry.prefab_kind();
                let is_wrong = |name| {
                    self.problems
                        .iter()
                        .any(|problem| problem.path.first() == Some(&Step::Field(name)))
                };
                let mut fields = without(entry.fields(), hidden);
                fields.retain(|field| {
                    kind.is_none_or(|kind| kind.has_field(field.name)) || is_wrong(field.name)
                });
                self.form().fields(ui, fields);
                if let LibraryEntry::Prefab(prefab) = entry {
                    map_file::ui(
                        ui,
                        prefab.map_file(),
                        &self.level.tiles,
                        View::of(&self.level.moves),
                    );
                }
            });
        });
    }

    fn heading(&mut self, ui: &mut Ui, entry: &mut LibraryEntry) {
        let EntryId { shelf, owner, .. } = self.id;
        let noun = entry.noun(shelf);
        ui.horizontal(|ui| {
            let title = entry.title();
            match entry.name_mut().filter(|_| owner.is_editable()) {
                Some(name) => {
                    ui.weak("Name");
                    let width = (ui.available_width() - 210.0).clamp(90.0, 240.0);
                    let (field, entered) = widgets::entered_name(
                        ui,
                        &capitalised(&format!("{noun} name")),
                        &title,
                        width,
                    );
                    field.on_hover_text("What refers to it follows a new name");
                    if let Some(new) = entered {
                        *name = new;
                    }
                }
                None => _ = ui.label(RichText::new(title).heading()),
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut offer = |ui: &mut Ui, button: Button, help: String, action| {
                    if ui.add(button).on_hover_text(help).clicked() {
                        *self.action = Some(action);
                    }
                };
                if !owner.is_editable() {
                    let button = Button::new("Copy into the project").with(Symbol::Copy).primary();
                    let help = format!("Add a copy of this {noun} that you can edit");
                    offer(ui, button, help, ListAction::CopyIntoProject);
                    let origin = if owner == Owner::BuiltIn { "Built in" } else { "Shared" };
                    ui.add(
                        egui::Label::new(RichText::new(format!("{origin}, read-only")).weak())
                            .truncate(),
                    );
                    return;
                }
                if shelf != Shelf::Colours {
                    let button = Button::new("Remove").with(Symbol::Cross);
                    offer(ui, button, format!("Remove this {noun}"), ListAction::Remove);
                }
                if shelf.is_list() {
                    let button = Button::new("Duplicate").with(Symbol::Copy);
                    offer(ui, button, format!("Add a copy of this {noun}"), ListAction::Duplicate);
                }
            });
        });
    }

    /// Shows a prefab that comes from a file, or that is too large to paint.
    fn unpainted(&self, ui: &mut Ui, prefab: &mut Prefab) {
        if prefab.file.path.is_empty() {
            widgets::hint(ui, "It is too large to paint here. Its rows are in its settings.");
        } else if prefab.rows.0.is_empty() {
            widgets::hint(ui, "The room comes from its file, and follows each change to that.");
        } else {
            widgets::hint(ui, "A room comes from a drawing or from a file, and not from both.");
            self.editable(ui, |ui| {
                let button = ui.add(Button::new("Drop the drawing and use the file").primary());
                if button.on_hover_text("To keep the drawing, clear the file's name").clicked() {
                    (prefab.rows, prefab.entities, prefab.links) = Default::default();
                }
            });
        }
        if let Some(outcome) = self.sample.outcomes.first() {
            paint_outcome(ui.painter(), ui.available_rect_before_wrap(), outcome);
        }
    }
}

fn icon_picker(ui: &mut Ui, chosen: &mut Icon, colour: Colour) {
    ui.horizontal_wrapped(|ui| {
        ui.set_max_width(ui.available_width().min(WIDEST_FORM));
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for icon in Icon::all() {
            let entity = Entity { icon, colour, ..Entity::new(Role::Prop, Cell::default()) };
            let name = format!("{} icon", title(icon.variant().name));
            let button = ui.add(Button::entity(&entity, &name).toggled(icon == *chosen));
            if button.on_hover_text(icon.variant().help).clicked() {
                *chosen = icon;
            }
        }
    });
}
