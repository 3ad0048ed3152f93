//! The pass that joins places by roads.

mod builder;
mod places;
mod spans;

use self::builder::RoadBuilder;
use crate::{
    grid::Search,
    level::{Note, Tile, Tone},
    params::{Names, params, words::counted},
    passes::{Cx, Library, Pass, Scope, Shortfall},
    work,
};

params! {
    /// Joins places by roads, which keep to easy ground, share their way, and bridge the rivers that they cross.
    pub struct Roads {
        /// Names of entities, such as `exit` or `portal`, and tags of rooms, such as `town` or `node:mill`.
        /// With none listed, they are the start, the exit, and every town and portal.
        places: Vec<String> = Vec::new(),
        /// The tile of a road.
        tile: String = "road".into() => names(Names::StockTile),
        /// The tile of a road over water.
        bridge: String = "bridge".into() => names(Names::StockTile),
        /// Tiles that a road leads along, and leaves as they are.
        paved: Vec<String> = vec!["street".into()] => names(Names::StockTile),
        /// How wide a road is, unless the body needs more.
        width: u32 = 2 => within(1, 8),
        /// How far a road strays from the straight way.
        winding: f32 = 0.7 => share(),
    }
}

impl Pass for Roads {
    fn summary(&self) -> String {
        if self.places.is_empty() { "to every place".into() } else { self.places.join(", ") }
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
        scope.needs_open_tile("tile", &self.tile);
        scope.needs_open_tile("bridge", &self.bridge);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (mut places, mut result) = self.find_places(&cx.map);
        let Some(&(first, _)) = places.first().filter(|_| places.len() > 1) else {
            let advice = "list them under `places`, or put a StartAndExit pass above this one";
            return result.and(Err(Shortfall(format!("a road needs two places: {advice}"))));
        };
        let grid = cx.map.grid;
        places.sort_by_cached_key(|&(cell, _)| grid.steps_between(cell, first));
        let (mut builder, mut search) = (RoadBuilder::new(self, cx, first), Search::new(grid));

        for (cell, name) in &places[1..] {
            let Some(way) = builder.route(&cx.map, &mut search, *cell) else {
                let advice = "join the floor first, with Connect or Bridges, or widen the mask";
                let first = &places[0].1;
                let cause =
                    format!("no road can lead from `{name}` at {cell} to `{first}`: {advice}");
                result = result.and(Err(Shortfall(cause)));
                work::spend(search.visited().count() as u64);
                if work::is_spent() {
                    break;
                }
                continue;
            };
            builder.pave(cx, &way);
            cx.map.frame(|_| {
                let caption =
                    format!("Lay a road of {} to `{name}`", counted(way.len() - 1, "step"));
                Note::new(caption).mark(Tone::Searched, search.visited()).trail(Tone::Chosen, &way)
            });
        }
        result
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named([&self.tile, &self.bridge])
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld path track trail bridge"
    }
}
