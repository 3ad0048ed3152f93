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

    /// The moves from an origin to a cell that was reached.
    pub fn moves_to(&self, mut to: Cell) -> Vec<Move> {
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
