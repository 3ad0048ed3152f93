//! The entities of a kept part. Each comes back just before the pass that placed it, so that the passes
//! above that one meet the kind of level that they always do.

use std::collections::BTreeMap;

use super::{Kept, KeptLevel};
use crate::{
    grid::{Block, Cell, Touch},
    level::{
        Ability, ElementId, Entity, EntityId, Group, Heading, Icon, LONGEST_THING, Map, MapElement,
        Role,
    },
    params::{Colour, Names, Properties, params, words::spaced},
    passes::{Cx, Library, Placeable, Shortfall},
    progression::{Model, Omissions, Reach, Rules},
};

params! {
    /// Something that stands in a kept part. What it does not set follows from its definition.
    pub struct KeptEntity {
        /// Its name.
        [always] name: String = String::new() => names(Names::Entity),
        /// The part that it plays, such as `enemy` or `small_key`.
        [always] role: String = "prop".into(),
        /// Its cell.
        [always] at: (i32, i32) = (0, 0) => within(0, 4095),
        /// The id of the pass that placed it.
        [always] by: String = String::new(),
        /// Whether it lay outside the kept part and opens something within, and so gets a new cell.
        carried: bool = false,
        /// The number of its key's colour.
        pair: Option<u32> = None => within(0, u32::MAX),
        /// Its pool or channel.
        group: String = String::new(),
        /// The index of the first entity of its wide door.
        door: Option<u32> = None => within(0, u32::MAX),
        /// The cells from which it can be entered, if it is a one-way door.
        from: Vec<(i32, i32)> = Vec::new() => within(-1, 4096),
        /// The index of its Map Element.
        element: Option<u32> = None => within(0, u32::MAX),
        /// The indices of the entities that open it.
        opened_by: Vec<u32> = Vec::new() => within(0, u32::MAX),
        /// The indices of the entities that it opens or sets off.
        links: Vec<u32> = Vec::new() => within(0, u32::MAX),
        /// Whether the designer chose its cell.
        pinned: bool = false,
        /// The cells that it covers, across and down.
        size: (u32, u32) = (1, 1) => within(1, LONGEST_THING),
        /// The way that it faces.
        facing: Option<Heading> = None,
        /// The prop that it lies in.
        container: String = String::new() => names(Names::Container),
        /// The index of its pack's leader.
        leader: Option<u32> = None => within(0, u32::MAX),
        /// Its icon.
        icon: Option<Icon> = None,
        /// Its colour.
        colour: Option<Colour> = None,
        /// Whether nobody can enter its cell.
        solid: Option<bool> = None,
        /// The abilities that it gives.
        grants: Option<Vec<Ability>> = None,
        /// Its values for the game.
        properties: Option<Properties> = None,
    }
}

params! {
    /// A Map Element that has entities in a kept part.
    pub tuple KeptElement {
        /// Its name.
        name: String = String::new() => names(Names::Element),
        /// A cell of each of its kept rooms.
        rooms: Vec<(i32, i32)> = Vec::new() => within(0, 4095),
    }
}

/// The entity that the project defines for a role and a name.
fn defined(role: Role, name: &str, library: Library) -> Entity {
    let qualified = format!("{}:{name}", role.word());
    let thing = role.is_thing().then(|| library.resolve(&qualified));
    let usual = || Entity { name: name.into(), ..library.mechanism(role.into()) };
    thing.flatten().and_then(Placeable::entity).unwrap_or_else(usual)
}

fn unless_same<T: Clone + PartialEq>(own: &T, usual: &T) -> Option<T> {
    (own != usual).then(|| own.clone())
}

impl KeptEntity {
    /// An entity whose links, door and element count among those of the kept part.
    pub fn of(entity: &Entity, by: &str, carried: bool, library: Library) -> Self {
        let usual = defined(entity.role, &entity.name, library);
        let indices = |ids: &[EntityId]| ids.iter().map(|id| id.index() as u32).collect();
        Self {
            name: entity.name.clone(),
            role: entity.role.word().into(),
            at: entity.cell.into(),
            by: by.into(),
            carried,
            pair: entity.pair(),
            group: entity.group_name().into(),
            door: entity.door.map(|id| id.index() as u32),
            from: entity.from.iter().map(|&cell| cell.into()).collect(),
            element: entity.element.map(|id| id.index() as u32),
            opened_by: indices(&entity.opened_by),
            links: indices(&entity.links),
            pinned: entity.is_pinned,
            size: entity.block.size(),
            facing: entity.facing,
            container: entity.container().unwrap_or_default().into(),
            leader: entity.leader.map(|id| id.index() as u32),
            icon: unless_same(&entity.icon, &usual.icon),
            colour: unless_same(&entity.colour, &usual.colour),
            solid: unless_same(&entity.solid, &usual.solid),
            grants: unless_same(&entity.grants, &usual.grants),
            properties: unless_same(&entity.properties, &usual.properties),
        }
    }

    fn known_role(&self) -> Option<Role> {
        Role::ALL.iter().copied().find(|role| role.word() == self.role)
    }

