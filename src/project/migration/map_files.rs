//! Writes out what the reader of a map file worked out for itself in format 1.

use std::collections::{BTreeMap, BTreeSet};

use crate::{import::Mapped, passes::MapFile};

/// Format 1 guessed a table's separator at each read.
pub fn update(map_file: MapFile) {
    if let Some(table) = map_file.file.file().ok().and_then(|it| it.table.as_ref()) {
        map_file.reading.separator = table.likely_separator();
    }
    update_names(map_file);
}

/// Replaces the names that only format 1 had, of a table's levels and of Tiled's tiles.
pub fn update_names(MapFile { file, reading, mapping, .. }: MapFile) {
    let Ok(imported) = file.file() else { return };
    if let Some(table) = &imported.table {
        return table.turn_level_into_header(reading);
    }
    let Ok(map) = imported.map(reading) else { return };
    let by_gid = BTreeMap::from_iter(map.sources.iter().filter_map(|it| Some((it.gid?, &it.name))));
    // `dungeon 17` was the tile 17 of the whole map, if that is in a tileset called `dungeon`. Today it is
    // named like `dungeon:12`, or like `dungeon (2):12` if an earlier tileset has the same name.
    let new_name = |old: &str| {
        let (tileset, gid) = old.rsplit_once(' ')?;
        let name = *by_gid.get(&gid.parse().ok()?)?;
        let rest = name.strip_prefix(tileset)?;
        (rest.starts_with(':') || rest.starts_with(" (")).then_some(name)
    };
    let classes = BTreeSet::from_iter(map.sources.iter().map(|it| &it.name));
    let listed = BTreeSet::from_iter(mapping.iter().map(|it| it.source.clone()));
    for entry in std::mem::take(mapping) {
        let name = new_name(&entry.source);
        if name.is_none() || classes.contains(&entry.source) {
            mapping.push(entry.clone());
        }
        // An entry with today's name went before one with the old name.
        if let Some(name) = name.filter(|name| !listed.contains(*name)) {
            mapping.push(Mapped { source: name.clone(), ..entry });
        }
    }
}
