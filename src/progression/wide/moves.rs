//! What a wide body may do.

use crate::{
    grid::{Cell, Layer, Touch, distances},
    level::{EntityKind, Moves},
    progression::{
        Move, Rules,
        fact::{ActionRule, Condition, Effect},
        rules::Footing,
    },
};

impl Rules {
    /// Whether there is no wall under the body. Only at its start can there be one, and it then
    /// cannot move.
    pub(in crate::progression) fn is_off_the_walls(&self, at: Cell) -> bool {
        self.body
            .all(at, |cell| self.terrain(cell) != Footing::Solid || self.map().is_walkable(cell))
    }

    /// The worst footing among some cells.
    fn footing(&self, cells: impl Iterator<Item = Cell>) -> Footing {
        cells.fold(Footing::Plain, |worst, cell| match (worst, self.terrain(cell)) {
            (Footing::Solid, _) | (_, Footing::Plain) => worst,
            (_, footing) => footing,
        })
    }

    /// A diagonal step is allowed only where two straight ones come to the same and nothing happens
    /// on the way, so the proof can leave it out.
    pub(in crate::progression) fn possible_wide_moves(
        &self,
        from: Cell,
        mut each: impl FnMut(Move, bool),
    ) {
        if !self.is_off_the_walls(from) {
            return;
        }
        let (map, body) = (self.map(), self.body);
        let is_bare = |cell| {
            self.terrain(cell) == Footing::Plain
                && map.entity_on(cell).is_none_or(|it| it.kind() != EntityKind::Exit)
        };
        let touch = if map.moves == Moves::Four { Touch::Edges } else { Touch::Corners };
        for to in map.grid.around(from, touch) {
            let footing = self.footing(body.entered(from, to));
            let has_way_round = || {
                let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                body.all(to, is_bare) && sides.into_iter().any(|side| body.all(side, is_bare))
            };
            if footing != Footing::Solid && (from.x == to.x || from.y == to.y || has_way_round()) {
                each(Move::step(from, to), footing == Footing::Plain);
            }
        }
    }

    /// If the body does not fit with its top left on `origin`, it begins anywhere over that cell.
    pub(in crate::progression) fn wide_moves_from(&self, origin: Cell) -> Layer<u32> {
        let (grid, fits) =
            (self.map().grid, |at| self.body.all(at, |cell| self.terrain(cell) == Footing::Plain));
        let origins = self.body.places_over(origin).cells();
        let origins = origins.filter(|&at| fits(at) && (at == origin || !fits(origin)));
        distances(grid, Touch::Edges, origins, grid.scan(fits))
    }

    pub(in crate::progression) fn wide_rule(&self, step: Move) -> Option<ActionRule> {
        let (mut condition, mut gains) = (Condition::default(), Vec::new());
        for cell in self.body.entered(step.from, step.to) {
            let behind = cell.shifted(step.from.x - step.to.x, step.from.y - step.to.y);
            condition.all.extend(self.entry(behind, cell)?);
            gains.extend(self.fixtures.at(cell).into_iter().flat_map(|fixture| &fixture.gives));
        }
        condition.all.sort_unstable();
        condition.all.dedup();
        gains.dedup();
        Some(ActionRule { condition, effect: Effect::Gain(gains) })
    }
}
