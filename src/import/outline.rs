//! The shape of an object, and the cells that it covers.

use std::f64::consts::TAU;

use super::{
    limits::Budget,
    projection::{Pixel, Projection, extent},
};
use crate::{
    grid::{Cell, Touch},
    progress::checkpoint,
};

/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 32;
/// How many points of a line are looked at in each cell that it crosses.
const SAMPLES_PER_CELL: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outline {
    #[default]
    Point,
    Polygon(Vec<Pixel>),
    Line(Vec<Pixel>),
}

impl Outline {
    pub fn rectangle([left, top]: Pixel, [width, height]: Pixel) -> Self {
        let (right, bottom) = (left + width, top + height);
        match (width == 0.0, height == 0.0) {
            (true, true) => Self::Point,
            (false, false) => {
                Self::Polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
            }
            _ => Self::Line(vec![[left, top], [right, bottom]]),
        }
    }

    /// The ellipse in a rectangle whose top-left corner is (0, 0).
    pub fn ellipse([width, height]: Pixel) -> Self {
        let corner = |index| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS));
            [width * (1.0 + cosine) / 2.0, height * (1.0 + sine) / 2.0]
        };
        Self::Polygon((0..ELLIPSE_CORNERS).map(corner).collect())
    }

    pub fn points(&self) -> &[Pixel] {
        match self {
            Self::Point => &[],
            Self::Polygon(points) | Self::Line(points) => points,
        }
    }

    pub fn mapped(mut self, change: impl Fn(Pixel) -> Pixel) -> Self {
        if let Self::Polygon(points) | Self::Line(points) = &mut self {
            points.iter_mut().for_each(|point| *point = change(*point));
        }
        self
    }

    /// The cells whose centres a polygon covers, or that a line runs through. A line along the edges
    /// of cells runs through none. A cell may come twice.
    pub fn cells(&self, projection: &Projection, budget: &mut Budget) -> Result<Vec<Cell>, String> {
        checkpoint();
        match self {
            Self::Point => Ok(Vec::new()),
            Self::Polygon(corners) => {
                let near = projection.cells_near(extent(corners.iter().copied()));
                let (width, height) = near.size();
                let area = width.max(0) as usize * height.max(0) as usize;
                budget.spend(area * corners.len().div_ceil(8))?;
                Ok(near
                    .cells()
                    .take(area)
                    .filter(|&it| encloses(corners, projection.centre(it)))
                    .collect())
            }
            Self::Line(points) => {
                let mut cells = Vec::new();
                for &[from, to] in points.array_windows() {
                    add_cells_along(from, to, projection, budget, &mut cells)?;
                }
                Ok(cells)
            }
        }
    }

    /// Its cells. If it is too thin to have any, those of a rectangle one cell thick in its place.
    pub fn cells_however_thin(
        &self,
        projection: &Projection,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, String> {
        let cells = self.cells(projection, budget)?;
        if !cells.is_empty() || self.points().is_empty() {
            return Ok(cells);
        }
        let [least, most] = extent(self.points().iter().copied());
        let size = [0, 1].map(|axis| (most[axis] - least[axis]).max(projection.size[axis]));
        let corner = [0, 1].map(|axis| (least[axis] + most[axis] - size[axis]) / 2.0);
        Self::rectangle(corner, size).cells(projection, budget)
    }

    /// The row of cells whose upper edge is nearest to its own.
    pub fn cells_along_top(
        &self,
        projection: &Projection,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, String> {
        let [least, most] = extent(self.points().iter().copied());
        let top = Self::rectangle(least, [most[0] - least[0], projection.size[1]]);
        top.cells_however_thin(projection, budget)
    }

    /// The pairs of open cells, side by side, between whose centres it runs.
    pub fn steps_cut(
        &self,
        projection: &Projection,
        is_open: impl Fn(Cell) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<[Cell; 2]>, String> {
        let points = self.points();
        let closing = if matches!(self, Self::Polygon(_)) { points.first() } else { None };
        // A centre that lies on the outline counts as just right of it and below it, as in `encloses`.
        let centre = |cell| {
            let [x, y] = projection.centre(cell);
            [x + 2e-6, y + 1e-6]
        };
        let mut steps = Vec::new();
        for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(closing)) {
            checkpoint();
            let near = projection.cells_near(extent([from, to]));
            let area = near.size().0.max(0) as usize * near.size().1.max(0) as usize;
            budget.spend(area)?;
            for cell in near.cells().take(area).filter(|&it| is_open(it)) {
                for other in projection.grid.neighbours(cell, Touch::Edges) {
                    let step = || [cell, other].map(centre);
                    if cell < other
                        && is_open(other)
                        && parts([from, to], step())
                        && parts(step(), [from, to])
                    {
                        steps.push([cell, other]);
                    }
                }
            }
        }
        Ok(steps)
    }
}

/// Whether the endless line through two points has one of two other points on each side.
fn parts([a, b]: [Pixel; 2], points: [Pixel; 2]) -> bool {
    let [first, second] =
        points.map(|[x, y]| (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]));
    first != second
}

/// The even-odd rule. A point on a top or left edge is inside, and one on a bottom or right edge is not.
fn encloses(corners: &[Pixel], [x, y]: Pixel) -> bool {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let is_crossed = |(a, b): &(&Pixel, &Pixel)| {
        (a[1] <= y) != (b[1] <= y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    edges.filter(is_crossed).count() % 2 == 1
}

fn add_cells_along(
    from: Pixel,
    to: Pixel,
    projection: &Projection,
    budget: &mut Budget,
    cells: &mut Vec<Cell>,
) -> Result<(), String> {
    let length = [0, 1].map(|axis| (to[axis] - from[axis]).abs() / projection.size[axis]);
    let samples = ((length[0] + length[1]) * SAMPLES_PER_CELL).ceil() as usize;
    budget.spend(samples.saturating_mul(8))?;
    for sample in 0..samples {
        let share = (sample as f64 + 0.5) / samples as f64;
        let at = [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        let cell = projection.cell_at(at);
        if !projection.grid.contains(cell) {
            continue;
        }
        // A point counts only if it is well inside its cell, so a little further out still is.
        let centre = projection.centre(cell);
        if projection.cell_at([0, 1].map(|it| at[it] + 0.2 * (at[it] - centre[it]))) == cell {
            cells.push(cell);
        }
    }
    Ok(())
}
