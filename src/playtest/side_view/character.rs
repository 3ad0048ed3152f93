//! A platformer's controller, tick by tick. It shares no movement with the proof, so that a test can
//! hold one to the other.

use super::{
    hull::{CELL, Hull, line_of, to_next_line, units},
    surroundings::{Platforms, Slopes, Surroundings},
};
use crate::{
    grid::{Cell, Point},
    level::Body,
};

/// The seconds that a tick takes.
pub const TICK: f32 = 1.0 / 60.0;
/// How many times as fast as a run a dash is.
const DASH_SPEED: f32 = 3.0;
/// A tick is cut into slices in which the body goes no more cells than this, so that it skips none.
const LONGEST_SLICE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Button {
    #[default]
    Up,
    /// It goes down in this tick.
    Pressed,
    Held,
}

/// What a player holds during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1 to 1 on each axis, as a share of the full speed. Up and down climb and swim, and down
    /// drops through a platform. Down with a jump lets go of a ladder.
    pub stick: Point,
    pub jump: Button,
    pub dash: Button,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Standing,
    Climbing,
    Swimming,
    /// `speed` is downward, in cells a second. Letting go does not end the throw of a spring.
    Airborne {
        speed: f32,
        is_jump: bool,
    },
    /// `left` is the way that is still to go, in the units of a [`Hull`].
    Dashing {
        left: i32,
    },
}

const FALLING: Stance = Stance::Airborne { speed: 0.0, is_jump: false };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    pub hull: Hull,
    pub stance: Stance,
    /// The side that it last ran to: -1 or 1.
    pub facing: i32,
    pub air_jumps_used: u32,
    pub has_dashed: bool,
}

impl Character {
    pub fn new(cell: Cell, body: &Body, around: &Surroundings) -> Self {
        let hull = Hull::on(cell, body);
        let mut character =
            Self { hull, stance: FALLING, facing: 1, air_jumps_used: 0, has_dashed: false };
        character.let_go(around);
        if !character.is_resting() && around.is_at_ladder(hull) {
            character.stance = Stance::Climbing;
        }
        character
    }

    /// Whether it stands, holds a ladder or swims.
    pub fn is_resting(&self) -> bool {
        matches!(self.stance, Stance::Standing | Stance::Climbing | Stance::Swimming)
    }

    fn is_rising(&self) -> bool {
        matches!(self.stance, Stance::Airborne { speed, .. } if speed < 0.0)
    }

    /// Whether a spring has just thrown it.
    pub fn has_bounced(&self, around: &Surroundings) -> bool {
        matches!(self.stance, Stance::Airborne { speed, is_jump: false } if speed < 0.0)
            && around.grounded(self.hull, 0).is_some()
    }

    /// Lets a tick pass, and returns the cells that the body has come on to.
    pub fn tick(&mut self, controls: Controls, around: &Surroundings) -> Vec<Cell> {
        let (mut before, mut touched) = (self.hull.bounds(), Vec::new());
        let Point { x, y } = controls.stick;
        let stick = Point::new(x.clamp(-1.0, 1.0), y.clamp(-1.0, 1.0));
        self.obey(Controls { stick, ..controls }, around);
        let fastest = match self.stance {
            Stance::Airborne { speed, .. } => speed.abs().max(around.physics.speed),
            Stance::Dashing { .. } => DASH_SPEED * around.physics.speed,
            _ => around.physics.speed,
        };
        let slices = (fastest * TICK / LONGEST_SLICE).ceil();
        for _ in 0..slices as u32 {
            self.advance(stick, TICK / slices, around);
            let now = self.hull.bounds();
            if now != before {
                touched.extend(now.cells().filter(|&cell| !before.contains(cell)));
                before = now;
            }
        }
        touched
    }

    fn obey(&mut self, controls: Controls, around: &Surroundings) {
        let Controls { stick, jump, dash } = controls;
        match &mut self.stance {
            Stance::Dashing { .. } if dash != Button::Up => return,
            Stance::Dashing { .. } => self.let_go(around),
            Stance::Airborne { speed, is_jump: true }
                if jump == Button::Up && around.physics.short_hops =>
            {
                *speed = speed.max(0.0);
            }
            _ => {}
        }
        if stick.x != 0.0 {
            self.facing = stick.x.signum() as i32;
        }
        // Whoever has jumped or dropped off a ladder does not want to catch it again at once.
        let holds_on = stick.y != 0.0 && (jump == Button::Up || stick.y < 0.0 && !self.is_rising());
        if !(holds_on && self.catch_ladder(stick.y > 0.0, around))
            && self.stance != Stance::Climbing
            && (holds_on || !self.is_rising())
            && around.can_swim(self.hull)
        {
            self.rest(Stance::Swimming);
        }
        match jump {
            Button::Pressed if self.stance == Stance::Climbing && stick.y > 0.0 => {
                self.let_go(around)
            }
            Button::Pressed => self.jump(around),
            Button::Held | Button::Up => {}
        }
        if dash == Button::Pressed && around.abilities.dash && !self.has_dashed {
            self.stance = Stance::Dashing { left: units(around.physics.dash) };
            self.has_dashed = true;
        }
        if self.stance == Stance::Standing && stick.y > 0.0 && around.physics.drop_through {
            self.hull = around.sink(self.hull, 1, Platforms::Yield);
            self.let_go(around);
        }
    }

    /// Takes hold of a ladder, and returns whether there is one that leads that way.
    fn catch_ladder(&mut self, goes_down: bool, around: &Surroundings) -> bool {
        let hull = around.sink(self.hull, goes_down.into(), Platforms::Yield);
        let is_caught = around.is_at_ladder(hull) && !(goes_down && hull == self.hull);
        if is_caught {
            self.hull = hull;
            self.rest(Stance::Climbing);
        }
        is_caught
    }

