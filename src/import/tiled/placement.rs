//! Where a Tiled map's cells and objects lie, in each of its orientations.

use super::{layers::FlatLayer, model::TiledMapFile};
use crate::{
    grid::{Cell, Grid, GridKind},
    import::{
        limits::grid,
        projection::{Lattice, Pixel, Projection, extent},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Orthogonal,
    Isometric,
    /// Diamonds in rows, of which every other one is shifted.
    Staggered,
    Hexagonal,
}

pub struct TiledGeometry {
    pub projection: Projection,
    orientation: Orientation,
    /// The axis along which every other line is shifted: 0 if those are rows, and 1 if columns.
    shift_axis: usize,
    shifts_even: bool,
}

impl TiledGeometry {
    /// Finds the grid that holds every tile of these layers.
    pub fn of(map: &TiledMapFile, layers: &[FlatLayer]) -> Result<Self, String> {
        let shift_axis = usize::from(map.staggeraxis == "x");
        let (orientation, kind) = match map.orientation.as_str() {
            "orthogonal" => (Orientation::Orthogonal, GridKind::Square),
            "isometric" => (Orientation::Isometric, GridKind::Square),
            "staggered" => (Orientation::Staggered, GridKind::Square),
            "hexagonal" => {
                (Orientation::Hexagonal, [GridKind::HexPointy, GridKind::HexFlat][shift_axis])
            }
            other => {
                return Err(format!(
                    "its orientation is `{other}`, and only orthogonal, isometric, staggered and \
                     hexagonal maps are read"
                ));
            }
        };
        let shifts_even = map.staggerindex == "even";
        let mut size = [map.tilewidth, map.tileheight].map(|side| side.max(1.0));
        let lattice = match orientation {
            Orientation::Orthogonal => Lattice::Rows { step: size },
            Orientation::Isometric => Lattice::Diamonds { rise: 0.0 },
            Orientation::Staggered => {
                Lattice::Diamonds { rise: if shifts_even { 0.0 } else { 0.5 } }
            }
            Orientation::Hexagonal => {
                // Tiled works in whole pixels, so it rounds each half of a hexagon down.
                let (along, side) = (1 - shift_axis, map.hexsidelength.max(0.0));
                size = size.map(|side| 2.0 * (side / 2.0).floor().max(1.0));
                let (slope, mut step) = (((size[along] - side) / 2.0).trunc(), size);
                (step[along], size[along]) =
                    ((slope + side).max(1.0), (2.0 * slope + side).max(1.0));
                Lattice::Rows { step }
            }
        };
        let unplaced = Projection { lattice, size, ..Projection::of_cells(Grid::square((1, 1))) };
        let placement = Self { projection: unplaced, orientation, shift_axis, shifts_even };
        placement.holding(kind, [0, 1].map(|axis| span(map, layers, axis)))
    }

    /// With the least grid that holds the file's columns and rows, each from a first to a last.
    fn holding(mut self, kind: GridKind, [x, y]: [[i64; 2]; 2]) -> Result<Self, String> {
        grid(kind, x[1] - x[0] + 1, y[1] - y[0] + 1)?;
        // The outermost cells are among the two first and the two last of each line.
        let ends =
            |[first, last]: [i64; 2]| [first, (first + 1).min(last), (last - 1).max(first), last];
        let outer = Vec::from_iter(ends(x).into_iter().flat_map(|x| ends(y).map(|y| [x, y])));
        let on_lattice = outer.iter().map(|&cell| self.on_lattice(cell).map(|it| it as f64));
        let [mut first, last] = extent(on_lattice).map(|it| it.map(|it| it as i64));
        if self.orientation == Orientation::Hexagonal {
            // Our hex grids shift the odd lines. If this map would shift the even ones, add an empty
            // line before it.
            let line = &mut first[1 - self.shift_axis];
            *line -= (*line + i64::from(self.shifts_even)) & 1;
        }
        let origin = |at: i64| i32::try_from(at).map_err(|_| "its cells are too far from (0, 0)");
        self.projection.grid = grid(kind, last[0] - first[0] + 1, last[1] - first[1] + 1)?;
        self.projection.origin = Cell::new(origin(first[0])?, origin(first[1])?);
        self.projection.centres =
            extent(outer.iter().map(|&it| self.projection.centre(self.cell(it))));
        Ok(self)
    }

    /// A staggered map's diamonds, counted along their sides as an isometric map's are.
    fn on_lattice(&self, cell: [i64; 2]) -> [i64; 2] {
        if self.orientation != Orientation::Staggered {
            return cell;
        }
        let (even, mut halves) = (i64::from(self.shifts_even), cell);
        halves[self.shift_axis] =
            2 * cell[self.shift_axis] + ((cell[1 - self.shift_axis] + even) & 1);
        let [x, y] = halves;
        [(x + y + 2 - even) / 2, (y - x - even) / 2]
    }

    /// Our cell for a column and a row of one of the layers that the grid was made for.
    pub fn cell(&self, cell: [i64; 2]) -> Cell {
        let ([x, y], origin) = (self.on_lattice(cell), self.projection.origin);
        Cell::new((x - i64::from(origin.x)) as i32, (y - i64::from(origin.y)) as i32)
    }

    /// The pixel for an object's coordinates. An isometric map measures them along its own two axes.
    pub fn pixel(&self, [x, y]: Pixel) -> Pixel {
        let [width, height] = self.projection.size;
        match self.orientation {
            Orientation::Isometric => [(x - y) / height * width / 2.0, (x + y) / 2.0],
            _ => [x, y],
        }
    }

    pub fn is_isometric(&self) -> bool {
        self.orientation == Orientation::Isometric
    }

    /// Whether its tile objects stand up from the ground, so that a cell holds only their foot.
    pub fn has_diamonds(&self) -> bool {
        matches!(self.orientation, Orientation::Isometric | Orientation::Staggered)
    }
}

/// The first and the last column (for axis 0) or row of all layers.
fn span(map: &TiledMapFile, layers: &[FlatLayer], axis: usize) -> [i64; 2] {
    let ends = layers.iter().flat_map(FlatLayer::blocks).map(|block| {
        let first = i64::from([block.x, block.y][axis]);
        [first, first + i64::from([block.width, block.height][axis]) - 1]
    });
    let whole = [0, [map.width, map.height][axis].clamp(0, i32::MAX.into()) - 1];
    ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or(whole)
}
