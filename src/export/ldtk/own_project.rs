//! A project of our own: an IntGrid, the tile layers, and a definition for each kind of entity.

use std::{collections::BTreeMap, io, ops::RangeFrom, path::Path, sync::Arc};

use super::{
    Output, Part,
    fields::{Datum, level_data, property_data, usual_data},
    iid,
    level::{Slot, World, tile},
    level_name, schema,
};
use crate::{
    art::{
        Orientation, Picture, Sheet, Sprite,
        ldtk::{IntGridValue, LayerType, TileRect},
    },
    engine::Level,
    export::{
        image_name,
        names::{UniqueNames, identifier},
    },
    grid::Cell,
    level::{Entity, EntityId, EntityKind, Map, Tile},
    params::{Property, words::capitalised},
    render::{ATLAS_LAYERS, tile_maps},
    tiling::{TileMap, Tiler},
};

const VERSION: &str = "1.5.3";
const FIRST_LEVEL_UID: i32 = 1;
const FIRST_TILESET_UID: i32 = 2;
const ENTITIES_UID: i32 = 3;
/// The uids of the two layers of a drawn atlas.
const ATLAS_UIDS: [i32; 2] = [5, 4];
const INT_GRID_UID: i32 = 6;
const LEVEL_FIELD_UIDS: RangeFrom<i32> = 190..;
/// All that has no uid of its own here takes one from this on.
const FREE_UIDS: RangeFrom<i32> = 200..;
/// The gap between two levels, in cells.
const GAP: u32 = 4;

