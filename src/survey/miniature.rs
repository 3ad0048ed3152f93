//! A level in a few kilobytes, for thumbnails and heat maps.

use crate::{
    art::Picture,
    grid::{Cell, Grid, Layer, Point},
    level::{EntityKind, Map, TileId, TileSet},
    params::Colour,
};

/// A larger level is sampled down to this many cells a side.
const LONGEST_SIDE: i32 = 96;
const PIXELS_A_CELL: f32 = 2.0;

pub struct Miniature {
    pub cells: Layer<TileId>,
    /// The entities, at most one of each kind on a cell, with the most important last.
    pub marks: Vec<(EntityKind, Cell, Colour)>,
    /// The tiles may differ between floors, since a formula can name one.
    pub tiles: std::sync::Arc<TileSet>,
    is_side_view: bool,
}

impl Miniature {
    pub fn of(map: &Map) -> Self {
        let (whole, stride) =
            (map.grid, (map.grid.width.max(map.grid.height) - 1) / LONGEST_SIDE + 1);
        let grid = Grid {
            width: (whole.width - 1) / stride + 1,
            height: (whole.height - 1) / stride + 1,
            ..whole
        };
        let cells =
            Layer::from_fn(grid, |cell| map.cells()[Cell::new(cell.x * stride, cell.y * stride)]);
        let marks = map.entities().iter().map(|entity| {
            (
                entity.kind(),
                Cell::new(entity.cell.x / stride, entity.cell.y / stride),
                entity.colour,
            )
        });
        let mut marks = Vec::from_iter(marks);
        marks.sort_by_key(|&(kind, cell, _)| std::cmp::Reverse((kind.rank(), cell)));
        marks.dedup_by_key(|&mut (kind, cell, _)| (kind, cell));
        Self { cells, marks, tiles: map.tiles.clone(), is_side_view: map.is_side_view() }
    }

    /// Draws the thumbnail. Floor is brightened, and the start, exit, keys and locks are enlarged,
    /// so that they show at this size.
    pub fn picture(&self) -> Picture {
        let (tiles, palette) = (&self.tiles, &self.tiles.palette);
        let mut colours = self.cells.map(|tile| match tile {
            TileId::WALL if self.is_side_view => palette.wall,
            TileId::WALL => palette.rock,
            TileId::FLOOR if !self.is_side_view => palette.floor.mix(palette.outline, 0.4),
            _ => tiles[tile].colour,
        });
        let grid = colours.grid();
        for &(kind, cell, colour) in &self.marks {
            let radius = if kind.is_progression() { 1.5 } else { 0.0 };
            grid.disc(grid.centre(cell), radius).for_each(|near| colours[near] = colour);
        }
        picture(&colours, palette.rock)
    }
}

pub fn picture(colours: &Layer<Colour>, beyond: Colour) -> Picture {
    let grid = colours.grid();
    let size = Grid::square((
        (grid.extent().x * PIXELS_A_CELL) as i32,
        (grid.extent().y * PIXELS_A_CELL) as i32,
    ));
    let pixel = |at: Cell| {
        let point = Point::new(at.x as f32 + 0.5, at.y as f32 + 0.5) * (1.0 / PIXELS_A_CELL);
        let Colour([r, g, b]) = colours.get(grid.cell_at(point)).unwrap_or(beyond);
        [r, g, b, u8::MAX]
    };
    Picture {
        size: (size.width as u32, size.height as u32),
        pixels: size.cells().map(pixel).collect(),
    }
}
