//! A project's art, as it applies to one level.

use std::sync::Arc;

use super::{Art, ExternalTileset};
use crate::{Folder, params::FileLink};

/// What one level is drawn and exported with. It travels beside the level's map and never in it, so
/// no pass can depend on it. The default is no art at all, which gives the diagram.
#[derive(Debug, Default)]
pub struct LevelArt {
    /// The project's `art`, with the themes of the level's depth applied.
    pub settings: Art,
    /// The tileset or the sheet that `settings` names, if it names one.
    pub tileset: Option<Arc<ExternalTileset>>,
    /// The level's seed, from which variants and decoration are chosen.
    pub seed: u64,
}

impl LevelArt {
    pub fn new(settings: Art, is_hex: bool, seed: u64) -> Self {
        Self { tileset: settings.source(is_hex).ok(), settings, seed }
    }

    /// The folder that the art's files were read from.
    pub fn folder(&self) -> &Folder {
        self.settings.tileset.folder()
    }
}
