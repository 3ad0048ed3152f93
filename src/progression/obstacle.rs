//! Finds the barrier that keeps a player from a cell.

use std::collections::VecDeque;

use super::{Action, FactKind, Move, Reach, Rules, trail::Trail};
use crate::grid::Cell;

impl Reach {
    /// The first barrier, solid prop, or tile that kills or needs an item, on the shortest way from the cells within reach to
    /// `goal`. A way through doors that could open is preferred to one through a secret door or the
    /// wrong side of a shortcut, and that to one against a one-way door. It is `None` if there is no way
    /// even with every door open.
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
            step.cells().filter(|&cell| !self.has(cell)).find(is_barred)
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
    }

    /// The move that leaves the cells within reach, on the shortest way to `goal` by plain moves and
    /// those that are a way.
    fn first_move_to(
        &self,
        goal: Cell,
        rules: &Rules,
        is_way: &dyn Fn(Move) -> bool,
    ) -> Option<Move> {
        let mut queue =
            VecDeque::from_iter(rules.map().grid.cells().filter(|&cell| self.has(cell)));
        let mut trail = Trail::new(rules.map());
        trail.begin(queue.iter().copied());
        while !trail.has(goal) {
            rules.possible_moves(queue.pop_front()?, |step, is_plain| {
                queue.extend((is_plain || is_way(step)).then(|| trail.extend(step)).flatten());
            });
        }
        trail.moves_to(goal).first().copied()
    }
}
