//! An image that is cut into sprites.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// An image, as red, green, blue and opacity for each pixel, row by row.
#[derive(Debug, PartialEq, Eq)]
pub struct Picture {
    pub size: (u32, u32),
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Whether a file is one of Aseprite's. Only LDtk reads those, so other programs get a PNG copy.
    pub fn is_aseprite(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        ["aseprite", "ase"].iter().any(|it| extension.eq_ignore_ascii_case(it))
    }

    pub fn transparent(size: (u32, u32)) -> Self {
        Self { size, pixels: vec![[0; 4]; size.0 as usize * size.1 as usize] }
    }
}

/// An image that is cut into sprites.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub(crate) name: String,
    /// The image's file. One that is built in, drawn for an export or read from Aseprite has none.
    pub(crate) path: Option<PathBuf>,
    pub(crate) picture: Arc<Picture>,
    pub(crate) sprite_size: (u32, u32),
    /// The pixels before the first sprite, across and down.
    pub(crate) margin: (u32, u32),
    /// The pixels between two sprites, across and down.
    pub(crate) spacing: (u32, u32),
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    /// The pixels from the top left of a cell to that of a sprite on it, across and down.
    pub(crate) offset: (i32, i32),
    /// Whether its image is in a format that Levelloom reads. If not, the picture is transparent.
    pub(crate) is_readable: bool,
}

