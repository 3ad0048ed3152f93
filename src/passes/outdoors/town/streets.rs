//! Plans a town's streets: one up and down through the square, and others across it. Only those parts that
//! lead to a building are paved.

use rustc_hash::FxHashSet;

use crate::{
    grid::{Block, Bounds, Cell},
    level::{Map, Note, Recorder, TileId, Tone},
    passes::{Cx, outdoors::ground::Ground},
    random::Stream,
};

/// How often a street shifts aside by a cell.
const JOG: f32 = 0.1;
/// The cells between the back of a building and the street behind it.
const BACK_YARD: i32 = 2;
/// By up to how many steps a lot may be taken before one that is nearer to the square.
const SPRAWL: u32 = 6;

/// One step along a street, or the square.
struct Section {
    cells: Vec<Cell>,
    /// The index of the next section toward the square.
    parent: usize,
    is_paved: bool,
}

pub struct Streets {
    /// The square comes first.
    sections: Vec<Section>,
    cells: FxHashSet<Cell>,
    middle: Cell,
}

/// What the streets are planned with.
struct Surveyor<'a> {
    map: &'a Map,
    ground: &'a Ground,
    /// A cell of the town's region.
    middle: Cell,
    width: i32,
    /// The most steps that a street runs.
    reach: usize,
}

impl Surveyor<'_> {
    fn can_pave(&self, cell: Cell) -> bool {
        self.ground.is_beside(self.map, self.middle, cell)
            && self.map.can_change(cell)
            && !self.ground.is_built(cell)
            && !self.map.tile(cell).flows()
    }
}

impl Streets {
    /// Plans streets of a `width`, far enough apart for lots of a `depth`, and long enough for a `count` of those.
    pub fn plan(
        cx: &mut Cx,
        ground: &Ground,
        square: Bounds,
        (width, depth, count): (i32, i32, u32),
    ) -> Self {
        let (middle, pitch) = (square.middle(), depth + width + BACK_YARD);
        let reach = (pitch as f32 * (1.0 + (count as f32).sqrt())) as usize;
        let (surveyor, rng) =
            (Surveyor { map: &cx.map, ground, middle, width, reach }, &mut cx.rng);
        let cells = Vec::from_iter(square.cells().filter(|&cell| surveyor.can_pave(cell)));
        let mut streets = Self {
            cells: cells.iter().copied().collect(),
            sections: vec![Section { cells, parent: 0, is_paved: false }],
            middle,
        };
        let (high_street, ends) = (
            square.max.y + 1 - width - rng.between(0, 1),
            [square.min.x, square.max.x + 1 - width],
        );
        for (side, x) in [(0, square.max.x + 1), (2, square.min.x - 1)] {
            streets.run(&surveyor, (Cell::new(x, high_street), side), 0, rng);
        }
        for (side, y) in [(1, square.max.y + 1), (3, square.min.y - 1)] {
            let first = Cell::new(ends[rng.index(2)], y);
            for section in streets.run(&surveyor, (first, side), 0, rng) {
                let fork = streets.sections[section].cells[0];
                if (fork.y - high_street) % pitch == 0 && (fork.y - square.min.y).abs() > width {
                    streets.run(&surveyor, (fork.shifted(width, 0), 0), section, rng);
                    streets.run(&surveyor, (fork.shifted(-1, 0), 2), section, rng);
                }
            }
        }
        streets
    }

    /// Adds a street from a cell toward a side of a square, as far as the ground allows. Returns its sections.
    fn run(
        &mut self,
        surveyor: &Surveyor,
        (mut first, side): (Cell, usize),
        mut parent: usize,
        rng: &mut Stream,
    ) -> std::ops::Range<usize> {
        let (start, (dx, dy)) = (self.sections.len(), [(1, 0), (0, 1), (-1, 0), (0, -1)][side]);
        let brush = Block { width: surveyor.width, height: surveyor.width };
        for step in 0..surveyor.reach {
            let cells = Vec::from_iter(brush.row(first, side));
            if !cells.iter().all(|&cell| surveyor.can_pave(cell)) {
                break;
            }
            self.cells.extend(&cells);
            self.sections.push(Section { cells, parent, is_paved: false });
            parent = self.sections.len() - 1;
            let jog = if step % 4 == 3 && surveyor.width > 1 && rng.chance(4.0 * JOG) {
                2 * rng.between(0, 1) - 1
            } else {
                0
            };
            first = Block::aside(first.shifted(dx, dy), side, jog);
        }
        start..self.sections.len()
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// Each cell of the streets with the index of its section, roughly from the square outward.
    pub fn fronts(&self, rng: &mut Stream) -> Vec<(Cell, usize)> {
        let sections = self.sections.iter().enumerate();
        let mut fronts = Vec::from_iter(
            sections.flat_map(|(index, it)| it.cells.iter().map(move |&cell| (cell, index))),
        );
        let away = |cell: Cell| cell.x.abs_diff(self.middle.x) + cell.y.abs_diff(self.middle.y);
        fronts.sort_by_cached_key(|&(cell, _)| away(cell) + rng.below(SPRAWL));
        fronts
    }

    pub fn pave_square(&mut self, map: &mut Recorder, tile: TileId) {
        self.pave_to(map, 0, tile);
        map.milestone(|_| {
            let planned =
                self.sections[1..].iter().flat_map(|section| section.cells.iter().copied());
            Note::new("Pave the square, and plan the streets").mark(Tone::Weighed, planned)
        });
    }

    /// Paves the way from the square to a section, and a step beyond.
    pub fn pave_to(&mut self, map: &mut Recorder, section: usize, tile: TileId) {
        let goes_on = section > 0
            && self.sections.get(section + 1).is_some_and(|next| next.parent == section);
        let mut index = section + usize::from(goes_on);
        while !std::mem::replace(&mut self.sections[index].is_paved, true) {
            self.sections[index].cells.iter().for_each(|&cell| map.set_tile(cell, tile));
            index = self.sections[index].parent;
        }
    }
}
