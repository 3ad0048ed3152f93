//! A scene for Godot 4.3 or later: tile layers, a node for each entity, an area for each room, and
//! collision wherever the level is solid.

mod bodies;
mod collision;
mod entities;
mod paths;
mod tile_set;
mod variables;

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};

pub(super) use self::paths::needs_copy;
use self::{collision::Collision, paths::ScenePlace};
use super::{
    LevelExport,
    names::{UniqueNames, identifier},
    objects::{MIDDLE, Objects},
    records,
};
use crate::{
    art::{
        LevelArt, Sprite, TilesetOrigin,
        godot::{TileSetResource, TileSets},
    },
    escape::for_godot,
    grid::{Layer, Point},
    level::{Map, PerEntity},
    params::{
        Properties, Property,
        words::{capitalised, joined},
    },
    tiling::{TileLayer, TileMap},
};

/// A sheet's image is the resource whose id is this and the sheet's index. The Godot add-on relies
/// on that.
const IMAGE_ID: &str = "levelloom_image_";
/// The flags of a tile's alternative that swap its x and y, and mirror it across and down.
const TRANSFORMS: [u16; 3] = [16384, 4096, 8192];

struct SceneWriter<'a> {
    job: &'a LevelExport<'a>,
    map: &'a Map,
    art: &'a LevelArt,
    tiles: &'a TileMap,
    place: ScenePlace<'a>,
    /// The designer's TileSet, with its file and all that is in that.
    theirs: Option<(&'a TileSetResource, &'a Path, &'a TileSets)>,
    objects: Objects<'a>,
    entity_names: PerEntity<String>,
    /// The scenes that are instanced.
    scenes: Vec<PathBuf>,
}

pub fn write(job: &LevelExport, tiles: &TileMap, output: &mut dyn Write) -> io::Result<()> {
    let (map, output) = (job.level.map(), &mut io::BufWriter::new(output));
    let (art, place) = (job.target.art, ScenePlace::of(job.target));
    let theirs = art.tileset.as_deref().and_then(|tileset| {
        let (TilesetOrigin::Godot(godot), false) = (&tileset.origin, tiles.has_diagram) else {
            return None;
        };
        let mut placed =
            tiles.layers.iter().flat_map(|layer| layer.sprites.values().iter().flatten());
        let owner = placed.next().map_or(0, |sprite| godot.sources[sprite.sheet()].owner);
        let file = tileset.path.as_deref()?;
        if place.is_out_of_reach(file) {
            let file = file.display();
            job.warn(format!(
                "{file} lies outside the scene's Godot project, \
                so the scene gets a plain TileSet of its own"
            ));
            return None;
        }
        Some((&godot.resources[owner], file, godot))
    });
    let scenes =
        map.entities().iter().filter_map(|it| Some(entities::scene_of(art, it)?.full_path()));
    let scenes = Vec::from_iter(BTreeSet::from_iter(scenes));
    if let Some(scene) = scenes.iter().find(|scene| place.is_out_of_reach(scene)) {
        let cause =
            format!("{} lies outside the Godot project that it is written to", scene.display());
        return Err(io::Error::other(cause));
    }
    let objects = Objects::of(map, |_| Some(MIDDLE));
    let entity_names =
        entities::node_names(map, &objects, tiles.has_diagram && art.settings.scenes.is_empty());
    SceneWriter { job, map, art, tiles, place, theirs, objects, entity_names, scenes }
        .write(output)?;
    output.flush()
}

fn value(property: &Property) -> String {
    match property {
        Property::Text(text) => for_godot(text),
        Property::List(items) => format!("[{}]", joined(items.iter().map(value), ", ")),
        other => other.to_string(),
    }
}

fn dictionary(properties: &Properties) -> String {
    let entries = properties.iter().map(|(name, it)| format!("{}: {}", for_godot(name), value(it)));
    format!("{{{}}}", joined(entries, ", "))
}

fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    let numbers = corners.into_iter().flat_map(|corner| [corner.x, corner.y]);
    format!("PackedVector2Array({})", joined(numbers, ", "))
}

