//! The files that a project names: shared definitions, imported maps, art and export targets.

use std::path::{Path, PathBuf};

use super::{DEEPEST, Project};
use crate::{
    Error, Folder,
    files::{real_folder, relative},
    params::{FileLink, Slot, Span, choice, params, visit},
};

params! {
    /// A file that "Export again" writes.
    pub struct ExportTarget {
        /// Relative to the project. `{seed}` stands for the seed, and `{depth}` for the depth.
        [always] path: String = "level.json".into(),
        /// How many seeds, counting up from the project's.
        seeds: u32 = 1 => within(1, 1_000_000),
        /// Writes the starred seeds in place of those.
        starred: bool = false,
        /// The floors to write, if not just the one at the project's depth.
        depths: Option<Span> = None => within(1, DEEPEST).usually(1, 20),
        /// Pixels for each cell of a picture.
        cell_size: Option<u32> = None => within(1, 1024),
        /// Whom a picture is for.
        edition: Edition = Edition::Designer,
        /// Puts a copy of your tileset into a Tiled map, as Phaser needs.
        embed_tileset: bool = false,
        /// Cuts the level into a map, a scene or an LDtk level for each room.
        by_room: bool = false,
    }
}

choice! {
    /// Whom a picture of a level is for.
    #[derive(Copy)]
    pub enum Edition {
        /// Shows everything.
        Designer,
        /// Leaves out monsters, keys, treasure, traps and secret doors.
        Players,
        /// Numbers the rooms in walking order, and lists what each holds. Only an SVG can.
        Keyed,
    }
}

/// Keeps the files that a value names the same when it moves from one folder to another.
pub(super) fn rebase(value: &mut dyn crate::params::Value, from: &Path, to: &Path) {
    visit(value, &mut |_, _, slot| {
        if let Slot::File(link) = slot
            && link.names_a_file()
        {
            *link.path_mut() = relative(&from.join(&*link.path_mut()), to);
        }
    });
}

impl Project {
    /// Calls `each` with every parameter that names a file, wherever it is declared.
    fn visit_links(&mut self, each: &mut dyn FnMut(&mut dyn FileLink)) {
        visit(self, &mut |_, _, slot| {
            if let Slot::File(link) = slot {
                each(*link);
            }
        });
    }

    /// Reads each file that has not been read under its present path. The project must be within
    /// its limits.
    pub(crate) fn read_links(&mut self, folder: &Path) {
        self.read_links_in(&Folder::on_disk(folder));
    }

    pub(super) fn read_links_in(&mut self, folder: &Folder) {
        self.visit_links(&mut |link| link.refresh(folder));
    }

    /// Reads every file again, since it may have changed on disk.
    pub(crate) fn reread_links(&mut self, folder: &Path) {
        self.visit_links(&mut |link| link.forget());
        self.read_links(folder);
    }

    /// The folder that the project's files were last read from. The attack file's link stands for all of
    /// them: every project has one, even if it is empty, and all links are refreshed together.
    pub(crate) fn links_folder(&self) -> &Folder {
        self.play.attack_file.folder()
    }

    /// The files that the project reads.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        self.clone().visit_links(&mut |link| paths.extend(link.files()));
        paths
    }

    /// An error if `target` is the project's own file, or one that it reads.
    pub(crate) fn refuse_to_overwrite(
        &self,
        project_path: Option<&Path>,
        target: &Path,
    ) -> Result<(), Error> {
        let Ok(real) = target.canonicalize() else { return Ok(()) };
        let is_target = |path: &Path| path.canonicalize().is_ok_and(|path| path == real);
        let is_read = self.inputs().iter().any(|path| is_target(path));
        match project_path.is_some_and(is_target) {
            true => Err(Error::file("write", target, "it is the project")),
            false if is_read => Err(Error::file("write", target, "the project reads it")),
            false => Ok(()),
        }
    }

    /// Keeps the paths pointing at the same files when the project moves to another folder.
    pub(crate) fn rebase_links(&mut self, from: &Path, to: &Path) {
        if real_folder(from) != real_folder(to) {
            rebase(self, from, to);
            self.exports.iter_mut().for_each(|it| it.path = relative(&from.join(&it.path), to));
        }
        self.read_links(to);
    }
}
