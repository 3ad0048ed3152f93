mod mechanics;

use std::collections::BTreeSet;

use super::{constraint::Constraint, definition::Placement, *};
use crate::{
    Project,
    analysis::RoomGraph,
    engine::Generator,
    grid::{Cell, Touch, UNREACHED, distances},
    level::{EntityKind, Fitness, Map, PerRegion, Recorder, RegionId, TileId},
    passes::AnyPass,
    progression::{Omissions, Reach, reference::finishes_without},
};

const DUNGEON: &str =
    "(pass: Rooms(count: 18, size: (5, 9))), (pass: Corridors), (pass: StartAndExit)";
const CAVE: &str = r#"(pass: Scatter), (pass: Life(rule: "B5678/S45678", epochs: 4, hex_rule: "B456/S3456")),
    (pass: Connect(least_pocket: 9)), (pass: StartAndExit)"#;

/// An element that uses the constraints that no built-in element uses.
const ODD_ONE: &str = r#"(name: "odd", roles: [
    (name: "a", must: [InDeadEnd, Progress(0.2, 0.9), Detour(0, 2), Links(1, 2)], contents: [(what: "gem", place: Corner)]),
    (name: "b", must: [Away("a", 2, 3), SameZone("a"), Size(12, 70)], contents: [(what: "pest", count: 2, place: Mirrored)]),
    (name: "c", must: [Tagged("treasure")]),
])"#;

/// An independent implementation of the constraints, which uses only floods over links and tiles.
struct Judge<'a> {
    map: &'a Map,
    rooms: RoomGraph,
}

impl Judge<'_> {
    /// The cost of getting to each region, where `cost` prices entering one or forbids it.
    fn costs(&self, from: RegionId, cost: impl Fn(RegionId) -> Option<u32>) -> PerRegion<u32> {
        let mut best = self.rooms.per_region(UNREACHED);
        best[from] = 0;
        for _ in 0..best.len() {
            for [a, b] in self.rooms.links().flat_map(|[a, b]| [[a, b], [b, a]]) {
                best[b] = best[b].min(best[a].saturating_add(cost(b).unwrap_or(UNREACHED)));
            }
        }
        best
    }

    fn cuts_off(&self, gone: RegionId, room: RegionId) -> bool {
        let start = self.rooms.start.unwrap();
        gone == start || self.costs(start, |id| (id != gone).then_some(1))[room] == UNREACHED
    }

    fn steps(&self, from: RegionId, to: RegionId) -> u32 {
        self.costs(from, |id| Some(self.rooms.regions[id].is_room().into()))[to]
    }

    fn holds(&self, constraint: &Constraint, room: RegionId, other: RegionId) -> bool {
        let (map, rooms) = (self.map, &self.rooms);
        let (start, exit) = (rooms.start.unwrap(), rooms.exit.unwrap());
        let is_mandatory = |id| self.cuts_off(id, exit);
        let links = rooms.links().filter(|link| link.contains(&room)).count() as u32;
        let hops = |from, to: RegionId| self.costs(from, |_| Some(1))[to] as f32;
        match constraint {
            Constraint::Unused => {
                let taken = map.elements().iter().flat_map(|element| element.rooms.clone());
                taken
                    .chain(map.start())
                    .chain(map.exit())
                    .all(|cell| rooms.region_at(cell) != Some(room))
            }
            Constraint::Mandatory => is_mandatory(room),
            Constraint::Optional => !is_mandatory(room),
            Constraint::Required | Constraint::NotRequired => {
                let finishes = finishes_without(map, &rooms.cells(room).collect(), usize::MAX);
                finishes == Some(*constraint == Constraint::NotRequired)
            }
            Constraint::DeadEnd => links == 1,
            Constraint::InDeadEnd => rooms.dead_ends.concat().contains(&room),
            Constraint::NotStart => room != start,
            Constraint::BeforeExit => {
                let mandatory = rooms.room_ids().filter(|&id| id != exit && is_mandatory(id));
                mandatory.min_by_key(|&id| hops(id, exit) as u32) == Some(room)
            }
            Constraint::Size(size) => size.span().contains(rooms.cells(room).count() as u32),
            Constraint::Links(range) => range.span().contains(links),
            // `judge_instance` checks the width of the barrier itself.
            Constraint::DoorWidth(_) => true,
            Constraint::Detour(range) => {
                let mandatory = rooms.ids().filter(|&id| is_mandatory(id));
                range.span().contains(mandatory.map(|id| self.steps(id, room)).min().unwrap())
            }
            Constraint::Progress(stretch) => {
                let share =
                    0.5 + (hops(start, room) - hops(exit, room)) / (2.0 * hops(start, exit));
                (stretch.from - 1e-5..=stretch.to + 1e-5).contains(&share)
            }
            Constraint::Tagged(tag) => rooms.regions[room].tags.contains(&tag.tag),
            Constraint::Untagged(tag) => !rooms.regions[room].tags.contains(&tag.tag),
            Constraint::NextTo(_) => self.steps(other, room) == 1,
            Constraint::OnlyThrough(_) => self.cuts_off(other, room),
            Constraint::Guards(_) => self.cuts_off(room, other),
            Constraint::Before(_) => {
                let mut walled = Recorder::scratch(map);
                rooms.cells(other).for_each(|cell| walled.set_tile(cell, TileId::WALL));
                let reach = Reach::of(&walled);
                rooms.cells(room).any(|cell| reach.has_ignoring_exit(cell))
            }
            Constraint::SameZone(_) => {
                let is_open = |cell| {
                    map.is_walkable(cell)
                        && map.entity_at(cell).is_none_or(|id| !map.entities()[id].is_barrier())
                };
                let steps = distances(
                    map.grid,
                    map.touch(),
                    rooms.cells(other).filter(|&cell| is_open(cell)),
                    map.grid.scan(is_open),
                );
                rooms.cells(room).any(|cell| steps[cell] != UNREACHED)
            }
            Constraint::WayBack(_) => panic!("no element that is judged here has a passage"),
            Constraint::Away(apart) => {
                (apart.least..=apart.most).contains(&self.steps(other, room))
            }
        }
    }
}

