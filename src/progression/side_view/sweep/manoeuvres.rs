//! The flights that are tried from a source: drops, hops, jumps, and the uses of a kit in those.

use super::{Front, Manoeuvre, Sweep};
use crate::{
    grid::Cell,
    progression::side_view::{
        abilities::Kit,
        band::Band,
        blocks::{CELL, Interval, Marks},
        flight::Input,
        jump::DASH_FACTOR,
        source::Launch,
    },
};

/// How far above a level a short hop is let go.
const HOP_CLEARANCE: f32 = 0.25;
/// The height at which a late jump in the air, or a late dash, is made.
const LATE: f32 = 0.5;
/// How many rows below an edge a jump in the air, or a dash, may still be made, and to what depth
/// that is tried even in the open.
const DEEPEST_USE: i32 = 12;
const ALWAYS_USED: i32 = 4;
/// Below this level a fall is no longer steered, which bounds the work on a tall map.
const DEEPEST_STEERING: i32 = -48;

/// What is still to be done in a flight.
#[derive(Clone, Copy)]
struct Plan {
    kit: Kit,
    /// Whether each part of the kit is kept until the body is nearly back at the takeoff's height.
    is_late: bool,
}

impl Sweep<'_> {
    /// Makes the flights of one manoeuvre, unless that has been done.
    pub fn make(&mut self, manoeuvre: Manoeuvre) {
        let (Manoeuvre { launch, is_late }, Self { jump, kit, .. }) = (manoeuvre, &*self);
        let (jump, kit, is_bare) = (*jump, *kit, *kit == Kit::default());
        if is_bare && is_late || self.made.contains(&manoeuvre) {
            return;
        }
        self.made.push(manoeuvre);
        (self.manoeuvre, self.effort) = (manoeuvre, 0);
        let positions = self.view.takeoffs(self.source, launch);
        let height = match launch {
            Launch::Jump | Launch::WallJump => jump.height,
            Launch::Bounce(height) => height * jump.height / self.view.physics().jump_height(),
            Launch::WalkOff if is_bare || is_late => return self.walk_off(positions),
            Launch::WalkOff if kit.air_jumps == 0 => return self.dash_off(positions),
            Launch::Fall | Launch::DropThrough if is_bare => return self.let_go(positions),
            Launch::WalkOff | Launch::Fall | Launch::DropThrough => return,
        };
        let input = (!matches!(launch, Launch::Bounce(_))).then_some(Input::Jump);
        let front = self.begin(positions, self.wait / 2, input);
        // A player on a ladder climbs to where a short hop would take them.
        let hops = is_bare
            && launch == Launch::Jump
            && self.view.physics().short_hops
            && !self.source.home.contains(self.source.first.shifted(0, -1));
        self.effort = 100 + u8::from(is_late);
        self.rise(front, height, Plan { kit, is_late }, hops);
    }

    fn dash_off(&mut self, positions: Interval) {
        // A dash that is level with the far edge may catch on it, so any other flight is easier.
        self.effort = 103;
        let front = self.begin(positions, 0, None);
        self.go_on(front, Plan { kit: self.kit, is_late: false });
    }

    /// Walks off an edge. The kit is used soon after, and wherever the body has come in under an overhang.
    fn walk_off(&mut self, positions: Interval) {
        let (front, kit) = (self.begin(positions, 0, None), self.kit);
        let blocks = self.view.blocks();
        let seconds = blocks.width as f32 / CELL as f32 / self.jump.speed;
        let front = self.steer(front, blocks.width, seconds, 0.0);
        let mut front = self.cross(front, -1, false);
        front.spans.clone().for_each(|index| self.spans[index as usize].waits = [self.wait; 2]);
        if kit == Kit::default() {
            self.fall(front, 0.0, None);
            return;
        }
        self.effort = 102;
        for depth in 2..=DEEPEST_USE {
            front = self.fall(front, 0.0, Some(0.125 - depth as f32));
            let is_sheltered = |index: u32| {
                let above = self.source.first.y + depth - 2;
                blocks.any(above, self.spans[index as usize].positions).intersects(Marks::SHUT)
            };
            if depth <= ALWAYS_USED || front.spans.clone().any(is_sheltered) {
                self.go_on(front.clone(), Plan { kit, is_late: false });
            }
        }
    }

    fn let_go(&mut self, positions: Interval) {
        let is_deliberate = self.manoeuvre.launch == Launch::DropThrough;
        let front = self.begin(positions, self.wait, is_deliberate.then_some(Input::DropThrough));
        let front = self.cross(front, -1, is_deliberate);
        let height = if is_deliberate { -0.125 } else { 0.0 };
        self.fall(Front { height, ..front }, height, None);
    }

    #[inline]
    fn bottom(&self, band: Band) -> f32 {
        band.bottom(self.view.blocks())
    }

    /// Makes a jump of some height, and with `hops` also lets go of it above each level.
    fn rise(&mut self, mut front: Front, height: f32, plan: Plan, hops: bool) {
        let (jump, top, effort) = (self.jump, front.height + height, self.effort);
        let time_between =
            |low: f32, high: f32| jump.drop_time(top - low) - jump.drop_time(top - high);
        while !front.spans.is_empty() {
            let limit = self.bottom(front.band.next(1)).min(top);
            for (release, late, rank) in
                hops.then(|| self.releases(&front, top)).into_iter().flatten().flatten()
            {
                if front.height < release && release <= limit {
                    self.effort = rank;
                    let hop =
                        self.drift(front.clone(), time_between(front.height, release), release);
                    self.hop(hop, late);
                    self.effort = effort;
                }
            }
            let seconds = time_between(front.height, limit);
            front = self.drift(front, seconds, limit);
            if limit >= top {
                return self.go_on(front, plan);
            }
            if !front.band.is_astride() {
                let mut stopped = self.under_ceilings(&front);
                // Right under a ceiling, a jump in the air would be wasted. A late plan falls anyway, and
                // would begin that fall from rest again.
                if plan.kit != Kit::default() && !(plan.is_late && limit > LATE) {
                    stopped = self.fall(stopped, limit, Some(self.bottom(front.band)));
                }
                // Each ceiling starts a flight of its own, so those branch only once more.
                let kit = Kit { air_jumps: plan.kit.air_jumps.min(1), ..plan.kit };
                self.go_on(stopped, Plan { kit, ..plan });
                front = self.cross(front, 1, false);
            } else {
                front.band = front.band.next(1);
                self.touch_walls(&front);
            }
        }
    }

    /// The heights near a front at which to let go of a jump, each with the height that a late player
    /// gets to, and its effort. One is a little above the level. Two are the last that keep the head out
    /// of something deadly. The last is so little above the level that the body sinks slowly enough to slip
    /// into a slot.
    fn releases(&self, front: &Front, top: f32) -> [Option<(f32, f32, u8)>; 4] {
        let (jump, blocks, level) = (self.jump, self.view.blocks(), front.band.level());
        let speed_at = |height: f32| jump.gravity * jump.drop_time(top - height);
        let easy = level as f32 + HOP_CLEARANCE;
        let late = easy + 0.125 + 2.0 * jump.tick * speed_at(easy);
        let under_hazard = |level: i32| {
            let (ceiling, row) = (level as f32 + blocks.headroom, self.source.first.y - level - 1);
            let is_near =
                |index: u32| blocks.is_deadly_near(row, self.spans[index as usize].positions);
            (ceiling < top && front.spans.clone().any(is_near)).then(|| {
                let window = jump.release_time() * speed_at(ceiling - 0.5);
                (((ceiling - window) * 8.0).floor() / 8.0, ceiling - 0.01, 104)
            })
        };
        let easy = (late < top).then_some((easy, late, 1 + level.min(90) as u8));
        let has_slot = |index: u32| {
            blocks.is_slot_near(self.source.first.y - level, self.spans[index as usize].positions)
        };
        let into_slot = (level > 0 && front.band.is_astride() && front.spans.clone().any(has_slot))
            .then(|| {
                let release = self.bottom(front.band) + 0.01;
                (release, release + jump.tick * speed_at(release), 105)
            });
        [easy, under_hazard(level), under_hazard(level + 1), into_slot.filter(|it| it.1 < top)]
    }

    /// Lets go of a jump, which may yet rise to `late`.
    fn hop(&mut self, front: Front, late: f32) {
        let blocks = self.view.blocks();
        let last_row = self.source.first.y - (late - blocks.headroom).ceil() as i32;
        let rows = last_row.max(-1)..self.rows(front.band)[1];
        let released = self.branch(&front, Some(Input::Release), |sweep, span, first| {
            let (left, right) = blocks.columns(span.positions).into_inner();
            let (mut open, end) = (left, right + 1);
            for x in left..=end {
                let is_notable = |y| blocks.at(Cell::new(x, y)).intersects(Marks::NOTABLE);
                if x == end || rows.clone().any(is_notable) {
                    sweep.keep_part(span, blocks.inside(open, x - 1), first);
                    open = x + 1;
                }
            }
        });
        // The earliest release leaves the least time in this band, and the latest in each one below.
        let bottom = self.bottom(front.band);
        let front = self.drift(released, self.jump.fall_time(front.height - bottom), bottom);
        self.fall(front, late, None);
    }

    /// Goes on from the top of a jump with the rest of a plan.
    fn go_on(&mut self, mut front: Front, Plan { kit, is_late }: Plan) {
        if front.spans.is_empty() {
            return;
        }
        if kit != Kit::default() && is_late && front.height > LATE {
            let top = front.height;
            front = self.fall(front, top, Some(LATE));
        }
        if let Some(air_jumps) = kit.air_jumps.checked_sub(1) {
            let front = self.press(&front, Input::AirJump);
            return self.rise(
                front,
                self.jump.air_height,
                Plan { kit: Kit { air_jumps, ..kit }, is_late },
                false,
            );
        }
        let top = front.height;
        if kit.has_dash {
            let (pressed, length) = (self.press(&front, Input::Dash), self.jump.dash);
            front = self.steer(
                pressed,
                (length * CELL as f32) as i32,
                length / self.jump.speed / DASH_FACTOR,
                top,
            );
            front = self.press(&front, Input::Release);
        }
        self.fall(front, top, None);
    }

    /// Goes on with a fall from `top`, to its end or `until` a height.
    fn fall(&mut self, mut front: Front, top: f32, until: Option<f32>) -> Front {
        while !front.spans.is_empty() {
            let bottom = self.bottom(front.band).min(front.height);
            let limit = until.map_or(bottom, |until| until.max(bottom));
            let seconds =
                self.jump.fall_time(top - limit) - self.jump.fall_time(top - front.height);
            front = match front.band.level() < DEEPEST_STEERING {
                true => self.steer(front, 0, seconds, limit),
                false => self.drift(front, seconds, limit),
            };
            if Some(limit) == until {
                break;
            }
            if !front.band.is_astride() {
                self.land(&front);
                self.touch_walls(&front);
                front = self.cross(front, -1, false);
            } else {
                front.band = front.band.next(-1);
            }
        }
        front
    }
}
