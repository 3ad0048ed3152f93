//! A level as its players may see it on the table.

use crate::level::{Entity, EntityId, EntityKind, Icon, Map, Recorder, TileId};

/// A copy with no monsters, keys, treasure or traps. A secret door is wall, and a door that takes a key
/// or opens one way looks like any other.
pub fn players_map(map: &Map) -> Map {
    let mut copy = Recorder::scratch(&Map::new(map.grid, map.moves.clone(), map.tiles.clone()));
    let mut cells = map.cells().clone();
    map.of_kind(EntityKind::SecretDoor).for_each(|door| cells[door.cell] = TileId::WALL);
    copy.set_cells(cells);
    let is_trap = |entity: &Entity| {
        entity.icon == Icon::Plate
            || entity.links.iter().any(|&id| map.entities()[id].kind == EntityKind::Enemy)
    };
    let seen = map.entities().iter().filter_map(|entity| match entity.kind {
        EntityKind::Enemy | EntityKind::Key | EntityKind::SmallKey | EntityKind::Item => None,
        EntityKind::SecretDoor => None,
        EntityKind::Prop if is_trap(entity) => None,
        EntityKind::Lock | EntityKind::SmallLock | EntityKind::OneWay => {
            Some(Entity::new(EntityKind::Door, entity.cell))
        }
        _ => Some(entity.clone()),
    });
    // What is left must not refer to what is gone. A gate keeps an opener, or it would be no barrier.
    let unlinked = seen.enumerate().map(|(index, entity)| Entity {
        opened_by: Vec::from_iter(entity.opened_by.first().map(|_| EntityId::new(index))),
        links: Vec::new(),
        element: None,
        ..entity
    });
    copy.set_entities(unlinked.collect());
    copy.finish().0
}

#[test]
fn players_see_no_monsters_keys_or_secrets() {
    use crate::level::sketch::{drawn, sketch};

    assert_eq!(drawn(&players_map(&sketch("@a$A.S.sL→!1>"))), "@..D.#..DD!B>");
}
