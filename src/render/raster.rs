//! Draws a scene into pixels, a band at a time, so that a large picture needs little memory.

use tiny_skia::{FillRule, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::{Paint, Scene, Surface};
use crate::{
    art::Sheet,
    grid::{Grid, Point},
};

/// The digits as lines through a box 4 wide and 8 high.
#[rustfmt::skip]
const DIGITS: [&[(u8, u8)]; 10] = [
    &[(1, 0), (3, 0), (4, 2), (4, 6), (3, 8), (1, 8), (0, 6), (0, 2), (1, 0)],
    &[(1, 2), (3, 0), (3, 8)],
    &[(0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (0, 8), (4, 8)],
    &[(0, 0), (4, 0), (2, 3), (3, 3), (4, 5), (4, 7), (3, 8), (1, 8), (0, 7)],
    &[(3, 8), (3, 0), (0, 6), (4, 6)],
    &[(4, 0), (0, 0), (0, 3), (3, 3), (4, 4), (4, 7), (3, 8), (0, 8)],
    &[(3, 0), (1, 1), (0, 4), (0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (3, 4), (0, 4)],
    &[(0, 0), (4, 0), (1, 8)],
    &[(2, 4), (0, 3), (0, 1), (2, 0), (4, 1), (4, 3), (0, 5), (0, 7), (2, 8), (4, 7), (4, 5), (2, 4)],
    &[(1, 8), (3, 7), (4, 4), (4, 1), (3, 0), (1, 0), (0, 1), (0, 3), (1, 4), (4, 4)],
];

/// Some pixels of a picture of a level.
pub struct Raster {
    pixmap: Pixmap,
    scale: Point,
    /// Where its top-left corner is in the whole picture.
    corner: Point,
}

impl Raster {
    /// The number of pixels in one unit of the plane, across and down. Hexes are squeezed by 1%, to
    /// the 7 by 8 that tile engines use, so that a picture and an exported map agree pixel for
    /// pixel.
    pub fn scale(grid: Grid, cell_size: u32) -> Point {
        let squeezed =
            |pitch: f32| cell_size as f32 * if pitch < 1.0 { 6.0 / 7.0 / pitch } else { 1.0 };
        Point::new(squeezed(grid.pitch().x), squeezed(grid.pitch().y))
    }

    /// The width and height of the picture of a grid.
    pub fn picture_size(grid: Grid, cell_size: u32) -> (u64, u64) {
        let (extent, scale) = (grid.extent(), Self::scale(grid, cell_size));
        let pixels =
            |units: f32, scale: f32| (f64::from(units) * f64::from(scale) - 0.05).ceil() as u64;
        (pixels(extent.x, scale.x), pixels(extent.y, scale.y))
    }

    /// A transparent raster. The size must be within the export limits.
    pub fn new((width, height): (u32, u32), scale: Point, corner: Point) -> Self {
        Self { pixmap: Pixmap::new(width, height).expect("the size was checked"), scale, corner }
    }

    /// Draws some rows of the picture of a whole level.
    pub fn band(scene: &Scene, cell_size: u32, rows: std::ops::Range<u32>) -> Self {
        let (grid, scale) = (scene.map.grid, Self::scale(scene.map.grid, cell_size));
        let width = Self::picture_size(grid, cell_size).0 as u32;
        let mut raster =
            Self::new((width, rows.len() as u32), scale, Point::new(0.0, rows.start as f32));
        let [r, g, b] = scene.background().0;
        raster.pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, u8::MAX));
        let at = |x: f32, y: f32| Point::new(x / scale.x, y / scale.y);
        let view = grid.covering(at(0.0, rows.start as f32), at(width as f32, rows.end as f32));
        if scene.is_detailed_at(cell_size as f32) {
            // A glowing wall reaches beyond its cell.
            scene.draw_ground(&mut raster, view.grown(1).clipped(grid.bounds()));
        } else {
            for (y, row) in rows.zip(raster.pixmap.data_mut().chunks_mut(4 * width as usize)) {
                for (x, pixel) in (0..width).zip(row.chunks_mut(4)) {
                    if let Some(colour) = scene.sample(at(x as f32 + 0.5, y as f32 + 0.5)) {
                        pixel[..3].copy_from_slice(&colour.0);
                    }
                }
            }
        }
        scene.draw_marks(&mut raster, view);
        raster
    }

    /// Red, green and blue for each pixel, row by row.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixmap.data().as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }

    /// Red, green, blue and opacity for each pixel, row by row.
    pub fn rgba(&self) -> Vec<u8> {
        let pixels = self.pixmap.pixels().iter().map(|pixel| pixel.demultiply());
        pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect()
    }

    fn in_pixels(&self, point: Point) -> (f32, f32) {
        (point.x * self.scale.x - self.corner.x, point.y * self.scale.y - self.corner.y)
    }

    fn path(&self, points: &[Point]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for (x, y) in points.iter().map(|&point| self.in_pixels(point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    fn fill(&mut self, path: Option<tiny_skia::Path>, paint: Paint, is_smooth: bool) {
        if let Some(path) = path {
            let paint = skia_paint(paint, is_smooth);
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }
}

fn skia_paint(paint: Paint, anti_alias: bool) -> tiny_skia::Paint<'static> {
    let mut skia = tiny_skia::Paint { anti_alias, ..Default::default() };
    let [r, g, b] = paint.colour.0;
    skia.set_color_rgba8(r, g, b, (paint.opacity * 255.0) as u8);
    skia
}

impl Surface for Raster {
    fn pixel(&self) -> f32 {
        1.0 / self.scale.x
    }

    fn patch(&mut self, points: &[Point], paint: Paint) {
        self.fill(self.path(points), paint, false);
    }

    fn polygon(&mut self, points: &[Point], paint: Paint) {
        self.fill(self.path(points), paint, true);
    }

    fn disc(&mut self, centre: Point, radius: f32, paint: Paint) {
        let (x, y) = self.in_pixels(centre);
        self.fill(PathBuilder::from_circle(x, y, radius * self.scale.x), paint, true);
    }

    fn line(&mut self, points: &[Point], width: f32, paint: Paint) {
        let stroke =
            Stroke { width: width * self.scale.x, line_join: LineJoin::Round, ..Stroke::default() };
        self.fill(self.path(points).and_then(|path| path.stroke(&stroke, 1.0)), paint, true);
    }

    fn sprite(&mut self, sheet: &Sheet, number: u32, corners: [Point; 4], opacity: f32) {
        let ((left, top), (width, height)) = (sheet.corner(number), sheet.sprite_size);
        let Some(mut sprite) = Pixmap::new(width, height) else { return };
        for (index, pixel) in (0..).zip(sprite.pixels_mut()) {
            let [r, g, b, a] = sheet.pixel(left + index % width, top + index / width);
            *pixel = tiny_skia::ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        let [(x, y), right, _, down] = corners.map(|corner| self.in_pixels(corner));
        let (across, along) = (width as f32, height as f32);
        let placing = Transform::from_row(
            (right.0 - x) / across,
            (right.1 - y) / across,
            (down.0 - x) / along,
            (down.1 - y) / along,
            x,
            y,
        );
        self.pixmap.draw_pixmap(
            0,
            0,
            sprite.as_ref(),
            &tiny_skia::PixmapPaint { opacity, ..Default::default() },
            placing,
            None,
        );
    }

    fn number(&mut self, centre: Point, height: f32, number: usize, paint: Paint) {
        let (digits, unit) = (number.to_string(), height / 11.0);
        let left = -(digits.len() as f32 * 6.5 - 2.5) / 2.0;
        for (index, digit) in (0_u8..).zip(digits.bytes()) {
            let corner = Point::new(left + 6.5 * f32::from(index), -4.0);
            let at = |&(x, y): &(u8, u8)| centre + (corner + Point::new(x.into(), y.into())) * unit;
            let points: Vec<Point> = DIGITS[usize::from(digit - b'0')].iter().map(at).collect();
            self.line(&points, 1.2 * unit, paint);
        }
    }
}
