//! Small maps drawn in text, for tests.

use super::{Entity, EntityKind, Map, Moves, Palette, Recorder, Tile, TileId, TileSet};
use crate::{
    grid::{Cell, Grid, GridKind},
    params::{Glyph, Rows},
};

/// A square map with `Four` moves. See [`sketch_on`].
pub fn sketch(text: &str) -> Map {
    sketch_on(GridKind::Square, Moves::Four, text)
}

/// Rows are separated by white space. `#` is wall, `.` floor, `H` a ladder, `@` the start, `>` the
/// exit and `$` an item. `a` to `g` are keys, and `A` to `G` their locks.
pub fn sketch_on(kind: GridKind, moves: Moves, text: &str) -> Map {
    let rows = Rows(text.split_whitespace().map(String::from).collect());
    let (width, height) = rows.size();
    let ladder =
        Tile { name: "ladder".into(), glyph: Glyph('H'), climbable: true, ..Tile::default() };
    let tiles = TileSet::new(&Palette::default(), &[ladder]);
    let mut map = Recorder::scratch(&Map::new(Grid { kind, width, height }, moves, tiles));
    let mut glyphs: Vec<_> = rows.glyphs().map(|(x, y, glyph)| (glyph, Cell::new(x, y))).collect();
    glyphs.sort_by_key(|(glyph, _)| glyph.is_ascii_uppercase());
    for &(glyph, cell) in &glyphs {
        map.set_tile(cell, map.tiles.with_glyph(glyph).unwrap_or(TileId::FLOOR));
        let kind = match glyph {
            '@' => EntityKind::Start,
            '>' => EntityKind::Exit,
            '$' => EntityKind::Item,
            'a'..='g' => EntityKind::Key,
            'A'..='G' => EntityKind::Lock,
            _ => continue,
        };
        let keys = glyphs.iter().filter(|(key, _)| *key == glyph.to_ascii_lowercase());
        let keys = keys.filter_map(|&(_, key)| map.entity_at(key)).collect();
        map.add_entity(Entity { name: glyph.into(), opened_by: keys, ..Entity::new(kind, cell) });
    }
    map.finish().0
}

/// The map's rows of glyphs, separated by spaces.
pub fn drawn(map: &Map) -> String {
    let row = |y| (0..map.grid.width).map(|x| map.glyph(Cell::new(x, y))).collect::<String>();
    (0..map.grid.height).map(row).collect::<Vec<_>>().join(" ")
}

/// The rows of a sketch, separated as [`drawn`] separates them.
pub fn rows(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
