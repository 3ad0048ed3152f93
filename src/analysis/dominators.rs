//! Dominators of the room graph.
//!
//! Its links go both ways, so one depth-first search finds them. `petgraph`'s method for any graph
//! took a tenth of a large cave's time, and cannot be cancelled.

use super::regions::RegionLayout;
use crate::{
    level::{PerRegion, RegionId},
    progress::{checkpoint, paced},
};

#[derive(Clone, Copy)]
struct Visit {
    region: RegionId,
    /// These two are places in the order of visits.
    parent: usize,
    /// The earliest visit that a link leads to, from here or from a region found by way of here.
    earliest: usize,
}

/// For each region, the last one that every way to it from the start passes through.
pub fn dominators(layout: &RegionLayout, start: RegionId) -> PerRegion<Option<RegionId>> {
    let mut places = layout.per_region(None);
    places[start] = Some(0);
    let mut visits = vec![Visit { region: start, parent: 0, earliest: 0 }];
    let mut way = vec![(0, layout.linked(start))];
    while let Some((own, links)) = way.last_mut() {
        let own = *own;
        let (visit, earliest) = match links.next().map(|region| (region, places[region])) {
            Some((_, Some(place))) => (own, place),
            Some((region, None)) => {
                checkpoint();
                places[region] = Some(visits.len());
                way.push((visits.len(), layout.linked(region)));
                visits.push(Visit { region, parent: own, earliest: own });
                continue;
            }
            None => {
                way.pop();
                (visits[own].parent, visits[own].earliest)
            }
        };
        visits[visit].earliest = visits[visit].earliest.min(earliest);
    }
    let mut dominators = layout.per_region(None);
    for &Visit { region, parent, earliest } in paced(&visits[1..]) {
        let before = visits[parent].region;
        dominators[region] = if earliest < parent { dominators[before] } else { Some(before) };
    }
    dominators
}
