//! A finished level, as a game reads it.

use std::sync::Arc;

use super::Timeline;
use crate::{
    analysis::{Analysis, Region},
    grid::{Cell, GridKind},
    level::{Entity, Map, RegionId, Tile},
    progression::Verdict,
};

/// A generated level: tiles, entities, and the room graph derived from them.
///
/// `x` runs right and `y` runs down, both from 0.
#[derive(Clone)]
pub struct Level {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub seed: u64,
    #[doc(hidden)]
    pub depth: u32,
    #[doc(hidden)]
    pub analysis: Arc<Analysis>,
    #[doc(hidden)]
    pub warnings: Vec<String>,
    /// The frames of the level's generation, if they were recorded.
    #[doc(hidden)]
    pub timeline: Option<Timeline>,
}

impl Level {
    #[doc(hidden)]
    pub fn map(&self) -> &Map {
        &self.analysis.map
    }

    fn cell(&self, x: u32, y: u32) -> Option<Cell> {
        Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?))
            .filter(|&cell| self.map().grid.contains(cell))
    }

    /// The name of its project.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The seed that it was generated from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Its floor number, from 1.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The shape of its cells.
    pub fn grid(&self) -> GridKind {
        self.map().grid.kind
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.map().grid.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.map().grid.height as u32
    }

    /// The tile of a cell, or `None` beyond the edge.
    pub fn tile(&self, x: u32, y: u32) -> Option<&Tile> {
        Some(self.map().tile(self.cell(x, y)?))
    }

    /// The value of a named field at a cell, or `None` beyond the edge or if there is no such
    /// field.
    pub fn field(&self, name: &str, x: u32, y: u32) -> Option<f32> {
        Some(self.map().field(name)?[self.cell(x, y)?])
    }

    /// Everything that stands in it. An entity's id is its index in this list.
    pub fn entities(&self) -> &[Entity] {
        &self.map().entities().raw
    }

    /// Its rooms, then its corridors. A region's id is its index in this list.
    pub fn regions(&self) -> &[Region] {
        &self.analysis.rooms().regions.raw
    }

    /// The id of the region that a walkable cell lies in.
    pub fn region_at(&self, x: u32, y: u32) -> Option<usize> {
        self.analysis.rooms().region_at(self.cell(x, y)?).map(RegionId::index)
    }

    /// Each pair of regions that touch.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.analysis.rooms().links().map(|link| link.map(RegionId::index))
    }

    /// Whether it is proved that the exit and every key, lock and item can be reached.
    pub fn is_solvable(&self) -> bool {
        self.analysis.fault.is_none()
    }

    /// Whether it is solvable, and whether a player can never get stuck.
    pub fn verdict(&self) -> Verdict {
        self.analysis.verdict()
    }

    /// What its passes could not do, why it is not solvable if it is not, and how a player can get
    /// stuck if they can.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The map as text: a line of glyphs for each row.
impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let map = self.map();
        (0..map.grid.height).try_for_each(|y| {
            let row: String = (0..map.grid.width).map(|x| map.glyph(Cell::new(x, y))).collect();
            writeln!(f, "{row}")
        })
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut level = f.debug_struct("Level");
        level.field("name", &self.name).field("seed", &self.seed).finish_non_exhaustive()
    }
}
