//! What a level is drawn on.

use crate::{art::Sheet, grid::Point, params::Colour};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub colour: Colour,
    pub opacity: f32,
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self { colour, opacity: 1.0 }
    }
}

impl Colour {
    pub fn faded(self, opacity: f32) -> Paint {
        Paint { colour: self, opacity }
    }
}

/// A target for drawing. All positions and lengths are in cells. All polygons are convex and run
/// clockwise.
pub trait Surface {
    /// The length of one pixel.
    fn pixel(&self) -> f32;

    /// The paint of the room graph's links, which must stand out from this surface's ground.
    fn link_paint(&self) -> Paint {
        super::inks::LINK.faded(0.3)
    }

    /// Fills a polygon with hard edges, so that two that meet leave no seam.
    fn patch(&mut self, points: &[Point], paint: Paint);

    /// Fills a polygon with smooth edges.
    fn polygon(&mut self, points: &[Point], paint: Paint);

    fn disc(&mut self, centre: Point, radius: f32, paint: Paint);

    fn line(&mut self, points: &[Point], width: f32, paint: Paint);

    fn number(&mut self, centre: Point, height: f32, number: usize, paint: Paint);

    /// Draws a sprite whose corners, from its top left, lie at these points. A surface that cannot
    /// show pictures leaves it out.
    fn sprite(&mut self, _sheet: &Sheet, _number: u32, _corners: [Point; 4], _opacity: f32) {}

    fn dashes(&mut self, [from, to]: [Point; 2], width: f32, paint: Paint) {
        const MOST_DASHES: f32 = 400.0;
        let count = ((to - from).length() / (6.0 * width)).clamp(1.0, MOST_DASHES).ceil();
        for dash in 0..count as u32 {
            let along = |share: f32| from.towards(to, (dash as f32 + share) / count);
            self.line(&[along(0.2), along(0.8)], width, paint);
        }
    }
}
