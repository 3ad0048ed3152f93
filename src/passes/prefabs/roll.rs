//! Rolls the spawn points of a room, a template or a chunk.

use super::{
    CellSpec, CellSpecs, GlyphGrid, Spawn,
    spawn_point::{NamedSpot, TileOrChunk},
};
use crate::{
    grid::{Cell, Grid, Layer, NO_PIECE, Pieces},
    level::{Entity, Map, Recorder, TileId, TileSet},
    passes::{Draw, Library, Placeable},
    random::Stream,
};

/// How many times a room is rolled, each time more sparsely, before it is left bare.
const ROLLS: u32 = 8;

/// What a spawn point wants on its cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupant<'a> {
    Enemy,
    Item,
    Named {
        spot: &'a NamedSpot,
        is_flipped: bool,
    },
    /// A spot for what a plan's room holds. The name limits it to one thing, and an empty name
    /// allows any.
    Held(&'a str),
}

impl Occupant<'_> {
    /// Draws the entity. Returns `None` for a `Held` spot, if there is nothing to draw from, or if a Quota places
    /// the thing. A large one has yet to be fitted.
    pub fn entity(
        self,
        cell: Cell,
        grid: Grid,
        library: Library,
        rng: &mut Stream,
    ) -> Option<Entity> {
        let entity = match self {
            Self::Enemy => library.instance_of(
                Placeable::Enemy(rng.weighted(library.enemies, |it| library.weight_of(it))?),
                rng,
            )?,
            Self::Item => library.draw(Draw::AnyItem.word(), rng)?,
            Self::Named { spot, is_flipped } => {
                let mut entity = library
                    .draw(&spot.what, rng)
                    .filter(|it| !library.rations.has_thing(&it.name))?;
                library.customise(&mut entity, spot.instance());
                return Some(entity.turned(grid, cell, 0, is_flipped));
            }
            Self::Held(_) => return None,
        };
        Some(entity.on(cell))
    }

    fn flipped(self) -> Self {
        match self {
            Self::Named { spot, is_flipped } => Self::Named { spot, is_flipped: !is_flipped },
            other => other,
        }
    }
}

/// A room after its spawn points have been rolled.
pub struct Rolled<'a> {
    pub tiles: Layer<TileId>,
    pub occupants: Layer<Option<Occupant<'a>>>,
}

/// What a roll needs besides the prefab: the random stream, the chunks to draw from, and the
/// level's tiles.
pub struct Dice<'a, 'b> {
    pub rng: &'b mut Stream,
    pub library: Library<'a>,
    pub level: &'b Map,
}

impl<'a> GlyphGrid<'a> {
    /// Rolls the cells that `is_rolled` until `accept` says that the result will do, and returns that with
    /// the number of failed rolls. Each roll is sparser than the last, down to the bare prefab. `accept`
    /// may mend a roll, and sees every one.
    pub fn roll_until(
        &self,
        dice: &mut Dice<'a, '_>,
        is_rolled: impl Fn(Cell) -> bool,
        mut accept: impl FnMut(&CellSpecs<'a>, &mut Rolled<'a>) -> bool,
    ) -> (Rolled<'a>, u32) {
        let mut misses = 0;
        loop {
            let all = if misses < ROLLS { self.substituted(dice.rng) } else { self.bare.clone() };
            let specs = Layer::from_fn(all.grid(), |cell| all[cell].filter(|_| is_rolled(cell)));
            let mut rolled = self.roll_cells(&specs, 1.0 - misses as f32 / ROLLS as f32, dice);
            if accept(&specs, &mut rolled) || misses == ROLLS {
                return (rolled, misses);
            }
            misses += 1;
        }
    }

