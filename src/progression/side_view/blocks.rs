//! The map as a body meets it.
//!
//! A *block* is the fewest cells that hold the body, and is named by its bottom left cell. Among
//! blocks, every body is at most one wide and one tall: it is inside one, or astride two or four.

use bitflags::bitflags;

use super::abilities::Abilities;
use crate::{
    grid::{Bounds, Cell},
    level::{Ability, Map, Slope, Tile},
    progress::{checkpoint, paced},
    progression::{Rules, rules::Footing},
};

/// The units of a horizontal position in one cell. A position is that of the body's left side.
pub const CELL: i32 = 256;
pub const EIGHTH: i32 = CELL / 8;

bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Marks: u16 {
        const WALL = 1;
        /// It has a solid cell with upright sides, which the map's edge and a slope are not.
        const FACE = 1 << 1;
        const DEADLY = 1 << 2;
        /// Entering it may need something, or give something.
        const SPECIAL = 1 << 3;
        const EXIT = 1 << 4;
        const LIQUID = 1 << 5;
        const HURTS = 1 << 6;
        /// Something under it holds the feet, whatever the player has.
        const FLOOR = 1 << 7;
        /// Something under it holds the feet for as long as it is shut.
        const HATCH = 1 << 8;
        const SPRING = 1 << 9;
        const LADDER = 1 << 10;
        /// Its only floor is the top of a slope that rises to this side.
        const SLOPE_RIGHT = 1 << 11;
        const SLOPE_LEFT = 1 << 12;
        /// It has a ladder, or is so near below one that the body's middle may get to that.
        const NEAR_LADDER = 1 << 13;
        /// A body in it, or on its way up to it, may touch something to make a wall jump from.
        const NEAR_WALL = 1 << 14;

        const SHUT = Self::WALL.bits() | Self::DEADLY.bits();
        const SLOPE = Self::SLOPE_RIGHT.bits() | Self::SLOPE_LEFT.bits();
        /// A flight does not simply go on through it.
        const NOTABLE =
            Self::SHUT.bits() | Self::SPECIAL.bits() | Self::EXIT.bits() | Self::LIQUID.bits();
    }
}

impl Marks {
    /// The mark of a slope that rises toward a side, which is 1 or -1.
    pub fn slope(side: i32) -> Self {
        if side > 0 { Self::SLOPE_RIGHT } else { Self::SLOPE_LEFT }
    }

    #[inline]
    pub fn stance(self) -> Stance {
        match self {
            _ if self.intersects(Self::SHUT) => Stance::Nowhere,
            _ if self.contains(Self::LIQUID) => Stance::Swimming,
            _ if self.contains(Self::SPRING) => Stance::Bouncing,
            _ if self.contains(Self::FLOOR) => Stance::Standing,
            _ if self.contains(Self::LADDER) => Stance::Climbing,
            _ if self.contains(Self::HATCH) => Stance::OnHatch,
            _ => Stance::Airborne,
        }
    }
}

/// What a body does that is in a block.
#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    /// No living body is there.
    Nowhere,
    Standing,
    OnHatch,
    Climbing,
    Swimming,
    Bouncing,
    Airborne,
}

/// The positions from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub first: i32,
    pub last: i32,
}

impl Interval {
    #[inline]
    pub fn at(position: i32) -> Self {
        Self { first: position, last: position }
    }

    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let (first, last) = (self.first.max(other.first), self.last.min(other.last));
        (first <= last).then_some(Self { first, last })
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    /// The least interval that covers both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self { first: self.first - by, last: self.last + by }
    }

    #[inline]
    pub fn nearest(self, position: i32) -> i32 {
        position.clamp(self.first, self.last)
    }

    /// Its end on a side, which is 1 or -1.
    #[inline]
    pub fn end(self, side: i32) -> i32 {
        if side > 0 { self.last } else { self.first }
    }

    #[inline]
    pub fn with_end(self, side: i32, end: i32) -> Self {
        if side > 0 { Self { last: end, ..self } } else { Self { first: end, ..self } }
    }
}

pub struct Blocks {
    /// The marks row by row, with a border of wall, and the deadly abyss below.
    marks: Vec<Marks>,
    stride: i32,
    /// The columns and the rows of a block.
    pub span: (i32, i32),
    /// The body's width, rounded up to eighths of a cell, and the part of that in its last column.
    pub full_width: i32,
    pub width: i32,
    /// How far the body can rise in its block before it is astride two.
    pub headroom: f32,
    /// The height of the body's middle above its feet.
    pub middle: f32,
    pub has_ladders: bool,
    pub has_wall_jump: bool,
}

