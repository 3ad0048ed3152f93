//! The places that flights begin from, and how each kind sends a body off.

use super::{
    SideView,
    abilities::Kit,
    blocks::{Interval, Marks, Stance},
};
use crate::{
    grid::{Bounds, Cell},
    level::Ability,
    progression::fact::Literal,
};

/// A ledge or a ladder is cut at multiples of this, so that each part of it has flights nearby.
pub const LONGEST_PART: i32 = 16;
/// No flight comes down further than this from where it began, on the same ledge.
const LONGEST_HOME: i32 = 128;
/// On a ladder or in a liquid, a jump in the air or a dash is tried from one block in this many.
const KIT_SPACING: i32 = 3;

/// Blocks of one row, among which a player walks freely. Anything but plain ground is one block.
#[derive(Clone, Copy)]
pub struct Source {
    pub first: Cell,
    pub last: Cell,
    /// The whole ledge or ladder. A flight that ends on it and takes nothing is pointless.
    pub home: Bounds,
}

/// How a flight begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Launch {
    WalkOff,
    /// Lets go of a ladder, or has nothing to stand on.
    Fall,
    DropThrough,
    Jump,
    WallJump,
    /// A spring throws the body this high.
    Bounce(f32),
}

impl<'a> SideView<'a> {
    /// Whether a block and its neighbour are parts of one plain ledge, or of one plain ladder.
    #[inline]
    fn are_joined(self, block: Cell, near: Cell) -> bool {
        let [own, other] = [block, near].map(|it| self.blocks().at(it));
        let is_plain =
            |marks: Marks| !marks.intersects(Marks::NOTABLE | Marks::SPRING | Marks::SLOPE);
        let stance = if block.y == near.y { Stance::Standing } else { Stance::Climbing };
        [own, other].into_iter().all(|marks| is_plain(marks) && marks.stance() == stance)
            && own.contains(Marks::HURTS) == other.contains(Marks::HURTS)
    }

    /// The last block of a ledge or a ladder in a direction, within some steps.
    #[inline]
    fn end_of(self, mut block: Cell, (dx, dy): (i32, i32), steps: i32) -> Cell {
        for _ in 0..steps {
            if !self.are_joined(block, block.shifted(dx, dy)) {
                break;
            }
            block = block.shifted(dx, dy);
        }
        block
    }

    /// The first block of the source that a block is in.
    #[inline]
    pub(super) fn first_of(self, block: Cell) -> Cell {
        self.end_of(block, (-1, 0), block.x % LONGEST_PART)
    }

    /// One block that stands for all those of a part of a ledge, a ladder or a liquid's surface.
    pub(super) fn group_of(self, block: Cell) -> Cell {
        let is_liquid =
            |&x: &i32| self.blocks().at(Cell::new(x, block.y)).stance() == Stance::Swimming;
        match self.blocks().at(block).stance() {
            Stance::Climbing => self.end_of(block, (0, -1), block.y % LONGEST_PART),
            Stance::Swimming => {
                let columns = (block.x - block.x % LONGEST_PART..=block.x).rev();
                Cell::new(columns.take_while(is_liquid).last().unwrap_or(block.x), block.y)
            }
            _ => self.first_of(block),
        }
    }

    /// How many blocks the part of a ladder has whose top is a block. Anything else counts as one.
    pub(super) fn rungs(self, top: Cell) -> i32 {
        self.end_of(top, (0, 1), LONGEST_PART - 1 - top.y % LONGEST_PART).y - top.y + 1
    }

