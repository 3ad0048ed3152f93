//! Passes that write, filter and read fields: named grids of numbers, usually from 0 to 1.

pub mod blur;
pub mod combine;
pub mod curve;
pub mod cutout;
pub mod discs;
pub mod distance;
pub mod field_from_tiles;
pub mod noise;
pub mod order_of_play;
pub mod spline_paths;
pub mod threshold;

use super::Shortfall;
use crate::{grid::Layer, level::Map};

/// `Combine` clamps its results to this magnitude, so that no value ever becomes infinite.
const LARGEST_VALUE: f32 = 1e6;

/// The field with this name, or a shortfall if no earlier pass wrote it.
pub fn read<'a>(map: &'a Map, name: &str) -> Result<&'a Layer<f32>, Shortfall> {
    map.field(name)
        .ok_or_else(|| Shortfall::new(format!("the pass that writes `{name}` did not run")))
}

#[cfg(test)]
fn values_after(passes: &str, before: &str) -> Vec<f32> {
    let (map, _) = super::trial::run(passes, &crate::level::sketch::sketch(before), 0);
    map.field("field").unwrap().values().to_vec()
}
