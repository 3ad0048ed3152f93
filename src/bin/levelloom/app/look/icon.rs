//! The window's icon: three rooms and the way through them.

use levelloom::internal::{
    grid::Point,
    params::Colour,
    render::{
        Raster,
        Stroke::{self, Box, Disc, Line, Polygon},
        draw_strokes, inks,
    },
};

const SIDE: u32 = 128;

#[rustfmt::skip]
const LAYERS: [(Colour, &[Stroke]); 5] = [
    (Colour::hex(0x1b2029), &[
        Polygon(&[(-30, -48), (30, -48), (48, -30), (48, 30), (30, 48), (-30, 48), (-48, 30), (-48, -30)]),
        Disc((-30, -30), 18), Disc((30, -30), 18), Disc((30, 30), 18), Disc((-30, 30), 18),
    ]),
    (inks::LINK, &[Line(&[(-20, 22), (-20, -21), (21, -21), (21, 20)], 8)]),
    (Colour::hex(0x5fd68b), &[Box((-33, 10), (-7, 34))]),
    (Colour::hex(0x5aa2ff), &[Box((-35, -35), (-3, -7))]),
    (inks::MANDATORY, &[Box((6, 2), (36, 34))]),
];

pub fn icon() -> egui::IconData {
    let mut raster =
        Raster::new((SIDE, SIDE), Point::new(SIDE as f32, SIDE as f32), Point::default());
    for (colour, strokes) in LAYERS {
        draw_strokes(&mut raster, strokes, Point::new(0.5, 0.5), 1.0, [colour; 2]);
    }
    egui::IconData { rgba: raster.rgba(), width: SIDE, height: SIDE }
}
