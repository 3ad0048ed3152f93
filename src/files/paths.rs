//! Works out the paths by which one file names another.

use std::path::{Component, Path, PathBuf};

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A file's extension in lower case, which is empty if it has none.
pub fn extension_of(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn real_folder(folder: &Path) -> Option<PathBuf> {
    Path::new(".").join(folder).canonicalize().ok()
}

/// The path of `file` relative to `folder`, or its absolute path if there is no useful relative
/// one. Neither the file nor its own folder need exist.
pub fn relative(file: &Path, folder: &Path) -> String {
    let real = |above: &Path| Some(real_folder(above)?.join(file.strip_prefix(above).ok()?));
    match file.ancestors().skip(1).find_map(real).zip(real_folder(folder)) {
        None => with_slashes(&std::path::absolute(file).unwrap_or_else(|_| file.into())),
        Some((file, folder)) => relative_by_name(&file, &folder),
    }
}

/// Like [`relative`], for paths that hold no links and that need not be on disk.
pub fn relative_by_name(file: &Path, folder: &Path) -> String {
    match file.components().zip(folder.components()).take_while(|(a, b)| a == b).count() {
        0 | 1 if file.has_root() => with_slashes(file),
        shared => {
            let up = folder.components().skip(shared).map(|_| Component::ParentDir);
            with_slashes(&PathBuf::from_iter(up.chain(file.components().skip(shared))))
        }
    }
}

/// The one name of a file in memory: its path with `/` between the parts, and with `.` and `..`
/// worked out.
pub fn simplified(path: &Path) -> String {
    let mut simple = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if simple.file_name().is_some() => _ = simple.pop(),
            // Only Windows knows a drive, but a bundle from there must work on every system.
            Component::Normal(drive) if matches!(drive.as_encoded_bytes(), [_, b':']) => {
                simple = drive.into();
            }
            _ => simple.push(part),
        }
    }
    with_slashes(&simple)
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

#[test]
fn a_path_is_simplified_without_looking_at_the_disk() {
    for (path, simple) in [
        ("./a/b/../c.ron", "a/c.ron"),
        ("a/../../../b", "../../b"),
        ("/art/./x/../t.png", "/art/t.png"),
        ("levels/C:/art/t.png", "C:/art/t.png"),
    ] {
        assert_eq!(simplified(path.as_ref()), simple);
    }
}
