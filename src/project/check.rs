//! Finds what is wrong with a project, without generating.

use std::collections::BTreeSet;

use super::{
    Entry, MOST_PASSES, Project,
    prefab_check::{list_problems, repeated_names},
};
use crate::{
    grid::{Grid, GridKind},
    level::{EntityKind, Role, Tile, TileSet},
    params::{
        Names, Problem,
        Step::{Field, Item},
        check_values, path_text,
    },
    passes::{Enemy, MASK, Scope, Thing},
    rules::Trait,
};

const MOST_INCLUDES: usize = 32;

/// A project's problems.
#[derive(Default)]
pub struct Problems {
    pub general: Vec<Problem>,
    /// For each entry of the stack, its problems by their paths from its node.
    pub by_pass: Vec<Vec<Problem>>,
    /// The same problems, by their paths from the project.
    located: Vec<Problem>,
}

impl Problems {
    /// Every problem, with its path from the project.
    pub fn all(&self) -> Vec<Problem> {
        [&self.general[..], &self.located].concat()
    }
}

impl Entry<'_> {
    /// Checks the entry as the next of its stack, and returns its problems by their paths from its node.
    pub(super) fn admit_to(&self, scope: &mut Scope) -> Vec<Problem> {
        if !self.runs {
            return Vec::from_iter(self.formula_problem());
        }
        let bound = self.bound();
        let pass = bound.as_deref().unwrap_or(&self.node.pass);
        let under_pass = |it: Problem| match it.path.first() {
            Some(&MASK) => it,
            _ => it.under(&[Field("pass")]),
        };
        let found = scope.admit(pass, self.node.only_in.as_ref()).into_iter().map(under_pass);
        bound.err().into_iter().chain(found).collect()
    }
}

impl Project {
    /// What makes a project unfit even to edit: values past their limits, and repeated ids.
    pub(crate) fn limit_problems(&self) -> Vec<Problem> {
        let too_many = |key, most: usize| {
            vec![Problem::new([Field(key), Item(most)], format!("the limit is {most} {key}"))]
        };
        if self.stack().len() > MOST_PASSES {
            return too_many("passes", MOST_PASSES);
        }
        if self.tiles.len() > TileSet::MOST - 2 {
            return too_many("tiles", TileSet::MOST - 2);
        }
        if self.include.len() > MOST_INCLUDES {
            return too_many("include", MOST_INCLUDES);
        }
        let mut problems = check_values(&mut self.clone());
        if problems.is_empty() {
            problems.extend(self.budget_problem());
            problems.extend(self.world_limit_problems());
        }
        let mut ids = BTreeSet::new();
        let stack = self.stack();
        for (index, entry) in stack.iter().enumerate() {
            if !entry.node.id.is_empty() && !entry.id.starts_with('.') && !ids.insert(&entry.id) {
                let message = format!("duplicate id `{}`: each pass needs its own", entry.id);
                let problem = stack.locate(index, Problem::new([Field("id")], ""));
                problems.push(Problem::new(problem.path, message));
            }
        }
        problems
    }

    /// What is wrong with a project that is within its limits.
    pub(crate) fn problems(&self) -> Problems {
        let mut scope = self.scope_before(0);
        let stack = self.stack();
        let by_pass = stack.iter().map(|entry| entry.admit_to(&mut scope));
        let by_pass =
            by_pass.map(|found| found.into_iter().map(|it| self.with_floor(it)).collect());
        let by_pass = by_pass.collect();
        let mut general = [
            self.variables_at(self.depth).1,
            repeated_names("groups", self.groups.iter().map(|it| &it.name)).collect(),
            self.tile_problems(),
            self.kept_problems(&scope),
            self.need_problems(&scope),
            self.name_problems(),
            self.definition_problems(&scope),
            self.prefab_problems(&scope),
            list_problems("patterns", &self.patterns, |it| (&it.name, it.problems(&scope))),
            list_problems("biomes", &self.biomes, |it| (&it.name, it.problems(&scope))),
            self.requirement_problems(&scope),
            self.quota_problems(),
            self.play_problems(&scope),
            self.art_problems(&scope),
            self.world_problems(&scope),
        ]
        .concat();
        if let Some(physics) = self.moves.physics() {
            let on_hexes = (self.grid != GridKind::Square)
                .then(|| "Platformer works on square grids only".into());
            general.extend(
                on_hexes.or(physics.problem()).map(|it| Problem::new([Field("moves")], it)),
            );
        }
        if self.grid != GridKind::Square && self.body.as_ref().is_some_and(|it| it.span() != (1, 1))
        {
            let message =
                "on a hex grid a body covers one cell; make it 1 by 1 at most, or the grid Square";
            general.push(Problem::new([Field("body")], message));
        }
        let mut problems = Problems { general, by_pass, located: Vec::new() };
        self.add_floor_problems(scope, &mut problems);
        for (index, found) in problems.by_pass.iter().enumerate() {
            problems.located.extend(found.iter().map(|it| stack.locate(index, it.clone())));
        }
        problems
    }

