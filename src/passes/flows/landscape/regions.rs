//! Grows a region round each room of a skeleton, and leaves borders between them.

use super::skeleton::Skeleton;
use crate::{
    grid::{
        Block, Cell, CostFlood, Grid, Layer, NO_PIECE, Point, Stretches, Touch, UNREACHED,
        distances,
    },
    passes::fields::noise,
    progress::paced,
    random::Stream,
};

/// How many cells each of two regions gives to their border, at the least. A barrier in a way through it then
/// touches neither.
const HALF_BORDER: u32 = 2;
/// How many more it gives where the border is thickest, and how many it may give to the level's rim, as
/// shares of a region's side.
const BULGE: f32 = 0.13;
const COAST: f32 = 0.3;
/// What a step along a link costs its region, against one over other land.
const ARM: f32 = 0.7;

pub struct Regions {
    /// For each spare cell, the room whose region is nearest. Others have [`NO_PIECE`].
    pub nearest: Layer<u32>,
    /// For each cell of a region, its room. Borders and wilds have [`NO_PIECE`].
    pub room_of: Layer<u32>,
    /// The cells of each region, in reading order.
    pub cells: Vec<Vec<Cell>>,
    /// About how many cells a region is across.
    pub side: f32,
}

impl Regions {
    /// Grows regions of some relative sizes until they `fill` that share of the spare cells. A body gets all over each.
    pub fn grow(
        skeleton: &Skeleton,
        (sizes, fill): (&[f32], f32),
        is_spare: &Layer<bool>,
        body: Block,
        rng: &mut Stream,
    ) -> Self {
        let (grid, spare) = (is_spare.grid(), is_spare.values().iter().filter(|&&is| is).count());
        let side = (spare as f32 / sizes.len() as f32).sqrt().min(skeleton.spacing());
        let (arms, breadth) = (nearest_arms(skeleton, grid), body.longer_side() as u32 + 1);
        let owners = Layer::from_fn(grid, |cell| {
            if arms.costs[cell] <= breadth + HALF_BORDER { arms.marks[cell] } else { NO_PIECE }
        });
        let flood =
            spread(skeleton, &owners, sizes, is_spare, &noise::layer(grid, side / 2.2, 3, rng));
        let nearest = Layer::from_fn(grid, |cell| flood.mark(cell).unwrap_or(NO_PIECE));

        let steps_to = |is_limit: &dyn Fn(Cell, Option<u32>) -> bool| {
            let is_at_limit = |&cell: &Cell| {
                grid.around(cell, Touch::Corners)
                    .any(|near| is_limit(cell, nearest.get(near).filter(|&it| it != NO_PIECE)))
            };
            distances(grid, Touch::Corners, grid.cells().filter(is_at_limit), grid.scan(|_| true))
        };
        let to_other = steps_to(&|cell, near| {
            near.is_some_and(|near| near != nearest[cell]) && nearest[cell] != NO_PIECE
        });

        let to_rim = steps_to(&|_, near| near.is_none());
        let (bulges, reach) =
            (noise::layer(grid, side / 3.0, 3, rng), cost_of_share(&flood.costs, fill));
        let is_land = Layer::from_fn(grid, |cell| {
            // Nothing bulges over an arm, which may be all that leads from a heart to its neighbour.
            let is_on_arm = arms.costs[cell] <= breadth;
            let bulge = if is_on_arm { 0.0 } else { bulges[cell] };
            (is_on_arm || flood.costs[cell] as f32 <= reach as f32 * (1.25 - 0.5 * bulge))
                && nearest[cell] != NO_PIECE
                && to_other[cell] >= HALF_BORDER + (BULGE * side * (2.0 * bulge - 0.9)) as u32
                && to_rim[cell] > (COAST * side * bulge * bulge) as u32
        });

        // What is narrower than the body, or than two cells, goes to the border too.
        let block = Block { width: body.width.max(2), height: body.height.max(2) };
        let class = |place| {
            if block.all(place, |it| is_land.get(it) == Some(true)) {
                nearest[place] + 1
            } else {
                0
            }
        };
        let pieces = Stretches::of(grid, Touch::Edges, grid.scan(class));
        let mut largest = vec![(0, NO_PIECE); sizes.len()];
        for ((&first, &size), piece) in paced(&pieces.firsts).zip(&pieces.sizes).zip(0..) {
            let best = &mut largest[nearest[first] as usize];
            *best = (size, piece).max(*best);
        }
        let mut room_of = Layer::filled(grid, NO_PIECE);
        for stretch in paced(&pieces.all) {
            let [min, last] = stretch.ends();
            if largest[nearest[min] as usize].1 == stretch.piece {
                block.at(last).including(min).cells().for_each(|cell| room_of[cell] = nearest[min]);
            }
        }
        let mut cells = vec![Vec::new(); sizes.len()];
        for cell in grid.cells().filter(|&cell| room_of[cell] != NO_PIECE) {
            cells[room_of[cell] as usize].push(cell);
        }
        Self { nearest, room_of, cells, side }
    }

