//! The `missing_key` content, which becomes whatever opens a barrier that nothing opens yet.

use crate::{
    analysis::{Lack, LooseEnd},
    level::{Entity, EntityId, EntityKind, Map, pairs},
    passes::Library,
};

pub const MISSING_KEY: &str = "missing_key";

/// The entity that a loose end lacks, or `None` if the project defines no such thing.
pub fn entity_for(end: LooseEnd, map: &Map, library: Library) -> Option<Entity> {
    let kind = match end.lack {
        Lack::Item => {
            let item = library.find(map.tile(end.cell).needs()?, end.cell);
            return item.filter(|item| item.kind == EntityKind::Item);
        }
        Lack::Lever => return library.find("lever", end.cell),
        Lack::Key => EntityKind::Key,
        Lack::AnySmallKey | Lack::AnotherSmallKey => EntityKind::SmallKey,
        Lack::Switch => EntityKind::Switch,
    };
    let (barrier, mut entity) = (map.entity_on(end.cell)?, Entity::new(kind, end.cell));
    entity.configure(barrier.settings());
    if let Some(pair) = barrier.key_pair {
        pairs::style_as_pair(&mut entity, pair, "key");
    }
    Some(entity)
}

/// The entities that bar nothing now, and will once they are linked to what the loose end lacks.
pub fn barriers_to_link(end: LooseEnd, map: &Map) -> Vec<EntityId> {
    let Some(id) = map.entity_at(end.cell) else { return Vec::new() };
    let entities = map.entities();
    match end.lack {
        Lack::Key => {
            let is_of_pair = |&other: &EntityId| {
                entities[other].is_keyless_lock()
                    && entities[other].key_pair == entities[id].key_pair
            };
            entities.keys().filter(is_of_pair).collect()
        }
        Lack::Lever => map.span_of(id).into_iter().collect(),
        Lack::AnySmallKey | Lack::AnotherSmallKey | Lack::Switch | Lack::Item => Vec::new(),
    }
}