impl SceneWriter<'_> {
    fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let level = self.job.level;
        let uid = self.place.old_uid().map(|uid| format!(" uid=\"{uid}\"")).unwrap_or_default();
        writeln!(output, "[gd_scene format=4{uid}]\n")?;
        self.write_files(output)?;
        let tile_set = self.write_tile_set(output)?;
        // The tiles of a drawn atlas say what each cell is. Any other art needs a layer for that.
        let cells_set =
            (!self.tiles.has_diagram).then(|| self.write_cells_set(output)).transpose()?;
        let collision = Collision::of(self);
        let bodies = self.bodies(&collision);
        bodies.write_shapes(output)?;
        writeln!(output, "\n[node name=\"Level\" type=\"Node2D\"]")?;
        // Without this, Godot would blur pixel art. A game with a TileSet has made its own choice.
        if self.tiles.sheets.len() > usize::from(self.tiles.has_diagram) && self.theirs.is_none() {
            writeln!(output, "texture_filter = 1")?;
        }
        if let Some(corner) = level.corner {
            let (x, y) = (
                corner.x * self.tiles.cell_size.0 as i32,
                corner.y * self.tiles.cell_size.1 as i32,
            );
            writeln!(output, "position = Vector2({x}, {y})")?;
        }
        level.id().map_or(Ok(()), |id| writeln!(output, "metadata/id = {}", for_godot(id)))?;
        writeln!(output, "metadata/name = {}", for_godot(&level.name))?;
        writeln!(output, "metadata/seed = \"{}\"", level.seed)?;
        let verdict = records::verdict_as_properties(level.verdict());
        for (name, fact) in verdict.iter().chain(&records::character_as_properties(self.map)) {
            writeln!(output, "metadata/{name} = {}", value(fact))?;
        }
        let mut names = UniqueNames::without(["Cells", "Entities", "Rooms", "Edge", "Solid"]);
        bodies.names().for_each(|name| _ = names.take(name));
        for (layer, collides) in self.tiles.layers.iter().zip(&collision.layers_collide) {
            let name = names.take(&capitalised(&identifier(&layer.name, "layer")));
            self.write_layer(&name, layer, &tile_set, output)?;
            // This is written even where it is the default, since a game's own layer may be filled.
            writeln!(output, "collision_enabled = {collides}")?;
        }
        if let Some(cells_set) = cells_set {
            write_tiles("Cells", self.map.cells(), |tile| Some([0, tile.0.into(), 0, 0]), output)?;
            writeln!(output, "tile_set = {cells_set}\nvisible = false")?;
        }
        writeln!(output, "\n[node name=\"Entities\" type=\"Node2D\" parent=\".\"]")?;
        if self.tiles.entities.iter().flatten().any(|it| it.lift > 0.0) {
            writeln!(output, "y_sort_enabled = true")?;
        }
        self.objects.ids().try_for_each(|id| self.write_entity(id, output))?;
        bodies.write_nodes(output)
    }

    /// Our own ids begin with `levelloom`, and so differ from any that are copied.
    fn write_files(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut add = |class: &str, path: String, id: &str| {
            let [class, path, id] = [class, &path, id].map(for_godot);
            writeln!(output, "[ext_resource type={class} path={path} id={id}]")
        };
        let of_markers =
            BTreeSet::from_iter(self.tiles.entities.iter().flatten().map(|it| it.sprite.sheet()));
        for (index, sheet) in self.tiles.sheets.iter().enumerate() {
            if self.theirs.is_none() || of_markers.contains(&index) {
                let beside = || self.job.target.image_name(&self.tiles.sheets, index);
                let path = sheet.path.as_ref().map_or_else(beside, |path| self.place.path_to(path));
                add("Texture2D", path, &format!("{IMAGE_ID}{index}"))?;
            }
        }
        match self.theirs {
            Some((TileSetResource { copy: Some(copy), .. }, ..)) => {
                copy.files
                    .iter()
                    .try_for_each(|it| add(&it.class, self.place.path_to(&it.path), &it.id))?;
            }
            Some((_, file, _)) => add("TileSet", self.place.path_to(file), "levelloom_tile_set")?,
            None => {}
        }
        let mut scenes = self.scenes.iter().enumerate();
        scenes.try_for_each(|(index, it)| {
            add("PackedScene", self.place.path_to(it), &format!("levelloom_scene_{index}"))
        })
    }

    /// The source, the atlas column and row, and the alternative of a sprite.
    fn tile(&self, sprite: Sprite) -> [u16; 4] {
        let sheet = usize::from(sprite.sheet);
        let (column, row) = self.tiles.sheets[sheet].column_and_row(sprite.number);
        let source = self.theirs.map_or(sprite.sheet.into(), |(.., godot)| godot.sources[sheet].id);
        let flags = sprite.orientation.flags().into_iter().zip(TRANSFORMS);
        let alternative = match self.is_transformed(sprite) {
            true => flags.map(|(is_set, bit)| u16::from(is_set) * bit).sum(),
            false => sprite.alternative.into(),
        };
        [source, column as u16, row as u16, alternative]
    }

    /// Whether a sprite's cell must flip or turn it, since its tile does not do so itself.
    fn is_transformed(&self, sprite: Sprite) -> bool {
        let tile = self.theirs.and_then(|(.., godot)| godot.tile(sprite));
        tile.is_none_or(|tile| tile.orientation != sprite.orientation)
    }

    fn write_layer(
        &self,
        name: &str,
        layer: &TileLayer,
        tile_set: &str,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        write_tiles(name, &layer.sprites, |sprite| Some(self.tile(sprite?)), output)?;
        if layer.offset != (0, 0) {
            writeln!(output, "position = Vector2({}, {})", layer.offset.0, layer.offset.1)?;
        }
        if layer.opacity != 1.0 {
            writeln!(output, "modulate = Color(1, 1, 1, {})", layer.opacity)?;
        }
        writeln!(output, "tile_set = {tile_set}")
    }
}

/// Begins a `TileMapLayer`. `tile` gives the source, the atlas column and row, and the alternative.
fn write_tiles<T: Copy>(
    name: &str,
    values: &Layer<T>,
    tile: impl Fn(T) -> Option<[u16; 4]>,
    output: &mut dyn Write,
) -> io::Result<()> {
    // A version, and then each cell's place and its tile.
    let mut bytes = vec![0, 0];
    for cell in values.grid().cells() {
        if let Some(tile) = tile(values[cell]) {
            let numbers = [cell.x as u16, cell.y as u16].into_iter().chain(tile);
            bytes.extend(numbers.flat_map(u16::to_le_bytes));
        }
    }
    writeln!(output, "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]")?;
    writeln!(output, "tile_map_data = PackedByteArray(\"{}\")", BASE64_STANDARD.encode(bytes))
}
