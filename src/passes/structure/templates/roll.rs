//! Rolls the rooms, so that those on the path stay passable.

use super::{
    plan::Leg,
    probe::Probe,
    template_set::{OrientedTemplate, TemplateSet},
};
use crate::passes::{Cx, spawn::Rolled};

/// How many times a room on the path is rolled before its bare template is used.
const ROLLS: u32 = 8;

impl<'a> TemplateSet<'a> {
    /// Rolls a room at full density, without checking that a player can get through it.
    pub fn roll_unchecked(&self, cx: &mut Cx, oriented: &OrientedTemplate<'a>) -> Rolled<'a> {
        self.roll(cx, oriented, 1.0)
    }

    /// Rolls a room until the leg is passable, and returns it with the number of failed rolls. Each
    /// roll is sparser than the last, down to the bare template, which the leg was planned on.
    pub fn roll_passable(&self, cx: &mut Cx, leg: &Leg<'a>) -> (Rolled<'a>, u32) {
        for blocked in 0..ROLLS {
            let room = self.roll(cx, leg.oriented, 1.0 - blocked as f32 / ROLLS as f32);
            if leg.is_passable(&Probe::new(&cx.map, &room.tiles)) {
                return (room, blocked);
            }
        }
        (self.roll(cx, leg.oriented, 0.0), ROLLS)
    }

    fn roll(&self, cx: &mut Cx, oriented: &OrientedTemplate<'a>, density: f32) -> Rolled<'a> {
        let mut room = Rolled::new(&oriented.specs, &self.legend, density, &mut cx.rng);
        if oriented.is_mirrored {
            room = room.mirrored();
        }
        room.fill_pockets(&cx.map, &oriented.bare);
        room
    }
}
