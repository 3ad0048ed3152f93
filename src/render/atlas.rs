//! Draws the built-in look into a tileset image, so that tile engines can show levels that have no
//! tileset of their own.

use std::{collections::BTreeMap, sync::Arc};

use super::{Overlays, Raster, Scene};
use crate::{
    art::{Orientation, Picture, Sheet, Sprite},
    grid::{Bounds, Cell, Grid, GridKind, Layer, Point},
    level::{Entity, Map, TileId},
    tiling::{TileLayer, TileMap, Tiler},
};

const COLUMNS: u32 = 16;
/// The layers of a map with a drawn atlas: the number of each cell's tile, and what lies over that.
pub const ATLAS_LAYERS: [&str; 2] = ["tiles", "walls"];

/// The tile layers of some levels of one project, which all share their sheets. In a drawn atlas, a hex
/// wall piece gets one picture if the engine can turn it by 60°, or else one for each orientation.
pub fn tile_maps(maps: &[&Map], can_turn_hexes: bool) -> Vec<TileMap> {
    let tiled = maps.iter().map(|map| Some(Tiler::of(map)?.tile_map())).collect::<Option<_>>();
    tiled.unwrap_or_else(|| with_drawn_atlas(maps, can_turn_hexes))
}

/// The atlas holds the tiles in order, then the wall pieces in use, then any entity sprites.
fn with_drawn_atlas(maps: &[&Map], can_turn_hexes: bool) -> Vec<TileMap> {
    let overlays = Overlays::default();
    let scenes = Vec::from_iter(maps.iter().map(|map| Scene::new(map, None, &overlays)));
    let (tiles, mut examples, mut known) = (maps[0].tiles.all().len(), Vec::new(), BTreeMap::new());
    let walls = Vec::from_iter(scenes.iter().map(|scene| {
        Layer::from_fn(scene.map.grid, |cell| {
            let (art, is_flipped, turns) = scene.wall_art(cell)?;
            let key = (art, (!can_turn_hexes).then_some((is_flipped, turns)));
            let &mut (number, was_flipped, was_turned) = known.entry(key).or_insert_with(|| {
                examples.push((scene, cell));
                ((tiles + examples.len() - 1) as u32, is_flipped, turns)
            });
            // The picture is of the first cell with this piece, so the flip and the turns are
            // relative to that cell's.
            let is_flipped = is_flipped != was_flipped;
            let turns = (turns + if is_flipped { was_turned } else { 6 - was_turned }) % 6;
            Some(Sprite::numbered(number).oriented(Orientation { is_flipped, turns }))
        })
    }));
    let sheet = drawn_sheet(&scenes[0], &examples);
    let tile_map = |(scene, walls): (&Scene, _)| {
        let entity_picture = |entity: &Entity| {
            let (repacked, (_, sprite)) =
                scene.repacked.as_ref().zip(scene.entity_sprite(entity))?;
            let index = repacked.art.entities.iter().position(|it| it.sprite == sprite.number)?;
            Some(Sprite::numbered((tiles + examples.len() + index) as u32))
        };
        let numbers = scene.map.cells().map(|tile| Some(Sprite::numbered(tile.0.into())));
        let layer = |(name, sprites): (&str, _)| TileLayer {
            name: name.into(),
            offset: (0, 0),
            opacity: 1.0,
            sprites,
        };
        TileMap {
            cell_size: sheet.sprite_size,
            background: scene.background(),
            sheets: vec![sheet.clone()],
            layers: ATLAS_LAYERS.into_iter().zip([numbers, walls]).map(layer).collect(),
            entities: scene.map.entities().iter().map(entity_picture).collect(),
        }
    };
    scenes.iter().zip(walls).map(tile_map).collect()
}

/// The width and height of one picture. Tiled, Godot and Phaser agree on hexes of this size.
fn cell_size(grid: Grid) -> (u32, u32) {
    match grid.kind {
        GridKind::Square => (32, 32),
        GridKind::HexPointy => (28, 32),
        GridKind::HexFlat => (32, 28),
    }
}

impl TileMap {
    /// Where a point of the plane lies in the engine's pixels.
    pub(crate) fn in_pixels(&self, grid: Grid, point: Point) -> Point {
        in_pixels(grid, self.cell_size, point)
    }

    /// The top-left corner and the size of the box round some cells, in the engine's pixels.
    pub(crate) fn rectangle(&self, grid: Grid, Bounds { min, max }: Bounds) -> (Point, Point) {
        let cell = Point::new(self.cell_size.0 as f32, self.cell_size.1 as f32);
        let [min, max] = [min, max].map(|corner| self.in_pixels(grid, grid.centre(corner)));
        (min - cell * 0.5, max - min + cell)
    }
}

fn in_pixels(grid: Grid, (width, height): (u32, u32), point: Point) -> Point {
    let scale = match grid.is_hex() {
        true => Raster::scale(grid, width.min(height)),
        false => Point::new(width as f32, height as f32),
    };
    let rounded = |pixels: f32| (pixels * 4.0).round() / 4.0;
    Point::new(rounded(point.x * scale.x), rounded(point.y * scale.y))
}

/// `examples` holds a cell that shows each wall piece.
fn drawn_sheet(scene: &Scene, examples: &[(&Scene, Cell)]) -> Sheet {
    let (grid, tiles) = (scene.map.grid, scene.map.tiles.all().len());
    let entities = scene.repacked.as_ref().map_or(&[][..], |it| &it.art.entities);
    let ((width, height), count) = (cell_size(grid), tiles + examples.len() + entities.len());
    let size = (COLUMNS * width, (count as u32).div_ceil(COLUMNS) * height);
    let mut pixels = vec![[0; 4]; (size.0 * size.1) as usize];
    for number in 0..count {
        let example = number.checked_sub(tiles).and_then(|wall| examples.get(wall));
        let centre = grid.centre(example.map_or(Cell::default(), |it| it.1));
        let corner = in_pixels(grid, (width, height), centre)
            - Point::new(width as f32, height as f32) * 0.5;
        let mut raster =
            Raster::new((width, height), Raster::scale(grid, width.min(height)), corner);
        match (example, number.checked_sub(tiles + examples.len())) {
            (Some(&(scene, cell)), _) => scene.draw_wall_piece(&mut raster, cell),
            (None, Some(index)) => {
                scene.draw_sprite(
                    &mut raster,
                    Some(Sprite::numbered(entities[index].sprite)),
                    centre,
                );
            }
            (None, None) => scene.draw_plain_tile(&mut raster, TileId(number as u8), centre),
        }
        let (column, row) = (number as u32 % COLUMNS, number as u32 / COLUMNS);
        for (y, drawn) in (row * height..).zip(raster.rgba().as_chunks().0.chunks(width as usize)) {
            pixels[(y * size.0 + column * width) as usize..][..drawn.len()].copy_from_slice(drawn);
        }
    }
    Sheet::cut(Arc::new(Picture { size, pixels }), (width, height), (0, 0), (0, 0))
}