impl Blocks {
    pub fn of(rules: &Rules, abilities: &Abilities, exit: Option<Cell>) -> Self {
        let (map, span) = (rules.map(), rules.map().body.span());
        let full_width = (map.body.width * 8.0).ceil() as i32 * EIGHTH;
        let stride = map.grid.width + 2;
        let mut blocks = Self {
            marks: vec![Marks::WALL; stride as usize * (map.grid.height + 2) as usize],
            stride,
            span,
            full_width,
            width: full_width - (span.0 - 1) * CELL,
            headroom: span.1 as f32 - map.body.height,
            middle: map.body.height / 2.0,
            has_ladders: map.tiles.all().iter().any(Tile::is_ladder),
            has_wall_jump: abilities.needs(Ability::WallJump).is_some(),
        };
        blocks.mark_cells(rules, abilities);
        exit.into_iter().for_each(|exit| *blocks.at_mut(exit) |= Marks::EXIT);
        blocks.widen_to_blocks(map);
        for y in paced(0..map.grid.height) {
            for cell in (0..map.grid.width).map(|x| Cell::new(x, y)) {
                if !blocks.at(cell).intersects(Marks::SHUT) {
                    let holds = blocks.holds(rules, cell);
                    *blocks.at_mut(cell) |= holds;
                }
            }
        }
        blocks.mark_surroundings(map);
        blocks
    }

    fn mark_cells(&mut self, rules: &Rules, abilities: &Abilities) {
        let (map, swim) = (rules.map(), abilities.needs(Ability::Swim));
        let marks_of = |tile: &Tile| {
            let when_solid = match tile {
                _ if tile.deadly || tile.is_hazard() => Marks::DEADLY,
                _ if tile.slope.is_some() => Marks::WALL,
                _ => Marks::WALL | Marks::FACE,
            };
            let when_open = match (tile.liquid, swim) {
                (false, _) => Marks::empty(),
                (true, None) => Marks::DEADLY,
                (true, Some(None)) => Marks::LIQUID,
                (true, Some(Some(_))) => Marks::LIQUID | Marks::SPECIAL,
            };
            [when_solid, if tile.harm() > 0 { when_open | Marks::HURTS } else { when_open }]
        };
        let of_tile = Vec::from_iter(map.tiles.all().iter().map(marks_of));
        let mut rows = self.marks.chunks_mut(self.stride as usize).skip(1);
        for ((tiles, terrain), row) in
            paced(map.cells().rows().zip(rules.terrain.rows())).zip(&mut rows)
        {
            for ((tile, terrain), marks) in tiles.iter().zip(terrain).zip(&mut row[1..]) {
                let [when_solid, when_open] = of_tile[usize::from(tile.0)];
                *marks = match terrain {
                    Footing::Solid => when_solid,
                    Footing::Plain => when_open,
                    Footing::Special => when_open | Marks::SPECIAL,
                };
            }
        }
        rows.for_each(|abyss| abyss.fill(Marks::DEADLY));
        // A player has no item yet that would make the start safe, or open a door that they begin in.
        for cell in map.start().into_iter().flat_map(|start| map.body.standing_on(start).cells()) {
            let tile = map.cells().get(cell).map(|tile| &map.tiles[tile]);
            if tile.is_some_and(|tile| tile.deadly || tile.liquid && swim != Some(None)) {
                *self.at_mut(cell) = Marks::DEADLY;
            } else if tile.is_some() && is_shut_at_first(rules, cell) {
                *self.at_mut(cell) = Marks::WALL | Marks::FACE;
            }
        }
        for cell in paced(map.entities()).filter(|it| it.is_solid()).flat_map(|prop| prop.covered())
        {
            if rules.terrain(cell) == Footing::Solid {
                *self.at_mut(cell) = Marks::WALL | Marks::FACE;
            }
        }
    }

