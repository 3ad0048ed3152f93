//! How a flood over the cells came to each of them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Move;
use crate::{
    grid::{Cell, Layer},
    level::Map,
};

pub struct Trail {
    /// For each cell that was reached, the offset back to where the move began.
    back: Layer<Option<[i8; 2]>>,
    touched: Vec<Cell>,
    /// For each cell that was last reached through the air or a portal, that move.
    jumps: FxHashMap<Cell, Move>,
}

impl Trail {
    pub fn new(map: &Map) -> Self {
        let back = Layer::filled(map.grid, None);
        Self { back, touched: Vec::new(), jumps: FxHashMap::default() }
    }

    /// Forgets the last flood, and begins one from these cells.
    pub fn begin(&mut self, origins: impl IntoIterator<Item = Cell>) {
        self.touched.drain(..).for_each(|cell| self.back[cell] = None);
        self.jumps.clear();
        origins.into_iter().for_each(|origin| _ = self.extend(Move::step(origin, origin)));
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.back[cell].is_some()
    }

    /// Records a move, and returns where it ends if that is new.
    #[inline]
    pub fn extend(&mut self, step: Move) -> Option<Cell> {
        let Move { from, to, .. } = step;
        (!self.has(to)).then(|| {
            let back = [from.x - to.x, from.y - to.y].map(i8::try_from);
            self.back[to] = Some(match back {
                [Ok(dx), Ok(dy)] if step == Move::step(from, to) => [dx, dy],
                _ => {
                    self.jumps.insert(to, step);
                    [0, 0]
                }
            });
            self.touched.push(to);
            to
        })
    }

    /// The moves that led to a cell, the last first.
    pub fn moves_back_from(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let move_to = |to: Cell| match self.back[to]? {
            [0, 0] => self.jumps.get(&to).copied(),
            [dx, dy] => Some(Move::step(to.shifted(dx.into(), dy.into()), to)),
        };
        std::iter::successors(move_to(cell), move |step| move_to(step.from))
    }

    /// The moves from an origin to a cell that was reached.
    pub fn moves_to(&self, cell: Cell) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.moves_back_from(cell));
        moves.reverse();
        moves
    }
}

/// The queue of a breadth-first search in which a jump takes longer than walking as far, so that the
/// way that is found has no needless one.
pub struct Agenda<T>(VecDeque<(T, u32)>);

impl<T> Agenda<T> {
    pub fn of(first: T) -> Self {
        Self(VecDeque::from([(first, 0)]))
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.0.push_back((item, 0));
    }

    /// Adds what comes of a jump.
    pub fn push_after(&mut self, jump: Move, item: T) {
        self.0.push_back((item, jump.length()));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        loop {
            match self.0.pop_front()? {
                (item, 0) => return Some(item),
                (item, rounds) => self.0.push_back((item, rounds - 1)),
            }
        }
    }
}
