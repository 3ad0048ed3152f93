//! What a release has promised. Add to this file, but change nothing that is in it or in `format1/`.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

use levelloom::{
    Entity, EntityKind, Error, ErrorKind, GridKind, Level, Project, Property, Region, RegionKind,
    Tile,
};

/// A hash of all that a game can read of a level.
fn fingerprint(level: &Level) -> u64 {
    let mut text = level.to_string();
    for (x, y) in (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| (x, y))) {
        let fields =
            ["field", "cave", "sight"].map(|name| level.field(name, x, y).map(f32::to_bits));
        text += &format!("{:?}{fields:?}", level.region_at(x, y));
    }
    for entity in level.entities() {
        text += &format!(
            "{}{:?}{:?}{:?}",
            entity.name(),
            entity.position(),
            entity.opened_by(),
            entity.links()
        );
    }
    crate::hash::stable_hash(text.as_bytes())
}

/// Each line of `hashes.txt` is a pass, and the level after it. They go from last to first.
#[test]
fn a_project_of_format_1_gives_the_levels_that_it_always_gave() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format1");
    let mut project = Project::load(folder.join("project.ron")).unwrap();
    let lines = fs::read_to_string(folder.join("hashes.txt")).unwrap();
    assert!(lines.lines().count() > 100);
    for (id, hash) in lines.lines().map(|line| line.split_once(' ').unwrap()) {
        assert_eq!(format!("{:016x}", fingerprint(&project.generate().unwrap())), hash, "{id}");
        project.set(&format!("{id}.enabled"), "false").unwrap();
    }
}

#[test]
fn a_game_that_uses_all_of_the_api_still_builds_and_runs() -> Result<(), Error> {
    fn can_cross_threads<T: Send + Sync + Clone + std::fmt::Debug>(value: T) -> T {
        value
    }
    let mut project: Project = can_cross_threads(Project::sample("temple")?);
    project.set_seed(3_u64);
    project.set_depth(2_u32);
    project.set_size(100_u32, 80_u32);
    project.set("corridors.loops", "0.0")?;
    let level: Level = can_cross_threads(project.generate()?);
    assert_eq!((level.name(), level.seed(), level.width(), level.height()), ("Temple", 3, 100, 80));
    assert!(level.grid() == GridKind::Square && level.is_solvable() && level.warnings().is_empty());
    assert_ne!(GridKind::HexPointy, GridKind::HexFlat);
    assert_eq!((project.floors(), level.depth()), (1_u32, 2_u32));

    use EntityKind::{Enemy, Exit, Item, Key, Lock, Prop, Start};
    let first =
        |kind| -> &Entity { level.entities().iter().find(|entity| entity.kind() == kind).unwrap() };
    let names = [Start, Exit, Key, Lock, Enemy, Item, Prop].map(|kind| first(kind).kind().name());
    assert_eq!(names, ["start", "exit", "key", "lock", "enemy", "item", "prop"]);
    let key: &Entity = &level.entities()[first(Lock).opened_by()[0]];
    assert!(key.name().ends_with("_key") && !key.links().is_empty());
    let properties: &BTreeMap<String, Property> = first(Enemy).properties();
    assert!(matches!(properties["hp"], Property::Whole(1_i64..)));
    let others = [Property::Flag(true), Property::Real(0.5_f64), Property::Text("a".into())];
    assert_eq!(others.map(|property| property.to_string()), ["true", "0.5", "a"]);

    let (x, y): (u32, u32) = first(Start).position();
    let tile: &Tile = level.tile(x, y).unwrap();
    assert_eq!((tile.name(), tile.glyph(), tile.properties().len()), ("floor", '.', 0));
    assert!(
        tile.is_walkable()
            && !tile.is_opaque()
            && !tile.is_climbable()
            && level.field("none", x, y).is_none()
    );
    assert_eq!((tile.step_damage(), tile.step_turns()), (0_u32, 1_u32));
    let id: usize = level.region_at(x, y).unwrap();
    let region: &Region = &level.regions()[id];
    assert!(region.kind() == RegionKind::Room && region.is_mandatory() && region.tags().is_empty());
    let required: (Option<bool>, Option<String>) =
        (level.is_required(id), level.required_because(id));
    assert!(required.0 == Some(true) && required.1.is_some());
    assert_eq!((level.is_required(usize::MAX), level.required_because(usize::MAX)), (None, None));
    assert!(
        level.links().any(
            |[a, b]| a == id && level.regions()[b].kind().name() == RegionKind::Corridor.name()
        )
    );

    let folder = tempfile::tempdir().unwrap();
    level.export(folder.path().join("level.json"))?;
    let failures = [
        Project::from_ron("(").unwrap_err(),
        Project::load(folder.path().join("none.ron")).unwrap_err(),
        Project::from_ron("(require: [Solvable])")?.generate().unwrap_err(),
    ];
    assert_eq!(
        failures.each_ref().map(Error::kind),
        [ErrorKind::Invalid, ErrorKind::File, ErrorKind::Unmet]
    );
    assert!(!(&failures[0] as &dyn std::error::Error).to_string().is_empty());
    Ok(())
}

