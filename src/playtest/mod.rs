//! The rules of play, with no UI. The same project and the same inputs give the same run.

mod bot;
mod combat;
mod foes;
mod guards;
mod hero;
mod loot;
pub mod narration;
mod portals;
mod side_view;
mod sight;
mod track;
mod walking;
mod wide;
mod world;

use std::sync::Arc;

pub use bot::{Bot, Score};
pub use combat::Strike;
pub use hero::{Hero, Vitality};
pub use loot::{Loot, LootDrop};
pub use side_view::{Button, Controls, Live, Stance, TICK, TICKS_PER_TURN};
pub use track::Track;
pub use world::{Foe, World};

use crate::{
    engine::Generator,
    grid::Cell,
    level::Map,
    progression::{Action, Move},
    project::{DEEPEST, Project},
    random::{Stream, stream_seed},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// Goes to a cell that one move reaches, or hits what is in the way.
    Move(Cell),
    /// Uses the weapon, or a card of the hand, toward one side of the player's cell.
    Attack {
        card: usize,
        side: usize,
    },
    /// Flips the switch under the player, or opens a small lock or a secret door beside them.
    Use(Cell),
    Wait,
    Rest,
    /// Lets one tick of a side view pass. It takes the place of `Move` and `Wait` there.
    Tick(Controls),
    /// Begins this level again, with a fresh player.
    Restart,
    /// After a death in a side view, goes on from where the player last stood.
    StepBack,
}

impl From<Action> for Input {
    fn from(action: Action) -> Self {
        match action {
            Action::Move(step) => Self::Move(step.to),
            Action::Use { target, .. } => Self::Use(target),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Playing,
    Escaped,
    Dead,
}

/// Whether a line of the log is good, bad or neutral for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Plain,
    Good,
    Bad,
}

pub struct Game {
    pub project: Arc<Project>,
    pub depth: u32,
    pub hero: Hero,
    pub world: World,
    /// The player's body, if the level is a side view.
    pub live: Option<Live>,
    /// The level as it was when the player came in, and the cell where they did.
    entrance: (Map, Cell),
    pub status: Status,
    pub turn: u32,
    /// The ticks that have passed in side views.
    pub ticks: u32,
    pub log: Vec<(u32, Mood, String)>,
    /// The cells that the last turn's attacks and blasts touched.
    pub flashes: Vec<(Mood, Cell)>,
    /// Every input that was accepted, for a replay.
    pub inputs: Vec<Input>,
    rng: Stream,
}

impl Game {
    /// Starts a game with the player on `from`, which must be a walkable cell of the map.
    pub fn new(project: Arc<Project>, map: &Map, from: Cell) -> Self {
        let mut game = Self {
            depth: project.depth,
            hero: Hero::new(&project.play),
            world: World::new(&project, map, from),
            live: None,
            entrance: (map.clone(), from),
            status: Status::Playing,
            turn: 0,
            ticks: 0,
            log: Vec::new(),
            flashes: Vec::new(),
            inputs: Vec::new(),
            rng: Stream::new(stream_seed(project.seed, 0, "play")),
            project,
        };
        game.arrive();
        game
    }

    /// A copy to try moves out in. Its luck is its own, so it foretells no loot.
    pub fn rehearsal(&self) -> Self {
        let (log, flashes, inputs) = Default::default();
        Self {
            project: self.project.clone(),
            hero: self.hero.clone(),
            world: self.world.as_known(),
            live: self.live.clone(),
            entrance: self.entrance.clone(),
            rng: Stream::new(self.turn.into()),
            log,
            flashes,
            inputs,
            ..*self
        }
    }

    fn arrive(&mut self) {
        (self.status, self.live) = (Status::Playing, Live::new(&self.world));
        self.flashes.clear();
        self.tell(Mood::Plain, format!("Depth {}. Find the exit.", self.depth));
        let found = Vec::from_iter(self.world.inventory.facts());
        self.world.covered().for_each(|cell| self.pass_through(cell, &found));
        self.appear();
        self.look();
        // A wide body may begin over the exit.
        let at = self.world.player;
        self.world
            .map
            .player_block()
            .cells(at)
            .filter(|&it| it != at)
            .for_each(|it| self.leave_by(it));
    }

    fn tell(&mut self, mood: Mood, message: impl Into<String>) {
        self.log.push((self.turn, mood, message.into()));
    }

