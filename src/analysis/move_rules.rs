//! The one definition of a move.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::{
    grid::{Bounds, Cell, Layer, UNREACHED, distances},
    level::{Entity, EntityId, Jump, Map, Moves},
    progress::checkpoint,
};

/// One move: a step, a fall of one cell, or a jump that rises and then goes sideways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub is_jump: bool,
}

impl Move {
    /// The cells that it passes through, ending with `to`.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { from, to, is_jump } = self;
        std::iter::successors(Some(from), move |&at| match at {
            at if at == to => None,
            _ if !is_jump => Some(to),
            at if at.y > to.y => Some(at.shifted(0, -1)),
            at => Some(at.shifted((to.x - at.x).signum(), 0)),
        })
        .skip(1)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Passability {
    Solid,
    Barred,
    Open,
    /// Open, with a key on it that is not yet held.
    Key,
}

impl Passability {
    fn is_open(self) -> bool {
        matches!(self, Self::Open | Self::Key)
    }
}

/// A map as a player finds it who holds certain keys. Whatever opens something is a key here.
#[derive(Clone)]
pub struct MoveRules {
    map: Map,
    passability: Layer<Passability>,
    held: BTreeSet<EntityId>,
    /// What each key helps to open.
    opens: BTreeMap<EntityId, Vec<EntityId>>,
}

impl MoveRules {
    /// No key is held, and those `withheld` are not there to be found.
    pub fn new(map: &Map, withheld: &[EntityId]) -> Self {
        let tiles = &*map.tiles;
        let mut passability = map.cells().map(move |tile| {
            if tiles.is_walkable(tile) { Passability::Open } else { Passability::Solid }
        });
        let mut opens: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, entity) in map.entities().iter_enumerated() {
            for key in &entity.opened_by {
                passability[entity.cell] = Passability::Barred;
                if !withheld.contains(key) {
                    passability[map.entities()[*key].cell] = Passability::Key;
                    opens.entry(*key).or_default().push(id);
                }
            }
        }
        Self { map: map.clone(), passability, held: BTreeSet::new(), opens }
    }

    /// Every key is held.
    pub fn unlocked(map: &Map) -> Self {
        let mut move_rules = Self::new(map, &[]);
        for key in Vec::from_iter(move_rules.opens.keys().copied()) {
            move_rules.take(key);
        }
        move_rules
    }

    /// Makes a cell solid for good.
    pub fn block(&mut self, cell: Cell) {
        self.passability[cell] = Passability::Solid;
    }

