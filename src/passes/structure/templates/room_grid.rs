//! Lays rooms on the level.

use super::{path::PathRoom, side::Side};
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    level::{Area, Note, RegionKind, TileId, Tone},
    passes::{
        Cx, Shortfall,
        prefabs::{Occupant, Rolled},
    },
};

/// The grid of rooms, in the middle of the level.
pub struct RoomGrid<'a> {
    room: Grid,
    bounds: Bounds,
    /// The tiles that the rooms call for. The map differs where an entity keeps a cell walkable.
    pub tiles: Layer<TileId>,
    /// Where the templates want items and enemies.
    pub occupants: Vec<(Cell, Occupant<'a>)>,
}

impl<'a> RoomGrid<'a> {
    /// Centres the grid of rooms in the workspace, and fills it and a border around it with wall.
    pub fn clear(cx: &mut Cx, rooms: Grid, room: Grid) -> Result<Self, Shortfall> {
        let (space, width, height) =
            (cx.map.workspace().bounds(), rooms.width * room.width, rooms.height * room.height);
        let level = Grid::square(space.size());
        if width + 2 > level.width || height + 2 > level.height {
            return Err(Shortfall::new(format!(
                "{}×{} rooms of {}×{} and their border need a level of {}×{}, not {}×{}",
                rooms.width,
                rooms.height,
                room.width,
                room.height,
                width + 2,
                height + 2,
                level.width,
                level.height
            )));
        }
        let min = space.min.shifted((level.width - width) / 2, (level.height - height) / 2);
        let bounds = Bounds { min, max: min.shifted(width - 1, height - 1) };
        let mut tiles = cx.map.cells().clone();
        bounds.grown(1).cells().for_each(|cell| tiles[cell] = TileId::WALL);
        if tiles != *cx.map.cells() {
            cx.map.set_cells(tiles.clone());
        }
        Ok(Self { room, bounds, tiles, occupants: Vec::new() })
    }

    /// Converts a cell of the room at `position` to level coordinates.
    pub fn locate(&self, position: Cell, cell: Cell) -> Cell {
        let corner =
            self.bounds.min.shifted(position.x * self.room.width, position.y * self.room.height);
        corner.shifted(cell.x, cell.y)
    }

    pub fn bounds_of(&self, position: Cell) -> Bounds {
        let Bounds { min, max } = self.room.bounds();
        Bounds { min: self.locate(position, min), max: self.locate(position, max) }
    }

    pub fn lay(
        &mut self,
        cx: &mut Cx,
        position: Cell,
        room: &Rolled<'a>,
        bare: &Layer<TileId>,
        tags: Vec<String>,
    ) {
        let area = cx.map.add_area(Area::new(RegionKind::Room, tags));
        for local in self.room.cells() {
            let cell = self.locate(position, local);
            self.tiles[cell] = room.tiles[local];
            self.occupants.extend(room.occupants[local].map(|it| (cell, it)));
            cx.map.set_rolled_tile(cell, room.tiles[local], bare[local]);
            if cx.map.can_change(cell) {
                cx.map.set_claim(cell, area);
            }
        }
    }

    /// A note that outlines the room at `position` and draws the line of a path.
    pub fn note(&self, caption: String, position: Cell, path: &[PathRoom]) -> Note {
        let middles = path.iter().map(|visit| self.locate(visit.position, self.room.middle()));
        let note = Note::new(caption).trail(Tone::Chosen, &Vec::from_iter(middles));
        note.mark(Tone::Chosen, self.outline(position))
    }

    pub fn outline(&self, position: Cell) -> impl Iterator<Item = Cell> {
        let sides = [Side::Left, Side::Right, Side::Top, Side::Bottom].into_iter();
        sides.flat_map(|side| side.cells(self.room)).map(move |cell| self.locate(position, cell))
    }
}
