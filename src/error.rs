//! The one error type of the public API.

use std::path::Path;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A project, a setting or a request is not valid.
    Invalid,
    /// A file cannot be read or written.
    File,
    /// No attempt met the project's requirements.
    Unmet,
    /// A [`CancelToken`](crate::CancelToken) stopped the generation.
    Cancelled,
    /// An export would replace a file, or a level of an LDtk project, that Levelloom did not write or
    /// that has changed since.
    Protected,
}

/// A failure, with a message that names its cause and its place.
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    placed: Vec<PlacedMessage>,
}

/// The placed messages would only repeat the message.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Error").field("kind", &self.kind).field("message", &self.message).finish()
    }
}

/// A message about one place in a file. Lines and columns count from 1.
#[derive(Clone, Debug)]
pub struct PlacedMessage {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), placed: Vec::new() }
    }

    /// The problems in a file, a line for each, and the number of those that are left out.
    pub(crate) fn in_file(name: &str, placed: Vec<PlacedMessage>, unlisted: usize) -> Self {
        let line = |it: &PlacedMessage| format!("{name}:{}:{}: {}", it.line, it.column, it.message);
        let more = (unlisted > 0).then(|| format!("and {unlisted} more"));
        let message = Vec::from_iter(placed.iter().map(line).chain(more)).join("\n");
        Self { kind: ErrorKind::Invalid, message, placed }
    }

    /// The parts of the message that are about a place in a file.
    pub(crate) fn placed_messages(&self) -> &[PlacedMessage] {
        &self.placed
    }

    /// An error of the kind [`ErrorKind::Invalid`], with which a binding refuses an argument.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn file(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::File, format!("cannot {verb} {}: {cause}", path.display()))
    }
}
