use super::*;
use crate::grid::{Bounds, Cell, Layer, Pieces, Touch};
use crate::{
    level::{Physics, Role},
    passes::{AnyPass, Prefab},
};

const SQUARE_ROOM: &str = r######"rows: ["##+##", "#...#", "+...+", "#...#", "##+##"]"######;

pub(super) fn prefab_names(map: &Map) -> Vec<&str> {
    let areas = BTreeSet::from_iter(map.grid.cells().filter_map(|cell| map.claim(cell)));
    let tags = areas.into_iter().flat_map(|area| &map.area(area).tags);
    tags.filter_map(|tag| tag.strip_prefix(Prefab::ROOM_TAG)).collect()
}

#[test]
fn the_level_is_the_plan_on_every_grid_with_any_corridors_and_prefabs() {
    let rooms = flow("a(start) b c d e(exit) f", "a-b;b-c;c-d;d-a;c-e(rooms: (0, 2));b-f");
    let layouts = [
        "corridors: 0",
        "corridors: (3, 9)",
        "width: 2",
        "width: 3, corridors: (4, 20)",
        "prefab: \"hall\"",
    ];
    for (seed, layout) in (0..15).zip(layouts.iter().cycle()) {
        let body =
            format!("seed: {seed}, size: (90, 80), passes: [{rooms}, (pass: Layout({layout}))]");
        for project in
            on_every_grid(&project(&format!("{body}, require: [Solvable, Complete], attempts: 2")))
        {
            let (plan, map) = plan_and_map(&project);
            assert_built_as_planned(&plan, &map);
            assert!(map.plan().is_none());
            assert!(Generator::recording().run(&project).analysis.map == map);
        }
    }
}

#[test]
fn both_samples_are_their_plans() {
    for (name, seed) in
        ["sanctum", "basement"].into_iter().flat_map(|it| (0..8).map(move |seed| (it, seed)))
    {
        let (plan, map) = plan_and_map(&Project { seed, ..Project::sample(name).unwrap() });
        assert_built_as_planned(&plan, &map);
        if name == "sanctum" {
            assert!(plan.rooms.len() >= 20 && plan.loops() >= 3);
            let kinds = [EntityKind::SmallKey, EntityKind::OneWay, EntityKind::SecretDoor];
            assert!(kinds.into_iter().all(|kind| count(&map, kind) > 0));
            assert!(map.of_kind(EntityKind::Key).any(|key| key.name == "boss_key"));
        }
    }
}

#[test]
fn wall_to_wall_a_door_is_in_the_shared_wall_and_other_sites_are_sealed() {
    let passes = flow("a(start) b(exit)", "a-b(door: Door)");
    let body = format!(
        "size: (9, 5), prefabs: [({SQUARE_ROOM})], passes: [{passes}, (pass: Layout(corridors: 0))]"
    );
    let level = project(&body).generate().unwrap().to_string().replace(['@', '>'], "*");
    assert_eq!(level, "#########\n#...#...#\n#.*.D.*.#\n#...#...#\n#########\n");
}

#[test]
fn limits_depths_and_kinds_of_door_decide_which_prefabs_are_used() {
    let prefabs = format!(
        r#######"(name: "plain", {SQUARE_ROOM}), (name: "rare", weight: 100.0, most: 1, {SQUARE_ROOM}),
        (name: "deep", depths: (3, 5), weight: 100.0, {SQUARE_ROOM}),
        (name: "gate", tags: ["grand"], weight: 0.001, rows: ["##ww##", "#....#", "+....#", "######"])"#######
    );
    let passes = flow("a(start) b c d(exit)", "a-b;b-c;c-d");
    let points = "spawn_points: [(glyph: 'w', spawns: DoorSite(width: 2, kind: \"grand\"))]";
    let mut project =
        project(&format!("prefabs: [{prefabs}], {points}, passes: [{passes}, (pass: Layout)]"));
    for (seed, depth) in (0..10).zip([1, 4].into_iter().cycle()) {
        (project.seed, project.depth) = (seed, depth);
        let map = plan_and_map(&project).1;
        let uses = |name| prefab_names(&map).into_iter().filter(|&it| it == name).count();
        assert!(uses("rare") <= 1 && (uses("deep") > 0) == (depth == 4));
    }

    let AnyPass::Flow(flow) = &mut project.passes[0].pass else {
        panic!("the first pass is the flow")
    };
    flow.nodes[1..3].iter_mut().for_each(|node| node.prefab = "grand".into());
    flow.links[1].door = crate::level::LinkDoor::Entity(Role::SmallLock);
    let (plan, map) = plan_and_map(&project);
    assert_built_as_planned(&plan, &map);
    assert_eq!(
        (map.of_kind(EntityKind::SmallLock).count(), count(&map, EntityKind::SmallLock)),
        (2, 1)
    );
}

