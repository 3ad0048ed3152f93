//! What the plan of a world asks of each level. A level needs nothing else of the others.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{RolledWorld, WorldDoor};
use crate::{
    level::{PlanLink, Portal, Role, RoleName, TileSet, pairs},
    random::stream_seed,
};

/// What the world asks of one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brief {
    pub id: String,
    pub holds: Vec<String>,
    /// Its portals, which are its first entities, in this order.
    pub portals: Vec<PortalBrief>,
    /// The fewest links from the level with the start.
    distance: u32,
    pub(super) shared: Arc<SharedNames>,
    pub(super) seed: u64,
}

/// What counts in every level of a world.
#[derive(Debug, Default, PartialEq)]
pub(super) struct SharedNames {
    /// The keys, levers, pools and channels that the world names, each by the role that opens its doors.
    pub openers: BTreeSet<(Role, String)>,
    /// The pair of each of the world's keys, by its name.
    pub pairs: BTreeMap<String, u32>,
    /// The other things that levels hold, each with the distance of the nearest such level.
    things: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PortalBrief {
    /// The id of the level at the link's other end.
    pub other: String,
    pub portal: Portal,
    /// What stands before the portal, and the name that this needs.
    pub door: WorldDoor,
    pub needs: String,
    pub(super) place: PortalPlace,
}

/// Where in its level a portal belongs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PortalPlace {
    /// Where the start would be.
    Entrance,
    /// Where the exit would be, behind the level's own locks.
    Far,
    /// Anywhere that a player gets to from the entrance with nothing.
    Near,
}

impl Brief {
    pub fn has(&self, role: Role) -> bool {
        self.holds.iter().filter_map(|it| RoleName::parse(it)).any(|it| it.role == role)
    }

    /// The things that a player may bring: those of the levels that are no further from the start.
    pub(super) fn brought(&self) -> impl Iterator<Item = &str> {
        let things = self.shared.things.iter();
        let near = things.filter(|&(name, &distance)| {
            distance < self.distance || distance == self.distance && !self.holds.contains(name)
        });
        near.map(|(name, _)| name.as_str())
    }

    /// The things that a player may bring and that some tile needs. A level with side doors is one that they come
    /// back to, with whatever the others hold.
    pub fn brought_for(&self, tiles: &TileSet) -> Vec<String> {
        let is_hub = self.has_portal(PortalPlace::Near);
        let others = self.shared.things.keys().filter(|&name| is_hub && !self.holds.contains(name));
        let is_brought = |item: &&str| {
            self.brought().any(|it| it == *item) || others.clone().any(|it| it == item)
        };
        tiles
            .all()
            .iter()
            .filter_map(|tile| tile.needs())
            .filter(is_brought)
            .map(String::from)
            .collect()
    }

    fn has_portal(&self, place: PortalPlace) -> bool {
        self.portals.iter().any(|portal| portal.place == place)
    }
}

impl RolledWorld {
    /// The index of the level with the start.
    pub(super) fn start(&self) -> usize {
        self.plan.room_with(Role::Start).unwrap_or(0)
    }

    /// The brief of each level, in the plan's order.
    pub fn briefs(&self) -> Vec<Brief> {
        let passes = |link: &PlanLink, from| !link.door.is_directed() || link.rooms[0] == from;
        let steps = self.plan.steps_from(self.start(), passes);
        let distances = Vec::from_iter(steps.into_iter().map(|it| it.unwrap_or(u32::MAX)));
        let shared = Arc::new(self.shared_names(&distances));
        let mut briefs =
            Vec::from_iter(self.plan.rooms.iter().zip(distances).map(|(room, distance)| Brief {
                id: room.name.clone(),
                holds: room.holds.clone(),
                portals: Vec::new(),
                distance,
                shared: shared.clone(),
                seed: stream_seed(self.seed, 1, &room.name),
            }));
        let mut links = Vec::from_iter(self.plan.links.iter().zip(&self.ways));
        // A run's stairs have the first claim on a floor's exit.
        links.sort_by_cached_key(|(_, (_, is_stairs))| !is_stairs);
        for (link, &(door, _)) in links {
            let [from, to] = link.rooms;
            let ends =
                [from, to].map(|level| (briefs[level].id.clone(), briefs[level].portals.len()));
            // The first link by which a player comes to a level is its entrance.
            let is_entrance = |near: usize, far: usize| {
                briefs[near].distance.checked_add(1) == Some(briefs[far].distance)
                    && !briefs[far].has_portal(PortalPlace::Entrance)
            };
            let is_entrance =
                [!link.door.is_directed() && is_entrance(to, from), is_entrance(from, to)];
            // A player who came round by a loop would arrive behind the locks of the level that the link leads from.
            let is_only_way_to = |far: usize| {
                let by_others =
                    |other: &PlanLink, room| !std::ptr::eq(other, link) && passes(other, room);
                door.is_one_way()
                    || self.plan.loops() == 0
                    || self.plan.steps_from(self.start(), by_others)[far].is_none()
            };
            for (end, level) in [from, to].into_iter().enumerate() {
                let (brief, (other, there)) = (&mut briefs[level], ends[1 - end].clone());
                let has_far_end = brief.has_portal(PortalPlace::Far)
                    || brief.holds.len() > usize::from(brief.has(Role::Start));
                let place = match is_entrance[end] {
                    true => PortalPlace::Entrance,
                    false
                        if is_entrance[1 - end]
                            && !has_far_end
                            && is_only_way_to(link.rooms[1 - end]) =>
                    {
                        PortalPlace::Far
                    }
                    false => PortalPlace::Near,
                };
                let to = (end == 0 || !door.is_one_way()).then(|| (other.clone(), there));
                let portal =
                    Portal { to, is_forced: end == 0 && door == WorldDoor::Pit, arrival: None };
                let door = if end == 0 && !door.is_one_way() { door } else { WorldDoor::Open };
                brief.portals.push(PortalBrief {
                    other,
                    portal,
                    door,
                    needs: link.needs.clone(),
                    place,
                });
            }
        }
        briefs
    }

    fn shared_names(&self, distances: &[u32]) -> SharedNames {
        let held = self.plan.rooms.iter().flat_map(|room| room.roles());
        let names = held.chain(self.plan.links.iter().filter_map(|it| it.door.opener(&it.needs)));
        let opener =
            |it: RoleName| (it.role.opener().unwrap_or(it.role), it.group_or_default().into());
        let openers = BTreeSet::<(Role, String)>::from_iter(names.map(opener));
        let mut things = BTreeMap::new();
        for (room, &distance) in self.plan.rooms.iter().zip(distances) {
            for thing in room.holds.iter().filter(|it| RoleName::parse(it).is_none()) {
                let nearest = things.entry(thing.clone()).or_insert(distance);
                *nearest = distance.min(*nearest);
            }
        }
        let keys = Vec::from_iter(openers.iter().filter(|it| it.0 == Role::Key).map(|it| &*it.1));
        SharedNames { pairs: pairs_of(&keys), openers, things }
    }
}

/// A key that is named after a colour gets that colour. The others get the last colours, since a level's own keys begin
/// with the first.
fn pairs_of(keys: &[&str]) -> BTreeMap<String, u32> {
    let coloured = BTreeSet::from_iter(keys.iter().filter_map(|name| pairs::named(name)));
    let mut spare = (0..).map(|number: u32| number ^ 7).filter(|pair| !coloured.contains(pair));
    let pair = |&name: &&str| Some((name.into(), pairs::named(name).or_else(|| spare.next())?));
    keys.iter().filter_map(pair).collect()
}
