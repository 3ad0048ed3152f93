//! A project as a world of several levels, each made by one of its stacks.
//!
//! While a level is chosen, the project's own passes and size are those of that level's stack. So all that works on
//! a project of one level works on that level.

use std::{borrow::Cow, collections::BTreeSet};

use super::{Node, Project, prefab_check::repeated_names};
use crate::{
    Error, ErrorKind,
    art::Art,
    grid::{Atlas, LONGEST_SIDE},
    level::Tile,
    params::{
        Problem, Properties, Shown,
        Step::{Field, Item},
        params,
        words::unknown,
    },
    passes::{Pass, Prerequisite, RolledWorld, Scope, World, WorldDoor, WorldLevel, WorldPlan},
};

const NO_WORLD: &str = "the project has no `world`";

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

impl Project {
    /// The levels and the links that the project's world has with its present seed. No level is generated for it.
    ///
    /// # Errors
    /// If the project is not valid or has no world, or if its `cycles` cannot grow that.
    pub fn plan(&self) -> Result<WorldPlan, Error> {
        let whole = self.at_level("");
        whole.validate()?;
        let world = self.world.as_ref().ok_or_else(|| Error::invalid(NO_WORLD))?;
        Ok(whole.roll(world)?.published(world))
    }

    /// Whether the project has a world of several levels.
    pub fn has_world(&self) -> bool {
        self.world.is_some()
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
            None => return Err(Error::invalid(NO_WORLD)),
            Some((world, None)) => {
                let ids = Vec::from_iter(world.ids());
                return Err(Error::invalid(unknown("level", id, ids.iter().map(String::as_str))));
            }
            Some((_, Some((level, floor)))) => {
                let stack = self.stack_named(&level.stack).map_err(Error::invalid)?;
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
        self.world = Some(World { levels: vec![level], ..World::default() });
        (self.floors, self.depth, self.size) = (1, 1, Self::default().size);
    }

    /// Replaces the world, and chooses one of its levels. If it has no such level, none is chosen.
    pub(crate) fn set_world(&mut self, world: World, level: &str) {
        _ = self.set_level("");
        self.world = Some(world);
        _ = self.set_level(level);
    }

    pub(crate) fn is_whole_world(&self) -> bool {
        self.world.is_some() && self.level.is_empty()
    }

    pub(crate) fn stack_named(&self, name: &str) -> Result<usize, String> {
        let names = || self.stacks.iter().map(|stack| stack.name.as_str());
        names().position(|own| own == name).ok_or_else(|| unknown("stack", name, names()))
    }

    /// The chosen level, and the index of its stack.
    pub(crate) fn chosen_level(&self) -> Option<(Cow<'_, WorldLevel>, usize)> {
        let (level, _) = self.world.as_ref()?.find(&self.level)?;
        let stack = self.stack_named(&level.stack).ok()?;
        Some((level, stack))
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

    /// The variables in which a name has the value that counts: the chosen level's, its stack's, or else the project's.
    pub(super) fn home_of_variable(&mut self, name: &str) -> &mut Properties {
        let chosen = self.chosen_level().map(|(level, stack)| (level.name.clone(), stack));
        let Some((level, stack)) = chosen else { return &mut self.variables };
        let levels = self.world.iter_mut().flat_map(|world| &mut world.levels);
        let own = levels.filter(|it| it.name == level).map(|it| &mut it.variables);
        let mut homes = own.chain([&mut self.stacks[stack].variables]);
        homes.find(|it| it.contains_key(name)).unwrap_or(&mut self.variables)
    }

    /// The chosen level's stack, if that has art of its own.
    fn stack_with_art(&self) -> Option<usize> {
        self.chosen_level().map(|it| it.1).filter(|&stack| self.stacks[stack].art.is_some())
    }

    /// The art that counts: that of the chosen level's stack, or else the project's.
    pub(crate) fn art_in_use(&self) -> Option<&Art> {
        self.stack_with_art().map_or(&self.art, |stack| &self.stacks[stack].art).as_ref()
    }

    pub(crate) fn art_in_use_mut(&mut self) -> &mut Option<Art> {
        match self.stack_with_art() {
            Some(stack) => &mut self.stacks[stack].art,
            None => &mut self.art,
        }
    }

    /// Whether any level that the project now gives is drawn with sprites.
    pub(crate) fn has_pictures(&self) -> bool {
        let of_stacks = self.stacks.iter().filter(|_| self.is_whole_world()).flat_map(|it| &it.art);
        self.art_in_use().into_iter().chain(of_stacks).any(Art::has_pictures)
    }

    /// Rolls the project's world for its seed, whichever level is chosen.
    pub(crate) fn roll(&self, world: &World) -> Result<RolledWorld, Error> {
        let whole = world.cycles.is_some().then(|| self.at_level(""));
        let project = whole.as_ref().unwrap_or(self);
        let rolled =
            world.roll(self.seed, self.attempts, project.library(), &project.blank_map_of((1, 1)));
        rolled.map_err(|cause| Error::new(ErrorKind::Unmet, format!("seed {}: {cause}", self.seed)))
    }

    fn size_of_stack(&self, name: &str) -> (u32, u32) {
        self.stack_named(name).map_or((1, 1), |stack| self.stacks[stack].size)
    }

    /// The size of each level that the project generates. A world's are as many and as large as any seed has.
    pub(crate) fn level_sizes(&self) -> Vec<(u32, u32)> {
        let Some(world) = self.world.as_ref().filter(|_| self.level.is_empty()) else {
            return vec![self.size];
        };
        let drawn = world.floors().map(|(level, _)| self.size_of_stack(&level.stack));
        let largest =
            world.grown.iter().map(|it| self.size_of_stack(it)).max_by_key(|it| it.0 * it.1);
        drawn.chain(largest.into_iter().cycle()).take(world.most_levels() as usize).collect()
    }

    /// The size of the map that the project generates, which holds all its levels.
    pub(crate) fn generated_size(&self) -> (u32, u32) {
        if self.is_whole_world() { Atlas::of(&self.level_sizes()).size } else { self.size }
    }

    /// The tiles that the world's links may lay.
    pub(super) fn obstacle_tiles(&self) -> impl Iterator<Item = Tile> {
        let links = self.world.iter().flat_map(|world| &world.links);
        let drawn =
            links.filter_map(|link| self.library().obstacle_tile(link.door.in_flow(), &link.needs));
        let cycles = self.world.iter().flat_map(|world| &world.cycles);
        drawn.chain(
            cycles.flat_map(|it| it.needed_tiles(self.library())).filter(|it| it.needs.is_some()),
        )
    }

    /// The problems that `check` finds in the project at each of its levels that differ, by their paths from it.
    fn problems_of_stacks(&self, check: impl Fn(&Self) -> Vec<Problem>) -> Vec<Problem> {
        let (mut problems, mut checked) = (Vec::<Problem>::new(), Vec::new());
        let Some(world) = &self.world else { return problems };
        let grown = world.grown.iter().filter_map(|stack| world.find(&format!("{stack}+1")));
        let grown = Vec::from_iter(grown.map(|(level, _)| level));
        for (index, level) in world.levels.iter().chain(grown.iter().map(|it| &**it)).enumerate() {
            let (Ok(stack), key) =
                (self.stack_named(&level.stack), (&level.stack, level.floors, &level.variables))
            else {
                continue;
            };
            if checked.contains(&key) {
                continue;
            }
            checked.push(key);
            let project = self.at_level(&level.id(1));
            for problem in check(&project) {
                let owner = match problem.path.first() {
                    Some(Field("art")) if project.stack_with_art().is_none() => continue,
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
            let cause = Atlas::of(&self.level_sizes()).checked().err()?;
            Some(Problem::new([Field("levels")], format!("{cause}; have fewer, or smaller stacks")))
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
            return stray.map(|(field, _)| Problem::new([Field(field)], NO_WORLD)).collect();
        };
        let mut problems =
            Vec::from_iter(world.problems(scope).into_iter().map(|it| it.under(&[Field("world")])));
        problems.extend(repeated_names("stacks", self.stacks.iter().map(|it| &it.name)));
        for (index, level) in world.levels.iter().enumerate() {
            let at = |field| [Field("world"), Field("levels"), Item(index), Field(field)];
            let known = match self.stack_named(&level.stack) {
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
        for (index, stack) in world.grown.iter().enumerate() {
            let at = [Field("world"), Field("grown"), Item(index)];
            problems.extend(self.stack_named(stack).err().map(|message| Problem::new(at, message)));
        }
        let is_one_cell =
            !self.moves.is_side_view() && self.blank_map_of((1, 1)).player_block().is_cell();
        let pit = world.links.iter().position(|link| link.door == WorldDoor::Pit && !is_one_cell);
        problems.extend(pit.map(|index| {
            let message = "a pit is for a body of one cell, seen from above; use `OneWay`";
            Problem::new([Field("world"), Field("links"), Item(index), Field("door")], message)
        }));
        let refusals = [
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
