//! The junctions that a maze may join: every second cell, in rock that is clear of floor.
//!
//! For a larger body a junction is its place, and the junctions are as far apart as leaves one cell of wall.
//!
//! On hex the junctions form a honeycomb, since passages that met at 60° would touch.

use crate::{
    grid::{Block, Cell, Grid, Layer, PaddedGrid, Touch},
    level::Map,
    passes::Cx,
    progress::checkpoint,
};

#[derive(Clone, Copy, PartialEq)]
pub enum JunctionState {
    /// The cell is not a junction.
    None,
    /// A junction that [`Junctions::parts`] has not yet put in a part.
    Unassigned,
    Rock,
    /// A junction on the frontier of Prim's algorithm.
    Frontier,
    Carved,
}

pub struct Junctions {
    pub states: Layer<JunctionState>,
    body: Block,
}

impl Junctions {
    pub fn of(map: &Map) -> Self {
        let (grid, origin) = (map.grid, map.grid.axial(map.workspace().bounds().min.shifted(1, 1)));
        let body = map.body_block();
        let is_junction = |cell: Cell| {
            let offset = grid.axial(cell) - origin;
            if !body.is_cell() {
                let is_rock = |near| map.can_change(near) && !map.is_walkable(near);
                return (offset.q % (body.width + 1), offset.r % (body.height + 1)) == (0, 0)
                    && body.at(cell).grown(1).cells().all(is_rock);
            }
            // Hex junctions form a honeycomb, since two passages that left a junction at 60° would
            // touch.
            (offset.q | offset.r) & 1 == 0
                && !(grid.is_hex() && (offset.q - offset.r).rem_euclid(6) == 4)
        };
        let padded = PaddedGrid::new(grid, Touch::Corners);
        let mut is_rock = padded.layer(false, map.walkable().map(|row| row.map(|is| !is)));
        if !map.can_change_all() {
            grid.cells().for_each(|cell| is_rock[padded.of(cell)] &= map.can_change(cell));
        }
        let (mut nodes, mut is_clear) =
            (Vec::with_capacity(grid.area()), vec![false; grid.width as usize]);
        for (y, row) in (0..).zip(padded.rows()) {
            padded.merge_around(&is_rock, row, &mut is_clear, |a, b| a & b);
            nodes.extend((0..).zip(&is_clear).map(|(x, &is_clear)| {
                if is_clear & is_junction(Cell::new(x, y)) {
                    JunctionState::Unassigned
                } else {
                    JunctionState::None
                }
            }));
        }
        Self { states: Layer::from_values(grid, nodes), body }
    }

    pub fn grid(&self) -> Grid {
        self.states.grid()
    }

    /// The passage cell on one side of a junction, and the junction beyond it.
    #[inline]
    pub fn step(&self, from: Cell, side: usize) -> [Cell; 2] {
        let between = self.grid().across(from, side);
        let onward = |at, _| self.grid().across(at, side);
        [between, (0..self.body.length(side)).fold(between, onward)]
    }

    /// The sides on which the neighbouring junction is in a state that `wanted` accepts.
    #[inline]
    pub fn sides(
        &self,
        from: Cell,
        wanted: impl Fn(JunctionState) -> bool,
    ) -> impl Iterator<Item = usize> {
        (0..self.grid().sides()).filter(move |&side| {
            self.states
                .get(self.step(from, side)[1])
                .is_some_and(|state| state != JunctionState::None && wanted(state))
        })
    }

    #[inline]
    pub fn random_side(
        &self,
        cx: &mut Cx,
        from: Cell,
        wanted: impl Fn(JunctionState) -> bool,
    ) -> Option<usize> {
        let (mut sides, mut count) = ([0; 6], 0);
        for side in self.sides(from, wanted) {
            (sides[count], count) = (side, count + 1);
        }
        (count > 0).then(|| sides[cx.rng.index(count)])
    }

    /// Groups the junctions into connected parts, and leaves out parts with only one junction.
    pub fn parts(&mut self) -> Vec<Vec<Cell>> {
        let mut parts = Vec::new();
        for first in self.grid().cells() {
            if self.states[first] != JunctionState::Unassigned {
                continue;
            }
            self.states[first] = JunctionState::Rock;
            let (mut part, mut next) = (vec![first], 0);
            while let Some(&cell) = part.get(next) {
                checkpoint();
                next += 1;
                for side in 0..self.grid().sides() {
                    let [_, near] = self.step(cell, side);
                    if self.states.get(near) == Some(JunctionState::Unassigned) {
                        self.states[near] = JunctionState::Rock;
                        part.push(near);
                    }
                }
            }
            parts.extend((part.len() > 1).then_some(part));
        }
        parts
    }

    /// Carves a junction and, if `side` is given, the passage cell on that side.
    #[inline]
    pub fn carve(&mut self, cx: &mut Cx, cell: Cell, side: Option<usize>) {
        self.states[cell] = JunctionState::Carved;
        cx.map.carve_room_at(cell);
        if let Some(side) = side {
            cx.map.carve_room_at(self.grid().across(cell, side));
        }
    }
}
