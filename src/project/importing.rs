//! Starts a project from another tool's map.

use std::path::Path;

use super::{Node, Project};
use crate::{
    Error,
    import::Imported,
    level::TileSet,
    params::{Link, Linked},
    passes::{AnyPass, Import, Library, Thing},
};

impl Project {
    /// A project of a map's size, grid and tiles that imports it.
    #[doc(hidden)]
    pub fn importing(path: &Path) -> Result<Self, Error> {
        let mut file = Linked::<Imported>::new(path.to_string_lossy());
        file.refresh(Path::new(""));
        let imported = file.file().map_err(Error::invalid)?.clone();
        let grid = imported.cells.grid();
        let tiles = imported.sources.iter().filter_map(|source| source.tile.clone());
        let mut project = Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            grid: grid.kind,
            size: (grid.width as u32, grid.height as u32),
            moves: imported.moves.clone().unwrap_or_default(),
            tiles: tiles
                .filter(|tile| !["wall", "floor"].contains(&tile.name.as_str()))
                .take(TileSet::MOST - 2)
                .collect(),
            ..Self::default()
        };
        for item in project.tiles.iter().filter_map(|tile| tile.needs.clone()) {
            if Library::default().all_items().chain(&project.items).all(|known| known.name != item)
            {
                project.items.push(Thing { name: item, ..Thing::default() });
            }
        }
        for pass in [
            AnyPass::Import(Import { file, mapping: Vec::new() }),
            AnyPass::StartAndExit(Default::default()),
        ] {
            project.passes.push(Node { id: project.unused_id(&pass), pass, ..Node::default() });
        }
        project.validate().map_err(|error| {
            Error::invalid(format!("cannot import {}: {error}", path.display()))
        })?;
        Ok(project)
    }
}
