//! Works out what a plan asks of each of its rooms in a side view.

use std::collections::BTreeSet;

use super::verdict::reached_rooms;
use crate::{
    level::{Ability, LinkDoor, Map, Plan, PlanLink, Role},
    passes::{
        Library,
        prefabs::{Demand, DoorUse, Traveller},
    },
};

pub struct Demands {
    pub rooms: Vec<Demand>,
    /// For each end of each link, the number of its use in its room's demand.
    pub door_uses: Vec<[usize; 2]>,
}

/// An item of a plan that grants abilities.
struct Upgrade<'a> {
    name: &'a str,
    grants: &'a [Ability],
    /// For each room, whether it takes the item to get there.
    is_needed_for: Vec<bool>,
    /// The rooms that hold the item.
    holders: Vec<usize>,
}

impl Upgrade<'_> {
    /// Whether a player who has this item is sure to have another.
    fn comes_after(&self, other: &Self) -> bool {
        !self.holders.is_empty() && self.holders.iter().all(|&room| other.is_needed_for[room])
    }
}

impl Demands {
    pub fn of(plan: &Plan, library: Library, level: &Map) -> Self {
        if !level.is_side_view() {
            return Self {
                rooms: vec![Demand::default(); plan.rooms.len()],
                door_uses: Vec::new(),
            };
        }
        let upgrades = upgrades(plan, library, level);
        let player = |has: &dyn Fn(&Upgrade) -> bool| {
            Traveller::with(upgrades.iter().filter(|it| has(it)).flat_map(|it| it.grants).copied())
        };
        let uses_of = |link: &PlanLink| {
            let key = upgrades.iter().find(|it| it.name == link.needs);
            match (link.door, key) {
                (LinkDoor::Ability, Some(key)) => {
                    let stops = player(&|it| it.name != key.name && !it.comes_after(key));
                    let passes = player(&|it| {
                        it.name == key.name
                            || it.is_needed_for[link.rooms[0]]
                            || key.comes_after(it)
                    });
                    [DoorUse::Barrier { stops, passes }, DoorUse::BothWays]
                }
                (LinkDoor::Entity(Role::OneWay), _) => [DoorUse::Out, DoorUse::In],
                _ => [DoorUse::BothWays, DoorUse::BothWays],
            }
        };
        let uses = Vec::from_iter(plan.links.iter().map(uses_of));
        let mut doors = vec![Vec::new(); plan.rooms.len()];
        for (link, ends) in plan.links.iter().zip(&uses) {
            link.rooms.iter().zip(ends).for_each(|(&room, door)| doors[room].push(door.clone()));
        }
        let demand = |(room, doors): (usize, _)| {
            Demand::new(doors, player(&|it| it.is_needed_for[room]), player(&|_| true))
        };
        let rooms = Vec::from_iter(doors.into_iter().enumerate().map(demand));
        let numbers = |(link, ends): (&PlanLink, &[DoorUse; 2])| {
            [0, 1].map(|end| rooms[link.rooms[end]].number_of(&ends[end]))
        };
        Self { door_uses: plan.links.iter().zip(&uses).map(numbers).collect(), rooms }
    }
}

/// The items that grant abilities, and that a plan's rooms hold or its links need.
fn upgrades<'a>(plan: &'a Plan, library: Library<'a>, level: &Map) -> Vec<Upgrade<'a>> {
    let held = plan.rooms.iter().flat_map(|room| &room.holds);
    let needed = plan.links.iter().filter(|it| it.door == LinkDoor::Ability).map(|it| &it.needs);
    let items = held.chain(needed).filter_map(|text| library.granting_item(text));
    let names = BTreeSet::from_iter(items.map(|item| item.name.as_str()));
    if names.is_empty() {
        return Vec::new();
    }
    let is_reached = reached_rooms(plan, library, level);
    let upgrade = |name: &'a str| {
        let is_it = |text: &String| library.granting_item(text).is_some_and(|it| it.name == name);
        let holders = (0..plan.rooms.len()).filter(|&it| plan.rooms[it].holds.iter().any(is_it));
        let mut without = plan.clone();
        without.rooms.iter_mut().for_each(|room| room.holds.retain(|text| !is_it(text)));
        let is_still_reached = reached_rooms(&without, library, level);
        let is_needed_for = is_reached.iter().zip(is_still_reached).map(|(&was, is)| was && !is);
        let grants = &library.granting_item(name)?.grants;
        Some(Upgrade {
            name,
            grants,
            is_needed_for: is_needed_for.collect(),
            holders: holders.collect(),
        })
    };
    names.into_iter().filter_map(upgrade).collect()
}
