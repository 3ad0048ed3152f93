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
}

/// A failure, with a message that names its cause and its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    #[doc(hidden)]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[doc(hidden)]
    pub fn file(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::File, format!("cannot {verb} {}: {cause}", path.display()))
    }
}
