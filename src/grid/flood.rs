//! Distance maps and connected pieces.

use petgraph::unionfind::UnionFind;

use super::{Cell, Grid, GridKind, Layer, Places, Touch};
use crate::progress::checkpoint;

pub const UNREACHED: u32 = u32::MAX;
pub const NO_PIECE: u32 = u32::MAX;

/// The steps from the nearest source to every cell, through cells that are `open`.
pub fn distances(
    grid: Grid,
    touch: Touch,
    sources: impl IntoIterator<Item = Cell>,
    open: impl Fn(Cell) -> bool,
) -> Layer<u32> {
    let places = Places::new(grid, touch);
    let (mut is_waiting, mut steps) = (places.layer(false, open), places.filled(UNREACHED));
    let (mut ring, mut next) =
        (Vec::from_iter(sources.into_iter().map(|cell| places.of(cell))), Vec::new());
    ring.iter().for_each(|&place| is_waiting[place] = false);
    for distance in 0.. {
        checkpoint();
        // Writing each neighbour down, and keeping it only if it is new, spares a branch that no
        // processor can predict.
        next.resize(next.len().max(8 * ring.len()), 0);
        let mut count = 0;
        for place in ring.drain(..) {
            steps[place] = distance;
            for near in places.around(place) {
                next[count] = near;
                count += usize::from(std::mem::take(&mut is_waiting[near]));
            }
        }
        ring.extend(&next[..count]);
        if count == 0 {
            break;
        }
    }
    places.unpadded(steps)
}

/// The connected pieces of a grid, numbered in reading order.
pub struct Pieces {
    pub of: Layer<u32>,
    pub sizes: Vec<u32>,
    /// The first cell of each piece in reading order.
    pub firsts: Vec<Cell>,
}

/// Cells of one class, side by side in a row.
struct Run<C> {
    first: i32,
    last: i32,
    class: C,
    label: u32,
}

/// How far to the left and to the right of a run the cells above it touch it.
fn overhang(grid: Grid, touch: Touch, y: i32, first: i32, last: i32) -> (i32, i32) {
    match (grid.kind, touch) {
        (GridKind::Square, Touch::Edges) => (0, 0),
        (GridKind::Square, Touch::Corners) => (1, 1),
        (GridKind::HexPointy, _) => (1 - y % 2, y % 2),
        (GridKind::HexFlat, _) => (1 - first % 2, 1 - last % 2),
    }
}

impl Pieces {
    /// Neighbours join when they have the same class. A cell with none is in no piece.
    pub fn by_class<C: PartialEq + Copy>(
        grid: Grid,
        touch: Touch,
        class: impl Fn(Cell) -> Option<C>,
    ) -> Self {
        let (mut joined, mut spans) = (UnionFind::<u32>::new(0), Vec::new());
        let (mut above, mut row, mut classes) = (Vec::<Run<C>>::new(), Vec::new(), Vec::new());
        for y in 0..grid.height {
            checkpoint();
            classes.clear();
            classes.extend((0..grid.width).map(|x| class(Cell::new(x, y))));
            let (mut end, mut passed) = (0, 0);
            for like in classes.chunk_by(|a, b| a == b) {
                let (first, last) = (end, end + like.len() as i32 - 1);
                end = last + 1;
                let Some(class) = like[0] else { continue };
                let (left, right) = overhang(grid, touch, y, first, last);
                passed += above[passed..].iter().take_while(|run| run.last < first - 1).count();
                let near = above[passed..].iter().take_while(|run| run.first <= last + right);
                let mut labels = near
                    .filter(|run| run.last >= first - left && run.class == class)
                    .map(|run| run.label);
                let label = labels.next().unwrap_or_else(|| joined.new_set());
                labels.for_each(|other| _ = joined.union(label, other));
                row.push(Run { first, last, class, label });
                spans.push(((y * grid.width + first) as u32, like.len() as u32, label));
            }
            std::mem::swap(&mut above, &mut row);
            row.clear();
        }
        let mut pieces =
            Self { of: Layer::filled(grid, NO_PIECE), sizes: Vec::new(), firsts: Vec::new() };
        let mut numbers = vec![NO_PIECE; joined.len()];
        for (start, length, label) in spans {
            checkpoint();
            let piece = &mut numbers[joined.find_mut(label) as usize];
            if *piece == NO_PIECE {
                *piece = pieces.sizes.len() as u32;
                pieces.sizes.push(0);
                pieces.firsts.push(Cell::new(start as i32 % grid.width, start as i32 / grid.width));
            }
            pieces.sizes[*piece as usize] += length;
            pieces.of.values_mut()[start as usize..][..length as usize].fill(*piece);
        }
        pieces
    }

    pub fn of_cells(grid: Grid, touch: Touch, member: impl Fn(Cell) -> bool) -> Self {
        Self::by_class(grid, touch, |cell| member(cell).then_some(()))
    }

    /// The first of the largest pieces.
    pub fn largest(&self) -> Option<u32> {
        (0..self.sizes.len() as u32).rev().max_by_key(|&piece| self.sizes[piece as usize])
    }
}
