//! Reads a PNG or an Aseprite file, and writes a PNG.

use std::{
    io::{self, Cursor, Write},
    path::Path,
};

use crate::{
    Files,
    art::Picture,
    params::{Colour, FileContents},
    progress::catch_panic,
};

const LONGEST_SIDE: u32 = 4096;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Enough for the largest picture, in 16-bit colour and not compressed.
const LARGEST_FILE_MB: u64 = 160;

impl FileContents for Picture {
    const EXTENSIONS: &[&str] = &["png", "aseprite", "ase"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let bytes = files.bytes(path, LARGEST_FILE_MB).map_err(|error| error.to_string())?;
        // A bundle keeps only the picture of an Aseprite file, as a PNG under the same name.
        let is_aseprite = Self::is_aseprite(path) && !bytes.starts_with(PNG_SIGNATURE);
        let (format, decoded) = match is_aseprite {
            true => ("an Aseprite file", Self::decode_aseprite(&bytes)),
            false => ("a PNG", Self::decode(&bytes)),
        };
        decoded.map_err(|cause| format!("cannot read {} as {format}: {cause}", path.display()))
    }
}

pub(super) fn refuse_large((width, height): (u32, u32)) -> Result<(), String> {
    if width.max(height) > LONGEST_SIDE {
        return Err(format!("{width}×{height} is past the limit of {LONGEST_SIDE} pixels a side"));
    }
    Ok(())
}

impl Picture {
    pub(super) fn make_transparent(&mut self, Colour(clear): Colour) {
        self.pixels.iter_mut().filter(|it| it[..3] == clear).for_each(|it| *it = [0; 4]);
    }

    /// The visible layers of the first frame. The library panics on some damaged files.
    fn decode_aseprite(bytes: &[u8]) -> Result<Self, String> {
        catch_panic("it is damaged", || {
            let file = ah_asefile::AsepriteFile::read(bytes).map_err(|cause| cause.to_string())?;
            let size = (file.width() as u32, file.height() as u32);
            refuse_large(size)?;
            if file.num_frames() == 0 || size.0.min(size.1) == 0 {
                return Err("it has no picture".into());
            }
            Ok(Self { size, pixels: file.frame(0).image().as_raw().as_chunks().0.to_vec() })
        })?
    }

    /// Writes it as a PNG.
    pub fn encode(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(output, self.size.0, self.size.1);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|cause| cause.to_string())?;
        let size = reader.info().size();
        refuse_large(size)?;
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
