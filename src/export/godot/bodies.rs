//! The parts of a scene that physics sees: the rooms, the edge, solid props, the tops of ladders, and
//! the walls, slopes and platforms that no tile gives a shape.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use super::{
    SceneWriter,
    collision::{Collision, PLATFORM_CELLS, Solidity},
    entities::scene_of,
    polygon,
};
use crate::{
    escape::for_godot,
    export::rectangles::rectangles,
    grid::{Bounds, Cell, Point},
    level::{Entity, PlacedPrefab},
    params::words::joined,
};

/// How thick the edge is, in cells. A fast body would pass through a thin one.
const EDGE_CELLS: f32 = 4.0;

/// The bit of collision layer 32. A body that climbs down must pass the top of a ladder, so those stop
/// only a body whose mask asks for them.
const LADDER_BIT: u32 = 1 << 31;

/// In pixels.
enum Shape {
    Rectangle { corner: Point, size: Point, is_one_way: bool },
    Polygon(Vec<Point>),
}

impl Shape {
    fn solid((corner, size): (Point, Point)) -> Self {
        Self::Rectangle { corner, size, is_one_way: false }
    }

    /// The class and the properties of its node.
    fn node(&self) -> (&'static str, String) {
        match *self {
            Self::Rectangle { corner, size, is_one_way } => {
                let (Point { x, y }, (width, height)) = (corner + size * 0.5, quarters(size));
                let shape = format!("shape = SubResource(\"levelloom_{width}_{height}\")");
                let one_way = if is_one_way { "\none_way_collision = true" } else { "" };
                ("CollisionShape2D", format!("position = Vector2({x}, {y})\n{shape}{one_way}"))
            }
            Self::Polygon(ref corners) => {
                ("CollisionPolygon2D", format!("polygon = {}", polygon(corners.iter().copied())))
            }
        }
    }
}

struct CollisionBody {
    parent: &'static str,
    name: String,
    class: &'static str,
    properties: String,
    shapes: Vec<Shape>,
}

pub struct CollisionBodies(Vec<CollisionBody>);