#[test]
fn every_flag_format_and_export_field_is_still_there() {
    let folder = tempfile::tempdir().unwrap();
    let formats = "json png txt tmx tmj tscn ldtk dd2vtt csv ron dot svg gif".split(' ');
    for arguments in [
        format!("generate temple --seed 1 --gif-frames 2 --cell-size 4 {}", String::from_iter(formats.map(|own| format!("-o a.{own} ")))),
        "generate mines --output mines.json --until rooms".into(),
        "generate cornfield --frame 9 --field fertility --overlay graph,mandatory,required,dead-ends,path,elements,problems,regions,grid -o b.png".into(),
        "generate crypt --seeds 0..2 --jobs 1 --size 70x50 --depth 2 --set locks.count=1 -o {seed}.txt".into(),
        "survey crypt --seeds 0..2 --jobs 1 --bot --size 70x50 --depth 2 --set locks.count=1 -o s.csv -o s.json --output s.html".into(),
        "generate descent --depths 1..2 -o floor-{depth}.json".into(),
        "survey descent --seeds 0 --depths 1,2".into(),
        "frames crypt --seed 1".into(),
        "generate crypt --diagram --players -o players.png".into(),
        "generate crypt --keyed -o keyed.svg".into(),
        "generate sanctum --embed-tileset -o embedded.tmj".into(),
        "generate crypt -o world.ldtk".into(),
        "import world.ldtk --level Level_0".into(),
        "import a.tmx --list".into(),
        "import a.tmx --output imported.ron".into(),
        "check crypt imported.ron".into(),
        "passes Rooms".into(),
        "completions bash".into(),
        "--version".into(),
    ] {
        let run = Command::new(env!("CARGO_BIN_EXE_levelloom")).current_dir(&folder).args(arguments.split_whitespace()).output().unwrap();
        assert!(run.status.success(), "{arguments}: {}", String::from_utf8_lossy(&run.stderr));
    }
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let columns = "seed,ok,attempts,rooms,mandatory_rooms,dead_ends,loops,locks,enemies,items,floor_share,\
                   path_length,backtracking,optional_share,traps,required_rooms,bot_won,bot_turns,bot_damage";
    assert!(
        columns.split(',').all(|column| read("s.csv")
            .lines()
            .next()
            .unwrap()
            .split(',')
            .any(|own| own == column))
    );
    for (file, list, keys) in [
        (
            "a.json",
            "",
            "format name seed depth grid moves width height tiles cells regions region_of links dead_ends entities elements fields",
        ),
        ("a.json", "/tiles", "name glyph walkable opaque climbable colour properties"),
        ("floor-1.json", "/tiles", "step_damage step_turns"),
        ("a.json", "/regions", "id kind mandatory required required_because tags"),
        ("a.json", "/entities", "id kind name x y element key opened_by links properties"),
        ("a.json", "/elements", "id name regions"),
        ("mines.json", "/jump", "height width"),
        ("s.json", "", "name rows summary"),
        ("s.json", "/summary", "seeds failed metrics troubles levels things run floors"),
        ("s.json", "/summary/metrics/rooms", "least median mean most"),
    ] {
        let whole: serde_json::Value = serde_json::from_str(&read(file)).unwrap();
        let part = whole.pointer(list).unwrap();
        let records = part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice);
        for key in keys.split(' ') {
            assert!(
                records.iter().any(|record| record.get(key).is_some()),
                "{file} lacks {list}/{key}"
            );
        }
    }
}

