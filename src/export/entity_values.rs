//! What the formats of other programs say of an entity. Each format writes these values in its own way.

use super::records::entered_from;
use crate::{
    art::LevelArt,
    level::{Ability, Entity, EntityId, Facing, Map},
    params::{Properties, Property},
};

#[derive(Clone)]
pub enum EntityValue {
    Plain(Property),
    Dictionary(Properties),
    Cells(Vec<(u32, u32)>),
    Reference(EntityId),
    References(Vec<EntityId>),
}

/// Values under the names that they have in level JSON.
pub type NamedValues = Vec<(&'static str, EntityValue)>;

/// What the designer's game calls an entity, if the project says.
pub fn game_class<'a>(art: &'a LevelArt, entity: &Entity) -> Option<&'a str> {
    entity.entry_in(&art.settings.classes, |it| &it.name).map(|it| it.class.as_str())
}

/// The properties that the art gives an entity's kind, and over them those for its name.
pub fn art_properties(art: &LevelArt, entity: &Entity) -> Properties {
    let mut properties = Properties::new();
    for name in [entity.kind().name(), &entity.name] {
        let entries = art.settings.properties.iter();
        properties.extend(entries.filter(|it| it.name == name).flat_map(|it| it.values.clone()));
    }
    properties
}

/// An entity's properties with `solid` if it is, what it `grants` and its ties to a world, and over them those that the art gives it.
pub fn game_properties(art: &LevelArt, entity: &Entity) -> Properties {
    let mut properties = entity.properties.clone();
    if entity.is_solid() {
        properties.insert("solid".into(), Property::Flag(true));
    }
    if !entity.grants.is_empty() {
        properties.insert("grants".into(), Property::Text(Ability::listed(&entity.grants)));
    }
    if let Some((level, portal)) = entity.leads_to() {
        let (portal, forced) = (Property::Whole(portal as i64), entity.is_forced().into());
        let way = [("to_level", level.into()), ("to_entity", portal), ("forced", forced)];
        properties.extend(way.map(|(name, value)| (name.into(), value)));
    }
    properties.extend(entity.gives().map(|name| ("gives".into(), name.into())));
    if !entity.needs().is_empty() {
        properties.insert("needs".into(), Property::Text(entity.needs().join(",")));
    }
    properties.extend(art_properties(art, entity));
    properties
}

/// The values that only some entities have. A property of the designer's that is called `facing` takes the
/// place of ours.
pub fn special_values(map: &Map, art: &LevelArt, entity: &Entity) -> NamedValues {
    let text = |text: &str| EntityValue::Plain(text.into());
    let flag = |flag: bool| EntityValue::Plain(flag.into());
    let mut facing = map.facing(entity);
    if facing.is_some() && game_properties(art, entity).contains_key(Facing::FIELD) {
        facing = None;
    }
    let all = [
        ("pool", entity.pool().map(text)),
        ("channel", entity.channel().map(text)),
        ("door", entity.door.map(EntityValue::Reference)),
        ("from", entered_from(entity).map(EntityValue::Cells)),
        ("stays_open", entity.stays_open().map(flag)),
        ("open_when", entity.open_when().map(flag)),
        (Facing::FIELD, facing.map(|it| text(it.name()))),
        ("container", entity.container().map(text)),
        ("leader", entity.leader.map(EntityValue::Reference)),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// The values that every entity has, and then its [`special_values`].
pub fn usual_values(map: &Map, art: &LevelArt, entity: &Entity) -> NamedValues {
    let mut values = vec![
        ("name", EntityValue::Plain(entity.name.as_str().into())),
        ("properties", EntityValue::Dictionary(game_properties(art, entity))),
        ("opened_by", EntityValue::References(entity.opened_by.clone())),
        ("links", EntityValue::References(entity.links.clone())),
    ];
    values.extend(special_values(map, art, entity));
    values
}
