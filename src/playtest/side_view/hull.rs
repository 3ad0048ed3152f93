//! The box of a player's body. Its lengths are whole numbers, so that it rests exactly on a floor.

use crate::{
    grid::{Bounds, Cell, Point},
    level::Body,
};

/// The length of a cell's side, in the units of a [`Hull`].
pub const CELL: i32 = 1 << 16;

/// A length in cells as units.
pub fn units(cells: f32) -> i32 {
    (cells * CELL as f32).round() as i32
}

/// The row or the column that a unit lies in.
pub fn line_of(unit: i32) -> i32 {
    unit.div_euclid(CELL)
}

/// The way from an edge to the next line of the grid on one `side`, and whether the edge is on a line.
pub fn to_next_line(edge: i32, side: i32) -> (i32, bool) {
    match (-side * edge).rem_euclid(CELL) {
        0 => (CELL, true),
        way => (way, false),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub left: i32,
    pub feet: i32,
    pub width: i32,
    pub height: i32,
}

impl Hull {
    /// A body that is centred on a cell, with its feet on that cell's lower edge.
    pub fn on(cell: Cell, body: &Body) -> Self {
        let (width, height) = (units(body.width()), units(body.height()));
        Self { left: cell.x * CELL + (CELL - width) / 2, feet: (cell.y + 1) * CELL, width, height }
    }

    pub fn right(self) -> i32 {
        self.left + self.width
    }

    pub fn head(self) -> i32 {
        self.feet - self.height
    }

    pub fn middle(self) -> i32 {
        self.left + self.width / 2
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self { left: self.left + dx, feet: self.feet + dy, ..self }
    }

    /// The same body with the middle of its feet on a point, in cells.
    pub fn placed_at(self, feet: Point) -> Self {
        Self { left: units(feet.x) - self.width / 2, feet: units(feet.y), ..self }
    }

    /// How far it is, in cells, from having the middle of its feet on a point.
    pub fn way_to(self, feet: Point) -> Point {
        let there = self.placed_at(feet);
        Point::new((there.left - self.left) as f32, (there.feet - self.feet) as f32)
            * (1.0 / CELL as f32)
    }

    /// The cells that it overlaps.
    pub fn bounds(self) -> Bounds {
        Bounds {
            min: Cell::new(line_of(self.left), line_of(self.head())),
            max: Cell::new(line_of(self.right() - 1), line_of(self.feet - 1)),
        }
    }

    /// The cells that it overlaps in one column.
    pub fn column(self, x: i32) -> impl Iterator<Item = Cell> {
        (line_of(self.head())..line_of(self.feet - 1) + 1).map(move |y| Cell::new(x, y))
    }

    /// The cells of one row that lie over or under it.
    pub fn row(self, y: i32) -> impl Iterator<Item = Cell> {
        (line_of(self.left)..line_of(self.right() - 1) + 1).map(move |x| Cell::new(x, y))
    }

    /// The middle of its feet, in cells.
    pub fn position(self) -> Point {
        Point::new(self.middle() as f32, self.feet as f32) * (1.0 / CELL as f32)
    }
}
