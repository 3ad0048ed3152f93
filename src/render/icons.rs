//! The pictures of entities, as shapes in a square one unit wide.

use super::{
    IconStroke::{self, Box, Disc, Holes, Line, Polygon},
    Surface, draw_strokes,
    inks::BACKING,
    strokes::draw_turned,
};
use crate::{
    grid::Point,
    level::{Entity, EntityKind, Heading, Icon},
    params::Colour,
};

#[rustfmt::skip]
fn strokes(icon: Icon) -> &'static [IconStroke] {
    match icon {
        Icon::Dot => &[Disc((0, 0), 28)],
        Icon::Flag => &[Box((-30, -42), (-19, 42)), Polygon(&[(-20, -42), (40, -18), (-20, 8)])],
        Icon::Stairs => &[Box((-38, -34), (-12, 36)), Box((-14, -10), (14, 36)), Box((12, 14), (40, 36))],
        Icon::Key => &[
            Disc((-25, 0), 24), Box((-10, -6), (48, 6)), Box((36, 0), (48, 24)), Box((18, 0), (28, 20)),
            Holes, Disc((-25, 0), 10),
        ],
        Icon::Lock => &[
            Line(&[(-19, 0), (-19, -22), (-13, -34), (0, -39), (13, -34), (19, -22), (19, 0)], 11),
            Box((-33, -8), (33, 40)), Holes, Disc((0, 10), 8), Box((-4, 12), (4, 29)),
        ],
        Icon::Skull => &[
            Disc((0, -8), 35), Box((-20, 14), (20, 40)),
            Holes, Disc((-14, -5), 10), Disc((14, -5), 10), Box((-9, 27), (-4, 41)), Box((4, 27), (9, 41)),
        ],
        Icon::Horns => &[
            Disc((0, 2), 31), Box((-17, 20), (17, 44)),
            Polygon(&[(-42, -44), (-10, -24), (-29, -4)]), Polygon(&[(42, -44), (29, -4), (10, -24)]),
            Holes, Polygon(&[(-23, -6), (-5, 5), (-17, 13)]), Polygon(&[(23, -6), (17, 13), (5, 5)]),
            Box((-3, 31), (3, 45)),
        ],
        Icon::Bat => &[
            Disc((0, 4), 16), Polygon(&[(-32, -28), (-5, 0), (-20, 22), (-49, 6)]),
            Polygon(&[(32, -28), (49, 6), (20, 22), (5, 0)]),
            Polygon(&[(-12, -26), (0, -6), (-14, -2)]), Polygon(&[(12, -26), (14, -2), (0, -6)]),
            Holes, Disc((-36, 22), 13), Disc((36, 22), 13),
        ],
        Icon::Bomb => &[
            Disc((-5, 10), 31), Line(&[(6, -8), (20, -28), (32, -30)], 10), Disc((36, -34), 9),
            Holes, Disc((-16, 1), 7),
        ],
        Icon::Gem => &[
            Polygon(&[(-22, -32), (22, -32), (42, -8), (0, 42), (-42, -8)]),
            Holes, Line(&[(-42, -8), (42, -8)], 4), Line(&[(-15, -8), (0, 38), (15, -8)], 3),
        ],
        Icon::Heart => &[
            Disc((-18, -12), 22), Disc((18, -12), 22), Polygon(&[(-35, 2), (0, -12), (35, 2), (0, 40)]),
        ],
        Icon::Chest => &[
            Polygon(&[(-28, -30), (28, -30), (39, -16), (39, 32), (-39, 32), (-39, -16)]),
            Holes, Box((-40, -6), (40, 0)), Box((-7, -10), (7, 12)),
        ],
        Icon::Star => &[
            Polygon(&[(0, -46), (28, 38), (-17, 6)]), Polygon(&[(0, -46), (17, 6), (-28, 38)]),
            Polygon(&[(-45, -14), (45, -14), (0, 18)]),
        ],
        Icon::Plant => &[
            Box((-5, -4), (5, 42)), Polygon(&[(-42, -24), (-14, -20), (0, 10), (-30, 4)]),
            Polygon(&[(40, -40), (32, -8), (0, 2), (8, -28)]),
        ],
        Icon::Figure => &[
            Disc((0, -28), 14), Box((-44, -12), (44, -1)), Box((-5, 0), (5, 46)),
            Polygon(&[(-13, -10), (13, -10), (20, 24), (-20, 24)]),
        ],
        Icon::Lever => &[Box((-34, 22), (34, 40)), Line(&[(-4, 26), (20, -24)], 11), Disc((22, -28), 15)],
        Icon::Gate => &[
            Box((-38, -38), (-27, 42)), Box((-6, -38), (6, 42)), Box((27, -38), (38, 42)),
            Box((-44, -24), (44, -14)), Box((-44, 14), (44, 24)),
        ],
        Icon::Plate => &[Box((-36, -36), (36, 36)), Holes, Line(&[(-20, -20), (20, 20)], 11), Line(&[(20, -20), (-20, 20)], 11)],
        Icon::Book => &[Polygon(&[(-44, -32), (-4, -22), (-4, 36), (-44, 26)]), Polygon(&[(4, -22), (44, -32), (44, 26), (4, 36)])],
        Icon::Flame => &[Disc((0, 14), 27), Polygon(&[(4, -46), (25, 4), (-25, 4)]), Holes, Disc((0, 22), 11)],
        Icon::Door => &[Disc((0, -14), 30), Box((-30, -14), (30, 42)), Holes, Box((-2, -45), (2, 43)), Disc((14, 10), 6)],
        Icon::SmallKey => &[
            Disc((0, -22), 21), Box((-6, -6), (6, 44)), Box((0, 31), (22, 42)), Box((0, 13), (17, 23)),
            Holes, Disc((0, -22), 9),
        ],
        Icon::Keyhole => &[
            Disc((0, -12), 33), Box((-33, -12), (33, 42)),
            Holes, Disc((0, -6), 13), Polygon(&[(-4, -4), (4, -4), (11, 28), (-11, 28)]),
        ],
        Icon::Arrow => &[Box((-42, -11), (4, 11)), Polygon(&[(0, -36), (46, 0), (0, 36)])],
        Icon::BoltedArrow => &[
            Box((-42, -32), (-29, 32)), Box((-22, -10), (8, 10)), Polygon(&[(4, -32), (46, 0), (4, 32)]),
        ],
        Icon::Secret => &[
            Line(&[(-21, -17), (-16, -32), (0, -38), (16, -32), (21, -18), (15, -6), (2, 2), (0, 15)], 13),
            Disc((0, 35), 9),
        ],
        Icon::Crystal => &[
            Polygon(&[(0, -46), (27, -13), (0, 20), (-27, -13)]), Polygon(&[(-18, 25), (18, 25), (29, 41), (-29, 41)]),
            Holes, Disc((-6, -18), 6),
        ],
        Icon::Block => &[Box((-36, -36), (36, 36)), Holes, Line(&[(-21, 21), (21, 21), (21, -21)], 6)],
        Icon::SunkenBlock => &[Box((-36, -36), (36, 36)), Holes, Box((-26, -26), (26, 26))],
        Icon::Flippers => &[
            Polygon(&[(-42, -36), (-6, -40), (-10, 40), (-26, 40)]), Polygon(&[(6, -40), (42, -36), (26, 40), (10, 40)]),
            Holes, Disc((-19, 20), 5), Disc((19, 20), 5), Line(&[(-24, -40), (-21, -2)], 4), Line(&[(24, -40), (21, -2)], 4),
        ],
        Icon::Bed => &[Box((-44, -26), (-34, 34)), Box((-44, 2), (44, 20)), Box((34, 2), (44, 34)), Disc((-20, -11), 10), Box((-6, -18), (44, -2))],
        Icon::Table => &[Box((-44, -22), (44, -8)), Box((-34, -8), (-23, 34)), Box((23, -8), (34, 34))],
        Icon::Chair => &[Box((-26, -42), (-15, 42)), Box((-26, 0), (28, 12)), Box((17, 0), (28, 42))],
        Icon::Barrel => &[
            Polygon(&[(-22, -40), (22, -40), (33, -14), (33, 14), (22, 40), (-22, 40), (-33, 14), (-33, -14)]),
            Holes, Box((-34, -21), (34, -15)), Box((-34, 15), (34, 21)),
        ],
        Icon::Rack => &[
            Box((-30, -38), (30, 38)), Holes, Box((-31, -15), (31, -11)), Box((-31, 11), (31, 15)),
            Disc((17, -26), 5), Disc((17, 0), 5), Disc((17, 26), 5),
        ],
    }
}

