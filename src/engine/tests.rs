use std::sync::Arc;

use super::{stage::Supplies, *};
use crate::{
    ErrorKind,
    grid::GridKind,
    level::{Map, Moves},
    params::{Names, Slot, visit},
    passes::{AnyPass, Cx, Mask, Pass, Scope, Stop},
    progress::Progress,
    project::{Node, examples, samples},
    random::Stream,
};

fn project(body: &str) -> Project {
    Project::from_ron(&format!("Project({body})")).unwrap()
}

fn recorded_samples() -> impl Iterator<Item = (Project, Outcome)> {
    samples::ALL.iter().map(|sample| {
        let project = Project::sample(sample.name).unwrap();
        let outcome = Generator::recording().run(&project);
        (project, outcome)
    })
}

fn final_map(project: &Project) -> Map {
    project.generate().unwrap().map().clone()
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
    let mut project = Project { require: Vec::new(), ..Project::sample("crypt").unwrap() };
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
    assert_eq!(error.to_string(), format!("seed 0: Solvable was not met in 20 attempts: {cause}"));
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
    assert!(generator.run(&project).error().is_none());
}

#[test]
fn a_panic_becomes_an_error_on_its_pass() {
    struct Buggy;
    impl Pass for Buggy {
        fn summary(&self) -> String {
            String::new()
        }
        fn check(&self, _: &mut Scope) {}
        fn run(&self, cx: &mut Cx) -> Result<(), Stop> {
            cx.map.carve(cx.map.grid.middle());
            panic!("off by one");
        }
    }

    let project = Project::default();
    let supplies = Supplies { library: project.library(), stream_seed: 0, history_bytes: None };
    let stage = Stage::run(&Node::default(), &Buggy, &project.blank_map(), supplies);
    assert_eq!(stage.error.unwrap(), "a bug in Levelloom stopped this pass: off by one");
    assert!(stage.map == project.blank_map());
}

/// Any pass, with some of its numbers at the ends of their usual ranges and other choices made.
fn random_pass(rng: &mut Stream) -> AnyPass {
    static CHOICES: std::sync::LazyLock<Vec<AnyPass>> = std::sync::LazyLock::new(|| {
        let examples = examples::all().into_iter().filter_map(|mut project| project.passes.pop());
        examples.map(|node| node.pass).chain(AnyPass::all()).collect()
    });
    let mut pass = rng.pick(&CHOICES).unwrap().clone();
    let (project, mut is_root) = (Project::default(), true);
    let scope = project.scope_before(0);
    visit(&mut pass, &mut |_, hint, slot| {
        let (least, most) = hint.usual.or(hint.hard).unwrap_or_default();
        let end =
            if rng.chance(0.5) { hint.hard.unwrap_or_default().0 } else { most.min(least + 60.0) };
        let is_changed = !std::mem::take(&mut is_root) && rng.chance(0.3);
        match slot {
            Slot::Text(name) if hint.names == Some(Names::Element) => {
                **name = rng.pick(&scope.known(Names::Element)).unwrap().to_string();
            }
            _ if !is_changed => {}
            Slot::Number(number) => number.set(end),
            Slot::Range(ends) | Slot::Pair(ends) => {
                ends.iter_mut().for_each(|number| number.set(end))
            }
            Slot::Flag(flag) => **flag = !**flag,
            Slot::Choice(choice) => choice.choose(rng.index(choice.variants().len())),
            _ => {}
        }
    });
    pass
}

fn random_mask(rng: &mut Stream, (width, height): (u32, u32)) -> Mask {
    let [x, y, across, down] = [width, height, width, height].map(|side| rng.below(side));
    let text = match rng.below(3) {
        0 => "Field(field: \"field\", range: (0.0, 0.5))".into(),
        _ => format!(
            "Rect(at: ({}, {}), size: ({}, {}), outside: {})",
            x / 2,
            y / 2,
            across + 1,
            down + 1,
            rng.chance(0.3)
        ),
    };
    crate::params::ron_text::read(&text).unwrap()
}

