//! A designer's own tileset image, and which of its sprites shows what.

use crate::params::{Linked, Names, params};

/// An image, as red, green, blue and opacity for each pixel, row by row.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub size: (u32, u32),
    pub pixels: Vec<[u8; 4]>,
}

params! {
    /// A tileset image, and which of its sprites shows what. Sprites count from 0, row by row.
    pub struct Art {
        /// A PNG file, relative to the project.
        [always] image: Linked<Picture> = Linked::default(),
        /// The width and height of one sprite, in pixels.
        [always] sprite_size: (u32, u32) = (16, 16) => within(1, 1024),
        /// Sprites for tiles. Several for one tile are variants.
        tiles: Vec<TileSprite> = Vec::new(),
        /// Sprites for walls that border something else. A missing piece takes the nearest one.
        walls: Vec<WallSprite> = Vec::new(),
        /// Sprites for entities.
        entities: Vec<EntitySprite> = Vec::new(),
    }
}

params! {
    /// A sprite for a tile.
    pub tuple TileSprite {
        /// The tile.
        name: String = "floor".into() => names(Names::Tile),
        /// The sprite's number.
        sprite: u32 = 0 => within(0, 20_000_000),
        /// How often it is drawn, against the tile's other sprites.
        weight: f32 = 1.0 => within(0.001, 1_000_000),
    }
}

params! {
    /// A sprite for a piece of wall.
    pub tuple WallSprite {
        /// A bit for each neighbour that the piece joins, clockwise from the right.
        mask: u32 = 0 => within(0, 255),
        /// The sprite's number.
        sprite: u32 = 0 => within(0, 20_000_000),
        /// How often it is drawn, against the piece's other sprites.
        weight: f32 = 1.0 => within(0.001, 1_000_000),
    }
}

params! {
    /// A sprite for entities.
    pub tuple EntitySprite {
        /// Their name, or their kind.
        name: String = "start".into(),
        /// The sprite's number.
        sprite: u32 = 0 => within(0, 20_000_000),
    }
}

impl Art {
    /// How many whole sprites the image holds, across and down.
    pub fn columns_and_rows(&self) -> (u32, u32) {
        let (width, height) = self.image.file().map_or((0, 0), |picture| picture.size);
        (width / self.sprite_size.0, height / self.sprite_size.1)
    }

    /// Why the art cannot be used, or `None` if it can.
    pub fn fault(&self) -> Option<String> {
        let (width, height) = match self.image.file() {
            Ok(picture) => picture.size,
            Err(fault) => return Some(fault.into()),
        };
        let sprites = self
            .tiles
            .iter()
            .map(|tile| tile.sprite)
            .chain(self.walls.iter().map(|wall| wall.sprite));
        let last =
            sprites.chain(self.entities.iter().map(|entity| entity.sprite)).max().unwrap_or(0);
        let (columns, rows) = self.columns_and_rows();
        (last >= columns * rows).then(|| {
            format!("{} is too small: at {width}×{height} it holds {} sprites, and number {last} is used", self.image.path, columns * rows)
        })
    }

    /// The top-left pixel of a sprite.
    pub fn corner(&self, sprite: u32) -> (u32, u32) {
        let columns = self.columns_and_rows().0.max(1);
        (sprite % columns * self.sprite_size.0, sprite / columns * self.sprite_size.1)
    }
}
