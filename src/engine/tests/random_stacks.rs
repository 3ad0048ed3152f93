//! Every pass, with odd values, in any order, on any level.

use super::*;
use crate::{level::Body, progression::reference::truth, project::Address};

/// Any pass, with some of its numbers at the ends of their ranges and other choices made.
fn random_pass(rng: &mut Stream) -> AnyPass {
    static CHOICES: std::sync::LazyLock<Vec<AnyPass>> = std::sync::LazyLock::new(|| {
        let examples = examples::all().into_iter().filter_map(|mut project| project.passes.pop());
        examples.map(|node| node.pass).chain(AnyPass::built_in()).collect()
    });
    let mut pass = rng.pick(&CHOICES).unwrap().clone();
    let (project, mut is_root) = (Project::default(), true);
    let scope = project.scope_before(0);
    visit(&mut pass, &mut |_, hint, slot| {
        let (hard, usual) =
            (hint.hard.unwrap_or_default(), hint.usual.or(hint.hard).unwrap_or_default());
        let end = *rng.pick(&[hard.0, hard.0, usual.1, usual.1, hard.1]).unwrap();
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
            project.paste(&Address::in_stack(0), "[(id: \"base\", pass: Noise(scale: 30)), (id: \"specks\", pass: Scatter(chance: 0.003))]").unwrap();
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
                    map.entity_on(cell).map(|it| (it.name.clone(), it.container.is_some())),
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
            changed_inside += usize::from(before.map.plan() != after.map.plan());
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

/// Returns how many passes ran, and whether the slow solver was asked.
fn try_stack(seed: u64, body: Option<Body>) -> (u64, u64) {
    let rng = &mut Stream::new(seed);
    let side = |rng: &mut Stream| *rng.pick(&[1, 2, 3, 9, 16, 25, 40]).unwrap();
    let grid = *rng
        .pick(&[GridKind::Square, GridKind::Square, GridKind::HexPointy, GridKind::HexFlat])
        .unwrap();
    let moves = Moves::all().nth(rng.index(3)).unwrap();
    let mut project =
        Project { seed, grid, moves, size: (side(rng), side(rng)), ..Project::default() };
    if body.is_some() {
        let moves =
            Some(project.moves).filter(|it| it.physics().is_none()).unwrap_or(Moves::SQUEEZING);
        project = Project { body, moves, grid: GridKind::Square, ..project };
    }
    project
        .paste(
            &Address::in_stack(0),
            rng.pick(&[
                "[]",
                "Fill",
                "[(pass: Partition(leaf: (5, 9))), (pass: Corridors), (pass: StartAndExit)]",
            ])
            .unwrap(),
        )
        .unwrap();
    for _ in 0..12 {
        let (pass, only_in) =
            (random_pass(rng), rng.chance(0.2).then(|| random_mask(rng, project.size)));
        project.passes.push(Node {
            id: project.unused_id(&pass),
            pass,
            only_in,
            ..Node::default()
        });
    }
    assert_eq!(project.limit_problems(), []);
    let [plain, recorded] =
        [Generator::plain(), Generator::recording()].map(|mut generator| generator.run(&project));
    let problems = project.problems().by_pass;
    for (stage, problems) in recorded.stages.iter().zip(&problems) {
        assert_eq!(stage.error.is_some(), !problems.is_empty(), "stack {seed}: {:?}", stage.error);
    }
    let level = &recorded.analysis;
    assert!(plain.analysis.map == level.map, "stack {seed}");
    assert!(level.zones().of_region.len() == level.rooms().regions.len());
    assert!(level.fault.is_some() || level.route().is_some(), "stack {seed}");
    // The slow solver's time doubles with each key, so it only gets levels with few. It knows no side view.
    let ends = level.map.start().and(level.map.exit()).filter(|_| !level.map.is_side_view());
    let truth = ends.and_then(|_| truth(&level.map, 20_000));
    let is_asked = truth.as_ref().is_some_and(|truth| truth.is_solvable);
    if let Some(truth) = truth {
        let verdict = level.verdict();
        assert_eq!(verdict.solvable, Some(truth.is_solvable), "stack {seed}");
        assert_eq!(verdict.never_stuck, Some(truth.traps.is_empty()), "stack {seed}");
    }
    (problems.iter().filter(|of_pass| of_pass.is_empty()).count() as u64, is_asked.into())
}

#[test]
fn no_stack_of_passes_panics_and_the_slow_solver_agrees() {
    let stacks: u64 = std::env::var("RANDOM_STACKS").map_or(400, |count| count.parse().unwrap());
    let (passes_run, solved) = (0..stacks)
        .into_par_iter()
        .map(|seed| try_stack(seed, None))
        .reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    assert!(
        passes_run > 7 * stacks && solved > stacks / 10,
        "only {passes_run} passes ran, and {solved} levels were solvable"
    );
}

#[test]
fn no_stack_panics_for_a_wide_body_seen_from_above() {
    let stacks: u64 =
        std::env::var("RANDOM_STACKS").map_or(400, |count| count.parse().unwrap()) / 4;
    let try_with_body = |seed| {
        let (width, height) = [(2.0, 2.0), (0.8, 1.7), (3.0, 2.0), (8.0, 8.0)][seed as usize % 4];
        try_stack(seed, Some(Body { width, height })).1
    };
    assert!((0..stacks).into_par_iter().map(try_with_body).sum::<u64>() > stacks / 20);
}
