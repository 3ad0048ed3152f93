//! Writes a stroke into a `Drawing` pass.

use std::collections::BTreeSet;

use crate::{
    engine::Outcome,
    grid::{Cell, Grid},
    level::{Entity, Map, wiring::EntityLink},
    passes::{AnyPass, Drawing, Library, Marks, Placed},
    project::{Node, Project},
};

use super::{DrawingTarget, Preview, Selection};

/// The most entities that one stroke places.
pub const MOST_PLACED: usize = 1000;

/// The change that one stroke makes to the level.
#[derive(Clone, Debug, PartialEq)]
pub enum PaintEdit {
    Tiles(Vec<(Cell, char)>),
    Put(Placed, Vec<Cell>),
    Erase(Vec<Cell>),
    Move(Cell, Cell),
    /// Gives the entity on a cell the facing, the container and the properties of a `Placed`.
    Customise(Cell, Placed),
    /// Links the entity on the first cell to that on the second, or takes that link back.
    Link(Cell, Cell),
}

impl PaintEdit {
    /// Changes a drawing's marks. `map` is the level after that drawing, without this edit.
    fn apply_to_marks(self, marks: &mut Marks, map: &Map, library: Library) -> Result<(), String> {
        let anchor = |cell| map.entity_on(cell).map_or(cell, |entity| entity.cell);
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
                marks.links.retain(|ends| !ends.iter().any(|end| walls.contains(end)));
                marks.glyphs.extend(glyphs);
            }
            Self::Put(_, cells) if cells.len() > MOST_PLACED => {
                return Err(format!("one stroke places at most {MOST_PLACED} entities"));
            }
            Self::Put(placed, cells) => {
                let (block, mut taken) = (placed.entity(map.grid, library).block, BTreeSet::new());
                for cell in cells {
                    if block.all(cell, |part| !taken.contains(&part)) {
                        taken.extend(block.cells(cell));
                        marks.put(placed.clone().on(cell));
                    }
                }
            }
            Self::Erase(cells) => {
                for cell in BTreeSet::from_iter(cells.into_iter().map(anchor)) {
                    marks.relink(cell, None);
                    match marks.entities.iter().position(|placed| placed.cell() == cell) {
                        Some(index) => marks.clears.extend(
                            marks.entities.remove(index).from.map(|(x, y)| Cell::new(x, y)),
                        ),
                        None if map.entity_at(cell).is_some() => marks.clears.push(cell),
                        None => marks.glyphs.push((cell, ' ')),
                    }
                }
            }
            Self::Move(held, to) => {
                let entity = map.entity_on(held).ok_or("there is no entity to move there")?;
                let (from, to) =
                    (entity.cell, to.shifted(entity.cell.x - held.x, entity.cell.y - held.y));
                let is_taken = |&cell: &Cell| {
                    map.entity_at(cell).is_some() && (from == to || anchor(cell) != from)
                };
                if let Some(cell) = entity.block.cells(to).find(is_taken) {
                    return Err(format!("{cell} is taken"));
                }
                let placed = take_hold(entity, marks, map, library)?;
                marks.put(placed.on(to));
                marks.relink(from, Some(to));
            }
            Self::Customise(cell, Placed { facing, container, properties, .. }) => {
                let entity = map.entity_on(cell).ok_or("there is no entity there")?;
                let placed = take_hold(entity, marks, map, library)?;
                marks.put(Placed { facing, container, properties, ..placed }.on(entity.cell));
            }
            Self::Link(from, to) => {
                let (from, to) = (anchor(from), anchor(to));
                let source =
                    map.entity_on(from).ok_or("begin at a lever, a key, a switch or an enemy")?;
                let target = map.entity_at(to).ok_or("end on a gate, a lock or a block")?;
                let door = map.footprint(target).0;
                let is_same = |&[start, end]: &[Cell; 2]| {
                    start == from && map.entity_at(end).is_some_and(|id| door.contains(&id))
                };
                match marks.links.iter().position(is_same) {
                    Some(index) => _ = marks.links.remove(index),
                    None => {
                        EntityLink::between(source, &map.entities()[target])?;
                        marks.links.push([from, to]);
                    }
                }
            }
        }
        Ok(())
    }

    /// The cells whose entities the edit removes, moves or links.
    fn entity_cells(&self) -> Vec<Cell> {
        match self {
            Self::Erase(cells) => cells.clone(),
            Self::Move(from, _) | Self::Customise(from, _) => vec![*from],
            Self::Link(from, to) => vec![*from, *to],
            Self::Tiles(_) | Self::Put(..) => Vec::new(),
        }
    }

    /// Writes the edit into the selection's drawing, adding that pass if needed, and selects it.
    pub fn apply(
        self,
        project: &mut Project,
        preview: &Preview,
        selection: &mut Selection,
    ) -> Result<(), String> {
        let (outcome, playhead) =
            preview.outcome().zip(preview.playhead()).ok_or("there is no level yet")?;
        let picked = selection.picked.filter(|_| matches!(self, Self::Customise(..)));
        let mut target = selection.drawing_target(project);
        // An entity that a later pass placed can be changed only from the end of the stack.
        let is_placed_later = |&cell: &Cell| {
            playhead.map().entity_at(cell).is_some()
                && map_after(target, project, outcome).entity_at(cell).is_none()
        };
        if self.entity_cells().iter().any(is_placed_later) {
            selection.set_pass(None);
            target = selection.drawing_target(project);
        }
        let old = if let DrawingTarget::Existing(index) = target
            && let Some(Node { pass: AnyPass::Drawing(drawing), .. }) = project.node(index)
        {
            drawing.clone()
        } else {
            Drawing::default()
        };
        let (grid, mut new) = (Grid::new(project.grid, project.size), old.clone());
        let mut marks = old.marks(grid);
        self.apply_to_marks(&mut marks, map_after(target, project, outcome), project.library())?;
        new.redraw(grid, &marks);
        if new == old {
            return Ok(());
        }
        let pass = AnyPass::Drawing(new);
        let index = match target {
            DrawingTarget::Existing(index) => {
                project.node_mut(index).into_iter().for_each(|node| node.pass = pass.clone());
                Some(index)
            }
            DrawingTarget::New(under) => {
                let address = project.stack().place_after(under);
                project.add_node(&address, Node { pass, ..Node::default() })
            }
        };
        selection.set_pass(index);
        selection.picked = picked;
        Ok(())
    }
}

/// Takes an entity's `Placed` out of a drawing's marks, or else makes one that moves it from where an earlier pass put it.
fn take_hold(
    entity: &Entity,
    marks: &mut Marks,
    map: &Map,
    library: Library,
) -> Result<Placed, String> {
    if let Some(index) = marks.entities.iter().position(|placed| placed.cell() == entity.cell) {
        return Ok(marks.entities.remove(index));
    }
    let unknown = || format!("the project has no enemy, item or prop `{}`", entity.name);
    let placed = Placed::like(entity, map.grid, library).ok_or_else(unknown)?;
    Ok(Placed { from: (!placed.is_unique()).then_some(entity.cell.into()), ..placed })
}

/// The level as the target leaves it, before any later pass runs.
fn map_after<'a>(target: DrawingTarget, project: &Project, outcome: &'a Outcome) -> &'a Map {
    let passes_run = match target {
        DrawingTarget::Existing(index) => index + 1,
        DrawingTarget::New(under) => under.map_or(0, |it| project.stack().with_contents(it).end),
    };
    outcome.stages.iter().take(passes_run).next_back().map_or(&outcome.blank, |stage| &stage.map)
}
