//! The one rule for what Levelloom may replace: a file that it wrote, and that has not changed since.

use std::{
    fs::File,
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};

use super::{Draft, Receipt, receipt::fingerprint_of_stream};
use crate::{Error, ErrorKind};

/// What an output may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Overwrite {
    /// Only what Levelloom wrote, and has not changed since.
    #[default]
    Unchanged,
    /// Anything, as the user has said.
    Anything,
}

impl Overwrite {
    pub fn forced(is_forced: bool) -> Self {
        if is_forced { Self::Anything } else { Self::Unchanged }
    }

    /// Refuses to replace somebody's work, unless the user has allowed it.
    pub fn refuse(self, message: String) -> Result<(), Error> {
        match self {
            Self::Unchanged => Err(Error::new(ErrorKind::Protected, message)),
            Self::Anything => Ok(()),
        }
    }
}

/// What a file was written as. Other files may depend on it, so only one of its own kind replaces it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutputKind {
    /// A level, or a survey's report.
    Export,
    /// The image that a tile map's tiles are cut from.
    TileImage,
    /// An LDtk project, in which the rule holds for each level.
    World,
    Bundle,
    Project,
}

impl OutputKind {
    const ALL: [Self; 5] =
        [Self::Export, Self::TileImage, Self::World, Self::Bundle, Self::Project];

    /// The name of its fingerprint in a receipt. Stored receipts rely on these.
    pub fn entry(self) -> &'static str {
        match self {
            Self::Export => "export",
            Self::TileImage => "tile image",
            Self::World => "world",
            Self::Bundle => "bundle",
            Self::Project => "project",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Export => "an export",
            Self::TileImage => "the image of a map's tiles",
            Self::World => "an LDtk project",
            Self::Bundle => "a bundle",
            Self::Project => "a project",
        }
    }

    /// An error if a file of this kind may not take the place of what is at `path`.
    pub fn check(self, path: &Path, overwrite: Overwrite) -> Result<(), Error> {
        match is_at_stake(path, overwrite) {
            true => self.check_against(path, &Receipt::read(path)?),
            false => Ok(()),
        }
    }

    fn check_against(self, path: &Path, receipt: &Receipt) -> Result<(), Error> {
        let found = fingerprint_of_file(path).map_err(|cause| Error::file("read", path, cause))?;
        let cause = match Self::ALL.into_iter().find(|kind| receipt.has(kind.entry(), found)) {
            Some(kind) if kind == self => return Ok(()),
            Some(other) => format!("is {}", other.description()),
            None if Self::ALL.iter().any(|kind| receipt.knows(kind.entry())) => {
                "has changed since Levelloom wrote it".into()
            }
            None => "is a file that Levelloom has no record of writing".into(),
        };
        Overwrite::Unchanged.refuse(format!("{} {cause}", path.display()))
    }
}

/// Whether there is something at `path` that could be lost against the user's will.
fn is_at_stake(path: &Path, overwrite: Overwrite) -> bool {
    overwrite == Overwrite::Unchanged
        && path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

fn fingerprint_of_file(path: &Path) -> io::Result<u64> {
    fingerprint_of_stream(BufReader::with_capacity(1 << 16, File::open(path)?))
}

impl Draft {
    /// The fingerprint of all that has been written so far.
    pub fn fingerprint(&mut self) -> Result<u64, Error> {
        self.read_back(|file| fingerprint_of_stream(BufReader::with_capacity(1 << 16, file)))
    }
}

/// A [`Draft`] that obeys the rule, and gets a receipt.
pub struct Output {
    path: PathBuf,
    kind: OutputKind,
    overwrite: Overwrite,
    draft: Draft,
}

impl Output {
    pub fn begin(path: &Path, kind: OutputKind, overwrite: Overwrite) -> Result<Self, Error> {
        let draft = Draft::new(path)?;
        kind.check(path, overwrite)?;
        Ok(Self { path: path.into(), kind, overwrite, draft })
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.draft.write(write)
    }

    /// Checks the old file again, since it may have been edited while the new one was written.
    pub fn finish(mut self) -> Result<(), Error> {
        let entry = (self.kind.entry().into(), self.draft.fingerprint()?);
        let receipt = Receipt::lock(&self.path)?;
        if is_at_stake(&self.path, self.overwrite) {
            self.kind.check_against(&self.path, &receipt)?;
        }
        receipt.commit(vec![entry], false, || self.draft.finish())
    }

    /// Writes a whole file of text.
    pub fn save(
        path: &Path,
        kind: OutputKind,
        overwrite: Overwrite,
        text: &str,
    ) -> Result<(), Error> {
        let mut output = Self::begin(path, kind, overwrite)?;
        output.write(|output| output.write_all(text.as_bytes()))?;
        output.finish()
    }
}