    /// Gives each block the marks of all its cells.
    fn widen_to_blocks(&mut self, map: &Map) {
        let stride = self.stride as usize;
        let rows = stride..stride * (map.grid.height as usize + 1);
        for _ in 1..self.span.0 {
            for row in paced(self.marks[rows.clone()].chunks_mut(stride)) {
                for x in 1..stride - 1 {
                    let right = row[x + 1];
                    row[x] |= right;
                }
            }
        }
        for _ in 1..self.span.1 {
            checkpoint();
            for index in rows.clone().rev() {
                self.marks[index] = self.marks[index] | self.marks[index - stride];
            }
        }
    }

    /// The marks for what holds a body in an open block.
    fn holds(&self, rules: &Rules, block: Cell) -> Marks {
        let (map, mut marks, mut slopes) = (rules.map(), Marks::empty(), Marks::empty());
        for own in (0..self.span.0).map(|dx| block.shifted(dx, 0)) {
            let (below, is_on_ladder) = (own.shifted(0, 1), map.tile(own).is_ladder());
            if is_on_ladder && self.grip(own.x).within(self.inside(block.x, block.x)).is_some() {
                marks |= Marks::LADDER;
            }
            let Some(tile) = map.cells().get(below).map(|tile| &map.tiles[tile]) else { continue };
            let kills = tile.deadly || tile.is_hazard();
            match (rules.terrain(below), tile.slope) {
                (Footing::Solid, _) if kills && !map.has_solid_on(below) => {}
                (Footing::Solid, Some(Slope::Right)) if own.x == block.x + self.span.0 - 1 => {
                    slopes = Marks::SLOPE_RIGHT;
                }
                (Footing::Solid, Some(Slope::Left)) if own.x == block.x => {
                    slopes = Marks::SLOPE_LEFT
                }
                (Footing::Solid, _) if tile.spring().is_some() => {
                    marks |= Marks::FLOOR | Marks::SPRING
                }
                (Footing::Solid, _) => marks |= Marks::FLOOR,
                _ if tile.platform && !tile.deadly || tile.is_ladder() && !is_on_ladder => {
                    marks |= Marks::FLOOR;
                }
                (Footing::Plain, _) => {}
                (Footing::Special, _) => match rules.opening(own, below) {
                    None => marks |= Marks::FLOOR,
                    Some(literals) if literals.is_empty() => {}
                    Some(_) => marks |= Marks::HATCH,
                },
            }
        }
        if marks.contains(Marks::FLOOR) || slopes.is_empty() {
            return marks;
        }
        marks | slopes | Marks::FLOOR
    }

    fn mark_surroundings(&mut self, map: &Map) {
        let Self { has_ladders, has_wall_jump, .. } = *self;
        for cell in paced(map.grid.cells()).take_while(|_| has_ladders || has_wall_jump) {
            if self.at(cell).contains(Marks::LADDER) {
                let rows = (self.middle as i32 + 1).min(map.grid.height - 1 - cell.y);
                (0..=rows).for_each(|dy| *self.at_mut(cell.shifted(0, dy)) |= Marks::NEAR_LADDER);
            }
            let is_wall =
                |side| self.at(cell.shifted(side, 0)).intersects(Marks::FACE | Marks::SPECIAL);
            if has_wall_jump
                && !self.at(cell).intersects(Marks::SHUT)
                && (is_wall(1) || is_wall(-1))
            {
                (0..=1).for_each(|dy| *self.at_mut(cell.shifted(0, -dy)) |= Marks::NEAR_WALL);
            }
        }
    }

    /// The marks of a block within the map or its border.
    #[inline]
    pub fn at(&self, block: Cell) -> Marks {
        self.marks[((block.y + 1) * self.stride + block.x + 1) as usize]
    }

    fn at_mut(&mut self, block: Cell) -> &mut Marks {
        &mut self.marks[((block.y + 1) * self.stride + block.x + 1) as usize]
    }

    /// The marks that any block of a row has which the body overlaps in some positions.
    #[inline]
    pub fn any(&self, y: i32, positions: Interval) -> Marks {
        let (row, columns) = ((y + 1) * self.stride + 1, self.columns(positions));
        let marks = &self.marks[(row + columns.start()) as usize..=(row + columns.end()) as usize];
        marks.iter().fold(Marks::empty(), |all, &marks| all | marks)
    }

    /// Whether a row has a deadly block within two cells of some positions.
    pub fn is_deadly_near(&self, y: i32, positions: Interval) -> bool {
        let near = positions.grown(2 * CELL).within(self.inside(0, self.stride - 3));
        y >= 0 && near.is_some_and(|near| self.any(y, near).contains(Marks::DEADLY))
    }

