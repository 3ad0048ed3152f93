//! Finds what is wrong with a project, without generating.

use std::collections::BTreeSet;

use super::{MOST_PASSES, Project, Requirement, prefab_check::repeated_names};
use crate::{
    Error,
    grid::{Grid, GridKind},
    level::{EntityKind, Role, Tile, TileSet},
    params::{
        Names, Problem,
        Step::{self, Field, Item},
        check_values,
    },
    passes::{MASK, Scope, Thing},
    rules::Trait,
};

const MOST_INCLUDES: usize = 32;

/// A project's problems. The paths in `by_pass` are relative to their pass.
#[derive(Default)]
pub struct Problems {
    pub general: Vec<Problem>,
    pub by_pass: Vec<Vec<Problem>>,
}

impl Problems {
    /// Every problem, with its path from the project.
    pub fn all(&self) -> Vec<Problem> {
        let of_passes = self.by_pass.iter().enumerate().flat_map(|(index, problems)| {
            let outer = [Field("passes"), Item(index), Field("pass")];
            problems.iter().map(move |problem| {
                problem
                    .clone()
                    .under(&outer[..if problem.path.first() == Some(&MASK) { 2 } else { 3 }])
            })
        });
        self.general.iter().cloned().chain(of_passes).collect()
    }
}

impl Project {
    /// What makes a project unfit even to edit: values past their limits, and repeated ids.
    pub(crate) fn limit_problems(&self) -> Vec<Problem> {
        let too_many = |key, most: usize| {
            vec![Problem::new([Field(key), Item(most)], format!("the limit is {most} {key}"))]
        };
        if self.passes.len() > MOST_PASSES {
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
        }
        let mut ids = BTreeSet::new();
        for (index, node) in self.passes.iter().enumerate() {
            if !node.id.is_empty() && !ids.insert(&node.id) {
                let message = format!("duplicate id `{}`: each pass needs its own", node.id);
                problems.push(Problem::new([Field("passes"), Item(index), Field("id")], message));
            }
        }
        problems
    }

    /// What is wrong with a project that is within its limits.
    pub(crate) fn problems(&self) -> Problems {
        let mut scope = self.scope_before(0);
        let by_pass = (self.passes.iter())
            .map(|node| {
                if node.runs_at(self.depth) {
                    scope.admit(&node.pass, node.only_in.as_ref())
                } else {
                    Vec::new()
                }
            })
            .collect();
        let mut general = [
            self.tile_problems(),
            self.need_problems(&scope),
            self.name_problems(),
            self.definition_problems(&scope),
            self.prefab_problems(&scope),
            self.pattern_problems(&scope),
            self.requirement_problems(&scope),
            self.play_problems(&scope),
            self.art_problems(&scope),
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
        let mut problems = Problems { general, by_pass };
        self.add_floor_problems(scope, &mut problems);
        problems
    }

    /// Checks a project that may have changed since it was read.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let mut problems = self.limit_problems();
        if problems.is_empty() {
            problems = self.problems().all();
        }
        problems.first().map_or(Ok(()), |problem| Err(Error::invalid(self.describe(problem))))
    }

    /// The scope that the pass at `index` sees: what the project and the enabled passes above it
    /// provide.
    pub(crate) fn scope_before(&self, index: usize) -> Scope<'_> {
        let tiles = self.tile_set();
        let mut scope = Scope::new(Grid::new(self.grid, self.size), tiles, self.library());
        for node in self.passes.iter().take(index).filter(|node| node.runs_at(self.depth)) {
            scope.admit(&node.pass, node.only_in.as_ref());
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

    fn requirement_problems(&self, scope: &Scope) -> Vec<Problem> {
        let problem = |(index, requirement): (usize, &Requirement)| {
            let Requirement::Metric(range) = requirement else { return None };
            let reversed = (range.least > range.most)
                .then(|| format!("the range is reversed: {} is above {}", range.least, range.most));
            Some(Problem::new(
                [Field("require"), Item(index)],
                scope.unknown(Names::Metric, &range.name).or(reversed)?,
            ))
        };
        self.requirements().iter().enumerate().filter_map(problem).collect()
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
        let lists: [(_, Vec<Vec<Problem>>); 5] = [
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
        let (mut place, rest) = match problem.path[..] {
            [Field("passes"), Item(index), Field("pass" | "only_in"), ..] => {
                let rest = &problem.path[if problem.path[2] == MASK { 2 } else { 3 }..];
                let node = &self.passes[index];
                (if node.id.is_empty() { node.pass.name() } else { &node.id }.to_owned(), rest)
            }
            _ if problem.names_its_subject => return problem.message.clone(),
            ref whole => (String::new(), whole),
        };
        for step in rest {
            place += &match step {
                Step::Field(name) if place.is_empty() => (*name).into(),
                Step::Field(name) => format!(".{name}"),
                Step::Item(index) => format!("[{index}]"),
            };
        }
        format!("{place}: {}", problem.message)
    }
}
