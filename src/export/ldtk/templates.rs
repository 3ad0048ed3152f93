//! What Levelloom adds to an LDtk project, with every key that the editor writes. Importers look up keys
//! that LDtk's schema calls optional, so one without a value is written as `null`.

use serde_json::{Value, json};

use super::{definitions::FIRST_FREE_UID, fields::FieldType};
use crate::art::{
    Sheet,
    ldtk::{LayerType, TileRect},
};

const LAYER: &str = r#"{
    "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1.0, "inactiveOpacity": 1.0,
    "hideInList": false, "hideFieldsWhenInactive": false, "canSelectWhenInactive": true,
    "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0,
    "parallaxScaling": false, "requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": null,
    "uiFilterTags": [], "useAsyncRender": false, "intGridValues": [], "intGridValuesGroups": [],
    "autoRuleGroups": [], "autoSourceLayerDefUid": null, "tilePivotX": 0, "tilePivotY": 0, "biomeFieldUid": null
}"#;

const ENTITY: &str = r#"{
    "tags": [], "exportToToc": false, "allowOutOfBounds": false, "resizableX": true, "resizableY": true,
    "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null, "keepAspectRatio": false,
    "tileOpacity": 1.0, "lineOpacity": 1.0, "hollow": false, "showName": true, "tileRenderMode": "Cover",
    "uiTileRect": null, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLayer",
    "limitBehavior": "DiscardOldOnes", "pivotX": 0, "pivotY": 0
}"#;

const FIELD: &str = r#"{
    "doc": null, "canBeNull": true, "arrayMinLength": null, "arrayMaxLength": null, "editorDisplayScale": 1,
    "editorDisplayPos": "Above", "editorLinkStyle": "CurvedArrow", "editorDisplayColor": null,
    "editorAlwaysShow": false, "editorShowInWorld": false, "editorCutLongValues": false,
    "editorTextSuffix": null, "editorTextPrefix": null, "useForSmartColor": false, "exportToToc": false,
    "searchable": false, "min": null, "max": null, "regex": null, "acceptFileTypes": null,
    "defaultOverride": null, "textLanguageMode": null, "symmetricalRef": false, "autoChainRef": false,
    "allowOutOfLevelRef": false, "allowedRefs": "Any", "allowedRefsEntityUid": null, "allowedRefTags": [],
    "tilesetUid": null
}"#;

const TILESET: &str = r#"{
    "embedAtlas": null, "tags": [], "tagsSourceEnumUid": null, "enumTags": [], "savedSelections": [],
    "cachedPixelData": null
}"#;

/// A JSON object with these keys added or replaced.
pub fn with_keys(mut object: Value, keys: Value) -> Value {
    if let (Value::Object(object), Value::Object(keys)) = (&mut object, keys) {
        object.extend(keys);
    }
    object
}

fn filled(template: &str, keys: Value) -> Value {
    with_keys(serde_json::from_str(template).expect("a template is valid JSON"), keys)
}

/// The text of a project with no definitions and no levels.
pub fn blank_project([iid, world_iid]: [Value; 2], cell_size: u32, background: Value) -> String {
    let text = format!(
        r#"{{"__header__":{{"fileType":"LDtk Project JSON","app":"LDtk","appVersion":"1.5.3"}},
        "iid":{iid},"jsonVersion":"1.5.3","appBuildId":0,"nextUid":{FIRST_FREE_UID},"identifierStyle":"Free",
        "toc":[],"worldLayout":"Free","worldGridWidth":256,"worldGridHeight":256,"defaultLevelWidth":256,
        "defaultLevelHeight":256,"defaultPivotX":0,"defaultPivotY":0,"defaultGridSize":{cell_size},
        "defaultEntityWidth":{cell_size},"defaultEntityHeight":{cell_size},"bgColor":{background},
        "defaultLevelBgColor":{background},"minifyJson":false,"externalLevels":false,"exportTiled":false,
        "simplifiedExport":false,"imageExportMode":"None","exportLevelBg":false,"pngFilePattern":null,
        "backupOnSave":false,"backupLimit":10,"backupRelPath":null,"levelNamePattern":"Level_%idx",
        "tutorialDesc":null,"customCommands":[],"flags":[],
        "defs":{{"layers":[],"entities":[],"tilesets":[],"enums":[],"externalEnums":[],"levelFields":[]}},
        "levels":[],"worlds":[],"dummyWorldIid":{world_iid}}}"#
    );
    text.lines().map(str::trim_start).chain(["\n"]).collect()
}

/// The definition of a layer. It still lacks its `uid`, its `doc` and its `gridSize`.
pub fn layer(identifier: &str, kind: LayerType, tileset_uid: Option<i32>) -> Value {
    let keys = json!({"identifier": identifier, "__type": kind, "type": kind, "tilesetDefUid": tileset_uid});
    filled(LAYER, keys)
}

/// The size and the picture of an entity's definition, and all the keys that no export varies.
pub fn entity(side: u32, picture: Option<TileRect>) -> Value {
    let (mode, fill) = if picture.is_some() { ("Tile", 0.0) } else { ("Ellipse", 1.0) };
    let keys = json!({
        "width": side, "height": side, "renderMode": mode, "fillOpacity": fill,
        "tileRect": picture, "tilesetId": picture.map(|it| it.tileset_uid),
    });
    filled(ENTITY, keys)
}

pub fn field(name: &str, kind: FieldType, uid: i32) -> Value {
    let (game_type, editor_type) = kind.names();
    let leads_elsewhere = name == "to" && kind == FieldType::Reference;
    let is_drawn = name == "links" || leads_elsewhere;
    let keys = json!({
        "identifier": name, "uid": uid, "__type": game_type, "type": editor_type,
        "isArray": game_type.starts_with("Array"),
        "editorDisplayMode": if is_drawn { "RefLinkBetweenCenters" } else { "Hidden" },
        "allowOutOfLevelRef": leads_elsewhere,
    });
    filled(FIELD, keys)
}

/// The definition of a tileset. It still lacks its `uid` and its `relPath`.
pub fn tileset(identifier: &str, sheet: &Sheet, custom_data: &Value) -> Value {
    let keys = json!({
        "identifier": identifier, "__cWid": sheet.columns, "__cHei": sheet.rows,
        "pxWid": sheet.picture.size.0, "pxHei": sheet.picture.size.1, "tileGridSize": sheet.sprite_size.0,
        "spacing": sheet.spacing.0, "padding": sheet.margin.0, "customData": custom_data,
    });
    filled(TILESET, keys)
}
