//! Finds everywhere that a flight might end, with any steering and a jump longer by the margin.
//!
//! The flood moves the body freely along each row, but never further from the takeoff than the longest
//! flight gets at that height. It ends at each door, key or liquid, from which another flood goes on.

use super::{
    SideView,
    abilities::Kit,
    blocks::{CELL, Interval, Marks, Stance},
    jump::Jump,
    leaps::Leap,
    passage::Passage,
    source::Source,
};
use crate::{grid::Cell, progress::checkpoint, progression::fact::Literal};

/// The most that a body is above a level while its feet are in that level's row.
const NEARLY_ONE: f32 = 0.999;

/// How a flood begins.
#[derive(Clone, Copy)]
struct Takeoff {
    /// The row of the lowest block that the body may leave from.
    row: i32,
    /// The height above that row's floor at which the first jump may begin, and that jump's own height.
    lift: f32,
    jump: f32,
    passes_platforms: bool,
    needs: Option<Literal>,
}

/// Positions that a body may have on one level.
#[derive(Clone, Copy)]
struct Spread {
    level: i32,
    positions: Interval,
    /// The height that the body can still rise to without another jump.
    top: f32,
    air_jumps: u8,
    /// How many rows it has fallen for certain, which leaves it less time in each.
    fallen: i32,
}

/// A block that a flight might end in.
struct Target {
    block: Cell,
    /// The block from which the body comes into it, if it does not just stop there.
    from: Option<Cell>,
    is_wall: bool,
}

struct Flood<'a> {
    view: SideView<'a>,
    source: Source,
    jump: Jump,
    takeoff: Takeoff,
    kit: Kit,
    open: Vec<Spread>,
    /// Each spread that was made, with the index of the one before it on its level.
    seen: Vec<(Spread, Option<u32>)>,
    /// For each level from the highest down, the index of its last spread.
    latest: Vec<Option<u32>>,
    targets: Vec<Target>,
}

impl SideView<'_> {
    fn loose_takeoffs(self, block: Cell, jump: Jump) -> impl Iterator<Item = Takeoff> {
        let (blocks, marks) = (self.blocks(), self.blocks().at(block));
        let passes_platforms = self.physics().drop_through;
        let plain =
            Takeoff { row: block.y, lift: 0.0, jump: jump.height, passes_platforms, needs: None };
        let own = match marks.stance() {
            Stance::Nowhere => None,
            Stance::Standing | Stance::OnHatch => Some(plain),
            Stance::Climbing => Some(Takeoff { lift: blocks.headroom, ..plain }),
            Stance::Swimming => Some(Takeoff { lift: NEARLY_ONE, passes_platforms: true, ..plain }),
            Stance::Bouncing => Some(Takeoff {
                jump: self.throw(block) * jump.height / self.physics().jump_height(),
                ..plain
            }),
            // A body that has just touched a key or passed a door may have all of its jump left.
            Stance::Airborne if marks.contains(Marks::SPECIAL) => Some(plain),
            Stance::Airborne => Some(Takeoff { jump: 0.0, ..plain }),
        };
        let from_wall = self.is_along_wall(block).then(|| {
            let rows =
                (0..).take_while(|&dy| self.is_along_wall(block.shifted(0, dy))).count() as i32;
            let lift = (rows - 1) as f32 + blocks.headroom;
            Takeoff { row: block.y + rows - 1, lift, needs: self.wall_jump(), ..plain }
        });
        own.into_iter().chain(from_wall)
    }

    /// Whether a block is in the air beside a wall. A wall jump climbs a column of those freely.
    fn is_along_wall(self, block: Cell) -> bool {
        let marks = self.blocks().at(block);
        marks.contains(Marks::NEAR_WALL) && !marks.intersects(Marks::NOTABLE | Marks::FLOOR)
    }

    /// The leaps from a source that some player might make, and that none of the `sure` ones serves.
    pub(super) fn loose_leaps(self, source: Source, sure: &[Leap]) -> Vec<Leap> {
        let (jump, mut leaps) = (Jump::strong(self.physics()), Vec::<Leap>::new());
        for takeoff in self.loose_takeoffs(source.first, jump) {
            for (kit, needs) in &self.compiled.loose_kits {
                checkpoint();
                let (open, seen, latest, targets) = Default::default();
                let mut flood = Flood {
                    view: self,
                    source,
                    jump,
                    takeoff,
                    kit: *kit,
                    open,
                    seen,
                    latest,
                    targets,
                };
                flood.run();
                let from = |block: Cell| {
                    Cell::new(block.x.clamp(source.first.x, source.last.x), source.first.y)
                };
                let mut targets = Vec::from_iter(
                    flood.targets.into_iter().map(|it| (self.group_of(it.block), it)),
                );
                targets.sort_by_key(|(group, it)| {
                    (*group, it.is_wall, it.from.is_some(), (it.block.x - from(it.block).x).abs())
                });
                targets.dedup_by(|(group, it), (last_group, last)| {
                    group == last_group
                        && it.is_wall == last.is_wall
                        && it.from.is_none()
                        && last.from.is_none()
                });
                for (group, Target { block, from: neighbour, is_wall }) in targets {
                    let needs = needs
                        .iter()
                        .copied()
                        .chain(takeoff.needs)
                        .chain(self.wall_jump().filter(|_| is_wall));
                    let passage =
                        Passage::default().needing(needs).and_then(|passage| match neighbour {
                            Some(neighbour) => passage.entering(self, neighbour, block),
                            None => Some(passage),
                        });
                    let hatch = self.hatch(block).filter(|_| neighbour.is_none() && !is_wall);
                    let Some(mut rule) = passage.map(|passage| passage.rule(hatch)) else {
                        continue;
                    };
                    if !sure.iter().chain(&leaps).any(|leap| leap.serves(group, &rule)) {
                        rule.condition.needs_luck = true;
                        leaps.push(Leap {
                            from: from(block),
                            block,
                            group,
                            rule,
                            is_plain: false,
                            knots: Vec::new(),
                        });
                    }
                }
            }
        }
        leaps
    }
}

