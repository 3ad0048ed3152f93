//! Writes a stroke into a `Drawing` pass.

use std::collections::BTreeSet;

use levelloom::internal::{
    grid::{Cell, Grid},
    level::Map,
    passes::{AnyPass, Drawing, Library, Marks, Placed},
    project::Node,
};

use crate::app::state::Session;

/// The most entities that one stroke places.
pub const MOST_PLACED: usize = 1000;

/// One edit by hand.
#[derive(Clone, Debug, PartialEq)]
pub enum Touch {
    Tiles(Vec<(Cell, char)>),
    Put(Placed, Vec<Cell>),
    Erase(Vec<Cell>),
    Move(Cell, Cell),
}

impl Touch {
    /// `map` is the level as the drawing leaves it now.
    fn apply(self, marks: &mut Marks, map: &Map, library: Library) -> Result<(), String> {
        match self {
            Self::Tiles(glyphs) => {
                let is_solid = |glyph| {
                    map.tiles.with_glyph(glyph).is_some_and(|tile| !map.tiles.is_walkable(tile))
                };
                let walls: BTreeSet<Cell> = glyphs
                    .iter()
                    .filter(|(_, glyph)| is_solid(*glyph))
                    .map(|&(cell, _)| cell)
                    .collect();
                marks.entities.retain(|placed| !walls.contains(&placed.cell()));
                marks.glyphs.extend(glyphs);
            }
            Self::Put(_, cells) if cells.len() > MOST_PLACED => {
                return Err(format!("one stroke places at most {MOST_PLACED} entities"));
            }
            Self::Put(placed, cells) => {
                cells.into_iter().for_each(|cell| marks.put(placed.clone().on(cell)))
            }
            Self::Erase(cells) => {
                for cell in cells {
                    match marks.entities.iter().position(|placed| placed.cell() == cell) {
                        Some(own) => marks
                            .clears
                            .extend(marks.entities.remove(own).from.map(|(x, y)| Cell::new(x, y))),
                        None if map.entity_at(cell).is_some() => marks.clears.push(cell),
                        None => marks.glyphs.push((cell, ' ')),
                    }
                }
            }
            Self::Move(_, to) if map.entity_at(to).is_some() => {
                return Err(format!("{to} is taken"));
            }
            Self::Move(from, to) => {
                let placed = match marks.entities.iter().position(|placed| placed.cell() == from) {
                    Some(own) => marks.entities.remove(own),
                    None => {
                        let entity = &map.entities()
                            [map.entity_at(from).ok_or("there is no entity to move there")?];
                        let unknown =
                            || format!("the project has no enemy, item or prop `{}`", entity.name);
                        let placed = Placed::like(entity, library).ok_or_else(unknown)?;
                        Placed { from: (!placed.is_unique()).then_some((from.x, from.y)), ..placed }
                    }
                };
                marks.put(placed.on(to));
            }
        }
        Ok(())
    }

    /// The cells whose entities it works on.
    fn grasp(&self) -> &[Cell] {
        match self {
            Self::Erase(cells) => cells,
            Self::Move(from, _) => std::slice::from_ref(from),
            _ => &[],
        }
    }
}

impl Session {
    /// The place in the stack of the drawing that strokes go into, and whether it is there yet:
    /// the selected pass, or the one under it, or else the last.
    pub fn drawing_place(&self) -> (usize, bool) {
        let passes = &self.document.project.passes;
        let is_drawing = |index: usize| {
            passes
                .get(index)
                .is_some_and(|node| node.enabled && matches!(node.pass, AnyPass::Drawing(_)))
        };
        match self.pass.or(passes.len().checked_sub(1)) {
            Some(index) if is_drawing(index) => (index, true),
            Some(index) => (index + 1, is_drawing(index + 1)),
            None => (0, false),
        }
    }

    fn map_at_drawing(&self) -> Option<Map> {
        let ((place, is_there), outcome) = (self.drawing_place(), self.preview.outcome()?);
        let stage = outcome.stages.iter().take(place + usize::from(is_there)).next_back();
        Some(stage.map_or(&outcome.blank, |stage| &stage.map).clone())
    }

    pub fn touch(&mut self, touch: Touch) -> Result<(), String> {
        let unready = "there is no level yet";
        let (seen, mut map) =
            (self.preview.playhead().ok_or(unready)?.map(), self.map_at_drawing().ok_or(unready)?);
        // What a later pass placed can be changed only from the end of the stack.
        if touch
            .grasp()
            .iter()
            .any(|&cell| seen.entity_at(cell).is_some() && map.entity_at(cell).is_none())
        {
            self.pass = None;
            map = self.map_at_drawing().ok_or(unready)?;
        }
        let (place, is_there) = self.drawing_place();
        let project = &mut self.document.project;
        let old = match project.passes.get(place).map(|node| &node.pass) {
            Some(AnyPass::Drawing(drawing)) if is_there => drawing.clone(),
            _ => Drawing::default(),
        };
        let (grid, mut new) = (Grid::new(project.grid, project.size), old.clone());
        let mut marks = old.marks(grid);
        touch.apply(&mut marks, &map, project.library())?;
        new.redraw(grid, &marks);
        if new == old {
            return Ok(());
        }
        let pass = AnyPass::Drawing(new);
        if is_there {
            project.passes[place].pass = pass;
        } else {
            project
                .passes
                .insert(place, Node { id: project.unused_id(&pass), pass, ..Node::default() });
        }
        (self.pass, self.picked) = (Some(place), None);
        Ok(())
    }
}
