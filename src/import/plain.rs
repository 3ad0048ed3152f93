//! Maps that are only a grid: text, CSV, and pictures with a pixel for each cell.

use super::{Imported, Source, grid};
use crate::{
    art::Picture,
    grid::{Cell, GridKind, LONGEST_SIDE, Layer},
    level::{Entity, EntityKind},
    params::Colour,
};

/// Reading this many rows or columns is enough to tell that a file is too large.
const MOST_READ: usize = LONGEST_SIDE as usize + 1;

/// Collects rows into a layer. Short rows are padded with `blank`, and blank rows at the end are
/// dropped.
fn layer<K: Copy + PartialEq>(
    rows: impl Iterator<Item = impl Iterator<Item = K>>,
    blank: K,
) -> Result<Layer<K>, String> {
    let mut rows: Vec<Vec<K>> =
        rows.take(2 * MOST_READ).map(|row| row.take(2 * MOST_READ).collect()).collect();
    rows.iter_mut().for_each(|row| while row.pop_if(|last| *last == blank).is_some() {});
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    let grid = grid(
        GridKind::Square,
        rows.iter().map(Vec::len).max().unwrap_or(0) as i64,
        rows.len() as i64,
    )?;
    Ok(Layer::from_fn(grid, |Cell { x, y }| {
        rows[y as usize].get(x as usize).copied().unwrap_or(blank)
    }))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.trim_end_matches('\r'))
}

pub fn from_text(text: &str) -> Result<Imported, String> {
    let mut glyphs = layer(lines(text).map(str::chars), ' ')?;
    let mut entities = Vec::new();
    for cell in glyphs.grid().cells() {
        if let Some(kind) = [EntityKind::Start, EntityKind::Exit]
            .into_iter()
            .find(|kind| kind.glyph() == glyphs[cell])
        {
            entities.push(Entity::new(kind, cell));
            glyphs[cell] = '.';
        }
    }
    let source = |glyph| if glyph == ' ' { Source::empty() } else { Source::named(glyph) };
    Ok(Imported { entities: entities.into(), ..Imported::from_keys(&glyphs, source)? })
}

pub fn from_csv(text: &str) -> Result<Imported, String> {
    let rows = lines(text).skip_while(|line| line.starts_with("sep="));
    let values =
        rows.map(|line| line.split([',', ';', '\t']).map(|value| value.trim().trim_matches('"')));
    let values = layer(values, "")?;
    // A title, a comment or a blank line would otherwise shift the map silently.
    let is_stray = |row: &[&str]| row.len() > 1 && row[1..].iter().all(|value| value.is_empty());
    if let Some(row) = values.rows().position(is_stray) {
        return Err(format!(
            "row {} is not a row of cells; remove titles and blank lines",
            row + 1
        ));
    }
    let source = |value: &str| match value.parse::<f64>() {
        _ if value.is_empty() => Source::empty(),
        // Spreadsheets may write 1 as 1.0.
        Ok(number) => Source::named(number.to_string()),
        Err(_) => Source::named(value),
    };
    Imported::from_keys(&values, source)
}

pub fn from_picture(picture: &Picture) -> Result<Imported, String> {
    let (width, height) = picture.size;
    let colours =
        Layer::from_fn(grid(GridKind::Square, width.into(), height.into())?, |Cell { x, y }| {
            let [r, g, b, opacity] = picture.pixels[(y as u32 * width + x as u32) as usize];
            (opacity >= 128).then_some([r, g, b])
        });
    let source = |rgb: [u8; 3]| Source {
        name: Colour(rgb).to_string(),
        is_solid: rgb.iter().all(|&channel| channel < 96),
        colour: Some(Colour(rgb)),
        tile: None,
    };
    Imported::from_keys(&colours, |colour| colour.map_or_else(Source::empty, source))
}
