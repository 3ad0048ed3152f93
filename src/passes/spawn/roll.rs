//! Rolls the spawn points of one room.

use super::{
    data::{Spawn, TileOrChunk},
    legend::{CellSpec, CellSpecs, Legend},
};
use crate::{
    grid::{Cell, Layer, NO_PIECE, Pieces},
    level::{Entity, Map, Recorder, TileId},
    passes::{Draw, Enemy, Library},
    random::Stream,
};

/// What a spawn point wants on its cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupant<'a> {
    Enemy,
    Named(&'a str),
    /// What the room of a plan holds: anything, if this is empty, or else only that.
    Held(&'a str),
}

impl Occupant<'_> {
    /// Draws the entity, unless there is nothing to draw from or the cell is only held.
    pub fn entity(self, cell: Cell, library: Library, rng: &mut Stream) -> Option<Entity> {
        let entity = match self {
            Self::Enemy => rng.weighted(library.enemies, |it| it.weight).map(Enemy::entity),
            Self::Named(what) => library.draw(what, rng),
            Self::Held(_) => None,
        };
        entity.map(|entity| entity.on(cell))
    }
}

/// A room after its spawn points have been rolled.
pub struct Rolled<'a> {
    pub tiles: Layer<TileId>,
    pub occupants: Layer<Option<Occupant<'a>>>,
}

impl<'a> Rolled<'a> {
    /// Rolls every spawn point, with the chances of tiles and chunks multiplied by `density`. A cell
    /// that has no spec is wall.
    pub fn new(specs: &CellSpecs<'a>, legend: &Legend<'a>, density: f32, rng: &mut Stream) -> Self {
        let grid = specs.grid();
        let tiles = specs.map(|spec| spec.map_or(TileId::WALL, |_| TileId::FLOOR));
        let mut room = Self { tiles, occupants: Layer::filled(grid, None) };
        let mut chunk_specs = Vec::new();
        for (cell, spec) in grid.cells().filter_map(|at| Some((at, specs[at]?))) {
            match spec.spawn {
                Some(Spawn::TileOrChunk(spawn)) if rng.chance(spawn.chunk_chance * density) => {
                    chunk_specs.extend(draw_chunk(legend, spawn, cell, rng));
                }
                _ => room.roll_cell(cell, spec, density, rng),
            }
        }
        for (cell, spec) in chunk_specs {
            if specs.get(cell).flatten().is_some() {
                room.roll_cell(cell, spec, density, rng);
            }
        }
        room
    }

    fn roll_cell(&mut self, cell: Cell, spec: CellSpec<'a>, density: f32, rng: &mut Stream) {
        let (has_tile, occupant) = match spec.spawn {
            None | Some(Spawn::Fixed(_) | Spawn::DoorSite(_)) => (true, None),
            Some(Spawn::Maybe(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::TileOrChunk(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::Item(spot)) => {
                (false, rng.chance(spot.chance).then_some(Occupant::Named(Draw::AnyItem.word())))
            }
            Some(Spawn::Enemy(spot)) => (false, rng.chance(spot.chance).then_some(Occupant::Enemy)),
            Some(Spawn::Named(spot)) => {
                (false, rng.chance(spot.chance).then_some(Occupant::Named(&spot.what)))
            }
            Some(Spawn::Held(spot)) => (false, Some(Occupant::Held(&spot.what))),
        };
        self.tiles[cell] = if has_tile { spec.tile } else { TileId::FLOOR };
        self.occupants[cell] = occupant;
    }

    pub fn mirrored(&self) -> Self {
        Self { tiles: mirrored(&self.tiles), occupants: mirrored(&self.occupants) }
    }

    /// Fills the small pockets that the rolls have cut off, each of which would count as a room.
    /// Small pockets that the `bare` room has too are kept.
    pub fn fill_pockets(&mut self, level: &Map, bare: &Layer<TileId>) {
        const LARGEST_POCKET: u32 = 4;
        if self.tiles == *bare {
            return;
        }
        let grid = bare.grid();
        let pieces = |tiles: &Layer<TileId>| {
            Pieces::of(grid, level.touch(), tiles.scan(|tile| level.tiles.is_walkable(tile)))
        };
        let is_small = |pieces: &Pieces, cell: Cell| {
            pieces.of[cell] != NO_PIECE && pieces.sizes[pieces.of[cell] as usize] <= LARGEST_POCKET
        };
        let (drawn, rolled) = (pieces(bare), pieces(&self.tiles));
        for cell in grid.cells().filter(|&at| is_small(&rolled, at) && !is_small(&drawn, at)) {
            self.tiles[cell] = TileId::WALL;
        }
    }
}

/// Picks one of a spawn point's chunks, puts its bottom left on `corner`, and returns its cells.
fn draw_chunk<'a>(
    legend: &Legend<'a>,
    spawn: &TileOrChunk,
    corner: Cell,
    rng: &mut Stream,
) -> Vec<(Cell, CellSpec<'a>)> {
    let named = Vec::from_iter(
        legend.chunks.iter().filter(|(chunk, _)| spawn.chunks.contains(&chunk.name)),
    );
    let Some((chunk, specs)) = rng.weighted(&named, |(chunk, _)| chunk.weight) else {
        return Vec::new();
    };
    let specs = if chunk.mirror && rng.chance(0.5) { &mirrored(specs) } else { specs };
    let grid = specs.grid();
    let placed = |at: Cell| Some((corner.shifted(at.x, at.y + 1 - grid.height), specs[at]?));
    grid.cells().filter_map(placed).collect()
}

pub fn mirrored<T: Copy>(layer: &Layer<T>) -> Layer<T> {
    let grid = layer.grid();
    Layer::from_fn(grid, |cell| layer[Cell::new(grid.width - 1 - cell.x, cell.y)])
}

/// A map of nothing but these tiles, with the moves and the tile set of `level`.
pub fn map_like(level: &Map, cells: Layer<TileId>) -> Map {
    let mut map =
        Recorder::scratch(&Map::new(cells.grid(), level.moves.clone(), level.tiles.clone()));
    map.set_cells(cells);
    map.finish().0
}
