//! Finds everywhere that a flight might end, with any steering and any timing.
//!
//! Like a sweep, the flood carries intervals of positions from band to band. Where it cannot know how
//! fast the body is, it takes the slowest, and it keeps within the longest flight to each height. It
//! ends at each door, key or liquid, from which another flood goes on.

use super::{
    SideView,
    abilities::Kit,
    band::Band,
    blocks::{CELL, Interval, Marks},
    jump::Jump,
    source::Source,
};
use crate::{
    grid::{Bounds, Cell},
    progress::checkpoint,
};

/// A game that moves a body tick by tick may give it this many more wherever its flight begins or turns.
const EXTRA_TICKS: f32 = 2.0;

/// How a flood begins.
#[derive(Clone, Copy)]
pub struct Takeoff {
    pub row: i32,
    /// From how many rows the body takes off, counting up from that one. Only a ladder has several.
    pub rows: i32,
    /// The least and the greatest height above each row's floor from which the body may jump or let go.
    pub heights: [f32; 2],
    pub jump: f32,
    pub can_stop_rising: bool,
    pub passes_platforms: bool,
}

impl Takeoff {
    fn highest(self) -> f32 {
        (self.rows - 1) as f32 + self.heights[1]
    }
}

/// A block that a flight might end in.
#[derive(Clone, Copy)]
pub struct Target {
    pub block: Cell,
    /// The block from which the body comes into it, if it does not just stop there.
    pub from: Option<Cell>,
    pub is_wall: bool,
}

/// Positions that a body may have as it enters a band.
#[derive(Clone, Copy)]
struct Spread {
    band: Band,
    positions: Interval,
    /// The least and the greatest height at which the body turns, or has turned, from rising to falling.
    tops: [f32; 2],
    /// The positions from which a falling body began to fall.
    origin: Interval,
}

/// A spread with which a part of a flight begins.
#[derive(Clone, Copy)]
struct Seed {
    /// What has been used by then.
    kit: Kit,
    /// 1 for a rise, 0 for a dash and -1 for a fall.
    way: i32,
    spread: Spread,
}

pub struct Flood<'a> {
    view: SideView<'a>,
    source: Source,
    jump: Jump,
    takeoff: Takeoff,
    /// What is used in the flights that are being made, and the most that can be.
    kit: Kit,
    full_kit: Kit,
    seeds: Vec<Seed>,
    targets: Vec<Target>,
    /// Some of the blocks among the targets, by a hash. Most are found again and again.
    recent: [Option<(Cell, bool)>; 64],
    /// The blocks that the body has been within.
    pub flown: Bounds,
}

impl<'a> Flood<'a> {
    pub fn new(view: SideView<'a>, source: Source, jump: Jump, takeoff: Takeoff) -> Self {
        let full_kit = view.compiled.loose_kits.last().map_or(Kit::default(), |it| it.0);
        let (kit, seeds, targets) =
            (Kit::default(), Vec::with_capacity(32), Vec::with_capacity(32));
        let mut flood = Self {
            view,
            source,
            jump,
            takeoff,
            kit,
            full_kit,
            seeds,
            targets,
            recent: [None; 64],
            flown: Bounds::of(source.first),
        };
        (0..takeoff.rows).for_each(|level| flood.take_off(level));
        let (blocks, first) = (view.blocks(), source.first);
        // A small body may get down a slope under a ceiling that leaves no whole block open.
        for side in
            [1, -1].into_iter().filter(|&side| blocks.at(first).contains(Marks::slope(side)))
        {
            flood.enter(first.shifted(-side, 0), first.shifted(-side, 1));
        }
        flood
    }

    fn take_off(&mut self, level: i32) {
        let Self { view, source, jump, takeoff, kit, .. } = *self;
        let (band, inside) =
            (Band::inside(level), view.blocks().inside(source.first.x, source.last.x));
        let positions =
            self.widened(band, inside, inside.grown(view.blocks().width + self.reach(jump.tick)));
        let heights = takeoff.heights.map(|it| it + level as f32);
        let standing = Spread { band, positions, tops: heights, origin: positions };
        self.sow(kit, 1, Spread { tops: heights.map(|it| it + takeoff.jump), ..standing });
        self.sow(kit, -1, standing);
        if takeoff.passes_platforms {
            let mut below = Vec::new();
            self.cross(standing, -1, Marks::empty(), &mut below);
            // A player who drops through is a little lower at once.
            for spread in below {
                self.sow(kit, -1, Spread { tops: [heights[0] - 0.125, heights[1]], ..spread });
            }
        }
    }

