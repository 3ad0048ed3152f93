//! Makes a flow from the room graph of any level.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    flow::{Flow, FlowLink, FlowNode},
    flow_check::MOST_ROOMS,
    layout::Layout,
};
use crate::{
    analysis::{Analysis, RoomGraph, one_way_links},
    grid::Cell,
    level::{Entity, EntityId, LinkDoor, Map, PerRegion, Plan, RegionId, Role, RoleName, pairs},
    params::Span,
    passes::{Library, Placeable, Prefab, PrefabKind},
    progress::paced,
};

/// A door, as a link of a flow has it.
#[derive(Clone, PartialEq)]
struct LinkedDoor {
    kind: LinkDoor,
    needs: String,
}

impl Flow {
    /// A flow with a level's rooms, and its junctions of corridors, with the doors between them and what
    /// opens those. A room that Layout built keeps its prefab. Floor that is not joined to the start is
    /// left out.
    pub fn of_level(analysis: &Analysis, library: Library) -> Result<Self, String> {
        let (map, rooms) = (&analysis.map, analysis.rooms());
        if rooms.regions.len() > MOST_ROOMS {
            return Err(format!("a flow can be made of at most {MOST_ROOMS} rooms and corridors"));
        }
        let (holds, doors) = (holdings(map, rooms), doors(map, rooms));
        let hops = rooms.hops_from(rooms.start.or(rooms.ids().next()));
        let is_wanted = |id: RegionId| rooms.regions[id].is_room() || !holds[id].is_empty();
        let is_kept =
            without_dead_corridors(rooms, |id| hops[id] != crate::grid::UNREACHED, is_wanted);
        let onward = |id: RegionId| rooms.linked(id).filter(|&next| is_kept[next]);
        let is_node = |id: RegionId| is_kept[id] && (is_wanted(id) || onward(id).count() != 2);
        let name = |id: RegionId| {
            let own = Plan::room_name(&rooms.regions[id].tags);
            let kind = if rooms.regions[id].is_room() { "room" } else { "junction" };
            own.map_or_else(|| format!("{kind}_{id}"), String::from)
        };

        let known = library.prefab_names(PrefabKind::Room);
        let prefab = |id: RegionId| {
            let tags = &rooms.regions[id].tags;
            let mut names = tags.iter().filter_map(|tag| tag.strip_prefix(Prefab::ROOM_TAG));
            Plan::room_name(tags).and(names.find(|name| known.contains(name)))
        };

        let (mut flow, one_way) =
            (Self { nodes: Vec::new(), links: Vec::new() }, one_way_links(map, rooms));
        for id in paced(rooms.ids()).filter(|&id| is_node(id)) {
            flow.nodes.push(FlowNode {
                name: name(id),
                prefab: prefab(id).unwrap_or_default().into(),
                holds: holds[id].clone(),
                ..FlowNode::default()
            });
        }
        let mut walked = BTreeSet::new();
        for (first, second) in rooms
            .ids()
            .filter(|&id| is_node(id))
            .flat_map(|id| onward(id).map(move |next| (id, next)))
        {
            let mut path = vec![first, second];
            while let [.., before, last] = path[..]
                && !is_node(last)
            {
                path.extend(onward(last).find(|&next| next != before));
            }
            let last = path[path.len() - 1];
            if first == last
                || !walked.insert([first, second])
                || !walked.insert([last, path[path.len() - 2]])
            {
                continue;
            }
            let leads = |step: fn(&[RegionId]) -> [RegionId; 2]| {
                path.windows(2).any(|it| one_way.contains(&step(it)))
            };
            if !leads(|it| [it[0], it[1]])
                && (leads(|it| [it[1], it[0]]) || hops[last] < hops[first])
            {
                path.reverse();
            }
            let on_path =
                path.windows(2).flat_map(|it| doors.get(&[it[0].min(it[1]), it[0].max(it[1])]));
            flow.join(
                [path[0], path[path.len() - 1]].map(name),
                Vec::from_iter(on_path.flatten().cloned()),
            );
        }
        // A gate within a room is on no link, so its levers would open nothing.
        let gates = BTreeSet::from_iter(
            flow.links
                .iter()
                .filter(|it| it.door == LinkDoor::Entity(Role::Gate))
                .map(|it| &*it.needs),
        );
        let is_idle = |text: &String| {
            RoleName::parse(text)
                .is_some_and(|it| it.role == Role::Lever && !gates.contains(it.group))
        };
        flow.nodes.iter_mut().for_each(|node| node.holds.retain(|text| !is_idle(text)));
        Ok(flow)
    }

    /// Links two rooms. A link has one door, so a small room goes between each two.
    fn join(&mut self, [mut from, to]: [String; 2], mut doors: Vec<LinkedDoor>) {
        let last = doors.pop().unwrap_or(LinkedDoor { kind: LinkDoor::Open, needs: String::new() });
        let link = |from: &str, to: &str, door: LinkedDoor| FlowLink {
            door: door.kind,
            needs: door.needs,
            ..FlowLink::new(from, to)
        };
        for door in doors {
            let between = self.unused_name("lobby");
            self.nodes.push(FlowNode::new(&between, &[]));
            self.links.push(link(&std::mem::replace(&mut from, between.clone()), &between, door));
        }
        self.add_link(link(&from, &to, last));
    }
}

