//! Reads a PNG file.

use std::{io::Cursor, path::Path};

use crate::{
    Files,
    art::Picture,
    params::{Colour, FileContents},
};

const LONGEST_SIDE: u32 = 4096;
/// Enough for the largest picture, in 16-bit colour and not compressed.
const LARGEST_FILE_MB: u64 = 160;

impl FileContents for Picture {
    const EXTENSIONS: &[&str] = &["png"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        Self::decode(&files.bytes(path, LARGEST_FILE_MB).map_err(|error| error.to_string())?)
            .map_err(|cause| format!("cannot read {} as a PNG: {cause}", path.display()))
    }
}

impl Picture {
    pub(super) fn make_transparent(&mut self, Colour(clear): Colour) {
        self.pixels.iter_mut().filter(|it| it[..3] == clear).for_each(|it| *it = [0; 4]);
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|cause| cause.to_string())?;
        let size = reader.info().size();
        if size.0.max(size.1) > LONGEST_SIDE {
            return Err(format!(
                "{}×{} is past the limit of {LONGEST_SIDE} pixels a side",
                size.0, size.1
            ));
        }
        // The decoder would panic on a palette whose length is not a multiple of three.
        if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0) {
            return Err("its palette ends in the middle of a colour".into());
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let channels =
            reader.next_frame(&mut bytes).map_err(|cause| cause.to_string())?.color_type.samples();
        let pixel = |samples: &[u8]| match *samples {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, opacity] => [grey, grey, grey, opacity],
            _ => std::array::from_fn(|channel| samples.get(channel).copied().unwrap_or(u8::MAX)),
        };
        Ok(Self { size, pixels: bytes.chunks_exact(channels).map(pixel).collect() })
    }
}
