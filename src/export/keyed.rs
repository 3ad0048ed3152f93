//! What a keyed map adds to a printed one: coordinates, room numbers, marks for what players do not see,
//! a scale, a legend and the key.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    room_key::{KeyedRoom, noun, room_key},
    svg::{INK, PAPER, SvgSurface},
};
use crate::{
    engine::Level,
    grid::{Cell, Layer, Point},
    level::{Entity, TileId},
    params::{
        Colour,
        words::{capitalised, spaced},
    },
    render::{Scene, Surface, draw_entity, hidden_cells},
};

/// The width of the page, in units of the key's font size. The key has two columns.
const PAGE_EMS: f32 = 72.0;
const MARGIN_EMS: f32 = 2.5;
/// As many letters as fit in a column of the key, and of the legend, in any common sans-serif font.
const LINE_LETTERS: usize = 56;
const LABEL_LETTERS: usize = 26;
const LINE_EMS: f32 = 1.35;
const LEGEND_COLUMNS: usize = 4;
const LEGEND_ROW_EMS: f32 = 2.0;
/// The usual size of a cell at the table.
const FEET_IN_A_CELL: i32 = 5;
const SECRET_INK: Colour = Colour::hex(0x8a4fd0);
const TRAP_INK: Colour = Colour::hex(0xc8231e);

/// One entry of the legend.
enum LegendSymbol<'a> {
    Secret,
    Trap,
    Tile(TileId),
    Entity(&'a Entity),
}

pub struct KeyedPage<'a> {
    level: &'a Level,
    scene: &'a Scene<'a>,
    hidden: Layer<bool>,
    rooms: Vec<KeyedRoom>,
    legend: Vec<(String, LegendSymbol<'a>)>,
    /// The lines of the key in two columns, each with whether it is a room's heading.
    columns: [Vec<(bool, String)>; 2],
    /// The key's font size, in cells.
    em: f32,
}

impl<'a> KeyedPage<'a> {
    pub fn of(level: &'a Level, scene: &'a Scene<'a>) -> Self {
        let (map, mut legend) = (scene.map, Vec::new());
        let (hidden, tiles) =
            (hidden_cells(map), BTreeSet::from_iter(map.cells().values().iter().copied()));
        if hidden.values().contains(&true) {
            legend.push(("Not on the players' map".into(), LegendSymbol::Secret));
        }
        if tiles.iter().any(|&tile| map.tiles[tile].is_trap()) {
            legend.push(("Trap".into(), LegendSymbol::Trap));
        }
        let own_tiles = tiles.into_iter().filter(|&it| it > TileId::FLOOR);
        legend.extend(own_tiles.map(|it| (spaced(&map.tiles[it].name), LegendSymbol::Tile(it))));
        let things =
            BTreeMap::from_iter(map.entities().iter().map(|it| ((it.kind().rank(), noun(it)), it)));
        legend.extend(things.into_iter().map(|((_, name), it)| (name, LegendSymbol::Entity(it))));
        let rooms = room_key(&level.analysis, &hidden);
        let (columns, em) = (key_columns(&rooms), map.grid.extent().x / PAGE_EMS);
        Self { level, scene, hidden, rooms, legend, columns, em }
    }

    /// A point below the map, by its distances from the map's bottom left in units of the font size.
    fn below(&self, across: f32, down: f32) -> Point {
        Point::new(across * self.em, self.scene.map.grid.extent().y + down * self.em)
    }

    /// How far below the map the key begins, in units of the font size.
    fn key_top(&self) -> f32 {
        7.5 + self.legend.len().div_ceil(LEGEND_COLUMNS) as f32 * LEGEND_ROW_EMS
    }

    /// The top-left corner and the size of the page.
    pub fn paper(&self) -> (Point, Point) {
        let lines = self.columns.iter().map(Vec::len).max().unwrap_or(0) as f32;
        let corner = Point::new(-MARGIN_EMS, -MARGIN_EMS) * self.em;
        (
            corner,
            self.below(PAGE_EMS + MARGIN_EMS, self.key_top() + (lines + 1.0) * LINE_EMS) - corner,
        )
    }

    pub fn draw_under_marks(&self, page: &mut SvgSurface) {
        let map = self.scene.map;
        for cell in map.grid.cells() {
            if self.hidden[cell] {
                self.draw_secret(page, map.grid.centre(cell));
            }
            if map.tile(cell).is_trap() {
                draw_trap(page, map.grid.centre(cell));
            }
        }
    }

    fn draw_secret(&self, page: &mut SvgSurface, centre: Point) {
        let corners = Vec::from_iter(self.scene.map.grid.corners(centre, 1.0));
        page.patch(&corners, SECRET_INK.faded(0.22));
        page.line(
            &[centre + Point::new(-0.3, 0.3), centre + Point::new(0.3, -0.3)],
            0.05,
            SECRET_INK.into(),
        );
    }

