//! Writes a plan into a level.

use super::{
    definition::Definition,
    furnish::PlannedElement,
    matcher::{Match, Matcher},
    missing_key::barriers_to_link,
    room_facts::RoomFacts,
};
use crate::{
    analysis::{Lack, Region, RoomGraph},
    level::{Area, MapElement, PerRegion, Recorder, RegionId, RegionKind, wiring::EntityLink},
};

/// Gives the matched rooms their tags, stamps the tiles, and adds the element with its entities.
pub fn commit(
    map: &mut Recorder,
    definition: &Definition,
    facts: &RoomFacts,
    matcher: &Matcher,
    rooms: &Match,
    plan: &PlannedElement,
) {
    let graph = &facts.rooms;
    if !plan.stamped.is_empty() || definition.roles.iter().any(|role| !role.tags.is_empty()) {
        claim_regions(map, graph);
    }
    for (slot, &room) in matcher.slots.iter().zip(rooms) {
        let area = map.claim(graph.regions[room].centre);
        if let Some(area) = area {
            for tag in &slot.role.tags {
                map.tag_area(area, tag);
            }
        }
    }
    for (&cell, &tile) in &plan.stamped {
        map.set_tile(cell, tile);
    }
    if !plan.dug.is_empty() {
        let corridor = map.add_area(Area::tagged(RegionKind::Corridor, ""));
        plan.dug.iter().for_each(|&cell| map.set_claim(cell, corridor));
    }
    map.reserve(plan.stamped.keys().copied().collect());
    let anchor = |&room: &RegionId| {
        let mut cells = [graph.regions[room].centre].into_iter().chain(graph.cells(room));
        cells.find(|&cell| map.is_walkable(cell))
    };
    let rooms = rooms.iter().filter_map(anchor).collect();
    map.add_element(MapElement { name: definition.name.clone(), rooms });
    map.add_entities(plan.entities.iter().cloned().map(Some));
    link_missing_keys(map, facts, plan);
}

/// Links the plan's missing keys to the lock or gate that lacked them.
fn link_missing_keys(map: &mut Recorder, facts: &RoomFacts, plan: &PlannedElement) {
    let Some(end) = facts.loose_end else { return };
    let mut entities = map.entities().clone();
    let keys = plan.planned().filter(|(_, content)| content.is_missing_key());
    for key in keys.filter_map(|(key, _)| map.entity_at(key.cell)) {
        for barrier in barriers_to_link(end, &facts.map) {
            let link =
                if end.lack == Lack::Key { EntityLink::KeyToLock } else { EntityLink::Opens };
            link.make(&mut entities, key, barrier);
            entities[barrier].element = entities[barrier].element.or(entities[key].element);
        }
    }
    map.set_entities(entities);
}

/// Claims each region as a separate area, so that a tag applies to only one room and a stamped
/// pillar cannot split a chamber.
pub fn claim_regions(map: &mut Recorder, graph: &RoomGraph) {
    let claims: Vec<_> = graph.regions.iter().map(|region| map.claim(region.centre)).collect();
    if !claims.contains(&None) && claims[..graph.room_ids().len()].is_sorted_by(|a, b| a < b) {
        return;
    }
    let area = |Region { kind, tags, prefab, .. }: &Region| {
        map.add_area(Area { kind: *kind, tags: tags.clone(), prefab: prefab.clone() })
    };
    let areas: PerRegion<_> = graph.regions.iter().map(area).collect();
    for cell in map.grid.cells() {
        if let Some(id) = graph.region_at(cell) {
            map.set_claim(cell, areas[id]);
        }
    }
}
