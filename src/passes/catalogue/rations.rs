//! What has a quota, and so is left out of every draw but its own Quota's.

use super::{Library, Placeable};
use crate::{
    params::{PlacedBy, Span, words},
    passes::{Prefab, PrefabKind},
};

const PREFAB: &str = "prefab:";
const ELEMENT: &str = "element:";

/// What the name in a Quota stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Rationed<'a> {
    /// An enemy, an item, a prop, a table or a mechanism.
    Thing(&'a str),
    Element(&'a str),
    /// The name or the tag of some rooms.
    Prefab(&'a str),
}

/// One thing or prefab that a Quota places.
#[derive(Clone, Debug, PartialEq)]
pub struct Ration {
    /// The name that the Quota is written with, which may be that of a table or a tag.
    what: String,
    name: String,
    is_prefab: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Rations<'a> {
    all: &'a [Ration],
    /// While a Quota runs, the name that it is written with, and how many of that the level gets.
    due: Option<(&'a str, u32)>,
}

impl<'a> Rations<'a> {
    pub fn new(all: &'a [Ration], due: Option<(&'a str, u32)>) -> Self {
        Self { all, due }
    }

    /// How many the running Quota places in this level.
    pub fn share(self) -> Option<u32> {
        self.due.map(|(_, share)| share)
    }

    fn has(self, name: &str, is_prefab: bool) -> bool {
        let is_due = |ration: &Ration| self.due.is_some_and(|(what, _)| what == ration.what);
        let mut named = self.all.iter().filter(|it| it.is_prefab == is_prefab && it.name == name);
        // A Quota of one thing takes it whatever table has it too.
        named.clone().all(|it| !is_due(it) || it.what != it.name) && named.any(|it| !is_due(it))
    }

    pub fn has_thing(self, name: &str) -> bool {
        self.has(name, false)
    }

    pub fn has_prefab(self, prefab: &Prefab) -> bool {
        self.has(&prefab.name, true)
    }
}

impl<'a> Library<'a> {
    /// What a Quota's name stands for: a thing, or else a Map Element, or else some rooms. `element:` or `prefab:`
    /// before the name chooses.
    pub fn rationed<'n>(self, what: &'n str) -> Result<Rationed<'n>, String> {
        let (element, prefab) =
            (what.strip_prefix(ELEMENT).unwrap_or(what), what.strip_prefix(PREFAB).unwrap_or(what));
        match self.resolve(what) {
            Some(Placeable::Draw(_)) => {
                Err(format!("`{what}` may be anything; name one thing, or a table"))
            }
            Some(_) => self.refusal(what, PlacedBy::Chance).map_or(Ok(Rationed::Thing(what)), Err),
            None if self.definition(element).is_some() => Ok(Rationed::Element(element)),
            None if !prefab.is_empty()
                && !self.prefabs_for(PrefabKind::Room, prefab).is_empty() =>
            {
                Ok(Rationed::Prefab(prefab))
            }
            None => Err(words::unknown(
                "thing, element or prefab",
                what,
                self.names_to_ration().iter().map(String::as_str),
            )),
        }
    }

    /// The names that a Quota takes.
    pub fn names_to_ration(self) -> Vec<String> {
        let mut names = self.names_for(PlacedBy::Chance);
        names.retain(|name| !matches!(self.resolve(name), Some(Placeable::Draw(_))));
        let elements = self.definitions().map(|it| (ELEMENT, it.name.as_str()));
        for (kind, name) in elements
            .chain(self.prefab_names(PrefabKind::Room).into_iter().map(|name| (PREFAB, name)))
        {
            names.push(if names.iter().any(|other| other == name) {
                format!("{kind}{name}")
            } else {
                name.into()
            });
        }
        names
    }

    /// All that a Quota with this name may place, and chance therefore does not.
    pub fn rations_of(self, what: &str) -> Vec<Ration> {
        let ration = |name, is_prefab| Ration { what: what.into(), name, is_prefab };
        match self.rationed(what) {
            Ok(Rationed::Thing(thing)) => {
                self.possible_names(thing).into_iter().map(|name| ration(name, false)).collect()
            }
            Ok(Rationed::Prefab(wanted)) => self
                .prefabs_for(PrefabKind::Room, wanted)
                .iter()
                .map(|it| ration(it.prefab.name.clone(), true))
                .collect(),
            Ok(Rationed::Element(_)) | Err(_) => Vec::new(),
        }
    }

    /// Whether the definition behind a Quota's name allows it at this depth.
    pub fn may_ration(self, what: &str) -> bool {
        match (self.rationed(what), self.resolve(what)) {
            (_, Some(Placeable::Table(table))) => {
                table.entries.iter().any(|entry| self.odds_in_table(entry) > 0.0)
            }
            (Ok(Rationed::Thing(thing)), _) => self.appears(thing),
            (Ok(Rationed::Prefab(wanted)), _) => self
                .prefabs_for(PrefabKind::Room, wanted)
                .iter()
                .any(|it| Span::allows(it.prefab.depths, self.depth)),
            _ => true,
        }
    }
}
