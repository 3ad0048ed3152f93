//! Finds whether a player can get about a drawn room, with the level's moves.

use super::blueprint::{Blueprint, DoorPlace, RoomPart};
use crate::{
    grid::{Cell, Layer, reached},
    level::{Map, TileId, TileSet},
    passes::prefabs::map_like,
    progression::{Move, Rules},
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
    is_reached: Layer<bool>,
}

impl Walk {
    /// Follows every move from `first`, but none from a cell that is not `within` the room.
    pub fn new(room: &Map, first: Cell, within: impl Fn(Cell) -> bool) -> Self {
        Self::with_moves(room, first, within, |_| {})
    }

    /// As [`Self::new`], and calls `each` with every move.
    fn with_moves(
        room: &Map,
        first: Cell,
        within: impl Fn(Cell) -> bool,
        mut each: impl FnMut(Move),
    ) -> Self {
        let rules = Rules::without_doors(room).for_one_cell();
        let inventory = rules.new_player(first).inventory;
        let (mut cells, mut is_reached) = (Vec::new(), Layer::<bool>::zeroed(room.grid));
        if rules.is_open(first, &inventory) {
            cells.push(first);
            is_reached[first] = true;
        }
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            if within(cell) {
                rules.moves(cell, &inventory, |step, _| {
                    each(step);
                    // The cell beside a diagonal step may not be within the room.
                    if !is_reached[step.to] && !step.cuts_corner(room) {
                        is_reached[step.to] = true;
                        cells.push(step.to);
                    }
                });
            }
            next += 1;
        }
        Self { cells, is_reached }
    }

    /// The walk from a cell, if a player can always get back to it.
    pub fn round_trips(room: &Map, first: Cell) -> Option<Self> {
        let mut came_from = vec![Vec::new(); room.grid.area()];
        let index = |cell: Cell| (cell.y * room.grid.width + cell.x) as usize;
        let walk = Self::with_moves(
            room,
            first,
            |_| true,
            |step| came_from[index(step.to)].push(step.from),
        );
        let leads_back =
            reached(*walk.cells.first()?, |cell| came_from[index(cell)].iter().copied());
        (leads_back.len() == walk.cells.len()).then_some(walk)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.is_reached.get(cell) == Some(true)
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
