//! What a game can ask of one generation.

use std::sync::Arc;

use crate::progress::Progress;

/// Stops a generation from another thread. Clones share one flag, which stays set.
///
/// A generation stops within milliseconds. In a program that is built with `panic = "abort"`, it
/// stops when the running pass has ended.
#[derive(Clone, Default)]
pub struct CancelToken(pub(super) Arc<Progress>);

impl CancelToken {
    /// Makes each generation that has this token fail with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.0.cancel();
    }
}

impl std::fmt::Debug for CancelToken {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("CancelToken").field(&self.0.is_cancelled()).finish()
    }
}

/// For [`Project::generate_with`](crate::Project::generate_with). No option changes the level.
#[derive(Clone, Debug, Default)]
pub struct GenerateOptions {
    pub(super) keeps_frames: bool,
    pub(super) cancel: Option<CancelToken>,
}

impl GenerateOptions {
    /// Keeps the generation's [frames](crate::Level::frames), in at most 256 MB.
    #[must_use]
    pub fn with_frames(self) -> Self {
        Self { keeps_frames: true, ..self }
    }

    /// Lets `token` stop the generation.
    #[must_use]
    pub fn cancelled_by(self, token: &CancelToken) -> Self {
        Self { cancel: Some(token.clone()), ..self }
    }
}
