//! Regions, the links between them, and what follows for a player.

use std::{collections::VecDeque, sync::Arc};

use petgraph::{algo::connected_components, unionfind::UnionFind};

use super::{
    dominators::dominators,
    regions::{Region, RegionLayout},
};
use crate::{
    grid::{Bounds, Cell, Layer, NO_PIECE, UNREACHED, reached},
    level::{Map, PerRegion, RegionId},
    progress::{checkpoint, paced},
};

/// The part that a region plays for a player. Lists of regions are sorted by the discriminant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegionRole {
    Mandatory = 0,
    /// Required, but not mandatory. It takes the proof to tell, so only an analysis gives this.
    Required = 1,
    DeadEnd = 2,
    Optional = 3,
    CutOff = 4,
}

impl RegionRole {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mandatory => "mandatory",
            Self::Required => "required",
            Self::DeadEnd => "dead end",
            Self::Optional => "optional",
            Self::CutOff => "cut off",
        }
    }
}

/// The graph of a map's regions, derived from its tiles and its portals.
pub struct RoomGraph {
    pub(super) layout: Arc<RegionLayout>,
    /// For each region, the last one that every way to it from the start passes through.
    dominators: PerRegion<Option<RegionId>>,
    /// For each region, the number of links between it and the start's region.
    hops: PerRegion<u32>,
    pub regions: PerRegion<Region>,
    pub start: Option<RegionId>,
    pub exit: Option<RegionId>,
    /// The mandatory regions, from the start to the exit.
    pub mandatory_path: Vec<RegionId>,
    /// The dead-end chains, each listed from its tip inward.
    pub dead_ends: Vec<Vec<RegionId>>,
    /// The number of floor cells that are not connected to the start.
    pub cut_off: u32,
}

impl RoomGraph {
    pub fn of(map: &Map) -> Self {
        let layout = RegionLayout::of(map).with_portals(map);
        let tagged = |region: &Region| {
            // A mirrored copy of a room has the room's area, but does not lie where the prefab was built.
            let prefab = map.claim(region.centre).and_then(|area| map.area(area).prefab.clone());
            let prefab = prefab.filter(|it| it.bounds.contains(region.centre));
            Region { tags: map.tags(region.centre).to_vec(), prefab, ..*region }
        };
        let regions = PerRegion::from_iter(paced(&layout.regions).map(tagged));
        let [start, exit] =
            [map.start(), map.exit()].map(|cell| cell.map(|cell| layout.region(cell)));
        let mut rooms = Self {
            dominators: layout.per_region(None),
            hops: PerRegion::new(),
            mandatory_path: Vec::new(),
            dead_ends: Vec::new(),
            cut_off: 0,
            layout,
            regions,
            start,
            exit,
        };
        rooms.hops = rooms.hops_from(start);
        rooms.find_mandatory();
        rooms.find_dead_ends();
        let cut_off = rooms.ids().filter(|&id| rooms.role(id) == RegionRole::CutOff);
        rooms.cut_off = cut_off.map(|id| rooms.regions[id].size).sum();
        rooms
    }

    fn find_mandatory(&mut self) {
        let Some(start) = self.start else { return };
        self.dominators = dominators(&self.layout, start);
        if let Some(exit) = self.exit.filter(|&exit| self.hops[exit] != UNREACHED) {
            self.mandatory_path =
                std::iter::successors(Some(exit), |&id| self.dominators[id]).collect();
            self.mandatory_path.reverse();
        }
        for &id in &self.mandatory_path {
            self.regions[id].mandatory = true;
        }
    }

    fn find_dead_ends(&mut self) {
        for end in paced(self.ids()) {
            if self.degree(end) != 1 || self.regions[end].chain.is_some() {
                continue;
            }
            let (mut chain, mut onward) = (Vec::new(), Some(end));
            while let Some(id) = onward {
                self.regions[id].chain = Some(self.dead_ends.len());
                onward = self.linked(id).find(|&next| chain.last() != Some(&next));
                onward = onward.filter(|&next| self.degree(next) <= 2);
                chain.push(id);
            }
            self.dead_ends.push(chain);
        }
    }

