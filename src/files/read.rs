//! Where a project's files come from.

use std::{
    fmt,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::paths::{folder_of, real_folder, relative, relative_by_name, simplified};
use crate::Error;

type ReadFile = dyn Fn(&Path) -> Option<Arc<[u8]>> + Send + Sync;

/// Every reader of a linked file goes through this, so that a game needs no disk.
#[derive(Clone, Default)]
pub enum Files {
    #[default]
    Disk,
    /// A function that gives the bytes of each file that there is.
    Given(Arc<ReadFile>),
}

impl Files {
    /// Files that `read` gives by their [`simplified`] paths.
    pub fn given(read: impl Fn(&str) -> Option<Arc<[u8]>> + Send + Sync + 'static) -> Self {
        Self::Given(Arc::new(move |path| read(&simplified(path))))
    }

    /// Whether there is a regular file. Reading a pipe or a device could wait for ever.
    pub fn has(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Given(read) => read(path).is_some(),
        }
    }

    /// Reads a file of at most `megabytes`.
    pub fn bytes(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>, Error> {
        let failure = |cause: &dyn fmt::Display| Error::file("read", path, cause);
        let mut bytes = Vec::new();
        match self {
            Self::Disk if path.is_dir() => return Err(failure(&"it is a folder")),
            Self::Disk => {
                File::open(path)
                    .and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes))
                    .map_err(|cause| failure(&cause))?;
            }
            Self::Given(read) => {
                bytes = read(path).ok_or_else(|| failure(&"there is no such file"))?.to_vec();
            }
        }
        refuse_large(path, &bytes, megabytes)?;
        Ok(bytes)
    }

    /// Reads a text file of at most `megabytes`, in UTF-8 or in the encoding that its byte-order mark names.
    pub fn text(&self, path: &Path, megabytes: u64) -> Result<String, Error> {
        let bytes = self.bytes(path, megabytes)?;
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = before.split('\n').count();
            let cause = format!("line {line} is not {}; save the file as UTF-8", encoding.name());
            return Err(Error::file("read", path, cause));
        }
        Ok(text.into_owned())
    }

    /// A path that is the same for all paths to one file or folder.
    pub fn real(&self, path: &Path) -> Option<PathBuf> {
        match self {
            Self::Disk => real_folder(path),
            Self::Given(_) => Some(simplified(path).into()),
        }
    }

    /// The nearest folder at or above `folder` that holds a file of this name.
    pub fn folder_with(&self, name: &str, folder: &Path) -> Option<PathBuf> {
        self.real(folder)?.ancestors().find(|it| self.has(&it.join(name))).map(Into::into)
    }

    /// The path of `file` from `folder`.
    pub fn relative(&self, file: &Path, folder: &Path) -> String {
        match self {
            Self::Disk => relative(file, folder),
            Self::Given(_) => {
                relative_by_name(simplified(file).as_ref(), simplified(folder).as_ref())
            }
        }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self, Self::Disk) { "Disk" } else { "Given" })
    }
}

/// The folder that a project's paths are relative to.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    pub files: Files,
    pub path: PathBuf,
    /// The project's own file, if it was loaded from one.
    pub project_file: Option<PathBuf>,
}

impl Folder {
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The path by which an export names one of the project's files. Files in memory have no place
    /// on disk, so an export is then taken to lie beside the project.
    pub fn path_from_export(&self, export: &Path, file: &Path) -> String {
        match self.files {
            Files::Disk => relative(file, folder_of(export)),
            Files::Given(_) => self.files.relative(file, &self.path),
        }
    }
}

pub fn refuse_large(path: &Path, bytes: &[u8], megabytes: u64) -> Result<(), Error> {
    if bytes.len() as u64 > megabytes << 20 {
        let cause = format!("it is larger than the limit of {megabytes} MB");
        return Err(Error::file("read", path, cause));
    }
    Ok(())
}

#[test]
fn text_is_decoded_or_refused_with_its_line() {
    let read = |bytes: &'static [u8]| {
        let files = Files::given(move |_| Some(bytes.into()));
        files.text("map.txt".as_ref(), 1).map_err(|error| error.to_string())
    };
    for bytes in [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"] {
        assert_eq!(read(bytes).unwrap(), "é");
    }
    assert!(read(b"a\ncaf\xe9").unwrap_err().contains("line 2 is not UTF-8"));
    assert!(read(b"\xff\xfe\n\0\0\xd8").unwrap_err().contains("line 2 is not UTF-16LE"));
}
