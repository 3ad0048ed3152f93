//! One file that holds a project and what it needs of the files that it links. docs/games.md has the format.

mod packing;
mod places;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use super::{Project, ProjectText};
use crate::{Error, Files, files::real_folder};

/// The newest version of the bundle that this release reads, and the one that it writes.
const FORMAT: u32 = 1;
pub const LARGEST_MB: u64 = 256;

#[derive(Deserialize, Serialize)]
struct BundleJson {
    bundle: u32,
    files: BTreeMap<String, BundledBytes>,
    project: String,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum BundledBytes {
    Text(String),
    Base64(String),
}

impl BundledBytes {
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

/// Whether a text is a bundle, or begins like one and so may be a bundle that is cut off.
pub fn is_bundle(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|fields| {
        fields.trim_start().starts_with("\"bundle\"")
            || serde_json::from_str::<Version>(text).is_ok()
    })
}

/// The project in a bundle, which messages call `name`.
pub fn open(name: &Path, text: &str) -> Result<ProjectText, Error> {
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
    let bundle: BundleJson = serde_json::from_str(text).map_err(|it| broken(&it))?;
    let mut files = BTreeMap::<String, Arc<[u8]>>::new();
    for (path, contents) in bundle.files {
        let bytes = contents.into_bytes().map_err(|it| broken(&format!("{path}: {it}")))?;
        files.insert(path, bytes.into());
    }
    ProjectText::unbundled(
        &Files::given(move |path| files.get(path).cloned()),
        bundle.project.as_ref(),
    )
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

    /// The text of a bundle, which holds what generating and exporting need of the project file at
    /// `path` and of the files that it links. This is what `levelloom bundle` writes.
    ///
    /// # Errors
    /// If a file cannot be read, the project is not valid, or the bundle would be over 256 MB.
    pub fn bundle(path: impl AsRef<Path>) -> Result<String, Error> {
        ProjectText::file(path.as_ref())?.bundle()
    }
}

impl ProjectText {
    pub fn bundle(&self) -> Result<String, Error> {
        let refuse = |cause: &str| Error::invalid(format!("cannot bundle {}: {cause}", self.name));
        if self.is_in_memory() {
            return Err(refuse("it comes from a bundle already"));
        }
        let project = self.load()?;
        let folder = real_folder(&self.folder.path).ok_or(refuse("its folder is gone"))?;
        let file = folder.join(Path::new(&self.name).file_name().unwrap_or_default());
        let packed = packing::pack(project, file).map_err(|cause| refuse(&cause.to_string()))?;
        let files = packed.files.into_iter().map(|(name, bytes)| (name, BundledBytes::of(&bytes)));
        let bundle = BundleJson { bundle: FORMAT, files: files.collect(), project: packed.project };
        let text = serde_json::to_string_pretty(&bundle).expect("its keys are all text") + "\n";
        if text.len() as u64 > LARGEST_MB << 20 {
            return Err(refuse(&format!("it would be past the limit of {LARGEST_MB} MB")));
        }
        Ok(text)
    }
}
