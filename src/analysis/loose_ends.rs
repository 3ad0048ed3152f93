//! Barriers for which the level holds nothing that would open them.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    grid::Cell,
    level::{EntityKind, Map, Role},
    params::words::spaced,
    progress::paced,
};

/// What a barrier lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    Key,
    /// Anything that opens a gate.
    Lever,
    /// A small key, in a pool that has none.
    AnySmallKey,
    /// A small key, in a pool that has some but fewer than locks. That may be meant.
    AnotherSmallKey,
    Switch,
    /// The item that its tile needs.
    Item,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseEnd {
    pub lack: Lack,
    /// The barrier's first cell.
    pub cell: Cell,
}

impl LooseEnd {
    /// A level's loose ends: one for each lock's pair, gate, channel, item and missing small key.
    pub fn all(map: &Map) -> Vec<Self> {
        let (mut spare_keys, mut supplied) = (BTreeMap::<&str, usize>::new(), BTreeSet::new());
        for entity in paced(map.entities()) {
            match entity.role {
                Role::SmallKey => *spare_keys.entry(entity.group_name()).or_default() += 1,
                Role::Switch => _ = supplied.insert((Role::Switch, entity.group_name())),
                _ => {}
            }
        }
        let (mut ends, mut gate_cells) = (Vec::new(), BTreeSet::new());
        for (id, entity) in paced(map.entities().iter_enumerated()) {
            let group = entity.group_name();
            let lack = match entity.role {
                _ if entity.is_keyless_lock() => {
                    supplied.insert((Role::Key, &entity.name)).then_some(Lack::Key)
                }
                Role::Gate if !entity.is_barrier() && !gate_cells.contains(&id) => {
                    gate_cells.extend(map.footprint(id).0);
                    Some(Lack::Lever)
                }
                role if role.opener() == Some(Role::SmallKey) && entity.door == Some(id) => {
                    match spare_keys.get_mut(group) {
                        None => {
                            spare_keys.insert(group, 0);
                            Some(Lack::AnySmallKey)
                        }
                        Some(0) => Some(Lack::AnotherSmallKey),
                        Some(spare) => {
                            *spare -= 1;
                            None
                        }
                    }
                }
                role if role.opener() == Some(Role::Switch) => {
                    supplied.insert((Role::Switch, group)).then_some(Lack::Switch)
                }
                _ => None,
            };
            ends.extend(lack.map(|lack| Self { lack, cell: entity.cell }));
        }
        for (tile, item) in (0..=u8::MAX).zip(map.tiles.all()).filter(|(_, tile)| tile.walkable) {
            let Some(item) = item.needs() else { continue };
            if map.of_kind(EntityKind::Item).all(|other| other.name != item)
                && map.brought().iter().all(|it| it != item)
            {
                let cell = map.grid.cells().find(|&cell| map.cells()[cell].0 == tile);
                let cell = cell.filter(|_| supplied.insert((Role::Item, item)));
                ends.extend(cell.map(|cell| Self { lack: Lack::Item, cell }));
            }
        }
        ends
    }

    pub fn describe(self, map: &Map) -> String {
        let (tile, entity) = (map.tile(self.cell), map.entity_on(self.cell));
        let (Some(entity), false) = (entity, self.lack == Lack::Item) else {
            let (name, item) = (spaced(&tile.name), tile.needs().unwrap_or_default());
            return format!("the {name} at {} needs `{item}`, and the level has none", self.cell);
        };
        let (barrier, group) = (entity.describe(), entity.group_name());
        match self.lack {
            Lack::Key => format!("{barrier} has no key, so it stays shut"),
            Lack::Lever | Lack::Item => format!("nothing opens {barrier}, so it bars nothing"),
            Lack::AnySmallKey => format!("the pool `{group}` of {barrier} has no key"),
            Lack::AnotherSmallKey => format!("the pool `{group}` has no key left for {barrier}"),
            Lack::Switch => format!("the channel `{group}` of {barrier} has no switch"),
        }
    }
}

#[test]
fn each_barrier_that_nothing_opens_is_named_with_its_place() {
    let described = |text| {
        let map = crate::level::sketch::sketch(text);
        Vec::from_iter(LooseEnd::all(&map).into_iter().map(|end| end.describe(&map)))
    };
    assert_eq!(
        described("@.L.1.1~~>"),
        [
            "the channel `orange` of the switch block at (4, 0) has no switch",
            "the pool `dungeon` of the small lock at (2, 0) has no key",
            "the water at (7, 0) needs `flippers`, and the level has none",
        ]
    );
    assert_eq!(
        described("@s!fL.L1~>"),
        ["the pool `dungeon` has no key left for the small lock at (6, 0)"]
    );
}
