//! Finds which way a room of a side view can be crossed between two doors, and by whom.
//!
//! Each answer takes a proof, and the same rooms are asked about for every seed and after every edit.
//! So the answers are kept, by the room's tiles and the body and physics that they hold for.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::{Arc, Mutex},
};

use fixedbitset::FixedBitSet;

use super::{Blueprint, porch::RoomAlone};
use crate::{
    grid::{Cell, Layer},
    level::{Ability, Physics, TileId},
    progress::locked,
    progression::{Model, Omissions, Reach, Rules, Safety},
};

/// How many rooms keep their answers. Each roll of a prefab's tiles is a room.
const MOST_KEPT: usize = 512;

/// The rooms that were asked about, the latest first.
static KEPT: Mutex<VecDeque<Arc<Crossings>>> = Mutex::new(VecDeque::new());

/// Who tries to cross a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Traveller {
    /// The abilities that items have added to those of the project's physics.
    abilities: Vec<Ability>,
    /// Whether the jump is stronger by the margin, and not weaker. A barrier must stop such a player.
    is_lucky: bool,
}

impl Traveller {
    pub fn with(abilities: impl IntoIterator<Item = Ability>) -> Self {
        let mut abilities = Vec::from_iter(abilities);
        abilities.sort_unstable();
        abilities.dedup_by(|a, b| a == b && *a != Ability::AirJump);
        Self { abilities, is_lucky: false }
    }

    pub fn lucky(&self) -> Self {
        Self { is_lucky: true, ..self.clone() }
    }

    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    fn physics(&self, usual: &Physics) -> Physics {
        let mut physics = usual.clone();
        physics.abilities.extend(&self.abilities);
        if self.is_lucky {
            let (highest, longest) = Physics::LARGEST_JUMP;
            let most = (highest / usual.jump_height()).min(longest / usual.jump_length());
            let factor = (1.0 + usual.margin).min(most);
            let Physics { speed, gravity, jump_speed, max_fall, dash, margin, .. } = &mut physics;
            [speed, gravity, jump_speed, max_fall, dash].into_iter().for_each(|it| *it *= factor);
            *margin = 0.0;
        }
        physics
    }
}

/// What comes of entering by one door to leave by another, or by the same.
#[derive(Default)]
struct Trip {
    /// The cells that the player gets to stand or hang on.
    reached: FixedBitSet,
    /// Those of them from which the player gets on to the way out.
    onward: FixedBitSet,
    /// The cells on which the player may end up, by luck too, and not get to the way out.
    stranded: FixedBitSet,
    /// The open sites that the player can leave by.
    sites: Vec<usize>,
    /// Whether the player gets to the way out wherever they go first.
    is_safe: bool,
}

/// Who makes a trip, and the sites by which they come and go.
type Journey = (Traveller, [usize; 2]);

/// The ways between the door sites of one room, which are worked out as they are asked for.
pub struct Crossings {
    room: RoomAlone,
    is_lone: Vec<bool>,
    has_liquid: bool,
    trips: Mutex<BTreeMap<Journey, Arc<Trip>>>,
}

impl Crossings {
    /// The crossings of a blueprint that has turned out with these tiles.
    pub fn of(blueprint: &Blueprint, tiles: &Layer<TileId>) -> Arc<Self> {
        let (room, mut kept) = (RoomAlone::of(blueprint, tiles), locked(&KEPT));
        let known = kept.iter().position(|it| it.room == room).and_then(|it| kept.remove(it));
        let crossings = known.unwrap_or_else(|| {
            let has_liquid = tiles.values().iter().any(|&tile| room.bare.tiles[tile].liquid);
            Arc::new(Self { is_lone: room.lone_sites(), has_liquid, room, trips: Mutex::default() })
        });
        kept.push_front(crossings.clone());
        kept.truncate(MOST_KEPT);
        crossings
    }

    pub fn site_count(&self) -> usize {
        self.room.porches.len()
    }

    /// Whether the body fits through a site.
    pub fn fits(&self, site: usize) -> bool {
        self.room.porches[site].is_some()
    }

    /// Whether a player who comes in by one site can leave by another.
    pub fn leads(&self, who: &Traveller, [from, to]: [usize; 2]) -> bool {
        !self.trip(who, [from; 2]).reached.is_disjoint(&self.trip(who, [to; 2]).onward)
    }