    #[inline]
    pub fn room_at(&self, cell: Cell) -> Option<usize> {
        self.room_of.get(cell).filter(|&room| room != NO_PIECE).map(|room| room as usize)
    }
}

fn cell_at(grid: Grid, point: Point) -> Cell {
    grid.bounds().nearest(grid.cell_at(point))
}

/// For each cell, the steps to the nearest arm, and that arm's room.
fn nearest_arms(skeleton: &Skeleton, grid: Grid) -> CostFlood {
    let mut sources = Vec::new();
    for &(room, ref arm) in skeleton.arms.iter().flatten() {
        let cells =
            Vec::from_iter([skeleton.hearts[room]].iter().chain(arm).map(|&it| cell_at(grid, it)));
        let line = cells.windows(2).flat_map(|pair| grid.line(pair[0], pair[1]));
        sources.extend(line.map(|cell| (cell, room as u32)));
    }
    let mut flood = CostFlood::new(grid, Touch::Corners);
    flood.spread(sources, |_, _, _| Some(1));
    flood
}

/// Floods the spare cells from the hearts. Only its owner enters the land along an arm, so linked rooms are sure to meet.
fn spread(
    skeleton: &Skeleton,
    owners: &Layer<u32>,
    sizes: &[f32],
    is_spare: &Layer<bool>,
    roughness: &Layer<f32>,
) -> CostFlood {
    let grid = is_spare.grid();
    let slowness = Vec::from_iter(sizes.iter().map(|size| 1.0 / size.sqrt().sqrt()));
    let hearts = skeleton.hearts.iter().map(|&heart| cell_at(grid, heart)).zip(0..);
    let mut flood = CostFlood::new(grid, Touch::Corners);
    flood.spread(hearts.filter(|&(cell, _)| is_spare[cell]), |from, to, room| {
        let length = if from.x == to.x || from.y == to.y || grid.is_hex() { 10.0 } else { 14.0 };
        let ground = match owners[to] {
            _ if !is_spare[to] => return None,
            NO_PIECE => 0.35 + 2.6 * roughness[to] * roughness[to],
            owner if owner == room => ARM,
            _ => return None,
        };
        Some((length * ground * slowness[room as usize]) as u8)
    });
    flood
}

/// The cost within which a share of the reached cells lie.
fn cost_of_share(costs: &Layer<u32>, share: f32) -> u32 {
    let reached = || paced(costs.rows()).flatten().copied().filter(|&cost| cost != UNREACHED);
    let mut counts = vec![0; reached().max().unwrap_or(0) as usize + 1];
    reached().for_each(|cost| counts[cost as usize] += 1);
    let mut left = (counts.iter().sum::<i64>() as f32 * share) as i64;
    let is_enough = |count: &i64| {
        left -= count;
        left <= 0
    };
    counts.iter().position(is_enough).unwrap_or(counts.len()) as u32
}