#[test]
fn a_side_view_can_be_played_through() {
    let passes =
        flow("a(start) b c d(small_key) e(exit)", "a-b;b-c;c-d;d-a;c-e(door: SmallLock, rooms: 2)");
    for (seed, layout) in (0..24).zip(["", "prefab: \"hall\"", "width: 2"].iter().cycle()) {
        let body =
            format!("seed: {seed}, size: (100, 70), passes: [{passes}, (pass: Layout({layout}))]");
        let project =
            project(&format!("{body}, require: [Solvable, NeverStuck, Complete], attempts: 1"));
        let (plan, map) =
            plan_and_map(&Project { moves: Moves::Platformer(Physics::default()), ..project });
        assert_built_as_planned(&plan, &map);
    }
}

#[test]
fn a_layout_that_fails_says_why_and_lights_the_place() {
    let square = format!("prefabs: [({SQUARE_ROOM})]");
    let cases = [
        (
            square.clone(),
            "a b c d e f",
            "a-b;a-c;a-d;a-e;a-f",
            "`a` has 5 links, and none of its prefabs can have more than 4 doors",
            (1, 5),
        ),
        (
            square.clone(),
            "a b c d",
            "a-b;b-c;c-a;c-d",
            "these shapes cannot close the loop of",
            (3, 3),
        ),
        (
            format!("{square}, size: (9, 9)"),
            "a b c d e",
            "a-b;b-c;c-d;d-e",
            "the level is too small: 5 rooms do not fit into 9×9",
            (5, 0),
        ),
        (
            format!("prefabs: [(most: 1, {SQUARE_ROOM})]"),
            "a b",
            "a-b",
            "each has met its `most`",
            (1, 0),
        ),
        (
            format!("prefabs: [(depths: 2, {SQUARE_ROOM})]"),
            "a b",
            "a-b",
            "`a` has no prefab: none of the project's 1 prefab may appear at depth 1",
            (1, 0),
        ),
    ];
    for (fields, rooms, links, message, lit) in cases {
        let project = project(&format!(
            "{fields}, passes: [{}, (pass: Layout(corridors: 0))]",
            flow(rooms, links)
        ));
        let level = Generator::recording().run(&project).to_level(&project);
        assert!(warning(&level).contains(message), "{}", warning(&level));
        let plan = level.map().plan().filter(|plan| plan.has_failed).unwrap();
        assert_eq!((plan.highlight.rooms.len(), plan.highlight.links.len()), lit, "{message}");
        assert_eq!(level.map().walkable_cells().count(), 0);
    }
}

#[test]
fn map_elements_work_on_the_result() {
    let passes = flow("a(start) b c d(exit) e f", "a-b;b-c;c-d;b-e;a-f");
    let later = r#"(pass: LockAndKey), (pass: Element(name: "secret_room")), (pass: Sprinkle, only_in: Tag(name: "node:b"))"#;
    for seed in 0..6 {
        let body = format!(
            "seed: {seed}, passes: [{passes}, (pass: Layout), {later}], require: [NeverStuck, Complete], attempts: 3"
        );
        let (plan, map) = plan_and_map(&project(&body));
        assert_built_as_planned(&plan, &map);
        assert_eq!(
            [EntityKind::Lock, EntityKind::SecretDoor].map(|kind| count(&map, kind)),
            [1, 1]
        );
    }
}

