//! A map for printing: dark walls on white paper, with or without a key to its rooms.

use std::{
    io::{self, Write},
    sync::Arc,
};

use super::{
    ExportJob,
    room_key::{KeyedRoom, room_key},
    xml::Xml,
};
use crate::{
    grid::Point,
    level::{Palette, TileSet},
    params::{Colour, words::joined},
    project::Edition,
    render::{Overlay, Paint, Scene, Surface, players_map},
};

const INK: Colour = Colour::hex(0x000000);
const PAPER: Palette = Palette {
    rock: Colour::hex(0xffffff),
    wall: Colour::hex(0xdedede),
    outline: INK,
    floor: Colour::hex(0xfaf7ef),
    glow: 0.0,
};
const LINK_INK: Colour = Colour::hex(0x1f4fa8);
/// The width of the page, in units of the key's font size. The key has two columns.
const PAGE_EMS: f32 = 72.0;
/// As many letters as fit in a column in any common sans-serif font.
const LINE_LETTERS: usize = 56;
const LINE_EMS: f32 = 1.35;

pub fn write(job: &ExportJob, output: &mut dyn Write) -> io::Result<()> {
    let (level, edition) = (job.level, job.options.edition);
    let mut map =
        if edition == Edition::Players { players_map(level.map()) } else { level.map().clone() };
    map.tiles = Arc::new(TileSet::new(&PAPER, &map.tiles.all()[2..]));
    let mut overlays = job.options.overlays.clone();
    // The graph numbers the rooms in another way than the key does.
    if edition == Edition::Keyed && overlays.has(Overlay::Graph) {
        overlays.toggle(Overlay::Graph);
    }
    let scene =
        Scene::new(&map, Some(&*level.analysis).filter(|_| edition != Edition::Players), &overlays);
    let rooms = if edition == Edition::Keyed { room_key(&level.analysis) } else { Vec::new() };
    let (Point { x: width, y: top }, cell) = (map.grid.extent(), job.cell_size as f32);
    let (em, columns) = (width / PAGE_EMS, key_columns(&rooms));
    let lines = columns.iter().map(Vec::len).max().filter(|&it| it > 0).map_or(0, |it| it + 4);
    let height = top + lines as f32 * LINE_EMS * em;
    let attributes = [
        ("xmlns", "http://www.w3.org/2000/svg".into()),
        ("width", format!("{:.0}", width * cell)),
        ("height", format!("{:.0}", height * cell)),
        ("viewBox", format!("0 0 {width} {height}")),
        ("stroke", "none".into()),
        ("font-family", "sans-serif".into()),
    ];
    Xml::document(output, |xml| {
        xml.element("svg", &attributes, |xml| {
            xml.element("title", &[], |xml| xml.text(&level.name))?;
            let mut page = SvgSurface { xml, pixel: 1.0 / cell, result: Ok(()) };
            let paper = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
            page.patch(&paper.map(|(x, y)| Point::new(x, y)), PAPER.rock.into());
            scene.draw_ground(&mut page, map.grid.bounds());
            scene.draw_marks(&mut page, map.grid.bounds());
            for (number, room) in (1..).zip(&rooms) {
                let (centre, radius) =
                    (scene.node_point(level.analysis.rooms(), room.id), (0.8 * em).max(0.8));
                page.disc(centre, radius, INK.into());
                page.disc(centre, 0.88 * radius, PAPER.rock.into());
                page.number(
                    centre,
                    radius * if number < 100 { 1.2 } else { 0.9 },
                    number,
                    INK.into(),
                );
            }
            if !rooms.is_empty() {
                let at = |ems: f32, line: usize| {
                    Point::new(ems * em, top + (line as f32 + 1.5) * LINE_EMS * em)
                };
                page.text(
                    at(2.0, 0),
                    1.4 * em,
                    ("font-weight", "bold"),
                    &format!("{}, seed {}", level.name, level.seed),
                    INK.into(),
                );
                for (left, column) in [2.0, PAGE_EMS / 2.0 + 1.0].into_iter().zip(&columns) {
                    for (line, (is_heading, text)) in (2..).zip(column) {
                        let (indent, weight) =
                            if *is_heading { (0.0, "bold") } else { (1.5, "normal") };
                        page.text(
                            at(left + indent, line),
                            em,
                            ("font-weight", weight),
                            text,
                            INK.into(),
                        );
                    }
                }
            }
            page.result
        })
    })
}

/// The lines of the key in two columns, each with whether it is a room's heading.
fn key_columns(rooms: &[KeyedRoom]) -> [Vec<(bool, String)>; 2] {
    let entries = Vec::from_iter((1..).zip(rooms).map(|(number, room)| {
        let heading =
            wrapped(&format!("{number}. {}", room.title)).into_iter().map(|it| (true, it));
        Vec::from_iter(heading.chain(wrapped(&room.contents).into_iter().map(|it| (false, it))))
    }));
    let (half, mut columns) =
        (entries.iter().map(Vec::len).sum::<usize>().div_ceil(2), [Vec::new(), Vec::new()]);
    for entry in entries {
        columns[usize::from(columns[0].len() >= half)].extend(entry);
    }
    columns
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_ascii_whitespace() {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() < LINE_LETTERS)
        {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

struct SvgSurface<'a, 'b> {
    xml: &'a mut Xml<'b>,
    pixel: f32,
    /// The first failure to write, after which nothing more is tried.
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
    attributes.extend((opacity < 1.0).then(|| ("opacity", opacity.to_string())));
    attributes
}

impl SvgSurface<'_, '_> {
    fn add(&mut self, tag: &str, attributes: &Attributes) {
        if self.result.is_ok() {
            self.result = self.xml.empty(tag, attributes);
        }
    }

    fn text(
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
