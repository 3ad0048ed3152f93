//! Each cell's place in the order of play, which follows the solver's route with its keys and its backtracking.

use std::collections::VecDeque;

use crate::{
    grid::{Cell, Layer},
    level::Map,
    progress::checkpoint,
    progression::Route,
};

/// The route meets what lies within this many steps of it, and behind no barrier.
const NEAR: u8 = 8;
const NEVER: u32 = u32::MAX;

pub struct PlayOrder {
    /// For each cell, the step at which a player gets there who turns aside on first coming near it.
    steps: Layer<u32>,
    /// For each cell, its least distance from the route. That is above [`NEAR`] if the route does not meet it.
    away: Layer<u8>,
    length: u32,
}

impl PlayOrder {
    pub fn of(map: &Map, route: &Route) -> Self {
        let (steps, away) = (Layer::filled(map.grid, NEVER), Layer::filled(map.grid, u8::MAX));
        let (mut order, mut queue) = (Self { steps, away, length: 0 }, VecDeque::new());
        let mut is_open = Layer::from_fn(map.grid, |cell| {
            map.is_walkable(cell) && map.tile(cell).needs.is_none()
        });
        for barrier in map.entities().iter().filter(|it| it.is_barrier()) {
            is_open[barrier.cell] = false;
        }
        let stops = route.moves().map(|step| (step.to, step.length()));
        for (cell, length) in map.start().map(|start| (start, 0)).into_iter().chain(stops) {
            order.length += length;
            order.look_round(cell, map, &is_open, &mut queue);
        }
        order.fill_the_rest(map, &is_open);
        order
    }

    /// Meets what is near a cell of the route. Only the cells that are nearer than ever are visited again.
    fn look_round(
        &mut self,
        from: Cell,
        map: &Map,
        is_open: &Layer<bool>,
        queue: &mut VecDeque<Cell>,
    ) {
        checkpoint();
        self.away[from] = 0;
        queue.push_back(from);
        while let Some(cell) = queue.pop_front() {
            let away = self.away[cell];
            if self.steps[cell] == NEVER {
                self.steps[cell] = self.length + u32::from(away);
            }
            for near in map.grid.neighbours(cell, map.touch()) {
                if away < NEAR && away + 1 < self.away[near] && is_open[near] {
                    self.away[near] = away + 1;
                    queue.push_back(near);
                }
            }
        }
    }

    /// Gives each cell that the route does not meet the step of the nearest that it does. Behind a barrier, that is
    /// no earlier than the step of what opens it.
    fn fill_the_rest(&mut self, map: &Map, is_open: &Layer<bool>) {
        let mut queue =
            VecDeque::from_iter(map.grid.cells().filter(|&cell| self.steps[cell] != NEVER));
        let mut barriers = VecDeque::new();
        loop {
            checkpoint();
            if let Some(cell) = queue.pop_front() {
                for near in map.grid.neighbours(cell, map.touch()) {
                    if self.steps[near] == NEVER && map.is_walkable(near) {
                        self.steps[near] = self.steps[cell];
                        if is_open[near] { queue.push_back(near) } else { barriers.push_back(near) }
                    }
                }
            } else if let Some(barrier) = barriers.pop_front() {
                let openers = map.entity_on(barrier).into_iter().flat_map(|it| &it.opened_by);
                let known = openers
                    .map(|&id| self.steps[map.entities()[id].cell])
                    .filter(|&it| it != NEVER);
                self.steps[barrier] = known.fold(self.steps[barrier], u32::max);
                queue.push_back(barrier);
            } else {
                return;
            }
        }
    }

    /// A cell's place in the order, from 0 at the start to 1 at the exit, unless no floor joins it to the route.
    pub fn place(&self, cell: Cell) -> Option<f32> {
        let step = Some(self.steps[cell]).filter(|&step| step != NEVER)?;
        Some((step as f32 / self.length.max(1) as f32).min(1.0))
    }

    /// Whether the route passes near a cell.
    pub fn meets(&self, cell: Cell) -> bool {
        self.away[cell] <= NEAR
    }
}

#[cfg(test)]
mod tests {
    use crate::{analysis::Analysis, grid::Cell, level::sketch::sketch};

    #[test]
    fn what_lies_behind_a_lock_comes_after_the_way_back_from_its_key() {
        let level = Analysis::new(sketch("a...........@A.....>"));
        let order = level.play_order().unwrap();
        let steps =
            [12, 11, 0, 14, 19].map(|x| (31.0 * order.place(Cell::new(x, 0)).unwrap()).round());
        assert_eq!(steps, [0.0, 1.0, 12.0, 26.0, 31.0]);
    }

    #[test]
    fn a_side_branch_has_the_place_of_its_mouth_and_is_not_met() {
        let level =
            Analysis::new(sketch(&format!("@.............> {}", "\n##.############".repeat(20))));
        let (order, tip) = (level.play_order().unwrap(), Cell::new(2, 20));
        assert_eq!(order.place(tip), order.place(Cell::new(2, 8)));
        assert!(order.meets(Cell::new(2, 8)) && !order.meets(tip));
    }
}
