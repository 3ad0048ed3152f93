use super::export;
use crate::{
    Project,
    tiling::tests::studio::{Studio, TRES, godot_game},
};

const WALLS: &str = r#"tileset: "game/tiles/set.tres", terrains: [("wall", "Old \"wall\"")]"#;

/// The section of a scene's first node of this name.
fn node<'a>(scene: &'a str, name: &str) -> Option<&'a str> {
    scene.split("\n\n").find(|it| it.starts_with(&format!("[node name=\"{name}\"")))
}

#[test]
fn a_godot_scene_uses_their_tile_set_and_sets_only_what_their_scripts_export() {
    let script = "extends \"base.gd\"\n@export var key: Node2D\n@export_group(\"x\")\nvar kind\n@export\nvar opened_by: Array[NodePath] = []\n";
    let door = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://door.gd\" id=\"1\"]\n[node name=\"Door\" type=\"Area2D\"]\nscript = ExtResource(\"1\")";
    let studio = godot_game(TRES);
    studio
        .write("game/door.gd", script)
        .write("game/base.gd", "@export_range(0, 9) var weight := 1")
        .write("game/door.tscn", door);
    let art = r#"tileset: "game/tiles/set.tres", terrains: [("wall", "Old \"wall\"")], scenes: [("lock", "game/door.tscn")],
        properties: [("lock", {"weight": 7, "scale": 2.0})]"#;
    export(&studio.crypt(art), &studio, "game/level.tscn", 1..2).unwrap();
    let scene = studio.read("game/level.tscn");
    let node = node(&scene, "red_door").unwrap();
    for part in [
        "node_paths=PackedStringArray(\"key\") instance=",
        "\nweight = 7",
        "\nkey = NodePath(\"../red_key\")",
        "\nopened_by = Array[NodePath]([NodePath(\"../red_key\")])",
    ] {
        assert!(node.contains(part), "{node}");
    }
    assert!(!node.contains("\nscale") && !node.contains("\nkind"), "{node}");
    for part in [
        "type=\"TileSet\" path=\"res://tiles/set.tres\"",
        "path=\"res://door.tscn\"",
        "[node name=\"start\"",
        "name=\"Edge\" type=\"StaticBody2D\" parent=\".\"]\ncollision_layer = 4",
    ] {
        assert!(scene.contains(part), "{part}");
    }
    assert!(
        export(&studio.crypt(art), &studio, "game/door.tscn", 1..2)
            .unwrap_err()
            .ends_with("the project reads it")
    );
}

#[test]
fn a_variable_gets_a_value_of_its_own_type_or_is_left_alone() {
    let script = "class_name Door extends \"base.gd\"\nenum Metal {TIN, IRON = 5}\n@export var metal: Metal\n\
        @export var kind: Metal\n@export var key: Area2D\n@export var speed: float\n@export var count := 1";
    let door = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"door.gd\" id=\"1\"]\n\
        [node name=\"Door\" type=\"Area2D\"]\nscript = ExtResource(\"1\")";
    let studio = godot_game(TRES);
    studio.write("game/door.gd", script).write("game/base.gd", "@export var label: String");
    let art = r#"scenes: [("lock", "game/door.tscn")],
        properties: [("lock", {"metal": "iron", "speed": 2, "count": "many", "label": 7})]"#;
    let project = studio.write("game/door.tscn", door).crypt(art);
    let warnings = export(&project, &studio, "game/level.tscn", 1..2).unwrap();
    let scene = studio.read("game/level.tscn");
    let lines = node(&scene, "red_door").unwrap().lines().skip(1);
    let set = Vec::from_iter(lines.take_while(|line| !line.starts_with("position")));
    assert_eq!(set, ["label = \"7\"", "metal = 5", "speed = 2.0"]);
    assert!(
        matches!(&warnings[..], [one] if one.contains("`count`") && one.ends_with("`many` is no int"))
    );
}

#[test]
fn the_tiles_own_shapes_collide_only_if_they_agree_with_the_level() {
    let square = |side: f32| {
        format!(
            "PackedVector2Array(-{side}, -{side}, {side}, -{side}, {side}, {side}, -{side}, {side})"
        )
    };
    // Each case has the half side of the walls' shape, and whether those shapes and ours collide.
    for (side, uses_theirs, uses_ours) in
        [(2.0, true, false), (0.25, true, true), (5.0, false, true)]
    {
        let shapes = ["0:0/0", "1:1/3"]
            .map(|it| format!("{it}/physics_layer_0/polygon_0/points = {}\n", square(side)));
        let studio =
            godot_game(&TRES.replace("1:1/0 = 0\n", &format!("1:1/0 = 0\n{}", shapes.concat())));
        studio.drawn(WALLS, "#@.> ##.#").export(studio.path("game/a.tscn")).unwrap();
        let scene = studio.read("game/a.tscn");
        assert!(scene.contains(&format!("collision_enabled = {uses_theirs}")), "{side}");
        assert_eq!(
            node(&scene, "Solid").is_some_and(|it| it.ends_with("collision_layer = 4")),
            uses_ours
        );
    }
}

