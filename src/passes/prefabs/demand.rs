//! What a plan asks of a room of a side view, and which door sites of a prefab give it.

use std::collections::BTreeSet;

use super::{Blueprint, Traveller, crossing::Crossings};
use crate::{grid::Cell, params::words::listed};

/// What one of a room's doors is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DoorUse {
    BothWays,
    /// A player only comes in by the door, so it may be above a drop.
    In,
    /// A player only leaves by the door, so it may be below a drop.
    Out,
    /// The room keeps one player from the door, and lets another, who has an item, come and go.
    Barrier {
        stops: Traveller,
        passes: Traveller,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand {
    /// The use of each door, in order.
    doors: Vec<DoorUse>,
    /// The player with the abilities that it takes to get to the room, and the player with all of them.
    weakest: Traveller,
    strongest: Traveller,
}

impl Default for Demand {
    /// A room that any player can cross both ways.
    fn default() -> Self {
        Self::new(vec![DoorUse::BothWays; 2], Traveller::default(), Traveller::default())
    }
}

/// How a prefab meets a demand.
#[derive(Default)]
pub struct Fit {
    demand: Demand,
    /// A site in the part of the room that has the two-way doors and what the room holds. There is
    /// none if nothing is asked of the room, as when it is seen from above.
    hub: Option<usize>,
    /// For each site, the numbers of the uses that it cannot have, or `None` if it can have none.
    refusals: Vec<Option<Vec<usize>>>,
}

/// Where a player gets to in a room that has been rolled and given its doors.
pub struct Access {
    /// The ground of the hub's part of the room.
    pub near: BTreeSet<Cell>,
    /// The ground by the other doors, such as that beyond a barrier.
    pub far: BTreeSet<Cell>,
    /// The sites at which the room itself lets nobody go against a one-way link.
    pub one_way: Vec<usize>,
}

impl Demand {
    pub fn new(mut doors: Vec<DoorUse>, weakest: Traveller, strongest: Traveller) -> Self {
        doors.sort();
        // A search for places counts the plain doors, and can say how many are missing.
        if doors.iter().all(|door| *door == DoorUse::BothWays) {
            doors.truncate(2);
        }
        Self { doors, weakest, strongest }
    }

    /// The number by which sites and links refer to one of the uses.
    pub fn number_of(&self, door: &DoorUse) -> usize {
        self.doors.partition_point(|other| other < door)
    }

    pub fn has_barrier(&self) -> bool {
        self.doors.iter().any(|door| matches!(door, DoorUse::Barrier { .. }))
    }

    /// What a prefab that meets the demand does, to follow "none of the prefabs".
    pub fn describe(&self) -> String {
        match self.doors.last() {
            None | Some(DoorUse::BothWays) => "can be crossed with the project's moves".into(),
            Some(DoorUse::In | DoorUse::Out) => {
                "can be crossed in each way that its links lead, with the project's moves".into()
            }
            Some(DoorUse::Barrier { stops, passes }) => {
                let count =
                    |who: &Traveller, it| who.abilities().iter().filter(|&&own| own == it).count();
                let gained =
                    passes.abilities().iter().filter(|&&it| count(passes, it) > count(stops, it));
                let gained = Vec::from_iter(gained.map(|ability| ability.noun()));
                let needed = if gained.is_empty() { "item".into() } else { listed(gained) };
                let despite = match stops.abilities() {
                    [] => String::new(),
                    held => format!(", even with {}", listed(held.iter().map(|it| it.noun()))),
                };
                format!(
                    "keeps a player who lacks the {needed} from one door{despite}, and has doors for \
                     its other links; draw one that does, or give the link `rooms: 1`"
                )
            }
        }
    }

    /// The best way in which a blueprint meets the demand, if it does.
    pub(super) fn fit(&self, blueprint: &Blueprint) -> Option<Fit> {
        let sites = blueprint.sites.len();
        if !blueprint.bare.is_side_view() || sites == 0 || self.doors.is_empty() {
            return Some(Fit { refusals: vec![Some(Vec::new()); sites], ..Fit::default() });
        }
        let crossings = &*Crossings::of(blueprint, blueprint.bare.cells());
        let mut hubs: Vec<Hub> = Vec::new();
        for site in 0..sites {
            if !hubs.iter().any(|hub| crossings.leads_both_ways(&self.weakest, [hub.site, site])) {
                hubs.extend(Hub::at(site, self, crossings));
            }
        }
        let fits = hubs.iter().filter_map(|hub| Some((hub.leaks, hub.fit()?)));
        let best = fits.max_by_key(|(leaks, fit)| (!leaks, fit.refusals.iter().flatten().count()));
        best.map(|(_, fit)| fit)
    }
}

/// One part of a room, tried as the part that the doors lead to and from.
struct Hub<'a> {
    site: usize,
    demand: &'a Demand,
    crossings: &'a Crossings,
    /// Whether a player can leave this part and not get back. A one-way link must then lead on.
    leaks: bool,
}

