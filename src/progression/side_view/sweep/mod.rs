//! Finds where a flight surely ends, by carrying intervals of positions up and down the rows.
//!
//! The time in each [band](Band) is known, so an interval grows by so much, as far as the walls allow.
//! An end that met a wall first waits for a tick, since a game moves a body only so often.

mod landings;
mod manoeuvres;
mod stages;

use std::ops::Range;

use super::{
    SideView,
    abilities::Kit,
    band::Band,
    blocks::{CELL, Interval, Marks},
    flight::Input,
    jump::Jump,
    passage::{PassageId, Passages},
    source::{Launch, Source},
};
use crate::grid::{Bounds, Cell};

/// One way to leave a source.
#[derive(Clone, Copy, PartialEq)]
pub struct Manoeuvre {
    pub launch: Launch,
    /// Whether the kit is kept until the body is nearly back at the takeoff's height, or below it.
    pub is_late: bool,
}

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
    pub manoeuvre: Manoeuvre,
}

/// The spans that a flight has come to.
#[derive(Clone)]
struct Front {
    spans: Range<u32>,
    band: Band,
    time: f32,
    height: f32,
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
    kit: Kit,
    /// The manoeuvres whose flights are made, the one that is being made, and what it asks of a player.
    made: Vec<Manoeuvre>,
    manoeuvre: Manoeuvre,
    effort: u8,
    /// The blocks that the body was within in the flights that have been forgotten.
    forgotten: Bounds,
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
            kit: Kit::default(),
            made: Vec::new(),
            manoeuvre: Manoeuvre { launch: Launch::Fall, is_late: false },
            effort: 0,
            forgotten: Bounds::of(source.first),
        }
    }

    /// Forgets the last flights but for their passages. The next ones use the whole of a kit.
    pub fn prepare(&mut self, jump: Jump, kit: Kit) {
        self.forgotten = self.flown();
        self.stages.clear();
        self.spans.clear();
        self.landings.clear();
        self.made.clear();
        (self.jump, self.kit) = (jump, kit);
    }

    /// The blocks that the body has been within, in any flight so far.
    pub fn flown(&self) -> Bounds {
        let positions = self.spans.iter().map(|span| span.positions).reduce(Interval::hull);
        let bands = || self.stages.iter().map(|stage| stage.band);
        let (Some(positions), Some(low), Some(high)) = (positions, bands().min(), bands().max())
        else {
            return self.forgotten;
        };
        self.forgotten
            .joined(self.view.blocks().swept(positions, [self.rows(low)[0], self.rows(high)[1]]))
    }

    /// Makes every flight of a jump that uses the whole of a kit, and forgets all others.
    pub fn fly(&mut self, jump: Jump, kit: Kit) {
        self.prepare(jump, kit);
        self.make_all();
    }

    /// Makes the flights of each manoeuvre that has not been made yet.
    pub fn make_all(&mut self) {
        for launch in self.view.launches(self.source) {
            for is_late in [false, true] {
                self.make(Manoeuvre { launch, is_late });
            }
        }
    }

    /// The rows of the blocks that the feet and the head are in, in a band.
    #[inline]
    pub fn rows(&self, band: Band) -> [i32; 2] {
        band.rows(self.source.first.y)
    }
}
