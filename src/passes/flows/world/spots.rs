//! Finds the cells of a level on which a world's portals and holdings can go.

use crate::{
    grid::{Cell, Layer, Touch, UNREACHED},
    level::{Map, TileId},
    progression::Rules,
};

/// The floor that a player gets to from one cell with nothing, and can walk back from.
pub struct Zone {
    origin: Cell,
    steps: Layer<u32>,
    cells: Vec<Cell>,
}

/// Two cells of rock beside the floor, for a door and a portal behind it.
#[derive(Clone, Copy)]
pub struct Alcove {
    pub door: Cell,
    pub back: Cell,
}

impl Zone {
    pub fn around(origin: Cell, rules: &Rules) -> Self {
        let steps = rules.moves_from(origin);
        let cells = steps.grid().cells().filter(|&cell| steps[cell] != UNREACHED).collect();
        Self { origin, steps, cells }
    }

    fn has(&self, cell: Cell) -> bool {
        self.steps.get(cell).is_some_and(|steps| steps != UNREACHED)
    }

    /// The first result for the zone's cells, in the order of their distance from its origin.
    fn nearest<T>(&self, suit: impl Fn(Cell) -> Option<T>) -> Option<T> {
        let mut cells = self.cells.clone();
        cells.sort_by_key(|&cell| self.steps[cell]);
        cells.into_iter().find_map(suit)
    }

    /// The first result for the zone's cells, beginning with that which is furthest from any of some others.
    fn furthest<T>(&self, others: &[Cell], suit: impl Fn(Cell) -> Option<T>) -> Option<T> {
        let grid = self.steps.grid();
        let gap = |cell| {
            others.iter().chain([&self.origin]).map(|&it| grid.steps_between(cell, it)).min()
        };
        let mut cells = self.cells.clone();
        cells.sort_by_cached_key(|&cell| std::cmp::Reverse(gap(cell)));
        cells.into_iter().find_map(suit)
    }

    /// The best result for a cell near the origin, or else for one that is apart from some `others`.
    pub fn best<T>(&self, others: Option<&[Cell]>, suit: impl Fn(Cell) -> Option<T>) -> Option<T> {
        match others {
            Some(others) => self.furthest(others, suit),
            None => self.nearest(suit),
        }
    }

    /// Whether a cell is free, and a player can walk all round it.
    pub fn is_in_the_open(&self, cell: Cell, map: &Map) -> bool {
        let is_clear =
            |near| self.has(near) && map.entity_on(near).is_none_or(|it| it.portal().is_none());
        is_spare(cell, map) && map.grid.around(cell, Touch::Corners).all(is_clear)
    }

    /// An alcove that opens on to a cell, and would join nothing else.
    pub fn alcove_at(&self, cell: Cell, map: &Map) -> Option<Alcove> {
        let grid = map.grid;
        let is_rock = |cell| map.cells().get(cell) == Some(TileId::WALL) && map.can_change(cell);
        let fits = |&Alcove { door, back }: &Alcove| {
            let is_porch = |near| {
                self.has(near)
                    && grid.steps_between(near, cell) <= 1
                    && map.entity_on(near).is_none_or(|it| !it.is_forced())
            };
            is_rock(door)
                && is_rock(back)
                && grid
                    .around(back, Touch::Corners)
                    .all(|near| grid.contains(near) && !map.is_walkable(near))
                && grid
                    .around(door, Touch::Corners)
                    .all(|near| !map.is_walkable(near) || is_porch(near))
        };
        let alcove = |side| Alcove {
            door: grid.across(cell, side),
            back: grid.across(grid.across(cell, side), side),
        };
        (0..grid.sides()).map(alcove).find(fits).filter(|_| map.is_free(cell))
    }
}

pub fn is_spare(cell: Cell, map: &Map) -> bool {
    map.is_free(cell) && map.tile(cell).is_safe_and_quick()
}
