//! Joins the entities of a plan: keys to locks, and levers to gates.

use super::furnish::Plan;
use crate::level::{EntityId, EntityKind, Map, pairs};

/// Gives the planned entities their element and their links, and pairs keys with their locks.
pub fn link(plan: &mut Plan, map: &Map) {
    let first = map.entities().len();
    let mut unused = pairs::unused(map);
    let entities = &mut plan.entities;
    for source in 0..entities.len() {
        entities[source].0.element = Some(map.elements().next_key());
        let content = entities[source].1;
        // A boss key has a name and a look of its own, and a missing key has its lock's.
        let is_plain_key = entities[source].0.kind == EntityKind::Key && content.what == "key";
        let pair = if is_plain_key { unused.next() } else { None };
        for target in (0..entities.len()).filter(|&target| target != source) {
            let (entity, target_content) = &mut entities[target];
            if !content.links.iter().any(|link| link == target_content.name()) {
                continue;
            }
            if target_content.place.is_across_a_way()
                && !EntityKind::MECHANISMS.contains(&entity.kind)
            {
                entity.opened_by.push(EntityId::new(first + source));
            }
            if let Some(pair) = pair.filter(|_| entity.kind == EntityKind::Lock) {
                pairs::style_as_pair(entity, pair, "door");
            }
            entities[source].0.links.push(EntityId::new(first + target));
        }
        if let Some(pair) = pair {
            pairs::style_as_pair(&mut entities[source].0, pair, "key");
        }
    }
}
