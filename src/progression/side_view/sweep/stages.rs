//! Takes the spans of a flight through one stage, as far as the blocks allow.

use super::{Front, Span, Stage, Sweep};
use crate::{
    grid::Cell,
    progression::side_view::{
        band::Band,
        blocks::{CELL, EIGHTH, Interval, Marks},
        flight::Input,
        passage::Passages,
    },
};

impl Sweep<'_> {
    pub(super) fn begin(&mut self, positions: Interval, wait: i32, input: Option<Input>) -> Front {
        let mut front = Front { spans: 0..0, band: Band::TAKEOFF, time: 0.0, height: 0.0 };
        let stage = self.open_stage(&mut front, 0, input);
        let (waits, passage) = ([wait; 2], Passages::CLEAR);
        self.spans.push(Span { positions, waits, passage, end: None, parent: None, stage });
        self.closed(front)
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
    pub(super) fn branch(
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

    pub(super) fn press(&mut self, front: &Front, input: Input) -> Front {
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

    pub(super) fn keep_part(&mut self, span: Span, within: Interval, first: u32) {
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

    pub(super) fn drift(&mut self, front: Front, seconds: f32, height: f32) -> Front {
        match seconds > 0.0 {
            true => {
                self.steer(front, (seconds * self.jump.speed * CELL as f32) as i32, seconds, height)
            }
            false => front,
        }
    }

    /// Lets some seconds pass within a band, in which the body may move sideways.
    pub(super) fn steer(&mut self, front: Front, reach: i32, seconds: f32, height: f32) -> Front {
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
    pub(super) fn cross(&mut self, front: Front, way: i32, passes_platforms: bool) -> Front {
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
    pub(super) fn under_ceilings(&mut self, front: &Front) -> Front {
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
}
