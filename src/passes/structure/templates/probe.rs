//! Tests where a player can move in a single room, with the level's moves.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use super::side::Side;
use crate::{
    grid::{Cell, Grid, Layer},
    level::{Map, TileId},
    passes::prefabs::map_like,
    progression::Rules,
};

/// How many bare templates of side views keep their probes.
const MOST_KEPT: usize = 128;

/// Those templates and their probes, the latest first.
static KEPT: Mutex<VecDeque<(Layer<TileId>, Arc<Probe>)>> = Mutex::new(VecDeque::new());

/// One room, with a little space beside and below it. No move can rely on a neighbouring room, so a
/// route that works here works in the level, whatever the neighbours turn out to be.
pub struct Probe {
    room: Grid,
    /// How many columns lie to the left of the room.
    margin: i32,
    rules: Rules,
}

impl Probe {
    pub fn new(level: &Map, tiles: &Layer<TileId>) -> Self {
        let room = tiles.grid();
        let (margin, depth) = if level.is_side_view() { level.body.span() } else { (1, 0) };
        let padded =
            Grid { width: room.width + 2 * margin, height: room.height + depth + 1, ..room };
        let tile = |cell: Cell| {
            let own = cell.shifted(-margin, 0);
            match tiles.get(own) {
                Some(tile) => tile,
                None if !level.is_side_view() => TileId::FLOOR,
                // A jump or a fall is a move only if it ends on ground, so each opening leads to some.
                None if cell.y + 1 == padded.height => TileId::WALL,
                None => tiles[room.bounds().nearest(own)],
            }
        };
        let rules =
            Rules::without_doors(&map_like(level, Layer::from_fn(padded, tile))).for_one_cell();
        Self { room, margin, rules }
    }

    /// The probe of a room that every seed asks about, which need not work out its flights again.
    pub fn kept(level: &Map, tiles: &Layer<TileId>) -> Arc<Self> {
        if !level.is_side_view() {
            return Arc::new(Self::new(level, tiles));
        }
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let is_alike = |map: &Map| {
            (&map.body, &map.moves, &map.tiles) == (&level.body, &level.moves, &level.tiles)
        };
        let known = kept()
            .iter()
            .find(|it| it.0 == *tiles && is_alike(it.1.rules.map()))
            .map(|it| it.1.clone());
        known.unwrap_or_else(|| {
            let entry = (tiles.clone(), Arc::new(Self::new(level, tiles)));
            let (probe, mut kept) = (entry.1.clone(), kept());
            kept.push_front(entry);
            kept.truncate(MOST_KEPT);
            probe
        })
    }

    /// Whether the start or the exit could stand on a cell of the room.
    pub fn can_stand(&self, cell: Cell) -> bool {
        self.room.contains(cell) && self.rules.map().is_free(cell.shifted(self.margin, 0))
    }

    /// Where a player who comes in at a cell first stands or hangs, unless they do not fit or they die.
    /// From the side they drop straight down, since they may have no time to steer.
    fn landing(&self, mut cell: Cell) -> Option<Cell> {
        let map = self.rules.map();
        if !map.is_side_view() {
            return Some(cell).filter(|&it| map.tiles.is_passable(map.cells()[it]));
        }
        let (columns, rows) = map.body.span();
        // A wide body that comes in from the right has its left column further in.
        cell.x = cell.x.min(self.margin + self.room.width - columns).max(0);
        let row = |cell: Cell| (0..columns).map(move |dx| cell.shifted(dx, 0));
        let is_clear = |cell| map.cells().get(cell).is_none_or(|it| map.tiles[it].is_open());
        let is_held = |cell: Cell| {
            let below = map.tile(cell.shifted(0, 1));
            map.tile(cell).climbable || below.climbable || below.platform || !below.walkable
        };
        loop {
            if !(0..rows).flat_map(|up| row(cell.shifted(0, -up))).all(is_clear) {
                return None;
            } else if row(cell).any(is_held) {
                return Some(cell);
            }
            cell.y += 1;
        }
    }

    /// The cells that a player gets to from `entry`, nearest first. That includes the first cell
    /// beyond an opening.
    pub fn reached_from(&self, entry: Cell) -> Vec<Cell> {
        let Self { room, margin, rules } = self;
        let Some(first) = self.landing(entry.shifted(*margin, 0)) else { return Vec::new() };
        let inventory = rules.new_player(first).inventory;
        let (mut cells, mut is_reached) = (vec![first], Layer::<bool>::zeroed(rules.map().grid));
        is_reached[first] = true;
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            if room.contains(cell.shifted(-margin, 0)) {
                rules.moves(cell, &inventory, |step, _| {
                    // The cell beside a diagonal step may not be within the room.
                    if !is_reached[step.to] && !step.cuts_corner(rules.map()) {
                        is_reached[step.to] = true;
                        cells.push(step.to);
                    }
                });
            }
            next += 1;
        }
        let own = |cell: Cell| room.bounds().grown(1).nearest(cell.shifted(-margin, 0));
        let dropped = Some(entry).filter(|&entry| entry != own(first));
        dropped.into_iter().chain(cells.into_iter().map(own)).collect()
    }

    /// For a cell just outside the room, the side that it lies beyond and its coordinates in the
    /// neighbouring room.
    pub fn in_neighbour(&self, cell: Cell) -> Option<(Side, Cell)> {
        let crossed = |side: &Side| self.room.contains(side.opposite().beyond(cell));
        let side = [Side::Left, Side::Right, Side::Bottom].into_iter().find(crossed)?;
        let there = Cell::new(cell.x.rem_euclid(self.room.width), cell.y % self.room.height);
        (!self.room.contains(cell)).then_some((side, there))
    }
}
