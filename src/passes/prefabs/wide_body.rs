//! What a body of several cells asks of a room: doors as wide as it is, and space to get from one to another.

use std::collections::BTreeSet;

use super::{
    Blueprint, RoomPart, Spawn, blueprint::DoorPlace, demand::Access, spawn_point::DoorSite,
};
use crate::{
    grid::{Block, Cell, Layer, Pieces, Touch},
    level::{Entity, TileId},
};

impl<'a> Blueprint<'a> {
    /// The side through which a cell of the outer wall leads in from outside to floor.
    fn inward(&self, cell: Cell) -> Option<usize> {
        let grid = self.grid();
        (0..grid.sides()).find(|&side| {
            self.bare.is_walkable(grid.across(cell, side))
                && self.parts.get(grid.across(cell, side + 2)) == Some(RoomPart::Outside)
        })
    }

    /// How wide a door on a cell must be for the body. A room that is seen from above may be turned,
    /// and each of its doors must fit any other.
    pub(super) fn needed_width(&self, cell: Cell) -> u32 {
        let body = self.bare.body_block();
        let side = self.inward(cell).filter(|_| self.bare.is_side_view());
        side.map_or(body.longer_side(), |side| body.length(side + 1)) as u32
    }

    /// The door that a site gets by taking the straight wall beside it. Seen from the side it grows
    /// upward, and otherwise both ways as evenly as it can.
    pub(super) fn widened(&self, cell: Cell, site: &'a DoorSite) -> Option<DoorPlace<'a>> {
        let (side, width) = (self.inward(cell)?, self.needed_width(cell) as i32);
        let is_upright = self.bare.is_side_view() && side.is_multiple_of(2);
        let best = if is_upright { width - 1 } else { (width - 1) / 2 };
        let is_wall = |&it: &Cell| {
            self.parts.get(it) == Some(RoomPart::Outline) && self.inward(it) == Some(side)
        };
        let door = |before: i32| {
            Vec::from_iter((0..width).map(|it| Block::aside(cell, side, it - before)))
        };
        let befores = (0..width).filter(|&before| door(before).iter().all(is_wall));
        let cells = door(befores.min_by_key(|before| before.abs_diff(best))?);
        Some(DoorPlace { cells, kind: &site.kind })
    }

    /// The block that must get about the room. If the room may be turned, that holds the body either way round.
    fn body(&self) -> Block {
        let body = self.bare.player_block();
        let side = body.longer_side();
        if self.prefab.turn { Block { width: side, height: side } } else { body }
    }

    /// The largest piece of the places that the body has on some tiles of the room, seen from above.
    fn main_places(&self, tiles: &Layer<TileId>) -> Layer<bool> {
        let (map, body) = (&self.bare, self.body());
        let is_open = |cell| {
            tiles.get(cell).is_some_and(|tile| map.tiles.is_passable(tile))
                && !map.entity_on(cell).is_some_and(Entity::is_fixed_solid)
        };
        let pieces = Pieces::of(map.grid, Touch::Edges, map.grid.scan(|at| body.all(at, is_open)));
        let largest = pieces.largest();
        pieces.of.map(|piece| Some(piece) == largest)
    }

    /// Whether the body can come in by a door on to one of some places.
    fn leads_to(&self, door: &[Cell], places: &Layer<bool>) -> bool {
        let (body, Some(side)) = (self.body(), self.inward(door[0])) else {
            return false;
        };
        door.iter().any(|&first| {
            let place = body.place_from(self.grid().across(first, side), side);
            body.row(first, side).all(|it| door.contains(&it)) && places.get(place) == Some(true)
        })
    }

    fn touched_from(&self, places: &Layer<bool>) -> Layer<bool> {
        let over = |cell| self.body().places_over(cell).cells();
        Layer::from_fn(self.grid(), |cell| over(cell).any(|at| places.get(at) == Some(true)))
    }

    /// Drops the sites by which a wide body cannot come in. The room is of no use if that leaves
    /// too few, or if the body cannot touch what the room always holds.
    pub(super) fn fit_to_wide_body(&mut self) {
        let (places, wanted) = (self.main_places(self.bare.cells()), self.sites.len().min(2));
        let mut sites = std::mem::take(&mut self.sites);
        sites.retain(|site| self.leads_to(&site.cells, &places));
        let is_touched = self.touched_from(&places);
        let is_needed = |&cell: &Cell| {
            matches!(self.figure.spawn_on(cell), Some(Spawn::Held(_)))
                || self.bare.entity_on(cell).is_some_and(|it| !it.is_scenery())
        };
        self.has_room_for_body = sites.len() >= wanted
            && self.cells(RoomPart::Inside).filter(is_needed).all(|cell| is_touched[cell]);
        self.sites = sites;
    }

    /// The cells that a wide body touches on some tiles, unless those keep it from a door or an entity.
    pub(super) fn access_of_wide_body(
        &self,
        tiles: &Layer<TileId>,
        doors: &[Vec<Cell>],
    ) -> Option<Access> {
        let places = self.main_places(tiles);
        let is_touched = self.touched_from(&places);
        let mut things = self.bare.entities().iter().filter(|it| !it.is_scenery());
        (doors.iter().all(|door| self.leads_to(door, &places))
            && things.all(|it| is_touched[it.cell]))
        .then(|| Access {
            near: self.grid().cells().filter(|&it| is_touched[it]).collect(),
            far: BTreeSet::new(),
            one_way: Vec::new(),
        })
    }
}
