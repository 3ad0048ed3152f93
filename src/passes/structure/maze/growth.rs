//! Three ways to grow a spanning tree over one part of the lattice.

use super::lattice::{JunctionState, Junctions};
use crate::{
    grid::{Cell, Layer},
    level::{Note, Tone},
    passes::Cx,
    progress::checkpoint,
};

fn root(cx: &mut Cx, lattice: &mut Junctions, part: &[Cell]) -> Cell {
    let root = part[cx.rng.index(part.len())];
    lattice.carve(cx, root, None);
    root
}

pub fn backtrack(cx: &mut Cx, lattice: &mut Junctions, part: &[Cell]) {
    let (mut way, half_turn) = (vec![root(cx, lattice, part)], lattice.grid().sides() / 2);
    while let Some(&cell) = way.last() {
        let Some(side) = lattice.random_side(cx, cell, |state| state == JunctionState::Rock) else {
            checkpoint();
            way.pop();
            continue;
        };
        let [_, next] = lattice.step(cell, side);
        lattice.carve(cx, next, Some(side + half_turn));
        way.push(next);
        cx.map.frame(|_| {
            Note::new("Dig on from the tip, and back up along the trail when stuck")
                .trail(Tone::Weighed, &way[way.len().saturating_sub(400)..])
                .mark(Tone::Chosen, [next])
        });
    }
}

pub fn prim(cx: &mut Cx, lattice: &mut Junctions, part: &[Cell]) {
    let (mut cell, mut waiting) = (root(cx, lattice, part), Vec::new());
    loop {
        for side in 0..lattice.grid().sides() {
            let [_, near] = lattice.step(cell, side);
            if lattice.states.get(near) == Some(JunctionState::Rock) {
                lattice.states[near] = JunctionState::Frontier;
                waiting.push(near);
            }
        }
        cx.map.frame(|_| {
            Note::new("Join any one of the junctions that border the maze")
                .mark(Tone::Weighed, waiting.iter().copied())
                .mark(Tone::Chosen, [cell])
        });
        if waiting.is_empty() {
            return;
        }
        cell = waiting.swap_remove(cx.rng.index(waiting.len()));
        let side = lattice.random_side(cx, cell, |state| state == JunctionState::Carved);
        lattice.carve(cx, cell, side);
    }
}

pub fn wilson(cx: &mut Cx, lattice: &mut Junctions, part: &[Cell]) {
    root(cx, lattice, part);
    // Keeping only the last way out of each junction erases the walk's loops.
    let Some(bounds) = crate::grid::Bounds::around(part.iter().copied()) else { return };
    let local = |cell: Cell| cell.shifted(-bounds.min.x, -bounds.min.y);
    let mut exits = Layer::filled(crate::grid::Grid::square(bounds.size()), 0_u8);
    for &first in part {
        let mut cell = first;
        while lattice.states[cell] != JunctionState::Carved {
            checkpoint();
            let side = lattice.random_side(cx, cell, |_| true).unwrap_or_default();
            exits[local(cell)] = side as u8;
            [_, cell] = lattice.step(cell, side);
        }
        let mut way = vec![first];
        while let Some(&cell) =
            way.last().filter(|&&cell| lattice.states[cell] != JunctionState::Carved)
        {
            let side = exits[local(cell)].into();
            lattice.carve(cx, cell, Some(side));
            way.push(lattice.step(cell, side)[1]);
        }
        if way.len() > 1 {
            cx.map.frame(|_| {
                Note::new("Wander until the maze is met, and carve the walk less its loops")
                    .trail(Tone::Chosen, &way)
            });
        }
    }
}
