//! Where a map's cells lie among the pixels in which its editor draws it.

use crate::grid::{Bounds, Cell, Grid, GridKind, Point};

/// A position in a map's own pixels, right and down.
pub type Pixel = [f64; 2];

/// A pixel counts as at most this many cells from the map, so that its cell's neighbours have numbers too.
const FARTHEST: f32 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    /// Rectangles or hexagons, whose columns and rows are this many pixels apart.
    Rows { step: Pixel },
    /// Diamonds, which are a square grid that is turned and squashed. Cell (0, 0) has its top corner
    /// `rise` times a diamond's height above the pixel (0, 0).
    Diamonds { rise: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub grid: Grid,
    pub(super) lattice: Lattice,
    /// A cell's width and height.
    pub(super) size: Pixel,
    /// The cell of the lattice that becomes (0, 0).
    pub(super) origin: Cell,
    /// The least and the greatest centres of the file's own cells. The grid may reach beyond them, since
    /// it is a rectangle of its own rows and columns.
    pub(super) centres: [Pixel; 2],
}

impl Projection {
    /// For a file that has no pixels. It counts one for each cell.
    pub(super) fn of_cells(grid: Grid) -> Self {
        Self::of_rectangles(grid, [1.0; 2])
    }

    pub(super) fn of_rectangles(grid: Grid, size: Pixel) -> Self {
        let centre =
            |Cell { x, y }| [(f64::from(x) + 0.5) * size[0], (f64::from(y) + 0.5) * size[1]];
        let (origin, centres) =
            (Cell::default(), [grid.bounds().min, grid.bounds().max].map(centre));
        Self { grid, lattice: Lattice::Rows { step: size }, size, origin, centres }
    }

    /// Whether it may be seen from the side.
    pub(super) fn is_orthogonal(&self) -> bool {
        self.grid.kind == GridKind::Square && matches!(self.lattice, Lattice::Rows { .. })
    }

    /// The cell that a pixel is in, which may be beyond the edge.
    pub(super) fn cell_at(&self, [x, y]: Pixel) -> Cell {
        let ([width, height], grid) = (self.size, self.grid);
        let steps = match self.lattice {
            Lattice::Rows { step } => [(x - width / 2.0) / step[0], (y - height / 2.0) / step[1]],
            Lattice::Diamonds { rise } => {
                [x / width, -x / width].map(|across| y / height + across + rise - 0.5)
            }
        };
        let from_first = Point::new(
            (steps[0] - f64::from(self.origin.x)) as f32 * grid.pitch().x,
            (steps[1] - f64::from(self.origin.y)) as f32 * grid.pitch().y,
        );
        let near = |distance: f32| distance.clamp(-FARTHEST, FARTHEST);
        grid.cell_at(
            grid.centre(Cell::default()) + Point::new(near(from_first.x), near(from_first.y)),
        )
    }

    pub(super) fn centre(&self, cell: Cell) -> Pixel {
        let ([width, height], grid) = (self.size, self.grid);
        let from_first = grid.centre(cell) - grid.centre(Cell::default());
        // A centre is a whole number of half steps from the first.
        let steps = |distance: f32, pitch: f32, first: i32| {
            f64::from((2.0 * distance / pitch).round()) / 2.0 + f64::from(first)
        };
        let x = steps(from_first.x, grid.pitch().x, self.origin.x);
        let y = steps(from_first.y, grid.pitch().y, self.origin.y);
        match self.lattice {
            Lattice::Rows { step } => [x * step[0] + width / 2.0, y * step[1] + height / 2.0],
            Lattice::Diamonds { rise } => {
                [(x - y) * width / 2.0, ((x + y + 1.0) / 2.0 - rise) * height]
            }
        }
    }

    /// Whether the file has the cell, which was not just added to fill the grid.
    pub(super) fn is_in_file(&self, cell: Cell) -> bool {
        let (centre, [least, most]) = (self.centre(cell), self.centres);
        (0..2).all(|axis| {
            let slack = self.size[axis] / 8.0;
            (least[axis] - slack..=most[axis] + slack).contains(&centre[axis])
        })
    }

    /// The top-left and bottom-right corners of the picture of the map.
    pub(super) fn frame(&self) -> [Pixel; 2] {
        let grown = |pixel: Pixel, share: f64| [0, 1].map(|it| pixel[it] + share * self.size[it]);
        [grown(self.centres[0], -0.5), grown(self.centres[1], 0.5)]
    }

    /// Cells of the grid among which are all that touch a rectangle. It may be empty.
    pub(super) fn cells_near(&self, [[left, top], [right, bottom]]: [Pixel; 2]) -> Bounds {
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let (cells, last) = (corners.map(|it| self.cell_at(it)), self.grid.bounds().max);
        let span = |mut along: [i32; 4], last: i32| {
            along.sort_unstable();
            (along[0].clamp(1, last + 2) - 1, along[3].clamp(-2, last - 1) + 1)
        };
        let (x, y) = (span(cells.map(|it| it.x), last.x), span(cells.map(|it| it.y), last.y));
        Bounds { min: Cell::new(x.0, y.0), max: Cell::new(x.1, y.1) }
    }
}

/// The least and the greatest of some pixels, on each axis.
pub fn extent(pixels: impl IntoIterator<Item = Pixel>) -> [Pixel; 2] {
    pixels.into_iter().fold([[f64::MAX; 2], [f64::MIN; 2]], |[least, most], pixel| {
        [[0, 1].map(|it| least[it].min(pixel[it])), [0, 1].map(|it| most[it].max(pixel[it]))]
    })
}