    /// What is wrong with the entity, which only an edit of the file can cause.
    pub(super) fn problem(&self, kept: &Kept) -> Option<&'static str> {
        let mut partners =
            self.opened_by.iter().chain(&self.links).chain(&self.door).chain(&self.leader);
        let is_beyond = partners.any(|&index| index as usize >= kept.entities.len())
            || self.element.is_some_and(|index| index as usize >= kept.elements.len());
        let no_role = self.known_role().is_none().then_some("has an unknown role");
        no_role.or(is_beyond.then_some("has an index that is past the end of its list"))
    }

    /// The entity on a cell, with no links and no element yet.
    fn entity(&self, cell: Cell, library: Library) -> Entity {
        let role = self.known_role().unwrap_or(Role::Prop);
        let usual = defined(role, &self.name, library);
        let group = match (self.pair, self.group.as_str()) {
            (Some(pair), _) => Group::Pair(pair),
            (None, "") => Group::None,
            (None, name) => Group::Named(name.into()),
        };
        Entity {
            role,
            group,
            cell,
            from: self.from.iter().map(|&cell| cell.into()).collect(),
            is_pinned: self.pinned,
            block: self.size.into(),
            facing: self.facing,
            container: (!self.container.is_empty())
                .then(|| library.container(&self.container))
                .flatten(),
            icon: self.icon.unwrap_or(usual.icon),
            colour: self.colour.unwrap_or(usual.colour),
            solid: self.solid.unwrap_or(usual.solid),
            grants: self.grants.clone().unwrap_or(usual.grants),
            properties: self.properties.clone().unwrap_or(usual.properties),
            ..usual
        }
    }
}

/// Puts back the kept entities of these indices, and links them to those that are back already. The
/// workspace must have the kept cells.
pub fn restore(cx: &mut Cx, kept: &KeptLevel, due: &[usize]) -> Result<(), Shortfall> {
    let (all, mut result) = (&kept.record.entities, Ok(()));
    let (carried, fixed): (Vec<usize>, Vec<usize>) =
        due.iter().partition(|&&index| all[index].carried);
    let mut added = BTreeMap::new();
    for index in fixed {
        added.insert(index, add(cx, &kept.record, &all[index], all[index].at.into()));
    }
    link(cx, &kept.record, &added);
    for index in carried {
        let Some(cell) = cell_for(cx, kept, &all[index]) else {
            let name = spaced(&all[index].name);
            let reason =
                format!("the kept part needs the {name}, and no free cell before it is left");
            result = Err(Shortfall(reason));
            continue;
        };
        let id = add(cx, &kept.record, &all[index], cell);
        link(cx, &kept.record, &BTreeMap::from([(index, id)]));
    }
    if !due.is_empty() {
        cx.map.milestone(|_| "Put back what stands in the kept part".to_owned());
    }
    result
}

fn add(cx: &mut Cx, record: &Kept, kept: &KeptEntity, cell: Cell) -> EntityId {
    let element = kept.element.map(|index| {
        let KeptElement { name, rooms } = &record.elements[index as usize];
        let rooms =
            rooms.iter().map(|&cell| cell.into()).filter(|&cell| cx.map.grid.contains(cell));
        let element = MapElement { name: name.clone(), rooms: rooms.collect() };
        let known: Option<ElementId> = cx.map.elements().position(|known| *known == element);
        known.unwrap_or_else(|| cx.map.add_element(element))
    });
    let door =
        kept.door.and_then(|first| cx.map.entity_at(record.entities[first as usize].at.into()));
    let leader =
        kept.leader.and_then(|leader| cx.map.entity_at(record.entities[leader as usize].at.into()));
    let id = cx.map.entities().next_key();
    cx.map.add_entity(Entity { element, door, leader, ..kept.entity(cell, cx.library) });
    id
}

/// Makes the links from and to the entities that were just `added`, which are given by their indices.
fn link(cx: &mut Cx, record: &Kept, added: &BTreeMap<usize, EntityId>) {
    let id_of = |index: usize| {
        let entity = &record.entities[index];
        added
            .get(&index)
            .copied()
            .or(cx.map.entity_at(entity.at.into()).filter(|_| !entity.carried))
    };
    let mut links = Vec::new();
    for (index, entity) in record.entities.iter().enumerate() {
        for (others, is_opened) in [(&entity.opened_by, true), (&entity.links, false)] {
            let is_new = |other: &usize| added.contains_key(&index) || added.contains_key(other);
            let others = others.iter().map(|&other| other as usize).filter(is_new);
            links
                .extend(others.filter_map(|other| Some((id_of(index)?, id_of(other)?, is_opened))));
        }
    }
    if !links.is_empty() {
        let mut entities = cx.map.entities().clone();
        for (id, other, is_opened) in links {
            let entity = &mut entities[id];
            if is_opened { entity.opened_by.push(other) } else { entity.links.push(other) }
        }
        cx.map.set_entities(entities);
    }
}

/// A cell for a carried entity that a player gets to without it, in the open and far from the start.
fn cell_for(cx: &mut Cx, kept: &KeptLevel, entity: &KeptEntity) -> Option<Cell> {
    let map: &Map = &cx.map;
    let mut rules = Rules::of(map);
    for opened in entity.links.iter().map(|&index| &kept.record.entities[index as usize]) {
        if opened.known_role().is_some_and(Role::is_door) {
            rules.block(opened.at.into());
        }
    }
    let reach =
        map.start().map(|_| Reach::in_model(&Model::new(rules, None), Omissions::default()));
    let suits = |&cell: &Cell| {
        let (block, is_spare) = (Block::from(entity.size), |cell| {
            !kept.has(cell) && cx.library.stairs.ends().all(|(_, stairs)| stairs != cell)
        });
        map.has_space_for(block, cell)
            && block.all(cell, is_spare)
            && reach.as_ref().is_none_or(|reach| reach.has(cell))
    };
    let mut cells = Vec::from_iter(map.walkable_cells().filter(suits));
    cells.sort_by_cached_key(|&cell| {
        let is_in_the_open =
            map.grid.around(cell, Touch::Corners).all(|near| map.is_walkable(near));
        let steps = map.start().map_or(0, |start| map.grid.steps_between(start, cell));
        (!is_in_the_open, std::cmp::Reverse(steps))
    });
    cx.rng.pick(&cells[..cells.len().div_ceil(8)]).copied()
}
