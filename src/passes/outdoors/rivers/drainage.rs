//! Finds where water would run: from each cell, the easiest way down to a lake, the sea, the edge or a river.

use rustc_hash::FxHashMap;

use super::banks::Banks;
use crate::{
    grid::{Cell, CostFlood, Layer, Touch},
    level::Map,
    passes::{Cx, fields::noise},
    progress::paced,
    random::Stream,
};

/// The heights below which the edge is a mouth. The second counts only if the first gives no mouth.
const LOW_EDGES: [f32; 2] = [0.3, 0.7];
/// The share of the land, from the top, on which the first river springs, and on which the others do.
const HIGH_GROUND: [f32; 2] = [0.15, 0.45];
/// How many springs are compared for each river.
const SPRINGS: usize = 32;
/// How many times the distance that it covers a river counts for if it joins another.
const JOINING: u32 = 3;
/// How many cells long a meander is.
const MEANDER: f32 = 9.0;
/// How much more the hardest ground costs than the softest, twice over.
const HARD: f32 = 150.0;
/// How many cells a river would rather keep from the edge, and what each one fewer costs.
const EDGE_BERTH: i32 = 7;
const SKIRTING: f32 = 14.0;
/// What a rise from the lowest to the highest ground costs a river.
const UPHILL: f32 = 1500.0;
/// The marks of the two things that a river runs into.
const STILL_WATER: u32 = 0;
const RIVER: u32 = 1;

pub struct Drainage<'a> {
    heights: &'a Layer<f32>,
    /// What it costs a river to run through each cell, or 0 where it cannot.
    prices: Layer<u8>,
    flood: CostFlood,
    /// The cells from which water gets to a mouth, the highest first.
    land: Vec<Cell>,
    pub has_mouth: bool,
    has_river: bool,
}

impl<'a> Drainage<'a> {
    pub fn of(cx: &mut Cx, banks: &Banks, heights: &'a Layer<f32>) -> Self {
        let (map, grid) = (&*cx.map, cx.map.grid);
        let hardness = noise::layer(grid, MEANDER, 1, &mut cx.rng);

        let prices = Layer::from_fn(grid, |cell| {
            let Some(dread) = banks.dread(map, cell) else { return 0 };
            // The soft ground lies along a contour of the noise, which winds as a river does.
            let ground = 2.0 + HARD * (hardness[cell] - 0.5).abs() + 6.0 * heights[cell];
            let from_edge =
                cell.x.min(cell.y).min(grid.width - 1 - cell.x).min(grid.height - 1 - cell.y);
            let skirting = SKIRTING * (EDGE_BERTH - from_edge).max(0) as f32;
            ((ground + skirting) as u8).saturating_add(dread)
        });
        let flood = CostFlood::new(grid, Touch::Corners);
        let mut drainage =
            Self { heights, prices, flood, land: Vec::new(), has_mouth: false, has_river: false };
        for low in LOW_EDGES {
            let is_mouth = |&cell: &Cell| {
                is_water(map, cell)
                    || grid.is_edge(cell) && drainage.prices[cell] != 0 && heights[cell] <= low
            };
            let mouths = Vec::from_iter(paced(grid.cells()).filter(is_mouth));
            drainage.spread(&mouths, STILL_WATER);
            let flood = &drainage.flood;
            drainage.land = paced(grid.cells())
                .filter(|&it| flood.mark(it).is_some() && flood.costs[it] > 0)
                .collect();
            drainage.has_mouth = !drainage.land.is_empty();
            if drainage.has_mouth {
                break;
            }
        }
        drainage.land = crate::sort::by_small_key(&drainage.land, 256, |cell| {
            ((1.0 - heights[cell]) * 255.0) as usize
        });
        drainage
    }

    fn spread(&mut self, mouths: &[Cell], mark: u32) {
        let (prices, heights) = (&self.prices, self.heights);
        self.flood.spread(mouths.iter().map(|&cell| (cell, mark)), |lower, upper, _| {
            let rise = (heights[lower] - heights[upper]).max(0.0);
            let is_straight = lower.x == upper.x || lower.y == upper.y || prices.grid().is_hex();
            let (length, corner) =
                if is_straight { (1.0, upper) } else { (1.4, Cell::new(lower.x, upper.y)) };
            (prices[upper] != 0 && prices[corner] != 0)
                .then(|| (length * f32::from(prices[upper]) + rise * UPHILL) as u8)
        });
    }

    /// The cells of one more river, from its spring to the water that it runs into.
    pub fn next_river(&mut self, rng: &mut Stream, shortest: u32) -> Option<Vec<Cell>> {
        let share = HIGH_GROUND[usize::from(self.has_river)];
        let high = &self.land[..(self.land.len() as f32 * share).ceil() as usize];
        let springs = (0..SPRINGS).filter_map(|_| rng.pick(high));
        let courses = springs.map(|&spring| self.course_from(spring));
        let runs_down = |course: &Vec<Cell>| {
            course.len() > shortest as usize
                && self.heights[course[0]] >= self.heights[course[course.len() - 1]]
        };
        let worth = |course: &Vec<Cell>| {
            self.heights.grid().steps_between(course[0], course[course.len() - 1])
                * if self.flood.marks[course[0]] == RIVER { JOINING } else { 1 }
        };
        let course = courses.filter(runs_down).max_by_key(worth)?;
        self.has_river = true;
        self.spread(&course[..course.len() - 1], RIVER);
        Some(course)
    }

    /// The way down from a cell, with a cell for the corner of each diagonal step.
    fn course_from(&self, spring: Cell) -> Vec<Cell> {
        let (grid, mut course) = (self.heights.grid(), vec![spring]);
        for lower in self.flood.way_back(spring).skip(1) {
            let upper = course[course.len() - 1];
            let corner =
                (grid.steps_between(upper, lower) > 1).then(|| Cell::new(lower.x, upper.y));
            for cell in corner.into_iter().chain([lower]) {
                course.push(cell);
                if self.flood.costs[cell] == 0 {
                    return course;
                }
            }
        }
        course
    }
}

/// For each cell of each river, how many cells of river drain through it.
pub fn flows(courses: &[Vec<Cell>]) -> Vec<Vec<u32>> {
    let (mut inflows, mut flows) =
        (FxHashMap::<Cell, u32>::default(), vec![Vec::new(); courses.len()]);
    // A river joins only earlier ones, so each has all its water by the time that it is counted.
    for (course, flows) in courses.iter().zip(&mut flows).rev() {
        let mut flow = 0;
        for cell in course {
            flow += 1 + inflows.remove(cell).unwrap_or(0);
            flows.push(flow);
        }
        inflows.extend(course.last().map(|&mouth| (mouth, flow)));
    }
    flows
}

/// Whether a cell is water that nobody wades through.
pub fn is_water(map: &Map, cell: Cell) -> bool {
    let tile = map.tile(cell);
    tile.flows() && !tile.is_open()
}
