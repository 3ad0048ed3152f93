//! Finds the problems in a definition or a table, each named with its element and role.

use std::sync::LazyLock;

use super::{
    constraint::{Apart, Between, Constraint, Stretch, Tag},
    definition::{Content, Definition, Placement, RoomRole},
};
use crate::{
    level::EntityKind,
    params::{
        Names, PlacedBy, Problem,
        Step::{Field, Item},
        words::unknown,
    },
    passes::{AnyPass, Placeable, Scope, Spawn, prefabs::GlyphGrid},
};

/// The fixed tags of every kind of pass, whether or not that pass is in the stack.
static FIXED_TAGS: LazyLock<Vec<&str>> =
    LazyLock::new(|| AnyPass::all().flat_map(|pass| pass.fixed_tags()).copied().collect());
/// These limits keep the work of placing one instance small.
const MOST_ROLES: usize = 16;
const MOST_CONTENTS: usize = 16;
const MOST_CONSTRAINTS: usize = 32;
const LONGEST_STAMP_SIDE: i32 = 16;

impl Definition {
    /// The problems in this definition, with paths relative to it.
    pub fn problems(&self, scope: &Scope) -> Vec<Problem> {
        let element = format!("element `{}`", self.name);
        if !(1..=MOST_ROLES).contains(&self.roles.len()) {
            let message = format!("it needs from 1 to {MOST_ROLES} roles");
            return vec![Problem::new([Field("roles")], message).about(&element)];
        }
        let mut problems = Vec::new();
        for (index, role) in self.roles.iter().enumerate() {
            let subject = format!("{element}, role `{}`", role.name);
            for problem in self.role_problems(index, scope) {
                problems.push(problem.about(&subject).under(&[Field("roles"), Item(index)]));
            }
        }
        problems
    }

    fn role_problems(&self, index: usize, scope: &Scope) -> Vec<Problem> {
        let (role, mut problems) = (&self.roles[index], Vec::new());
        if role.contents.len() > MOST_CONTENTS
            || role.must.len().max(role.prefer.len()) > MOST_CONSTRAINTS
        {
            return vec![Problem::new(
                [],
                format!("the limit is {MOST_CONTENTS} contents and {MOST_CONSTRAINTS} constraints"),
            )];
        }
        if self.roles[..index].iter().any(|earlier| earlier.name == role.name) {
            problems.push(Problem::new([Field("name")], "another role has this name"));
        }
        for (key, list) in [("must", &role.must), ("prefer", &role.prefer)] {
            for (index, constraint) in list.iter().enumerate() {
                let fault = self.constraint_fault(role, constraint, scope);
                let fault =
                    fault.or_else(|| self.contradiction(role, index).filter(|_| key == "must"));
                problems
                    .extend(fault.map(|message| Problem::new([Field(key), Item(index)], message)));
            }
        }
        for (index, content) in role.contents.iter().enumerate() {
            let fault = self
                .content_fault(content, scope)
                .or_else(|| self.placement_problem(role, content, scope))
                .or_else(|| scope.library.instance_problem(content.instance()));
            problems.extend(fault.map(|(key, message)| {
                Problem::new([Field("contents"), Item(index), Field(key)], message)
            }));
        }
        problems
    }

    fn constraint_fault(
        &self,
        role: &RoomRole,
        constraint: &Constraint,
        scope: &Scope,
    ) -> Option<String> {
        let names = || self.roles.iter().map(|role| role.name.as_str());
        match (constraint, constraint.other()) {
            (_, Some(other)) if !names().any(|name| name == other) => {
                Some(unknown("role", other, names()))
            }
            (_, Some(other)) if other == role.name && role.rooms.1 == 1 => {
                Some("a role of one room cannot refer to itself".into())
            }
            (Constraint::Tagged(Tag { tag }) | Constraint::Untagged(Tag { tag }), _) => {
                let given = scope
                    .library
                    .definitions()
                    .flat_map(|element| &element.roles)
                    .flat_map(|role| &role.tags);
                let of_passes = scope.tags();
                let known: Vec<&str> = given
                    .chain(&of_passes)
                    .map(String::as_str)
                    .chain(FIXED_TAGS.iter().copied())
                    .collect();
                (!known.contains(&tag.as_str())).then(|| unknown("tag", tag, known))
            }
            _ => range(constraint)
                .filter(|(_, least, most)| least > most)
                .map(|(_, least, most)| format!("the range from {least} to {most} is reversed")),
        }
    }

