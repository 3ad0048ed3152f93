//! Maps that are only a grid: text, CSV, and pictures with a pixel for each cell.

mod table;
mod text;

use std::path::Path;

pub use self::{
    table::{TableRow, filled_rows, from_table, table_rows},
    text::{from_text, with_only},
};
use super::{
    limits::grid,
    model::{Maker, Source, SourceMap},
    scenery::{Image, Stamp, TileCutout},
};
use crate::{
    art::Picture,
    grid::{Cell, GridKind, LONGEST_SIDE, Layer},
    params::Colour,
};

/// Reading this many rows or columns is enough to tell that a file is too large, even if half are blank.
const MOST_READ: usize = 2 * (LONGEST_SIDE as usize + 1);

/// Collects rows into a layer. Short rows are padded, and blank rows and columns at the end are dropped.
fn layer<K: Copy>(
    rows: impl Iterator<Item = impl Iterator<Item = Option<K>>>,
) -> Result<Layer<Option<K>>, String> {
    let mut rows: Vec<Vec<_>> = rows.map(|row| row.take(MOST_READ).collect()).collect();
    rows.iter_mut().for_each(|row| while row.pop_if(|last| last.is_none()).is_some() {});
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let grid = grid(GridKind::Square, width as i64, rows.len() as i64)?;
    Ok(Layer::from_fn(grid, |Cell { x, y }| *rows[y as usize].get(x as usize)?))
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')).take(MOST_READ).collect()
}

pub fn from_picture(picture: &Picture, path: &Path) -> Result<SourceMap, String> {
    let (width, height) = picture.size;
    let colours =
        Layer::from_fn(grid(GridKind::Square, width.into(), height.into())?, |Cell { x, y }| {
            let [r, g, b, opacity] = picture.pixels[(y as u32 * width + x as u32) as usize];
            (opacity >= 128).then_some([r, g, b])
        });
    let source = |rgb: [u8; 3]| {
        let is_dark = rgb.iter().all(|&channel| channel < 96);
        let (name, colour) = (Colour(rgb).to_string(), Some(Colour(rgb)));
        Source { name, looks_solid: is_dark, collides: Some(is_dark), colour, ..Source::default() }
    };
    let mut map = SourceMap::from_keys(Maker::Plain, &colours, source)?;
    let image = map.scenery.add_image(Image { path: path.into(), ..Image::default() });
    map.scenery.add(Stamp {
        cutout: TileCutout { image, number: 0 },
        corner: [0.0; 2],
        size: [width.into(), height.into()],
        flips: [false; 3],
        opacity: 1.0,
    });
    Ok(map)
}
