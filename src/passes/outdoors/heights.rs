//! The heights by which water runs and ledges drop.

use crate::{
    grid::{Layer, Point},
    passes::{
        Cx, Shortfall,
        fields::{noise, read},
    },
    progress::paced,
};

/// The field that a Landscape writes.
pub const HEIGHT: &str = "height";

/// The heights of a `named` field, or else of the Landscape's, or else of a slope in some direction.
/// They run from 0 to 1 within the workspace.
pub fn heights(cx: &mut Cx, named: &Option<String>) -> Result<Layer<f32>, Shortfall> {
    let made_up;
    let values = match (named, cx.map.field(HEIGHT)) {
        (Some(name), _) => read(&cx.map, name)?,
        (None, Some(values)) => values,
        (None, None) => {
            let (grid, (width, height)) = (cx.map.grid, cx.map.workspace().bounds().size());
            let side = width.max(height) as f32;
            let uphill = Point::at_angle(cx.rng.unit() * std::f32::consts::TAU) * (3.0 / side);
            let hills = noise::layer(grid, side / 3.0, 2, &mut cx.rng);
            made_up = Layer::from_fn(grid, |cell| grid.centre(cell).dot(uphill) + hills[cell]);
            &made_up
        }
    };
    let within = paced(cx.map.workspace().cells()).map(|cell| values[cell]);
    let (low, high) =
        within.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    Ok(values.map(|value| (value - low) / (high - low).max(f32::EPSILON)))
}