    /// Whether a row has a block beside some positions that is ground with a ceiling right over it.
    pub fn is_slot_near(&self, y: i32, positions: Interval) -> bool {
        [-1, 1].into_iter().any(|side| {
            let block = Cell::new(self.column(positions.end(side), side) + side, y);
            self.at(block).contains(Marks::FLOOR)
                && self.at(block.shifted(0, -1)).contains(Marks::WALL)
        })
    }

    pub fn cells(&self, block: Cell) -> Bounds {
        Bounds { min: block.shifted(0, 1 - self.span.1), max: block.shifted(self.span.0 - 1, 0) }
    }

    /// The column of the block that the body's edge on a side is in.
    #[inline]
    pub fn column(&self, position: i32, side: i32) -> i32 {
        (position + if side > 0 { self.width - 1 } else { 0 }) >> CELL.ilog2()
    }

    /// The columns of the blocks that the body overlaps in any of some positions.
    #[inline]
    pub fn columns(&self, positions: Interval) -> std::ops::RangeInclusive<i32> {
        self.column(positions.first, -1)..=self.column(positions.last, 1)
    }

    /// The blocks that the body overlaps in some positions, with its feet and its head in two rows.
    #[inline]
    pub fn swept(&self, positions: Interval, [feet, head]: [i32; 2]) -> Bounds {
        let (left, right) = self.columns(positions).into_inner();
        Bounds { min: Cell::new(left, head), max: Cell::new(right, feet) }
    }

    /// The positions in which the body overlaps only the blocks of some columns.
    #[inline]
    pub fn inside(&self, first: i32, last: i32) -> Interval {
        Interval { first: first * CELL, last: (last + 1) * CELL - self.width }
    }

    /// The positions in which the body overlaps the block of a column.
    #[inline]
    pub fn overlapping(&self, x: i32) -> Interval {
        self.inside(x, x).grown(self.width - 1)
    }

    /// The positions in which the body's middle is in a column of cells.
    fn grip(&self, x: i32) -> Interval {
        let first = x * CELL - self.full_width / 2;
        Interval { first, last: first + CELL - 1 }
    }

    /// The positions in which the ground, the ladder or the spring of a block is sure to hold a body.
    pub fn held(&self, map: &Map, block: Cell) -> Interval {
        let (marks, inside) = (self.at(block), self.inside(block.x, block.x));
        if marks.stance() == Stance::Climbing {
            let ladders = (block.x..block.x + self.span.0)
                .filter(|&x| map.tile(Cell::new(x, block.y)).is_ladder());
            let grip = ladders.map(|x| self.grip(x)).find(|grip| grip.within(inside).is_some());
            return grip.map_or(inside, |grip| Interval { last: grip.last + 1 - EIGHTH, ..grip });
        }
        if marks.contains(Marks::SPRING) {
            return Interval::at(inside.first.midpoint(inside.last));
        }
        [1, -1].into_iter().fold(self.overlapping(block.x), |held, side| {
            if marks.contains(Marks::slope(-side)) {
                held.with_end(side, inside.end(-side))
            } else if self.at(block.shifted(side, 0)).contains(Marks::SPRING) {
                held.with_end(side, inside.end(side))
            } else {
                held
            }
        })
    }

    /// The position of a body that stays in a block.
    pub fn rest(&self, map: &Map, block: Cell) -> i32 {
        let inside = self.inside(block.x, block.x);
        let middle = inside.first.midpoint(inside.last);
        match self.at(block).stance() {
            Stance::Standing => self.held(map, block).nearest(middle),
            Stance::Climbing => {
                let held = self.held(map, block);
                inside.nearest(held.first.midpoint(held.last + EIGHTH))
            }
            _ => middle,
        }
    }
}

/// Whether a cell stops a player who has nothing yet, from whichever side they come.
fn is_shut_at_first(rules: &Rules, cell: Cell) -> bool {
    let map = rules.map();
    let door = map.entity_at(cell).map(|id| &map.entities()[id]);
    let is_shut = door.is_some_and(|it| {
        it.is_barrier() && !it.role.is_directed() && it.open_when() != Some(false)
    });
    rules.terrain(cell) == Footing::Special && (is_shut || map.tile(cell).needs.is_some())
}
