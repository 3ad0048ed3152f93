//! A table's odds, as percentages by depth.

use egui::{Align, Layout, RichText, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};

use crate::{
    app::look::{theme, widgets},
    params::words::{percent, spaced},
    passes::{Library, Rations, Table},
    project::Project,
};

/// A project with one floor is shown to this depth, and none deeper than the other.
const USUAL_DEPTHS: u32 = 10;
const MOST_DEPTHS: u32 = 50;

pub fn ui(ui: &mut Ui, table: &Table, project: &Project) {
    let depths = if project.floors > 1 { project.floors.min(MOST_DEPTHS) } else { USUAL_DEPTHS };
    let rations = project.rations();
    let library = Library { rations: Rations::new(&rations, None), ..project.library() };
    let shares =
        Vec::from_iter((1..=depths).map(|depth| Library { depth, ..library }.shares_in(table)));
    widgets::section(ui, "Odds by depth");
    ScrollArea::horizontal().id_salt("odds").show(ui, |ui| {
        let sheet = TableBuilder::new(ui)
            .id_salt("odds")
            .striped(true)
            .vscroll(false)
            .cell_layout(Layout::left_to_right(Align::Center));
        let sheet = sheet
            .column(Column::exact(112.0).clip(true))
            .columns(Column::exact(38.0), depths as usize);
        let header = sheet.header(20.0, |mut row| {
            row.col(|ui| _ = ui.weak("Depth"));
            (1..=depths).for_each(|depth| _ = row.col(|ui| _ = ui.strong(depth.to_string())));
        });
        header.body(|body| {
            body.rows(20.0, table.entries.len(), |mut row| {
                let (index, name) = (row.index(), &table.entries[row.index()].name);
                let has_quota = library.rations.has_thing(name);
                row.col(|ui| {
                    _ = ui.label(if has_quota {
                        format!("{} (quota)", spaced(name))
                    } else {
                        spaced(name)
                    })
                });
                for share in shares.iter().map(|shares| shares[index]) {
                    let text = match share {
                        0.0 => RichText::new("–").weak(),
                        ..0.005 => RichText::new("<1%"),
                        _ => RichText::new(percent(share)),
                    };
                    row.col(|ui| _ = ui.label(text.font(theme::small())));
                }
            })
        });
    });
}
