//! What Levelloom remembers of a file that it wrote, so that it can tell that file from somebody's work.
//!
//! The receipt of `maps/cave.tmx` is `maps/.levelloom/cave.tmx.receipt`. Each file has its own, so
//! that a folder of many exports costs no more for each, and so that receipts do not conflict in git.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    hash::Hasher,
    io::{self, BufRead, Read, Seek, Write},
    path::{Path, PathBuf},
};

use twox_hash::XxHash64;

use super::{folder_of, link_target};
use crate::Error;

const FOLDER: &str = ".levelloom";
/// A longer name would leave no room for the receipt's extension.
const LONGEST_NAME: usize = 240;

/// A hash of some bytes. It leaves out what changes with nobody's work: carriage returns, which git adds
/// and removes, and the heading of a Godot scene, to which the editor adds a uid.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    fingerprint_of_stream(bytes).expect("a slice can always be read")
}

pub(super) fn fingerprint_of_stream(mut input: impl BufRead) -> io::Result<u64> {
    let mut hasher = XxHash64::default();
    if input.fill_buf()?.starts_with(b"[gd_scene ") {
        input.skip_until(b'\n')?;
    }
    loop {
        let bytes = input.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finish());
        } else if bytes.contains(&b'\r') {
            bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.write(part));
        } else {
            hasher.write(bytes);
        }
        let length = bytes.len();
        input.consume(length);
    }
}

/// Named fingerprints: of a whole file, or of its parts, such as the levels of an LDtk project.
#[derive(Default)]
pub struct Receipt {
    entries: BTreeSet<(String, u64)>,
    /// The receipt's own file, if it is locked for writing.
    lock: Option<File>,
}

impl Receipt {
    /// Where the receipt of a file is. A link or a pipe in that place is refused, since it could lead
    /// a write elsewhere or make a read wait for ever.
    fn path_for(file: &Path) -> Result<PathBuf, Error> {
        let target = link_target(file)?;
        let mut name = target.file_name().unwrap_or_default().to_owned();
        if name.len() > LONGEST_NAME {
            name = format!("{:016x}", fingerprint(name.as_encoded_bytes())).into();
        }
        name.push(".receipt");
        let path = folder_of(&target).join(FOLDER).join(name);
        if folder_of(&path).is_symlink() || path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            return Err(Error::file("write", &path, "it is not a regular file in a plain folder"));
        }
        Ok(path)
    }

    /// The receipt of a file, which is empty if it has none.
    pub fn read(file: &Path) -> Result<Self, Error> {
        let path = Self::path_for(file)?;
        let read = File::open(&path).and_then(|mut receipt| {
            // A file system that has no locks must still be usable.
            _ = receipt.lock_shared();
            entries_in(&mut receipt)
        });
        match read {
            Ok(entries) => Ok(Self { entries, lock: None }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(cause) => Err(Error::file("read", &path, cause)),
        }
    }

    /// Like [`Self::read`], but every other writer of that file waits until the receipt is dropped.
    pub fn lock(file: &Path) -> Result<Self, Error> {
        let path = Self::path_for(file)?;
        let open = || {
            fs::create_dir_all(folder_of(&path))?;
            let mut receipt =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            _ = receipt.lock();
            Ok(Self { entries: entries_in(&mut receipt)?, lock: Some(receipt) })
        };
        open().map_err(|cause: io::Error| Error::file("write", &path, cause))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn has(&self, name: &str, fingerprint: u64) -> bool {
        self.entries.contains(&(name.into(), fingerprint))
    }

    /// Whether it has any fingerprint of this name.
    pub fn knows(&self, name: &str) -> bool {
        self.entries.range((name.into(), 0)..=(name.into(), u64::MAX)).next().is_some()
    }

    /// Calls `replace` to put a new file in place, and records that file's `entries`. With
    /// `keeps_others`, the old entries of other names stay. While the file is replaced the receipt
    /// holds the old and the new, so that it is true even if the process is killed.
    pub fn commit(
        mut self,
        entries: Vec<(String, u64)>,
        keeps_others: bool,
        replace: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let names = BTreeSet::from_iter(entries.iter().map(|(name, _)| name.clone()));
        let mut lasting = self.entries.clone();
        lasting.retain(|(name, _)| keeps_others && !names.contains(name));
        lasting.extend(entries.iter().cloned());
        self.entries.extend(entries);
        self.save()?;
        replace()?;
        if self.entries != lasting {
            self.entries = lasting;
            self.save()?;
        }
        Ok(())
    }

    /// Writes in place, since a new file would not have the lock. A receipt that a power cut loses
    /// only makes Levelloom ask before it replaces the file.
    fn save(&mut self) -> Result<(), Error> {
        let mut file = self.lock.as_ref().expect("only a locked receipt is saved");
        let line = |(name, fingerprint): &(String, u64)| format!("{name} {fingerprint:016x}\n");
        let text = String::from_iter(self.entries.iter().map(line));
        (file.rewind())
            .and_then(|()| file.write_all(text.as_bytes()))
            .and_then(|()| file.set_len(text.len() as u64))
            .map_err(|cause| Error::file("write", FOLDER.as_ref(), cause))
    }
}

/// Lines that are no entries, such as the marks of a merge conflict, are passed over.
fn entries_in(receipt: &mut File) -> io::Result<BTreeSet<(String, u64)>> {
    let mut bytes = Vec::new();
    receipt.read_to_end(&mut bytes)?;
    let entry = |line: &str| {
        let (name, fingerprint) = line.rsplit_once(' ')?;
        Some((name.into(), u64::from_str_radix(fingerprint, 16).ok()?))
    };
    Ok(String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect())
}