fn judge_instance(definition: &Definition, before: &Map, after: &Map) {
    let judge = Judge { map: before, rooms: RoomGraph::of(before) };
    let anchors = &after.elements().last().unwrap().rooms;
    let rooms: Vec<RegionId> =
        anchors.iter().map(|&cell| judge.rooms.region_at(cell).unwrap()).collect();
    assert_eq!(BTreeSet::from_iter(&rooms).len(), rooms.len());
    // In these definitions, only the last role can have several rooms.
    let role_of = |slot: usize| &definition.roles[slot.min(definition.roles.len() - 1)];
    assert!(role_of(rooms.len()).rooms.contains((rooms.len() + 1 - definition.roles.len()) as u32));
    for (slot, &room) in rooms.iter().enumerate() {
        for constraint in &role_of(slot).must {
            let named = (0..rooms.len())
                .filter(|&other| Some(role_of(other).name.as_str()) == constraint.other());
            for other in
                named.map(|other| rooms[other]).chain(constraint.other().is_none().then_some(room))
            {
                assert!(
                    judge.holds(constraint, room, other),
                    "{}: {constraint:?}",
                    definition.name
                );
            }
        }
        if role_of(slot).contents.iter().any(|content| content.place == Placement::Entrance) {
            let barriers: Vec<_> = after.entities()[before.entities().next_key()..]
                .iter()
                .filter(|e| e.is_barrier())
                .collect();
            assert!((1..=8).contains(&barriers.len()));
            for &opener in &barriers[0].opened_by {
                let model = Reach::of(after).model;
                let facts = Vec::from_iter(model.rules.facts_from(after.entities()[opener].cell));
                let reach = Reach::in_model(&model, Omissions::of(&facts));
                assert!(
                    judge.rooms.cells(room).all(|cell| !reach.has_ignoring_exit(cell)),
                    "{} leaks",
                    definition.name
                );
            }
        }
    }

    assert_eq!(Reach::of(after).fault(), None);
    assert!(
        RoomGraph::of(after).links().eq(judge.rooms.links()),
        "{} changed the graph",
        definition.name
    );
    let is_barrier =
        |cell: Cell| after.entity_at(cell).is_some_and(|id| after.entities()[id].is_barrier());
    for cell in after
        .grid
        .cells()
        .filter(|&cell| after.glyph(cell) != before.glyph(cell) && !is_barrier(cell))
    {
        let region = judge.rooms.region_at(cell);
        assert!(rooms.contains(&region.unwrap()));
        let mut near = after
            .grid
            .neighbours(cell, after.touch())
            .filter_map(|near| judge.rooms.region_at(near));
        assert!(near.all(|id| Some(id) == region), "{} blocks a doorway", definition.name);
    }
}

