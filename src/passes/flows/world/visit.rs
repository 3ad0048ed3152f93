//! A level as a visitor finds it, who comes with what the rest of the world has given them.

use super::Brief;
use crate::{
    level::{Entity, EntityKind, Map, Moves, Recorder, Role, RoleName, Tie, TileId},
    passes::{Library, Placeable},
};

impl Brief {
    /// The map by which a level is judged alone. Each door that the world's keys and switches work is open, and the
    /// ground and the jumps are those of a player who has what they may [bring](Self::brought).
    pub fn as_visited(&self, level: &Map, library: Library) -> Map {
        let mut map = Recorder::scratch(level);
        let is_passed = |cell| {
            level.tile(cell).needs().is_some_and(|item| level.brought().iter().any(|it| it == item))
        };
        if !level.brought().is_empty() {
            for cell in level.grid.cells().filter(|&cell| is_passed(cell)) {
                map.release(cell);
                map.set_tile(cell, TileId::FLOOR);
            }
        }
        let is_opened = |door: &Entity| {
            let has_own_opener = || {
                let is_opener =
                    |it: &Entity| Some(it.role) == door.role.opener() && it.group == door.group;
                level.entities().iter().any(is_opener)
            };
            self.key_for(door).is_some()
                || door.is_barrier() && self.shares(door) && !has_own_opener()
        };
        if level.entities().iter().any(is_opened) {
            let visited = |it: &Entity| {
                if is_opened(it) { Entity::new(Role::Door, it.cell) } else { it.clone() }
            };
            map.set_entities(level.entities().iter().map(visited).collect());
        }
        let mut map = map.finish().0;
        if let Moves::Platformer(physics) = &mut map.moves {
            let items =
                self.brought().filter_map(|name| library.thing(name).and_then(Placeable::entity));
            physics.abilities.extend(items.flat_map(|item| item.grants));
        }
        map
    }

    /// Whether an entity is of a pool or a channel that the world names.
    pub(super) fn shares(&self, entity: &Entity) -> bool {
        let name = (entity.role.opener().unwrap_or(entity.role), entity.group_name().to_owned());
        matches!(entity.role.tie(), Tie::Pool | Tie::Channel) && self.shared.openers.contains(&name)
    }

    /// The key of the world that opens a lock for which the level has none, such as a drawing's `lock:blue`.
    pub(super) fn key_for(&self, lock: &Entity) -> Option<RoleName<'_>> {
        let keys = self.shared.openers.iter().filter(|it| it.0.kind() == EntityKind::Key);
        let mut keys = keys.map(|(role, group)| RoleName { role: *role, group });
        let opens = |key: &RoleName| {
            lock.role.opener() == Some(key.role)
                && (key.role == Role::BossKey
                    || Entity::named(RoleName { role: lock.role, ..*key }).name == lock.name)
        };
        lock.is_keyless_lock().then(|| keys.find(opens))?
    }
}
