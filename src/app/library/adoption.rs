//! Gives a project what a drawing from elsewhere needs, so that it reads the same there.

use std::collections::BTreeSet;

use crate::{
    level::{Tile, TileSet},
    params::{Glyph, Rows, Slot, visit},
    passes::{Home, HomedPrefab, Prefab, PrefabKind, Spawn, SpawnPoint},
    project::Project,
};

use super::unused::{unused_glyph, unused_prefab_name};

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

/// A copy of a prefab that can join the project. The project gets the tiles and the chunks that it uses,
/// and the copy gets the spawn points as its own, where they cannot clash with the project's.
pub fn adopt_prefab(project: &mut Project, original: HomedPrefab) -> Prefab {
    let HomedPrefab { prefab, home } = original;
    let mut copy = prefab.clone();
    let tiles = project.tile_set().with_needed(home.shared_tiles.unwrap_or_default().to_vec());
    let meaning_of = |glyph| Some((glyph, meaning(original, &tiles, glyph)?));
    for (glyph, mut spawns) in glyphs_in(&mut copy).into_iter().filter_map(meaning_of) {
        if let Some(id) = tiles.with_name(spawns.tile()) {
            adopt_tile(project, &tiles[id]);
        }
        if let Spawn::TileOrChunk(spawn) = &mut spawns {
            spawn.chunks.iter_mut().for_each(|name| adopt_chunk(project, home, name));
        }
        copy.spawn_points.retain(|point| point.glyph.0 != glyph);
        let in_project = HomedPrefab { prefab: &copy, home: project.library().home() };
        if meaning(in_project, &project.tile_set(), glyph).as_ref() != Some(&spawns) {
            copy.spawn_points.push(SpawnPoint { glyph: Glyph(glyph), spawns });
        }
    }
    copy
}

/// Copies a shared file's chunk into the project, unless an equal one is there, and gives `name` the
/// name that it has there.
fn adopt_chunk(project: &mut Project, home: Home, name: &mut String) {
    let is_it = |it: &&Prefab| it.kind == PrefabKind::Chunk && it.name == *name;
    let Some(prefab) = home.prefabs.iter().find(is_it) else { return };
    // The project's own chunks need no copy, and a chunk that draws chunks would be copied without
    // end.
    let draws_chunks = |glyph| {
        matches!(
            meaning(HomedPrefab { prefab, home }, &project.tile_set(), glyph),
            Some(Spawn::TileOrChunk(_))
        )
    };
    if home.shared_tiles.is_none() || glyphs_in(&mut prefab.clone()).into_iter().any(draws_chunks) {
        return;
    }
    let mut copy = adopt_prefab(project, HomedPrefab { prefab, home });
    if !project.prefabs.contains(&copy) {
        copy.name = unused_prefab_name(project, name);
        name.clone_from(&copy.name);
        project.prefabs.push(copy);
    }
}

/// What a glyph stands for in a prefab. A tile is given as the spawn point that always makes it.
fn meaning(entry: HomedPrefab, tiles: &TileSet, glyph: char) -> Option<Spawn> {
    let spec = entry.legend(tiles).get(glyph)?;
    let mut spawn = spec.spawn.cloned().unwrap_or(Spawn::Fixed(Default::default()));
    if let (None, Spawn::Fixed(fixed)) = (spec.spawn, &mut spawn) {
        fixed.tile.clone_from(&tiles[spec.tile].name);
    }
    Some(spawn)
}

pub fn glyphs_of(rows: &Rows) -> BTreeSet<char> {
    rows.glyphs().map(|(.., glyph)| glyph).collect()
}

/// The glyphs of a prefab's rows, spawn points and substitutions.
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
