//! Keeps the rest of a project right when one entry is edited. `Project::follow_renames` does that
//! for the names that the whole project shares.

use super::{
    adoption::{adopt_tile, glyphs_of},
    drawing::stretch_template,
    entry::LibraryEntry,
};
use crate::{
    app::form::GlyphPalette,
    params::Rows,
    passes::{Prefab, PrefabKind},
    project::Project,
};

pub fn follow_edit(project: &mut Project, edit: [&LibraryEntry; 2], palette: &GlyphPalette) {
    let [LibraryEntry::Prefab(old), LibraryEntry::Prefab(new)] = edit else { return };
    adopt_new_tiles(project, [&old.rows, &new.rows], palette);
    if new.kind == PrefabKind::Template && old.rows.size() != new.rows.size() {
        // A pass draws templates of one size together, so those of the edited one's old size are
        // resized with it.
        let is_of_its_set =
            |it: &&mut Prefab| it.kind == new.kind && it.rows.size() == old.rows.size();
        for template in project.prefabs.iter_mut().filter(is_of_its_set) {
            stretch_template(&mut template.rows, new.rows.size(), palette);
        }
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
