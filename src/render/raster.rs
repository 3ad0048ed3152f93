//! Draws a scene into pixels, a band at a time, so that a large picture needs little memory.

use tiny_skia::{FillRule, LineJoin, PathBuilder, Pixmap, Stroke, Transform};

use super::{LEAST_DETAILED_CELL, Paint, Scene, Surface};
use crate::grid::{Grid, Point};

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

/// A band of rows of a picture of a whole level.
pub struct Raster {
    pixmap: Pixmap,
    /// Pixels a cell.
    scale: f32,
    top: u32,
}

impl Raster {
    /// The width and height of the picture of a grid.
    pub fn picture_size(grid: Grid, cell_size: u32) -> (u64, u64) {
        let pixels = |cells: f32| (f64::from(cells) * f64::from(cell_size)).ceil() as u64;
        (pixels(grid.extent().x), pixels(grid.extent().y))
    }

    /// Draws some rows of a picture whose size is within the export limits.
    pub fn band(scene: &Scene, cell_size: u32, rows: std::ops::Range<u32>) -> Self {
        let (grid, scale) = (scene.map.grid, cell_size as f32);
        let width = Self::picture_size(grid, cell_size).0 as u32;
        let mut pixmap = Pixmap::new(width, rows.len() as u32).expect("the size was checked");
        let [r, g, b] = scene.map.tiles.palette.rock.0;
        pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, u8::MAX));
        let mut raster = Self { pixmap, scale, top: rows.start };
        let at = |x: f32, y: f32| Point::new(x / scale, y / scale);
        let view = grid.covering(at(0.0, rows.start as f32), at(width as f32, rows.end as f32));
        if scale >= LEAST_DETAILED_CELL {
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

    fn in_pixels(&self, point: Point) -> (f32, f32) {
        (point.x * self.scale, point.y * self.scale - self.top as f32)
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
        1.0 / self.scale
    }

    fn patch(&mut self, points: &[Point], paint: Paint) {
        self.fill(self.path(points), paint, false);
    }

    fn polygon(&mut self, points: &[Point], paint: Paint) {
        self.fill(self.path(points), paint, true);
    }

    fn disc(&mut self, centre: Point, radius: f32, paint: Paint) {
        let (x, y) = self.in_pixels(centre);
        self.fill(PathBuilder::from_circle(x, y, radius * self.scale), paint, true);
    }

    fn line(&mut self, points: &[Point], width: f32, paint: Paint) {
        let stroke =
            Stroke { width: width * self.scale, line_join: LineJoin::Round, ..Stroke::default() };
        self.fill(self.path(points).and_then(|path| path.stroke(&stroke, 1.0)), paint, true);
    }

    fn number(&mut self, centre: Point, height: f32, number: usize, paint: Paint) {
        let (digits, unit) = (number.to_string(), height / 11.0);
        let left = -(digits.len() as f32 * 6.5 - 2.5) / 2.0;
        for (place, digit) in (0_u8..).zip(digits.bytes()) {
            let corner = Point::new(left + 6.5 * f32::from(place), -4.0);
            let at = |&(x, y): &(u8, u8)| centre + (corner + Point::new(x.into(), y.into())) * unit;
            let points: Vec<Point> = DIGITS[usize::from(digit - b'0')].iter().map(at).collect();
            self.line(&points, 1.2 * unit, paint);
        }
    }
}
