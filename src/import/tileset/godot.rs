//! The TileSets of a Godot resource or scene: their sources and their terrains.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::{
    godot_atlas::{PiecesBySet, USUAL_TILE, pair, read_atlas},
    godot_text::{GodotFile, Section, unquoted},
};
use crate::{
    Files,
    art::{
        ExternalTileset, TerrainMode, TerrainPiece, TerrainSet, TilesetOrigin,
        godot::{AtlasSource, ExternalResource, ResourceCopy, TileSetResource, TileSets},
    },
    files::extension_of,
    grid::reached,
};

struct TileSetReader<'a> {
    document: &'a GodotFile<'a>,
    tileset: &'a mut ExternalTileset,
    godot: TileSets,
}

pub fn read(
    tileset: &mut ExternalTileset,
    text: &str,
    files: &Files,
    path: &Path,
) -> Result<(), String> {
    let document = GodotFile::parse(text, files, path)?;
    let mut reader = TileSetReader { document: &document, tileset, godot: TileSets::default() };
    let (square, others): (Vec<_>, Vec<_>) = document.tile_sets().partition(|&index| {
        document.sections[index].property("tile_shape").is_none_or(|shape| shape == "0")
    });
    if square.is_empty() && !others.is_empty() {
        return Err("only square tiles are supported, and its `tile_shape` is another".into());
    }
    square.into_iter().try_for_each(|index| reader.tile_set(index))?;
    if reader.godot.resources.is_empty() {
        let linked = document.sections.iter().find(|it| it.attribute("type") == "TileSet");
        return Err(linked.map_or("it holds no TileSet".into(), |it| {
            format!("its TileSet has a file of its own, so name {}", document.file_of(it).display())
        }));
    }
    if reader.godot.sources.is_empty() {
        return Err("it has no atlas whose texture is an image file".into());
    }
    reader.tileset.origin = TilesetOrigin::Godot(reader.godot);
    Ok(())
}

impl GodotFile<'_> {
    /// The indices of the sections that are TileSets.
    pub(in crate::import) fn tile_sets(&self) -> impl Iterator<Item = usize> {
        (0..self.sections.len()).filter(|&index| match self.sections[index].tag {
            "resource" => self.sections[0].attribute("type") == "TileSet",
            tag => tag == "sub_resource" && self.sections[index].attribute("type") == "TileSet",
        })
    }

    /// The first node that uses a TileSet. Its terrain sets are called after that node.
    pub(in crate::import) fn first_user(&self, tile_set: usize) -> Option<&Section<'_>> {
        self.sections.iter().find(|node| {
            node.property("tile_set").is_some_and(|it| self.references(it) == [tile_set])
        })
    }

    /// The indices of a section and of all the resources that it uses, in order.
    pub(in crate::import) fn needed_by(&self, section: usize) -> BTreeSet<usize> {
        reached(section, |index| self.references(self.sections[index].text))
    }
}

