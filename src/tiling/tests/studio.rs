//! A folder of small tilesets, made for each test.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use crate::{Level, Project, art::Picture, params::words::joined};

/// The side of every sprite.
pub const SIDE: u32 = 4;

pub struct Studio(tempfile::TempDir);

impl Default for Studio {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Studio {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl ToString) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text.to_string()).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// An opaque image in which each pixel's red and green are its x and y.
    pub fn image(&self, name: &str, (width, height): (u32, u32)) -> &Self {
        let pixels = (0..width * height).map(|at| [(at % width) as u8, (at / width) as u8, 9, 255]);
        Picture { size: (width, height), pixels: pixels.collect() }
            .encode(&mut fs::File::create(self.write(name, "").path(name)).unwrap())
            .unwrap();
        self
    }

    /// Writes `set.tsx`: a Wang set `Land` of Water, Grass and Sand, with a tile for each of `pieces`, whose
    /// colours run clockwise from the right.
    pub fn wang_set(&self, kind: &str, pieces: &[[u8; 8]], more: &str) -> &Self {
        let tiles = pieces.iter().enumerate().map(|(id, piece)| {
            let from_top = (0..8).map(|place| piece[(place + 6) % 8]);
            format!(r#"<wangtile tileid="{id}" wangid="{}"/>"#, joined(from_top, ","))
        });
        let text = format!(
            r##"<tileset name="land" tilewidth="{SIDE}" tileheight="{SIDE}" columns="16">
            <image source="set.png"/>{more}<wangsets><wangset name="Land" type="{kind}">
            <wangcolor name="Water" color="#0000ff"/><wangcolor name="Grass"/><wangcolor name="Sand"/>
            {}</wangset></wangsets></tileset>"##,
            joined(tiles, "\n")
        );
        self.image("set.png", (16 * SIDE, 16 * SIDE)).write("set.tsx", text)
    }

    /// Writes `game.ldtk`, whose IntGrid `Ground` has these rules, over their defaults.
    pub fn ldtk(&self, rules: &[Value]) -> &Self {
        let rules = rules.iter().zip(100..).map(|(own, uid)| {
            let mut rule = json!({"uid": uid, "active": true, "size": 1, "pattern": [1], "chance": 1, "breakOnMatch": true});
            rule.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
            rule
        });
        let field = |name, uid, game_type, editor_type| json!({"identifier": name, "uid": uid, "__type": game_type, "type": editor_type});
        let project = json!({
            "iid": "game", "nextUid": 500, "worldLayout": "Free", "dummyWorldIid": "world", "worlds": [],
            "defs": {
                "tilesets": [{"identifier": "Set", "uid": 1, "relPath": "set.png", "pxWid": 16 * SIDE, "tileGridSize": SIDE}],
                "layers": [
                    {"identifier": "Things", "uid": 2, "type": "Entities", "gridSize": SIDE},
                    {
                        "identifier": "Ground", "uid": 3, "type": "IntGrid", "gridSize": SIDE, "tilesetDefUid": 1, "displayOpacity": 1,
                        "intGridValues": [{"value": 1, "identifier": "walls", "groupUid": 1}, {"value": 7, "identifier": "lake", "groupUid": 1}],
                        "autoRuleGroups": [{"active": true, "rules": Vec::from_iter(rules)}],
                    },
                ],
                "enums": [{"identifier": "Loot", "values": [{"id": "Gem"}, {"id": "RedKey"}]}],
                "entities": [
                    {"identifier": "Key", "uid": 4, "pivotX": 0.5, "pivotY": 1, "fieldDefs": [field("sort", 5, "LocalEnum.Loot", "F_Enum(9)")]},
                    {"identifier": "Gate", "uid": 6, "fieldDefs": [field("opener", 7, "EntityRef", "F_EntityRef"), field("Weight", 8, "Int", "F_Int")]},
                ],
            },
            "levels": [{"identifier": "Theirs", "iid": "theirs", "uid": 10, "worldX": 0, "pxWid": 100, "bgRelPath": "set.png"}],
        });
        self.image("set.png", (16 * SIDE, 16 * SIDE)).write("game.ldtk", format!("{project:#}"))
    }

    /// Changes `game.ldtk`, as its editor would.
    pub fn edit_ldtk(&self, edit: impl FnOnce(&mut Value)) -> &Self {
        let mut game = self.json("game.ldtk");
        edit(&mut game);
        self.write("game.ldtk", format!("{game:#}"))
    }

    /// An Aseprite file with the picture of [`Self::image`], on a layer called `sketch`.
    pub fn aseprite(&self, name: &str, (width, height): (u16, u16)) -> &Self {
        let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
        let pixels =
            (0..width * height).flat_map(|at| [(at % width) as u8, (at / width) as u8, 9, 255]);
        let layer = [words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 6]), b"sketch".into()].concat();
        let cel = [
            words(&[0x2005, 0, 0, 0]),
            vec![255],
            vec![0; 9],
            words(&[width, height]),
            pixels.collect(),
        ];
        let frame = [words(&[0xF1FA, 2, 100, 0, 2, 0]), sized(layer), sized(cel.concat())];
        let mut header = words(&[0xA5E0, 1, width, height, 32, 1]);
        header.resize(124, 0);
        // A pixel is as wide as it is high.
        header[30..32].fill(1);
        fs::write(self.path(name), sized([header, sized(frame.concat())].concat())).unwrap();
        self
    }

    pub fn project(&self, fields: &str) -> Result<Project, String> {
        let text = format!("(format: 2, require: [], {fields})");
        Project::load(self.write("project.ron", text).path("project.ron"))
            .map_err(|it| it.to_string())
    }

    /// The level of some rows, in which `~` is a pool, `=` a bridge and `,` sand.
    pub fn drawn(&self, art: &str, rows: &str) -> Level {
        let rows = Vec::from_iter(rows.split_whitespace());
        let tiles = r#"[(name: "pool", glyph: '~', walkable: false), (name: "bridge", glyph: '='), (name: "sand", glyph: ',')]"#;
        let (size, map) = ((rows[0].len(), rows.len()), self.write("map.txt", rows.join("\n")));
        let fields = format!(
            r#"size: {size:?}, tiles: {tiles}, art: ({art}), passes: [(pass: Import(file: "map.txt"))]"#
        );
        map.project(&fields).unwrap().generate().unwrap()
    }

    /// `crypt`, in this art.
    pub fn crypt(&self, art: &str) -> Project {
        let art = self.project(&format!("art: ({art})")).unwrap().art;
        Project { art, ..Project::sample("crypt").unwrap() }
    }
}

