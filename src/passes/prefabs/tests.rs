use std::collections::BTreeSet;

use super::*;
use crate::{
    Project,
    grid::GridKind,
    level::{EntityKind, Map, Moves, Physics, sketch::drawn},
    params::ron_text,
};

fn project(prefab: &str) -> Project {
    Project { prefabs: vec![ron_text::read(prefab).unwrap()], ..Project::default() }
}

fn preview(project: &Project, seeds: u64) -> Result<super::preview::PrefabPreview, String> {
    let (library, level) = (project.library(), project.blank_map_of((1, 1)));
    let entry = library.own_prefabs().next().unwrap();
    entry.preview(library, &level, 0..seeds).map_err(|problem| problem.message)
}

/// The rows of a preview's map, without its margin.
fn rows(room: &Map) -> String {
    let text = drawn(room);
    let rows = Vec::from_iter(text.split(' ').map(|row| &row[2..row.len() - 2]));
    rows[2..rows.len() - 2].join(" ")
}

fn outcomes(prefab: &str) -> BTreeSet<String> {
    preview(&project(prefab), 200).unwrap().outcomes.iter().map(rows).collect()
}

fn set(texts: &[&str]) -> BTreeSet<String> {
    texts.iter().map(|&text| text.into()).collect()
}

#[test]
fn every_built_in_prefab_is_sound_on_every_grid() {
    let side = Moves::Platformer(Physics::default());
    let views = GridKind::all().map(|grid| (grid, Moves::Four)).chain([(GridKind::Square, side)]);
    for (grid, moves) in views {
        let project = Project { grid, moves, ..Project::default() };
        let (library, level) = (project.library(), project.blank_map_of((1, 1)));
        for entry in HomedPrefab::all_in(library.built_in_rooms())
            .filter(|it| it.prefab.kind == PrefabKind::Room)
        {
            assert_eq!(entry.problems(library, &level), []);
            let preview = entry.preview(library, &level, 0..4).unwrap();
            if let Some(Passages { sites, ways, traps }) = &preview.passages {
                let is_plain = traps.is_empty() && ways.iter().all(|way| way.needs.is_nothing());
                assert!(is_plain && *sites.concat() == *preview.sites, "{}", entry.prefab.name);
            }
            let drawn = entry.prefab.rows.glyphs().filter(|&(.., glyph)| glyph == '+').count();
            assert_eq!(preview.sites.len(), drawn, "{}", entry.prefab.name);
            assert!(preview.outcomes.iter().all(|room| room.floor_pieces().sizes.len() == 1));
        }
        for tag in ["entrance", "hall", "junction", "shop", "puzzle", "treasury", "boss"] {
            assert!(!library.prefabs_for(PrefabKind::Room, tag).is_empty(), "no {tag}");
        }
        assert!(library.is_side_view || library.built_in_rooms().prefabs.len() >= 30);
    }
}

#[test]
fn substitutions_replace_by_weight_pick_exactly_and_shuffle() {
    let with = |rule: &str, row: &str| {
        outcomes(&format!("(rows: [\"{row}\", \"...\", \"...\"], substitutions: [{rule}])"))
            .into_iter()
            .map(|room| room[..3].to_owned())
            .collect::<BTreeSet<_>>()
    };
    let either = "glyph: 'a', with: [('#', 1.0), ('.', 1.0), ('$', 0.0)]";
    assert_eq!(with(&format!("Replace({either})"), "a.a"), set(&["#.#", "#..", "..#", "..."]));
    assert_eq!(with(&format!("Replace({either}, once: true)"), "a.a"), set(&["#.#", "..."]));
    assert_eq!(
        with("Exactly(glyph: 'a', count: 2, with: '$')", "aaa"),
        set(&["$$.", "$.$", ".$$"])
    );
    assert_eq!(with("Shuffle(glyphs: \"#$\")", "#$#"), set(&["#$#", "$#$"]));
}

