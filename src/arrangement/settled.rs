//! Lays out rooms round some that have their places already.

use super::{
    RoomPlacement,
    board::{Board, Connection},
    cost,
    door::{Pose, PosedDoor},
    problem::PreparedTask,
};
use crate::{
    grid::{Cell, Point},
    random::Stream,
};

/// In the first rounds a loose room never makes way for a new one. Then it may, then it is only wished
/// for near its place, and at last the wishes are forgotten too.
const ROUNDS_HELD: i32 = 3;
const ROUNDS_LOOSE: i32 = 7;
const ROUNDS_WISHED: i32 = 12;
/// If few rooms are settled, the first rounds try for a level that is unlike the one that they came from.
const ROUNDS_AFRESH: i32 = 5;
/// The directions that are weighed for a new room, and the pairs of doors that are tried for a link.
const DIRECTIONS: usize = 6;
const MOST_DOOR_PAIRS: usize = 12;

/// What is known of a level before its rooms are laid out.
#[derive(Default)]
pub struct Settled {
    /// For each room, its place if it has one.
    pub rooms: Vec<Option<SettledRoom>>,
    /// For each room, the cell that its middle was on in an earlier level of much the same plan.
    pub wishes: Vec<Option<Cell>>,
    /// Whether the designer hopes for a level that is like that one, and not for another.
    pub is_an_edit: bool,
    /// The links whose corridors are dug already. Their cells and doors must be blocked.
    pub built: Vec<usize>,
    /// The links whose rooms must each have a door of their own.
    pub apart: Vec<usize>,
}

pub struct SettledRoom {
    pub at: RoomPlacement,
    /// The site that it had for some of its links.
    pub doors: Vec<(usize, usize)>,
    pub hold: Hold,
}

/// How firmly a room keeps its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// It is built already, and its cells are not blocked.
    Built,
    /// It never makes way.
    Firm,
    /// It makes way if it must.
    Loose,
}

/// What one round of the search makes of what is settled.
#[derive(Clone, Copy)]
pub struct Round<'a> {
    problem: &'a PreparedTask<'a>,
    settled: &'a Settled,
    number: i32,
}

impl<'a> Round<'a> {
    pub fn of(problem: &'a PreparedTask<'a>, number: i32) -> Option<Self> {
        Some(Self { problem, settled: problem.task.settled?, number })
    }