#[test]
fn every_placed_instance_meets_its_constraints_and_a_failed_one_leaves_nothing() {
    let names = [
        "treasure",
        "odd",
        "guarded_key",
        "lever_puzzle",
        "locked_treasure",
        "boss",
        "pillared_hall",
        "shrine",
        "ambush",
        "library",
        "guard_post",
    ];
    let elements: String =
        names.iter().map(|name| format!("(pass: Element(name: {name:?})),")).collect();
    let mut placed = std::collections::BTreeMap::<String, u32>::new();
    let settings = ["moves: Four", "moves: Eight", "grid: HexPointy", "grid: HexFlat"];
    for (seed, (setting, structure)) in
        (0..32).zip(settings.iter().flat_map(|s| [(s, DUNGEON), (s, CAVE)]).cycle())
    {
        let passes =
            format!("{structure}, (pass: LockAndKey), (pass: ChallengeReward), {elements}");
        let text = format!(
            "Project(seed: {seed}, size: (70, 56), {setting}, elements: [{ODD_ONE}], passes: [{passes}])"
        );
        let project = Project::from_ron(&text).unwrap();
        for [before, after] in Generator::plain().run(&project).stages.array_windows() {
            let definition = match &after.node.pass {
                AnyPass::Element(element) => {
                    project.library().definition(&element.name).unwrap().clone()
                }
                AnyPass::LockAndKey(pass) => pass.definition(0, 1),
                AnyPass::ChallengeReward(pass) => pass.definition(),
                _ => continue,
            };
            assert_eq!(after.error, None);
            if after.shortfall.is_some() {
                assert!(after.map == before.map);
            } else {
                judge_instance(&definition, &before.map, &after.map);
                *placed.entry(definition.name).or_default() += 1;
            }
        }
    }
    assert!(
        placed.len() == names.len() + 2 && placed.values().all(|&count| count >= 5),
        "{placed:?}"
    );
}

fn project_with(definitions: &str, more: &str) -> Result<Project, crate::Error> {
    Project::from_ron(&format!(
        r#"Project({definitions}, passes: [{DUNGEON}, (pass: Element(name: "mine")), {more}])"#
    ))
}

fn one_role(role: &str) -> String {
    format!(
        r#"elements: [(name: "mine", roles: [(name: "first", must: [Optional]), (name: "den", {role})])]"#
    )
}