#[test]
fn no_roll_cuts_a_room_in_two() {
    let rooms = outcomes(r#"(rows: ["...?...", "...?..."])"#);
    assert_eq!(rooms, set(&["....... .......", "...#... .......", "....... ...#..."]));
}

#[test]
fn a_problem_is_named_with_its_place() {
    let cases = [
        (
            r#####"rows: ["#+##", "##.#", "####"]"#####,
            "a door site leads into wall (row 1, column 2)",
        ),
        (
            r#"rows: ["...", ".+.", "..."]"#,
            "a door site leads into wall, since it is not in the outer wall (row 2, column 2)",
        ),
        (r#"rows: ["..#."]"#, "some floor is cut off from the rest (row 1, column 4)"),
        (
            r#"rows: [".", ".§"]"#,
            "unknown glyph '§': no spawn point or tile has it (row 2, column 2)",
        ),
        (r###"rows: ["##"]"###, "it has no floor"),
        ("rows: []", "it is 0×0; each side must be 1 to 128"),
        (
            r##"rows: [".#"], entities: [(what: "gem", at: (1, 0))]"##,
            "the gem at (1, 0) is not on floor",
        ),
        (
            r#"rows: [".a"], substitutions: [Exactly(with: '+')]"#,
            "a substitution cannot add or remove a space or a door site (row 1, column 2)",
        ),
        (
            r##"rows: ["#w#", "..."], spawn_points: [(glyph: 'w', spawns: DoorSite(width: 2))]"##,
            "a door that is 2 wide needs 2 sites in a row (row 1, column 2)",
        ),
    ];
    for (fields, message) in cases {
        assert_eq!(preview(&project(&format!("({fields})")), 1).err().as_deref(), Some(message));
    }
    let text = "(prefabs: [(name: \"hall\", rows: [\n\"#+##\",\n\"##.#\"])])";
    let error = Project::from_ron(text).unwrap_err().to_string();
    assert!(
        error.starts_with("project:2:1: prefab `hall`: a door site leads into wall"),
        "{error}"
    );
}

/// What the Library says of a room whose rows are apart by spaces, for the usual jump.
fn passages(rows: &str) -> String {
    let rows = Vec::from_iter(rows.split_whitespace());
    let tiles = r#"[(name: "thorns", glyph: '^', deadly: true), (name: "water", glyph: '~', liquid: true)]"#;
    let project = Project {
        moves: Moves::Platformer(Physics::default()),
        tiles: ron_text::read(tiles).unwrap(),
        ..project(&format!("(rows: {rows:?})"))
    };
    let Passages { ways, traps, .. } = preview(&project, 0).unwrap().passages.unwrap();
    let ways = ways.iter().map(|way| format!("{}: {}", way.label(), way.needs));
    Vec::from_iter(ways.chain(traps.iter().map(|site| format!("stuck from {site}")))).join("; ")
}

#[test]
fn a_room_that_anyone_can_cross_may_still_have_a_trap() {
    assert_eq!(passages("###### #....# +....# ##...+ ######"), "Between 1 and 2: anyone");
    assert_eq!(
        passages("##### #...# +...+ ##.## ##.## ##.## ##.## #####"),
        "Between 1 and 2: anyone; stuck from 1; stuck from 2"
    );
}

#[test]
fn a_room_says_which_abilities_cross_it_in_each_direction() {
    assert_eq!(
        passages("####### #.....# #.....+ #...### #...### +...### #######"),
        "1 to 2: anyone; 2 to 1: second jump, or wall jump"
    );
    assert_eq!(
        passages("############ #..........# +..........+ ###......### ###^^^^^^### ############"),
        "1 to 2 and back: dash, or second jump and wall jump"
    );
    assert_eq!(
        passages("######### #...#...# +...#...+ ##~~#~~## ##~~~~~## #########"),
        "1 to 2 and back: swimming"
    );
}

#[test]
fn no_room_of_the_grotto_has_a_trap_or_a_door_that_is_no_use() {
    let project = Project::sample("grotto").unwrap();
    let (library, level) = (project.library(), project.blank_map_of((1, 1)));
    for entry in library.own_prefabs() {
        let preview = entry.preview(library, &level, 0..0).unwrap();
        let Passages { ways, traps, .. } = preview.passages.unwrap();
        let is_sound = traps.is_empty() && ways.iter().all(|way| way.needs.is_possible());
        assert!(is_sound, "{}: {traps:?}, {ways:?}", entry.prefab.name);
    }
}

#[test]
fn a_prefab_comes_from_a_text_file_or_a_tiled_map_and_from_a_shared_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("shared")).unwrap();
    write("shared/room.txt", " #+#\r\n##.##\r\n+.$.#\r\n#####\r\n");
    write("shared/rooms.ron", r#"(prefabs: [(name: "text", file: "room.txt")])"#);
    write(
        "room.tmx",
        r#"<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3">
        <tile id="0" type="wall"/><tile id="1" type="floor"/><tile id="2" type="door"/></tileset>
        <layer name="ground" width="4" height="4"><data encoding="csv">1,3,1,1, 1,2,2,1, 1,2,2,2, 1,1,1,1</data></layer>
        <objectgroup><object id="1" type="item" name="gem" x="18" y="10"/></objectgroup></map>"#,
    );
    let room = |fields: &str| {
        write("project.ron", &format!("({fields})"));
        let preview =
            preview(&Project::load(folder.path().join("project.ron")).unwrap(), 1).unwrap();
        (rows(&preview.outcomes[0]), Vec::from_iter(preview.sites.iter().map(|it| (it.x, it.y))))
    };
    assert_eq!(
        room(r#"include: ["shared/rooms.ron"]"#),
        ("##### ##.## #.$.# #####".into(), vec![(2, 0), (0, 2)])
    );
    assert_eq!(
        room(r#"prefabs: [(file: "room.tmx")]"#),
        ("#### #.$# #..# ####".into(), vec![(1, 0), (3, 2)])
    );
}

#[test]
fn each_instance_has_its_own_key_and_its_one_way_doors_turn_with_it() {
    let text = r########"(size: (60, 60), prefabs: [(name: "cell", rows: ["#######", "+.....#", "#######"], entities: [
        (what: "key", at: (1, 1)), (what: "lock", at: (2, 1)), (what: "shortcut", at: (4, 1)), (what: "gem", at: (5, 1)),
    ])], passes: [(pass: Rooms(count: 3)), (pass: Corridors), (pass: StartAndExit), (pass: Vaults(count: 4, place: InRock))],
    require: [Solvable, NeverStuck, Complete], attempts: 1)"########;
    for (seed, grid) in (0..12).zip(Vec::from_iter(GridKind::all()).into_iter().cycle()) {
        let level = Project { seed, grid, ..Project::from_ron(text).unwrap() }.generate().unwrap();
        let map = level.map();
        let names = BTreeSet::from_iter(map.of_kind(EntityKind::Lock).map(|lock| &lock.name));
        assert_eq!(names.len(), 4);
        for lock in map.of_kind(EntityKind::Lock) {
            let key = &map.entities()[lock.opened_by[0]];
            assert_eq!((key.pair(), map.grid.steps_between(key.cell, lock.cell)), (lock.pair(), 1));
        }
    }
}

#[test]
fn a_wide_door_counts_as_one_site() {
    let room = r###"(rows: ["#+++##", "#....#", "#....#", "#++++#"],
        spawn_points: [(glyph: '+', spawns: DoorSite(width: 3))])"###;
    assert_eq!(preview(&project(room), 1).unwrap().door_count, 2);
}
