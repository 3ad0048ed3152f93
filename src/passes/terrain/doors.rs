use std::ops::ControlFlow;

use crate::{
    grid::{Cell, Layer, LocalFlood},
    level::{Entity, Map, Note, Role, Tone},
    params::{
        params,
        words::{counted, percent},
    },
    passes::{
        Cx, LevelScale, Pass, Scope, Shortfall,
        land::{Land, Ring, is_between_walls},
    },
    progress::paced,
};

/// A gap is no doorway if a player gets from one side to the other in this many steps without it.
const FEW_STEPS: u32 = 12;

params! {
    /// Hangs doors in doorways, and hides some of those that have another way round.
    pub struct Doors {
        /// The share of the doorways that get a door.
        chance: f32 = 0.7 => share(),
        /// The share that are secret, of the doors that a player can do without.
        secret: f32 = 0.15 => share(),
        /// What that share gains with each depth after the first.
        secret_per_depth: f32 = 0.0 => within(-1, 1).usually(0, 0.1),
        /// The most secret doors. Dozens of them can take the proof to its bound.
        most_secret: u32 = 6 => within(0, 1000).usually(0, 16),
        /// The fewest steps from a door to the next, or to a lock.
        spacing: u32 = 4 => within(2, 64).usually(2, 12),
    }
}

impl Pass for Doors {
    fn summary(&self) -> String {
        format!("in {} of doorways", percent(self.chance))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (grid, mut land) = (cx.map.grid, Land::of(&cx.map));
        let mut doorways = Vec::new();
        land.for_each_plain(cx.map.workspace(), |cell| {
            if let Some(ends) = way_through(&cx.map, cell) {
                doorways.push((cell, ends));
            }
        });
        cx.map.milestone(|_| {
            Note::new(format!("The level has {}", counted(doorways.len(), "doorway")))
                .mark(Tone::Weighed, doorways.iter().map(|&(cell, _)| cell))
        });
        cx.rng.shuffle(&mut doorways);
        let secret = self.secret + self.secret_per_depth * (cx.library.depth - 1) as f32;
        // A doorway that was left open by chance keeps its short passage open too.
        let (mut flood, mut is_left_open) =
            (LocalFlood::new(grid, cx.map.touch()), Layer::zeroed(grid));
        let mut secrets_left = self.most_secret;
        for (cell, ends) in paced(doorways) {
            let map = &*cx.map;
            let is_door = |cell| {
                is_left_open[cell]
                    || map.tile(cell).needs.is_some()
                    || map.entity_on(cell).is_some_and(Entity::is_in_doorway)
            };
            let look = |near, steps| match steps >= self.spacing {
                false if !is_door(near) => ControlFlow::Continue(()),
                is_far => ControlFlow::Break(!is_far),
            };
            if flood.run(cell, |near| map.is_walkable(near), look) == Some(true) {
                continue;
            } else if !cx.rng.chance(self.chance) {
                is_left_open[cell] = true;
                continue;
            }
            let wants_secret = cx.rng.chance(secret) && secrets_left > 0;
            let is_way_round = |near| near != cell && land.is_way(near);
            if flood.steps(ends, FEW_STEPS, is_way_round).is_some() {
                is_left_open[cell] = true;
                continue;
            }
            let is_secret = wants_secret
                && land.piece(cell).is_some_and(|piece| land.touches_only(cell, piece))
                && flood.joins(&ends, is_way_round);
            if is_secret {
                land.bar(cell);
                secrets_left -= 1;
            }
            let role = if is_secret { Role::SecretDoor } else { Role::Door };
            cx.map.add_entity(Entity::new(role, cell));
            cx.map.frame(|_| match is_secret {
                true => Note::new(format!("Hide a door at {cell}, since there is another way"))
                    .mark(Tone::Searched, flood.reached()),
                false => Note::new(format!("Hang a door at {cell}")),
            });
        }
        Ok(())
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        level.cells / (4 * u64::from(self.spacing).pow(2))
    }
}

/// The cells before and behind a doorway: a free gap between two walls that opens into a room.
fn way_through(map: &Map, cell: Cell) -> Option<[Cell; 2]> {
    let (grid, half) = (map.grid, map.grid.sides() / 2);
    let is_dry = |&end: &Cell| map.is_walkable(end) && map.tile(end).is_safe_and_quick();
    let is_in_room = |&end: &Cell| Ring::of(grid, end, |near| map.is_walkable(near)).is_roomy();
    let mut ways = (0..half).filter(|&side| is_between_walls(map, cell, side));
    ways.find_map(|side| {
        let ends = [side, side + half].map(|side| grid.across(cell, side));
        let is_doorway = ends.iter().chain([&cell]).all(is_dry) && ends.iter().any(is_in_room);
        (is_doorway && map.is_free(cell)).then_some(ends)
    })
}
