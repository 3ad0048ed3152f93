//! A part of a drawing that has been copied or lifted, to be mirrored and put down.

use super::sketch::{EditedDrawing, Hand};
use crate::{
    grid::{Bounds, Cell, Grid, Point},
    level::{Heading, TileSet},
    params::Rows,
    passes::Placed,
};

#[derive(Clone, Copy)]
pub enum Mirror {
    LeftToRight,
    TopToBottom,
}

/// Its places are offsets in the plane, since a hex grid's cells cannot be shifted by rows.
#[derive(Clone, Default)]
pub struct Clip {
    glyphs: Vec<(Point, char)>,
    entities: Vec<(Point, Placed)>,
    links: Vec<[Point; 2]>,
    /// The middle that it is mirrored about.
    pivot: Point,
}

impl Clip {
    /// The part within some bounds, measured from their middle cell.
    pub fn of(sketch: &EditedDrawing, grid: Grid, bounds: Bounds) -> Self {
        let offset = |cell: Cell| grid.centre(cell) - grid.centre(bounds.middle());
        let entities = sketch.marks.entities.iter().filter(|it| bounds.contains(it.cell()));
        let links =
            sketch.marks.links.iter().filter(|ends| ends.iter().all(|&it| bounds.contains(it)));
        Self {
            glyphs: bounds.cells().map(|cell| (offset(cell), sketch.glyph_on(cell))).collect(),
            entities: entities
                .map(|it| (offset(it.cell()), Placed { from: None, ..it.clone() }))
                .collect(),
            links: links.map(|ends| ends.map(offset)).collect(),
            // Hexes fall on each other only when they are mirrored about one of them.
            pivot: if grid.is_hex() {
                Point::default()
            } else {
                offset(bounds.min).towards(offset(bounds.max), 0.5)
            },
        }
    }

    /// Rows of glyphs that another program has put on the clipboard.
    pub fn of_rows(rows: Rows, grid: Grid) -> Self {
        let bounds = Grid::square(rows.size()).bounds();
        Self::of(
            &EditedDrawing { kind: Default::default(), rows, marks: Default::default() },
            grid,
            bounds,
        )
    }

    pub fn mirror(&mut self, mirror: Mirror, tiles: &TileSet) {
        let turn = |Point { x, y }| match mirror {
            Mirror::LeftToRight => Point::new(-x, y),
            Mirror::TopToBottom => Point::new(x, -y),
        };
        let pivot = self.pivot;
        let reflect = |at: &mut Point| *at = pivot + turn(*at - pivot);
        for (at, glyph) in &mut self.glyphs {
            reflect(at);
            let twin = tiles.with_glyph(*glyph).and_then(|tile| tiles.flipped(tile));
            if let (Mirror::LeftToRight, Some(twin)) = (mirror, twin) {
                *glyph = tiles[twin].glyph.0;
            }
        }
        for (at, placed) in &mut self.entities {
            reflect(at);
            if placed.role().is_some_and(|role| role.is_directed()) {
                placed.heading = Heading::nearest(turn(placed.heading.vector()));
            }
        }
        self.links.iter_mut().flatten().for_each(reflect);
    }

    /// Puts it down with its middle on a cell, and returns the bounds of what lands in the drawing.
    pub fn put(&self, sketch: &mut EditedDrawing, hand: &Hand, middle: Cell) -> Option<Bounds> {
        let grid = hand.palette.grid_of(&sketch.rows);
        let cell = |at: Point| {
            Some(grid.cell_at(grid.centre(middle) + at)).filter(|&it| grid.contains(it))
        };
        let glyphs =
            Vec::from_iter(self.glyphs.iter().filter_map(|&(at, glyph)| Some((cell(at)?, glyph))));
        for &(cell, glyph) in &glyphs {
            sketch.remove_entity(cell);
            sketch.rows.set(cell.x, cell.y, glyph, hand.palette.blank());
        }
        for (at, placed) in &self.entities {
            cell(*at).into_iter().for_each(|cell| sketch.marks.put(placed.clone().on(cell)));
        }
        sketch
            .marks
            .links
            .extend(self.links.iter().filter_map(|&[from, to]| Some([cell(from)?, cell(to)?])));
        Bounds::around(glyphs.iter().map(|&(cell, _)| cell))
    }
}

impl EditedDrawing {
    /// Takes a part out, changes it, and puts it down with its middle on a cell. Links to the rest stay.
    pub fn lift(
        &mut self,
        hand: &Hand,
        bounds: Bounds,
        change: impl FnOnce(&mut Clip),
        to: Cell,
    ) -> Option<Bounds> {
        let grid = hand.palette.grid_of(&self.rows);
        let (mut clip, before) = (Clip::of(self, grid, bounds), self.marks.clone());
        change(&mut clip);
        for cell in bounds.cells() {
            self.remove_entity(cell);
            self.rows.set(cell.x, cell.y, hand.erased, hand.palette.blank());
        }
        let landed = clip.put(self, hand, to);
        let lifted = before.entities.iter().map(Placed::cell).filter(|&it| bounds.contains(it));
        let moves = Vec::from_iter(
            lifted.zip(clip.entities.iter().map(|it| grid.cell_at(grid.centre(to) + it.0))),
        );
        let follow = |end: Cell| match moves.iter().find(|it| it.0 == end) {
            Some(&(_, moved)) => grid.contains(moved).then_some(moved),
            None => landed.is_none_or(|it| !it.contains(end)).then_some(end),
        };
        let crossing =
            before.links.iter().filter(|[a, b]| bounds.contains(*a) != bounds.contains(*b));
        self.marks.links.extend(crossing.filter_map(|&[a, b]| Some([follow(a)?, follow(b)?])));
        landed
    }
}
