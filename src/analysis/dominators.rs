//! Dominators of the room graph.
//!
//! Its links go both ways, so one depth-first search finds them. `petgraph`'s method for any graph
//! would account for a tenth of a large cave's generation time, and cannot be cancelled.

use super::regions::RegionLayout;
use crate::{
    level::{PerRegion, RegionId},
    progress::{checkpoint, paced},
};

#[derive(Clone, Copy)]
struct VisitedRegion {
    region: RegionId,
    /// The index, in the order of visits, of the region from which this one was found.
    parent: usize,
    /// The index of the earliest visit that a link leads to, from this region or from one found
    /// through it.
    earliest: usize,
}

/// Each region's immediate dominator: the last region that every way to it from the start passes
/// through.
pub fn dominators(layout: &RegionLayout, start: RegionId) -> PerRegion<Option<RegionId>> {
    let mut visit_of = layout.per_region(None);
    visit_of[start] = Some(0);
    let mut visits = vec![VisitedRegion { region: start, parent: 0, earliest: 0 }];
    let mut stack = vec![(0, layout.linked(start))];
    while let Some((current, links)) = stack.last_mut() {
        let current = *current;
        let (visit, earliest) = match links.next().map(|region| (region, visit_of[region])) {
            Some((_, Some(index))) => (current, index),
            Some((region, None)) => {
                checkpoint();
                visit_of[region] = Some(visits.len());
                stack.push((visits.len(), layout.linked(region)));
                visits.push(VisitedRegion { region, parent: current, earliest: current });
                continue;
            }
            None => {
                stack.pop();
                (visits[current].parent, visits[current].earliest)
            }
        };
        visits[visit].earliest = visits[visit].earliest.min(earliest);
    }
    let mut dominators = layout.per_region(None);
    for &VisitedRegion { region, parent, earliest } in paced(&visits[1..]) {
        let before = visits[parent].region;
        dominators[region] = if earliest < parent { dominators[before] } else { Some(before) };
    }
    dominators
}
