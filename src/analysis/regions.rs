//! Splits the walkable cells into connected regions, and finds which of them touch.

use std::sync::Arc;

use petgraph::graph::{NodeIndex, UnGraph};

use super::chambers::{self, PASSAGE};
use crate::{
    grid::{Bounds, Cell, Grid, Layer, NO_PIECE, Point, RowRun, Stretches},
    level::{AreaId, Map, PerRegion, PlacedPrefab, RegionId, RegionKind},
    progress::paced,
    sort::by_small_key,
};

/// A passage of at most this many cells that leads only into one chamber is a nook of it.
const LARGEST_NOOK: u32 = 8;

/// A connected piece of floor: a room or a corridor.
#[derive(Clone, Debug)]
pub struct Region {
    pub(crate) kind: RegionKind,
    pub(crate) size: u32,
    pub(crate) bounds: Bounds,
    /// The region's cell nearest to its centre of mass.
    pub(crate) centre: Cell,
    pub(crate) tags: Vec<String>,
    pub(crate) prefab: Option<Arc<PlacedPrefab>>,
    pub(crate) mandatory: bool,
    /// The index in `RoomGraph::dead_ends` of the chain that the region lies in.
    pub(crate) chain: Option<usize>,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Rect {
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Region {
    /// The smallest rectangle that holds its cells.
    pub fn bounds(&self) -> Rect {
        let ((x, y), (width, height)) = (self.bounds.min.position(), self.bounds.size());
        Rect { x, y, width: width as u32, height: height as u32 }
    }

    /// The column and row of its cell that is nearest to its centre of mass.
    pub fn centre(&self) -> (u32, u32) {
        self.centre.position()
    }

    /// Whether it is a room or a corridor.
    pub fn kind(&self) -> RegionKind {
        self.kind
    }

    /// Whether every way from the start to the exit passes through it, locks ignored.
    pub fn is_mandatory(&self) -> bool {
        self.mandatory
    }

    /// The tags that passes gave it.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// The prefab that it was built from, if it was.
    pub fn prefab(&self) -> Option<&PlacedPrefab> {
        self.prefab.as_deref()
    }

    pub(crate) fn is_room(&self) -> bool {
        self.kind == RegionKind::Room
    }
}

/// The regions and their links, which depend only on the tiles and the claims.
pub struct RegionLayout {
    /// The region of each cell, or [`NO_PIECE`].
    pub region_of: Layer<u32>,
    /// The same, as runs of cells.
    pub stretches: Vec<RowRun>,
    /// The regions, without `tags`, `prefab`, `mandatory` or `chain`, which the room graph fills in on its
    /// copy.
    pub regions: PerRegion<Region>,
    pub graph: UnGraph<(), ()>,
}

impl RegionLayout {
    pub fn of(map: &Map) -> Arc<Self> {
        map.derived(|| {
            let (mut pieces, origins) = split(map);
            let regions = number(map, &mut pieces, &origins);
            let region_of = pieces.layer();
            let graph = link(regions.len(), pieces.contacts);
            Self { region_of, stretches: pieces.all, graph, regions: regions.into() }
        })
    }

    /// The same regions, of which those that a portal joins are linked too.
    pub fn with_portals(self: Arc<Self>, map: &Map) -> Arc<Self> {
        let of_portals = map.portals().map(|(from, to)| [from, to].map(|it| self.region_of[it]));
        let mut links = Vec::from_iter(of_portals);
        if links.is_empty() {
            return self;
        }
        let own = self.graph.raw_edges().iter().map(|it| [it.source(), it.target()]);
        links.extend(own.map(|link| link.map(|node| node.index() as u32)));
        Arc::new(Self {
            region_of: self.region_of.clone(),
            stretches: self.stretches.clone(),
            regions: self.regions.clone(),
            graph: link(self.regions.len(), links),
        })
    }

    /// The region of a walkable cell.
    #[inline]
    pub fn region(&self, cell: Cell) -> RegionId {
        RegionId::new(self.region_of[cell] as usize)
    }

    /// A list that holds the same value for every region.
    pub fn per_region<T: Clone>(&self, value: T) -> PerRegion<T> {
        vec![value; self.regions.len()].into()
    }

    pub fn cells(&self, id: RegionId) -> impl Iterator<Item = Cell> {
        self.regions[id].bounds.cells().filter(move |&cell| self.region(cell) == id)
    }

    /// The regions that touch this one.
    pub fn linked(&self, id: RegionId) -> impl Iterator<Item = RegionId> {
        self.graph.neighbors(NodeIndex::new(id.index())).map(|node| RegionId::new(node.index()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RegionOrigin {
    Claimed(AreaId),
    Chamber,
    Passage,
}

/// The connected pieces of each claim, of each chamber and of the passages.
fn split(map: &Map) -> (Stretches, Vec<RegionOrigin>) {
    let (chambers, none) = (chambers::find(map), vec![PASSAGE; map.grid.width as usize]);
    let labels = chambers.iter().flat_map(Layer::rows).chain(std::iter::repeat(&none[..]));
    // A cell's class is even for a claimed area, odd for unclaimed floor, and 0 if it is not
    // walkable.
    let class = |(claim, &label): (Option<AreaId>, &u32)| {
        let area = claim.unwrap_or_default();
        u32::from(claim.is_some()) * (2 * (area + label) + u32::from(area == 0))
    };
    let classes = map.claimed_floor().zip(labels).map(|(row, labels)| row.zip(labels).map(class));
    let pieces = Stretches::of(map.grid, map.touch(), classes);
    let origin = |&cell: &Cell| match map.claim(cell) {
        Some(area) => RegionOrigin::Claimed(area),
        None if chambers.as_ref().is_some_and(|labels| labels[cell] != PASSAGE) => {
            RegionOrigin::Chamber
        }
        None => RegionOrigin::Passage,
    };
    let origins = paced(&pieces.firsts).map(origin).collect();
    (pieces, origins)
}

/// Builds the list of regions, rooms first, and replaces the piece numbers in `pieces` with region
/// ids.
fn number(map: &Map, pieces: &mut Stretches, origins: &[RegionOrigin]) -> Vec<Region> {
    let hosts = nook_hosts(pieces, origins);
    let kind = |piece: usize| match origins[piece] {
        RegionOrigin::Claimed(area) => map.area(area).kind,
        RegionOrigin::Chamber => RegionKind::Room,
        RegionOrigin::Passage => RegionKind::Corridor,
    };
    let unclaimed = map.area_count() + 1;
    let rank = |piece: usize| {
        let area = if let RegionOrigin::Claimed(area) = origins[piece] {
            area as usize
        } else {
            unclaimed
        };
        area + if kind(piece) == RegionKind::Room { 0 } else { unclaimed }
    };
    let kept = Vec::from_iter(paced(0..origins.len()).filter(|&piece| hosts[piece] == piece));
    let kept = by_small_key(&kept, 2 * unclaimed + 1, rank);
    let mut ids = vec![NO_PIECE; origins.len()];
    (0..).zip(paced(&kept)).for_each(|(id, &piece)| ids[piece] = id);
    let id_of = |piece: u32| ids[hosts[piece as usize]];
    paced(&mut pieces.all).for_each(|stretch| stretch.piece = id_of(stretch.piece));
    paced(&mut pieces.contacts).for_each(|contact| *contact = contact.map(id_of));
    let blank = |piece: usize| {
        let (kind, centre) = (kind(piece), pieces.firsts[piece]);
        let (bounds, tags) = (Bounds::of(centre), Vec::new());
        Region { kind, size: 0, bounds, centre, tags, prefab: None, mandatory: false, chain: None }
    };
    let mut regions: Vec<Region> = paced(kept).map(blank).collect();
    measure(map.grid, &pieces.all, &mut regions);
    regions
}

/// For each piece, the chamber that it is a nook of, or else itself.
fn nook_hosts(pieces: &Stretches, origins: &[RegionOrigin]) -> Vec<usize> {
    // A piece touches exactly one other if the lowest and the highest piece that it touches are the
    // same.
    let mut touched = vec![(u32::MAX, 0); origins.len()];
    for &[a, b] in paced(&pieces.contacts) {
        for (piece, other) in [(a, b), (b, a)] {
            let (least, greatest) = &mut touched[piece as usize];
            (*least, *greatest) = (other.min(*least), other.max(*greatest));
        }
    }
    let host = |(piece, &(least, greatest)): (usize, &(u32, u32))| {
        let is_nook = origins[piece] == RegionOrigin::Passage
            && pieces.sizes[piece] <= LARGEST_NOOK
            && least == greatest
            && origins[least as usize] == RegionOrigin::Chamber;
        if is_nook { least as usize } else { piece }
    };
    paced(&touched).enumerate().map(host).collect()
}

fn measure(grid: Grid, stretches: &[RowRun], regions: &mut [Region]) {
    let mut sums = vec![(0.0, 0.0); regions.len()];
    for stretch in paced(stretches) {
        let (id, [first, last]) = (stretch.piece as usize, stretch.ends());
        let length = last.x - first.x + 1;
        regions[id].size += length as u32;
        regions[id].bounds = regions[id].bounds.including(first).including(last);
        let add = |(x, y), point: Point, times: f64| {
            (x + times * f64::from(point.x), y + times * f64::from(point.y))
        };
        sums[id] = if grid.is_hex() {
            let points = (first.x..last.x + 1).map(|x| grid.centre(Cell::new(x, first.y)));
            points.fold(sums[id], |sum, point| add(sum, point, 1.0))
        } else {
            // Cell centres are multiples of 0.5, which add without rounding, so this equals the sum
            // over the cells exactly.
            add(sums[id], grid.centre(first).towards(grid.centre(last), 0.5), length.into())
        };
    }
    let mean = |sum: f64, region: &Region| (sum / f64::from(region.size)) as f32;
    let mut nearest: Vec<(Point, f32)> = paced(sums.iter().zip(&*regions))
        .map(|(&(x, y), region)| (Point::new(mean(x, region), mean(y, region)), f32::MAX))
        .collect();
    for stretch in paced(stretches) {
        let (id, [first, last]) = (stretch.piece as usize, stretch.ends());
        let ((middle, best), centre) = (&mut nearest[id], &mut regions[id].centre);
        let column = ((middle.x / grid.pitch().x) as i32).clamp(first.x, last.x);
        for x in column - 2..column + 3 {
            let cell = Cell::new(x.clamp(first.x, last.x), first.y);
            let away = grid.centre(cell) - *middle;
            (*best, *centre) = std::hint::select_unpredictable(
                away.dot(away) < *best,
                (away.dot(away), cell),
                (*best, *centre),
            );
        }
    }
}

/// Builds the graph of regions. Its edges are sorted, and each has the lower id first.
fn link(count: usize, contacts: Vec<[u32; 2]>) -> UnGraph<(), ()> {
    let links = paced(contacts).filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]);
    let mut links = Vec::from_iter(links);
    for end in [1, 0] {
        links = by_small_key(&links, count, |link| link[end] as usize);
    }
    let mut graph = UnGraph::with_capacity(count, count);
    paced(0..count).for_each(|_| _ = graph.add_node(()));
    for same in paced(links.chunk_by(|a, b| a == b)) {
        graph.add_edge(same[0][0].into(), same[0][1].into(), ());
    }
    graph
}