#[test]
fn a_problem_is_named_with_its_element_and_role() {
    let cases = [
        (r#"must: [NextTo("frist")]"#, "unknown role `frist`; the nearest is `first`"),
        (r#"must: [Tagged("tresure")]"#, "unknown tag `tresure`; the nearest is `treasure`"),
        (r#"contents: [(what: "pets")]"#, "unknown thing to place `pets`; the nearest is `pest`"),
        (r#"contents: [(what: "pest", links: ["pst"])]"#, "unknown content `pst`"),
        (r#"contents: [(stamp: ["x"])]"#, "chunk `mine_stamp`: unknown glyph 'x'"),
        (r#"contents: [(what: "gate", place: Entrance)]"#, "nothing would open it"),
        (r#"contents: [(what: "lock")]"#, "a lock needs `place: Entrance`"),
        (r#"contents: [(what: "one_way")]"#, "`one_way` needs `place: Entrance` or"),
        (r#"contents: [(what: "deep_water")]"#, "`deep_water` needs `place: Entrance` or"),
        (
            r#"contents: [(what: "shortcut", place: Passage)]"#,
            "a passage needs a `WayBack` constraint",
        ),
        (
            "must: [Mandatory, NotRequired]",
            "a room cannot be both mandatory and one that a player can skip",
        ),
        ("must: [Mandatory, Optional]", "a room cannot be both mandatory and optional"),
        (
            "must: [Links(3, 4), DeadEnd]",
            "a room cannot be both linked 3–4 times and the end of a dead end",
        ),
        ("must: [Size(9, 4)]", "the range from 9 to 4 is reversed"),
        (
            r#"must: [Before("first"), OnlyThrough("first")]"#,
            "a room cannot be both reachable before `first` and",
        ),
        (
            r#"must: [Mandatory, OnlyThrough("first")]"#,
            "it cannot be reached only through `first` while that is optional",
        ),
    ];
    for (role, expected) in cases {
        let error = project_with(&one_role(role), "").unwrap_err().to_string();
        assert!(error.contains(&format!("element `mine`, role `den`: {expected}")), "{error}");
    }
    let weightless = r#"tables: [(name: "loot", entries: [(name: "gem", weight: 0)])]"#;
    let error =
        project_with(&format!("{weightless}, {}", one_role(r#"contents: [(what: "loot")]"#)), "")
            .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("element `mine`, role `den`: table `loot`: its total weight is zero")
    );
}

#[test]
fn an_element_that_fits_nowhere_names_the_constraint_and_reports_every_room() {
    let project = project_with(&one_role("must: [NotStart, Size(500, 600)]"), "").unwrap();
    let outcome = Generator::recording().run(&project);
    let stage = outcome.stages.last().unwrap();
    let expected =
        "placed 0 of 1 instance: `den` must be 500–600 cells large, which rules out 18 of 18 rooms";
    assert_eq!(stage.shortfall.as_deref(), Some(expected));
    let too_small = Fitness::Unfit("not 500–600 cells large".into());
    assert_eq!(
        stage.track.reports[1].rooms.iter().filter(|(_, fitness)| *fitness == too_small).count(),
        17
    );
}

#[test]
fn a_search_with_no_answer_ends_at_its_bound() {
    let roles = r#"(name: "many", rooms: 12), (name: "last", must: [Away("many", 50, 60)])"#;
    let level = project_with(&format!(r#"elements: [(name: "mine", roles: [{roles}])]"#), "")
        .unwrap()
        .generate()
        .unwrap();
    assert!(
        level.warnings()[0]
            .contains("the search reached its bound; `last` must be 50–60 rooms from `many`")
    );
}

#[test]
fn tables_and_counts_scale_with_depth() {
    let table = r#"tables: [(name: "foes", entries: [(name: "pest", per_depth: -0.5), (name: "rammer", from_depth: 3)])]"#;
    let mut project = project_with(
        &format!("{table}, {}", one_role(r#"contents: [(what: "foes", per_depth: 1)]"#)),
        "",
    )
    .unwrap();
    for (depth, expected) in [(1, "pest"), (2, "pest pest"), (3, "rammer rammer rammer")] {
        project.set_depth(depth);
        let level = project.generate().unwrap();
        assert_eq!(
            Vec::from_iter(level.map().of_kind(EntityKind::Enemy).map(|enemy| enemy.name.as_str()))
                .join(" "),
            expected
        );
    }
}

#[test]
fn later_passes_keep_off_a_stamp() {
    let stamp =
        one_role(r#"contents: [(what: "altar", stamp: ["...", ".*.", "..."], place: Centre)]"#);
    let level = project_with(&stamp, "(pass: Sprinkle(count: 5000, spacing: 0))")
        .unwrap()
        .generate()
        .unwrap();
    let (map, altar) = (level.map(), level.map().of_kind(EntityKind::Prop).next().unwrap().cell);
    let empty: BTreeSet<Cell> =
        map.walkable_cells().filter(|&cell| map.entity_at(cell).is_none()).collect();
    assert_eq!(empty, map.grid.neighbours(altar, Touch::Corners).collect());
}

#[test]
fn a_shared_file_serves_projects_in_other_folders_and_reports_its_own_lines() {
    let folder = tempfile::tempdir().unwrap();
    let [shared, path] = ["shared.ron", "levels/one.ron"].map(|name| folder.path().join(name));
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    let passes = format!(r#"passes: [{DUNGEON}, (pass: Element(name: "mine"))]"#);
    std::fs::write(&path, format!(r#"Project(include: ["../shared.ron"], {passes})"#)).unwrap();
    assert!(Project::load(&path).unwrap_err().to_string().contains("cannot read"));
    std::fs::write(&shared, "(\nelemnts: [])").unwrap();
    assert!(
        Project::load(&path)
            .unwrap_err()
            .to_string()
            .contains("shared.ron:2:1: unknown parameter `elemnts`")
    );
    std::fs::write(
        &shared,
        format!(r#"(props: [(name: "urn")], {})"#, one_role(r#"contents: [(what: "urn")]"#)),
    )
    .unwrap();
    let mut project = Project::load(&path).unwrap();
    assert_eq!(project.generate().unwrap().entities()[2].name(), "urn");

    let moved = folder.path().join("moved.ron");
    project.rebase_links(&folder.path().join("levels"), folder.path());
    std::fs::write(&moved, project.text()).unwrap();
    assert_eq!(Project::load(&moved).unwrap().include[0].path, "shared.ron");
}

#[test]
fn the_walk_through_in_the_docs_works() {
    let page = include_str!("../../../../docs/elements.md");
    let text = page.split("```ron").nth(1).unwrap().split("```").next().unwrap().trim();
    assert!(text.lines().count() < 20);
    let level = Project::from_ron(text).unwrap().generate().unwrap();
    let count = |kind| level.map().of_kind(kind).count();
    assert!(level.warnings().is_empty() && level.map().elements().raw[0].name == "nest");
    assert!((2..=4).contains(&count(EntityKind::Enemy)) && count(EntityKind::Item) == 1);
}

#[test]
fn a_stamp_rolls_its_spawn_points_as_any_chunk_does() {
    let text = r#"(format: 2, require: [Complete], size: (9, 7),
        prefabs: [(name: "nest", kind: Chunk, flip: false, rows: ["$*x"],
            substitutions: [Replace(glyph: 'x', with: [('#', 1.0)])])],
        elements: [(name: "own", roles: [(contents: [(what: "pest", stamp: "nest", place: Centre)])])],
        passes: [(pass: Fill), (pass: Drawing(rows: ["@       >"])), (pass: Element(name: "own"))])"#;
    let level = Project::from_ron(text).unwrap().generate().unwrap().to_string();
    assert!(level.contains("...$e#..."), "{level}");
}

#[test]
fn a_built_in_stamp_works_in_a_project_that_has_its_own_use_for_the_star() {
    for own in
        ["tiles: [(name: \"ore\", glyph: '*')]", "spawn_points: [(glyph: '*', spawns: Item())]"]
    {
        let stack = r#"(pass: Rooms), (pass: Corridors), (pass: StartAndExit), (pass: Element(name: "shrine"))"#;
        let project = Project::from_ron(&format!("(format: 2, {own}, passes: [{stack}])")).unwrap();
        assert!(project.generate().unwrap().entities().iter().any(|it| it.name == "altar"));
    }
}

#[test]
fn a_role_can_ask_for_a_side_room_that_the_exit_needs_or_for_one_that_it_does_not() {
    let elements = r#"(name: "fork", roles: [
        (name: "needed", must: [Optional, Required], contents: [(what: "gem")]),
        (name: "spare", must: [NotRequired], contents: [(what: "gem")]),
    ])"#;
    let passes = format!(r#"{DUNGEON}, (pass: LockAndKey), (pass: Element(name: "fork"))"#);
    let mut placed = 0;
    for seed in 0..8 {
        let text = format!("(seed: {seed}, elements: [{elements}], passes: [{passes}])");
        let project = Project::from_ron(&text).unwrap();
        let [.., before, after] = &Generator::plain().run(&project).stages[..] else { panic!() };
        if after.shortfall.is_none() {
            judge_instance(project.library().definition("fork").unwrap(), &before.map, &after.map);
            placed += 1;
        }
    }
    assert!(placed >= 4, "placed in {placed} of 8 levels");
}
