//! The `missing_key` content, which becomes whatever opens a barrier that nothing opens yet.

use crate::{
    analysis::{Lack, LooseEnd},
    level::{Entity, EntityId, Map, Role, RoleName},
    passes::Library,
};

/// The entity that a loose end lacks, or `None` if the project defines no such thing.
pub fn entity_for(end: LooseEnd, map: &Map, library: Library) -> Option<Entity> {
    if end.lack == Lack::Item {
        return library.resolve(&format!("item:{}", map.tile(end.cell).needs()?))?.entity();
    }
    let barrier = map.entity_on(end.cell)?;
    let role = if barrier.pair().is_some() { Role::Key } else { barrier.role.opener()? };
    let mut opener = library.mechanism(RoleName { role, group: barrier.group_name() });
    if let Some(pair) = barrier.pair() {
        opener.join_pair(pair);
    }
    Some(opener)
}

/// The entities that bar nothing now, and will once they are linked to what the loose end lacks.
pub fn barriers_to_link(end: LooseEnd, map: &Map) -> Vec<EntityId> {
    let Some(id) = map.entity_at(end.cell) else { return Vec::new() };
    let entities = map.entities();
    match end.lack {
        Lack::Key => {
            let is_of_pair = |&other: &EntityId| {
                entities[other].is_keyless_lock() && entities[other].group == entities[id].group
            };
            entities.keys().filter(is_of_pair).collect()
        }
        Lack::Lever => map.footprint(id).0.into_iter().collect(),
        Lack::AnySmallKey | Lack::AnotherSmallKey | Lack::Switch | Lack::Item => Vec::new(),
    }
}
