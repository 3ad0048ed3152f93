//! Level JSON and world JSON, streamed with a line for each row and each record. See docs/level-json.md.

use crate::Level;
use std::io::{self, Write};

use serde::Serialize;

use super::{LevelExport, records};

pub fn write(LevelExport { level, .. }: &LevelExport, output: &mut dyn Write) -> io::Result<()> {
    // Writing many small pieces through `dyn` is slow, so they are gathered first.
    let mut output = io::BufWriter::new(output);
    if level.parts.is_empty() {
        write_level(level, &mut output, 1)
    } else {
        write_world(level, &mut output)
    }?;
    writeln!(output)?;
    output.flush()
}

fn write_world(world: &Level, output: &mut impl Write) -> io::Result<()> {
    let mut object = ObjectWriter::begin(output, 1)?;
    object.value("format", &records::FORMAT)?;
    object.value("name", &world.name)?;
    object.value("seed", &world.seed.to_string())?;
    object.value("verdict", &world.verdict())?;
    object.key("levels")?;
    write!(object.output, "[")?;
    for (index, (level, _)) in world.levels().enumerate() {
        object.new_line(index > 0, 2)?;
        write_level(level, object.output, 3)?;
    }
    object.new_line(false, 1)?;
    write!(object.output, "]")?;
    object.value("route", &records::route(world))?;
    object.end().map(drop)
}

fn write_level(level: &Level, output: &mut impl Write, depth: usize) -> io::Result<()> {
    let (map, rooms) = (level.map(), level.analysis.rooms());
    let mut object = ObjectWriter::begin(output, depth)?;
    level.id().map_or(Ok(()), |id| object.value("id", &id))?;
    object.value("format", &records::FORMAT)?;
    object.value("name", &level.name)?;
    object.value("seed", &level.seed.to_string())?;
    object.value("depth", &level.depth)?;
    object.value("grid", &records::grid(map))?;
    object.value("moves", &records::moves(map))?;
    object.value("body", &records::body(map))?;
    records::physics(map).map_or(Ok(()), |physics| object.value("physics", &physics))?;
    records::jump(map).map_or(Ok(()), |jump| object.value("jump", &jump))?;
    records::squeeze(map).map_or(Ok(()), |squeeze| object.value("squeeze", &squeeze))?;
    object.value("width", &map.grid.width)?;
    object.value("height", &map.grid.height)?;
    object.value("verdict", &level.verdict())?;
    object.list("tiles", records::tiles(map))?;
    object.list("cells", records::cells(map))?;
    object.list("regions", records::regions(level))?;
    object.list("region_of", records::region_of(map, rooms))?;
    object.value("links", &rooms.links().collect::<Vec<_>>())?;
    object.value("dead_ends", &rooms.dead_ends)?;
    object.list("entities", records::entities(map))?;
    object.list("elements", records::elements(level))?;
    object.value("route", &records::route(level))?;
    object.key("fields")?;
    let mut fields = ObjectWriter::begin(&mut object.output, depth + 1)?;
    for (name, values) in map.fields() {
        fields.list(name, values.rows())?;
    }
    fields.end()?;
    object.end().map(drop)
}

/// Writes any value as JSON on one line, for other programs' formats.
pub fn write_compact(value: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    let mut output = io::BufWriter::new(output);
    serde_json::to_writer(&mut output, value)?;
    // Dropping the buffer would also flush it, but would hide an error.
    output.flush()
}

/// A JSON object that is being written.
struct ObjectWriter<W> {
    output: W,
    depth: usize,
    is_empty: bool,
}

impl<W: Write> ObjectWriter<W> {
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
