//! Rolls the plan of a world, and says what it asks of each level. A level needs nothing else of the others.

use std::collections::{BTreeMap, BTreeSet};

use super::{World, WorldDoor, WorldLink};
use crate::{
    level::{Portal, Role, RoleName, Tie, pairs},
    random::{Stream, stream_seed},
};

/// What the world asks of one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brief {
    pub id: String,
    pub holds: Vec<String>,
    /// Its portals, which are its first entities, in this order.
    pub portals: Vec<PortalBrief>,
    /// The fewest links from the level with the start.
    pub distance: u32,
    /// The pools and the channels that count in every level, each with the role that opens its doors.
    pub(super) shared: BTreeSet<(Role, String)>,
    /// The pair of each of the world's keys, by its name.
    pub(super) pairs: BTreeMap<String, u32>,
    pub(super) seed: u64,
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

    fn has_portal(&self, place: PortalPlace) -> bool {
        self.portals.iter().any(|portal| portal.place == place)
    }
}

impl World {
    /// The brief of each level that a seed has. The world must have no problems.
    pub fn briefs(&self, seed: u64) -> Vec<Brief> {
        let (flow, rng) = (self.flow(), &mut Stream::new(stream_seed(seed, 0, "world")));
        let is_there = flow.joined(&flow.choose_rooms(rng));
        let links = self.all_links().into_iter().zip(flow.ends());
        let links = links
            .filter_map(|(link, ends)| Some((link, ends?)))
            .filter(|(_, ends)| ends.iter().all(|&it| is_there[it]));
        let mut links = Vec::from_iter(links);
        // A run's stairs have the first claim on a floor's exit.
        links.sort_by_key(|(link, _)| !self.are_stairs(link));

        let plan = flow.outline();
        let passes = |link: &crate::level::PlanLink, from| {
            link.rooms.iter().all(|&it| is_there[it])
                && (!link.door.is_directed() || link.rooms[0] == from)
        };
        let distances = plan.steps_from(plan.room_with(Role::Start).unwrap_or(0), passes);
        let (shared, pairs) = (self.shared_groups(), self.pairs());
        let mut briefs =
            Vec::from_iter(flow.nodes.iter().zip(&distances).map(|(node, distance)| Brief {
                id: node.name.clone(),
                holds: node.holds.clone(),
                portals: Vec::new(),
                distance: distance.unwrap_or(u32::MAX),
                shared: shared.clone(),
                pairs: pairs.clone(),
                seed: stream_seed(seed, 1, &node.name),
            }));
        for (link, [from, to]) in links {
            let ends =
                [from, to].map(|level| (briefs[level].id.clone(), briefs[level].portals.len()));
            // The first link by which a player comes to a level is its entrance.
            let is_entrance = |near: usize, far: usize| {
                briefs[near].distance.checked_add(1) == Some(briefs[far].distance)
                    && !briefs[far].has_portal(PortalPlace::Entrance)
            };
            let is_entrance = [
                !link.door.in_flow().is_directed() && is_entrance(to, from),
                is_entrance(from, to),
            ];
            for (end, level) in [from, to].into_iter().enumerate() {
                let (brief, (other, there)) = (&mut briefs[level], ends[1 - end].clone());
                let has_far_end = brief.has_portal(PortalPlace::Far)
                    || brief.holds.len() > usize::from(brief.has(Role::Start));
                let place = match is_entrance[end] {
                    true => PortalPlace::Entrance,
                    false if is_entrance[1 - end] && !has_far_end => PortalPlace::Far,
                    false => PortalPlace::Near,
                };
                let to = (end == 0 || !link.door.is_one_way()).then(|| (other.clone(), there));
                let portal = Portal {
                    to,
                    is_forced: end == 0 && link.door == WorldDoor::Pit,
                    arrival: None,
                };
                let door =
                    if end == 0 && !link.door.is_one_way() { link.door } else { WorldDoor::Open };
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
            .into_iter()
            .zip(is_there)
            .filter_map(|(brief, is_there)| is_there.then_some(brief))
            .collect()
    }

    fn are_stairs(&self, link: &WorldLink) -> bool {
        let ends = self.find(&link.from).zip(self.find(&link.to));
        link.door == WorldDoor::Open
            && ends.is_some_and(|(from, to)| from.0.name == to.0.name && from.1 + 1 == to.1)
    }

    fn shared_groups(&self) -> BTreeSet<(Role, String)> {
        let groups =
            self.shared_names().filter(|it| matches!(it.role.tie(), Tie::Pool | Tie::Channel));
        groups
            .map(|it| (it.role.opener().unwrap_or(it.role), it.group_or_default().into()))
            .collect()
    }

    /// A key that is named after a colour gets that colour. The others get the last, since a level's own keys begin
    /// with the first.
    fn pairs(&self) -> BTreeMap<String, u32> {
        let keys = BTreeSet::from_iter(
            self.shared_names().filter(|it| it.role == Role::Key).map(|it| it.group),
        );
        let coloured = BTreeSet::from_iter(keys.iter().filter_map(|name| pairs::named(name)));
        let mut spare = (0..).map(|number: u32| number ^ 7).filter(|pair| !coloured.contains(pair));
        keys.into_iter()
            .filter_map(|name| Some((name.into(), pairs::named(name).or_else(|| spare.next())?)))
            .collect()
    }
}
