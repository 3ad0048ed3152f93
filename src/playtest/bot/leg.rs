//! Makes one move of a side view, by steering along its flight.

use crate::{
    grid::Point,
    playtest::side_view::{
        Button, Character, Controls, Hull, Slopes, Stance, Surroundings, TICK, units,
    },
    progression::{Flight, FlightPoint, Input},
};

/// A body that is within this many cells of a point is on it.
const NEAR: f32 = 0.002;
/// How far to the side of a flight's end a ladder or a wall is looked for. A flight keeps room for a
/// body that may be a little wider than the real one.
const SLACK: f32 = 1.0 / 16.0;
/// The seconds by which a move may overrun its flight before it is given up.
const OVERRUN: f32 = 3.0;

/// How a leg departs from its flight, which is a curve that ticks can only approach.
#[derive(Clone, Copy)]
pub struct Nudge {
    /// The cells by which it keeps to the right in the air.
    aside: f32,
    /// The ticks by which its inputs in the air are late.
    delay: f32,
}

impl Nudge {
    pub const NONE: Self = Self { aside: 0.0, delay: 0.0 };

    /// The nudges that are worth a try, the slightest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let asides = [0.0, 0.125, -0.125, 0.25, -0.25];
        [0.0, 1.0, -1.0]
            .into_iter()
            .flat_map(move |delay| asides.map(|aside| Self { aside, delay }))
    }
}

#[derive(Clone)]
pub struct Leg {
    points: Vec<FlightPoint>,
    nudge: Nudge,
    /// The time of the flight that the body has got to, and the seconds that this has taken.
    time: f32,
    elapsed: f32,
    /// The index of the first point whose input is still to be given.
    next: usize,
    is_released: bool,
    /// Where the feet were a tick ago.
    before: Option<Point>,
}

impl Leg {
    pub fn new(flight: &Flight, nudge: Nudge) -> Self {
        let mut points = flight.points.clone();
        let takeoff = points.iter().position(|it| it.input.is_some()).unwrap_or(points.len());
        for index in takeoff + 1..points.len() {
            points[index].time =
                (points[index].time + nudge.delay * TICK).max(points[takeoff].time);
        }
        Self { points, nudge, time: 0.0, elapsed: 0.0, next: 0, is_released: false, before: None }
    }

    /// Where the flight is at a time.
    fn at(&self, time: f32) -> Point {
        let index = self.points.partition_point(|point| point.time <= time);
        let from = self.points[index - 1];
        let share = |to: &FlightPoint| (time - from.time) / (to.time - from.time);
        self.points.get(index).map_or(from.at, |to| from.at.towards(to.at, share(to)))
    }

    /// The controls for the next tick, or `None` if the move is over, well or badly.
    pub fn controls(&mut self, character: &Character, around: &Surroundings) -> Option<Controls> {
        let (end, feet) = (*self.points.last()?, character.hull.position());
        let has_bounced = self.elapsed > 0.0 && character.has_bounced(around);
        if has_bounced || self.elapsed > end.time + OVERRUN {
            return None;
        }
        self.elapsed += TICK;
        let is_blocked = self.before.replace(feet) == Some(feet);
        let pending = (self.next..self.points.len()).find(|&it| self.points[it].input.is_some());
        // The last stretch of a flight is a walk, or else too short to need steering.
        let last_stretch = self.points[self.points.len().saturating_sub(2)].time;
        // A fast fall to a wall must get there early, or it passes the place between two ticks.
        let is_falling = matches!(character.stance, Stance::Airborne { speed, .. } if speed > 0.0);
        let nears_wall = || {
            is_falling
                && self.time + 3.0 * TICK >= end.time
                && against_wall(character.hull.placed_at(end.at), around).is_some()
        };
        if pending.is_none() && (self.time >= last_stretch || nears_wall()) {
            return self.arrive(end, is_blocked, character, around);
        }
        Some(self.fly(pending, is_blocked, character, around))
    }

    fn held(&self) -> Controls {
        let button = if self.is_released { Button::Up } else { Button::Held };
        Controls { jump: button, dash: button, ..Controls::default() }
    }

