//! Things that are wider than a cell. A map holds an entity for each cell of one, as exports list them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entity, EntityId, Map, PerEntity};
use crate::grid::{Cell, Grid, Touch, reached};

/// The entities that together are one thing, such as a wide door.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint(pub BTreeSet<EntityId>);

impl Footprint {
    /// Adds a copy of `thing` on each of `cells`. For a one-way door, `entered_from` gives the
    /// cells from which each copy is entered.
    pub fn lay(
        entities: &mut PerEntity<Entity>,
        thing: &Entity,
        cells: &[Cell],
        entered_from: impl Fn(Cell) -> Vec<Cell>,
    ) -> Self {
        let mut parts = BTreeSet::new();
        for &cell in cells {
            let from = if thing.role.is_directed() { entered_from(cell) } else { Vec::new() };
            parts.insert(entities.push_and_get_key(Entity { cell, from, ..thing.clone() }));
        }
        Self::join(entities, parts)
    }

    /// Joins some entities into one footprint, so that they open together.
    pub fn join(entities: &mut PerEntity<Entity>, parts: BTreeSet<EntityId>) -> Self {
        for &part in &parts {
            if entities[part].role.opens_as_one() {
                entities[part].door = parts.first().copied();
            }
        }
        Self(parts)
    }

    /// Splits the footprint into runs of entities that stand side by side and `are_alike`. Each run
    /// then opens by itself.
    pub fn split(
        self,
        entities: &mut PerEntity<Entity>,
        (grid, touch): (Grid, Touch),
        are_alike: impl Fn(&Entity, &Entity) -> bool,
    ) -> Vec<Self> {
        let mut left = BTreeMap::from_iter(self.0.into_iter().map(|id| (entities[id].cell, id)));
        let mut runs = Vec::new();
        while let Some((_, &first)) = left.first_key_value() {
            let part_on = |cell| left.get(&cell).copied();
            let run = run_of(first, entities, (grid, touch), part_on, &are_alike);
            run.iter().for_each(|&id| _ = left.remove(&entities[id].cell));
            runs.push(Self::join(entities, run));
        }
        runs
    }
}

/// The run of adjacent entities that look and open like the given one.
fn run_of(
    first: EntityId,
    entities: &PerEntity<Entity>,
    (grid, touch): (Grid, Touch),
    entity_at: impl Fn(Cell) -> Option<EntityId>,
    are_alike: impl Fn(&Entity, &Entity) -> bool,
) -> BTreeSet<EntityId> {
    reached(first, |part| {
        let near = grid.neighbours(entities[part].cell, touch).filter_map(&entity_at);
        near.filter(|&other| are_alike(&entities[other], &entities[first]))
    })
}

impl Map {
    /// All the entities of the door that `id` is a cell of, or `id` alone.
    pub fn footprint(&self, id: EntityId) -> Footprint {
        let (entity_at, joins) = (|cell| self.entity_at(cell), (self.grid, Touch::Corners));
        Footprint(run_of(id, self.entities(), joins, entity_at, Entity::is_like))
    }

    /// Every entity in order of id, but only the first cell of each wide door.
    pub fn distinct_entities(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        let mut seen = BTreeSet::new();
        self.entities().iter_enumerated().filter(move |&(id, entity)| {
            let is_new = !seen.contains(&id);
            if is_new && entity.is_in_doorway() {
                seen.extend(self.footprint(id).0);
            }
            is_new
        })
    }
}