    /// Takes a turn or a tick, or says why that cannot be done. A refusal changes nothing.
    pub fn act(&mut self, input: Input) -> Result<(), String> {
        match input {
            Input::Restart => self.restart(),
            Input::StepBack => self.step_back()?,
            _ if self.status != Status::Playing => return Err("The level is over.".into()),
            Input::Tick(controls) => self.tick(controls)?,
            Input::Move(to)
                if self.live.is_some()
                    && let Some(step) = self.way_through_portal().filter(|it| it.to == to) =>
            {
                self.go_through(step)
            }
            Input::Move(_) | Input::Wait if self.live.is_some() => {
                return Err("A side view is played in real time.".into());
            }
            Input::Move(to) => self.spend_turn(|game| game.go(to))?,
            Input::Attack { card, side } => {
                self.spend_turn(|game| game.attack(card, side).map(|()| 1.0))?;
            }
            Input::Use(target) => self.spend_turn(|game| game.use_on(target).map(|()| 1.0))?,
            Input::Wait => self.spend_turn(|_| Ok(1.0))?,
            Input::Rest => self.spend_turn(|game| game.rest().map(|()| 0.0))?,
        }
        self.inputs.push(input);
        self.count_the_slain();
        if self.status == Status::Playing && self.hero.is_finished() {
            self.status = Status::Dead;
            let end = if self.live.is_some() {
                "You die."
            } else {
                "The run is over. You begin again at depth 1."
            };
            self.tell(Mood::Bad, end);
        }
        Ok(())
    }

    /// Does a deed, which returns the turns that it took, and lets the enemies have those. In real
    /// time they do not wait for the player, and a deed takes none.
    fn spend_turn(
        &mut self,
        deed: impl FnOnce(&mut Self) -> Result<f32, String>,
    ) -> Result<(), String> {
        if self.live.is_some() {
            return deed(self).map(|_| self.look());
        }
        let earlier_flashes = self.flashes.len();
        self.turn += 1;
        let time = deed(self);
        self.turn -= u32::from(matches!(time, Err(_) | Ok(0.0)));
        let time = time?;
        self.flashes.drain(..earlier_flashes);
        self.look();
        for _ in 0..self.hero.spend(time) {
            self.let_foes_act();
        }
        self.draw_in_boxes();
        self.look();
        Ok(())
    }

    fn restart(&mut self) {
        let world = World::new(&self.project, &self.entrance.0, self.entrance.1);
        self.world = World { track: std::mem::take(&mut self.world.track), ..world };
        self.hero = Hero::new(&self.project.play);
        self.arrive();
    }

    /// Whether the run has ended: by death, or by the exit of a world or of a dungeon's last floor.
    pub fn is_over(&self) -> bool {
        let is_last_floor = self.project.world.is_some()
            || self.project.floors > 1 && self.depth == self.project.floors;
        self.status == Status::Dead || self.status == Status::Escaped && is_last_floor
    }

    /// The project whose level comes after this one has ended.
    pub fn next_level(&self) -> Project {
        self.project_at(if self.is_over() { 1 } else { (self.depth + 1).min(DEEPEST) })
    }

    /// The project whose level is played at a depth.
    pub fn project_at(&self, depth: u32) -> Project {
        let Project { seed, depth: first, floors, .. } = *self.project;
        let depth = if self.project.world.is_some() { first } else { depth };
        // With one floor and one seed, every depth would have the same walls.
        let seed = if depth == first || floors > 1 {
            seed
        } else {
            stream_seed(seed, depth, "depth") % 1_000_000
        };
        Project { seed, depth, ..Project::clone(&self.project) }
    }

    /// Continues on `map`, which was generated from [`Self::next_level`]. Fails if it has no start.
    pub fn enter(&mut self, map: &Map) -> Result<(), String> {
        let depth = self.next_level().depth;
        let start = map.start().ok_or(format!("The level at depth {depth} has no start."))?;
        if self.is_over() {
            self.hero = Hero::new(&self.project.play);
        }
        (self.depth, self.world) = (depth, World::new(&self.project, map, start));
        self.entrance = (map.clone(), start);
        self.arrive();
        Ok(())
    }

    /// The moves that the player can make, ignoring enemies.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.world
            .rules
            .moves(self.world.player, &self.world.inventory, |step, _| moves.push(step));
        moves
    }
}

/// A project's level, even if no attempt meets the requirements.
pub fn generate(project: &Project) -> Map {
    Generator::plain().run(project).analysis.map.clone()
}

#[cfg(test)]
mod tests;
