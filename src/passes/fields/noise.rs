use crate::{
    grid::{Layer, Point},
    params::{Names, params, words::counted},
    passes::{Cx, Pass, Scope, Stop},
    random::Stream,
};

/// Stretches the sum of the octaves, which rarely comes near its bounds, to fill 0 to 1.
const CONTRAST: f32 = 0.8;

params! {
    /// Makes a field of smooth Perlin noise, from 0 to 1.
    pub struct Noise {
        /// The field to write.
        into: String = "field".into() => names(Names::NewField),
        /// The size of its largest features, in cells.
        scale: f32 = 12.0 => within(0.5, 10_000).usually(2, 40),
        /// How many layers of ever finer detail.
        octaves: u32 = 4 => within(1, 10).usually(1, 8),
        /// How strong each layer is, against the one before.
        roughness: f32 = 0.5 => share(),
    }
}

impl Pass for Noise {
    fn summary(&self) -> String {
        format!("scale {} → {}", self.scale, self.into)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.into)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Stop> {
        let grid = cx.map.grid;
        let mut sum = Layer::filled(grid, 0.0);
        let (mut size, mut strength, mut power) = (self.scale, 1.0, 0.0_f32);
        for octave in 1..=self.octaves {
            let (perlin, frequency) = (Perlin::new(&mut cx.rng), 1.0 / size);
            for (y, row) in (0..).zip(sum.values_mut().chunks_mut(grid.width as usize)) {
                cx.map.keep_going()?;
                for (x, value) in (0..).zip(row) {
                    *value +=
                        strength * perlin.at(grid.centre(crate::grid::Cell::new(x, y)) * frequency);
                }
            }
            power += strength * strength;
            if octave == self.octaves || cx.map.is_recording() {
                let gain = CONTRAST / power.sqrt();
                cx.map.set_field(&self.into, sum.map(|value| (0.5 + gain * value).clamp(0.0, 1.0)));
            }
            cx.map.frame(|_| {
                format!(
                    "Add noise {size:.1} cells wide, {octave} of {}",
                    counted(self.octaves, "octave")
                )
            })?;
            (size, strength) = (size / 2.0, strength * self.roughness);
        }
        Ok(())
    }
}

struct Perlin {
    gradients: [Point; 16],
    salt: u32,
    /// Noise is 0 on its lattice, so each octave's lattice is moved.
    shift: Point,
}

impl Perlin {
    fn new(rng: &mut Stream) -> Self {
        let gradient =
            |index: usize| Point::at_angle((index as f32 + 0.5) * std::f32::consts::TAU / 16.0);
        let (salt, shift) = (rng.bits() as u32, Point::new(rng.unit(), rng.unit()));
        Self { gradients: std::array::from_fn(gradient), salt, shift }
    }

    /// At a point whose coordinates are not negative.
    #[inline]
    fn at(&self, point: Point) -> f32 {
        let Point { x, y } = point + self.shift;
        let (column, row) = (x as u32, y as u32);
        let inside = Point::new(x - column as f32, y - row as f32);
        let slope = |dx: u32, dy: u32| {
            let hash = (column + dx).wrapping_mul(0x9e37_79b1)
                ^ (row + dy).wrapping_mul(0x85eb_ca6b)
                ^ self.salt;
            let hash = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d);
            self.gradients[(hash >> 28) as usize].dot(inside - Point::new(dx as f32, dy as f32))
        };
        let blend =
            |a: f32, b: f32, t: f32| a + (b - a) * t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let [top, bottom] = [0, 1].map(|dy| blend(slope(0, dy), slope(1, dy), inside.x));
        blend(top, bottom, inside.y)
    }
}

#[test]
fn noise_is_centred_and_equally_smooth_in_every_direction() {
    use crate::passes::trial::{blank_maps, run};
    for blank in blank_maps((200, 200)) {
        let (map, _) = run("Noise(scale: 8, octaves: 1)", &blank, 1);
        let (grid, values) = (map.grid, map.field("field").unwrap());
        let mean = values.values().iter().sum::<f32>() / grid.area() as f32;
        assert!((mean - 0.5).abs() < 0.02, "{mean}");
        let roughness = |side| {
            let cells = grid.bounds().grown(-1).cells();
            cells.map(|cell| (values[cell] - values[grid.across(cell, side)]).abs()).sum::<f32>()
                / grid.area() as f32
        };
        for side in 1..grid.sides() {
            assert!((roughness(side) / roughness(0) - 1.0).abs() < 0.07 && roughness(side) > 0.03);
        }
    }
}
