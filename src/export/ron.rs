//! The level as RON, for games in Rust. Its fields are those of level JSON.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;

use super::{
    LevelExport,
    records::{
        self, ExportedBody, ExportedElement, ExportedEntity, ExportedJump, ExportedPhysics,
        ExportedRegion, ExportedStep, ExportedTile,
    },
};
use crate::{level::RegionId, progression::Verdict};

#[derive(Serialize)]
struct RonLevel<'a> {
    format: u32,
    name: &'a str,
    seed: u64,
    depth: u32,
    grid: String,
    moves: String,
    body: ExportedBody,
    #[serde(skip_serializing_if = "Option::is_none")]
    physics: Option<ExportedPhysics>,
    jump: Option<ExportedJump>,
    #[serde(skip_serializing_if = "Option::is_none")]
    squeeze: Option<bool>,
    width: i32,
    height: i32,
    verdict: Verdict,
    tiles: Vec<ExportedTile<'a>>,
    cells: Vec<Vec<u8>>,
    regions: Vec<ExportedRegion<'a>>,
    region_of: Vec<Vec<i32>>,
    links: Vec<[RegionId; 2]>,
    dead_ends: &'a [Vec<RegionId>],
    entities: Vec<ExportedEntity<'a>>,
    elements: Vec<ExportedElement<'a>>,
    route: Option<Vec<ExportedStep<'a>>>,
    fields: BTreeMap<&'a str, Vec<&'a [f32]>>,
}

pub fn write(job: &LevelExport, output: &mut dyn Write) -> io::Result<()> {
    let (map, rooms) = (job.level.map(), job.level.analysis.rooms());
    let level = RonLevel {
        format: records::FORMAT,
        name: &job.level.name,
        seed: job.level.seed,
        depth: job.level.depth,
        grid: records::grid(map),
        moves: records::moves(map),
        body: records::body(map),
        physics: records::physics(map),
        jump: records::jump(map),
        squeeze: records::squeeze(map),
        width: map.grid.width,
        height: map.grid.height,
        verdict: job.level.verdict(),
        tiles: records::tiles(map).collect(),
        cells: records::cells(map).collect(),
        regions: records::regions(job.level).collect(),
        region_of: records::region_of(map, rooms).collect(),
        links: rooms.links().collect(),
        dead_ends: &rooms.dead_ends,
        entities: records::entities(map).collect(),
        elements: records::elements(job.level).collect(),
        route: records::route(job.level),
        fields: map.fields().map(|(name, values)| (name, values.rows().collect())).collect(),
    };
    let one_record_per_line = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
    ron::Options::default()
        .to_io_writer_pretty(&mut *output, &level, one_record_per_line)
        .map_err(io::Error::other)?;
    writeln!(output)
}
