//! A project as a world of several levels, each made by one of its stacks.
//!
//! While a level is chosen, the project's own passes and size are those of that level's stack. So all that works on
//! a project of one level works on that level.

use std::collections::BTreeSet;

use super::{Node, Project, prefab_check::repeated_names};
use crate::{
    Error,
    art::Art,
    grid::{Cell, GridKind, LONGEST_SIDE},
    params::{
        Problem, Properties, Shown,
        Step::{Field, Item},
        params,
        words::unknown,
    },
    passes::{Brief, Prerequisite, Scope, WorldLevel},
};

/// The cells of rock between two levels in a map of the whole world. It is even, so that hex rows keep their shift.
const GAP: u32 = 2;

params! {
    /// The passes that make one kind of level of a world.
    pub struct LevelStack {
        /// What the world's levels call it.
        [always] name: String = "stack".into(),
        /// Width and height, in cells.
        [always] size: (u32, u32) = (80, 50) => within(1, LONGEST_SIDE),
        /// Its own art, in place of the project's.
        art: Option<Art> = None => shown(Shown::Never),
        /// More variables for its formulas, which each level may set.
        variables: Properties = Properties::new(),
        /// Its passes, from first to last.
        [always] passes: Vec<Node> = Vec::new() => shown(Shown::Never),
    }
}

/// Where the levels lie in a map of the whole world.
pub struct Atlas {
    pub size: (u32, u32),
    /// The top left cell of each level.
    pub corners: Vec<Cell>,
}

impl Atlas {
    /// Lays levels of some sizes out in rows, which together are a little wider than tall.
    fn of(sizes: &[(u32, u32)]) -> Self {
        let sizes = Vec::from_iter(
            sizes.iter().map(|it| [it.0, it.1].map(|side| side.next_multiple_of(2) + GAP)),
        );
        let area: u64 = sizes.iter().map(|[width, height]| u64::from(width * height)).sum();
        let widest = (2 * area).isqrt().min((LONGEST_SIDE + GAP).into()) as u32;
        let (mut x, mut y, mut size, mut corners) = (0, 0, (GAP + 1, GAP + 1), Vec::new());
        for [width, height] in sizes {
            if x > 0 && x + width > widest {
                (x, y) = (0, size.1);
            }
            corners.push(Cell::new(x as i32, y as i32));
            x += width;
            size = (size.0.max(x), size.1.max(y + height));
        }
        Self { size: (size.0 - GAP, size.1 - GAP), corners }
    }
}

impl Project {
    /// The ids of the levels that the project's world has with its present seed. There are none if it has no world.
    ///
    /// # Errors
    /// If the project is not valid.
    pub fn levels(&self) -> Result<Vec<String>, Error> {
        self.validate()?;
        Ok(self.briefs().into_iter().map(|brief| brief.id).collect())
    }

    /// Chooses the one level of the world that is generated next, or with an empty id the whole world. A level is
    /// the same either way. [`Self::set`] then changes the passes of that level's stack.
    ///
    /// # Errors
    /// If the world has no such level. The project is then unchanged.
    pub fn set_level(&mut self, id: &str) -> Result<(), Error> {
        let world = self.world.as_ref().filter(|world| world.limit_problem().is_none());
        let chosen = match world.map(|world| (world, world.find(id))) {
            _ if id.is_empty() => None,
            None => return Err(Error::invalid("the project has no world")),
            Some((world, None)) => {
                let ids = Vec::from_iter(world.ids());
                return Err(Error::invalid(unknown("level", id, ids.iter().map(String::as_str))));
            }
            Some((_, Some((level, floor)))) => {
                let stack = self.stack_of(level).map_err(Error::invalid)?;
                Some((stack, level.floors, floor))
            }
        };
        if let Some((_, stack)) = self.chosen_level() {
            let usual = Self::default();
            self.stacks[stack].passes = std::mem::take(&mut self.passes);
            self.stacks[stack].size = std::mem::replace(&mut self.size, usual.size);
            (self.floors, self.depth) = (usual.floors, usual.depth);
        }
        self.level = id.into();
        if let Some((stack, floors, floor)) = chosen {
            self.passes = std::mem::take(&mut self.stacks[stack].passes);
            (self.size, self.floors, self.depth) = (self.stacks[stack].size, floors, floor);
        }
        Ok(())
    }

