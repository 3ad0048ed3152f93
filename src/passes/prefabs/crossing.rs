//! Finds whether a player can get about a room that is seen from the side.

use super::blueprint::{Blueprint, Part, Site};
use crate::{
    grid::{Cell, Layer},
    level::{Map, TileId, TileSet},
    passes::spawn::map_like,
    progression::{Model, Omissions, Reach, Rules},
};

/// The tile that a player climbs in shafts and in the doors of floors and ceilings.
pub fn ladder_of(tiles: &TileSet) -> TileId {
    tiles.ladder().unwrap_or(TileId::FLOOR)
}

impl Blueprint<'_> {
    /// The tile of a door's cell.
    pub(super) fn door_tile(&self, cell: Cell) -> TileId {
        let leads_out = |dy| self.parts[cell.shifted(0, dy)] == Part::Outside;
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

/// Where a player gets to from a cell, if they can always get back to it.
pub fn round_trips(room: &Map, from: Cell) -> Option<Reach> {
    let rules = Rules::without_doors(room);
    let player = rules.new_player(from);
    let model = Model::between(rules, player, None);
    (model.place_cells().len() == 1).then(|| Reach::at_most(&model, Omissions::default()))
}

/// The cell of a door that a player is on as they come through it. It is the lowest one.
pub fn threshold(door: &[Cell]) -> Option<Cell> {
    door.iter().copied().max_by_key(|cell| cell.y)
}

/// The largest set of sites among which a player can go both ways.
pub fn usable_sites<'a>(blueprint: &Blueprint<'a>) -> Vec<Site<'a>> {
    // Two sites are joined if a player can go from each to one cell of the room, and back.
    let mut groups: Vec<(Cell, Vec<Site>)> = Vec::new();
    for site in &blueprint.sites {
        let room = blueprint.opened(blueprint.bare.cells(), &site.cells);
        let reach = threshold(&site.cells).and_then(|cell| round_trips(&room, cell));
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
