//! Decides what makes a body collide where the level is solid, and nowhere else: the shapes of the
//! designer's tiles as far as they agree with the level, and ours for the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::SceneWriter;
use crate::{
    art::{Sprite, godot::CollisionShape},
    grid::{Cell, Layer, Point},
    level::{Map, Slope, Tile},
    params::words::counted,
    tiling::TileLayer,
};

/// A shape is judged at four points, each this many pixels off a cell's middle. On a dual grid the
/// middle itself lies on the corners of four tiles.
const PROBES: [(f32, f32); 4] = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)];
const ALL_PROBES: u8 = 0b1111;
/// How many cells away from its tile a shape is followed.
const REACH: i32 = 3;

/// How thick the shape of a platform is, in cells. Godot lifts a body that falls back into a thick one.
pub const PLATFORM_CELLS: f32 = 0.125;

/// How a tile stops a body.
#[derive(Clone, Copy, PartialEq)]
pub enum Solidity {
    Open,
    Full,
    /// Its top holds a body that comes from above.
    OneWay,
    Ramp(Slope),
}

impl Solidity {
    pub fn of(tile: &Tile, map: &Map) -> Self {
        match tile.slope {
            Some(slope) if map.is_side_view() => Self::Ramp(slope),
            _ if !tile.walkable => Self::Full,
            _ if tile.platform && map.is_side_view() => Self::OneWay,
            _ => Self::Open,
        }
    }
}

