//! Writes files whole or not at all.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

use tempfile::NamedTempFile;

use crate::Error;

/// The folder that `path` would be written in, or an error if the write is bound to fail.
pub fn writable_folder_for(path: &Path) -> Result<&Path, Error> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        let cause = format!("the folder {} does not exist", folder.display());
        return Err(Error::file("write", path, cause));
    }
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(Error::file("write", path, "it is a folder")),
        // Finishing a draft would replace the pipe or device with a regular file.
        Ok(old) if !old.is_file() => Err(Error::file("write", path, "it is not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            Err(Error::file("write", path, "it is read-only"))
        }
        _ => Ok(folder),
    }
}

/// Where a path leads through symbolic links, whether or not a file is there yet. It is that file which
/// is written, and not the link.
pub fn link_target(path: &Path) -> Result<PathBuf, Error> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let last = std::iter::successors(Some(path.into()), follow).take(MOST_LINKS).last();
    let last = last.filter(|it| !it.is_symlink());
    last.ok_or_else(|| Error::file("write", path, "its links lead round in a circle"))
}

/// Tries again for up to a second while access is denied. On Windows, a virus scanner or an indexer
/// holds a new file for a moment.
fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for pause in (2..10).map(|power| Duration::from_millis(1 << power)) {
        match attempt() {
            Err(error) if is_held(&error) => thread::sleep(pause),
            result => return result,
        }
    }
    attempt()
}

/// The temporary files of all unfinished drafts, for [`exit_without_drafts`] to remove.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes a draft's temporary file from [`DRAFTS`] when it is dropped.
struct DraftRegistration(PathBuf);

impl Drop for DraftRegistration {
    fn drop(&mut self) {
        if let Ok(mut drafts) = DRAFTS.lock() {
            drafts.retain(|path| *path != self.0);
        }
    }
}

/// Removes every half-written file, and ends the process with `exit`.
pub fn exit_without_drafts(exit: fn(i32) -> !, status: i32) -> ! {
    // The lock is held to the end, so that no other thread begins a draft or reports a lost one.
    let drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    drafts.iter().for_each(|path| _ = fs::remove_file(path));
    exit(status)
}

const DRAFT_PREFIX: &str = ".levelloom-";
const DRAFT_SUFFIX: &str = ".draft";

/// Removes the drafts that a killed process left in a folder. A draft is locked for as long as its
/// process lives. Each folder is listed only once, since a batch may put many files into it.
fn clear_abandoned_drafts(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name
            .to_str()
            .is_some_and(|it| it.starts_with(DRAFT_PREFIX) && it.ends_with(DRAFT_SUFFIX));
        if is_draft
            && entry.file_type().is_ok_and(|it| it.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Creates and locks a draft's file. It is opened like any new file, since a temporary one would be
/// private to its owner.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    _ = file.lock();
    // Another process may have cleared it before it was locked. This error has `tempfile` try again.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// A file that is written beside its target, and takes the target's place only once it is whole.
pub struct Draft {
    /// The path as the caller gave it, for error messages.
    path: PathBuf,
    target: PathBuf,
    output: BufWriter<NamedTempFile>,
    _registration: DraftRegistration,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self, Error> {
        let target = link_target(path)?;
        let folder = writable_folder_for(&target)?;
        clear_abandoned_drafts(folder);
        let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
        let mut names = tempfile::Builder::new();
        let file = names.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(folder, create_locked);
        let output = BufWriter::new(file.map_err(|cause| Error::file("write", path, cause))?);
        let registration = DraftRegistration(output.get_ref().path().into());
        drafts.push(registration.0.clone());
        Ok(Self { path: path.into(), target, output, _registration: registration })
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        write(&mut self.output).map_err(|cause| Error::file("write", &self.path, cause))
    }

    /// Lets `read` read all that has been written. It must read to the end.
    pub fn read_back<T>(&mut self, read: impl FnOnce(&File) -> io::Result<T>) -> Result<T, Error> {
        let result = self.output.rewind().and_then(|()| read(self.output.get_ref().as_file()));
        result.map_err(|cause| Error::file("write", &self.path, cause))
    }

    pub fn finish(self) -> Result<(), Error> {
        let attempt = || {
            let file = self.output.into_inner().map_err(io::IntoInnerError::into_error)?;
            if let Ok(old) = fs::metadata(&self.target) {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
            // The file stays open, and so locked, until it has its new name.
            patiently(|| fs::rename(file.path(), &self.target))
        };
        attempt().map_err(|cause| Error::file("write", &self.path, cause))
    }
}

/// Writes a file through a [`Draft`], so that a failure leaves the old file intact.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let mut draft = Draft::new(path)?;
    draft.write(write)?;
    draft.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.txt");
        fs::write(&path, "old").unwrap();
        let failure = write_atomically(&path, |output| {
            output.write_all(b"half of the new")?;
            Err(io::Error::other("the disk is full"))
        });
        assert!(failure.unwrap_err().to_string().ends_with("level.txt: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn an_abandoned_draft_is_cleared_and_one_in_use_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let [abandoned, in_use, notes] =
            [".levelloom-a1b2c3.draft", ".levelloom-d4e5f6.draft", ".levelloom-backup"]
                .map(|name| folder.path().join(name));
        let _held = create_locked(&in_use).unwrap();
        [&abandoned, &notes].iter().for_each(|path| fs::write(path, "half").unwrap());
        write_atomically(&folder.path().join("level.txt"), |_| Ok(())).unwrap();
        assert_eq!([abandoned, in_use, notes].map(|it| it.exists()), [false, true, true]);
    }

    #[test]
    #[cfg(unix)]
    fn a_pipe_is_not_replaced_by_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.txt");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        let failure = write_atomically(&path, |output| output.write_all(b"new")).unwrap_err();
        assert!(failure.to_string().ends_with("it is not a regular file"));
        assert!(path.exists() && !path.is_file());
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_and_its_target_is_written_even_if_that_is_new() {
        let folder = tempfile::tempdir().unwrap();
        let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("level.txt", &link).unwrap();
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        write_atomically(&link, |output| output.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && fs::read(folder.path().join("level.txt")).unwrap() == b"new");
        assert!(write_atomically(&circle, |_| Ok(())).is_err() && circle.is_symlink());
    }

    #[test]
    fn a_brief_lock_is_waited_out_and_another_failure_is_not() {
        use io::ErrorKind::{PermissionDenied, StorageFull};
        let mut failures = [PermissionDenied, PermissionDenied].into_iter();
        assert!(patiently(|| failures.next().map_or(Ok(()), |it| Err(it.into()))).is_ok());
        let mut failures = [StorageFull].into_iter();
        assert!(patiently(|| failures.next().map_or(Ok(()), |it| Err(it.into()))).is_err());
    }
}
