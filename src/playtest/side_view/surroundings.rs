//! What stops, holds and kills a body in a side view.

use super::hull::{CELL, Hull, line_of, to_next_line};
use crate::{
    grid::Cell,
    level::{Ability, Map, Physics, Slope, Tile},
    progression::{Inventory, Rules},
};

/// How near a wall a body must be to jump off it.
const WALL_REACH: i32 = CELL / 64;

pub struct Abilities {
    pub air_jumps: u32,
    pub dash: bool,
    pub wall_jump: bool,
    pub swim: bool,
}

/// A level as it is for a player with one inventory.
pub struct Surroundings<'a> {
    map: &'a Map,
    rules: &'a Rules,
    inventory: &'a Inventory,
    pub physics: &'a Physics,
    pub abilities: Abilities,
}

/// Whether platforms and the tops of ladders hold a body that goes down.
#[derive(Clone, Copy, PartialEq)]
pub enum Platforms {
    Hold,
    Yield,
}

/// Whether a body that meets a rising slope goes up it.
#[derive(Clone, Copy, PartialEq)]
pub enum Slopes {
    Lift,
    Stop,
}

/// The highest point of a slope that lies under a body.
fn top_of(slope: Slope, cell: Cell, hull: Hull) -> i32 {
    let rise = match slope {
        Slope::Right => hull.right() - cell.x * CELL,
        Slope::Left => (cell.x + 1) * CELL - hull.left,
    };
    (cell.y + 1) * CELL - rise.min(CELL)
}

fn rises_toward(slope: Slope, side: i32) -> bool {
    (slope == Slope::Right) == (side > 0)
}

impl<'a> Surroundings<'a> {
    /// It is `None` unless the map is a side view.
    pub fn new(map: &'a Map, rules: &'a Rules, inventory: &'a Inventory) -> Option<Self> {
        let physics = map.moves.physics()?;
        let all = rules.abilities(inventory);
        let abilities = Abilities {
            air_jumps: all.iter().filter(|&&it| it == Ability::AirJump).count() as u32,
            dash: all.contains(&Ability::Dash),
            wall_jump: all.contains(&Ability::WallJump),
            swim: all.contains(&Ability::Swim),
        };
        Some(Self { map, rules, inventory, physics, abilities })
    }

