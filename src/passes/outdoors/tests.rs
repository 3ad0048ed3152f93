use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::{
    Project, Verdict,
    engine::Generator,
    grid::{Cell, Touch, reached},
    level::{Map, Plan, Role},
    passes::AnyPass,
    playtest::Bot,
};

const SAFE: Verdict = Verdict { solvable: Some(true), never_stuck: Some(true) };

/// `VALE_SEEDS=200 cargo test --lib outdoors` tries more.
fn seeds(usual: u64) -> impl ParallelIterator<Item = u64> {
    (0..std::env::var("VALE_SEEDS").map_or(usual, |count| count.parse().unwrap())).into_par_iter()
}

fn project(settings: &str, passes: &str) -> Project {
    let passes = String::from_iter(passes.split(" | ").map(|pass| format!("(pass: {pass}),")));
    Project::from_ron(&format!("(format: 2, {settings}, passes: [{passes}])")).unwrap()
}

/// The finished map of a project, and the plan that its Landscape was given.
fn generate(project: &Project, seed: u64) -> (Map, Plan) {
    let outcome = Generator::plain().run(&Project { seed, ..project.clone() });
    outcome.accept().unwrap();
    assert_eq!(outcome.analysis.verdict(), SAFE, "seed {seed}");
    let land = outcome.stages.iter().position(|it| matches!(it.node.pass, AnyPass::Landscape(_)));
    (outcome.last_map().clone(), outcome.stages[land.unwrap() - 1].map.plan().unwrap().clone())
}

fn piece(map: &Map, first: Cell, is_in: impl Fn(Cell) -> bool + Copy) -> BTreeSet<Cell> {
    reached(first, |cell| map.grid.neighbours(cell, map.touch()).filter(move |&near| is_in(near)))
}

fn pieces(map: &Map, is_in: impl Fn(Cell) -> bool + Copy) -> Vec<BTreeSet<Cell>> {
    let (mut left, mut pieces) =
        (BTreeSet::from_iter(map.grid.cells().filter(|&it| is_in(it))), Vec::new());
    while let Some(&first) = left.first() {
        let piece = piece(map, first, is_in);
        piece.iter().for_each(|cell| _ = left.remove(cell));
        pieces.push(piece);
    }
    pieces
}

fn is_tile(map: &Map, cell: Cell, names: &[&str]) -> bool {
    names.contains(&map.tile(cell).name())
}

/// Each room of the plan is one piece of floor, and all other floor joins two of them just where a link does, with
/// that link's barrier across it.
fn expect_plan_in_tiles(map: &Map, plan: &Plan, case: &str) {
    let room = |cell| Plan::room_name(map.tags(cell)).filter(|_| map.is_walkable(cell));
    let rooms_beside = |cells: &BTreeSet<Cell>| {
        BTreeSet::from_iter(
            cells.iter().flat_map(|&it| map.grid.neighbours(it, Touch::Corners)).filter_map(room),
        )
    };
    for name in plan.rooms.iter().map(|it| it.name.as_str()) {
        let parts = pieces(map, |cell| room(cell) == Some(name));
        assert_eq!(parts.len(), 1, "{case}: the pieces of `{name}`");
        assert_eq!(rooms_beside(&parts[0]), [name].into(), "{case}");
    }
    let is_way = |cell| map.is_walkable(cell) && room(cell).is_none();
    let mut links = BTreeMap::new();
    for way in pieces(map, is_way).into_iter().filter(|way| rooms_beside(way).len() != 1) {
        let is_open = |cell| {
            way.contains(&cell)
                && map.tile(cell).needs().is_none()
                && map.entity_on(cell).is_none_or(|it| !it.role.is_door())
        };
        let is_barred = way
            .iter()
            .filter(|&&cell| is_open(cell))
            .all(|&it| rooms_beside(&piece(map, it, is_open)).len() < 2);
        assert!(links.insert(rooms_beside(&way), is_barred).is_none(), "{case}");
    }
    let planned = plan.links.iter().map(|link| {
        (
            link.rooms.map(|it| plan.rooms[it].name.as_str()).into(),
            link.door != crate::level::LinkDoor::Open,
        )
    });
    assert_eq!(links, planned.collect(), "{case}");
}

