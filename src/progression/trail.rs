//! How a flood over the cells came to each of them.

use super::Move;
use crate::{
    grid::{Cell, Layer},
    level::Map,
};

pub struct Trail {
    /// For each cell that was reached, the offset back to where the move began.
    back: Layer<Option<[i8; 2]>>,
    touched: Vec<Cell>,
    is_side_view: bool,
}

impl Trail {
    pub fn new(map: &Map) -> Self {
        let back = Layer::filled(map.grid, None);
        Self { back, touched: Vec::new(), is_side_view: map.is_side_view() }
    }

    /// Forgets the last flood, and begins one from these cells.
    pub fn begin(&mut self, origins: impl IntoIterator<Item = Cell>) {
        self.touched.drain(..).for_each(|cell| self.back[cell] = None);
        origins.into_iter().for_each(|origin| _ = self.extend(Move::step(origin, origin)));
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.back[cell].is_some()
    }

    /// Records a move, and returns where it ends if that is new.
    #[inline]
    pub fn extend(&mut self, Move { from, to, .. }: Move) -> Option<Cell> {
        (!self.has(to)).then(|| {
            self.back[to] = Some([(from.x - to.x) as i8, (from.y - to.y) as i8]);
            self.touched.push(to);
            to
        })
    }

    /// The moves that led to a cell, the last first.
    pub fn moves_back_from(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let move_to = |to: Cell| {
            let [dx, dy] = self.back[to].filter(|&back| back != [0, 0])?;
            let from = to.shifted(dx.into(), dy.into());
            Some(Move { from, to, is_jump: self.is_side_view && dy > 0 })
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
