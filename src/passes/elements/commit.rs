//! Writes a plan into a level.

use super::{
    definition::Definition,
    furnish::Plan,
    matcher::{Match, Matcher},
};
use crate::{
    analysis::{Region, RoomGraph},
    level::{Area, MapElement, PerRegion, Recorder, RegionId},
};

/// Gives the matched rooms their tags, stamps the tiles, and adds the element with its entities.
pub fn commit(
    map: &mut Recorder,
    definition: &Definition,
    graph: &RoomGraph,
    matcher: &Matcher,
    rooms: &Match,
    plan: &Plan,
) {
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
    map.reserve(plan.stamped.keys().copied().collect());
    let anchor = |&room: &RegionId| {
        let mut cells = [graph.regions[room].centre].into_iter().chain(graph.cells(room));
        cells.find(|&cell| map.is_walkable(cell))
    };
    let rooms = rooms.iter().filter_map(anchor).collect();
    map.add_element(MapElement { name: definition.name.clone(), rooms });
    plan.entities.iter().for_each(|(entity, _)| map.add_entity(entity.clone()));
}

/// Claims each region as a separate area, so that a tag applies to only one room and a stamped
/// pillar cannot split a chamber.
fn claim_regions(map: &mut Recorder, graph: &RoomGraph) {
    let claims: Vec<_> = graph.regions.iter().map(|region| map.claim(region.centre)).collect();
    if !claims.contains(&None) && claims[..graph.room_ids().len()].is_sorted_by(|a, b| a < b) {
        return;
    }
    let area =
        |region: &Region| map.add_area(Area { kind: region.kind, tags: region.tags.clone() });
    let areas: PerRegion<_> = graph.regions.iter().map(area).collect();
    for cell in map.grid.cells() {
        if let Some(id) = graph.region_at(cell) {
            map.set_claim(cell, areas[id]);
        }
    }
}