fn expect_rivers_to_end(map: &Map, case: &str) {
    let is_river = |cell| is_tile(map, cell, &["river", "ford", "bridge"]);
    let rivers = pieces(map, is_river)
        .into_iter()
        .filter(|it| it.iter().any(|&it| is_tile(map, it, &["river"])));
    let is_mouth = |&cell: &Cell| {
        map.grid.is_edge(cell)
            || map.grid.neighbours(cell, Touch::Edges).any(|it| is_tile(map, it, &["water"]))
    };
    assert_eq!(
        rivers.map(|river| river.iter().any(is_mouth)).reduce(|a, b| a && b),
        Some(true),
        "{case}"
    );
}

/// One road joins all the places, and from each cell of it that is not near one, it leads on two ways or more.
fn expect_roads_to_end_at(map: &Map, places: &[Cell], case: &str) {
    const LOOK: usize = 7;
    let is_place = |cell| {
        map.claim(cell).is_some_and(|it| map.area(it).prefab.is_some())
            || places.contains(&cell)
            || is_tile(map, cell, &["street"])
    };
    let is_road = |cell| {
        is_place(cell)
            || is_tile(map, cell, &["road", "bridge"])
            || map.tile(cell).needs().is_some()
    };
    let network = piece(map, places[0], is_road);
    assert!(places.iter().all(|place| network.contains(place)), "{case}");
    for cell in map.grid.cells().filter(|&cell| is_tile(map, cell, &["road"])) {
        assert!(network.contains(&cell), "{case}: the road at {cell} is on its own");
        let (mut near, mut rim) = (BTreeSet::from([cell]), BTreeSet::from([cell]));
        for _ in 0..LOOK {
            let next = rim.iter().flat_map(|&it| map.grid.neighbours(it, Touch::Edges));
            rim = next.filter(|&it| is_road(it) && near.insert(it)).collect();
        }
        let one_way = rim.first().map(|&first| {
            reached(first, |it| {
                map.grid.neighbours(it, Touch::Corners).filter(|it| rim.contains(it))
            })
        });
        let leads_on = one_way.is_some_and(|way| way.len() < rim.len());
        assert!(leads_on || near.iter().any(|&it| is_place(it)), "{case}: the road ends at {cell}");
    }
}

#[test]
fn every_vale_has_its_plan_a_town_three_entrances_and_rivers_and_roads_that_lead_somewhere() {
    let vale = Project::sample("vale").unwrap();
    seeds(16).for_each(|seed| {
        let ((map, plan), case) = (generate(&vale, seed), format!("seed {seed}"));
        expect_plan_in_tiles(&map, &plan, &case);
        expect_rivers_to_end(&map, &case);
        let places = map.entities().iter().filter(|it| it.role.is_end() || it.role == Role::Portal);
        let places = Vec::from_iter(places.map(|it| it.cell));
        assert_eq!(places.len(), 5);
        expect_roads_to_end_at(&map, &places, &case);
        let tiles = BTreeSet::from_iter(map.grid.cells().map(|cell| map.tile(cell).name()));
        assert!(
            tiles.len() >= 20
                && ["road", "bridge", "street", "river"].iter().all(|it| tiles.contains(it)),
            "{case}"
        );
    });
}

#[test]
fn the_land_keeps_the_plan_of_cycles_on_every_grid_for_every_body_and_under_every_pass() {
    let passes = r#"Cycles(rooms: (6, 8), always: ["lock_and_key"]) | Landscape() | Town(lots: [(prefab: "house", count: (1, 4))]) | Rivers(shortest: 8) | Roads() | Ledges(count: (0, 5)) | Vegetation() | ChallengeReward()"#;
    let kinds = [
        "grid: Square",
        "grid: HexPointy",
        "grid: HexFlat",
        "moves: Eight(squeeze: true)",
        "body: (width: 2, height: 2)",
        "body: (width: 3, height: 2)",
    ];
    for kind in kinds {
        let land = project(
            &format!("size: (104, 84), {kind}, require: [Solvable, NeverStuck], attempts: 1"),
            passes,
        );
        seeds(4).for_each(|seed| {
            let ((map, plan), case) = (generate(&land, seed), format!("{kind}, seed {seed}"));
            expect_plan_in_tiles(&map, &plan, &case);
            expect_rivers_to_end(&map, &case);
        });
    }
}

