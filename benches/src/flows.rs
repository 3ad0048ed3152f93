//! How the time to lay out a flow grows with its rooms.

use levelloom::{Project, probes::subjects::Stream};

use crate::{
    meter::{Meter, Target, milliseconds},
    project_with,
};

/// How many graphs of each size are laid out.
const GRAPHS: u64 = 20;

pub fn measure(meter: &mut Meter) {
    let [small, large] =
        [10, 100].map(|rooms| Vec::from_iter((0..GRAPHS).map(|seed| random_flow(rooms, seed))));
    let lay_out = |projects: &[Project]| projects.iter().for_each(|it| _ = it.generate().unwrap());
    let [small, large] = meter.pair("planar graphs", |_| lay_out(&small), |_| lay_out(&large));
    let each = |seconds: f64| milliseconds(seconds / GRAPHS as f64);
    let detail = format!("{} against {}", each(large), each(small));
    meter.note(
        "100 rooms and 20 loops, over 10 and 2",
        large / small,
        Target::AtMost(30.0),
        &detail,
    );
}

/// A tree that is grown on a triangular lattice, with more of the lattice's edges for its loops. It has
/// one attempt, and must be laid out in it.
fn random_flow(rooms: usize, seed: u64) -> Project {
    const STEPS: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
    let (mut rng, mut points, mut links) = (Stream::new(seed), vec![(0, 0)], Vec::new());
    while links.len() < rooms - 1 + rooms / 5 {
        let (from, (dx, dy)) = (rng.index(points.len()), STEPS[rng.index(STEPS.len())]);
        let point = (points[from].0 + dx, points[from].1 + dy);
        match points.iter().position(|&other| other == point) {
            None if points.len() < rooms => {
                links.push([from, points.len()]);
                points.push(point);
            }
            Some(to) if points.len() == rooms && from < to && !links.contains(&[from, to]) => {
                links.push([from, to])
            }
            _ => {}
        }
    }
    let nodes: String = (0..rooms).map(|room| format!("(name: \"{room}\"),")).collect();
    let links: String =
        links.iter().map(|[a, b]| format!("(from: \"{a}\", to: \"{b}\"),")).collect();
    let side = (28.0 * (rooms as f32).sqrt()) as u32;
    let passes = format!("Flow(nodes: [{nodes}], links: [{links}]) | Layout(corridors: (0, 30))");
    project_with((side, side), &passes, &format!("seed: {seed}, require: [Complete], attempts: 1"))
}
