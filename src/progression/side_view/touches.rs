//! The cells that a body surely touches in the flights from a source, wherever those end.

use std::collections::BTreeMap;

use super::{SideView, jump::Jump, passage::PassageId, reuse::Found, source::Source, sweep::Sweep};
use crate::{grid::Cell, progress::checkpoint, progression::fact::Literal};

/// The blocks that are touched by a player who has what some flights need.
pub struct Touches {
    pub needs: Vec<Literal>,
    /// The column of the first bit.
    left: i32,
    /// Each row, with a bit for each of its blocks.
    rows: Vec<(i32, u128)>,
}

impl Touches {
    pub fn blocks(&self) -> impl Iterator<Item = Cell> {
        self.rows.iter().flat_map(move |&(y, bits)| {
            let rest = std::iter::successors(Some(bits), |&bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0)
                .map(move |bits| Cell::new(self.left + bits.trailing_zeros() as i32, y))
        })
    }
}

impl SideView<'_> {
    pub(super) fn touches_from(self, source: Source) -> Found<Touches> {
        let (mut sweep, mut touches) = (Sweep::new(self, source), Vec::new());
        let left = source.first.x.midpoint(source.last.x) - u128::BITS as i32 / 2;
        // A flight from a wall needs the wall jump, and only the start is in the air without one.
        let from_wall = self.wall_beside(source.first).and(self.wall_jump());
        for (kit, kit_needs) in self.sure_kits(source) {
            checkpoint();
            let [weak, exact] = [self.weak(), Jump::exact(self.physics())].map(|jump| {
                sweep.fly(jump, *kit);
                let mut rows = BTreeMap::<(PassageId, i32), u128>::new();
                for span in &sweep.spans {
                    let (first, last) = self.blocks().columns(span.positions).into_inner();
                    let from = |x: i32| u128::MAX.unbounded_shl((x - left).max(0) as u32);
                    for y in sweep.rows(sweep.stages[span.stage as usize].band) {
                        *rows.entry((span.passage, y)).or_default() |=
                            from(first) & !from(last + 1);
                    }
                }
                rows
            });
            let both = weak
                .iter()
                .filter_map(|(key, bits)| Some((key.0, (key.1, bits & exact.get(key)?))));
            for rows in Vec::from_iter(both).chunk_by(|a, b| a.0 == b.0) {
                let needs = sweep
                    .passages
                    .get(rows[0].0)
                    .needs
                    .iter()
                    .chain(kit_needs)
                    .copied()
                    .chain(from_wall);
                // One fact that keeps a hatch shut is enough to jump from it.
                let shut =
                    self.hatch(source.first).and_then(|it| Some((it.first()?.0, !it.first()?.1)));
                touches.push(Touches {
                    needs: needs.chain(shut).collect(),
                    left,
                    rows: rows.iter().map(|it| it.1).collect(),
                });
            }
        }
        self.found(touches, source, sweep.flown())
    }
}