    pub fn leads_both_ways(&self, who: &Traveller, [a, b]: [usize; 2]) -> bool {
        self.leads(who, [a, b]) && self.leads(who, [b, a])
    }

    /// Whether a player who comes in by one site can leave by another, wherever they go first.
    pub fn always_leads(&self, who: &Traveller, [from, to]: [usize; 2]) -> bool {
        self.leads(who, [from, to])
            && (self.trip(who, [from; 2]).is_safe || self.trip(who, [from, to]).is_safe)
    }

    /// Whether a player who comes in by a site may end up where no site leads out.
    pub fn has_trap(&self, who: &Traveller, site: usize) -> bool {
        let mut stranded = self.trip(who, [site; 2]).stranded.clone();
        for other in 0..self.site_count() {
            stranded.difference_with(&self.trip(who, [other; 2]).onward);
            if !stranded.is_clear() && self.leads(who, [site, other]) {
                stranded.intersect_with(&self.trip(who, [site, other]).stranded);
            }
        }
        !stranded.is_clear()
    }

    /// The cells that a player who comes in by a site can stand or hang on, and get back from.
    pub fn ground_by(&self, who: &Traveller, site: usize) -> BTreeSet<Cell> {
        let trip = self.trip(who, [site; 2]);
        let cells = self.room.tiles.grid().cells().enumerate();
        cells.filter(|&(index, _)| trip.onward.contains(index)).map(|(_, cell)| cell).collect()
    }

    fn trip(&self, who: &Traveller, ends: [usize; 2]) -> Arc<Trip> {
        let mut key = (who.clone(), ends);
        key.0.abilities.retain(|&ability| ability != Ability::Swim || self.has_liquid);
        if let Some(trip) = locked(&self.trips).get(&key) {
            return trip.clone();
        }
        let trip = self
            .shared_trip(&key.0, ends)
            .or_else(|| crate::work::uncounted(|| self.prove(&key.0, ends)).map(Arc::new));
        locked(&self.trips).entry(key).or_insert(trip.unwrap_or_default()).clone()
    }

    /// The round trip of an earlier site that passes this one, so that most rooms take one proof.
    fn shared_trip(&self, who: &Traveller, [from, to]: [usize; 2]) -> Option<Arc<Trip>> {
        if from != to || !self.is_lone[from] {
            return None;
        }
        let mut trips = (0..from).filter(|&it| self.is_lone[it]).map(|it| self.trip(who, [it; 2]));
        trips.find(|trip| trip.is_safe && trip.sites.contains(&from))
    }

    fn prove(&self, who: &Traveller, [from, to]: [usize; 2]) -> Option<Trip> {
        let Self { room, is_lone, .. } = self;
        let end = |site: usize| Some(room.locate(room.porches[site].as_ref()?.end));
        let (start, exit) = (room.locate(room.porches[from].as_ref()?.threshold), end(to)?);
        let is_open = |site| is_lone[site] || site == from || site == to;
        let map = room.opened(is_open, exit, who.physics(room.bare.moves.physics()?));
        let rules = Rules::of(&map);
        let player = rules.new_player(start);
        let reach =
            Reach::in_model(&Model::between(rules, player, Some(exit)), Omissions::default());
        let safety = Safety::of(&reach);

        let grid = room.tiles.grid();
        let [mut reached, mut onward, mut stranded] =
            [(); 3].map(|()| FixedBitSet::with_capacity(grid.area()));
        for (index, own) in grid.cells().enumerate() {
            let (cell, tile) = (room.locate(own), &map.tiles[room.tiles[own]]);
            let is_held =
                tile.climbable || map.can_stand_on(cell) || map.has_solid_on(cell.shifted(0, 1));
            if !tile.walkable || !is_held {
                continue;
            }
            stranded.set(index, safety.traps().is_some_and(|traps| traps.has(cell)));
            if reach.has(cell) {
                reached.insert(index);
                onward.set(index, safety.leads_out(cell));
            }
        }
        let is_left_by = |&site: &usize| end(site).is_some_and(|end| reach.has(end));
        let sites = (0..self.site_count()).filter(is_left_by).collect();
        Some(Trip { reached, onward, stranded, sites, is_safe: safety.never_stuck() == Some(true) })
    }
}
