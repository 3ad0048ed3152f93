//! Where cells lie in the plane.

use std::ops::{Add, Mul, Sub};

use super::{Axial, Bounds, Cell, Grid, GridKind, Touch};

/// The distance between two rows of pointy hexes, √3 ÷ 2.
const PITCH: f32 = 0.866_025_4;
/// The distance from a hex's centre to its corners, 1 ÷ √3.
const RADIUS: f32 = 0.577_350_26;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit vector at an angle, clockwise from the right.
    pub fn at_angle(radians: f32) -> Self {
        Self::new(libm::cosf(radians), libm::sinf(radians))
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The same direction with length 1; zero stays zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// This vector turned a quarter turn clockwise.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The least and the greatest corner of the rectangle round some points.
    pub fn box_around(points: impl IntoIterator<Item = Self>) -> [Self; 2] {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold([first; 2], |[min, max], Self { x, y }| {
            [Self::new(min.x.min(x), min.y.min(y)), Self::new(max.x.max(x), max.y.max(y))]
        })
    }

    fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

const SQUARE_OUTLINE: [Point; 4] =
    [Point::new(0.5, -0.5), Point::new(0.5, 0.5), Point::new(-0.5, 0.5), Point::new(-0.5, -0.5)];
const POINTY_OUTLINE: [Point; 6] = [
    Point::new(0.5, -RADIUS / 2.0),
    Point::new(0.5, RADIUS / 2.0),
    Point::new(0.0, RADIUS),
    Point::new(-0.5, RADIUS / 2.0),
    Point::new(-0.5, -RADIUS / 2.0),
    Point::new(0.0, -RADIUS),
];
const FLAT_OUTLINE: [Point; 6] = [
    Point::new(RADIUS, 0.0),
    Point::new(RADIUS / 2.0, 0.5),
    Point::new(-RADIUS / 2.0, 0.5),
    Point::new(-RADIUS, 0.0),
    Point::new(-RADIUS / 2.0, -0.5),
    Point::new(RADIUS / 2.0, -0.5),
];

impl Grid {
    /// A cell's centre. The top-left corner of the whole level is the origin.
    #[inline]
    pub fn centre(self, Cell { x, y }: Cell) -> Point {
        let pointy = |along: i32, line: i32| {
            Point::new(along as f32 + 0.5 + 0.5 * (line & 1) as f32, line as f32 * PITCH + RADIUS)
        };
        match self.kind {
            GridKind::Square => Point::new(x as f32 + 0.5, y as f32 + 0.5),
            GridKind::HexPointy => pointy(x, y),
            GridKind::HexFlat => pointy(y, x).transposed(),
        }
    }

    /// The cell that covers a point, which may lie beyond the edge.
    #[inline]
    pub fn cell_at(self, point: Point) -> Cell {
        match self.kind {
            GridKind::Square => Cell::new(floor(point.x), floor(point.y)),
            GridKind::HexPointy => self.cell_of(nearest_pointy(point)),
            GridKind::HexFlat => {
                let Axial { q, r } = nearest_pointy(point.transposed());
                self.cell_of(Axial::new(r, q))
            }
        }
    }

    /// The corners of any cell, relative to its centre. Side `i` runs from corner `i` to the next.
    pub fn outline(self) -> &'static [Point] {
        match self.kind {
            GridKind::Square => &SQUARE_OUTLINE,
            GridKind::HexPointy => &POINTY_OUTLINE,
            GridKind::HexFlat => &FLAT_OUTLINE,
        }
    }

    /// The corners of a cell that is scaled by `size` and centred on `centre`.
    pub fn corners(self, centre: Point, size: f32) -> impl Iterator<Item = Point> + Clone {
        self.outline().iter().map(move |&corner| centre + corner * size)
    }

    /// The distance between the centres of two columns, and of two rows.
    pub fn pitch(self) -> Point {
        match self.kind {
            GridKind::Square => Point::new(1.0, 1.0),
            GridKind::HexPointy => Point::new(1.0, PITCH),
            GridKind::HexFlat => Point::new(PITCH, 1.0),
        }
    }

    /// The width and height of the whole level.
    pub fn extent(self) -> Point {
        let pointy = |along: i32, lines: i32| {
            let stagger = if lines > 1 { 0.5 } else { 0.0 };
            Point::new(along as f32 + stagger, (lines - 1) as f32 * PITCH + 2.0 * RADIUS)
        };
        match self.kind {
            GridKind::Square => Point::new(self.width as f32, self.height as f32),
            GridKind::HexPointy => pointy(self.width, self.height),
            GridKind::HexFlat => pointy(self.height, self.width).transposed(),
        }
    }

    /// The straight-line distance between two cells' centres.
    pub fn distance(self, a: Cell, b: Cell) -> f32 {
        // Use integers up to the square root, so that equal distances compare equal.
        let Axial { q, r } = self.axial(a) - self.axial(b);
        ((q * q + r * r + if self.is_hex() { q * r } else { 0 }) as f32).sqrt()
    }

    /// The cells of a shortest and nearly straight way across edges, both ends included. Between
    /// two of the level's cells it stays within the level.
    pub fn line(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), move |&at| {
            let left = self.steps_between(at, to);
            let nearer = self
                .neighbours(at, Touch::Edges)
                .filter(|&next| self.steps_between(next, to) < left);
            nearer.min_by(|&a, &b| self.distance(a, to).total_cmp(&self.distance(b, to)))
        })
    }

    /// The level's cells that may overlap a rectangle of the plane.
    pub fn covering(self, min: Point, max: Point) -> Bounds {
        let slack = i32::from(self.is_hex());
        Bounds { min: self.cell_at(min), max: self.cell_at(max) }
            .grown(slack)
            .clipped(self.bounds())
    }

    /// The level's cells whose centres lie within `radius` of a point.
    pub fn disc(self, centre: Point, radius: f32) -> impl Iterator<Item = Cell> {
        let reach = Point::new(radius, radius);
        // The slack keeps a cell at exactly that distance inside, whatever the rounding.
        self.covering(centre - reach, centre + reach)
            .cells()
            .filter(move |&cell| (self.centre(cell) - centre).length() <= radius + 1e-3)
    }
}

/// Rounds down. On baseline x86-64, `f32::floor` is a slower call into a library.
#[inline]
fn floor(value: f32) -> i32 {
    (value as i32).saturating_sub((value < value as i32 as f32).into())
}

fn nearest_pointy(point: Point) -> Axial {
    // Far beyond any level, yet small enough that sums of coordinates cannot overflow.
    const FAR: f32 = 1e7;
    let r = ((point.y - RADIUS) / PITCH).clamp(-FAR, FAR);
    let q = (point.x - 0.5 - r / 2.0).clamp(-FAR, FAR);
    let s = -q - r;
    let (near_q, near_r, near_s) = (q.round(), r.round(), s.round());
    let (off_q, off_r, off_s) = ((near_q - q).abs(), (near_r - r).abs(), (near_s - s).abs());
    let (q, r) = if off_q > off_r && off_q > off_s {
        (-near_r - near_s, near_r)
    } else if off_r > off_s {
        (near_q, -near_q - near_s)
    } else {
        (near_q, near_r)
    };
    Axial::new(q as i32, r as i32)
}
