use std::collections::VecDeque;

use super::shared_walls;
use crate::{
    grid::{Bounds, Cell, Grid, GridKind},
    level::{Area, Map, Note, RegionKind, Tone},
    params::{Span, params, words::counted},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
    random::Stream,
};

/// How many rooms, of shrinking size, are tried in a leaf that the mask cuts.
const TRIES: u32 = 8;

params! {
    /// Splits the level in two again and again, and carves a room in each leaf. Follow it with
    /// Corridors, or give it `doorways`.
    pub struct Partition {
        /// The width and the height of a leaf. One that is longer is split, if both halves can have the least.
        /// A larger body adds to both.
        leaf: Span = Span(9, 18) => within(4, 4096).usually(4, 40),
        /// The share of its leaf's width and height that a room takes.
        fill: Span<f32> = Span(0.6, 1.0) => share(),
        /// How thick the walls between leaves are, across and down, if not thick enough for a corridor to run in.
        walls: Option<(u32, u32)> = None => within(1, 64).usually(1, 5),
        /// If given, doorways join the rooms as in a house, and this share of the walls that need none get one too.
        doorways: Option<f32> = None => share(),
        /// If given, a tag for the rooms.
        tag: String = String::new(),
    }
}

impl Pass for Partition {
    fn summary(&self) -> String {
        format!("leaves of {}", self.leaf)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        scope.gives_tag(&self.tag);
    }

    fn joins_floor(&self) -> bool {
        self.doorways.is_some()
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        // A leaf keeps its gap at the right and the bottom, so the last ones overhang the edge.
        let (inner, gap, (across, down)) =
            (cx.map.workspace().bounds().grown(-1), gap(&cx.map), self.walls(&cx.map));
        let mut open = VecDeque::from([Bounds { max: inner.max.shifted(across, down), ..inner }]);
        let (mut leaves, mut cuts) = (Vec::new(), Vec::new());
        while let Some(part) = open.pop_front() {
            let Some([first, second]) = self.split(part, gap, &mut cx.rng) else {
                leaves.push(part);
                continue;
            };
            open.extend([first, second]);
            let ends = [second.min.shifted(-2, -2), first.max.shifted(-1, -1)];
            cuts.push(ends.map(|end| cx.map.grid.bounds().nearest(end)));
            cx.map.frame(|_| {
                let (width, height) = part.size();
                Note::new(format!("Split a part of {width}×{height} across its longer side"))
                    .join(Tone::Chosen, cuts.last().copied())
                    .join(Tone::Weighed, cuts.iter().copied())
            });
        }
        let mut rooms = Vec::new();
        for &leaf in &leaves {
            let Some(cells) = self.room(cx, leaf) else { continue };
            cx.map.lay_floor(&cells, Area::tagged(RegionKind::Room, &self.tag));
            rooms.push(cells);
            cx.map.frame(|_| {
                Note::new(format!(
                    "Carve a room in its leaf ({} so far)",
                    counted(rooms.len(), "room")
                ))
                .join(Tone::Weighed, cuts.iter().copied())
            });
        }
        if rooms.is_empty() {
            return Err(Shortfall::new("no leaf has space for a room"));
        }
        let thickest = across.max(down) + self.leaf.0 as i32;
        self.doorways
            .map_or(Ok(()), |loops| shared_walls::open_doorways(cx, &rooms, thickest, loops))
    }
}

/// The thickness of the wall between two rooms, which is enough for a corridor.
fn gap(map: &Map) -> i32 {
    map.body_block().longer_side() + 2
}

impl Partition {
    fn walls(&self, map: &Map) -> (i32, i32) {
        self.walls.map_or((gap(map), gap(map)), |(across, down)| (across as i32, down as i32))
    }

