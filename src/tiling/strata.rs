//! Splits a terrain set into layers, where its terrains have no pieces for meeting each other.
//!
//! Many sets have a plain floor, and walls whose pieces border on nothing. Such walls can show only
//! their own pieces, over a floor that goes on beneath them.

use petgraph::unionfind::UnionFind;

use super::terrains::shared_ground;
use crate::art::{NO_TERRAIN, TerrainId, TerrainSet};

/// The terrains of a set that share one layer.
pub struct Stratum {
    pub name: String,
    /// In the project's order.
    pub terrains: Vec<TerrainId>,
    /// The terrain that this layer shows in cells whose own terrain is on another layer.
    pub elsewhere: TerrainId,
}

/// The layers of a set, from the bottom up. `order` has the terrains in use, as the project lists
/// them, and `floor` is the floor's terrain in this set.
pub fn strata(
    set: &TerrainSet,
    order: &[TerrainId],
    floor: TerrainId,
    is_dual: bool,
) -> Vec<Stratum> {
    let stands_alone = |terrain| set.borders(terrain, NO_TERRAIN) > 0;
    let can_share = |a, b| {
        set.borders(a, b) + set.borders(b, a) > 0
            || shared_ground(set, a, b).is_some_and(|ground| ground != NO_TERRAIN)
            // On a dual grid, one piece would have to show both of two terrains that stand alone.
            || stands_alone(a) == stands_alone(b) && !(is_dual && stands_alone(a))
    };
    let mut joined = UnionFind::<usize>::new(set.terrains.len() + 1);
    for (place, &a) in order.iter().enumerate() {
        for &b in order[..place].iter().filter(|&&b| b != a && can_share(a, b)) {
            joined.union(a.into(), b.into());
        }
    }
    let mut groups = Vec::<Vec<TerrainId>>::new();
    for &terrain in order {
        match groups.iter_mut().find(|it| joined.equiv(it[0].into(), terrain.into())) {
            Some(group) => group.push(terrain),
            None => groups.push(vec![terrain]),
        }
    }
    groups.sort_by_cached_key(|group| {
        (group.iter().all(|&it| stands_alone(it)), !group.contains(&floor))
    });
    let stratum = |(index, terrains): (usize, Vec<TerrainId>)| match index {
        0 => Stratum {
            name: set.name.clone(),
            elsewhere: if terrains.contains(&floor) { floor } else { terrains[0] },
            terrains,
        },
        _ => Stratum { name: set.name_of(terrains[0]).into(), terrains, elsewhere: NO_TERRAIN },
    };
    groups.into_iter().enumerate().map(stratum).collect()
}
