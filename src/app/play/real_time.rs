//! Runs a side view by the clock, with the keys that are held.

use egui::{Event, InputState, Key};

use super::{Controller, Playtest};
use crate::{
    grid::Point,
    playtest::{Button, Controls, Input, Status, TICK},
};

/// After a longer frame than this, in seconds, the game runs slow and does not skip ahead.
const LONGEST_FRAME: f32 = 0.25;

const LEFT: [Key; 2] = [Key::ArrowLeft, Key::A];
const RIGHT: [Key; 2] = [Key::ArrowRight, Key::D];
const UP: [Key; 2] = [Key::ArrowUp, Key::W];
const DOWN: [Key; 2] = [Key::ArrowDown, Key::S];
const JUMP: [Key; 2] = [Key::Space, Key::Z];
const DASH: [Key; 2] = [Key::X, Key::Q];

/// Frames and ticks do not keep step, so this holds what lies between two of them.
#[derive(Default)]
pub struct Clock {
    /// The time of the last frame.
    last_frame: Option<f64>,
    /// The seconds that have passed since the last tick.
    owed: f32,
    /// The keys that have gone down since the last tick. A tap may be over before the next one.
    tapped: Vec<Key>,
    /// How far the body moved in the last tick.
    stride: Point,
}

impl Clock {
    /// How many ticks are due in the frame at this time.
    fn ticks_until(&mut self, now: f64) -> u32 {
        let passed = now - self.last_frame.replace(now).unwrap_or(now);
        self.owed += (passed as f32).clamp(0.0, LONGEST_FRAME);
        let ticks = (self.owed / TICK).floor();
        self.owed -= ticks * TICK;
        ticks as u32
    }

    fn controls(&mut self, input: &InputState) -> Controls {
        let tapped = std::mem::take(&mut self.tapped);
        let button = |keys: [Key; 2]| {
            if keys.iter().any(|key| tapped.contains(key)) {
                Button::Pressed
            } else if keys.iter().any(|&key| input.key_down(key)) {
                Button::Held
            } else {
                Button::Up
            }
        };
        let [left, right, up, down] =
            [LEFT, RIGHT, UP, DOWN].map(|keys| f32::from(button(keys) != Button::Up));
        Controls {
            stick: Point::new(right - left, down - up),
            jump: button(JUMP),
            dash: button(DASH),
        }
    }
}

impl Playtest {
    /// Deals with a key event of a side view, and returns whether the key is one of the controller's.
    pub(super) fn read_controller_key(&mut self, event: &Event) -> bool {
        let &Event::Key { key, repeat, .. } = event else { return false };
        let is_ours = [LEFT, RIGHT, UP, DOWN, JUMP, DASH].as_flattened().contains(&key);
        if is_ours && !repeat && self.game.status == Status::Playing {
            self.clock.tapped.push(key);
            (self.controller, self.refusal) = (Controller::Player, None);
        }
        is_ours
    }

    pub(super) fn run_ticks(&mut self, ctx: &egui::Context) {
        let due = self.game.ticks + self.clock.ticks_until(ctx.time());
        while self.game.ticks < due {
            let input = match self.controller {
                Controller::Replay(_) => self.automatic_input(),
                _ if self.game.status != Status::Playing => return,
                Controller::Bot(_) => self.automatic_input(),
                _ => Some(Input::Tick(ctx.input(|input| self.clock.controls(input)))),
            };
            let before = self.feet();
            if input.is_none_or(|input| self.game.act(input).is_err()) {
                self.controller = Controller::Player;
            }
            let is_tick = matches!(input, Some(Input::Tick(_)));
            self.clock.stride = if is_tick { self.feet() - before } else { Point::default() };
            if self.game.status == Status::Escaped {
                break;
            }
        }
        ctx.request_repaint();
    }

    fn feet(&self) -> Point {
        self.game.live.as_ref().map_or(Point::default(), |live| live.character.hull.position())
    }

    /// Where the feet are drawn: between the last two ticks, so that they glide at any frame rate.
    pub(super) fn shown_feet(&self) -> Point {
        let is_moving = self.game.status == Status::Playing;
        let behind = if is_moving { 1.0 - self.clock.owed / TICK } else { 0.0 };
        self.feet() - self.clock.stride * behind
    }
}
