//! The TileSet of an exported scene: the designer's, or one that is made from the sheets.

use std::io::{self, Write};

use super::{IMAGE_ID, SceneWriter, collision::Solidity, dictionary, polygon};
use crate::{
    art::{Sheet, godot::origin_or_offset},
    escape::for_godot,
    grid::GridKind,
    level::{Slope, Tile},
};

/// The custom data that says what a cell is, with Godot's numbers for String, bool, Dictionary, int
/// and float.
const CUSTOM_DATA: [(&str, u8); 12] = [
    ("name", 4),
    ("climbable", 1),
    ("properties", 27),
    ("needs", 4),
    ("walkable", 1),
    ("step_damage", 2),
    ("step_turns", 2),
    ("deadly", 1),
    ("platform", 1),
    ("slope", 4),
    ("spring", 3),
    ("liquid", 1),
];

impl SceneWriter<'_> {
    /// Writes what the TileSet needs in the scene, and returns the value that refers to it.
    pub(super) fn write_tile_set(&self, output: &mut dyn Write) -> io::Result<String> {
        match self.theirs.map(|(resource, ..)| &resource.copy) {
            Some(None) => return Ok("ExtResource(\"levelloom_tile_set\")".into()),
            Some(Some(copy)) => {
                writeln!(output, "\n{}", copy.sections.trim_end())?;
                return Ok(format!("SubResource({})", for_godot(&copy.id)));
            }
            None => {}
        }
        let (grid, sheets) = (self.map.grid, self.tiles.tile_sheets());
        sheets
            .iter()
            .enumerate()
            .try_for_each(|(index, it)| self.write_atlas(index, it, output))?;
        writeln!(output, "\n[sub_resource type=\"TileSet\" id=\"set\"]")?;
        if grid.is_hex() {
            writeln!(
                output,
                "tile_shape = 3\ntile_offset_axis = {}",
                u8::from(grid.kind == GridKind::HexFlat)
            )?;
        }
        writeln!(output, "tile_size = Vector2i{:?}", self.tiles.cell_size)?;
        if self.tiles.has_diagram {
            writeln!(output, "physics_layer_0/collision_layer = 1")?;
            write_custom_data_layers(output)?;
        }
        (0..sheets.len()).try_for_each(|index| {
            writeln!(output, "sources/{index} = SubResource(\"atlas_{index}\")")
        })?;
        Ok("SubResource(\"set\")".into())
    }

    /// Writes a TileSet that has no picture, and a tile for each of the level's, in one row. Returns the
    /// value that refers to it.
    pub(super) fn write_cells_set(&self, output: &mut dyn Write) -> io::Result<String> {
        let (tiles, size @ (width, height)) = (self.map.tiles.all(), self.tiles.cell_size);
        writeln!(output, "\n[sub_resource type=\"PlaceholderTexture2D\" id=\"levelloom_blank\"]")?;
        writeln!(output, "size = Vector2({}, {height})", tiles.len() as u32 * width)?;
        writeln!(output, "\n[sub_resource type=\"TileSetAtlasSource\" id=\"levelloom_tiles\"]")?;
        writeln!(output, "texture = SubResource(\"levelloom_blank\")")?;
        writeln!(output, "texture_region_size = Vector2i{size:?}\nuse_texture_padding = false")?;
        for (column, tile) in tiles.iter().enumerate() {
            writeln!(output, "{column}:0/0 = 0")?;
            write_custom_data(&format!("{column}:0/0"), tile, output)?;
        }
        writeln!(output, "\n[sub_resource type=\"TileSet\" id=\"levelloom_cells\"]")?;
        writeln!(output, "tile_size = Vector2i{size:?}")?;
        write_custom_data_layers(output)?;
        writeln!(output, "sources/0 = SubResource(\"levelloom_tiles\")")?;
        Ok("SubResource(\"levelloom_cells\")".into())
    }

    fn write_atlas(&self, index: usize, sheet: &Sheet, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{index}\"]")?;
        writeln!(output, "texture = ExtResource(\"{IMAGE_ID}{index}\")")?;
        writeln!(
            output,
            "margins = Vector2i{:?}\nseparation = Vector2i{:?}",
            sheet.margin, sheet.spacing
        )?;
        writeln!(output, "texture_region_size = Vector2i{:?}", sheet.sprite_size)?;
        let origin = origin_or_offset(self.tiles.cell_size, sheet.sprite_size, sheet.offset);
        let tiles = if self.tiles.has_diagram && index == 0 { self.map.tiles.all() } else { &[] };
        for number in 0..sheet.count() {
            let (column, row) = sheet.column_and_row(number);
            let key = format!("{column}:{row}/0");
            writeln!(output, "{key} = 0")?;
            if origin != (0, 0) {
                writeln!(output, "{key}/texture_origin = Vector2i{origin:?}")?;
            }
            if let Some(tile) = tiles.get(number as usize) {
                self.write_tile_data(&key, tile, output)?;
            }
        }
        Ok(())
    }

    fn write_tile_data(&self, key: &str, tile: &Tile, output: &mut dyn Write) -> io::Result<()> {
        let solidity = Solidity::of(tile, self.map);
        if solidity != Solidity::Open {
            let key = format!("{key}/physics_layer_0/polygon_0");
            writeln!(output, "{key}/points = {}", polygon(self.outline(solidity)))?;
            if solidity == Solidity::OneWay {
                writeln!(output, "{key}/one_way = true")?;
            }
        }
        write_custom_data(key, tile, output)
    }
}

fn write_custom_data_layers(output: &mut dyn Write) -> io::Result<()> {
    for (layer, (name, variant)) in CUSTOM_DATA.into_iter().enumerate() {
        writeln!(output, "custom_data_layer_{layer}/name = \"{name}\"")?;
        writeln!(output, "custom_data_layer_{layer}/type = {variant}")?;
    }
    Ok(())
}

fn write_custom_data(key: &str, tile: &Tile, output: &mut dyn Write) -> io::Result<()> {
    let values: [String; CUSTOM_DATA.len()] = [
        for_godot(&tile.name),
        tile.climbable.to_string(),
        dictionary(&tile.exported_properties()),
        for_godot(tile.needs().unwrap_or_default()),
        tile.walkable.to_string(),
        tile.step_damage.to_string(),
        tile.step_turns.to_string(),
        tile.deadly.to_string(),
        tile.platform.to_string(),
        for_godot(tile.slope.map_or("", Slope::name)),
        format!("{:?}", tile.spring),
        tile.liquid.to_string(),
    ];
    values
        .iter()
        .enumerate()
        .try_for_each(|(layer, it)| writeln!(output, "{key}/custom_data_{layer} = {it}"))
}
