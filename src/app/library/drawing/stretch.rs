//! Resizes a room from within, so that its walls and its door sites stay on its edges.

use super::sketch::EditedDrawing;
use crate::{
    app::form::GlyphPalette,
    grid::Cell,
    params::Rows,
    passes::{Marks, PrefabKind},
};

/// Resizes a prefab by repeating or dropping the rows and columns that have least in them.
pub fn stretch_prefab(sketch: &mut EditedDrawing, size: (i32, i32), palette: &GlyphPalette) {
    stretch(sketch, size, palette, plainest_line);
}

/// Resizes a template at its middle, so that openings which lined up with another's still do.
pub fn stretch_template(rows: &mut Rows, size: (i32, i32), palette: &GlyphPalette) {
    let mut sketch =
        EditedDrawing { kind: PrefabKind::Template, rows: rows.clone(), marks: Marks::default() };
    stretch(&mut sketch, size, palette, |sketch, _, _| sketch.rows.0.len() / 2);
    *rows = sketch.rows;
}

/// `choose` picks the row to repeat or drop, and is told whether the drawing grows.
fn stretch(
    sketch: &mut EditedDrawing,
    (width, height): (i32, i32),
    palette: &GlyphPalette,
    choose: impl Fn(&EditedDrawing, &GlyphPalette, bool) -> usize,
) {
    let (old_width, old_height) = sketch.rows.size();
    if old_width == 0 {
        return sketch.rows.resize((width, height), '.');
    }
    sketch.rows.resize((old_width, old_height), palette.blank());
    // Columns are stretched as the rows of the transposed drawing.
    for wanted in [height, width].map(|side| side.max(1) as usize) {
        while sketch.rows.0.len() != wanted {
            let count = sketch.rows.0.len();
            let row = choose(sketch, palette, count < wanted);
            if count < wanted { repeat_row(sketch, row, palette) } else { drop_row(sketch, row) }
        }
        transpose(sketch);
    }
}

fn lines_of(rows: &Rows) -> Vec<Vec<char>> {
    rows.0.iter().map(|row| row.chars().collect()).collect()
}

/// Whether a glyph is a spawn point or the like, of which a larger room should not get more.
fn is_feature(glyph: char, palette: &GlyphPalette) -> bool {
    glyph != ' ' && palette.get(glyph).is_some_and(|style| style.tile.is_none())
}

/// The inner row with the fewest spawn points and entities, and of those the most like a neighbour.
fn plainest_line(sketch: &EditedDrawing, palette: &GlyphPalette, grows: bool) -> usize {
    let lines = lines_of(&sketch.rows);
    let count = lines.len();
    // The halves take turns, which keeps what was in the middle there.
    let favours_upper = count.is_multiple_of(2) == grows;
    let cost = |&row: &usize| {
        let entities = sketch.marks.entities.iter().filter(|it| it.cell().y == row as i32).count();
        let features = lines[row].iter().filter(|&&glyph| is_feature(glyph, palette)).count();
        let difference =
            |other: usize| lines[row].iter().zip(&lines[other]).filter(|(a, b)| a != b).count();
        let is_favoured = if favours_upper { 2 * row + 1 < count } else { 2 * row + 1 > count };
        let least = difference(row - 1).min(difference(row + 1));
        // A repeated row loses nothing, but a dropped one takes its spawn points and entities along.
        let lost = if grows { 0 } else { entities + features };
        (lost, !is_favoured, entities + features, least, row.abs_diff(count / 2))
    };
    (1..count - 1).min_by_key(cost).unwrap_or(count - 1)
}

fn repeat_row(sketch: &mut EditedDrawing, row: usize, palette: &GlyphPalette) {
    let plain = |glyph: char| match palette.get(glyph).filter(|_| is_feature(glyph, palette)) {
        Some(style) if style.is_walkable => '.',
        Some(_) => '#',
        None => glyph,
    };
    let copy = sketch.rows.0[row].chars().map(plain).collect();
    sketch.rows.0.insert(row + 1, copy);
    move_marks(sketch, |cell| cell.shifted(0, i32::from(cell.y > row as i32)));
}

fn drop_row(sketch: &mut EditedDrawing, row: usize) {
    let width = sketch.rows.0.remove(row).chars().count();
    (0..width as i32).for_each(|x| sketch.remove_entity(Cell::new(x, row as i32)));
    move_marks(sketch, |cell| cell.shifted(0, -i32::from(cell.y > row as i32)));
}

fn transpose(sketch: &mut EditedDrawing) {
    let lines = lines_of(&sketch.rows);
    let column = |x: usize| lines.iter().map(|line| line[x]).collect();
    sketch.rows = Rows((0..lines[0].len()).map(column).collect());
    move_marks(sketch, |cell| Cell::new(cell.y, cell.x));
}

fn move_marks(sketch: &mut EditedDrawing, to: impl Fn(Cell) -> Cell) {
    for placed in &mut sketch.marks.entities {
        *placed = placed.clone().on(to(placed.cell()));
    }
    sketch.marks.links.iter_mut().flatten().for_each(|end| *end = to(*end));
}
