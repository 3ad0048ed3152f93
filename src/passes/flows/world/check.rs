//! What is wrong with a world, whatever chance does with it.

use std::collections::{BTreeMap, BTreeSet};

use super::{MOST_LEVELS, World};
use crate::{
    level::{Role, RoleName},
    params::{
        Problem,
        Step::{Field, Item},
        words,
    },
    passes::Scope,
};

fn of_level(index: usize, field: &'static str, message: String) -> Problem {
    Problem::new([Field("levels"), Item(index), Field(field)], message)
}

/// Whether a name can be part of an id, which becomes part of a file's name.
fn is_plain(name: &str) -> bool {
    !name.is_empty()
        && name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
}

impl World {
    /// A problem if the world has too many levels even to list.
    pub fn limit_problem(&self) -> Option<Problem> {
        let count = self.most_levels();
        let message = || format!("a world has at most {MOST_LEVELS} levels, and this has {count}");
        (count > MOST_LEVELS.into()).then(|| Problem::new([Field("levels")], message()))
    }

    /// The world's problems, by their paths from it, apart from those of its stacks.
    pub fn problems(&self, scope: &Scope) -> Vec<Problem> {
        let mut problems = [
            scope.unknown_names(&mut self.clone()),
            self.level_problems(),
            self.link_problems(scope),
            Vec::from_iter(self.growth_problem()),
        ]
        .concat();
        // The world as a whole makes sense only once its parts do.
        if problems.is_empty() {
            problems.extend(self.piece_problem().or_else(|| self.end_problem()));
        }
        problems
    }

    fn level_problems(&self) -> Vec<Problem> {
        let (mut problems, mut names, mut holders) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
        for (index, level) in self.levels.iter().enumerate() {
            if !is_plain(&level.name) {
                let message = "a level needs a name of letters, digits, spaces, `_` and `-`";
                problems.push(of_level(index, "name", message.into()));
            } else if !names.insert(level.name.to_lowercase()) {
                problems.push(of_level(
                    index,
                    "name",
                    format!("there is already a level `{}`", level.name),
                ));
            }
            for held in level.holds.iter().filter_map(|it| RoleName::parse(it)) {
                let earlier = held.role.is_unique().then(|| holders.insert(held, index)).flatten();
                let is_rival = |other: usize| {
                    other != index
                        && !level.one_of.is_empty()
                        && self.levels[other].one_of == level.one_of
                };
                if held.role == Role::Portal {
                    problems.push(of_level(
                        index,
                        "holds",
                        "a link makes the portals; a flow or a drawing may say where".into(),
                    ));
                } else if let Some(earlier) = earlier.filter(|&it| !is_rival(it)) {
                    let message =
                        format!("`{}` already holds the `{held}`", self.levels[earlier].name);
                    problems.push(of_level(index, "holds", message));
                }
            }
        }
        problems
    }

    fn growth_problem(&self) -> Option<Problem> {
        let (field, message) = match self.cycles.as_ref()? {
            _ if self.grown.is_empty() => {
                ("grown", "name the stacks that make the levels which `cycles` adds")
            }
            _ if !self.grown.iter().all(|it| is_plain(it)) => {
                ("grown", "such a stack needs a name of letters, digits, spaces, `_` and `-`")
            }
            cycles if !cycles.abilities.is_empty() => {
                ("cycles", "a world is not gated by `abilities`; let a level hold the item")
            }
            _ => return None,
        };
        Some(Problem::new([Field(field)], message))
    }

    fn link_problems(&self, scope: &Scope) -> Vec<Problem> {
        let held = Vec::from_iter(
            self.levels.iter().flat_map(|it| &it.holds).filter_map(|it| RoleName::parse(it)),
        );
        let unknown = |id: &str| {
            let known = || {
                Vec::from_iter(
                    self.levels
                        .iter()
                        .map(|it| it.name.clone())
                        .chain(self.ids())
                        .collect::<BTreeSet<_>>(),
                )
            };
            let message = || {
                format!(
                    "a link leads nowhere: {}",
                    words::unknown("level", id, known().iter().map(String::as_str))
                )
            };
            (id.contains('+') || self.find(id).is_none()).then(message)
        };
        let problem = |(index, link): (usize, &super::WorldLink)| {
            let door = link.door.in_flow();
            // Small keys and switches may also come from a level's own passes.
            let opener = door
                .opener(&link.needs)
                .filter(|it| matches!(it.role, Role::Key | Role::BossKey | Role::Lever));
            let lacking = opener
                .filter(|it| !held.contains(it))
                .map(|it| format!("no level holds the `{it}`"));
            let (field, message) = (unknown(&link.from).map(|it| ("from", it)))
                .or_else(|| unknown(&link.to).map(|it| ("to", it)))
                .or_else(|| {
                    (link.from == link.to)
                        .then(|| ("to", format!("`{}` is linked to itself", link.to)))
                })
                .or_else(|| {
                    scope.unknown_need(door, &link.needs).or(lacking).map(|it| ("needs", it))
                })?;
            Some(Problem::new([Field("links"), Item(index), Field(field)], message))
        };
        self.all_links().iter().take(self.links.len()).enumerate().filter_map(problem).collect()
    }

    /// For each level, whether it is joined to the start by those that are `chosen`.
    fn joined(&self, is_chosen: impl Fn(&super::WorldLevel) -> bool) -> Vec<bool> {
        let is_joined =
            self.flow().joined(&Vec::from_iter(self.floors().map(|(level, _)| is_chosen(level))));
        self.floors()
            .zip(is_joined)
            .filter(|((_, floor), _)| *floor == 1)
            .map(|(_, is)| is)
            .collect()
    }

    fn piece_problem(&self) -> Option<Problem> {
        let index = self.joined(|_| true).iter().position(|&is_joined| !is_joined)?;
        let message = format!(
            "the world is in pieces: no link joins `{}` to the rest",
            self.levels[index].name
        );
        Some(of_level(index, "name", message))
    }

    fn end_problem(&self) -> Option<Problem> {
        let is_there = self.joined(|level| level.chance >= 1.0 || !level.one_of.is_empty());
        [Role::Start, Role::Exit].into_iter().find_map(|end| {
            let word = end.word();
            let Some(index) =
                self.levels.iter().position(|level| level.holds.iter().any(|it| it == word))
            else {
                return Some(Problem::new(
                    [Field("levels")],
                    format!("no level holds the `{word}`"),
                ));
            };
            let message = || {
                format!(
                    "chance may leave out `{}`, which holds the {word}",
                    self.levels[index].name
                )
            };
            (!is_there[index]).then(|| of_level(index, "chance", message()))
        })
    }
}
