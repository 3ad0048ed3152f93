//! The pass that runs rivers down the land.

mod banks;
mod drainage;

use self::{banks::Banks, drainage::Drainage};
use super::{ground::Ground, heights::heights};
use crate::{
    grid::{Cell, Point},
    level::{Note, Tile, Tone},
    params::{Names, Span, params, words::counted},
    passes::{Cx, Library, Pass, Scope, Shortfall},
};

/// The radius of the pool from which a river springs.
const SPRING: f32 = 1.3;

params! {
    /// Runs rivers from high ground down to water or to the edge. They join and widen, and have fords where they would cut a way.
    pub struct Rivers {
        /// How many springs. It finds as many as it can, up to the larger number. Fewer than the smaller is a shortfall.
        count: Span = Span(1, 3) => within(0, 10_000).usually(0, 8),
        /// How wide a river is at its spring, and where the most water flows.
        width: Span = Span(1, 3) => within(1, 32).usually(1, 8),
        /// The fewest steps from a spring to the water that it runs into.
        shortest: u32 = 16 => within(1, 10_000).usually(4, 80),
        /// The field that says which way is down. If unset, it is a Landscape's heights, or else some slope.
        height: Option<String> = None => names(Names::Field),
        /// The tile of a river.
        tile: String = "river".into() => names(Names::StockTile),
        /// The tile of a ford.
        ford: String = "ford".into() => names(Names::StockTile),
        /// The tile of a bridge, which carries each road that is there already.
        bridge: String = "bridge".into() => names(Names::StockTile),
        /// The tiles of those roads.
        roads: Vec<String> = vec!["road".into(), "street".into()] => names(Names::StockTile),
    }
}

impl Pass for Rivers {
    fn summary(&self) -> String {
        format!("{} springs, {} wide", self.count, self.width)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
        scope.needs_open_tile("ford", &self.ford);
        scope.needs_open_tile("bridge", &self.bridge);
        scope.needs_solid_tile("tile", &self.tile);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (ground, heights) = (Ground::of(&cx.map, cx.library), heights(cx, &self.height)?);
        let mut banks = Banks::of(self, &cx.map, &ground);
        let mut drainage = Drainage::of(cx, &banks, &heights);
        let courses = Vec::from_iter(
            (0..self.count.1).map_while(|_| drainage.next_river(&mut cx.rng, self.shortest)),
        );
        let flows = drainage::flows(&courses);
        let (most, grid) = (flows.iter().flatten().copied().max().unwrap_or(1), cx.map.grid);
        for (course, flows) in courses.iter().zip(flows) {
            for (&cell, flow) in course.iter().zip(flows) {
                let Span(least, widest) = self.width;
                let width =
                    least as f32 + (widest - least) as f32 * (flow as f32 / most as f32).sqrt();
                let radius = if cell == course[0] { SPRING.max(width / 2.0) } else { width / 2.0 };
                // A disc that lies a little off its cell can be an even number of cells wide.
                let cells = grid.disc(grid.centre(cell) + Point::new(0.25, 0.25), radius);
                cells.chain([cell]).for_each(|cell: Cell| banks.flood(&mut cx.map, cell));
            }
            cx.map.frame(|_| {
                let caption = format!(
                    "Run a river of {} from {}",
                    counted(course.len() - 1, "step"),
                    course[0]
                );
                Note::new(caption).trail(Tone::Chosen, course)
            });
        }
        banks.keep_land_whole(&mut cx.map, &ground);
        if courses.len() >= self.count.0 as usize {
            return Ok(());
        }
        let cause = match drainage.has_mouth {
            true => format!("no more high ground lies {} from a mouth; lower `shortest`", counted(self.shortest, "step")),
            false => "a river has nowhere to go; put a Lakes pass above this one, or let the mask reach water or the edge".into(),
        };
        Err(Shortfall(format!(
            "ran {} of {}: {cause}",
            courses.len(),
            counted(self.count.0, "river")
        )))
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named([&self.tile, &self.ford, &self.bridge])
    }

    fn working_bytes(&self) -> u64 {
        48
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld water stream ford"
    }
}
