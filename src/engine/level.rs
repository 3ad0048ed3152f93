//! A finished level, as a game reads it.

use std::{path::PathBuf, sync::Arc};

use bytemuck::TransparentWrapper;

use super::Timeline;
use crate::{
    analysis::{Analysis, METRICS, Region},
    art::LevelArt,
    grid::{Cell, GridKind},
    level::{Body, Entity, Facing, Map, Physics, RegionId, Tile},
    progression::Verdict,
};

/// A generated level: tiles, entities, and the room graph derived from them.
///
/// `x` runs right and `y` runs down, both from 0.
#[derive(Clone)]
pub struct Level {
    pub(crate) name: String,
    /// The file of its project. In an LDtk project, this tells two projects of one name apart.
    pub(crate) project_file: Option<PathBuf>,
    pub(crate) seed: u64,
    pub(crate) depth: u32,
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) art: Arc<LevelArt>,
    pub(crate) warnings: Vec<String>,
    /// The frames of the level's generation, if they were recorded.
    pub(crate) timeline: Option<Timeline>,
    pub(crate) id: String,
    /// The verdict on a level of a world, from where its start would be to where its exit would be.
    pub(crate) own_verdict: Option<Verdict>,
    /// Where it lies in the level that it was cut from, if it is one room of that.
    pub(crate) corner: Option<Cell>,
    /// The levels, if this is a whole world.
    pub(crate) parts: Arc<[super::WorldPart]>,
}

impl Level {
    pub(crate) fn map(&self) -> &Map {
        &self.analysis.map
    }

    /// The name of its project.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its id, such as `mine.2`, if it is one level of a world.
    pub fn id(&self) -> Option<&str> {
        Some(self.id.as_str()).filter(|id| !id.is_empty())
    }

    /// If it is a whole world, each of its levels, with the column and the row of its top left cell in this map.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = (&Self, (u32, u32))> {
        self.parts.iter().map(|part| (&part.level, part.bounds.min.position()))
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

    /// The size of the character that it is proved for.
    pub fn body(&self) -> &Body {
        &self.map().body
    }

    /// The controller that it is proved for, if it is seen from the side.
    pub fn physics(&self) -> Option<&Physics> {
        self.map().moves.physics()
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
        Some(self.map().tile(self.map().grid.cell(x, y)?))
    }

    /// Its kinds of tile. The first is wall, and the second floor.
    pub fn tiles(&self) -> &[Tile] {
        self.map().tiles.all()
    }

    /// The index in [`Self::tiles`] of each cell's tile, row by row.
    pub fn tile_numbers(&self) -> impl ExactSizeIterator<Item = u8> {
        self.map().cells().values().iter().map(|tile| tile.0)
    }

    /// The columns and rows of the cells next to a cell, clockwise and within the level. A hex has
    /// six. A square has four, or eight if a player moves in eight ways.
    pub fn neighbours(&self, x: u32, y: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        self.map().joined_to(x, y)
    }

    /// The names of its fields.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.map().fields().map(|(name, _)| name)
    }

    /// The value of a named field at a cell, or `None` beyond the edge or if there is no such
    /// field.
    pub fn field(&self, name: &str, x: u32, y: u32) -> Option<f32> {
        Some(self.map().field(name)?[self.map().grid.cell(x, y)?])
    }

    /// Everything that stands in it. An entity's id is its index in this list.
    pub fn entities(&self) -> &[Entity] {
        &self.map().entities().raw
    }

    /// Which way the entity with this id faces, if it is a door, a lock or a gate, or a prop or an enemy
    /// that has a front.
    pub fn facing(&self, entity: usize) -> Option<Facing> {
        self.map().facing(self.entities().get(entity)?)
    }

    /// Its rooms, then its corridors. A region's id is its index in this list.
    pub fn regions(&self) -> &[Region] {
        &self.analysis.rooms().regions.raw
    }

    /// The id of the region that a walkable cell lies in.
    pub fn region_at(&self, x: u32, y: u32) -> Option<usize> {
        self.analysis.rooms().region_at(self.map().grid.cell(x, y)?).map(RegionId::index)
    }

    /// Whether no play reaches the exit without entering the region with this id, as with the room of
    /// a key that the exit needs. Where the exit cannot be reached, no region is required. It is
    /// `None` if there is no such region, or if the search met its bound.
    ///
    /// The first call works it out for all the regions.
    pub fn is_required(&self, region: usize) -> Option<bool> {
        *self.analysis.required().answers.raw.get(region)?
    }

    /// Why the region with this id is [required](Self::is_required), if it is, in words such as
    /// "holds the boss key".
    pub fn required_because(&self, region: usize) -> Option<String> {
        self.is_required(region)?;
        self.analysis.required().reasons.get(&RegionId::new(region)).map(ToString::to_string)
    }

    /// Each pair of regions that touch.
    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.analysis.rooms().links().map(|link| link.map(RegionId::index))
    }

    /// Each dead end as a chain of region ids, from its tip inward.
    pub fn dead_ends(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.analysis.rooms().dead_ends.iter().map(|chain| RegionId::peel_slice(chain))
    }

    /// The name and the value of each metric that a survey measures, such as `rooms` and
    /// `path_length`. `traps` and `required_rooms` are left out where the search met its bound.
    pub fn metrics(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let known = METRICS.iter().filter(|metric| metric.is_known(&self.analysis));
        known.map(|metric| (metric.measure.name, (metric.of)(&self.analysis)))
    }

    /// Whether it is proved that the exit and every key, lock and item can be reached.
    pub fn is_solvable(&self) -> bool {
        self.own_verdict.map_or(self.analysis.fault.is_none(), |it| it.solvable == Some(true))
    }

    /// Whether it is solvable, and whether a player can never get stuck. For one level of a world, that is said of
    /// the way from its entrance to its far end.
    pub fn verdict(&self) -> Verdict {
        self.own_verdict.unwrap_or_else(|| self.analysis.verdict())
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
