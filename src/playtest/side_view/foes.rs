//! The enemies of a side view. Each glides from cell to cell, and hurts the player by touch.
//!
//! One that walks patrols at half its speed, between walls, ledges and hazards. While it sees the player it
//! comes for them, and drops off a ledge if they are below. A rammer charges at three times its speed.
//! Enemies neither block nor push the player, whose speed never changes, so a box of move speed slows the
//! enemies instead.

use super::{SAFE_TICKS, TICKS_PER_TURN, hull::Hull, hull::units, surroundings::Surroundings};
use crate::{
    grid::{Cell, Point, Touch},
    playtest::{Foe, Game, Mood, World},
    rules::Trait,
};

/// An enemy that is more cells than this from the player stays where it is.
const ACTIVE_WITHIN: u32 = 32;
/// How fast an enemy falls, in cells a turn.
const FALL_PACE: f32 = 4.0;
/// The shares of its speed at which an enemy patrols, and at which it rams.
const PATROL: f32 = 0.5;
const RAM: f32 = 3.0;
/// The side of the square with which an enemy touches the player, in cells.
const SIZE: f32 = 0.7;

/// What an enemy does once it has got to its cell.
enum Intent {
    Stay,
    Turn,
    /// It sets out for a cell, at so many cells a turn.
    Go(Cell, f32),
    Perish,
}

/// Whether an enemy on a cell stands, holds a ladder or floats.
fn is_held(cell: Cell, around: &Surroundings) -> bool {
    let below = cell.shifted(0, 1);
    around.stops(cell, below)
        || around.is_platform(below)
        || around.tile(cell).is_some_and(|tile| tile.climbable || tile.liquid)
}

/// Where a step to one side takes an enemy that walks, up and down slopes too, if nothing bars it.
fn step(from: Cell, side: i32, around: &Surroundings) -> Option<Cell> {
    let is_wet = around.tile(from)?.liquid;
    let is_open = |cell| {
        around.tile(cell).is_some_and(|tile| !tile.deadly && tile.liquid == is_wet)
            && !around.stops(cell, cell)
    };
    let [above, ahead, below] = [-1, 0, 1].map(|dy| from.shifted(side, dy));
    if around.slope(ahead).is_some() {
        return is_open(above).then_some(above);
    }
    let goes_down = around.slope(from.shifted(0, 1)).is_some() && !is_held(ahead, around);
    is_open(ahead).then(|| if goes_down && is_open(below) { below } else { ahead })
}

impl World {
    fn intent(&self, foe: &Foe, around: &Surroundings) -> Intent {
        // A large enemy moves as its bottom left cell would, where the rest of it has room.
        let (rise, speed) = (foe.block.height - 1, foe.kind.speed as f32);
        match self.intent_of_feet(foe, foe.cell.shifted(0, rise), speed, around) {
            Intent::Go(to, pace) => Intent::Go(to.shifted(0, -rise), pace),
            other => other,
        }
    }

    fn intent_of_feet(&self, foe: &Foe, from: Cell, speed: f32, around: &Surroundings) -> Intent {
        let is_free = |feet: Cell| {
            let place = feet.shifted(0, 1 - foe.block.height);
            let flies = foe.kind.traits.contains(&Trait::Flies);
            self.is_vacant_for(foe, place)
                && foe.block.all(place, |cell| flies || cell == feet || !around.stops(cell, cell))
        };
        let is_held =
            |feet: Cell, around| (0..foe.block.width).any(|x| is_held(feet.shifted(x, 0), around));
        if foe.kind.traits.contains(&Trait::Flies) {
            let away = |cell: Cell| (self.map.grid.distance(cell, self.player) * 100.0) as u32;
            let nearer = (self.map.grid.neighbours(from, Touch::Corners)).filter(|&cell| {
                foe.is_awake && speed > 0.0 && away(cell) < away(from) && is_free(cell)
            });
            return nearer
                .min_by_key(|&it| away(it))
                .map_or(Intent::Stay, |it| Intent::Go(it, speed));
        }
        let below = from.shifted(0, 1);
        if !is_held(from, around) {
            return match around.tile(below) {
                Some(tile) if !tile.deadly && is_free(below) => Intent::Go(below, FALL_PACE),
                Some(tile) if !tile.deadly => Intent::Stay,
                _ => Intent::Perish,
            };
        }
        if speed == 0.0 || foe.lies_in_wait && !foe.is_awake {
            return Intent::Stay;
        }
        if !(foe.is_awake && self.sees(from)) {
            let to =
                step(from, foe.heading, around).filter(|&to| is_held(to, around) && is_free(to));
            return to.map_or(Intent::Turn, |to| Intent::Go(to, PATROL * speed));
        }
        let (run, drop) = (self.player.x - from.x, self.player.y - from.y);
        let rams = foe.kind.traits.iter().any(
            |it| matches!(it, Trait::Rams(rams) if drop == 0 && run.unsigned_abs() <= rams.reach),
        );
        match step(from, run.signum(), around) {
            Some(to) if is_free(to) && (drop > 0 || is_held(to, around)) => {
                Intent::Go(to, if rams { RAM * speed } else { speed })
            }
            _ => Intent::Stay,
        }
    }

