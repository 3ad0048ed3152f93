//! One file that holds a project and every file that it links. docs/games.md has the format.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use super::{Project, Source};
use crate::{
    Error, Files,
    files::{folder_of, real_folder, simplified},
    import::godot_text::PROJECT_FILE,
};

/// The newest version of the bundle that this release reads, and the one that it writes.
const FORMAT: u32 = 1;
pub const LARGEST_MB: u64 = 256;

#[derive(Deserialize, Serialize)]
struct Bundle {
    bundle: u32,
    files: BTreeMap<String, Contents>,
    project: String,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Contents {
    Text(String),
    Base64(String),
}

impl Contents {
    fn of(bytes: &[u8]) -> Self {
        str::from_utf8(bytes).map_or_else(
            |_| Self::Base64(BASE64_STANDARD.encode(bytes)),
            |it| Self::Text(it.into()),
        )
    }

    fn into_bytes(self) -> Result<Vec<u8>, base64::DecodeError> {
        match self {
            Self::Text(text) => Ok(text.into_bytes()),
            Self::Base64(text) => BASE64_STANDARD.decode(text),
        }
    }
}

#[derive(Deserialize)]
struct Version {
    bundle: u32,
}

/// Whether a file is a bundle, or begins as one does.
pub fn is_bundle(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|fields| {
        fields.trim_start().starts_with("\"bundle\"")
            || serde_json::from_str::<Version>(text).is_ok()
    })
}

/// The project in a bundle, which messages call `name`.
pub fn open(name: &Path, text: &str) -> Result<Source, Error> {
    let name = name.display();
    let broken = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!(
            "{name} is not a whole bundle, as `levelloom bundle` writes it: {cause}"
        ))
    };
    let Version { bundle: version } = serde_json::from_str(text).map_err(|it| broken(&it))?;
    if version > FORMAT {
        return Err(Error::invalid(format!(
            "{name}: bundle format {version} is newer than this release of Levelloom, which reads \
             format {FORMAT}; update Levelloom to open it"
        )));
    }
    let bundle: Bundle = serde_json::from_str(text).map_err(|it| broken(&it))?;
    let mut files = BTreeMap::<String, Arc<[u8]>>::new();
    for (path, contents) in bundle.files {
        let bytes = contents.into_bytes().map_err(|it| broken(&format!("{path}: {it}")))?;
        files.insert(path, bytes.into());
    }
    Source::unbundled(&Files::given(move |path| files.get(path).cloned()), bundle.project.as_ref())
}

impl Project {
    /// Reads and checks a bundle, such as one that `include_str!` has put into a game. No file is
    /// opened.
    ///
    /// # Errors
    /// If the text is not a bundle, or its project is not valid.
    pub fn from_bundle(text: &str) -> Result<Self, Error> {
        open("the text".as_ref(), text.trim_start_matches('\u{feff}'))?.load()
    }

    /// The text of a bundle, which holds the project file at `path` and every file that it links.
    /// This is what `levelloom bundle` writes.
    ///
    /// # Errors
    /// If a file cannot be read, the project is not valid, or the bundle would be over 256 MB.
    pub fn bundle(path: impl AsRef<Path>) -> Result<String, Error> {
        Source::file(path.as_ref())?.bundle()
    }
}

impl Source {
    /// The project is read a second time, in the way that a game will read it, and the files that
    /// this asks for are kept. So no reader has to list what it needs.
    pub fn bundle(&self) -> Result<String, Error> {
        let refuse =
            |cause: &str| Error::invalid(format!("cannot bundle {}: {cause}", self.name()));
        if self.is_in_memory() {
            return Err(refuse("it comes from a bundle already"));
        }
        self.load()?;
        let folder = real_folder(&self.folder().path).ok_or(refuse("its folder is gone"))?;
        let file_name = Path::new(self.name()).file_name().unwrap_or_default();
        let (drive, own_path) = without_root(&folder.join(file_name));

        let found = Arc::new(Mutex::new(vec![(own_path.clone(), self.text().as_bytes().into())]));
        let files = recording(drive, found.clone());
        let project = Self::new(self.name(), self.text()).beside(&files, &own_path).load();
        let project = project.map_err(|error| {
            refuse(&format!("a file is found only by way of a symbolic link's target: {error}"))
        })?;
        // A scene names the game's files from the folder of its Godot project, so that is looked for.
        for input in project.inputs() {
            files.folder_with(PROJECT_FILE, folder_of(&input));
        }

        let found = std::mem::take(&mut *found.lock().unwrap_or_else(PoisonError::into_inner));
        let root = common_root(found.iter().map(|(path, _)| path.as_path()));
        let name_of = |path: &Path| simplified(path.strip_prefix(&root).unwrap_or(path));
        let mut files = BTreeMap::new();
        for (path, bytes) in &found {
            if files.insert(name_of(path), bytes).is_some_and(|other| other != bytes) {
                let name = name_of(path);
                return Err(refuse(&format!(
                    "symbolic links make two different files into {name}"
                )));
            }
        }
        let files = files.into_iter().map(|(name, bytes)| (name, Contents::of(bytes))).collect();
        let bundle = Bundle { bundle: FORMAT, files, project: name_of(&own_path) };
        let text = serde_json::to_string_pretty(&bundle).expect("its keys are all text") + "\n";
        if text.len() as u64 > LARGEST_MB << 20 {
            return Err(refuse(&format!("it would be past the limit of {LARGEST_MB} MB")));
        }
        Ok(text)
    }
}

/// Splits an absolute path into its root, such as `/` or `C:\`, and the rest. Paths that are relative
/// in a project then stay apart from those that are absolute there.
fn without_root(path: &Path) -> (PathBuf, PathBuf) {
    path.components().partition(|part| !matches!(part, Component::Normal(_)))
}

type Found = Vec<(PathBuf, Arc<[u8]>)>;

/// The files below `drive`. Each that is asked for is added to `found`.
fn recording(drive: PathBuf, found: Arc<Mutex<Found>>) -> Files {
    Files::Given(Arc::new(move |path| {
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bytes)) = found.iter().find(|(known, _)| known == path) {
            return Some(bytes.clone());
        }
        let file = Some(drive.join(path)).filter(|file| Files::Disk.has(file))?;
        // Only the place of a Godot project matters, and the game's settings are not ours to copy.
        let bytes = match path.ends_with(PROJECT_FILE) {
            true => Vec::new(),
            false => Files::Disk.bytes(&file, LARGEST_MB).ok()?,
        };
        Some(found.push_mut((path.into(), bytes.into())).1.clone())
    }))
}

/// The deepest folder that no relative path leaves, not even on its way through `..`. The names of
/// the folders above it stay out of the bundle.
fn common_root<'a>(paths: impl Iterator<Item = &'a Path>) -> PathBuf {
    let passed = paths.filter(|path| !path.has_root()).flat_map(|path| {
        let turns = path.ancestors().filter(|it| it.ends_with(".."));
        turns.chain(path.parent()).map(|folder| PathBuf::from(simplified(folder)))
    });
    let shared = |a: PathBuf, b: PathBuf| {
        a.components().zip(b.components()).take_while(|(a, b)| a == b).map(|it| it.0).collect()
    };
    passed.reduce(shared).unwrap_or_default()
}
