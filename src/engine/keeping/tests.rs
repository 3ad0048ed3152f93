use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::*;
use crate::{
    engine::Generator,
    grid::{Bounds, GridKind},
    level::{Body, EntityKind, Map, RegionId},
    passes::{FlowLink, FlowNode},
    random::Stream,
};

fn sample(name: &str, seed: u64) -> Project {
    Project { seed, ..Project::sample(name).unwrap() }
}

fn run(project: &Project) -> Outcome {
    Generator::plain().run(project)
}

/// A random room, and those nearest to it.
fn wing(level: &Outcome, size: usize, rng: &mut Stream) -> Vec<RegionId> {
    let rooms = level.analysis.rooms();
    let mut ids = Vec::from_iter(rooms.room_ids());
    let hops = rooms.hops_from(rng.pick(&ids).copied());
    ids.sort_by_key(|&id| hops[id]);
    ids[..size.min(ids.len() / 2)].into()
}

/// Everything about a cell that a game can tell.
fn contents(map: &Map, cell: Cell) -> String {
    let entity =
        map.entity_on(cell).map(|it| (it.role, &it.name, &it.properties, it.colour, &it.from));
    format!("{} {entity:?}", map.tile(cell).name)
}

/// Keeps or rerolls a random part, and returns whether a level could be made round it.
fn holds(mut project: Project, case: u64) -> bool {
    let (before, rng) = (run(&project), &mut Stream::new(case));
    if before.accept().is_err() {
        return true;
    }
    let (old, grid) = (before.last_map(), before.blank.grid);
    let ids = wing(&before, 2 + rng.index(4), rng);
    let middle = before.analysis.rooms().regions[ids[0]].centre;
    let mut chosen = Vec::from_iter(ids.iter().flat_map(|&id| before.analysis.rooms().cells(id)));
    match case % 3 {
        0 => project.reroll(&before, &Part::Regions(ids)).unwrap(),
        1 => project.keep(&before, &Part::Regions(ids)).unwrap(),
        _ => {
            project.keep(&before, &Part::Area(Bounds::of(middle).grown(12))).unwrap();
            chosen = vec![middle];
        }
    }
    let mut project = Project::from_ron(&project.text()).unwrap();
    let kept = BTreeSet::from_iter(project.kept[0].tiles().map(|(cell, _)| cell));
    let about = format!("{}, case {case}", project.name);
    if !case.is_multiple_of(3) {
        assert!(chosen.iter().all(|cell| kept.contains(cell)), "{about}");
        assert!(run(&project).last_map() == old, "keeping alone changed {about}");
        project.seed += 1000;
    }
    let after = run(&project);
    let (new, changed) =
        (after.last_map(), |cell| contents(old, cell) != contents(after.last_map(), cell));
    assert!(!after.has_error(), "{about}: {:?}", after.accept());
    if let Err(error) = after.accept() {
        println!("{about}: {error}");
        return false;
    }
    assert_eq!(kept.iter().find(|&&cell| changed(cell)), None, "{about}");
    assert!(grid.cells().filter(|&cell| changed(cell)).count() > 10, "nothing changed in {about}");
    assert_eq!(after.analysis.verdict().solvable, Some(true), "{about}");
    if project.name != "Descent" {
        let count = |map: &Map| map.of_kind(EntityKind::Key).count();
        assert_eq!(count(new), count(old), "the keys of {about}");
    }
    true
}

/// `KEPT_PARTS=300 cargo test --lib kept_parts -- --nocapture` tries more, and lists those that fail.
#[test]
fn kept_parts_never_change_and_the_rest_does() {
    let cases: u64 = std::env::var("KEPT_PARTS").map_or(18, |count| count.parse().unwrap());
    let wide = Some(Body { width: 2.0, height: 2.0 });
    let kinds: [&(dyn Fn(u64) -> Project + Sync); 7] = [
        &|seed| sample("sanctum", seed),
        &|seed| sample("crypt", seed),
        &|seed| Project {
            grid: GridKind::HexPointy,
            name: "Hex crypt".into(),
            ..sample("crypt", seed)
        },
        &|seed| Project {
            body: wide.clone(),
            size: (110, 70),
            name: "Wide crypt".into(),
            ..sample("crypt", seed)
        },
        &|seed| Project { attempts: 20, ..sample("burrow", seed) },
        &|seed| Project { depth: 1 + (seed / 3 % 10) as u32, ..sample("descent", seed) },
        &|seed| sample("basement", seed),
    ];
    let failed = kinds
        .map(|kind| (0..cases).into_par_iter().filter(|&case| !holds(kind(case), case)).count());
    println!("of {cases} each, no level was made in {failed:?}");
    assert!(failed.iter().all(|&count| 9 * count as u64 <= cases), "{failed:?}");
}