    /// Moves an enemy for some turns' time, and returns whether it is still alive.
    fn move_foe(&mut self, index: usize, turns: f32) -> bool {
        let Some(around) = self.surroundings() else { return true };
        let (foe, grid) = (&self.foes[index], self.map.grid);
        // The middle of a slope is half a cell lower than the floor of the cell above it.
        let resting = |cell: Cell| {
            Point::new(
                0.0,
                if around.slope(cell.shifted(0, foe.block.height)).is_some() { 0.5 } else { 0.0 },
            )
        };
        let way = resting(foe.cell) - foe.offset;
        if way.length() > 1e-3 && foe.pace > 0.0 {
            let stride = way.unit() * way.length().min(foe.pace * turns);
            self.foes[index].offset = foe.offset + stride;
            return true;
        }
        let intent = self.intent(foe, &around);
        let foe = &mut self.foes[index];
        match intent {
            Intent::Stay => {}
            Intent::Turn => foe.heading = -foe.heading,
            Intent::Go(to, pace) => {
                if to.x != foe.cell.x {
                    foe.heading = to.x - foe.cell.x;
                }
                foe.offset = foe.offset + grid.centre(foe.cell) - grid.centre(to);
                (foe.cell, foe.pace) = (to, pace);
            }
            Intent::Perish => return false,
        }
        true
    }

    fn touches(&self, foe: &Foe, hull: Hull) -> bool {
        let [first, last] =
            [foe.cell, foe.bounds().max].map(|cell| self.map.grid.centre(cell) + foe.offset);
        let reach = units(SIZE / 2.0);
        units(last.x) >= hull.left - reach
            && units(first.x) < hull.right() + reach
            && units(last.y) >= hull.head() - reach
            && units(first.y) < hull.feet + reach
    }
}

impl Game {
    pub(super) fn move_foes(&mut self) {
        // A box of move speed slows the enemies, since a faster body would not be the proof's.
        let turns = self.hero.time_of_a_move() / TICKS_PER_TURN as f32;
        for index in (0..self.world.foes.len()).rev() {
            let world = &mut self.world;
            let away = world.map.grid.steps_between(world.foes[index].cell, world.player);
            if away <= ACTIVE_WITHIN && !world.move_foe(index, turns) {
                let foe = world.foes.remove(index);
                if foe.is_awake {
                    self.tell(Mood::Good, format!("The {} falls to its death.", foe.name()));
                }
            }
        }
    }

    /// Lets the first enemy that touches the player hurt them, unless they have just been hurt.
    pub(super) fn let_foes_bite(&mut self) {
        let world = &self.world;
        let Some(live) = self.live.as_mut().filter(|live| live.safe_ticks == 0) else { return };
        let bites = |foe: &Foe| foe.kind.damage > 0 && world.touches(foe, live.character.hull);
        let Some(index) = world.foes.iter().position(bites) else { return };
        live.safe_ticks = SAFE_TICKS;
        let foe = &mut self.world.foes[index];
        foe.is_awake = true;
        let (damage, cause) = (foe.kind.damage, format!("The {} bites", foe.name()));
        match foe.blast_radius() {
            Some(radius) => self.explode(index, radius),
            None => self.hurt_player(damage, &cause),
        }
    }
}
