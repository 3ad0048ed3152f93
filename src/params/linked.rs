//! A parameter that names a file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Slot, Value};
use crate::{Files, Folder};

/// A path as a project saves it, so that it holds on every system.
pub fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// What a [`Linked`] parameter reads from its file.
pub trait FileContents: Sized {
    /// The extensions that a file dialog offers.
    const EXTENSIONS: &[&str];

    /// Reads the file. An error is a complete message for the designer, and names the file.
    fn read(files: &Files, path: &Path) -> Result<Self, String>;

    /// The contents that are compiled in under this name, which stands where a path would.
    fn built_in(_name: &str) -> Option<Arc<Self>> {
        None
    }

    /// The other files that these contents were read from, such as a tileset's image.
    fn companions(&self) -> &[PathBuf] {
        &[]
    }
}

/// A path relative to the project, and what was read from it. Only the path is saved.
///
/// Declaring a parameter of this type is all it takes: the project finds it, reads the file before
/// generation, watches it, and keeps the path right when the project moves.
#[derive(Debug)]
pub struct Linked<T> {
    pub path: String,
    /// The folder that the path was relative to at the last refresh.
    folder: Folder,
    /// The path at the last read, and the file's contents or the reason that the read failed.
    loaded: Option<(String, Result<Arc<T>, String>)>,
}

/// A [`Linked`] parameter with the type of its contents erased.
pub trait FileLink {
    fn extensions(&self) -> &'static [&'static str];
    fn path_mut(&mut self) -> &mut String;
    /// The folder that the path was relative to at the last refresh.
    fn folder(&self) -> &Folder;
    /// Whether the path names a file. It may instead be empty, or name something built in.
    fn names_a_file(&self) -> bool;
    /// The file that the path names, and the files that were read with it.
    fn files(&self) -> Vec<PathBuf>;
    /// Reads the file, unless it has been read under its present path.
    fn refresh(&mut self, folder: &Folder);
    /// Makes the next refresh read the file again.
    fn forget(&mut self);
}

impl<T> Linked<T> {
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), folder: Folder::default(), loaded: None }
    }

    pub fn full_path(&self) -> PathBuf {
        self.folder.path.join(&self.path)
    }

    /// The file's contents, or why there are none.
    pub fn file(&self) -> Result<&Arc<T>, &str> {
        self.loaded.as_ref().ok_or("name a file")?.1.as_ref().map_err(String::as_str)
    }
}

impl<T: FileContents> FileLink for Linked<T> {
    fn extensions(&self) -> &'static [&'static str] {
        T::EXTENSIONS
    }

    fn path_mut(&mut self) -> &mut String {
        &mut self.path
    }

    fn folder(&self) -> &Folder {
        &self.folder
    }

    fn names_a_file(&self) -> bool {
        !self.path.is_empty() && T::built_in(&self.path).is_none()
    }

    fn files(&self) -> Vec<PathBuf> {
        let companions = self.file().map_or(&[][..], |contents| contents.companions());
        let own = self.names_a_file().then(|| self.full_path());
        own.into_iter().chain(companions.iter().cloned()).collect()
    }

    fn refresh(&mut self, folder: &Folder) {
        self.folder.clone_from(folder);
        if self.loaded.as_ref().is_none_or(|(path, _)| *path != self.path) {
            // Outside Windows a file's name may hold a backslash, and such a file keeps its name.
            if cfg!(windows) || !self.path.contains('\\') || !folder.files.has(&self.full_path()) {
                self.path = with_slashes(&self.path);
            }
            let path = self.full_path();
            let file = match T::built_in(&self.path) {
                Some(contents) => Ok(contents),
                None if self.path.is_empty() => Err("name a file".into()),
                None if folder.files.has(&path) => T::read(&folder.files, &path).map(Arc::new),
                None => Err(format!("cannot read {}: there is no such file", path.display())),
            };
            self.loaded = Some((self.path.clone(), file));
        }
    }

    fn forget(&mut self) {
        self.loaded = None;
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

/// Projects are compared on every frame, so shared contents are compared by pointer first.
impl<T: PartialEq> PartialEq for Linked<T> {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.file().ok(), other.file().ok());
        self.path == other.path
            && (ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr) || ours == theirs)
    }
}

impl<T: FileContents> Value for Linked<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::File(self)
    }
}