    /// A message if `role.must[index]` contradicts an earlier constraint of the role, or a
    /// constraint of the role that it names.
    fn contradiction(&self, role: &RoomRole, index: usize) -> Option<String> {
        use Constraint::{Before, Guards, Mandatory, OnlyThrough, Optional};
        let constraint = role.must.get(index)?;
        if let Some(earlier) = role.must[..index]
            .iter()
            .find(|earlier| excludes(earlier, constraint) || excludes(constraint, earlier))
        {
            return Some(format!(
                "a room cannot be both {} and {}",
                earlier.describe(),
                constraint.describe()
            ));
        }
        let other =
            self.roles.iter().find(|other| Some(other.name.as_str()) == constraint.other())?;
        let clash = other.must.iter().find(|theirs| match (constraint, theirs) {
            (OnlyThrough(_), Optional) => role.must.contains(&Mandatory),
            (Guards(_), Mandatory) => role.must.contains(&Optional),
            (OnlyThrough(_), OnlyThrough(back))
            | (Guards(_), Guards(back) | Before(back))
            | (Before(_), Guards(back)) => back.role == role.name,
            _ => false,
        })?;
        Some(format!("it cannot be {} while that is {}", constraint.describe(), clash.describe()))
    }

    fn content_fault(&self, content: &Content, scope: &Scope) -> Option<(&'static str, String)> {
        let all = || {
            self.roles
                .iter()
                .flat_map(|role| role.contents.iter().map(move |content| (role, content)))
        };
        if let Some(unknown) = scope.unknown(Names::Chunk, &content.stamp) {
            return Some(("stamp", unknown));
        }
        let chunk = match scope
            .library
            .stamp(&content.stamp)
            .map(|it| GlyphGrid::read(it, &scope.blank_map()))
        {
            Some(Err(problem)) => {
                return Some(("stamp", format!("chunk `{}`: {}", content.stamp, problem.message)));
            }
            chunk => chunk.and_then(Result::ok),
        };
        let has_entity = chunk.as_ref().is_none_or(|chunk| {
            chunk.glyphs.grid().cells().any(|it| matches!(chunk.spawn_on(it), Some(Spawn::Held(_))))
        });
        let table = match scope.library.resolve(&content.what) {
            Some(Placeable::Table(table)) => Some(table),
            _ => None,
        };
        let (width, height) = chunk.map_or((1, 1), |chunk| chunk.prefab.rows.size());

        if let Some(message) = has_entity
            .then(|| scope.unknown(Names::Placed(PlacedBy::Element), &content.what))
            .flatten()
        {
            Some(("what", message))
        } else if let Some(problem) = table.and_then(|table| table.problems(scope).pop()) {
            Some(("what", problem.message))
        } else if !has_entity && !content.what.is_empty() {
            Some(("stamp", format!("it has no `*` to put the {} on", content.what)))
        } else if width.max(height) > LONGEST_STAMP_SIDE {
            Some(("stamp", format!("a stamp is at most {LONGEST_STAMP_SIDE} cells a side")))
        } else if let Some(link) =
            content.links.iter().find(|link| all().all(|(_, other)| other.name() != *link))
        {
            Some(("links", unknown("content", link, all().map(|(_, other)| other.name()))))
        } else {
            None
        }
    }

