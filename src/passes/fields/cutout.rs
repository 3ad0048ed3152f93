use std::f32::consts::{PI, TAU};

use super::read;
use crate::{
    grid::{Layer, Point},
    params::{Choice, Names, Span, choice, params, words::snake},
    passes::{Cx, Pass, Scope, Shortfall},
};

params! {
    /// A line that winds out from the middle.
    pub struct Spiral {
        /// How many times it goes round.
        turns: f32 = 3.0 => within(0.25, 200).usually(1, 8),
    }
}

params! {
    /// A regular polygon.
    pub struct Polygon {
        /// How many sides.
        sides: u32 = 5 => within(3, 64).usually(3, 10),
        /// The whole shape, and not only its outline.
        filled: bool = false,
    }
}

params! {
    /// Parallel lines across a square, like furrows.
    pub struct Furrows {
        /// From one line to the next, in cells.
        spacing: f32 = 4.0 => within(1, 4096).usually(2, 16),
    }
}

choice! {
    /// What is stamped.
    pub enum Figure {
        /// A circle's outline.
        Ring,
        Spiral(Spiral),
        Polygon(Polygon),
        Rows(Furrows),
    }
}

params! {
    /// Stamps a ring, a spiral, a polygon or rows into a field.
    pub struct Cutout {
        /// The field to stamp into.
        field: String = "field".into() => names(Names::Field),
        /// What is stamped.
        shape: Figure = Figure::Ring,
        /// Where its middle is, from 0 to 1 across and down the level.
        at: (f32, f32) = (0.5, 0.5) => share(),
        /// Its radius, in cells.
        radius: Span<f32> = Span(12.0, 12.0) => within(0.5, 6000).usually(1, 40),
        /// The width of its line, in cells.
        width: f32 = 1.5 => within(0.1, 4096).usually(1, 8),
        /// How far it is turned clockwise, in degrees.
        angle: Span<f32> = Span(0.0, 0.0) => within(-360, 360).usually(0, 360),
        /// What the field becomes there.
        value: f32 = 0.0 => within(-1e6, 1e6).usually(0, 1),
    }
}

impl Pass for Cutout {
    fn summary(&self) -> String {
        format!("{} in {}", snake(self.shape.variant().name), self.field)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.field)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (grid, values) = (cx.map.grid, read(&cx.map, &self.field)?);
        let middle = Point::new(self.at.0 * grid.extent().x, self.at.1 * grid.extent().y);
        let (radius, axis) =
            (cx.rng.real(self.radius), Point::at_angle(cx.rng.real(self.angle) * PI / 180.0));
        let stamped = Layer::from_fn(grid, |cell| {
            let offset = grid.centre(cell) - middle;
            let point = Point::new(offset.dot(axis), offset.dot(axis.perpendicular()));
            let is_near = point.x.abs().max(point.y.abs()) <= radius + self.width;
            if is_near && self.shape.distance(point, radius) <= self.width / 2.0 {
                self.value
            } else {
                values[cell]
            }
        });
        cx.map.set_field(&self.field, stamped);
        let shape = snake(self.shape.variant().name);
        cx.map.milestone(|_| format!("Stamp the {shape} into {} at {}", self.field, self.value));
        Ok(())
    }
}

impl Figure {
    /// How far a point, measured from the figure's middle, lies from its line.
    fn distance(&self, point: Point, radius: f32) -> f32 {
        let turn = || libm::atan2f(point.y, point.x) / TAU;
        match *self {
            Self::Ring => (point.length() - radius).abs(),
            Self::Spiral(Spiral { turns }) => {
                let (pitch, turn) = (radius / turns, turn().rem_euclid(1.0));
                let lap = (point.length() / pitch - turn).round().max(0.0) + turn;
                if lap > turns {
                    f32::MAX
                } else {
                    (point.length() - lap * pitch).abs().min(point.length())
                }
            }
            Self::Polygon(Polygon { sides, filled }) => {
                let sides = sides as f32;
                let normal = Point::at_angle((turn() * sides).round() / sides * TAU);
                let outside = point.dot(normal) - radius * libm::cosf(PI / sides);
                if filled { outside } else { outside.abs() }
            }
            Self::Rows(_) if point.x.abs().max(point.y.abs()) > radius => f32::MAX,
            Self::Rows(Furrows { spacing }) => {
                (point.y - (point.y / spacing).round() * spacing).abs()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::trial::{blank_maps, check, run};

    fn stamp(parameters: &str) -> String {
        format!(r#"FieldFromTiles(), Cutout(value: 1, {parameters}), Threshold()"#)
    }

    #[test]
    fn figures_are_stamped_where_they_lie() {
        let rock = "##### ".repeat(5);
        check(&stamp("radius: 2, width: 1"), &rock, "#...# .###. .###. .###. #...#");
        check(
            &stamp("shape: Rows(spacing: 2), radius: 2, width: 1, angle: 90"),
            &rock,
            &".#.#. ".repeat(5),
        );
        let square = "shape: Polygon(sides: 4, filled: true), radius: 1.5, width: 0.1";
        check(&stamp(square), &rock, "##### #...# #...# #...# #####");
    }

    #[test]
    fn a_spiral_is_one_line_and_so_is_the_wall_between_its_turns() {
        for blank in blank_maps((50, 50)) {
            let (map, _) = run(&stamp("shape: Spiral(), radius: 18, width: 2"), &blank, 0);
            let walls = crate::grid::Pieces::of(
                map.grid,
                crate::grid::Touch::Corners,
                map.grid.scan(|cell| !map.is_walkable(cell)),
            );
            assert_eq!((map.floor_pieces().sizes.len(), walls.sizes.len()), (1, 1));
        }
    }
}
