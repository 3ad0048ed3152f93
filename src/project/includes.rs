//! Reads the shared files that a project names.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::{Project, Source};
use crate::{Error, passes::SharedFile};

pub const MOST_INCLUDES: usize = 32;

impl Project {
    /// Reads each shared file that has not been read under its present path.
    pub(crate) fn read_includes(&mut self, folder: &Path) {
        for include in self.include.iter_mut().take(MOST_INCLUDES) {
            if include.loaded.as_ref().is_none_or(|(path, _)| *path != include.path) {
                include.loaded = Some((include.path.clone(), read(&folder.join(&include.path))));
            }
        }
    }

    /// An error if `target` is the project's own file, or one that it includes.
    pub(crate) fn refuse_to_overwrite(
        &self,
        own_path: Option<&Path>,
        target: &Path,
    ) -> Result<(), Error> {
        let Ok(real) = target.canonicalize() else { return Ok(()) };
        let is_target = |path: &Path| path.canonicalize().is_ok_and(|path| path == real);
        let folder = own_path.and_then(Path::parent).unwrap_or(Path::new(""));
        if own_path.is_some_and(is_target) {
            return Err(Error::file("write", target, "it is the project"));
        }
        if self.include.iter().any(|include| is_target(&folder.join(&include.path))) {
            return Err(Error::file("write", target, "the project includes it"));
        }
        Ok(())
    }

    /// Keeps the paths pointing at the same files when the project moves to another folder.
    pub(crate) fn rebase_includes(&mut self, from: &Path, to: &Path) {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        for include in
            self.include.iter_mut().filter(|include| Path::new(&include.path).is_relative())
        {
            if let Some((file, folder)) =
                real(&from.join(&include.path)).zip(real(to)).filter(|_| real(from) != real(to))
            {
                include.path = relative(&file, &folder).to_string_lossy().into();
            }
        }
        self.read_includes(to);
    }
}

fn read(path: &Path) -> Result<Arc<SharedFile>, String> {
    // Reading a pipe or a device could wait for ever.
    if !path.is_file() {
        return Err(format!("cannot read {}: there is no such file", path.display()));
    }
    Source::file(path)
        .and_then(|source| source.shared())
        .map(Arc::new)
        .map_err(|error| error.to_string())
}

fn relative(file: &Path, folder: &Path) -> PathBuf {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.into();
    }
    folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir)
        .chain(file.components().skip(shared))
        .collect()
}
