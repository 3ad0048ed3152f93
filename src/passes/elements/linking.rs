//! Joins the entities of a plan: keys to locks, and levers to gates.

use super::furnish::PlannedElement;
use crate::level::{EntityKind, Map, Role, pairs, wiring::EntityLink};

/// Gives the planned entities their element and their links, and each plain key a pair of its own.
pub fn link(PlannedElement { entities, contents, .. }: &mut PlannedElement, map: &Map) {
    let mut unused = pairs::unused(map);
    for (source, content) in contents.iter_enumerated() {
        let entity = &mut entities[source];
        entity.element = Some(map.elements().next_key());
        if content.what == Role::Key.word() {
            unused.next().into_iter().for_each(|pair| entity.join_pair(pair));
        }
        for (target, linked) in contents.iter_enumerated() {
            if target == source || !content.links.iter().any(|link| link == linked.name()) {
                continue;
            }
            let link = match entities[target].role.kind() {
                EntityKind::Lock => EntityLink::KeyToLock,
                kind if linked.place.is_across_a_way() && !kind.is_mechanism() => EntityLink::Opens,
                _ => EntityLink::Triggers,
            };
            link.make(entities, source, target);
        }
    }
}
