//! Tries every input of the playtest's character on a small map. It knows nothing of how the proof
//! moves a body.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::*;
use crate::{
    level::Tile,
    playtest::side_view::{Character, Surroundings, can_use, place_of, units},
    progression::{Inventory, Rules, State},
};

pub struct Truth {
    /// The cells that the body touches alive in some play.
    pub touched: BTreeSet<Cell>,
    /// The places in which some play comes to rest, and from which none gets to the exit.
    pub stuck: BTreeSet<Cell>,
}

#[derive(Clone)]
struct Player {
    character: Character,
    inventory: Inventory,
    has_left: bool,
}

struct SlowSearch<'a> {
    rules: &'a Rules,
    /// For how many ticks each input is held.
    ticks: u32,
    touched: BTreeSet<Cell>,
}

impl SlowSearch<'_> {
    fn around<'a>(&'a self, player: &'a Player) -> Surroundings<'a> {
        Surroundings::new(self.rules.map(), self.rules, &player.inventory).unwrap()
    }

    /// Players are taken for the same if they differ by less than one input changes.
    fn key(&self, player: &Player) -> ([i32; 8], Inventory) {
        let Character { hull, stance, facing, air_jumps_used, has_dashed } = player.character;
        let (physics, time) = (self.rules.map().moves.physics().unwrap(), self.ticks as f32 * TICK);
        let (stride, bounds) = (units(physics.speed * time), hull.bounds());
        let (kind, phase) = match stance {
            _ if player.has_left => (0, 0),
            Stance::Standing => (1, 0),
            Stance::Climbing => (2, 0),
            Stance::Swimming => (3, 0),
            Stance::Airborne { speed, is_jump } => {
                let phase = (speed / (physics.gravity * time)).round() as i32;
                (4 + i32::from(is_jump && speed < 0.0), phase)
            }
            Stance::Dashing { left } => (7 + facing, left / stride),
        };
        let spent = 2 * air_jumps_used as i32 + i32::from(has_dashed);
        let (x, y) = (hull.left / stride, hull.feet / stride);
        let (sides, ends) = (bounds.min.x + bounds.max.x, bounds.min.y + bounds.max.y);
        (
            [x, y, sides, ends, kind, phase, spent, self.is_at_wall(player).into()],
            player.inventory.clone(),
        )
    }

    fn is_at_wall(&self, player: &Player) -> bool {
        let around = self.around(player);
        around.abilities.wall_jump && around.is_at_wall(player.character.hull)
    }

    /// Every input that may make a difference.
    fn inputs(&self, player: &Player) -> Vec<Controls> {
        let (character, around) = (player.character, self.around(player));
        let held = Controls { jump: Button::Held, dash: Button::Held, ..Controls::default() };
        if let Stance::Dashing { .. } = character.stance {
            return vec![held, Controls::default()];
        }
        let mut inputs = vec![held];
        if matches!(character.stance, Stance::Airborne { speed, is_jump: true } if speed < 0.0) {
            inputs.push(Controls::default());
        }
        let has_air_jump = character.air_jumps_used < around.abilities.air_jumps;
        if character.is_resting() || has_air_jump || self.is_at_wall(player) {
            inputs.push(Controls { jump: Button::Pressed, ..held });
        }
        if around.abilities.dash && !character.has_dashed {
            inputs.push(Controls { dash: Button::Pressed, ..held });
        }
        let is_ladder = |cell| around.tile(cell).is_some_and(Tile::is_climbable);
        if character.is_resting() || character.hull.bounds().cells().any(is_ladder) {
            inputs.extend(
                [-1.0, 1.0].map(|y| Controls { stick: Point::new(0.0, y), ..Controls::default() }),
            );
        }
        if character.stance == Stance::Climbing {
            inputs.push(Controls { stick: Point::new(0.0, 1.0), jump: Button::Pressed, ..held });
        }
        let steered = |it: Controls| {
            [-1.0, 0.0, 1.0].map(|x| Controls { stick: Point { x, ..it.stick }, ..it })
        };
        inputs.into_iter().flat_map(steered).collect()
    }

    /// The player once they have touched some cells, unless that kills them.
    fn touch(&mut self, mut player: Player, cells: &[Cell]) -> Option<Player> {
        if cells.iter().any(|&cell| self.around(&player).kills(cell)) {
            return None;
        }
        for &cell in cells {
            self.touched.insert(cell);
            self.rules.touch(cell, &mut player.inventory);
            player.has_left |= self.rules.map().exit() == Some(cell);
        }
        Some(player)
    }

    /// The player after an input, which ends early if they come to rest or to a wall.
    fn after(&mut self, mut player: Player, mut controls: Controls) -> Option<Player> {
        let (was_resting, was_at_wall) = (player.character.is_resting(), self.is_at_wall(&player));
        for _ in 0..self.ticks {
            let mut character = player.character;
            let cells = character.tick(controls, &self.around(&player));
            player = self.touch(Player { character, ..player }, &cells)?;
            let has_come_to_rest = !was_resting && character.is_resting();
            if player.has_left || has_come_to_rest || !was_at_wall && self.is_at_wall(&player) {
                break;
            }
            for button in [&mut controls.jump, &mut controls.dash] {
                if *button == Button::Pressed {
                    *button = Button::Held;
                }
            }
        }
        Some(player)
    }

    fn successors(&mut self, player: &Player) -> Vec<Player> {
        let inputs = self.inputs(player).into_iter();
        let mut all = Vec::from_iter(inputs.filter_map(|it| self.after(player.clone(), it)));
        if player.character.is_resting() {
            let at = place_of(&player.character, &self.around(player), self.rules);
            let uses = self.rules.uses(at, &player.inventory);
            for action in uses.filter(|&it| can_use(&player.character, self.rules, it)) {
                let mut state = State { at, inventory: player.inventory.clone() };
                self.rules.step(&mut state, action);
                let user = Player { inventory: state.inventory, ..player.clone() };
                all.extend(self.after(user, Controls::default()));
            }
        }
        all
    }
}