    /// A copy in which a level that the world has is chosen, or with an empty id none.
    pub(crate) fn at_level(&self, id: &str) -> Self {
        let mut project = self.clone();
        _ = project.set_level(id);
        project
    }

    /// Makes the project a world of one level or run, which its passes make.
    #[cfg(feature = "app")]
    pub(crate) fn become_a_world(&mut self) {
        let (name, passes) = (String::from("main"), std::mem::take(&mut self.passes));
        let holds = ["start", "exit"].map(String::from).into();
        let level = WorldLevel {
            name: name.clone(),
            stack: name.clone(),
            floors: self.floors,
            holds,
            ..WorldLevel::default()
        };
        self.stacks = vec![LevelStack { name, size: self.size, passes, ..LevelStack::default() }];
        self.world = Some(crate::passes::World { levels: vec![level], links: Vec::new() });
        (self.floors, self.depth, self.size) = (1, 1, Self::default().size);
    }

    pub(crate) fn is_whole_world(&self) -> bool {
        self.world.is_some() && self.level.is_empty()
    }

    fn stack_of(&self, level: &WorldLevel) -> Result<usize, String> {
        let names = || self.stacks.iter().map(|stack| stack.name.as_str());
        names()
            .position(|name| name == level.stack)
            .ok_or_else(|| unknown("stack", &level.stack, names()))
    }

    /// The chosen level, and the index of its stack.
    pub(crate) fn chosen_level(&self) -> Option<(&WorldLevel, usize)> {
        let (level, _) = self.world.as_ref()?.find(&self.level)?;
        Some((level, self.stack_of(level).ok()?))
    }

    /// The chosen level's stack's variables, with the values that the level gives them.
    pub(super) fn stack_variables(&self) -> Option<Properties> {
        let (level, stack) = self.chosen_level()?;
        Some(
            self.stacks[stack]
                .variables
                .clone()
                .into_iter()
                .chain(level.variables.clone())
                .collect(),
        )
    }

    pub(super) fn art_in_use(&self) -> Option<&Art> {
        self.chosen_level()
            .and_then(|(_, stack)| self.stacks[stack].art.as_ref())
            .or(self.art.as_ref())
    }

    pub(crate) fn briefs(&self) -> Vec<Brief> {
        self.world.as_ref().map_or(Vec::new(), |world| world.briefs(self.seed))
    }

    /// Where some of the world's levels lie in a map of them all.
    pub(crate) fn atlas<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Atlas {
        let size =
            |id| Some(self.stacks[self.stack_of(self.world.as_ref()?.find(id)?.0).ok()?].size);
        Atlas::of(&Vec::from_iter(ids.map(|id| size(id).unwrap_or_default())))
    }

    /// The size of what the project generates. That of a whole world is the most that any seed needs.
    pub(crate) fn generated_size(&self) -> (u32, u32) {
        let Some(world) = self.world.as_ref().filter(|_| self.level.is_empty()) else {
            return self.size;
        };
        self.atlas(Vec::from_iter(world.ids()).iter().map(String::as_str)).size
    }

    /// The tiles that the world's links lay.
    pub(super) fn obstacle_tiles(&self) -> impl Iterator<Item = crate::level::Tile> {
        let links = self.world.iter().flat_map(|world| &world.links);
        links.filter_map(|link| self.library().obstacle_tile(link.door.in_flow(), &link.needs))
    }

