//! The tiles that the diagram draws as a shape on the floor, since they do not fill their cell.

use super::Surface;
use crate::{
    grid::Point,
    level::{Map, Slope, Tile, TileId},
    params::Colour,
};

/// A convex polygon, clockwise, in hundredths of a cell from the cell's centre.
type Polygon = &'static [(i8, i8)];

#[derive(Clone, Copy, PartialEq)]
pub enum Silhouette {
    Platform,
    Slope(Slope),
    Spring,
    /// Anything that hurts or kills, unless it flows.
    Spikes,
}

impl Silhouette {
    /// A tile's shape, if it has one. Only the tiles of a side view do.
    pub fn of(map: &Map, tile: TileId) -> Option<Self> {
        let tile = &map.tiles[tile];
        match tile.slope {
            _ if !map.is_side_view() || tile.climbable => None,
            Some(slope) => Some(Self::Slope(slope)),
            None if tile.spring().is_some() => Some(Self::Spring),
            None if (tile.deadly || tile.step_damage > 0) && !tile.flows() => Some(Self::Spikes),
            None => tile.platform.then_some(Self::Platform),
        }
    }

    /// The polygons in the tile's colour, and those of its surface, which are lighter.
    #[rustfmt::skip]
    fn polygons(self) -> [&'static [Polygon]; 2] {
        match self {
            Self::Platform => [
                &[&[(-50, -50), (50, -50), (50, -22), (-50, -22)], &[(-14, -22), (14, -22), (0, -2)]],
                &[&[(-50, -50), (50, -50), (50, -41), (-50, -41)]],
            ],
            Self::Slope(Slope::Right) => [
                &[&[(50, -50), (50, 50), (-50, 50)]],
                &[&[(50, -50), (50, -28), (-28, 50), (-50, 50)]],
            ],
            Self::Slope(Slope::Left) => [
                &[&[(-50, -50), (50, 50), (-50, 50)]],
                &[&[(-50, -50), (50, 50), (28, 50), (-50, -28)]],
            ],
            Self::Spring => [
                &[&[(-50, -50), (50, -50), (50, -28), (-50, -28)], &[(-50, 36), (50, 36), (50, 50), (-50, 50)]],
                &[
                    &[(-32, -28), (32, -14), (32, -2), (-32, -16)],
                    &[(32, -14), (32, -2), (-32, 22), (-32, 10)],
                    &[(-32, 10), (32, 24), (32, 36), (-32, 22)],
                ],
            ],
            Self::Spikes => [
                &[&[(-25, -48), (0, 50), (-50, 50)], &[(25, -48), (50, 50), (0, 50)]],
                &[&[(-25, -48), (-17, -16), (-33, -16)], &[(25, -48), (33, -16), (17, -16)]],
            ],
        }
    }

    pub fn draw(self, surface: &mut dyn Surface, map: &Map, tile: &Tile, centre: Point) {
        let colours = match self {
            Self::Slope(_) => [map.tiles.palette.wall, map.tiles.palette.outline],
            _ => [tile.colour, tile.colour.mix(Colour::hex(0xffffff), 0.55)],
        };
        for (polygons, colour) in self.polygons().into_iter().zip(colours) {
            for polygon in polygons {
                let corner = |&(x, y): &(i8, i8)| centre + Point::new(x.into(), y.into()) * 0.01;
                surface.patch(&Vec::from_iter(polygon.iter().map(corner)), colour.into());
            }
        }
    }
}

#[test]
fn each_tile_of_a_side_view_has_a_picture_of_its_own_even_in_one_colour() {
    use super::{Overlays, Raster, Scene};
    use crate::{
        grid::{Grid, GridKind},
        level::{Moves, Palette, Physics, TileSet},
        params::ron_text,
    };

    let tiles = "[(), (platform: true), (slope: Right), (slope: Left), (spring: 4), (liquid: true),
        (deadly: true), (deadly: true, pattern: Waves), (climbable: true)]";
    let tiles = TileSet::new(&Palette::default(), &ron_text::read::<Vec<Tile>>(tiles).unwrap());
    let count = tiles.all().len();
    let moves = Moves::Platformer(Physics::default());
    let map = Map::new(Grid::new(GridKind::Square, (1, 1)), moves, tiles);
    let picture = |tile: usize| {
        let mut raster = Raster::new((16, 16), Point::new(16.0, 16.0), Point::default());
        let (overlays, centre) = (Overlays::default(), Point::new(0.5, 0.5));
        Scene::new(&map, None, &overlays).draw_plain_tile(&mut raster, TileId(tile as u8), centre);
        raster.rgba().to_vec()
    };
    assert_eq!(std::collections::BTreeSet::from_iter((0..count).map(picture)).len(), count);
}
