//! A project as a dungeon of several floors.

use std::collections::BTreeMap;

use super::{Entry, Problems, Project, Stack};
use crate::{
    grid::{Cell, Grid},
    level::Role,
    params::{
        Problem, Span,
        Step::{Field, Item},
    },
    passes::{AnyPass, Prerequisite, Scope, Stairs},
    random::stream_seed,
};

pub const MOST_FLOORS: u32 = 1000;

fn on_floor(depth: u32, problem: Problem) -> Problem {
    Problem { message: format!("on floor {depth}, {}", problem.message), ..problem }
}

/// Finds the ends that a project's drawings and imports have.
struct DrawnEnds<'a> {
    project: &'a Project,
    /// Those of each pass by its id, so that a map is not read again for every floor.
    known: BTreeMap<String, Vec<(Role, Cell)>>,
}

impl DrawnEnds<'_> {
    /// The start and the exit of a floor. A later pass overrules an earlier one.
    fn of(&mut self, stack: &Stack) -> [Option<Cell>; 2] {
        let mut ends = [None; 2];
        for entry in stack.running() {
            if !entry.node.bind.is_empty() {
                self.known.remove(&*entry.id);
            }
            let read = || entry.pass().drawn_ends(&|| self.project.blank_map());
            for &(end, cell) in &*self.known.entry(entry.id.to_string()).or_insert_with(read) {
                ends[usize::from(end == Role::Exit)] = Some(cell);
            }
        }
        ends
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

    /// A seed that is mixed with the depth or the id of a world's level, so that each has random streams of its own.
    pub(crate) fn floor_seed(&self, seed: u64) -> u64 {
        match self.floors {
            _ if !self.level.is_empty() => stream_seed(seed, 0, &self.level),
            1 => seed,
            _ => stream_seed(seed, self.depth, "floor"),
        }
    }

    /// The stairs of the project's floor. `exit_of` gives the exit of a floor above that chooses its own,
    /// from that floor's depth and stairs.
    pub(crate) fn stairs(&self, mut exit_of: impl FnMut(u32, Stairs) -> Option<Cell>) -> Stairs {
        let (grid, mut start, mut is_start_inherited) =
            (Grid::new(self.grid, self.size), None, false);
        let floors = if self.line_up_stairs && self.floors > 1 && self.world.is_none() {
            self.floors
        } else {
            0
        };
        let mut drawings = DrawnEnds { project: self, known: BTreeMap::new() };
        for (depth, drawn) in (1..=floors).zip(Stairs::drawn_exits(self.seed, grid)) {
            let kept = self.kept_on(depth).and_then(|kept| kept.exit);
            let kept = kept.or(self.kept_on(depth + 1).and_then(|kept| kept.start)).map(Cell::from);
            let stack = self.stack_at(depth);
            let [own_start, own_exit] = drawings.of(&stack);
            let for_below = || {
                let [below, _] = drawings.of(&self.stack_at(floors.min(depth + 1)));
                below.filter(|&cell| Some(cell) != own_start)
            };
            let fixed = own_exit.or(kept).or_else(for_below).filter(|&cell| grid.contains(cell));
            let drawn = fixed.unwrap_or(drawn);
            let decides_start = stack.running().any(|it| it.node.pass.decides_end(Role::Start));
            start = start.filter(|&cell| {
                !decides_start && own_start.is_none_or(|own| own == cell) && Some(cell) != own_exit
            });
            let is_too_near = Stairs::is_too_near(grid, start.or(own_start), drawn);
            let chooses_exit = |pass: &AnyPass| {
                pass.decides_end(Role::Exit)
                    || is_too_near && matches!(pass, AnyPass::StartAndExit(_))
            };
            let is_free = depth == floors || stack.running().any(|it| chooses_exit(&it.node.pass));
            let stairs = Stairs { start, exit: (!is_free).then_some(drawn), is_start_inherited };
            if depth == self.depth || depth == floors {
                return stairs;
            }
            let kept_start = self.kept_on(depth + 1).and_then(|kept| kept.start).map(Cell::from);
            start = kept_start
                .filter(|&cell| grid.contains(cell))
                .or(stairs.exit)
                .or_else(|| exit_of(depth, stairs))
                .or(Some(drawn));
            is_start_inherited = is_free;
        }
        Stairs::default()
    }

    /// A message if a range of depths reaches past the last floor.
    pub(crate) fn beyond_the_floors(&self, depths: Span) -> Option<String> {
        let limit = || format!("the limit is depth {}", self.deepest());
        self.library().beyond_the_floors(depths).or_else(|| (depths.1 > self.deepest()).then(limit))
    }

    /// The first depth of each run of floors whose `depths` allow the same passes.
    pub(super) fn distinct_depths(&self) -> Vec<u32> {
        if self.floors == 1 {
            return vec![self.depth];
        }
        let stack = self.stack();
        let spans = stack.iter().filter(|it| it.node.enabled).filter_map(|it| it.node.depths);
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
        let stack = self.stack();
        for (index, entry) in stack.iter().enumerate() {
            let problem = entry.node.depths.and_then(|depths| beyond(&[Field("depths")], depths));
            problems.general.extend(problem.map(|it| stack.locate(index, it)));
        }
        for (index, target) in self.exports.iter().enumerate() {
            let path = [Field("exports"), Item(index), Field("depths")];
            problems.general.extend(target.depths.and_then(|depths| beyond(&path, depths)));
        }
        if self.floors == 1 {
            return;
        }
        let has_formulas =
            stack.iter().any(|it| !it.node.bind.is_empty() || !it.node.when.is_empty());
        let depths =
            if has_formulas { (1..=self.floors).collect() } else { self.distinct_depths() };
        let mut last_running = Vec::new();
        for depth in depths {
            let on_floor = |it| on_floor(depth, it);
            if !problems.general.iter().any(|it| it.path.first() == Some(&Field("variables"))) {
                problems.general.extend(self.variables_at(depth).1.into_iter().map(on_floor));
            }
            // Where the same passes run as on the floor above, only their formulas can go wrong.
            let stack = self.stack_at(depth);
            let running = Vec::from_iter(stack.iter().map(|entry| entry.runs));
            let is_new =
                std::mem::replace(&mut last_running, running) != last_running || depth == 1;
            if is_new {
                scope = scope.emptied();
            }
            for (entry, known) in stack.iter().zip(&mut problems.by_pass) {
                let found = match is_new {
                    true => entry.admit_to(&mut scope),
                    false => Vec::from_iter(entry.formula_problem()),
                };
                if known.is_empty() {
                    known.extend(found.into_iter().map(on_floor));
                }
            }
            if !is_new {
                continue;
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

    /// Adds the floor to a problem of a formula, since that may give something else on another.
    pub(super) fn with_floor(&self, problem: Problem) -> Problem {
        match problem.path.first() {
            Some(Field("bind" | "when")) if self.floors > 1 => on_floor(self.depth, problem),
            _ => problem,
        }
    }

    /// A warning if the project has one floor, and the pass's `depths` leave that out.
    pub(super) fn why_idle(&self, entry: &Entry) -> Option<String> {
        (self.floors == 1 && !Span::allows(entry.node.depths, self.depth)).then(|| {
            format!("its `depths` leave out depth {}, and the project has 1 floor", self.depth)
        })
    }
}