#[test]
fn no_pass_changes_a_cell_outside_its_mask() {
    for example in examples::all() {
        let (name, mut changed_inside) = (example.passes[example.passes.len() - 1].pass.name(), 0);
        for (seed, grid) in (0..30).zip(GridKind::all().collect::<Vec<_>>().into_iter().cycle()) {
            let mut project = Project { seed, grid, size: (48, 36), ..example.clone() };
            project.paste(0, "[(id: \"base\", pass: Noise(scale: 30)), (id: \"specks\", pass: Scatter(chance: 0.003))]").unwrap();
            project.passes.last_mut().unwrap().only_in =
                Some(random_mask(&mut Stream::new(seed), project.size));
            let outcome = Generator::plain().run(&project);
            let [.., before, after] = &outcome.stages[..] else { panic!("there are three passes") };
            assert!(
                after.error.is_none() || !project.problems().all().is_empty(),
                "{name}: {:?}",
                after.error
            );
            let state = |map: &Map, cell| {
                let values = after
                    .map
                    .fields()
                    .map(|(name, _)| map.field(name).map_or(0.0, |values| values[cell]));
                (
                    map.cells()[cell],
                    map.entity_at(cell).map(|id| map.entities()[id].name.clone()),
                    Vec::from_iter(values),
                )
            };
            for cell in after
                .map
                .grid
                .cells()
                .filter(|&cell| state(&before.map, cell) != state(&after.map, cell))
            {
                assert!(
                    after.mask.as_ref().unwrap()[cell],
                    "{name} changed {cell} with seed {seed}"
                );
                changed_inside += 1;
            }
        }
        assert!(changed_inside > 0, "{name} never did anything");
    }
}

#[test]
fn a_mask_follows_a_tag_and_an_empty_one_is_a_shortfall() {
    let stack = |mask: &str| {
        let hut =
            r#"(pass: Drawing(rows: ["..", ".."], tag: "hut")), (pass: Drawing(rows: ["   ."]))"#;
        let level = project(&format!(
            "size: (4, 2), passes: [{hut}, (pass: Fill(tile: \"wall\"), only_in: {mask})]"
        ));
        level.generate().unwrap()
    };
    assert_eq!(stack(r#"Tag(name: "hut")"#).to_string(), "###.\n####\n");
    assert_eq!(stack(r#"Tag(name: "hut", outside: true)"#).to_string(), "..##\n..##\n");
    assert!(
        stack(r#"Tag(name: "hall")"#).warnings()[0]
            .ends_with("the mask is empty: no room has the tag `hall`")
    );
    assert!(stack("Rect(at: (9, 9))").warnings()[0].contains("the mask is empty"));
    let error = Project::from_ron("(passes: [(pass: Fill,\n only_in: Field(field: \"wet\"))])")
        .unwrap_err();
    assert!(
        error.to_string().starts_with("project:2:24: fill.only_in.field: there is no field `wet`"),
        "{error}"
    );
}

#[test]
fn no_stack_of_passes_panics_and_recording_never_matters() {
    let stacks = std::env::var("RANDOM_STACKS").map_or(400, |count| count.parse().unwrap());
    let mut passes_run = 0;
    for seed in 0..stacks {
        let rng = &mut Stream::new(seed);
        let side = |rng: &mut Stream| *rng.pick(&[1, 2, 3, 9, 25, 40, 70]).unwrap();
        let grid = *rng
            .pick(&[GridKind::Square, GridKind::Square, GridKind::HexPointy, GridKind::HexFlat])
            .unwrap();
        let moves = Moves::all().nth(rng.index(3)).unwrap();
        let mut project =
            Project { seed, grid, moves, size: (side(rng), side(rng)), ..Project::default() };
        for _ in 0..14 {
            let pass = random_pass(rng);
            let only_in = rng.chance(0.2).then(|| random_mask(rng, project.size));
            project.passes.push(Node {
                id: project.unused_id(&pass),
                pass,
                only_in,
                ..Node::default()
            });
        }
        assert_eq!(project.limit_problems(), []);
        let [plain, recorded] =
            [Generator::plain(), Generator::recording()].map(|mut g| g.run(&project));
        for (stage, problems) in recorded.stages.iter().zip(project.problems().by_pass) {
            assert_eq!(
                stage.error.is_some(),
                !problems.is_empty(),
                "stack {seed}: {:?}",
                stage.error
            );
            passes_run += u64::from(problems.is_empty());
        }
        assert!(plain.analysis.map == recorded.analysis.map, "stack {seed}");
        assert!(
            recorded.analysis.fault.is_some() || recorded.analysis.route().is_some(),
            "stack {seed}"
        );
        assert!(
            recorded.analysis.zones().of_region.len() == recorded.analysis.rooms().regions.len()
        );
    }
    assert!(passes_run > 7 * stacks, "only {passes_run} passes ran");
}
