//! Finds where a flight surely ends, by carrying intervals of positions up and down the rows.
//!
//! The time in each [band](Band) is known, so an interval grows by so much, as far as the walls allow.
//! An end that met a wall first waits for a tick, since a game moves a body only so often.

use std::ops::Range;

use super::{
    SideView,
    abilities::Kit,
    band::Band,
    blocks::{CELL, EIGHTH, Interval, Marks, Stance},
    flight::Input,
    jump::{DASH_FACTOR, Jump},
    passage::{PassageId, Passages},
    source::{Launch, Source},
};
use crate::grid::Cell;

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

/// One stretch of a flight, within one band.
#[derive(Clone, Copy)]
pub struct Stage {
    pub band: Band,
    /// The time and the height of the feet at its end.
    pub time: f32,
    pub height: f32,
    /// How far the body can move sideways in it.
    pub reach: i32,
    pub input: Option<Input>,
}

/// The positions that a body can have at the end of a stage, after one passage.
#[derive(Clone, Copy)]
pub struct Span {
    pub positions: Interval,
    /// The reach that the left end and the right must forgo before they move again.
    waits: [i32; 2],
    pub passage: PassageId,
    /// The block of the exit or the liquid that ends the flight here.
    end: Option<Cell>,
    pub parent: Option<u32>,
    pub stage: u32,
}

/// A way to end a flight in a block.
#[derive(Clone, Copy)]
pub struct Landing {
    pub block: Cell,
    pub span: u32,
    pub passage: PassageId,
    pub positions: Interval,
    /// Whether the body gets only just on to the block, and then how much the flight asks of a player.
    pub effort: (bool, u8),
    pub launch: Launch,
}

/// The spans that a flight has come to.
#[derive(Clone)]
struct Front {
    spans: Range<u32>,
    band: Band,
    time: f32,
    height: f32,
}

/// What is still to be done in a flight.
#[derive(Clone, Copy)]
struct Plan {
    kit: Kit,
    /// Whether each part of the kit is kept until the body is nearly back at the takeoff's height.
    is_late: bool,
}

pub struct Sweep<'a> {
    view: SideView<'a>,
    pub source: Source,
    pub stages: Vec<Stage>,
    pub spans: Vec<Span>,
    pub landings: Vec<Landing>,
    pub passages: Passages,
    jump: Jump,
    /// The reach of one tick.
    wait: i32,
    /// The marks that end a flight.
    ends: Marks,
    launch: Launch,
    effort: u8,
}

impl<'a> Sweep<'a> {
    pub fn new(view: SideView<'a>, source: Source) -> Self {
        let jump = view.weak();
        let passed = view.blocks().at(source.first) & Marks::EXIT;
        Self {
            view,
            source,
            stages: Vec::with_capacity(128),
            spans: Vec::with_capacity(256),
            landings: Vec::with_capacity(64),
            passages: Passages::new(),
            jump,
            wait: (jump.tick * jump.speed * CELL as f32).ceil() as i32,
            ends: (Marks::LIQUID | Marks::EXIT).difference(passed),
            launch: Launch::Fall,
            effort: 0,
        }
    }

    /// Forgets the last flights but for their passages, and makes those that use the whole of a kit.
    pub fn fly(&mut self, jump: Jump, kit: Kit) {
        self.stages.clear();
        self.spans.clear();
        self.landings.clear();
        self.jump = jump;
        let is_bare = kit == Kit::default();
        for launch in self.view.launches(self.source) {
            (self.launch, self.effort) = (launch, 0);
            let positions = self.view.takeoffs(self.source, launch);
            let height = match launch {
                Launch::Jump | Launch::WallJump => jump.height,
                Launch::Bounce(height) => height * jump.height / self.view.physics().jump_height(),
                Launch::WalkOff => {
                    self.walk_off(positions, kit);
                    continue;
                }
                Launch::Fall | Launch::DropThrough if is_bare => {
                    self.let_go(positions);
                    continue;
                }
                Launch::Fall | Launch::DropThrough => continue,
            };
            let input = (!matches!(launch, Launch::Bounce(_))).then_some(Input::Jump);
            let front = self.begin(positions, self.wait / 2, input);
            // A player on a ladder climbs to where a short hop would take them.
            let hops = is_bare
                && launch == Launch::Jump
                && self.view.physics().short_hops
                && !self.source.home.contains(self.source.first.shifted(0, -1));
            for is_late in [false, true].into_iter().take(if is_bare { 1 } else { 2 }) {
                self.effort = 100 + u8::from(is_late);
                self.rise(front.clone(), height, Plan { kit, is_late }, hops);
            }
        }
    }

