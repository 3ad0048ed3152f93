//! The chance and the noise that LDtk's rules ask for.

use crate::{grid::Cell, random::scramble};

/// The noise repeats after this many of its own units.
const PERIOD: i64 = 50;

/// A number below `limit` for a cell, the very one that the editor draws. The editor runs as
/// JavaScript, so its product is rounded to a double before it wraps.
pub fn roll(seed: i64, Cell { x, y }: Cell, limit: usize) -> usize {
    let sum = (seed + i64::from(x) * 374_761_393 + i64::from(y) * 668_265_263) as i32;
    let product = (f64::from(sum ^ sum >> 13) * 1_274_126_177.0) as i64 as i32;
    (product ^ product >> 16) as usize % limit.max(1)
}

/// Whether Perlin noise lets a rule run at a point. Its patches are as large and as frequent as the
/// editor's, but lie elsewhere, since the gradients are our own.
pub fn is_in_patch(seed: i64, (x, y): (f64, f64), octaves: u32) -> bool {
    let octave = |number: u32| {
        let scale = f64::from(1_u32 << number);
        gradient_noise(seed.wrapping_add(number.into()), x * scale, y * scale) / scale
    };
    (0..octaves).map(octave).sum::<f64>() >= 0.0
}

fn gradient_noise(seed: i64, x: f64, y: f64) -> f64 {
    let (left, top) = (x.floor(), y.floor());
    let slope = |dx: f64, dy: f64| {
        let [column, row] = [left + dx, top + dy].map(|at| (at as i64).rem_euclid(PERIOD) as u64);
        let [across, down, ..] = scramble(scramble(seed as u64) ^ column << 8 ^ row).to_le_bytes();
        (f64::from(across) - 127.5) * (x - left - dx) + (f64::from(down) - 127.5) * (y - top - dy)
    };
    let blend = |a: f64, b: f64, t: f64| a + (b - a) * t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let [upper, lower] = [0.0, 1.0].map(|dy| blend(slope(0.0, dy), slope(1.0, dy), x - left));
    blend(upper, lower, y - top)
}
