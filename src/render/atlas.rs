//! A level's layers of sprites, as tile engines get them. Where the level shows the diagram, the
//! diagram is drawn into an *atlas*, which becomes the first sheet.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Overlays, Raster, Scene, draw_sprite,
    sprites::cell_box,
    walls::{WallPiece, WallShape},
};
use crate::{
    art::{LevelArt, Picture, Sheet, Sprite, SpriteOrientation, wall_masks},
    engine::Level,
    grid::{Bounds, Cell, Grid, GridKind, Layer, Point},
    level::{Map, TileId},
    tiling::{TileLayer, TileMap, Tiler},
};

const COLUMNS: u32 = 16;
/// The most pixels along a side of an atlas's sprites. It may have hundreds, so larger art is shrunk.
const LARGEST_CELL: u32 = 256;
/// The layers of the diagram: the number of each cell's tile, and the pieces of wall over those.
pub const ATLAS_LAYERS: [&str; 2] = ["tiles", "walls"];

/// Which of the diagram's pieces of wall an atlas has.
#[derive(Clone, Copy, PartialEq)]
pub enum WallPictures {
    /// Those that the level uses, in each orientation that it uses.
    Used,
    /// Those that the level uses, each once, for an engine that can turn a hex by 60°.
    UsedAndTurned,
    /// Every piece of a square grid, so that all the levels of a project have the same atlas.
    All,
}

/// What one sprite of an atlas shows.
enum AtlasPicture {
    Tile(TileId),
    /// A piece of wall, and a cell that has it. On a square grid any cell will do.
    Wall(WallPiece, Cell),
    /// A sprite of the art that is turned on a hex, which few engines could do for themselves.
    Turned(Sprite),
}

impl Level {
    /// Autotiles the level in its project's tileset. A project with no art gets the diagram, cut into
    /// sprites. These are the layers of an export for Tiled or Godot. A whole world has the layers of each
    /// art that its levels use.
    pub fn tile_map(&self) -> TileMap {
        let tiled = |art| tile_map(self.map(), art, WallPictures::Used);
        if self.art.levels.is_empty() {
            return tiled(&self.art);
        }
        let (mut arts, mut sources) = (Vec::new(), Vec::new());
        for (bounds, art) in self.art.of_levels(self.map()) {
            let index = arts.iter().position(|&it| it == &art.settings).unwrap_or(arts.len());
            if index == arts.len() {
                arts.push(&art.settings);
                sources.push((tiled(art), Vec::new()));
            }
            sources[index].1.push(bounds);
        }
        TileMap::patched_from(self.map(), &sources)
    }
}

/// Whether a map's tile layers begin with the diagram's.
pub fn has_diagram(map: &Map, art: &LevelArt) -> bool {
    Tiler::of(map, art).is_none_or(|tiler| tiler.is_over_diagram)
}

/// The width and height of a cell in a map's tile layers, in pixels. On hex they are rounded up until
/// each row and column lies on a whole pixel, as Tiled needs.
pub fn cell_size(map: &Map, art: &LevelArt) -> (u32, u32) {
    let (usual, steps) = match map.grid.kind {
        GridKind::Square => ((32, 32), (1, 1)),
        GridKind::HexPointy => ((28, 32), (2, 4)),
        GridKind::HexFlat => ((32, 28), (4, 2)),
    };
    match Tiler::of(map, art) {
        None => usual,
        Some(Tiler { is_over_diagram: false, cell_size, .. }) => cell_size,
        Some(Tiler { cell_size: (width, height), .. }) => {
            let shrinkage = width.max(height).div_ceil(LARGEST_CELL);
            let fitted = |side: u32, step| side.div_ceil(shrinkage).next_multiple_of(step);
            (fitted(width, steps.0), fitted(height, steps.1))
        }
    }
}

pub fn tile_map(map: &Map, art: &LevelArt, walls: WallPictures) -> TileMap {
    let (mut tiles, pictures) = without_atlas(map, art, walls);
    if tiles.has_diagram {
        for sheet in tiles.sheets.iter_mut().filter(|it| it.sprite_size != tiles.cell_size) {
            *sheet = sheet.packed(tiles.cell_size, false);
        }
        tiles.sheets.insert(0, drawn_atlas(map, art, &pictures, tiles.cell_size));
    }
    tiles.join_blocks();
    tiles
}

/// The layers of [`tile_map`], without the work of drawing its atlas.
pub fn tile_layers(map: &Map, art: &LevelArt, walls: WallPictures) -> Vec<TileLayer> {
    without_atlas(map, art, walls).0.layers
}

