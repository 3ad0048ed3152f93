//! The words and the colours that explain the graph's nodes, links and zones.

use super::layout::RoomEdge;
use crate::{
    analysis::{Analysis, Crossing, Entrance, Feat},
    level::Plan,
    level::{Map, RegionId},
    params::{
        Colour,
        words::{joined, listed, spaced},
    },
};

/// The colour of the barrier, the tile or the item that leads into a zone.
pub fn colour_of(map: &Map, entrance: &Entrance) -> Colour {
    match *entrance {
        Entrance::Feat(ref feat) => map.entities()[feat.items[0]].colour,
        Entrance::Barrier(cell) => {
            map.barrier_on(cell).map_or(map.tile(cell).colour, |it| it.colour)
        }
    }
}

fn of_entrance(map: &Map, entrance: &Entrance) -> String {
    match *entrance {
        Entrance::Feat(ref feat) => feat.describe(map),
        Entrance::Barrier(cell) => {
            let name = map.barrier_on(cell).map_or(&map.tile(cell).name, |it| &it.name);
            format!("behind the {}", spaced(name))
        }
    }
}

/// The status line for a node.
pub fn of_node(analysis: &Analysis, id: RegionId) -> String {
    let (zones, mut facts) =
        (analysis.zones(), vec![analysis.rooms().name(id), analysis.describe_role(id)]);
    facts.splice(0..0, Plan::room_name(&analysis.rooms().regions[id].tags).map(String::from));
    if let Some(zone) = zones.of_region[id] {
        facts.push(format!("zone {zone}"));
        facts.extend(zones.entrances[zone].as_ref().map(|it| of_entrance(&analysis.map, it)));
    }
    joined(facts, " · ")
}

/// The status line for a link.
pub fn of_link(analysis: &Analysis, link: &RoomEdge) -> String {
    let map = &analysis.map;
    let [from, to] = link.ends.map(|id| analysis.rooms().name(id));
    let jumps = |feats: &[Feat]| listed(feats.iter().map(|feat| feat.describe(map)));
    let mut facts = vec![format!("{from} to {to}")];
    match &link.crossings[0] {
        Crossing::Needs(feats) => facts.push(jumps(feats)),
        Crossing::Impossible => return format!("{from} to {to} · no jump crosses it"),
        Crossing::Free => {}
    }
    match &link.crossings[1] {
        Crossing::Needs(feats) => facts.push(format!("on the way back, {}", jumps(feats))),
        _ if link.is_one_way => facts.push("no way back".into()),
        _ => {}
    }
    joined(facts, " · ")
}

/// The few words beside a link whose feats begin a zone, such as "needs the wings". Other
/// links have only the items' icons, since words on each would hide the graph.
pub fn beside_link(analysis: &Analysis, link: &RoomEdge) -> Option<String> {
    let zones = analysis.zones();
    let [from, to] = link.ends.map(|id| zones.of_region[id]);
    let is_gate = from != to && matches!(zones.entrances[to?], Some(Entrance::Feat(_)));
    let names = |feats: &[Feat]| listed(feats.iter().map(|feat| feat.item_names(&analysis.map)));
    match &link.crossings {
        [Crossing::Needs(feats), _] if is_gate => Some(format!("needs {}", names(feats))),
        _ => None,
    }
}
