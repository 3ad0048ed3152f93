//! Asks one level many times where a player could get to.

use std::rc::Rc;

use super::{
    Reach, Terrain,
    regions::{Layout, RegionId},
    sectors::Sectors,
};
use crate::{
    grid::{Cell, Layer},
    level::{EntityId, Map},
    progress::paced,
};

pub struct Ways {
    map: Map,
    /// None with one-way moves, which only the solver can follow.
    sectors: Option<Rc<Sectors>>,
}

pub enum Reached {
    Cells(Layer<bool>),
    Sectors(Rc<Sectors>, Vec<bool>),
}

impl Ways {
    pub fn of(map: &Map) -> Self {
        Self { map: map.clone(), sectors: (!map.is_side_view()).then(|| Rc::new(Sectors::of(map))) }
    }

    /// From the start, as if a key were not there, and a region were solid.
    pub fn reach(&self, lost_key: Option<EntityId>, avoided: Option<RegionId>) -> Reached {
        if let Some(sectors) = &self.sectors {
            return Reached::Sectors(sectors.clone(), sectors.reach(lost_key, avoided));
        }
        let mut terrain = Terrain::new(&self.map, lost_key.as_slice());
        avoided.inspect(|&id| Layout::of(&self.map).cells(id).for_each(|cell| terrain.block(cell)));
        Reached::Cells(Reach::over(terrain, self.map.start()).cells)
    }

    /// For each region, whether any of it is reached.
    pub fn regions(&self, reached: &Reached) -> Vec<bool> {
        let layout = Layout::of(&self.map);
        let mut is_reached = vec![false; layout.regions.len()];
        match reached {
            Reached::Cells(cells) => (self.map.grid.cells().filter(|&cell| cells[cell]))
                .for_each(|cell| is_reached[layout.region_of[cell] as RegionId] = true),
            Reached::Sectors(sectors, all) => (paced(all).enumerate())
                .for_each(|(sector, is)| is_reached[sectors.region(sector)] |= is),
        }
        is_reached
    }
}

impl Reached {
    pub fn has(&self, cell: Cell) -> bool {
        match self {
            Self::Cells(cells) => cells[cell],
            Self::Sectors(sectors, all) => all.get(sectors.at(cell)) == Some(&true),
        }
    }
}
