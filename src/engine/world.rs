//! Generates each level of a world, and joins them into one map, which is proved like any other.

use std::collections::BTreeMap;

use super::{Level, Outcome};
use crate::{
    Error,
    grid::{Bounds, Cell, Layer},
    level::{Area, Entity, EntityId, Map, PerEntity, Portal, Recorder, TileId, WorldTie, wiring},
    progress::paced,
    project::{Project, Requirement},
};

/// One level of a world, and where it lies in the map of the whole.
#[derive(Clone)]
pub struct WorldPart {
    pub level: Level,
    pub bounds: Bounds,
}

impl Outcome {
    /// The whole of a world, whose levels `generate` makes. It ends with the first that fails.
    pub(super) fn of_world(
        project: &Project,
        mut generate: impl FnMut(&Project) -> Outcome,
    ) -> Self {
        let (briefs, mut at_level) = (project.briefs(), project.clone());
        let atlas = project.atlas(briefs.iter().map(|brief| &*brief.id));
        let (mut parts, mut failure) = (Vec::new(), None);
        for (brief, &min) in briefs.iter().zip(&atlas.corners) {
            let level = at_level.set_level(&brief.id).and_then(|()| {
                let outcome = generate(&at_level);
                outcome.accept().map(|()| outcome.to_level(&at_level))
            });
            match level {
                Ok(level) => {
                    let max = min.shifted(level.map().grid.width - 1, level.map().grid.height - 1);
                    parts.push(WorldPart { level, bounds: Bounds { min, max } });
                }
                Err(error) => {
                    failure = Some(error);
                    break;
                }
            }
        }
        let map = joined(project.blank_map_of(atlas.size), &parts);
        let blank = || project.blank_map_of(atlas.size);
        let (map, failure) = map.map_or_else(|error| (blank(), Some(error)), |map| (map, failure));
        // Each level has met the other requirements by itself.
        let is_of_whole =
            |it: &&Requirement| matches!(it, Requirement::Solvable | Requirement::NeverStuck);
        let require = Some(project.requirements().iter().filter(is_of_whole).cloned().collect());
        let mut outcome = Self::new(&Project { require, ..project.clone() }, map, Vec::new(), 0);
        (outcome.parts, outcome.failure) = (parts.into(), failure);
        outcome
    }

    /// A world that is not generated, for a reason.
    pub(super) fn refused(project: &Project, reason: String) -> Self {
        let mut outcome = Self::new(project, project.blank_map(), Vec::new(), 0);
        outcome.failure = Some(Error::invalid(reason));
        outcome
    }
}

/// Lays the levels on a blank map, and joins their portals, keys and levers.
fn joined(blank: Map, parts: &[WorldPart]) -> Result<Map, Error> {
    let maps = || parts.iter().map(|part| (part.level.map(), part.bounds.min));
    let mut tiles = blank.tiles.clone();
    maps().for_each(|(map, _)| tiles = tiles.with_needed(map.tiles.all().iter().cloned()).into());
    let mut cells = Layer::filled(blank.grid, TileId::WALL);
    let mut whole = Recorder::scratch(&blank.blank_like(blank.grid, tiles.clone()));
    let (mut entities, mut claims) = (PerEntity::<Entity>::new(), Layer::zeroed(blank.grid));
    for (part, (map, corner)) in parts.iter().zip(maps()) {
        let moved = |cell: Cell| cell.shifted(corner.x, corner.y);
        let ids = map
            .tiles
            .all()
            .iter()
            .map(|tile| tiles.with_name(&tile.name))
            .collect::<Option<Vec<_>>>();
        let ids = ids.ok_or_else(|| {
            Error::invalid("the world's stacks need more than 256 kinds of tile together")
        })?;
        let first_area = whole.area_count() as u32;
        for area in (1..=map.area_count() as u32).map(|area| map.area(area)) {
            let tags = area.tags.iter().cloned().chain([format!("level:{}", part.level.id)]);
            whole.add_area(Area::new(area.kind, tags.collect()));
        }
        for cell in paced(map.grid.cells()) {
            cells[moved(cell)] = ids[usize::from(map.cells()[cell].0)];
            claims[moved(cell)] = map.claim(cell).map_or(0, |area| first_area + area);
        }
        let copy = |entity: &Entity| {
            let from = entity.from.iter().map(|&cell| moved(cell)).collect();
            Some(Entity { cell: moved(entity.cell), from, element: None, ..entity.clone() })
        };
        entities.extend(wiring::compact(map.entities().iter().map(copy).collect(), entities.len()));
    }
    link_levels(&mut entities, parts);
    whole.set_cells(cells);
    whole.set_claims(claims);
    whole.set_entities(entities);
    Ok(whole.finish().0)
}

fn link_levels(entities: &mut PerEntity<Entity>, parts: &[WorldPart]) {
    let by_id = BTreeMap::from_iter(parts.iter().map(|part| (&*part.level.id, part)));
    let mut givers = BTreeMap::<String, Vec<EntityId>>::new();
    for (id, name) in entities.iter_enumerated().filter_map(|(id, it)| Some((id, it.gives()?))) {
        givers.entry(name.into()).or_default().push(id);
    }
    for id in entities.keys() {
        match entities[id].tie.as_deref_mut() {
            Some(WorldTie::Portal(Portal { to: Some((level, portal)), arrival, .. })) => {
                let there = |part: &&WorldPart| {
                    part.level.entities()[*portal]
                        .cell
                        .shifted(part.bounds.min.x, part.bounds.min.y)
                };
                *arrival = by_id.get(level.as_str()).map(there);
            }
            Some(WorldTie::Needs(name)) => match givers.get(name) {
                Some(givers) => givers.iter().for_each(|&giver| wiring::open(entities, giver, id)),
                // Chance has left out the level with the key.
                None => {
                    entities[id].shut_for_good();
                    entities[id].door = Some(id);
                }
            },
            _ => {}
        }
    }
}

/// A message about the map of a whole world, with each cell as its own level has it.
pub fn in_levels(message: &str, parts: &[WorldPart]) -> String {
    let localised = |text: &str| {
        let (inside, rest) = text.split_once(')')?;
        let (x, y) = inside.split_once(", ")?;
        let cell = Cell::new(x.parse().ok()?, y.parse().ok()?);
        let WorldPart { level, bounds } = parts.iter().find(|part| part.bounds.contains(cell))?;
        Some(format!("{} in `{}`{rest}", cell.shifted(-bounds.min.x, -bounds.min.y), level.id))
    };
    let mut pieces = message.split('(');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |done, piece| done + &localised(piece).unwrap_or_else(|| format!("({piece}")))
}

#[cfg(test)]
mod tests;