#[test]
fn no_region_of_a_landscape_is_kept_and_a_cave_beside_it_is() {
    let text = r#"(format: 2, size: (110, 60), passes: [
        (pass: Cycles(rooms: 5, loops: 0, patterns: ["two_ways"])),
        (pass: Landscape(), only_in: Rect(at: (0, 0), size: (70, 60))),
        (pass: Walkers(), only_in: Rect(at: (70, 0), size: (40, 60))),
    ], require: [])"#;
    let mut project = Project::from_ron(text).unwrap();
    let (level, unkept) = (run(&project), project.clone());
    let columns = |from, to| Part::Area(Bounds { min: Cell::new(from, 0), max: Cell::new(to, 59) });
    assert!(project.keep(&level, &columns(0, 40)).unwrap_err().contains("pin the flow"));
    assert!(project.reroll(&level, &columns(0, 40)).is_err() && project == unkept);
    project.keep(&level, &columns(75, 109)).unwrap();
    assert!(project.kept[0].is_in(level.last_map()));
}

#[test]
fn a_wing_of_a_side_view_is_rerolled() {
    assert!(holds(sample("grotto", 1), 3));
}

#[test]
fn a_kept_part_outlasts_an_edit_and_a_second_part_and_can_be_released() {
    let (mut project, rng) = (sample("crypt", 3), &mut Stream::new(1));
    let first = run(&project);
    let ids = wing(&first, 3, rng);
    project.keep(&first, &Part::Regions(ids.clone())).unwrap();
    let part = project.kept[0].clone();
    project.set("rooms.size", "(4, 6)").unwrap();
    let edited = run(&project);
    assert!(edited.accept().is_ok() && part.is_in(edited.last_map()));
    assert!(edited.last_map().cells() != first.last_map().cells());

    project.keep(&edited, &Part::Area(Bounds::of(Cell::new(40, 25)).grown(8))).unwrap();
    assert!(run(&project).last_map() == edited.last_map());
    project.seed += 1;
    let rerolled = run(&project);
    assert!(part.is_in(rerolled.last_map()) && project.kept[0].is_in(rerolled.last_map()));
    project.release(&rerolled, &Part::Area(first.blank.grid.bounds())).unwrap();
    assert_eq!(project.kept, []);
}

#[test]
fn a_kept_part_that_no_longer_fits_says_so_and_stays() {
    let mut project = sample("sanctum", 1);
    let level = run(&project);
    project.keep(&level, &Part::Regions(wing(&level, 6, &mut Stream::new(1)))).unwrap();
    let refusal = |project: &Project| project.generate().unwrap_err().to_string();
    let small = Project { size: (20, 20), ..project.clone() };
    assert!(
        refusal(&small).contains("the kept part no longer fits: make the level"),
        "{}",
        refusal(&small)
    );
    assert!(
        refusal(&Project { grid: GridKind::HexPointy, ..project.clone() }).contains("another grid")
    );
    project.passes[0].pass = AnyPass::Flow(Default::default());
    assert!(
        refusal(&project).contains("no longer fits: the plan has lost it"),
        "{}",
        refusal(&project)
    );
    assert_eq!(
        crate::project::ProjectText::new("small", &small.text()).open().unwrap().kept,
        small.kept
    );
}

fn places(level: &Outcome) -> BTreeMap<String, (String, (i32, i32))> {
    let rooms = level.last_map().laid_out();
    rooms.map(|room| (room.name.clone(), (room.prefab.name.clone(), room.prefab.origin))).collect()
}

