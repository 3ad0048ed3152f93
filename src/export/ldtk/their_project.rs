//! Adds levels to the designer's project. Its text is edited in place, so all else stays as it was.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    path::Path,
};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Output, Part, iid,
    level::{Slot, World, tile},
    level_name, schema,
};
use crate::{
    Files, Folder,
    art::ldtk::Definitions,
    engine::Level,
    export::{
        Destination, ForeignFile, art_folder,
        names::{UniqueNames, identifier},
    },
    files::folder_of,
    params::words::listed,
    tiling::Tiler,
};

const LARGEST_FILE_MB: u64 = 256;
/// The least gap between a new level and the others, in pixels.
const GAP: i64 = 64;
/// The most values that an IntGrid layer on a finer grid than ours may need.
const MOST_VALUES: u64 = 1 << 24;

/// The project, or one of its worlds if it has several.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorldFile<'a> {
    iid: Option<String>,
    world_layout: Option<String>,
    world_grid_width: Option<u32>,
    #[serde(borrow)]
    levels: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProjectFile<'a> {
    #[serde(borrow)]
    next_uid: &'a RawValue,
    defs: Definitions,
    #[serde(default)]
    external_levels: bool,
    #[serde(default)]
    default_level_bg_color: String,
    #[serde(default)]
    dummy_world_iid: String,
    #[serde(default, borrow)]
    worlds: Vec<WorldFile<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LevelFile {
    identifier: String,
    iid: String,
    uid: i32,
    world_x: i32,
    world_y: i32,
    world_depth: i32,
    px_wid: i32,
    field_instances: Option<Box<RawValue>>,
}

/// Replacements for parts of a text.
struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    /// Where a part that was borrowed from the text lies in it.
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn replace(&mut self, part: &'a str, new: String) {
        self.changes.push((self.span(part), new));
    }

    fn applied(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| span.start);
        let (mut result, mut done) = (String::new(), 0);
        for (span, new) in self.changes {
            result.extend([&self.text[done..span.start], &new]);
            done = span.end;
        }
        result + &self.text[done..]
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text)
        .map_err(|cause| format!("it cannot be read as an LDtk project: {cause}"))
}

/// The text that levels are added to: the target if it is the project or a copy of it, and else a new copy.
fn host_text(
    folder: &Folder,
    source: &Path,
    path: &Path,
    destination: Destination,
) -> Result<String, String> {
    let read =
        |files: &Files, path| files.text(path, LARGEST_FILE_MB).map_err(|error| error.to_string());
    let original = read(&folder.files, source)?;
    if destination == Destination::Disk && path.exists() {
        let (old, own) = (read(&Files::Disk, path)?, parse::<WorldFile>(&original)?.iid);
        let old_iid = parse::<WorldFile>(&old)?.iid;
        if old_iid == own {
            return Ok(old);
        }
        if ForeignFile::at(path).is_some() {
            return Err(format!(
                "it is another project than {}, whose rules are used",
                source.display()
            ));
        }
    }
    if parse::<ProjectFile>(&original)?.external_levels {
        return Err(format!(
            "{} keeps its levels in files of their own, so export to it and not to a copy",
            source.display()
        ));
    }
    let is_elsewhere = folder.path_from_export(path, source).contains('/');
    let mut edits = Edits { text: &original, changes: Vec::new() };
    if is_elsewhere {
        rebase(
            &mut edits,
            &original,
            &|name| folder.path_from_export(path, &folder_of(source).join(name)),
            4,
        )?;
    }
    Ok(edits.applied())
}