/// The symbols that tell pairs of key and lock, pools and channels apart. Their number shares no
/// factor with the number of colours, so a symbol and a colour meet again only after 56 pairs.
#[rustfmt::skip]
const SYMBOLS: [&[IconStroke]; 7] = [
    &[Disc((0, 0), 34)],
    &[Polygon(&[(0, -44), (42, 30), (-42, 30)])],
    &[Box((-31, -31), (31, 31))],
    &[Polygon(&[(0, -46), (40, 0), (0, 46), (-40, 0)])],
    &[Box((-42, -12), (42, 12)), Box((-12, -42), (12, 42))],
    &[Polygon(&[(-42, -30), (42, -30), (0, 44)])],
    &[Line(&[(-30, -30), (30, 30)], 22), Line(&[(30, -30), (-30, 30)], 22)],
];

pub fn draw_icon(surface: &mut dyn Surface, icon: Icon, centre: Point, size: f32, colour: Colour) {
    draw_strokes(surface, strokes(icon), centre, size, [colour, BACKING]);
}

/// Draws a prop or an enemy that has a front as a plate on all its cells, with a bar along that front.
pub fn draw_piece(surface: &mut dyn Surface, entity: &Entity, facing: Heading, middle: Point) {
    let reach = Point::new(entity.block.width as f32, entity.block.height as f32) * 0.5
        - Point::new(0.07, 0.07);
    let at = |way: Point| middle + Point::new(way.x * reach.x, way.y * reach.y);
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| at(Point::new(x, y)));
    surface.polygon(&corners, BACKING.mix(entity.colour, 0.22).faded(0.92));
    let (ahead, aside) = (facing.vector(), facing.vector().perpendicular());
    surface.line(&[at(ahead - aside), at(ahead + aside)], 0.1, entity.colour.into());
    let size = 0.7 * (entity.block.width.min(entity.block.height) as f32).min(1.6);
    draw_icon(surface, entity.icon, middle, size, entity.colour);
}

