//! Lets the renderer draw into the window.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, TextureId, epaint::Vertex, vec2,
};
use levelloom::internal::{
    grid::Point,
    level::{Art, Picture},
    render::{Paint, Surface},
};

use super::theme;

/// Converts between points of the map's plane and positions on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct ScreenTransform {
    pub origin: Pos2,
    /// Points on the screen for each unit of the plane.
    pub scale: f32,
}

impl ScreenTransform {
    /// The transform that fits a plane into a rectangle, aligned to the top left.
    pub fn fitting(rect: egui::Rect, extent: Point) -> Self {
        Self {
            origin: rect.min,
            scale: (rect.size() / vec2(extent.x, extent.y)).min_elem().max(0.01),
        }
    }

    pub fn screen_from(self, point: Point) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.scale
    }

    pub fn point_from(self, position: Pos2) -> Point {
        let offset = (position - self.origin) / self.scale;
        Point::new(offset.x, offset.y)
    }
}

/// A [`Surface`] that draws with an egui painter. It batches consecutive patches into one mesh.
pub struct ScreenSurface<'a> {
    painter: &'a Painter,
    pub view: ScreenTransform,
    patches: Mesh,
}

impl<'a> ScreenSurface<'a> {
    pub fn new(painter: &'a Painter, view: ScreenTransform) -> Self {
        Self { painter, view, patches: Mesh::default() }
    }

    /// A surface whose origin is `at`, and whose unit is one point of the screen.
    pub fn at(painter: &'a Painter, at: Pos2) -> Self {
        Self::new(painter, ScreenTransform { origin: at, scale: 1.0 })
    }

    fn flush(&mut self) -> &Painter {
        if !self.patches.is_empty() {
            self.painter.add(std::mem::take(&mut self.patches));
        }
        self.painter
    }

    fn batch_with(&mut self, texture: TextureId) {
        if self.patches.texture_id != texture {
            self.flush();
            self.patches.texture_id = texture;
        }
    }

    fn positions(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.view.screen_from(point)).collect()
    }
}

impl Drop for ScreenSurface<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

pub fn load_picture(ctx: &egui::Context, picture: &Picture) -> egui::TextureHandle {
    let size = [picture.size.0 as usize, picture.size.1 as usize];
    let image = egui::ColorImage::from_rgba_unmultiplied(size, picture.pixels.as_flattened());
    let options = egui::TextureOptions {
        minification: egui::TextureFilter::Linear,
        ..egui::TextureOptions::NEAREST
    };
    ctx.load_texture("picture", image, options)
}

/// The texture of the project's tileset image, which is uploaded once.
pub fn texture_of(ctx: &egui::Context, picture: &Arc<Picture>) -> TextureId {
    let id = egui::Id::unique("tileset image");
    let kept = ctx.data(|data| data.get_temp::<(Arc<Picture>, egui::TextureHandle)>(id));
    if let Some((_, texture)) = kept.filter(|(kept, _)| Arc::ptr_eq(kept, picture)) {
        return texture.id();
    }
    let texture = load_picture(ctx, picture);
    ctx.data_mut(|data| data.insert_temp(id, (picture.clone(), texture.clone())));
    texture.id()
}

fn colour(paint: Paint) -> Color32 {
    theme::of(paint.colour).gamma_multiply(paint.opacity)
}

impl Surface for ScreenSurface<'_> {
    fn pixel(&self) -> f32 {
        1.0 / self.view.scale
    }

    fn patch(&mut self, points: &[Point], paint: Paint) {
        self.batch_with(TextureId::default());
        let (first, colour) = (self.patches.vertices.len() as u32, colour(paint));
        for &point in points {
            self.patches.colored_vertex(self.view.screen_from(point), colour);
        }
        for corner in 2..points.len() as u32 {
            self.patches.add_triangle(first, first + corner - 1, first + corner);
        }
    }

    fn polygon(&mut self, points: &[Point], paint: Paint) {
        let shape = Shape::convex_polygon(self.positions(points), colour(paint), Stroke::NONE);
        self.flush().add(shape);
    }

    fn disc(&mut self, centre: Point, radius: f32, paint: Paint) {
        let (centre, radius) = (self.view.screen_from(centre), radius * self.view.scale);
        self.flush().circle_filled(centre, radius, colour(paint));
    }

    fn line(&mut self, points: &[Point], width: f32, paint: Paint) {
        let shape = Shape::line(self.positions(points), (width * self.view.scale, colour(paint)));
        self.flush().add(shape);
    }

    fn sprite(&mut self, art: &Art, number: u32, corners: [Point; 4]) {
        let Ok(picture) = art.image.file() else { return };
        let texture = texture_of(self.painter.ctx(), picture);
        self.batch_with(texture);
        let ((left, top), first) = (art.corner(number), self.patches.vertices.len() as u32);
        // The texture coordinates are slightly inset, so that no edge samples the next sprite.
        for (corner, (x, y)) in corners.into_iter().zip([
            (0.002, 0.002),
            (0.998, 0.002),
            (0.998, 0.998),
            (0.002, 0.998),
        ]) {
            let pixel = vec2(
                left as f32 + x * art.sprite_size.0 as f32,
                top as f32 + y * art.sprite_size.1 as f32,
            );
            let uv = (pixel / vec2(picture.size.0 as f32, picture.size.1 as f32)).to_pos2();
            self.patches.vertices.push(Vertex {
                pos: self.view.screen_from(corner),
                uv,
                color: Color32::WHITE,
            });
        }
        self.patches.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    fn number(&mut self, centre: Point, height: f32, number: usize, paint: Paint) {
        // Whole sizes keep zooming from filling the font atlas.
        let font = FontId::proportional((height * self.view.scale).round());
        let centre = self.view.screen_from(centre);
        self.flush().text(centre, Align2::CENTER_CENTER, number, font, colour(paint));
    }
}
