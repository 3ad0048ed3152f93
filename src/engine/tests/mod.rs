mod barriers;
mod chance;
mod floors;
mod green;
mod only_way;
mod random_stacks;
mod runs;
mod things;
mod verdict;
mod wide_body;

use std::sync::Arc;

use rayon::prelude::*;

use super::{stage::PassInputs, *};
use crate::{
    ErrorKind,
    grid::{Cell, GridKind, Layer, UNREACHED, distances},
    level::{Map, Moves},
    params::{Names, Slot, visit},
    passes::{AnyPass, Cx, Mask, Pass, Scope, Shortfall},
    progress::Progress,
    project::{Node, examples, samples},
    random::Stream,
};

fn project(body: &str) -> Project {
    Project::from_ron(&format!("Project({body})")).unwrap()
}

fn recorded_samples() -> impl Iterator<Item = (Project, Outcome)> {
    samples::LEVELS.iter().map(|sample| {
        let project = Project::sample(sample.name).unwrap();
        let outcome = Generator::recording().run(&project);
        (project, outcome)
    })
}

fn final_map(project: &Project) -> Map {
    project.generate().unwrap().map().clone()
}

/// The levels of a project's first seeds.
fn levels(body: &str, seeds: u64) -> Vec<Level> {
    let project = project(body);
    let level = |seed| Project { seed, ..project.clone() }.generate().unwrap();
    (0..seeds).into_par_iter().map(level).collect()
}

fn count_named(level: &Level, name: &str) -> usize {
    level.entities().iter().filter(|entity| entity.name == name).count()
}

/// The steps from the start to each cell, over walkable cells that are `open`.
fn steps_over(map: &Map, open: impl Fn(Cell) -> bool) -> Layer<u32> {
    let cells = map.grid.scan(|cell| map.is_walkable(cell) && open(cell));
    distances(map.grid, map.touch(), map.start(), cells)
}

#[test]
fn replaying_every_frame_gives_the_final_level() {
    for (_, outcome) in recorded_samples() {
        let mut map = outcome.blank.clone();
        for stage in &outcome.stages {
            (0..stage.track.frame_count()).for_each(|n| stage.track.replay(&mut map, n, n + 1));
        }
        assert!(map == outcome.analysis.map);
    }
}

#[test]
fn a_frame_is_the_same_backwards_forwards_and_by_a_jump() {
    for (_, outcome) in recorded_samples() {
        let timeline = Timeline::of(&outcome);
        let mut playhead = Playhead::new(timeline.clone());
        let mut visit = |frame| {
            playhead.seek(frame);
            playhead.map().clone()
        };
        let frames = 0..timeline.frame_count();
        let forwards: Vec<Map> = frames.clone().map(&mut visit).collect();
        let jumps = frames.clone().map(|frame| frame * 37 % frames.end);
        assert!(frames.clone().rev().chain(jumps).all(|frame| visit(frame) == forwards[frame]));
    }
}

#[test]
fn recording_does_not_change_the_level() {
    for (project, outcome) in recorded_samples() {
        assert!(final_map(&project) == outcome.analysis.map);
    }
}

#[test]
fn adding_a_pass_leaves_the_streams_of_the_others_alone() {
    let stack = "(pass: Rooms), (pass: Corridors(loops: 0.5)), (pass: StartAndExit)";
    let wiped = r#"(id: "extra", pass: Rooms), (pass: Fill(tile: "wall")),"#;
    let [plain, longer] = ["", wiped].map(|extra| project(&format!("passes: [{extra} {stack}]")));
    assert_eq!(plain.generate().unwrap().to_string(), longer.generate().unwrap().to_string());
}

#[test]
fn a_pinned_pass_ignores_the_seed() {
    let with_seed =
        |seed, pin| final_map(&project(&format!("seed: {seed}, passes: [(pass: Rooms, {pin})]")));
    assert!(with_seed(1, "seed: 5") == with_seed(2, "seed: 5"));
    assert!(with_seed(1, "") != with_seed(2, ""));
}

#[test]
fn an_edit_reruns_only_from_the_changed_pass() {
    let mut project = Project { require: Some(Vec::new()), ..Project::sample("crypt").unwrap() };
    let mut generator = Generator::recording();
    let before = generator.run(&project);
    project.set("locks.count", "1").unwrap();
    let after = generator.run(&project);
    let reused = before.stages.iter().zip(&after.stages).map(|(a, b)| Arc::ptr_eq(a, b));
    assert_eq!(reused.collect::<Vec<_>>(), [true, true, true, false, false]);
    assert!(after.analysis.map == final_map(&project));

    project.seed += 1;
    assert!(generator.run(&project).analysis.map == final_map(&project));
}

