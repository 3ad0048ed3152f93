//! Gives a project what a drawing from elsewhere needs, so that it reads the same there.

use std::collections::BTreeSet;

use crate::{
    level::{Tile, TileSet},
    params::{Glyph, Rows, Slot, visit},
    passes::{Prefab, PrefabEntry, Spawn, SpawnPoint},
    project::Project,
};

use super::adding::unused_glyph;

/// Makes a tile one of the project's own, unless it has one of that name, and returns its glyph there.
pub fn adopt_tile(project: &mut Project, tile: &Tile) -> char {
    let own = TileSet::new(&project.palette, &project.tiles);
    if let Some(id) = own.with_name(&tile.name) {
        return own[id].glyph.0;
    }
    // A pass may have brought the tile in already, and drawings may use the glyph that it has there.
    let tiles = project.tile_set();
    let glyph = match tiles.with_name(&tile.name) {
        Some(id) => tiles[id].glyph,
        None if tiles.with_glyph(tile.glyph.0).is_none() => tile.glyph,
        None => unused_glyph(project, ""),
    };
    project.tiles.push(Tile { glyph, ..tile.clone() });
    glyph.0
}

/// A copy of a prefab that can join the project. The project gets the tiles that it uses, and the
/// copy gets the spawn points and chunks as its own, where they cannot clash with the project's.
pub fn adopt_prefab(project: &mut Project, original: PrefabEntry) -> Prefab {
    let PrefabEntry { prefab, home } = original;
    let mut copy = prefab.clone();
    let tiles = project.tile_set().with_needed(home.shared_tiles.unwrap_or_default().to_vec());
    let mut used = glyphs_in(&mut copy);
    let is_drawn = |name: &String| {
        used.iter().any(|&glyph| {
            matches!(meaning(original, &tiles, glyph),
                Some(Spawn::TileOrChunk(spawn)) if spawn.chunks.contains(name))
        })
    };
    let chunks = Vec::from_iter(home.chunks.iter().filter(|chunk| is_drawn(&chunk.name)));
    used.extend(chunks.iter().flat_map(|chunk| glyphs_of(&chunk.rows)));

    let meanings = used.into_iter().filter_map(|it| Some((it, meaning(original, &tiles, it)?)));
    let meanings = Vec::from_iter(meanings);
    for id in meanings.iter().filter_map(|(_, spawn)| tiles.with_name(spawn.tile())) {
        adopt_tile(project, &tiles[id]);
    }
    let (nothing, tiles) = (Prefab::default(), project.tile_set());
    let in_project = PrefabEntry { prefab: &nothing, home: project.library().home() };
    for (glyph, spawns) in meanings {
        let is_own = prefab.spawn_points.iter().any(|point| point.glyph.0 == glyph);
        if !is_own && meaning(in_project, &tiles, glyph).as_ref() != Some(&spawns) {
            copy.spawn_points.push(SpawnPoint { glyph: Glyph(glyph), spawns });
        }
    }
    copy.chunks.extend(chunks.into_iter().cloned());
    copy
}

/// What a glyph stands for in a prefab. A tile is given as the spawn point that always makes it.
fn meaning(entry: PrefabEntry, tiles: &TileSet, glyph: char) -> Option<Spawn> {
    let spec = entry.legend(tiles).ok()?.get(glyph)?;
    let mut spawn = spec.spawn.cloned().unwrap_or(Spawn::Fixed(Default::default()));
    if let (None, Spawn::Fixed(fixed)) = (spec.spawn, &mut spawn) {
        fixed.tile.clone_from(&tiles[spec.tile].name);
    }
    Some(spawn)
}

pub fn glyphs_of(rows: &Rows) -> BTreeSet<char> {
    rows.glyphs().map(|(.., glyph)| glyph).collect()
}

/// The glyphs of a prefab's rows, chunks, spawn points and substitutions.
fn glyphs_in(prefab: &mut Prefab) -> BTreeSet<char> {
    let mut glyphs = BTreeSet::new();
    visit(prefab, &mut |_, _, slot| match slot {
        Slot::Rows(rows) => glyphs.extend(glyphs_of(rows)),
        Slot::Glyph(glyph) => glyphs.extend([glyph.0]),
        _ => {}
    });
    // A shuffle lists its glyphs as text.
    visit(&mut prefab.substitutions, &mut |_, _, slot| {
        if let Slot::Text(text) = slot {
            glyphs.extend(text.chars());
        }
    });
    glyphs
}
