//! A drawing in level coordinates, which is the form that is easy to edit.

use super::{Drawing, ENDS};
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    level::{Entity, EntityKind, Workspace},
    params::{Names, Rows, params},
    passes::{Library, elements::pairs},
};

params! {
    /// An entity that is placed by hand.
    pub struct Placed {
        /// `start`, `exit`, `key`, `lock`, or one of the project's enemies, items and props.
        [always] what: String = "key".into() => names(Names::Entity),
        /// Its cell, counted from the drawing's own.
        [always] at: (i32, i32) = (0, 0) => within(-16384, 16384),
        /// A key opens the locks of its pair: 1 is red, 2 blue, 3 yellow and so on.
        pair: u32 = 1 => within(1, 1024).usually(1, 8),
        /// If an earlier pass put such an entity on this cell, that one is moved, with its links.
        from: Option<(i32, i32)> = None => within(-16384, 16384),
    }
}

impl Placed {
    pub fn new(what: &str, pair: u32) -> Self {
        Self { what: what.into(), pair, ..Self::default() }
    }

    /// A `Placed` that creates an entity like this one, or `None` if the project defines no such
    /// entity.
    pub fn like(entity: &Entity, library: Library) -> Option<Self> {
        use EntityKind::{Exit, Key, Lock, Start};
        let what = match entity.kind {
            Start | Exit | Key | Lock => entity.kind.name(),
            _ if entity.key_pair.is_some() => Lock.name(),
            _ if entity.name == entity.kind.name() => &entity.name,
            _ => library.find(&entity.name, entity.cell).map(|_| &entity.name)?,
        };
        Some(Self::new(what, entity.key_pair.map_or(1, |key_pair| key_pair + 1)))
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.at.0, self.at.1)
    }

    pub fn on(self, cell: Cell) -> Self {
        Self { at: (cell.x, cell.y), ..self }
    }

    /// Whether a level has at most one such entity, so that placing it again moves the existing
    /// one.
    pub fn is_unique(&self) -> bool {
        matches!(
            EntityKind::named(&self.what),
            EntityKind::Start | EntityKind::Exit | EntityKind::Key
        )
    }

    /// Whether both place the same thing. Keys must also be of the same pair.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let is_key = EntityKind::named(&self.what) == EntityKind::Key;
        self.what == other.what && (!is_key || self.pair == other.pair)
    }

    pub fn entity(&self, library: Library) -> Entity {
        let mut entity = Entity::new(EntityKind::named(&self.what), self.cell());
        match entity.kind {
            EntityKind::Start | EntityKind::Exit => {}
            EntityKind::Key => pairs::style_as_pair(&mut entity, self.pair as usize - 1, "key"),
            EntityKind::Lock => pairs::style_as_pair(&mut entity, self.pair as usize - 1, "door"),
            _ => return library.find(&self.what, self.cell()).unwrap_or(entity),
        }
        entity
    }

    fn moved(&self, by: impl Fn((i32, i32)) -> Cell) -> Self {
        let from = self.from.map(&by).map(|cell| (cell.x, cell.y));
        Self { from, ..self.clone().on(by(self.at)) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// The drawn glyphs. On one cell, a later glyph replaces an earlier one, and a space erases it.
    pub glyphs: Vec<(Cell, char)>,
    pub entities: Vec<Placed>,
    pub clears: Vec<Cell>,
}

impl Marks {
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.glyphs.iter().map(|&(cell, _)| cell).chain(self.entities.iter().map(Placed::cell))
    }

    /// Drops all that lies outside a workspace.
    pub(super) fn clip(&mut self, workspace: &Workspace) {
        self.glyphs.retain(|&(cell, _)| workspace.contains(cell));
        self.entities.retain(|placed| workspace.contains(placed.cell()));
        self.clears.retain(|&cell| workspace.contains(cell));
    }

    /// Adds an entity. It replaces any entity on its cell and, if it is unique, its earlier copy.
    pub fn put(&mut self, placed: Placed) {
        let is_replaced =
            |old: &Placed| old.at == placed.at || (old.is_unique() && old.is_twin_of(&placed));
        self.entities.retain(|old| !is_replaced(old));
        self.entities.push(placed);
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
            ..Marks::default()
        };
        for (x, y, glyph) in self.rows.glyphs().filter(|&(.., glyph)| glyph != ' ') {
            let (cell, end) =
                (level_cell((x, y)), ENDS.iter().find(|(kind, _)| kind.glyph() == glyph));
            marks.entities.extend(end.map(|(kind, _)| Placed::new(kind.name(), 1).on(cell)));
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
        self.clears =
            marks.clears.iter().map(|cell| (cell.x - origin.x, cell.y - origin.y)).collect();
    }
}
