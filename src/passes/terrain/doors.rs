use std::ops::ControlFlow;

use crate::{
    grid::{Block, Cell, Layer, LocalFlood, Touch},
    level::{Entity, Map, Note, Role, Tone},
    params::{
        params,
        words::{counted, percent},
    },
    passes::{
        Cx, LevelScale, Pass, Scope, Shortfall,
        land::{Land, Ring, is_between_walls, is_wall},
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
            doorways.extend(Doorway::at(&cx.map, cell));
        });
        cx.map.milestone(|_| {
            Note::new(format!("The level has {}", counted(doorways.len(), "doorway")))
                .mark(Tone::Weighed, doorways.iter().flat_map(|it| it.cells()))
        });
        cx.rng.shuffle(&mut doorways);
        // A doorway that was left open by chance keeps its short passage open too.
        let touch = if cx.map.player_block().is_cell() { cx.map.touch() } else { Touch::Edges };
        let (mut flood, mut is_left_open) = (LocalFlood::new(grid, touch), Layer::zeroed(grid));
        let mut secrets_left = self.most_secret;
        for doorway in paced(doorways) {
            let (map, cell, ends) = (&*cx.map, doorway.first, doorway.ends);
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
            let wants_secret = cx.rng.chance(self.secret) && secrets_left > 0;
            let is_way_round = |near| doorway.cells().all(|it| it != near) && land.is_way(near);
            if flood.steps(ends, FEW_STEPS, is_way_round).is_some() {
                is_left_open[cell] = true;
                continue;
            }
            let (body, side) = (map.player_block(), doorway.side);
            let places = [body.place_from(ends[0], side), body.place_from(ends[1], side + 2)];
            let fits = |place| body.all(place, is_way_round);
            let is_in_one_piece = |it| land.piece(it).is_some_and(|own| land.touches_only(it, own));
            let is_secret = wants_secret
                && doorway.cells().all(is_in_one_piece)
                && (body.is_cell() || places.into_iter().all(fits))
                && flood.joins(&places, fits);
            if is_secret {
                doorway.cells().for_each(|cell| land.bar(cell));
                secrets_left -= 1;
            }
            let role = if is_secret { Role::SecretDoor } else { Role::Door };
            let door = role.opens_as_one().then(|| map.entities().next_key());
            for cell in doorway.cells() {
                cx.map.add_entity(Entity { door, ..Entity::new(role, cell) });
            }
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

/// A free gap between two walls that opens into a room, and is as wide as the body.
#[derive(Clone, Copy)]
struct Doorway {
    /// Its top or left cell, and how many it has.
    first: Cell,
    width: i32,
    /// The side through which it leads.
    side: usize,
    /// The cells behind and before the first.
    ends: [Cell; 2],
}

impl Doorway {
    fn at(map: &Map, first: Cell) -> Option<Self> {
        let (grid, half, body) = (map.grid, map.grid.sides() / 2, map.player_block());
        let is_dry = |cell| map.is_walkable(cell) && map.tile(cell).is_safe_and_quick();
        let roomy = Block { width: body.width + 1, height: body.height + 1 };
        let is_in_room = |&end: &Cell| match body.is_cell() {
            true => Ring::of(grid, end, |near| map.is_walkable(near)).is_roomy(),
            false => {
                roomy.places_over(end).cells().any(|at| roomy.all(at, |it| map.is_walkable(it)))
            }
        };
        (0..half).find_map(|side| {
            let is_wall_at = |steps| is_wall(map, Block::aside(first, side, steps));
            let width = match body.is_cell() {
                true => is_between_walls(map, first, side).then_some(1),
                false => (body.length(side + 1)..=body.longer_side())
                    .find(|&width| is_wall_at(-1) && is_wall_at(width)),
            }?;
            let ends_of = |cell| [side, side + half].map(|side| grid.across(cell, side));
            let doorway = Self { first, width, side, ends: ends_of(first) };
            let is_open = |it| is_dry(it) && ends_of(it).into_iter().all(is_dry) && map.is_free(it);
            (doorway.cells().all(is_open) && doorway.ends.iter().any(is_in_room)).then_some(doorway)
        })
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.width).map(move |steps| Block::aside(self.first, self.side, steps))
    }
}
