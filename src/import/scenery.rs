//! The picture of a map as its editor shows it, to hold our ground against.

use std::{path::PathBuf, sync::Arc};

use super::{
    model::{Maker, SourceMap},
    projection::{Pixel, Projection},
};
use crate::{
    Files,
    art::{Picture, Sheet},
    grid::Cell,
    params::{Colour, FileContents},
    progress::checkpoint,
    random::scramble,
};

/// A map with more tiles than this is drawn without its upper ones.
const MOST_STAMPS: usize = 1 << 20;
/// The most pixels that are loaded, and the most that are drawn.
const MOST_PIXELS: usize = 1 << 26;

/// An image that a map names. It is not read unless the workbench draws the map or a map is first
/// imported, so a game does not need it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    pub path: PathBuf,
    /// The size of its tiles, unless it is one picture.
    pub tile_size: Option<(u16, u16)>,
    pub margin: u16,
    pub spacing: u16,
    /// The number of columns that the map expects, or 0 for as many as fit.
    pub columns: u16,
    /// The colour that stands for transparent.
    pub clear: Option<Colour>,
}

impl Image {
    pub fn load(&self) -> Option<Sheet> {
        let mut picture =
            Files::Disk.has(&self.path).then(|| Picture::read(&Files::Disk, &self.path))?.ok()?;
        if let Some(colour) = self.clear {
            picture.make_transparent(colour);
        }
        let size =
            self.tile_size.map_or(picture.size, |it| (it.0.max(1).into(), it.1.max(1).into()));
        let [margin, spacing] = [self.margin, self.spacing].map(|it| (it.into(), it.into()));
        let sheet = Sheet::cut(Arc::new(picture), size, margin, spacing);
        let columns = if self.columns == 0 { sheet.columns } else { self.columns.min(4096).into() };
        Some(Sheet { columns, ..sheet })
    }
}

/// One tile of one of the map's images.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileCutout {
    pub(super) image: usize,
    pub number: u32,
}

impl TileCutout {
    /// The same tile among other images, given the index that each of its map's has there.
    pub(super) fn in_images(self, indices: &[usize]) -> Self {
        Self { image: indices[self.image], ..self }
    }
}

/// A tile where it is drawn.
#[derive(Debug, PartialEq)]
pub struct Stamp {
    pub cutout: TileCutout,
    pub corner: Pixel,
    pub size: Pixel,
    /// Whether x and y are swapped, and then whether it is mirrored across and down.
    pub flips: [bool; 3],
    pub opacity: f32,
}

#[derive(Debug, Default, PartialEq)]
pub struct Scenery {
    pub(super) images: Vec<Image>,
    /// From the bottom up.
    stamps: Vec<Stamp>,
}

/// A map's images, as far as they could be read.
pub struct Sheets(Vec<Option<Sheet>>);

impl Sheets {
    /// The sheet that has this tile.
    pub fn with(&self, cutout: TileCutout) -> Option<&Sheet> {
        // LDtk also numbers a last row that the image's edge cuts short.
        self.0[cutout.image].as_ref().filter(|it| cutout.number < it.count() + it.columns)
    }

    pub fn missing(&self) -> usize {
        self.0.iter().filter(|sheet| sheet.is_none()).count()
    }
}

impl Scenery {
    /// Adds an image, and returns its index.
    pub(super) fn add_image(&mut self, image: Image) -> usize {
        self.images.push(image);
        self.images.len() - 1
    }

    pub(super) fn add(&mut self, stamp: Stamp) {
        self.stamps.extend((self.stamps.len() < MOST_STAMPS).then_some(stamp));
    }

    /// Adds another map's picture, and returns the index that each of its images has here.
    pub(super) fn add_all(&mut self, other: &Self, moved: impl Fn(Pixel) -> Pixel) -> Vec<usize> {
        let index = |image: &Image| {
            let known = self.images.iter().position(|it| it == image);
            known.unwrap_or_else(|| self.add_image(image.clone()))
        };
        let images = Vec::from_iter(other.images.iter().map(index));
        for stamp in &other.stamps {
            self.add(Stamp {
                cutout: stamp.cutout.in_images(&images),
                corner: moved(stamp.corner),
                ..*stamp
            });
        }
        images
    }

    pub fn load(&self) -> Sheets {
        let mut pixels = 0;
        let load = |image: &Image| {
            checkpoint();
            let sheet = (pixels < MOST_PIXELS).then(|| image.load())??;
            pixels += sheet.picture.pixels.len();
            Some(sheet)
        };
        Sheets(self.images.iter().map(load).collect())
    }
}

