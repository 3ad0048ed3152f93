//! Notes where a flight can end: on the ground, on a ladder or at a wall.

use super::{Front, Landing, Span, Sweep};
use crate::{
    grid::Cell,
    progression::side_view::blocks::{EIGHTH, Interval, Marks, Stance},
};

impl Sweep<'_> {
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

    pub(super) fn land(&mut self, front: &Front) {
        self.for_blocks(front, Marks::FLOOR | Marks::HATCH, |sweep, index, positions, block| {
            if sweep.view.blocks().at(block).stance() != Stance::Climbing {
                sweep.hold(index, positions, block);
            }
        });
    }

    pub(super) fn catch_ladders(&mut self, front: &Front) {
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
    pub(super) fn touch_walls(&mut self, front: &Front) {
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

    pub(super) fn note(&mut self, span: u32, block: Cell, positions: Interval, is_narrow: bool) {
        let (passage, effort) = (self.spans[span as usize].passage, (is_narrow, self.effort));
        self.landings.push(Landing {
            block,
            span,
            passage,
            positions,
            effort,
            manoeuvre: self.manoeuvre,
        });
    }
}
