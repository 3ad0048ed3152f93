//! Makes portals of the objects that lead somewhere.

use std::collections::{BTreeMap, BTreeSet};

use super::Arrival;
use crate::{
    grid::{Cell, Touch},
    import::{Interpretation, entities::push, limits::Budget},
    level::{Entity, EntityId, PerEntity, Portal, Role, WorldTie},
};

impl Interpretation<'_> {
    /// Ties each portal to the cell where it leads, on which there then is an entity. `ids` has the entity of each object
    /// that is read. Returns a warning for each portal that leads into a wall.
    pub(in crate::import) fn open_portals(
        &self,
        list: &mut PerEntity<Entity>,
        ids: &BTreeMap<usize, EntityId>,
        is_open: impl Fn(Cell) -> bool,
    ) -> Result<Vec<String>, String> {
        let (map, mut budget, mut warnings) =
            (self.map, Budget::of_cells("its portals"), Vec::new());
        let mut taken = BTreeSet::from_iter(list.iter().map(|it| it.cell));
        // A door is often drawn on a wall, and is then entered from the floor beside it.
        for (&object, &id) in ids {
            if list[id].role == Role::Portal && !is_open(list[id].cell) {
                let mut cells = map.objects[object].outline.cells(&map.projection, &mut budget)?;
                cells.extend(Some(list[id].cell).filter(|&it| map.grid().contains(it)));
                let beside = cells.iter().flat_map(|&it| map.grid().neighbours(it, Touch::Edges));
                let free =
                    cells.iter().copied().chain(beside).find(|&it| is_open(it) && taken.insert(it));
                list[id].cell = free.unwrap_or(list[id].cell);
            }
        }
        for (object, &id) in ids.iter().map(|(&index, id)| (&map.objects[index], id)) {
            let Some(way) = object.way else { continue };
            let arrival = match way.arrival {
                Arrival::Object(other) => {
                    ids.get(&other).map_or(map.objects[other].cell, |&it| list[it].cell)
                }
                Arrival::Cell(cell) => cell,
            };
            let level = map.levels.iter().find(|(_, bounds)| bounds.contains(arrival));
            let Some((level, _)) = level.filter(|_| is_open(arrival)) else {
                warnings.push(format!("{} leads into a wall, so it counts as shut", object.title));
                continue;
            };
            let portal = Portal {
                to: Some((level.clone(), 0)),
                is_forced: way.is_forced,
                arrival: Some(arrival),
            };
            list[id].tie = Some(WorldTie::Portal(portal).into());
            if taken.insert(arrival) {
                push(list, Entity::of_portal(Portal::default(), arrival))?;
            }
        }
        Ok(warnings)
    }
}
