//! An attack's cells as a grid to paint.

use egui::{Ui, Vec2};

use super::glyph_palette::GlyphPalette;
use crate::{
    app::look::widgets,
    grid::{Bounds, Cell},
    params::{Rows, Value, ron_text},
    rules::Hit,
};

/// The cells that are always shown, relative to the player.
const LEAST: Bounds = Bounds { min: Cell::new(-3, -3), max: Cell::new(7, 3) };

/// Damage above 9 shows as 9, and stays as it is until it is painted over.
pub fn ui(ui: &mut Ui, cells: &mut dyn Value) {
    let Ok(mut hits) = ron_text::read::<Vec<Hit>>(&cells.write_ron()) else { return };
    let bounds =
        hits.iter().fold(LEAST, |bounds, hit| bounds.including(Cell::new(hit.ahead, hit.aside)));
    let mut before = Rows::default();
    before.resize(bounds.size(), ' ');
    let digits = hits
        .iter()
        .map(|hit| (hit.ahead, hit.aside, char::from_digit(hit.damage.min(9), 10).unwrap_or('9')));
    for (x, y, glyph) in digits.chain([(0, 0, '@')]) {
        before.set(x - bounds.min.x, y - bounds.min.y, glyph, ' ');
    }
    widgets::hint(ui, "Paint the damage on each cell. The player, @, aims to the right.");
    let (palette, mut after) = (GlyphPalette::of_damage(), before.clone());
    palette.with_glyphs(&[('@', "player")]).canvas(
        ui,
        "Attack",
        &mut after,
        Vec2::splat(ui.available_width()),
    );
    palette.swatches(ui);
    for ((x, y, new), _) in
        after.glyphs().zip(before.glyphs()).filter(|(new, old)| new != old && old.2 != '@')
    {
        let (ahead, aside) = (x + bounds.min.x, y + bounds.min.y);
        hits.retain(|hit| (hit.ahead, hit.aside) != (ahead, aside));
        hits.extend(new.to_digit(10).map(|damage| Hit { ahead, aside, damage }));
    }
    if after != before {
        _ = cells.read_ron(&ron_text::write(&hits));
    }
}
