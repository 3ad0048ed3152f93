//! An LDtk 1.5.3 project of one level: an IntGrid, two layers of tiles, and entities.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{
    ExportJob,
    json::write_compact,
    records::{self, Setting},
};
use crate::{
    grid::Cell,
    level::{Entity, EntityId, EntityKind, Map, Tile},
    params::words::capitalised,
    random::scramble,
    render::TileAtlas,
};

const CELL: i32 = 32;
const LEVEL_UID: usize = 1;
const TILESET_UID: usize = 2;
/// The layers from top to bottom, each as its name, type and uid.
const LAYERS: [(&str, &str, usize); 4] = [
    ("Entities", "Entities", 3),
    ("Walls", "Tiles", 4),
    ("Tiles", "Tiles", 5),
    ("Terrain", "IntGrid", 6),
];
/// The number in the first entity's iid. Lower numbers are for the project, the world, the level
/// and the layers.
const FIRST_ENTITY: usize = 16;

/// The uid that the editor gives to the next definition that a designer adds.
const NEXT_UID: usize = 200;

/// Each kind of entity takes a block of ten uids: its own, then its fields'. Games refer to
/// them, so a kind's uid never changes.
fn entity_uid(kind: EntityKind) -> usize {
    match kind {
        EntityKind::Start => 10,
        EntityKind::Exit => 20,
        EntityKind::Key => 30,
        EntityKind::Lock => 40,
        EntityKind::Enemy => 50,
        EntityKind::Item => 60,
        EntityKind::Prop => 70,
        EntityKind::Door => 80,
        EntityKind::SmallKey => 90,
        EntityKind::SmallLock => 100,
        EntityKind::OneWay => 110,
        EntityKind::SecretDoor => 120,
        EntityKind::Switch => 130,
        EntityKind::SwitchBlock => 140,
    }
}

fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

/// An object in which each of the space-separated keys has the same value.
fn all(keys: &str, value: Value) -> Value {
    keys.split(' ').map(|key| (key, value.clone())).collect()
}

fn object(parts: impl IntoIterator<Item = Value>) -> Value {
    parts.into_iter().fold(json!({}), merged)
}

