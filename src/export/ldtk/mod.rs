//! LDtk 1.5.3: levels that are added to the designer's project, or a project of our own.

mod fields;
mod level;
mod own_project;
mod schema;
mod their_project;

use std::path::{Path, PathBuf};

use super::{Destination, names::identifier};
use crate::{
    Error,
    art::{Origin, Sheet},
    engine::Level,
    level::Map,
    params::words::capitalised,
    random::{scramble, scramble_text},
    tiling::Tiler,
};

/// What an export writes.
pub struct Output {
    /// Each file with its text, the project first.
    pub files: Vec<(PathBuf, String)>,
    /// Those without a file go beside the project.
    pub sheets: Vec<Sheet>,
    pub warnings: Vec<String>,
}

/// The LDtk project that a map takes its art from, if it does.
pub fn their_file(map: &Map) -> Option<PathBuf> {
    let tileset = Tiler::of(map)?.tileset;
    tileset.path.clone().filter(|_| matches!(tileset.origin, Origin::Ldtk(_)))
}

/// One world of some levels of one project.
pub(super) fn world(
    levels: &[&Level],
    path: &Path,
    destination: Destination,
) -> Result<Output, Error> {
    match their_file(levels[0].map()) {
        Some(source) => their_project::with_levels(levels, &source, path, destination),
        None => own_project::with_levels(levels, path).map_err(|cause| cause.to_string()),
    }
    .map_err(|cause| Error::file("write", path, cause))
}

/// Some importers keep a file for each level's name, so the levels of two exports must not share one.
fn level_name(level: &Level) -> String {
    let depth = if level.depth > 1 { format!("_depth_{}", level.depth) } else { String::new() };
    format!("{}_{}{depth}", capitalised(&identifier(&level.name, "level")), level.seed)
}

/// The things of an export that have an `iid`.
#[derive(Clone, Copy)]
enum Part {
    Project,
    World,
    Level,
    Entity(usize),
    Layer(usize),
}

/// A UUID that is the same each time a level is exported. That is how a later export knows the level.
fn iid(level: &Level, part: Part) -> String {
    let number = match part {
        Part::Project => 0,
        Part::World => 1,
        Part::Level => 2,
        Part::Entity(index) => 16 + index as u64,
        Part::Layer(index) => (1 << 40) + index as u64,
    };
    let named = scramble_text(level.seed, &level.name);
    let high = scramble(named).wrapping_add(u64::from(level.depth - 1) << 32);
    format!(
        "{:08x}-{:04x}-4{:03x}-8000-{number:012x}",
        high >> 32,
        high >> 16 & 0xffff,
        high & 0xfff
    )
}
