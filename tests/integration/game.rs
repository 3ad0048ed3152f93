//! What a game reads of a level through the Rust API.

use std::{collections::BTreeSet, fs, path::Path};

use levelloom::{
    CancelToken, CustomPass, EntityKind, ErrorKind, GenerateOptions, Level, PassContext, PassInfo,
    Project, RouteAction,
};
use serde_json::{Value, json};

fn sample(name: &str) -> Level {
    Project::sample(name).unwrap().generate().unwrap()
}

fn exported(level: &Level, name: &str) -> Value {
    serde_json::from_slice(&level.export_to_memory(name).unwrap()[0].bytes).unwrap()
}

fn cells(level: &Level) -> impl Iterator<Item = (u32, u32)> {
    (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| (x, y)))
}

#[test]
fn the_api_tells_what_level_json_does() {
    for level in ["temple", "frontier", "hexkeep"].map(sample) {
        let json = exported(&level, "level.json");
        assert_eq!(level.tile_numbers().len(), cells(&level).count());
        for ((x, y), number) in cells(&level).zip(level.tile_numbers()) {
            assert_eq!(json["cells"][y as usize][x as usize], number);
            assert_eq!(level.tile(x, y), level.tiles().get(usize::from(number)));
        }
        assert_eq!(json["dead_ends"], json!(Vec::from_iter(level.dead_ends())));
        let fields = json["fields"].as_object().unwrap().keys().map(String::as_str);
        assert_eq!(BTreeSet::from_iter(level.field_names()), fields.collect());
        for (id, element) in level.elements().enumerate() {
            assert_eq!(
                json["elements"][id],
                json!({"id": id, "name": element.name, "regions": element.regions})
            );
        }
        for (id, entity) in level.entities().iter().enumerate() {
            assert_eq!(json["entities"][id]["element"], json!(entity.element()));
        }
        let metric = |wanted| level.metrics().find(|&(name, _)| name == wanted).unwrap().1;
        assert_eq!(metric("dead_ends"), level.dead_ends().len() as f32);
    }
}

#[test]
fn a_regions_bounds_fit_its_cells_and_its_centre_is_one_of_them() {
    for level in ["burrow", "hexkeep"].map(sample) {
        let json = exported(&level, "level.json");
        for (id, region) in level.regions().iter().enumerate() {
            let own = cells(&level).filter(|&(x, y)| level.region_at(x, y) == Some(id));
            let (xs, ys): (BTreeSet<u32>, BTreeSet<u32>) = own.unzip();
            let [(x, width), (y, height)] =
                [xs, ys].map(|it| (*it.first().unwrap(), it.len() as u32));
            let (bounds, centre) = (region.bounds(), region.centre());
            assert_eq!((bounds.x, bounds.y, bounds.width, bounds.height), (x, y, width, height));
            assert_eq!(
                json["regions"][id]["bounds"],
                json!({"x": x, "y": y, "width": width, "height": height})
            );
            assert_eq!(json["regions"][id]["centre"], json!(centre));
            assert_eq!(level.region_at(centre.0, centre.1), Some(id));
        }
    }
}

