//! Finds a place for each room of a plan, so that distances in the picture follow those along the
//! links. This is stress minimisation by stochastic gradient descent.

use crate::{grid::Point, level::Plan, progress::paced, random::Stream};

/// The length that a link should have. A room is a little under one unit wide.
pub const LINK_LENGTH: f32 = 1.35;
const SWEEPS: u8 = 24;
/// How many starting positions are tried, at most, in search of a picture in which no links cross.
const MOST_STARTS: usize = 24;
/// About the most pairs of rooms that are moved in all, which keeps a huge plan from holding up a frame.
const MOST_MOVES: usize = 1_000_000;

/// A position for each room. Those that are `pinned` stay there. If none is, the picture is turned to
/// suit a canvas that `is_wide`, or else a tall one, with the first room towards the top left.
pub fn plan_positions(plan: &Plan, pinned: &[Option<Point>], is_wide: bool) -> Vec<Point> {
    if let Some(all) = pinned.iter().copied().collect() {
        return all;
    }
    let affordable = MOST_MOVES / usize::from(SWEEPS);
    let partners = 2 * affordable / plan.rooms.len();
    let (mut pairs, mut rng) = (wanted_distances(plan, partners), Stream::new(0));
    let mut best: Option<(usize, Vec<Point>)> = None;
    for _ in 0..(affordable / pairs.len().max(1)).clamp(1, MOST_STARTS) {
        let points = relax(&mut pairs, pinned, &mut rng);
        let crossings = crossings(plan, &points);
        if best.as_ref().is_none_or(|(least, _)| crossings < *least) {
            best = Some((crossings, points));
        }
        if crossings == 0 {
            break;
        }
    }
    let points = best.map(|(_, points)| points).unwrap_or_default();
    if pinned.iter().any(Option::is_some) { points } else { upright(points, is_wide) }
}

/// How far each room should be from the nearest `partners` of those before it. Rooms that no links
/// join are kept a little apart.
fn wanted_distances(plan: &Plan, partners: usize) -> Vec<([usize; 2], f32)> {
    let from = |a: usize| {
        let steps = plan.steps_from(a, |_, _| true).into_iter().map(|steps| steps.unwrap_or(3));
        let mut earlier = Vec::from_iter(steps.zip(0..a));
        earlier.sort_unstable();
        earlier
            .into_iter()
            .take(partners)
            .map(move |(steps, b)| ([a, b], steps as f32 * LINK_LENGTH))
    };
    paced(0..plan.rooms.len()).flat_map(from).collect()
}

fn relax(
    pairs: &mut [([usize; 2], f32)],
    pinned: &[Option<Point>],
    rng: &mut Stream,
) -> Vec<Point> {
    let near = pinned.iter().flatten().next().copied().unwrap_or_default();
    let side = (pinned.len() as f32).sqrt();
    let start =
        |pin: &Option<Point>| pin.unwrap_or(near + Point::new(rng.unit(), rng.unit()) * side);
    let mut points = Vec::from_iter(pinned.iter().map(start));
    let longest = pairs.iter().map(|&(_, length)| length).fold(LINK_LENGTH, f32::max);
    for sweep in 0..SWEEPS {
        // The step falls from one that satisfies any pair at once to one that barely moves a link.
        let step = (longest * longest).powf(1.0 - f32::from(sweep) / f32::from(SWEEPS - 1))
            * 0.1_f32.powf(f32::from(sweep) / f32::from(SWEEPS - 1));
        rng.shuffle(pairs);
        for &([a, b], length) in &*pairs {
            let apart = points[a] - points[b];
            let shift = apart.unit()
                * (0.5 * (apart.length() - length) * (step / (length * length)).min(1.0));
            points[a] = pinned[a].unwrap_or(points[a] - shift);
            points[b] = pinned[b].unwrap_or(points[b] + shift);
        }
    }
    points
}

fn crossings(plan: &Plan, points: &[Point]) -> usize {
    let straddles = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        let side = |point: Point| (b - a).perpendicular().dot(point - a);
        side(c) * side(d) < 0.0
    };
    let lines = Vec::from_iter(plan.links.iter().map(|link| link.rooms.map(|room| points[room])));
    let earlier = |(index, &line): (usize, &[Point; 2])| {
        lines[..index]
            .iter()
            .filter(|&&other| straddles(line, other) && straddles(other, line))
            .count()
    };
    lines.iter().enumerate().map(earlier).sum()
}

/// Turns the points so that they spread along the canvas's longer side.
fn upright(points: Vec<Point>, is_wide: bool) -> Vec<Point> {
    let middle =
        points.iter().fold(Point::default(), |sum, &it| sum + it) * (1.0 / points.len() as f32);
    let spread = |of: fn(Point) -> f32| points.iter().map(|&it| of(it - middle)).sum::<f32>();
    let angle = 0.5 * spread(|it| 2.0 * it.x * it.y).atan2(spread(|it| it.x * it.x - it.y * it.y));
    let mut axis = Point::at_angle(angle);
    if (points[0] - middle).dot(axis) > 0.0 {
        axis = axis * -1.0;
    }
    let turned = |point: Point| {
        let (along, across) =
            ((point - middle).dot(axis), (point - middle).dot(axis.perpendicular()));
        if is_wide { Point::new(along, across) } else { Point::new(across, along) }
    };
    points.into_iter().map(turned).collect()
}

#[test]
fn a_plan_of_nested_loops_is_drawn_with_its_rooms_apart_and_few_crossings() {
    let mut all_crossings = 0;
    for seed in 0..10 {
        let text = format!("(seed: {seed}, passes: [(pass: Cycles(rooms: (20, 26)))])");
        let level = crate::Project::from_ron(&text).unwrap().generate().unwrap();
        let plan = level.map().plan().unwrap();
        let points = plan_positions(plan, &vec![None; plan.rooms.len()], true);
        let is_apart =
            |(index, &a): (usize, &Point)| points[..index].iter().all(|&b| (a - b).length() > 0.3);
        assert!(points.iter().enumerate().all(is_apart));
        all_crossings += crossings(plan, &points);
    }
    assert!(all_crossings <= 10, "{all_crossings}");
}
