use crate::{
    grid::{Cell, Grid, GridKind, Layer, Point},
    params::{Names, params, words::counted},
    passes::{Cx, Pass, Scope, Shortfall},
    progress::checkpoint,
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

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let mut sum = Octaves::new(cx.map.grid, self.scale, self.roughness);
        for octave in 1..=self.octaves {
            let size = sum.size;
            sum.add(&mut cx.rng);
            if octave == self.octaves || cx.map.is_recording() {
                cx.map.set_field(&self.into, sum.values());
            }
            cx.map.frame(|_| {
                format!(
                    "Add noise {size:.1} cells wide, {octave} of {}",
                    counted(self.octaves, "octave")
                )
            });
        }
        Ok(())
    }
}

/// Noise from 0 to 1, whose largest features are `scale` cells across.
pub fn layer(grid: Grid, scale: f32, octaves: u32, rng: &mut Stream) -> Layer<f32> {
    let mut sum = Octaves::new(grid, scale.max(1.0), 0.5);
    (0..octaves).for_each(|_| sum.add(rng));
    sum.values()
}

/// A sum of layers of ever finer noise.
struct Octaves {
    sum: Layer<f32>,
    /// The size of the next layer's features, and its strength.
    size: f32,
    strength: f32,
    roughness: f32,
    power: f32,
}

impl Octaves {
    fn new(grid: Grid, size: f32, roughness: f32) -> Self {
        Self { sum: Layer::zeroed(grid), size, strength: 1.0, roughness, power: 0.0 }
    }

    fn add(&mut self, rng: &mut Stream) {
        Perlin::new(rng, 1.0 / self.size).add_to(&mut self.sum, self.strength);
        self.power += self.strength * self.strength;
        (self.size, self.strength) = (self.size / 2.0, self.strength * self.roughness);
    }

    fn values(&self) -> Layer<f32> {
        let gain = CONTRAST / self.power.sqrt();
        self.sum.map(|value| (0.5 + gain * value).clamp(0.0, 1.0))
    }
}

struct Perlin {
    gradients: [Point; 16],
    salt: u32,
    /// A random offset for this octave's lattice, since Perlin noise is 0 at every lattice point.
    shift: Point,
    frequency: f32,
}

impl Perlin {
    fn new(rng: &mut Stream, frequency: f32) -> Self {
        let gradient =
            |index: usize| Point::at_angle((index as f32 + 0.5) * std::f32::consts::TAU / 16.0);
        let (salt, shift) = (rng.bits() as u32, Point::new(rng.unit(), rng.unit()));
        Self { gradients: std::array::from_fn(gradient), salt, shift, frequency }
    }

    #[inline]
    fn gradient(&self, column: u32, row: u32) -> Point {
        let hash = column.wrapping_mul(0x9e37_79b1) ^ row.wrapping_mul(0x85eb_ca6b) ^ self.salt;
        self.gradients[((hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d) >> 28) as usize]
    }

    /// Adds this octave to `sum`. The even and the odd lines of a hex grid each form a rectangular
    /// grid, so they are handled separately.
    fn add_to(&self, sum: &mut Layer<f32>, strength: f32) {
        let parts: &[_] = match sum.grid().kind {
            GridKind::Square => &[(Cell::new(0, 0), (1, 1))],
            GridKind::HexPointy => &[(Cell::new(0, 0), (1, 2)), (Cell::new(0, 1), (1, 2))],
            GridKind::HexFlat => &[(Cell::new(0, 0), (2, 1)), (Cell::new(1, 0), (2, 1))],
        };
        parts.iter().for_each(|&(first, steps)| self.add_part(sum, strength, first, steps));
    }

    /// Adds noise to the cells from `first` on, at strides of `across` and `down`. Rows of cells
    /// between the same two lattice rows share their gradients, which are computed once.
    fn add_part(
        &self,
        sum: &mut Layer<f32>,
        strength: f32,
        first: Cell,
        (across, down): (usize, usize),
    ) {
        let grid = sum.grid();
        let lattice_point = |cell| grid.centre(cell) * self.frequency + self.shift;
        let xs =
            (first.x..grid.width).step_by(across).map(|x| lattice_point(Cell::new(x, first.y)).x);
        let (columns, fractions): (Vec<u32>, Vec<f32>) =
            xs.map(|x| (x as u32, x - (x as u32) as f32)).unzip();
        let (mut lines, mut upper) = ([(); 2].map(|()| LatticeRow::default()), None);
        let mut noise = vec![0.0; columns.len()];
        for (y, row) in (0..)
            .zip(sum.values_mut().chunks_mut(grid.width as usize))
            .skip(first.y as usize)
            .step_by(down)
        {
            checkpoint();
            let height = lattice_point(Cell::new(first.x, y)).y;
            let (line, fraction) = (height as u32, height - (height as u32) as f32);
            if upper != Some(line) {
                match upper.replace(line) == line.checked_sub(1) && line > 0 {
                    true => lines.swap(0, 1),
                    false => lines[0].fill(self, line, &columns, &fractions),
                }
                lines[1].fill(self, line + 1, &columns, &fractions);
            }
            let blend =
                |a: f32, b: f32, t: f32| a + (b - a) * t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
            let [top, bottom] = lines
                .each_ref()
                .map(|line| line.0.each_ref().map(|values| &values[..fractions.len()]));
            for (index, (value, &t)) in noise.iter_mut().zip(&fractions).enumerate() {
                let along = |[a, b, c, d]: [&[f32]; 4], dy: f32| {
                    blend(a[index] + b[index] * dy, c[index] + d[index] * dy, t)
                };
                *value =
                    strength * blend(along(top, fraction), along(bottom, fraction - 1.0), fraction);
            }
            match across {
                1 => row.iter_mut().zip(&noise).for_each(|(sum, value)| *sum += value),
                _ => row
                    .iter_mut()
                    .skip(first.x as usize)
                    .step_by(across)
                    .zip(&noise)
                    .for_each(|(sum, value)| *sum += value),
            }
        }
    }
}

/// The gradient terms of one lattice row, for each column of cells: the left corner's horizontal
/// contribution and its vertical gradient, and then the same two for the right corner.
#[derive(Default)]
struct LatticeRow([Vec<f32>; 4]);

impl LatticeRow {
    fn fill(&mut self, perlin: &Perlin, row: u32, columns: &[u32], fractions: &[f32]) {
        let [a, b, c, d] = self.0.each_mut().map(|values| {
            values.resize(columns.len(), 0.0);
            &mut values[..columns.len()]
        });
        for (index, (&column, &fraction)) in columns.iter().zip(fractions).enumerate() {
            let (left, right) = (perlin.gradient(column, row), perlin.gradient(column + 1, row));
            (a[index], b[index], c[index], d[index]) =
                (left.x * fraction, left.y, right.x * (fraction - 1.0), right.y);
        }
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
