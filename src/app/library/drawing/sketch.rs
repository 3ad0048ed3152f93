//! A drawing's rows and entities, and what each tool does to them.

use crate::{
    app::{
        form::GlyphPalette,
        look::cells::{like_cells, thick_line},
        state::Tool,
    },
    grid::{Bounds, Cell, Grid},
    level::wiring::EntityLink,
    params::{Rows, words::capitalised},
    passes::{Library, Marks, Placed, Prefab, PrefabKind, Wire},
};

#[derive(Clone, PartialEq)]
pub struct EditedDrawing {
    pub kind: PrefabKind,
    pub rows: Rows,
    /// The drawing's entities and links. The glyphs in here are not used.
    pub marks: Marks,
}

/// The tool and the material of a stroke.
pub struct Hand<'a> {
    pub tool: Tool,
    pub glyph: char,
    /// The entity to place, in place of painting the glyph.
    pub entity: Option<&'a Placed>,
    /// The glyph that the eraser leaves.
    pub erased: char,
    pub palette: &'a GlyphPalette,
    pub library: Library<'a>,
}

impl EditedDrawing {
    pub fn of_prefab(prefab: &Prefab) -> Self {
        let ends = |wire: &Wire| [wire.from, wire.to].map(|(x, y)| Cell::new(x, y));
        let (entities, links) = (prefab.entities.clone(), prefab.links.iter().map(ends).collect());
        Self {
            kind: prefab.kind,
            rows: prefab.rows.clone(),
            marks: Marks { entities, links, ..Marks::default() },
        }
    }

    pub fn store_in(self, prefab: &mut Prefab) {
        let wire = |[from, to]: [Cell; 2]| Wire { from: (from.x, from.y), to: (to.x, to.y) };
        prefab.links = self.marks.links.into_iter().map(wire).collect();
        (prefab.rows, prefab.entities) = (self.rows, self.marks.entities);
    }

    pub fn glyph_on(&self, cell: Cell) -> char {
        self.rows.get(cell.x, cell.y).unwrap_or(' ')
    }

    pub fn entity_on(&self, cell: Cell) -> Option<&Placed> {
        self.marks.entities.iter().find(|placed| placed.cell() == cell)
    }

    /// The first cell of the entity that covers a cell, or else that cell.
    pub fn anchor_of(&self, cell: Cell, grid: Grid, library: Library) -> Cell {
        let covers = |placed: &&Placed| {
            placed.cell().x <= cell.x
                && placed.cell().y <= cell.y
                && placed.entity(grid, library).bounds().contains(cell)
        };
        self.marks.entities.iter().find(covers).map_or(cell, Placed::cell)
    }

    pub fn remove_entity(&mut self, cell: Cell) {
        self.marks.entities.retain(|placed| placed.cell() != cell);
        self.marks.relink(cell, None);
    }

    /// Makes a stroke along a path of cells, or says why it cannot be made.
    pub fn apply(&mut self, hand: &Hand, path: &[Cell]) -> Result<(), String> {
        let grid = hand.palette.grid_of(&self.rows);
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Ok(()) };
        let anchor = |cell| self.anchor_of(cell, grid, hand.library);
        let (held, target) = (anchor(first), anchor(last));
        let cells = match hand.tool {
            Tool::Select | Tool::Rooms | Tool::Picker => return Ok(()),
            Tool::Move => {
                return self.move_entity(
                    hand,
                    grid,
                    [held, last.shifted(held.x - first.x, held.y - first.y)],
                );
            }
            Tool::Link => return self.link(hand, grid, [held, target]),
            Tool::Brush | Tool::Eraser => thick_line(grid, path, 1),
            Tool::Line => thick_line(grid, &[first, last], 1),
            Tool::Rectangle => {
                Bounds::of(first).including(last).cells().filter(|&it| grid.contains(it)).collect()
            }
            Tool::Fill if hand.entity.is_some() => {
                Vec::from_iter(grid.contains(last).then_some(last))
            }
            Tool::Fill => like_cells(grid, last, |cell| self.glyph_on(cell)),
        };
        let is_on_entity = cells.iter().any(|&cell| self.entity_on(anchor(cell)).is_some());
        let mut taken = Vec::new();
        for cell in cells {
            match (hand.tool, hand.entity) {
                (Tool::Eraser, _) if is_on_entity => {
                    self.remove_entity(self.anchor_of(cell, grid, hand.library))
                }
                (Tool::Eraser, _) => self.paint(hand, cell, hand.erased),
                (_, Some(placed)) if placed.is_unique() && cell != last => {}
                (_, Some(placed)) => {
                    let covered = placed.clone().on(cell).entity(grid, hand.library).covered();
                    if covered.clone().any(|part| !grid.contains(part) || taken.contains(&part)) {
                        continue;
                    }
                    for part in covered {
                        let other = self.anchor_of(part, grid, hand.library);
                        if other != cell {
                            self.remove_entity(other);
                        }
                        self.make_room(hand, part);
                        taken.push(part);
                    }
                    self.marks.put(placed.clone().on(cell));
                }
                (_, None) => self.paint(hand, cell, hand.glyph),
            }
        }
        Ok(())
    }

    fn paint(&mut self, hand: &Hand, cell: Cell, glyph: char) {
        self.rows.set(cell.x, cell.y, glyph, hand.palette.blank());
        if !hand.is_walkable(glyph) {
            self.remove_entity(cell);
        }
    }

    /// Turns a solid cell into floor, so that a gate can be put straight into a wall.
    fn make_room(&mut self, hand: &Hand, cell: Cell) {
        if !hand.is_walkable(self.glyph_on(cell)) {
            self.paint(hand, cell, '.');
        }
    }

    fn move_entity(
        &mut self,
        hand: &Hand,
        grid: Grid,
        [from, to]: [Cell; 2],
    ) -> Result<(), String> {
        if self.entity_on(from).is_none() {
            return Err("Begin the drag on an entity.".into());
        }
        if from != to && grid.contains(to) {
            self.remove_entity(to);
            self.make_room(hand, to);
            self.marks.relink(from, Some(to));
            for placed in self.marks.entities.iter_mut().filter(|placed| placed.cell() == from) {
                placed.at = (to.x, to.y);
            }
        }
        Ok(())
    }

    /// Links two entities, or unlinks them if they are linked.
    fn link(&mut self, hand: &Hand, grid: Grid, ends: [Cell; 2]) -> Result<(), String> {
        if self.marks.links.contains(&ends) {
            self.marks.links.retain(|link| *link != ends);
            return Ok(());
        }
        match ends.map(|cell| self.entity_on(cell).map(|it| it.entity(grid, hand.library))) {
            [Some(source), Some(target)] if ends[0] != ends[1] => {
                EntityLink::between(&source, &target).map_err(|reason| capitalised(&reason))?;
                self.marks.links.push(ends);
                Ok(())
            }
            _ => Err("Drag from one entity to another, such as from a lever to a gate.".into()),
        }
    }
}

impl Hand<'_> {
    fn is_walkable(&self, glyph: char) -> bool {
        self.palette.get(glyph).is_some_and(|style| style.is_walkable)
    }
}
