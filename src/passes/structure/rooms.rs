use super::footprint::{RoomOutline, Shapes};
use crate::{
    grid::{Bounds, Cell, Layer},
    level::{Area, Map, Note, RegionKind, Tone},
    params::{Span, params, words::counted},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
    progress::checkpoint,
};

/// How many positions are tried for one outline, and how many outlines for one room.
const POSITION_TRIES: usize = 24;
const OUTLINE_TRIES: u32 = 8;
/// After this many rooms in a row have not fitted, the level counts as full.
const MOST_MISSES: u32 = 4;

params! {
    /// Scatters rooms of varied sizes and shapes that do not touch.
    pub struct Rooms {
        /// How many rooms.
        count: Span = Span(9, 14) => within(0, 250_000).usually(1, 40),
        /// The width and the height of a room, in cells.
        size: Span = Span(4, 9) => within(1, 512).usually(2, 20),
        /// The least wall between two rooms. At 3 a corridor fits between them, and a larger body adds to it.
        spacing: u32 = 3 => within(1, 32).usually(1, 8),
        /// How often each shape is drawn, against the others.
        shapes: Shapes = Shapes::default(),
        /// If given, a tag for the rooms.
        tag: String = String::new(),
    }
}

impl Pass for Rooms {
    fn summary(&self) -> String {
        format!("{} rooms of {}", self.count, self.size)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        scope.gives_tag(&self.tag);
        self.shapes.check(scope);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let wanted = cx.count_to_make(self.count);
        let spacing = self.spacing + cx.map.body_block().longer_side() as u32 - 1;
        let mut space = FreeSpace::of(&cx.map, spacing);
        let (mut placed, mut misses) = (0, 0);
        while placed < wanted && misses < MOST_MISSES {
            let Some((footprint, cells, refused)) = self.find_place(cx, &space) else {
                misses += 1;
                continue;
            };
            cx.map.lay_floor(&cells, Area::tagged(RegionKind::Room, &self.tag));
            space.keep_clear(&cells, spacing, Occupancy::Taken);
            (placed, misses) = (placed + 1, 0);
            cx.map.frame(|_| {
                let caption = format!("Carve a {} ({placed} of {wanted})", footprint.description);
                Note::new(caption).mark(Tone::Searched, refused)
            });
        }
        if placed < wanted {
            let rooms = counted(wanted, "room");
            return Err(Shortfall::new(format!("placed {placed} of {rooms}: no space is left")));
        }
        Ok(())
    }
}

type FoundRoom = (RoomOutline, Vec<Cell>, Vec<Cell>);

impl Rooms {
    /// Finds space for one room. Returns its outline, its cells, and the positions that were
    /// refused.
    fn find_place(&self, cx: &mut Cx, space: &FreeSpace) -> Option<FoundRoom> {
        let (grid, mut refused) = (cx.map.grid, Vec::new());
        let Bounds { min, max } = cx.map.workspace().bounds();
        for outline in 0..OUTLINE_TRIES {
            checkpoint();
            // As space runs out, rooms get smaller, and then may cover other passes' floor.
            let late = (2 * outline + 1).saturating_sub(OUTLINE_TRIES);
            let most = self.size.1 - (self.size.1 - self.size.0) * late / (OUTLINE_TRIES - 1);
            let worst = if late > 0 { Occupancy::Floor } else { Occupancy::Rock };
            let mut side = || cx.rng.count(Span(self.size.0, most)) as i32;
            let footprint = self.shapes.draw(&cx.map, (side(), side()), &mut cx.rng);
            for _ in 0..POSITION_TRIES {
                let middle = Cell::new(cx.rng.between(min.x, max.x), cx.rng.between(min.y, max.y));
                let cells = footprint.offsets.iter().map(|&offset| grid.offset(middle, offset));
                if cells.clone().all(|cell| space.cells.get(cell).is_some_and(|s| s <= worst)) {
                    let cells = cells.collect();
                    return Some((footprint, cells, refused));
                }
                refused.push(middle);
            }
        }
        None
    }
}

/// What stands in the way of a new room at a cell, ordered from the least obstacle to the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Occupancy {
    Rock = 0,
    /// On or beside floor that belongs to no room.
    Floor = 1,
    /// At the level's edge, too near a room, or in a cell that the pass may not change.
    Taken = 2,
}

struct FreeSpace {
    cells: Layer<Occupancy>,
}

impl FreeSpace {
    fn of(map: &Map, spacing: u32) -> Self {
        let occupancy = |cell| {
            if map.grid.is_edge(cell) || !map.can_change(cell) {
                Occupancy::Taken
            } else {
                Occupancy::Rock
            }
        };
        let mut space = Self { cells: Layer::from_fn(map.grid, occupancy) };
        let is_room = |&cell: &Cell| {
            map.claim(cell).is_some_and(|area| map.area(area).kind == RegionKind::Room)
        };
        let (rooms, floor): (Vec<_>, Vec<_>) = map.walkable_cells().partition(is_room);
        space.keep_clear(&floor, 1, Occupancy::Floor);
        space.keep_clear(&rooms, spacing, Occupancy::Taken);
        space
    }

    /// Raises `cells`, and all cells within `margin` of them, to at least `occupancy`.
    fn keep_clear(&mut self, cells: &[Cell], margin: u32, occupancy: Occupancy) {
        let grid = self.cells.grid();
        let raise = |cell| self.cells[cell] = occupancy.max(self.cells[cell]);
        grid.for_each_within(cells, margin, raise);
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        analysis::RoomGraph,
        grid::{Touch, distances},
        passes::trial::{blank_maps, run, shortfall},
    };

    #[test]
    fn rooms_are_whole_and_keep_their_distance() {
        for (blank, seed) in
            blank_maps((70, 50)).flat_map(|map| (0..10).map(move |s| (map.clone(), s)))
        {
            let (map, reason) = run("Rooms(count: 12, size: (4, 10))", &blank, seed);
            let rooms = RoomGraph::of(&map);
            assert_eq!((rooms.regions.len(), reason), (12, None));
            let steps =
                distances(map.grid, Touch::Corners, rooms.cells(0.into()), map.grid.scan(|_| true));
            assert!(rooms.ids().skip(1).flat_map(|id| rooms.cells(id)).all(|cell| steps[cell] > 3));
            assert!(map.walkable_cells().all(|cell| !map.grid.is_edge(cell)));
        }
    }

    #[test]
    fn rooms_that_do_not_fit_are_a_shortfall() {
        let reason = shortfall("Rooms(count: 3, size: 2)", "#### #### #### ####");
        assert_eq!(reason, "placed 1 of 3 rooms: no space is left");
    }
}
