//! All the enemies, the items or the props of a project as one sheet, with a row for each.

use egui::{Align, Layout, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};

use super::{action::ListAction, entry::LibraryEntry};
use crate::{
    app::{
        form::Form,
        look::{theme, widgets},
        state::{EntryId, Owner, ProjectChecks, Shelf},
    },
    level::Role,
    params::{Field, words::title},
    project::Project,
};

/// The fields that have a column, if the entries have them, each with its width.
const COLUMNS: [(&str, f32); 9] = [
    ("hp", 54.0),
    ("damage", 58.0),
    ("speed", 54.0),
    ("cost", 54.0),
    ("priority", 58.0),
    ("weight", 54.0),
    ("depths", 160.0),
    ("solid", 44.0),
    ("size", 132.0),
];

fn cells(entry: &mut LibraryEntry) -> Vec<(Field<'_>, f32)> {
    let is_item = matches!(entry, LibraryEntry::Item(_));
    let mut fields = entry.fields();
    fields.retain(|field| !is_item || !["solid", "size"].contains(&field.name));
    let take = |&(name, width): &(&str, f32)| {
        Some((fields.swap_remove(fields.iter().position(|field| field.name == name)?), width))
    };
    COLUMNS.iter().filter_map(take).collect()
}

/// Shows the sheet, and writes its edits to the project. A click on a name asks for that entry.
pub fn ui(
    ui: &mut Ui,
    project: &mut Project,
    checks: &ProjectChecks,
    shelf: Shelf,
) -> Option<ListAction> {
    let (before, end) = (LibraryEntry::all(project, shelf, Owner::Project), project.stack().len());
    let (mut entries, mut action) = (before.clone(), None);
    let form = Form::new(project, end, checks.names_before(project, end), &[]);
    let headings = Vec::from_iter(
        cells(entries.first_mut()?).iter().map(|(field, width)| (field.name, field.help, *width)),
    );
    ui.heading(format!("All {}", shelf.field()));
    widgets::hint(ui, "Drag or type a value. Click a name for the rest of its settings.");
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let table = TableBuilder::new(ui)
            .id_salt(shelf)
            .striped(true)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(128.0).clip(true));
        let table =
            headings.iter().fold(table, |table, &(.., width)| table.column(Column::exact(width)));
        let header = table.header(22.0, |mut row| {
            for (name, help, _) in [("name", "", 0.0)].iter().chain(&headings) {
                row.col(|ui| _ = ui.strong(title(name)).on_hover_text(widgets::with_quotes(help)));
            }
        });
        header.body(|body| {
            body.rows(theme::CONTROL_HEIGHT + 4.0, entries.len(), |mut row| {
                let index = row.index();
                let (name, entry) = (entries[index].title(), &mut entries[index]);
                row.col(|ui| {
                    match &*entry {
                        LibraryEntry::Enemy(enemy) => widgets::entity_icon(ui, &enemy.entity()),
                        LibraryEntry::Item(thing) | LibraryEntry::Prop(thing) => {
                            widgets::entity_icon(ui, &thing.entity(Role::Prop))
                        }
                        _ => {}
                    }
                    if ui.link(&name).clicked() {
                        action =
                            Some(ListAction::Open(EntryId { shelf, owner: Owner::Project, index }));
                    }
                });
                for (field, _) in cells(entry) {
                    row.col(|ui| form.cell(ui, &format!("{} of {name}", title(field.name)), field));
                }
            });
        });
    });
    for (index, (entry, old)) in entries.into_iter().zip(before).enumerate() {
        if entry != old {
            entry.store(project, EntryId { shelf, owner: Owner::Project, index });
        }
    }
    action
}
