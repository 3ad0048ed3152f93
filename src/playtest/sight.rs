//! What the player sees.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Game;
use crate::{
    grid::{Bounds, Cell, Layer, NO_PIECE, Stretches, Touch, Visibility},
    level::{Map, TileId},
};

/// The most cells of something that is seen whole. A few houses in a row have fewer.
const LARGEST_SILHOUETTE: u32 = 100;
const WIDEST_DOORWAY: i32 = 3;

/// The small groups of opaque cells that stand free, such as houses and rocks. Each is seen whole or not at all,
/// since a front without its roof looks like a hole in the map. Plain wall is no part of one, since the wall within
/// a dungeon's loop would give away the rooms round it.
pub struct Silhouettes {
    piece_of: Layer<u32>,
    cells: BTreeMap<u32, Vec<Cell>>,
}

impl Silhouettes {
    pub fn of(map: &Map) -> Self {
        let grid = map.grid;
        let stands = |cell| map.tile(cell).opaque && map.cells()[cell] != TileId::WALL;
        let pieces = Stretches::of(grid, Touch::Edges, grid.scan(|it| stands(it).into()));
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for run in
            pieces.all.iter().filter(|it| pieces.sizes[it.piece as usize] <= LARGEST_SILHOUETTE)
        {
            let [min, max] = run.ends();
            cells.entry(run.piece).or_default().extend(Bounds { min, max }.cells());
        }
        let inner = grid.bounds().grown(-1);
        cells.retain(|_, cells| cells.iter().all(|&cell| inner.contains(cell)));
        let mut piece_of = Layer::filled(grid, NO_PIECE);
        for (&piece, cells) in &cells {
            cells.iter().for_each(|&cell| piece_of[cell] = piece);
        }
        for (&piece, cells) in &mut cells {
            cells.extend(doorways(cells, |cell| piece_of.get(cell) == Some(piece)));
        }
        Self { piece_of, cells }
    }

    /// All cells of those that some `seen` cells belong to, with their doorways.
    fn completing(&self, seen: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let pieces =
            BTreeSet::from_iter(seen.map(|it| self.piece_of[it]).filter(|&it| it != NO_PIECE));
        pieces.iter().flat_map(|piece| &self.cells[piece]).copied().collect()
    }
}

/// The open cells in the notches of a group of `cells`, which have it behind them and close by on both sides.
fn doorways(cells: &[Cell], is_own: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut found = Vec::new();
    for (dx, dy) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        let is_flanked = |cell: Cell, sign: i32| {
            (1..=WIDEST_DOORWAY).any(|far| is_own(cell.shifted(dy * sign * far, dx * sign * far)))
        };
        let in_front = cells.iter().map(|cell| cell.shifted(dx, dy));
        found.extend(in_front.filter(|&it| !is_own(it) && is_flanked(it, 1) && is_flanked(it, -1)));
    }
    found
}

impl Game {
    pub(super) fn look(&mut self) {
        let (world, play) = (&mut self.world, &self.project.play);
        let Bounds { min, max } = world.map.player_block().at(world.player);
        let eyes = BTreeSet::from([min, max, Cell::new(min.x, max.y), Cell::new(max.x, min.y)]);
        let mut visible = HashMap::new();
        for eye in eyes.into_iter().filter(|&eye| world.map.grid.contains(eye)) {
            let is_opaque = |cell| world.blocks_sight(cell);
            for (_, cell, state) in world.map.grid.sight(eye, play.sight, play.hex_sight, is_opaque)
            {
                let best = visible.entry(cell).or_insert(state);
                *best = state.max(*best);
            }
        }
        // A tree that has been cut down is no part of its group any more.
        let is_standing = |cell: &Cell| world.map.tile(*cell).opaque;
        let whole = world.silhouettes.completing(visible.keys().copied().filter(is_standing));
        // A doorway is only drawn, so that nobody in it is seen or hit through the house.
        whole.iter().for_each(|&cell| world.is_known[cell] = true);
        visible
            .extend(whole.into_iter().filter(is_standing).map(|cell| (cell, Visibility::Visible)));
        world.visible = visible;
        world.visible.keys().for_each(|&cell| world.is_known[cell] = true);
        for foe in &mut world.foes {
            foe.is_awake |=
                !foe.lies_in_wait && foe.covered().any(|cell| world.visible.contains_key(&cell));
        }
    }
}