impl SceneWriter<'_> {
    pub(super) fn bodies(&self, collision: &Collision) -> CollisionBodies {
        let (grid, rooms) = (self.map.grid, self.job.level.analysis.rooms());
        let rectangle = |bounds: Bounds| Shape::solid(self.tiles.rectangle(grid, bounds));
        let covering = |within, is_in: &dyn Fn(_) -> bool| {
            Vec::from_iter(
                rectangles(within, |cell| is_in(cell).then_some(()))
                    .into_iter()
                    .map(|it| rectangle(it.0)),
            )
        };
        let mut bodies = Vec::from_iter(rooms.room_ids().map(|id| {
            let region = &rooms.regions[id];
            let tags = joined(region.tags.iter().map(|tag| for_godot(tag)), ", ");
            CollisionBody {
                parent: "Rooms",
                name: format!("room_{id}"),
                class: "Area2D",
                properties: format!(
                    "collision_layer = 0\nmetadata/mandatory = {}\nmetadata/tags = [{tags}]{}",
                    region.mandatory,
                    region.prefab().map(|it| self.prefab_metadata(it)).unwrap_or_default()
                ),
                shapes: covering(region.bounds, &|cell| rooms.region_at(cell) == Some(id)),
            }
        }));
        let solid = collision.uncovered_as(Solidity::Full);
        // A prop that has a scene brings its own shape, and may be broken or pushed in the game.
        let is_bare = |prop: &&Entity| prop.is_solid() && scene_of(self.art, prop).is_none();
        let props = self.map.entities().iter().filter(is_bare);
        let is_ladder =
            |cell| self.map.cells().get(cell).is_some_and(|it| self.map.tiles[it].climbable);
        let is_ladder_top = |cell: Cell| {
            self.map.is_side_view() && is_ladder(cell) && !is_ladder(cell.shifted(0, -1))
        };
        let walls = collision.wall_bits;
        let still = [
            ("Edge", walls, self.edge()),
            ("Solid", walls, covering(grid.bounds(), &solid)),
            ("SolidProps", walls, props.map(|prop| rectangle(prop.bounds())).collect()),
            ("Slopes", walls, self.ramps(collision)),
            ("Platforms", walls, self.tops_of(collision.uncovered_as(Solidity::OneWay))),
            ("LadderTops", LADDER_BIT, self.tops_of(is_ladder_top)),
        ];
        bodies.extend(still.into_iter().filter(|it| !it.2.is_empty()).map(
            |(name, bits, shapes)| {
                let properties = format!("collision_layer = {bits}");
                CollisionBody {
                    parent: ".",
                    name: name.into(),
                    class: "StaticBody2D",
                    properties,
                    shapes,
                }
            },
        ));
        CollisionBodies(bodies)
    }

    /// The walls round the level. A side view has none below, since a player falls out of it, and a room that is
    /// cut out of a level has none at all.
    fn edge(&self) -> Vec<Shape> {
        if self.job.level.corner.is_some() {
            return Vec::new();
        }
        let Point { x, y } = self.tiles.in_pixels(self.map.grid, self.map.grid.extent());
        let thick = EDGE_CELLS * self.tiles.cell_size.0 as f32;
        let sides = [
            Some((-thick, -thick, x + 2.0 * thick, thick)),
            (!self.map.is_side_view()).then_some((-thick, y, x + 2.0 * thick, thick)),
            Some((-thick, 0.0, thick, y)),
            Some((x, 0.0, thick, y)),
        ];
        let shape =
            |(x, y, width, height)| Shape::solid((Point::new(x, y), Point::new(width, height)));
        sides.into_iter().flatten().map(shape).collect()
    }

    fn ramps(&self, collision: &Collision) -> Vec<Shape> {
        let grid = self.map.grid;
        let is_ramp = |&cell: &Cell| matches!(collision.uncovered[cell], Solidity::Ramp(_));
        let ramp = |cell| {
            let middle = self.tiles.in_pixels(grid, grid.centre(cell));
            let corners = self.outline(collision.uncovered[cell]).into_iter();
            Shape::Polygon(corners.map(|it| middle + it).collect())
        };
        grid.cells().filter(is_ramp).map(ramp).collect()
    }

    /// A one-way shape along the top of each row of such cells.
    fn tops_of(&self, is_in: impl Fn(Cell) -> bool) -> Vec<Shape> {
        let rows = rectangles(self.map.grid.bounds(), |cell| is_in(cell).then_some(cell.y));
        let top = |(row, _)| {
            let (corner, size) = self.tiles.rectangle(self.map.grid, row);
            let size = Point::new(size.x, size.y * PLATFORM_CELLS);
            Shape::Rectangle { corner, size, is_one_way: true }
        };
        rows.into_iter().map(top).collect()
    }

    /// `transform` puts a scene whose top-left cell lies at its own origin where the prefab was built.
    fn prefab_metadata(&self, prefab: &PlacedPrefab) -> String {
        let (grid, PlacedPrefab { name, flipped, turns, origin: (x, y), .. }) =
            (self.map.grid, prefab);
        let turn = Point::at_angle(std::f32::consts::TAU * f32::from(*turns) / grid.sides() as f32);
        let turn = Point::new((turn.x * 1e5).round() / 1e5, (turn.y * 1e5).round() / 1e5);
        let (across, down) =
            (if *flipped { Point::default() - turn } else { turn }, turn.perpendicular());
        let [first, placed] = [Cell::default(), Cell::new(*x, *y)]
            .map(|it| self.tiles.in_pixels(grid, grid.centre(it)));
        let shift = placed - across * first.x - down * first.y;
        // Adding zero turns -0 into 0.
        let numbers = [across, down, shift].into_iter().flat_map(|it| [it.x + 0.0, it.y + 0.0]);
        format!(
            "\nmetadata/prefab = {}\nmetadata/flipped = {flipped}\nmetadata/turns = {turns}\n\
             metadata/origin = Vector2i({x}, {y})\nmetadata/transform = Transform2D({})",
            for_godot(name),
            joined(numbers, ", ")
        )
    }
}

/// A size in quarters of a pixel. Rectangles for which this is equal share one shape.
fn quarters(size: Point) -> (u32, u32) {
    ((size.x * 4.0) as u32, (size.y * 4.0) as u32)
}

impl CollisionBodies {
    /// The names of the bodies that are children of the root.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|it| it.parent == ".").map(|it| it.name.as_str())
    }

    pub fn write_shapes(&self, output: &mut dyn Write) -> io::Result<()> {
        let sizes = self.0.iter().flat_map(|it| &it.shapes).filter_map(|shape| match shape {
            Shape::Rectangle { size, .. } => Some(quarters(*size)),
            Shape::Polygon(_) => None,
        });
        let sizes = BTreeSet::from_iter(sizes);
        sizes.into_iter().try_for_each(|(x, y)| {
            writeln!(
                output,
                "\n[sub_resource type=\"RectangleShape2D\" id=\"levelloom_{x}_{y}\"]"
            )?;
            writeln!(output, "size = Vector2({}, {})", x as f32 / 4.0, y as f32 / 4.0)
        })
    }

    pub fn write_nodes(&self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "\n[node name=\"Rooms\" type=\"Node2D\" parent=\".\"]")?;
        for CollisionBody { parent, name, class, properties, shapes } in &self.0 {
            writeln!(
                output,
                "\n[node name=\"{name}\" type=\"{class}\" parent=\"{parent}\"]\n{properties}"
            )?;
            let path = if *parent == "." { name.clone() } else { format!("{parent}/{name}") };
            for (number, shape) in (1..).zip(shapes) {
                let (class, properties) = shape.node();
                writeln!(
                    output,
                    "\n[node name=\"Shape{number}\" type=\"{class}\" parent=\"{path}\"]"
                )?;
                writeln!(output, "{properties}")?;
            }
        }
        Ok(())
    }
}
