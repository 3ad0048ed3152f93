//! A Tiled `.world` file, which lists maps with their places.

use std::path::Path;

use serde::Deserialize;

use crate::import::{
    NamedLevel,
    model::{SourceMap, distinguish},
    side_files::SideFiles,
    world::{MOST_LEVELS, Place},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct WorldFile {
    maps: Vec<Entry>,
    patterns: Vec<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// The names of a world's map files.
pub fn map_files(text: &str) -> Vec<String> {
    let maps = serde_json::from_str::<WorldFile>(text).unwrap_or_default().maps;
    maps.into_iter().map(|it| it.file_name).collect()
}

/// Each map is named after its file.
pub fn read(text: &str, files: &mut SideFiles) -> Result<Vec<NamedLevel>, String> {
    let WorldFile { maps, patterns } =
        serde_json::from_str(text).map_err(|cause| format!("it is not a Tiled world: {cause}"))?;
    if !patterns.is_empty() {
        return Err(
            "it finds its maps by `patterns`, which are not read; list them under `maps`".into()
        );
    } else if !(1..=MOST_LEVELS).contains(&maps.len()) {
        return Err(format!("it lists {} maps, and a world has 1 to {MOST_LEVELS}", maps.len()));
    }
    let level = |Entry { file_name, x, y }| {
        let place = Some(Place { sheet: (0, 0), corner: [x, y] });
        let map = files.read_map(&file_name, super::read).map(|map| SourceMap { place, ..map });
        let file = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        (Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into(), map)
    };
    let mut levels: Vec<NamedLevel> = maps.into_iter().map(level).collect();
    distinguish(levels.iter_mut().map(|level| &mut level.0));
    Ok(levels)
}