    /// The scope that the pass at `index` sees: what the project and the enabled passes above it
    /// provide.
    pub(crate) fn scope_before(&self, index: usize) -> Scope<'_> {
        let tiles = self.tile_set();
        let mut scope = Scope::new(Grid::new(self.grid, self.size), tiles, self.library());
        for entry in self.stack().iter().take(index) {
            entry.admit_to(&mut scope);
        }
        scope
    }

    fn play_problems(&self, scope: &Scope) -> Vec<Problem> {
        let mut problems = Vec::from_iter(
            self.play.problems().into_iter().map(|problem| problem.under(&[Field("play")])),
        );
        for (index, enemy) in self.enemies.iter().enumerate() {
            for (trait_index, enemy_trait) in enemy.traits.iter().enumerate() {
                let Trait::Eggs(eggs) = enemy_trait else { continue };
                let path = [
                    Field("enemies"),
                    Item(index),
                    Field("traits"),
                    Item(trait_index),
                    Field("hatch"),
                ];
                problems.extend(
                    scope
                        .unknown(Names::Enemy, &eggs.hatch)
                        .map(|unknown| Problem::new(path, unknown)),
                );
            }
        }
        problems
    }

    fn tile_problems(&self) -> Vec<Problem> {
        let set = self.tile_set();
        let reserved = [' ', EntityKind::Start.glyph(), EntityKind::Exit.glyph()];
        let problem = |(index, tile): (usize, &Tile)| {
            let (earlier, glyph) = (&set.all()[..index + 2], tile.glyph.0);
            let (key, message) = match earlier.iter().position(|other| other.name == tile.name) {
                Some(0 | 1) => ("name", "wall and floor are built in; see `palette`".into()),
                Some(_) => ("name", format!("there is already a tile `{}`", tile.name)),
                None if tile.name.is_empty() => ("name", "a tile needs a name".into()),
                None if reserved.contains(&glyph) || glyph.is_control() => {
                    ("glyph", format!("{glyph:?} is reserved; choose another glyph"))
                }
                None => {
                    let twin = earlier.iter().find(|other| other.glyph == tile.glyph)?;
                    ("glyph", format!("{glyph:?} is already the glyph of `{}`", twin.name))
                }
            };
            Some(Problem::new([Field("tiles"), Item(index), Field(key)], message))
        };
        self.tiles.iter().enumerate().filter_map(problem).collect()
    }

    fn need_problems(&self, scope: &Scope) -> Vec<Problem> {
        let problem = |(index, tile): (usize, &Tile)| {
            let solid = (!tile.walkable).then(|| "only a walkable tile can need an item".into());
            let message = scope.unknown(Names::Item, tile.needs()?).or(solid)?;
            Some(Problem::new([Field("tiles"), Item(index), Field("needs")], message))
        };
        self.tiles.iter().enumerate().filter_map(problem).collect()
    }

    fn definition_problems(&self, scope: &Scope) -> Vec<Problem> {
        let unread = self.include.iter().map(|include| {
            let error = include.file().err();
            Vec::from_iter(error.map(|message| Problem::new([], message)))
        });
        let of_things = |things: &[Thing], role| {
            things.iter().map(|thing| Vec::from_iter(thing.problem(role))).collect()
        };
        let pack_problems = |enemy: &Enemy| {
            scope
                .unknown_names(&mut enemy.followers.clone())
                .into_iter()
                .map(|it| it.under(&[Field("followers")]))
        };
        let lists: [(_, Vec<Vec<Problem>>); 6] = [
            (
                "enemies",
                self.enemies
                    .iter()
                    .map(|enemy| enemy.problem().into_iter().chain(pack_problems(enemy)).collect())
                    .collect(),
            ),
            ("items", of_things(&self.items, Role::Item)),
            ("props", of_things(&self.props, Role::Prop)),
            ("include", unread.collect()),
            ("tables", self.tables.iter().map(|table| table.problems(scope)).collect()),
            ("elements", self.elements.iter().map(|element| element.problems(scope)).collect()),
        ];
        let mut problems = Vec::new();
        for (key, list) in lists {
            for (index, found) in list.into_iter().enumerate() {
                problems.extend(
                    found.into_iter().map(|problem| problem.under(&[Field(key), Item(index)])),
                );
            }
        }
        problems.extend(repeated_names("elements", self.elements.iter().map(|it| &it.name)));
        problems
    }

    /// Reports names that two enemies, items, props or tables share. Passes refer to them by name
    /// alone.
    fn name_problems(&self) -> Vec<Problem> {
        let lists: [(_, Vec<&String>); 4] = [
            ("enemies", self.enemies.iter().map(|enemy| &enemy.name).collect()),
            ("items", self.items.iter().map(|item| &item.name).collect()),
            ("tables", self.tables.iter().map(|table| &table.name).collect()),
            ("props", self.props.iter().map(|prop| &prop.name).collect()),
        ];
        let (mut seen, mut problems) = (BTreeSet::new(), Vec::new());
        for (key, names) in lists {
            for (index, name) in names.into_iter().enumerate().filter(|(_, n)| !seen.insert(*n)) {
                let message = format!("there is already an enemy, item, prop or table `{name}`");
                problems.push(Problem::new([Field(key), Item(index), Field("name")], message));
            }
        }
        problems
    }

    /// A problem's message, prefixed with its location, such as `rooms.count: …`.
    pub(crate) fn describe(&self, problem: &Problem) -> String {
        let (mut nodes, mut rest, mut subject) = (&self.passes[..], &problem.path[..], "");
        while let [Field("passes"), Item(index), inner @ ..] = rest
            && let (Some(node), Some(Field("pass" | "only_in"))) =
                (nodes.get(*index), inner.first())
        {
            subject = if node.id.is_empty() { node.pass.name() } else { &node.id };
            (nodes, rest) =
                (node.children(), inner.strip_prefix(&[Field("pass")]).unwrap_or(inner));
        }
        match (subject, path_text(rest)) {
            _ if problem.names_its_subject => problem.message.clone(),
            ("", place) => format!("{place}: {}", problem.message),
            (_, place) if place.is_empty() => format!("{subject}: {}", problem.message),
            (_, place) => format!("{subject}.{place}: {}", problem.message),
        }
    }
}
