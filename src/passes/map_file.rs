//! What the passes and prefabs that read a map file have in common.

use std::collections::BTreeSet;

use super::{Cx, Placeable};
use crate::{
    import::{Detected, Imported, Interpretation, Mapped, Reading, View},
    level::{Entity, EntityId, PerEntity, Role, TileSet, wiring},
    params::{Linked, Problem, Property, Step},
};

/// A map file, and the settings that say how it is read.
pub struct MapFile<'a> {
    pub file: &'a Linked<Imported>,
    pub reading: &'a mut Reading,
    pub mapping: &'a mut Vec<Mapped>,
    /// Whether the glyphs of a text already have meanings, as a prefab's do.
    pub has_legend: bool,
}

impl MapFile<'_> {
    /// Replaces the settings with those that this level of the file seems to need in this view.
    pub fn detect(&mut self, level: &str, view: View) {
        let Ok(imported) = self.file.file() else { return };
        let mut detected = imported.detect(level, view).unwrap_or_else(|_| {
            // The check then says why this level cannot be read.
            let reading = Reading { level: level.into(), ..Reading::default() };
            Detected { reading, ..Default::default() }
        });
        if self.has_legend && detected.reading.layers.is_empty() {
            detected.reading = detected.reading.without_meanings();
        }
        (*self.reading, *self.mapping) = (detected.reading, detected.mapping);
    }

    /// Whether there are settings, and they are not clearly another map's.
    pub fn is_set(&self) -> bool {
        let Ok(imported) = self.file.file() else { return false };
        imported.map(self.reading).is_ok_and(|map| {
            let has_cell = |it: &Mapped| map.sources.iter().any(|own| own.name == it.source);
            let has_layer = |name: &String| map.layers.iter().any(|own| own.name == *name);
            match self.reading.layers.is_empty() {
                true => self.mapping.iter().any(has_cell),
                false => self.reading.layers.iter().any(|it| has_layer(&it.layer)),
            }
        })
    }
}

/// A file as these settings read it. A problem's path begins at their owner.
pub fn interpret<'a>(
    file: &'a Linked<Imported>,
    reading: &'a Reading,
    mapping: &'a [Mapped],
    tiles: &'a TileSet,
) -> Result<Interpretation<'a>, Problem> {
    let imported = file.file().map_err(file_problem)?;
    imported.interpret(reading, mapping, tiles).map_err(|cause| {
        let field = if reading.level.is_empty() { "file" } else { "reading" };
        Problem::new([Step::Field(field)], format!("{}: {cause}", file.path))
    })
}

pub fn file_problem(message: impl Into<String>) -> Problem {
    Problem::new([Step::Field("file")], message)
}

/// Adds the entities that have a free cell, except a second start or exit, and returns the others.
pub fn add_entities<'a>(cx: &mut Cx, entities: &'a PerEntity<Entity>) -> Vec<&'a Entity> {
    let mut taken = BTreeSet::new();
    let mut ends = BTreeSet::from_iter(cx.map.entities().iter().map(|entity| entity.role));
    let mut fits = |entity: &Entity| {
        let is_end = entity.role.is_end();
        let is_free =
            |cell| cx.map.is_walkable(cell) && cx.map.is_empty(cell) && !taken.contains(&cell);
        let fits = entity.covered().all(is_free) && (!is_end || ends.insert(entity.role));
        if fits {
            taken.extend(entity.covered());
        }
        fits
    };
    let (placed, left_out): (Vec<_>, Vec<_>) =
        entities.iter_enumerated().partition(|it| fits(it.1));
    // The start is never barred, and neither it nor a barrier opens anything.
    let can_open = |&id: &EntityId| {
        entities.get(id).is_some_and(|key| key.role != Role::Start && !key.is_barrier())
    };
    let mut slots = PerEntity::from_iter(entities.iter().map(|_| None));
    for &(id, entity) in &placed {
        let slot = slots[id].insert(entity.clone());
        slot.opened_by.retain(|id| entity.role != Role::Start && can_open(id));
    }
    let kept = wiring::compact(slots, cx.map.entities().len());
    for (mut entity, (_, drawn)) in kept.into_iter().zip(placed) {
        let says_solid = entity.properties.get("solid") == Some(&Property::Flag(true));
        // A map's own `table` is not the built-in piece of furniture, which is solid.
        let definition =
            cx.library.thing(&entity.name).filter(|it| !it.is_furniture() || says_solid);
        let container = entity.container().and_then(|name| cx.library.container(name));
        entity.container = container.or(entity.container);
        if let Some(known) = definition.and_then(Placeable::entity) {
            (entity.icon, entity.colour) = (known.icon, known.colour);
            entity.solid = known.solid;
            if entity.grants.is_empty() && entity.kind() == known.kind() {
                entity.grants.clone_from(&known.grants);
            }
            // Our own exports add this property to a solid prop.
            if known.solid && !known.properties.contains_key("solid") {
                entity.properties.remove("solid");
            }
        }
        entity.solid |= says_solid;
        entity.is_pinned = true;
        let has_lost_openers =
            drawn.role == Role::Gate && drawn.is_barrier() && !entity.is_barrier();
        if entity.is_keyless_lock() || has_lost_openers {
            entity.shut_for_good();
        }
        cx.map.add_entity(entity);
    }
    left_out.into_iter().map(|it| it.1).collect()
}
