//! Small maps drawn in text, for tests.

use super::{
    Ability::{AirJump, Dash, Swim, WallJump},
    Body, Entity, EntityKind, Heading, Map, Moves, Palette, Physics, Recorder, Role, Slope, Tile,
    TileId, TileSet,
};
use crate::{
    grid::{Cell, Grid, GridKind, Layer},
    params::{Glyph, Rows},
};

/// A square map with `Four` moves. See [`sketch_on`].
pub fn sketch(text: &str) -> Map {
    sketch_on(GridKind::Square, Moves::Four, text)
}

/// A square map with `Four` moves, for a body of this width and height.
pub fn sketch_for((width, height): (u8, u8), text: &str) -> Map {
    Map { body: Body { width: width.into(), height: height.into() }, ..sketch(text) }
}

/// Rows are separated by white space.
///
/// | glyph | meaning |
/// |---|---|
/// | `#` `.` `H` | wall, floor and ladder |
/// | `~` `f` | water, and the flippers that it needs |
/// | `v` `^` | spikes that do 2 damage, and deadly lava |
/// | `&` `o` | a prop, and a solid prop that is pinned |
/// | `@` `>` `$` | the start, the exit and an item |
/// | `a` to `c`, `A` to `C` | keys, and their locks |
/// | `D` `S` | a door and a secret door |
/// | `s` `L` | a small key and a small lock |
/// | `!` `1` `0` | a switch, and blocks that are open while it is on and while it is off |
/// | `→` `←` `↑` `↓` | one-way doors |
/// | `⇒` `⇐` `⇑` `⇓` | shortcuts |
pub fn sketch_on(kind: GridKind, moves: Moves, text: &str) -> Map {
    let rows = Rows(text.split_whitespace().map(String::from).collect());
    let (width, height) = rows.size();
    let tile =
        |name: &str, glyph| Tile { name: name.into(), glyph: Glyph(glyph), ..Tile::default() };
    let ladder = Tile { climbable: true, ..tile("ladder", 'H') };
    let water = Tile { needs: Some("flippers".into()), ..tile("water", '~') };
    let spikes = Tile { step_damage: 2, ..tile("spikes", 'v') };
    let lava = Tile { deadly: true, ..tile("lava", '^') };
    let tiles = TileSet::new(&Palette::default(), &[ladder, water, spikes, lava]);
    let mut map = Recorder::scratch(&Map::new(Grid { kind, width, height }, moves, tiles));
    let mut glyphs: Vec<_> = rows.glyphs().map(|(x, y, glyph)| (glyph, Cell::new(x, y))).collect();
    glyphs.sort_by_key(|(glyph, _)| glyph.is_ascii_uppercase());
    for &(glyph, cell) in &glyphs {
        map.set_tile(cell, map.tiles.with_glyph(glyph).unwrap_or(TileId::FLOOR));
        let Some(mut entity) = entity(map.grid, glyph, cell) else { continue };
        if entity.role == Role::Lock {
            let keys = glyphs.iter().filter(|(key, _)| *key == glyph.to_ascii_lowercase());
            entity.opened_by = keys.filter_map(|&(_, key)| map.entity_at(key)).collect();
        }
        map.add_entity(entity);
    }
    map.finish().0
}

/// A sketch that may also have platforms `-`, slopes `/` and `\`, springs `*` and a liquid `w`, and
/// items that grant a jump in the air `j`, a dash `d`, a wall jump `k` and swimming `g`.
pub fn side_sketch(physics: Physics, (width, height): (f32, f32), text: &str) -> Map {
    let plain = sketch_on(GridKind::Square, Moves::Platformer(physics), text);
    let tile =
        |name: &str, glyph| Tile { name: name.into(), glyph: Glyph(glyph), ..Tile::default() };
    let tiles = plain.tiles.with_needed([
        Tile { platform: true, ..tile("plank", '-') },
        Tile { slope: Some(Slope::Right), ..tile("ramp_right", '/') },
        Tile { slope: Some(Slope::Left), ..tile("ramp_left", '\\') },
        Tile { spring: 5.0, ..tile("spring", '*') },
        Tile { liquid: true, ..tile("pool", 'w') },
    ]);
    let rows = Vec::from_iter(text.split_whitespace().map(|row| Vec::from_iter(row.chars())));
    let glyph = |cell: Cell| rows[cell.y as usize][cell.x as usize];
    let cells =
        Layer::from_fn(plain.grid, |it| tiles.with_glyph(glyph(it)).unwrap_or(plain.cells()[it]));
    let mut blank = plain.blank_like(plain.grid, tiles);
    blank.body = Body { width, height };
    let mut map = Recorder::scratch(&blank);
    map.set_cells(cells);
    map.set_entities(plain.entities().clone());
    for (letter, name, ability) in [
        ('j', "wings", AirJump),
        ('d', "boots", Dash),
        ('k', "claws", WallJump),
        ('g', "gills", Swim),
    ] {
        for cell in plain.grid.cells().filter(|&it| glyph(it) == letter) {
            map.add_entity(Entity {
                name: name.into(),
                grants: vec![ability],
                ..Entity::new(Role::Item, cell)
            });
        }
    }
    map.finish().0
}

fn entity(grid: Grid, glyph: char, cell: Cell) -> Option<Entity> {
    let named = |role, name: String| Entity { name, ..Entity::new(role, cell) };
    if let Some(arrow) = "→↓←↑⇒⇓⇐⇑".chars().position(|arrow| arrow == glyph) {
        let from = Heading::all().nth(arrow % 4)?.behind(grid, cell);
        let role = if arrow < 4 { Role::OneWay } else { Role::Shortcut };
        return Some(Entity { from, ..Entity::new(role, cell) });
    }
    Some(match glyph {
        '@' => named(Role::Start, glyph.into()),
        '>' => named(Role::Exit, glyph.into()),
        '$' => named(Role::Item, glyph.into()),
        '&' => Entity::new(Role::Prop, cell),
        'o' => Entity { solid: true, is_pinned: true, ..named(Role::Prop, "crate".into()) },
        'a'..='c' => named(Role::Key, glyph.into()),
        'A'..='C' => named(Role::Lock, glyph.into()),
        'f' => named(Role::Item, "flippers".into()),
        '0' => Entity::new(Role::SunkenBlock, cell),
        '1' => Entity::new(Role::SwitchBlock, cell),
        _ => {
            let kind =
                EntityKind::all().find(|kind| kind.is_mechanism() && kind.glyph() == glyph)?;
            Entity::new(Role::of_kind(kind), cell)
        }
    })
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
