//! Places what a plan's rooms hold and what stands in its links, and joins each opener to its doors.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    grid::Cell,
    level::{
        Entity, EntityId, Footprint, Group, LinkDoor, Map, PerEntity, Plan, PlanLink, PlanRoom,
        Recorder, Role, RoleName, Tie, pairs,
    },
    passes::{Cx, Library, Shortfall, openers::link_as_element, prefabs::BuiltRoom},
    random::Stream,
};

/// The name of a one-way door that is a ledge.
const LEDGE: &str = "ledge";

/// The cells where a link's door stands.
pub struct Doorway {
    pub cells: Vec<Cell>,
    /// The cells beside the door, on the side of the room that the link leads from.
    pub approaches: Vec<Cell>,
    /// Whether it is in the open, where a one-way door is a ledge.
    pub is_outdoors: bool,
}

impl Doorway {
    /// The doorway on some cells of a way that leads to a room.
    pub fn towards(room: &BuiltRoom, cells: &[Cell], map: &Map) -> Self {
        let beside = cells.iter().flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
        let is_approach = |near: &Cell| {
            map.is_walkable(*near) && !cells.contains(near) && !room.is_at(*near, map)
        };
        Self {
            cells: cells.into(),
            approaches: beside.filter(is_approach).collect(),
            is_outdoors: false,
        }
    }

    /// Puts one door across all of its cells.
    pub fn hang(&self, map: &mut Recorder, mut door: Entity) {
        if self.is_outdoors && door.role == Role::OneWay {
            door.name = LEDGE.into();
        }
        let entered_from = |cell| {
            let beside = map.grid.neighbours(cell, map.touch());
            beside.filter(|near| self.approaches.contains(near)).collect()
        };
        let mut parts = PerEntity::new();
        Footprint::lay(&mut parts, &door, &self.cells, entered_from);
        map.add_entities(parts.into_iter().map(Some));
    }
}

/// Places the plan's doors and all that its rooms hold. `spot` gives a free cell of a room for a
/// word such as `exit`. Anything that gets no cell is left out, and is a shortfall. `kept` has
/// the entities of each room that is kept, which are linked and not placed again.
pub fn install(
    cx: &mut Cx,
    plan: &Plan,
    doorways: &[Doorway],
    kept: &[Option<Vec<EntityId>>],
    spot: impl Fn(usize, &str, &Map) -> Option<Cell>,
) -> Result<(), Shortfall> {
    let held = held_in_kept_rooms(plan, &cx.map, kept);
    let in_links = plan.links.iter().zip(doorways).filter_map(|(link, doorway)| {
        Some((link.door.opener(&link.needs)?, cx.map.entity_on(*doorway.cells.first()?)?.pair()?))
    });
    let in_rooms =
        held.values().filter_map(|&(name, id)| Some((name, cx.map.entities()[id].pair()?)));
    let pairs = key_pairs(plan, &cx.map, in_links.chain(in_rooms).collect());
    let (maker, mut result) = (PlanEntities { library: cx.library, pairs }, Ok(()));
    // For each opener's name, the entities that it must be linked to, with a cell behind each.
    let mut doors = BTreeMap::<RoleName, Vec<(EntityId, Option<Cell>)>>::new();
    for (index, (link, doorway)) in plan.links.iter().zip(doorways).enumerate() {
        let kept_cell = doorway.cells.first().filter(|&&cell| cx.library.keeping.has(cell));
        let standing = kept_cell.and_then(|&cell| cx.map.entity_on(cell)).map(|door| door.role);
        if kept_cell.is_none() {
            bar(cx, &maker, link, doorway);
        } else if link
            .door
            .role()
            .is_some_and(|role| Some(role) != standing && role != Role::OneWay)
        {
            let link = plan.describe_link(index);
            let reason =
                format!("the kept door of {link} no longer fits the plan; release its room");
            result = result.and(Err(Shortfall(reason)));
        }
        let opener = link.door.opener(&link.needs);
        if let Some(opener) = opener.filter(|it| !matches!(it.role.tie(), Tie::Pool | Tie::Channel))
        {
            let behind = spot(link.rooms[1], "", &cx.map);
            let parts =
                doorway.cells.iter().filter_map(|&cell| Some((cx.map.entity_at(cell)?, behind)));
            doors.entry(opener).or_default().extend(parts);
        }
    }
    let mut openers = Vec::new();
    for (index, room) in plan.rooms.iter().enumerate() {
        if kept.get(index).is_some_and(Option::is_some) {
            for (position, name) in room.roles().enumerate() {
                let Some(&(_, id)) = held.get(&(index, position)) else {
                    let reason =
                        format!("the kept room `{}` has no `{name}`; release it", room.name);
                    result = result.and(Err(Shortfall(reason)));
                    continue;
                };
                openers.extend(doors.contains_key(&name).then_some((name, id)));
            }
            let guards = kept[index].iter().flatten().filter(|&&id| {
                cx.map.entities()[id]
                    .links
                    .iter()
                    .any(|&it| cx.map.entities()[it].role == Role::Gate)
            });
            openers
                .extend(guards.filter_map(|&id| Some((guarded(room, id, &cx.map, &doors)?, id))));
            continue;
        }
        // The start and the exit get the first choice of cells.
        let mut holds = Vec::from_iter(room.holds.iter().map(|it| (it, RoleName::parse(it))));
        holds.sort_by_cached_key(|(_, name)| !name.is_some_and(|name| name.role.is_end()));
        for (text, name) in holds {
            let defined = || Some(cx.library.resolve(text)?.qualified()?.1);
            let word = name.map(|name| name.role.word()).or_else(defined).unwrap_or(text);
            let (id, cell) = (cx.map.entities().next_key(), spot(index, word, &cx.map));
            if cell.is_some_and(|cell| put(cx, &maker, text, cell)) {
                let name = name
                    .filter(|it| doors.contains_key(it))
                    .or_else(|| guarded(room, id, &cx.map, &doors));
                openers.extend(name.map(|name| (name, id)));
            } else if result.is_ok() {
                result = Err(Shortfall(format!("the `{text}` cannot be put in `{}`", room.name)));
            }
        }
    }
    link(cx, &openers, &doors);
    result
}

