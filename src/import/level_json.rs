//! Our own level JSON.

use serde::Deserialize;
use serde_json::Value;

use super::{
    character::moves_in,
    limits::grid,
    mechanism::MechanismFields,
    model::{Maker, MapLayer, Object, Source, SourceMap},
    stance::Stance,
};
use crate::{
    grid::{Bounds, Cell, GridKind, Layer},
    level::{Body, EntityKind, Heading, Role, Slope, Tile},
    params::{Choice, Properties, Property, words::snake},
};

#[derive(Deserialize)]
struct LevelFile {
    format: u32,
    grid: String,
    moves: String,
    body: Option<BodyRecord>,
    physics: Option<PhysicsRecord>,
    jump: Option<JumpRecord>,
    squeeze: Option<bool>,
    width: i64,
    height: i64,
    tiles: Vec<TileRecord>,
    cells: Vec<Vec<u8>>,
    entities: Vec<EntityRecord>,
}

/// A tile as level JSON writes it, which names a slope in lower case.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct TileRecord(pub Tile);

impl TryFrom<Value> for TileRecord {
    type Error = String;

    fn try_from(mut record: Value) -> Result<Self, String> {
        let slope = record.as_object_mut().and_then(|it| it.remove("slope"));
        let named = |name: Value| name.as_str().and_then(Slope::named);
        let slope = slope.map(|it| named(it).ok_or("a tile's `slope` is not right or left"));
        let tile: Tile = serde_json::from_value(record).map_err(|cause| cause.to_string())?;
        if !(0.0..=Tile::HIGHEST_SPRING.into()).contains(&tile.spring) {
            return Err(format!("a tile's `spring` is not from 0 to {}", Tile::HIGHEST_SPRING));
        }
        Ok(Self(Tile { slope: slope.transpose()?, ..tile }))
    }
}

#[derive(Deserialize)]
struct BodyRecord {
    width: f32,
    height: f32,
}

#[derive(Deserialize)]
struct PhysicsRecord {
    #[serde(default)]
    abilities: Vec<String>,
    #[serde(flatten)]
    numbers: Properties,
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
    leader: Option<usize>,
    cells: Vec<(i32, i32)>,
    facing: Option<String>,
    container: Option<String>,
    solid: bool,
    grants: Vec<String>,
    properties: Properties,
    #[serde(flatten)]
    mechanism: MechanismFields,
}

impl LevelFile {
    /// What it says of the moves, as the properties that our other exports have.
    fn moves_as_properties(&self) -> Properties {
        let mut all = Properties::from([("moves".into(), self.moves.as_str().into())]);
        all.extend(self.squeeze.map(|squeeze| ("squeeze".into(), squeeze.into())));
        if let Some(JumpRecord { height, width }) = self.jump {
            let sides = [("jump_height", height), ("jump_width", width)];
            all.extend(sides.map(|(name, cells)| (name.into(), Property::Whole(cells.into()))));
        }
        if let Some(PhysicsRecord { abilities, numbers }) = &self.physics {
            all.extend(numbers.clone());
            all.insert("abilities".into(), Property::Text(abilities.join(",")));
        }
        all
    }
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
    let source = |id: u8| Source::of_tile(file.tiles[usize::from(id)].0.clone());
    let mut map = SourceMap::from_keys(Maker::Us, &ids, source)?;
    map.moves = moves_in(&file.moves_as_properties());
    map.objects = file.entities.into_iter().enumerate().map(object).collect();
    map.layers.extend((!map.objects.is_empty()).then(|| MapLayer::named("entities")));
    let body = file.body.map(|BodyRecord { width, height }| Body { width, height });
    Ok(SourceMap { body, ..map })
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
        leader,
        cells,
        facing,
        container,
        solid,
        grants,
        mut properties,
        mechanism,
    } = record;
    if solid {
        properties.insert("solid".into(), Property::Flag(true));
    }
    if !grants.is_empty() {
        properties.insert("grants".into(), Property::Text(grants.join(",")));
    }
    let kind = EntityKind::exported_as(&kind).unwrap_or(EntityKind::Prop);
    let opened_by = if opened_by.is_empty() { Vec::from_iter(key) } else { opened_by };
    let door = Vec::from_iter(door.filter(|_| Role::of_kind(kind).opens_as_one()));
    let bounds = Bounds::around(cells.into_iter().map(Cell::from));
    let stance =
        Some(Stance { bounds, facing: facing.and_then(|it| Heading::named(&it)), container });
    let lists = [
        ("opened_by", opened_by),
        ("links", links),
        ("door", door),
        ("leader", Vec::from_iter(leader)),
    ]
    .into_iter();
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
        stance,
        ..Object::default()
    }
}
