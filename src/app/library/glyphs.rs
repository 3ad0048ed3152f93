//! Finds the glyphs that an entry may be drawn with.

use super::entry::{LibraryEntry, home_of};
use crate::{
    app::{
        form::{GlyphPalette, GlyphStyle},
        state::EntryId,
    },
    passes::{HomedPrefab, PrefabKind, Spawn},
    project::Project,
};

/// The project's own drawings are offered the built-in rooms' tiles too, so that a new project has
/// more than wall and floor. It gets such a tile when that is first painted.
pub fn palette_for(project: &Project, id: EntryId, entry: &LibraryEntry) -> GlyphPalette {
    let library = project.library();
    let home = home_of(library, id);
    let more_tiles = home.shared_tiles.unwrap_or(&library.built_in_rooms().tiles);
    let tiles = project.tile_set().with_needed(more_tiles.iter().cloned());
    let prefab = match entry {
        LibraryEntry::Prefab(prefab) => prefab,
        _ => &Default::default(),
    };
    let mut palette = GlyphPalette::new(project.grid, &tiles, None);
    for (glyph, spec) in (HomedPrefab { prefab, home }).legend(&tiles).glyphs() {
        match (spec.spawn, prefab.kind) {
            // Only a room has doors, and a template holds nothing of a flow's.
            (
                Some(Spawn::DoorSite(_)),
                PrefabKind::Template | PrefabKind::Chunk | PrefabKind::Furniture,
            ) => {}
            (Some(Spawn::Held(_)), PrefabKind::Template | PrefabKind::Furniture) => {}
            (Some(spawn), _) => {
                palette.add(GlyphStyle::of_spawn_point(glyph, spawn, &tiles, library))
            }
            (None, _) if tiles[spec.tile].glyph.0 == glyph => {}
            (None, _) => palette.add(GlyphStyle::of_tile(glyph, &tiles, spec.tile)),
        }
    }
    for glyph in prefab.substitutions.iter().filter_map(|rule| rule.placeholder()) {
        if palette.get(glyph).is_none() {
            palette.add_letter(glyph, "substituted");
        }
    }
    let (meaning, help) = match entry.prefab_kind() {
        Some(PrefabKind::Room) => {
            ("outside", "No part of the room. Paint it to give the room any outline")
        }
        Some(PrefabKind::Furniture) => {
            ("leave alone", "Anything may be here. Floor with nothing on it is kept clear")
        }
        Some(PrefabKind::Chunk) => ("leave alone", "The room keeps what it has on this cell"),
        _ => return palette,
    };
    let mut space = GlyphStyle::blank(' ', meaning);
    space.help = help.into();
    palette.add(space);
    palette
}