/// A picture of a map's pixels, at some scale.
struct Canvas {
    picture: Picture,
    corner: Pixel,
    scale: f64,
}

impl SourceMap {
    /// The width and height of its picture, the longer of which is 1. A text has no picture.
    pub fn picture_shape(&self) -> Option<[f32; 2]> {
        let [corner, far] = self.projection.frame();
        let extent = [0, 1].map(|axis| far[axis] - corner[axis]);
        let has_picture = !self.scenery.stamps.is_empty() || self.maker == Maker::Editor;
        has_picture.then(|| extent.map(|side| (side / extent[0].max(extent[1])).max(0.001) as f32))
    }

    /// Draws the map, and over each cell the colour that `tint` gives it. A tile whose image is missing
    /// is a plain colour of its own.
    pub fn picture(&self, sheets: &Sheets, side: u32, tint: impl Fn(Cell) -> [u8; 4]) -> Picture {
        let (mut canvas, mut drawn) = (Canvas::new(&self.projection, side), 0);
        for stamp in &self.scenery.stamps {
            checkpoint();
            drawn += canvas.stamp(stamp, sheets.with(stamp.cutout));
            if drawn > MOST_PIXELS {
                break;
            }
        }
        canvas.paint(self.projection.frame(), |pixel| {
            let cell = self.projection.cell_at(pixel);
            let is_in_file = self.grid().contains(cell) && self.projection.is_in_file(cell);
            if is_in_file { tint(cell) } else { [0; 4] }
        });
        canvas.picture
    }
}

impl Canvas {
    fn new(projection: &Projection, side: u32) -> Self {
        let [corner, far] = projection.frame();
        let extent = [0, 1].map(|axis| far[axis] - corner[axis]);
        let scale = f64::from(side) / extent[0].max(extent[1]);
        let [width, height] = extent.map(|it| ((it * scale).round() as u32).clamp(1, side));
        let pixels = vec![[0x10, 0x12, 0x16, u8::MAX]; (width * height) as usize];
        Self { picture: Picture { size: (width, height), pixels }, corner, scale }
    }

    /// Returns how many pixels it drew.
    fn stamp(&mut self, stamp: &Stamp, sheet: Option<&Sheet>) -> usize {
        let Stamp { cutout, corner, size, flips: [is_swapped, across, down], opacity } = *stamp;
        let shade = scramble((cutout.image as u64) << 32 | u64::from(cutout.number)).to_le_bytes();
        let stand_in = [70 + shade[0] / 3, 70 + shade[1] / 3, 70 + shade[2] / 3, u8::MAX];
        self.paint([corner, [corner[0] + size[0], corner[1] + size[1]]], |pixel| {
            let share = |axis: usize, is_mirrored| {
                let share = (pixel[axis] - corner[axis]) / size[axis];
                if is_mirrored { 1.0 - share } else { share }
            };
            let (x, y) = (share(0, across), share(1, down));
            let (x, y) = if is_swapped { (y, x) } else { (x, y) };
            let [r, g, b, a] = sheet.map_or(stand_in, |sheet| {
                let ((left, top), (width, height)) =
                    (sheet.corner(cutout.number), sheet.sprite_size);
                let along =
                    |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
                sheet.pixel(left + along(x, width), top + along(y, height))
            });
            [r, g, b, (f32::from(a) * opacity) as u8]
        })
    }

    /// Blends a colour over each pixel whose middle is in a rectangle, and returns how many those are.
    fn paint(&mut self, [least, most]: [Pixel; 2], colour: impl Fn(Pixel) -> [u8; 4]) -> usize {
        let (width, height) = self.picture.size;
        let span = |axis: usize, side: u32| {
            let edge = |at: f64| (((at - self.corner[axis]) * self.scale).round() as u32).min(side);
            edge(least[axis])..edge(most[axis])
        };
        let (columns, rows) = (span(0, width), span(1, height));
        let middle = |axis: usize, at: u32| self.corner[axis] + (f64::from(at) + 0.5) / self.scale;
        for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let over = colour([middle(0, x), middle(1, y)]).map(u32::from);
            let under = &mut self.picture.pixels[(y * width + x) as usize];
            for (under, channel) in under[..3].iter_mut().zip(over) {
                *under = ((channel * over[3] + u32::from(*under) * (255 - over[3])) / 255) as u8;
            }
        }
        columns.len() * rows.len()
    }
}