#[test]
fn a_failed_attempt_leaves_nothing_behind() {
    let mut project = Project::sample("crypt").unwrap();
    project.set("locks.count", "7").unwrap();
    let retried = (0..50).find_map(|seed| {
        let outcome = Generator::plain().run(&Project { seed, ..project.clone() });
        (outcome.attempt > 0).then_some(outcome)
    });
    let retried = retried.expect("a seed that needs a second attempt");
    for node in &mut project.passes {
        node.seed = Some(crate::random::stream_seed(retried.seed, retried.attempt, &node.id));
    }
    assert!(final_map(&Project { attempts: 1, ..project }) == retried.analysis.map);
}

#[test]
fn an_unmet_requirement_names_itself_and_the_pass() {
    let stack = r##"size: (5, 1), passes: [(pass: Drawing(rows: ["@...>"])),
        (id: "cut", pass: Drawing(rows: ["  #"])), (id: "late", pass: Drawing(rows: [" ."]))]"##;
    let error = project(&format!("{stack}, require: [Solvable]")).generate().unwrap_err();
    let cause = "the exit cannot be reached; pass `cut` (Drawing) broke the way";
    assert_eq!(
        error.to_string(),
        format!("seed 0: Solvable cannot be met by any attempt: {cause}")
    );
    assert_eq!(error.kind(), ErrorKind::Unmet);
    assert_eq!(project(stack).generate().unwrap().warnings(), [format!("not solvable: {cause}")]);
}

#[test]
fn a_cancelled_run_stops() {
    let (progress, mut generator) = (Arc::<Progress>::default(), Generator::plain());
    let mut project = project(
        "size: (4096, 4096), passes: [(pass: Fill), (pass: BranchingTree(stop: WhenFull))]",
    );
    std::thread::scope(|scope| {
        let run = scope.spawn(|| progress.watch(|| generator.run(&project)).is_some());
        while progress.position().1 == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert!(!run.join().unwrap());
    });
    project.passes.pop();
    assert!(!generator.run(&project).has_error());
}

#[test]
fn a_program_that_cannot_unwind_stops_after_the_running_pass() {
    struct Cancelling(Arc<Progress>);
    impl crate::CustomPass for Cancelling {
        fn info(&self) -> crate::PassInfo {
            crate::PassInfo::new("cancelling", "")
        }

        fn run(&self, cx: &mut crate::PassContext) -> Result<(), String> {
            self.0.cancel();
            cx.set_tile(0, 0, "floor")
        }
    }

    let progress = Progress::without_unwinding();
    crate::register_pass(Cancelling(progress.clone()));
    let stack =
        r#"require: [Solvable], passes: [(pass: Custom(name: "cancelling")), (pass: Fill)]"#;
    let (project, mut ended) = (project(stack), None);
    let run = || ended = Some(Generator::plain().run(&project));
    assert!(progress.watch(run).is_none());
    let ended = ended.unwrap();
    assert_eq!((ended.attempt, ended.stages.len(), progress.position()), (0, 1, (0, 1)));
}

#[test]
fn a_panic_becomes_an_error_on_its_pass() {
    struct Buggy;
    impl Pass for Buggy {
        fn summary(&self) -> String {
            String::new()
        }
        fn check(&self, _: &mut Scope) {}
        fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
            cx.map.carve(cx.map.grid.middle());
            panic!("off by one");
        }
    }

    let project = Project::default();
    let (library, hazards) = (project.library(), Default::default());
    let inputs = PassInputs { library, hazards, setting: Default::default(), history_bytes: None };
    let stage = Stage::run(&Node::default(), &Buggy, &project.blank_map(), inputs);
    assert_eq!(stage.error.unwrap(), "a bug in Levelloom stopped the work: off by one");
    assert!(stage.map == project.blank_map());
}

#[test]
fn an_element_can_ask_for_a_tag_that_a_pass_gave() {
    let text = |tag: &str| {
        format!(
            r#"(elements: [(name: "hoard", roles: [(must: [Tagged("{tag}")], contents: [(what: "gem")])])],
            passes: [(pass: Rooms(count: 1, tag: "hut")), (pass: Maze), (pass: StartAndExit), (pass: Element(name: "hoard"))])"#
        )
    };
    for tag in ["hut", "maze"] {
        let level = Project::from_ron(&text(tag)).unwrap().generate().unwrap();
        let (x, y) = level.entities()[2].position();
        assert_eq!(level.regions()[level.region_at(x, y).unwrap()].tags(), [tag]);
    }
    assert!(Project::from_ron(&text("hit")).unwrap_err().to_string().contains("nearest is `hut`"));
}
