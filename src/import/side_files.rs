//! The files that a map names: its tilesets, templates and separate levels.

use std::path::{Path, PathBuf};

use super::{limits::Budget, read_text};
use crate::{Files, files::folder_of, params::with_slashes};

const MOST_SIDE_FILES: usize = 4096;

/// The file that another names by a relative path.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    folder_of(file).join(with_slashes(name))
}

/// Reads side files within the limits, and remembers them so that they can be watched.
pub struct SideFiles<'a> {
    pub source: &'a Files,
    pub map: &'a Path,
    paths: Vec<PathBuf>,
    budget: Budget,
}

impl<'a> SideFiles<'a> {
    pub fn of(source: &'a Files, map: &'a Path) -> Self {
        Self { source, map, paths: Vec::new(), budget: Budget::of_bytes("the files that it names") }
    }

    /// Reads the file that `from` calls `name`.
    pub fn read<T>(
        &mut self,
        from: &Path,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, String> {
        let path = beside(from, name);
        if !self.source.has(&path) {
            return Err(format!("it needs the file {name}, which is missing"));
        }
        if self.paths.len() >= MOST_SIDE_FILES {
            return Err(format!("it names more than {MOST_SIDE_FILES} files"));
        }
        let text = read_text(self.source, self.paths.push_mut(path))?;
        self.budget.spend(text.len())?;
        parse(&text).map_err(|cause| format!("{name}: {cause}"))
    }

    /// Reads a map that the file lists, and the files that this names in turn.
    pub fn read_map<T>(
        &mut self,
        name: &str,
        read: fn(&str, &mut SideFiles) -> Result<T, String>,
    ) -> Result<T, String> {
        let (text, path) =
            (self.read(self.map, name, |text| Ok(text.to_owned()))?, beside(self.map, name));
        let mut own = SideFiles {
            source: self.source,
            map: &path,
            paths: Vec::new(),
            budget: self.budget.clone(),
        };
        let map = read(&text, &mut own).map_err(|cause| format!("{name}: {cause}"));
        own.paths.retain(|it| !self.paths.contains(it));
        self.paths.append(&mut own.paths);
        self.budget = own.budget;
        map
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.paths
    }
}
