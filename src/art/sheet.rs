//! An image that is cut into sprites.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// An image, as red, green, blue and opacity for each pixel, row by row.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub size: (u32, u32),
    pub pixels: Vec<[u8; 4]>,
}

/// An image that is cut into sprites.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    #[doc(hidden)]
    pub name: String,
    /// The image's file. One that is built in or drawn for an export has none.
    #[doc(hidden)]
    pub path: Option<PathBuf>,
    #[doc(hidden)]
    pub picture: Arc<Picture>,
    #[doc(hidden)]
    pub sprite_size: (u32, u32),
    /// The pixels before the first sprite, across and down.
    #[doc(hidden)]
    pub margin: (u32, u32),
    /// The pixels between two sprites, across and down.
    #[doc(hidden)]
    pub spacing: (u32, u32),
    #[doc(hidden)]
    pub columns: u32,
    #[doc(hidden)]
    pub rows: u32,
}

impl Sheet {
    /// The image's file. One that is built in, or drawn from the diagram, has none.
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

    /// A sheet of as many whole sprites as fit. The sprite size must not be zero.
    #[doc(hidden)]
    pub fn cut(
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
        }
    }

    /// Gives it its file, and that file's name.
    #[doc(hidden)]
    pub fn at(self, path: PathBuf) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, path: Some(path), ..self }
    }

    #[doc(hidden)]
    pub fn count(&self) -> u32 {
        self.columns * self.rows
    }

    #[doc(hidden)]
    pub fn column_and_row(&self, number: u32) -> (u32, u32) {
        let columns = self.columns.max(1);
        (number % columns, number / columns)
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
    #[doc(hidden)]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let (width, height) = self.picture.size;
        if x < width && y < height { self.picture.pixels[(y * width + x) as usize] } else { [0; 4] }
    }

    #[doc(hidden)]
    pub fn is_opaque(&self, number: u32) -> bool {
        let ((left, top), (width, height)) = (self.corner(number), self.sprite_size);
        (top..top + height).all(|y| (left..left + width).all(|x| self.pixel(x, y)[3] == u8::MAX))
    }

    /// About the colour and the opacity that a sprite has from afar.
    #[doc(hidden)]
    pub fn average(&self, number: u32) -> [u8; 4] {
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

    /// Says so if the image has pixels left over, which is the sign of a wrong size, margin or
    /// spacing.
    #[doc(hidden)]
    pub fn unevenness(&self) -> Option<String> {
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
