//! Rolls the chunk that a content stamps around each of its places.

use std::sync::LazyLock;

use super::definition::Content;
use crate::{
    grid::Cell,
    level::TileId,
    passes::prefabs::{Dice, GlyphGrid, Occupant},
};

/// The content that entities from a chunk's own spawn points count as. It has no links, and no link
/// names it.
pub static UNLINKED: LazyLock<Content> =
    LazyLock::new(|| Content { label: " ".into(), ..Content::default() });

/// What a stamp does to a cell. Where it puts an entity, it leaves the ground as it is.
#[derive(Clone, Copy)]
pub enum StampEffect<'a> {
    Tile(TileId),
    Occupant(Occupant<'a>),
}

/// Rolls a chunk, and returns its cells with the middle on `at`. In a side view, the middle of its
/// last row is on `at`.
pub fn roll<'a>(
    chunk: &GlyphGrid<'a>,
    at: Cell,
    dice: &mut Dice<'a, '_>,
) -> Vec<(Cell, StampEffect<'a>)> {
    let specs = chunk.laid_either_way(&dice.level.tiles, dice.rng);
    let (rolled, grid) = (chunk.roll_cells(&specs, 1.0, dice), specs.grid());
    let row = if dice.level.is_side_view() { grid.height - 1 } else { grid.height / 2 };
    let anchor = grid.axial(Cell::new(grid.width / 2, row));
    let mark = |cell: Cell| {
        let mark = rolled.occupants[cell]
            .map_or(StampEffect::Tile(rolled.tiles[cell]), StampEffect::Occupant);
        (grid.offset(at, grid.axial(cell) - anchor), mark)
    };
    grid.cells().filter(|&cell| specs[cell].is_some()).map(mark).collect()
}
