//! A level as its players may see it on the table.

use std::collections::BTreeMap;

use super::secrets::hidden_cells;
use crate::{
    grid::{Cell, Layer, Touch},
    level::{Entity, EntityId, EntityKind, Icon, Map, Recorder, Role, TileId},
};

/// A copy with no monsters, keys, treasure or traps, and with wall in place of all that is
/// [secret](hidden_cells). A door that takes a key or opens one way looks like any other.
pub fn players_map(map: &Map) -> Map {
    let (hidden, mut cells) = (hidden_cells(map), without_traps(map));
    map.grid.cells().filter(|&cell| hidden[cell]).for_each(|cell| cells[cell] = TileId::WALL);
    with_things_in_sight(map, cells)
}

/// Like [`players_map`], once every secret door has been found.
pub fn revealed_map(map: &Map) -> Map {
    with_things_in_sight(map, without_traps(map))
}

impl Map {
    /// Whether an entity is a pressure plate, or something else that wakes an enemy.
    pub(crate) fn is_trigger(&self, entity: &Entity) -> bool {
        let wakes = |&id: &EntityId| self.entities()[id].kind() == EntityKind::Enemy;
        entity.kind() == EntityKind::Prop
            && (entity.icon == Icon::Plate || entity.links.iter().any(wakes))
    }
}

/// The tiles, with each trap in the ground that is most common round it, so that it leaves no gap in a
/// carpet.
fn without_traps(map: &Map) -> Layer<TileId> {
    let ground_round = |cell: Cell| {
        let mut counts = BTreeMap::<TileId, u8>::new();
        for near in map.grid.neighbours(cell, Touch::Corners) {
            let tile = map.tile(near);
            if tile.is_open() && !tile.is_trap() && !tile.climbable {
                *counts.entry(map.cells()[near]).or_default() += 1;
            }
        }
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(TileId::FLOOR, |it| it.0)
    };
    Layer::from_fn(map.grid, |cell| match map.tile(cell).is_trap() {
        true => ground_round(cell),
        false => map.cells()[cell],
    })
}

/// A map of these cells, with those of a map's entities that players see and that still have a floor.
fn with_things_in_sight(map: &Map, cells: Layer<TileId>) -> Map {
    use EntityKind::{Enemy, Item, Key, Lock, SmallKey};
    let mut copy = Recorder::scratch(&map.blank_like(map.grid, map.tiles.clone()));
    copy.set_cells(cells);
    let standing =
        map.entities().iter().filter(|entity| entity.covered().all(|cell| copy.is_walkable(cell)));
    let seen = standing.filter_map(|entity| match entity.kind() {
        Enemy | Key | SmallKey | Item => {
            entity.container.clone().map(|container| container.on(entity.cell))
        }
        kind if kind == Lock || entity.role.opens_as_one() => {
            Some(Entity::new(Role::Door, entity.cell))
        }
        _ if map.is_trigger(entity) => None,
        // What is left must not refer to what is gone. A gate keeps an opener, or it would be no barrier.
        _ => Some(Entity {
            opened_by: Vec::from_iter(entity.opened_by.first().map(|_| EntityId::new(0))),
            links: Vec::new(),
            element: None,
            ..entity.clone()
        }),
    });
    let seen = seen.collect();
    copy.set_entities(seen);
    copy.finish().0
}
