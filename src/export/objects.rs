//! Makes one object of each wide door and each large thing, for the editors and engines in which an object has a size.

use std::collections::{BTreeMap, BTreeSet};

use super::rectangles::rectangles;
use crate::{
    grid::{Block, Bounds, Cell, Point},
    level::{Entity, EntityId, EntityKind, Map},
};

/// The pivot of an object that is placed by its middle.
pub const MIDDLE: [f32; 2] = [0.5; 2];

/// A map's entities as objects. A wide door's object is the entity under its pivot, which is where an
/// import looks for it. A door that is no rectangle is as few as cover it, and on hexes one for each cell.
pub struct Objects<'a> {
    map: &'a Map,
    /// For each cell of a wide door, the entity that stands for it.
    stand_ins: BTreeMap<EntityId, EntityId>,
    extents: BTreeMap<EntityId, Bounds>,
}

impl<'a> Objects<'a> {
    /// `pivot_of` gives shares of an object's width and height, or `None` if it cannot be resized.
    pub fn of(map: &'a Map, pivot_of: impl Fn(&Entity) -> Option<[f32; 2]>) -> Self {
        let (mut stand_ins, mut extents) = (BTreeMap::new(), BTreeMap::new());
        let is_door = |it: &Entity| it.is_in_doorway() && it.kind() != EntityKind::SwitchBlock;
        let doors = map.distinct_entities().filter(|(_, it)| is_door(it) && !map.grid.is_hex());
        for (id, pivot) in doors.filter_map(|(id, door)| Some((id, pivot_of(door)?))) {
            let (parts, first) = (map.footprint(id).0, &map.entities()[id]);
            let Some(within) = Bounds::around(parts.iter().map(|&it| map.entities()[it].cell))
            else {
                continue;
            };
            // Cells that differ in what the object says of them stay apart.
            let look = |cell| {
                let part = &map.entities()[map.entity_at(cell).filter(|it| parts.contains(it))?];
                let way = map.facing(part).filter(|_| part.role.is_directed());
                ((&part.properties, &part.links) == (&first.properties, &first.links))
                    .then(|| way.map(|it| it.name()))
            };
            for (extent, _) in
                rectangles(within, look).into_iter().filter(|it| it.0.min != it.0.max)
            {
                let (width, height) = extent.size();
                let [x, y] =
                    [width as f32 * pivot[0], height as f32 * pivot[1]].map(|it| it as i32);
                let Some(own) = map.entity_at(extent.nearest(extent.min.shifted(x, y))) else {
                    continue;
                };
                stand_ins.extend(extent.cells().filter_map(|it| Some((map.entity_at(it)?, own))));
                extents.insert(own, extent);
            }
        }
        let large = map.entities().iter_enumerated().filter(|(_, it)| !it.block.is_cell());
        extents.extend(large.map(|(id, it)| (id, it.bounds())));
        Self { map, stand_ins, extents }
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.map.entities().keys().filter(|&id| self.stand_in(id) == id)
    }

    /// The object that an entity is part of.
    pub fn stand_in(&self, id: EntityId) -> EntityId {
        self.stand_ins.get(&id).copied().unwrap_or(id)
    }

    /// An object's entity, whose references are to objects.
    pub fn entity(&self, id: EntityId) -> Entity {
        let mut entity = self.map.entities()[id].clone();
        for ids in [&mut entity.links, &mut entity.opened_by] {
            let mut seen = BTreeSet::new();
            ids.iter_mut().for_each(|id| *id = self.stand_in(*id));
            ids.retain(|&id| seen.insert(id));
        }
        Entity { door: entity.door.map(|door| self.stand_in(door)), ..entity }
    }

    /// The cells that an object covers.
    pub fn extent(&self, id: EntityId) -> Bounds {
        self.extents.get(&id).copied().unwrap_or(Bounds::of(self.map.entities()[id].cell))
    }

    /// The cells of an object that has several.
    pub fn cells(&self, id: EntityId) -> Option<Vec<(u32, u32)>> {
        Some(self.extents.get(&id)?.cells().map(Cell::position).collect())
    }

    pub fn centre(&self, id: EntityId) -> Point {
        let (grid, Bounds { min, max }) = (self.map.grid, self.extent(id));
        grid.centre(min).towards(grid.centre(max), 0.5)
    }

    /// How many times wider and higher than one cell's a door's picture must be, before it is turned.
    pub fn stretch(&self, id: EntityId, turns: u8) -> (u32, u32) {
        let is_door = self.map.entities()[id].block.is_cell();
        if is_door { Block::from(self.extent(id)).turned(turns).size() } else { (1, 1) }
    }
}
