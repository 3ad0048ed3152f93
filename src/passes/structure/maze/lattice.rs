//! The junctions that a maze may join: every second cell, in rock that is clear of floor.

use crate::{
    grid::{Cell, Grid, Layer, PaddedGrid, Touch},
    level::Map,
    passes::Cx,
    progress::checkpoint,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Node {
    /// The cell is no junction.
    None,
    /// It belongs to no part yet.
    Unsorted,
    Rock,
    /// It is next in line.
    Waiting,
    Carved,
}

pub struct Lattice(pub Layer<Node>);

impl Lattice {
    pub fn of(map: &Map) -> Self {
        let (grid, origin) = (map.grid, map.grid.axial(map.workspace().bounds().min.shifted(1, 1)));
        let is_junction = |cell: Cell| {
            let offset = grid.axial(cell) - origin;
            // A honeycomb, since two hex passages that left a junction at 60° would touch.
            (offset.q | offset.r) & 1 == 0
                && !(grid.is_hex() && (offset.q - offset.r).rem_euclid(6) == 4)
        };
        let places = PaddedGrid::new(grid, Touch::Corners);
        let mut is_rock = places.layer(false, map.walkable().map(|row| row.map(|is| !is)));
        if !map.can_change_all() {
            grid.cells().for_each(|cell| is_rock[places.of(cell)] &= map.can_change(cell));
        }
        let (mut nodes, mut is_clear) =
            (Vec::with_capacity(grid.area()), vec![false; grid.width as usize]);
        for (y, row) in (0..).zip(places.rows()) {
            places.merge_around(&is_rock, row, &mut is_clear, |a, b| a & b);
            nodes.extend((0..).zip(&is_clear).map(|(x, &is_clear)| {
                if is_clear & is_junction(Cell::new(x, y)) { Node::Unsorted } else { Node::None }
            }));
        }
        Self(Layer::from_values(grid, nodes))
    }

    pub fn grid(&self) -> Grid {
        self.0.grid()
    }

    /// The cell between a junction and the next on one side, and that next one.
    #[inline]
    pub fn step(&self, from: Cell, side: usize) -> [Cell; 2] {
        let between = self.grid().across(from, side);
        [between, self.grid().across(between, side)]
    }

    /// The sides on which a junction has a neighbour of some kind.
    #[inline]
    pub fn sides(&self, from: Cell, wanted: impl Fn(Node) -> bool) -> impl Iterator<Item = usize> {
        (0..self.grid().sides()).filter(move |&side| {
            self.0
                .get(self.step(from, side)[1])
                .is_some_and(|node| node != Node::None && wanted(node))
        })
    }

    #[inline]
    pub fn random_side(
        &self,
        cx: &mut Cx,
        from: Cell,
        wanted: impl Fn(Node) -> bool,
    ) -> Option<usize> {
        let (mut sides, mut count) = ([0; 6], 0);
        for side in self.sides(from, wanted) {
            (sides[count], count) = (side, count + 1);
        }
        (count > 0).then(|| sides[cx.rng.index(count)])
    }

    /// The junctions of each separate stretch of rock that has more than one.
    pub fn parts(&mut self) -> Vec<Vec<Cell>> {
        let mut parts = Vec::new();
        for first in self.grid().cells() {
            if self.0[first] != Node::Unsorted {
                continue;
            }
            self.0[first] = Node::Rock;
            let (mut part, mut next) = (vec![first], 0);
            while let Some(&cell) = part.get(next) {
                checkpoint();
                next += 1;
                for side in 0..self.grid().sides() {
                    let [_, near] = self.step(cell, side);
                    if self.0.get(near) == Some(Node::Unsorted) {
                        self.0[near] = Node::Rock;
                        part.push(near);
                    }
                }
            }
            parts.extend((part.len() > 1).then_some(part));
        }
        parts
    }

    /// Carves a junction, and the way from it on one side.
    #[inline]
    pub fn carve(&mut self, cx: &mut Cx, cell: Cell, side: Option<usize>) {
        self.0[cell] = Node::Carved;
        cx.map.carve(cell);
        if let Some(side) = side {
            cx.map.carve(self.grid().across(cell, side));
        }
    }
}
