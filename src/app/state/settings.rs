//! What the workbench remembers from one start to the next.

use std::path::{Path, PathBuf};

use crate::{
    files::{self, Files},
    params::ron_text,
};
use serde::{Deserialize, Serialize};

const FILE: &str = "settings.ron";
const MOST_RECENT_FILES: usize = 10;
const SCALES: std::ops::RangeInclusive<f32> = 0.7..=2.5;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub is_light: bool,
    pub scale: Option<f32>,
    /// The window's size in the desktop's units, which do not depend on `scale`.
    pub window: Option<(f32, f32)>,
    pub is_maximised: bool,
    pub stack_width: Option<f32>,
    pub inspector_width: Option<f32>,
    pub tables_height: Option<f32>,
    /// Whether the cards of the stack have one line, and whether those that do not run on a floor are hidden.
    pub has_compact_cards: bool,
    pub hides_idle_passes: bool,
    /// The recently opened projects, newest first.
    pub recent: Vec<PathBuf>,
    /// The projects that have been opened since the settings were last saved, oldest first.
    #[serde(skip)]
    opened: Vec<PathBuf>,
    /// The folder for the settings and for unsaved work. Without one, neither is written.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

impl Settings {
    /// A missing or damaged file gives the defaults, since nothing in it is worth an error.
    pub fn load(folder: &Path) -> Self {
        let text = Files::Disk.text(&folder.join(FILE), 1).unwrap_or_default();
        let mut settings: Self = ron_text::deserialize(&text).unwrap_or_default();
        let is_length = |length: &f32| (1.0..=16_384.0).contains(length);
        settings.scale.take_if(|scale| !SCALES.contains(scale));
        settings.window.take_if(|(width, height)| !is_length(width) || !is_length(height));
        for length in
            [&mut settings.stack_width, &mut settings.inspector_width, &mut settings.tables_height]
        {
            length.take_if(|length| !is_length(length));
        }
        Self { folder: Some(folder.into()), ..settings }
    }

    /// Writes the settings. An error is ignored: it costs only the layout, which is not worth
    /// interrupting the designer for.
    pub fn save(&mut self) {
        // Another window may have opened files since this one read the list.
        self.read_recent();
        if let Some(folder) =
            self.folder.as_ref().filter(|folder| std::fs::create_dir_all(folder).is_ok())
        {
            _ = files::write_atomically(&folder.join(FILE), |output| {
                output.write_all(ron_text::write(&*self).as_bytes())
            });
        }
    }

    /// Reads the list of recent files from disk, and puts the files that this window has opened
    /// since on top.
    fn read_recent(&mut self) {
        if let Some(folder) = &self.folder {
            self.recent = Self::load(folder).recent;
        }
        for path in std::mem::take(&mut self.opened) {
            self.put_first(path);
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.opened.push(path.clone());
            self.put_first(path);
        }
    }

    fn put_first(&mut self, path: PathBuf) {
        self.recent.retain(|old| *old != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT_FILES);
    }

    pub fn scale(&self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    pub fn rescale(&mut self, by: f32) {
        self.scale = Some(
            (((self.scale() + by) * 10.0).round() / 10.0).clamp(*SCALES.start(), *SCALES.end()),
        );
    }
}
