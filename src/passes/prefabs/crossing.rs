//! Finds whether a player can get about a drawn room, with the level's moves.

use super::blueprint::{Blueprint, DoorPlace, RoomPart};
use crate::{
    grid::{Cell, Layer},
    level::{Map, TileId, TileSet},
    passes::prefabs::map_like,
    progression::Rules,
};

/// The tile that a player climbs in shafts and in the doors of floors and ceilings.
pub fn ladder_of(tiles: &TileSet) -> TileId {
    tiles.ladder().unwrap_or(TileId::FLOOR)
}

impl Blueprint<'_> {
    /// The tile of a door's cell.
    pub(super) fn door_tile(&self, cell: Cell) -> TileId {
        let leads_out = |dy| self.parts[cell.shifted(0, dy)] == RoomPart::Outside;
        let is_hatch = self.bare.is_side_view() && (leads_out(1) || leads_out(-1));
        if is_hatch { ladder_of(&self.bare.tiles) } else { TileId::FLOOR }
    }

    /// A map of the room with these tiles, and with doors on some cells.
    pub(super) fn opened(&self, tiles: &Layer<TileId>, doors: &[Cell]) -> Map {
        let mut tiles = tiles.clone();
        doors.iter().for_each(|&cell| tiles[cell] = self.door_tile(cell));
        map_like(&self.bare, tiles)
    }
}

/// Where a player gets to from one cell of a room that has no entities.
pub struct Walk {
    /// The cells, nearest first.
    pub cells: Vec<Cell>,
    /// For each cell, one more than its index in `cells`, or 0.
    numbers: Layer<u32>,
    /// Each move, as the indices of its two cells.
    moves: Vec<[u32; 2]>,
}

impl Walk {
    /// Follows every move from `first`, but none from a cell that is not `within` the room.
    pub fn new(room: &Map, first: Cell, within: impl Fn(Cell) -> bool) -> Self {
        let rules = Rules::without_doors(room);
        let inventory = rules.new_player(first).inventory;
        let mut walk =
            Self { cells: Vec::new(), numbers: Layer::zeroed(room.grid), moves: Vec::new() };
        if rules.is_open(first, &inventory) {
            walk.visit(first);
        }
        let mut from = 0;
        while let Some(&cell) = walk.cells.get(from as usize) {
            if within(cell) {
                rules.moves(cell, &inventory, |step, _| {
                    // The cell beside a diagonal step may not be within the room.
                    if !step.cuts_corner(room) {
                        let to = walk.visit(step.to);
                        walk.moves.push([from, to]);
                    }
                });
            }
            from += 1;
        }
        walk
    }

    /// The walk from a cell, if a player can always get back to it.
    pub fn round_trips(room: &Map, first: Cell) -> Option<Self> {
        let walk = Self::new(room, first, |_| true);
        let mut leads_back = Vec::from_iter((0..walk.cells.len()).map(|index| index == 0));
        let mut came_from = vec![Vec::new(); walk.cells.len()];
        walk.moves.iter().for_each(|&[from, to]| came_from[to as usize].push(from as usize));
        let mut open = came_from.first()?.clone();
        while let Some(index) = open.pop() {
            if !std::mem::replace(&mut leads_back[index], true) {
                open.extend(&came_from[index]);
            }
        }
        leads_back.iter().all(|&does| does).then_some(walk)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.numbers.get(cell).is_some_and(|number| number > 0)
    }

    fn visit(&mut self, cell: Cell) -> u32 {
        if self.numbers[cell] == 0 {
            self.cells.push(cell);
            self.numbers[cell] = self.cells.len() as u32;
        }
        self.numbers[cell] - 1
    }
}

/// The lowest cell of a door, which a player is on as they come through.
pub fn threshold(door: &[Cell]) -> Option<Cell> {
    door.iter().copied().max_by_key(|cell| cell.y)
}

/// The largest set of sites among which a player can go both ways.
pub fn usable_sites<'a>(blueprint: &Blueprint<'a>) -> Vec<DoorPlace<'a>> {
    // Two sites are joined if a player can go from each to one cell of the room, and back.
    let mut groups: Vec<(Cell, Vec<DoorPlace>)> = Vec::new();
    for site in &blueprint.sites {
        let room = blueprint.opened(blueprint.bare.cells(), &site.cells);
        let reach = threshold(&site.cells).and_then(|cell| Walk::round_trips(&room, cell));
        let Some(reach) = reach else { continue };
        match groups.iter_mut().find(|(meeting, _)| reach.has(*meeting)) {
            Some((_, sites)) => sites.push(site.clone()),
            None => {
                let lowest = blueprint.bare.walkable_cells().filter(|&cell| reach.has(cell)).last();
                groups.extend(lowest.map(|meeting| (meeting, vec![site.clone()])));
            }
        }
    }
    groups.into_iter().map(|(_, sites)| sites).max_by_key(Vec::len).unwrap_or_default()
}
