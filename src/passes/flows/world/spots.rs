//! Finds the cells of a level on which a world's portals and holdings can go.

use crate::{
    grid::{Cell, Layer, Touch, UNREACHED},
    level::Map,
    passes::land::is_wall,
    progression::Rules,
};

/// The cells that a player gets to from one cell with nothing.
pub struct Zone {
    origin: Cell,
    rules: Rules,
    steps: Layer<u32>,
    cells: Vec<Cell>,
}

/// Rock beside the floor, for a door and for a player to stand behind it.
pub struct Alcove {
    pub door: Vec<Cell>,
    pub back: Vec<Cell>,
    /// The cell of a player who stands there.
    pub portal: Cell,
}

impl Zone {
    pub fn around(origin: Cell, rules: Rules) -> Self {
        let steps = rules.moves_from(origin);
        let cells = steps.grid().cells().filter(|&cell| steps[cell] != UNREACHED).collect();
        Self { origin, rules, steps, cells }
    }

    fn has(&self, cell: Cell) -> bool {
        self.steps.get(cell).is_some_and(|steps| steps != UNREACHED)
    }

    /// The first result for the zone's cells, in the order of their distance from its origin.
    fn nearest<T>(&self, suit: impl Fn(Cell) -> Option<T>) -> Option<T> {
        let mut cells = self.cells.clone();
        cells.sort_by_cached_key(|&cell| self.steps[cell]);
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

    /// Whether a cell is free, and a player can get past it without touching it.
    pub fn is_in_the_open(&self, cell: Cell, map: &Map) -> bool {
        let is_clear =
            |near| self.has(near) && map.entity_on(near).is_none_or(|it| it.portal().is_none());
        is_spare(cell, map) && map.grid.around(cell, Touch::Corners).all(is_clear)
    }

    /// An alcove that opens beside a player on a cell, and would join nothing else.
    pub fn alcove_at(&self, cell: Cell, map: &Map) -> Option<Alcove> {
        let (grid, body) = (map.grid, Vec::from_iter(self.rules.covered(cell).cells()));
        let is_rock = |&cell: &Cell| is_wall(map, cell) && map.can_change(cell);
        let is_porch = |near: Cell| {
            // The zone has one cell for each place of a larger body, and none in the air.
            let is_plain = self.has(near)
                || (body.len() > 1 || map.is_side_view()) && map.entity_at(near).is_none();
            is_plain
                && body.iter().any(|&it| grid.steps_between(near, it) <= 1)
                && map.entity_on(near).is_none_or(|it| !it.is_forced())
        };
        let alcove = |side| {
            let ahead =
                |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| grid.across(it, side)));
            let door = Vec::from_iter(ahead(&body).into_iter().filter(|it| !body.contains(it)));
            let (mut back, mut portal) = (body.clone(), cell);
            while back.iter().any(|it| body.contains(it) || door.contains(it)) {
                (back, portal) = (ahead(&back), grid.across(portal, side));
            }
            Alcove { door, back, portal }
        };
        let fits = |Alcove { door, back, portal }: &Alcove| {
            let around = |cells: &[Cell], suits: &dyn Fn(Cell) -> bool| {
                cells.iter().flat_map(|&it| grid.around(it, Touch::Corners)).all(suits)
            };
            (!map.is_side_view() || portal.y == cell.y)
                && door.iter().chain(back).all(is_rock)
                && around(back, &|near| grid.contains(near) && !map.is_walkable(near))
                && around(door, &|near| !map.is_walkable(near) || is_porch(near))
        };
        let is_by_rock = |&side: &usize| body.iter().any(|&it| is_rock(&grid.across(it, side)));
        map.is_free(cell).then(|| (0..grid.sides()).filter(is_by_rock).map(alcove).find(fits))?
    }
}

pub fn is_spare(cell: Cell, map: &Map) -> bool {
    map.is_free(cell) && map.tile(cell).is_safe_and_quick()
}
