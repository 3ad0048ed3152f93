//! A scene for Godot 4.3 or later: tile layers, a node for each entity, an area for each room, and an
//! edge that collides.

mod bodies;
mod entities;
mod tile_set;

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    ExportJob, art_folder,
    escape::for_godot,
    names::{UniqueNames, identifier},
};
use crate::{
    art::{
        Origin, Sprite,
        godot::{TileSetResource, TileSets},
    },
    files::folder_of,
    import::godot_text::PROJECT_FILE,
    level::{Map, PerEntity},
    params::{
        Properties, Property,
        words::{capitalised, joined},
    },
    tiling::{TileLayer, TileMap, Tiler},
};

/// A sheet's image is the resource whose id is this and the sheet's index.
pub const IMAGE_ID: &str = "levelloom_image_";
/// The flags of a tile's alternative that swap its x and y, and mirror it across and down.
const TRANSFORMS: [u16; 3] = [16384, 4096, 8192];

struct SceneWriter<'a> {
    job: &'a ExportJob<'a>,
    map: &'a Map,
    tiles: &'a TileMap,
    /// Whether the atlas was drawn for this export.
    is_drawn: bool,
    /// The designer's TileSet, with its file and all that is in that.
    theirs: Option<(&'a TileSetResource, &'a Path, &'a TileSets)>,
    entity_names: PerEntity<String>,
    /// The scenes that are instanced.
    scenes: Vec<PathBuf>,
}

pub fn write(job: &ExportJob, tiles: &TileMap, output: &mut dyn Write) -> io::Result<()> {
    let (map, output) = (job.level.map(), &mut io::BufWriter::new(output));
    let tiler = Tiler::of(map);
    let theirs = tiler.as_ref().and_then(|tiler| {
        let Origin::Godot(godot) = &tiler.tileset.origin else { return None };
        let mut placed =
            tiles.layers.iter().flat_map(|layer| layer.sprites.values().iter().flatten());
        let owner =
            placed.next().map_or(0, |sprite| godot.sources[usize::from(sprite.sheet)].owner);
        Some((&godot.resources[owner], tiler.tileset.path.as_deref()?, godot))
    });
    let scenes =
        map.entities().iter().filter_map(|it| Some(entities::scene_of(map, it)?.full_path()));
    let scenes = Vec::from_iter(BTreeSet::from_iter(scenes));
    let entity_names = entities::node_names(map, tiler.is_none());
    let writer =
        SceneWriter { job, map, tiles, is_drawn: tiler.is_none(), theirs, entity_names, scenes };

    writeln!(output, "[gd_scene format=4]\n")?;
    writer.write_files(output)?;
    let tile_set = writer.write_tile_set(output)?;
    let bodies = writer.bodies();
    bodies.write_shapes(output)?;
    writeln!(output, "\n[node name=\"Level\" type=\"Node2D\"]")?;
    // Without this, Godot would blur pixel art. A game with a TileSet has made its own choice.
    if !writer.is_drawn && theirs.is_none() {
        writeln!(output, "texture_filter = 1")?;
    }
    writeln!(
        output,
        "metadata/name = {}\nmetadata/seed = \"{}\"",
        for_godot(&job.level.name),
        job.level.seed
    )?;
    let mut names = UniqueNames::without(["Entities", "Rooms", "Edge", "Solid"]);
    for layer in &tiles.layers {
        let name = names.take(&capitalised(&identifier(&layer.name, "layer")));
        writer.write_layer(&name, layer, &tile_set, output)?;
    }
    writeln!(output, "\n[node name=\"Entities\" type=\"Node2D\" parent=\".\"]")?;
    map.entities().keys().try_for_each(|id| writer.write_entity(id, output))?;
    bodies.write_nodes(output)?;
    output.flush()
}

fn value(property: &Property) -> String {
    match property {
        Property::Text(text) => for_godot(text),
        other => other.to_string(),
    }
}

fn dictionary(properties: &Properties) -> String {
    let entries = properties.iter().map(|(name, it)| format!("{}: {}", for_godot(name), value(it)));
    format!("{{{}}}", joined(entries, ", "))
}

impl SceneWriter<'_> {
    /// A file's `res://` path if it is in a Godot project, or else its path from the scene.
    fn path_to(&self, file: &Path) -> String {
        let files = art_folder(self.map).files;
        match files.folder_with(PROJECT_FILE, folder_of(file)) {
            Some(root) => format!("res://{}", files.relative(file, &root)),
            None => self.job.path_to(file),
        }
    }

    /// Our own ids begin with `levelloom`, and so differ from any that are copied.
    fn write_files(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut add = |class: &str, path: String, id: &str| {
            let [class, path, id] = [class, &path, id].map(for_godot);
            writeln!(output, "[ext_resource type={class} path={path} id={id}]")
        };
        let of_markers = BTreeSet::from_iter(
            self.tiles.entities.iter().flatten().map(|it| usize::from(it.sheet)),
        );
        for (index, sheet) in self.tiles.sheets.iter().enumerate() {
            if self.theirs.is_none() || of_markers.contains(&index) {
                let beside = || self.job.image_name(&self.tiles.sheets, index);
                let path = sheet.path.as_ref().map_or_else(beside, |path| self.path_to(path));
                add("Texture2D", path, &format!("{IMAGE_ID}{index}"))?;
            }
        }
        match self.theirs {
            Some((TileSetResource { copy: Some(copy), .. }, ..)) => {
                copy.files
                    .iter()
                    .try_for_each(|it| add(&it.class, self.path_to(&it.path), &it.id))?;
            }
            Some((_, file, _)) => add("TileSet", self.path_to(file), "levelloom_tile_set")?,
            None => {}
        }
        let mut scenes = self.scenes.iter().enumerate();
        scenes.try_for_each(|(index, it)| {
            add("PackedScene", self.path_to(it), &format!("levelloom_scene_{index}"))
        })
    }

    /// The source, the atlas column and row, and the alternative of a sprite.
    fn tile(&self, sprite: Sprite) -> [u16; 4] {
        let sheet = usize::from(sprite.sheet);
        let (column, row) = self.tiles.sheets[sheet].column_and_row(sprite.number);
        let source = self.theirs.map_or(sprite.sheet.into(), |(.., godot)| godot.sources[sheet].id);
        let flags = sprite.orientation.flags().into_iter().zip(TRANSFORMS);
        let alternative = match self.theirs.is_some() && sprite.alternative != 0 {
            true => sprite.alternative.into(),
            false => flags.map(|(is_set, bit)| u16::from(is_set) * bit).sum(),
        };
        [source, column as u16, row as u16, alternative]
    }

    fn write_layer(
        &self,
        name: &str,
        layer: &TileLayer,
        tile_set: &str,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        // A version, and then each cell's place and its tile.
        let mut bytes = vec![0, 0];
        for cell in layer.sprites.grid().cells() {
            if let Some(sprite) = layer.sprites[cell] {
                let numbers = [cell.x as u16, cell.y as u16].into_iter().chain(self.tile(sprite));
                bytes.extend(numbers.flat_map(u16::to_le_bytes));
            }
        }
        writeln!(output, "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]")?;
        if layer.offset != (0, 0) {
            writeln!(output, "position = Vector2({}, {})", layer.offset.0, layer.offset.1)?;
        }
        if layer.opacity != 1.0 {
            writeln!(output, "modulate = Color(1, 1, 1, {})", layer.opacity)?;
        }
        let data = BASE64_STANDARD.encode(bytes);
        writeln!(output, "tile_map_data = PackedByteArray(\"{data}\")\ntile_set = {tile_set}")
    }
}
