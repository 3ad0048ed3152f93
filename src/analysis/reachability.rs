//! Asks one level many times which regions a player could get to.

use std::sync::Arc;

use super::regions::RegionLayout;
use crate::{
    level::{PerRegion, RegionId},
    progress::paced,
    progression::{Model, Omissions, Reach, Rules},
};

pub struct Reachability {
    pub reach: Reach,
    layout: Arc<RegionLayout>,
}

impl Reachability {
    pub fn of(rules: Rules) -> Self {
        let layout = RegionLayout::of(rules.map());
        let regions = (!rules.map().is_side_view()).then_some(&layout.stretches[..]);
        let model = Model::new(rules, regions);
        Self { reach: Reach::in_model(&model, Omissions::default()), layout }
    }

    /// Where a player gets to who keeps out of a region.
    ///
    /// Seen from above this is a quick upper bound, which only small keys, switches and one-way
    /// doors make inexact. Seen from the side the region turns solid, which changes the jumps near
    /// it, so the level is compiled and searched again.
    pub fn without(&self, region: RegionId) -> Reach {
        let model = &self.reach.model;
        if !model.rules.map().is_side_view() {
            let avoids = |cell| self.layout.region(cell) == region;
            return Reach::at_most(model, Omissions { facts: &[], avoids: Some(&avoids) });
        }
        let mut rules = model.rules.clone();
        self.layout.cells(region).for_each(|cell| rules.block(cell));
        Reach::in_model(&Model::new(rules, None), Omissions::default())
    }

    /// For each region, whether any of it would be reached if the exit did not end the level.
    pub fn regions(&self, reach: &Reach) -> PerRegion<bool> {
        let (map, mut is_reached) = (reach.model.rules.map(), self.layout.per_region(false));
        let mut note = |cell| {
            if reach.has_ignoring_exit(cell) {
                is_reached[self.layout.region(cell)] = true;
            }
        };
        // Only a side view and a wide body have places that span several regions.
        match map.is_side_view() || !map.player_block().is_cell() {
            true => map.grid.cells().for_each(note),
            false => paced(reach.model.place_cells()).for_each(|&cell| note(cell)),
        }
        is_reached
    }
}