    pub fn draw_over_marks(&self, page: &mut SvgSurface) {
        let radius = (0.8 * self.em).max(0.8);
        for (number, room) in (1..).zip(&self.rooms) {
            let centre = self.scene.node_point(self.level.analysis.rooms(), room.id);
            page.disc(centre, radius, INK.into());
            page.disc(centre, 0.88 * radius, PAPER.rock.into());
            page.number(centre, radius * if number < 100 { 1.2 } else { 0.9 }, number, INK.into());
        }
        let title = format!("{}, seed {}", self.level.name, self.level.seed);
        page.text(self.below(0.0, 2.4), 1.4 * self.em, ("font-weight", "bold"), &title, INK.into());
        self.draw_coordinates(page);
        self.draw_scale(page);
        self.draw_legend(page);
        for (left, column) in [0.0, PAGE_EMS / 2.0 + 1.0].into_iter().zip(&self.columns) {
            for (line, (is_heading, text)) in column.iter().enumerate() {
                let (indent, weight) = if *is_heading { (0.0, "bold") } else { (1.5, "normal") };
                let at = self.below(left + indent, self.key_top() + line as f32 * LINE_EMS);
                page.text(at, self.em, ("font-weight", weight), text, INK.into());
            }
        }
    }

    /// How many cells lie between two numbers on the map's edge, and along the scale's bar.
    fn interval(&self) -> i32 {
        let least = (3.0 * self.em).ceil() as i32;
        if self.scene.map.grid.width < 20 { 1 } else { (least + 4) / 5 * 5 }
    }

    fn draw_coordinates(&self, page: &mut SvgSurface) {
        let (grid, step, em) = (self.scene.map.grid, self.interval() as usize, self.em);
        let (Point { x: width, y: height }, ink) = (grid.extent(), INK.faded(0.6));
        let frame = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)];
        page.line(&frame.map(|(x, y)| Point::new(x, y)), 0.06 * em, ink);
        for column in (0..grid.width).step_by(step) {
            let x = grid.centre(Cell::new(column, 0)).x;
            page.line(&[Point::new(x, 0.0), Point::new(x, -0.4 * em)], 0.06 * em, ink);
            page.number(Point::new(x, -1.1 * em), 0.9 * em, column as usize, ink);
        }
        for row in (0..grid.height).step_by(step) {
            let y = grid.centre(Cell::new(0, row)).y;
            page.line(&[Point::new(0.0, y), Point::new(-0.4 * em, y)], 0.06 * em, ink);
            page.number(Point::new(-1.4 * em, y), 0.9 * em, row as usize, ink);
        }
    }

    fn draw_scale(&self, page: &mut SvgSurface) {
        let (cells, corner) = (self.interval(), self.below(0.0, 3.6));
        let (size, border) = (Point::new(cells as f32, 0.6 * self.em), 0.08 * self.em);
        page.rectangle(corner, size, INK.into());
        let part = size.x / cells.min(5) as f32;
        for index in (1..cells.min(5)).step_by(2) {
            let inside = Point::new(part, size.y - 2.0 * border);
            page.rectangle(
                corner + Point::new(part * index as f32, border),
                inside,
                PAPER.rock.into(),
            );
        }
        let shape = if self.scene.map.grid.is_hex() { "hex" } else { "square" };
        let text = format!(
            "{} feet. Scale: one {shape} is {FEET_IN_A_CELL} feet, or 1.5 metres.",
            cells * FEET_IN_A_CELL
        );
        let at = corner + Point::new(size.x + 0.6 * self.em, 0.65 * self.em);
        page.text(at, self.em, ("font-weight", "normal"), &text, INK.into());
    }

    fn draw_legend(&self, page: &mut SvgSurface) {
        for (index, (label, symbol)) in self.legend.iter().enumerate() {
            let left = (index % LEGEND_COLUMNS) as f32 * PAGE_EMS / LEGEND_COLUMNS as f32;
            let middle = 6.0 + (index / LEGEND_COLUMNS) as f32 * LEGEND_ROW_EMS;
            let origin = Point::default();
            page.inset(self.below(left + 0.8, middle), 1.6 * self.em, |page| match *symbol {
                LegendSymbol::Secret => self.draw_secret(page, origin),
                LegendSymbol::Trap => draw_trap(page, origin),
                LegendSymbol::Tile(tile) => self.scene.draw_plain_tile(page, tile, origin),
                LegendSymbol::Entity(entity) => draw_entity(page, entity, None, origin, 1.0),
            });
            let label = String::from_iter(capitalised(label).chars().take(LABEL_LETTERS));
            page.text(
                self.below(left + 2.1, middle + 0.35),
                self.em,
                ("font-weight", "normal"),
                &label,
                INK.into(),
            );
        }
    }
}

/// Draws a warning sign.
fn draw_trap(page: &mut SvgSurface, centre: Point) {
    let at = |(x, y): (f32, f32)| centre + Point::new(x, y);
    page.polygon(&[(0.0, -0.5), (0.52, 0.44), (-0.52, 0.44)].map(at), PAPER.rock.into());
    page.polygon(&[(0.0, -0.38), (0.42, 0.38), (-0.42, 0.38)].map(at), TRAP_INK.into());
    page.line(&[(0.0, -0.12), (0.0, 0.14)].map(at), 0.1, PAPER.rock.into());
    page.disc(at((0.0, 0.27)), 0.06, PAPER.rock.into());
}

fn key_columns(rooms: &[KeyedRoom]) -> [Vec<(bool, String)>; 2] {
    let entries = Vec::from_iter((1..).zip(rooms).map(|(number, room)| {
        let heading =
            wrapped(&format!("{number}. {}", room.title)).into_iter().map(|it| (true, it));
        let contents = room.contents.iter().flat_map(|line| wrapped(line)).map(|it| (false, it));
        Vec::from_iter(heading.chain(contents))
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