#[test]
fn a_scene_with_art_says_what_each_cell_means() {
    let studio = godot_game(TRES);
    let fields = format!(
        r#"size: (3, 1), art: ({WALLS}), passes: [(pass: Drawing(rows: ["@_>"]))],
        tiles: [(name: "gap", glyph: '_', needs: "hookshot", step_damage: 7)], items: [(name: "hookshot")]"#
    );
    export(&studio.project(&fields).unwrap(), &studio, "game/a.tscn", 0..1).unwrap();
    let scene = studio.read("game/a.tscn");
    assert!(node(&scene, "Cells").unwrap().contains("levelloom_cells"));
    assert!(scene.contains(
        "2:0/0/custom_data_3 = \"hookshot\"\n2:0/0/custom_data_4 = true\n2:0/0/custom_data_5 = 7"
    ));
}

#[test]
fn an_image_outside_the_godot_project_is_copied_in() {
    let studio = Studio::default();
    studio.write("game/project.godot", "").image("set.png", (8, 4));
    let art = r#"image: "set.png", sprite_size: (4, 4), tiles: [("wall", 1, 1.0)]"#;
    studio.drawn(art, "#@>").export(studio.path("game/a.tscn")).unwrap();
    assert!(studio.read("game/a.tscn").contains("path=\"a.tscn.png\""));
    assert!(studio.path("game/a.tscn.png").is_file());
}

#[test]
fn a_replaced_scene_keeps_its_uid() {
    let studio = Studio::default();
    let level = Project::sample("crypt").unwrap().generate().unwrap();
    level.export(studio.path("a.tscn")).unwrap();
    studio.write("a.tscn", studio.read("a.tscn").replacen("]", " uid=\"uid://b4x0\"]", 1));
    level.export(studio.path("a.tscn")).unwrap();
    assert!(studio.read("a.tscn").starts_with("[gd_scene format=4 uid=\"uid://b4x0\"]\n"));
}

#[test]
fn a_side_view_has_one_way_platforms_ramps_and_no_floor_under_it() {
    let studio = godot_game(TRES);
    let scene = |art: &str| {
        let fields = format!(
            r#"size: (4, 2), moves: Platformer(gravity: 40.0), {art}
            tiles: [(name: "plank", glyph: '-', platform: true), (name: "up", glyph: '/', slope: Right),
                (name: "rope", glyph: 'H', climbable: true)],
            passes: [(pass: Drawing(rows: ["@..>", "--/H"]))]"#
        );
        export(&studio.project(&fields).unwrap(), &studio, "game/a.tscn", 0..1).unwrap();
        studio.read("game/a.tscn")
    };
    let shapes_of = |scene: &str, body: &str| {
        let sections = scene.split("\n\n").filter(|it| it.contains(&format!("parent=\"{body}\"]")));
        Vec::from_iter(sections.map(|it| it.trim_end().lines().last().unwrap().to_owned()))
    };
    let (drawn, with_art) = (scene(""), scene(&format!("art: ({WALLS}),")));
    for part in [
        "2:0/0/physics_layer_0/polygon_0/one_way = true",
        "3:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(16, -16, 16, 16, -16, 16)",
        "3:0/0/custom_data_9 = \"right\"",
        "metadata/gravity = 40.0",
    ] {
        assert!(drawn.contains(part), "{part}");
    }
    assert!(node(&drawn, "Platforms").is_none() && node(&drawn, "Slopes").is_none());
    assert_eq!(shapes_of(&with_art, "Platforms"), ["one_way_collision = true"]);
    assert_eq!(
        shapes_of(&with_art, "Slopes"),
        ["polygon = PackedVector2Array(12, 4, 12, 8, 8, 8)"]
    );
    for scene in [drawn, with_art] {
        assert_eq!(shapes_of(&scene, "Edge").len(), 3);
        assert_eq!(shapes_of(&scene, "LadderTops"), ["one_way_collision = true"]);
    }
}
