//! One change to a map, which can be made and taken back.

use std::sync::Arc;

use super::{
    Area, AreaId, Disc, Entity, EntityId, Map, MapElement, Plan, Protection, TileId,
    map::MapContents,
};
use crate::grid::{Cell, Layer, PackedCell};

/// Whether an edit is undone or applied. The discriminant indexes the edit's `[old, new]` pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Backward = 0,
    Forward = 1,
}

/// One reversible change. Each pair is the old value, then the new.
pub enum Edit {
    Tile(PackedCell, [TileId; 2]),
    Claim(PackedCell, [AreaId; 2]),
    Value(u16, PackedCell, [f32; 2]),
    Large(Box<LargeEdit>),
}

/// The rarer edits, boxed to keep the common ones small. Whole layers are shared, not copied,
/// so stepping over one takes the same time at any size.
pub enum LargeEdit {
    Cells([Arc<Layer<TileId>>; 2]),
    Field(String, [Option<Arc<Layer<f32>>>; 2]),
    AddArea(Area),
    TagArea(AreaId, String),
    Reserve(Vec<Cell>),
    AddDisc(Disc),
    AddEntity(Box<Entity>),
    MoveEntity(EntityId, [Cell; 2]),
    AddElement(MapElement),
    /// Any other change to the entities or the areas.
    Contents([Arc<MapContents>; 2]),
    Protection([Option<Arc<Layer<Protection>>>; 2]),
    Plan([Option<Arc<Plan>>; 2]),
    /// The whole map, in place of edits that were too many to keep.
    Whole(Box<[Map; 2]>),
}

impl Edit {
    #[inline]
    pub fn apply(&self, map: &mut Map, direction: Direction) {
        let side = direction as usize;
        if map.memo.0.is_some() && self.changes_the_layout() {
            map.memo.0 = None;
        }
        match self {
            Self::Tile(packed, tiles) => {
                Arc::make_mut(&mut map.cells)[(*packed).into()] = tiles[side]
            }
            Self::Claim(packed, areas) => {
                Arc::make_mut(&mut map.claims)[(*packed).into()] = areas[side];
            }
            Self::Value(field, packed, values) => {
                Arc::make_mut(&mut map.fields[usize::from(*field)].1)[(*packed).into()] =
                    values[side];
            }
            Self::Large(edit) => edit.apply(map, direction),
        }
    }

    fn changes_the_layout(&self) -> bool {
        match self {
            Self::Tile(..) | Self::Claim(..) => true,
            Self::Value(..) => false,
            Self::Large(edit) => matches!(**edit, LargeEdit::Cells(_)),
        }
    }

    /// Roughly how much memory this edit takes in the history.
    pub fn bytes(&self) -> usize {
        let Self::Large(edit) = self else { return size_of::<Self>() };
        size_of::<LargeEdit>()
            + match &**edit {
                LargeEdit::Cells([_, new]) => new.bytes(),
                LargeEdit::Field(_, [_, Some(new)]) => new.bytes(),
                LargeEdit::Protection([_, Some(new)]) => new.bytes(),
                LargeEdit::Plan([_, Some(new)]) => {
                    size_of_val(&*new.rooms) + size_of_val(&*new.links)
                }
                _ => 0,
            }
    }

    /// Calls `each` with the cells within `view` whose tile, value or entity this edit changes.
    pub fn changed_cells(&self, view: crate::grid::Bounds, each: &mut impl FnMut(Cell)) {
        let mut compare = |differs: &dyn Fn(Cell) -> bool| {
            view.cells().filter(|&cell| differs(cell)).for_each(&mut *each);
        };
        let single = match self {
            Self::Tile(packed, _) | Self::Value(_, packed, _) => (*packed).into(),
            Self::Claim(..) => return,
            Self::Large(edit) => match &**edit {
                LargeEdit::AddEntity(entity) => {
                    return entity.covered().filter(|&cell| view.contains(cell)).for_each(each);
                }
                LargeEdit::MoveEntity(_, [_, cell]) => *cell,
                LargeEdit::Cells([old, new]) => return compare(&|cell| old[cell] != new[cell]),
                LargeEdit::Contents([old, new]) => {
                    for (one, other) in [(old, new), (new, old)] {
                        let name_at =
                            |cell| other.occupants.get(&cell).map(|&id| &other.entities[id].name);
                        let lacking = one
                            .entities
                            .iter()
                            .filter(|entity| name_at(entity.cell) != Some(&entity.name));
                        lacking
                            .flat_map(Entity::covered)
                            .filter(|&cell| view.contains(cell))
                            .for_each(&mut *each);
                    }
                    return;
                }
                LargeEdit::Whole(maps) => {
                    return compare(&|cell| maps[0].glyph(cell) != maps[1].glyph(cell));
                }
                _ => return,
            },
        };
        if view.contains(single) {
            each(single);
        }
    }
}

impl LargeEdit {
    fn apply(&self, map: &mut Map, direction: Direction) {
        fn push_or_pop<T: Clone>(list: &mut Vec<T>, item: &T, direction: Direction) {
            match direction {
                Direction::Forward => list.push(item.clone()),
                Direction::Backward => drop(list.pop()),
            }
        }

        let side = direction as usize;
        match self {
            Self::Cells(layers) => map.cells = layers[side].clone(),
            Self::Contents(contents) => map.contents = contents[side].clone(),
            Self::Protection(layers) => map.protection = layers[side].clone(),
            Self::Plan(plans) => map.plan = plans[side].clone(),
            Self::Whole(maps) => *map = maps[side].clone(),
            Self::Field(name, layers) => {
                match (map.fields.iter_mut().find(|(field, _)| field == name), layers[side].clone())
                {
                    (Some((_, values)), Some(layer)) => *values = layer,
                    (None, Some(layer)) => map.fields.push((name.clone(), layer)),
                    (_, None) => map.fields.retain(|(field, _)| field != name),
                }
            }
            Self::AddArea(area) => {
                push_or_pop(&mut Arc::make_mut(&mut map.contents).areas, area, direction);
            }
            Self::TagArea(area, tag) => {
                push_or_pop(
                    &mut Arc::make_mut(&mut map.contents).areas[*area as usize - 1].tags,
                    tag,
                    direction,
                );
            }
            Self::Reserve(cells) => {
                let reserved = &mut Arc::make_mut(&mut map.contents).reserved;
                match direction {
                    Direction::Forward => reserved.extend(cells),
                    Direction::Backward => cells.iter().for_each(|cell| _ = reserved.remove(cell)),
                }
            }
            Self::AddDisc(disc) => {
                push_or_pop(&mut Arc::make_mut(&mut map.contents).discs, disc, direction);
            }
            Self::AddElement(element) => {
                push_or_pop(&mut Arc::make_mut(&mut map.contents).elements.raw, element, direction);
            }
            Self::AddEntity(entity) => {
                let contents = Arc::make_mut(&mut map.contents);
                for cell in entity.covered() {
                    match direction {
                        Direction::Forward => {
                            contents.occupants.insert(cell, contents.entities.next_key())
                        }
                        Direction::Backward => contents.occupants.remove(&cell),
                    };
                }
                push_or_pop(&mut contents.entities.raw, &**entity, direction);
            }
            Self::MoveEntity(id, cells) => {
                let contents = Arc::make_mut(&mut map.contents);
                let block = contents.entities[*id].block;
                block.cells(cells[1 - side]).for_each(|cell| _ = contents.occupants.remove(&cell));
                contents.occupants.extend(block.cells(cells[side]).map(|cell| (cell, *id)));
                contents.entities[*id].move_to(map.grid, cells[side]);
            }
        }
    }
}
