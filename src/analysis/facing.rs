//! One-way doors that are turned across their doorway, and so are a wall or no barrier at all.

use std::collections::BTreeSet;

use crate::{
    grid::{Cell, reached},
    level::{Entity, EntityKind, Map},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfacing {
    /// Every cell that the door is entered from is solid.
    EnteredFromNowhere,
    /// The door parts the floor around it, and is entered from each part.
    EnteredFromEverySide,
}

impl Misfacing {
    /// Each one-way door that does not face along its doorway.
    pub fn all(map: &Map) -> impl Iterator<Item = (&Entity, Self)> {
        let is_first_part =
            |(id, it): &(_, &Entity)| it.kind() == EntityKind::OneWay && it.door == Some(*id);
        let doors = map.entities().iter_enumerated().filter(is_first_part);
        doors.filter_map(|(_, door)| Some((door, Self::of(map, door)?)))
    }

    fn of(map: &Map, door: &Entity) -> Option<Self> {
        let part_on = |cell| map.entity_on(cell).filter(|it| it.door == door.door);
        let (mut around, mut entries) = (BTreeSet::new(), BTreeSet::new());
        let parts = piece(map, door.cell, |cell| part_on(cell).is_some());
        for &part in &parts {
            let beside = map.grid.neighbours(part, map.touch());
            for near in beside.filter(|&it| map.is_walkable(it) && !parts.contains(&it)) {
                around.insert(near);
                entries.extend(part_on(part).filter(|it| it.from.contains(&near)).map(|_| near));
            }
        }
        if entries.is_empty() {
            return Some(Self::EnteredFromNowhere);
        }
        let mut sides = Vec::new();
        while let Some(&first) = around.first() {
            let side = piece(map, first, |cell| around.contains(&cell));
            side.iter().for_each(|cell| _ = around.remove(cell));
            sides.push(side);
        }
        let is_open_all_round = sides.iter().all(|side| !side.is_disjoint(&entries));
        (sides.len() > 1 && is_open_all_round).then_some(Self::EnteredFromEverySide)
    }

    pub fn describe(self, door: &Entity) -> String {
        let how = match self {
            Self::EnteredFromNowhere => "can be entered from nowhere",
            Self::EnteredFromEverySide => "can be entered from both sides",
        };
        format!("{} {how}: give it another heading", door.describe())
    }
}

/// A cell, and those that are joined to it by way of members. A door is small, so this needs no layer.
fn piece(map: &Map, first: Cell, is_member: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    reached(first, |cell| map.grid.neighbours(cell, map.touch()).filter(|&near| is_member(near)))
}