    /// Makes the flights that use the whole of a kit. Those with each lesser one must come before.
    pub fn fly(&mut self, kit: Kit) -> impl Iterator<Item = Target> {
        self.kit = kit;
        let dashes = Vec::from_iter(self.seeds.extract_if(.., |it| (it.kit, it.way) == (kit, 0)));
        for Seed { spread, .. } in dashes {
            let length =
                self.reach(self.jump.dash / self.jump.speed + EXTRA_TICKS * self.jump.tick);
            let positions =
                self.widened(spread.band, spread.positions, spread.positions.grown(length));
            self.sow(kit, -1, Spread { positions, origin: positions, ..spread });
        }
        let (mut spreads, mut next) = (Vec::<Spread>::new(), Vec::new());
        for way in [1, -1] {
            let seeds = self.seeds.extract_if(.., |it| (it.kit, it.way) == (kit, way));
            let mut seeds = Vec::from_iter(seeds.map(|it| it.spread));
            seeds.sort_by(|a, b| if way > 0 { b.band.cmp(&a.band) } else { a.band.cmp(&b.band) });
            while let Some(band) = spreads.first().or(seeds.last()).map(|it| it.band) {
                checkpoint();
                spreads.extend(std::iter::from_fn(|| seeds.pop_if(|it| it.band == band)));
                self.thin_out(&mut spreads);
                for spread in spreads.drain(..) {
                    match way {
                        1 => self.rise(spread, &mut next),
                        _ => self.fall(spread, &mut next),
                    }
                }
                std::mem::swap(&mut spreads, &mut next);
            }
        }
        self.recent.fill(None);
        self.targets.drain(..)
    }

    /// Joins the spreads that overlap, and gives each the most freedom of either. The few of a bare jump
    /// are joined only where one covers the other.
    fn thin_out(&self, spreads: &mut Vec<Spread>) {
        if spreads.len() < 2 {
            return;
        }
        let is_bare = self.kit == Kit::default();
        spreads.sort_unstable_by_key(|it| (it.positions.first, -it.positions.last));
        spreads.dedup_by(|other, kept| {
            let joins = match is_bare {
                true => kept.positions.covers(other.positions),
                false => other.positions.first <= kept.positions.last,
            };
            if joins {
                kept.positions = kept.positions.hull(other.positions);
                kept.origin = kept.origin.hull(other.origin);
                kept.tops = [kept.tops[0].min(other.tops[0]), kept.tops[1].max(other.tops[1])];
            }
            joins
        });
    }

    fn sow(&mut self, kit: Kit, way: i32, spread: Spread) {
        self.seeds.push(Seed { kit, way, spread });
    }

    fn reach(&self, seconds: f32) -> i32 {
        ((seconds * self.jump.speed).min(1e6) * CELL as f32) as i32 + 1
    }

    /// The positions that no flight gets beyond at a height. Many short falls take longer than one
    /// deep one, so the slowest flight has a fall of the same depth after each jump and dash.
    fn bounds(&self, height: f32) -> Interval {
        let (Self { jump, source, takeoff, kit, .. }, blocks) = (self, self.view.blocks());
        let air_jumps = f32::from(kit.air_jumps);
        let falls = air_jumps + f32::from(u8::from(kit.has_dash)) + 1.0;
        let summit = takeoff.highest() + takeoff.jump + air_jumps * jump.height;
        let seconds = jump.drop_time(takeoff.jump)
            + air_jumps * jump.drop_time(jump.height)
            + falls * jump.fall_time((summit - height) / falls)
            + EXTRA_TICKS * jump.tick
            + if kit.has_dash { jump.dash / jump.speed } else { 0.0 };
        blocks.inside(source.first.x, source.last.x).grown(blocks.width + self.reach(seconds))
    }

