//! Says where a terrain set has no fitting piece, and which piece that is.

use std::collections::BTreeMap;

use super::{LayerSource, Tiler};
use crate::{
    art::{ExternalTileset, LevelArt, TerrainId, TerrainsAround},
    grid::{Bounds, Cell, Point},
    level::Map,
    params::words::listed,
    progress::paced,
};

const PLACES: [&str; 8] =
    ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MissingPiece {
    pub set: usize,
    /// The terrain of its cell. A piece of a dual grid has none.
    pub centre: Option<TerrainId>,
    pub around: TerrainsAround,
}

/// A missing piece in words, with how many cells of a level need it and the first of them.
pub struct MissingArt {
    pub piece: String,
    pub count: usize,
    pub first: Cell,
}

impl MissingPiece {
    /// Such as "Grass with Water at the left and top".
    pub fn describe(&self, tileset: &ExternalTileset) -> String {
        let (set, mut places) = (&tileset.sets[self.set], BTreeMap::<_, Vec<_>>::new());
        let matched = set.mode.keep([1; 8]);
        // A corner goes without saying if a side beside it has its terrain.
        let is_implied = |at: usize| {
            at % 2 == 1
                && [at - 1, (at + 1) % 8]
                    .iter()
                    .any(|&it| matched[it] == 1 && self.around[it] == self.around[at])
        };
        for at in (0..8).filter(|&at| {
            matched[at] == 1 && Some(self.around[at]) != self.centre && !is_implied(at)
        }) {
            places.entry(self.around[at]).or_default().push(PLACES[at]);
        }
        let is_all_round = |terrain| set.mode.keep([terrain; 8]) == self.around;
        let parts = places.iter().map(|(&terrain, places)| match is_all_round(terrain) {
            true => format!("{} all round", set.name_of(terrain)),
            false => format!("{} at the {}", set.name_of(terrain), listed(places)),
        });
        let parts = Vec::from_iter(parts).join("; ");
        match self.centre.map(|centre| set.name_of(centre)) {
            Some(centre) if parts.is_empty() => format!("{centre} all over"),
            Some(centre) => format!("{centre} with {parts}"),
            None => parts,
        }
    }
}

impl Tiler<'_> {
    /// Calls `each` with every piece that is lacking within `view`, and the middle of its place. A
    /// sheet over the diagram is not meant to be complete, so it lacks none.
    pub fn find_missing(&self, view: Bounds, mut each: impl FnMut(MissingPiece, Point)) {
        if self.is_over_diagram {
            return;
        }
        for layer in &self.layers {
            let LayerSource::Terrain(terrain) = &layer.source else { continue };
            let back = if layer.is_dual() { Point::new(0.5, 0.5) } else { Point::default() };
            for cell in paced(view.grown(1).clipped(self.bounds(layer)).cells()) {
                if let Some(piece) = terrain.missing(self, cell) {
                    each(piece, self.map.grid.centre(cell) - back);
                }
            }
        }
    }
}

/// Each piece that a level, or any level of a whole world, needs and its tileset lacks. The most needed comes first.
pub fn missing_art(map: &Map, art: &LevelArt) -> Vec<MissingArt> {
    let (grid, mut found) = (map.grid, Vec::new());
    let whole = art.of_levels(map).next().is_none().then(|| (grid.bounds(), art));
    for (frame, art) in art.of_levels(map).chain(whole) {
        let (Some(tiler), mut pieces) =
            (Tiler::of(map, art).map(|it| it.within(frame)), BTreeMap::new())
        else {
            continue;
        };
        tiler.find_missing(frame, |piece, at| {
            let new = || MissingArt {
                piece: piece.describe(tiler.tileset),
                count: 0,
                first: frame.nearest(grid.cell_at(at)),
            };
            pieces.entry(piece).or_insert_with(new).count += 1;
        });
        found.extend(pieces.into_values());
    }
    found.sort_by_cached_key(|missing| std::cmp::Reverse(missing.count));
    found
}
