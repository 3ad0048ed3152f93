//! Keeps the rest of a project right when one entry is edited. `Project::follow_renames` does that
//! for the names that the whole project shares.

use super::{
    adoption::{adopt_tile, glyphs_of},
    drawing::stretch_template,
    entry::{Entry, template_grid_mut},
};
use crate::{
    app::{
        form::GlyphPalette,
        state::{EntryId, Owner},
    },
    params::Rows,
    passes::{Spawn, SpawnPoint},
    project::Project,
};

pub fn follow_edit(project: &mut Project, id: EntryId, edit: [&Entry; 2], palette: &GlyphPalette) {
    match edit {
        [Entry::Prefab(old), Entry::Prefab(new)] => {
            adopt_new_tiles(project, [&old.rows, &new.rows], palette);
            for (old, new) in old.chunks.iter().zip(&new.chunks) {
                adopt_new_tiles(project, [&old.rows, &new.rows], palette);
            }
        }
        [Entry::Chunk(old), Entry::Chunk(new)] => {
            adopt_new_tiles(project, [&old.rows, &new.rows], palette);
            for point in spawn_points_of(project, id.owner) {
                let Spawn::TileOrChunk(spawn) = &mut point.spawns else { continue };
                for name in spawn.chunks.iter_mut().filter(|name| **name == old.name) {
                    name.clone_from(&new.name);
                }
            }
        }
        [Entry::Template(old), Entry::Template(new)] if old.rows.size() != new.rows.size() => {
            let Owner::Pass(index) = id.owner else { return };
            let pass = template_grid_mut(project, index);
            for template in pass.into_iter().flat_map(|pass| &mut pass.templates) {
                stretch_template(&mut template.rows, new.rows.size(), palette);
            }
        }
        _ => {}
    }
}

/// Makes each newly painted tile one of the project's own. The palette also offers tiles that the
/// project lacks, or has only while some pass needs them.
fn adopt_new_tiles(project: &mut Project, [old, new]: [&Rows; 2], palette: &GlyphPalette) {
    for &glyph in glyphs_of(new).difference(&glyphs_of(old)) {
        if let Some(tile) = palette.get(glyph).and_then(|style| style.tile.as_ref()) {
            adopt_tile(project, tile);
        }
    }
}

/// The spawn points that can draw an owner's chunks.
fn spawn_points_of(project: &mut Project, owner: Owner) -> Vec<&mut SpawnPoint> {
    match owner {
        Owner::Pass(index) => template_grid_mut(project, index)
            .into_iter()
            .flat_map(|it| &mut it.spawn_points)
            .collect(),
        _ => {
            let of_prefabs = project.prefabs.iter_mut().flat_map(|it| &mut it.spawn_points);
            project.spawn_points.iter_mut().chain(of_prefabs).collect()
        }
    }
}
