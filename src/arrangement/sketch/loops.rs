//! A first drawing of the graph's core. It has no crossings, but is far from even.

use std::f32::consts::TAU;

use crate::{
    arrangement::drawing::PlanarDrawing, grid::Point, progress::checkpoint, random::Stream,
};

/// The springs are at rest once the sum of their squared forces is below this.
const TOLERANCE: f64 = 1e-14;
/// A larger core is left unsettled, so that it takes a bounded time.
const MOST_ITERATIONS: usize = 400;

/// A point within the unit circle for each room of the core.
///
/// This is Tutte's drawing: the outer face is pinned to a circle, and every other node is at the
/// mean of its neighbours. It needs a triangulation, so each dart and inner face gets a node too.
pub fn draw(
    rooms: usize,
    links: &[[usize; 2]],
    drawing: &PlanarDrawing,
    rng: &mut Stream,
) -> Vec<Point> {
    let PlanarDrawing { embedding, faces, outer_dart } = drawing;
    let room_of = links.as_flattened();
    let (first_dart, first_face) = (rooms, rooms + room_of.len());
    let mut springs = links.to_vec();
    for (dart, &face) in faces.of_dart.iter().enumerate() {
        let following = embedding.face(dart).nth(1).map(|next| first_dart + next);
        let middle = (face != faces.of_dart[*outer_dart]).then_some(first_face + face);
        let ends = [room_of[dart], room_of[dart ^ 1]].into_iter().chain(following).chain(middle);
        springs.extend(ends.map(|end| [first_dart + dart, end]));
    }
    let mut pins = vec![None; first_face + faces.count];
    let (outer, phase) = (Vec::from_iter(embedding.face(*outer_dart)), rng.unit());
    for (index, &dart) in outer.iter().enumerate() {
        let turns = phase + index as f32 / outer.len() as f32;
        pins[first_dart + dart] = Some(Point::at_angle(TAU * turns));
    }
    let xs = equilibrium(&springs, &pins, |pin| pin.x);
    let ys = equilibrium(&springs, &pins, |pin| pin.y);
    (0..rooms).map(|room| Point::new(xs[room] as f32, ys[room] as f32)).collect()
}

/// One coordinate of each node when the springs are at rest, by the method of conjugate gradients.
fn equilibrium(springs: &[[usize; 2]], pins: &[Option<Point>], axis: fn(Point) -> f32) -> Vec<f64> {
    let forces_at = |values: &[f64]| {
        let mut forces = vec![0.0; values.len()];
        for &[a, b] in springs {
            forces[a] += values[b] - values[a];
            forces[b] += values[a] - values[b];
        }
        for (force, _) in forces.iter_mut().zip(pins).filter(|(_, pin)| pin.is_some()) {
            *force = 0.0;
        }
        forces
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut values = Vec::from_iter(pins.iter().map(|pin| f64::from(pin.map_or(0.0, axis))));
    let mut residual = forces_at(&values);
    let mut direction = residual.clone();
    let mut error = dot(&residual, &residual);
    for _ in 0..MOST_ITERATIONS {
        if error < TOLERANCE {
            break;
        }
        checkpoint();
        let response = forces_at(&direction);
        let stride = -error / dot(&direction, &response);
        for node in 0..pins.len() {
            values[node] += stride * direction[node];
            residual[node] += stride * response[node];
        }
        let last_error = std::mem::replace(&mut error, dot(&residual, &residual));
        for (direction, residual) in direction.iter_mut().zip(&residual) {
            *direction = residual + error / last_error * *direction;
        }
    }
    values
}
