//! Splits the walkable cells into connected regions.

use std::num::NonZeroU32;

use super::chambers::{self, PASSAGE};
use crate::{
    grid::{Bounds, Cell, Layer, NO_PIECE, Pieces, Point},
    level::{AreaId, Map, RegionKind},
    progress::checkpoint,
};

/// A passage of at most this many cells that leads only into one chamber is a nook of it.
const LARGEST_NOOK: u32 = 8;

/// A region's place in its level's list. Rooms come first, in the order that they were made.
pub type RegionId = usize;

/// A connected piece of floor: a room or a corridor.
#[derive(Clone, Debug)]
pub struct Region {
    pub(crate) kind: RegionKind,
    pub(crate) size: u32,
    pub(crate) bounds: Bounds,
    /// Its cell nearest to its centre of mass.
    pub(crate) centre: Cell,
    pub(crate) tags: Vec<String>,
    pub(crate) mandatory: bool,
    /// The dead-end chain that it lies in.
    pub(crate) chain: Option<usize>,
}

impl Region {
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

    pub(crate) fn is_room(&self) -> bool {
        self.kind == RegionKind::Room
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Claimed(AreaId),
    Chamber,
    Passage,
}

/// One number is quicker to compare: twice an area, or twice a chamber's label and one.
impl From<NonZeroU32> for Origin {
    fn from(code: NonZeroU32) -> Self {
        match (code.get() / 2, code.get() % 2) {
            (area, 0) => Self::Claimed(area),
            (PASSAGE, _) => Self::Passage,
            _ => Self::Chamber,
        }
    }
}

/// The region of each cell, or [`NO_PIECE`], and the regions.
pub fn split(map: &Map) -> (Layer<u32>, Vec<Region>) {
    let chambers = chambers::find(map);
    let origin = |cell: Cell| {
        let chamber = chambers.as_ref().map_or(PASSAGE, |labels| labels[cell]);
        let claim = map.claim(cell);
        NonZeroU32::new(
            u32::from(map.is_walkable(cell)) * claim.map_or(2 * chamber + 1, |area| 2 * area),
        )
    };
    let mut pieces = Pieces::by_class(map.grid, map.touch(), origin);
    let origins: Vec<Origin> =
        pieces.firsts.iter().filter_map(|&cell| origin(cell).map(Origin::from)).collect();
    drop(chambers);
    let hosts = nook_hosts(map, &pieces, &origins);

    let describe = |piece: usize| match origins[piece] {
        Origin::Claimed(area) => (map.area(area).kind, area, map.area(area).tags.as_slice()),
        Origin::Chamber => (RegionKind::Room, AreaId::MAX, &[][..]),
        Origin::Passage => (RegionKind::Corridor, AreaId::MAX, &[][..]),
    };
    let mut kept: Vec<usize> = (0..origins.len()).filter(|&piece| hosts[piece] == piece).collect();
    kept.sort_by_key(|&piece| describe(piece));
    let mut ids = vec![NO_PIECE; origins.len()];
    for (id, &piece) in (0..).zip(&kept) {
        ids[piece] = id;
    }
    let ids = Vec::from_iter(hosts.iter().map(|&host| ids[host]).chain([NO_PIECE]));
    pieces
        .of
        .values_mut()
        .iter_mut()
        .for_each(|piece| *piece = ids[(*piece as usize).min(hosts.len())]);
    let blank = |&piece: &usize| {
        let ((kind, _, tags), first) = (describe(piece), pieces.firsts[piece]);
        let (bounds, tags) = (Bounds::of(first), tags.to_vec());
        Region { kind, size: 0, bounds, centre: first, tags, mandatory: false, chain: None }
    };
    let mut regions: Vec<Region> = kept.iter().map(blank).collect();
    measure(&pieces.of, &mut regions);
    (pieces.of, regions)
}

/// For each piece, the chamber that it is a nook of, or else itself.
fn nook_hosts(map: &Map, pieces: &Pieces, origins: &[Origin]) -> Vec<usize> {
    let host = |piece: usize| {
        let size = pieces.sizes[piece];
        if origins[piece] != Origin::Passage || size > LARGEST_NOOK {
            return None;
        }
        let (mut cells, mut host) = (vec![pieces.firsts[piece]], None);
        for next in 0..size as usize {
            for near in map.grid.neighbours(cells[next], map.touch()) {
                let other = pieces.of[near] as usize;
                if other == piece && !cells.contains(&near) {
                    cells.push(near);
                } else if other != piece && map.is_walkable(near) {
                    let is_chamber = matches!(origins[other], Origin::Chamber);
                    if !is_chamber || *host.get_or_insert(other) != other {
                        return None;
                    }
                }
            }
        }
        host
    };
    (0..origins.len()).map(|piece| host(piece).unwrap_or(piece)).collect()
}

pub fn stretches(region_of: &Layer<u32>, view: Bounds, mut each: impl FnMut(RegionId, Cell, Cell)) {
    let Bounds { min, max } = view.clipped(region_of.grid().bounds());
    for (y, row) in
        (min.y..=max.y).zip(region_of.rows().skip(min.y as usize)).filter(|_| min.x <= max.x)
    {
        checkpoint();
        let (row, mut x) = (&row[min.x as usize..=max.x as usize], min.x);
        for like in row.chunk_by(|a, b| a == b) {
            x += like.len() as i32;
            if like[0] != NO_PIECE {
                each(like[0] as RegionId, Cell::new(x - like.len() as i32, y), Cell::new(x - 1, y));
            }
        }
    }
}

fn measure(region_of: &Layer<u32>, regions: &mut [Region]) {
    let grid = region_of.grid();
    let cells = |first: Cell, last: Cell| (first.x..last.x + 1).map(move |x| Cell::new(x, first.y));
    let mut sums = vec![(0.0, 0.0); regions.len()];
    stretches(region_of, grid.bounds(), |id, first, last| {
        regions[id].size += (last.x - first.x + 1) as u32;
        regions[id].bounds = regions[id].bounds.including(first).including(last);
        let points = cells(first, last).map(|cell| grid.centre(cell));
        sums[id] =
            points.fold(sums[id], |(x, y), point| (x + f64::from(point.x), y + f64::from(point.y)));
    });
    let mean = |sum: f64, region: &Region| (sum / f64::from(region.size)) as f32;
    let mut nearest: Vec<(Point, f32)> = (sums.iter().zip(&*regions))
        .map(|(&(x, y), region)| (Point::new(mean(x, region), mean(y, region)), f32::MAX))
        .collect();
    stretches(region_of, grid.bounds(), |id, first, last| {
        let (middle, best) = &mut nearest[id];
        let column = ((middle.x / grid.pitch().x) as i32).clamp(first.x, last.x);
        for cell in cells(
            Cell::new((column - 2).max(first.x), first.y),
            Cell::new((column + 2).min(last.x), first.y),
        ) {
            let away = grid.centre(cell) - *middle;
            if away.dot(away) < *best {
                (*best, regions[id].centre) = (away.dot(away), cell);
            }
        }
    });
}
