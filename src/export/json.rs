//! Level JSON, streamed with a line for each row and each record. See docs/level-json.md.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::{
    engine::Level,
    grid::Cell,
    level::{EntityKind, Map, Moves},
    params::{Choice, Properties, words::snake},
};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct TileRecord<'a> {
    name: &'a str,
    glyph: char,
    walkable: bool,
    opaque: bool,
    climbable: bool,
    colour: String,
    properties: &'a Properties,
}

#[derive(Serialize)]
struct RegionRecord<'a> {
    id: usize,
    kind: &'a str,
    mandatory: bool,
    tags: &'a [String],
}

#[derive(Serialize)]
struct EntityRecord<'a> {
    id: usize,
    kind: &'a str,
    name: &'a str,
    x: i32,
    y: i32,
    element: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    opened_by: &'a [usize],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    links: &'a [usize],
    properties: &'a Properties,
}

pub fn write(level: &Level, output: &mut dyn Write) -> io::Result<()> {
    let (map, rooms) = (level.map(), level.analysis.rooms());
    // Writing many small pieces through `dyn` is slow, so they are gathered first.
    let mut object = Object::begin(io::BufWriter::new(output), 1)?;
    object.value("format", &FORMAT)?;
    object.value("name", &level.name)?;
    object.value("seed", &level.seed.to_string())?;
    object.value("grid", &snake(map.grid.kind.variant().name))?;
    let moves = if map.grid.is_hex() { "six" } else { map.moves.variant().name };
    object.value("moves", &snake(moves))?;
    if let Moves::Platformer(jump) = &map.moves {
        object.value("jump", &json!({"height": jump.jump_height, "width": jump.jump_width}))?;
    }
    object.value("width", &map.grid.width)?;
    object.value("height", &map.grid.height)?;
    object.list("tiles", tiles(map))?;
    let rows = map.cells().rows().map(|row| row.iter().map(|tile| tile.0).collect::<Vec<_>>());
    object.list("cells", rows)?;
    let regions = rooms.regions.iter().enumerate().map(|(id, region)| RegionRecord {
        id,
        kind: region.kind.name(),
        mandatory: region.mandatory,
        tags: &region.tags,
    });
    object.list("regions", regions)?;
    let region_at = |x, y| rooms.region_at(Cell::new(x, y)).map_or(-1, |id| id as i64);
    let row = |y| (0..map.grid.width).map(|x| region_at(x, y)).collect::<Vec<_>>();
    object.list("region_of", (0..map.grid.height).map(row))?;
    object.value("links", &rooms.links().collect::<Vec<_>>())?;
    object.value("dead_ends", &rooms.dead_ends)?;
    object.list("entities", entities(map))?;
    let elements = map.elements().iter().enumerate();
    object.list(
        "elements",
        elements.map(|(id, element)| {
            let regions: Vec<_> =
                element.rooms.iter().filter_map(|&cell| rooms.region_at(cell)).collect();
            json!({"id": id, "name": element.name, "regions": regions})
        }),
    )?;
    object.key("fields")?;
    let mut fields = Object::begin(&mut object.output, 2)?;
    for (name, values) in map.fields() {
        fields.list(name, values.rows())?;
    }
    fields.end()?;
    let mut output = object.end()?;
    writeln!(output)?;
    output.flush()
}

fn tiles(map: &Map) -> impl Iterator<Item = TileRecord<'_>> {
    map.tiles.all().iter().map(|tile| TileRecord {
        name: &tile.name,
        glyph: tile.glyph.0,
        walkable: tile.walkable,
        opaque: tile.opaque,
        climbable: tile.climbable,
        colour: tile.colour.to_string(),
        properties: &tile.properties,
    })
}

fn entities(map: &Map) -> impl Iterator<Item = EntityRecord<'_>> {
    map.entities().iter().enumerate().map(|(id, entity)| EntityRecord {
        id,
        kind: entity.kind.name(),
        name: &entity.name,
        x: entity.cell.x,
        y: entity.cell.y,
        element: entity.element,
        key: entity.opened_by.first().copied().filter(|_| entity.kind == EntityKind::Lock),
        opened_by: &entity.opened_by,
        links: &entity.links,
        properties: &entity.properties,
    })
}

/// A JSON object that is being written.
struct Object<W> {
    output: W,
    depth: usize,
    is_empty: bool,
}

impl<W: Write> Object<W> {
    fn begin(mut output: W, depth: usize) -> io::Result<Self> {
        write!(output, "{{")?;
        Ok(Self { output, depth, is_empty: true })
    }

    fn new_line(&mut self, follows_another: bool, depth: usize) -> io::Result<()> {
        write!(self.output, "{}\n{:2$}", if follows_another { "," } else { "" }, "", 2 * depth)
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        self.new_line(!self.is_empty, self.depth)?;
        self.is_empty = false;
        serde_json::to_writer(&mut self.output, key)?;
        write!(self.output, ": ")
    }

    fn value(&mut self, key: &str, value: &impl Serialize) -> io::Result<()> {
        self.key(key)?;
        Ok(serde_json::to_writer(&mut self.output, value)?)
    }

    fn list(&mut self, key: &str, items: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
        self.key(key)?;
        write!(self.output, "[")?;
        let mut has_items = false;
        for item in items {
            self.new_line(has_items, self.depth + 1)?;
            serde_json::to_writer(&mut self.output, &item)?;
            has_items = true;
        }
        if has_items {
            self.new_line(false, self.depth)?;
        }
        write!(self.output, "]")
    }

    fn end(mut self) -> io::Result<W> {
        if !self.is_empty {
            self.new_line(false, self.depth - 1)?;
        }
        write!(self.output, "}}")?;
        Ok(self.output)
    }
}