/// The name of the gates that an entity of a room guards, if it is an enemy and there are such gates.
fn guarded<'p, T>(
    room: &'p PlanRoom,
    id: EntityId,
    map: &Map,
    doors: &BTreeMap<RoleName, T>,
) -> Option<RoleName<'p>> {
    let is_enemy = map.entities().get(id)?.role == Role::Enemy;
    room.guarded().filter(|name| is_enemy && doors.keys().any(|known| known == name))
}

/// The entity that stands for each end and mechanism that a kept room holds, by the room's index and the
/// position among its roles.
fn held_in_kept_rooms<'p>(
    plan: &'p Plan,
    map: &Map,
    kept: &[Option<Vec<EntityId>>],
) -> BTreeMap<(usize, usize), (RoleName<'p>, EntityId)> {
    let mut held = BTreeMap::new();
    for (index, mut ids) in
        kept.iter().enumerate().filter_map(|(index, ids)| Some((index, ids.clone()?)))
    {
        // A prefab's own keys come before the plan's.
        for (position, name) in
            Vec::from_iter(plan.rooms[index].roles().enumerate()).into_iter().rev()
        {
            let last = ids.iter().rposition(|&id| map.entities()[id].role == name.role);
            held.extend(last.map(|last| ((index, position), (name, ids.remove(last)))));
        }
    }
    held
}

/// The pair of each key that a plan holds or needs. A colour's name gets that colour, unless the
/// level uses it already. The `known` pairs are those of kept keys and locks.
fn key_pairs<'p>(
    plan: &'p Plan,
    map: &Map,
    known: BTreeMap<RoleName<'p>, u32>,
) -> BTreeMap<RoleName<'p>, u32> {
    let needed = plan.links.iter().filter_map(|link| link.door.opener(&link.needs));
    let all = plan.rooms.iter().flat_map(|room| room.roles()).chain(needed);
    let keys = BTreeSet::from_iter(all.filter(|it| matches!(it.role, Role::Key | Role::BossKey)));
    let colour =
        |key: RoleName| pairs::named(key.group).filter(|&pair| pairs::is_unused(map, pair));
    let coloured = BTreeSet::from_iter(keys.iter().filter_map(|&key| colour(key)));
    let mut spare = pairs::unused(map).filter(|pair| !coloured.contains(pair));
    let mut pair = |key| known.get(&key).copied().or_else(|| colour(key)).or_else(|| spare.next());
    keys.into_iter().filter_map(|key| Some((key, pair(key)?))).collect()
}

