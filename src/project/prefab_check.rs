//! Finds what is wrong with a project's prefabs and patterns, and with those of its shared files.

use std::collections::BTreeSet;

use super::Project;
use crate::{
    params::{
        Problem,
        Step::{Field, Item},
    },
    passes::{HomedPrefab, Records, Scope, spawn_point_problem},
};

impl Project {
    pub(super) fn prefab_problems(&self, scope: &Scope) -> Vec<Problem> {
        let library = self.library();
        let mut problems =
            Vec::from_iter(spawn_point_problem(&self.spawn_points, library.home(), library));
        let unknown = scope.unknown_names(&mut self.spawn_points.clone());
        problems.extend(unknown.into_iter().map(|problem| problem.under(&[Field("spawn_points")])));
        // A problem in the project's spawn points would be reported again for every prefab.
        if !problems.is_empty() || library.own_prefabs().next().is_none() {
            return problems;
        }
        let level = self.blank_map_of((1, 1));
        let records = Records::of(library, &level);
        let problems_of = |entry: HomedPrefab| {
            let record = records.about(entry, library);
            if record.is_sound.get().is_some() {
                return Vec::new();
            }
            let found = entry.problems(library, &level);
            if found.is_empty() {
                _ = record.is_sound.set(());
            }
            found
        };
        for (index, prefab) in self.prefabs.iter().enumerate() {
            let found = problems_of(HomedPrefab { prefab, home: library.home() });
            problems.extend(found.into_iter().map(|it| it.under(&[Field("prefabs"), Item(index)])));
        }
        problems.extend(repeated_names("prefabs", self.prefabs.iter().map(|it| &it.name)));
        for (index, include) in self.include.iter().enumerate() {
            let Ok(file) = include.file() else { continue };
            let found = HomedPrefab::all_in(file).flat_map(problems_of);
            let in_file = |it: Problem| {
                Problem::new([Field("include"), Item(index)], it.message).about(&include.path)
            };
            problems.extend(found.map(in_file));
        }
        problems
    }
}

/// The problems of each named entry in one of the project's lists, and one for each name that is repeated.
pub(super) fn list_problems<'a, T>(
    field: &'static str,
    entries: &'a [T],
    check: impl Fn(&'a T) -> (&'a String, Vec<Problem>),
) -> Vec<Problem> {
    let (names, found): (Vec<_>, Vec<_>) = entries.iter().map(check).unzip();
    let found = found.into_iter().enumerate().flat_map(|(index, problems)| {
        problems.into_iter().map(move |it| it.under(&[Field(field), Item(index)]))
    });
    found.chain(repeated_names(field, names.into_iter())).collect()
}

/// A problem for each item of a list that has the name of an earlier one.
pub(super) fn repeated_names<'a>(
    list: &'static str,
    names: impl Iterator<Item = &'a String>,
) -> impl Iterator<Item = Problem> {
    let (mut seen, noun) = (BTreeSet::new(), list.trim_end_matches('s'));
    let article = if noun.starts_with('e') { "an" } else { "a" };
    names.enumerate().filter(move |&(_, name)| !seen.insert(name)).map(move |(index, name)| {
        let message = format!("there is already {article} {noun} `{name}`");
        Problem::new([Field(list), Item(index), Field("name")], message)
    })
}
