//! Tiled maps, as XML (`.tmx`) and as JSON (`.tmj`): finite, uncompressed, with the tileset
//! embedded, since that is what every loader reads.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    ExportJob,
    escape::xml,
    json::write_compact,
    records::{self, Setting},
};
use crate::{
    grid::{Bounds, GridKind, Point},
    level::{Entity, EntityId, EntityKind, Map, RegionId, Tile},
    params::{Properties, Property, words::joined},
    render::{Placed, TileAtlas},
};

const FLIP_ACROSS: u32 = 0x8000_0000;
const FLIP_DOWN: u32 = 0x4000_0000;
const HEX_TURNS: [u32; 3] = [0, 0x2000_0000, 0x1000_0000];
const HEX_SIDE: u32 = 16;

type Attributes = Vec<(&'static str, Value)>;
/// Properties by name, each with Tiled's name for its type, and its value.
type TypedProperties = BTreeMap<String, (&'static str, Value)>;

struct Object {
    attributes: Attributes,
    is_point: bool,
    properties: TypedProperties,
}

/// The contents of a map, shared by the XML and the JSON writer.
struct Document {
    attributes: Attributes,
    properties: TypedProperties,
    tileset: Attributes,
    image: (String, u32, u32),
    tiles: Vec<Object>,
    tile_layers: [(&'static str, Vec<u32>); 2],
    object_layers: [(&'static str, Vec<Object>); 2],
}

/// Tiled counts objects from 1.
fn object_id(entity: usize) -> usize {
    entity + 1
}

fn typed(properties: &Properties) -> TypedProperties {
    let typed = |value: &Property| match value {
        Property::Flag(flag) => ("bool", json!(flag)),
        Property::Whole(number) if i32::try_from(*number).is_ok() => ("int", json!(number)),
        Property::Whole(number) => ("string", json!(number.to_string())),
        Property::Real(number) => ("float", json!(number)),
        Property::Text(text) => ("string", json!(text)),
    };
    properties.iter().map(|(name, value)| (name.clone(), typed(value))).collect()
}

fn gid(kind: GridKind, Placed { picture, is_flipped, turns }: Placed) -> u32 {
    // Tiled flips about the horizontal axis, which on flat hexes is half a side away from the axis
    // through side 0.
    let turns = (turns + u8::from(is_flipped && kind == GridKind::HexFlat)) % 6;
    let half_turn = if turns >= 3 { FLIP_ACROSS | FLIP_DOWN } else { 0 };
    (picture + 1)
        | HEX_TURNS[usize::from(turns % 3)]
        | (half_turn ^ if is_flipped { FLIP_DOWN } else { 0 })
}

fn tiles(map: &Map) -> Vec<Object> {
    let tile = |(id, tile): (usize, &Tile)| {
        let mut properties = typed(&tile.properties);
        for (name, flag) in
            [("walkable", tile.walkable), ("opaque", tile.opaque), ("climbable", tile.climbable)]
        {
            properties.insert(name.into(), ("bool", json!(flag)));
        }
        properties.insert("colour".into(), ("string", json!(tile.colour.to_string())));
        properties.insert("glyph".into(), ("string", json!(tile.glyph.0)));
        properties.extend(tile.needs().map(|item| ("needs".into(), ("string", json!(item)))));
        Object {
            attributes: vec![("id", json!(id)), ("type", json!(tile.name))],
            is_point: false,
            properties,
        }
    };
    map.tiles.all().iter().enumerate().map(tile).collect()
}

fn object(
    id: usize,
    name: &str,
    kind: &str,
    at: Point,
    size: Option<Point>,
    properties: TypedProperties,
) -> Object {
    let mut attributes = vec![
        ("id", json!(id)),
        ("name", json!(name)),
        ("type", json!(kind)),
        ("x", json!(at.x)),
        ("y", json!(at.y)),
    ];
    attributes.extend(
        size.into_iter().flat_map(|size| [("width", json!(size.x)), ("height", json!(size.y))]),
    );
    Object { attributes, is_point: size.is_none(), properties }
}

fn entities(map: &Map) -> Vec<Object> {
    let entity = |(id, entity): (EntityId, &Entity)| {
        let mut properties = typed(&entity.properties);
        let opener = |number: usize| {
            if entity.kind == EntityKind::Lock && number == 0 {
                "key".into()
            } else {
                format!("opened_by_{number}")
            }
        };
        let openers = entity.opened_by.iter().enumerate().map(|(number, id)| (opener(number), id));
        let links =
            entity.links.iter().enumerate().map(|(number, id)| (format!("link_{number}"), id));
        properties.extend(
            openers
                .chain(links)
                .map(|(name, &id)| (name, ("object", json!(object_id(id.index()))))),
        );
        properties.extend(
            entity.element.map(|id| ("element".into(), ("string", json!(map.elements()[id].name)))),
        );
        for (name, setting) in records::settings(entity) {
            let typed = match setting {
                Setting::Text(text) => ("string", json!(text)),
                Setting::Flag(flag) => ("bool", json!(flag)),
                Setting::Entity(id) => ("object", json!(object_id(id.index()))),
                // Tiled has no lists, so the cells are written as JSON text.
                Setting::Cells(cells) => ("string", json!(json!(cells).to_string())),
            };
            properties.insert(name.into(), typed);
        }
        let at = TileAtlas::in_pixels(map.grid, map.grid.centre(entity.cell));
        object(object_id(id.index()), &entity.name, entity.kind.name(), at, None, properties)
    };
    map.entities().iter_enumerated().map(entity).collect()
}

/// A rectangle object for the bounds of each room.
fn rooms(job: &ExportJob) -> Vec<Object> {
    let (map, rooms) = (job.level.map(), job.level.analysis.rooms());
    let (width, height) = TileAtlas::cell_size(map.grid);
    let cell = Point::new(width as f32, height as f32);
    let room = |id: RegionId| {
        let region = &rooms.regions[id];
        let Bounds { min, max } = region.bounds;
        let [min, max] =
            [min, max].map(|corner| TileAtlas::in_pixels(map.grid, map.grid.centre(corner)));
        let properties = [
            ("mandatory", ("bool", json!(region.mandatory))),
            ("tags", ("string", json!(region.tags.join(",")))),
        ];
        let properties = properties.into_iter().map(|(name, value)| (name.into(), value)).collect();
        object(
            object_id(map.entities().len() + id.index()),
            &rooms.name(id),
            "room",
            min - cell * 0.5,
            Some(max - min + cell),
            properties,
        )
    };
    rooms.room_ids().map(room).collect()
}

impl Document {
    fn of(job: &ExportJob, atlas: &TileAtlas) -> Self {
        let (map, grid) = (job.level.map(), job.level.map().grid);
        let ((width, height), (image_width, image_height)) =
            (TileAtlas::cell_size(grid), atlas.image_size());
        let object_layers = [("rooms", rooms(job)), ("entities", entities(map))];
        let objects: usize = object_layers.iter().map(|(_, objects)| objects.len()).sum();
        let cell_size = [("tilewidth", json!(width)), ("tileheight", json!(height))];
        let mut attributes = vec![
            ("version", json!("1.8")),
            ("orientation", json!(if grid.is_hex() { "hexagonal" } else { "orthogonal" })),
            ("renderorder", json!("right-down")),
            ("width", json!(grid.width)),
            ("height", json!(grid.height)),
            ("backgroundcolor", json!(map.tiles.palette.rock.to_string())),
            ("nextlayerid", json!(5)),
            ("nextobjectid", json!(objects + 1)),
        ];
        attributes.extend(cell_size.clone());
        if grid.is_hex() {
            let axis = if grid.kind == GridKind::HexPointy { "y" } else { "x" };
            attributes.extend([
                ("hexsidelength", json!(HEX_SIDE)),
                ("staggeraxis", json!(axis)),
                ("staggerindex", json!("odd")),
            ]);
        }
        let facts = [
            ("name", job.level.name.clone()),
            ("seed", job.level.seed.to_string()),
            ("moves", records::moves(map)),
        ];
        let mut tileset = vec![
            ("firstgid", json!(1)),
            ("name", json!("levelloom")),
            ("tilecount", json!(atlas.columns_and_rows().0 * atlas.columns_and_rows().1)),
            ("columns", json!(atlas.columns_and_rows().0)),
            ("margin", json!(0)),
            ("spacing", json!(0)),
        ];
        tileset.extend(cell_size);
        let tile_gids = map.cells().values().iter().map(|tile| u32::from(tile.0) + 1);
        let walls = atlas
            .walls
            .values()
            .iter()
            .map(|placed| placed.map_or(0, |placed| gid(grid.kind, placed)));
        Self {
            attributes,
            properties: facts
                .into_iter()
                .map(|(name, text)| (name.into(), ("string", json!(text))))
                .collect(),
            tileset,
            image: (job.tileset_name(), image_width, image_height),
            tiles: tiles(map),
            tile_layers: [("tiles", tile_gids.collect()), ("walls", walls.collect())],
            object_layers,
        }
    }
}

fn xml_value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), xml)
}

fn xml_attributes(attributes: &Attributes) -> String {
    attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", xml_value(value))).collect()
}

fn xml_properties(properties: &TypedProperties) -> String {
    let property = |(name, (kind, value)): (&String, &(&str, Value))| {
        format!("<property name=\"{}\" type=\"{kind}\" value=\"{}\"/>", xml(name), xml_value(value))
    };
    if properties.is_empty() {
        String::new()
    } else {
        format!("<properties>{}</properties>", properties.iter().map(property).collect::<String>())
    }
}

fn write_objects(output: &mut dyn Write, tag: &str, objects: &[Object]) -> io::Result<()> {
    objects.iter().try_for_each(|Object { attributes, is_point, properties }| {
        let point = if *is_point { "<point/>" } else { "" };
        writeln!(
            output,
            "  <{tag}{}>{}{point}</{tag}>",
            xml_attributes(attributes),
            xml_properties(properties)
        )
    })
}

pub fn write_xml(job: &ExportJob, atlas: &TileAtlas, output: &mut dyn Write) -> io::Result<()> {
    let (document, grid) = (Document::of(job, atlas), job.level.map().grid);
    let (image, width, height) = &document.image;
    writeln!(output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
    writeln!(output, "<map{} infinite=\"0\">", xml_attributes(&document.attributes))?;
    writeln!(output, " {}", xml_properties(&document.properties))?;
    writeln!(output, " <tileset{}>", xml_attributes(&document.tileset))?;
    writeln!(output, "  <image source=\"{}\" width=\"{width}\" height=\"{height}\"/>", xml(image))?;
    write_objects(output, "tile", &document.tiles)?;
    writeln!(output, " </tileset>")?;
    for (id, (name, gids)) in (1..).zip(&document.tile_layers) {
        writeln!(
            output,
            " <layer id=\"{id}\" name=\"{name}\" width=\"{}\" height=\"{}\">",
            grid.width, grid.height
        )?;
        write!(output, "  <data encoding=\"csv\">")?;
        for (number, row) in gids.chunks(grid.width as usize).enumerate() {
            write!(output, "{}\n{}", if number > 0 { "," } else { "" }, joined(row, ","))?;
        }
        writeln!(output, "\n</data>\n </layer>")?;
    }
    for (id, (name, objects)) in (3..).zip(&document.object_layers) {
        writeln!(output, " <objectgroup id=\"{id}\" name=\"{name}\">")?;
        write_objects(output, "object", objects)?;
        writeln!(output, " </objectgroup>")?;
    }
    writeln!(output, "</map>")
}

fn json_object(attributes: &Attributes, properties: &TypedProperties, more: Value) -> Value {
    let mut object = more;
    attributes.iter().for_each(|(name, value)| object[name] = value.clone());
    if !properties.is_empty() {
        object["properties"] = properties
            .iter()
            .map(|(name, (kind, value))| json!({"name": name, "type": kind, "value": value}))
            .collect();
    }
    object
}

/// A layer of the JSON map. Its cells stay plain numbers, which as JSON values would take eight
/// times the memory.
#[derive(Serialize)]
struct JsonLayer<'a> {
    #[serde(flatten)]
    rest: Value,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    data: &'a [u32],
}

#[derive(Serialize)]
struct JsonMap<'a> {
    #[serde(flatten)]
    rest: Value,
    layers: Vec<JsonLayer<'a>>,
}

pub fn write_json(job: &ExportJob, atlas: &TileAtlas, output: &mut dyn Write) -> io::Result<()> {
    let (document, grid) = (Document::of(job, atlas), job.level.map().grid);
    let layer = |id: u32, name: &str, kind: &str| json!({"id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true});
    let size = vec![("width", json!(grid.width)), ("height", json!(grid.height))];
    let mut layers = Vec::new();
    for (id, (name, data)) in (1..).zip(&document.tile_layers) {
        layers.push(JsonLayer {
            rest: json_object(&size, &TypedProperties::new(), layer(id, name, "tilelayer")),
            data,
        });
    }
    for (id, (name, objects)) in (3..).zip(&document.object_layers) {
        let object = |object: &Object| {
            let more = json!({"point": object.is_point, "width": 0, "height": 0, "rotation": 0, "visible": true});
            json_object(&object.attributes, &object.properties, more)
        };
        let mut rest = layer(id, name, "objectgroup");
        rest["objects"] = objects.iter().map(object).collect();
        layers.push(JsonLayer { rest, data: &[] });
    }
    let (image, width, height) = &document.image;
    let tiles: Vec<Value> = document
        .tiles
        .iter()
        .map(|tile| json_object(&tile.attributes, &tile.properties, json!({})))
        .collect();
    let tileset =
        json!({"image": image, "imagewidth": width, "imageheight": height, "tiles": tiles});
    let tilesets = [json_object(&document.tileset, &TypedProperties::new(), tileset)];
    let rest = json_object(
        &document.attributes,
        &document.properties,
        json!({"type": "map", "infinite": false, "tilesets": tilesets}),
    );
    write_compact(&JsonMap { rest, layers }, output)
}