    /// Follows the flight for a tick. `pending` is the next point that has an input.
    fn fly(
        &mut self,
        pending: Option<usize>,
        is_blocked: bool,
        character: &Character,
        around: &Surroundings,
    ) -> Controls {
        let (feet, stride) = (character.hull.position(), around.physics.speed * TICK);
        let due = |index: Option<usize>| index.map_or(f32::INFINITY, |it| self.points[it].time);
        let mut limit = due(pending);
        // Ledges and hazards are passed at heights and not at times, so a fall keeps step by height.
        let falls = |time: f32| self.at(time + TICK / 4.0).y > self.at(time).y;
        let mut time = self.time;
        if matches!(character.stance, Stance::Airborne { speed, .. } if speed > 0.0) {
            while time < limit && falls(time) && self.at(time).y < feet.y {
                time = (time + TICK / 4.0).min(limit);
            }
        }
        let [own, planned] =
            [character.hull, character.hull.placed_at(self.at(time))].map(Hull::bounds);
        let lags = falls(time) && (planned.min.y > own.min.y || planned.max.y > own.max.y);

        let mut given = None;
        if let Some(index) = pending {
            let FlightPoint { at, input, .. } = self.points[index];
            let is_due = match character.stance {
                Stance::Dashing { .. } => (at.x - feet.x) * character.facing as f32 <= stride,
                Stance::Airborne { .. } if input == Some(Input::Release) => time >= limit,
                Stance::Airborne { .. } => time + TICK / 2.0 >= limit,
                _ => is_blocked || (at - feet).length() < NEAR,
            };
            if is_due {
                let later =
                    (index + 1..self.points.len()).find(|&it| self.points[it].input.is_some());
                (time, limit, given) = (limit, due(later), input);
                self.next = index + 1;
            }
        }
        let waits = lags && given.is_none();
        self.time = if waits { time } else { (time + TICK).min(limit) };
        if let Some(input) = given {
            self.is_released = input == Input::Release;
        }

        // In the air, steering need not wait for the next input.
        let ahead = if waits || character.is_resting() && given.is_none() {
            self.time
        } else {
            time + TICK
        };
        let aside = Point::new(if character.is_resting() { 0.0 } else { self.nudge.aside }, 0.0);
        let way = character.hull.way_to(self.at(ahead) + aside) * (1.0 / stride);
        let mut controls = self.held();
        controls.stick.x = way.x;
        match (given, character.stance) {
            (Some(Input::Jump | Input::AirJump), _) => controls.jump = Button::Pressed,
            (Some(Input::Dash), _) => controls.dash = Button::Pressed,
            (Some(Input::DropThrough), _) => controls.stick.y = 1.0,
            (_, Stance::Climbing) if lags => {
                (controls.stick.y, controls.jump) = (1.0, Button::Pressed)
            }
            (_, Stance::Climbing | Stance::Swimming) => {
                (controls.stick.y, controls.jump) = (way.y, Button::Up)
            }
            _ => {}
        }
        controls
    }

    /// Goes straight to the end of the flight, and holds on there if it is on a ladder.
    fn arrive(
        &mut self,
        end: FlightPoint,
        is_blocked: bool,
        character: &Character,
        around: &Surroundings,
    ) -> Option<Controls> {
        self.time += TICK;
        let (hull, feet) = (character.hull, character.hull.position());
        let is_on_ground = around.grounded(hull.placed_at(end.at), 0).is_some();
        // The middle of a wide body may rest on the line between a ladder and the next column.
        let beside = |dx, y| hull.placed_at(Point::new(end.at.x + dx, y));
        let grip = [0.0, -SLACK, SLACK]
            .into_iter()
            .find(|&dx| around.is_at_ladder(beside(dx, end.at.y.max(feet.y))));
        let hangs = !is_on_ground && grip.is_some();
        let wall = against_wall(hull.placed_at(end.at), around);
        let way = hull.way_to(wall.unwrap_or(beside(grip.unwrap_or(0.0), end.at.y)).position());
        let is_there = match character.stance {
            Stance::Airborne { speed, .. } => {
                let is_level = if speed > 0.0 {
                    way.y < 2.0 * speed * TICK
                } else {
                    self.time > end.time + TICK / 2.0
                };
                wall.is_some() && is_level && around.is_at_wall(hull)
            }
            Stance::Dashing { .. } => false,
            _ => is_blocked || way == Point::default(),
        };
        if is_there {
            return None;
        }
        let (stick, mut controls) = (way * (1.0 / (around.physics.speed * TICK)), self.held());
        controls.stick.x = stick.x;
        let climbs = match character.stance {
            Stance::Climbing | Stance::Swimming => true,
            Stance::Standing if way.x.abs() < NEAR => true,
            _ => hangs && around.is_at_ladder(hull),
        };
        if climbs {
            // The stick must be off its middle to catch a ladder.
            controls.stick.y = if stick.y == 0.0 { -f32::EPSILON } else { stick.y };
            controls.jump = Button::Up;
        }
        Some(controls)
    }
}

/// The body against the wall that it is to jump from, if nothing else would hold it where it is.
fn against_wall(hull: Hull, around: &Surroundings) -> Option<Hull> {
    if around.grounded(hull, 0).is_some() || around.is_at_ladder(hull) || around.can_swim(hull) {
        return None;
    }
    let pushed = [-SLACK, SLACK].map(|dx| around.slide(hull, units(dx), Slopes::Stop));
    pushed.into_iter().find(|&hull| around.is_at_wall(hull))
}
