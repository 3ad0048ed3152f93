//! Names and glyphs that mean nothing in a project yet.

use crate::{params::Glyph, project::Project};

/// `wanted` if no entry has that name, or else `wanted` with the first number that makes it unique.
pub fn unused_name(wanted: &str, taken: &[String]) -> String {
    let numbered = wanted.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok());
    let stem = numbered.map_or(wanted, |(stem, _)| stem);
    let mut names = [wanted.into()].into_iter().chain((2..).map(|it| format!("{stem}_{it}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// An [unused name](unused_name) among the prefabs of the project's own file.
pub fn unused_prefab_name(project: &Project, wanted: &str) -> String {
    unused_name(wanted, &Vec::from_iter(project.prefabs.iter().map(|it| it.name.clone())))
}

/// A glyph that means nothing yet, from among the `preferred` ones if possible.
pub fn unused_glyph(project: &Project, preferred: &str) -> Glyph {
    let built_in = project.library().built_in_rooms().tiles.iter().cloned();
    let tiles = project.tile_set().with_needed(built_in);
    let mut taken = Vec::from_iter(tiles.all().iter().map(|tile| tile.glyph.0));
    let prefabs = project.library().own_prefabs().chain(project.library().built_in_templates());
    let points = prefabs.flat_map(|it| it.spawn_points()).chain(&project.spawn_points);
    taken.extend(points.map(|point| point.glyph.0));
    taken.extend(project.prefabs.iter().flat_map(|it| it.rows.glyphs()).map(|(.., glyph)| glyph));
    let mut glyphs = preferred.chars().chain('A'..='Z').chain('À'..);
    Glyph(glyphs.find(|glyph| !taken.contains(glyph)).unwrap_or('?'))
}
