//! Plans what goes across a way: at a room's entrance, or in its passage back to another room.

use std::collections::BTreeSet;

use super::{
    definition::{Content, Placement},
    furnish::Furnisher,
    passage::{self, Passage},
};
use crate::{
    grid::{Cell, Touch},
    level::{Entity, Footprint, Map, RegionId, Role, TileId},
    params::words::{counted, spaced},
};

impl<'a> Furnisher<'a, '_> {
    /// Plans a content across a room's entrance or `passage`, or says why it does not fit.
    pub fn bar_the_way(
        &mut self,
        content: &'a Content,
        room: RegionId,
        passage: Option<&Passage>,
    ) -> Result<(), String> {
        let (facts, map, name) = (self.facts, &self.facts.map, spaced(content.name()));
        let passage = passage.filter(|_| content.place == Placement::Passage);
        let cells = passage.map(|passage| &passage.door[..]).or_else(|| facts.entrance(room));
        let cells = cells.filter(|cells| cells.iter().all(|cell| !self.plan.taken.contains(cell)));
        let cells = cells.ok_or_else(|| format!("no free way in for the {name}"))?;
        if has_barrier_within(map, cells, content.spacing) {
            return Err(format!("another door is within {}", counted(content.spacing, "step")));
        }
        if let Some(Passage { tunnel, .. }) = passage {
            self.plan.dug.extend(tunnel);
            self.plan.taken.extend(tunnel);
            let tile = |&cell: &Cell| (cell, passage::tile_for(map, tunnel, cell));
            self.plan.stamped.extend(tunnel.iter().map(tile));
        }
        let tile = map.tiles.with_name(&content.what);
        if let Some(tile) = tile.filter(|_| self.library.resolve(&content.what).is_none()) {
            return self.lay_obstacle(content, cells, tile);
        }

        let entity = Entity { is_pinned: true, ..self.draw(content)? };
        let is_in_room = |&near: &Cell| facts.rooms.region_at(near) == Some(room);
        let entered_from = |cell| match passage {
            Some(_) => map.grid.neighbours(cell, map.touch()).filter(is_in_room).collect(),
            None => facts.approaches(room, cell).filter(|it| !cells.contains(it)).collect(),
        };
        let entities = &mut self.plan.entities;
        let doors = Footprint::lay(entities, &entity, cells, entered_from).split(
            entities,
            (map.grid, Touch::Corners),
            |_, _| true,
        );
        self.plan.contents.resize(entities.len(), content);
        if entity.role == Role::SmallLock && doors.len() > 1 {
            return Err(format!("its way in has several doorways, and a {name} fits only one"));
        }
        self.plan.taken.extend(cells);
        Ok(())
    }

    /// Lays a tile that needs an item over a doorway, and back along the corridor for as many cells
    /// as the content's count.
    fn lay_obstacle(
        &mut self,
        content: &Content,
        door: &[Cell],
        tile: TileId,
    ) -> Result<(), String> {
        let (map, rooms) = (&self.facts.map, &self.facts.rooms);
        if !door.iter().all(|&cell| map.can_change(cell)) {
            return Err(format!("its way in is protected from the {}", spaced(content.name())));
        }
        let mut cells = BTreeSet::from_iter(door.iter().copied());
        let is_free = |&cell: &Cell| {
            rooms.region_at(cell).is_some_and(|id| rooms.is_connector(id))
                && map.is_empty(cell)
                && map.can_change(cell)
                && !self.plan.taken.contains(&cell)
        };
        for _ in 1..self.rng.count(content.count) {
            let near = cells.iter().flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
            cells.extend(Vec::from_iter(near.filter(is_free)));
        }
        self.plan.stamped.extend(cells.iter().map(|&cell| (cell, tile)));
        self.plan.taken.extend(cells);
        Ok(())
    }
}

/// Whether a door, a barrier or a tile that needs an item lies within some steps of these cells.
fn has_barrier_within(map: &Map, cells: &[Cell], steps: u32) -> bool {
    let (mut seen, mut front) = (BTreeSet::from_iter(cells.iter().copied()), cells.to_vec());
    (0..steps).any(|_| {
        let near = front.iter().flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
        front = near.filter(|&cell| map.is_walkable(cell) && seen.insert(cell)).collect();
        front.iter().any(|&cell| {
            map.tile(cell).needs.is_some() || map.entity_on(cell).is_some_and(Entity::is_in_doorway)
        })
    })
}
