//! Our own level JSON.

use serde::Deserialize;

use super::{
    limits::grid,
    mechanism::MechanismFields,
    model::{Maker, MapLayer, Object, Source, SourceMap},
};
use crate::{
    grid::{Cell, GridKind, Layer},
    level::{Diagonals, EntityKind, Moves, Physics, Role, Tile},
    params::{Choice, Properties, Property, words::snake},
};

const LONGEST_JUMP: i64 = 16;

#[derive(Deserialize)]
struct LevelFile {
    format: u32,
    grid: String,
    moves: String,
    jump: Option<JumpRecord>,
    squeeze: Option<bool>,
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
    key: Option<usize>,
    opened_by: Vec<usize>,
    links: Vec<usize>,
    door: Option<usize>,
    solid: bool,
    properties: Properties,
    #[serde(flatten)]
    mechanism: MechanismFields,
}

/// The moves of this name. A file with eight-way moves that does not mention `squeeze` has it.
fn moves_named(name: &str, squeeze: Option<bool>) -> Option<Moves> {
    match Moves::all().find(|moves| snake(moves.variant().name) == name)? {
        Moves::Eight(_) => Some(Moves::Eight(Diagonals { squeeze: squeeze.unwrap_or(true) })),
        moves => Some(moves),
    }
}

/// The moves that a map's properties name, as our exports write them.
pub fn moves_in(properties: &Properties) -> Option<Moves> {
    let squeeze = properties.get("squeeze").map(|value| *value == Property::Flag(true));
    let mut moves = moves_named(&properties.get("moves")?.to_string(), squeeze)?;
    let cells = |name| match properties.get(name) {
        Some(&Property::Whole(given @ 0..=LONGEST_JUMP)) => Some(given as u32),
        _ => None,
    };
    if let (Moves::Platformer(physics), Some(height), Some(width)) =
        (&mut moves, cells("jump_height"), cells("jump_width"))
    {
        *physics = Physics::clearing(height, width);
    }
    Some(moves)
}

pub fn read(text: &str) -> Result<SourceMap, String> {
    let file: LevelFile =
        serde_json::from_str(text).map_err(|cause| format!("it is not level JSON: {cause}"))?;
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
    let ids = Layer::from_fn(grid, |Cell { x, y }| Some(file.cells[y as usize][x as usize]));
    let source = |id: u8| Source::of_tile(file.tiles[usize::from(id)].clone());
    let mut map = SourceMap::from_keys(Maker::Us, &ids, source)?;
    map.objects = file.entities.into_iter().enumerate().map(object).collect();
    map.layers.extend((!map.objects.is_empty()).then(|| MapLayer::named("entities")));
    let jump = file.jump.map(|jump| Moves::Platformer(Physics::clearing(jump.height, jump.width)));
    Ok(SourceMap { moves: jump.or(moves_named(&file.moves, file.squeeze)), ..map })
}

fn object((index, record): (usize, EntityRecord)) -> Object {
    let EntityRecord {
        kind,
        name,
        x,
        y,
        key,
        opened_by,
        links,
        door,
        solid,
        mut properties,
        mechanism,
    } = record;
    if solid {
        properties.insert("solid".into(), Property::Flag(true));
    }
    let kind = EntityKind::named(&kind).unwrap_or(EntityKind::Prop);
    let opened_by = if opened_by.is_empty() { Vec::from_iter(key) } else { opened_by };
    let door = Vec::from_iter(door.filter(|_| Role::of_kind(kind).opens_as_one()));
    let lists = [("opened_by", opened_by), ("links", links), ("door", door)].into_iter();
    Object {
        title: format!("entity {index}"),
        layer: 1,
        label: kind.name().into(),
        name: Some(name).filter(|name| !name.is_empty() || !kind.is_mechanism()),
        kind: Some(kind),
        cell: Cell::new(x, y),
        properties,
        references: lists
            .flat_map(|(name, ids)| ids.into_iter().map(|id| (name.into(), id)))
            .collect(),
        mechanism: Some(mechanism),
        ..Object::default()
    }
}