/// The pieces of `inner` against `outer` that have these masks, and one that is all `outer`.
pub fn pieces(masks: impl IntoIterator<Item = u8>, inner: u8, outer: u8) -> Vec<[u8; 8]> {
    let piece =
        |mask: u8| std::array::from_fn(|place| if mask >> place & 1 == 1 { inner } else { outer });
    masks.into_iter().filter(|&mask| mask != 0).chain([0]).map(piece).collect()
}

pub fn blob_masks() -> impl Iterator<Item = u8> {
    crate::art::SheetLayout::Blob.masks().map(|(_, mask)| mask)
}

pub const LAND: &str = r#"tileset: "set.tsx", terrains: [("wall", "Water"), ("floor", "Grass")]"#;

pub const TRES: &str = r#"[gd_resource type="TileSet" format=3]

[ext_resource type="Texture2D" path="res://art/set.png" id="1_a"]

; An atlas, with a "quote" and a (bracket in its comment.
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1_a")
margins = Vector2i(1, 1)
separation = Vector2i(2, 2)
texture_region_size = Vector2i(4, 4)
0:0/0 = 0
0:0/0/custom_data_0 = {
"note": "a ] in
[text]"
}
0:0/0/terrain_set = 0
0:0/0/terrain = 0
1:1/0 = 0
1:1/3 = 3
1:1/3/flip_h = true
1:1/3/terrain_set = 0
1:1/3/terrain = 0
1:1/3/probability = 0.25
1:1/3/terrains_peering_bit/left_side = 0

[resource]
tile_size = Vector2i(4, 4)
physics_layer_0/collision_layer = 4
terrain_set_0/mode = 2
terrain_set_0/terrain_0/name = "Old \"wall\""
sources/7 = SubResource("atlas")
"#;

/// A Godot project in `game`, with this text as `tiles/set.tres`.
pub fn godot_game(tres: &str) -> Studio {
    let studio = Studio::default();
    studio
        .write("game/project.godot", "")
        .image("game/art/set.png", (12, 12))
        .write("game/tiles/set.tres", tres);
    studio
}
