//! The solver's way from the start to the exit.

use std::collections::{BTreeSet, VecDeque};

use super::{Move, MoveRules, Reach};
use crate::{
    grid::{Cell, Layer},
    level::{EntityId, Map},
};

/// A way through a level that fetches the keys it needs, the nearest first.
#[derive(Debug, Default)]
pub struct Route {
    pub moves: Vec<Move>,
    /// The keys picked up and the locks passed, in order.
    pub events: Vec<EntityId>,
}

impl Route {
    /// From the middle of a game.
    pub fn onward(move_rules: &MoveRules, from: Cell) -> Option<Self> {
        Self::over(move_rules, from, &Reach::over(move_rules.clone(), Some(from)))
    }

    pub(super) fn over(move_rules: &MoveRules, start: Cell, reach: &Reach) -> Option<Self> {
        let map = move_rules.map();
        let exit = map.exit().filter(|&exit| reach.cells[exit])?;
        let mut walker = Walker {
            map,
            move_rules: move_rules.clone(),
            trail: Trail::new(map),
            at: start,
            route: Self::default(),
        };
        if map.is_side_view() {
            for &pickup in &reach.pickups {
                walker.go_to(|cell| cell == pickup.from)?;
                walker.make(pickup);
            }
        } else {
            let needed = needed_keys(move_rules, start, exit);
            let is_missing = |walker: &Walker, key| !walker.move_rules.held().contains(key);
            while needed.iter().any(|key| is_missing(&walker, key)) {
                let missing = needed.iter().filter(|key| is_missing(&walker, key));
                let cells: BTreeSet<Cell> = missing.map(|&key| map.entities()[key].cell).collect();
                walker.go_to(|cell| cells.contains(&cell))?;
            }
        }
        walker.go_to(|cell| cell == exit)?;
        Some(walker.route)
    }
}

/// The keys of the locks on the way to the exit, and on the ways to those keys. The flood opens
/// a lock only when it has nowhere else to go, so a mere short cut is not counted.
fn needed_keys(move_rules: &MoveRules, start: Cell, exit: Cell) -> BTreeSet<EntityId> {
    let (map, mut move_rules) = (move_rules.map(), move_rules.clone());
    let mut needed = BTreeSet::new();
    if move_rules.key_count() == 0 {
        return needed;
    }
    let mut trail = Trail::new(map);
    let (mut queue, mut found) = (VecDeque::from([start]), VecDeque::new());
    trail.begin(start);
    while !trail.has(exit) {
        if let Some(cell) = queue.pop_front() {
            found.extend(move_rules.key_at(cell));
            move_rules.moves(cell, |step| queue.extend(trail.extend(step)));
        } else if let Some(key) = found.pop_front() {
            for opened in move_rules.take(key) {
                let beside = map.grid.neighbours(opened, map.touch());
                queue.extend(beside.filter(|&cell| trail.has(cell)));
            }
        } else {
            break;
        }
    }
    let mut goals = vec![exit];
    while let Some(goal) = goals.pop() {
        for barrier in trail.moves_to(goal).iter().filter_map(|step| map.entity_at(step.to)) {
            let keys = map.entities()[barrier].opened_by.iter();
            goals.extend(
                keys.filter(|&&key| needed.insert(key)).map(|&key| map.entities()[key].cell),
            );
        }
    }
    needed
}

/// How a flood came to each cell, as the offset back to where the move began.
struct Trail {
    back: Layer<Option<[i8; 2]>>,
    touched: Vec<Cell>,
    is_side_view: bool,
}

impl Trail {
    fn new(map: &Map) -> Self {
        let back = Layer::filled(map.grid, None);
        Self { back, touched: Vec::new(), is_side_view: map.is_side_view() }
    }

    fn begin(&mut self, origin: Cell) {
        self.touched.drain(..).for_each(|cell| self.back[cell] = None);
        self.extend(Move { from: origin, to: origin, is_jump: false });
    }

    fn has(&self, cell: Cell) -> bool {
        self.back[cell].is_some()
    }

    /// Returns where the move ends, if that is new.
    fn extend(&mut self, Move { from, to, .. }: Move) -> Option<Cell> {
        (!self.has(to)).then(|| {
            self.back[to] = Some([(from.x - to.x) as i8, (from.y - to.y) as i8]);
            self.touched.push(to);
            to
        })
    }

    fn moves_to(&self, mut to: Cell) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some([dx, dy]) = self.back[to].filter(|&back| back != [0, 0]) {
            let from = to.shifted(dx.into(), dy.into());
            moves.push(Move { from, to, is_jump: self.is_side_view && dy > 0 });
            to = from;
        }
        moves.reverse();
        moves
    }
}

struct Walker<'a> {
    map: &'a Map,
    move_rules: MoveRules,
    trail: Trail,
    at: Cell,
    route: Route,
}

impl Walker<'_> {
    /// Takes the shortest way to the nearest goal.
    fn go_to(&mut self, is_goal: impl Fn(Cell) -> bool) -> Option<()> {
        // From the side, an opened lock is a hole in what was ground, so keys are taken only
        // where the solver took them.
        let avoids_keys = self.map.is_side_view();
        self.trail.begin(self.at);
        let mut queue = VecDeque::from([self.at]);
        let goal = loop {
            let cell = queue.pop_front()?;
            if is_goal(cell) {
                break cell;
            }
            self.move_rules.moves(cell, |step| {
                if !(avoids_keys && self.move_rules.keys_on(step).next().is_some()) {
                    queue.extend(self.trail.extend(step));
                }
            });
        };
        self.trail.moves_to(goal).into_iter().for_each(|step| self.make(step));
        Some(())
    }

    fn make(&mut self, step: Move) {
        let entities = self.map.entities();
        for cell in step.cells() {
            if let Some(key) = self.move_rules.key_at(cell) {
                self.move_rules.take(key);
                self.route.events.push(key);
            } else if let Some(id) = self.map.entity_at(cell) {
                let keys = &entities[id].opened_by;
                let is_new = |&earlier: &EntityId| entities[earlier].opened_by != *keys;
                if !keys.is_empty() && self.route.events.iter().all(is_new) {
                    self.route.events.push(id);
                }
            }
        }
        self.route.moves.push(step);
        self.at = step.to;
    }
}
