//! A map for printing: dark walls on white paper, with or without a key to its rooms.

use std::{
    io::{self, Write},
    sync::Arc,
};

use super::{LevelExport, keyed::KeyedPage, xml::Xml};
use crate::{
    grid::Point,
    level::{Palette, TileSet},
    params::{Colour, words::joined},
    project::Edition,
    render::{Overlay, Paint, Scene, Surface, players_map},
};

pub const INK: Colour = Colour::hex(0x000000);
pub const PAPER: Palette = Palette {
    rock: Colour::hex(0xffffff),
    wall: Colour::hex(0xdedede),
    outline: INK,
    floor: Colour::hex(0xfaf7ef),
    glow: 0.0,
};
const LINK_INK: Colour = Colour::hex(0x1f4fa8);

pub fn write(job: &LevelExport, output: &mut dyn Write) -> io::Result<()> {
    let (level, edition) = (job.level, job.target.options.edition);
    let (mut map, analysis) = match edition {
        Edition::Players => (players_map(level.map()), None),
        _ => (level.map().clone(), Some(&*level.analysis)),
    };
    map.tiles = Arc::new(TileSet::new(&PAPER, &map.tiles.all()[2..]));
    let mut overlays = job.target.options.overlays.clone();
    // A keyed map has a grid, and no graph, which numbers the rooms in another way than the key does.
    for (overlay, is_wanted) in [(Overlay::Grid, true), (Overlay::Graph, false)] {
        if edition == Edition::Keyed && overlays.has(overlay) != is_wanted {
            overlays.toggle(overlay);
        }
    }
    let scene = Scene::new(&map, analysis, &overlays);
    let keyed = (edition == Edition::Keyed).then(|| KeyedPage::of(level, &scene));
    let (corner, size) =
        keyed.as_ref().map_or((Point::default(), map.grid.extent()), KeyedPage::paper);
    let cell = job.cell_size as f32;
    let attributes = [
        ("xmlns", "http://www.w3.org/2000/svg".into()),
        ("width", format!("{:.0}", size.x * cell)),
        ("height", format!("{:.0}", size.y * cell)),
        ("viewBox", format!("{} {} {} {}", corner.x, corner.y, size.x, size.y)),
        ("stroke", "none".into()),
        ("font-family", "sans-serif".into()),
    ];
    Xml::document(output, |xml| {
        xml.element("svg", &attributes, |xml| {
            xml.element("title", &[], |xml| xml.text(&level.name))?;
            let mut page = SvgSurface { xml, pixel: 1.0 / cell, result: Ok(()) };
            page.rectangle(corner, size, PAPER.rock.into());
            scene.draw_ground(&mut page, map.grid.bounds());
            keyed.iter().for_each(|keyed| keyed.draw_under_marks(&mut page));
            scene.draw_marks(&mut page, map.grid.bounds());
            keyed.iter().for_each(|keyed| keyed.draw_over_marks(&mut page));
            page.result
        })
    })
}

pub struct SvgSurface<'a, 'b> {
    xml: &'a mut Xml<'b>,
    pixel: f32,
    /// The first error in writing, after which nothing more is tried.
    result: io::Result<()>,
}

type Attributes = Vec<(&'static str, String)>;

fn length(name: &'static str, value: f32) -> (&'static str, String) {
    (name, format!("{value:.3}"))
}

fn listed(points: &[Point]) -> (&'static str, String) {
    ("points", joined(points.iter().map(|point| format!("{:.3},{:.3}", point.x, point.y)), " "))
}

fn painted(
    mut attributes: Attributes,
    part: &'static str,
    Paint { colour, opacity }: Paint,
) -> Attributes {
    attributes.push((part, colour.to_string()));
    if opacity < 1.0 {
        attributes.push(("opacity", opacity.to_string()));
    }
    attributes
}

impl SvgSurface<'_, '_> {
    fn add(&mut self, tag: &str, attributes: &Attributes) {
        if self.result.is_ok() {
            self.result = self.xml.empty(tag, attributes);
        }
    }

    pub fn rectangle(&mut self, corner: Point, size: Point, paint: Paint) {
        let corners = [(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)];
        self.patch(&corners.map(|(x, y)| corner + Point::new(x, y)), paint);
    }

    /// Lets `draw` draw round the origin at the scale of a cell, and shows that at `centre`, `size` wide.
    pub fn inset(&mut self, centre: Point, size: f32, draw: impl FnOnce(&mut SvgSurface)) {
        let transform = format!("translate({:.3} {:.3}) scale({size:.3})", centre.x, centre.y);
        if self.result.is_ok() {
            self.result = self.xml.element("g", &[("transform", transform)], |xml| {
                let mut inner = SvgSurface { xml, pixel: self.pixel / size, result: Ok(()) };
                draw(&mut inner);
                inner.result
            });
        }
    }

    pub fn text(
        &mut self,
        at: Point,
        height: f32,
        style: (&'static str, &str),
        text: &str,
        paint: Paint,
    ) {
        let place = vec![
            length("x", at.x),
            length("y", at.y),
            length("font-size", height),
            (style.0, style.1.into()),
        ];
        if self.result.is_ok() {
            self.result =
                self.xml.element("text", &painted(place, "fill", paint), |xml| xml.text(text));
        }
    }
}

impl Surface for SvgSurface<'_, '_> {
    fn pixel(&self) -> f32 {
        self.pixel
    }

    fn link_paint(&self) -> Paint {
        LINK_INK.into()
    }

    fn patch(&mut self, points: &[Point], paint: Paint) {
        let shape = vec![listed(points), ("shape-rendering", "crispEdges".into())];
        self.add("polygon", &painted(shape, "fill", paint));
    }

    fn polygon(&mut self, points: &[Point], paint: Paint) {
        self.add("polygon", &painted(vec![listed(points)], "fill", paint));
    }

    fn disc(&mut self, Point { x, y }: Point, radius: f32, paint: Paint) {
        let shape = vec![length("cx", x), length("cy", y), length("r", radius)];
        self.add("circle", &painted(shape, "fill", paint));
    }

    fn line(&mut self, points: &[Point], width: f32, paint: Paint) {
        let shape = vec![listed(points), ("fill", "none".into()), length("stroke-width", width)];
        self.add("polyline", &painted(shape, "stroke", paint));
    }

    fn number(&mut self, Point { x, y }: Point, height: f32, number: usize, paint: Paint) {
        let baseline = Point::new(x, y + 0.36 * height);
        self.text(baseline, height, ("text-anchor", "middle"), &number.to_string(), paint);
    }
}
