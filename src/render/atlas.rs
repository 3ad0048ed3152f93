//! A level as a tileset image and two layers of references into it, for tile-based engines.

use std::collections::BTreeMap;

use super::{Overlays, Raster, Scene, ground::WallArt, sprites::Sprite};
use crate::{
    grid::{Cell, Grid, GridKind, Layer, Point},
    level::{Entity, Map, TileId},
};

const COLUMNS: u32 = 16;

/// A picture of the atlas, flipped about the axis through a cell's side 0 and then turned
/// clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub picture: u32,
    pub is_flipped: bool,
    pub turns: u8,
}

/// A tileset image for one level. Its pictures are the level's tiles in order, then the wall pieces
/// in use, then any entity sprites.
pub struct TileAtlas<'a> {
    map: &'a Map,
    /// For each wall piece, a cell that shows it.
    examples: Vec<Cell>,
    pub walls: Layer<Option<Placed>>,
}

impl<'a> TileAtlas<'a> {
    /// Builds a map's atlas. A hex wall piece gets one picture if the engine can turn it by 60°, or
    /// else one for each orientation.
    pub fn of(map: &'a Map, can_turn_hexes: bool) -> Self {
        let overlays = Overlays::default();
        let (scene, mut examples, mut known) =
            (Scene::new(map, None, &overlays), Vec::new(), BTreeMap::new());
        let walls = Layer::from_fn(map.grid, |cell| {
            let (art, is_flipped, turns): (WallArt, bool, u8) = scene.wall_art(cell)?;
            let key = (art, (!can_turn_hexes).then_some((is_flipped, turns)));
            let &mut (picture, was_flipped, was_turned) = known.entry(key).or_insert_with(|| {
                examples.push(cell);
                ((map.tiles.all().len() + examples.len() - 1) as u32, is_flipped, turns)
            });
            // The picture is of the first cell with this piece, so the flip and the turns are
            // relative to that cell's.
            let is_flipped = is_flipped != was_flipped;
            let turns = (turns + if is_flipped { was_turned } else { 6 - was_turned }) % 6;
            Some(Placed { picture, is_flipped, turns })
        });
        Self { map, examples, walls }
    }

    /// The width and height of one picture. Tiled, Godot and Phaser agree on hexes of this size.
    pub fn cell_size(grid: Grid) -> (u32, u32) {
        match grid.kind {
            GridKind::Square => (32, 32),
            GridKind::HexPointy => (28, 32),
            GridKind::HexFlat => (32, 28),
        }
    }

    /// Where a point of the plane lies in the engine's pixels.
    pub fn in_pixels(grid: Grid, point: Point) -> Point {
        let (width, height) = Self::cell_size(grid);
        let scale = Raster::scale(grid, width.min(height));
        let rounded = |pixels: f32| (pixels * 4.0).round() / 4.0;
        Point::new(rounded(point.x * scale.x), rounded(point.y * scale.y))
    }

    pub fn picture_count(&self) -> u32 {
        self.first_entity_picture()
            + self.map.tiles.art.as_ref().map_or(0, |art| art.entities.len() as u32)
    }

    fn first_entity_picture(&self) -> u32 {
        (self.map.tiles.all().len() + self.examples.len()) as u32
    }

    pub fn entity_picture(&self, entity: &Entity) -> Option<u32> {
        let art = self.map.tiles.art.as_ref()?;
        let sprite = art.entity_sprite(entity)?;
        Some(
            self.first_entity_picture()
                + art.entities.iter().position(|entry| entry.sprite == sprite)? as u32,
        )
    }

    pub fn columns_and_rows(&self) -> (u32, u32) {
        (COLUMNS, self.picture_count().div_ceil(COLUMNS))
    }

    /// A picture's column and row.
    pub fn column_and_row(picture: u32) -> (u32, u32) {
        (picture % COLUMNS, picture / COLUMNS)
    }

    pub fn image_size(&self) -> (u32, u32) {
        let ((columns, rows), (width, height)) =
            (self.columns_and_rows(), Self::cell_size(self.map.grid));
        (columns * width, rows * height)
    }

    /// Red, green, blue and opacity for each pixel of the image, row by row.
    pub fn rgba(&self) -> Vec<u8> {
        let (grid, overlays) = (self.map.grid, Overlays::default());
        let scene = Scene::new(self.map, None, &overlays);
        let ((width, height), (image_width, image_height)) =
            (Self::cell_size(grid), self.image_size());
        let mut image = vec![0; (4 * image_width * image_height) as usize];
        for picture in 0..self.picture_count() {
            let example = (picture as usize)
                .checked_sub(self.map.tiles.all().len())
                .and_then(|wall| self.examples.get(wall).copied());
            let centre = grid.centre(example.unwrap_or_default());
            let corner =
                Self::in_pixels(grid, centre) - Point::new(width as f32, height as f32) * 0.5;
            let mut raster =
                Raster::new((width, height), Raster::scale(grid, width.min(height)), corner);
            match (
                example,
                picture.checked_sub(self.first_entity_picture()).zip(self.map.tiles.art.as_ref()),
            ) {
                (Some(cell), _) => scene.draw_wall_piece(&mut raster, cell),
                (None, Some((index, art))) => Sprite::upright(art.entities[index as usize].sprite)
                    .draw(&mut raster, art, grid, centre, 1.0),
                (None, None) => scene.draw_plain_tile(&mut raster, TileId(picture as u8), centre),
            }
            let (column, row) = Self::column_and_row(picture);
            for (y, pixels) in (row * height..).zip(raster.rgba().chunks(4 * width as usize)) {
                image[(4 * (y * image_width + column * width)) as usize..][..pixels.len()]
                    .copy_from_slice(pixels);
            }
        }
        image
    }
}
