//! Finds the files of a Godot project that are named by a uid or by a class, and not by a path.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{
    gdscript::Script,
    godot_text::{PROJECT_FILE, project_folder, resolve, uid_in_heading, unquoted},
};
use crate::{Files, files::extension_of, import::read_text};

/// How many files and folders of a project are looked at.
const MOST_ENTRIES: usize = 200_000;

/// The files with these extensions in the project that `from` lies in, in a fixed order. Files in
/// memory cannot be listed, but a bundle names every file by its path.
fn files_of_project(
    files: &Files,
    from: &Path,
    extensions: &[&str],
) -> impl Iterator<Item = PathBuf> {
    let root = if let Files::Disk = files { project_folder(files, from) } else { None };
    let is_seen_by_godot = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_ignored = entry.file_type().is_dir() && entry.path().join(".gdignore").exists();
        entry.depth() == 0 || !(is_hidden || is_ignored)
    };
    let entries = root.into_iter().flat_map(move |root| {
        WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_seen_by_godot)
    });
    let paths = entries.take(MOST_ENTRIES).flatten().map(walkdir::DirEntry::into_path);
    paths.filter(|path| extensions.contains(&&*extension_of(path)) && path.is_file())
}

/// The uid that a file gives: a scene or a resource its own, and an `.import` or a `.uid` file that of
/// the file whose name it adds to.
fn uid_in(files: &Files, path: &Path) -> Option<String> {
    let text = read_text(files, Some(path).filter(|path| files.has(path))?).ok()?;
    match extension_of(path).as_str() {
        "uid" => Some(text.trim().into()),
        "import" => text.lines().find_map(|line| line.strip_prefix("uid=")).map(unquoted),
        _ => uid_in_heading(&text).map(String::from),
    }
}

/// Whether a file is there, and is not known by another uid.
pub fn may_have_uid(files: &Files, path: &Path, uid: &str) -> bool {
    let holder = match extension_of(path).as_str() {
        "tscn" | "tres" => path.into(),
        "gd" | "gdshader" | "cs" => path.with_added_extension("uid"),
        _ => path.with_added_extension("import"),
    };
    matches!(files, Files::Given(_))
        || files.has(path) && uid_in(files, &holder).is_none_or(|own| own == uid)
}

pub fn file_with_uid(files: &Files, from: &Path, uid: &str) -> Option<PathBuf> {
    let holders = files_of_project(files, from, &["import", "uid", "tscn", "tres"]);
    let named = holders.filter(|path| uid_in(files, path).as_deref() == Some(uid));
    named
        .map(|holder| match extension_of(&holder).as_str() {
            "import" | "uid" => holder.with_extension(""),
            _ => holder,
        })
        .find(|path| files.has(path))
}

/// The script that has this `class_name`, or that is loaded automatically under this name.
pub fn script_named(files: &Files, from: &Path, name: &str) -> Option<PathBuf> {
    let autoloaded = || {
        let settings = read_text(files, &project_folder(files, from)?.join(PROJECT_FILE)).ok()?;
        let value = settings.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='))?;
        let path = resolve(files, from, unquoted(value.trim()).trim_start_matches('*'));
        Some(path).filter(|path| extension_of(path) == "gd")
    };
    let declares_it = |path: &PathBuf| {
        let text = read_text(files, path).unwrap_or_default();
        text.contains(name) && Script::parse(&text).class_names.iter().any(|it| it == name)
    };
    autoloaded().or_else(|| files_of_project(files, from, &["gd"]).find(declares_it))
}
