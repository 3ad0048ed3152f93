//! A side view, which is played in real time with the project's own body.
//!
//! The body shares no movement with the proof: it moves tick by tick, and asks `Rules` only what stops it,
//! what it takes and what it can use. A test tries every input of it on small maps, and holds the proof to
//! what it finds. That covers what the independent checker does not know: the dash, the wall jump, slopes,
//! springs, liquids and small keys.

mod character;
mod foes;
mod hull;
mod place;
mod surroundings;

pub use character::{Button, Character, Controls, Stance, TICK};
pub use hull::{Hull, units};
pub use place::{can_use, place_of};
pub use surroundings::{Slopes, Surroundings};

use super::{Game, Hero, Mood, Status, World};
use crate::{grid::Cell, params::words::spaced};

/// The ticks in a turn, which is the measure of an enemy's speed and of a weapon's cooldown.
pub const TICKS_PER_TURN: u32 = 20;
/// For how many ticks after a bite no enemy hurts the player.
const SAFE_TICKS: u32 = 60;
/// A flash lasts for at least this many ticks, and for at most twice as many.
const FLASH_TICKS: u32 = 5;

/// What a game has only while it runs in real time.
#[derive(Clone)]
pub struct Live {
    pub character: Character,
    /// The character as it last came to stand on another cell.
    foothold: Character,
    /// The ticks for which enemies still do no harm.
    pub safe_ticks: u32,
    /// How many of the game's flashes have been shown for long enough.
    stale_flashes: usize,
}

impl Live {
    /// It is `None` unless the level is a side view.
    pub(super) fn new(world: &World) -> Option<Self> {
        let character = Character::new(world.player, &world.map.body, &world.surroundings()?);
        Some(Self { character, foothold: character, safe_ticks: 0, stale_flashes: 0 })
    }
}

impl World {
    /// It is `None` unless the level is a side view.
    pub fn surroundings(&self) -> Option<Surroundings<'_>> {
        Surroundings::new(&self.map, &self.rules, &self.inventory)
    }
}

impl Game {
    /// Whether the player is at rest, as they always are when seen from above.
    pub fn is_resting(&self) -> bool {
        self.live.as_ref().is_none_or(|live| live.character.is_resting())
    }

    pub(super) fn tick(&mut self, controls: Controls) -> Result<(), String> {
        let (Some(live), Some(around)) = (&mut self.live, self.world.surroundings()) else {
            return Err("Only a side view is played in real time.".into());
        };
        let touched = live.character.tick(controls, &around);
        live.safe_ticks = live.safe_ticks.saturating_sub(1);
        self.ticks += 1;
        self.turn = self.ticks / TICKS_PER_TURN;
        if self.ticks.is_multiple_of(FLASH_TICKS) {
            self.flashes.drain(..live.stale_flashes);
            live.stale_flashes = self.flashes.len();
        }
        self.hero.spend(1.0 / TICKS_PER_TURN as f32);
        self.meet(&touched);
        if self.status == Status::Playing {
            self.move_foes();
            self.let_foes_bite();
        }
        if self.ticks.is_multiple_of(TICKS_PER_TURN) {
            self.draw_in_boxes();
            self.look();
        }
        Ok(())
    }

    /// Meets all that the body touches where it has just been put.
    pub(super) fn appear(&mut self) {
        if let Some(live) = &self.live {
            self.world.track.lines.push(Vec::new());
            self.meet(&Vec::from_iter(live.character.hull.bounds().cells()));
        }
    }

    /// Follows the body to where it is, and deals with the cells that it has just come on to.
    fn meet(&mut self, touched: &[Cell]) {
        let (Some(live), Some(around)) = (&mut self.live, self.world.surroundings()) else {
            return;
        };
        let (character, grid) = (live.character, self.world.map.grid);
        let cell = grid.bounds().nearest(place_of(&character, &around, &self.world.rules));
        let death =
            touched.iter().find(|&&cell| around.kills(cell)).map(|&cell| match around.tile(cell) {
                Some(tile) if !tile.deadly => format!("You drown in the {}.", spaced(&tile.name)),
                Some(tile) => format!("You die on the {}.", spaced(&tile.name)),
                None => "You fall out of the level.".into(),
            });
        let has_moved = std::mem::replace(&mut self.world.player, cell) != cell;
        self.world.track.extend_line(character.hull.position());
        if let Some(death) = death {
            self.status = Status::Dead;
            return self.tell(Mood::Bad, death);
        }
        if has_moved && character.stance == Stance::Standing {
            live.foothold = character;
        }
        for &cell in touched.iter().filter(|&&cell| grid.contains(cell)) {
            let changed = self.world.rules.touch(cell, &mut self.world.inventory);
            let changed = self.world.without_guards(changed);
            self.pass_through(cell, &changed);
        }
        if has_moved {
            self.tread_on(cell);
            self.look();
        }
        touched.iter().for_each(|&cell| self.leave_by(cell));
        if has_moved {
            self.heed_portal();
        }
    }

    /// Puts a player who has died back where they last stood, with all that they had found.
    pub(super) fn step_back(&mut self) -> Result<(), String> {
        let (Some(live), Status::Dead) = (&mut self.live, self.status) else {
            return Err("Only a player who has died in a side view steps back.".into());
        };
        (live.character, live.safe_ticks) = (live.foothold, SAFE_TICKS);
        if self.hero.is_finished() {
            self.hero = Hero::new(&self.project.play);
        }
        self.status = Status::Playing;
        self.tell(Mood::Plain, "You are back where you last stood.");
        self.appear();
        Ok(())
    }
}
