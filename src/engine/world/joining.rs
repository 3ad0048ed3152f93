//! Lays the levels of a world on one map, and joins their portals, keys and levers.

use std::collections::BTreeMap;

use super::WorldPart;
use crate::{
    Error,
    grid::{Bounds, Cell},
    level::{Area, Entity, EntityId, Map, PerEntity, Plan, Recorder, Tile, TileId, wiring},
    params::words::counted,
};

/// A blank map that also has the tiles of all the levels.
pub fn blank_for(blank: Map, parts: &[WorldPart]) -> Map {
    let of_levels = parts.iter().flat_map(|part| part.level.tiles()).cloned();
    let tiles = blank.tiles.with_needed(of_levels.chain(blank.is_side_view().then(Tile::abyss)));
    blank.blank_like(blank.grid, tiles)
}

/// The map of a whole world. Its frames show the plan, and then each level.
pub fn joined(
    blank: &Map,
    plan: &Plan,
    parts: &[WorldPart],
    history: Option<usize>,
) -> Result<Recorder, Error> {
    let mut whole = Recorder::new(blank.clone(), history);
    whole.note_levels(parts.iter().map(|part| (part.level.id.clone(), part.bounds)).collect());
    whole.set_plan(Some(plan.clone()));
    whole.milestone(|_| format!("Plan a world of {}", counted(plan.rooms.len(), "level")));
    whole.set_plan(None);
    let abyss = whole.tiles.with_name(&Tile::abyss().name).filter(|_| whole.is_side_view());
    for WorldPart { level, bounds } in parts {
        let (map, tag) = (level.map(), format!("level:{}", level.id));
        copy_ground(map, map.grid.bounds(), &mut whole, bounds.min, Some(&tag)).ok_or_else(
            || Error::invalid("the world's stacks need more than 256 kinds of tile together"),
        )?;
        let bottom = Bounds { min: Cell::new(bounds.min.x, bounds.max.y), ..*bounds };
        for cell in bottom.cells() {
            if let Some(abyss) = abyss.filter(|_| whole.is_walkable(cell)) {
                whole.set_tile(cell.shifted(0, 1), abyss);
            }
        }
        whole.add_entities(map.entities().iter().map(|it| Some(shifted(it, bounds.min))));
        whole.frame(|_| format!("Generate `{}`", level.id));
    }
    let entities = linked(whole.entities().clone(), parts);
    whole.set_entities(entities);
    whole.milestone(|_| String::from("Join the portals, and the keys to their doors"));
    Ok(whole)
}

/// Copies the tiles and the areas within a rectangle of one map to another, with its top left on `corner`. Each area may
/// get one more tag. It is `None` if the other map lacks a tile.
pub fn copy_ground(
    from: &Map,
    within: Bounds,
    to: &mut Recorder,
    corner: Cell,
    tag: Option<&str>,
) -> Option<()> {
    let tiles = from.tiles.all().iter().map(|tile| to.tiles.with_name(&tile.name));
    let (tiles, mut areas) = (tiles.collect::<Option<Vec<_>>>()?, BTreeMap::new());
    for cell in within.cells().filter(|&cell| from.cells()[cell] != TileId::WALL) {
        let there = cell.shifted(corner.x - within.min.x, corner.y - within.min.y);
        to.set_tile(there, tiles[usize::from(from.cells()[cell].0)]);
        if let Some(claim) = from.claim(cell) {
            let Area { kind, tags, .. } = from.area(claim);
            let copy =
                || Area::new(*kind, tags.iter().cloned().chain(tag.map(String::from)).collect());
            let area = *areas.entry(claim).or_insert_with(|| to.add_area(copy()));
            to.set_claim(there, area);
        }
    }
    Some(())
}

/// An entity for another map, in which its own map's top left cell is `corner`.
pub fn shifted(entity: &Entity, corner: Cell) -> Entity {
    let moved = |cell: &Cell| cell.shifted(corner.x, corner.y);
    let from = entity.from.iter().map(moved).collect();
    Entity { cell: moved(&entity.cell), from, element: None, ..entity.clone() }
}

fn linked(mut entities: PerEntity<Entity>, parts: &[WorldPart]) -> PerEntity<Entity> {
    let by_id = BTreeMap::from_iter(parts.iter().map(|part| (&*part.level.id, part)));
    let mut givers = BTreeMap::<String, Vec<EntityId>>::new();
    for (id, name) in entities.iter_enumerated().filter_map(|(id, it)| Some((id, it.gives()?))) {
        givers.entry(name.into()).or_default().push(id);
    }
    for id in entities.keys() {
        if let Some(portal) = entities[id].portal_mut() {
            portal.arrival = portal.to.as_ref().and_then(|(level, entity)| {
                let WorldPart { level, bounds } = by_id.get(level.as_str())?;
                Some(level.entities()[*entity].cell.shifted(bounds.min.x, bounds.min.y))
            });
        }
        match entities[id].needs().iter().map(|name| givers.get(name)).collect::<Option<Vec<_>>>() {
            Some(all) => {
                all.into_iter().flatten().for_each(|&giver| wiring::open(&mut entities, giver, id))
            }
            // Chance has left out the level with the key.
            None => {
                entities[id].shut_for_good();
                entities[id].door = Some(id);
            }
        }
    }
    entities
}
