//! The text of a project or of a shared file, and where it came from.

use std::path::Path;

use super::bundle;
use crate::{
    Error, Files, Folder,
    files::{extension_of, folder_of, refuse_large},
    import,
};

pub const LARGEST_FILE_MB: u64 = 16;

/// A project's text, and the name by which messages refer to it.
pub struct ProjectText {
    pub(super) name: String,
    text: String,
    /// The folder that the paths in the text are relative to.
    pub(super) folder: Folder,
}

impl ProjectText {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').into(),
            folder: Folder::default(),
        }
    }

    /// A project file on disk, or a bundle.
    pub fn file(path: &Path) -> Result<Self, Error> {
        Self::among(&Files::Disk, path)
    }

    /// A project file among `files`, or a bundle.
    pub fn among(files: &Files, path: &Path) -> Result<Self, Error> {
        match files.text(path, bundle::LARGEST_MB) {
            Ok(text) if bundle::is_bundle(&text) => bundle::open(path, &text),
            Ok(text) => {
                let text = refuse_large(path, text.as_bytes(), LARGEST_FILE_MB).map(|()| text);
                Self::plain(files, path, text)
            }
            unread => Self::plain(files, path, unread),
        }
    }

    /// A project file or a shared file, which is not read as a bundle.
    pub(super) fn unbundled(files: &Files, path: &Path) -> Result<Self, Error> {
        Self::plain(files, path, files.text(path, LARGEST_FILE_MB))
    }

    fn plain(files: &Files, path: &Path, text: Result<String, Error>) -> Result<Self, Error> {
        // A project begins with its name, a bracket or a comment, whatever its file is called.
        let may_be_project = |text: &String| {
            text.trim_start().starts_with(['P', '(', '/']) || text.starts_with("#!")
        };
        let extension = extension_of(path);
        if import::EXTENSIONS.contains(&&*extension)
            && files.has(path)
            && !text.as_ref().is_ok_and(may_be_project)
        {
            let map = path.display();
            return Err(Error::invalid(format!(
                "{map} is a map and not a project; make one of it with `levelloom import {map} -o my.ron`"
            )));
        }
        Ok(Self::new(path.display().to_string(), &text?).beside(files, path))
    }

    fn beside(self, files: &Files, file: &Path) -> Self {
        let (path, project_file) = (folder_of(file).into(), Some(file.into()));
        Self { folder: Folder { files: files.clone(), path, project_file }, ..self }
    }

    pub fn within(self, folder: &Path) -> Self {
        Self { folder: Folder::on_disk(folder), ..self }
    }

    /// Whether the project's linked files are in memory, as those of a bundle are.
    pub fn is_in_memory(&self) -> bool {
        matches!(self.folder.files, Files::Given(_))
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
