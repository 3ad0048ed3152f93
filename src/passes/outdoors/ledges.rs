//! The pass that puts ledges on open ground.

use super::{ground::Ground, heights::heights};
use crate::{
    grid::{Cell, Layer},
    level::{Map, Note, Role, Tone},
    params::{Names, Span, params, words::counted},
    passes::{
        Cx, LevelScale, Pass, Scope, Shortfall, flows::contents::Doorway, land::surroundings,
    },
    progress::paced,
};

/// How many cells are tried for each ledge.
const TRIES: u32 = 120;
/// The steps of bare ground above and below a ledge, besides those that the body takes.
const CLEARANCE: usize = 2;
/// How many times a fall toward the bottom of the level counts.
const FACING_VIEWER: f32 = 4.0;
/// Over how many steps a slope is measured.
const SLOPE_STEPS: usize = 3;

params! {
    /// Puts ledges across slopes. A player can jump down one, and must walk round it to get back up.
    pub struct Ledges {
        /// It puts as many as it can, up to the larger number. Fewer than the smaller is a shortfall.
        count: Span = Span(2, 8) => within(0, 100_000).usually(0, 20),
        /// How many cells long each is.
        length: Span = Span(4, 9) => within(1, 64).usually(2, 16),
        /// The field that says which way is down. If unset, it is a Landscape's heights, or else some slope.
        height: Option<String> = None => names(Names::Field),
    }
}

impl Pass for Ledges {
    fn summary(&self) -> String {
        format!("{}, {} long", self.count, self.length)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (mut ground, heights) = (Ground::of(&cx.map, cx.library), heights(cx, &self.height)?);
        let cells = Vec::from_iter(
            paced(cx.map.workspace().cells()).filter(|&it| ground.is_bare(&cx.map, it)),
        );
        let mut placed = 0;
        for _ in paced(0..(TRIES * self.count.1).min(4 * cells.len() as u32)) {
            // The higher of two cells is tried, so that most ledges are in the hills.
            let [a, b] = [(); 2].map(|()| cells[cx.rng.index(cells.len())]);
            let cell = if heights[a] > heights[b] { a } else { b };
            let (down, length) = (downhill(&heights, cell), cx.rng.count(self.length));
            let row = row_through(&cx.map, &ground, cell, down, length);
            if row.len() < self.length.0.max(cx.map.body_block().length(down + 1) as u32) as usize {
                continue;
            }
            row.iter().for_each(|&cell| ground.land.bar(cell));
            let (grid, up) = (cx.map.grid, down + cx.map.grid.sides() / 2);
            let approaches = row.iter().map(|&cell| grid.across(cell, up)).collect();
            Doorway { cells: row.clone(), approaches, is_outdoors: true }
                .hang(&mut cx.map, cx.library.mechanism(Role::OneWay.into()));
            placed += 1;
            cx.map.frame(|_| {
                Note::new(format!("Put a ledge of {}", counted(row.len(), "cell")))
                    .mark(Tone::Chosen, row)
            });
            if placed == self.count.1 {
                break;
            }
        }
        if placed < self.count.0 {
            let (wanted, advice) = (
                counted(self.count.0, "ledge"),
                "ask for shorter ones, or put this pass above Vegetation",
            );
            return Err(Shortfall(format!(
                "placed {placed} of {wanted}: no more bare ground has a way round one; {advice}"
            )));
        }
        Ok(())
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        (u64::from(self.count.1) * u64::from(self.length.1)).min(level.cells / 3)
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld one-way drop jump hill"
    }
}

/// The side of a cell toward which the ground falls most.
fn downhill(heights: &Layer<f32>, cell: Cell) -> usize {
    let grid = heights.grid();
    let ahead =
        |side| grid.ray(cell, side).take(SLOPE_STEPS).map_while(|it| heights.get(it)).last();
    let fall = |side| ahead(side + grid.sides() / 2).unwrap_or(0.0) - ahead(side).unwrap_or(0.0);
    // A ledge is easiest to read if its drop faces the viewer.
    let fall =
        |side| fall(side) * if grid.across(cell, side).y > cell.y { FACING_VIEWER } else { 1.0 };
    (0..grid.sides()).max_by(|&a, &b| fall(a).total_cmp(&fall(b))).unwrap_or(0)
}

/// Up to `length` cells in a row, which have room above and below and a way round. The row begins at a
/// border if one is near.
fn row_through(map: &Map, ground: &Ground, cell: Cell, down: usize, length: u32) -> Vec<Cell> {
    let (grid, half) = (map.grid, map.grid.sides() / 2);
    let depth = map.body_block().length(down) as usize + CLEARANCE;
    let has_room = |cell: Cell| {
        let line = |side| grid.ray(cell, side).take(depth + 1);
        let mut cells = line(down).chain(line(down + half));
        // A large body that is partly on a ledge cannot go back along it, so nothing may stand in its way.
        cells.all(|near| ground.is_beside(map, cell, near) && ground.is_bare(map, near))
            && (map.player_block().is_cell()
                || surroundings(map, cell).all(|near| ground.land.is_way(near)))
    };
    let back = grid.ray(cell, down + 1 + half).take(length as usize);
    let first = back.take_while(|&it| has_room(it)).last();
    let mut row = Vec::new();
    for cell in first.into_iter().flat_map(|first| grid.ray(first, down + 1)).take(length as usize)
    {
        if !has_room(cell) || !ground.can_be_shut(map, cell, &row) {
            break;
        }
        row.push(cell);
    }
    row
}
