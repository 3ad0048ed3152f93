//! The leaps that some player might make, which a flood finds.

use std::borrow::Cow;

use super::{
    SideView,
    blocks::{Marks, Stance},
    flood::{Flood, Takeoff, Target},
    jump::Jump,
    leaps::Leap,
    passage::Passage,
    reuse::Found,
    source::Source,
};
use crate::{
    grid::{Bounds, Cell},
    progression::fact::{ActionRule, Literal},
};

/// The most that a body is above a level while its feet are in that level's row.
const NEARLY_ONE: f32 = 0.999;

impl SideView<'_> {
    /// Each way to leave a block, with what that needs.
    fn takeoffs_from(
        self,
        block: Cell,
        jump: Jump,
    ) -> impl Iterator<Item = (Takeoff, Option<Literal>)> {
        let (blocks, marks, physics) = (self.blocks(), self.blocks().at(block), self.physics());
        // A body that has just touched a key or passed a door may have any part of its jump left.
        let is_midway = marks.contains(Marks::SPECIAL);
        let plain = Takeoff {
            row: block.y + self.rungs(block) - 1,
            rows: self.rungs(block),
            heights: [if is_midway { -jump.height } else { 0.0 }, 0.0],
            jump: jump.height,
            can_stop_rising: physics.short_hops,
            passes_platforms: physics.drop_through,
        };
        let lowest = plain.heights[0];
        let own = match marks.stance() {
            Stance::Nowhere => None,
            _ if marks.contains(Marks::LIQUID) => {
                Some(Takeoff { heights: [-1.0, NEARLY_ONE], passes_platforms: true, ..plain })
            }
            _ if marks.contains(Marks::LADDER) && !marks.contains(Marks::SPRING) => {
                Some(Takeoff { heights: [lowest.min(-blocks.middle), NEARLY_ONE], ..plain })
            }
            Stance::Bouncing => {
                let thrown = self.throw(block) * jump.height / physics.jump_height();
                let jump = if is_midway { thrown.max(jump.height) } else { thrown };
                let heights = [if is_midway { -jump } else { 0.0 }, 0.0];
                Some(Takeoff { jump, heights, can_stop_rising: false, ..plain })
            }
            Stance::Airborne if !is_midway => Some(Takeoff { jump: 0.0, ..plain }),
            // The body may be anywhere on a slope.
            _ if marks.intersects(Marks::SLOPE) => {
                Some(Takeoff { heights: [lowest.min(-1.0), 0.0], ..plain })
            }
            _ => Some(plain),
        };
        let from_wall = self.is_along_wall(block).then(|| {
            let rows = (0..).take_while(|&dy| self.is_along_wall(block.shifted(0, dy))).count();
            let heights = [-1.0, (rows - 1) as f32 + blocks.headroom];
            let row = block.y + rows as i32 - 1;
            (Takeoff { row, rows: 1, heights, ..plain }, self.wall_jump())
        });
        own.map(|own| (own, None)).into_iter().chain(from_wall)
    }

    /// Whether a block is in the air beside a wall. A wall jump climbs a column of those freely.
    pub(super) fn is_along_wall(self, block: Cell) -> bool {
        let marks = self.blocks().at(block);
        marks.contains(Marks::NEAR_WALL) && !marks.intersects(Marks::NOTABLE | Marks::FLOOR)
    }

    /// The leaps from a source that some player might make, and that none of the `sure` ones serves.
    pub(super) fn loose_leaps(self, source: Source, sure: &[&Found<Leap>]) -> Found<Leap> {
        let (jump, mut leaps) = (Jump::strong(self.physics()), Vec::<Leap>::new());
        let origins = Bounds::of(source.first)
            .including(source.last.shifted(0, self.rungs(source.first) - 1));
        let mut flown = origins;
        for (takeoff, to_take_off) in self.takeoffs_from(source.first, jump) {
            let mut flood = Flood::new(self, source, jump, takeoff);
            for (kit, alternatives) in &self.compiled.loose_kits {
                let targets = self.nearest_of_each_group(flood.fly(*kit), origins);
                for needs in alternatives {
                    let Some(passage) =
                        Passage::default().needing(needs.iter().copied().chain(to_take_off))
                    else {
                        continue;
                    };
                    let usual = passage.clone().rule(None);
                    for &(group, target) in &targets {
                        let Some(rule) = self.loose_rule(&passage, &usual, target) else {
                            continue;
                        };
                        if !sure
                            .iter()
                            .flat_map(|it| &it.items)
                            .chain(&leaps)
                            .any(|it| it.serves(group, &rule))
                        {
                            let (mut rule, block) = (rule.into_owned(), target.block);
                            rule.condition.needs_luck = true;
                            let (from, knots) = (origins.nearest(block), Vec::new());
                            leaps.push(Leap { from, block, group, rule, is_plain: false, knots });
                        }
                    }
                }
            }
            flown = flown.joined(flood.flown);
        }
        let mut found = self.found(leaps, source, flown);
        found.field = sure.iter().fold(found.field, |field, it| field.joined(it.field));
        found
    }

    /// For each group and each way to come to it, the target that is nearest to the `origins`.
    fn nearest_of_each_group(
        self,
        targets: impl Iterator<Item = Target>,
        origins: Bounds,
    ) -> Vec<(Cell, Target)> {
        let distance = |block: Cell| ((block.x - origins.nearest(block).x).abs(), block);
        let mut nearest = Vec::<(Cell, Target)>::new();
        for target in targets {
            let key = (self.group_of(target.block), target.is_wall, target.from);
            match nearest.binary_search_by_key(&key, |(group, it)| (*group, it.is_wall, it.from)) {
                Ok(index) if distance(nearest[index].1.block) <= distance(target.block) => {}
                Ok(index) => nearest[index].1 = target,
                Err(index) => nearest.insert(index, (key.0, target)),
            }
        }
        nearest
    }

    /// The rule of a flight to a target, if it can be made. It is the `usual` one of the flight's
    /// `passage` unless the target asks for more.
    fn loose_rule<'r>(
        self,
        passage: &Passage,
        usual: &'r ActionRule,
        Target { block, from, is_wall }: Target,
    ) -> Option<Cow<'r, ActionRule>> {
        let rule = match (from, is_wall, self.hatch(block)) {
            (Some(from), ..) => passage.clone().entering(self, from, block)?.rule(None),
            (None, true, _) => passage.clone().needing(self.wall_jump())?.rule(None),
            (None, false, hatch @ Some(_)) => passage.clone().rule(hatch),
            (None, false, None) => return Some(Cow::Borrowed(usual)),
        };
        Some(Cow::Owned(rule))
    }
}
