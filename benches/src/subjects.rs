//! The pieces of the core that the benchmarks measure, each ready to call.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use levelloom::{
    Error, Level, Project,
    internal::{
        analysis::{Analysis, RoomGraph},
        engine::{Generator, PassInputs, Stage, batch},
        export::{FORMATS, Options},
        grid::{Search, Touch, distances},
        level::Map,
        passes::AnyPass,
        progress::Progress,
        project::samples,
    },
};

pub fn pass_names() -> Vec<&'static str> {
    AnyPass::built_in().map(|pass| pass.name()).collect()
}

pub fn sample_names() -> Vec<&'static str> {
    samples::ALL.iter().map(|sample| sample.name).collect()
}

pub fn extensions() -> Vec<&'static str> {
    FORMATS.iter().map(|format| format.extension).collect()
}

/// A project's last pass, and the level that it begins with.
pub struct LastPass(Project, Map);

impl LastPass {
    pub fn of(project: &Project) -> Self {
        let mut earlier = Project { require: Vec::new(), ..project.clone() };
        let last = earlier.passes.pop().unwrap();
        earlier.tiles.extend(last.pass.needed_tiles(project.library()));
        Self(project.clone(), Generator::plain().run(&earlier).analysis.map.clone())
    }

    /// Returns its shortfall.
    pub fn run(&self) -> Option<String> {
        let node = &self.0.passes[self.0.passes.len() - 1];
        let inputs = PassInputs { library: self.0.library(), stream_seed: 1, history_bytes: None };
        let stage = Stage::run(node, &*node.pass, &self.1.afresh(), inputs);
        assert_eq!(stage.error, None, "{} did not run", node.id);
        stage.shortfall
    }
}

/// The longest that some work could go on once it is cancelled: its longest stretch without a
/// checkpoint, and its last one, in which it frees its working memory.
pub fn time_to_stop<T>(work: impl FnOnce() -> T) -> Duration {
    let laps = Arc::new(Mutex::new((Instant::now(), Duration::ZERO)));
    let shared = laps.clone();
    let progress = Progress::probed(move || {
        let ((last, longest), now) = (&mut *shared.lock().unwrap(), Instant::now());
        (*last, *longest) = (now, (now - *last).max(*longest));
    });
    let _result = progress.watch(work);
    let (last, longest) = *laps.lock().unwrap();
    longest + last.elapsed()
}

/// A level with its frames, and the bytes that they hold.
pub fn record(project: &Project) -> (Level, usize) {
    let outcome = Generator::recording().run(project);
    (outcome.level(), outcome.stages.iter().map(|stage| stage.track.bytes()).sum())
}

pub fn room_graph(level: &Level) -> usize {
    RoomGraph::of(&level.map().afresh()).regions.len()
}

/// Returns the length of the route.
pub fn solve(level: &Level) -> usize {
    Analysis::new(level.map().clone()).route().map_or(0, |route| route.moves().count())
}

pub fn export(level: &Level, path: &std::path::Path) -> Result<(), Error> {
    level.export_with(path, &Options { cell_size: Some(5), frames: Some(3), ..Options::default() })
}

pub fn generate_batch(project: &Project, seeds: u64, jobs: u16) -> Result<(), Error> {
    batch::run(
        0..seeds,
        Some(jobs),
        |seed| Project { seed, ..project.clone() }.generate().map(drop),
        |_, level| level,
    )
}

/// Returns the moves from the start to the exit.
pub fn a_star(level: &Level) -> Option<usize> {
    let (map, goal) = (level.map(), level.map().exit()?);
    let (estimate, step) =
        (|cell| map.grid.steps_between(cell, goal), |_, to, _| map.is_walkable(to).then_some(1));
    Some(
        Search::new(map.grid).run([(map.start()?, 0)], |cell| cell == goal, estimate, step)?.len()
            - 1,
    )
}

/// The same, by way of the distance to every cell.
pub fn distance_map(level: &Level) -> Option<usize> {
    let map = level.map();
    Some(distances(map.grid, Touch::Edges, map.start(), map.walkable())[map.exit()?] as usize)
}