/// Makes a plan's entities, with the pairs that its keys have been given.
struct PlanEntities<'a, 'p> {
    library: Library<'a>,
    pairs: BTreeMap<RoleName<'p>, u32>,
}

impl PlanEntities<'_, '_> {
    fn of_role(&self, name: RoleName) -> Entity {
        let mut entity = self.library.mechanism(name);
        let key = RoleName { role: name.role.opener().unwrap_or(name.role), ..name };
        match (name.role, self.pairs.get(&key)) {
            (Role::Key | Role::Lock, Some(&pair)) => entity.join_named_pair(pair, name.group),
            // If no room holds the boss key, the element `hidden_key` makes a key of this pair.
            (Role::BossDoor, Some(&pair)) => entity.group = Group::Pair(pair),
            _ => {}
        }
        entity
    }

    fn held(&self, text: &str, rng: &mut Stream) -> Option<Entity> {
        RoleName::parse(text)
            .map(|name| self.of_role(name))
            .or_else(|| self.library.draw(text, rng))
    }

    fn door(&self, link: &PlanLink) -> Option<Entity> {
        let group = link.door.opener(&link.needs).map_or("", |opener| opener.group);
        Some(self.of_role(RoleName { role: link.door.role()?, group }))
    }
}

/// The entities that stand for what a plan holds, and for its doors, in a picture of it.
pub struct PlanIcons {
    /// For each room, an entity for each thing that it holds, or `None` for an unknown name.
    pub rooms: Vec<Vec<Option<Entity>>>,
    /// An obstacle is shown as the item that it needs, in the colour of its tile.
    pub links: Vec<Option<Entity>>,
}

impl PlanIcons {
    pub fn of(plan: &Plan, library: Library, level: &Map) -> Self {
        let maker = PlanEntities { library, pairs: key_pairs(plan, level, BTreeMap::new()) };
        let held = |text: &String| maker.held(text, &mut Stream::new(0));
        let door = |link: &PlanLink| match link.door {
            LinkDoor::Obstacle => {
                let tile = &level.tiles[level.tiles.with_name(&link.needs)?];
                Some(Entity { colour: tile.colour, ..library.thing(tile.needs()?)?.entity()? })
            }
            LinkDoor::Ability => Some(library.granting_item(&link.needs)?.entity(Role::Item)),
            LinkDoor::Entity(Role::BossDoor) => Some(Entity::named(Role::BossDoor.into())),
            _ => maker.door(link),
        };
        Self {
            rooms: plan.rooms.iter().map(|room| room.holds.iter().map(held).collect()).collect(),
            links: plan.links.iter().map(door).collect(),
        }
    }
}

/// Puts what a room holds on a free cell, and says whether that could be done.
fn put(cx: &mut Cx, maker: &PlanEntities, text: &str, cell: Cell) -> bool {
    let Some(entity) = maker.held(text, &mut cx.rng) else { return false };
    if entity.role.is_end() {
        return cx.map.put_end(entity.role, cell);
    }
    cx.map.fitted(entity.on(cell), |_| true).map(|entity| cx.map.add_entity(entity)).is_some()
}

fn bar(cx: &mut Cx, maker: &PlanEntities, link: &PlanLink, doorway: &Doorway) {
    if let Some(door) = maker.door(link) {
        doorway.hang(&mut cx.map, door);
    } else if link.door == LinkDoor::Obstacle
        && let Some(tile) = cx.map.tiles.with_name(&link.needs)
    {
        doorway.cells.iter().for_each(|&cell| cx.map.set_tile(cell, tile));
    }
}

/// Links each key and lever to the doors that need its name. The entities of one name become one
/// Map Element.
fn link(
    cx: &mut Cx,
    openers: &[(RoleName, EntityId)],
    doors: &BTreeMap<RoleName, Vec<(EntityId, Option<Cell>)>>,
) {
    if openers.is_empty() {
        return;
    }
    let (mut entities, mut elements) = (cx.map.entities().clone(), BTreeMap::new());
    for &(name, opener) in openers {
        let known = elements.get(&name).copied().flatten();
        entities[opener].element = entities[opener].element.or(known);
        for &(part, behind) in &doors[&name] {
            if entities[part].opened_by.contains(&opener) {
                continue;
            }
            let behind = behind.unwrap_or(entities[part].cell);
            link_as_element(&mut cx.map, &mut entities, [opener, part], behind);
        }
        elements.insert(name, entities[opener].element);
    }
    cx.map.set_entities(entities);
}