    /// Rolls every spawn point, with the chances of tiles and chunks multiplied by `density`. A cell
    /// that has no spec is wall.
    pub fn roll_cells(
        &self,
        specs: &CellSpecs<'a>,
        density: f32,
        dice: &mut Dice<'a, '_>,
    ) -> Rolled<'a> {
        let grid = specs.grid();
        let tiles = specs.map(|spec| spec.map_or(TileId::WALL, |_| TileId::FLOOR));
        let mut room = Rolled { tiles, occupants: Layer::filled(grid, None) };
        let mut of_chunks = Vec::new();
        for (cell, spec) in grid.cells().filter_map(|at| Some((at, specs[at]?))) {
            match spec.spawn {
                Some(Spawn::TileOrChunk(spawn))
                    if dice.rng.chance(spawn.chunk_chance * density) =>
                {
                    of_chunks.extend(self.draw_chunk(spawn, dice).map(|chunk| (cell, chunk)));
                }
                _ => room.roll_cell(cell, spec, density, dice.rng),
            }
        }
        // A chunk's bottom left corner goes on its spawn point.
        for (corner, chunk) in of_chunks {
            for own in chunk.grid().cells() {
                let cell = corner.shifted(own.x, own.y + 1 - chunk.grid().height);
                if let (Some(spec), Some(Some(_))) = (chunk[own], specs.get(cell)) {
                    room.roll_cell(cell, spec, density, dice.rng);
                }
            }
        }
        room
    }

    /// The cells of a chunk, which is flipped half the time if it may be.
    pub fn laid_either_way(&self, tiles: &TileSet, rng: &mut Stream) -> CellSpecs<'a> {
        let specs = self.substituted(rng);
        if !self.can_flip(tiles) || !rng.chance(0.5) {
            return specs;
        }
        mirrored(&specs).map(|spec| {
            spec.map(|it| CellSpec { tile: flipped(it.tile, tiles), is_flipped: true, ..it })
        })
    }

    fn draw_chunk(&self, spawn: &TileOrChunk, dice: &mut Dice<'a, '_>) -> Option<CellSpecs<'a>> {
        let mut chunks = dice.library.chunks_for(self.legend.home);
        chunks.retain(|it| {
            spawn.chunks.contains(&it.prefab.name) && it.prefab.is_at_depth(dice.library.depth)
        });
        let chunk = *dice.rng.weighted(&chunks, |chunk| chunk.prefab.weight)?;
        // The project's check has reported a chunk that cannot be read.
        Some(GlyphGrid::read(chunk, dice.level).ok()?.laid_either_way(&dice.level.tiles, dice.rng))
    }
}

impl<'a> Rolled<'a> {
    fn roll_cell(&mut self, cell: Cell, spec: CellSpec<'a>, density: f32, rng: &mut Stream) {
        let (has_tile, occupant) = match spec.spawn {
            None | Some(Spawn::Fixed(_) | Spawn::DoorSite(_)) => (true, None),
            Some(Spawn::Maybe(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::TileOrChunk(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::Item(spot)) => (false, rng.chance(spot.chance).then_some(Occupant::Item)),
            Some(Spawn::Enemy(spot)) => (false, rng.chance(spot.chance).then_some(Occupant::Enemy)),
            Some(Spawn::Named(spot)) => (
                false,
                rng.chance(spot.chance)
                    .then_some(Occupant::Named { spot, is_flipped: spec.is_flipped }),
            ),
            Some(Spawn::Held(spot)) => (true, Some(Occupant::Held(&spot.what))),
        };
        self.tiles[cell] = if has_tile { spec.tile } else { TileId::FLOOR };
        self.occupants[cell] = occupant;
    }

    pub fn mirrored(&self, tiles: &TileSet) -> Self {
        Self {
            tiles: mirrored_tiles(&self.tiles, tiles),
            occupants: mirrored(&self.occupants).map(|it| it.map(Occupant::flipped)),
        }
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

/// A tile as it is in a flipped prefab. Only chance can bring a slope that has no twin, and that stays.
pub(super) fn flipped(tile: TileId, tiles: &TileSet) -> TileId {
    tiles.flipped(tile).unwrap_or(tile)
}

pub fn mirrored_tiles(cells: &Layer<TileId>, tiles: &TileSet) -> Layer<TileId> {
    mirrored(cells).map(|tile| flipped(tile, tiles))
}

fn mirrored<T: Copy>(layer: &Layer<T>) -> Layer<T> {
    let grid = layer.grid();
    Layer::from_fn(grid, |cell| layer[Cell::new(grid.width - 1 - cell.x, cell.y)])
}

/// A map of nothing but these tiles, with the moves and the tile set of `level`.
pub fn map_like(level: &Map, cells: Layer<TileId>) -> Map {
    let mut map = Recorder::scratch(&level.blank_like(cells.grid(), level.tiles.clone()));
    map.set_cells(cells);
    map.finish().0
}