/// Draws an entity's icon on a dark disc `size` wide, with its symbol if it has one. A one-way
/// door's arrow points along the unit vector `way_through`, or else to the right.
pub fn draw_entity(
    surface: &mut dyn Surface,
    entity: &Entity,
    way_through: Option<Point>,
    centre: Point,
    size: f32,
) {
    surface.disc(centre, size / 2.0, BACKING.faded(0.88));
    let right = match way_through {
        Some(way) if entity.kind() == EntityKind::OneWay => way,
        _ => Point::new(1.0, 0.0),
    };
    draw_turned(
        surface,
        strokes(entity.icon),
        centre,
        right * (size * 0.78),
        [entity.colour, BACKING],
    );
    if let Some(container) = &entity.container {
        let corner = centre + Point::new(-0.4, 0.38) * size;
        surface.disc(corner, size * 0.27, BACKING.into());
        draw_icon(surface, container.icon, corner, size * 0.44, container.colour);
    }
    if let Some(symbol) = entity.symbol() {
        let corner = centre + Point::new(0.42, -0.4) * size;
        surface.disc(corner, size * 0.23, BACKING.into());
        draw_strokes(
            surface,
            SYMBOLS[symbol as usize % SYMBOLS.len()],
            corner,
            size * 0.38,
            [entity.colour, BACKING],
        );
    }
}