    /// The problems that `check` finds in the project at each of its levels that differ, by their paths from it.
    fn problems_of_stacks(&self, check: impl Fn(&Self) -> Vec<Problem>) -> Vec<Problem> {
        let (mut problems, mut checked) = (Vec::<Problem>::new(), Vec::new());
        for (index, level) in self.world.iter().flat_map(|world| world.levels.iter().enumerate()) {
            let (Ok(stack), key) =
                (self.stack_of(level), (&level.stack, level.floors, &level.variables))
            else {
                continue;
            };
            if checked.contains(&key) {
                continue;
            }
            checked.push(key);
            let mut project = self.at_level(&level.id(1));
            project.art = self.stacks[stack].art.clone();
            for problem in check(&project) {
                let owner = match problem.path.first() {
                    Some(Field("passes" | "size" | "art")) => vec![Field("stacks"), Item(stack)],
                    Some(Field("floors")) => vec![Field("world"), Field("levels"), Item(index)],
                    Some(Field("groups" | "stacks" | "require")) => Vec::new(),
                    // The rest are the same at every level, and are found in the whole.
                    _ => continue,
                };
                let message =
                    format!("in the stack `{}`, {}", level.stack, project.describe(&problem));
                let problem = Problem {
                    message,
                    names_its_subject: true,
                    path: [owner, problem.path].concat(),
                };
                if problems.iter().all(|known| known.path != problem.path) {
                    problems.push(problem);
                }
            }
        }
        problems
    }

    /// What makes a world unfit even to edit.
    pub(super) fn world_limit_problems(&self) -> Vec<Problem> {
        let Some(world) = self.world.as_ref().filter(|_| self.level.is_empty()) else {
            return Vec::new();
        };
        let too_large = || {
            let message = format!(
                "the levels do not fit into {LONGEST_SIDE}×{LONGEST_SIDE} cells together; have fewer, or smaller stacks"
            );
            let (width, height) = self.generated_size();
            (width.max(height) > LONGEST_SIDE).then(|| Problem::new([Field("levels")], message))
        };
        match world.limit_problem().or_else(too_large) {
            Some(problem) => vec![problem.under(&[Field("world")])],
            None => self.problems_of_stacks(Self::limit_problems),
        }
    }

    /// What is wrong with the world. `scope` is that after the project's own passes.
    pub(super) fn world_problems(&self, scope: &Scope) -> Vec<Problem> {
        let Some(world) = &self.world else {
            let stray = [("stacks", !self.stacks.is_empty()), ("level", !self.level.is_empty())]
                .into_iter()
                .filter(|it| it.1);
            return stray
                .map(|(field, _)| Problem::new([Field(field)], "the project has no `world`"))
                .collect();
        };
        let mut problems =
            Vec::from_iter(world.problems(scope).into_iter().map(|it| it.under(&[Field("world")])));
        problems.extend(repeated_names("stacks", self.stacks.iter().map(|it| &it.name)));
        for (index, level) in world.levels.iter().enumerate() {
            let at = |field| [Field("world"), Field("levels"), Item(index), Field(field)];
            let known = match self.stack_of(level) {
                Ok(stack) => {
                    BTreeSet::from_iter(self.stacks[stack].variables.keys().map(String::as_str))
                }
                Err(message) => {
                    problems.push(Problem::new(at("stack"), message));
                    continue;
                }
            };
            let stray = level.variables.keys().find(|name| !known.contains(name.as_str()));
            let noun = format!("variable of `{}`", level.stack);
            problems.extend(
                stray.map(|name| Problem::new(at("variables"), unknown(&noun, name, known))),
            );
        }
        let is_whole = self.level.is_empty();
        let is_one_cell = self.grid != GridKind::Square
            || !self.moves.is_side_view()
                && self.body.as_ref().is_none_or(|it| it.span() == (1, 1));
        let refusals = [
            ("world", !is_one_cell, "a world is seen from above, with a body of one cell"),
            ("passes", is_whole && !self.passes.is_empty(), "a world has its passes in `stacks`"),
            ("floors", is_whole && self.floors > 1, "in a world, each level has its own `floors`"),
            ("kept", !self.kept.is_empty(), "no part of a world can be kept"),
            ("level", !is_whole && self.chosen_level().is_none(), "the world has no such level"),
        ];
        problems.extend(
            refusals
                .into_iter()
                .filter(|it| it.1)
                .map(|(field, _, message)| Problem::new([Field(field)], message)),
        );
        if is_whole && problems.is_empty() {
            return self.problems_of_stacks(|level| level.problems().all());
        }
        let has_ends = scope.has(Prerequisite::Start) && scope.has(Prerequisite::Exit);
        if !is_whole && !has_ends {
            problems.push(Problem::new(
                [Field("passes")],
                "a level of a world needs a start and an exit: add a StartAndExit",
            ));
        }
        problems
    }
}
