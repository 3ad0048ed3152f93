//! Our own level JSON.

use serde::Deserialize;

use super::{Imported, Source, grid, mechanism::MechanismFields};
use crate::{
    grid::{Cell, GridKind, Layer},
    level::{Entity, EntityId, EntityKind, Jump, Moves, Tile},
    params::{Choice, Properties, words::snake},
};

#[derive(Deserialize)]
struct LevelFile {
    format: u32,
    grid: String,
    moves: String,
    jump: Option<JumpRecord>,
    width: i64,
    height: i64,
    tiles: Vec<Tile>,
    cells: Vec<Vec<u8>>,
    entities: Vec<EntityRecord>,
}

#[derive(Deserialize)]
struct JumpRecord {
    height: u32,
    width: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EntityRecord {
    kind: String,
    name: String,
    x: i32,
    y: i32,
    key: Option<EntityId>,
    opened_by: Vec<EntityId>,
    links: Vec<EntityId>,
    door: Option<EntityId>,
    properties: Properties,
    #[serde(flatten)]
    mechanism: MechanismFields,
}

pub fn moves_named(name: &str) -> Option<Moves> {
    Moves::all().find(|moves| snake(moves.variant().name) == name)
}

pub fn read(text: &str) -> Result<Imported, String> {
    let file: LevelFile = serde_json::from_str(text)
        .map_err(|cause| format!("it is neither a Tiled map nor level JSON: {cause}"))?;
    if file.format > 1 {
        return Err(format!(
            "format {} is newer than this release of Levelloom reads",
            file.format
        ));
    }
    let kind = GridKind::all().find(|kind| snake(kind.variant().name) == file.grid);
    let grid = grid(kind.ok_or(format!("`{}` is no grid", file.grid))?, file.width, file.height)?;
    let is_whole = |row: &Vec<u8>| {
        row.len() == grid.width as usize
            && row.iter().all(|&tile| usize::from(tile) < file.tiles.len())
    };
    if file.cells.len() != grid.height as usize || !file.cells.iter().all(is_whole) {
        return Err(format!("`cells` is not {} rows of {} tile numbers", grid.height, grid.width));
    }
    let source = |id: u8| {
        let tile = file.tiles[usize::from(id)].clone();
        Source { name: tile.name.clone(), is_solid: !tile.walkable, colour: None, tile: Some(tile) }
    };
    let imported = Imported::from_keys(
        &Layer::from_fn(grid, |Cell { x, y }| file.cells[y as usize][x as usize]),
        source,
    )?;
    let entity = |record: EntityRecord| {
        let EntityRecord { kind, name, x, y, key, opened_by, links, door, properties, mechanism } =
            record;
        let opened_by = if opened_by.is_empty() { Vec::from_iter(key) } else { opened_by };
        let plain =
            Entity::new(EntityKind::named(&kind).unwrap_or(EntityKind::Prop), Cell::new(x, y));
        let is_unnamed = name.is_empty() && EntityKind::MECHANISMS.contains(&plain.kind);
        let name = if is_unnamed { plain.name.clone() } else { name };
        let mut entity = Entity { name, opened_by, links, door, properties, ..plain };
        mechanism.apply(&mut entity, grid).map(|()| entity)
    };
    let jump = file
        .jump
        .map(|jump| Moves::Platformer(Jump { jump_height: jump.height, jump_width: jump.width }));
    Ok(Imported {
        entities: file.entities.into_iter().map(entity).collect::<Result<_, _>>()?,
        moves: jump.or(moves_named(&file.moves)),
        ..imported
    })
}
