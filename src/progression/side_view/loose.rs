//! The leaps that some player might make, which a flood finds.

use super::{
    SideView,
    blocks::{Marks, Stance},
    flood::{Flood, Takeoff, Target},
    jump::Jump,
    leaps::Leap,
    passage::Passage,
    source::Source,
};
use crate::{grid::Cell, progression::fact::Literal};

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
            row: block.y,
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
            (Takeoff { row: block.y + rows as i32 - 1, heights, ..plain }, self.wall_jump())
        });
        own.map(|own| (own, None)).into_iter().chain(from_wall)
    }

    /// Whether a block is in the air beside a wall. A wall jump climbs a column of those freely.
    pub(super) fn is_along_wall(self, block: Cell) -> bool {
        let marks = self.blocks().at(block);
        marks.contains(Marks::NEAR_WALL) && !marks.intersects(Marks::NOTABLE | Marks::FLOOR)
    }

    /// The leaps from a source that some player might make, and that none of the `sure` ones serves.
    pub(super) fn loose_leaps(self, source: Source, sure: &[Leap]) -> Vec<Leap> {
        let (jump, mut leaps) = (Jump::strong(self.physics()), Vec::<Leap>::new());
        let from =
            |block: Cell| Cell::new(block.x.clamp(source.first.x, source.last.x), source.first.y);
        for (takeoff, to_take_off) in self.takeoffs_from(source.first, jump) {
            let mut flood = Flood::new(self, source, jump, takeoff);
            for (kit, alternatives) in &self.compiled.loose_kits {
                let mut targets =
                    Vec::from_iter(flood.fly(*kit).map(|it| (self.group_of(it.block), it)));
                targets.sort_unstable_by_key(|(group, it)| {
                    (*group, it.is_wall, it.from, (it.block.x - from(it.block).x).abs(), it.block)
                });
                targets.dedup_by_key(|(group, it)| (*group, it.is_wall, it.from));
                for (group, Target { block, from: neighbour, is_wall }) in targets {
                    for needs in alternatives {
                        let to_cling = self.wall_jump().filter(|_| is_wall);
                        let needs = needs.iter().copied().chain(to_take_off).chain(to_cling);
                        let passage =
                            Passage::default().needing(needs).and_then(|it| match neighbour {
                                Some(neighbour) => it.entering(self, neighbour, block),
                                None => Some(it),
                            });
                        let hatch = self.hatch(block).filter(|_| neighbour.is_none() && !is_wall);
                        let Some(mut rule) = passage.map(|it| it.rule(hatch)) else { continue };
                        if !sure.iter().chain(&leaps).any(|leap| leap.serves(group, &rule)) {
                            rule.condition.needs_luck = true;
                            let (from, knots) = (from(block), Vec::new());
                            leaps.push(Leap { from, block, group, rule, is_plain: false, knots });
                        }
                    }
                }
            }
        }
        leaps
    }
}
