//! The parts of a scene that physics sees: the rooms, the edge, solid props, and walls that no tile
//! blocks.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use super::{SceneWriter, collision::Collision, entities::scene_of};
use crate::{
    escape::for_godot,
    export::rectangles::rectangles,
    grid::{Bounds, Cell, Point},
    level::{Entity, PlacedPrefab},
    params::words::joined,
};

/// How thick the edge is, in cells. A fast body would pass through a thin one.
const EDGE_CELLS: f32 = 4.0;

/// A top-left corner and a size, in pixels.
type Rectangle = (Point, Point);

struct CollisionBody {
    parent: &'static str,
    name: String,
    class: &'static str,
    properties: String,
    shapes: Vec<Rectangle>,
}

pub struct CollisionBodies(Vec<CollisionBody>);

impl SceneWriter<'_> {
    pub(super) fn bodies(&self, collision: &Collision) -> CollisionBodies {
        let (grid, rooms) = (self.map.grid, self.job.level.analysis.rooms());
        let rectangle = |bounds: Bounds| self.tiles.rectangle(grid, bounds);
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
        let solid = |name: &str, shapes| CollisionBody {
            parent: ".",
            name: name.into(),
            class: "StaticBody2D",
            properties: format!("collision_layer = {}", collision.wall_bits),
            shapes,
        };
        let (Point { x, y }, thick) =
            (self.tiles.in_pixels(grid, grid.extent()), EDGE_CELLS * self.tiles.cell_size.0 as f32);
        let sides = [
            (-thick, -thick, x + 2.0 * thick, thick),
            (-thick, y, x + 2.0 * thick, thick),
            (-thick, 0.0, thick, y),
            (x, 0.0, thick, y),
        ];
        bodies.push(solid(
            "Edge",
            sides.map(|(x, y, width, height)| (Point::new(x, y), Point::new(width, height))).into(),
        ));
        let shapes = covering(grid.bounds(), &|cell| collision.uncovered[cell]);
        if !shapes.is_empty() {
            bodies.push(solid("Solid", shapes));
        }
        // A prop that has a scene brings its own shape, and may be broken or pushed in the game.
        let is_bare = |prop: &&Entity| prop.is_solid() && scene_of(self.art, prop).is_none();
        let props = self.map.entities().iter().filter(is_bare);
        let shapes = Vec::from_iter(props.map(|prop| rectangle(Bounds::of(prop.cell))));
        if !shapes.is_empty() {
            bodies.push(solid("SolidProps", shapes));
        }
        CollisionBodies(bodies)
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
    pub fn write_shapes(&self, output: &mut dyn Write) -> io::Result<()> {
        let sizes =
            BTreeSet::from_iter(self.0.iter().flat_map(|it| &it.shapes).map(|it| quarters(it.1)));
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
            for (number, &(corner, size)) in (1..).zip(shapes) {
                let (middle, (x, y)) = (corner + size * 0.5, quarters(size));
                writeln!(
                    output,
                    "\n[node name=\"Shape{number}\" type=\"CollisionShape2D\" parent=\"{path}\"]"
                )?;
                writeln!(output, "position = Vector2({}, {})", middle.x, middle.y)?;
                writeln!(output, "shape = SubResource(\"levelloom_{x}_{y}\")")?;
            }
        }
        Ok(())
    }
}