    fn begin(&mut self, positions: Interval, wait: i32, input: Option<Input>) -> Front {
        let mut front = Front { spans: 0..0, band: Band::TAKEOFF, time: 0.0, height: 0.0 };
        let stage = self.open_stage(&mut front, 0, input);
        let (waits, passage) = ([wait; 2], Passages::CLEAR);
        self.spans.push(Span { positions, waits, passage, end: None, parent: None, stage });
        self.closed(front)
    }

    /// Walks off an edge. The kit is used soon after, and wherever the body has come in under an overhang, and a
    /// dash also straight from the ground.
    fn walk_off(&mut self, positions: Interval, kit: Kit) {
        let (front, plan) = (self.begin(positions, 0, None), Plan { kit, is_late: false });
        if kit.has_dash && kit.air_jumps == 0 {
            // A dash that is level with the far edge may catch on it, so any other flight is easier.
            self.effort = 103;
            self.go_on(front.clone(), plan);
        }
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
                self.go_on(front.clone(), plan);
            }
        }
    }

    fn let_go(&mut self, positions: Interval) {
        let is_deliberate = self.launch == Launch::DropThrough;
        let front = self.begin(positions, self.wait, is_deliberate.then_some(Input::DropThrough));
        let front = self.cross(front, -1, is_deliberate);
        let height = if is_deliberate { -0.125 } else { 0.0 };
        self.fall(Front { height, ..front }, height, None);
    }

    /// The rows of the blocks that the feet and the head are in, in a band.
    #[inline]
    pub fn rows(&self, band: Band) -> [i32; 2] {
        band.rows(self.source.first.y)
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
    /// gets to, and its effort. One is a little above the level. The others are the last that keep the
    /// head out of something deadly.
    fn releases(&self, front: &Front, top: f32) -> [Option<(f32, f32, u8)>; 3] {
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
        [easy, under_hazard(level), under_hazard(level + 1)]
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

    /// Begins a stage, whose spans are those that are added until the front is closed.
    fn open_stage(&mut self, front: &mut Front, reach: i32, input: Option<Input>) -> u32 {
        let Front { band, time, height, .. } = *front;
        self.stages.push(Stage { band, time, height, reach, input });
        front.spans.start = self.spans.len() as u32;
        self.stages.len() as u32 - 1
    }

    fn closed(&self, front: Front) -> Front {
        Front { spans: front.spans.start..self.spans.len() as u32, ..front }
    }

    /// Makes a stage that takes no time. `each` is given a child of each span, and the index of the
    /// stage's first.
    fn branch(
        &mut self,
        front: &Front,
        input: Option<Input>,
        each: impl FnMut(&mut Self, Span, u32),
    ) -> Front {
        self.stage(front.clone(), 0, input, each)
    }

    #[inline]
    fn stage(
        &mut self,
        mut front: Front,
        reach: i32,
        input: Option<Input>,
        mut each: impl FnMut(&mut Self, Span, u32),
    ) -> Front {
        let parents = front.spans.clone();
        let stage = self.open_stage(&mut front, reach, input);
        for parent in parents {
            let span = self.spans[parent as usize];
            if span.end.is_none() {
                each(self, Span { parent: Some(parent), stage, ..span }, front.spans.start);
            }
        }
        self.closed(front)
    }

    fn press(&mut self, front: &Front, input: Input) -> Front {
        self.branch(front, Some(input), Self::keep)
    }

    /// Adds a span to the stage that begins with `first`, unless another covers it.
    #[inline]
    fn keep(&mut self, span: Span, first: u32) {
        if let Some(block) = span.end {
            self.spans.push(span);
            return self.note(self.spans.len() as u32 - 1, block, span.positions, false);
        }
        for other in &mut self.spans[first as usize..] {
            if other.passage == span.passage && other.end.is_none() {
                if other.positions.covers(span.positions) {
                    return;
                }
                if span.positions.covers(other.positions) {
                    return *other = span;
                }
            }
        }
        self.spans.push(span);
    }

    /// The part of a span within some positions. An end that is cut off must wait.
    #[inline]
    fn part(&self, span: Span, within: Interval) -> Option<Span> {
        let positions = span.positions.within(within)?;
        let wait = |side, old| {
            if positions.end(side) == span.positions.end(side) { old } else { self.wait }
        };
        Some(Span { positions, waits: [wait(-1, span.waits[0]), wait(1, span.waits[1])], ..span })
    }

    fn keep_part(&mut self, span: Span, within: Interval, first: u32) {
        if let Some(part) = self.part(span, within) {
            self.keep(part, first);
        }
    }

    /// A span once its body has entered a block, or `None` if it cannot.
    #[inline]
    fn entering(&mut self, span: Span, from: Cell, to: Cell) -> Option<Span> {
        let marks = self.view.blocks().at(to);
        if marks.intersects(Marks::SHUT) {
            return None;
        }
        let passage = self.passages.entering(span.passage, self.view, from, to)?;
        Some(Span { passage, end: span.end.or(marks.intersects(self.ends).then_some(to)), ..span })
    }

    fn drift(&mut self, front: Front, seconds: f32, height: f32) -> Front {
        match seconds > 0.0 {
            true => {
                self.steer(front, (seconds * self.jump.speed * CELL as f32) as i32, seconds, height)
            }
            false => front,
        }
    }

    /// Lets some seconds pass within a band, in which the body may move sideways.
    fn steer(&mut self, front: Front, reach: i32, seconds: f32, height: f32) -> Front {
        let rows = self.rows(front.band);
        if reach >= self.wait {
            self.catch_ladders(&front);
        }
        self.stage(
            Front { time: front.time + seconds, height, ..front },
            reach,
            None,
            |sweep, mut span, first| {
                for (side, index) in [(-1, 0), (1, 1)] {
                    let wait = span.waits[index];
                    let goal = span.positions.end(side) + side * (reach - wait).max(0);
                    span.waits[index] = (wait - reach).max(0);
                    span = sweep.spread(span, rows, side, goal, first);
                }
                sweep.keep(span, first);
            },
        )
    }

    /// Moves one end of a span toward a goal, as far as its passage stays the same.
    #[inline(always)]
    fn spread(&mut self, mut span: Span, rows: [i32; 2], side: i32, goal: i32, first: u32) -> Span {
        let blocks = self.view.blocks();
        let (mut x, last) =
            (blocks.column(span.positions.end(side), side), blocks.column(goal, side));
        while x != last {
            x += side;
            let marks = blocks.at(Cell::new(x, rows[0])) | blocks.at(Cell::new(x, rows[1]));
            if !marks.intersects(Marks::NOTABLE) {
                continue;
            }
            if marks.intersects(Marks::SHUT) || self.is_changed_by(span, x, rows, side, goal, first)
            {
                span.waits[usize::from(side > 0)] = self.wait;
                span.positions =
                    span.positions.with_end(side, blocks.overlapping(x).end(-side) - side);
                return span;
            }
        }
        Span { positions: span.positions.with_end(side, goal), ..span }
    }

    /// Whether a column stops a span or changes its passage. If it does the latter, another span goes on.
    fn is_changed_by(
        &mut self,
        span: Span,
        x: i32,
        rows: [i32; 2],
        side: i32,
        goal: i32,
        first: u32,
    ) -> bool {
        let (blocks, [feet, head]) = (self.view.blocks(), rows.map(|y| Cell::new(x, y)));
        let entered = (self.entering(span, feet.shifted(-side, 0), feet))
            .and_then(|span| self.entering(span, head.shifted(-side, 0), head));
        let Some(mut beyond) = entered else { return true };
        if (beyond.passage, beyond.end) == (span.passage, span.end) {
            return false;
        }
        beyond.positions = Interval::at(blocks.overlapping(x).end(-side));
        beyond.waits[usize::from(side < 0)] = self.wait;
        let well_in = blocks.inside(x, x).end(-side);
        let goal =
            if beyond.end.is_some() && side * goal > side * well_in { well_in } else { goal };
        let beyond = self.spread(beyond, rows, side, goal, first);
        self.keep(beyond, first);
        true
    }

    /// Goes from inside a level's blocks to astride those above (1) or below (-1).
    fn cross(&mut self, front: Front, way: i32, passes_platforms: bool) -> Front {
        let (blocks, y) = (self.view.blocks(), self.rows(front.band)[0]);
        let floor = if way < 0 && !passes_platforms { Marks::FLOOR } else { Marks::empty() };
        let front = Front { band: front.band.next(way), ..front };
        let is_clear = |span: &Span| {
            span.end.is_none()
                && !blocks.any(y - way, span.positions).intersects(Marks::NOTABLE)
                && (floor.is_empty() || !blocks.any(y, span.positions).intersects(floor))
        };
        if self.spans[front.spans.start as usize..front.spans.end as usize].iter().all(is_clear) {
            return front;
        }
        self.branch(&front, None, |sweep, span, first| sweep.cut(span, [y, y - way], floor, first))
    }

    /// Keeps the parts of a span that get from one row to the next, each with its passage.
    fn cut(&mut self, span: Span, rows: [i32; 2], floor: Marks, first: u32) {
        let blocks = self.view.blocks();
        let (left, last) = blocks.columns(span.positions).into_inner();
        let mut open = left;
        for x in left..=last {
            let [from, to] = rows.map(|y| Cell::new(x, y));
            let entered = match blocks.at(from).intersects(floor) {
                true => None,
                false if !blocks.at(to).intersects(Marks::NOTABLE) => continue,
                false => self.entering(span, from, to),
            };
            if entered.is_some_and(|it| (it.passage, it.end) == (span.passage, span.end)) {
                continue;
            }
            self.keep_part(span, blocks.inside(open, x - 1), first);
            open = x + 1;
            if let Some(part) = entered.and_then(|it| self.part(it, blocks.overlapping(x))) {
                self.cut(part, rows, floor, first);
            }
        }
        self.keep_part(span, blocks.inside(open, last), first);
    }

    /// The parts of a front, at the top of its blocks, whose rise a ceiling ends.
    fn under_ceilings(&mut self, front: &Front) -> Front {
        let (blocks, y) = (self.view.blocks(), self.rows(front.band)[0] - 1);
        let spans = &self.spans[front.spans.start as usize..front.spans.end as usize];
        if !spans.iter().any(|span| blocks.any(y, span.positions).contains(Marks::WALL)) {
            return Front { spans: 0..0, ..*front };
        }
        self.branch(front, None, |sweep, span, first| {
            let mut ceiling = None::<Interval>;
            let (start, last) = blocks.columns(span.positions).into_inner();
            for x in start..=last + 1 {
                if x <= last && blocks.at(Cell::new(x, y)).contains(Marks::WALL) {
                    let under = blocks.overlapping(x).grown(1 - EIGHTH);
                    ceiling = Some(Interval { first: ceiling.unwrap_or(under).first, ..under });
                } else if let Some(under) = ceiling.take() {
                    sweep.keep_part(span, under, first);
                }
            }
        })
    }

    /// Calls `each` with every span of a front and each block with some marks that its feet may be in.
    #[inline]
    fn for_blocks(
        &mut self,
        front: &Front,
        marks: Marks,
        each: impl Fn(&mut Self, u32, Interval, Cell),
    ) {
        let (blocks, y) = (self.view.blocks(), self.rows(front.band)[0]);
        for index in front.spans.clone() {
            let Span { positions, end, passage, .. } = self.spans[index as usize];
            if end.is_some() || !blocks.any(y, positions).intersects(marks) {
                continue;
            }
            let takes_nothing = self.passages.get(passage).gains.is_empty();
            for block in blocks.columns(positions).map(|x| Cell::new(x, y)) {
                if blocks.at(block).intersects(marks)
                    && !(takes_nothing && self.source.home.contains(block))
                {
                    each(self, index, positions, block);
                }
            }
        }
    }

    fn land(&mut self, front: &Front) {
        self.for_blocks(front, Marks::FLOOR | Marks::HATCH, |sweep, index, positions, block| {
            if sweep.view.blocks().at(block).stance() != Stance::Climbing {
                sweep.hold(index, positions, block);
            }
        });
    }

    fn catch_ladders(&mut self, front: &Front) {
        if self.view.blocks().has_ladders {
            self.for_blocks(front, Marks::LADDER, |sweep, index, positions, block| {
                if sweep.view.blocks().at(block).stance() == Stance::Climbing {
                    sweep.hold(index, positions, block);
                }
            });
        }
    }

    fn hold(&mut self, index: u32, positions: Interval, block: Cell) {
        let held = self.view.blocks().held(self.view.rules.map(), block);
        if let Some(positions) = positions.within(held) {
            let well_on = held.grown(-(3 * EIGHTH).min((held.last - held.first) / 2));
            self.note(index, block, positions, positions.within(well_on).is_none());
        }
    }

    /// Notes where a front, whose feet are on a level, touches a wall to jump from.
    fn touch_walls(&mut self, front: &Front) {
        if self.view.blocks().has_wall_jump {
            self.for_blocks(front, Marks::NEAR_WALL, |sweep, index, positions, block| {
                let inside = sweep.view.blocks().inside(block.x, block.x);
                let at_wall =
                    sweep.view.wall_beside(block).map(|side| Interval::at(inside.end(side)));
                if let Some(at_wall) = at_wall.filter(|&it| positions.covers(it)) {
                    sweep.note(index, block, at_wall, false);
                }
            });
        }
    }

    fn note(&mut self, span: u32, block: Cell, positions: Interval, is_narrow: bool) {
        let (passage, effort) = (self.spans[span as usize].passage, (is_narrow, self.effort));
        self.landings.push(Landing {
            block,
            span,
            passage,
            positions,
            effort,
            launch: self.launch,
        });
    }
}