/// This, `Level` and `Layer` are typed only to keep the lists that grow with the level out of a
/// `Value`, where each tile would take a kilobyte.
#[derive(Serialize)]
struct Project<L> {
    #[serde(flatten)]
    rest: Value,
    levels: [Level<L>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Level<L> {
    #[serde(flatten)]
    rest: Value,
    layer_instances: [L; LAYERS.len()],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Layer<E, T, I> {
    #[serde(flatten)]
    rest: Value,
    entity_instances: E,
    grid_tiles: T,
    int_grid_csv: I,
}

#[derive(Serialize)]
struct GridTile {
    px: [i32; 2],
    src: [i32; 2],
    #[serde(rename = "t")]
    picture: u32,
    #[serde(rename = "f")]
    flips: u8,
    #[serde(rename = "a")]
    opacity: u8,
    #[serde(rename = "d")]
    cell_index: [i32; 1],
}

/// A list whose items are made as they are written.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

struct LdtkWriter<'a> {
    job: &'a ExportJob<'a>,
    map: &'a Map,
    atlas: &'a TileAtlas<'a>,
}

pub fn write(job: &ExportJob, atlas: &TileAtlas, output: &mut dyn Write) -> io::Result<()> {
    let writer = LdtkWriter { job, map: job.level.map(), atlas };
    write_compact(&writer.project(), output)
}

impl LdtkWriter<'_> {
    /// A UUID that is the same each time the level is exported.
    fn iid(&self, number: usize) -> String {
        let level = self
            .job
            .level
            .name
            .bytes()
            .fold(self.job.level.seed, |hash, byte| scramble(hash ^ u64::from(byte)));
        let high = scramble(level);
        format!(
            "{:08x}-{:04x}-4{:03x}-8000-{number:012x}",
            high >> 32,
            high >> 16 & 0xffff,
            high & 0xfff
        )
    }

    fn project(&self) -> Project<impl Serialize> {
        let rock = self.map.tiles.palette.rock.to_string();
        let entities = Vec::from_iter(EntityKind::all().map(entity_definition));
        let layers = LAYERS.map(|layer| self.layer_definition(layer));
        let definitions =
            json!({"entities": entities, "layers": layers, "tilesets": [self.tileset()]});
        let rest = object([
            all(
                "backupOnSave exportLevelBg exportTiled externalLevels minifyJson simplifiedExport",
                json!(false),
            ),
            all("customCommands flags toc worlds", json!([])),
            all("defaultEntityHeight defaultEntityWidth defaultGridSize", json!(CELL)),
            all("defaultPivotX defaultPivotY appBuildId", json!(0)),
            all("bgColor defaultLevelBgColor", json!(rock)),
            json!({
                "jsonVersion": "1.5.3", "iid": self.iid(0), "dummyWorldIid": self.iid(1), "nextUid": NEXT_UID,
                "backupLimit": 10, "identifierStyle": "Free", "imageExportMode": "None",
                "levelNamePattern": "Level_%idx", "worldLayout": "Free",
                "defs": merged(all("enums externalEnums levelFields", json!([])), definitions),
            }),
        ]);
        Project { rest, levels: [self.level(rock)] }
    }

    fn tileset(&self) -> Value {
        let ((columns, rows), (width, height)) =
            (self.atlas.columns_and_rows(), self.atlas.image_size());
        let names = self
            .map
            .tiles
            .all()
            .iter()
            .enumerate()
            .map(|(id, tile)| json!({"tileId": id, "data": tile_data(tile)}));
        merged(
            all("enumTags tags savedSelections", json!([])),
            json!({
                "identifier": "Levelloom", "uid": TILESET_UID, "relPath": self.job.tileset_name(),
                "__cWid": columns, "__cHei": rows, "pxWid": width, "pxHei": height, "tileGridSize": CELL,
                "padding": 0, "spacing": 0, "customData": Vec::from_iter(names),
            }),
        )
    }

    fn layer_definition(&self, (name, kind, uid): (&str, &str, usize)) -> Value {
        let value = |(id, tile): (usize, &Tile)| {
            let identifier = tile.name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            json!({"value": id + 1, "identifier": identifier, "color": tile.colour.to_string(), "groupUid": 0})
        };
        let values =
            self.map.tiles.all().iter().enumerate().filter(|_| kind == "IntGrid").map(value);
        object([
            all(
                "parallaxFactorX parallaxFactorY pxOffsetX pxOffsetY guideGridHei guideGridWid tilePivotX tilePivotY",
                json!(0),
            ),
            all("parallaxScaling hideFieldsWhenInactive hideInList useAsyncRender", json!(false)),
            all("canSelectWhenInactive renderInWorldView", json!(true)),
            all(
                "intGridValuesGroups autoRuleGroups excludedTags requiredTags uiFilterTags",
                json!([]),
            ),
            all("displayOpacity inactiveOpacity", json!(1)),
            all("type __type", json!(kind)),
            json!({
                "identifier": name, "uid": uid, "gridSize": CELL, "intGridValues": Vec::from_iter(values),
                "tilesetDefUid": (kind == "Tiles").then_some(TILESET_UID),
            }),
        ])
    }

    fn level(&self, background: String) -> Level<impl Serialize> {
        let grid = self.map.grid;
        let rest = object([
            all("worldDepth worldX worldY bgPivotX bgPivotY", json!(0)),
            all("__neighbours fieldInstances", json!([])),
            all("__bgColor __smartColor", json!(background)),
            json!({
                "identifier": "Level_0", "iid": self.iid(2), "uid": LEVEL_UID, "useAutoIdentifier": false,
                "pxWid": grid.width * CELL, "pxHei": grid.height * CELL,
            }),
        ]);
        Level { rest, layer_instances: LAYERS.map(|layer| self.layer(layer)) }
    }

    /// One layer instance. Every layer has all three lists, and fills only the one for its type.
    fn layer(&self, (name, kind, uid): (&'static str, &'static str, usize)) -> impl Serialize {
        let (map, grid) = (self.map, self.map.grid);
        let rest = object([
            all("__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed", json!(0)),
            all("autoLayerTiles optionalRules", json!([])),
            json!({
                "__identifier": name, "__type": kind, "__cWid": grid.width, "__cHei": grid.height,
                "__gridSize": CELL, "__opacity": 1, "iid": self.iid(uid), "layerDefUid": uid,
                "levelId": LEVEL_UID, "visible": true,
                "__tilesetDefUid": (kind == "Tiles").then_some(TILESET_UID),
                "__tilesetRelPath": (kind == "Tiles").then(|| self.job.tileset_name()),
            }),
        ]);
        let entities = if kind == "Entities" { map.entities().len() } else { 0 };
        let int_grid = if kind == "IntGrid" { map.cells().values() } else { &[] };
        Layer {
            rest,
            entity_instances: Streamed(move || {
                (0..entities).map(move |id| self.entity(EntityId::new(id)))
            }),
            grid_tiles: Streamed(move || {
                grid.cells().filter_map(move |cell| self.tile(name, cell))
            }),
            int_grid_csv: Streamed(move || int_grid.iter().map(|tile| u32::from(tile.0) + 1)),
        }
    }

    fn tile(&self, layer: &str, cell: Cell) -> Option<GridTile> {
        let picture = match layer {
            "Walls" => self.atlas.walls[cell]?.picture,
            "Tiles" => self.map.cells()[cell].0.into(),
            _ => return None,
        };
        let (column, row) = TileAtlas::column_and_row(picture);
        Some(GridTile {
            px: [cell.x * CELL, cell.y * CELL],
            src: [column as i32 * CELL, row as i32 * CELL],
            picture,
            flips: 0,
            opacity: 1,
            cell_index: [cell.y * self.map.grid.width + cell.x],
        })
    }

    /// A field's value as games read it, and the list of values that the editor reads.
    fn values(&self, field: &Field) -> (Value, Value) {
        let for_editor = |text: &str| json!({"id": "V_String", "params": [text]});
        let iid = |id: &EntityId| self.iid(FIRST_ENTITY + id.index());
        let reference = |id| json!({"entityIid": iid(id), "layerIid": self.iid(LAYERS[0].2), "levelIid": self.iid(2), "worldIid": self.iid(1)});
        match field {
            Field::Text(text) => (json!(text), json!([for_editor(text)])),
            Field::References(ids) => (
                ids.iter().map(reference).collect(),
                ids.iter().map(|id| for_editor(&iid(id))).collect(),
            ),
            Field::Setting(Setting::Text(text)) => (json!(text), json!([for_editor(text)])),
            Field::Setting(Setting::Flag(flag)) => {
                (json!(flag), json!([{"id": "V_Bool", "params": [flag]}]))
            }
            Field::Setting(Setting::Entity(id)) => (reference(id), json!([for_editor(&iid(id))])),
            Field::Setting(Setting::Cells(cells)) => (
                cells.iter().map(|(x, y)| json!({"cx": x, "cy": y})).collect(),
                cells.iter().map(|(x, y)| for_editor(&format!("{x},{y}"))).collect(),
            ),
        }
    }

    fn entity(&self, id: EntityId) -> Value {
        let entity = &self.map.entities()[id];
        let fields = (entity_uid(entity.kind) + 1..).zip(fields(entity)).map(|(uid, (name, field))| {
            let (value, edited) = self.values(&field);
            json!({"__identifier": name, "__type": field.types().0, "__value": value, "defUid": uid, "realEditorValues": edited})
        });
        let Cell { x, y } = entity.cell;
        json!({
            "__identifier": capitalised(entity.kind.name()), "__grid": [x, y], "__pivot": [0, 0], "__tags": [],
            "__smartColor": entity.colour.to_string(), "defUid": entity_uid(entity.kind),
            "iid": self.iid(FIRST_ENTITY + id.index()), "px": [x * CELL, y * CELL], "width": CELL, "height": CELL,
            "fieldInstances": Vec::from_iter(fields),
        })
    }
}

/// The value of one of an entity's fields.
enum Field<'a> {
    Text(String),
    References(&'a [EntityId]),
    Setting(Setting<'a>),
}

impl Field<'_> {
    /// Its type as games read it, and its items' type as the editor names it.
    fn types(&self) -> (&'static str, &'static str) {
        match self {
            Self::Text(_) | Self::Setting(Setting::Text(_)) => ("String", "F_String"),
            Self::References(_) => ("Array<EntityRef>", "F_EntityRef"),
            Self::Setting(Setting::Flag(_)) => ("Bool", "F_Bool"),
            Self::Setting(Setting::Entity(_)) => ("EntityRef", "F_EntityRef"),
            Self::Setting(Setting::Cells(_)) => ("Array<Point>", "F_Point"),
        }
    }
}

/// The fields that every entity has, and then those of its kind.
fn fields(entity: &Entity) -> impl Iterator<Item = (&'static str, Field<'_>)> {
    let common = [
        ("name", Field::Text(entity.name.clone())),
        ("properties", Field::Text(json!(entity.properties).to_string())),
        ("opened_by", Field::References(&entity.opened_by)),
        ("links", Field::References(&entity.links)),
    ];
    common.into_iter().chain(records::settings(entity).map(|(name, it)| (name, Field::Setting(it))))
}

/// The name and the types of each field of a kind of entity.
fn fields_of(kind: EntityKind) -> Vec<(&'static str, (&'static str, &'static str))> {
    let door = kind.has_door().then_some(EntityId::new(0));
    let example = Entity { door, ..Entity::new(kind, Cell::default()) };
    fields(&example).map(|(name, field)| (name, field.types())).collect()
}

/// A tile's custom data: its name and, on a second line, the item that it needs.
fn tile_data(tile: &Tile) -> String {
    tile.needs().map_or(tile.name.clone(), |item| format!("{}\nneeds: {item}", tile.name))
}

fn entity_definition(kind: EntityKind) -> Value {
    let field = |(uid, (name, (read_as, edited_as))): (usize, (&str, (&str, &str)))| {
        let switched_off = "allowOutOfLevelRef autoChainRef editorAlwaysShow editorCutLongValues editorShowInWorld \
                            exportToToc searchable symmetricalRef useForSmartColor";
        merged(
            all(switched_off, json!(false)),
            json!({
                "identifier": name, "uid": uid, "__type": read_as, "isArray": read_as.starts_with("Array"),
                "type": edited_as, "canBeNull": read_as != "Bool",
                "allowedRefTags": [], "allowedRefs": "Any", "editorDisplayPos": "Above", "editorDisplayScale": 1,
                "editorDisplayMode": if name == "links" { "RefLinkBetweenCenters" } else { "Hidden" },
                "editorLinkStyle": "CurvedArrow",
            }),
        )
    };
    object([
        all(
            "allowOutOfBounds exportToToc hollow keepAspectRatio resizableX resizableY",
            json!(false),
        ),
        all("fillOpacity lineOpacity tileOpacity", json!(1)),
        all("pivotX pivotY maxCount", json!(0)),
        all("nineSliceBorders tags", json!([])),
        all("width height", json!(CELL)),
        json!({
            "identifier": capitalised(kind.name()), "uid": entity_uid(kind), "showName": true,
            "color": Entity::new(kind, Cell::default()).colour.to_string(), "renderMode": "Ellipse",
            "tileRenderMode": "Cover", "limitBehavior": "DiscardOldOnes", "limitScope": "PerLayer",
            "fieldDefs": Vec::from_iter((entity_uid(kind) + 1..).zip(fields_of(kind)).map(field)),
        }),
    ])
}

#[test]
fn no_two_definitions_share_a_uid_now_or_after_an_edit() {
    let of_entities = EntityKind::all()
        .flat_map(|kind| entity_uid(kind)..=entity_uid(kind) + fields_of(kind).len());
    let of_layers = LAYERS.map(|(.., uid)| uid);
    let mut uids = Vec::from_iter(of_entities.chain(of_layers).chain([LEVEL_UID, TILESET_UID]));
    uids.sort_unstable();
    uids.push(NEXT_UID);
    assert!(uids.is_sorted_by(|a, b| a < b), "{uids:?}");
}
