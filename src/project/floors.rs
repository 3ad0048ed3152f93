//! A project as a dungeon of several floors.

use super::{Node, Problems, Project};
use crate::{
    grid::{Cell, Grid},
    params::{
        Problem, Span,
        Step::{Field, Item},
    },
    passes::{AnyPass, Prerequisite, Scope, Stairs},
    random::stream_seed,
};

pub const MOST_FLOORS: u32 = 1000;

impl Node {
    /// Whether the pass is switched on, and is meant for this depth.
    pub fn runs_at(&self, depth: u32) -> bool {
        self.enabled && Span::allows(self.depths, depth)
    }
}

impl Project {
    /// The number of the project's floors. [`Self::set_depth`] chooses one of them.
    pub fn floors(&self) -> u32 {
        self.floors
    }

    /// The greatest depth that the project can have. With one floor, depth only scales the difficulty.
    pub(crate) fn deepest(&self) -> u32 {
        if self.floors > 1 { self.floors } else { super::DEEPEST }
    }

    /// The passes that run at the project's depth.
    pub(crate) fn running(&self) -> impl Iterator<Item = &Node> + Clone {
        self.passes.iter().filter(|node| node.runs_at(self.depth))
    }

    /// A seed that is mixed with the depth, so that each floor has random streams of its own.
    pub(crate) fn floor_seed(&self, seed: u64) -> u64 {
        if self.floors > 1 { stream_seed(seed, self.depth, "floor") } else { seed }
    }

    /// The stairs of the project's floor. `exit_of` gives the exit of a floor above that chooses its own,
    /// from that floor's depth and stairs.
    pub(crate) fn stairs(&self, mut exit_of: impl FnMut(u32, Stairs) -> Option<Cell>) -> Stairs {
        let (grid, mut start, mut is_start_inherited) =
            (Grid::new(self.grid, self.size), None, false);
        let floors = if self.line_up_stairs && self.floors > 1 { self.floors } else { 0 };
        for (depth, drawn) in (1..=floors).zip(Stairs::drawn_exits(self.seed, grid)) {
            let mut passes =
                self.passes.iter().filter(|node| node.runs_at(depth)).map(|it| &it.pass);
            let is_too_near = Stairs::is_too_near(grid, start, drawn);
            let chooses_exit = |pass: &AnyPass| {
                pass.decides_exit() || is_too_near && matches!(pass, AnyPass::StartAndExit(_))
            };
            let is_free = depth == floors || passes.any(chooses_exit);
            let stairs = Stairs { start, exit: (!is_free).then_some(drawn), is_start_inherited };
            if depth == self.depth || depth == floors {
                return stairs;
            }
            start = stairs.exit.or_else(|| exit_of(depth, stairs)).or(Some(drawn));
            is_start_inherited = is_free;
        }
        Stairs::default()
    }

    /// A message if a range of depths reaches past the last floor.
    pub(crate) fn beyond_the_floors(&self, depths: Span) -> Option<String> {
        let limit = || format!("the limit is depth {}", self.deepest());
        self.library().beyond_the_floors(depths).or_else(|| (depths.1 > self.deepest()).then(limit))
    }

    /// The first depth of each run of floors that have the same passes.
    pub(super) fn distinct_depths(&self) -> Vec<u32> {
        if self.floors == 1 {
            return vec![self.depth];
        }
        let spans = self.passes.iter().filter(|node| node.enabled).filter_map(|node| node.depths);
        let mut depths = Vec::from_iter(spans.flat_map(|it| [it.0, it.1 + 1]).chain([1]));
        depths.retain(|&depth| depth <= self.floors);
        depths.sort_unstable();
        depths.dedup();
        depths
    }

    /// Adds the problems of the depths, and those that the stack has on floors other than the current one.
    pub(super) fn add_floor_problems(&self, mut scope: Scope, problems: &mut Problems) {
        let beyond = |path: &[_], depths| Some(Problem::new(path, self.beyond_the_floors(depths)?));
        problems.general.extend(beyond(&[Field("depth")], Span(self.depth, self.depth)));
        for (index, node) in self.passes.iter().enumerate() {
            let path = [Field("passes"), Item(index), Field("depths")];
            problems.general.extend(node.depths.and_then(|depths| beyond(&path, depths)));
        }
        for (index, target) in self.exports.iter().enumerate() {
            let path = [Field("exports"), Item(index), Field("depths")];
            problems.general.extend(target.depths.and_then(|depths| beyond(&path, depths)));
        }
        if self.floors == 1 {
            return;
        }
        for depth in self.distinct_depths() {
            scope = scope.emptied();
            let running = self.passes.iter().zip(&mut problems.by_pass);
            for (node, known) in running.filter(|(node, _)| node.runs_at(depth)) {
                let found = scope.admit(&node.pass, node.only_in.as_ref());
                let on_floor = |it: Problem| Problem {
                    message: format!("on floor {depth}, {}", it.message),
                    ..it
                };
                if known.is_empty() {
                    known.extend(found.into_iter().map(on_floor));
                }
            }
            if !scope.has(Prerequisite::Floor) {
                let message = format!(
                    "no pass makes ground on floor {depth} of {}: widen the `depths` of one that does",
                    self.floors
                );
                problems.general.push(Problem::new([Field("floors")], message));
            }
        }
    }

    /// A warning if the project has one floor, and the pass's `depths` leave that out.
    pub(super) fn why_idle(&self, node: &Node) -> Option<String> {
        (self.floors == 1 && !node.runs_at(self.depth)).then(|| {
            format!("its `depths` leave out depth {}, and the project has 1 floor", self.depth)
        })
    }
}
