//! The pieces of the core that the benchmarks measure, each ready to call.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use rayon::prelude::*;

pub use crate::random::Stream;
use crate::{
    Error, Level, Project, Verdict,
    analysis::{Analysis, RoomGraph},
    engine::{Generator, PassInputs, Stage, batch},
    export::{FORMATS, Options},
    grid::{Cell, Search, Touch, distances},
    level::{Entity, Map, Recorder, RegionId, Role},
    passes::AnyPass,
    progress::Progress,
    project::samples,
};

pub fn pass_names() -> Vec<&'static str> {
    AnyPass::built_in().map(|pass| pass.name()).collect()
}

pub fn sample_names() -> Vec<&'static str> {
    samples::LEVELS.iter().map(|sample| sample.name).collect()
}

pub fn extensions() -> Vec<&'static str> {
    FORMATS.iter().map(|format| format.extension).collect()
}

/// A project's last pass, and the level that it begins with.
pub struct LastPass(Project, Map);

impl LastPass {
    pub fn of(project: &Project) -> Self {
        let mut earlier = Project { require: Some(Vec::new()), ..project.clone() };
        let last = earlier.passes.pop().unwrap();
        earlier.tiles.extend(last.pass.needed_tiles(project.library()));
        Self(project.clone(), Generator::plain().run(&earlier).analysis.map.clone())
    }

    /// Returns its shortfall.
    pub fn run(&self) -> Option<String> {
        let node = &self.0.passes[self.0.passes.len() - 1];
        let (library, hazards) = (self.0.library(), Default::default());
        let setting = crate::engine::Setting { stream_seed: 1, ..Default::default() };
        let inputs = PassInputs { library, hazards, setting, history_bytes: None };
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
    (outcome.to_level(project), outcome.stages.iter().map(|stage| stage.track.bytes()).sum())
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
        jobs.into(),
        |seed| Project { seed, ..project.clone() }.generate().map(drop),
        |_, level| level,
    )
}

/// The results of some work for each number below `count`, on every core.
pub fn in_parallel<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    (0..count as usize).into_par_iter().with_max_len(1).map(|it| work(it as u64)).collect()
}

pub fn text(project: &Project) -> String {
    project.text()
}

#[cfg(feature = "app")]
pub fn with_rooms_kept(mut project: Project, count: usize) -> Project {
    let level = Generator::plain().run(&project);
    let rooms = level.analysis.rooms().room_ids().take(count).collect();
    project.keep(&level, &crate::engine::keeping::Part::Regions(rooms)).unwrap();
    project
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

pub fn bytes_needed(project: &Project) -> u64 {
    project.bytes_needed()
}

/// The project with the walls and floor of the built-in tileset.
pub fn with_plain_art(project: Project) -> Project {
    let mut art = Project::sample("sanctum").unwrap().art.unwrap();
    let is_basic = |tile: &str| ["wall", "floor"].contains(&tile);
    art.terrains.retain(|it| is_basic(&it.tile));
    art.decoration.retain(|it| is_basic(&it.tile));
    art.bridges.clear();
    Project { art: Some(art), ..project }
}

/// A level's map without its analysis, so that the proof can be timed from nothing.
pub struct BareMap(Map);

impl BareMap {
    pub fn of(level: &Level) -> Self {
        Self(level.map().clone())
    }

    /// The level with mechanisms scattered over it, if its exit can still be reached.
    pub fn with_scattered_mechanisms(level: &Level, seed: u64) -> Option<Self> {
        let map = scatter_mechanics(level.map(), seed);
        Analysis::new(map.clone()).reach.has_exit().then_some(Self(map))
    }

    pub fn prove(&self) -> Verdict {
        Analysis::new(self.0.afresh()).verdict()
    }
}

/// Adds 8 small keys, 8 small locks, 6 one-way doors and 2 channels with no thought for the player.
/// Such levels have far more states than designed ones.
fn scatter_mechanics(level: &Map, seed: u64) -> Map {
    use Role::{OneWay, SmallKey, SmallLock, Switch, SwitchBlock};
    let (graph, mut map, mut stream) =
        (RoomGraph::of(level), Recorder::scratch(level), Stream::new(seed));
    let centres = |is_wanted: &dyn Fn(RegionId) -> bool| {
        let centres = graph.ids().filter(|&id| is_wanted(id)).map(|id| graph.regions[id].centre);
        Vec::from_iter(centres.filter(|&cell| level.is_free(cell)))
    };
    let mut rooms = centres(&|id| graph.regions[id].is_room());
    let mut corridors = centres(&|id| graph.is_connector(id));
    stream.shuffle(&mut rooms);
    stream.shuffle(&mut corridors);
    for (kind, count) in [(SmallKey, 8), (Switch, 4), (SmallLock, 8), (OneWay, 6), (SwitchBlock, 6)]
    {
        for number in 0..count {
            let cells: &mut Vec<Cell> =
                if matches!(kind, SmallKey | Switch) { &mut rooms } else { &mut corridors };
            let mut entity = Entity::new(kind, cells.pop().unwrap());
            match kind {
                Switch | SwitchBlock => entity.join("", ["red", "blue"][number % 2]),
                OneWay => {
                    let sides = level.grid.neighbours(entity.cell, level.touch());
                    entity.from.extend(
                        stream.pick(&Vec::from_iter(sides.filter(|&it| level.is_walkable(it)))),
                    );
                }
                _ => {}
            }
            entity.set_flags(false, number < 4);
            map.add_entity(entity);
        }
    }
    map.finish().0
}