impl Flood<'_> {
    /// The greatest height of any flight.
    fn summit(&self) -> f32 {
        self.takeoff.lift + self.takeoff.jump + f32::from(self.kit.air_jumps) * self.jump.height
    }

    /// The positions that no flight gets beyond on a level. Many short falls take longer than one
    /// deep one, so the slowest flight has a fall of the same depth after each jump and dash.
    fn bounds(&self, level: i32) -> Interval {
        let (Self { jump, kit, source, .. }, blocks) = (self, self.view.blocks());
        let falls = f32::from(kit.air_jumps) + f32::from(u8::from(kit.has_dash)) + 1.0;
        let seconds = jump.drop_time(self.takeoff.jump)
            + f32::from(kit.air_jumps) * jump.drop_time(jump.height)
            + falls * jump.fall_time((self.summit() - level as f32) / falls)
            + 2.0 * jump.tick;
        let reach = seconds * jump.speed + if kit.has_dash { jump.dash } else { 0.0 };
        blocks
            .inside(source.first.x, source.last.x)
            .grown(blocks.width + (reach.min(1e6) * CELL as f32) as i32)
    }

    fn run(&mut self) {
        let (blocks, Source { first, last, .. }) = (self.view.blocks(), self.source);
        let (positions, top) =
            (blocks.inside(first.x, last.x), self.takeoff.lift + self.takeoff.jump);
        self.open.push(Spread {
            level: 0,
            positions,
            top,
            air_jumps: self.kit.air_jumps,
            fallen: 0,
        });
        let mut passes_platforms = self.takeoff.passes_platforms;
        while let Some(spread) = self.open.pop() {
            let Some(spread) = self.widened(spread).filter(|&it| self.is_new(it)) else { continue };
            self.stop_along(spread);
            self.go_up(spread);
            let Spread { level, top, fallen, .. } = spread;
            let below = Spread {
                level: level - 1,
                top: top.min((level - 1) as f32 + blocks.headroom),
                fallen: fallen + 1,
                ..spread
            };
            self.cross(spread, Some(below), 1, Marks::FLOOR, Marks::empty());
            if std::mem::take(&mut passes_platforms) {
                let positions =
                    blocks.inside(first.x, last.x).grown(blocks.width - 1).within(spread.positions);
                let spread = Spread { positions: positions.unwrap_or(spread.positions), ..spread };
                self.cross(spread, Some(below), 1, Marks::empty(), Marks::empty());
            }
        }
        // A small body may get down a slope under a ceiling that leaves no whole block open.
        for side in [1, -1] {
            let foot = first.shifted(-side, 1);
            if blocks.at(first).contains(Marks::slope(side))
                && !blocks.at(foot).intersects(Marks::SHUT)
            {
                self.enter(foot.shifted(0, -1), foot);
            }
        }
    }

    /// A spread once the body has moved as far along its row as it can.
    fn widened(&mut self, spread: Spread) -> Option<Spread> {
        let (blocks, jump, y) = (self.view.blocks(), self.jump, self.takeoff.row - spread.level);
        let mut goals = self.bounds(spread.level);
        let mut positions = spread.positions.within(goals)?;
        if spread.fallen > 0 && spread.air_jumps == 0 && !self.kit.has_dash {
            let seconds =
                jump.fall_time(spread.fallen as f32) - jump.fall_time(spread.fallen as f32 - 1.0);
            let ticks = if spread.fallen == 1 { 2.0 } else { 1.0 };
            goals =
                goals
                    .within(positions.grown(
                        ((seconds + ticks * jump.tick) * jump.speed * CELL as f32) as i32,
                    ))?;
        }
        for side in [1, -1] {
            let (mut x, last) =
                (blocks.column(positions.end(side), side), blocks.column(goals.end(side), side));
            while x != last && !blocks.at(Cell::new(x + side, y)).intersects(Marks::NOTABLE) {
                x += side;
            }
            if x != last {
                let (block, next) = (Cell::new(x, y), Cell::new(x + side, y));
                self.enter(block, next);
                if blocks.at(next).contains(Marks::WALL)
                    && blocks.at(next.shifted(0, -1)).contains(Marks::slope(side))
                {
                    self.enter(block.shifted(0, -1), next.shifted(0, -1));
                }
            }
            positions = positions.with_end(
                side,
                if x == last { goals.end(side) } else { blocks.inside(x, x).end(side) },
            );
        }
        Some(Spread { positions, ..spread })
    }

    /// Records a spread, and returns whether none before it can do all that it can.
    fn is_new(&mut self, spread: Spread) -> bool {
        let index = (self.summit() as i32 + 1 - spread.level) as usize;
        if index >= self.latest.len() {
            checkpoint();
            self.latest.resize(index + 16, None);
        }
        let earlier = std::iter::successors(self.latest[index], |&it| self.seen[it as usize].1);
        let is_covered = earlier.map(|it| self.seen[it as usize].0).any(|other| {
            other.positions.covers(spread.positions)
                && other.air_jumps >= spread.air_jumps
                && other.top >= spread.top
                && other.fallen <= spread.fallen
        });
        if !is_covered {
            self.seen.push((spread, self.latest[index].replace(self.seen.len() as u32)));
        }
        !is_covered
    }

    /// Notes a block as a target, if a living body that comes into it is still in play.
    fn enter(&mut self, from: Cell, block: Cell) {
        if !self.view.blocks().at(block).intersects(Marks::SHUT | Marks::EXIT)
            && block != self.source.first
        {
            self.targets.push(Target { block, from: Some(from), is_wall: false });
        }
    }

    fn stop(&mut self, block: Cell) {
        if !self.source.home.contains(block) {
            self.targets.push(Target { block, from: None, is_wall: false });
        }
    }

    fn cling(&mut self, mut block: Cell) {
        while self.view.is_along_wall(block.shifted(0, -1)) && self.view.is_along_wall(block) {
            block = block.shifted(0, -1);
        }
        if self.view.is_along_wall(block) && (block != self.source.first) {
            self.targets.push(Target { block, from: None, is_wall: true });
        }
    }

    fn highest(&self, spread: Spread) -> f32 {
        spread.top + f32::from(spread.air_jumps) * self.jump.height
    }

    /// Notes the ground, the ladders and the walls that a spread may stop at.
    fn stop_along(&mut self, spread: Spread) {
        let (blocks, y) = (self.view.blocks(), self.takeoff.row - spread.level);
        let grasp =
            (blocks.middle + (self.highest(spread) - spread.level as f32).min(NEARLY_ONE)) as i32;
        for block in blocks.columns(spread.positions).map(|x| Cell::new(x, y)) {
            let marks = blocks.at(block);
            if marks.intersects(Marks::FLOOR | Marks::HATCH) {
                self.stop(block);
            }
            if marks.contains(Marks::NEAR_WALL) {
                self.cling(block);
            }
            if marks.contains(Marks::NEAR_LADDER) {
                let above = (0..=grasp).map(|dy| block.shifted(0, -dy));
                let mut open =
                    above.take_while(|&it| !blocks.at(it).intersects(Marks::SHUT | Marks::EXIT));
                match open.find(|&it| blocks.at(it).contains(Marks::LADDER)) {
                    Some(ladder)
                        if ladder != block && blocks.at(ladder).contains(Marks::SPECIAL) =>
                    {
                        self.enter(ladder.shifted(0, 1), ladder);
                    }
                    Some(ladder) => self.stop(ladder),
                    None => {}
                }
            }
        }
    }

    fn go_up(&mut self, spread: Spread) {
        if self.highest(spread) <= spread.level as f32 + self.view.blocks().headroom {
            return;
        }
        let mut above = Spread { level: spread.level + 1, fallen: 0, ..spread };
        while above.top < above.level as f32 && above.air_jumps > 0 {
            (above.top, above.air_jumps) = (above.top + self.jump.height, above.air_jumps - 1);
        }
        self.cross(
            spread,
            Some(above).filter(|it| it.top >= it.level as f32),
            -1,
            Marks::empty(),
            Marks::NEAR_WALL,
        );
    }

    /// Takes a spread to the next row, except where it is on a `floor`. If the body can only touch
    /// that row, there is no `next` spread. It may cling to the blocks there that have `clings`.
    fn cross(
        &mut self,
        spread: Spread,
        next: Option<Spread>,
        dy: i32,
        floor: Marks,
        clings: Marks,
    ) {
        let (blocks, y) = (self.view.blocks(), self.takeoff.row - spread.level);
        let (mut open, last) = blocks.columns(spread.positions).into_inner();
        for x in open..=last + 1 {
            let (from, to) = (Cell::new(x, y), Cell::new(x, y + dy));
            if x <= last && !blocks.at(from).intersects(floor) {
                if !blocks.at(to).intersects(Marks::NOTABLE) {
                    if next.is_none() && blocks.at(to).intersects(clings) {
                        self.cling(to);
                    }
                    continue;
                }
                self.enter(from, to);
            }
            let positions = spread.positions.within(blocks.inside(open, x - 1));
            self.open
                .extend(next.zip(positions).map(|(next, positions)| Spread { positions, ..next }));
            open = x + 1;
        }
    }
}