#[test]
fn the_route_walks_from_the_start_to_the_exit() {
    use RouteAction::{Jump, Move, Start, Use};
    for (name, special) in [("cistern", Use), ("mines", Jump), ("hexkeep", Move)] {
        let level = sample(name);
        let end = |kind| level.entities().iter().find(|it| it.kind() == kind).unwrap().position();
        let (route, mut at) = (level.route().unwrap(), end(EntityKind::Start));
        assert_eq!((route[0].action, (route[0].x, route[0].y)), (Start, at));
        for step in &route[1..] {
            let cell = (step.x, step.y);
            let is_near = cell == at || level.neighbours(at.0, at.1).any(|it| it == cell);
            assert!(is_near || step.action == Jump, "{name}: {step:?}");
            at = if step.action == Use { at } else { cell };
        }
        assert_eq!(at, end(EntityKind::Exit));
        assert!(route.iter().any(|step| step.action == special), "{name}");
        let json = exported(&level, "level.json");
        assert_eq!(json["route"].as_array().unwrap().len(), route.len());
        assert_eq!(json["route"][0], json!({"action": "start", "x": route[0].x, "y": route[0].y}));
    }
    let cut = Project::from_ron(r#"(size: (3, 1), passes: [(pass: Drawing(rows: ["@#>"]))])"#);
    let cut = cut.unwrap().generate().unwrap();
    assert_eq!(
        (cut.route(), exported(&cut, "level.json").get("route")),
        (None, Some(&Value::Null))
    );
}

#[test]
fn neighbours_follow_the_grid_and_stay_within_the_level() {
    let around = |settings: &str, x, y| {
        let level = Project::from_ron(&format!("(size: (4, 4), {settings})")).unwrap().generate();
        Vec::from_iter(level.unwrap().neighbours(x, y))
    };
    assert_eq!(around("grid: HexPointy", 1, 1), [(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)]);
    assert_eq!(around("grid: HexFlat", 2, 1), [(3, 1), (2, 2), (1, 1), (1, 0), (2, 0), (3, 0)]);
    assert_eq!(around("moves: Four", 0, 0), [(1, 0), (0, 1)]);
    assert_eq!(around("moves: Eight", 0, 0), [(1, 0), (1, 1), (0, 1)]);
    assert_eq!(around("moves: Four", 4, u32::MAX), []);
}

#[test]
fn a_large_thing_is_one_sprite_of_a_sheet_that_is_exported_too() {
    let level = sample("manor");
    let (tiles, files) = (level.tile_map(), level.export_to_memory("a.tmj").unwrap());
    assert_eq!(files.len(), 1 + tiles.sheets().len());
    let id = level.entities().iter().position(|it| it.name() == "double_bed").unwrap();
    let (width, height) = tiles.sheets()[tiles.entity_sprite(id).unwrap().sheet()].sprite_size();
    assert_eq!(level.entities()[id].cells().count(), 4);
    assert!(width == 2 * tiles.cell_size().0 && height >= 2 * tiles.cell_size().1);
    assert!(level.facing(id).is_some());
}

#[test]
fn the_tile_map_is_that_of_an_export() {
    // The `descent` of today has furniture, whose pictures need further sheets.
    let descent = Project::load("tests/format1/samples/descent.ron").unwrap().generate().unwrap();
    for level in [descent, sample("crypt")] {
        let (tiles, files) = (level.tile_map(), level.export_to_memory("a.tmj").unwrap());
        assert_eq!(Vec::from_iter(files.iter().map(|it| &it.name)), ["a.tmj", "a.tmj.png"]);
        let (tiled, sheet) = (exported(&level, "a.tmj"), &tiles.sheets()[0]);
        assert_eq!(json!([tiled["tilewidth"], tiled["tileheight"]]), json!(tiles.cell_size()));
        assert_eq!(
            (sheet.path(), sheet.sprite_size(), sheet.corner(0)),
            (None, tiles.cell_size(), (0, 0))
        );
        assert_eq!(sheet.rgba().len() as u32, 4 * sheet.size().0 * sheet.size().1);
        assert!(tiles.layers().len() >= 2 && tiles.entity_sprite(usize::MAX).is_none());
        for (layer, theirs) in tiles.layers().iter().zip(tiled["layers"].as_array().unwrap()) {
            let mut numbers = vec![0; cells(&level).count()];
            for (x, y, sprite) in layer.sprites() {
                let flips = [
                    (sprite.is_transposed(), 29),
                    (sprite.is_flipped_y(), 30),
                    (sprite.is_flipped_x(), 31),
                ]
                .into_iter();
                let flags: u32 = flips.map(|(is_set, bit)| u32::from(is_set) << bit).sum();
                numbers[(y * level.width() + x) as usize] = flags + 1 + sprite.number();
                assert_eq!(sprite.sheet(), 0);
            }
            assert_eq!((&theirs["name"], &theirs["data"]), (&json!(layer.name()), &json!(numbers)));
            assert_eq!((layer.offset(), layer.opacity()), ((0, 0), 1.0));
        }
    }
}

#[test]
fn frames_are_kept_on_request_and_end_in_the_same_level() {
    let (project, plain) = (Project::sample("crypt").unwrap(), sample("crypt"));
    let level = project.generate_with(&GenerateOptions::default().with_frames()).unwrap();
    let frames = Vec::from_iter(level.frames());
    let mut passes = Vec::from_iter(frames.iter().map(|frame| frame.pass()));
    passes.dedup();
    assert_eq!(passes, ["rooms", "corridors", "ends", "locks", "guards"]);
    assert!(frames[0].level().entities().is_empty() && !frames[0].caption().is_empty());
    assert_eq!(exported(&frames[frames.len() - 1].level(), "a.json"), exported(&plain, "a.json"));
    assert_eq!(plain.frames().count(), 0);
}

#[test]
fn a_token_stops_a_running_generation() {
    struct Endless(CancelToken);
    impl CustomPass for Endless {
        fn info(&self) -> PassInfo {
            PassInfo::new("endless", "")
        }

        fn run(&self, cx: &mut PassContext) -> Result<(), String> {
            std::thread::scope(|scope| _ = scope.spawn(|| self.0.cancel()));
            cx.frame("");
            panic!("the pass went on")
        }
    }

    let (token, crypt) = (CancelToken::default(), Project::sample("crypt").unwrap());
    let options = GenerateOptions::default().cancelled_by(&token);
    assert!(crypt.generate_with(&options).is_ok());
    levelloom::register_pass(Endless(token));
    let project = Project::from_ron(r#"(passes: [(pass: Custom(name: "endless"))])"#).unwrap();
    assert_eq!(project.generate_with(&options).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(crypt.generate().is_ok());
}

#[test]
fn a_project_with_every_kind_of_link_is_the_same_from_disk_from_memory_and_from_a_bundle() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format1");
    let file = folder.join("project.ron");
    let read = move |path: &str| fs::read(folder.join(path.strip_prefix("data/")?)).ok();
    let projects = [
        Project::load(&file),
        Project::load_with("data/project.ron", read),
        Project::from_bundle(&Project::bundle(&file).unwrap()),
    ];
    let [on_disk, in_memory, bundled] = projects.map(Result::unwrap);
    assert_eq!((bundled.seed(), bundled.depth()), (on_disk.seed(), on_disk.depth()));
    let written = |project: &Project| serde_json::to_value(project).unwrap();
    assert!(written(&on_disk) == written(&in_memory));
    let passes = |project: &Project| {
        let stack = written(project)["passes"].as_array().unwrap().clone();
        Vec::from_iter(stack.into_iter().map(|node| node["pass"].clone()))
    };
    assert!(passes(&on_disk) == passes(&bundled));
    let [expected, others @ ..] = [on_disk, in_memory, bundled]
        .map(|it| it.generate().unwrap().export_to_memory("a.png").unwrap());
    assert!(others.iter().all(|it| *it == expected));
}

#[test]
fn a_game_runs_the_program_with_its_own_pass() {
    struct Hall;
    impl CustomPass for Hall {
        fn info(&self) -> PassInfo {
            PassInfo::new("hall", "Opens the top row.")
        }

        fn run(&self, cx: &mut PassContext) -> Result<(), String> {
            cx.add_room((0..cx.width()).map(|x| (x, 0)), "");
            cx.place(0, 0, "start").and(cx.place(3, 0, "exit")).map(drop)
        }
    }

    levelloom::register_pass(Hall);
    let folder = tempfile::tempdir().unwrap();
    let [project, level] = ["hall.ron", "hall.txt"].map(|name| folder.path().join(name));
    fs::write(&project, r#"(size: (4, 1), passes: [(pass: Custom(name: "hall"))])"#).unwrap();
    let generate = |project: &Path| {
        levelloom::run_program([Path::new("generate"), project, Path::new("-o"), &level])
    };
    assert_eq!(generate(&project), std::process::ExitCode::SUCCESS);
    assert_eq!(fs::read_to_string(&level).unwrap(), "@..>\n");
    assert_eq!(generate(&folder.path().join("none.ron")), std::process::ExitCode::from(2));
}

#[test]
fn files_in_memory_are_found_by_any_spelling_of_their_path_and_given_once() {
    let project = (
        "levels/hall.ron",
        br#"(size: (3, 1), passes: [(pass: Import(file: "../a.txt"))])"#.to_vec(),
    );
    let map = |path| (path, b"@.>".to_vec());
    let level = Project::from_files([project.clone(), map("./a.txt")]).unwrap().generate();
    assert_eq!(level.unwrap().to_string(), "@.>\n");
    let twice = Project::from_files([project, map("a.txt"), map("./a.txt")]).unwrap_err();
    assert_eq!(twice.to_string(), "the file ./a.txt is given twice");
}