/// Changes the paths in an object, and in those that it holds down to `depth`.
fn rebase<'a>(
    edits: &mut Edits<'a>,
    object: &'a str,
    moved: &dyn Fn(&str) -> String,
    depth: u8,
) -> Result<(), String> {
    for (key, value) in parse::<BTreeMap<String, &RawValue>>(object)? {
        match key.as_str() {
            "relPath" | "bgRelPath" | "externalRelPath" | "__tilesetRelPath" => {
                if let Some(name) = parse::<Option<String>>(value.get())? {
                    edits.replace(value.get(), serde_json::json!(moved(&name)).to_string());
                }
            }
            "defs" if depth > 0 => rebase(edits, value.get(), moved, depth - 1)?,
            "worlds" | "levels" | "layerInstances" | "tilesets" | "externalEnums" if depth > 0 => {
                for item in parse::<Option<Vec<&RawValue>>>(value.get())?.unwrap_or_default() {
                    rebase(edits, item.get(), moved, depth - 1)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn with_levels(
    levels: &[&Level],
    source: &Path,
    path: &Path,
    destination: Destination,
) -> Result<Output, String> {
    let text = host_text(&art_folder(levels[0].map()), source, path, destination)?;
    let (project, whole): (ProjectFile, WorldFile) = (parse(&text)?, parse(&text)?);
    let home = project.worlds.first().unwrap_or(&whole);
    let world_iid =
        project.worlds.first().and_then(|it| it.iid.as_ref()).unwrap_or(&project.dummy_world_iid);
    let mut present = Vec::new();
    for world in [&whole].into_iter().chain(&project.worlds) {
        for raw in parse::<Vec<&RawValue>>(world.levels.get())? {
            present.push((raw, parse::<LevelFile>(raw.get())?));
        }
    }
    let mut names = UniqueNames::without(present.iter().map(|it| it.1.identifier.as_str()));
    let mut right = present
        .iter()
        .map(|it| i64::from(it.1.world_x) + i64::from(it.1.px_wid))
        .max()
        .unwrap_or(-GAP);
    let layout = home.world_layout.as_deref().unwrap_or("Free");
    let step =
        if layout == "GridVania" { home.world_grid_width.unwrap_or(1).max(1).into() } else { 1 };
    let mut next_uid: i32 = parse(project.next_uid.get())?;

    let (mut edits, mut added) = (Edits { text: &text, changes: Vec::new() }, Vec::new());
    let (mut files, mut warnings, mut left_out) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for level in levels {
        let Some(tiler) = Tiler::of(level.map()) else { continue };
        let (cell_size, background) = (tiler.cell_size.0, &project.default_level_bg_color);
        refuse_fine_grids(&project.defs, level, cell_size)?;
        let world = World {
            definitions: &project.defs,
            iid: world_iid,
            background,
            cell_size,
            is_ours: false,
        };
        let earlier = present.iter().find(|it| it.1.iid == iid(level, Part::Level));
        let slot = match earlier {
            Some((_, old)) => Slot {
                identifier: old.identifier.clone(),
                uid: old.uid,
                position: Some((old.world_x.into(), old.world_y.into())),
                depth: old.world_depth,
                fields: old.field_instances.clone(),
            },
            None => {
                let left = (right + GAP + step - 1).div_euclid(step) * step;
                right = left + i64::from(level.width() * cell_size);
                next_uid = next_uid.checked_add(1).ok_or("it has no uid left")?;
                Slot {
                    identifier: names.take(&level_name(level)),
                    uid: next_uid - 1,
                    position: Some((left, 0)),
                    depth: 0,
                    fields: None,
                }
            }
        };
        let slot =
            Slot { position: slot.position.filter(|_| !layout.starts_with("Linear")), ..slot };
        let mut made = world
            .level(level, slot, |layer| bake(&tiler, level, layer))
            .map_err(|cause| cause.to_string())?;
        let json =
            |level: &schema::Level| serde_json::to_string(level).map_err(|cause| cause.to_string());
        if project.external_levels {
            let folder = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = format!("{folder}/{}.ldtkl", identifier(&made.identifier, "level"));
            files.push((folder_of(path).join(&name), json(&made)?));
            (made.layer_instances, made.external_rel_path) = (None, Some(name));
        }
        match earlier {
            Some((raw, _)) => edits.replace(raw.get(), json(&made)?),
            None => added.push(json(&made)?),
        }
        left_out.extend(
            level
                .entities()
                .iter()
                .filter(|it| world.home_of(level, it).is_none())
                .map(|it| format!("`{}`", it.name)),
        );
        let unruled = tiler.layers.iter().filter(|it| tiler.auto_layer(it).is_none());
        warnings.extend(unruled.map(|it| {
            format!("the layer `{}` is left out, since LDtk's own rules place the tiles", it.name)
        }));
    }
    if !added.is_empty() {
        let inside = home.levels.get().trim_end_matches(']').trim_end();
        let line_break = if text.contains("\r\n") { "\r\n\t\t" } else { "\n\t\t" };
        let comma = if inside == "[" { "" } else { "," };
        edits.replace(
            &inside[inside.len()..],
            format!("{comma}{line_break}{}", added.join(&format!(",{line_break}"))),
        );
        edits.replace(project.next_uid.get(), next_uid.to_string());
    }
    if !left_out.is_empty() {
        let names = listed(left_out);
        warnings.insert(format!(
            "{} has no entity for {names}, so those are left out; name one in `art.classes`",
            source.display()
        ));
    }
    files.insert(0, (path.into(), edits.applied()));
    Ok(Output { files, sheets: Vec::new(), warnings: Vec::from_iter(warnings) })
}

fn refuse_fine_grids(
    definitions: &Definitions,
    level: &Level,
    cell_size: u32,
) -> Result<(), String> {
    let values = |grid_size: u16| {
        level.map().grid.area() as u64
            * u64::from(cell_size.div_ceil(grid_size.max(1).into())).pow(2)
    };
    match definitions
        .layers
        .iter()
        .find(|it| !it.int_grid_values.is_empty() && values(it.grid_size) > MOST_VALUES)
    {
        Some(layer) => Err(format!(
            "its layer `{}` would have more than {MOST_VALUES} cells",
            layer.identifier
        )),
        None => Ok(()),
    }
}

/// Fills a layer's IntGrid, and adds the tiles that its rules give.
fn bake(tiler: &Tiler, level: &Level, layer: &mut schema::Layer) {
    let (grid, side) = (level.map().grid, layer.grid_size as i32);
    if let Some(values) =
        tiler.int_grid_values(layer.layer_def_uid).filter(|_| layer.grid_size == tiler.cell_size.0)
    {
        layer.int_grid_csv =
            level.map().cells().values().iter().map(|tile| values[usize::from(tile.0)]).collect();
    }
    for ours in &tiler.layers {
        let Some(rules) = tiler.auto_layer(ours).filter(|it| it.uid == layer.layer_def_uid) else {
            continue;
        };
        tiler.place(ours, grid.bounds(), |it| {
            let px = [it.cell.x * side + it.shift.0, it.cell.y * side + it.shift.1];
            let keys = [rules.rules[it.rule].rule.uid, it.cell.y * grid.width + it.cell.x];
            layer.auto_layer_tiles.push(tile(
                tiler.tileset.sheet_of(it.sprite),
                it.sprite,
                px,
                keys,
                it.opacity,
            ));
        });
    }
}