#[test]
fn the_land_fits_a_mask_with_a_corner() {
    let mask = "Rect(at: (0, 0), size: (65, 55), outside: true)";
    let passes = format!("Cycles(rooms: 8, loops: 1) | Landscape(), only_in: {mask}");
    let land = project("size: (130, 110), attempts: 1", &passes);
    seeds(6).for_each(|seed| {
        let (map, plan) = generate(&land, seed);
        expect_plan_in_tiles(&map, &plan, &format!("seed {seed}"));
        assert!(map.walkable_cells().all(|cell| cell.x >= 65 || cell.y >= 55));
    });
}

#[test]
fn a_room_gets_the_biome_of_its_tag_and_a_project_can_add_its_own() {
    let biomes = r#"size: (60, 40), biomes: [(name: "waste", ground: "ash", border: "lava", height: 1.0, cover: [(tile: "bones", share: 0.3)])]"#;
    let flow = r#"Flow(nodes: [(name: "a", holds: ["start"], tags: ["waste"]), (name: "b", holds: ["exit"])], links: [(from: "a", to: "b")])"#;
    let (map, _) = generate(
        &project(biomes, &format!(r#"{flow} | Landscape(biomes: ["forest"]) | Vegetation()"#)),
        1,
    );
    let tiles_of = |tag: &str| {
        BTreeSet::from_iter(
            map.grid
                .cells()
                .filter(|&it| map.tags(it).contains(&tag.into()))
                .map(|it| map.tile(it).name()),
        )
    };
    assert_eq!(tiles_of("node:a"), ["ash", "bones"].into());
    assert_eq!(tiles_of("forest"), ["ferns", "leaves", "oak"].into());
    let error =
        Project::from_ron(r#"(format: 2, biomes: [(name: "open", border: "grass")])"#).unwrap_err();
    assert!(error.to_string().contains("`grass` must not be walkable"), "{error}");
}

#[test]
fn rivers_run_downhill_join_and_widen_and_leave_the_land_in_one_piece() {
    let mut confluences = 0;
    for (seed, grid) in (0..8).zip(["Square", "HexPointy", "HexFlat"].iter().cycle()) {
        let settings = format!("size: (70, 50), seed: {seed}, grid: {grid}, require: []");
        let passes = r#"Fill | Noise(scale: 60, octaves: 1) | Rivers(count: 3, width: (1, 4), height: "field")"#;
        let level = project(&settings, passes).generate().unwrap();
        let (map, heights) = (level.map(), level.map().field("field").unwrap());
        assert_eq!(map.floor_pieces().sizes.len(), 1, "seed {seed}");
        expect_rivers_to_end(map, &settings);
        let is_river = |cell| is_tile(map, cell, &["river", "ford"]);
        let rivers = pieces(map, is_river);
        confluences += 3 - rivers.len();
        let cells = Vec::from_iter(rivers.into_iter().flatten());
        let highest = *cells.iter().max_by(|a, b| heights[**a].total_cmp(&heights[**b])).unwrap();
        assert!(
            cells.iter().any(|&it| map.grid.is_edge(it) && heights[it] + 0.2 < heights[highest]),
            "seed {seed}"
        );
        assert!(
            cells
                .iter()
                .any(|&it| map.grid.around(it, Touch::Corners).all(|near| cells.contains(&near)))
        );
    }
    assert!(confluences >= 6, "{confluences}");
}

/// The map that some passes make of a drawing, in which `~` is a river.
fn after(drawn: &str, entities: &str, passes: &str) -> Map {
    let rows = Vec::from_iter(drawn.split_whitespace());
    let tiles = r#"tiles: [(name: "river", glyph: '~', walkable: false, pattern: Waves)]"#;
    let settings = format!("size: ({}, {}), {tiles}, require: []", rows[0].len(), rows.len());
    let level =
        project(&settings, &format!("Drawing(rows: {rows:?}, entities: [{entities}]) | {passes}"))
            .generate()
            .unwrap();
    level.map().clone()
}

fn cells_of(map: &Map, tile: &str) -> Vec<Cell> {
    map.grid.cells().filter(|&cell| is_tile(map, cell, &[tile])).collect()
}

#[test]
fn a_road_bridges_a_river_in_a_straight_line_and_a_later_river_does_not_cut_it() {
    let bank = "......~~~......\n".repeat(12);
    let map = after(
        &format!("......~~~...... .@....~~~....>. {bank} ..............."),
        "",
        "Roads(width: 1, winding: 0)",
    );
    let bridge = cells_of(&map, "bridge");
    assert!(bridge.len() == 3 && bridge.iter().all(|it| it.y == bridge[0].y), "{bridge:?}");
    for seed in 0..6 {
        let level = project(
            &format!("size: (50, 40), seed: {seed}"),
            "Fill | StartAndExit | Roads | Rivers(count: 4, shortest: 8)",
        )
        .generate()
        .unwrap();
        let map = level.map();
        expect_roads_to_end_at(
            map,
            &[map.start().unwrap(), map.exit().unwrap()],
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn a_road_opens_no_way_round_a_lock_and_shares_the_way_of_another() {
    let moat =
        "....~~.... .@..~~..>. ....~~.... ....~~.... ....~~.... ....~~.... ....~~.... ..........";
    let map =
        after(moat, r#"(what: "key", at: (3, 7)), (what: "lock", at: (5, 7))"#, "Roads(width: 1)");
    assert_eq!(cells_of(&map, "bridge"), []);
    assert!(is_tile(&map, Cell::new(5, 7), &["road"]));

    let field = ".".repeat(30);
    let map = after(
        &format!("{field} @{}> {field} {field} {field} {field}", &field[2..]),
        r#"(what: "key", at: (29, 4))"#,
        r#"Roads(width: 1, winding: 0, places: ["start", "exit", "red_key"])"#,
    );
    assert!((33..=36).contains(&cells_of(&map, "road").len()));
}

#[test]
fn a_town_has_its_doors_on_its_streets_and_its_portals_in_its_doors() {
    let town = r#"Fill | Border | Town(holds: ["start"], lots: [(prefab: "cottage", holds: ["portal:home"]), (prefab: "inn", holds: ["exit"]), (prefab: "house", count: 6)])"#;
    for (seed, grid) in (0..9).zip(["Square", "HexPointy", "HexFlat"].iter().cycle()) {
        let settings = format!(
            "size: (64, 48), seed: {seed}, grid: {grid}, require: [Solvable, Complete], attempts: 1"
        );
        let level = project(&settings, town).generate().unwrap();
        let map = level.map();
        let streets =
            piece(map, map.start().unwrap(), |cell| is_tile(map, cell, &["street", "doorway"]));
        assert!(
            cells_of(map, "doorway")
                .iter()
                .chain(&cells_of(map, "street"))
                .all(|it| streets.contains(it)),
            "{settings}"
        );
        assert_eq!(pieces(map, |cell| is_tile(map, cell, &["doorway"])).len(), 8, "{settings}");
        let portal = map.entities().iter().find(|it| it.role == Role::Portal).unwrap();
        assert!(is_tile(map, portal.cell, &["doorway"]));
    }
}

#[test]
fn a_ledge_is_entered_only_from_above_and_strands_nobody() {
    for (seed, kind) in (0..8).zip(
        ["grid: Square", "grid: HexPointy", "grid: HexFlat", "body: (width: 2, height: 2)"]
            .iter()
            .cycle(),
    ) {
        let passes = r#"Fill | Border | StartAndExit | Distance(entity: "start", range: 80) | Ledges(count: 6, height: "field") | Vegetation(biome: "forest")"#;
        let level = project(
            &format!("size: (50, 40), seed: {seed}, {kind}, require: [Complete], attempts: 1"),
            passes,
        )
        .generate()
        .unwrap();
        let (map, heights) = (level.map(), level.map().field("field").unwrap());
        assert_eq!((level.verdict(), map.floor_pieces().sizes.len()), (SAFE, 1), "{kind}");
        let ledges = Vec::from_iter(
            map.entities().iter().filter(|it| it.name == "ledge" && it.role == Role::OneWay),
        );
        assert_eq!(BTreeSet::from_iter(ledges.iter().map(|it| it.door)).len(), 6);
        let drops = ledges
            .iter()
            .filter(|it| it.from.iter().any(|&above| heights[above] > heights[it.cell]));
        assert!(
            10 * drops.count() >= 8 * ledges.len() && cells_of(map, "oak").len() > 100,
            "{kind}"
        );
    }
}

#[test]
fn what_has_no_room_is_a_shortfall_that_says_what_would_help() {
    let first_warning = |settings, passes| {
        let outcome = Generator::plain().run(&project(settings, passes));
        outcome.shortfalls().next().map(|it| it.1.to_owned()).unwrap_or_default()
    };
    let cases = [
        (
            "size: (30, 20)",
            "Cycles(rooms: 12) | Landscape",
            "a plan of 12 rooms does not fit into 30×20 of land",
        ),
        (
            "size: (40, 30)",
            "Fill | Rivers, only_in: Rect(at: (5, 5), size: (30, 20))",
            "a river has nowhere to go; put a Lakes pass",
        ),
        ("size: (12, 12)", "Fill | Rivers(shortest: 50)", "lower `shortest`"),
        (
            "size: (7, 3)",
            r#"Drawing(rows: ["@..#..>"]) | Roads"#,
            "no road can lead from `exit` at (6, 0) to `start`: join the floor",
        ),
        (
            "size: (20, 20)",
            r#"Fill | StartAndExit | Roads(places: ["start", "exit", "mill"])"#,
            "there is no place `mill`",
        ),
        ("size: (8, 8)", "Fill | Town", "no room for the square: give it a larger region"),
        (
            "size: (20, 14)",
            r#"Fill | Town(lots: [(prefab: "house", count: 9)])"#,
            "of 9 lots for `house`",
        ),
        ("size: (4, 4)", "Fill | Ledges", "placed 0 of 2 ledges"),
        ("size: (20, 20)", "Fill | Vegetation", "no region has a biome"),
    ];
    for (settings, passes, wanted) in cases {
        let warning = first_warning(settings, passes);
        assert!(warning.contains(wanted), "{passes}: {warning}");
    }
    let advice = first_warning(cases[0].0, cases[0].1);
    let (width, height) =
        advice.split_once("try ").unwrap().1.split_once(',').unwrap().0.split_once('×').unwrap();
    generate(&project(&format!("size: ({width}, {height})"), cases[0].1), 0);
}

#[test]
fn every_saga_is_never_stuck_and_is_won_by_its_three_dungeons_in_turn() {
    let saga = Project::sample("saga").unwrap();
    let has_won = |seed| {
        let project = Project { seed, ..saga.clone() };
        let level = project.generate().unwrap();
        assert_eq!(
            (level.verdict(), level.warnings(), level.parts.len()),
            (SAFE, &[][..], 11),
            "seed {seed}"
        );
        let map = level.map();
        let taken = level
            .route()
            .unwrap()
            .into_iter()
            .filter_map(|step| map.entity_on(map.grid.cell(step.x, step.y)?));
        let mut tools = Vec::from_iter(
            taken
                .filter(|it| map.tiles.is_needed(it))
                .map(|it| (&*it.name, &*map.level_at(it.cell).unwrap().0)),
        );
        tools.dedup();
        assert_eq!(
            tools,
            [("axe", "barrow.2"), ("planks", "cave.2"), ("bombs", "keep.2")],
            "seed {seed}"
        );
        Bot::score(project.into(), map).has_won
    };
    let wins = Vec::from_par_iter(seeds(6).map(has_won));
    let won = wins.iter().filter(|&&has_won| has_won).count();
    println!("the bot wins {won} of {}", wins.len());
    assert!(10 * won >= 9 * wins.len(), "{wins:?}");
}

#[test]
fn a_large_plan_fits_at_the_first_attempt() {
    let land = project(
        "size: (180, 140), require: [], attempts: 1",
        "Cycles(rooms: 50, loops: 4) | Landscape()",
    );
    seeds(3).for_each(|seed| {
        let (map, plan) = generate(&land, seed);
        expect_plan_in_tiles(&map, &plan, &format!("seed {seed}"));
    });
}
