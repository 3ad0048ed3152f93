//! Reads any kind of prefab into glyphs that each have a meaning, or says what is wrong with them.

use std::collections::BTreeMap;

use super::{
    CellSpec, CellSpecs, GlyphLegend, HomedPrefab, Prefab, PrefabKind, Spawn,
    substitution::outcomes,
};
use crate::{
    grid::{Cell, Layer},
    level::{Map, TileId, TileSet},
    params::Problem,
    random::Stream,
};

/// A prefab's glyphs, with what they stand for. A room's glyphs have a margin around them.
#[derive(Clone)]
pub struct GlyphGrid<'a> {
    pub prefab: &'a Prefab,
    pub legend: GlyphLegend<'a>,
    pub glyphs: Layer<char>,
    /// The cells as they are when each substitution gives a walkable result, if it has one.
    pub bare: CellSpecs<'a>,
}

impl<'a> GlyphGrid<'a> {
    /// Reads a prefab with the grid and tiles of `level`. A problem's path begins at the prefab.
    pub fn read(homed: HomedPrefab<'a>, level: &Map) -> Result<Self, Problem> {
        let (prefab, legend) = (homed.prefab, homed.legend(&level.tiles));
        let glyphs = prefab.glyphs(&legend, level)?;
        let (mut bare, mut known) = (glyphs.map(|_| None), BTreeMap::new());
        for cell in glyphs.grid().cells() {
            let spec = known
                .entry(glyphs[cell])
                .or_insert_with_key(|&it| bare_spec(prefab, it, &legend, level));
            bare[cell] = *spec.as_ref().map_err(|cause| prefab.problem_at(cell, cause))?;
        }
        Ok(Self { prefab, legend, glyphs, bare })
    }

    /// The tiles if every random roll fails. A space is wall.
    pub fn bare_tiles(&self) -> Layer<TileId> {
        self.bare.map(|spec| spec.map_or(TileId::WALL, CellSpec::bare))
    }

    /// The cells after the prefab's substitutions have been rolled.
    pub fn substituted(&self, rng: &mut Stream) -> CellSpecs<'a> {
        if self.prefab.substitutions.is_empty() {
            return self.bare.clone();
        }
        let mut glyphs = self.glyphs.clone();
        self.prefab.substitutions.iter().for_each(|rule| rule.apply(&mut glyphs, rng));
        glyphs.map(|glyph| self.legend.get(glyph))
    }

    /// Whether the prefab may be flipped, and the level has a twin for each of its slopes.
    pub fn can_flip(&self, tiles: &TileSet) -> bool {
        let mut specs = self.bare.values().iter().flatten();
        self.prefab.flip && specs.all(|spec| tiles.flipped(spec.tile).is_some())
    }

    pub fn spawn_on(&self, cell: Cell) -> Option<&'a Spawn> {
        self.bare.get(cell)??.spawn
    }
}

/// The first walkable result that substitutions may give for a glyph, or else their first result.
fn bare_spec<'a>(
    prefab: &Prefab,
    glyph: char,
    legend: &GlyphLegend<'a>,
    level: &Map,
) -> Result<Option<CellSpec<'a>>, String> {
    let spawn_of = |glyph| legend.get(glyph).and_then(|spec| spec.spawn);
    let shapes_the_room =
        |&it: &char| it == ' ' || matches!(spawn_of(it), Some(Spawn::DoorSite(_)));
    let all = outcomes(&prefab.substitutions, glyph);
    if all != [glyph] && all.iter().chain([&glyph]).any(shapes_the_room) {
        return Err("a substitution cannot add or remove a space or a door site".into());
    }
    for &glyph in &all {
        let is_space = glyph == ' ' && prefab.kind != PrefabKind::Template;
        if !is_space && legend.get(glyph).is_none() {
            return Err(format!("unknown glyph {glyph:?}: no spawn point or tile has it"));
        }
        if prefab.kind.is_part_of_a_room() && matches!(spawn_of(glyph), Some(Spawn::TileOrChunk(_)))
        {
            return Err(format!(
                "{glyph:?} spawns chunks, which only a room or a template can hold"
            ));
        }
    }
    let mut specs = all.iter().filter_map(|&glyph| legend.get(glyph));
    Ok(specs.clone().find(|spec| level.tiles.is_walkable(spec.bare())).or(specs.next()))
}