#[test]
fn any_prefab_that_passes_the_check_is_built_as_planned_or_refused_with_a_reason() {
    use crate::{params::Rows, random::Stream};
    let passes = flow(
        "a(start) b(key) c d(exit)",
        "a-b(door: Door);b-c(door: Shortcut);c-a;c-d(door: Lock)",
    );
    let points = r#"spawn_points: [(glyph: 'w', spawns: DoorSite(width: 2)), (glyph: '1', spawns: TileOrChunk(chunks: ["chunk"]))],
        prefabs: [(name: "chunk", kind: Chunk, rows: ["?.", ".#"])]"#;
    let stack = format!(
        "{passes}, (pass: Layout(corridors: (0, 20))), (pass: Vaults(prefab: \"room\", door: Secret))"
    );
    let base = Project {
        size: (70, 60),
        ..crate::project::ProjectText::new("", &format!("({points}, passes: [{stack}])"))
            .open()
            .unwrap()
    };
    let (mut rng, mut built) = (Stream::new(5), 0);
    while built < 60 {
        let (width, height) = (rng.between(3, 9), rng.between(3, 8));
        let mut glyph = |x, y| {
            let is_rim = x % (width - 1) == 0 || y % (height - 1) == 0;
            let is_corner = x % (width - 1) == 0 && y % (height - 1) == 0;
            let glyphs = if is_corner {
                "# "
            } else if is_rim {
                "######++++. ww"
            } else {
                "............#?1$e* "
            };
            char::from(*rng.pick(glyphs.as_bytes()).unwrap())
        };
        let rows = Rows((0..height).map(|y| (0..width).map(|x| glyph(x, y)).collect()).collect());
        let project = Project {
            seed: rng.bits(),
            prefabs: vec![Prefab { rows, ..Prefab::default() }, base.prefabs[0].clone()],
            ..base.clone()
        };
        let side_view = Project { moves: Moves::Platformer(Physics::default()), ..project.clone() };
        let project = on_every_grid(&project).chain([side_view]).nth(rng.index(5)).unwrap();
        if project.validate().is_err() {
            continue;
        }
        let outcome = Generator::plain().run_once(&project);
        let [flow, layout, vaults] = &outcome.stages[..] else { panic!("there are three passes") };
        assert!(!outcome.has_error(), "{}", project.text());
        if layout.shortfall.is_none() {
            assert_built_as_planned(flow.map.plan().unwrap(), &layout.map);
            assert_eq!(vaults.map.floor_pieces().sizes.len(), 1, "{}", project.text());
            built += 1;
        }
    }
}

#[test]
fn a_body_as_wide_as_the_doors_and_corridors_passes_every_bend() {
    for (width, prefab) in [
        (2, r###"["##==##", "#....#", "=....=", "=....=", "#....#", "##==##"]"###),
        (3, r###"["##===##", "#.....#", "=.....=", "=.....=", "=.....=", "#.....#", "##===##"]"###),
    ] {
        let text = format!(
            r#"(size: (50, 40), spawn_points: [(glyph: '=', spawns: DoorSite(width: {width}))], prefabs: [(name: "a", rows: {prefab})],
            passes: [(pass: Flow(nodes: [(name: "a", holds: ["start"]), (name: "b", holds: ["exit"]), (name: "c")],
                links: [(from: "a", to: "b"), (from: "b", to: "c"), (from: "c", to: "a")])), (pass: Layout(width: {width}))],
            require: [Complete])"#
        );
        let project = crate::Project::from_ron(&text).unwrap();
        for seed in 0..20 {
            let level = crate::Project { seed, ..project.clone() }.generate().unwrap();
            let map = level.map();
            let body = |min: Cell| Bounds { min, max: min.shifted(width - 1, width - 1) }.cells();
            let fits = Layer::from_fn(map.grid, |min| body(min).all(|cell| map.is_walkable(cell)));
            // The loop is whole for the body if the cells that it cannot be on have an island.
            let places = Pieces::of(map.grid, Touch::Edges, fits.scan(|fits| fits));
            let rest = Pieces::of(map.grid, Touch::Corners, fits.scan(|fits| !fits));
            assert_eq!((places.sizes.len(), rest.sizes.len()), (1, 2), "seed {seed}\n{level}");
        }
    }
}