    /// Takes a spread up through its band, and from there on to the `next`.
    fn rise(&mut self, spread: Spread, next: &mut Vec<Spread>) {
        let (Spread { band, tops: [low, high], .. }, blocks, jump) =
            (spread, self.view.blocks(), self.jump);
        let (bottom, top) = (band.bottom(blocks), band.top(blocks).min(high));
        let seconds = jump.drop_time(low.max(top) - bottom) - jump.drop_time(low - top);
        let Some(spread) = self.steered(spread, spread.positions.grown(self.reach(seconds)), top)
        else {
            return;
        };
        let is_bare = self.kit == Kit::default();
        let may_let_go =
            if is_bare { self.takeoff.can_stop_rising } else { self.view.physics().short_hops };
        let above = band.rows(self.takeoff.row)[1] - 1;
        let has_ceiling = !band.is_astride()
            && blocks.any(above, spread.positions).intersects(Marks::WALL | Marks::SPECIAL);
        if may_let_go || has_ceiling || low <= top || is_bare && bottom <= self.takeoff.highest() {
            let origin = spread.positions.grown(self.reach(EXTRA_TICKS * jump.tick));
            let positions = self.widened(band, spread.positions, origin);
            self.sow(
                self.kit,
                -1,
                Spread { band, positions, tops: [bottom, top], origin: positions },
            );
        }
        if high > band.top(blocks) {
            self.cross(spread, 1, Marks::empty(), next);
        }
    }

    /// Takes a spread down through its band, and from there on to the `next`.
    fn fall(&mut self, spread: Spread, next: &mut Vec<Spread>) {
        let (Spread { band, tops: [low, high], .. }, blocks, jump) =
            (spread, self.view.blocks(), self.jump);
        let (bottom, top) = (band.bottom(blocks), band.top(blocks).min(high));
        let seconds = jump.fall_time(low.max(top) - bottom) - jump.fall_time(low - top);
        let whole_fall = spread.origin.grown(self.reach(jump.fall_time(high - bottom)));
        let Some(goals) = spread.positions.grown(self.reach(seconds)).within(whole_fall) else {
            return;
        };
        let Some(spread) = self.steered(spread, goals, top) else { return };
        if !band.is_astride() {
            let y = band.rows(self.takeoff.row)[0];
            for block in blocks.columns(spread.positions).map(|x| Cell::new(x, y)) {
                if blocks.at(block).intersects(Marks::FLOOR | Marks::HATCH) {
                    self.stop(block);
                }
            }
        }
        self.cross(spread, -1, Marks::FLOOR, next);
    }

    /// Moves a spread toward some goals, and deals with all that the body can do in its band, in which
    /// it is no higher than `top`.
    fn steered(&mut self, spread: Spread, goals: Interval, top: f32) -> Option<Spread> {
        let (kit, jump, band) = (self.kit, self.jump, spread.band);
        let bottom = band.bottom(self.view.blocks());
        let goals = goals.within(self.bounds(bottom))?;
        let spread = Spread {
            positions: self.widened(band, spread.positions.within(goals)?, goals),
            ..spread
        };
        self.hold_on(spread, top);
        if kit.air_jumps < self.full_kit.air_jumps {
            let tops = [bottom - 0.125 + jump.height, top + jump.height];
            self.sow(Kit { air_jumps: kit.air_jumps + 1, ..kit }, 1, Spread { tops, ..spread });
        }
        if !kit.has_dash && self.full_kit.has_dash {
            self.sow(Kit { has_dash: true, ..kit }, 0, Spread { tops: [bottom, top], ..spread });
        }
        Some(spread)
    }

    /// Some positions once the body has moved toward the goals, as far as the blocks of a band allow.
    fn widened(&mut self, band: Band, mut positions: Interval, goals: Interval) -> Interval {
        let (blocks, rows) = (self.view.blocks(), band.rows(self.takeoff.row));
        for side in [1, -1] {
            let marks = |x| blocks.at(Cell::new(x, rows[0])) | blocks.at(Cell::new(x, rows[1]));
            let (mut x, last) =
                (blocks.column(positions.end(side), side), blocks.column(goals.end(side), side));
            while x != last && !marks(x + side).intersects(Marks::NOTABLE) {
                x += side;
            }
            if x == last {
                positions = positions.with_end(side, goals.end(side));
                continue;
            }
            positions = positions.with_end(side, blocks.inside(x, x).end(side));
            let (feet, slope) = (Cell::new(x, rows[0]), Cell::new(x + side, rows[0] - 1));
            if !marks(x + side).intersects(Marks::SHUT) {
                rows.into_iter().for_each(|y| self.enter(Cell::new(x, y), Cell::new(x + side, y)));
            } else if blocks.at(slope).contains(Marks::slope(side)) {
                self.enter(feet.shifted(0, -1), slope);
            }
        }
        self.flown = self.flown.joined(blocks.swept(positions, rows));
        positions
    }