impl Sheet {
    /// The image's file. One that is built in, drawn from the diagram or read from Aseprite has none.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The image's width and height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.picture.size
    }

    /// Red, green, blue and opacity of each pixel, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.picture.pixels.as_flattened()
    }

    /// The width and height of a sprite, in pixels.
    pub fn sprite_size(&self) -> (u32, u32) {
        self.sprite_size
    }

    /// The pixels from the top left of a cell to that of a sprite on it, across and down. It is zero
    /// unless the tileset shifts its sprites, or they differ in size from a cell.
    pub fn offset(&self) -> (i32, i32) {
        self.offset
    }

    /// A sheet of as many whole sprites as fit. The sprite size must not be zero.
    pub(crate) fn cut(
        picture: Arc<Picture>,
        sprite_size: (u32, u32),
        margin: (u32, u32),
        spacing: (u32, u32),
    ) -> Self {
        let fitting = |whole: u32, size: u32, margin, spacing| {
            (whole.saturating_sub(margin) + spacing) / (size + spacing)
        };
        Self {
            name: "levelloom".into(),
            path: None,
            columns: fitting(picture.size.0, sprite_size.0, margin.0, spacing.0),
            rows: fitting(picture.size.1, sprite_size.1, margin.1, spacing.1),
            picture,
            sprite_size,
            margin,
            spacing,
            offset: (0, 0),
            is_readable: true,
        }
    }

    /// Whether its image holds exactly its columns and rows of whole sprites. LDtk also counts a
    /// sprite that the image's edge cuts short, and the other programs do not.
    pub(crate) fn has_whole_sprites(&self) -> bool {
        let whole = Self::cut(self.picture.clone(), self.sprite_size, self.margin, self.spacing);
        (whole.columns, whole.rows) == (self.columns, self.rows)
    }

    /// Whether its margin and its spacing are the same both ways, as Tiled and LDtk need.
    pub(crate) fn is_spaced_evenly(&self) -> bool {
        self.margin.0 == self.margin.1 && self.spacing.0 == self.spacing.1
    }

    /// A copy that has no file, and that Tiled and Godot both cut into the same sprites.
    pub(crate) fn copy_for_any_engine(&self) -> Self {
        match self.has_whole_sprites() && self.is_spaced_evenly() {
            true => Self { path: None, ..self.clone() },
            false => self.packed(self.sprite_size, false),
        }
    }

    /// A copy that has no file, no margin and no spacing, with sprites of this size. They keep their
    /// numbers. With `adds_transposed`, each square sprite comes again below them all, with x and y
    /// swapped.
    pub(crate) fn packed(&self, (width, height): (u32, u32), adds_transposed: bool) -> Self {
        let size = (self.columns * width, self.rows * height * (1 + u32::from(adds_transposed)));
        let pixel = |index: u32| {
            let (x, y) = (index % size.0, index / size.0);
            let (left, top) = self.corner(y / height % self.rows * self.columns + x / width);
            let (x, y) = if y / height < self.rows { (x, y) } else { (y, x) };
            let (across, down) = self.sprite_size;
            self.pixel(left + x % width * across / width, top + y % height * down / height)
        };
        let picture = Picture { size, pixels: (0..size.0 * size.1).map(pixel).collect() };
        Self {
            name: self.name.clone(),
            offset: self.offset,
            ..Self::cut(Arc::new(picture), (width, height), (0, 0), (0, 0))
        }
    }

    /// Names the sheet after its image file. Exports then refer to that file, unless it is Aseprite's.
    pub(crate) fn at(self, path: PathBuf) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, path: Some(path).filter(|path| !Picture::is_aseprite(path)), ..self }
    }

    pub(crate) fn count(&self) -> u32 {
        self.columns * self.rows
    }

    pub(crate) fn column_and_row(&self, number: u32) -> (u32, u32) {
        let columns = self.columns.max(1);
        (number % columns, number / columns)
    }

    /// The number of the sprite that lies some columns and rows on from another, if the sheet is that large.
    pub(crate) fn number_in_block(&self, first: u32, (across, down): (u32, u32)) -> Option<u32> {
        let (column, row) = self.column_and_row(first);
        (column + across < self.columns && row + down < self.rows)
            .then(|| first + down * self.columns + across)
    }

    /// The sprites of a block that the sheet holds, row by row: each one's column and row in the block, and its number.
    pub(crate) fn sprites_of_block(
        &self,
        first: u32,
        (columns, rows): (u32, u32),
    ) -> impl Iterator<Item = ((u32, u32), u32)> {
        let places = (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)));
        places.filter_map(move |place| Some((place, self.number_in_block(first, place)?)))
    }

    /// A sheet with no file, each of whose sprites is a block of this one's. `firsts` are their top left sprites.
    pub(crate) fn of_blocks(&self, firsts: &[u32], (columns, rows): (u32, u32)) -> Self {
        let (across, down) = self.sprite_size;
        let (width, height) = (columns * across, rows * down);
        let size = (firsts.len() as u32 * width, height);
        let pixel = |index: u32| {
            let (x, y) = (index % size.0, index / size.0);
            let (left, top) = self.corner(
                firsts[(x / width) as usize] + y / down * self.columns + x % width / across,
            );
            self.pixel(left + x % across, top + y % down)
        };
        let picture = Picture { size, pixels: (0..size.0 * size.1).map(pixel).collect() };
        Self {
            name: format!("{}_{columns}x{rows}", self.name),
            ..Self::cut(Arc::new(picture), (width, height), (0, 0), (0, 0))
        }
    }

    /// The top-left pixel of the sprite with this number.
    pub fn corner(&self, number: u32) -> (u32, u32) {
        let (column, row) = self.column_and_row(number);
        (
            self.margin.0 + column * (self.sprite_size.0 + self.spacing.0),
            self.margin.1 + row * (self.sprite_size.1 + self.spacing.1),
        )
    }

    /// A pixel of the image. Beyond its edge all is transparent.
    #[inline]
    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let (width, height) = self.picture.size;
        if x < width && y < height { self.picture.pixels[(y * width + x) as usize] } else { [0; 4] }
    }

    /// The opacity of each pixel of a sprite.
    pub(crate) fn opacities(&self, number: u32) -> impl Iterator<Item = u8> {
        let ((left, top), (width, height)) = (self.corner(number), self.sprite_size);
        (top..top + height)
            .flat_map(move |y| (left..left + width).map(move |x| self.pixel(x, y)[3]))
    }

    pub(crate) fn is_opaque(&self, number: u32) -> bool {
        self.opacities(number).all(|opacity| opacity == u8::MAX)
    }

    /// About the colour and the opacity that a sprite has from afar.
    pub(crate) fn average(&self, number: u32) -> [u8; 4] {
        const SAMPLES: u32 = 4;
        let ((left, top), (width, height)) = (self.corner(number), self.sprite_size);
        let along = |step: u32, size: u32| (2 * step + 1) * size / (2 * SAMPLES);
        let mut sum = [0; 4];
        for sample in 0..SAMPLES * SAMPLES {
            let (x, y) = (along(sample % SAMPLES, width), along(sample / SAMPLES, height));
            let [r, g, b, a] = self.pixel(left + x, top + y).map(u32::from);
            sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
        }
        let [r, g, b, _] = sum.map(|channel| (channel / sum[3].max(1)) as u8);
        [r, g, b, (sum[3] / (SAMPLES * SAMPLES)) as u8]
    }

    /// A message if the image has pixels left over, which is the sign of a wrong size, margin or
    /// spacing.
    pub(crate) fn unevenness(&self) -> Option<String> {
        let is_even = |whole: u32, count: u32, size: u32, margin: u32, spacing: u32| {
            let used = (margin + count * (size + spacing)).saturating_sub(spacing);
            [0, margin, spacing, margin + spacing].iter().any(|left| used + left == whole)
        };
        let ((width, height), (across, down)) = (self.picture.size, self.sprite_size);
        let is_even = is_even(width, self.columns, across, self.margin.0, self.spacing.0)
            && is_even(height, self.rows, down, self.margin.1, self.spacing.1);
        let file = self.path.as_ref().map_or(self.name.clone(), |path| path.display().to_string());
        (!is_even).then(|| {
            format!(
                "{file} does not divide evenly: it is {width}×{height}, and its sprites are \
                 {across}×{down} with a margin of {} and a spacing of {}",
                self.margin.0, self.spacing.0
            )
        })
    }
}

#[test]
fn a_sheet_is_cut_past_its_margin_and_spacing_and_says_when_pixels_are_left_over() {
    let picture = Arc::new(Picture { size: (54, 36), pixels: vec![[0; 4]; 54 * 36] });
    let spaced = Sheet::cut(picture.clone(), (16, 16), (1, 1), (2, 2));
    assert_eq!((spaced.count(), spaced.corner(4), spaced.unevenness()), (6, (19, 19), None));
    let tight = Sheet::cut(picture, (16, 16), (0, 0), (0, 0));
    assert!(tight.unevenness().unwrap().contains("it is 54×36, and its sprites are 16×16"));
}
