//! Finds what may bar a way and is no part of the level, so that the level cannot be called solvable.
//!
//! That is an object on open ground, or a layer with no role, that has collision or a name like `gate`,
//! `spikes` or `lava`; a barrier's glyph that is read as floor; and a lock, a fence or a ledge on a cell that
//! another object has taken.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ground::Ground,
    interpretation::Interpretation,
    limits::Budget,
    model::Object,
    summary::quoted,
    vocabulary::{BARRIER, DOOR, HAZARD, LIQUID, OBSTACLE, ROUTE, SOLID, name_collides},
};

/// Whether a name says that its owner stops or kills a player.
fn sounds_barring(name: &str) -> bool {
    let is_named = [SOLID, DOOR, BARRIER, HAZARD, LIQUID].iter().any(|it| it.occurs_in(name));
    name_collides(name).unwrap_or(is_named && !ROUTE.occurs_in(name))
}

impl Interpretation<'_> {
    /// The objects, layers and glyphs that may bar a way, and about which the settings say nothing.
    pub fn barriers_left_out(&self, ground: &Ground) -> Vec<String> {
        let (map, mut budget) = (self.map, Budget::of_cells("its shapes"));
        let mut names = BTreeSet::new();
        for object in map.objects.iter().filter(|it| self.use_of(it).is_none()) {
            if !names.contains(&*object.label) && self.may_bar(object) {
                let cells = object.outline.cells(&map.projection, &mut budget).unwrap_or_default();
                if cells.into_iter().chain([object.cell]).any(|it| self.is_open(ground, it)) {
                    names.insert(object.label.as_str());
                }
            }
        }
        for (index, layer) in map.layers.iter().enumerate() {
            let label_of = |source: u16| match self.decided_role(index) {
                None => Some(&*layer.name),
                _ => self.painted_object(index, source).filter(|it| it.1.is_none()).map(|it| it.0),
            };
            let barring = layer.counts.iter().filter_map(|&(source, _)| {
                let label = label_of(source)?;
                let collides = layer.collides.unwrap_or(self.source(source).has_collision());
                (collides || sounds_barring(label)).then_some((source, label))
            });
            let barring = BTreeMap::from_iter(barring);
            if !barring.is_empty() {
                let on_open_ground = layer.drawn().filter(|it| self.is_open(ground, it.0));
                names.extend(on_open_ground.filter_map(|it| barring.get(&it.1).copied()));
            }
        }
        names.extend(self.unused_collision().map(|layer| layer.name.as_str()));
        names.extend(self.barrier_glyphs());
        names.into_iter().map(quoted).collect()
    }

    fn may_bar(&self, object: &Object) -> bool {
        let is_shape = !object.outline.points().is_empty();
        let layer = self.map.layers[object.layer].own_name();
        let is_obstacle = |name| sounds_barring(name) || is_shape && OBSTACLE.occurs_in(name);
        let seems_solid = object.has_shapes || object.ledge.is_some();
        object.collides.unwrap_or(seems_solid || is_obstacle(&object.label) || is_obstacle(layer))
    }
}
