//! Writes out the defaults of format 1 that format 2 has changed.

use super::passes;
use crate::params::Tree;

/// A pass, one of its parameters, and the default that this had.
const OLD_DEFAULTS: [(&str, &str, &str); 9] = [
    ("Flow", "links", "[]"),
    ("Flow", "nodes", "[]"),
    ("Layout", "prefab", r#""""#),
    ("LockAndKey", "spacing", "0"),
    ("Rewrite", "rules", "[]"),
    ("Spread", "table", "[(size: (12, 40))]"),
    ("Vaults", "prefab", r#""""#),
    ("Wfc", "sample", "[]"),
    ("Wfc", "wrap", "false"),
];

pub fn update_project(project: &mut Tree) {
    project.set_if_absent("require", "[]");
    project.set_if_absent("safe_rooms", "[]");
    if let Some(moves) = project.field_mut("moves").filter(|moves| moves.name() == "Eight") {
        moves.set_if_absent("squeeze", "true");
    }
    for (kind, parameter, default) in OLD_DEFAULTS {
        for pass in passes(project, kind) {
            pass.set_if_absent(parameter, default);
        }
    }
    update_patterns(project);
}

/// A prop could tell a game that it is solid only by a free property, which the proof did not read.
pub fn update_props(file: &mut Tree) {
    for prop in file.items_mut("props") {
        let properties = prop.field("properties").into_iter().flat_map(|it| &it.inner);
        let mut solid =
            properties.filter(|it| it.key.iter().any(|key| key.trim_matches('"') == "solid"));
        if solid.any(|it| it.literal() == Some(true)) && !is_mechanism(prop) {
            prop.set_if_absent("solid", "true");
        }
    }
}

fn is_mechanism(prop: &Tree) -> bool {
    prop.field("name").is_some_and(|name| ["lever", "gate"].contains(&name.name()))
}

/// A pattern holds a flow, in a project or in a shared file.
pub fn update_patterns(file: &mut Tree) {
    for flow in file.items_mut("patterns").filter_map(|pattern| pattern.field_mut("flow")) {
        flow.set_if_absent("nodes", "[]");
        flow.set_if_absent("links", "[]");
    }
}