    pub fn tile(&self, cell: Cell) -> Option<&'a Tile> {
        self.map.cells().get(cell).map(|tile| &self.map.tiles[tile])
    }

    pub fn slope(&self, cell: Cell) -> Option<Slope> {
        self.tile(cell)?.slope
    }

    fn is_ladder(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(Tile::is_ladder)
    }

    /// Whether a cell stops what comes from the cell beside it. Of the edges, only the bottom is open.
    pub fn stops(&self, from: Cell, to: Cell) -> bool {
        let grid = self.map.grid;
        if grid.contains(to) {
            self.rules.stops(from, to, self.inventory)
        } else {
            to.y < grid.height || !(0..grid.width).contains(&to.x)
        }
    }

    pub fn is_platform(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(|tile| tile.platform && !tile.deadly)
            || self.is_ladder(cell) && !self.is_ladder(cell.shifted(0, -1))
    }

    /// Whether touching a cell kills the player.
    pub fn kills(&self, cell: Cell) -> bool {
        self.tile(cell).map_or(cell.y >= self.map.grid.height, |tile| {
            tile.liquid && !self.abilities.swim
                || tile.deadly
                    && (tile.needs.is_none() || self.rules.lacks_item_for(cell, self.inventory))
        })
    }

    /// The body once it has gone as far sideways as it can, up to `dx`.
    pub fn slide(&self, mut hull: Hull, dx: i32, slopes: Slopes) -> Hull {
        let (side, mut left) = (dx.signum(), dx.abs());
        while left > 0 {
            let front = if side > 0 { hull.right() } else { hull.left };
            let (way, is_on_line) = to_next_line(front, side);
            let step = left.min(way);
            let (moved, mut lift) = (hull.shifted(side * step, 0), 0);
            for cell in hull.column(line_of(if side > 0 { front } else { front - 1 })) {
                let is_stopped = match self.slope(cell) {
                    Some(slope) => {
                        let depth = hull.feet - top_of(slope, cell, moved);
                        lift = lift.max(depth);
                        let lifts = slopes == Slopes::Lift && rises_toward(slope, side);
                        depth > if lifts { step } else { 0 }
                    }
                    None => is_on_line && self.stops(cell.shifted(-side, 0), cell),
                };
                if is_stopped {
                    return hull;
                }
            }
            hull = self.rise(moved, lift);
            // Under a ceiling, the body goes only as far up the slope as there is room for.
            let lacking = lift - (moved.feet - hull.feet);
            if lacking > 0 {
                return hull.shifted(-side * lacking, 0);
            }
            left -= step;
        }
        hull
    }

    /// The body once it has gone as far up as it can, up to `height`.
    pub fn rise(&self, mut hull: Hull, mut height: i32) -> Hull {
        while height > 0 {
            let (way, is_on_line) = to_next_line(hull.head(), -1);
            let mut above = hull.row(line_of(hull.head() - 1));
            if is_on_line && above.any(|cell| self.stops(cell.shifted(0, 1), cell)) {
                break;
            }
            hull.feet -= way.min(height);
            height -= way;
        }
        hull
    }

    /// The body once it has gone as far down as it can, up to `depth`.
    pub fn sink(&self, mut hull: Hull, mut depth: i32, platforms: Platforms) -> Hull {
        while depth > 0 {
            let (way, is_on_line) = to_next_line(hull.feet, 1);
            let holds = |cell: Cell| {
                self.stops(cell.shifted(0, -1), cell)
                    || platforms == Platforms::Hold && self.is_platform(cell)
            };
            let ground = hull.row(line_of(hull.feet)).filter_map(|cell| match self.slope(cell) {
                Some(slope) => Some(top_of(slope, cell, hull).max(hull.feet)),
                None if is_on_line && holds(cell) => Some(hull.feet),
                None => None,
            });
            let feet = hull.feet + way.min(depth);
            match ground.min() {
                Some(top) if top < feet => return Hull { feet: top, ..hull },
                _ => hull.feet = feet,
            }
            depth -= way;
        }
        hull
    }

    /// The body on the ground, if there is any within `depth` of its feet.
    pub fn grounded(&self, hull: Hull, depth: i32) -> Option<Hull> {
        let lower = self.sink(hull, depth + 1, Platforms::Hold);
        (lower.feet - hull.feet <= depth).then_some(lower)
    }

    /// How high the springs under a standing body throw it, if there are any.
    pub fn spring_under(&self, hull: Hull) -> Option<f32> {
        let below = hull.row(line_of(hull.feet));
        below.filter_map(|cell| self.tile(cell)?.spring()).reduce(f32::max)
    }

    pub fn is_at_ladder(&self, hull: Hull) -> bool {
        let is_ladder = |y| self.is_ladder(Cell::new(line_of(hull.middle()), line_of(y)));
        is_ladder(hull.feet - 1) || is_ladder(hull.feet - hull.height / 2)
    }

    /// Whether a body touches a liquid, and can swim.
    pub fn can_swim(&self, hull: Hull) -> bool {
        let is_liquid = |cell| self.tile(cell).is_some_and(|tile| tile.liquid);
        self.abilities.swim && hull.bounds().cells().any(is_liquid)
    }

    /// Whether a body touches the side of a solid cell. The map's edges are too smooth to jump off.
    pub fn is_at_wall(&self, hull: Hull) -> bool {
        let edges = [
            (-1, hull.left, hull.left - WALL_REACH),
            (1, hull.right() - 1, hull.right() + WALL_REACH),
        ];
        edges.into_iter().any(|(side, edge, beyond)| {
            let is_wall = |cell: Cell| {
                self.tile(cell).is_some()
                    && self.stops(cell.shifted(-side, 0), cell)
                    && self.slope(cell).is_none_or(|slope| !rises_toward(slope, side))
            };
            line_of(beyond) != line_of(edge) && hull.column(line_of(beyond)).any(is_wall)
        })
    }
}
