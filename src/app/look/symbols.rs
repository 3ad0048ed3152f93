//! The pictures on controls.

use crate::{
    grid::Point,
    params::Colour,
    render::{
        IconStroke::{self, Box, Disc, Holes, Line, Polygon},
        draw_strokes,
    },
};
use egui::{Color32, Painter, Pos2};

use super::ScreenSurface;

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Left,
    Right,
    Up,
    Down,
    First,
    Rewind,
    StepBack,
    Play,
    Pause,
    StepOn,
    Forward,
    Last,
    Dice,
    Plus,
    Minus,
    Cross,
    Tick,
    Warning,
    Pin,
    Fit,
    Copy,
    Sliders,
    Pointer,
    Brush,
    Slash,
    Frame,
    Drop,
    Eraser,
    Pipette,
    Arrows,
    Link,
    Star,
    Lines,
    MirrorAcross,
    MirrorDown,
}

impl Symbol {
    #[rustfmt::skip]
    fn strokes(self) -> &'static [IconStroke] {
        match self {
            Self::Left => &[Line(&[(12, -28), (-16, 0), (12, 28)], 11)],
            Self::Right => &[Line(&[(-12, -28), (16, 0), (-12, 28)], 11)],
            Self::Up => &[Line(&[(-28, 12), (0, -16), (28, 12)], 11)],
            Self::Down => &[Line(&[(-28, -12), (0, 16), (28, -12)], 11)],
            Self::First => &[Box((-48, -30), (-38, 30)), Polygon(&[(-36, 0), (6, -30), (6, 30)]), Polygon(&[(2, 0), (44, -30), (44, 30)])],
            Self::Rewind => &[Polygon(&[(-44, 0), (0, -30), (0, 30)]), Polygon(&[(-4, 0), (40, -30), (40, 30)])],
            Self::StepBack => &[Polygon(&[(-34, 0), (12, -30), (12, 30)]), Box((20, -30), (31, 30))],
            Self::Play => &[Polygon(&[(-24, -36), (36, 0), (-24, 36)])],
            Self::Pause => &[Box((-28, -33), (-8, 33)), Box((8, -33), (28, 33))],
            Self::StepOn => &[Polygon(&[(34, 0), (-12, 30), (-12, -30)]), Box((-31, -30), (-20, 30))],
            Self::Forward => &[Polygon(&[(44, 0), (0, 30), (0, -30)]), Polygon(&[(4, 0), (-40, 30), (-40, -30)])],
            Self::Last => &[Box((38, -30), (48, 30)), Polygon(&[(36, 0), (-6, 30), (-6, -30)]), Polygon(&[(-2, 0), (-44, 30), (-44, -30)])],
            Self::Dice => &[
                Polygon(&[(-32, -42), (32, -42), (42, -32), (42, 32), (32, 42), (-32, 42), (-42, 32), (-42, -32)]),
                Holes, Disc((-20, -20), 9), Disc((0, 0), 9), Disc((20, 20), 9),
            ],
            Self::Plus => &[Box((-36, -6), (36, 6)), Box((-6, -36), (6, 36))],
            Self::Lines => &[Box((-38, -32), (38, -20)), Box((-38, -6), (38, 6)), Box((-38, 20), (38, 32))],
            Self::MirrorAcross => &[Polygon(&[(-10, -42), (-10, 42), (-52, 42)]), Polygon(&[(10, -42), (52, 42), (10, 42)])],
            Self::MirrorDown => &[Polygon(&[(-42, -10), (42, -52), (42, -10)]), Polygon(&[(-42, 10), (42, 10), (42, 52)])],
            Self::Minus => &[Box((-36, -6), (36, 6))],
            Self::Cross => &[Line(&[(-28, -28), (28, 28)], 11), Line(&[(28, -28), (-28, 28)], 11)],
            Self::Tick => &[Line(&[(-36, 2), (-12, 26), (36, -26)], 13)],
            Self::Warning => &[Polygon(&[(0, -46), (50, 40), (-50, 40)]), Holes, Box((-5, -16), (5, 14)), Disc((0, 27), 6)],
            Self::Pin => &[Box((-22, -44), (22, -34)), Box((-14, -36), (14, 0)), Polygon(&[(-14, -8), (14, -8), (32, 12), (-32, 12)]), Box((-4, 10), (4, 46))],
            Self::Fit => &[
                Line(&[(-36, -12), (-36, -36), (-12, -36)], 10), Line(&[(12, -36), (36, -36), (36, -12)], 10),
                Line(&[(36, 12), (36, 36), (12, 36)], 10), Line(&[(-12, 36), (-36, 36), (-36, 12)], 10),
            ],
            Self::Copy => &[Line(&[(-34, 16), (-34, -36), (16, -36)], 10), Box((-16, -18), (40, 40))],
            Self::Pointer => &[Polygon(&[(-30, -50), (38, 10), (-30, 36)]), Line(&[(0, 14), (16, 50)], 15)],
            Self::Brush => &[Line(&[(46, -46), (-4, 6)], 17), Polygon(&[(-14, 4), (2, 20), (-14, 44), (-50, 50), (-36, 20)])],
            Self::Slash => &[Line(&[(-38, 38), (38, -38)], 11), Disc((-38, 38), 14), Disc((38, -38), 14)],
            Self::Frame => &[Line(&[(0, -36), (44, -36), (44, 36), (-44, 36), (-44, -36), (0, -36)], 12)],
            Self::Drop => &[Disc((0, 18), 33), Polygon(&[(0, -54), (29, 2), (-29, 2)])],
            Self::Eraser => &[Polygon(&[(14, -50), (52, -12), (16, 24), (-22, -14)]), Line(&[(-24, -6), (-48, 18), (-22, 44), (50, 44)], 10)],
            Self::Pipette => &[Line(&[(-46, 46), (16, -16)], 13), Line(&[(-4, -32), (32, 4)], 12), Disc((32, -32), 20)],
            Self::Link => &[Disc((-30, 30), 17), Line(&[(-30, 30), (20, -20)], 10), Box((12, -46), (46, -12))],
            Self::Arrows => &[
                Box((-40, -5), (40, 5)), Box((-5, -40), (5, 40)),
                Polygon(&[(0, -58), (20, -32), (-20, -32)]), Polygon(&[(58, 0), (32, 20), (32, -20)]),
                Polygon(&[(0, 58), (-20, 32), (20, 32)]), Polygon(&[(-58, 0), (-32, -20), (-32, 20)]),
            ],
            Self::Star => &[
                Polygon(&[(0, -50), (31, 42), (-19, 7)]), Polygon(&[(0, -50), (19, 7), (-31, 42)]),
                Polygon(&[(-49, -15), (49, -15), (0, 20)]),
            ],
            Self::Sliders => &[Box((-42, -25), (42, -17)), Box((-42, 17), (42, 25)), Disc((-14, -21), 15), Disc((16, 21), 15)],
        }
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, colour: Color32) {
        let colours = [colour, super::theme::panel()]
            .map(|colour| Colour([colour.r(), colour.g(), colour.b()]));
        draw_strokes(
            &mut ScreenSurface::at(painter, centre),
            self.strokes(),
            Point::default(),
            size,
            colours,
        );
    }
}
