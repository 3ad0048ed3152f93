//! The files that a project names: shared definitions, imported maps, art and export targets.

use std::path::{Component, Path, PathBuf};

use super::{Node, Project, Source};
use crate::{
    Error,
    import::Imported,
    level::{Picture, TileSet},
    params::{Linked, params},
    passes::{AnyPass, Import},
    rules::Attack,
};

pub const MOST_INCLUDES: usize = 32;

params! {
    /// A file that "Export again" writes.
    pub struct Target {
        /// Relative to the project. `{seed}` stands for the seed.
        [always] path: String = "level.json".into(),
        /// How many seeds, counting up from the project's.
        seeds: u32 = 1 => within(1, 1_000_000),
        /// Pixels for each cell of a picture.
        cell_size: Option<u32> = None => within(1, 1024),
    }
}

impl Project {
    /// A project of a map's size, grid and tiles that imports it.
    #[doc(hidden)]
    pub fn importing(path: &Path) -> Result<Self, Error> {
        let mut file = Linked::new(path.to_string_lossy());
        file.refresh(Path::new(""), Imported::read);
        let imported = file.file().map_err(Error::invalid)?.clone();
        let grid = imported.cells.grid();
        let own = imported.sources.iter().filter_map(|source| source.tile.clone());
        let mut project = Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            grid: grid.kind,
            size: (grid.width as u32, grid.height as u32),
            moves: imported.moves.clone().unwrap_or_default(),
            tiles: own
                .filter(|tile| !["wall", "floor"].contains(&tile.name.as_str()))
                .take(TileSet::MOST - 2)
                .collect(),
            ..Self::default()
        };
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

    /// Reads each file that has not been read under its present path.
    #[doc(hidden)]
    pub fn read_links(&mut self, folder: &Path) {
        let shared = |path: &Path| {
            Source::file(path).and_then(|source| source.shared()).map_err(|error| error.to_string())
        };
        self.include
            .iter_mut()
            .take(MOST_INCLUDES)
            .for_each(|include| include.refresh(folder, shared));
        self.art.iter_mut().for_each(|art| art.image.refresh(folder, Picture::read));
        self.imports().for_each(|file| file.refresh(folder, Imported::read));
        self.play.attack_file.refresh(folder, Attack::read_file);
    }

    #[doc(hidden)]
    pub fn reread_links(&mut self, folder: &Path) {
        self.include.iter_mut().for_each(Linked::forget);
        self.art.iter_mut().for_each(|art| art.image.forget());
        self.imports().for_each(Linked::forget);
        self.play.attack_file.forget();
        self.read_links(folder);
    }

    /// The paths of the files that it reads.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<String> {
        let mut paths = Vec::new();
        self.clone().visit_inputs(|path| paths.push(path.clone()));
        paths
    }

    pub(super) fn imports(&mut self) -> impl Iterator<Item = &mut Linked<Imported>> {
        self.passes.iter_mut().filter_map(|node| match &mut node.pass {
            AnyPass::Import(import) => Some(&mut import.file),
            AnyPass::Wfc(wfc) => Some(&mut wfc.file),
            _ => None,
        })
    }

    /// Calls `each` with the path of every file that the project reads.
    fn visit_inputs(&mut self, mut each: impl FnMut(&mut String)) {
        let mut if_named = |path: &mut String| {
            if !path.is_empty() {
                each(path);
            }
        };
        self.include.iter_mut().for_each(|include| if_named(&mut include.path));
        self.art.iter_mut().for_each(|art| if_named(&mut art.image.path));
        self.imports().for_each(|file| if_named(&mut file.path));
        if_named(&mut self.play.attack_file.path);
    }

    /// An error if `target` is the project's own file, or one that it reads.
    #[doc(hidden)]
    pub fn refuse_to_overwrite(&self, own_path: Option<&Path>, target: &Path) -> Result<(), Error> {
        let Ok(real) = target.canonicalize() else { return Ok(()) };
        let is_target = |path: &Path| path.canonicalize().is_ok_and(|path| path == real);
        let folder = own_path.and_then(Path::parent).unwrap_or(Path::new(""));
        let is_read = self.inputs().iter().any(|path| is_target(&folder.join(path)));
        match own_path.is_some_and(is_target) {
            true => Err(Error::file("write", target, "it is the project")),
            false if is_read => Err(Error::file("write", target, "the project reads it")),
            false => Ok(()),
        }
    }

    /// Keeps the paths pointing at the same files when the project moves to another folder.
    #[doc(hidden)]
    pub fn rebase_links(&mut self, from: &Path, to: &Path) {
        let rebase =
            |path: &mut String| *path = relative(&from.join(&*path), to).to_string_lossy().into();
        if real(from) != real(to) {
            self.visit_inputs(rebase);
            self.exports.iter_mut().for_each(|target| rebase(&mut target.path));
        }
        self.read_links(to);
    }
}

fn real(folder: &Path) -> Option<PathBuf> {
    Path::new(".").join(folder).canonicalize().ok()
}

/// The way from a folder to a file, which need not exist yet. Failing that, the file's full path.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    let real_file =
        file.parent().and_then(real).zip(file.file_name()).map(|(folder, name)| folder.join(name));
    let Some((file, folder)) = real_file.zip(real(folder)) else {
        return std::path::absolute(file).unwrap_or_else(|_| file.into());
    };
    match file.components().zip(folder.components()).take_while(|(a, b)| a == b).count() {
        0 | 1 => file,
        shared => folder
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir)
            .chain(file.components().skip(shared))
            .collect(),
    }
}