    /// The kits that sure flights from a source are made with, each with what it needs. Along a ladder or
    /// the surface of a liquid, the flights from one block are much like those from the next.
    pub(super) fn sure_kits(self, source: Source) -> &'a [(Kit, Vec<Literal>)] {
        let (Cell { x, y }, kits) = (source.first, &self.compiled.sure_kits);
        let is_swimming = |dx| self.stance(source.first.shifted(dx, 0)) == Stance::Swimming;
        let is_between = match self.stance(source.first) {
            _ if self.launches(source).next().is_none() => return &[],
            Stance::Climbing => y % KIT_SPACING != 0 && y != source.home.min.y,
            Stance::Swimming => x % KIT_SPACING != 0 && is_swimming(-1) && is_swimming(1),
            _ => false,
        };
        if is_between { &kits[..1] } else { kits }
    }

    pub(super) fn source(self, first: Cell) -> Source {
        let last = self.end_of(first, (1, 0), LONGEST_PART - 1 - first.x % LONGEST_PART);
        let ends =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|way| self.end_of(first, way, LONGEST_HOME));
        Source { first, last, home: ends.into_iter().fold(Bounds::of(first), Bounds::including) }
    }

    /// Whether a body in a block of liquid has any way out but to swim on.
    pub(super) fn is_at_surface(self, block: Cell) -> bool {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(|(dx, dy)| {
            let near = self.blocks().at(block.shifted(dx, dy));
            near.contains(Marks::EXIT) || !near.intersects(Marks::SHUT | Marks::LIQUID)
        })
    }

    pub(super) fn launches(self, source: Source) -> impl Iterator<Item = Launch> {
        use Launch::{Bounce, DropThrough, Fall, Jump, WalkOff, WallJump};
        let launches = match self.blocks().at(source.first).stance() {
            Stance::Standing => {
                [Some(WalkOff), self.physics().drop_through.then_some(DropThrough), Some(Jump)]
            }
            Stance::OnHatch => [Some(Fall), Some(WalkOff), Some(Jump)],
            Stance::Swimming if !self.is_at_surface(source.first) => [None; 3],
            Stance::Climbing | Stance::Swimming => [Some(Fall), Some(Jump), None],
            Stance::Bouncing => [Some(Bounce(self.throw(source.first))), None, None],
            Stance::Airborne => {
                [Some(Fall), self.wall_beside(source.first).map(|_| WallJump), None]
            }
            Stance::Nowhere => [None; 3],
        };
        launches.into_iter().flatten()
    }

    /// How high the springs under a block throw a body.
    pub(super) fn throw(self, block: Cell) -> f32 {
        let below = (0..self.blocks().span.0).map(|dx| self.rules.map().tile(block.shifted(dx, 1)));
        below.filter_map(|tile| tile.spring()).fold(0.0, f32::max)
    }

    /// The side of the wall, if a block in the air is one that sure wall jumps are made from. Those
    /// are at the top of each wall, and within a jump of each other down it.
    #[inline]
    pub(super) fn wall_beside(self, block: Cell) -> Option<i32> {
        let blocks = self.blocks();
        if !blocks.at(block).contains(Marks::NEAR_WALL)
            || blocks.at(block).stance() != Stance::Airborne
        {
            return None;
        }
        let is_wall = |side, dy| blocks.at(block.shifted(side, dy)).contains(Marks::FACE);
        let side = [-1, 1].into_iter().find(|&side| is_wall(side, 0))?;
        let spacing = (self.weak().height as i32).max(1);
        (block.y % spacing == 0 || !is_wall(side, -1)).then_some(side)
    }

    /// What a wall jump needs of a player, in a level that has one.
    pub(super) fn wall_jump(self) -> Option<Literal> {
        self.abilities().needs(Ability::WallJump).flatten()
    }

    /// The position of a body that stays in a block, or comes to it for a moment.
    pub(super) fn position_in(self, block: Cell) -> i32 {
        match (self.compiled.start, self.wall_beside(block)) {
            (Some((start, position)), _) if start == block && !self.is_resting(block) => position,
            (_, Some(side)) => self.blocks().inside(block.x, block.x).end(side),
            _ => self.blocks().rest(self.rules.map(), block),
        }
    }

    /// The positions from which a body can be sent off.
    pub(super) fn takeoffs(self, source: Source, launch: Launch) -> Interval {
        let (blocks, Source { first, last, .. }) = (self.blocks(), source);
        let inside = blocks.inside(first.x, last.x);
        match (blocks.at(first).stance(), launch) {
            (_, Launch::WallJump) => Interval::at(inside.end(self.wall_beside(first).unwrap_or(1))),
            (Stance::Airborne | Stance::Bouncing, _) => Interval::at(self.position_in(first)),
            (Stance::Swimming, _) | (Stance::OnHatch, Launch::Fall) => inside,
            _ => [(-1, first), (1, last)].into_iter().fold(inside, |takeoffs, (side, end)| {
                let may_overhang = launch != Launch::WalkOff
                    && !blocks.at(end.shifted(side, 0)).intersects(Marks::NOTABLE);
                let overhang = if may_overhang { blocks.width - super::blocks::EIGHTH } else { 0 };
                let (held, rest) = (blocks.held(self.rules.map(), end), self.position_in(end));
                let limit = held.nearest(inside.end(side) + side * overhang);
                takeoffs.with_end(side, if side * limit < side * rest { rest } else { limit })
            }),
        }
    }

    /// What must be so for the hatch under a block to be open, if that is all that holds a body.
    pub(super) fn hatch(self, block: Cell) -> Option<Vec<Literal>> {
        (self.blocks().at(block).stance() == Stance::OnHatch).then(|| {
            let feet = (0..self.blocks().span.0).map(|dx| block.shifted(dx, 0));
            feet.filter_map(|it| self.rules.opening(it, it.shifted(0, 1))).flatten().collect()
        })
    }
}
