//! What Map Elements need to know about a level's rooms. The costly facts are worked out when
//! they are first asked for.

use std::{
    cell::{Cell as Counter, OnceCell},
    collections::BTreeMap,
};

use super::{
    missing_key::barriers_to_link,
    passage::{Passage, passages},
};
use crate::{
    analysis::{Analysis, LooseEnd, Reachability, RoomGraph, Zones},
    grid::Cell,
    level::{Map, PerRegion, RegionId},
    progress::paced,
    progression::{Reach, Rules, Safety},
};

/// A search that meets its bound takes about as long as this many that do not.
const SEARCHES_PER_BOUND: u32 = 50;
/// The steps of work that it takes to weigh one region for an element.
const STEPS_PER_REGION: u64 = 150;

pub struct RoomFacts {
    pub map: Map,
    pub rooms: RoomGraph,
    /// The barrier whose missing key is being placed. The barrier is treated as shut already.
    pub loose_end: Option<LooseEnd>,
    pub is_reached: PerRegion<bool>,
    pub is_used: PerRegion<bool>,
    /// Each region's distance from the nearest mandatory region, in steps from room to room.
    pub detours: PerRegion<u32>,
    /// How many whole-level searches the cached facts have needed. The matcher limits this.
    pub searches: Counter<u32>,
    reachability: Reachability,
    from_exit: PerRegion<u32>,
    zones: OnceCell<Zones>,
    reach_as_it_is: OnceCell<Reach>,
    safety: OnceCell<Safety>,
    analysis: OnceCell<Analysis>,
    cached: PerRegion<CachedFacts>,
}

#[derive(Default)]
struct CachedFacts {
    entrance: OnceCell<Option<Vec<Cell>>>,
    next_rooms: OnceCell<Vec<RegionId>>,
    passages: OnceCell<BTreeMap<RegionId, Passage>>,
    reached_without: OnceCell<PerRegion<bool>>,
    steps_from: OnceCell<PerRegion<u32>>,
}

impl RoomFacts {
    pub fn of(map: &Map, loose_end: Option<LooseEnd>) -> Self {
        let mut rules = Rules::of(map);
        for id in loose_end.into_iter().flat_map(|end| barriers_to_link(end, map)) {
            rules.block(map.entities()[id].cell);
        }
        let (rooms, reachability) = (RoomGraph::of(map), Reachability::of(rules));
        crate::work::spend(map.grid.area() as u64 + STEPS_PER_REGION * rooms.regions.len() as u64);
        let mut is_used = rooms.per_region(false);
        let taken = map.elements().iter().flat_map(|element| &element.rooms);
        for id in
            taken.filter_map(|&cell| rooms.region_at(cell)).chain(rooms.start).chain(rooms.exit)
        {
            is_used[id] = true;
        }
        Self {
            map: map.clone(),
            is_reached: reachability.regions(&reachability.reach),
            detours: rooms.room_steps_from(rooms.mandatory_path.iter().copied()),
            from_exit: rooms.hops_from(rooms.exit),
            cached: paced(rooms.room_ids()).map(|_| CachedFacts::default()).collect(),
            searches: Counter::new(0),
            zones: OnceCell::new(),
            reach_as_it_is: OnceCell::new(),
            safety: OnceCell::new(),
            analysis: OnceCell::new(),
            is_used,
            rooms,
            loose_end,
            reachability,
        }
    }

    pub fn reach(&self) -> &Reach {
        &self.reachability.reach
    }

    /// Like [`Self::reach`], but with a lock that lacks its key left open.
    pub fn reach_as_it_is(&self) -> &Reach {
        match self.loose_end {
            Some(_) => self.reach_as_it_is.get_or_init(|| Reach::of(&self.map)),
            None => self.reach(),
        }
    }

    pub fn safety(&self) -> &Safety {
        self.safety.get_or_init(|| Safety::of(self.reach_as_it_is()))
    }

    /// Whether every play enters a room, or `None` if the search met its bound.
    pub fn is_required(&self, room: RegionId) -> Option<bool> {
        self.analysis.get_or_init(|| Analysis::new(self.map.clone())).required().answers[room]
    }

    /// The passage that would lead from a room back to another.
    pub fn passage(&self, room: RegionId, other: RegionId) -> Option<&Passage> {
        self.cached[room].passages.get_or_init(|| passages(self, room)).get(&other)
    }

    /// How far along the shortest way from start to exit a room lies or branches off, from 0 to 1.
    pub fn progress(&self, room: RegionId) -> Option<f32> {
        let (whole, so_far) = (self.rooms.hops(self.rooms.exit?)?, self.rooms.hops(room)?);
        Some((whole + so_far - self.from_exit[room]) as f32 / (2 * whole.max(1)) as f32)
    }

    pub fn zones(&self) -> &Zones {
        self.zones.get_or_init(|| Zones::of(&self.map, &self.rooms))
    }

    pub fn next_rooms(&self, room: RegionId) -> &[RegionId] {
        self.cached[room].next_rooms.get_or_init(|| self.rooms.next_rooms(room))
    }

    pub fn steps_from(&self, room: RegionId) -> &PerRegion<u32> {
        self.cached[room].steps_from.get_or_init(|| {
            self.searches.update(|searches| searches + 1);
            self.rooms.room_steps_from([room])
        })
    }

    /// For each region, whether a player can get there without entering this room.
    pub fn reached_without(&self, room: RegionId) -> &PerRegion<bool> {
        self.cached[room].reached_without.get_or_init(|| {
            let reach = self.reachability.without(room);
            let cost = if reach.is_complete() { 1 } else { SEARCHES_PER_BOUND };
            self.searches.update(|searches| searches + cost);
            self.reachability.regions(&reach)
        })
    }

    /// The neighbours of `cell` that lie in other regions, on the start's side of `room`.
    pub fn approaches(&self, room: RegionId, cell: Cell) -> impl Iterator<Item = Cell> {
        let is_before = move |id: RegionId| id != room && !self.rooms.is_behind(id, room);
        let near = self.map.grid.neighbours(cell, self.map.touch());
        near.filter(move |&near| self.rooms.region_at(near).is_some_and(is_before))
    }

    /// The empty cells that would block the whole way into a room: either those just inside it or
    /// those just outside, whichever are fewer.
    pub fn entrance(&self, room: RegionId) -> Option<&[Cell]> {
        let find = || {
            let is_edge = |&cell: &Cell| self.approaches(room, cell).next().is_some();
            let inner: Vec<Cell> = self.rooms.cells(room).filter(is_edge).collect();
            let mut outer: Vec<Cell> =
                inner.iter().flat_map(|&cell| self.approaches(room, cell)).collect();
            outer.sort_unstable();
            outer.dedup();
            let is_clear = |cells: &Vec<Cell>| {
                !cells.is_empty() && cells.iter().all(|&cell| self.map.is_empty(cell))
            };
            [outer, inner].into_iter().filter(is_clear).min_by_key(Vec::len)
        };
        self.cached[room].entrance.get_or_init(find).as_deref()
    }

    /// Whether a cell of a room touches another region.
    pub fn is_doorway(&self, room: RegionId, cell: Cell) -> bool {
        let mut near = self.map.grid.neighbours(cell, self.map.touch());
        near.any(|near| self.rooms.region_at(near).is_some_and(|id| id != room))
    }
}
