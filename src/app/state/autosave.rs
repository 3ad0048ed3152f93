//! Keeps a copy of unsaved work, to offer back after a crash or a kill.
//!
//! Each window holds a lock beside its copy. The system frees a dead process's locks, so a copy
//! that is not locked was left behind.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::{
    Error,
    files::{self, Files, folder_of},
    params::ron_text,
    project::{Project, ProjectText},
};
use serde::{Deserialize, Serialize};

use super::Document;

const FOLDER: &str = "unsaved";

/// The unsaved work of a window that crashed or was killed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Draft")]
pub struct UnsavedWork {
    pub name: String,
    /// The project's own file, if it has one.
    pub path: Option<PathBuf>,
    pub folder: PathBuf,
    pub text: String,
    #[serde(skip)]
    file: PathBuf,
    #[serde(skip)]
    pub age: Duration,
}

impl UnsavedWork {
    /// The unsaved work in a folder that no running window owns, newest first.
    pub fn find_abandoned(folder: &Path) -> Vec<Self> {
        let read = |file: PathBuf| {
            let lock = File::open(file.with_extension("lock")).ok();
            if file.extension()? != "ron" || lock.is_some_and(|lock| lock.try_lock().is_err()) {
                return None;
            }
            let age = fs::metadata(&file).ok()?.modified().ok()?.elapsed().unwrap_or_default();
            Some(Self {
                age,
                file: file.clone(),
                ..ron_text::deserialize(&Files::Disk.text(&file, 64).ok()?).ok()?
            })
        };
        let entries = fs::read_dir(folder.join(FOLDER)).into_iter().flatten().flatten();
        let mut unsaved: Vec<Self> = entries.filter_map(|entry| read(entry.path())).collect();
        unsaved.sort_by_key(|work| work.age);
        unsaved
    }

    /// A document with this work as an unsaved edit, so that Undo shows what its file holds.
    pub fn restore(&self) -> Result<Document, Error> {
        let mut project = ProjectText::new(&self.name, &self.text).within(&self.folder).open()?;
        let file = self.path.as_deref().and_then(|path| Document::open(path).ok());
        let mut document = file.unwrap_or_else(|| Document::untitled(Project::default()));
        project.rebase_links(&self.folder, &document.folder());
        document.jump_to("restoring", project);
        Ok(document)
    }

    pub fn discard(&self) {
        remove(&self.file);
    }
}

/// Removes an autosave and its lock. Errors are ignored, as the work is then only offered again.
fn remove(file: &Path) {
    _ = fs::remove_file(file);
    _ = fs::remove_file(file.with_extension("lock"));
}

pub struct Autosave {
    file: Option<PathBuf>,
    /// The lock, and the project as it was last copied.
    held: Option<(File, Option<Project>)>,
}

impl Autosave {
    pub fn new(folder: Option<&Path>) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = format!("{}-{now}.ron", std::process::id());
        Self { file: folder.map(|folder| folder.join(FOLDER).join(name)), held: None }
    }

    pub fn is_outdated(&self, document: &Document) -> bool {
        let wanted = Some(&document.project).filter(|_| document.is_unsaved());
        self.file.is_some() && wanted != self.held.as_ref().and_then(|(_, copied)| copied.as_ref())
    }

    pub fn update(&mut self, document: &Document) -> Result<(), Error> {
        let Some(file) = self.file.clone().filter(|_| document.is_unsaved()) else {
            self.clear();
            return Ok(());
        };
        let take_lock = || {
            fs::create_dir_all(folder_of(&file))?;
            let lock = File::create(file.with_extension("lock"))?;
            lock.lock().map(|()| lock)
        };
        let lock = match self.held.take() {
            Some((lock, _)) => lock,
            None => take_lock().map_err(|cause| Error::file("write", &file, cause))?,
        };
        let (_, copied) = self.held.insert((lock, None));
        let absolute =
            |path: &Path| std::path::absolute(path).ok().filter(|path| path.to_str().is_some());
        let work = UnsavedWork {
            name: document.name(),
            path: document.path.as_deref().and_then(absolute),
            folder: absolute(&Path::new(".").join(document.folder())).unwrap_or_default(),
            text: document.project.text(),
            file: file.clone(),
            age: Duration::ZERO,
        };
        files::write_atomically(&file, |output| {
            output.write_all(ron_text::write(&work).as_bytes())
        })?;
        *copied = Some(document.project.clone());
        Ok(())
    }

    pub fn clear(&mut self) {
        if let Some((file, _lock)) = self.file.as_ref().zip(self.held.take()) {
            remove(file);
        }
    }
}
