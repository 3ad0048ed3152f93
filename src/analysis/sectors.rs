//! A level cut into the fewest parts that no lock or gate divides.
//!
//! Where every move can be undone, a player who gets to one cell of such a *sector* gets to all of
//! it. So a search of the sectors answers as the solver would, in a time that does not depend on
//! the number of cells.

use std::sync::Arc;

use petgraph::graph::{NodeIndex, UnGraph};

use super::regions::RegionLayout;
use crate::{
    grid::{Cell, Layer, NO_PIECE},
    level::{EntityId, Map, RegionId},
    progress::{checkpoint, paced},
};

/// A region with no barrier is one sector, with the region's id. Any other is divided: each barrier's
/// cell is a sector, and so is each piece of the rest.
pub struct Sectors {
    layout: Arc<RegionLayout>,
    /// The sector of each cell of a divided region, and 0 elsewhere.
    divided: Layer<u32>,
    /// Each sector holds its region.
    graph: UnGraph<RegionId, ()>,
    /// In order: the sector of a key, the key, and the sector of a barrier that needs it.
    needs: Vec<(usize, EntityId, usize)>,
    start: Option<usize>,
}

impl Sectors {
    pub fn of(map: &Map) -> Self {
        let (layout, entities) = (RegionLayout::of(map), map.entities());
        let mut graph = UnGraph::with_capacity(layout.regions.len(), layout.graph.edge_count());
        paced(0..layout.regions.len()).for_each(|id| _ = graph.add_node(RegionId::new(id)));
        let divided = Layer::zeroed(map.grid);
        let mut sectors = Self { layout, divided, graph, needs: Vec::new(), start: None };
        let barriers = Vec::from_iter(paced(entities).filter(|entity| entity.is_barrier()));
        sectors.divide(map, &Vec::from_iter(barriers.iter().map(|barrier| barrier.cell)));
        for barrier in barriers {
            for &key in &barrier.opened_by {
                sectors.needs.push((sectors.at(entities[key].cell), key, sectors.at(barrier.cell)));
            }
        }
        sectors.needs.sort_unstable();
        Self { start: map.start().map(|cell| sectors.at(cell)), ..sectors }
    }

    fn divide(&mut self, map: &Map, barriers: &[Cell]) {
        let Self { layout, divided, graph, .. } = self;
        let around = |cell| {
            map.grid
                .neighbours(cell, map.touch())
                .filter(|&near| layout.region_of[near] != NO_PIECE)
        };
        let mut is_divided = layout.per_region(false);
        let mut begin = |cell: Cell| graph.add_node(layout.region(cell)).index() as u32;
        let mut contacts = Vec::new();
        for &cell in barriers {
            (divided[cell], is_divided[layout.region(cell)]) = (begin(cell), true);
        }
        for (barrier, first) in
            barriers.iter().flat_map(|&own| around(own).map(move |it| (own, it)))
        {
            contacts.push([barrier, first]);
            let region = layout.region_of[barrier];
            if layout.region_of[first] != region || divided[first] != 0 {
                continue;
            }
            let (sector, mut open) = (begin(first), vec![first]);
            divided[first] = sector;
            while let Some(cell) = open.pop() {
                checkpoint();
                for near in around(cell) {
                    if layout.region_of[near] != region {
                        contacts.push([cell, near]);
                    } else if divided[near] == 0 {
                        divided[near] = sector;
                        open.push(near);
                    }
                }
            }
        }
        for link in paced(layout.graph.raw_edges()) {
            if !is_divided[graph[link.source()]] && !is_divided[graph[link.target()]] {
                graph.add_edge(link.source(), link.target(), ());
            }
        }
        for contact in paced(contacts) {
            let [a, b] = contact.map(|cell| NodeIndex::new(self.at(cell)));
            self.graph.add_edge(a, b, ());
        }
    }

    /// The sector of a walkable cell, or else a number that no sector has.
    pub fn at(&self, cell: Cell) -> usize {
        let whole = self.layout.region_of[cell];
        (if self.divided[cell] == 0 { whole } else { self.divided[cell] }) as usize
    }

    pub fn region(&self, sector: usize) -> RegionId {
        self.graph[NodeIndex::new(sector)]
    }

    /// For each sector, whether a player gets there who never finds one key or enters one region.
    pub fn reach(&self, lost_key: Option<EntityId>, avoided: Option<RegionId>) -> Vec<bool> {
        // A sector waits for each of its keys, and for a way to it.
        let mut awaited = vec![1_u32; self.graph.node_count()];
        self.needs.iter().for_each(|&(.., barrier)| awaited[barrier] += 1);
        let (mut has_way, mut open) = (vec![false; awaited.len()], Vec::new());
        let mut supply = |sector: usize, open: &mut Vec<usize>| {
            awaited[sector] -= 1;
            open.extend((awaited[sector] == 0).then_some(sector));
        };
        let mut is_new_way = |&sector: &usize| {
            !std::mem::replace(&mut has_way[sector], true) && Some(self.region(sector)) != avoided
        };
        self.start.filter(&mut is_new_way).inspect(|&start| supply(start, &mut open));
        while let Some(sector) = open.pop() {
            checkpoint();
            let linked = self.graph.neighbors(NodeIndex::new(sector)).map(NodeIndex::index);
            linked.filter(&mut is_new_way).for_each(|next| supply(next, &mut open));
            let from_here = &self.needs[self.needs.partition_point(|need| need.0 < sector)..];
            let keys = from_here.iter().take_while(|need| need.0 == sector);
            let keys = keys.filter(|&&(_, key, _)| Some(key) != lost_key);
            keys.for_each(|&(.., barrier)| supply(barrier, &mut open));
        }
        awaited.into_iter().map(|left| left == 0).collect()
    }
}