/// The regions that are `is_joined`, apart from the corridors that lead to nothing that `is_wanted`.
fn without_dead_corridors(
    rooms: &RoomGraph,
    is_joined: impl Fn(RegionId) -> bool,
    is_wanted: impl Fn(RegionId) -> bool,
) -> PerRegion<bool> {
    let mut is_kept: PerRegion<bool> = rooms.ids().map(is_joined).collect();
    let mut to_visit = Vec::from_iter(rooms.ids());
    while let Some(id) = to_visit.pop() {
        if is_kept[id] && !is_wanted(id) && rooms.linked(id).filter(|&it| is_kept[it]).count() < 2 {
            is_kept[id] = false;
            to_visit.extend(rooms.linked(id));
        }
    }
    is_kept
}

/// The name by which a flow ties a key to its locks.
fn key_name(key: &Entity, id: EntityId) -> String {
    key.pair().map_or_else(|| format!("key_{id}"), |pair| pairs::name(pair, None))
}

/// The name by which a flow ties levers to a gate.
fn gate_name(gate: &Entity) -> String {
    gate.opened_by.iter().min().map(|first| format!("gate_{first}")).unwrap_or_default()
}

/// The name of an entity's pool or channel, which is empty for the default one.
fn group_of(entity: &Entity) -> &str {
    let usual = RoleName::from(entity.role).group_or_default();
    if entity.group_name() == usual { "" } else { entity.group_name() }
}

fn holdings(map: &Map, rooms: &RoomGraph) -> PerRegion<Vec<String>> {
    let mut holds = rooms.per_region(Vec::new());
    for (id, entity) in paced(map.entities().iter_enumerated()) {
        let mut linked = entity.links.iter().map(|&it| &map.entities()[it]);
        let named = |role, group: &str| RoleName { role, group }.to_string();
        let text = match entity.role {
            Role::Key => named(Role::Key, &key_name(entity, id)),
            role if !role.is_door() && role.kind().is_progression() => {
                named(role, group_of(entity))
            }
            _ if map.tiles.is_needed(entity) => match Placeable::reserved(&entity.name) {
                Some(_) => format!("item:{}", entity.name),
                None => entity.name.clone(),
            },
            _ => match linked.find(|it| it.opened_by.contains(&id)) {
                Some(gate) => named(Role::Lever, &gate_name(gate)),
                None => continue,
            },
        };
        if let Some(region) = rooms.region_at(entity.cell) {
            holds[region].push(text);
        }
    }
    holds
}

fn door_of(map: &Map, cell: Cell) -> Option<LinkedDoor> {
    let Some(entity) = map.entity_on(cell).filter(|entity| entity.is_in_doorway()) else {
        let tile = map.tile(cell);
        return tile
            .needs
            .as_ref()
            .map(|_| LinkedDoor { kind: LinkDoor::Obstacle, needs: tile.name.clone() });
    };
    let (role, needs) = match entity.opened_by.first().map(|&id| (&map.entities()[id], id)) {
        _ if entity.role.kind().is_mechanism() => (entity.role, group_of(entity).into()),
        Some((key, _)) if key.role == Role::BossKey => (Role::BossDoor, String::new()),
        Some((key, id)) if key.role == Role::Key => (Role::Lock, key_name(key, id)),
        _ => (Role::Gate, gate_name(entity)),
    };
    Some(LinkedDoor { kind: LinkDoor::Entity(role), needs })
}

/// The doors of each link between two regions, the lesser first. A door in a corridor goes to one of its
/// links, and a door in a room to each link that it touches.
fn doors(map: &Map, rooms: &RoomGraph) -> BTreeMap<[RegionId; 2], Vec<LinkedDoor>> {
    let mut doors = BTreeMap::<_, Vec<LinkedDoor>>::new();
    for (cell, door) in map.walkable_cells().filter_map(|cell| Some((cell, door_of(map, cell)?))) {
        let Some(own) = rooms.region_at(cell) else { continue };
        let beside =
            map.grid.neighbours(cell, map.touch()).filter_map(|near| rooms.region_at(near));
        let others = match rooms.is_connector(own) {
            true => Vec::from_iter(rooms.linked(own).take(1)),
            false => beside.filter(|&other| other != own).collect(),
        };
        for other in others {
            let known = doors.entry([own.min(other), own.max(other)]).or_default();
            if !known.contains(&door) {
                known.push(door.clone());
            }
        }
    }
    doors
}

impl Layout {
    /// A layout whose generated rooms are somewhat smaller than a level's, so that its flow fits into the
    /// same space in other ways too.
    pub fn like(analysis: &Analysis) -> Self {
        let rooms = analysis.rooms();
        let floor: u32 = rooms.room_ids().map(|id| rooms.regions[id].size).sum();
        let side = (floor / rooms.room_ids().len().max(1) as u32).isqrt().clamp(5, 12);
        Self {
            corridors: Span(0, 30),
            room_size: Span(side - 2, side + 1),
            prefab: String::new(),
            ..Self::default()
        }
    }
}
