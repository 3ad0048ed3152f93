//! Lets the renderer draw into the window.

use std::sync::{Arc, Weak};

use crate::{
    art::{Picture, Sheet},
    grid::Point,
    render::{Paint, Surface},
};
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureId, epaint::Vertex,
    vec2,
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
    pub fn fitting(rect: Rect, extent: Point) -> Self {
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
    /// The picture that the last sprite came from, and its texture.
    last_picture: Option<(Arc<Picture>, TextureId)>,
}

impl<'a> ScreenSurface<'a> {
    pub fn new(painter: &'a Painter, view: ScreenTransform) -> Self {
        Self { painter, view, patches: Mesh::default(), last_picture: None }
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

/// The texture of a tileset's image. It is uploaded once, and freed when another is loaded after the
/// image has gone.
pub fn texture_of(ctx: &egui::Context, picture: &Arc<Picture>) -> TextureId {
    type Loaded = Vec<(Weak<Picture>, egui::TextureHandle)>;
    let id = egui::Id::unique("tileset images");
    let mut loaded: Loaded = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    if let Some((_, texture)) = loaded.iter().find(|it| it.0.as_ptr() == Arc::as_ptr(picture)) {
        return texture.id();
    }
    loaded.retain(|(picture, _)| picture.strong_count() > 0);
    let texture = loaded.push_mut((Arc::downgrade(picture), load_picture(ctx, picture))).1.id();
    ctx.data_mut(|data| data.insert_temp(id, loaded));
    texture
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

    fn sprite(&mut self, sheet: &Sheet, number: u32, corners: [Point; 4], opacity: f32) {
        let picture = &sheet.picture;
        self.last_picture.take_if(|(last, _)| !Arc::ptr_eq(last, picture));
        let load = || (picture.clone(), texture_of(self.painter.ctx(), picture));
        let texture = self.last_picture.get_or_insert_with(load).1;
        self.batch_with(texture);
        let pixels = |(x, y): (u32, u32)| vec2(x as f32, y as f32);
        // A sprite that is shrunk is blended, which at its edge would take in the sprite beside it.
        let shown =
            (corners[1] - corners[0]).length() * self.view.scale * self.painter.pixels_per_point();
        let inset = if shown < sheet.sprite_size.0 as f32 { 0.5 } else { 0.02 };
        let source =
            Rect::from_min_size(pixels(sheet.corner(number)).to_pos2(), pixels(sheet.sprite_size))
                .shrink(inset);
        let sources =
            [source.left_top(), source.right_top(), source.right_bottom(), source.left_bottom()];
        let (first, color) =
            (self.patches.vertices.len() as u32, Color32::WHITE.gamma_multiply(opacity));
        for (corner, source) in corners.into_iter().zip(sources) {
            let uv = (source.to_vec2() / pixels(picture.size)).to_pos2();
            self.patches.vertices.push(Vertex { pos: self.view.screen_from(corner), uv, color });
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
