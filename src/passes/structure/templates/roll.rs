//! Rolls the spawn points of one room.

use super::{
    data::{Spawn, TileOrChunk},
    plan::Leg,
    probe::Probe,
    template_set::{CellSpec, OrientedTemplate, TemplateSet, mirrored},
};
use crate::{
    grid::{Cell, Layer, NO_PIECE, Pieces},
    level::{EntityKind, Map, TileId},
    passes::Cx,
    random::Stream,
};

/// How many times a room on the path is rolled before its bare template is used.
const ROLLS: u32 = 8;

/// A template after its spawn points have been rolled.
pub struct Room {
    pub tiles: Layer<TileId>,
    /// The kind of entity, item or enemy, that each cell should get.
    pub entity_spawns: Layer<Option<EntityKind>>,
}

impl Room {
    /// Rolls a room at full density, without checking that a player can get through it.
    pub fn unchecked(cx: &mut Cx, template_set: &TemplateSet, oriented: &OrientedTemplate) -> Self {
        Self::roll(cx, template_set, oriented, 1.0)
    }

    /// Rolls a room until the leg is passable, and returns it with the number of failed rolls. Each
    /// roll is sparser than the last, down to the bare template, which the leg was planned on.
    pub fn passable(cx: &mut Cx, template_set: &TemplateSet, leg: &Leg) -> (Self, u32) {
        for blocked in 0..ROLLS {
            let room =
                Self::roll(cx, template_set, leg.oriented, 1.0 - blocked as f32 / ROLLS as f32);
            if leg.is_passable(&Probe::new(&cx.map, &room.tiles)) {
                return (room, blocked);
            }
        }
        (Self::roll(cx, template_set, leg.oriented, 0.0), ROLLS)
    }

    /// Rolls every spawn point, with the chances of tiles and chunks multiplied by `density`.
    fn roll(
        cx: &mut Cx,
        template_set: &TemplateSet,
        oriented: &OrientedTemplate,
        density: f32,
    ) -> Self {
        let (tiles, entity_spawns) = (
            Layer::filled(template_set.room, TileId::FLOOR),
            Layer::filled(template_set.room, None),
        );
        let (mut room, rng) = (Self { tiles, entity_spawns }, &mut cx.rng);
        let mut chunk_specs = Vec::new();
        for (cell, spec) in
            template_set.room.cells().filter_map(|at| Some((at, oriented.specs[at]?)))
        {
            match spec.spawn {
                Some(Spawn::TileOrChunk(spawn)) if rng.chance(spawn.chunk_chance * density) => {
                    chunk_specs.extend(draw_chunk(template_set, spawn, cell, rng));
                }
                _ => room.roll_cell(cell, spec, density, rng),
            }
        }
        for (cell, spec) in chunk_specs {
            room.roll_cell(cell, spec, density, rng);
        }
        if oriented.is_mirrored {
            room =
                Self { tiles: mirrored(&room.tiles), entity_spawns: mirrored(&room.entity_spawns) };
        }
        if room.tiles != oriented.bare {
            room.fill_pockets(&cx.map, &oriented.bare);
        }
        room
    }

    fn roll_cell(&mut self, cell: Cell, spec: CellSpec, density: f32, rng: &mut Stream) {
        let (has_tile, entity_kind) = match spec.spawn {
            None | Some(Spawn::Fixed(_)) => (true, None),
            Some(Spawn::Maybe(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::TileOrChunk(spawn)) => (rng.chance(spawn.chance * density), None),
            Some(Spawn::Item(spawn)) => {
                (false, rng.chance(spawn.chance).then_some(EntityKind::Item))
            }
            Some(Spawn::Enemy(spawn)) => {
                (false, rng.chance(spawn.chance).then_some(EntityKind::Enemy))
            }
        };
        self.tiles[cell] = if has_tile { spec.tile } else { TileId::FLOOR };
        self.entity_spawns[cell] = entity_kind;
    }

    /// Fills the small pockets that the rolls have cut off, each of which would count as a room.
    /// Small pockets that are drawn in the template are kept.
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

/// Picks one of a spawn point's chunks, puts its bottom left on `corner`, and returns those of its
/// cells that lie in the room.
fn draw_chunk<'a>(
    template_set: &TemplateSet<'a>,
    spawn: &TileOrChunk,
    corner: Cell,
    rng: &mut Stream,
) -> Vec<(Cell, CellSpec<'a>)> {
    let named = Vec::from_iter(
        template_set.chunks.iter().filter(|(chunk, _)| spawn.chunks.contains(&chunk.name)),
    );
    let Some((chunk, specs)) = rng.weighted(&named, |(chunk, _)| chunk.weight) else {
        return Vec::new();
    };
    let specs = if chunk.mirror && rng.chance(0.5) { &mirrored(specs) } else { specs };
    let grid = specs.grid();
    let placed = |at: Cell| Some((corner.shifted(at.x, at.y + 1 - grid.height), specs[at]?));
    grid.cells().filter_map(placed).filter(|&(cell, _)| template_set.room.contains(cell)).collect()
}