    /// Takes a spread to the next band up (1) or down (-1), except where it is on a `floor`.
    fn cross(&mut self, spread: Spread, way: i32, floor: Marks, next: &mut Vec<Spread>) {
        let (blocks, y) = (self.view.blocks(), spread.band.rows(self.takeoff.row)[0]);
        let band = spread.band.next(way);
        if spread.band.is_astride() {
            return next.push(Spread { band, ..spread });
        }
        let (first, last) = blocks.columns(spread.positions).into_inner();
        let mut open = first;
        for x in first..=last + 1 {
            let (from, to) = (Cell::new(x, y), Cell::new(x, y - way));
            if x <= last && !blocks.at(from).intersects(floor) {
                if !blocks.at(to).intersects(Marks::NOTABLE) {
                    continue;
                }
                self.enter(from, to);
            }
            let positions = spread.positions.within(blocks.inside(open, x - 1));
            next.extend(positions.map(|positions| Spread { band, positions, ..spread }));
            open = x + 1;
        }
    }

    /// Notes a block as a target, if a living body that comes into it is still in play.
    fn enter(&mut self, from: Cell, block: Cell) {
        let marks = self.view.blocks().at(block);
        let is_target = marks.intersects(Marks::NOTABLE | Marks::FLOOR)
            && !marks.intersects(Marks::SHUT | Marks::EXIT);
        if is_target && !self.source.home.contains(block) {
            let from = marks.contains(Marks::SPECIAL).then_some(from);
            self.targets.push(Target { block, from, is_wall: false });
        }
    }

    fn stop(&mut self, block: Cell) {
        if !self.source.home.contains(block) && self.is_new(block, false) {
            self.targets.push(Target { block, from: None, is_wall: false });
        }
    }

    #[inline]
    fn is_new(&mut self, block: Cell, is_wall: bool) -> bool {
        let slot = (block.x + 11 * block.y) as usize % self.recent.len();
        self.recent[slot].replace((block, is_wall)) != Some((block, is_wall))
    }

    /// Notes the ladders and the walls that a body may hold on to, which is no higher than `top`.
    fn hold_on(&mut self, Spread { band, positions, .. }: Spread, top: f32) {
        let (view, blocks, [feet, head]) =
            (self.view, self.view.blocks(), band.rows(self.takeoff.row));
        if blocks.has_wall_jump {
            for y in [feet, head].into_iter().take(1 + usize::from(band.is_astride())) {
                for block in blocks.columns(positions).map(|x| Cell::new(x, y)) {
                    if !view.is_along_wall(block) || !self.is_new(block, true) {
                        continue;
                    }
                    let wall = (0..)
                        .map(|dy| block.shifted(0, -dy))
                        .take_while(|&it| view.is_along_wall(it));
                    let top = wall.last().filter(|&top| top != self.source.first);
                    self.targets.extend(top.map(|block| Target {
                        block,
                        from: None,
                        is_wall: true,
                    }));
                }
            }
        }
        if !blocks.has_ladders || !blocks.any(feet, positions).contains(Marks::NEAR_LADDER) {
            return;
        }
        let grasp = (blocks.middle + top - band.level() as f32) as i32;
        for block in blocks.columns(positions).map(|x| Cell::new(x, feet)) {
            if !blocks.at(block).contains(Marks::NEAR_LADDER) {
                continue;
            }
            let above = (0..=grasp).map(|dy| block.shifted(0, -dy));
            let mut open =
                above.take_while(|&it| !blocks.at(it).intersects(Marks::SHUT | Marks::EXIT));
            match open.find(|&it| blocks.at(it).contains(Marks::LADDER)) {
                Some(ladder) if ladder != block && blocks.at(ladder).contains(Marks::SPECIAL) => {
                    self.enter(ladder.shifted(0, 1), ladder);
                }
                Some(ladder) => self.stop(ladder),
                None => {}
            }
        }
    }
}
