//! A map for printing: dark walls on white paper.

use std::{
    io::{self, Write},
    sync::Arc,
};

use super::{ExportJob, escape::xml, png};
use crate::{
    grid::Point,
    level::{Palette, TileSet},
    params::{Colour, words::joined},
    render::{Paint, Scene, Surface},
};

const PAPER: Palette = Palette {
    rock: Colour::hex(0xffffff),
    wall: Colour::hex(0xdedede),
    outline: Colour::hex(0x000000),
    floor: Colour::hex(0xfaf7ef),
    glow: 0.0,
};

pub fn write(job: &ExportJob, output: &mut dyn Write) -> io::Result<()> {
    let mut map = job.level.map().clone();
    map.tiles = Arc::new(TileSet::new(&PAPER, &map.tiles.all()[2..]));
    let (grid, scene) =
        (map.grid, Scene::new(&map, Some(&job.level.analysis), &job.options.overlays));
    let (Point { x, y }, cell) = (grid.extent(), png::cell_size(grid, job.options) as f32);
    let size =
        format!("width=\"{:.0}\" height=\"{:.0}\" viewBox=\"0 0 {x} {y}\"", x * cell, y * cell);
    writeln!(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} stroke=\"none\" font-family=\"sans-serif\">"
    )?;
    writeln!(output, "<title>{}</title>", xml(&job.level.name))?;
    let mut drawing = SvgSurface { output, pixel: 1.0 / cell, result: Ok(()) };
    scene.draw_ground(&mut drawing, grid.bounds());
    scene.draw_marks(&mut drawing, grid.bounds());
    drawing.result?;
    writeln!(output, "</svg>")
}

struct SvgSurface<'a> {
    output: &'a mut dyn Write,
    pixel: f32,
    /// The first failure to write, after which nothing more is tried.
    result: io::Result<()>,
}

impl SvgSurface<'_> {
    fn add(&mut self, element: std::fmt::Arguments) {
        if self.result.is_ok() {
            self.result = writeln!(self.output, "{element}");
        }
    }
}

fn listed(points: &[Point]) -> String {
    joined(points.iter().map(|point| format!("{:.3},{:.3}", point.x, point.y)), " ")
}

fn painted(part: &str, Paint { colour, opacity }: Paint) -> String {
    if opacity < 1.0 {
        format!("{part}=\"{colour}\" opacity=\"{opacity}\"")
    } else {
        format!("{part}=\"{colour}\"")
    }
}

impl Surface for SvgSurface<'_> {
    fn pixel(&self) -> f32 {
        self.pixel
    }

    fn patch(&mut self, points: &[Point], paint: Paint) {
        self.add(format_args!(
            "<polygon points=\"{}\" {} shape-rendering=\"crispEdges\"/>",
            listed(points),
            painted("fill", paint)
        ));
    }

    fn polygon(&mut self, points: &[Point], paint: Paint) {
        self.add(format_args!(
            "<polygon points=\"{}\" {}/>",
            listed(points),
            painted("fill", paint)
        ));
    }

    fn disc(&mut self, Point { x, y }: Point, radius: f32, paint: Paint) {
        self.add(format_args!(
            "<circle cx=\"{x:.3}\" cy=\"{y:.3}\" r=\"{radius:.3}\" {}/>",
            painted("fill", paint)
        ));
    }

    fn line(&mut self, points: &[Point], width: f32, paint: Paint) {
        let (points, stroke) = (listed(points), painted("stroke", paint));
        self.add(format_args!(
            "<polyline points=\"{points}\" fill=\"none\" stroke-width=\"{width:.3}\" {stroke}/>"
        ));
    }

    fn number(&mut self, Point { x, y }: Point, height: f32, number: usize, paint: Paint) {
        let place =
            format!("x=\"{x:.3}\" y=\"{:.3}\" font-size=\"{height:.3}\"", y + 0.36 * height);
        self.add(format_args!(
            "<text {place} text-anchor=\"middle\" {}>{number}</text>",
            painted("fill", paint)
        ));
    }
}
