//! The windows of a sample, and which may lie beside which.

use std::collections::BTreeMap;

use super::Wfc;
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    level::TileId,
};

const MOST_PATTERNS: usize = 4096;

/// A set of patterns, a bit for each.
pub type Bits = Vec<u64>;

/// The strips in which patterns overlap on one side.
pub struct Seams {
    /// For each pattern, the index of its strip.
    pub of: Vec<u16>,
    /// For each strip, the patterns that have it.
    pub members: Vec<Vec<u16>>,
    /// For each strip, the patterns that may lie next to it.
    pub partners: Vec<Vec<u16>>,
}

pub struct Patterns {
    pub n: i32,
    tiles: Vec<Vec<TileId>>,
    /// How often each pattern occurs in the sample.
    pub weights: Vec<u32>,
    /// For each side, clockwise from the right.
    pub seams: [Seams; 4],
}

impl Patterns {
    pub fn learn(sample: &Layer<TileId>, pass: &Wfc) -> Result<Self, String> {
        let (n, size) = (pass.n as i32, sample.grid());
        let window = Grid::square((n, n));
        let corners =
            if pass.wrap { size } else { Grid::square((size.width - n + 1, size.height - n + 1)) };
        let mut counts: BTreeMap<Vec<TileId>, u32> = BTreeMap::new();
        for corner in corners.cells() {
            for (turns, is_flipped) in
                (0..if pass.turn { 4 } else { 1 }).flat_map(|turns| [(turns, false), (turns, true)])
            {
                let tile = |cell: Cell| {
                    let cell = if is_flipped && pass.flip {
                        Cell::new(n - 1 - cell.x, cell.y)
                    } else {
                        cell
                    };
                    let Cell { x, y } =
                        (0..turns).fold(cell, |at, _| Cell::new(n - 1 - at.y, at.x));
                    sample[Cell::new((corner.x + x) % size.width, (corner.y + y) % size.height)]
                };
                *counts.entry(window.cells().map(tile).collect()).or_default() += 1;
            }
            if counts.len() > MOST_PATTERNS {
                return Err(format!(
                    "the sample has more than {MOST_PATTERNS} different windows: lower `n`, or simplify it"
                ));
            }
        }
        let (tiles, weights): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        let seams = std::array::from_fn(|side| seams(&tiles, window, side));
        Ok(Self { n, tiles, weights, seams })
    }

    pub fn count(&self) -> usize {
        self.tiles.len()
    }

    pub fn tile(&self, pattern: usize, index: usize) -> TileId {
        self.tiles[pattern][index]
    }

    pub fn all(&self) -> Bits {
        bits(self.count(), 0..self.count())
    }

    /// The patterns that have `tile` at `index` in their window.
    pub fn with(&self, index: usize, tile: TileId) -> Bits {
        bits(self.count(), (0..self.count()).filter(|&pattern| self.tiles[pattern][index] == tile))
    }
}

pub fn bits(count: usize, patterns: impl IntoIterator<Item = usize>) -> Bits {
    let mut bits = vec![0; count.div_ceil(64)];
    patterns.into_iter().for_each(|pattern| bits[pattern / 64] |= 1 << (pattern % 64));
    bits
}

fn seams(tiles: &[Vec<TileId>], window: Grid, side: usize) -> Seams {
    let strip = |pattern: &[TileId], side: usize| -> Vec<TileId> {
        let (whole, Cell { x, y }) = (window.bounds(), window.across(Cell::default(), side));
        let shared =
            Bounds { min: whole.min.shifted(x, y), max: whole.max.shifted(x, y) }.clipped(whole);
        shared.cells().map(|cell| pattern[(cell.y * window.width + cell.x) as usize]).collect()
    };
    let mut groups: BTreeMap<Vec<TileId>, [Vec<u16>; 2]> = BTreeMap::new();
    for (pattern, pattern_tiles) in (0..).zip(tiles) {
        groups.entry(strip(pattern_tiles, side)).or_default()[0].push(pattern);
        groups.entry(strip(pattern_tiles, side + 2)).or_default()[1].push(pattern);
    }
    let mut seams = Seams { of: vec![0; tiles.len()], members: Vec::new(), partners: Vec::new() };
    for (index, [members, partners]) in (0..).zip(groups.into_values()) {
        members.iter().for_each(|&pattern| seams.of[usize::from(pattern)] = index);
        seams.members.push(members);
        seams.partners.push(partners);
    }
    seams
}
