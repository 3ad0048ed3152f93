//! Where levels lie in a world, and which of them are neighbours.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::document::StoredLevel;

/// A level's place, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct LevelRect {
    pub world: usize,
    pub depth: i32,
    pub corner: [i64; 2],
    pub size: [i64; 2],
}

impl LevelRect {
    pub fn of(level: &StoredLevel) -> Self {
        let head = &level.head;
        let (corner, size) = ([head.world_x, head.world_y], [head.px_wid, head.px_hei]);
        let (corner, size) = (corner.map(i64::from), size.map(i64::from));
        Self { world: level.world, depth: head.world_depth, corner, size }
    }

    fn end(&self, axis: usize) -> i64 {
        self.corner[axis] + self.size[axis]
    }

    /// How far apart the two are along an axis. It is 0 if they touch, and less if they overlap.
    fn gap(&self, other: &Self, axis: usize) -> i64 {
        (self.corner[axis] - other.end(axis)).max(other.corner[axis] - self.end(axis))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.gap(other, 0) < 0 && self.gap(other, 1) < 0
    }

    /// Where another level that meets this one lies, in LDtk's terms, if it counts as a neighbour.
    fn direction_of(&self, other: &Self) -> Option<String> {
        let deeper = i64::from(other.depth) - i64::from(self.depth);
        let side = |axis: usize, before, after| match other {
            _ if other.corner[axis] >= self.end(axis) => after,
            _ if other.end(axis) <= self.corner[axis] => before,
            _ => "",
        };
        match (self.overlaps(other), deeper) {
            (true, 0) => Some("o".into()),
            (true, 1) => Some(">".into()),
            (true, -1) => Some("<".into()),
            (false, 0) => Some([side(1, "n", "s"), side(0, "w", "e")].concat()),
            _ => None,
        }
    }
}

/// The places of a project's levels, by the levels' indices.
#[derive(Default)]
pub struct WorldMap {
    footprints: Vec<LevelRect>,
    /// Each level's world, left edge and index. Levels that we add lie in a row, so this finds those
    /// near a place without going through them all.
    by_left: BTreeSet<(usize, i64, usize)>,
    widest: i64,
    /// For each world, the right edge that no level has passed.
    rights: Vec<Option<i64>>,
}

impl WorldMap {
    pub fn footprint(&self, level: usize) -> LevelRect {
        self.footprints[level]
    }

    pub fn add(&mut self, footprint: LevelRect) -> usize {
        self.footprints.push(footprint);
        self.set(self.footprints.len() - 1, footprint);
        self.footprints.len() - 1
    }

    pub fn set(&mut self, level: usize, footprint: LevelRect) {
        let old = std::mem::replace(&mut self.footprints[level], footprint);
        self.by_left.remove(&(old.world, old.corner[0], level));
        self.by_left.insert((footprint.world, footprint.corner[0], level));
        self.widest = self.widest.max(footprint.size[0]);
        self.rights.resize(self.rights.len().max(footprint.world + 1), None);
        self.rights[footprint.world] = self.rights[footprint.world].max(Some(footprint.end(0)));
    }

    /// A corner that lies at least `gap` to the right of all of a world's levels, at a multiple of `step`.
    pub fn free_corner(&self, world: usize, gap: i64, step: i64) -> [i64; 2] {
        let left = self.rights.get(world).copied().flatten().map_or(0, |right| right + gap);
        [(left + step - 1).div_euclid(step) * step, 0]
    }

    /// The other levels that touch or overlap a level, at any depth.
    pub fn meeting(&self, level: usize) -> impl Iterator<Item = usize> {
        let own = &self.footprints[level];
        let (first, last) = (own.corner[0] - self.widest, own.corner[0].max(own.end(0)));
        let near = self.by_left.range((own.world, first, 0)..=(own.world, last, usize::MAX));
        near.map(|it| it.2).filter(move |&other| {
            other != level && [0, 1].iter().all(|&axis| own.gap(&self.footprints[other], axis) <= 0)
        })
    }

    /// The other levels at a level's depth that it overlaps.
    pub fn overlapped(&self, level: usize) -> impl Iterator<Item = usize> {
        let own = self.footprints[level];
        self.meeting(level).filter(move |&other| {
            self.footprints[other].depth == own.depth && self.footprints[other].overlaps(&own)
        })
    }

    /// A level's `__neighbours`, in the editor's order.
    pub fn neighbours<'a>(&self, level: usize, iid_of: impl Fn(usize) -> &'a str) -> Value {
        let (own, mut others) = (&self.footprints[level], Vec::from_iter(self.meeting(level)));
        others.sort_by_cached_key(|&other| (!own.overlaps(&self.footprints[other]), other));
        let entry = |other: usize| {
            let direction = own.direction_of(&self.footprints[other])?;
            Some(json!({"levelIid": iid_of(other), "dir": direction}))
        };
        others.into_iter().filter_map(entry).collect()
    }
}
