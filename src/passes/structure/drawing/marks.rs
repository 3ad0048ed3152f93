//! A drawing in level coordinates, which is the form that is easy to edit.

use std::collections::BTreeMap;

use super::{Drawing, ENDS};
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    level::{
        DEFAULT_CHANNEL, DEFAULT_POOL, Entity, EntityKind, Heading, SHORTCUT, Settings, Workspace,
        pairs,
    },
    params::{Names, Rows, params},
    passes::Library,
};

params! {
    /// An entity that is placed by hand.
    pub struct Placed {
        /// `start`, `exit`, `key`, `lock`, a mechanism such as `small_key`, or one of the project's
        /// enemies, items and props.
        [always] what: String = "key".into() => names(Names::Entity),
        /// Its cell, counted from the drawing's own.
        [always] at: (i32, i32) = (0, 0) => within(-16384, 16384),
        /// A key opens the locks of its pair: 1 is red, 2 blue, 3 yellow and so on.
        pair: u32 = 1 => within(1, 1024).usually(1, 8),
        /// A small key opens any one small lock of its pool.
        pool: String = DEFAULT_POOL.into(),
        /// A switch flips the blocks of its channel. One named after a colour has that colour.
        channel: String = DEFAULT_CHANNEL.into(),
        /// Whether a switch block is open while its channel is on, or while it is off.
        open_when: bool = true,
        /// The way through a one-way door or a shortcut.
        heading: Heading = Heading::Right,
        /// If an earlier pass put such an entity on this cell, that one is moved, with its links.
        from: Option<(i32, i32)> = None => within(-16384, 16384),
    }
}

params! {
    /// A link from a lever, key or switch to what it works. Cells count from the drawing's own.
    pub tuple Wire {
        /// The cell of the lever, key or switch.
        from: (i32, i32) = (0, 0) => within(-16384, 16384),
        /// A cell of the gate, lock, block or enemy.
        to: (i32, i32) = (0, 0) => within(-16384, 16384),
    }
}

impl Placed {
    pub fn new(what: &str, pair: u32) -> Self {
        Self { what: what.into(), pair, ..Self::default() }
    }

