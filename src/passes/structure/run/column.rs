//! One column of a run. Heights count cells from the bottom of the level.

use crate::{
    grid::Cell,
    level::{Recorder, Role, Slope, Tile, TileId},
};

/// What a cell above the ground holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Rock,
    Platform,
    Hazard,
    Slope(Slope),
    Spring,
}

impl Part {
    /// The setting that a tile lacks to be this part, as a project writes it.
    pub fn lack_of(self, tile: &Tile) -> Option<&'static str> {
        let (has_it, setting) = match self {
            Self::Rock => (!tile.walkable, "`walkable: false`"),
            Self::Platform => (tile.platform && tile.is_open(), "`platform: true`, and to be open"),
            Self::Hazard => (tile.deadly || tile.liquid, "`deadly: true` or `liquid: true`"),
            Self::Slope(Slope::Right) => (tile.slope == Some(Slope::Right), "`slope: Right`"),
            Self::Slope(Slope::Left) => (tile.slope == Some(Slope::Left), "`slope: Left`"),
            Self::Spring => (tile.spring().is_some(), "a `spring` above 0"),
        };
        (!has_it).then_some(setting)
    }

    /// The part's tile among those that a run uses, or else wall.
    pub fn tile(self, tiles: &[(Part, TileId)]) -> TileId {
        tiles.iter().find(|(part, _)| *part == self).map_or(TileId::WALL, |&(_, tile)| tile)
    }
}

#[derive(Clone, Default)]
pub struct Column {
    /// The height of the solid ground, which is 0 in a gap.
    pub ground: i32,
    /// What lies above the ground, each with the height of its lower edge.
    pub parts: Vec<(i32, Part)>,
    /// What stands on top of it all: the start, the exit, or an item for a prize.
    pub spot: Option<Role>,
}

impl Column {
    pub fn of_ground(ground: i32) -> Self {
        Self { ground, ..Self::default() }
    }

    pub fn with(mut self, height: i32, part: Part) -> Self {
        self.parts.push((height, part));
        self
    }

    /// The height of the upper edge of its highest part, or else of its ground.
    pub fn top(&self) -> i32 {
        self.parts.iter().map(|&(height, _)| height + 1).fold(self.ground, i32::max)
    }

    /// Sets the tiles of the column whose lowest cell is `foot`.
    pub fn lay(&self, map: &mut Recorder, foot: Cell, tiles: &[(Part, TileId)]) {
        let ground = (0..self.ground).map(|height| (height, Part::Rock));
        for (height, part) in ground.chain(self.parts.iter().copied()) {
            map.set_tile(foot.shifted(0, -height), part.tile(tiles));
        }
    }
}
