//! Which names work where. Everything that places takes the same names, and says why if one
//! cannot work for it.

use std::collections::BTreeSet;

use super::{Draw, Library, Placeable};
use crate::{
    level::{EntityKind, Role, Tie},
    params::{PlacedBy, words},
};

impl<'a> Library<'a> {
    /// The names that work for a placer, in the order in which a menu lists them.
    pub fn names_for(self, placer: PlacedBy) -> Vec<String> {
        let roles = Role::local().filter(|role| !role.is_thing()).map(|role| role.word());
        let words = roles.chain(Draw::ALL.map(Draw::word)).chain([Placeable::MISSING_KEY]);
        let built_in = words.filter_map(|word| Some((word.into(), Placeable::reserved(word)?)));
        let mut names = Vec::from_iter(self.named_definitions().chain(built_in));
        let mut seen = BTreeSet::new();
        names.retain(|(name, it)| seen.insert(name.clone()) && self.why_not(*it, placer).is_none());
        // A flow's rooms mostly hold the start, the exit and what opens doors.
        if placer == PlacedBy::Flow {
            names.sort_by_cached_key(|(_, placeable)| placeable.role().is_none_or(Role::is_thing));
        }
        names.into_iter().map(|(name, _)| name).collect()
    }

    /// An error message if a name is unknown, or cannot work for a placer.
    pub fn refusal(self, name: &str, placer: PlacedBy) -> Option<String> {
        let Some(placeable) = self.resolve(name) else {
            let known = self.names_for(placer);
            let noun =
                if placer == PlacedBy::Encounter { "enemy or table" } else { "thing to place" };
            return Some(words::unknown(noun, name, known.iter().map(String::as_str)));
        };
        let reason = self.why_not(placeable, placer)?;
        Some(format!("`{name}` cannot be placed here: {reason}"))
    }

    fn why_not(self, placeable: Placeable, placer: PlacedBy) -> Option<String> {
        let reason = match (placeable, placer) {
            (Placeable::MissingKey, PlacedBy::Element) => return None,
            (Placeable::MissingKey, _) => "only a Map Element can find where a missing key belongs",
            (Placeable::Table(_) | Placeable::Draw(_), PlacedBy::Table) => {
                "a table does not draw from another list; give it that list's entries"
            }
            (Placeable::Table(_) | Placeable::Draw(_), PlacedBy::Prefab) => {
                "a prefab's entities are always the same; draw it with a `Named` spawn point"
            }
            (Placeable::Table(table), _) => {
                let placer = if placer == PlacedBy::Encounter { placer } else { PlacedBy::Table };
                return table.entries.iter().find_map(|entry| {
                    let refusal = (self.refusal(&entry.name, PlacedBy::Table))
                        .or_else(|| self.refusal(&entry.name, placer))?;
                    Some(format!("in that table, {refusal}"))
                });
            }
            (Placeable::Enemy(_), _) => return None,
            (Placeable::Draw(draw), _) if draw.gives_enemies() => return None,
            (_, PlacedBy::Encounter) => "it is not one of the project's enemies",
            (Placeable::Role(name), _)
                if name.role.tie() == Tie::Link && placer != PlacedBy::Flow =>
            {
                "only a flow ties levers to gates by a name"
            }
            (Placeable::Role(name), _) => why_not_role(name.role, placer)?,
            _ => return None,
        };
        Some(reason.into())
    }
}

/// Why a role cannot work for a placer, if it cannot.
fn why_not_role(role: Role, placer: PlacedBy) -> Option<&'static str> {
    let has_pair = matches!(role.kind(), EntityKind::Key | EntityKind::Lock);
    Some(match placer {
        PlacedBy::Drawing | PlacedBy::Prefab => return None,
        PlacedBy::Flow if role.is_door() => "it belongs in a doorway; give a link that `door`",
        PlacedBy::Flow => return None,
        PlacedBy::Game if role.is_end() => return None,
        _ if role.is_end() => {
            "a level has only one, which StartAndExit, a flow or a Drawing places"
        }
        PlacedBy::Element => return None,
        _ if role.is_directed() => {
            "it needs a direction, which a Drawing, a flow's link or a Map Element gives it"
        }
        PlacedBy::Game => return None,
        _ if has_pair => {
            "a key belongs with its lock; place both with LockAndKey, a flow, a Map Element or a Drawing"
        }
        PlacedBy::Pattern => return None,
        _ if role.is_door() => {
            "it belongs in a doorway; use Doors, a flow's link, a Map Element or a Drawing"
        }
        _ => return None,
    })
}