    /// Makes a solid cell open.
    pub fn clear(&mut self, cell: Cell) {
        if self.passability[cell] == Passability::Solid {
            self.passability[cell] = Passability::Open;
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn held(&self) -> &BTreeSet<EntityId> {
        &self.held
    }

    pub fn key_count(&self) -> usize {
        self.opens.len()
    }

    /// The keys to locks that a platformer player could stand on while they are shut.
    pub fn keys_that_remove_ground(&self) -> BTreeSet<EntityId> {
        let entities = self.map.entities();
        let is_stood_on = |barrier: &&Entity| {
            let above = barrier.cell.shifted(0, -1);
            let opens_with_it = |id: EntityId| entities[id].opened_by == barrier.opened_by;
            self.map.is_walkable(above) && !self.map.entity_at(above).is_some_and(opens_with_it)
        };
        entities.iter().filter(is_stood_on).flat_map(|barrier| barrier.opened_by.clone()).collect()
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.passability.get(cell).is_some_and(Passability::is_open)
    }

    /// The key on a cell, unless it is held already.
    #[inline]
    pub fn key_at(&self, cell: Cell) -> Option<EntityId> {
        if self.passability[cell] == Passability::Key { self.map.entity_at(cell) } else { None }
    }

    /// The new keys that a move picks up.
    pub fn keys_on(&self, step: Move) -> impl Iterator<Item = EntityId> {
        step.cells().filter_map(|cell| self.key_at(cell))
    }

    /// Picks up a key, and returns the cells that this opens.
    pub fn take(&mut self, key: EntityId) -> Vec<Cell> {
        let entities = self.map.entities();
        self.held.insert(key);
        self.passability[entities[key].cell] = Passability::Open;
        let barriers = self.opens.get(&key).into_iter().flatten().map(|&id| &entities[id]);
        let opened: Vec<Cell> = barriers
            .filter(|barrier| barrier.opened_by.iter().all(|key| self.held.contains(key)))
            .map(|barrier| barrier.cell)
            .filter(|&cell| self.passability[cell] == Passability::Barred)
            .collect();
        opened.iter().for_each(|&cell| self.passability[cell] = Passability::Open);
        opened
    }

    /// Calls `each` with every move that can be made from a cell.
    #[inline]
    pub fn moves(&self, from: Cell, mut each: impl FnMut(Move)) {
        checkpoint();
        if let Moves::Platformer(jump) = &self.map.moves {
            return self.platformer_moves(from, jump, each);
        }
        for to in self.map.grid.around(from, self.map.touch()).filter(|&to| self.is_open(to)) {
            each(Move { from, to, is_jump: false });
        }
    }

    /// The cell below, if there is nothing to stand on or to hold on to.
    pub fn fall_from(&self, from: Cell) -> Option<Cell> {
        let is_held = |below| self.map.tile(from).climbable || self.map.tile(below).climbable;
        Some(from.shifted(0, 1))
            .filter(|&below| self.map.is_side_view() && self.is_open(below) && !is_held(below))
    }

    fn platformer_moves(&self, from: Cell, jump: &Jump, mut each: impl FnMut(Move)) {
        let below = from.shifted(0, 1);
        if self.is_open(below) {
            each(Move { from, to: below, is_jump: false });
            if self.fall_from(from).is_some() {
                return;
            }
        }
        for rise in 0..=jump.jump_height as i32 {
            let (top, is_jump) = (from.shifted(0, -rise), rise > 0);
            if is_jump {
                if !self.is_open(top) {
                    return;
                }
                each(Move { from, to: top, is_jump });
            }
            let width = if is_jump { jump.jump_width as i32 } else { 1 };
            for side in [1, -1] {
                let along = (1..=width).map(|run| top.shifted(side * run, 0));
                along.take_while(|&to| self.is_open(to)).for_each(|to| {
                    each(Move { from, to, is_jump });
                });
            }
        }
    }

    /// The fewest moves from a cell to every other, picking up nothing on the way.
    pub fn moves_from(&self, origin: Cell) -> Layer<u32> {
        if !self.map.is_side_view() {
            let is_open = self.passability.scan(Passability::is_open);
            return distances(self.map.grid, self.map.touch(), [origin], is_open);
        }
        let mut moves = Layer::filled(self.map.grid, UNREACHED);
        moves[origin] = 0;
        let mut queue = VecDeque::from([origin]);
        while let Some(cell) = queue.pop_front() {
            self.moves(cell, |Move { to, .. }| {
                if moves[to] == UNREACHED {
                    moves[to] = moves[cell] + 1;
                    queue.push_back(to);
                }
            });
        }
        moves
    }

    /// The cells from which a player can get to `goal`, picking up nothing on the way.
    pub fn leading_to(&self, goal: Cell) -> Layer<bool> {
        let (across, down) = match &self.map.moves {
            Moves::Platformer(jump) => (jump.jump_width.max(1) as i32, jump.jump_height as i32),
            _ => (1, 1),
        };
        let mut leads = Layer::zeroed(self.map.grid);
        leads[goal] = true;
        let mut open = vec![goal];
        while let Some(cell) = open.pop() {
            let near = Bounds { min: cell.shifted(-across, -1), max: cell.shifted(across, down) };
            for from in near.cells().filter(|&from| self.is_open(from)) {
                if !leads[from] {
                    self.moves(from, |step| leads[from] |= step.to == cell);
                    open.extend(leads[from].then_some(from));
                }
            }
        }
        leads
    }
}
