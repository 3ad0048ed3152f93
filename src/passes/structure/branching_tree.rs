use crate::{
    grid::{Cell, Grid, Layer, Touch},
    level::{Note, Tone},
    params::{
        choice, params,
        words::{counted, percent},
    },
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
    random::Stream,
};

choice! {
    /// When the tree stops growing.
    pub enum Until {
        /// As soon as it reaches the top right.
        AtGoal,
        /// When no cell can be added, so that it fills the level evenly.
        WhenFull,
    }
}

params! {
    /// Grows a tree of narrow tunnels from the bottom left to the top right. Follow it with Life
    /// for caves.
    pub struct BranchingTree {
        /// When it stops growing.
        stop: Until = Until::AtGoal,
        /// How strongly it grows toward the goal, and not evenly around the start.
        bias: f32 = 0.0 => share(),
        /// How often a branch just goes on from its tip, which makes long winding tunnels.
        winding: f32 = 0.0 => share(),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum CellState {
    Rock,
    /// The cell is a candidate, was refused as one, or cannot be changed. It is never added again.
    Seen,
    Carved,
}

impl Pass for BranchingTree {
    fn summary(&self) -> String {
        let until = if self.stop == Until::AtGoal { "to the goal" } else { "until full" };
        if self.bias > 0.0 { format!("{until}, {} bias", percent(self.bias)) } else { until.into() }
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        // The tree grows on a grid whose cells are each as large as the body.
        let (body, bounds) = (cx.map.body_block(), cx.map.workspace().bounds());
        let place = |cell: Cell| Cell::new(cell.x * body.width, cell.y * body.height);
        let (width, height) = (cx.map.grid.width / body.width, cx.map.grid.height / body.height);
        let grid = Grid { width: width.max(1), height: height.max(1), ..cx.map.grid };
        let [min, max] = [bounds.min, bounds.max]
            .map(|it| grid.bounds().nearest(Cell::new(it.x / body.width, it.y / body.height)));
        let mut states = Layer::from_fn(grid, |cell| {
            let is_rock = body.all(place(cell), |it| cx.map.can_change(it));
            if is_rock { CellState::Rock } else { CellState::Seen }
        });
        let nearest_open = |corner: Cell| {
            let open = grid.cells().filter(|&cell| states[cell] == CellState::Rock);
            let nearest =
                || open.min_by_key(|&cell| grid.steps_between(cell, corner)).unwrap_or(corner);
            if states[corner] == CellState::Rock { corner } else { nearest() }
        };
        let [root, goal] = [Cell::new(min.x, max.y), Cell::new(max.x, min.y)].map(nearest_open);
        let (mut candidates, mut carved, mut nearest) = (vec![root], 0, root);
        let is_done = |states: &Layer<CellState>| {
            self.stop == Until::AtGoal && states[goal] == CellState::Carved
        };
        while !candidates.is_empty() && !is_done(&states) {
            let cell = candidates.swap_remove(self.choose(&candidates, grid, goal, &mut cx.rng));
            let beside = || grid.neighbours(cell, Touch::Edges);
            if beside().filter(|&near| states[near] == CellState::Carved).count() > 1 {
                continue;
            }
            states[cell] = CellState::Carved;
            cx.map.carve_room_at(place(cell));
            carved += 1;
            if grid.steps_between(cell, goal) < grid.steps_between(nearest, goal) {
                nearest = cell;
            }
            let known = candidates.len();
            candidates.extend(beside().filter(|&near| states[near] == CellState::Rock));
            candidates[known..].iter().for_each(|&fresh| states[fresh] = CellState::Seen);
            if self.winding > 0.0 {
                cx.rng.shuffle(&mut candidates[known..]);
            }
            cx.map.frame(|_| {
                let caption = "Carve a candidate only if it touches one carved cell";
                Note::new(format!("{caption} ({carved} so far)"))
                    .mark(Tone::Weighed, candidates.iter().copied().map(place))
            });
        }
        if nearest == goal {
            cx.map.milestone(|_| {
                format!("The tree reaches the top right, with {}", counted(carved, "cell"))
            });
            return Ok(());
        }
        let way: Vec<Cell> = grid.line(nearest, goal).map(place).collect();
        way.iter().for_each(|&place| cx.map.carve_room_at(place));
        cx.map.milestone(|_| {
            Note::new("No candidate is left: dig the shortest way to the top right")
                .mark(Tone::Chosen, way)
        });
        Ok(())
    }
}

impl BranchingTree {
    /// The index of the candidate to try next. With bias, it is the nearest to the goal of several
    /// random ones.
    fn choose(&self, candidates: &[Cell], grid: Grid, goal: Cell, rng: &mut Stream) -> usize {
        const BIASED_DRAWS: usize = 4;
        if self.winding > 0.0 && rng.chance(self.winding) {
            return candidates.len() - 1;
        }
        let draws = if self.bias > 0.0 && rng.chance(self.bias) { BIASED_DRAWS } else { 1 };
        let drawn = (0..draws).map(|_| rng.index(candidates.len()));
        drawn.min_by_key(|&index| grid.steps_between(candidates[index], goal)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::trial::{blank_maps, run};

    #[test]
    fn it_reaches_the_goal_at_every_size() {
        for size in (1..=20).flat_map(|width| (1..=20).map(move |height| (width, height))) {
            for (blank, seeds) in blank_maps(size).zip([100, 10, 10]) {
                for (map, shortfall) in (0..seeds).map(|seed| run("BranchingTree()", &blank, seed))
                {
                    let corners =
                        [Cell::new(0, map.grid.height - 1), Cell::new(map.grid.width - 1, 0)];
                    assert!(corners.iter().all(|&corner| map.is_walkable(corner)), "{size:?}");
                    assert_eq!((map.floor_pieces().sizes.len(), shortfall), (1, None), "{size:?}");
                }
            }
        }
    }

    #[test]
    fn it_has_no_loops_and_bias_carves_less() {
        let blank = blank_maps((40, 40)).next().unwrap();
        let carved = |pass: &str| -> usize {
            let maps = (0..20).map(|seed| run(pass, &blank, seed).0);
            let cells = maps.map(|map| {
                let links = |cell: Cell| {
                    [(1, 0), (0, 1)]
                        .into_iter()
                        .filter(|&(x, y)| map.is_walkable(cell.shifted(x, y)))
                        .count()
                };
                let (cells, links) =
                    (map.walkable_cells().count(), map.walkable_cells().map(links).sum::<usize>());
                // Only the last dig may close a loop.
                assert!(links + 1 - cells <= 2);
                cells
            });
            cells.sum()
        };
        let [biased, plain, full] =
            ["BranchingTree(bias: 1)", "BranchingTree()", "BranchingTree(stop: WhenFull, bias: 1)"]
                .map(carved);
        assert!(biased < plain && biased < full, "{biased} {plain} {full}");
    }
}
