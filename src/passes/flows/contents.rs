//! Places what a plan's rooms hold and what stands in its links, and joins each opener to its doors.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter::repeat,
};

use crate::{
    grid::Cell,
    level::{
        DoorKind, Entity, EntityId, EntityKind, Holding, Map, MapElement, Plan, PlanLink, Settings,
        pairs, wiring::Link,
    },
    passes::{Cx, Library, Shortfall, elements::boss_device, prefabs::BuiltRoom},
    random::Stream,
};

/// The cells where a link's door stands.
pub struct Doorway {
    pub cells: Vec<Cell>,
    /// The cells beside it on the side of the room that the link leads from.
    pub approaches: Vec<Cell>,
}

impl Doorway {
    /// The doorway on some cells of a way that leads to a room.
    pub fn towards(room: &BuiltRoom, cells: &[Cell], map: &Map) -> Self {
        let beside = cells.iter().flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
        let is_approach = |near: &Cell| {
            map.is_walkable(*near) && !cells.contains(near) && !room.is_at(*near, map)
        };
        Self { cells: cells.into(), approaches: beside.filter(is_approach).collect() }
    }
}

/// `spot` gives a free cell of a room for the holding with some word. Whatever finds none is left
/// out, and is a shortfall.
pub fn install(
    cx: &mut Cx,
    plan: &Plan,
    doorways: &[Doorway],
    spot: impl Fn(usize, &str, &Map) -> Option<Cell>,
) -> Result<(), Shortfall> {
    let maker = Maker { library: cx.library, pairs: key_pairs(plan, &cx.map) };
    let mut barriers = Vec::new();
    for (link, doorway) in plan.links.iter().zip(doorways) {
        let first = cx.map.entities().len();
        bar(cx, &maker, link, doorway);
        let parts = (first..cx.map.entities().len()).map(EntityId::new);
        let behind = || spot(link.rooms[1], "", &cx.map);
        barriers.extend(link.door.opener(&link.needs).map(|opener| (opener, parts, behind())));
    }
    let (mut openers, mut result) = (Vec::new(), Ok(()));
    for (index, room) in plan.rooms.iter().enumerate() {
        // The start and the exit get the first choice of cells.
        let mut holdings = Vec::from_iter(room.holdings());
        holdings.sort_by_key(|holding| !matches!(holding, Holding::Start | Holding::Exit));
        for holding in holdings {
            let (id, cell) =
                (cx.map.entities().next_key(), spot(index, holding.parts().0, &cx.map));
            if cell.is_some_and(|cell| put(cx, &maker, holding, cell)) {
                openers.push((holding, id));
            } else if result.is_ok() {
                result =
                    Err(Shortfall(format!("the `{holding}` cannot be put in `{}`", room.name)));
            }
        }
    }
    wire(cx, &openers, &barriers);
    result
}

/// The pair of each name that a key or a lock has. A colour's name gets that colour, unless the
/// level uses it already.
fn key_pairs<'p>(plan: &'p Plan, map: &Map) -> BTreeMap<Holding<'p>, u32> {
    let needed = plan.links.iter().filter_map(|link| link.door.opener(&link.needs));
    let all = plan.rooms.iter().flat_map(|room| room.holdings()).chain(needed);
    let keys =
        BTreeSet::from_iter(all.filter(|it| matches!(it, Holding::Key(_) | Holding::BossKey)));
    let colour =
        |key: Holding| pairs::named(key.parts().1).filter(|&pair| pairs::is_unused(map, pair));
    let coloured = BTreeSet::from_iter(keys.iter().filter_map(|&key| colour(key)));
    let mut spare = pairs::unused(map).filter(|pair| !coloured.contains(pair));
    keys.into_iter().filter_map(|key| Some((key, colour(key).or_else(|| spare.next())?))).collect()
}

struct Maker<'a, 'p> {
    library: Library<'a>,
    pairs: BTreeMap<Holding<'p>, u32>,
}

impl Maker<'_, '_> {
    /// A key or a lock of a pair. One whose name is not a colour keeps that name.
    fn paired(&self, kind: EntityKind, name: &str, noun: &str) -> Entity {
        let mut entity = Entity::new(kind, Cell::default());
        pairs::style_as_pair(&mut entity, self.pairs[&Holding::Key(name)], noun);
        if !name.is_empty() && pairs::named(name).is_none() {
            entity.name = format!("{name}_{noun}");
        }
        entity
    }

    fn mechanism(kind: EntityKind, group: &str, door: DoorKind) -> Entity {
        let mut entity = Entity::new(kind, Cell::default());
        let (stays_open, open_when) = (door == DoorKind::Shortcut, door != DoorKind::SunkenBlock);
        entity.configure(Settings { pool: group, channel: group, stays_open, open_when });
        entity
    }

    fn held(&self, holding: Holding, rng: &mut Stream) -> Option<Entity> {
        let plain = |kind, group| Some(Self::mechanism(kind, group, DoorKind::Open));
        match holding {
            Holding::Start => plain(EntityKind::Start, ""),
            Holding::Exit => plain(EntityKind::Exit, ""),
            Holding::Key(name) => Some(self.paired(EntityKind::Key, name, "key")),
            Holding::BossKey => Some(boss_device(EntityKind::Key)),
            Holding::SmallKey(pool) => plain(EntityKind::SmallKey, pool),
            Holding::Switch(channel) => plain(EntityKind::Switch, channel),
            Holding::Lever(_) => self.library.find("lever", Cell::default()),
            Holding::Thing(what) => self.library.draw(what, rng),
        }
    }

