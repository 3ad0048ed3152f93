//! The outlines that rooms are carved in.

use crate::{
    grid::{Axial, Block, Bounds, Cell, Grid, GridKind, Layer, Pieces, Touch},
    level::Map,
    params::{Step, params},
    passes::Scope,
    random::Stream,
};

params! {
    /// How often each shape of room is drawn, against the others.
    pub struct Shapes {
        /// Plain rectangles.
        rectangle: f32 = 6.0 => within(0, 1000).usually(0, 10),
        /// Rectangles with one corner missing.
        l_shape: f32 = 2.0 => within(0, 1000).usually(0, 10),
        /// Rectangles with all four corners missing.
        cross: f32 = 1.0 => within(0, 1000).usually(0, 10),
        /// Ovals; on a hex grid, hexagons.
        round: f32 = 1.0 => within(0, 1000).usually(0, 10),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum OutlineKind {
    Rectangle,
    L,
    Cross,
    Round,
}

/// The cells of a room, as offsets from about its middle.
pub struct RoomOutline {
    pub offsets: Vec<Axial>,
    pub description: String,
}

/// The shortest side of a room in which a body has space beside a doorway.
pub fn least_room_side(body: Block) -> i32 {
    if body.is_cell() { 1 } else { body.longer_side() + 2 }
}

/// The places from which a body lies wholly on an outline's square cells.
struct Places {
    /// The offset of the layer's first cell.
    corner: Cell,
    fits: Layer<bool>,
}

impl Places {
    fn of(offsets: &[Axial], body: Block) -> Self {
        let cells = || offsets.iter().map(|it| Cell::new(it.q, it.r));
        let bounds = Bounds::around(cells()).unwrap_or(Bounds::of(Cell::default()));
        let (corner, grid) = (bounds.min, Grid::square(bounds.size()));
        let mut is_inside = Layer::<bool>::zeroed(grid);
        cells().for_each(|cell| is_inside[cell.shifted(-corner.x, -corner.y)] = true);
        let fit = |block: Block, layer: &Layer<bool>| {
            Layer::from_fn(grid, |place| block.all(place, |it| layer.get(it) == Some(true)))
        };
        let in_rows = fit(Block { height: 1, ..body }, &is_inside);
        Self { corner, fits: fit(Block { width: 1, ..body }, &in_rows) }
    }

    fn has(&self, place: Cell) -> bool {
        self.fits.get(place.shifted(-self.corner.x, -self.corner.y)) == Some(true)
    }
}

impl RoomOutline {
    /// The largest part of an outline that a body can get about in, or else just enough for the body.
    pub fn for_body(mut offsets: Vec<Axial>, description: String, body: Block) -> Self {
        if !body.is_cell() {
            let Places { corner, fits } = Places::of(&offsets, body);
            let pieces = Pieces::of(fits.grid(), Touch::Edges, fits.scan(|fits| fits));
            let largest = pieces.largest();
            let is_main = |at| largest.is_some() && pieces.of.get(at) == largest;
            offsets.retain(|it| {
                let cell = Cell::new(it.q - corner.x, it.r - corner.y);
                is_main(cell) || body.places_over(cell).cells().any(is_main)
            });
            if offsets.is_empty() {
                offsets.extend(body.cells(Cell::default()).map(|it| Axial::new(it.x, it.y)));
            }
        }
        Self { offsets, description }
    }

    /// The cell that a player steps on first when they come in through `side` of a doorway. No cell
    /// of the room is nearer to the doorway's wall, and a corner is chosen only if there is no
    /// other. For a wide body it is the first of the row that the body comes in on.
    pub fn entrance(&self, map: &Map, side: usize, rng: &mut Stream) -> Axial {
        let (grid, body, origin) = (map.grid, map.body_block(), Cell::default());
        let places = (!body.is_cell()).then(|| Places::of(&self.offsets, body));
        let has_room = |it: &Axial| {
            let place = body.place_from(Cell::new(it.q, it.r), side);
            places.as_ref().is_none_or(|places| places.has(place))
        };
        let way = grid.axial(grid.across(origin, side)) - grid.axial(origin);
        // This is the dot product, which on hex is doubled so that it is whole.
        let skew = i32::from(grid.is_hex());
        let depth = |it: &Axial| {
            (1 + skew) * (it.q * way.q + it.r * way.r) + skew * (it.q * way.r + it.r * way.q)
        };
        let least = self.offsets.iter().map(depth).min().unwrap_or(0);
        let mut face = self.offsets.iter().filter(|it| depth(it) == least && has_room(it));
        let count = face.clone().count();
        let corners = usize::from(count > 2);
        face.nth(corners + rng.index(count - 2 * corners)).copied().unwrap_or_default()
    }
}

impl Shapes {
    /// Reports a problem in the pass's parameter `shapes` if every weight is 0.
    pub fn check(&self, scope: &mut Scope) {
        if self.weights().iter().all(|&(_, weight)| weight == 0.0) {
            scope.report([Step::Field("shapes")], "at least one shape needs a weight above 0");
        }
    }

    fn weights(&self) -> [(OutlineKind, f32); 4] {
        [
            (OutlineKind::Rectangle, self.rectangle),
            (OutlineKind::L, self.l_shape),
            (OutlineKind::Cross, self.cross),
            (OutlineKind::Round, self.round),
        ]
    }

    /// A room of a random shape and rotation, which fits in `width` by `height` before it is
    /// rotated, unless the body needs more.
    pub fn draw(&self, map: &Map, (width, height): (i32, i32), rng: &mut Stream) -> RoomOutline {
        let (grid, body) = (map.grid, map.body_block());
        let [width, height] = [width, height].map(|side| side.max(least_room_side(body)));
        // Below these sizes a shape's arms are too thin to read as a room.
        let least = if grid.is_hex() { 7 } else { 2 + 3 * body.longer_side() };
        let fits = |shape| shape == OutlineKind::Rectangle || width.min(height) >= least;
        let weights = self.weights();
        let shape = rng.weighted(&weights, |&(shape, weight)| weight * f32::from(fits(shape)));
        let shape = shape.map_or(OutlineKind::Rectangle, |&(shape, _)| shape);
        // On a hex grid the first and last rows are long ones and every notch spans whole pairs of
        // rows, which is what gives each corner a right angle.
        let (columns, rows) = match grid.is_hex() {
            true => (width.max(height.min(2)), (height - 1) | 1),
            false => (width, height),
        };
        let [across, down] = [columns, rows].map(|side| match shape {
            OutlineKind::L => rng.between(side / 3, side / 2).max(2),
            _ => ((side - 3) / 2).min((side + 1) / 3),
        });
        let notch = [2 * across, if grid.is_hex() { down & !1 } else { down }];
        let flips = [rng.chance(0.5), rng.chance(0.5)];
        let inside = |cell: &Cell| {
            // Horizontal distances are in half cells, because odd hex rows are offset by half a
            // cell.
            let from_near = [2 * cell.x + (cell.y & i32::from(grid.is_hex())), cell.y];
            let from_far = [2 * (columns - 1) - from_near[0], rows - 1 - cell.y];
            let near_end = |axis: usize, flip| {
                (if flip { from_far[axis] } else { from_near[axis] }) < notch[axis]
            };
            match shape {
                _ if from_far[0] < 0 => false,
                OutlineKind::Rectangle => true,
                OutlineKind::L => !(0..2).all(|axis| near_end(axis, flips[axis])),
                OutlineKind::Cross => {
                    !(0..2).all(|axis| near_end(axis, false) || near_end(axis, true))
                }
                OutlineKind::Round => {
                    let out = |at: i32, side: i32| (2 * at + 1 - side) as f32 / side as f32;
                    let (x, y) = (out(cell.x, width), out(cell.y, height));
                    x * x + y * y <= 1.0
                }
            }
        };

        // In pointy offset coordinates a rectangle has square corners, on either hex layout.
        let kind = if grid.is_hex() { GridKind::HexPointy } else { GridKind::Square };
        let plan = Grid { kind, width: columns, height: rows };
        let turns = if grid.is_hex() { rng.index(6) } else { 0 };
        let offset = |cell| plan.turned(plan.axial(cell) - plan.axial(plan.middle()), turns);
        let offsets = if grid.is_hex() && shape == OutlineKind::Round {
            let radius = (columns.min(rows) as u32 - 1) / 2;
            plan.cells().map(offset).filter(|offset| offset.hex_length() <= radius).collect()
        } else {
            plan.cells().filter(inside).map(offset).collect()
        };
        let noun = match shape {
            OutlineKind::Rectangle => "rectangle",
            OutlineKind::L => "L shape",
            OutlineKind::Cross => "cross",
            OutlineKind::Round => "round",
        };
        let description = format!("{columns}×{rows} {noun}");
        match shape {
            OutlineKind::Round => RoomOutline::for_body(offsets, description, body),
            _ => RoomOutline { offsets, description },
        }
    }
}