    #[inline]
    pub fn region_at(&self, cell: Cell) -> Option<RegionId> {
        self.layout
            .region_of
            .get(cell)
            .filter(|&id| id != NO_PIECE)
            .map(|id| RegionId::new(id as usize))
    }

    pub fn cells(&self, id: RegionId) -> impl Iterator<Item = Cell> {
        self.layout.cells(id)
    }

    /// A layer in which each cell has its region's value, or `of_rock` if it is in no region.
    pub fn layer<T: Copy>(&self, of_rock: T, of_region: impl Fn(RegionId) -> T) -> Layer<T> {
        let values = Vec::from_iter(paced(self.ids()).map(of_region).chain([of_rock]));
        let values = &values[..];
        self.layout.region_of.map(move |id| values[(id as usize).min(values.len() - 1)])
    }

    /// The regions that have a cell within a rectangle, in order.
    pub fn within(&self, view: Bounds) -> Vec<RegionId> {
        let Bounds { min, max } = view.clipped(self.layout.region_of.grid().bounds());
        let (rows, mut ids) = (self.layout.region_of.rows().skip(min.y as usize), Vec::new());
        for (_, row) in (min.y..=max.y).zip(rows).filter(|_| min.x <= max.x) {
            let runs = row[min.x as usize..=max.x as usize].chunk_by(|a, b| a == b);
            ids.extend(
                runs.filter(|run| run[0] != NO_PIECE).map(|run| RegionId::new(run[0] as usize)),
            );
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The ids of the rooms, which come before those of the corridors.
    pub fn room_ids(&self) -> impl ExactSizeIterator<Item = RegionId> + use<> {
        (0..self.regions.raw.partition_point(Region::is_room)).map(RegionId::new)
    }

    /// The ids of all regions.
    pub fn ids(&self) -> impl Iterator<Item = RegionId> + use<> {
        (0..self.regions.len()).map(RegionId::new)
    }

    /// A list that holds the same value for every region.
    pub fn per_region<T: Clone>(&self, value: T) -> PerRegion<T> {
        self.layout.per_region(value)
    }

    /// A region's name, such as "room 3" or "corridor 17".
    pub fn name(&self, id: RegionId) -> String {
        format!("{} {id}", self.regions[id].kind.name())
    }

    /// The regions that touch this one.
    pub fn linked(&self, id: RegionId) -> impl Iterator<Item = RegionId> {
        self.layout.linked(id)
    }

    pub fn degree(&self, id: RegionId) -> usize {
        self.linked(id).count()
    }

    /// Every link, lower id first, in order.
    pub fn links(&self) -> impl Iterator<Item = [RegionId; 2]> {
        self.layout
            .graph
            .raw_edges()
            .iter()
            .map(|edge| [edge.source(), edge.target()].map(|node| RegionId::new(node.index())))
    }

    /// Whether a region is a *connector*: a corridor that joins exactly two rooms, and contains
    /// neither the start nor the exit.
    pub fn is_connector(&self, id: RegionId) -> bool {
        let is_end = [self.start, self.exit].contains(&Some(id));
        let joins_two_rooms =
            self.linked(id).take(3).map(|other| self.regions[other].is_room()).eq([true; 2]);
        !self.regions[id].is_room() && joins_two_rooms && !is_end
    }

    /// All links, with each connector folded into a single link between its two rooms. The second
    /// item is that connector, if there is one.
    pub fn folded_links(&self) -> impl Iterator<Item = ([RegionId; 2], Option<RegionId>)> {
        self.links().filter_map(|link| self.fold(link))
    }

    /// The [folded links](Self::folded_links) that touch or pass through the given regions, sorted.
    pub fn folded_links_of(&self, ids: &[RegionId]) -> Vec<[RegionId; 2]> {
        let direct = ids
            .iter()
            .flat_map(|&id| self.linked(id).map(move |other| [id.min(other), id.max(other)]));
        let halves = direct.flat_map(|link @ [_, b]| {
            let is_half = self.is_connector(b);
            [link]
                .into_iter()
                .chain(self.linked(b).take_while(move |_| is_half).map(move |room| [room, b]))
        });
        let mut links = Vec::from_iter(halves.filter_map(|link| Some(self.fold(link)?.0)));
        links.sort_unstable();
        links.dedup();
        links
    }

    /// Folds one link. Of a connector's two links, the one from the room with the lower id stands
    /// for both, and the other gives `None`.
    fn fold(&self, [a, b]: [RegionId; 2]) -> Option<([RegionId; 2], Option<RegionId>)> {
        if !self.is_connector(b) {
            return Some(([a, b], None));
        }
        self.linked(b).find(|&other| other > a).map(|other| ([a, other], Some(b)))
    }

    /// Which regions are joined, by their indices.
    pub fn joined(&self) -> UnionFind<usize> {
        let mut joined = UnionFind::new(self.regions.len());
        paced(self.links()).for_each(|[a, b]| _ = joined.union(a.index(), b.index()));
        joined
    }

    /// The rooms that can be reached from a region through corridors alone, in order.
    pub fn next_rooms(&self, id: RegionId) -> Vec<RegionId> {
        let leads_on = |from: RegionId| from == id || !self.regions[from].is_room();
        let seen = reached(id, |from| self.linked(from).filter(move |_| leads_on(from)));
        seen.into_iter().filter(|&other| other != id && self.regions[other].is_room()).collect()
    }

    /// The number of links from the nearest of `sources` to each region.
    pub fn hops_from(&self, sources: impl IntoIterator<Item = RegionId>) -> PerRegion<u32> {
        self.count_steps(sources, |_| true, None)
    }

    /// The number of rooms entered on the way from the nearest of `sources` to each region.
    pub fn room_steps_from(&self, sources: impl IntoIterator<Item = RegionId>) -> PerRegion<u32> {
        self.count_steps(sources, Region::is_room, None)
    }

    /// The number of rooms entered on the way from a link's first region to each other, by a player
    /// who does not take that link.
    pub fn room_steps_avoiding(&self, link: [RegionId; 2]) -> PerRegion<u32> {
        self.count_steps([link[0]], Region::is_room, Some(link))
    }

    fn count_steps(
        &self,
        sources: impl IntoIterator<Item = RegionId>,
        counts: fn(&Region) -> bool,
        avoided: Option<[RegionId; 2]>,
    ) -> PerRegion<u32> {
        let mut steps = self.per_region(UNREACHED);
        let mut queue: VecDeque<RegionId> = sources.into_iter().collect();
        queue.iter().for_each(|&source| steps[source] = 0);
        while let Some(id) = queue.pop_front() {
            checkpoint();
            for next in self.linked(id).filter(|&next| avoided != Some([id, next])) {
                let is_counted = counts(&self.regions[next]);
                if steps[id] + u32::from(is_counted) < steps[next] {
                    steps[next] = steps[id] + u32::from(is_counted);
                    if is_counted { queue.push_back(next) } else { queue.push_front(next) }
                }
            }
        }
        steps
    }

    /// The number of links from the start, if the region is joined to it.
    pub fn hops(&self, id: RegionId) -> Option<u32> {
        Some(self.hops[id]).filter(|&hops| hops != UNREACHED)
    }

    /// The regions that every way from the start to this one passes through, nearest first.
    pub fn dominators(&self, id: RegionId) -> impl Iterator<Item = RegionId> {
        std::iter::successors(self.dominators[id], |&dominator| self.dominators[dominator])
    }

    /// Whether `id` can be reached from the start only through `dominator`.
    pub fn is_behind(&self, id: RegionId, dominator: RegionId) -> bool {
        checkpoint();
        let mut nearer =
            self.dominators(id).skip_while(|&ancestor| self.hops[ancestor] > self.hops[dominator]);
        nearer.next() == Some(dominator)
    }

    /// The number of links that could go without cutting anything off.
    pub fn loops(&self) -> usize {
        self.layout.graph.edge_count() + connected_components(&self.layout.graph)
            - self.layout.graph.node_count()
    }

    pub fn role(&self, id: RegionId) -> RegionRole {
        match &self.regions[id] {
            region if region.mandatory => RegionRole::Mandatory,
            _ if self.start.is_some() && self.hops(id).is_none() => RegionRole::CutOff,
            region if region.chain.is_some() => RegionRole::DeadEnd,
            _ => RegionRole::Optional,
        }
    }
}