    /// The entity of a door. A lock is only a prop until it is joined to its key.
    fn barrier(&self, link: &PlanLink) -> Option<Entity> {
        let mechanism = |kind| Some(Self::mechanism(kind, &link.needs, link.door));
        let keyless = |lock| Some(Entity { kind: EntityKind::Prop, ..lock });
        match link.door {
            DoorKind::Open | DoorKind::Obstacle => None,
            DoorKind::Door => mechanism(EntityKind::Door),
            DoorKind::Lock => keyless(self.paired(EntityKind::Lock, &link.needs, "door")),
            DoorKind::BossDoor => {
                let key_pair = Some(self.pairs[&Holding::BossKey]);
                keyless(Entity { key_pair, ..boss_device(EntityKind::Lock) })
            }
            DoorKind::SmallLock => mechanism(EntityKind::SmallLock),
            DoorKind::OneWay | DoorKind::Shortcut => mechanism(EntityKind::OneWay),
            DoorKind::Secret => mechanism(EntityKind::SecretDoor),
            DoorKind::SwitchBlock | DoorKind::SunkenBlock => mechanism(EntityKind::SwitchBlock),
            DoorKind::Gate => self.library.find("gate", Cell::default()),
        }
    }
}

/// The entities that stand for a plan's holdings and doors in a picture of it.
pub struct PlanIcons {
    /// For each room, one for each holding, unless that names nothing known.
    pub rooms: Vec<Vec<Option<Entity>>>,
    /// An obstacle is shown as the item that it needs, in the colour of its tile.
    pub links: Vec<Option<Entity>>,
}

impl PlanIcons {
    pub fn of(plan: &Plan, library: Library, level: &Map) -> Self {
        let maker = Maker { library, pairs: key_pairs(plan, level) };
        let held = |holding| maker.held(holding, &mut Stream::new(0));
        let obstacle = |link: &PlanLink| {
            let tile = &level.tiles[level.tiles.with_name(&link.needs)?];
            let item = library.find(tile.needs()?, Cell::default())?;
            (link.door == DoorKind::Obstacle).then_some(Entity { colour: tile.colour, ..item })
        };
        let door = |link: &PlanLink| match link.door {
            DoorKind::BossDoor => Some(boss_device(EntityKind::Lock)),
            _ => maker.barrier(link).or_else(|| obstacle(link)),
        };
        Self {
            rooms: plan.rooms.iter().map(|room| room.holdings().map(held).collect()).collect(),
            links: plan.links.iter().map(door).collect(),
        }
    }
}

/// Puts a holding on a free cell, and says whether that could be done.
fn put(cx: &mut Cx, maker: &Maker, holding: Holding, cell: Cell) -> bool {
    match maker.held(holding, &mut cx.rng) {
        Some(end) if matches!(holding, Holding::Start | Holding::Exit) => {
            cx.map.put_end(end.kind, cell)
        }
        Some(entity) => {
            cx.map.add_entity(Entity { cell, ..entity });
            true
        }
        None => false,
    }
}

fn bar(cx: &mut Cx, maker: &Maker, link: &PlanLink, doorway: &Doorway) {
    if let Some(tile) =
        cx.map.tiles.with_name(&link.needs).filter(|_| link.door == DoorKind::Obstacle)
    {
        doorway.cells.iter().for_each(|&cell| cx.map.set_tile(cell, tile));
    }
    let Some(barrier) = maker.barrier(link) else { return };
    let door = barrier.kind.has_door().then(|| cx.map.entities().next_key());
    for &cell in &doorway.cells {
        let beside = cx.map.grid.neighbours(cell, cx.map.touch());
        let from =
            beside.filter(|near| link.door.is_directed() && doorway.approaches.contains(near));
        cx.map.add_entity(Entity { cell, door, from: from.collect(), ..barrier.clone() });
    }
}

/// Joins each key and lever to the doors that need it, and makes a Map Element of them. Each
/// barrier comes with what it needs, its entities, and a cell of the room behind it.
fn wire(
    cx: &mut Cx,
    openers: &[(Holding, EntityId)],
    barriers: &[(Holding, impl Iterator<Item = EntityId> + Clone, Option<Cell>)],
) {
    let (mut entities, mut elements) = (cx.map.entities().clone(), BTreeMap::new());
    for &(holding, opener) in openers {
        let (link, name) = match holding {
            Holding::Key(_) => (Link::KeyToLock, "lock_and_key"),
            Holding::BossKey => (Link::KeyToLock, "boss_key"),
            Holding::Lever(_) => (Link::Opens, "lever_puzzle"),
            _ => continue,
        };
        let doors = barriers.iter().filter(|(needs, ..)| *needs == holding);
        for (part, behind) in doors.flat_map(|(_, parts, behind)| parts.clone().zip(repeat(behind)))
        {
            entities[part].key_pair = entities[opener].key_pair;
            link.make(&mut entities, opener, part);
            let rooms = vec![behind.unwrap_or(entities[part].cell), entities[opener].cell];
            let new = || cx.map.add_element(MapElement { name: name.into(), rooms });
            let element = Some(*elements.entry(holding).or_insert_with(new));
            (entities[opener].element, entities[part].element) = (element, element);
        }
    }
    if !elements.is_empty() {
        cx.map.set_entities(entities);
    }
}
