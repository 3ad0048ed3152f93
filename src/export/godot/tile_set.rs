//! The TileSet of an exported scene: the designer's, or one that is made from the sheets.

use std::io::{self, Write};

use super::{IMAGE_ID, SceneWriter, dictionary};
use crate::{
    art::Sheet, export::escape::for_godot, grid::GridKind, level::Tile, params::words::joined,
};

/// The custom data of a drawn atlas, with Godot's numbers for String, bool and Dictionary.
const CUSTOM_DATA: [(&str, u8); 4] =
    [("name", 4), ("climbable", 1), ("properties", 27), ("needs", 4)];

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
        let (grid, sheets) = (self.map.grid, &self.tiles.sheets);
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
        if self.is_drawn {
            writeln!(output, "physics_layer_0/collision_layer = 1")?;
            for (layer, (name, variant)) in CUSTOM_DATA.into_iter().enumerate() {
                writeln!(output, "custom_data_layer_{layer}/name = \"{name}\"")?;
                writeln!(output, "custom_data_layer_{layer}/type = {variant}")?;
            }
        }
        (0..sheets.len()).try_for_each(|index| {
            writeln!(output, "sources/{index} = SubResource(\"atlas_{index}\")")
        })?;
        Ok("SubResource(\"set\")".into())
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
        for number in 0..sheet.count() {
            let ((column, row), (left, top)) = (sheet.column_and_row(number), sheet.corner(number));
            // Godot refuses a tile that the image's edge cuts short, which LDtk allows.
            if left + sheet.sprite_size.0 > sheet.picture.size.0
                || top + sheet.sprite_size.1 > sheet.picture.size.1
            {
                continue;
            }
            let key = format!("{column}:{row}/0");
            writeln!(output, "{key} = 0")?;
            let tile = self.map.tiles.all().get(number as usize).filter(|_| self.is_drawn);
            tile.map_or(Ok(()), |tile| self.write_tile_data(&key, tile, output))?;
        }
        Ok(())
    }

    fn write_tile_data(&self, key: &str, tile: &Tile, output: &mut dyn Write) -> io::Result<()> {
        if !tile.walkable {
            let corners =
                self.map.grid.outline().iter().map(|&it| self.tiles.in_pixels(self.map.grid, it));
            let outline = joined(corners.flat_map(|corner| [corner.x, corner.y]), ", ");
            writeln!(
                output,
                "{key}/physics_layer_0/polygon_0/points = PackedVector2Array({outline})"
            )?;
        }
        writeln!(output, "{key}/custom_data_0 = {}", for_godot(&tile.name))?;
        writeln!(output, "{key}/custom_data_1 = {}", tile.climbable)?;
        writeln!(output, "{key}/custom_data_2 = {}", dictionary(&tile.exported_properties()))?;
        tile.needs()
            .map_or(Ok(()), |item| writeln!(output, "{key}/custom_data_3 = {}", for_godot(item)))
    }
}
