//! Finds the clutter that a player cannot get round.
//!
//! A flood takes the clear moves first, then those through clutter, and last those through a door. So
//! whatever it first finds by way of clutter has no clear way to it from the same side of the doors.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::{Move, Rules, trail::Trail};
use crate::{
    grid::{Cell, Layer},
    level::{Entity, Map, Role},
    progress::paced,
};

/// Empty floor of up to this many cells may lie behind a prop, and behind tiles that hurt.
const LARGEST_NOOK: usize = 4;
const LARGEST_ISLAND: usize = 10;

/// Few cells of `clutter` that must be cleared for a player to get, by the level's moves, to each end,
/// key and item, to both sides of each barrier and to the rest of the floor.
pub fn obstructions(map: &Map, clutter: &[Cell]) -> BTreeSet<Cell> {
    let mut rules = Rules::without_doors(map);
    let of_tile = Vec::from_iter(map.tiles.all().iter().map(|tile| {
        if tile.needs.is_some() || tile.is_hazard() { Going::Shut } else { Going::Clear }
    }));
    let mut going = map.cells().map(|tile| of_tile[usize::from(tile.0)]);
    for &cell in paced(clutter) {
        rules.clear(cell);
        going[cell] = Going::Cluttered;
    }
    for barrier in paced(map.entities()).filter(|entity| entity.is_meant_to_bar()) {
        going[barrier.cell] = Going::Barred;
    }
    let careful = rules.side_view().map(|_| {
        let mut careful = rules.clone();
        clutter.iter().for_each(|&cell| careful.block(cell));
        careful
    });
    let (trail, traced, found) = (Trail::new(map), FxHashSet::default(), BTreeSet::new());
    let mut flood =
        ClutterFlood { rules: &rules, careful: careful.as_ref(), going, trail, traced, found };
    if let Some(start) = map.start() {
        flood.run(start, true);
    }
    // A fall cannot be undone, so a side view also needs a way on from whatever opens a door.
    if map.is_side_view() {
        for opener in map.entities().iter().filter(|entity| opens_a_way(map, entity)) {
            flood.run(opener.cell, false);
        }
    }
    flood.found
}

fn opens_a_way(map: &Map, entity: &Entity) -> bool {
    matches!(entity.role, Role::Key | Role::BossKey | Role::SmallKey | Role::Switch)
        || !entity.links.is_empty()
        || map.tiles.is_needed(entity)
}

/// How readily a player passes a cell, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Going {
    Clear,
    Cluttered,
    /// The cell's tile needs an item, or was drawn to hurt.
    Shut,
    Barred,
}

struct ClutterFlood<'a> {
    rules: &'a Rules,
    /// In a side view, the rules with the clutter in place, which have the jumps over it.
    careful: Option<&'a Rules>,
    going: Layer<Going>,
    trail: Trail,
    /// The cells of the trail whose way from the origin has been cleared.
    traced: FxHashSet<Cell>,
    found: BTreeSet<Cell>,
}

impl ClutterFlood<'_> {
    fn clear(&mut self, cell: Cell) {
        if self.going[cell] == Going::Cluttered {
            self.going[cell] = Going::Clear;
            self.found.insert(cell);
        }
    }

    /// Clears the way from the origin to a cell of the trail.
    fn clear_way_to(&mut self, cell: Cell) {
        let untraced = self.trail.moves_back_from(cell).take_while(|it| self.traced.insert(it.to));
        let cells = Vec::from_iter(untraced.flat_map(|step| self.rules.cells(step)));
        cells.into_iter().for_each(|it| self.clear(it));
    }

    /// Clears the ways from `origin` to the exit and the doors, and if `wants_all` to all else.
    fn run(&mut self, origin: Cell, wants_all: bool) {
        let (rules, map) = (self.rules, self.rules.map());
        let origin = rules.new_player(origin).at;
        self.trail.begin([origin]);
        self.traced.clear();
        let body = rules.body;
        rules.covered(origin).clipped(map.grid.bounds()).cells().for_each(|cell| self.clear(cell));
        // A wide body touches a thing from several cells, and one clear way to it is enough.
        let mut met = FxHashSet::default();
        let (mut clear, mut cluttered, mut shut) =
            (VecDeque::from([origin]), VecDeque::<Move>::new(), VecDeque::new());
        // The size of the part that is being flooded, and the clutter by which it was entered.
        let (mut size, mut entrance) = (0, None::<Cell>);
        loop {
            let Some(cell) = clear.pop_front() else {
                let step = cluttered.pop_front();
                (size, entrance) = (0, step.map(|step| step.footfall(map)));
                let Some(step) = step.or_else(|| shut.pop_front()) else { return };
                clear.extend(self.trail.extend(step));
                continue;
            };
            let touched = || rules.covered(cell).cells().filter_map(|cell| map.entity_on(cell));
            // An item on a tile that hurts is a prize for taking the damage.
            let is_loot = |it: &Entity| it.role == Role::Item && !map.tile(it.cell).is_hazard();
            let is_goal = |it: &Entity| {
                it.role == Role::Exit || wants_all && (opens_a_way(map, it) || is_loot(it))
            };
            let is_too_large = entrance.is_some_and(|entrance| {
                let is_prop = !map.tile(entrance).is_hazard();
                size += usize::from(
                    !body.at(cell).contains(entrance) && (is_prop || map.claim(cell).is_some()),
                );
                !map.is_side_view() && size > if is_prop { LARGEST_NOOK } else { LARGEST_ISLAND }
            });
            let new_goals = touched().filter(|it| is_goal(it) && met.insert(it.cell)).count();
            if is_too_large || new_goals > 0 {
                self.clear_way_to(cell);
                entrance = None;
            }
            if touched().any(|it| it.role == Role::Exit) {
                continue;
            }
            if let Some(careful) = self.careful {
                careful.possible_moves(cell, |jump, _| {
                    let is_new = jump.is_jump() && !self.trail.has(jump.to);
                    // The trail has only the jump's end, since nothing on its way needs clearing.
                    if is_new && careful.cells(jump).all(|cell| self.going[cell] == Going::Clear) {
                        clear.extend(self.trail.extend(Move::step(cell, jump.to)));
                    }
                });
            }
            rules.possible_moves(cell, |step, _| {
                // The cell beside a diagonal step may be clutter.
                if step.cuts_corner(map) {
                    return;
                }
                let is_barred = || !body.all(step.to, |cell| self.going[cell] != Going::Barred);
                let is_at_barrier = is_barred() && !step.is_jump();
                if is_at_barrier && map.grid.steps_between(cell, step.to) == 1 {
                    self.clear_way_to(cell);
                }
                if !self.trail.has(step.to) {
                    let passed = rules.cells(step).chain(body.cells(step.to));
                    match passed.map(|cell| self.going[cell]).max() {
                        Some(Going::Shut | Going::Barred) => shut.push_back(step),
                        Some(Going::Cluttered) => cluttered.push_back(step),
                        _ => clear.extend(self.trail.extend(step)),
                    }
                }
            });
        }
    }
}
