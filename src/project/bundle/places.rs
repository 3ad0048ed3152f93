//! Gives each file its path in a bundle, so that no path says where the designer keeps their work.
//!
//! Files keep their places relative to each other, since an export names a tileset by that. Only a file
//! that lies far from the project moves, into a numbered folder beside it.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use crate::{
    files::{folder_of, real_folder, relative_by_name, simplified},
    import::godot_text::PROJECT_FILE,
};

const MOVED_FOLDER: &str = "linked";
/// The folders that hold one folder for each user of a computer.
const USERS_FOLDERS: [&str; 2] = ["home", "Users"];

#[derive(Clone)]
pub struct Place {
    /// The absolute path on disk.
    pub file: PathBuf,
    /// The path in the bundle, before the folders that all files share are taken off its front.
    pub name: PathBuf,
    is_moved: bool,
}

impl Place {
    /// The path by which this file names another in the bundle.
    pub fn path_to(&self, other: &Self) -> String {
        relative_by_name(&other.name, folder_of(&self.name))
    }

    /// The place of a file that lies within `folder`, as this one does.
    fn neighbour(&self, folder: &Path, file: &Path) -> Option<Self> {
        let depth = self.file.strip_prefix(folder).ok()?.components().count();
        let name = self.name.ancestors().nth(depth)?.join(file.strip_prefix(folder).ok()?);
        Some(Self { file: file.into(), name, is_moved: self.is_moved })
    }

    /// The name in the bundle of `project.godot`, if this file is in a Godot project.
    pub fn godot_project(&self) -> Option<PathBuf> {
        let root = godot_root(&self.file)?;
        Some(self.neighbour(root, &root.join(PROJECT_FILE))?.name)
    }
}

pub struct BundlePlaces {
    pub project: Place,
    known: BTreeMap<PathBuf, Place>,
    /// Each folder that has moved, and its name.
    moved: BTreeMap<PathBuf, PathBuf>,
}

impl BundlePlaces {
    /// `project` is the absolute path of the project's file.
    pub fn around(project: PathBuf) -> Self {
        let project = Place { name: without_root(&project).1, file: project, is_moved: false };
        Self { project, known: BTreeMap::new(), moved: BTreeMap::new() }
    }

    /// The place of the file that `from` names by a path. The file need not exist.
    pub fn of(&mut self, from: &Place, path: &str) -> Place {
        let (file, has_other_folders) = located(folder_of(&from.file), path);
        if let Some(known) = self.known.get(&file) {
            return known.clone();
        }
        let is_absolute = Path::new(path).has_root() || path.contains(":/");
        let is_far = is_absolute
            || has_other_folders
            || from.is_moved
            || passes_a_user(&self.project.file, &file);
        let neighbour = |known: &Place| known.neighbour(home_of(&known.file), &file);
        let place = match neighbour(&self.project).or_else(|| neighbour(from)) {
            Some(place) => place,
            None if is_far => self.moved_place(&file),
            None => Place { name: without_root(&file).1, file: file.clone(), is_moved: false },
        };
        self.known.insert(file, place.clone());
        place
    }

    fn moved_place(&mut self, file: &Path) -> Place {
        let home = home_of(file);
        if !self.moved.contains_key(home) {
            let numbered = (1_usize..).map(|it| Path::new(MOVED_FOLDER).join(it.to_string()));
            let unused = numbered.filter(|it| !self.project.file.with_file_name(it).exists());
            let mut names = unused.map(|it| self.project.name.with_file_name(it));
            self.moved.insert(home.into(), names.nth(self.moved.len()).expect("it has no end"));
        }
        let name = self.moved[home].join(file.strip_prefix(home).unwrap_or(file));
        Place { file: file.into(), name, is_moved: true }
    }
}

/// Splits an absolute path into its root, such as `/` or `C:\`, and the rest.
fn without_root(path: &Path) -> (PathBuf, PathBuf) {
    path.components().partition(|part| matches!(part, Component::Prefix(_) | Component::RootDir))
}

fn godot_root(file: &Path) -> Option<&Path> {
    folder_of(file).ancestors().find(|folder| folder.join(PROJECT_FILE).is_file())
}

/// The folder whose files stay together with this one.
fn home_of(file: &Path) -> &Path {
    godot_root(file).unwrap_or(folder_of(file))
}

/// The absolute path of a file, with no `..` in it. It goes through symbolic links as the designer's
/// path does, unless it would then mean something else. The flag says whether the links were resolved.
fn located(folder: &Path, path: &str) -> (PathBuf, bool) {
    let named = folder.join(path);
    let (root, rest) = without_root(&named);
    let plain = root.join(simplified(&rest));
    let real = real_folder(folder_of(&named)).zip(named.file_name()).map(|it| it.0.join(it.1));
    let is_misleading = |real: &PathBuf| {
        real_folder(folder_of(&plain)).as_deref() != real.parent()
            || godot_root(&plain).is_none() && godot_root(real).is_some()
    };
    real.filter(is_misleading).map_or((plain, false), |real| (real, true))
}

/// Whether the way from one file to another leads through the root, or into or out of a user's folder.
fn passes_a_user(a: &Path, b: &Path) -> bool {
    let shared = a.components().zip(b.components()).take_while(|(a, b)| a == b).count();
    let names_a_user = |file: &Path| {
        let folders = folder_of(folder_of(file)).iter().skip(shared.saturating_sub(1));
        folders.into_iter().any(|folder| USERS_FOLDERS.iter().any(|it| folder == *it))
    };
    shared <= without_root(a).0.components().count() || names_a_user(a) || names_a_user(b)
}
