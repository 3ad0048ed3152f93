//! Reads a rule into its orientations: the rotations and reflections in which it can match.

use super::{Rule, WILDCARD};
use crate::{
    grid::{Axial, Cell, Grid},
    level::{Entity, Map, Role, TileId, TileSet},
    params::{Problem, Rows, Step},
    passes::Cx,
};

const LONGEST_SIDE: i32 = 16;

/// A glyph that stands for an entity.
pub struct ThingSymbol<'a> {
    pub glyph: char,
    /// The name by which it places one.
    pub what: &'a str,
    /// The names of the entities that it matches, which are all that it may place.
    pub finds: Vec<String>,
}

/// Two glyphs for one thing make the same rule.
impl PartialEq for ThingSymbol<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.what == other.what
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RuleSymbol<'a> {
    Tile(TileId),
    Thing(&'a ThingSymbol<'a>),
    End(Role),
    Any,
}

impl<'a> RuleSymbol<'a> {
    /// Random draws index the sorted orientations, so released levels depend on this order.
    fn sort_key(self) -> (u8, u8, &'a str) {
        match self {
            Self::Tile(tile) => (0, tile.0, ""),
            Self::Thing(thing) => (1, 0, thing.finds.first().map_or("", String::as_str)),
            Self::End(role) => (2, u8::from(role == Role::Exit), ""),
            Self::Any => (3, 0, ""),
        }
    }

    #[inline(always)]
    fn is_at(self, map: &Map, cell: Cell) -> bool {
        match self {
            Self::Tile(tile) => map.cells()[cell] == tile,
            Self::Thing(thing) => {
                map.entity_on(cell).is_some_and(|it| thing.finds.contains(&it.name))
            }
            Self::End(role) => map.entity_on(cell).is_some_and(|entity| entity.role == role),
            Self::Any => true,
        }
    }

    fn can_write(self, map: &Map, cell: Cell) -> bool {
        match self {
            Self::Tile(tile) => {
                map.can_change(cell)
                    && (map.tiles.is_walkable(tile) || map.entity_at(cell).is_none())
            }
            Self::End(role) if map.end(role).is_some_and(|end| !map.workspace().contains(end)) => {
                false
            }
            _ => map.can_open(cell) && map.is_empty(cell),
        }
    }
}

/// One rotation or reflection of a rule. Each entry is a cell's offset from the anchor, the symbol
/// to find there, and the symbol to write.
#[derive(PartialEq)]
pub struct OrientedRule<'a>(Vec<(Axial, RuleSymbol<'a>, RuleSymbol<'a>)>);

impl OrientedRule<'_> {
    /// Whether the pattern matches at `anchor`, may be written there, and would change something.
    #[inline]
    pub fn fits(&self, map: &Map, anchor: Cell) -> bool {
        let cells =
            || self.0.iter().map(|&(offset, old, new)| (map.grid.offset(anchor, offset), old, new));
        let mut changes = cells().filter(|&(cell, _, new)| !new.is_at(map, cell)).peekable();
        cells().all(|(cell, old, _)| map.grid.contains(cell) && old.is_at(map, cell))
            && changes.peek().is_some()
            && changes.all(|(cell, _, new)| new.can_write(map, cell))
    }

    /// Writes the replacement at `anchor`, and returns the cells that changed.
    pub fn write(&self, cx: &mut Cx, anchor: Cell) -> Vec<Cell> {
        let (grid, mut changed) = (cx.map.grid, Vec::new());
        for &(offset, _, new) in &self.0 {
            let cell = grid.offset(anchor, offset);
            match new {
                _ if new.is_at(&cx.map, cell) => continue,
                RuleSymbol::Tile(tile) => cx.map.set_tile(cell, tile),
                RuleSymbol::Thing(thing) => {
                    let Ok(entity) = cx.draw(thing.what) else { continue };
                    cx.map.carve(cell);
                    // A pattern of several cells says where its prop belongs, as in a doorway.
                    let is_pinned = self.0.len() > 1 && !entity.solid;
                    if cx.map.entity_at(cell).is_some()
                        || !cx.place(Entity { is_pinned, ..entity.on(cell) })
                    {
                        continue;
                    }
                }
                RuleSymbol::End(role) => {
                    changed.extend(cx.map.end(role));
                    cx.map.put_end(role, cell);
                }
                RuleSymbol::Any => {}
            }
            changed.push(cell);
        }
        changed
    }

    /// The offsets at which a change can make or break a match.
    pub fn offsets(&self) -> impl Iterator<Item = Axial> {
        self.0
            .iter()
            .filter(|&&(_, old, new)| (old, new) != (RuleSymbol::Any, RuleSymbol::Any))
            .map(|&(offset, ..)| offset)
    }

    /// The cells that the replacement writes when it is applied at `anchor`.
    pub fn targets(&self, grid: Grid, anchor: Cell) -> impl Iterator<Item = Cell> {
        let written = self.0.iter().filter(|&&(_, old, new)| new != RuleSymbol::Any && new != old);
        written.map(move |&(offset, ..)| grid.offset(anchor, offset))
    }
}

pub struct SymbolLegend<'a, 'b> {
    pub things: &'a [ThingSymbol<'a>],
    pub tiles: &'b TileSet,
}

impl<'a> SymbolLegend<'a, '_> {
    fn read(&self, rows: &Rows, field: &'static str) -> Result<Vec<RuleSymbol<'a>>, Problem> {
        let symbol = |glyph: char| {
            let thing = self.things.iter().find(|thing| thing.glyph == glyph);
            let end = [Role::Start, Role::Exit].into_iter().find(|end| end.kind().glyph() == glyph);
            ((glyph == WILDCARD).then_some(RuleSymbol::Any))
                .or(end.map(RuleSymbol::End))
                .or(thing.map(RuleSymbol::Thing))
                .or(self.tiles.with_glyph(glyph).map(RuleSymbol::Tile))
        };
        rows.read(symbol, "no tile has it, nor any of `things`")
            .map_err(|problem| problem.under(&[Step::Field(field)]))
    }

    /// The rule's distinct orientations. Duplicates are dropped, so that symmetry does not raise a
    /// rule's chance.
    pub fn orientations(&self, rule: &Rule, grid: Grid) -> Result<Vec<OrientedRule<'a>>, Problem> {
        let (old, new) = (self.read(&rule.find, "find")?, self.read(&rule.replace, "replace")?);
        let ((width, height), other) = (rule.find.size(), rule.replace.size());
        if other != (width, height) {
            let message = format!(
                "`find` is {width}×{height}, but `replace` is {}×{}; they must be one size",
                other.0, other.1
            );
            return Err(Problem::new([Step::Field("replace")], message));
        }
        if let Some(message) = Rows::size_problem((width, height), LONGEST_SIDE) {
            return Err(Problem::new([Step::Field("find")], message));
        }
        let mut orientations = Vec::new();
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
                cells.sort_by_key(|&(offset, old, _)| (old == RuleSymbol::Any, offset));
                let first = cells[0].0;
                cells.iter_mut().for_each(|(offset, ..)| *offset = *offset - first);
                orientations.push(OrientedRule(cells));
            }
        }
        orientations.sort_by_cached_key(|OrientedRule(cells)| {
            Vec::from_iter(
                cells.iter().map(|&(offset, old, new)| (offset, old.sort_key(), new.sort_key())),
            )
        });
        orientations.dedup();
        Ok(orientations)
    }
}
