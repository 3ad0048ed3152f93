//! A drawing in level coordinates, which is the form that is easy to edit.

use super::{Drawing, ENDS, Placed};
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    level::{Map, Role, Workspace},
    params::{Rows, params},
    progression::Fault,
};

params! {
    /// A link from a lever, key or switch to what it works. Cells count from the drawing's own.
    pub tuple Wire {
        /// The cell of the lever, key or switch.
        from: (i32, i32) = (0, 0) => within(-16384, 16384),
        /// A cell of the gate, lock, block or enemy.
        to: (i32, i32) = (0, 0) => within(-16384, 16384),
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// The drawn glyphs. On one cell, a later glyph replaces an earlier one, and a space erases it.
    pub glyphs: Vec<(Cell, char)>,
    pub entities: Vec<Placed>,
    pub clears: Vec<Cell>,
    /// The cell of each lever, key or switch, and a cell of what it works.
    pub links: Vec<[Cell; 2]>,
}

impl Marks {
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.glyphs.iter().map(|&(cell, _)| cell).chain(self.entities.iter().map(Placed::cell))
    }

    /// The cell of the drawn start or exit.
    pub fn end(&self, end: Role) -> Option<Cell> {
        Some(self.entities.iter().find(|it| it.role() == Some(end))?.cell())
    }

    /// The fault of a drawn start at which the body would be in a drawn wall, or beyond the level.
    pub(super) fn cramped_start(&self, level: &Map) -> Option<Fault> {
        let start = self.end(Role::Start)?;
        let (body, grid) = (level.body_on(start), level.grid);
        let is_shut =
            |glyph| level.tiles.with_glyph(glyph).is_some_and(|it| !level.tiles.is_passable(it));
        let is_cramped = !body.cells().all(|cell| grid.contains(cell))
            || self
                .glyphs
                .iter()
                .any(|&(cell, glyph)| body.contains(cell) && cell != start && is_shut(glyph));
        (grid.contains(start) && is_cramped).then_some(Fault::NoRoomAt(start))
    }

    /// Drops the marks that lie outside a workspace.
    pub(super) fn clip(&mut self, workspace: &Workspace) {
        self.glyphs.retain(|&(cell, _)| workspace.contains(cell));
        self.entities.retain(|placed| workspace.contains(placed.cell()));
        self.clears.retain(|&cell| workspace.contains(cell));
        self.links.retain(|ends| ends.iter().all(|&cell| workspace.contains(cell)));
    }

    /// Adds an entity in place of any on its cell. A unique entity also replaces its earlier copy.
    pub fn put(&mut self, placed: Placed) {
        let is_replaced =
            |old: &Placed| old.at == placed.at || (old.is_unique() && old.is_twin_of(&placed));
        for old in Vec::from_iter(self.entities.extract_if(.., |old| is_replaced(old))) {
            self.relink(old.cell(), old.is_twin_of(&placed).then_some(placed.cell()));
        }
        self.entities.push(placed);
    }

    /// Moves the links of the entity on `from` to the cell `to`, or drops them if `to` is `None`.
    pub fn relink(&mut self, from: Cell, to: Option<Cell>) {
        self.links.retain(|ends| to.is_some() || !ends.contains(&from));
        for end in self.links.iter_mut().flatten().filter(|end| **end == from) {
            *end = to.unwrap_or(from);
        }
    }

    fn visible_glyphs(&self) -> Vec<(Cell, char)> {
        let Some(bounds) = Bounds::around(self.glyphs.iter().map(|&(cell, _)| cell)) else {
            return Vec::new();
        };
        let local = |cell: Cell| cell.shifted(-bounds.min.x, -bounds.min.y);
        let mut canvas = Layer::filled(Grid::square(bounds.size()), ' ');
        self.glyphs.iter().for_each(|&(cell, glyph)| canvas[local(cell)] = glyph);
        bounds
            .cells()
            .map(|cell| (cell, canvas[local(cell)]))
            .filter(|&(_, glyph)| glyph != ' ')
            .collect()
    }
}

impl Drawing {
    pub fn marks(&self, grid: Grid) -> Marks {
        let origin = Cell::new(self.at.0, self.at.1);
        let level_cell = |(x, y)| grid.offset(origin, grid.axial(Cell::new(x, y)));
        let mut marks = Marks {
            clears: self.clears.iter().copied().map(level_cell).collect(),
            links: self.links.iter().map(|wire| [wire.from, wire.to].map(level_cell)).collect(),
            ..Marks::default()
        };
        for (x, y, glyph) in self.rows.glyphs().filter(|&(.., glyph)| glyph != ' ') {
            let (cell, end) =
                (level_cell((x, y)), ENDS.iter().find(|(end, _)| end.kind().glyph() == glyph));
            marks.entities.extend(end.map(|(end, _)| Placed::new(end.word(), 1).on(cell)));
            marks.glyphs.push((cell, if end.is_some() { '.' } else { glyph }));
        }
        marks.entities.extend(self.entities.iter().map(|placed| placed.moved(level_cell)));
        marks
    }

    /// Replaces the drawing's contents with `marks`, in rows that are no larger than needed.
    pub fn redraw(&mut self, grid: Grid, marks: &Marks) {
        let glyphs = marks.visible_glyphs();
        let cells =
            glyphs.iter().map(|&(cell, _)| cell).chain(marks.entities.iter().map(Placed::cell));
        let corner = Bounds::around(cells).map_or(Cell::default(), |bounds| bounds.min);
        // With an even origin, a hex drawing's rows and columns line up with the level's.
        let odd = i32::from(grid.is_hex());
        let origin = Cell::new(corner.x & !odd, corner.y & !odd);
        let local = |(x, y): (i32, i32)| Cell::new(x - origin.x, y - origin.y);

        let mut rows: Vec<Vec<char>> = Vec::new();
        for (cell, glyph) in glyphs {
            let Cell { x, y } = local((cell.x, cell.y));
            rows.resize(y as usize + 1, Vec::new());
            rows[y as usize].resize(x as usize, ' ');
            rows[y as usize].push(glyph);
        }
        self.at = (origin.x, origin.y);
        self.rows = Rows(rows.into_iter().map(String::from_iter).collect());
        self.entities = marks.entities.iter().map(|placed| placed.moved(local)).collect();
        let offset = |cell: Cell| (cell.x - origin.x, cell.y - origin.y);
        self.clears = marks.clears.iter().copied().map(offset).collect();
        let wire = |&[from, to]: &[Cell; 2]| Wire { from: offset(from), to: offset(to) };
        self.links = marks.links.iter().map(wire).collect();
    }
}
