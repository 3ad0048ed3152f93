//! Runs passes on small maps, for tests.

use super::{AnyPass, Cx, Enemy, Library, Shortfall, Thing};
use crate::{
    grid::{Grid, GridKind},
    level::{
        Map, Moves, Palette, Recorder, TileSet,
        sketch::{drawn, rows, sketch},
    },
    params::ron_text,
    random::Stream,
};

/// An all-wall map on each kind of grid, and one more square map with eight-way moves.
pub fn blank_maps(size: (u32, u32)) -> impl Iterator<Item = Map> {
    let ways = GridKind::all().map(|kind| (kind, Moves::Four));
    ways.chain([(GridKind::Square, Moves::SQUEEZING)]).map(move |(kind, moves)| {
        Map::new(Grid::new(kind, size), moves, TileSet::new(&Palette::default(), &[]))
    })
}

/// Runs passes written as in a project, and returns the map with the last shortfall.
pub fn run(passes: &str, map: &Map, seed: u64) -> (Map, Option<String>) {
    run_at_depth(passes, map, seed, 1)
}

pub fn run_at_depth(passes: &str, map: &Map, seed: u64, depth: u32) -> (Map, Option<String>) {
    let (enemies, items) = (Enemy::built_in(), Thing::built_in_items());
    let library = Library { depth, enemies: &enemies, items: &items, ..Library::default() };
    let mut cx = Cx { map: Recorder::scratch(map), rng: Stream::new(seed), library };
    let mut shortfall = None;
    for pass in ron_text::read::<Vec<AnyPass>>(&format!("[{passes}]")).unwrap() {
        if let Err(Shortfall(reason)) = pass.run(&mut cx) {
            shortfall = Some(reason);
        }
    }
    (cx.map.finish().0, shortfall)
}

/// Asserts that the passes turn the sketch `before` into `after`, with no shortfall.
#[track_caller]
pub fn check(passes: &str, before: &str, after: &str) {
    let (map, shortfall) = run(passes, &sketch(before), 0);
    assert_eq!((drawn(&map), shortfall), (rows(after), None));
}

#[track_caller]
pub fn shortfall(passes: &str, before: &str) -> String {
    run(passes, &sketch(before), 0).1.expect("a shortfall")
}
