//! The sprites of entities, and how far doors are turned.

use super::{Tiler, weighted};
use crate::{
    art::{DUNGEON_TILESET, SIDE_TILESET},
    art::{Sprite, SpriteOrientation},
    level::{Entity, Facing, Map, Role},
};

/// What the built-in sprites for any enemy and any item show.
const STAND_INS: [&str; 2] = ["skeleton", "sack"];

/// The clockwise quarter turns that fit a door to its doorway, if it is drawn for a player who goes up
/// through it. It is 0 for any other entity, on hex, and in a side view.
pub fn door_turns(map: &Map, entity: &Entity) -> u8 {
    if map.grid.is_hex() || !map.allows_turns() {
        return 0;
    }
    match map.facing(entity) {
        Some(Facing::Right) => 1,
        Some(Facing::Down) => 2,
        Some(Facing::Left) => 3,
        _ => 0,
    }
}

impl Tiler<'_> {
    /// The sprite that the project picks for an entity, or else one whose class is what the game calls
    /// the entity, its name or its kind.
    pub fn entity_sprite(&self, entity: &Entity) -> Option<Sprite> {
        let picked = |name: &str| {
            self.tileset.sprite(self.art.entities.iter().find(|entry| entry.name == name)?.sprite)
        };
        let classed = |name: &str| {
            let class = self
                .art
                .classes
                .iter()
                .find(|entry| entry.name == name)
                .map_or(name, |it| &it.class);
            let variants =
                Vec::from_iter(self.tileset.with_class(class).map(|it| (it.sprite, it.weight)));
            weighted(variants.into_iter(), self.roll(entity.cell, 2))
        };
        let state = (entity.role == Role::SunkenBlock).then_some(entity.role.word());
        let mut names = state.into_iter().chain([entity.name.as_str(), entity.kind().name()]);
        let sprite = names.find_map(|name| picked(name).or_else(|| classed(name)))?;
        let turns = if self.art.turn_doors && self.can_turn(sprite) {
            door_turns(self.map, entity)
        } else {
            0
        };
        Some(sprite.oriented(SpriteOrientation::turned(turns)))
    }

    /// Whether an enemy or an item has only the sprite that a built-in tileset has for its whole kind.
    pub fn has_stand_in(&self, entity: &Entity) -> bool {
        let (name, kind) = (entity.name.as_str(), entity.kind().name());
        let picked = self.art.entities.iter().map(|it| &it.name);
        let mut mapped = picked.chain(self.art.classes.iter().map(|it| &it.name));
        entity.role.is_thing()
            && !STAND_INS.contains(&name)
            && [DUNGEON_TILESET, SIDE_TILESET].contains(&self.art.tileset.path.as_str())
            && self.tileset.with_class(name).next().is_none()
            && !mapped.any(|it| it == name || it == kind)
    }
}
