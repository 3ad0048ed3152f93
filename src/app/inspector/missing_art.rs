//! Says which pieces the tileset lacks.

use egui::Ui;

use crate::{
    app::{
        look::{theme, widgets},
        state::{Pick, Preview, Selection},
    },
    art::LevelArt,
    grid::{Bounds, Cell},
    level::Map,
    params::words::counted,
    tiling::Tiler,
};

const MOST_LISTED: usize = 4;

/// Lists the pieces that the level needs most, each as a link to a cell that needs it.
pub fn list(ui: &mut Ui, preview: &Preview, selection: &mut Selection) {
    let missing = preview.missing_art();
    if missing.is_empty() {
        return;
    }
    let text = format!(
        "The tileset lacks {}. The nearest stands in, under a crossed box.",
        counted(missing.len(), "piece")
    );
    widgets::callout(ui, theme::warning(), &text);
    for art in missing.iter().take(MOST_LISTED) {
        let link = ui.link(format!("{} ({})", art.piece, counted(art.count, "cell")));
        if link.on_hover_text("Select a cell that needs it").clicked() {
            selection.picked = Some(Pick::Cell(art.first));
        }
    }
    if let Some(more) = missing.len().checked_sub(MOST_LISTED).filter(|&more| more > 0) {
        widgets::hint(ui, &format!("And {more} more. Click a mark on the map to see its piece."));
    }
    ui.separator();
}

/// Names the pieces that are missing on a cell or, on a dual grid, at its corners.
pub fn at_cell(ui: &mut Ui, map: &Map, art: &LevelArt, cell: Cell) {
    let (frame, art) =
        art.of_levels(map).find(|it| it.0.contains(cell)).unwrap_or((map.grid.bounds(), art));
    let Some(tiler) = Tiler::of(map, art).map(|it| it.within(frame)) else { return };
    tiler.find_missing(Bounds::of(cell), |piece, at| {
        if (at - map.grid.centre(cell)).length() < 0.9 {
            ui.add_space(6.0);
            widgets::callout(
                ui,
                theme::warning(),
                &format!("Missing piece: {}", piece.describe(tiler.tileset)),
            );
        }
    });
}
