//! Opens doorways straight through the walls between rooms that face each other.

use petgraph::unionfind::UnionFind;

use crate::{
    grid::{Bounds, Cell, Layer},
    level::{Note, Tone},
    passes::{Cx, Shortfall},
};

/// A stretch of wall that has the same two rooms on its sides all along.
struct SharedWall {
    rooms: [usize; 2],
    cells: Bounds,
    /// Whether a player goes down through it, and not across.
    is_crossed_down: bool,
}

/// Opens as many doorways as join all the rooms, and one in a share of the other walls that two rooms have in common.
/// No wall that is thicker than `thickest` gets one.
pub fn open_doorways(
    cx: &mut Cx,
    rooms: &[Vec<Cell>],
    thickest: i32,
    loops: f32,
) -> Result<(), Shortfall> {
    let mut walls = shared_walls(cx, rooms, thickest);
    cx.rng.shuffle(&mut walls);
    let mut joined = UnionFind::new(rooms.len());
    for wall in walls {
        let Some(doorway) = wall.doorway(cx) else { continue };
        if joined.union(wall.rooms[0], wall.rooms[1]) || cx.rng.chance(loops) {
            doorway.cells().for_each(|cell| cx.map.carve(cell));
            cx.map.frame(|_| {
                Note::new("Open a doorway between two rooms")
                    .mark(Tone::Weighed, wall.cells.cells())
                    .mark(Tone::Chosen, doorway.cells())
            });
        }
    }
    match (1..rooms.len()).all(|room| joined.equiv(0, room)) {
        true => Ok(()),
        false => Err(Shortfall::new(
            "some rooms share no wall that a doorway fits; raise `fill`, or leave the joining to Corridors",
        )),
    }
}

fn shared_walls(cx: &Cx, rooms: &[Vec<Cell>], thickest: i32) -> Vec<SharedWall> {
    let (mut room_at, mut walls) = (Layer::filled(cx.map.grid, None), Vec::<SharedWall>::new());
    for (room, cells) in rooms.iter().enumerate() {
        cells.iter().for_each(|&cell| room_at[cell] = Some(room as u32));
    }
    let is_rock = |cell| cx.map.can_change(cell) && !cx.map.is_walkable(cell);
    for (room, cells) in rooms.iter().enumerate() {
        for (x, y) in [(1, 0), (0, 1)] {
            for &cell in cells {
                let ahead = |steps| cell.shifted(x * steps, y * steps);
                let thickness =
                    (1..=thickest).take_while(|&steps| is_rock(ahead(steps))).count() as i32;
                let Some(other) =
                    room_at.get(ahead(thickness + 1)).flatten().filter(|_| thickness > 0)
                else {
                    continue;
                };
                let (ends, through) =
                    ([room, other as usize], Bounds { min: ahead(1), max: ahead(thickness) });
                match walls.last_mut() {
                    Some(wall)
                        if wall.rooms == ends && wall.cells.max.shifted(y, x) == through.max =>
                    {
                        wall.cells.max = through.max
                    }
                    _ => walls.push(SharedWall {
                        rooms: ends,
                        cells: through,
                        is_crossed_down: y == 1,
                    }),
                }
            }
        }
    }
    walls
}

impl SharedWall {
    /// The cells of a doorway for the body, if one fits with a cell of wall on each side. In a room's upper wall it
    /// is near one end, since tall furniture needs a long stretch of that wall.
    fn doorway(&self, cx: &mut Cx) -> Option<Bounds> {
        let (Bounds { min, max }, (across, down), body) =
            (self.cells, self.cells.size(), cx.map.body_block());
        let spare = if self.is_crossed_down { across - body.width } else { down - body.height };
        (spare >= 2).then(|| {
            if self.is_crossed_down {
                let x = min.x + if cx.rng.chance(0.5) { 1 } else { spare - 1 };
                Bounds { min: Cell::new(x, min.y), max: Cell::new(x + body.width - 1, max.y) }
            } else {
                let y = min.y + (spare + 1) / 2;
                Bounds { min: Cell::new(min.x, y), max: Cell::new(max.x, y + body.height - 1) }
            }
        })
    }
}
