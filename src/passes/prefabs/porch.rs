//! A room of a side view on a map of its own, with a short passage outside each door.
//!
//! A game that begins in one door and ends at the far end of a passage lets the level's own rules say
//! whether the room can be crossed.

use super::{Blueprint, RoomPart, map_like};
use crate::{
    grid::{Cell, Grid, Layer, Touch},
    level::{Entity, Map, Moves, Physics, Recorder, Role, Tile, TileId, TileSet},
};

/// The tile that a player climbs in shafts and in the doors of floors and ceilings.
pub fn ladder_of(level: &Map) -> TileId {
    level.shaft_tile().unwrap_or(TileId::FLOOR)
}

impl Blueprint<'_> {
    /// The step by which a door leads out of a room of a side view.
    fn outward(&self, door: &[Cell]) -> Option<(i32, i32)> {
        let leads_out = |&(dx, dy): &(i32, i32)| {
            door.iter().all(|cell| {
                self.parts[cell.shifted(dx, dy)] == RoomPart::Outside
                    && self.bare.is_walkable(cell.shifted(-dx, -dy))
            })
        };
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().find(leads_out)
    }

    /// The tile of a door's cells.
    pub(super) fn door_tile(&self, door: &[Cell]) -> TileId {
        let is_hatch = self.outward(door).is_some_and(|(_, dy)| dy != 0);
        if is_hatch { ladder_of(&self.bare) } else { TileId::FLOOR }
    }
}

/// A door and the passage outside it.
#[derive(PartialEq)]
pub struct Porch {
    cells: Vec<Cell>,
    tile: TileId,
    /// Where a player is as they come through the door.
    pub threshold: Cell,
    /// The far end of the passage.
    pub end: Cell,
}

impl Porch {
    /// Returns `None` if the body does not fit through the door.
    fn outside(door: &[Cell], blueprint: &Blueprint) -> Option<Self> {
        let ((dx, dy), (columns, rows)) = (blueprint.outward(door)?, blueprint.bare.body.span());
        let (breadth, length) = if dy == 0 { (rows, columns) } else { (columns, rows) };
        let corner = *door.iter().min_by_key(|cell| (cell.x, -cell.y))?;
        let beyond = |cell: Cell, steps: i32| cell.shifted(dx * steps, dy * steps);
        let passage =
            (1..=length + 1).flat_map(|steps| door.iter().map(move |&it| beyond(it, steps)));
        let is_clear =
            |&cell: &Cell| blueprint.parts.get(cell).is_none_or(|part| part == RoomPart::Outside);
        let cells = Vec::from_iter(door.iter().copied().chain(passage.take_while(is_clear)));
        // A player's cell is the bottom left one of the body, which must not yet reach into the room.
        let threshold = beyond(corner, if dx < 0 || dy > 0 { length - 1 } else { 0 });
        let end = beyond(corner, (cells.len() / door.len()) as i32 - 1);
        (door.len() as i32 >= breadth && cells.contains(&threshold)).then(|| Self {
            cells,
            tile: blueprint.door_tile(door),
            threshold,
            end,
        })
    }

    fn touches(&self, other: &Self, grid: Grid) -> bool {
        let mut near = self.cells.iter().flat_map(|&cell| grid.around(cell, Touch::Edges));
        near.any(|cell| other.cells.contains(&cell))
    }
}

/// All that decides how a room can be crossed. Its cells are the blueprint's.
#[derive(PartialEq)]
pub struct RoomAlone {
    pub tiles: Layer<TileId>,
    /// The porch of each door site that the body fits through.
    pub porches: Vec<Option<Porch>>,
    /// The blueprint's map, for its tile set, its entities, its body and its physics.
    pub bare: Map,
}

impl RoomAlone {
    pub fn of(blueprint: &Blueprint, tiles: &Layer<TileId>) -> Self {
        let porches = blueprint.sites.iter().map(|site| Porch::outside(&site.cells, blueprint));
        Self { tiles: tiles.clone(), porches: porches.collect(), bare: blueprint.bare.clone() }
    }

    /// For each site, whether its porch touches no other, so that all such can be open at once.
    pub fn lone_sites(&self) -> Vec<bool> {
        let is_lone = |porch: &Porch| {
            let mut others = self.porches.iter().flatten().filter(|&it| !std::ptr::eq(it, porch));
            !others.any(|other| porch.touches(other, self.bare.grid))
        };
        self.porches.iter().map(|porch| porch.as_ref().is_some_and(is_lone)).collect()
    }

    /// How many cells of wall go round the room, to hold its porches.
    fn padding(&self) -> i32 {
        let (columns, rows) = self.bare.body.span();
        columns.max(rows)
    }

    /// The cell of [`Self::opened`] for one of the room's.
    pub fn locate(&self, cell: Cell) -> Cell {
        cell.shifted(self.padding(), self.padding())
    }

    /// A map of the room with some of its sites open and an exit, for a player with these physics. Keys, switches
    /// and the items that tiles need are the level's business, so nothing on it asks for one.
    pub fn opened(&self, is_open: impl Fn(usize) -> bool, exit: Cell, physics: Physics) -> Map {
        let (bare, padding) = (&self.bare, self.padding());
        let grid = Grid::square(bare.grid.bounds().grown(padding).size());
        let own = |cell: Cell| self.tiles.get(cell.shifted(-padding, -padding));
        let mut tiles = Layer::from_fn(grid, |cell| own(cell).unwrap_or(TileId::WALL));
        let open = self.porches.iter().enumerate().filter(|&(site, _)| is_open(site));
        for porch in open.filter_map(|(_, porch)| porch.as_ref()) {
            porch.cells.iter().for_each(|&cell| tiles[self.locate(cell)] = porch.tile);
        }
        let freed = |tile: &Tile| Tile { deadly: tile.kills_anyone(), needs: None, ..tile.clone() };
        let custom = Vec::from_iter(bare.tiles.all()[2..].iter().map(freed));
        let mut level = bare.blank_like(grid, TileSet::new(&bare.tiles.palette, &custom));
        level.moves = Moves::Platformer(physics);

        let mut map = Recorder::scratch(&map_like(&level, tiles));
        let bars = |entity: &&Entity| entity.role == Role::OneWay || entity.is_fixed_solid();
        for entity in bare.entities().iter().filter(bars) {
            let mut entity = Entity { door: None, element: None, ..entity.clone() };
            entity.opened_by.clear();
            entity.move_to(grid, self.locate(entity.cell));
            map.add_entity(entity);
        }
        map.put_end(Role::Exit, exit);
        map.finish().0
    }
}