    /// A `Placed` that creates an entity like this one, or `None` if the project defines no such
    /// entity.
    pub fn like(entity: &Entity, grid: Grid, library: Library) -> Option<Self> {
        use EntityKind::{Exit, Key, Lock, Start};
        let what = match entity.kind {
            Start | Exit | Key | Lock => entity.kind.name(),
            _ if entity.stays_open => SHORTCUT,
            kind if EntityKind::MECHANISMS.contains(&kind) => kind.name(),
            _ if entity.key_pair.is_some() => Lock.name(),
            _ if entity.name == entity.kind.name() => &entity.name,
            _ => library.find(&entity.name, entity.cell).map(|_| &entity.name)?,
        };
        let placed = Self {
            pool: entity.pool().unwrap_or(DEFAULT_POOL).into(),
            channel: entity.channel().unwrap_or(DEFAULT_CHANNEL).into(),
            open_when: entity.open_when,
            heading: entity.way_through(grid).map(Heading::nearest).unwrap_or_default(),
            ..Self::new(what, entity.key_pair.map_or(1, |key_pair| key_pair + 1))
        };
        Some(placed.without_idle_settings(library))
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
            Some(EntityKind::Start | EntityKind::Exit | EntityKind::Key)
        )
    }

    /// Whether both place the same thing. Keys must also be of the same pair.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let is_key = EntityKind::named(&self.what) == Some(EntityKind::Key);
        self.what == other.what && (!is_key || self.pair == other.pair)
    }

    pub fn entity(&self, grid: Grid, library: Library) -> Entity {
        let (cell, Self { what, pool, channel, open_when, .. }) = (self.cell(), self);
        if let Some(mut entity) = library.mechanism(what, cell) {
            let stays_open = entity.stays_open;
            entity.configure(Settings { pool, channel, stays_open, open_when: *open_when });
            if entity.kind == EntityKind::OneWay {
                entity.from = self.heading.behind(grid, cell);
            }
            return entity;
        }
        let kind = EntityKind::named(what).filter(|kind| EntityKind::BASIC.contains(kind));
        let mut entity = Entity::new(kind.unwrap_or(EntityKind::Prop), cell);
        match entity.kind {
            EntityKind::Start | EntityKind::Exit => {}
            EntityKind::Key => pairs::style_as_pair(&mut entity, self.pair - 1, "key"),
            EntityKind::Lock => pairs::style_as_pair(&mut entity, self.pair - 1, "door"),
            _ => return library.find(what, cell).unwrap_or(entity),
        }
        entity
    }

    /// The same, with the default for each setting that does not apply to what it places.
    pub fn without_idle_settings(self, library: Library) -> Self {
        use EntityKind::{Key, Lock, OneWay, SmallKey, SmallLock, Switch, SwitchBlock};
        let kind = self.entity(Grid::square((1, 1)), library).kind;
        let Self { what, at, pair, pool, channel, open_when, heading, from } = self;
        let plain = Self { what, at, from, ..Self::default() };
        match kind {
            Key | Lock => Self { pair, ..plain },
            SmallKey | SmallLock => Self { pool, ..plain },
            Switch => Self { channel, ..plain },
            SwitchBlock => Self { channel, open_when, ..plain },
            OneWay => Self { heading, ..plain },
            _ => plain,
        }
    }

    /// The index of the first of some entities that is left out, or has a setting that is, and why.
    pub fn first_ignored(all: &[Self], library: Library) -> Option<(usize, String)> {
        let mut owners = BTreeMap::new();
        all.iter().enumerate().find_map(|(index, placed)| {
            let (owner, what, cell) =
                (*owners.entry(placed.at).or_insert(placed), &placed.what, placed.cell());
            let reason = match owner.is_like(placed) {
                true => format!(
                    "`{}` has no effect on the `{what}` at {cell}",
                    placed.idle_setting(library)?
                ),
                false => format!(
                    "the `{what}` at {cell} is left out, since the `{}` stands there",
                    owner.what
                ),
            };
            Some((index, reason))
        })
    }

    fn idle_setting(&self, library: Library) -> Option<&'static str> {
        let kept = self.clone().without_idle_settings(library);
        // Saved projects give a pair to enemies and items too, where nobody expects it to matter.
        let is_mechanism = library.mechanism(&self.what, self.cell()).is_some();
        let settings = [
            ("pair", kept.pair != self.pair && is_mechanism),
            ("pool", kept.pool != self.pool),
            ("channel", kept.channel != self.channel),
            ("open_when", kept.open_when != self.open_when),
            ("heading", kept.heading != self.heading),
        ];
        settings.into_iter().find_map(|(name, is_idle)| is_idle.then_some(name))
    }

    /// Whether both place the same thing in the same way, wherever they do.
    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { at: self.at, from: self.from, ..other.clone() }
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
    /// The cell of each lever, key or switch, and a cell of what it works.
    pub links: Vec<[Cell; 2]>,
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
        self.links.retain(|ends| ends.iter().all(|&cell| workspace.contains(cell)));
    }

    /// Adds an entity. It replaces any entity on its cell and, if it is unique, its earlier copy.
    pub fn put(&mut self, placed: Placed) {
        let is_replaced =
            |old: &Placed| old.at == placed.at || (old.is_unique() && old.is_twin_of(&placed));
        for old in Vec::from_iter(self.entities.extract_if(.., |old| is_replaced(old))) {
            self.relink(old.cell(), old.is_twin_of(&placed).then_some(placed.cell()));
        }
        self.entities.push(placed);
    }

    /// Has the links of the entity on a cell follow it to another, or drops them if it is gone.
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
        let offset = |cell: Cell| (cell.x - origin.x, cell.y - origin.y);
        self.clears = marks.clears.iter().copied().map(offset).collect();
        let wire = |&[from, to]: &[Cell; 2]| Wire { from: offset(from), to: offset(to) };
        self.links = marks.links.iter().map(wire).collect();
    }
}