    /// The problem, if any, with where a content goes or with what opens it.
    fn placement_problem(
        &self,
        role: &RoomRole,
        content: &Content,
        scope: &Scope,
    ) -> Option<(&'static str, String)> {
        use EntityKind::{Key, Lock, OneWay, SmallKey, Switch};
        let kind_of =
            |content: &Content| Some(scope.library.resolve(&content.what)?.role()?.kind());
        let (what, kind, is_across) =
            (&content.what, kind_of(content), content.place.is_across_a_way());
        let all = self.roles.iter().flat_map(|role| role.contents.iter().map(move |it| (role, it)));
        let openers = Vec::from_iter(
            all.filter(|(_, it)| it.links.iter().any(|link| link == content.name())),
        );
        let is_one_key = |&(role, key): &(&RoomRole, &Content)| {
            kind_of(key) == Some(Key)
                && (role.rooms.1, key.count.1, key.per_depth) == (1, 1, 0.0)
                && key.stamp.is_empty()
        };
        let is_opener = matches!(kind, Some(Key | SmallKey | Switch)) || content.is_missing_key();
        let is_stamp = !content.stamp.is_empty();
        let is_tile = scope.is_obstacle(what);
        let own_tile = scope.tiles.all().iter().find(|tile| is_tile && tile.name == *what);
        let opens_itself = is_tile || kind.is_some_and(EntityKind::is_mechanism);
        let has_opener = openers.iter().any(|(_, it)| it.count.0 > 0 && !it.what.is_empty());

        Some(
            if kind == Some(Lock)
                && (!is_across || !matches!(&openers[..], [key] if is_one_key(key)))
            {
                (
                    "what",
                    "a lock needs `place: Entrance`, and exactly one key that links to it".into(),
                )
            } else if own_tile.is_some_and(|tile| tile.needs.is_none()) {
                (
                    "what",
                    format!("the project's tile `{what}` needs no item, so it would bar nothing"),
                )
            } else if !is_across && (is_tile || kind == Some(OneWay)) {
                ("place", format!("`{what}` needs `place: Entrance` or `place: Passage`"))
            } else if !is_across {
                return None;
            } else if content.place == Placement::Passage && role.way_back().is_none() {
                ("place", "a passage needs a `WayBack` constraint in its role's `must`".into())
            } else if is_stamp || is_opener || !content.links.is_empty() {
                (
                    "place",
                    "what bars an entrance is no stamp and no key, and links to nothing".into(),
                )
            } else if !opens_itself && !has_opener {
                let name = content.name();
                ("place", format!("nothing would open it: give a content `links: [{name:?}]`"))
            } else {
                return None;
            },
        )
    }
}

/// The quantity that a constraint limits, with its minimum and maximum. A quantity is a name and
/// the role that it is measured from, which is empty if there is none.
fn range(constraint: &Constraint) -> Option<((&'static str, &str), f64, f64)> {
    let whole =
        |what, Between { least, most }: &Between| ((what, ""), f64::from(*least), f64::from(*most));
    Some(match constraint {
        Constraint::Size(between) => whole("size", between),
        Constraint::Links(between) => whole("links", between),
        Constraint::DoorWidth(between) => whole("door", between),
        Constraint::Detour(between) => whole("detour", between),
        Constraint::DeadEnd => (("links", ""), 1.0, 1.0),
        Constraint::InDeadEnd => (("links", ""), 1.0, 2.0),
        Constraint::Mandatory | Constraint::BeforeExit => (("detour", ""), 0.0, 0.0),
        Constraint::Optional => (("detour", ""), 1.0, f64::MAX),
        Constraint::Progress(Stretch { from, to }) => (
            ("progress", ""),
            (f64::from(*from) * 1e4).round() / 1e4,
            (f64::from(*to) * 1e4).round() / 1e4,
        ),
        Constraint::WayBack(Apart { role, least, most }) => {
            (("way round", role), f64::from(*least), f64::from(*most))
        }
        Constraint::Away(Apart { role, least, most }) => {
            (("away", role), f64::from(*least), f64::from(*most))
        }
        Constraint::NextTo(other) => (("away", &other.role), 1.0, 1.0),
        _ => return None,
    })
}

/// Whether no room can meet both constraints. It is not symmetric, so callers try both orders.
fn excludes(a: &Constraint, b: &Constraint) -> bool {
    use Constraint::{Before, BeforeExit, Guards, Mandatory, OnlyThrough};
    use Constraint::{NotRequired, Required, Tagged, Untagged};
    match (a, b) {
        (Required | Mandatory | BeforeExit, NotRequired) => true,
        (Tagged(a), Untagged(b)) => a == b,
        (OnlyThrough(a), Before(b) | Guards(b)) => a == b,
        _ => range(a).zip(range(b)).is_some_and(|(a, b)| a.0 == b.0 && a.2 < b.1),
    }
}