    fn jump(&mut self, around: &Surroundings) {
        let is_at_wall = || around.abilities.wall_jump && around.is_at_wall(self.hull);
        if self.is_resting() || around.can_swim(self.hull) || is_at_wall() {
            self.refresh();
        } else if self.air_jumps_used < around.abilities.air_jumps {
            self.air_jumps_used += 1;
        } else {
            return;
        }
        self.stance = Stance::Airborne { speed: -around.physics.jump_speed, is_jump: true };
    }

    fn refresh(&mut self) {
        (self.air_jumps_used, self.has_dashed) = (0, false);
    }

    fn rest(&mut self, stance: Stance) {
        self.stance = stance;
        self.refresh();
    }

    fn land(&mut self, around: &Surroundings) {
        self.rest(around.spring_under(self.hull).map_or(Stance::Standing, |height| {
            let speed = -(2.0 * around.physics.gravity * height).sqrt();
            Stance::Airborne { speed, is_jump: false }
        }));
    }

    /// Stands if there is ground under its feet, and otherwise begins to fall.
    fn let_go(&mut self, around: &Surroundings) {
        self.step_down(0, around);
    }

    /// Stands if there is ground within `depth` of its feet, and otherwise begins to fall.
    fn step_down(&mut self, depth: i32, around: &Surroundings) {
        match around.grounded(self.hull, depth) {
            Some(hull) => {
                self.hull = hull;
                self.land(around);
            }
            None => self.stance = FALLING,
        }
    }

    fn advance(&mut self, stick: Point, time: f32, around: &Surroundings) {
        let stride = around.physics.speed * time;
        let (dx, mut dy) = (units(stick.x * stride), units(stick.y * stride));
        let before = self.hull;
        if !matches!(self.stance, Stance::Dashing { .. }) {
            self.hull = around.slide(before, dx, Slopes::Lift);
        }
        // A climber or a swimmer who pushes at a wall stops at each row, and so finds its openings.
        if self.hull.left != before.left + dx {
            dy = dy.signum() * dy.abs().min(to_next_line(before.feet, dy.signum()).0);
        }
        match self.stance {
            Stance::Standing => {
                // A slope falls away by as much as the body has run.
                self.step_down(dx.abs(), around);
                if self.stance == FALLING {
                    self.fly(time, around);
                }
            }
            Stance::Climbing => self.climb(dy, around),
            Stance::Swimming => self.swim(dy, around),
            Stance::Airborne { .. } => self.fly(time, around),
            Stance::Dashing { left } => {
                return self.dash(left, units(DASH_SPEED * stride), around);
            }
        }
        if !self.is_resting() && around.can_swim(self.hull) && !around.can_swim(before) {
            self.rest(Stance::Swimming);
        }
    }

    /// Follows the exact parabola, so that the height of a jump does not depend on the tick.
    fn fly(&mut self, time: f32, around: &Surroundings) {
        let Stance::Airborne { speed, is_jump } = self.stance else { return };
        let (gravity, max_fall) = (around.physics.gravity, around.physics.max_fall);
        let rise_time = (-speed / gravity).clamp(0.0, time);
        let top_speed = if speed < 0.0 { (speed + gravity * time).min(0.0) } else { speed };
        let height = units(-(speed + top_speed) / 2.0 * rise_time);
        let top = around.rise(self.hull, height);
        let top_speed = if self.hull.feet - top.feet < height { 0.0 } else { top_speed };

        let fall_time = time - rise_time;
        let gaining_time = ((max_fall - top_speed) / gravity).clamp(0.0, fall_time);
        let speed = top_speed + gravity * gaining_time;
        let depth =
            units((top_speed + speed) / 2.0 * gaining_time + speed * (fall_time - gaining_time));
        self.hull = around.sink(top, depth, Platforms::Hold);
        self.stance = Stance::Airborne { speed, is_jump };
        if self.hull.feet - top.feet < depth {
            self.land(around);
        }
    }

    fn climb(&mut self, dy: i32, around: &Surroundings) {
        let feet = self.hull.feet;
        self.hull = around.sink(around.rise(self.hull, -dy), dy, Platforms::Yield);
        let is_at_foot = self.hull.feet - feet < dy;
        if is_at_foot || !around.is_at_ladder(self.hull) {
            // A climb ends on the ladder's top, and not in the air above it.
            self.step_down((feet - self.hull.feet).max(0), around);
        }
    }

    fn swim(&mut self, dy: i32, around: &Surroundings) {
        let platforms =
            if around.physics.drop_through { Platforms::Yield } else { Platforms::Hold };
        let feet = self.hull.feet;
        self.hull = around.sink(around.rise(self.hull, -dy), dy, platforms);
        if around.can_swim(self.hull) {
            return;
        }
        // A swimmer rises as far as the surface, and can jump or step on to the bank from there.
        let surface = (line_of(self.hull.feet - 1) + 1) * CELL;
        let afloat = Hull { feet: surface, ..self.hull };
        if surface <= feet && around.can_swim(afloat.shifted(0, 1)) {
            self.hull = afloat;
        } else {
            self.let_go(around);
        }
    }

    fn dash(&mut self, left: i32, stride: i32, around: &Surroundings) {
        let (from, way) = (self.hull.left, left.min(stride));
        self.hull = around.slide(self.hull, self.facing * way, Slopes::Stop);
        self.stance = Stance::Dashing { left: left - way };
        if way == left || (self.hull.left - from).abs() < way {
            self.let_go(around);
        }
    }
}