impl<'a> Hub<'a> {
    fn at(site: usize, demand: &'a Demand, crossings: &'a Crossings) -> Option<Self> {
        let Demand { doors, weakest, strongest } = demand;
        let leaks = ![weakest, strongest].iter().all(|who| crossings.always_leads(who, [site; 2]));
        let is_sound =
            crossings.leads(weakest, [site; 2]) && (!leaks || doors.contains(&DoorUse::Out));
        is_sound.then_some(Self { site, demand, crossings, leaks })
    }

    fn serves(&self, site: usize, door: &DoorUse) -> bool {
        let Self { crossings, leaks, demand: Demand { weakest, strongest, .. }, .. } = *self;
        let (outward, inward) = ([self.site, site], [site, self.site]);
        let comes_in =
            |who| crossings.leads(who, inward) && (leaks || crossings.always_leads(who, inward));
        match door {
            DoorUse::BothWays => crossings.leads_both_ways(weakest, outward),
            DoorUse::In => comes_in(weakest),
            DoorUse::Out => {
                [weakest, strongest].iter().all(|who| crossings.always_leads(who, outward))
            }
            DoorUse::Barrier { stops, passes } => {
                !crossings.leads(weakest, outward)
                    && crossings.leads(passes, outward)
                    && comes_in(passes)
                    && !crossings.leads(&stops.lucky(), outward)
            }
        }
    }

    fn fit(&self) -> Option<Fit> {
        let (demand, sites) = (self.demand, self.crossings.site_count());
        let (mut refusals, mut is_used) = (vec![Vec::new(); sites], vec![false; sites]);
        // A dead end may be a prefab's only use.
        let is_plain = demand.doors.last() == Some(&DoorUse::BothWays);
        let enough = |doors: usize| if is_plain { doors.min(sites) } else { doors };
        for alike in demand.doors.chunk_by(|a, b| a == b) {
            let mut serving = Vec::from_iter((0..sites).filter(|&it| self.serves(it, &alike[0])));
            if alike[0] == DoorUse::In {
                // A drop says "one way" better than a door does.
                let is_drop = |site: &usize| !self.serves(*site, &DoorUse::BothWays);
                if serving.iter().filter(|site| is_drop(site)).count() >= alike.len() {
                    serving.retain(is_drop);
                }
            }
            if serving.len() < enough(alike.len()) {
                return None;
            }
            for site in 0..sites {
                match serving.contains(&site) {
                    true => is_used[site] = true,
                    false => refusals[site].push(demand.number_of(&alike[0])),
                }
            }
        }
        let refusals =
            Vec::from_iter(is_used.into_iter().zip(refusals).map(|(is, it)| is.then_some(it)));
        (refusals.iter().flatten().count() >= enough(demand.doors.len())).then(|| Fit {
            demand: demand.clone(),
            hub: Some(self.site),
            refusals,
        })
    }
}

impl Fit {
    /// Whether it matters how the room can be crossed.
    pub(super) fn asks_anything(&self) -> bool {
        self.hub.is_some()
    }

    /// The numbers of the uses that a site cannot have, or `None` if no door may go there.
    pub(super) fn refusals(&self, site: usize) -> Option<&[usize]> {
        self.refusals.get(site)?.as_deref()
    }

    /// The uses that a site may have.
    fn uses(&self, site: usize) -> impl Iterator<Item = &DoorUse> {
        let is_allowed = move |door: &&DoorUse| {
            self.refusals(site).is_some_and(|it| !it.contains(&self.demand.number_of(door)))
        };
        self.demand.doors.iter().filter(is_allowed)
    }

    /// Where a player gets to in one roll of the room, unless that roll keeps one of the `sites` from
    /// its uses.
    pub(super) fn access(&self, crossings: &Crossings, sites: &[usize]) -> Option<Access> {
        let (hub, demand) = (Hub::at(self.hub?, &self.demand, crossings)?, &self.demand);
        let near = crossings.ground_by(&demand.weakest, hub.site);
        let mut access = Access { near, far: BTreeSet::new(), one_way: Vec::new() };
        let best = demand.strongest.lucky();
        for &site in sites {
            let others = || sites.iter().copied().filter(move |&it| it != site).chain([hub.site]);
            for door in self.uses(site) {
                if !hub.serves(site, door) {
                    return None;
                }
                let is_barred = |way: fn(usize, usize) -> [usize; 2]| {
                    !hub.serves(site, &DoorUse::BothWays)
                        && others().all(|other| !crossings.leads(&best, way(site, other)))
                };
                match door {
                    DoorUse::In if is_barred(|site, other| [other, site]) => {
                        access.one_way.push(site)
                    }
                    DoorUse::Out if is_barred(|site, other| [site, other]) => {
                        access.one_way.push(site)
                    }
                    DoorUse::Barrier { passes, .. } => {
                        access.far.extend(crossings.ground_by(passes, site))
                    }
                    DoorUse::BothWays | DoorUse::In | DoorUse::Out => {}
                }
            }
        }
        Some(access)
    }
}
