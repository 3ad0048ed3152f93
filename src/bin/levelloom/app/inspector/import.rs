//! The table of what each kind of imported cell becomes.

use egui::{ComboBox, ScrollArea, Ui};
use levelloom::internal::{
    level::TileSet,
    passes::{Import, Mapped},
};

use crate::app::look::{theme, widgets};

pub fn ui(ui: &mut Ui, import: &mut Import, tiles: &TileSet) {
    let Ok(imported) = import.file.file().cloned() else { return };
    widgets::section(ui, "What its cells become");
    let (area, rows) = (ScrollArea::vertical().max_height(260.0), imported.sources.len());
    area.show_rows(ui, theme::CONTROL_HEIGHT, rows, |ui, rows| {
        for (row, source) in rows.clone().zip(&imported.sources[rows]) {
            widgets::row(ui, &source.name, &source.name, |ui| {
                let current = &tiles
                    [levelloom::internal::passes::tile_for(&import.mapping, source, tiles)]
                .name;
                let menu = ComboBox::from_id_salt(row)
                    .width(ui.available_width())
                    .selected_text(current)
                    .show_ui(ui, |ui| {
                        for tile in tiles.all() {
                            if !ui.selectable_label(tile.name == *current, &tile.name).clicked() {
                                continue;
                            }
                            import.mapping.retain(|mapped| {
                                mapped.source != source.name
                                    && tiles.all().iter().any(|t| t.name == mapped.tile)
                            });
                            import.mapping.push(Mapped {
                                source: source.name.clone(),
                                tile: tile.name.clone(),
                            });
                        }
                    });
                menu.response.accessible_name(format!("Tile for {}", source.name));
            });
        }
    });
}
