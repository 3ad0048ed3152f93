use super::read;
use crate::{
    grid::{Cell, Grid, GridKind, Layer},
    params::{Names, params},
    passes::{Cx, Pass, Scope, Shortfall},
    progress::checkpoint,
};

/// How many sigmas the kernel reaches. What lies beyond weighs about 0.1% on each axis.
const KERNEL_SIGMAS: f32 = 3.3;

params! {
    /// Softens a field with a Gaussian blur.
    pub struct Blur {
        /// The field to blur.
        field: String = "field".into() => names(Names::Field),
        /// How far it spreads, in cells.
        sigma: f32 = 2.0 => within(0, 64).usually(0, 10),
    }
}

impl Pass for Blur {
    fn summary(&self) -> String {
        format!("{} by {}", self.field, self.sigma)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.field)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let values = blurred(read(&cx.map, &self.field)?, self.sigma);
        cx.map.set_field(&self.field, values);
        cx.map.milestone(|_| format!("Blur {} over about {} cells", self.field, self.sigma));
        Ok(())
    }
}

pub fn blurred(values: &Layer<f32>, sigma: f32) -> Layer<f32> {
    // Below 0.05 no neighbour has any weight, and at 0 the formula would divide by zero.
    let (grid, sigma) = (values.grid(), sigma.max(0.05));
    if grid.kind == GridKind::HexFlat {
        let pointy = Grid { kind: GridKind::HexPointy, width: grid.height, height: grid.width };
        transposed(&blur_rows(&transposed(values, pointy), sigma), grid)
    } else {
        blur_rows(values, sigma)
    }
}

fn transposed(values: &Layer<f32>, onto: Grid) -> Layer<f32> {
    Layer::from_fn(onto, |cell| values[Cell::new(cell.y, cell.x)])
}

/// Blurs vertically and then horizontally. On a hex grid every other row is offset by half a cell,
/// so those rows are summed separately and blurred with a shifted kernel.
fn blur_rows(values: &Layer<f32>, sigma: f32) -> Layer<f32> {
    let grid = values.grid();
    let (width, pitch) = (grid.width as usize, grid.pitch().y);
    let weight = |distance: f32| libm::expf(-distance * distance / (2.0 * sigma * sigma));
    let (across, down) = (
        (KERNEL_SIGMAS * sigma + 0.5).ceil() as i32,
        (KERNEL_SIGMAS * sigma / pitch).ceil() as i32,
    );
    let kernel =
        |shift: f32| Vec::from_iter((-across..=across).map(|dx| weight(dx as f32 + shift)));
    let (aligned, shifted) = (kernel(0.0), [kernel(0.5), kernel(-0.5)]);
    let groups = if grid.is_hex() { 2 } else { 1 };
    let rows_of = |group: i32| (-down..=down).filter(move |dy| dy.rem_euclid(groups) == group);
    let row_weights: Vec<Vec<(i32, f32)>> = (0..groups)
        .map(|group| rows_of(group).map(|dy| (dy, weight(dy as f32 * pitch))).collect())
        .collect();
    let total: f32 = (row_weights.iter().zip([&aligned, &shifted[0]]))
        .map(|(rows, kernel)| {
            rows.iter().map(|(_, weight)| weight).sum::<f32>() * kernel.iter().sum::<f32>()
        })
        .sum();

    let normalised =
        |kernel: &[f32]| Vec::from_iter(kernel.iter().map(|weight| weight / total).enumerate());
    let (aligned, shifted) = (normalised(&aligned), shifted.map(|kernel| normalised(&kernel)));

    let (margin, processor) = (across as usize, pulp::Arch::new());
    let (mut result, mut taps) = (Vec::with_capacity(grid.area()), Vec::new());
    let mut padded = vec![0.0; width + 2 * margin];
    for y in 0..grid.height {
        checkpoint();
        // Zeroed a row at a time, so that it is still in the cache when it is summed.
        result.resize(result.len() + width, 0.0);
        let row = &mut result[y as usize * width..];
        for (rows, across) in row_weights.iter().zip([&aligned, &shifted[y as usize % 2]]) {
            padded.fill(0.0);
            let source = |&(dy, weight): &(i32, f32)| {
                ((y + dy).clamp(0, grid.height - 1) as usize * width, weight)
            };
            taps.clear();
            taps.extend(rows.iter().map(source));
            processor.dispatch(AddTaps {
                sums: &mut padded[margin..][..width],
                values: values.values(),
                taps: &taps,
            });
            let (first, last) = (padded[margin], padded[margin + width - 1]);
            padded[..margin].fill(first);
            padded[margin + width..].fill(last);
            processor.dispatch(AddTaps { sums: row, values: &padded, taps: across });
        }
    }
    Layer::from_values(grid, result)
}

/// Adds weighted slices of `values` to `sums`. Each tap is a start index in `values` and a weight.
/// A block of sums stays in registers for all the taps. Each lane adds in the same order at any
/// SIMD width, so the result is identical on every processor.
struct AddTaps<'a> {
    sums: &'a mut [f32],
    values: &'a [f32],
    taps: &'a [(usize, f32)],
}

impl pulp::WithSimd for AddTaps<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Self { sums, values, taps } = self;
        const BLOCK: usize = 64;
        let (blocks, rest) = sums.as_chunks_mut::<BLOCK>();
        for (index, block) in blocks.iter_mut().enumerate() {
            let mut sums = *block;
            for &(start, weight) in taps {
                let values = &values[start + index * BLOCK..][..BLOCK];
                for lane in 0..BLOCK {
                    sums[lane] += weight * values[lane];
                }
            }
            *block = sums;
        }
        for &(start, weight) in taps {
            rest.iter_mut()
                .zip(&values[start + blocks.len() * BLOCK..])
                .for_each(|(sum, value)| *sum += weight * value);
        }
    }
}

#[test]
fn blur_is_within_a_hundredth_of_the_exact_gaussian_over_true_centres() {
    use crate::{
        grid::Bounds,
        passes::trial::{blank_maps, run},
    };
    for blank in blank_maps((17, 12)).chain(blank_maps((1, 2))) {
        let (noise, _) = run("Scatter(), FieldFromTiles()", &blank, 3);
        let (grid, before) = (noise.grid, noise.field("field").unwrap());
        for sigma in [0.3, 1.0, 2.5, 6.0] {
            let (map, _) = run(&format!("Blur(sigma: {sigma})"), &noise, 0);
            for cell in grid.cells() {
                let (mut sum, mut total) = (0.0, 0.0);
                for near in Bounds::of(cell).grown((6.0 * sigma) as i32 + 2).cells() {
                    let weight = (-f64::from(grid.distance(cell, near)).powi(2)
                        / (2.0 * sigma * sigma))
                        .exp();
                    let edge = Cell::new(
                        near.x.clamp(0, grid.width - 1),
                        near.y.clamp(0, grid.height - 1),
                    );
                    (sum, total) = (sum + weight * f64::from(before[edge]), total + weight);
                }
                let error = (f64::from(map.field("field").unwrap()[cell]) - sum / total).abs();
                assert!(error < 0.01, "{grid:?}, sigma {sigma}, {cell}: {error}");
            }
        }
    }
}