/// A tile map that still lacks the sheet of its atlas, and the pictures for that sheet.
fn without_atlas(map: &Map, art: &LevelArt, walls: WallPictures) -> (TileMap, Vec<AtlasPicture>) {
    let (overlays, tiler) = (Overlays::default(), Tiler::of(map, art));
    let scene = Scene { tiler, ..Scene::new(map, None, &overlays) };
    let mut tiles = scene.tiler.as_ref().map_or_else(|| TileMap::blank(map), Tiler::tile_map);
    if !scene.has_diagram() {
        return (tiles, Vec::new());
    }
    let mut pictures =
        Vec::from_iter((0..map.tiles.all().len()).map(|id| AtlasPicture::Tile(TileId(id as u8))));
    let numbers = map.cells().map(|tile| Some(Sprite::numbered(tile.0.into())));
    let pieces = wall_layer(&scene, walls, &mut pictures);

    let mut turned = BTreeMap::new();
    let mut after_atlas = |sprite: Sprite| {
        if !map.grid.is_hex() || sprite.orientation == SpriteOrientation::default() {
            return Sprite { sheet: sprite.sheet + 1, ..sprite };
        }
        let new = || add(&mut pictures, AtlasPicture::Turned(sprite));
        *turned.entry((sprite.number, sprite.orientation)).or_insert_with(new)
    };
    for layer in &mut tiles.layers {
        layer.sprites =
            Layer::from_fn(layer.sprites.grid(), |cell| layer.sprites[cell].map(&mut after_atlas));
    }
    tiles
        .entities
        .iter_mut()
        .flatten()
        .for_each(|picture| picture.sprite = after_atlas(picture.sprite));
    let diagram = ATLAS_LAYERS.into_iter().zip([numbers, pieces]).map(|(name, sprites)| {
        TileLayer { name: name.into(), offset: (0, 0), opacity: 1.0, sprites }
    });
    tiles.layers.splice(..0, diagram);
    (TileMap { has_diagram: true, cell_size: cell_size(map, art), ..tiles }, pictures)
}

/// Adds a picture to an atlas, and returns its sprite.
fn add(pictures: &mut Vec<AtlasPicture>, picture: AtlasPicture) -> Sprite {
    pictures.push(picture);
    Sprite::numbered(pictures.len() as u32 - 1)
}

/// The diagram's piece of wall on each cell. Each new piece is added to `pictures`.
fn wall_layer(
    scene: &Scene,
    walls: WallPictures,
    pictures: &mut Vec<AtlasPicture>,
) -> Layer<Option<Sprite>> {
    if !scene.is_diagram(TileId::WALL) {
        return Layer::filled(scene.map.grid, None);
    }
    let mut known = BTreeMap::<(WallShape, SpriteOrientation), (Sprite, SpriteOrientation)>::new();
    let mut sprite_of = |cell, piece| {
        let (shape, wanted) = scene.wall_shape(cell, piece);
        let way = if walls == WallPictures::UsedAndTurned {
            SpriteOrientation::default()
        } else {
            wanted
        };
        let new = || (add(pictures, AtlasPicture::Wall(piece, cell)), wanted);
        let (sprite, drawn) = *known.entry((shape, way)).or_insert_with(new);
        // The picture is of the first cell with this shape, so the flip and the turns are relative to
        // that cell's.
        let is_flipped = wanted.is_flipped != drawn.is_flipped;
        let turns = (wanted.turns + if is_flipped { drawn.turns } else { 6 - drawn.turns }) % 6;
        sprite.oriented(SpriteOrientation { is_flipped, turns })
    };
    if walls == WallPictures::All {
        for mask in wall_masks(false) {
            sprite_of(Cell::default(), WallPiece::Square(mask));
        }
    }
    Layer::from_fn(scene.map.grid, |cell| Some(sprite_of(cell, scene.wall_piece(cell)?)))
}

fn drawn_atlas(map: &Map, art: &LevelArt, pictures: &[AtlasPicture], cell: (u32, u32)) -> Sheet {
    let (grid, overlays, (width, height)) = (map.grid, Overlays::default(), cell);
    let scene = Scene::new(map, None, &overlays).with_art(art);
    let size = (COLUMNS * width, (pictures.len() as u32).div_ceil(COLUMNS) * height);
    let mut atlas = Picture::transparent(size);
    for (number, picture) in (0..).zip(pictures) {
        let at = if let &AtlasPicture::Wall(_, at) = picture { at } else { Cell::default() };
        let centre = grid.centre(at);
        let corner = in_pixels(grid, cell, centre) - Point::new(width as f32, height as f32) * 0.5;
        let mut raster = Raster::new(cell, pixel_scale(grid, cell), corner);
        match *picture {
            AtlasPicture::Tile(tile) => scene.draw_plain_tile(&mut raster, tile, centre),
            AtlasPicture::Wall(piece, _) => {
                scene.draw_wall_ground(&mut raster, at, piece);
                scene.draw_wall(&mut raster, at, piece);
            }
            AtlasPicture::Turned(sprite) => {
                if let Some(tileset) = &art.tileset {
                    draw_sprite(&mut raster, tileset.sheet_of(sprite), sprite, grid, centre, 1.0);
                }
            }
        }
        let (left, top) = (number % COLUMNS * width, number / COLUMNS * height);
        for (y, row) in (top as usize..).zip(raster.rgba().as_chunks().0.chunks(width as usize)) {
            atlas.pixels[y * size.0 as usize + left as usize..][..row.len()].copy_from_slice(row);
        }
    }
    Sheet::cut(Arc::new(atlas), cell, (0, 0), (0, 0))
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

/// The pixels in one unit of the plane, across and down, where the box round a cell has this size.
fn pixel_scale(grid: Grid, (width, height): (u32, u32)) -> Point {
    let cell = cell_box(grid);
    Point::new(width as f32 / cell.x, height as f32 / cell.y)
}

fn in_pixels(grid: Grid, cell_size: (u32, u32), point: Point) -> Point {
    let (scale, rounded) =
        (pixel_scale(grid, cell_size), |pixels: f32| (pixels * 4.0).round() / 4.0);
    Point::new(rounded(point.x * scale.x), rounded(point.y * scale.y))
}
