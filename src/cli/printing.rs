//! What `levelloom generate` writes to standard output.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use crate::{
    Error, Level,
    engine::Series,
    export::{ExportSubject, Format, Options, missing_pieces},
};

/// Turns each level into the bytes that are printed for it.
pub struct Printer {
    pub format: &'static Format,
    /// The name by which a map would know its image. Its paths start from the current folder.
    name: PathBuf,
    options: Options,
    /// Whether the levels were asked for as a list, even a list of one.
    is_batch: bool,
}

impl Printer {
    /// Refuses what is bound to fail, before any level is generated.
    pub fn new(
        extension: &str,
        subject: ExportSubject,
        options: Options,
        batch: Option<&Series>,
    ) -> Result<Self, Error> {
        let name = PathBuf::from("level").with_extension(extension);
        let format = Format::for_name(&name, subject, &options)?;
        let refuse = |cause: String| Err(Error::invalid(format!("--format {extension}: {cause}")));
        if batch.is_some_and(|it| it.count() > 1) && !matches!(extension, "txt" | "json") {
            return refuse(format!(
                "only txt and json can print several levels; use -o 'level-{{seed}}-{{depth}}.{extension}'"
            ));
        }
        if extension == "world"
            || !format.is_ldtk() && format.divides(subject.largest_level.is_some(), &name, &options)
        {
            return refuse(format!(
                "it takes a file for each level; use -o level.{extension}, or choose one with --level"
            ));
        }
        if format.is_binary() && io::stdout().is_terminal() {
            return refuse(format!("it is not text; use a pipe, or -o level.{extension}"));
        }
        Ok(Self { format, name, options, is_batch: batch.is_some() })
    }

    /// The bytes, and what the designer should know of them. In a batch, text is headed by `label`,
    /// and JSON takes one line.
    pub fn print(&self, level: &Level, label: &str) -> Result<(Vec<u8>, Vec<String>), Error> {
        let (mut files, mut warnings) = self.format.in_memory(level, &self.name, &self.options)?;
        let mut bytes = files.remove(0).bytes;
        if self.format.draws_art(&self.options) {
            warnings.extend(missing_pieces(level));
        }
        warnings.extend(files.iter().map(|file| {
            let what = if self.format.has_tiles() { "needs the image" } else { "comes with" };
            format!("the map {what} {}, which only -o {} writes", file.name, self.name.display())
        }));
        match self.format.extension {
            "txt" if self.is_batch => bytes = [label.as_bytes(), b"\n", &bytes, b"\n"].concat(),
            // A line break within a JSON string is always escaped.
            "json" if self.is_batch => {
                let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
                bytes = lines.flatten().chain(b"\n").copied().collect();
            }
            _ => {}
        }
        Ok((bytes, warnings))
    }
}
