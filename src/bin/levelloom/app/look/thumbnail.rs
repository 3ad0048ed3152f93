//! Small images of a map in plain colours.

use egui::{Color32, ColorImage};
use levelloom::internal::{
    grid::Point,
    level::{Map, TileId},
    render::{Overlays, Scene},
};

use super::theme;

/// An image with the colour at the middle of each texel. A texel is `texel` map units wide.
pub fn sample_image(
    size: [usize; 2],
    texel: f32,
    colour: impl Fn(Point) -> Option<Color32>,
) -> ColorImage {
    let middle = |x: usize, y: usize| Point::new(x as f32 + 0.5, y as f32 + 0.5) * texel;
    let mut pixels = Vec::with_capacity(size[0] * size[1]);
    for y in 0..size[1] {
        pixels.extend((0..size[0]).map(|x| colour(middle(x, y)).unwrap_or_default()));
    }
    ColorImage::new(size, pixels)
}

/// An image of a level or a field whose longer side has `side` texels. Floor is brightened and
/// entities are enlarged, so that they can be seen at that size.
pub fn thumbnail(map: &Map, field: Option<&str>, side: f32) -> ColorImage {
    let overlays = Overlays::default();
    let scene = Scene::new(map, None, &overlays).with_field(field);
    let extent = map.grid.extent();
    let texel = extent.x.max(extent.y) / side;
    let size = [extent.x, extent.y].map(|side| ((side / texel) as usize).max(1));
    let mut image = sample_image(size, texel, |point| {
        let colour = scene.sample(point)?;
        let is_floor =
            scene.heat.is_none() && map.cells()[map.grid.cell_at(point)] == TileId::FLOOR;
        Some(theme::of(if is_floor { colour.mix(map.tiles.palette.outline, 0.45) } else { colour }))
    });
    let reach = (side.sqrt() * if map.entities().len() > 40 { 0.15 } else { 0.3 }) as usize;
    for entity in map.entities() {
        let centre = map.grid.centre(entity.cell) * (1.0 / texel);
        let near = |at: f32, side: usize| {
            (at as usize).saturating_sub(reach)..(at as usize + reach).min(side)
        };
        for y in near(centre.y, size[1]) {
            for x in near(centre.x, size[0]) {
                image[(x, y)] = theme::of(entity.colour);
            }
        }
    }
    image
}
