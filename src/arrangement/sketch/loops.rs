//! A first drawing of the graph's core. It has no crossings, but is far from even.

use std::f32::consts::TAU;

use crate::{
    arrangement::{embedding::Embedding, graph::Branches, planarity::embed},
    grid::Point,
    progress::checkpoint,
    random::Stream,
};

/// The most rooms for which a place on the outside is sought. Each costs a planarity test.
const MOST_TESTS: usize = 64;

/// A point within the unit circle for each room of the core, whose links these are.
pub fn draw(links: &mut [[usize; 2]], branches: &Branches, rng: &mut Stream) -> Vec<Point> {
    // Another order of the links gives another embedding.
    rng.shuffle(links);
    let rooms = branches.sizes.len();
    match open_embedding(links, branches, rng) {
        Some((embedding, outer)) => barycentric(rooms, links, &embedding, &outer, rng),
        None => vec![Point::default(); rooms],
    }
}

/// An embedding and its outer face, with many rooms on that face, since a loop must stretch around
/// all that it encloses. There is none if there are no links.
fn open_embedding(
    links: &[[usize; 2]],
    branches: &Branches,
    rng: &mut Stream,
) -> Option<(Embedding, Vec<usize>)> {
    let (rooms, room_of) = (branches.sizes.len(), links.as_flattened());
    let weights = Vec::from_iter(branches.sizes.iter().map(|&n| n as f32 * (1.0 + rng.unit())));
    let mut embedding = embed(rooms, links)?;
    let weight =
        |face: &[usize]| face.iter().map(|&dart| weights[room_of[dart]].sqrt()).sum::<f32>();
    let mut outer = embedding.faces().into_iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;

    // Rooms can share a face if a further room can be linked to them all.
    let mut heaviest_first = branches.core.clone();
    heaviest_first.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    let mut tests = 0;
    for room in heaviest_first {
        if tests == MOST_TESTS || outer.iter().any(|&dart| room_of[dart] == room) {
            continue;
        }
        tests += 1;
        let mut outside = Vec::from_iter(outer.iter().map(|&dart| room_of[dart]).chain([room]));
        outside.sort_unstable();
        outside.dedup();
        let spokes = outside.iter().map(|&room| [room, rooms]);
        if let Some(wider) = embed(rooms + 1, &Vec::from_iter(links.iter().copied().chain(spokes)))
        {
            let beside_spoke = wider.next(2 * links.len());
            embedding = wider;
            embedding.truncate(links.len());
            outer = embedding.face(beside_spoke);
        }
    }
    Some((embedding, outer))
}

/// Tutte's drawing: the outer face is pinned to a circle, and every other node is at the mean of
/// its neighbours. It needs a triangulation, so each dart and each inner face gets a node too.
fn barycentric(
    rooms: usize,
    links: &[[usize; 2]],
    embedding: &Embedding,
    outer: &[usize],
    rng: &mut Stream,
) -> Vec<Point> {
    let (room_of, faces) = (links.as_flattened(), embedding.faces());
    let (first_dart, first_face) = (rooms, rooms + room_of.len());
    let mut springs = links.to_vec();
    for (index, face) in faces.iter().enumerate() {
        let is_inner = !face.contains(&outer[0]);
        for (&dart, &next) in face.iter().zip(face.iter().cycle().skip(1)) {
            let ends = [room_of[dart], room_of[dart ^ 1], first_dart + next];
            let ends = ends.into_iter().chain(is_inner.then_some(first_face + index));
            springs.extend(ends.map(|end| [first_dart + dart, end]));
        }
    }
    let mut pins = vec![None; first_face + faces.len()];
    let phase = rng.unit();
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
    for _ in 0..pins.len() {
        if error < 1e-14 {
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
