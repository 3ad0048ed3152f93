//! Small images of a map in plain colours.

use crate::{
    grid::Point,
    level::{EntityKind, Map, Plan, TileId},
    render::{Overlays, Raster, Scene, Surface, inks, plan_positions},
};
use egui::{Color32, ColorImage};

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
    if let Some(plan) = map.plan().filter(|_| field.is_none()) {
        return plan_thumbnail(plan, side);
    }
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
    // Plain doors are so many that they would hide the level.
    for entity in map.entities().iter().filter(|it| it.kind() != EntityKind::Door) {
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

/// An image of a plan as dots and lines.
fn plan_thumbnail(plan: &Plan, side: f32) -> ColorImage {
    let points = plan_positions(plan, &vec![None; plan.rooms.len()], true);
    let half = points.iter().map(|it| it.x.abs().max(1.5 * it.y.abs())).fold(1.0, f32::max) + 0.6;
    let (size, scale) = ([side, side / 1.5].map(|side| side as u32), side / (2.0 * half));
    let mut raster =
        Raster::new(size.into(), Point::new(scale, scale), Point::new(-side / 2.0, -side / 3.0));
    let ink = if plan.has_failed { inks::ALARM } else { inks::LINK };
    for link in &plan.links {
        raster.line(&link.rooms.map(|room| points[room]), 2.0 / scale, inks::OPTIONAL.into());
    }
    points.iter().for_each(|&point| raster.disc(point, 0.3, ink.into()));
    ColorImage::from_rgba_unmultiplied(size.map(|side| side as usize), &raster.rgba())
}
