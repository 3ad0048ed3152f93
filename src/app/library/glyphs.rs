//! Finds the glyphs that an entry may be drawn with.

use super::entry::{Entry, home_of, template_grid};
use crate::{
    app::{
        form::{GlyphPalette, GlyphStyle},
        state::{EntryId, Owner},
    },
    grid::GridKind,
    passes::{Home, PrefabEntry, SpawnPoint},
    project::Project,
};

pub fn palette_for(project: &Project, id: EntryId, entry: &Entry) -> GlyphPalette {
    let mut palette = match (id.owner, entry) {
        (Owner::Pass(index), _) => of_templates(project, index),
        _ => of_prefabs(project, id, entry),
    };
    let (meaning, help) = match entry {
        Entry::Prefab(_) => {
            ("outside", "No part of the room. Paint it to give the room any outline")
        }
        Entry::Chunk(_) => ("leave alone", "The room keeps what it has on this cell"),
        _ => return palette,
    };
    let mut space = GlyphStyle::blank(' ', meaning);
    space.help = help.into();
    palette.add(space);
    palette
}

fn of_templates(project: &Project, index: usize) -> GlyphPalette {
    let (tiles, library) = (project.tile_set(), project.library());
    let mut palette = GlyphPalette::new(GridKind::Square, &tiles, None);
    let points = template_grid(project, index).into_iter().flat_map(|pass| &pass.spawn_points);
    for SpawnPoint { glyph, spawns } in points {
        palette.add(GlyphStyle::of_spawn_point(glyph.0, spawns, &tiles, library));
    }
    palette
}

/// The project's own drawings are offered the built-in prefabs' tiles too, so that a new project has
/// more than wall and floor. It gets such a tile when that is first painted.
fn of_prefabs(project: &Project, id: EntryId, entry: &Entry) -> GlyphPalette {
    let library = project.library();
    let home = home_of(library, id);
    let more_tiles = home.shared_tiles.unwrap_or(&library.built_in_prefabs().tiles);
    let tiles = project.tile_set().with_needed(more_tiles.iter().cloned());
    let prefab = match entry {
        Entry::Prefab(prefab) => prefab,
        _ => &Default::default(),
    };
    // A mistake in one spawn point should not take all the others out of the palette.
    let legend = (PrefabEntry { prefab, home }.legend(&tiles))
        .or_else(|_| home.legend(&tiles))
        .or_else(|_| Home::default().legend(&tiles));
    let mut palette = GlyphPalette::new(project.grid, &tiles, None);
    for (glyph, spec) in legend.iter().flat_map(|legend| legend.glyphs()) {
        match spec.spawn {
            Some(spawn) => palette.add(GlyphStyle::of_spawn_point(glyph, spawn, &tiles, library)),
            None if tiles[spec.tile].glyph.0 == glyph => {}
            None => palette.add(GlyphStyle::of_tile(glyph, &tiles, spec.tile)),
        }
    }
    for glyph in prefab.substitutions.iter().filter_map(|rule| rule.placeholder()) {
        if palette.get(glyph).is_none() {
            palette.add_letter(glyph, "substituted");
        }
    }
    palette
}
