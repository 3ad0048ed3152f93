//! Starts a project from another tool's map, and works out how a newly named map is read.

use std::path::{Path, PathBuf};

use super::{Node, Project};
use crate::{
    Error, Folder,
    files::extension_of,
    grid::GridKind,
    import::{
        Detected, Imported, View, ViewChoice, WHOLE_WORLD, feature_tiles, quoted, some_of,
        world_beside,
    },
    level::{Body, TileSet},
    params::{FileLink, Linked},
    passes::{AnyPass, Editor, Import, Library, MapFile, Thing},
};

/// A project that has just been made of a map.
pub(crate) struct NewImport {
    pub project: Project,
    /// A line that says how the map is read.
    pub summary: String,
    pub choice: ViewChoice,
    /// The file of the world that the map is only one level of, if there is one.
    pub world: Option<PathBuf>,
}

impl Project {
    /// A project that imports a map, with that map's size, grid and tiles.
    #[cfg(any(test, feature = "probes"))]
    pub(crate) fn importing(path: &Path) -> Result<Self, Error> {
        Self::importing_level(path, "", None).map(|new| new.project)
    }

    /// Imports the level of this name, or the first if the name is empty, but all of a `.world` file. With no view given, it is judged
    /// from the map.
    pub(crate) fn importing_level(
        path: &Path,
        level: &str,
        view: Option<View>,
    ) -> Result<NewImport, Error> {
        let refusal = |cause| Error::invalid(format!("cannot import {}: {cause}", path.display()));
        let is_world = level.is_empty() && extension_of(path) == "world";
        let level = if is_world { WHOLE_WORLD } else { level };
        let mut file = Linked::<Imported>::new(path.to_string_lossy());
        file.refresh(&Folder::default());
        let imported = file.file().map_err(Error::invalid)?.clone();
        let choice = view.map_or_else(|| imported.judge_view(level), ViewChoice::given);
        let Detected { reading, mapping } = imported.detect(level, choice.view).map_err(refusal)?;
        let map = imported.map(&reading).map_err(refusal)?;
        let features = feature_tiles(&reading, &mapping);
        let is_feature = |name: &String| {
            mapping
                .iter()
                .any(|it| it.source == *name && features.iter().any(|tile| tile.name == it.tile))
        };
        let own_tiles =
            map.sources.iter().filter(|source| source.tile.is_some() && !is_feature(&source.name));
        let own_tiles =
            own_tiles.filter_map(|source| source.tile.clone()).chain(features.iter().cloned());
        let tiles =
            TileSet::new(&Default::default(), &[]).with_needed(own_tiles.take(TileSet::MOST));
        let mut project = Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            grid: map.grid().kind,
            size: (map.grid().width as u32, map.grid().height as u32),
            moves: map.moves.clone().unwrap_or_default(),
            tiles: tiles.all()[2..].into(),
            // An import is there to show what the map holds, even if it cannot be finished.
            require: Some(Vec::new()),
            ..Self::default()
        };
        choice.view.apply_to(&mut project.moves);
        let is_own_view = map.moves.as_ref().is_none_or(|it| View::of(it) == choice.view);
        let is_unusual = |body: &Body| *body != Body::usual_for(&project.moves);
        project.body = map.body.clone().filter(|body| is_own_view && is_unusual(body));
        for item in project.tiles.iter().filter_map(|tile| tile.needs.clone()) {
            if Library::default().all_items().chain(&project.items).all(|known| known.name != item)
            {
                project.items.push(Thing { name: item, ..Thing::default() });
            }
        }
        let import = Import { file, reading, mapping };
        let pass = AnyPass::Import(import.clone());
        project.passes.push(Node { id: project.unused_id(&pass), pass, ..Node::default() });
        project.validate().map_err(|error| refusal(error.to_string()))?;
        let tiles = project.tile_set();
        let mut summary = import.interpret(&tiles).map_err(|it| refusal(it.message))?.summary();
        summary += &format!("; {choice}");
        let others = imported.maps().filter(|name| *name != import.reading.level);
        let is_part = map.levels.is_empty();
        if is_part && imported.maps().count() > 1 {
            summary += &format!("; other levels: {}", some_of(others.map(quoted)));
        }
        let world = match is_part && imported.has_world() {
            true => Some(path.into()),
            false => world_beside(path).map(|name| path.with_file_name(name)),
        };
        Ok(NewImport { project, summary, choice, world })
    }

    /// Gives the project a view's moves, and works out anew how its `Import` passes read their maps.
    pub(crate) fn see_maps_from(&mut self, view: View) {
        if view == View::of(&self.moves) {
            return;
        }
        view.apply_to(&mut self.moves);
        for pass in Node::passes_mut(&mut self.passes) {
            if let AnyPass::Import(import) = pass {
                let level = import.reading.level.clone();
                import.map_file().detect(&level, view);
            }
        }
    }

    /// Works out the settings of each pass and prefab that names another map file than it did before. A
    /// map that the stack begins with also decides the project's view, if that is clear.
    pub(crate) fn detect_new_maps(&mut self, before: &Self) {
        if self.map_files().all(|it| it.file.file().is_err()) {
            return;
        }
        let known = Vec::from_iter(before.clone().map_files().map(|it| it.file.path.clone()));
        let is_new = |it: &MapFile| !known.contains(&it.file.path) && !it.is_set();
        if let Some(Node { pass: AnyPass::Import(import), .. }) = self.passes.first_mut()
            && self.grid == GridKind::Square
            && is_new(&import.map_file())
            && let Ok(imported) = import.file.file()
            && let ViewChoice { view, is_clear: true, .. } = imported.judge_view("")
        {
            view.apply_to(&mut self.moves);
        }
        let view = View::of(&self.moves);
        self.map_files().filter(is_new).for_each(|mut map_file| map_file.detect("", view));
    }

    pub(super) fn map_files(&mut self) -> impl Iterator<Item = MapFile<'_>> {
        let of_groups = self.groups.iter_mut().flat_map(|group| map_files_of(&mut group.passes));
        let of_passes = map_files_of(&mut self.passes).chain(of_groups);
        let of_passes = of_passes
            .chain(self.stacks.iter_mut().flat_map(|stack| map_files_of(&mut stack.passes)));
        of_passes.chain(self.prefabs.iter_mut().map(|prefab| prefab.map_file()))
    }
}

/// The maps that some passes read.
pub(super) fn map_files_of(nodes: &mut [Node]) -> impl Iterator<Item = MapFile<'_>> {
    Node::passes_mut(nodes).into_iter().filter_map(|pass| match pass.editor()? {
        Editor::MapFile(map_file) => Some(map_file),
        _ => None,
    })
}
