//! What sets one placed thing apart from the others of its definition.

use super::{Library, Placeable, things::unlisted};
use crate::{
    grid::{Block, Cell},
    level::{Entity, Heading, Map, Role},
    params::{Properties, words},
    random::Stream,
};

/// What a drawing, a spawn point or a Map Element says of one thing that it places.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub what: &'a str,
    pub facing: Option<Heading>,
    pub container: &'a str,
    pub properties: &'a Properties,
}

impl<'a> Library<'a> {
    /// The choices that the definition of a name has for its properties.
    pub fn choices_of(self, name: &str) -> Option<&'a Properties> {
        self.defined_as(name)?.choices()
    }

    /// A definition's entity, with a value drawn for each of its choices that has none.
    pub fn instance_of(self, placeable: Placeable, rng: &mut Stream) -> Option<Entity> {
        let mut entity = placeable.entity()?;
        for (name, values) in placeable.choices().into_iter().flatten() {
            if !entity.properties.contains_key(name) {
                entity
                    .properties
                    .extend(rng.pick(values.items()).map(|value| (name.clone(), value.clone())));
            }
        }
        if self.has_one_cell_things {
            entity.block = Block::CELL;
        }
        Some(entity)
    }

    /// The prop with a name, as something that a key or an item lies in.
    pub fn container(self, name: &str) -> Option<Box<Entity>> {
        let prop = self.all_props().find(|prop| prop.name == name)?;
        Some(Box::new(Entity { block: Block::CELL, facing: None, ..prop.entity(Role::Prop) }))
    }

    /// Gives an entity those values of an instance that suit it.
    pub fn customise(self, entity: &mut Entity, instance: Instance) {
        if let Some(facing) = instance.facing
            && entity.can_have_a_front()
        {
            entity.face(facing, self.is_side_view);
        }
        if !instance.container.is_empty() && entity.can_lie_in_a_container() {
            entity.container = self.container(instance.container);
        }
        entity.properties.extend(instance.properties.clone());
    }

    /// The first of an instance's fields that cannot work, and why.
    pub fn instance_problem(self, instance: Instance) -> Option<(&'static str, String)> {
        let Instance { what, facing, container, properties } = instance;
        if facing.is_none() && container.is_empty() && properties.is_empty() {
            return None;
        }
        let fixed = self.resolve(what).and_then(Placeable::entity);
        if facing.is_some() && fixed.as_ref().is_some_and(|it| !it.can_have_a_front()) {
            return Some((
                "facing",
                format!("only a prop or an enemy has a `facing`, and `{what}` is neither"),
            ));
        }
        if !container.is_empty() && fixed.is_some_and(|it| !it.can_lie_in_a_container()) {
            return Some((
                "container",
                format!("only a key or an item can lie in a container, and `{what}` is neither"),
            ));
        }
        if let Some(message) = self.unknown_container(container) {
            return Some(("container", message));
        }
        let mut all_choices =
            self.possible_names(what).into_iter().filter_map(|name| self.choices_of(&name));
        let stray = all_choices.find_map(|choices| {
            properties.iter().find_map(|(name, value)| unlisted(choices, name, value))
        });
        stray.map(|message| ("properties", message))
    }

    /// An error message unless a name is empty, or is that of a prop of one cell.
    pub fn unknown_container(self, name: &str) -> Option<String> {
        // Most things have no container, and a search for none would read all the built-in furniture.
        if name.is_empty() {
            return None;
        }
        match self.all_props().find(|prop| prop.name == name) {
            Some(prop) => (prop.size != (1, 1))
                .then(|| format!("`{name}` is larger than a cell, and a container covers one")),
            None => {
                Some(words::unknown("prop", name, self.all_props().map(|prop| prop.name.as_str())))
            }
        }
    }

    /// Whether a room with these tags is one in which chance places no enemy.
    pub fn is_safe(self, tags: &[String]) -> bool {
        tags.iter().any(|tag| self.safe_rooms.contains(tag))
    }

    /// An entity that chance has put on a free cell, [fitted](Map::fitted) there. An enemy fits into no safe room.
    pub fn fitted(self, map: &Map, entity: Entity) -> Option<Entity> {
        let is_enemy = entity.role == Role::Enemy;
        map.fitted(entity, |cell: Cell| !is_enemy || !self.is_safe(map.tags(cell)))
    }
}
