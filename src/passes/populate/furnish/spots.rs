//! The places in a room at which a group of furniture may stand, in the order in which they are tried.

use crate::{
    grid::{Block, Bounds, Cell, Grid, Point},
    level::Map,
    passes::{
        land::is_wall,
        prefabs::{FurnitureGroup, Stand},
    },
    random::Stream,
};

/// How often a group is first tried as it is drawn. From there it shows its front, and hides no floor.
const UPRIGHT: f32 = 0.6;
/// How far from the middle of its room the middle of a group may be, in cells, if it stands there.
const OFF_CENTRE: f32 = 1.6;

/// A place and a way round for a group.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Where the first cell of the drawing lands.
    origin: Cell,
    pub turns: usize,
    pub is_flipped: bool,
}

impl Spot {
    /// The level's cell for one of the drawing's.
    #[inline]
    pub fn locate(self, grid: Grid, cell: Cell) -> Cell {
        let offset = grid.axial(cell);
        grid.offset(
            self.origin,
            grid.turned(if self.is_flipped { grid.flipped(offset) } else { offset }, self.turns),
        )
    }

    fn middle(self, grid: Grid, size: Block) -> Point {
        let [first, last] = [Cell::default(), size.at(Cell::default()).max]
            .map(|it| grid.centre(self.locate(grid, it)));
        first.towards(last, 0.5)
    }

    /// Whether there is wall behind the drawing's first row and, for a corner, beside its first column.
    fn has_walls(self, map: &Map, size: Block, stands: Stand) -> bool {
        let is_wall = |x, y| is_wall(map, self.locate(map.grid, Cell::new(x, y)));
        (0..size.width).all(|x| is_wall(x, -1))
            && (stands != Stand::InCorner || (0..size.height).all(|y| is_wall(-1, y)))
    }
}

/// The spots for a group, with the first to try at the end. `cells` are the room's, in a random order.
pub fn spots(
    group: &FurnitureGroup,
    (cells, bounds): (&[Cell], Bounds),
    map: &Map,
    rng: &mut Stream,
) -> Vec<Spot> {
    let (grid, size, stands) = (map.grid, group.size(), group.prefab.stands);
    let ways = ways_round(group, bounds, grid, rng).into_iter();
    let everywhere = ways.clone().flat_map(|(turns, is_flipped)| {
        cells.iter().map(move |&origin| Spot { origin, turns, is_flipped })
    });
    let mut spots = match stands {
        Stand::Anywhere => everywhere.collect(),
        Stand::ByWall | Stand::InCorner => {
            everywhere.filter(|spot| spot.has_walls(map, size, stands)).collect()
        }
        Stand::InMiddle => ways.flat_map(|way| round_the_middle(size, way, bounds, grid)).collect(),
        Stand::InRows => {
            ways.take(1).flat_map(|way| rows(size, way, bounds, grid)).collect::<Vec<_>>()
        }
    };
    spots.reverse();
    spots
}

/// The turns and flips that a group allows, the best first. One that stands free lies along its room.
fn ways_round(
    group: &FurnitureGroup,
    room: Bounds,
    grid: Grid,
    rng: &mut Stream,
) -> Vec<(usize, bool)> {
    let (prefab, size) = (group.prefab, group.size());
    let mut turns = Vec::from_iter(0..if prefab.turn { grid.sides() } else { 1 });
    let is_upright = match prefab.stands {
        Stand::InMiddle if size.width != size.height => {
            (size.width > size.height) == (room.size().0 >= room.size().1)
        }
        Stand::InMiddle | Stand::InRows => true,
        _ => rng.chance(UPRIGHT),
    };
    if is_upright {
        rng.shuffle(&mut turns[1..])
    } else if prefab.stands == Stand::InMiddle {
        turns.rotate_left(1)
    } else {
        rng.shuffle(&mut turns)
    }
    let is_flipped = prefab.flip && rng.chance(0.5);
    let flips = if prefab.flip && prefab.stands == Stand::InCorner { 2 } else { 1 };
    turns
        .into_iter()
        .flat_map(|turns| [(turns, is_flipped), (turns, !is_flipped)].into_iter().take(flips))
        .collect()
}

fn middle_of(room: Bounds, grid: Grid) -> Point {
    grid.centre(room.min).towards(grid.centre(room.max), 0.5)
}

/// The spot at which the middle of a group is nearest to a point.
fn centred(size: Block, (turns, is_flipped): (usize, bool), on: Point, grid: Grid) -> Spot {
    let spot = Spot { origin: Cell::default(), turns, is_flipped };
    Spot { origin: grid.cell_at(on - spot.middle(grid, size) + grid.centre(spot.origin)), ..spot }
}

fn round_the_middle(size: Block, way: (usize, bool), room: Bounds, grid: Grid) -> Vec<Spot> {
    let (middle, mut spots) = (middle_of(room, grid), Vec::new());
    let first = centred(size, way, middle, grid);
    for reach in [0.1, 0.6, 1.1, OFF_CENTRE] {
        for origin in Bounds::of(first.origin).grown(2).cells() {
            let spot = Spot { origin, ..first };
            if (spot.middle(grid, size) - middle).length() <= reach
                && spots.iter().all(|it: &Spot| it.origin != origin)
            {
                spots.push(spot);
            }
        }
    }
    spots
}

/// As many copies as fit into a room with a way round them all, one behind another and a cell apart side by side.
fn rows(size: Block, way: (usize, bool), room: Bounds, grid: Grid) -> Vec<Spot> {
    const MARGIN: i32 = 2;
    let (across, down) = room.grown(-MARGIN).size();
    let (across, down) =
        if way.0 % 2 == 1 && !grid.is_hex() { (down, across) } else { (across, down) };
    let (columns, rows) =
        (((across + 1) / (size.width + 1)).max(1), ((down + 1) / size.height).max(1));
    let whole = Block { width: columns * (size.width + 1) - 1, height: rows * size.height };
    let first = centred(whole, way, middle_of(room, grid), grid);
    let copies = Block { width: columns, height: rows }.cells(Cell::default());
    copies
        .map(|copy| Spot {
            origin: first.locate(grid, Cell::new(copy.x * (size.width + 1), copy.y * size.height)),
            ..first
        })
        .collect()
}