impl TileSetReader<'_> {
    fn tile_set(&mut self, index: usize) -> Result<(), String> {
        let document = self.document;
        let section = &document.sections[index];
        let (tile_size, mut pieces) = (pair(section, "tile_size", USUAL_TILE)?, PiecesBySet::new());
        if tile_size.0.min(tile_size.1) == 0 {
            return Err("its `tile_size` is zero".into());
        }
        self.tileset.grid = self.tileset.grid.or(Some(tile_size));
        for &(key, value) in &section.properties {
            let Some(id) = key.strip_prefix("sources/").and_then(|id| id.parse().ok()) else {
                continue;
            };
            let source = document.resource(value).ok_or(format!("source {id} is missing"))?;
            let read = self.source(id, source, tile_size, &mut pieces);
            read.map_err(|cause| format!("source {id}: {cause}"))?;
        }
        let values = BTreeMap::from_iter(section.properties.iter().copied());
        for number in 0.. {
            let Some(mode) = values.get(&*format!("terrain_set_{number}/mode")) else { break };
            let pieces = pieces.remove(&number).unwrap_or_default();
            let mut set = self.terrain_set(index, &values, number, mode, pieces);
            set.grid = Some(tile_size);
            self.tileset.add_set(set)?;
            self.godot.owners.push(self.godot.resources.len());
        }
        let collision_layer =
            |layer| values.get(&*format!("physics_layer_{layer}/collision_layer"))?.parse().ok();
        self.godot.resources.push(TileSetResource {
            copy: (section.tag == "sub_resource").then(|| self.copy_of(index)),
            collision_layers: (0_usize..).map_while(collision_layer).collect(),
        });
        Ok(())
    }

    /// Reads a source, which may have a file of its own.
    fn source(
        &mut self,
        id: u16,
        source: &Section,
        tile_size: (u32, u32),
        pieces: &mut PiecesBySet,
    ) -> Result<(), String> {
        let first_warning = self.tileset.warnings.len();
        let file = (source.tag == "ext_resource").then(|| self.document.file_of(source));
        let tiles = match file.filter(|file| extension_of(file) == "tres") {
            Some(file) => {
                let text = self.tileset.read_companion(self.document.files, &file)?;
                let document = GodotFile::parse(&text, self.document.files, &file)?;
                let source = document.sections.last().ok_or("its file is empty")?;
                read_atlas(self.tileset, &document, source, tile_size, pieces)?
            }
            None => read_atlas(self.tileset, self.document, source, tile_size, pieces)?,
        };
        for warning in &mut self.tileset.warnings[first_warning..] {
            *warning = format!("source {id}: {warning}");
        }
        let owner = self.godot.resources.len();
        self.godot.sources.extend(tiles.map(|tiles| AtlasSource { owner, id, tiles }));
        Ok(())
    }

    fn terrain_set(
        &mut self,
        tile_set: usize,
        values: &BTreeMap<&str, &str>,
        number: usize,
        mode: &str,
        mut pieces: Vec<TerrainPiece>,
    ) -> TerrainSet {
        let mode = match mode {
            "1" => TerrainMode::Corners,
            "2" => TerrainMode::Sides,
            _ => TerrainMode::CornersAndSides,
        };
        let terrain = |index: usize| {
            let value = |key| values.get(&*format!("terrain_set_{number}/terrain_{index}/{key}"));
            Some(unquoted(value("name")?))
        };
        let (terrains, count) = (Vec::from_iter((0..).map_while(terrain)), pieces.len());
        pieces.retain(|piece| {
            piece.around.into_iter().chain(piece.centre).all(|it| usize::from(it) <= terrains.len())
        });
        if pieces.len() < count {
            let warning = format!("the tiles with a terrain that set {number} lacks are left out");
            self.tileset.warnings.push(warning);
        }
        let id = self.document.sections[tile_set].attribute("id");
        let owner = self.document.first_user(tile_set).map(|node| node.attribute("name"));
        let name = match (owner, number) {
            (Some(node), 0) => node,
            (Some(node), _) => format!("{node} {number}"),
            (None, _) => number.to_string(),
        };
        let mut set = TerrainSet::new(name, mode, terrains, pieces);
        set.aliases = vec![number.to_string(), mode.name().into()];
        if !id.is_empty() {
            set.aliases.push(id);
        }
        set
    }

    fn copy_of(&self, tile_set: usize) -> ResourceCopy {
        let sections = &self.document.sections;
        let needed = self.document.needed_by(tile_set);
        let mut copy =
            ResourceCopy { id: sections[tile_set].attribute("id"), ..Default::default() };
        for section in needed.into_iter().map(|index| &sections[index]) {
            if section.tag == "sub_resource" {
                copy.sections += &format!("{}\n\n", section.text);
            } else {
                let (class, id) = (section.attribute("type"), section.attribute("id"));
                copy.files.push(ExternalResource {
                    class,
                    id,
                    path: self.document.file_of(section),
                });
            }
        }
        copy
    }
}
