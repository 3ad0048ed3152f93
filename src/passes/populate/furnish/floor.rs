//! The floor on which furniture may stand without closing a door or a way.

use crate::{
    analysis::RoomGraph,
    grid::{Cell, Layer, LocalFlood},
    level::{Entity, Map, RegionId, Role},
    passes::{
        land::{Land, surroundings},
        prefabs::RolledGroup,
    },
    progression::Reach,
};

pub struct Floor<'g> {
    pub rooms: &'g RoomGraph,
    land: Land,
    /// The cells that stay clear: those before each door, round what a player needs, and that furniture keeps so.
    is_kept_clear: Layer<bool>,
    flood: LocalFlood,
    /// Where a player could get to before any furniture, once an item has needed that.
    reach: Option<Reach>,
}

impl<'g> Floor<'g> {
    pub fn of(map: &Map, rooms: &'g RoomGraph) -> Self {
        let (grid, land) = (map.grid, Land::zones(map));
        let mut is_kept_clear = Layer::filled(grid, false);
        let leads_out = |cell| {
            grid.neighbours(cell, map.touch()).any(|near| {
                rooms.region_at(near).is_some_and(|it| Some(it) != rooms.region_at(cell))
            })
        };
        let is_needed =
            |it: &Entity| !it.is_scenery() && it.role != Role::Enemy || !it.links.is_empty();
        for cell in rooms.room_ids().flat_map(|id| rooms.cells(id)) {
            let is_special = !land.is_plain(cell) && !map.tile(cell).kills_anyone();
            if is_special || leads_out(cell) || map.entity_on(cell).is_some_and(is_needed) {
                surroundings(map, cell).chain([cell]).for_each(|near| is_kept_clear[near] = true);
            }
        }
        Self { rooms, land, is_kept_clear, flood: LocalFlood::new(grid, map.touch()), reach: None }
    }

    /// Whether furniture may stand on a cell, as far as that cell alone says.
    #[inline]
    pub fn is_spare(&self, cell: Cell, map: &Map) -> bool {
        !self.is_kept_clear[cell] && self.land.is_plain(cell) && map.is_empty(cell)
    }

    pub fn keep_clear(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.is_kept_clear[cell] = true);
    }

    /// Whether a player can still get all round a room once a group stands in it, and to each item of the group.
    pub fn has_ways_round(&mut self, group: &RolledGroup, room: RegionId, map: &Map) -> bool {
        let tiles = group
            .tiles
            .iter()
            .filter(|&&(_, tile)| !map.tiles[tile].is_safe_and_quick())
            .map(|&(cell, _)| cell);
        let props = group.entities.iter().filter(|it| it.is_scenery()).flat_map(Entity::covered);
        let blocked = Vec::from_iter(props.chain(tiles));
        let Self { rooms, land, flood, reach, .. } = self;
        let body = map.player_block();
        // A player can walk over candles and spikes, and should not have to. So both kinds of way must stay whole.
        [true, false].into_iter().all(|is_careful| {
            let is_way = |cell| {
                let is_in_the_way = |it: &Entity| it.is_solid() || is_careful && it.is_scenery();
                land.is_plain(cell)
                    && map.tile(cell).is_open()
                    && !(is_careful && map.tile(cell).is_hazard())
                    && !map.entity_on(cell).is_some_and(is_in_the_way)
            };
            let was_open = |place| {
                body.all(place, is_way)
                    && body.cells(place).any(|cell| rooms.region_at(cell) == Some(room))
            };
            let is_open =
                |place| was_open(place) && body.all(place, |cell| !blocked.contains(&cell));
            let lost = blocked
                .iter()
                .flat_map(|&cell| body.places_over(cell).cells())
                .filter(|&place| was_open(place));
            let mut rim = Vec::new();
            for near in lost.flat_map(|place| map.grid.neighbours(place, map.touch())) {
                if !rim.contains(&near) && is_open(near) {
                    rim.push(near);
                }
            }
            let mut prizes = group.entities.iter().filter(|it| it.must_be_reached());
            let is_within_reach = |prize: &Entity| {
                let reach = map.start().map(|_| &*reach.get_or_insert_with(|| Reach::of(map)));
                reach.is_none_or(|it| it.has(prize.cell))
                    && body.places_over(prize.cell).cells().any(is_open)
            };
            flood.joins(&rim, is_open) && prizes.all(is_within_reach)
        })
    }
}
