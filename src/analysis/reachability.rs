//! Asks one level many times where a player could get to.

use std::rc::Rc;

use super::{MoveRules, Reach, regions::RegionLayout, sectors::Sectors};
use crate::{
    grid::{Cell, Layer},
    level::{EntityId, Map, PerRegion, RegionId},
    progress::paced,
};

pub struct Reachability {
    map: Map,
    /// None with one-way moves, which only the solver can follow.
    sectors: Option<Rc<Sectors>>,
}

pub enum ReachSet {
    Cells(Layer<bool>),
    Sectors(Rc<Sectors>, Vec<bool>),
}

impl Reachability {
    pub fn of(map: &Map) -> Self {
        Self { map: map.clone(), sectors: (!map.is_side_view()).then(|| Rc::new(Sectors::of(map))) }
    }

    /// From the start, as if a key were not there, and a region were solid.
    pub fn reach(&self, lost_key: Option<EntityId>, avoided: Option<RegionId>) -> ReachSet {
        if let Some(sectors) = &self.sectors {
            return ReachSet::Sectors(sectors.clone(), sectors.reach(lost_key, avoided));
        }
        let mut move_rules = MoveRules::new(&self.map, lost_key.as_slice());
        avoided.inspect(|&id| {
            RegionLayout::of(&self.map).cells(id).for_each(|cell| move_rules.block(cell))
        });
        ReachSet::Cells(Reach::over(move_rules, self.map.start()).cells)
    }

    /// For each region, whether any of it is reached.
    pub fn regions(&self, reached: &ReachSet) -> PerRegion<bool> {
        let layout = RegionLayout::of(&self.map);
        let mut is_reached = layout.per_region(false);
        match reached {
            ReachSet::Cells(cells) => (self.map.grid.cells().filter(|&cell| cells[cell]))
                .for_each(|cell| is_reached[layout.region(cell)] = true),
            ReachSet::Sectors(sectors, all) => (paced(all).enumerate())
                .for_each(|(sector, is)| is_reached[sectors.region(sector)] |= is),
        }
        is_reached
    }
}

impl ReachSet {
    pub fn has(&self, cell: Cell) -> bool {
        match self {
            Self::Cells(cells) => cells[cell],
            Self::Sectors(sectors, all) => all.get(sectors.at(cell)) == Some(&true),
        }
    }
}
