//! A Godot 4 scene: two `TileMapLayer`s with their `TileSet`, and a marker for each entity.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    ExportJob,
    escape::quoted,
    records::{self, Setting},
};
use crate::{
    grid::{Cell, GridKind},
    level::{EntityId, EntityKind, Map},
    params::{Properties, Property, words::joined},
    render::TileAtlas,
};

pub fn write(job: &ExportJob, atlas: &TileAtlas, output: &mut dyn Write) -> io::Result<()> {
    let map = job.level.map();
    writeln!(output, "[gd_scene format=4]\n")?;
    writeln!(
        output,
        "[ext_resource type=\"Texture2D\" path={} id=\"1\"]\n",
        quoted(&job.tileset_name())
    )?;
    write_tile_set(map, atlas, output)?;
    writeln!(output, "\n[node name=\"Level\" type=\"Node2D\"]")?;
    writeln!(
        output,
        "metadata/name = {}\nmetadata/seed = \"{}\"",
        quoted(&job.level.name),
        job.level.seed
    )?;
    write_layer("Tiles", map, &|cell| Some(map.cells()[cell].0.into()), output)?;
    write_layer("Walls", map, &|cell| atlas.walls[cell].map(|placed| placed.picture), output)?;
    writeln!(output, "\n[node name=\"Entities\" type=\"Node2D\" parent=\".\"]")?;
    map.entities().keys().try_for_each(|id| {
        write_marker(map, id, output)?;
        let Some((column, row)) =
            atlas.entity_picture(&map.entities()[id]).map(TileAtlas::column_and_row)
        else {
            return Ok(());
        };
        let (width, height) = TileAtlas::cell_size(map.grid);
        writeln!(
            output,
            "\n[node name=\"Sprite\" type=\"Sprite2D\" parent=\"Entities/{}\"]",
            node_name(map, id)
        )?;
        writeln!(output, "texture = ExtResource(\"1\")\nregion_enabled = true")?;
        writeln!(
            output,
            "region_rect = Rect2({}, {}, {width}, {height})",
            column * width,
            row * height
        )
    })
}

/// An entity's node name, made from its kind and id, since a designer's name may contain characters
/// that a node's cannot.
fn node_name(map: &Map, id: EntityId) -> String {
    format!("{}_{id}", map.entities()[id].kind.name())
}

fn dictionary(properties: &Properties) -> String {
    let entry = |(name, value): (&String, &Property)| match value {
        Property::Text(text) => format!("{}: {}", quoted(name), quoted(text)),
        other => format!("{}: {other}", quoted(name)),
    };
    format!("{{{}}}", joined(properties.iter().map(entry), ", "))
}

fn write_tile_set(map: &Map, atlas: &TileAtlas, output: &mut dyn Write) -> io::Result<()> {
    let (width, height) = TileAtlas::cell_size(map.grid);
    writeln!(
        output,
        "[sub_resource type=\"TileSetAtlasSource\" id=\"atlas\"]\ntexture = ExtResource(\"1\")"
    )?;
    writeln!(output, "texture_region_size = Vector2i({width}, {height})")?;
    let corners = map.grid.outline().iter().map(|&corner| TileAtlas::in_pixels(map.grid, corner));
    let outline = joined(corners.flat_map(|corner| [corner.x, corner.y]), ", ");
    for picture in 0..atlas.picture_count() {
        let (column, row) = TileAtlas::column_and_row(picture);
        let key = format!("{column}:{row}/0");
        writeln!(output, "{key} = 0")?;
        let Some(tile) = map.tiles.all().get(picture as usize) else { continue };
        if !tile.walkable {
            writeln!(
                output,
                "{key}/physics_layer_0/polygon_0/points = PackedVector2Array({outline})"
            )?;
        }
        writeln!(output, "{key}/custom_data_0 = {}", quoted(&tile.name))?;
        writeln!(output, "{key}/custom_data_1 = {}", tile.climbable)?;
        writeln!(output, "{key}/custom_data_2 = {}", dictionary(&tile.properties))?;
        if let Some(item) = tile.needs() {
            writeln!(output, "{key}/custom_data_3 = {}", quoted(item))?;
        }
    }
    writeln!(output, "\n[sub_resource type=\"TileSet\" id=\"set\"]")?;
    if map.grid.is_hex() {
        writeln!(
            output,
            "tile_shape = 3\ntile_offset_axis = {}",
            u8::from(map.grid.kind == GridKind::HexFlat)
        )?;
    }
    writeln!(
        output,
        "tile_size = Vector2i({width}, {height})\nphysics_layer_0/collision_layer = 1"
    )?;
    // The numbers are Godot's for String, bool and Dictionary.
    for (layer, (name, variant)) in
        [("name", 4), ("climbable", 1), ("properties", 27), ("needs", 4)].into_iter().enumerate()
    {
        writeln!(
            output,
            "custom_data_layer_{layer}/name = \"{name}\"\ncustom_data_layer_{layer}/type = {variant}"
        )?;
    }
    writeln!(output, "sources/0 = SubResource(\"atlas\")")
}

fn write_layer(
    name: &str,
    map: &Map,
    picture: &dyn Fn(Cell) -> Option<u32>,
    output: &mut dyn Write,
) -> io::Result<()> {
    // A version, then for each cell: x, y, source, atlas column, atlas row and alternative.
    let mut bytes = vec![0, 0];
    for cell in map.grid.cells() {
        if let Some((column, row)) = picture(cell).map(TileAtlas::column_and_row) {
            bytes.extend(
                [cell.x as u16, cell.y as u16, 0, column as u16, row as u16, 0]
                    .map(u16::to_le_bytes)
                    .as_flattened(),
            );
        }
    }
    writeln!(output, "\n[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]")?;
    writeln!(
        output,
        "tile_map_data = PackedByteArray(\"{}\")\ntile_set = SubResource(\"set\")",
        BASE64_STANDARD.encode(bytes)
    )
}

fn write_marker(map: &Map, id: EntityId, output: &mut dyn Write) -> io::Result<()> {
    let entity = &map.entities()[id];
    let path = |&id: &EntityId| format!("NodePath(\"../{}\")", node_name(map, id));
    let at = TileAtlas::in_pixels(map.grid, map.grid.centre(entity.cell));
    writeln!(
        output,
        "\n[node name=\"{}\" type=\"Marker2D\" parent=\"Entities\"]",
        node_name(map, id)
    )?;
    writeln!(output, "position = Vector2({}, {})", at.x, at.y)?;
    writeln!(
        output,
        "metadata/kind = \"{}\"\nmetadata/name = {}",
        entity.kind.name(),
        quoted(&entity.name)
    )?;
    writeln!(output, "metadata/properties = {}", dictionary(&entity.properties))?;
    for (name, ids) in [("opened_by", &entity.opened_by), ("links", &entity.links)] {
        writeln!(output, "metadata/{name} = [{}]", joined(ids.iter().map(path), ", "))?;
    }
    for (name, setting) in records::settings(entity) {
        let value = match setting {
            Setting::Text(text) => quoted(text),
            Setting::Flag(flag) => flag.to_string(),
            Setting::Entity(id) => path(&id),
            Setting::Cells(cells) => {
                format!(
                    "[{}]",
                    joined(cells.iter().map(|(x, y)| format!("Vector2i({x}, {y})")), ", ")
                )
            }
        };
        writeln!(output, "metadata/{name} = {value}")?;
    }
    let key = entity.opened_by.first().filter(|_| entity.kind == EntityKind::Lock);
    key.map_or(Ok(()), |key| writeln!(output, "metadata/key = {}", path(key)))
}
