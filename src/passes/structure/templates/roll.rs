//! Rolls the spawn points of one room.

use super::{
    data::{Spawn, TileOrChunk},
    kit::{Kit, Point, Variant, mirrored},
    plan::Leg,
    probe::Probe,
};
use crate::{
    grid::{Cell, Layer, NO_PIECE, Pieces},
    level::{EntityKind, Map, TileId},
    passes::Cx,
    random::Stream,
};

/// How often a room on the path is rolled before it is left bare.
const ROLLS: u32 = 8;

/// A template with its chances settled.
pub struct Room {
    pub tiles: Layer<TileId>,
    /// Where an item or an enemy is wanted.
    pub spots: Layer<Option<EntityKind>>,
}

impl Room {
    pub fn anyhow(cx: &mut Cx, kit: &Kit, variant: &Variant) -> Self {
        Self::roll(cx, kit, variant, 1.0)
    }

    /// A room that a leg gets through, and the number of rolls that blocked it. Each roll is
    /// sparser than the last, down to the bare template, which the leg was planned on.
    pub fn passable(cx: &mut Cx, kit: &Kit, leg: &Leg) -> (Self, u32) {
        for blocked in 0..ROLLS {
            let room = Self::roll(cx, kit, leg.variant, 1.0 - blocked as f32 / ROLLS as f32);
            if leg.is_passable(&Probe::new(&cx.map, &room.tiles)) {
                return (room, blocked);
            }
        }
        (Self::roll(cx, kit, leg.variant, 0.0), ROLLS)
    }

    /// The chances of tiles and chunks are multiplied by `density`.
    fn roll(cx: &mut Cx, kit: &Kit, variant: &Variant, density: f32) -> Self {
        let (tiles, spots) =
            (Layer::filled(kit.room, TileId::FLOOR), Layer::filled(kit.room, None));
        let (mut room, rng) = (Self { tiles, spots }, &mut cx.rng);
        let mut chunk_points = Vec::new();
        for (cell, point) in kit.room.cells().filter_map(|at| Some((at, variant.points[at]?))) {
            match point.spawn {
                Some(Spawn::TileOrChunk(spawn)) if rng.chance(spawn.chunk_chance * density) => {
                    chunk_points.extend(draw_chunk(kit, spawn, cell, rng));
                }
                _ => room.settle(cell, point, density, rng),
            }
        }
        for (cell, point) in chunk_points {
            room.settle(cell, point, density, rng);
        }
        if variant.is_mirrored {
            room = Self { tiles: mirrored(&room.tiles), spots: mirrored(&room.spots) };
        }
        if room.tiles != variant.bare {
            room.fill_pockets(&cx.map, &variant.bare);
        }
        room
    }

    fn settle(&mut self, cell: Cell, point: Point, density: f32, rng: &mut Stream) {
        let (has_tile, spot) = match point.spawn {
            None | Some(Spawn::Fixed(_)) => (true, None),
            Some(Spawn::Maybe(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::TileOrChunk(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::Item(spot)) => (false, rng.chance(spot.chance).then_some(EntityKind::Item)),
            Some(Spawn::Enemy(spot)) => {
                (false, rng.chance(spot.chance).then_some(EntityKind::Enemy))
            }
        };
        self.tiles[cell] = if has_tile { point.tile } else { TileId::FLOOR };
        self.spots[cell] = spot;
    }

    /// Walls up the scraps that chance has cut off, each of which would count as a room. Whatever
    /// was drawn apart stays apart.
    fn fill_pockets(&mut self, level: &Map, bare: &Layer<TileId>) {
        const LARGEST_POCKET: u32 = 4;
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

/// One of a spawn point's chunks, with its bottom left on `corner`, as far as it is in the room.
fn draw_chunk<'a>(
    kit: &Kit<'a>,
    spawn: &TileOrChunk,
    corner: Cell,
    rng: &mut Stream,
) -> Vec<(Cell, Point<'a>)> {
    let named = Vec::from_iter(kit.chunks.iter().filter(|(it, _)| spawn.chunks.contains(&it.name)));
    let Some((chunk, points)) = rng.weighted(&named, |(chunk, _)| chunk.weight) else {
        return Vec::new();
    };
    let points = if chunk.mirror && rng.chance(0.5) { &mirrored(points) } else { points };
    let grid = points.grid();
    let placed = |at: Cell| Some((corner.shifted(at.x, at.y + 1 - grid.height), points[at]?));
    grid.cells().filter_map(placed).filter(|&(cell, _)| kit.room.contains(cell)).collect()
}