/// How many rooms of one level are elsewhere, or of another prefab, in the next.
fn moved(before: &Outcome, after: &Outcome) -> usize {
    let after = places(after);
    places(before).iter().filter(|(name, place)| after.get(*name) != Some(place)).count()
}

/// `sanctum`, with a flow in place of its cycles.
fn with_flow(seed: u64) -> Project {
    let mut project = sample("sanctum", seed);
    let plan = run(&project).stages[0].map.plan().unwrap().clone();
    let node = |room: &crate::level::PlanRoom| FlowNode {
        prefab: room.prefab.clone(),
        holds: room.holds.clone(),
        ..FlowNode::new(&room.name, &[])
    };
    let link = |link: &crate::level::PlanLink| {
        let [from, to] = link.rooms.map(|room| &plan.rooms[room].name);
        FlowLink { door: link.door, needs: link.needs.clone(), ..FlowLink::new(from, to) }
    };
    let (nodes, links) =
        (plan.rooms.iter().map(node).collect(), plan.links.iter().map(link).collect());
    project.passes[0].pass = AnyPass::Flow(crate::passes::Flow { nodes, links });
    project
}

#[test]
fn a_room_that_is_added_to_a_flow_moves_few_others() {
    let counts = Vec::from_iter((0..12).map(|seed| {
        let mut project = with_flow(seed);
        let before = run(&project);
        project.remember_rooms(&before).unwrap();
        let same = run(&project);
        assert_eq!(moved(&before, &same), 0);
        for room in before.last_map().laid_out() {
            let mut inside = before.last_map().inside_of(&room.prefab);
            let is_same = |it| before.last_map().tile(it) == same.last_map().tile(it);
            assert!(inside.all(is_same), "seed {seed}, {}", room.name);
        }
        let AnyPass::Flow(flow) = &mut project.passes[0].pass else { unreachable!() };
        let halls = flow.nodes.iter().filter(|node| node.prefab.is_empty());
        let hall = halls.map(|node| node.name.clone()).nth(2).unwrap();
        flow.nodes.push(FlowNode::new("annex", &[]));
        flow.links.push(FlowLink::new(&hall, "annex"));
        let after = run(&project);
        after.accept().unwrap();
        assert!(places(&after).contains_key("annex"));
        moved(&before, &after)
    }));
    println!("{counts:?}");
    assert!(counts.iter().filter(|&&count| count <= 3).count() >= 10, "{counts:?}");
}

#[test]
fn a_room_that_is_moved_or_rebuilt_by_hand_takes_its_corridors_along() {
    for seed in 0..8 {
        let mut project = sample("sanctum", seed);
        let before = run(&project);
        let inner = before.blank.grid.bounds().grown(-4);
        let is_inner = |it: &&LaidOutRoom| it.prefab.bounds.clipped(inner) == it.prefab.bounds;
        let room =
            before.last_map().laid_out().filter(is_inner).min_by_key(|it| it.doors.len()).unwrap();
        let (x, y) = room.prefab.origin;
        let mut rebuilt = project.clone();
        project.move_room(&before, room, Axial::new(3, -2)).unwrap();
        let after = run(&project);
        after.accept().unwrap();
        assert_eq!(places(&after)[&room.name], (room.prefab.name.clone(), (x + 3, y - 2)));
        assert!(moved(&before, &after) <= 8, "seed {seed}: {}", moved(&before, &after));
        assert!(
            project.move_room(&after, room, Axial::new(500, 0)).unwrap_err().contains("beyond")
        );

        let halls = places(&before).into_iter().filter(|(name, _)| name.starts_with("hall"));
        let other = halls.map(|(_, it)| it.0).find(|it| *it != room.prefab.name).unwrap();
        rebuilt.rebuild_room(&before, room, &other).unwrap();
        let after = run(&rebuilt);
        after.accept().unwrap();
        assert_eq!(places(&after)[&room.name].0, other);
        assert!(moved(&before, &after) <= 8, "seed {seed}: {}", moved(&before, &after));
    }
}
