//! Splits the walkable cells into connected regions.

use super::chambers::{self, PASSAGE};
use crate::{
    grid::{Bounds, Cell, Layer, NO_PIECE, Pieces, Point},
    level::{AreaId, Map, RegionKind},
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
    Chamber(u32),
    Passage,
}

/// The region of each cell, or [`NO_PIECE`], and the regions.
pub fn split(map: &Map) -> (Layer<u32>, Vec<Region>) {
    let chambers = chambers::find(map);
    let origin = |cell: Cell| {
        map.is_walkable(cell).then(|| match (map.claim(cell), &chambers) {
            (Some(area), _) => Origin::Claimed(area),
            (None, Some(labels)) if labels[cell] != PASSAGE => Origin::Chamber(labels[cell]),
            (None, _) => Origin::Passage,
        })
    };
    let mut pieces = Pieces::by_class(map.grid, map.touch(), origin);
    let origins: Vec<Origin> = pieces.firsts.iter().filter_map(|&cell| origin(cell)).collect();
    let hosts = nook_hosts(map, &pieces, &origins);

    let describe = |piece: usize| match origins[piece] {
        Origin::Claimed(area) => (map.area(area).kind, area, map.area(area).tags.as_slice()),
        Origin::Chamber(_) => (RegionKind::Room, AreaId::MAX, &[][..]),
        Origin::Passage => (RegionKind::Corridor, AreaId::MAX, &[][..]),
    };
    let mut kept: Vec<usize> = (0..origins.len()).filter(|&piece| hosts[piece] == piece).collect();
    kept.sort_by_key(|&piece| describe(piece));
    let mut ids = vec![NO_PIECE; origins.len()];
    for (id, &piece) in (0..).zip(&kept) {
        ids[piece] = id;
    }
    for piece in pieces.of.values_mut().iter_mut().filter(|piece| **piece != NO_PIECE) {
        *piece = ids[hosts[*piece as usize]];
    }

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
                    let is_chamber = matches!(origins[other], Origin::Chamber(_));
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

fn measure(region_of: &Layer<u32>, regions: &mut [Region]) {
    let grid = region_of.grid();
    let members = || {
        let floor = grid.cells().filter(|&cell| region_of[cell] != NO_PIECE);
        floor.map(|cell| (cell, region_of[cell] as usize))
    };
    let mut sums = vec![(0.0, 0.0); regions.len()];
    members().for_each(|(cell, id)| {
        let (region, point) = (&mut regions[id], grid.centre(cell));
        region.size += 1;
        region.bounds = region.bounds.including(cell);
        sums[id] = (sums[id].0 + f64::from(point.x), sums[id].1 + f64::from(point.y));
    });
    let mean = |sum: f64, region: &Region| (sum / f64::from(region.size)) as f32;
    let mut nearest: Vec<(Point, f32)> = (sums.iter().zip(&*regions))
        .map(|(&(x, y), region)| (Point::new(mean(x, region), mean(y, region)), f32::MAX))
        .collect();
    members().for_each(|(cell, id)| {
        let (middle, best) = &mut nearest[id];
        let away = grid.centre(cell) - *middle;
        if away.dot(away) < *best {
            *best = away.dot(away);
            regions[id].centre = cell;
        }
    });
}