    /// The place that a room has in this round.
    pub fn place(self, room: usize) -> Option<&'a SettledRoom> {
        self.settled.rooms[room].as_ref().filter(|it| {
            let may_stay = || self.problem.choices[room].contains(&it.at.shape);
            it.hold != Hold::Loose || self.number < ROUNDS_LOOSE && may_stay()
        })
    }

    pub fn pose(self, room: usize) -> Option<Pose> {
        let RoomPlacement { shape, origin } = self.place(room)?.at;
        Some(Pose { shape, origin: self.problem.task.grid.axial(origin) })
    }

    pub fn is_firm(self, room: usize) -> bool {
        self.place(room).is_some_and(|it| it.hold != Hold::Loose)
    }

    /// Whether a room that is in its place stays there when another finds none.
    pub fn holds(self, room: usize) -> bool {
        self.is_firm(room) || self.number < ROUNDS_HELD
    }

    fn rooms(self) -> std::ops::Range<usize> {
        0..self.problem.graph.rooms()
    }

    fn centre(self, room: usize) -> Option<Point> {
        self.pose(room).map(|pose| self.problem.centre(pose))
    }

    /// Where each room should lie. `afresh` draws a sketch that knows nothing of what is settled.
    pub fn sketch(
        self,
        afresh: impl FnOnce(&mut Stream) -> Vec<Point>,
        rng: &mut Stream,
    ) -> Vec<Point> {
        let placed = self.rooms().filter(|&room| self.place(room).is_some()).count();
        let wants_change = !self.settled.is_an_edit && 2 * placed < self.rooms().len();
        let is_afresh = match self.number {
            number @ ROUNDS_WISHED.. => number % 2 == 0,
            number => wants_change && number < ROUNDS_AFRESH,
        };
        let has_any = placed > 0 || self.settled.wishes.iter().any(Option::is_some);
        if is_afresh || !has_any { self.fitted(afresh(rng)) } else { self.wished(rng) }
    }

    /// A sketch, turned and moved so that the settled rooms are as near to their places as can be.
    fn fitted(self, sketch: Vec<Point>) -> Vec<Point> {
        let pairs =
            Vec::from_iter(self.rooms().filter_map(|it| Some((sketch[it], self.centre(it)?))));
        if pairs.is_empty() {
            return sketch;
        }
        let sums =
            pairs.iter().fold((Point::default(), Point::default()), |a, b| (a.0 + b.0, a.1 + b.1));
        let [from, to] = [sums.0, sums.1].map(|sum| sum * (1.0 / pairs.len() as f32));
        let turned = |way: u32| {
            let moved = sketch.iter().enumerate().map(|(room, &point)| {
                let Point { x, y } = point - from;
                let quarter = |point: Point, _| point.perpendicular();
                let point = to
                    + (0..way / 2)
                        .fold(Point::new(if way.is_multiple_of(2) { x } else { -x }, y), quarter);
                let settled = self.centre(room).unwrap_or(self.within_bounds(room, point));
                (settled, (settled - point).length())
            });
            let (points, errors): (Vec<_>, Vec<f32>) = moved.unzip();
            (points, errors.iter().map(|error| error * error).sum::<f32>())
        };
        (0..8).map(turned).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Vec::new(), |it| it.0)
    }

    fn radius(self, room: usize) -> f32 {
        self.problem.footprints[self.problem.choices[room][0]].radius
    }

    fn within_bounds(self, room: usize, point: Point) -> Point {
        let task = &self.problem.task;
        let [min, max] = [task.bounds.min, task.bounds.max].map(|cell| task.grid.centre(cell));
        let inside = |at: f32, min: f32, max: f32| {
            at.min(max - self.radius(room)).max(min + self.radius(room))
        };
        Point::new(inside(point.x, min.x, max.x), inside(point.y, min.y, max.y))
    }

    /// A sketch with each room near where it was. A new room lies between its neighbours, or else where
    /// there is most space beside the only one.
    fn wished(self, rng: &mut Stream) -> Vec<Point> {
        let (graph, grid) = (&self.problem.graph, self.problem.task.grid);
        let mut wish = |room: usize| {
            let stray = if self.settled.is_an_edit { 0.0 } else { self.radius(room) * rng.unit() };
            let aside = Point::at_angle(std::f32::consts::TAU * rng.unit()) * stray;
            self.centre(room).or(self.settled.wishes[room].map(|cell| grid.centre(cell) + aside))
        };
        let mut points = Vec::from_iter(self.rooms().map(&mut wish));
        let known_beside = |points: &[Option<Point>], room: usize| {
            Vec::from_iter(
                graph.neighbours(room).iter().filter_map(|it| Some((it.room, points[it.room]?))),
            )
        };
        while let Some(room) = self
            .rooms()
            .find(|&room| points[room].is_none() && !known_beside(&points, room).is_empty())
        {
            let known = known_beside(&points, room);
            let middle = known.iter().fold(Point::default(), |sum, it| sum + it.1)
                * (1.0 / known.len() as f32);
            let reach = match known[..] {
                [(other, _)] => self.radius(other) + self.radius(room) + 2.0,
                _ => self.radius(room) * rng.unit(),
            };
            let space = |point: &Point| {
                points
                    .iter()
                    .flatten()
                    .map(|&other| (other - *point).length())
                    .fold(f32::MAX, f32::min)
            };
            let around =
                (0..DIRECTIONS).map(|_| Point::at_angle(std::f32::consts::TAU * rng.unit()));
            let around = around.map(|way| self.within_bounds(room, middle + way * reach));
            points[room] = around.max_by(|a, b| space(a).total_cmp(&space(b)));
        }
        points.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// Puts the settled rooms on an empty board and joins them. A loose one that is in the way is left out.
    /// The error has the rooms that can neither be built nor make way.
    pub fn install(self, board: &mut Board) -> Result<(), Vec<usize>> {
        let task = &self.problem.task;
        let mut rooms =
            Vec::from_iter(self.rooms().filter_map(|it| Some((self.place(it)?.hold, it))));
        rooms.sort_unstable();
        for (hold, room) in rooms {
            let Some(pose) = self.pose(room) else { continue };
            if hold == Hold::Built
                || board.canvas.has_space_for(&task.shapes[pose.shape], pose.origin)
            {
                board.put_alone(room, pose, hold != Hold::Built);
            } else if hold == Hold::Firm {
                return Err(vec![room]);
            }
        }
        // Every link claims its old doors before any corridor is dug, so that none is dug across them.
        let mut claimed = Vec::new();
        for (link, &[a, b]) in task.links.iter().enumerate() {
            let doors = [a, b]
                .map(|room| self.old_door(room, link).filter(|_| board.poses[room].is_some()));
            match doors {
                [Some(near), far @ Some(_)] if self.settled.built.contains(&link) => {
                    board.take_as_built(link, [Some(near), far]);
                }
                [Some(near), Some(far)] if near.span_to(&far, self.problem).is_some() => {
                    let connection = Connection { link, near, far: Some(far) };
                    claimed.extend(board.try_claim(a, &connection).then_some(connection));
                }
                [Some(near), _] if board.poses[b].is_none() => board.try_stub(a, link, near),
                [_, Some(near)] if board.poses[a].is_none() => board.try_stub(b, link, near),
                _ => {}
            }
        }
        for connection in claimed {
            board.try_complete(task.links[connection.link][0], &connection);
        }
        for (link, &[a, b]) in task.links.iter().enumerate() {
            if !board.is_joined(link)
                && let [Some(from), Some(to)] = [a, b].map(|room| board.poses[room])
                && !self.join_anew(board, link, [from, to])
            {
                let loose = [a, b].into_iter().filter(|&room| !self.is_firm(room));
                let least_linked =
                    loose.min_by_key(|&room| self.problem.graph.neighbours(room).len());
                board.take_back(least_linked.ok_or(vec![a, b])?);
            }
        }
        Ok(())
    }

    fn old_door(self, room: usize, link: usize) -> Option<PosedDoor> {
        let (pose, place) = (self.pose(room)?, self.place(room)?);
        let &(_, site) = place.doors.iter().find(|door| door.0 == link)?;
        let doorway =
            self.problem.footprints[pose.shape].doorways.iter().find(|it| it.site == site)?;
        self.problem.task.allows(pose.shape, site, link, room).then(|| pose.door(doorway))
    }

    /// Joins two placed rooms by the cheapest doors that a corridor can be dug between.
    fn join_anew(self, board: &mut Board, link: usize, poses: [Pose; 2]) -> bool {
        let (task, rooms) = (&self.problem.task, self.problem.task.links[link]);
        let [nears, fars] = [0, 1].map(|end| {
            let (pose, doorways) =
                (poses[end], &self.problem.footprints[poses[end].shape].doorways);
            let allowed =
                doorways.iter().filter(|it| task.allows(pose.shape, it.site, link, rooms[end]));
            Vec::from_iter(allowed.map(|doorway| pose.door(doorway)))
        });
        let mut pairs = Vec::new();
        for (&near, &far) in nears.iter().flat_map(|near| fars.iter().map(move |far| (near, far))) {
            let is_open = |length| match length {
                0 => task.may_share_a_door(link) && board.canvas.suits_door(near.cell, 2),
                1 => [near, far].iter().all(|door| board.canvas.suits_door(door.cell, 1)),
                _ => board.is_open(&near, 1) && board.is_open(&far, 1),
            };
            let span = near.span_to(&far, self.problem).filter(|span| is_open(span.length));
            pairs.extend(
                span.map(|it| (cost::of_span(it), Connection { link, near, far: Some(far) })),
            );
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = pairs.iter().take(MOST_DOOR_PAIRS);
        best.any(|(_, it)| board.try_claim(rooms[0], it) && board.try_complete(rooms[0], it))
    }
}
