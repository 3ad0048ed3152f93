//! The size, the facing and the container that our own exports give an entity.

use super::{
    limits::Budget,
    model::{Maker, Object, SourceMap},
};
use crate::{
    grid::{Block, Bounds},
    level::{Entity, Facing, Heading, LONGEST_THING, Role},
    params::{Properties, Property},
};

/// The properties in which a Tiled object of ours says how many cells it stands on, across and down before it is turned.
/// Its picture may be larger.
pub const SIZE_PROPERTIES: [&str; 2] = ["levelloom_columns", "levelloom_rows"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stance {
    /// The cells that it covers, if the file says.
    pub bounds: Option<Bounds>,
    pub facing: Option<Heading>,
    pub container: Option<String>,
}

impl Stance {
    /// The stance of an object of a Tiled map or an LDtk project that we wrote. That is taken out of its `properties`.
    fn take(object: &Object, properties: &mut Properties, map: &SourceMap) -> Result<Self, String> {
        let facing = properties.get(Facing::FIELD).and_then(|it| Heading::named(&it.to_string()));
        let has_size =
            SIZE_PROPERTIES.map(|name| properties.remove(name)).iter().any(Option::is_some);
        let mut bounds = None;
        if facing.is_some() || has_size {
            bounds = Bounds::around(
                object.outline.cells(&map.projection, &mut Budget::of_cells("its objects"))?,
            );
        }
        if facing.is_some() {
            properties.remove(Facing::FIELD);
        }
        let container = match properties.remove("container") {
            Some(Property::Text(name)) => Some(name),
            other => {
                properties.extend(other.map(|it| ("container".into(), it)));
                None
            }
        };
        Ok(Self { bounds, facing, container })
    }

    /// Gives an entity the stance of its object, as far as that suits it.
    pub fn apply(object: &Object, entity: &mut Entity, map: &SourceMap) -> Result<(), String> {
        if map.maker != Maker::Us
            || !entity.can_have_a_front()
                && !entity.can_lie_in_a_container()
                && !object.properties.contains_key(SIZE_PROPERTIES[0])
        {
            return Ok(());
        }
        let Self { bounds, facing, container } = match &object.stance {
            Some(stance) => stance.clone(),
            None => Self::take(object, &mut entity.properties, map)?,
        };
        if let Some(bounds) = bounds {
            let sides = [
                i64::from(bounds.max.x) - i64::from(bounds.min.x),
                i64::from(bounds.max.y) - i64::from(bounds.min.y),
            ];
            if sides.into_iter().any(|side| side >= LONGEST_THING.into()) {
                return Err(format!("it is more than {LONGEST_THING} cells long"));
            }
            entity.cell = bounds.min;
            if entity.can_have_a_front() && !map.grid().is_hex() {
                entity.block = Block::from(bounds);
            }
        }
        if entity.can_have_a_front() {
            entity.facing = facing.or((!entity.block.is_cell()).then_some(Heading::Down));
        }
        match container {
            Some(name) if entity.can_lie_in_a_container() => {
                entity.container =
                    Some(Box::new(Entity { name, ..Entity::new(Role::Prop, entity.cell) }))
            }
            Some(name) => _ = entity.properties.insert("container".into(), Property::Text(name)),
            None => {}
        }
        Ok(())
    }
}
