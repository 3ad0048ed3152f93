//! The heights and times of a jump, as the controller makes it or as the margin changes it.

use crate::level::Physics;

/// How much faster than a run a dash is.
pub const DASH_FACTOR: f32 = 3.0;
/// The height that a weak jump gives up, so that no verdict hangs on the rounding of a number.
const ROUNDING: f32 = 0.02;
/// The height that a weak jump in the air gives up, since nobody presses at the very top.
const MISTIMING: f32 = 0.125;

#[derive(Clone, Copy)]
pub struct Jump {
    pub speed: f32,
    pub gravity: f32,
    pub max_fall: f32,
    /// The heights of a full jump from the ground, and of one in the air.
    pub height: f32,
    pub air_height: f32,
    pub dash: f32,
    /// The longest time for which a game may leave an input unanswered.
    pub tick: f32,
}

impl Jump {
    pub fn exact(physics: &Physics) -> Self {
        Self::scaled(physics, 1.0)
    }

    /// A jump whose top is level with a platform may land on it, so a flight must allow for that.
    pub fn rounded_up(self) -> Self {
        Self { height: self.height + ROUNDING, air_height: self.air_height + ROUNDING, ..self }
    }

    /// The jump that is higher and longer by a factor.
    pub fn scaled(physics: &Physics, scale: f32) -> Self {
        let height = physics.jump_height() * scale;
        Self {
            speed: physics.speed,
            gravity: physics.gravity / scale,
            max_fall: physics.max_fall,
            height,
            air_height: height,
            dash: physics.dash * scale,
            tick: (0.125 / physics.speed).max(1.0 / 60.0),
        }
    }

    /// The jump of a player who falls short by a share.
    pub fn weak(physics: &Physics, share: f32) -> Self {
        let jump = Self::scaled(physics, 1.0 - share);
        Self {
            height: (jump.height - ROUNDING).max(0.0),
            air_height: (jump.height - ROUNDING - MISTIMING).max(0.0),
            max_fall: jump.max_fall * 1.05,
            ..jump
        }
    }

    /// A jump that no player exceeds, in a game that moves them tick by tick.
    pub fn strong(physics: &Physics) -> Self {
        let jump = Self::scaled(physics, 1.0 + physics.margin);
        let rise_time = jump.drop_time(jump.height);
        let haste = rise_time / (rise_time + 1.5 * jump.tick);
        let height = jump.height + ROUNDING;
        let (gravity, max_fall) = (jump.gravity * haste * haste, jump.max_fall * haste);
        Self { height, air_height: height, gravity, max_fall, ..jump }
    }

    /// The least time within which a player can let go: a frame, or the run of a quarter of a cell.
    pub fn release_time(&self) -> f32 {
        (0.25 / self.speed).max(1.0 / 60.0)
    }

    /// How long the last `height` cells of a rise take.
    #[inline]
    pub fn drop_time(&self, height: f32) -> f32 {
        (2.0 * height.max(0.0) / self.gravity).sqrt()
    }

    /// How long a fall from rest takes.
    #[inline]
    pub fn fall_time(&self, depth: f32) -> f32 {
        let to_top_speed = self.max_fall * self.max_fall / self.gravity / 2.0;
        self.drop_time(depth.min(to_top_speed)) + (depth - to_top_speed).max(0.0) / self.max_fall
    }
}
