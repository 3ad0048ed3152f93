//! Writes a level for other programs: one file here for each format.

mod json;
mod png;

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{Error, engine::Level, files, grid::Grid, render::Overlays};

/// The choices that apply to pictures.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Pixels a cell. Without it, 16, or fewer if the picture would be very large.
    pub cell_size: Option<u32>,
    pub overlays: Overlays,
}

pub struct Format {
    pub extension: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub is_picture: bool,
    /// Why it cannot hold a level on this grid, if it cannot.
    refusal: fn(Grid, &Options) -> Option<String>,
    write: fn(&Level, &Options, &mut dyn Write) -> io::Result<()>,
}

pub const FORMATS: &[Format] = &[
    Format {
        extension: "json",
        name: "Level JSON",
        about: "Tiles, entities, rooms and links, for a game to load.",
        is_picture: false,
        refusal: |_, _| None,
        write: |level, _, output| json::write(level, output),
    },
    Format {
        extension: "png",
        name: "Picture",
        about: "The whole map as a PNG, at any cell size.",
        is_picture: true,
        refusal: png::refusal,
        write: png::write,
    },
    Format {
        extension: "txt",
        name: "Text",
        about: "A line of glyphs for each row.",
        is_picture: false,
        refusal: |_, _| None,
        write: |level, _, output| write!(output, "{level}"),
    },
];

impl Format {
    /// The format that a path's extension names, if it can be written there.
    pub fn for_target(path: &Path, grid: Grid, options: &Options) -> Result<&'static Self, Error> {
        let refuse = |cause| Error::invalid(format!("cannot export {}: {cause}", path.display()));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(format) = FORMATS.iter().find(|format| format.extension == extension) else {
            let known: Vec<&str> = FORMATS.iter().map(|format| format.extension).collect();
            let fault = match extension.as_str() {
                "" => "it has no extension".into(),
                other => format!("`.{other}` is not a format"),
            };
            return Err(refuse(format!("{fault}; the formats are .{}", known.join(", ."))));
        };
        files::writable_folder_for(path)?;
        format.refusal(grid, options).map_or(Ok(format), |cause| Err(refuse(cause)))
    }

    pub fn refusal(&self, grid: Grid, options: &Options) -> Option<String> {
        (self.refusal)(grid, options)
    }
}

impl Level {
    /// Writes the level in the format that the path's extension names, such as `.json` or `.png`.
    /// A failure leaves any file that was there as it was.
    ///
    /// # Errors
    /// If the extension is unknown, the format cannot hold the level, or the file cannot be written.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.export_with(path.as_ref(), &Options::default())
    }

    pub(crate) fn export_with(&self, path: &Path, options: &Options) -> Result<(), Error> {
        let format = Format::for_target(path, self.map().grid, options)?;
        files::write_atomically(path, |output| (format.write)(self, options, output))
    }
}

pub use png::{cell_size, picture_size};
