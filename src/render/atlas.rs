//! Draws the built-in look into a tileset image, so that tile engines can show levels that have no
//! tileset of their own.

use std::{collections::BTreeMap, sync::Arc};

use super::{Overlays, Raster, Scene, ground::WallArt};
use crate::{
    art::{Orientation, Picture, Sheet, Sprite},
    grid::{Bounds, Cell, Grid, GridKind, Layer, Point},
    level::{Entity, Map, TileId},
    tiling::{TileLayer, TileMap, Tiler, square_walls::Blob, wall_masks},
};

const COLUMNS: u32 = 16;
/// The layers of a map with a drawn atlas: the number of each cell's tile, and what lies over that.
pub const ATLAS_LAYERS: [&str; 2] = ["tiles", "walls"];

/// The tile layers of a map. In a drawn atlas, a hex wall piece gets one picture if the engine can turn
/// it by 60°, or else one for each orientation.
pub fn tile_map(map: &Map, can_turn_hexes: bool) -> TileMap {
    match Tiler::of(map) {
        Some(tiler) => tiler.tile_map(),
        None => Atlas::of(map, can_turn_hexes).tile_map(map),
    }
}

/// The width and height of a cell in a map's tile layers, in pixels.
pub fn cell_size(map: &Map) -> (u32, u32) {
    Tiler::of(map).map_or(drawn_size(map.grid), |tiler| tiler.cell_size)
}

/// A piece of wall, with its orientation if each of those needs a picture of its own.
type WallKey = (WallArt, Option<Orientation>);

/// The built-in look as a sheet: the tiles in order, then the wall pieces, then any entity sprites.
pub struct Atlas {
    sheet: Sheet,
    /// Each piece's number, and the orientation in which it was drawn.
    walls: BTreeMap<WallKey, (u32, Orientation)>,
    can_turn_hexes: bool,
}

impl Atlas {
    /// An atlas with the wall pieces that a map uses.
    fn of(map: &Map, can_turn_hexes: bool) -> Self {
        let overlays = Overlays::default();
        let scene = Scene::new(map, None, &overlays);
        let pieces = map.grid.cells().filter_map(|cell| Some((scene.wall_art(cell)?, cell)));
        Self::drawn(&scene, pieces, can_turn_hexes)
    }

    /// An atlas with every wall piece of a square grid, which serves all the levels of a map's project.
    pub fn complete(map: &Map) -> Self {
        let overlays = Overlays::default();
        let scene = Scene::new(map, None, &overlays);
        let blobs = wall_masks(map.grid).into_iter().map(|mask| WallArt::Square(Blob(mask)));
        let art = scene.repacked.iter().map(|it| it.art);
        let sprites = art.flat_map(|art| {
            art.walls.iter().map(|it| it.sprite).chain(art.tiles.iter().map(|it| it.sprite))
        });
        let pieces = blobs.chain(sprites.map(WallArt::Sprite));
        Self::drawn(
            &scene,
            pieces.map(|art| ((art, Orientation::default()), Cell::default())),
            false,
        )
    }

    /// Each piece comes with a cell that shows it. On a square grid any cell will do.
    fn drawn(
        scene: &Scene,
        pieces: impl Iterator<Item = ((WallArt, Orientation), Cell)>,
        can_turn_hexes: bool,
    ) -> Self {
        let (mut walls, mut examples) = (BTreeMap::new(), Vec::new());
        for ((art, orientation), cell) in pieces {
            walls.entry((art, (!can_turn_hexes).then_some(orientation))).or_insert_with(|| {
                examples.push((art, cell));
                ((scene.map.tiles.all().len() + examples.len() - 1) as u32, orientation)
            });
        }
        Self { sheet: drawn_sheet(scene, &examples), walls, can_turn_hexes }
    }

    pub fn tile_map(&self, map: &Map) -> TileMap {
        let overlays = Overlays::default();
        let scene = Scene::new(map, None, &overlays);
        let walls = Layer::from_fn(map.grid, |cell| {
            let (art, wanted) = scene.wall_art(cell)?;
            let &(number, drawn) =
                self.walls.get(&(art, (!self.can_turn_hexes).then_some(wanted)))?;
            // The picture is of the first cell with this piece, so the flip and the turns are
            // relative to that cell's.
            let is_flipped = wanted.is_flipped != drawn.is_flipped;
            let turns = (wanted.turns + if is_flipped { drawn.turns } else { 6 - drawn.turns }) % 6;
            Some(Sprite::numbered(number).oriented(Orientation { is_flipped, turns }))
        });
        let entity_picture = |entity: &Entity| {
            let (repacked, (_, sprite)) =
                scene.repacked.as_ref().zip(scene.entity_sprite(entity))?;
            let index = repacked.art.entities.iter().position(|it| it.sprite == sprite.number)?;
            Some(Sprite::numbered((map.tiles.all().len() + self.walls.len() + index) as u32))
        };
        let numbers = map.cells().map(|tile| Some(Sprite::numbered(tile.0.into())));
        let layer = |(name, sprites): (&str, _)| TileLayer {
            name: name.into(),
            offset: (0, 0),
            opacity: 1.0,
            sprites,
        };
        TileMap {
            cell_size: self.sheet.sprite_size,
            background: scene.background(),
            sheets: vec![self.sheet.clone()],
            layers: ATLAS_LAYERS.into_iter().zip([numbers, walls]).map(layer).collect(),
            entities: map.entities().iter().map(entity_picture).collect(),
        }
    }
}

/// The width and height of one picture. Tiled, Godot and Phaser agree on hexes of this size.
fn drawn_size(grid: Grid) -> (u32, u32) {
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

/// `examples` holds each wall piece, and a cell that shows it.
fn drawn_sheet(scene: &Scene, examples: &[(WallArt, Cell)]) -> Sheet {
    let (grid, tiles) = (scene.map.grid, scene.map.tiles.all().len());
    let entities = scene.repacked.as_ref().map_or(&[][..], |it| &it.art.entities);
    let ((width, height), count) = (drawn_size(grid), tiles + examples.len() + entities.len());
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
            (Some(&(art, cell)), _) => scene.draw_wall_piece(&mut raster, art, cell),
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