/// What a player can do who holds each input for so many `ticks`.
pub fn truth(map: &Map, ticks: u32) -> Truth {
    let (rules, start) = (&Rules::of(map), map.start().unwrap());
    let inventory = rules.new_player(start).inventory;
    let character =
        Character::new(start, &map.body, &Surroundings::new(map, rules, &inventory).unwrap());
    let mut search = SlowSearch { rules, ticks, touched: BTreeSet::new() };
    let first = Player { character, inventory, has_left: false };
    let mut players =
        Vec::from_iter(search.touch(first, &Vec::from_iter(character.hull.bounds().cells())));
    let mut numbers = FxHashMap::from_iter(players.iter().map(|it| (search.key(it), 0)));
    let (mut sources, mut winners) = (vec![Vec::new(); players.len()], Vec::new());
    let mut from = 0;
    while let Some(player) = players.get(from) {
        if player.has_left {
            winners.push(from);
        } else {
            for next in search.successors(player) {
                let to = *numbers.entry(search.key(&next)).or_insert_with(|| {
                    players.push(next);
                    sources.push(Vec::new());
                    players.len() - 1
                });
                sources[to].push(from);
            }
        }
        from += 1;
    }
    let mut can_win = vec![false; players.len()];
    while let Some(winner) = winners.pop() {
        if !std::mem::replace(&mut can_win[winner], true) {
            winners.append(&mut sources[winner]);
        }
    }
    let stuck = players.iter().zip(can_win).filter(|(it, wins)| !wins && it.character.is_resting());
    let stuck = stuck.map(|(it, _)| place_of(&it.character, &search.around(it), rules)).collect();
    Truth { touched: search.touched, stuck }
}

#[test]
fn it_finds_the_ledge_that_needs_the_wings_and_the_pit_that_has_no_way_out() {
    let found = |text| {
        let map = side_map(Physics::default(), text);
        let truth = truth(&map, 4);
        (truth.touched.contains(&map.exit().unwrap()), Vec::from_iter(truth.stuck))
    };
    assert!(!found("..> ..# ..# @.# ###").0);
    assert_eq!(found("..> ..# ..# @j# ###"), (true, vec![]));
    assert_eq!(found("... @.> #.# #.# #.# ###"), (true, vec![Cell::new(1, 4)]));
}
