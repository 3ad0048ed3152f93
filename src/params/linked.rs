//! A parameter that names a file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Param, Slot};

/// A path relative to the project, and what was read from it. Only the path is saved.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Linked<T> {
    pub path: String,
    /// What the path was relative to when it was last refreshed.
    #[serde(skip)]
    pub folder: PathBuf,
    /// The path as it was when it was last read, and the file or why it could not be read.
    #[serde(skip)]
    loaded: Option<(String, Result<Arc<T>, String>)>,
}

impl<T> Linked<T> {
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), folder: PathBuf::new(), loaded: None }
    }

    /// Reads the file, unless it has been read under its present path.
    pub fn refresh(&mut self, folder: &Path, read: impl FnOnce(&Path) -> Result<T, String>) {
        folder.clone_into(&mut self.folder);
        if self.loaded.as_ref().is_none_or(|(path, _)| *path != self.path) {
            let path = folder.join(&self.path);
            // Reading a pipe or a device could wait for ever.
            let file = match path.is_file() {
                true => read(&path).map(Arc::new),
                false if self.path.is_empty() => Err("name a file".into()),
                false => Err(format!("cannot read {}: there is no such file", path.display())),
            };
            self.loaded = Some((self.path.clone(), file));
        }
    }

    /// Has the next refresh read the file anew.
    pub fn forget(&mut self) {
        self.loaded = None;
    }

    /// The file, or why there is none.
    pub fn file(&self) -> Result<&Arc<T>, &str> {
        self.loaded.as_ref().ok_or("name a file")?.1.as_ref().map_err(String::as_str)
    }
}

impl<T> Default for Linked<T> {
    fn default() -> Self {
        Self::new("")
    }
}

impl<T> Clone for Linked<T> {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), folder: self.folder.clone(), loaded: self.loaded.clone() }
    }
}

/// Projects are compared on every frame, so a shared file is not looked into.
impl<T: PartialEq> PartialEq for Linked<T> {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (self.file().ok(), other.file().ok());
        self.path == other.path
            && (own.map(Arc::as_ptr) == others.map(Arc::as_ptr) || own == others)
    }
}

impl<T> Param for Linked<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Text(&mut self.path)
    }
}
