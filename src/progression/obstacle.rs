//! Finds the barrier that keeps a player from a cell.

use std::collections::VecDeque;

use super::{Action, FactKind, Move, Reach, Rules, trail::Trail};
use crate::grid::Cell;

impl Reach {
    /// The first barrier, solid prop, or tile that kills or needs an item, on the shortest way from the cells within reach to
    /// `goal`. A way through doors that could open is preferred to one through a secret door or the
    /// wrong side of a shortcut, and that to one against a one-way door. It is `None` if there is no way
    /// even with every door open, unless the way is only too narrow for the body.
    pub fn obstacle_before(&self, goal: Cell) -> Option<Cell> {
        let (rules, map) = (&self.model.rules, self.model.rules.map());
        let rule = |step| rules.rule(Action::Move(step));
        let is_back_way = |&(fact, _): &_| {
            matches!(rules.kind(fact), FactKind::SecretFound | FactKind::ShortcutOpened)
        };
        let is_forward =
            |step| rule(step).is_some_and(|it| !it.condition.all.iter().any(is_back_way));
        let is_barred = |&cell: &Cell| {
            map.barrier_on(cell).is_some() || map.has_solid_on(cell) || !map.tile(cell).is_open()
        };
        let first_on = |rules: &Rules, is_way: &dyn Fn(Move) -> bool| {
            let step = self.first_move_to(goal, rules, is_way)?;
            rules.cells(step).filter(|&cell| !self.has(cell)).find(is_barred)
        };
        first_on(rules, &is_forward)
            .or_else(|| first_on(rules, &|step| rule(step).is_some()))
            .or_else(|| {
                let mut open = Rules::without_doors(map);
                first_on(&open, &|_| true).or_else(|| {
                    map.walkable_cells().for_each(|cell| open.clear(cell));
                    first_on(&open, &|_| true)
                })
            })
            .or_else(|| self.narrows_before(goal))
    }

    /// The first cell out of a wide body's reach, on the shortest way that a body of one cell has to `goal`.
    fn narrows_before(&self, goal: Cell) -> Option<Cell> {
        let rules = Some(&self.model.rules).filter(|rules| !rules.body.is_cell())?;
        let open = Rules::without_doors(rules.map());
        self.first_move_to(goal, &open, &|_| true).is_none().then_some(())?;
        Some(self.first_move_to(goal, &open.for_one_cell(), &|_| true)?.to)
    }

    /// The move that leaves the cells within reach, on the shortest way to `goal` by plain moves and
    /// those that are a way.
    pub(super) fn first_move_to(
        &self,
        goal: Cell,
        rules: &Rules,
        is_way: &dyn Fn(Move) -> bool,
    ) -> Option<Move> {
        let (grid, is_token) =
            (rules.map().grid, rules.body.is_cell() && rules.side_view().is_none());
        let is_origin =
            |&cell: &Cell| if is_token { self.has(cell) } else { self.has_player_on(cell) };
        let mut queue = VecDeque::from_iter(grid.cells().filter(is_origin));
        let mut trail = Trail::new(rules.map());
        trail.begin(queue.iter().copied());
        let ends = rules.cells_over(goal);
        loop {
            if let Some(end) = ends.cells().find(|&end| trail.has(end)) {
                let is_onward =
                    |step: &Move| step.is_jump() || !rules.cells(*step).all(|cell| self.has(cell));
                return trail.moves_to(end).into_iter().find(is_onward);
            }
            rules.possible_moves(queue.pop_front()?, |step, is_plain| {
                queue.extend((is_plain || is_way(step)).then(|| trail.extend(step)).flatten());
            });
        }
    }
}