/// Each kind of entity takes a block of ten uids: its own, then its usual fields'. Games refer to
/// them, so a kind's uid never changes.
fn entity_uid(kind: EntityKind) -> i32 {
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

pub fn with_levels(levels: &[&Level], path: &Path) -> io::Result<Output> {
    let maps = Vec::from_iter(levels.iter().map(|level| level.map()));
    let (mut tiles, is_drawn) = (tile_maps(&maps, false), Tiler::of(maps[0]).is_none());
    let sheets = without_swaps(&mut tiles);
    let (cell_size, mut uids) = (tiles[0].cell_size.0, FREE_UIDS);
    let tileset_uids =
        Vec::from_iter([FIRST_TILESET_UID].into_iter().chain(&mut uids).take(sheets.len()));
    let mut names = UniqueNames::default();
    let tilesets = Vec::from_iter(sheets.iter().enumerate().map(|(index, sheet)| {
        schema::TilesetDefinition {
            identifier: names.take(&capitalised(&identifier(&sheet.name, "tileset"))),
            uid: tileset_uids[index],
            rel_path: image_name(maps[0], path, &sheets, index),
            custom_data: maps[0]
                .tiles
                .all()
                .iter()
                .enumerate()
                .filter(|_| is_drawn)
                .map(custom_data)
                .collect(),
            ..tileset(sheet)
        }
    }));

    // An LDtk layer has one tileset, so each of ours becomes one for each sheet that it uses.
    let (mut painted, mut names) = (BTreeMap::new(), UniqueNames::without(["Entities", "Terrain"]));
    let mut layers = vec![schema::LayerDefinition {
        int_grid_values: int_grid_values(maps[0]),
        ..layer("Terrain".into(), LayerType::IntGrid, INT_GRID_UID, cell_size)
    }];
    for (index, ours) in tiles[0].layers.iter().enumerate() {
        let uses = |sheet| {
            tiles
                .iter()
                .flat_map(|it| it.layers[index].sprites.values())
                .flatten()
                .any(|it| usize::from(it.sheet) == sheet)
        };
        for sheet in (0..sheets.len()).filter(|&sheet| sheets.len() == 1 || uses(sheet)) {
            let fixed =
                ATLAS_LAYERS.into_iter().zip(ATLAS_UIDS).find(|it| is_drawn && it.0 == ours.name);
            let uid = fixed.map(|it| it.1).or_else(|| uids.next()).unwrap_or_default();
            let name = names.take(&capitalised(&identifier(&ours.name, "layer")));
            layers.push(schema::LayerDefinition {
                tileset_def_uid: Some(tileset_uids[sheet]),
                ..layer(name, LayerType::Tiles, uid, cell_size)
            });
            painted.insert(uid, (index, sheet));
        }
    }
    layers.push(layer("Entities".into(), LayerType::Entities, ENTITIES_UID, cell_size));
    layers.reverse();

    let picture = |kind| {
        let sprite = Tiler::of(maps[0])?.entity_sprite(&Entity::new(kind, Cell::default()))?;
        let ((x, y), tileset_uid) = (
            sheets[usize::from(sprite.sheet)].corner(sprite.number),
            tileset_uids[usize::from(sprite.sheet)],
        );
        Some(TileRect { tileset_uid, x, y, w: cell_size, h: cell_size })
    };
    let entities = EntityKind::all()
        .map(|kind| entity(kind, &maps, picture(kind), cell_size, &mut uids))
        .collect();
    let level_field =
        |((name, datum), uid): ((String, Datum), i32)| field(types(&name, &datum), name, uid);
    let level_fields =
        level_data(maps[0]).into_iter().zip(LEVEL_FIELD_UIDS).map(level_field).collect();
    let defs =
        schema::Definitions { layers, entities, tilesets, level_fields, ..Default::default() };
    let (background, world_iid) = (tiles[0].background.to_string(), iid(levels[0], Part::World));
    let definitions = &serde_json::from_value(serde_json::to_value(&defs)?)?;
    let world =
        World { definitions, iid: &world_iid, background: &background, cell_size, is_ours: true };

    let level_uids = [FIRST_LEVEL_UID].into_iter().chain(&mut uids);
    let made = levels.iter().zip(&tiles).enumerate().zip(level_uids).map(
        |((index, (level, tiles)), uid)| {
            let position = Some((index as i64 * i64::from((level.width() + GAP) * cell_size), 0));
            // Games load the one level of a drawn atlas by the name that it was released with.
            let identifier =
                if is_drawn && levels.len() == 1 { "Level_0".into() } else { level_name(level) };
            let slot = Slot { identifier, uid, position, depth: 0, fields: None };
            world.level(level, slot, |layer| match painted.get(&layer.layer_def_uid) {
                Some(&(index, sheet)) => paint(layer, tiles, index, (sheet, &sheets[sheet])),
                None => layer
                    .int_grid_csv
                    .iter_mut()
                    .zip(level.map().cells().values())
                    .for_each(|(value, tile)| *value = i32::from(tile.0) + 1),
            })
        },
    );
    let made = made.collect::<Result<Vec<_>, _>>()?;
    let project = schema::Project {
        iid: iid(levels[0], Part::Project),
        next_uid: uids.start,
        bg_color: background.clone(),
        default_level_bg_color: background.clone(),
        defs,
        levels: made,
        dummy_world_iid: world_iid.clone(),
        ..project(cell_size)
    };
    Ok(Output {
        files: vec![(path.into(), serde_json::to_string(&project)? + "\n")],
        sheets,
        warnings: Vec::new(),
    })
}

/// LDtk can mirror a tile but not turn it. So where a sprite has x and y swapped, its sheet gets a swapped
/// copy of every sprite below the originals, which keep their numbers. LDtk also has one margin and one
/// spacing for both ways, and counts a column that is cut short, so a sheet may be packed anew for that.
fn without_swaps(maps: &mut [TileMap]) -> Vec<Sheet> {
    let mut sheets = maps[0].sheets.clone();
    let mut is_doubled = vec![false; sheets.len()];
    let layers = maps.iter_mut().flat_map(|map| &mut map.layers);
    for sprite in layers.flat_map(|layer| layer.sprites.values_mut()).flatten() {
        if let [true, across, down] = sprite.orientation.flags() {
            let sheet = usize::from(sprite.sheet);
            is_doubled[sheet] = true;
            *sprite = Sprite { number: sprite.number + sheets[sheet].count(), ..*sprite }
                .oriented(Orientation::from_flags([false, across, down]));
        }
    }
    for (sheet, is_doubled) in sheets.iter_mut().zip(is_doubled) {
        let (side, (margin, spacing)) = (sheet.sprite_size.0, (sheet.margin, sheet.spacing));
        let columns = sheet.picture.size.0.saturating_sub(2 * margin.0).div_ceil(side + spacing.0);
        if is_doubled || margin.0 != margin.1 || spacing.0 != spacing.1 || columns != sheet.columns
        {
            *sheet = packed(sheet, is_doubled);
        }
    }
    sheets
}

fn packed(sheet: &Sheet, is_doubled: bool) -> Sheet {
    let side = sheet.sprite_size.0;
    let size = (sheet.columns * side, sheet.rows * side * (1 + u32::from(is_doubled)));
    let pixel = |index: u32| {
        let (x, y) = (index % size.0, index / size.0);
        let (left, top) = sheet.corner(y / side % sheet.rows * sheet.columns + x / side);
        let (x, y) = if y / side < sheet.rows { (x, y) } else { (y, x) };
        sheet.pixel(left + x % side, top + y % side)
    };
    let picture = Picture { size, pixels: (0..size.0 * size.1).map(pixel).collect() };
    Sheet {
        name: sheet.name.clone(),
        ..Sheet::cut(Arc::new(picture), sheet.sprite_size, (0, 0), (0, 0))
    }
}

fn paint(
    layer: &mut schema::Layer,
    tiles: &TileMap,
    index: usize,
    (number, sheet): (usize, &Sheet),
) {
    let (ours, side) = (&tiles.layers[index], layer.grid_size as i32);
    let grid = ours.sprites.grid();
    (layer.columns, layer.rows) = (grid.width as u32, grid.height as u32);
    (layer.px_offset_x, layer.px_offset_y) = ours.offset;
    (layer.total_offset_x, layer.total_offset_y) = ours.offset;
    layer.grid_tiles.extend(grid.cells().filter_map(|cell| {
        let sprite = ours.sprites[cell].filter(|it| usize::from(it.sheet) == number)?;
        Some(tile(
            sheet,
            sprite,
            [cell.x * side, cell.y * side],
            [cell.y * grid.width + cell.x],
            1.0,
        ))
    }));
}

fn project(cell_size: u32) -> schema::Project {
    schema::Project {
        header: schema::Header {
            file_type: "LDtk Project JSON",
            app: "LDtk",
            app_version: VERSION,
        },
        json_version: VERSION,
        identifier_style: "Free",
        world_layout: "Free",
        world_grid_width: 256,
        world_grid_height: 256,
        default_level_width: 256,
        default_level_height: 256,
        default_grid_size: cell_size,
        default_entity_width: cell_size,
        default_entity_height: cell_size,
        image_export_mode: "None",
        backup_limit: 10,
        level_name_pattern: "Level_%idx",
        ..Default::default()
    }
}

fn tileset(sheet: &Sheet) -> schema::TilesetDefinition {
    schema::TilesetDefinition {
        columns: sheet.columns,
        rows: sheet.rows,
        px_wid: sheet.picture.size.0,
        px_hei: sheet.picture.size.1,
        tile_grid_size: sheet.sprite_size.0,
        spacing: sheet.spacing.0,
        padding: sheet.margin.0,
        ..Default::default()
    }
}

/// A tile's name and, on a second line, the item that it needs.
fn custom_data((tile_id, tile): (usize, &Tile)) -> schema::TileCustomData {
    let data =
        tile.needs().map_or(tile.name.clone(), |item| format!("{}\nneeds: {item}", tile.name));
    schema::TileCustomData { tile_id, data }
}

fn layer(identifier: String, kind: LayerType, uid: i32, grid_size: u32) -> schema::LayerDefinition {
    schema::LayerDefinition {
        game_type: kind,
        identifier,
        kind,
        uid,
        grid_size,
        display_opacity: 1.0,
        inactive_opacity: 1.0,
        can_select_when_inactive: true,
        render_in_world_view: true,
        ..Default::default()
    }
}

fn int_grid_values(map: &Map) -> Vec<IntGridValue> {
    let mut names = UniqueNames::default();
    let value = |(value, tile): (i32, &Tile)| IntGridValue {
        value,
        identifier: Some(names.take(&identifier(&tile.name, "tile"))),
        color: tile.colour.to_string(),
        ..Default::default()
    };
    (1..).zip(map.tiles.all()).map(value).collect()
}

/// A field's type as games read it, and as the editor names it.
type Types = (&'static str, &'static str);

fn field((game_type, editor_type): Types, name: String, uid: i32) -> schema::FieldDefinition {
    schema::FieldDefinition {
        editor_display_mode: if name == "links" { "RefLinkBetweenCenters" } else { "Hidden" },
        identifier: name,
        game_type,
        uid,
        editor_type,
        is_array: game_type.starts_with("Array"),
        can_be_null: true,
        editor_display_scale: 1,
        editor_display_pos: "Above",
        editor_link_style: "CurvedArrow",
        allowed_refs: "Any",
        ..Default::default()
    }
}

/// The type of field that holds a value.
fn types(name: &str, datum: &Datum) -> Types {
    match datum {
        Datum::References(_) => ("Array<EntityRef>", "F_EntityRef"),
        Datum::Reference(_) => ("EntityRef", "F_EntityRef"),
        Datum::Cells(_) => ("Array<Point>", "F_Point"),
        Datum::Plain(Property::Flag(_)) => ("Bool", "F_Bool"),
        Datum::Plain(Property::Whole(number)) if i32::try_from(*number).is_ok() => ("Int", "F_Int"),
        Datum::Plain(Property::Real(_)) => ("Float", "F_Float"),
        // The editor escapes a backslash or a line break anew at each save, except in this type.
        Datum::Plain(it)
            if ["properties", "tiles"].contains(&name) || it.to_string().contains(['\\', '\n']) =>
        {
            ("String", "F_Text")
        }
        Datum::Plain(_) => ("String", "F_String"),
    }
}

/// A kind's definition, with a field for each property that one of its entities has.
fn entity(
    kind: EntityKind,
    maps: &[&Map],
    tile_rect: Option<TileRect>,
    side: u32,
    uids: &mut RangeFrom<i32>,
) -> schema::EntityDefinition {
    let example = Entity {
        door: kind.has_door().then_some(EntityId::new(0)),
        ..Entity::new(kind, Cell::default())
    };
    let usual = usual_data(maps[0], &example);
    let mut fields =
        Vec::from_iter(usual.iter().map(|(name, datum)| (name.clone(), types(name, datum))));
    for (map, entity) in maps.iter().flat_map(|map| map.of_kind(kind).map(move |it| (map, it))) {
        for (name, datum) in
            usual_data(map, entity).into_iter().chain(property_data(map, entity, &usual))
        {
            let new = types(&name, &datum);
            match fields.iter_mut().find(|it| it.0 == name) {
                None => fields.push((name, new)),
                Some((_, old)) if *old == new => {}
                Some((_, old)) if [old.0, new.0].iter().all(|it| ["Int", "Float"].contains(it)) => {
                    *old = ("Float", "F_Float")
                }
                Some((_, old)) => *old = ("String", "F_Text"),
            }
        }
    }
    let field_uids = (entity_uid(kind) + 1..).take(usual.len()).chain(uids);
    let define =
        |(index, ((name, types), uid)): (usize, ((String, Types), i32))| schema::FieldDefinition {
            can_be_null: types.0 != "Bool" || index >= usual.len(),
            ..field(types, name, uid)
        };
    schema::EntityDefinition {
        identifier: capitalised(kind.name()),
        uid: entity_uid(kind),
        width: side,
        height: side,
        tile_opacity: 1.0,
        fill_opacity: if tile_rect.is_some() { 0.0 } else { 1.0 },
        line_opacity: 1.0,
        color: example.colour.to_string(),
        render_mode: if tile_rect.is_some() { "Tile" } else { "Ellipse" },
        show_name: true,
        tileset_id: tile_rect.map(|it| it.tileset_uid),
        tile_render_mode: "Cover",
        tile_rect,
        limit_scope: "PerLayer",
        limit_behavior: "DiscardOldOnes",
        field_defs: fields.into_iter().zip(field_uids).enumerate().map(define).collect(),
        ..Default::default()
    }
}