    fn split(&self, part: Bounds, gap: i32, rng: &mut Stream) -> Option<[Bounds; 2]> {
        // A leaf grows with the body, by as much as its gap and its least room do.
        let growth = 2 * (gap - 3);
        let ((width, height), least) = (part.size(), self.leaf.0 as i32 + growth);
        let length = width.max(height);
        if length < 2 * least || length <= rng.count(self.leaf) as i32 + growth {
            return None;
        }
        let margin = least.max(length / 3);
        let (cut, [mut first, mut second]) = (rng.between(margin, length - margin), [part; 2]);
        if width >= height {
            (first.max.x, second.min.x) = (part.min.x + cut - 1, part.min.x + cut);
        } else {
            (first.max.y, second.min.y) = (part.min.y + cut - 1, part.min.y + cut);
        }
        Some([first, second])
    }

    fn room(&self, cx: &mut Cx, leaf: Bounds) -> Option<Vec<Cell>> {
        let ((width, height), gap, walls) = (leaf.size(), gap(&cx.map), self.walls(&cx.map));
        (0..TRIES).filter(|_| width > walls.0 && height > walls.1).find_map(|tried| {
            let [(x, across), (y, down)] = [width - walls.0, height - walls.1].map(|room| {
                let share = cx.rng.real(self.fill) * (1.0 - 0.06 * tried as f32);
                let side = ((room as f32 * share).round() as i32).clamp(room.min(gap), room);
                (cx.rng.between(0, room - side), side)
            });
            let min = leaf.min.shifted(x, y);
            let cells = rectangle_cells(
                cx.map.grid,
                Bounds { min, max: min.shifted(across - 1, down - 1) },
            );
            cells.iter().all(|&cell| cx.map.can_change(cell)).then_some(cells)
        })
    }
}

/// The cells of a rectangular room. On a hex grid, it is trimmed to begin and end with a long line,
/// which gives it square corners.
fn rectangle_cells(grid: Grid, room: Bounds) -> Vec<Cell> {
    let turned =
        |cell: Cell| if grid.kind == GridKind::HexFlat { Cell::new(cell.y, cell.x) } else { cell };
    let (min, max) = (turned(room.min), turned(room.max));
    let is_kept = |cell: Cell| match (cell.y - min.y) % 2 {
        _ if !grid.is_hex() || min.x == max.x => true,
        0 => true,
        _ => cell.y != max.y && cell.x != if min.y % 2 == 0 { max.x } else { min.x },
    };
    let mut cells = Vec::with_capacity((room.size().0 * room.size().1) as usize);
    cells.extend(room.cells().filter(|&cell| is_kept(turned(cell))));
    cells
}

#[test]
fn each_leaf_has_a_room_of_its_own_that_corridors_can_join() {
    use crate::{
        analysis::RoomGraph,
        passes::trial::{blank_maps, run},
    };
    for (seed, blank) in (0..).zip(blank_maps((60, 40))) {
        let (map, _) = run("Partition()", &blank, seed);
        let rooms = RoomGraph::of(&map);
        assert!((8..=28).contains(&rooms.room_ids().len()) && rooms.links().count() == 0);
        assert!(map.walkable_cells().all(|cell| !map.grid.is_edge(cell)));
        assert_eq!(run("Corridors()", &map, seed).0.floor_pieces().sizes.len(), 1);
    }
}

#[test]
fn doorways_join_the_rooms_of_a_house_and_keep_off_their_corners() {
    use crate::{
        analysis::RoomGraph,
        passes::trial::{blank_maps, run},
    };

    for (seed, blank) in (0..).zip(blank_maps((60, 40))) {
        let (walled, _) = run("Partition(fill: 1.0, walls: (2, 3))", &blank, seed);
        let (house, shortfall) =
            run("Partition(fill: 1.0, walls: (2, 3), doorways: 0.0)", &blank, seed);
        if !blank.grid.is_hex() {
            assert_eq!((shortfall, house.floor_pieces().sizes.len()), (None, 1));
            let rooms = RoomGraph::of(&walled);
            let corners = rooms
                .regions
                .iter()
                .flat_map(|room| [room.bounds.min.shifted(-1, 0), room.bounds.min.shifted(0, -1)]);
            assert_eq!(corners.filter(|&cell| house.is_walkable(cell)).count(), 0);
        }
        assert!(house.floor_pieces().sizes.len() < walled.floor_pieces().sizes.len());
    }
}