impl SceneWriter<'_> {
    /// The corners of a tile's shape, in pixels from the middle of its cell.
    pub(super) fn outline(&self, solidity: Solidity) -> Vec<Point> {
        let (grid, under) = (self.map.grid, PLATFORM_CELLS - 0.5);
        let points =
            |corners: &[(f32, f32)]| corners.iter().map(|it| Point::new(it.0, it.1)).collect();
        let corners: Vec<Point> = match solidity {
            Solidity::Open => Vec::new(),
            Solidity::Full => grid.outline().to_vec(),
            Solidity::OneWay => points(&[(-0.5, -0.5), (0.5, -0.5), (0.5, under), (-0.5, under)]),
            Solidity::Ramp(Slope::Right) => points(&[(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]),
            Solidity::Ramp(Slope::Left) => points(&[(-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]),
        };
        corners.into_iter().map(|it| self.tiles.in_pixels(grid, it)).collect()
    }
}

pub struct Collision {
    /// For each tile layer, whether its shapes stay on.
    pub layers_collide: Vec<bool>,
    /// The bits of the collision layers that walls are on.
    pub wall_bits: u32,
    /// For each cell, the shape of ours that it needs.
    pub uncovered: Layer<Solidity>,
}

/// The probes of one cell that a tile's shape covers.
struct Cover {
    /// From the tile's cell to the covered one.
    step: (i32, i32),
    probes: u8,
    physics_layer: usize,
    is_one_way: bool,
}

impl Collision {
    pub fn uncovered_as(&self, solidity: Solidity) -> impl Fn(Cell) -> bool {
        move |cell| self.uncovered[cell] == solidity
    }

    pub fn of(writer: &SceneWriter) -> Self {
        let (map, layers) = (writer.map, &writer.tiles.layers);
        let bits = writer.theirs.map_or(&[][..], |(resource, ..)| &resource.collision_layers);
        // Walls are on the physics layer that has shapes on the most solid cells.
        let mut counts = vec![0_usize; bits.len()];
        for layer in layers {
            each_cover(writer, layer, bits, |cell, it| {
                counts[it.physics_layer] += usize::from(!map.is_walkable(cell))
            });
        }
        let colliding = (0..bits.len()).rev().filter(|&layer| bits[layer] != 0);
        let wall_bits = colliding.max_by_key(|&layer| counts[layer]).map_or(1, |layer| bits[layer]);
        let is_wall = |cover: &Cover| bits[cover.physics_layer] & wall_bits == wall_bits;

        let solidity = |cell| Solidity::of(map.tile(cell), map);
        let (mut covered, mut layers_collide) = (Layer::filled(map.grid, 0), Vec::new());
        for layer in layers {
            let (mut blocked, mut with_layer) = (BTreeSet::new(), covered.clone());
            each_cover(writer, layer, bits, |cell, cover| {
                let is_in_the_way = match solidity(cell) {
                    // A game may well keep a player out of deep water by a layer that flippers switch off.
                    Solidity::Open => map.tile(cell).needs.is_none() || is_wall(cover),
                    Solidity::Full => false,
                    Solidity::OneWay => !cover.is_one_way,
                    Solidity::Ramp(slope) => cover.probes & probe_above(slope) != 0,
                };
                if is_in_the_way {
                    blocked.insert(cell);
                } else if is_wall(cover) && cover.is_one_way == (solidity(cell) == Solidity::OneWay)
                {
                    with_layer[cell] |= cover.probes;
                }
            });
            let count = blocked.len();
            layers_collide.push(count == 0);
            if count > 0 {
                writer.job.warn(format!(
                    "the TileSet's shapes would block {} of the level, so the layer `{}` does not \
                     collide, and the node Solid does in its place",
                    counted(count, "open cell"),
                    layer.name
                ));
            } else {
                covered = with_layer;
            }
        }
        // The solid tiles of a drawn atlas have their own shapes.
        let uncovered = |cell| match solidity(cell) {
            _ if writer.tiles.has_diagram || covered[cell] == ALL_PROBES => Solidity::Open,
            Solidity::Ramp(_) if covered[cell] != 0 => Solidity::Open,
            solidity => solidity,
        };
        Self { layers_collide, wall_bits, uncovered: Layer::from_fn(map.grid, uncovered) }
    }
}

/// The bit of the probe that lies in the air over a ramp.
fn probe_above(slope: Slope) -> u8 {
    match slope {
        Slope::Right => 0b1000,
        Slope::Left => 0b0100,
    }
}

/// Calls `each` with every cell of the level whose middle a shape of the layer touches.
fn each_cover(
    writer: &SceneWriter,
    layer: &TileLayer,
    bits: &[u32],
    mut each: impl FnMut(Cell, &Cover),
) {
    let (Some((.., godot)), [_, ..]) = (writer.theirs, bits) else { return };
    let mut known = BTreeMap::new();
    for cell in layer.sprites.grid().cells() {
        let Some(sprite) = layer.sprites[cell] else { continue };
        let key = (sprite.sheet, sprite.number, sprite.alternative, sprite.orientation);
        let covers: &Vec<_> = known.entry(key).or_insert_with(|| {
            let shapes = godot.tile(sprite).into_iter().flat_map(|tile| &tile.shapes);
            let colliding =
                shapes.filter(|it| bits.get(it.physics_layer).is_some_and(|&it| it != 0));
            colliding.flat_map(|shape| covers_of(writer, layer, sprite, shape)).collect()
        });
        for cover in covers {
            let covered = cell.shifted(cover.step.0, cover.step.1);
            if writer.map.grid.contains(covered) {
                each(covered, cover);
            }
        }
    }
}

fn covers_of(
    writer: &SceneWriter,
    layer: &TileLayer,
    sprite: Sprite,
    shape: &CollisionShape,
) -> Vec<Cover> {
    let [swap, across, down] =
        if writer.is_transformed(sprite) { sprite.orientation.flags() } else { [false; 3] };
    let placed = |&Point { x, y }: &Point| {
        let (x, y) = if swap { (y, x) } else { (x, y) };
        let (x, y) = (if across { -x } else { x }, if down { -y } else { y });
        Point::new(x + layer.offset.0 as f32, y + layer.offset.1 as f32)
    };
    let (corners, (width, height)) =
        (Vec::from_iter(shape.corners.iter().map(placed)), writer.tiles.cell_size);
    let steps = (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (dx, dy)));
    let cover = |step: (i32, i32)| {
        let middle = Point::new(step.0 as f32 * width as f32, step.1 as f32 * height as f32);
        let hits = PROBES.map(|(x, y)| is_inside(middle + Point::new(x, y), &corners));
        let probes = hits.into_iter().fold(0, |bits, is_hit| bits << 1 | u8::from(is_hit));
        Cover { step, probes, physics_layer: shape.physics_layer, is_one_way: shape.is_one_way }
    };
    steps.map(cover).filter(|cover| cover.probes != 0).collect()
}

/// Whether a ray to the right from a point crosses a polygon's outline an odd number of times.
fn is_inside(point: Point, corners: &[Point]) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Point, &Point)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides.filter(crosses).count() % 2 == 1
}
