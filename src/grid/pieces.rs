//! Finds connected pieces of a grid by joining horizontal runs of cells, called stretches.

use petgraph::unionfind::UnionFind;

use super::{Cell, Grid, GridKind, Layer, Scan, Touch};
use crate::progress::{checkpoint, paced};

pub const NO_PIECE: u32 = u32::MAX;

/// The connected pieces of a grid, numbered in reading order.
pub struct Pieces {
    pub of: Layer<u32>,
    pub sizes: Vec<u32>,
    /// The first cell of each piece in reading order.
    pub firsts: Vec<Cell>,
}

impl Pieces {
    pub fn of(grid: Grid, touch: Touch, is_member: impl Scan<bool>) -> Self {
        let stretches = Stretches::of(grid, touch, is_member.map(|row| row.map(u32::from)));
        Self { of: stretches.layer(), sizes: stretches.sizes, firsts: stretches.firsts }
    }

    /// The first of the largest pieces.
    pub fn largest(&self) -> Option<u32> {
        (0..self.sizes.len() as u32).rev().max_by_key(|&piece| self.sizes[piece as usize])
    }
}

/// Cells of one piece, side by side in a row.
#[derive(Clone, Copy)]
pub struct RowRun {
    pub y: i16,
    pub first: i16,
    pub last: i16,
    pub piece: u32,
}

impl RowRun {
    pub fn ends(self) -> [Cell; 2] {
        [self.first, self.last].map(|x| Cell::new(x.into(), self.y.into()))
    }

    /// How many columns beyond its left and right ends a cell of the row above can be and still
    /// touch it.
    fn overhang(self, grid: Grid, touch: Touch) -> (i16, i16) {
        match (grid.kind, touch) {
            (GridKind::Square, Touch::Edges) => (0, 0),
            (GridKind::Square, Touch::Corners) => (1, 1),
            (GridKind::HexPointy, _) => (1 - self.y % 2, self.y % 2),
            (GridKind::HexFlat, _) => (1 - self.first % 2, 1 - self.last % 2),
        }
    }
}

/// Pieces as a list of stretches, which is far shorter than a layer.
pub struct Stretches {
    grid: Grid,
    /// Every stretch, in reading order.
    pub all: Vec<RowRun>,
    pub sizes: Vec<u32>,
    pub firsts: Vec<Cell>,
    /// The pairs of pieces that touch, some of them many times.
    pub contacts: Vec<[u32; 2]>,
}

impl Stretches {
    /// Finds the pieces, joining neighbours that have the same class. A cell of class 0 is in no
    /// piece.
    pub fn of(grid: Grid, touch: Touch, classes: impl Scan<u32>) -> Self {
        let (mut all, mut row, mut ends) = (Vec::new(), Vec::new(), vec![0; grid.width as usize]);
        for (y, classes) in (0..).zip(classes) {
            row.clear();
            row.extend(classes);
            let stretch = |(first, last)| RowRun { y, first, last, piece: row[first as usize] };
            all.extend(runs(&row, &mut ends).map(stretch));
        }
        Self::join(grid, touch, all)
    }

    /// Finds the pieces of some stretches, which are in reading order and have their class in place
    /// of a piece. Two that lie end to end must differ in class.
    pub fn join(grid: Grid, touch: Touch, mut all: Vec<RowRun>) -> Self {
        let (mut joined, mut contacts) = (UnionFind::new(0), Vec::with_capacity(all.len()));
        // The stretches of the row above and of this one, each with its class.
        let (mut above, mut done) = (Vec::<(RowRun, u32)>::new(), Vec::<(RowRun, u32)>::new());
        for row in all.chunk_by_mut(|a, b| a.y == b.y) {
            checkpoint();
            let is_next_row = above.first().is_some_and(|(other, _)| other.y + 1 == row[0].y);
            let mut ahead = if is_next_row { &above[..] } else { &[] };
            for stretch in row {
                let class = std::mem::replace(&mut stretch.piece, NO_PIECE);
                let (left, right) = stretch.overhang(grid, touch);
                while let [(other, _), rest @ ..] = ahead
                    && other.last < stretch.first - left
                {
                    ahead = rest;
                }
                let (known, end) = (contacts.len(), stretch.last + right);
                for &(other, other_class) in ahead.iter().take_while(|(it, _)| it.first <= end) {
                    if other_class != class {
                        contacts.push([other.piece, NO_PIECE]);
                    } else if stretch.piece == NO_PIECE {
                        stretch.piece = other.piece;
                    } else if stretch.piece != other.piece {
                        joined.union(stretch.piece, other.piece);
                    }
                }
                if stretch.piece == NO_PIECE {
                    stretch.piece = joined.new_set();
                }
                if let Some((before, _)) =
                    done.last().filter(|(it, _)| it.last + 1 == stretch.first)
                {
                    contacts.push([before.piece, NO_PIECE]);
                }
                contacts[known..].iter_mut().for_each(|contact| contact[1] = stretch.piece);
                done.push((*stretch, class));
            }
            std::mem::swap(&mut above, &mut done);
            done.clear();
        }
        let mut found = Self { grid, all, sizes: Vec::new(), firsts: Vec::new(), contacts };
        found.renumber(joined);
        found
    }

    /// Gives each set of joined labels one piece number, counting in reading order.
    fn renumber(&mut self, joined: UnionFind<u32>) {
        let roots = joined.into_labeling();
        self.sizes.reserve(roots.len());
        self.firsts.reserve(roots.len());
        let mut numbers = vec![NO_PIECE; roots.len()];
        for stretch in paced(&mut self.all) {
            let piece = &mut numbers[roots[stretch.piece as usize] as usize];
            if *piece == NO_PIECE {
                *piece = self.sizes.len() as u32;
                self.sizes.push(0);
                self.firsts.push(stretch.ends()[0]);
            }
            self.sizes[*piece as usize] += (stretch.last - stretch.first + 1) as u32;
            stretch.piece = *piece;
        }
        for contact in paced(&mut self.contacts) {
            *contact = contact.map(|label| numbers[roots[label as usize] as usize]);
        }
    }

    /// The piece of each cell, or [`NO_PIECE`].
    pub fn layer(&self) -> Layer<u32> {
        let (width, mut rest) = (self.grid.width as usize, self.all.iter().peekable());
        let mut pieces = Vec::with_capacity(self.grid.area());
        for y in 0..self.grid.height as i16 {
            checkpoint();
            let start = pieces.len();
            pieces.resize(start + width, NO_PIECE);
            while let Some(stretch) = rest.next_if(|stretch| stretch.y == y) {
                pieces[start..][stretch.first as usize..stretch.last as usize + 1]
                    .fill(stretch.piece);
            }
        }
        Layer::from_values(self.grid, pieces)
    }
}

/// The first and last column of each run of equal classes, skipping class 0. `ends` is a scratch
/// buffer.
fn runs(row: &[u32], ends: &mut [i16]) -> impl Iterator<Item = (i16, i16)> {
    let mut count = 0;
    for (x, pair) in (0..).zip(row.windows(2)) {
        ends[count] = x;
        count += usize::from(pair[0] != pair[1]);
    }
    ends[count] = row.len() as i16 - 1;
    let runs = ends[..count + 1]
        .iter()
        .scan(0, |next, &last| Some((std::mem::replace(next, last + 1), last)));
    runs.filter(|&(first, _)| row[first as usize] != 0)
}
