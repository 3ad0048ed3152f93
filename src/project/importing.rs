//! Starts a project from another tool's map, and works out how a newly named map is read.

use std::path::Path;

use super::{Node, Project};
use crate::{
    Error, Folder,
    import::{Detected, Imported, quoted, some_of},
    level::{Moves, TileSet},
    params::{FileLink, Linked},
    passes::{AnyPass, Editor, Import, Library, MapFile, Thing},
};

impl Project {
    /// A project that imports a map, with that map's size, grid and tiles.
    #[cfg(any(test, feature = "probes"))]
    pub(crate) fn importing(path: &Path) -> Result<Self, Error> {
        Self::importing_level(path, "").map(|(project, _)| project)
    }

    /// A project that imports the level of this name, or the first if the name is empty, and a line
    /// that says how the map is read.
    pub(crate) fn importing_level(path: &Path, level: &str) -> Result<(Self, String), Error> {
        let refusal = |cause| Error::invalid(format!("cannot import {}: {cause}", path.display()));
        let mut file = Linked::<Imported>::new(path.to_string_lossy());
        file.refresh(&Folder::default());
        let imported = file.file().map_err(Error::invalid)?.clone();
        let Detected { reading, mapping, moves } = imported.detect(level).map_err(refusal)?;
        let map = imported.map(&reading).map_err(refusal)?;
        let own_tiles = map.sources.iter().filter_map(|source| source.tile.clone());
        let tiles =
            TileSet::new(&Default::default(), &[]).with_needed(own_tiles.take(TileSet::MOST));
        let mut project = Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            grid: map.grid().kind,
            size: (map.grid().width as u32, map.grid().height as u32),
            moves: moves.unwrap_or_default(),
            tiles: tiles.all()[2..].into(),
            // An import is there to show what the map holds, even if it cannot be finished.
            require: Some(Vec::new()),
            ..Self::default()
        };
        for item in project.tiles.iter().filter_map(|tile| tile.needs.clone()) {
            if Library::default().all_items().chain(&project.items).all(|known| known.name != item)
            {
                project.items.push(Thing { name: item, ..Thing::default() });
            }
        }
        let import = Import { file, reading, mapping };
        for pass in [AnyPass::Import(import.clone()), AnyPass::StartAndExit(Default::default())] {
            project.passes.push(Node { id: project.unused_id(&pass), pass, ..Node::default() });
        }
        project.validate().map_err(|error| refusal(error.to_string()))?;
        let tiles = project.tile_set();
        let mut summary = import.interpret(&tiles).map_err(|it| refusal(it.message))?.summary();
        if matches!(project.moves, Moves::Platformer(_)) {
            summary += "; a side view, with a platformer's moves";
        }
        let others = imported.maps().filter(|name| *name != import.reading.level);
        if imported.maps().count() > 1 {
            summary += &format!("; other levels: {}", some_of(others.map(quoted)));
        }
        Ok((project, summary))
    }

    /// Works out the settings of each pass and prefab that names another map file than it did before.
    pub(crate) fn detect_new_maps(&mut self, before: &Self) {
        let files = Vec::from_iter(self.map_files().filter(|it| it.file.file().is_ok()));
        if files.is_empty() {
            return;
        }
        let known = Vec::from_iter(before.clone().map_files().map(|it| it.file.path.clone()));
        let new = files.into_iter().filter(|it| !known.contains(&it.file.path));
        new.for_each(|mut map_file| map_file.detect_unless_set());
    }

    pub(super) fn map_files(&mut self) -> impl Iterator<Item = MapFile<'_>> {
        let of_passes = self.passes.iter_mut().filter_map(|node| match node.pass.editor()? {
            Editor::MapFile(map_file) => Some(map_file),
            _ => None,
        });
        of_passes.chain(self.prefabs.iter_mut().map(|prefab| prefab.map_file()))
    }
}
