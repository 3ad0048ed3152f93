//! What the level's character surely clears, in whole cells.

use super::column::{Column, Part};
use crate::{
    grid::{Cell, Grid, Layer, UNREACHED},
    level::{Ability, Map, Recorder, TileId},
    progression::{Rules, side_view},
};

/// No step is higher than this, whatever the jump.
const HIGHEST_STEP: i32 = 6;
/// No hazard that stands on the ground is wider than this.
const WIDEST_HURDLE: i32 = 3;

pub struct Stride {
    /// The highest step up.
    pub ledge: i32,
    /// The widest gap on to ground that is from 0 to `ledge` higher.
    gaps: Vec<i32>,
    /// The narrowest gap that the body falls into.
    pub least_gap: i32,
    /// The widest hazard that is jumped where it stands on the ground.
    pub hurdle: i32,
    /// How far above itself a spring surely lifts the feet.
    pub bounce: i32,
    /// The columns that the body needs to stand in.
    pub footing: i32,
    /// The rows that the body needs over the ground to make a full jump.
    pub headroom: i32,
}

impl Stride {
    /// The stride of a level's character, if the level is a side view.
    pub fn of(level: &Map, tiles: &[(Part, TileId)]) -> Option<Self> {
        let (physics, body) = (level.moves.physics()?, &level.body);
        let ledge = (side_view::clearance(physics, body).ledge as i32).min(HIGHEST_STEP);
        let gap = |rise| side_view::gap_cleared(physics, body, rise).unwrap_or(0) as i32;
        let spring = level.tiles[Part::Spring.tile(tiles)].spring;
        let jumps = 1 + physics.abilities.iter().filter(|&&it| it == Ability::AirJump).count();
        let mut stride = Self {
            ledge,
            gaps: (0..=ledge).map(gap).collect(),
            least_gap: body.width as i32 + 1,
            hurdle: 0,
            bounce: (spring * (1.0 - physics.margin) - 0.5) as i32,
            footing: body.span().0,
            headroom: (jumps as f32 * physics.jump_height() + body.height).ceil() as i32 + 1,
        };
        let hazard = &level.tiles[Part::Hazard.tile(tiles)];
        // A liquid cannot stand on the ground.
        if hazard.deadly && !hazard.flows() {
            let cleared =
                (1..=WIDEST_HURDLE).take_while(|&it| stride.jumps_hurdle(level, tiles, it));
            stride.hurdle = cleared.last().unwrap_or(0);
        }
        Some(stride)
    }

    /// The widest gap on to ground that is `rise` higher, or 0 if that ground is too high. A fall
    /// would carry further than a level jump, but a wider gap there would break the rhythm.
    pub fn gap(&self, rise: i32) -> i32 {
        self.gaps.get(rise.max(0) as usize).copied().unwrap_or(0)
    }

    pub fn describe(&self) -> String {
        format!("The jump clears a ledge of {} and a gap of {}", self.ledge, self.gap(0))
    }

    /// Asks the proof whether a hazard is jumped from the shortest ground that a run puts round it.
    fn jumps_hurdle(&self, level: &Map, tiles: &[(Part, TileId)], width: i32) -> bool {
        let bank = self.footing + 2;
        let grid = Grid { width: 2 * bank + width, height: self.headroom + 1, ..level.grid };
        let mut map = Recorder::scratch(&level.blank_like(grid, level.tiles.clone()));
        map.set_cells(Layer::filled(grid, TileId::FLOOR));
        for x in 0..grid.width {
            let mut column = Column::of_ground(1);
            if (bank..bank + width).contains(&x) {
                column = column.with(1, Part::Hazard);
            }
            column.lay(&mut map, Cell::new(x, grid.height - 1), tiles);
        }
        let [near, far] = [1, bank + width + 1].map(|x| Cell::new(x, grid.height - 2));
        Rules::without_doors(&map).moves_from(near)[far] != UNREACHED
    }
}
