//! Strips an LDtk project down to its definitions and the levels that are imported.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use serde_json::{Value, json, value::RawValue};

use super::{Named, Rename, rename_in};
use crate::{
    Files,
    art::ldtk::ROLE_MARK,
    import::{beside, ldtk::parse, read_text},
};

struct Stripper<'a> {
    path: &'a Path,
    wanted: &'a BTreeSet<usize>,
    /// How many levels have been passed.
    count: usize,
}

pub fn stripped(
    text: &str,
    path: &Path,
    wanted: &BTreeSet<usize>,
    rename: Rename,
) -> Result<String, String> {
    let mut project = Stripper { path, wanted, count: 0 }.world(text)?;
    clear(&mut project, rename);
    Ok(project.to_string())
}

impl Stripper<'_> {
    /// A project or one of its worlds. The levels that go are never parsed, since they may be very many.
    fn world(&mut self, text: &str) -> Result<Value, String> {
        let mut world = json!({});
        for (key, value) in parse::<BTreeMap<String, &RawValue>>(text)? {
            let items = || parse::<Option<Vec<&RawValue>>>(value.get());
            world[&key] = match key.as_str() {
                "levels" => self.levels(&items()?.unwrap_or_default())?,
                "worlds" => (items()?.into_iter().flatten())
                    .map(|world| self.world(world.get()))
                    .collect::<Result<_, _>>()?,
                _ => parse(value.get())?,
            };
        }
        Ok(world)
    }

    /// The wanted levels. One that has a file of its own is brought in.
    fn levels(&mut self, all: &[&RawValue]) -> Result<Value, String> {
        let numbered = (self.count..).zip(all);
        self.count += all.len();
        let whole = |(_, level): (usize, &&RawValue)| {
            let level: Value = parse(level.get())?;
            match level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null()) {
                Some(name) => parse(&read_text(&Files::Disk, &beside(self.path, name))?),
                None => Ok(level),
            }
        };
        let mut levels: Vec<Value> = numbered
            .filter(|(index, _)| self.wanted.contains(index))
            .map(whole)
            .collect::<Result<_, String>>()?;
        for level in levels.iter_mut().filter_map(Value::as_object_mut) {
            level.insert("externalRelPath".into(), Value::Null);
        }
        Ok(levels.into())
    }
}

/// Empties what only the editor or the levels that have gone need, and renames the paths.
fn clear(part: &mut Value, rename: Rename) {
    match part {
        Value::Array(items) => items.iter_mut().for_each(|item| clear(item, rename)),
        Value::Object(keys) => {
            let holds_paths = keys
                .get("__type")
                .and_then(Value::as_str)
                .is_some_and(|it| it.contains("FilePath"));
            for (key, value) in keys {
                match key.as_str() {
                    "doc" if value.as_str().is_some_and(|doc| doc.starts_with(ROLE_MARK)) => {}
                    "doc" | "tutorialDesc" | "backupRelPath" | "cachedPixelData" | "bgRelPath"
                    | "__bgPos" | "pngFilePattern" => *value = Value::Null,
                    "toc" | "customCommands" | "savedSelections" | "__neighbours" => {
                        *value = json!([]);
                    }
                    "externalLevels" => *value = json!(false),
                    "relPath" | "__tilesetRelPath" => rename_in(value, Named::Image, rename),
                    "externalRelPath" => rename_in(value, Named::Other, rename),
                    "__value" | "realEditorValues" | "defaultOverride" if holds_paths => {
                        rename_values(value, rename)
                    }
                    _ => clear(value, rename),
                }
            }
        }
        _ => {}
    }
}

/// Renames the paths that a field holds, as games read them or as the editor keeps them.
fn rename_values(part: &mut Value, rename: Rename) {
    match part {
        Value::Array(items) => items.iter_mut().for_each(|item| rename_values(item, rename)),
        Value::Object(keys) => {
            keys.get_mut("params").into_iter().for_each(|it| rename_values(it, rename))
        }
        path => rename_in(path, Named::Other, rename),
    }
}
