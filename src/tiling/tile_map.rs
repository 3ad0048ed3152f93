//! A level's sprites as tile engines hold them: in layers of at most one sprite for each cell.

use super::{EntityPicture, PlacedSprite, SpriteLayer, Tiler};
use crate::{
    art::{Sheet, Sprite},
    grid::{Bounds, Grid, Layer},
    level::{Map, PerEntity},
    params::{Colour, words::unused},
};

/// A layer of rules becomes no more layers than this. What would lie on top of those is left out.
const MOST_STACKED: usize = 64;

/// One layer of a [`TileMap`].
#[derive(Clone)]
pub struct TileLayer {
    pub(crate) name: String,
    pub(crate) offset: (i32, i32),
    pub(crate) opacity: f32,
    pub(crate) sprites: Layer<Option<Sprite>>,
}

impl TileLayer {
    /// Its name, which no other layer has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pixels by which it lies off the grid, across and down.
    pub fn offset(&self) -> (i32, i32) {
        self.offset
    }

    /// From 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// The column, the row and the sprite of each cell that has one, row by row. A layer that lies
    /// half a cell off the grid has one column and one row more than the level.
    pub fn sprites(&self) -> impl Iterator<Item = (u32, u32, Sprite)> {
        let cells = self.sprites.grid().cells();
        cells.filter_map(|cell| Some((cell.x as u32, cell.y as u32, self.sprites[cell]?)))
    }
}

/// A level's autotiled sprites.
#[derive(Clone)]
pub struct TileMap {
    pub(crate) cell_size: (u32, u32),
    pub(crate) background: Colour,
    /// Whether the first sheet is drawn from the diagram, and begins with a sprite for each tile.
    pub(crate) has_diagram: bool,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) layers: Vec<TileLayer>,
    /// The index of the first of the sheets that are made for the large pictures of entities.
    pub(crate) first_large: usize,
    pub(crate) entities: PerEntity<Option<EntityPicture>>,
}

impl TileMap {
    /// A tile map for a map with no art. It has no layers yet, and its cells no size.
    pub(crate) fn blank(map: &Map) -> Self {
        Self {
            cell_size: (0, 0),
            background: map.tiles.palette.rock,
            has_diagram: false,
            sheets: Vec::new(),
            layers: Vec::new(),
            first_large: 0,
            entities: map.entities().iter().map(|_| None).collect(),
        }
    }

    /// The width and height of a cell, in pixels.
    pub fn cell_size(&self) -> (u32, u32) {
        self.cell_size
    }

    /// The images that its sprites are cut from.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// From bottom to top.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }

    /// The sprite of the entity with this id, if the art has one. A picture of several cells is one sprite, of a
    /// sheet that is made for those of its size. Unturned, it is centred on the lower edge of the entity's cells.
    pub fn entity_sprite(&self, id: usize) -> Option<Sprite> {
        Some(self.entities.raw.get(id)?.as_ref()?.sprite)
    }

    /// The sheets that the layers draw from.
    pub(crate) fn tile_sheets(&self) -> &[Sheet] {
        &self.sheets[..self.first_large]
    }

    /// Makes one sprite of each picture that is a block of several, since an engine's object has one.
    pub(crate) fn join_blocks(&mut self) {
        self.first_large = self.sheets.len();
        let mut firsts: Vec<(_, Vec<u32>)> = Vec::new();
        for picture in self.entities.iter_mut().flatten().filter(|it| it.block != (1, 1)) {
            let key = (picture.sprite.sheet, std::mem::replace(&mut picture.block, (1, 1)));
            let index = firsts.iter().position(|it| it.0 == key).unwrap_or(firsts.len());
            // A sprite names its sheet in one byte. Past that, the first sprite of a block stands for it.
            let Ok(sheet) = u8::try_from(self.first_large + index) else { continue };
            if index == firsts.len() {
                firsts.push((key, Vec::new()));
            }
            let numbers = &mut firsts[index].1;
            let number =
                numbers.iter().position(|&it| it == picture.sprite.number).unwrap_or_else(|| {
                    numbers.push(picture.sprite.number);
                    numbers.len() - 1
                });
            picture.sprite = Sprite {
                sheet,
                ..Sprite::numbered(number as u32).oriented(picture.sprite.orientation)
            };
        }
        for ((sheet, block), numbers) in firsts {
            self.sheets.push(self.sheets[usize::from(sheet)].of_blocks(&numbers, block));
        }
    }
}

impl Tiler<'_> {
    pub fn tile_map(&self) -> TileMap {
        let cut_from = self.level_art.cut_from.as_ref();
        let whole =
            cut_from.and_then(|(map, within)| Some((Tiler::of(map, self.level_art)?, *within)));
        let (source, within) =
            whole.as_ref().map_or((self, self.frame), |(whole, within)| (whole, *within));
        let mut layers = Vec::<TileLayer>::new();
        for mut layer in source.layers.iter().flat_map(|layer| source.flattened(layer, within)) {
            layer.name = unused(&layer.name, |name| layers.iter().any(|it| it.name == name));
            layers.push(layer);
        }
        TileMap {
            cell_size: self.cell_size,
            background: self.background(),
            has_diagram: false,
            sheets: self.tileset.sheets.clone(),
            layers,
            first_large: self.tileset.sheets.len(),
            entities: self.map.entities().iter().map(|it| self.entity_picture(it)).collect(),
        }
    }

    /// Rules may stack sprites, fade them and shift them, so one layer of them may need several here.
    /// A shifted sprite goes to the nearest cell.
    fn flattened(&self, layer: &SpriteLayer, within: Bounds) -> Vec<TileLayer> {
        let more = i32::from(layer.is_dual());
        let within = within.including(within.max.shifted(more, more));
        let (width, height) = within.size();
        let grid = Grid { width, height, ..self.map.grid };
        let blank = |opacity| TileLayer {
            name: layer.name.clone(),
            offset: layer.offset,
            opacity,
            sprites: Layer::filled(grid, None),
        };
        let mut stack = vec![blank(layer.opacity)];
        self.place(layer, within, |PlacedSprite { cell, sprite, shift, opacity, .. }| {
            let cells = |pixels: i32, size: u32| (pixels as f32 / size as f32).round() as i32;
            let cell = cell
                .shifted(-within.min.x, -within.min.y)
                .shifted(cells(shift.0, self.cell_size.0), cells(shift.1, self.cell_size.1));
            if !grid.contains(cell) {
                return;
            }
            let opacity = opacity * layer.opacity;
            let free =
                stack.iter().rposition(|it| it.sprites[cell].is_some()).map_or(0, |top| top + 1);
            let index =
                (free..stack.len()).find(|&it| stack[it].opacity == opacity).unwrap_or(stack.len());
            if index < MOST_STACKED {
                if index == stack.len() {
                    stack.push(blank(opacity));
                }
                stack[index].sprites[cell] = Some(sprite);
            }
        });
        stack
    }
}
