//! A rule in each of the ways that it can lie.

use super::{Rule, ThingGlyph, WILDCARD};
use crate::{
    grid::{Axial, Cell, Grid},
    level::{EntityKind, Map, TileId, TileSet},
    params::{Problem, Rows, Step},
    passes::Cx,
};

const LONGEST_SIDE: i32 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Symbol<'a> {
    Tile(TileId),
    Thing(&'a str),
    End(EntityKind),
    Any,
}

impl<'a> Symbol<'a> {
    /// Random numbers pick from the sorted variants, so released levels depend on this order.
    fn sort_key(self) -> (u8, u8, &'a str) {
        match self {
            Self::Tile(tile) => (0, tile.0, ""),
            Self::Thing(name) => (1, 0, name),
            Self::End(kind) => (2, u8::from(kind == EntityKind::Exit), ""),
            Self::Any => (3, 0, ""),
        }
    }

    #[inline]
    fn is_at(self, map: &Map, cell: Cell) -> bool {
        let entity = || map.entity_at(cell).map(|id| &map.entities()[id]);
        match self {
            Self::Tile(tile) => map.cells()[cell] == tile,
            Self::Thing(name) => entity().is_some_and(|entity| entity.name == name),
            Self::End(kind) => entity().is_some_and(|entity| entity.kind == kind),
            Self::Any => true,
        }
    }

    fn can_go(self, map: &Map, cell: Cell) -> bool {
        match self {
            Self::Tile(tile) => {
                map.can_change(cell)
                    && (map.tiles.is_walkable(tile) || map.entity_at(cell).is_none())
            }
            Self::End(kind) if map.of_kind(kind).any(|end| !map.can_move(end)) => false,
            _ => map.can_open(cell) && map.is_empty(cell),
        }
    }
}

/// Each cell's offset from the first, what it must be, and what it becomes.
#[derive(PartialEq)]
pub struct Variant<'a>(Vec<(Axial, Symbol<'a>, Symbol<'a>)>);

impl Variant<'_> {
    /// Whether it matches, may be written, and would change something.
    #[inline]
    pub fn fits(&self, map: &Map, anchor: Cell) -> bool {
        let cells =
            || self.0.iter().map(|&(offset, old, new)| (map.grid.offset(anchor, offset), old, new));
        let mut changes = cells().filter(|&(cell, _, new)| !new.is_at(map, cell)).peekable();
        cells().all(|(cell, old, _)| map.grid.contains(cell) && old.is_at(map, cell))
            && changes.peek().is_some()
            && changes.all(|(cell, _, new)| new.can_go(map, cell))
    }

    /// Returns the cells that it changed.
    pub fn write(&self, cx: &mut Cx, anchor: Cell) -> Vec<Cell> {
        let (grid, mut changed) = (cx.map.grid, Vec::new());
        for &(offset, _, new) in &self.0 {
            let cell = grid.offset(anchor, offset);
            match new {
                _ if new.is_at(&cx.map, cell) => continue,
                Symbol::Tile(tile) => cx.map.set_tile(cell, tile),
                Symbol::Thing(name) => {
                    cx.map.carve(cell);
                    cx.map.add_entity(cx.library.entity(name, cell));
                }
                Symbol::End(kind) => {
                    changed.extend(cx.map.of_kind(kind).map(|end| end.cell));
                    cx.map.put_end(kind, cell);
                }
                Symbol::Any => {}
            }
            changed.push(cell);
        }
        changed
    }

    /// The offsets at which a change can make or break a match.
    pub fn offsets(&self) -> impl Iterator<Item = Axial> {
        self.0
            .iter()
            .filter(|&&(_, old, new)| (old, new) != (Symbol::Any, Symbol::Any))
            .map(|&(offset, ..)| offset)
    }

    /// The cells that it writes.
    pub fn targets(&self, grid: Grid, anchor: Cell) -> impl Iterator<Item = Cell> {
        let written = self.0.iter().filter(|&&(_, old, new)| new != Symbol::Any && new != old);
        written.map(move |&(offset, ..)| grid.offset(anchor, offset))
    }
}

pub struct Legend<'a, 'b> {
    pub things: &'a [ThingGlyph],
    pub tiles: &'b TileSet,
}

impl<'a> Legend<'a, '_> {
    fn read(&self, rows: &Rows, field: &'static str) -> Result<Vec<Symbol<'a>>, Problem> {
        let symbol = |glyph: char| {
            let thing = self.things.iter().find(|thing| thing.glyph.0 == glyph);
            let end = [EntityKind::Start, EntityKind::Exit]
                .into_iter()
                .find(|kind| kind.glyph() == glyph);
            ((glyph == WILDCARD).then_some(Symbol::Any))
                .or(end.map(Symbol::End))
                .or(thing.map(|thing| Symbol::Thing(&thing.what)))
                .or(self.tiles.with_glyph(glyph).map(Symbol::Tile))
        };
        rows.read(symbol, "no tile has it, nor any of `things`")
            .map_err(|problem| problem.under(&[Step::Field(field)]))
    }

    /// Ways that look alike are listed once, so that symmetry does not raise a rule's chance.
    pub fn variants(&self, rule: &Rule, grid: Grid) -> Result<Vec<Variant<'a>>, Problem> {
        let (old, new) = (self.read(&rule.find, "find")?, self.read(&rule.replace, "replace")?);
        let ((width, height), other) = (rule.find.size(), rule.replace.size());
        if other != (width, height) {
            let message = format!(
                "`find` is {width}×{height}, but `replace` is {}×{}; they must be one size",
                other.0, other.1
            );
            return Err(Problem::new([Step::Field("replace")], message));
        }
        if width == 0 || width.max(height) > LONGEST_SIDE {
            let message = format!("it is {width}×{height}; each side must be 1 to {LONGEST_SIDE}");
            return Err(Problem::new([Step::Field("find")], message));
        }
        let mut variants = Vec::new();
        for turns in 0..if rule.turn { grid.sides() } else { 1 } {
            for is_flipped in [false, rule.flip] {
                let lay = |cell| {
                    grid.turned(
                        if is_flipped { grid.flipped(grid.axial(cell)) } else { grid.axial(cell) },
                        turns,
                    )
                };
                let symbols = Grid::square((width, height)).cells().zip(old.iter().zip(&new));
                let mut cells =
                    Vec::from_iter(symbols.map(|(cell, (&old, &new))| (lay(cell), old, new)));
                // Wildcards go last, so that a mismatch is found early.
                cells.sort_by_key(|&(offset, old, _)| (old == Symbol::Any, offset));
                let first = cells[0].0;
                cells.iter_mut().for_each(|(offset, ..)| *offset = *offset - first);
                variants.push(Variant(cells));
            }
        }
        variants.sort_by_cached_key(|Variant(cells)| {
            Vec::from_iter(
                cells.iter().map(|&(offset, old, new)| (offset, old.sort_key(), new.sort_key())),
            )
        });
        variants.dedup();
        Ok(variants)
    }
}