#[test]
fn projects_tiles_and_grid_kinds_still_go_through_serde() {
    fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> (String, T) {
        let text = serde_json::to_string(value).unwrap();
        let read = serde_json::from_str(&text).unwrap();
        (text, read)
    }
    assert_eq!(through_json(&GridKind::HexFlat), (r#""HexFlat""#.into(), GridKind::HexFlat));
    assert_eq!(
        through_json(&Tile::default()),
        (r#"{"name":"tile","glyph":"?"}"#.into(), Tile::default())
    );
    for name in ["temple", "mines", "frontier"] {
        let project = Project::sample(name).unwrap();
        assert_eq!(through_json(&project).1, project);
    }
}

#[test]
fn a_game_still_reads_the_mechanisms_and_the_verdict() {
    use EntityKind::{Door, OneWay, SecretDoor, SmallKey, SmallLock, Switch, SwitchBlock};
    let level = Project::sample("cistern").unwrap().generate().unwrap();
    let verdict: levelloom::Verdict = level.verdict();
    assert_eq!([verdict.solvable, verdict.never_stuck], [Some(true); 2]);
    let first = |kind| level.entities().iter().position(|it| it.kind() == kind).unwrap();
    let entity = |kind| &level.entities()[first(kind)];
    assert_eq!([SmallKey, SmallLock].map(|kind| entity(kind).pool()), [Some("dungeon"); 2]);
    assert_eq!([Switch, SwitchBlock].map(|kind| entity(kind).channel()), [Some("orange"); 2]);
    assert!(entity(SwitchBlock).open_when().is_some() && entity(Door).pool().is_none());
    assert_eq!(entity(SecretDoor).door(), Some(first(SecretDoor)));
    assert_eq!(entity(OneWay).stays_open(), Some(false));
    let (x, y): (u32, u32) = entity(OneWay).entered_from().next().unwrap();
    assert_eq!(level.tile(x, y).unwrap().needs(), None::<&str>);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.json");
    level.export(&path).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert_eq!(json["verdict"], serde_json::json!({"solvable": true, "never_stuck": true}));
    assert!(json["tiles"].as_array().unwrap().iter().any(|tile| tile["needs"] == "flippers"));
    for (kind, name, keys) in [
        (Door, "door", ""),
        (SmallKey, "small_key", "pool"),
        (SmallLock, "small_lock", "pool door"),
        (OneWay, "one_way", "from stays_open door"),
        (SecretDoor, "secret_door", "door"),
        (Switch, "switch", "channel"),
        (SwitchBlock, "switch_block", "channel open_when"),
    ] {
        let record = &json["entities"][first(kind)];
        assert_eq!(record["kind"], name);
        assert!(keys.split_whitespace().all(|key| !record[key].is_null()), "{record}");
    }
}

#[test]
fn a_game_still_places_its_own_rooms_and_doors_and_replaces_what_it_means_to() {
    let level = Project::sample("sanctum").unwrap().generate().unwrap();
    let room = level.regions().iter().position(|it| it.prefab().is_some()).unwrap();
    let prefab: &levelloom::PlacedPrefab = level.regions()[room].prefab().unwrap();
    let (flipped, turns, (x, y)): (bool, u8, (i32, i32)) =
        (prefab.flipped, prefab.turns, prefab.origin);
    let door = level.entities().iter().position(|it| it.kind() == EntityKind::Lock).unwrap();
    let facing: levelloom::Facing = level.facing(door).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.json");
    fs::write(&path, "mine").unwrap();
    assert_eq!(level.export(&path).unwrap_err().kind(), ErrorKind::Protected);
    level.export_replacing(&path).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert_eq!(json["entities"][door]["facing"], facing.name());
    assert_eq!(
        json["regions"][room]["prefab"],
        serde_json::json!({"name": prefab.name, "flipped": flipped, "turns": turns, "origin": [x, y]})
    );
}
