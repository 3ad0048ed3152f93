//! A level's entities, as instances of a project's definitions.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    definitions::role_in,
    fields::{FieldFiller, all_values, type_of},
    identity::{IidPart, LevelId},
    level::LevelSlot,
    schema,
};
use crate::{
    art::{
        LevelArt,
        ldtk::{EntityDefinition, FieldDefinition, LayerType, LdtkDefinitions},
    },
    export::{
        entity_values::{
            EntityValue, art_properties, game_class, game_properties, special_values, usual_values,
        },
        objects::Objects,
        records,
    },
    grid::{Block, Cell},
    level::{Entity, EntityId, Map, PerEntity},
    params::{Property, words::snake},
};

/// The definition that the designer has made for an entity: the one that `classes` names, or one with
/// its name or its kind.
pub fn their_definition<'a>(
    definitions: &'a LdtkDefinitions,
    art: &LevelArt,
    entity: &Entity,
) -> Option<&'a EntityDefinition> {
    let names = game_class(art, entity).into_iter().chain([&*entity.name, entity.kind().name()]);
    names.into_iter().find_map(|name| definition_named(definitions, name))
}

pub fn definition_named<'a>(
    definitions: &'a LdtkDefinitions,
    name: &str,
) -> Option<&'a EntityDefinition> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let theirs = definitions.entities.iter().filter(|it| role_in(&it.doc).is_none());
    theirs.into_iter().find(|it| plain(&it.identifier) == plain(name))
}

/// The index of the first layer that takes an entity with these tags.
pub fn layer_for(definitions: &LdtkDefinitions, tags: &[String]) -> Option<usize> {
    let has_any = |wanted: &[String]| wanted.iter().any(|tag| tags.contains(tag));
    definitions.layers.iter().position(|layer| {
        layer.kind == LayerType::Entities
            && (layer.required_tags.is_empty() || has_any(&layer.required_tags))
            && !has_any(&layer.excluded_tags)
    })
}

/// Whether the proof depends on more of an entity than its definition and its cell may say.
pub fn is_mechanism(map: &Map, art: &LevelArt, entity: &Entity) -> bool {
    entity.is_in_doorway()
        || entity.is_solid()
        || !entity.links.is_empty()
        || !special_values(map, art, entity).is_empty()
        || map.tiles.is_needed(entity)
}

/// An entity in a level.
pub struct DefinedEntity<'a> {
    pub definition: &'a EntityDefinition,
    /// The index of its layer.
    pub layer: usize,
    pub entity: schema::EntityInstance,
}

/// The levels of an export that portals may lead to, by their ids in the world. Each has its own id, and its world's `iid`.
pub type Destinations = BTreeMap<String, (LevelId, String)>;

/// Makes the entities of one level. All the definitions that they need must be there.
pub struct EntityWriter<'a> {
    pub definitions: &'a LdtkDefinitions,
    /// Whether the designer's definitions are used where there are any.
    pub uses_theirs: bool,
    pub map: &'a Map,
    pub art: &'a LevelArt,
    pub slot: &'a LevelSlot,
    pub destinations: &'a Destinations,
    pub cell_size: u32,
}

impl<'a> EntityWriter<'a> {
    fn theirs(&self, entity: &Entity) -> Option<&'a EntityDefinition> {
        self.uses_theirs.then(|| their_definition(self.definitions, self.art, entity))?
    }

    fn home_of(&self, entity: &Entity) -> Result<(&'a EntityDefinition, usize), String> {
        let is_of_kind = |it: &&EntityDefinition| role_in(&it.doc) == Some(entity.kind().name());
        let definition =
            self.theirs(entity).or_else(|| self.definitions.entities.iter().find(is_of_kind));
        let home = definition.and_then(|it| Some((it, layer_for(self.definitions, &it.tags)?)));
        home.ok_or_else(|| format!("none of its layers takes {}", entity.describe()))
    }

    /// A wide door is one entity if its definition lets it be resized.
    fn objects(&self) -> Objects<'a> {
        Objects::of(self.map, |door| {
            let (it, _) = self.home_of(door).ok()?;
            (it.resizable_x && it.resizable_y).then_some([it.pivot_x, it.pivot_y])
        })
    }

    /// The entities, or an error if the art gives one a value that its field cannot hold.
    pub fn instances(
        &self,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Vec<DefinedEntity<'a>>, String> {
        let (id, homes) = (self.slot.id, self.map.entities().iter().map(|it| self.home_of(it)));
        let homes: PerEntity<_> = homes.collect::<Result<_, _>>()?;
        let reference = |entity: EntityId| schema::EntityReference {
            entity_iid: id.iid(IidPart::Entity(entity.index())),
            layer_iid: id.iid(IidPart::Layer(homes[entity].1)),
            level_iid: id.iid(IidPart::Level),
            world_iid: &self.slot.world_iid,
        };
        let (objects, mut instances) = (self.objects(), Vec::new());
        for object in objects.ids() {
            let (mut entity, (definition, layer)) = (objects.entity(object), homes[object]);
            // A portal refers to nothing but the portal that it leads to, which is in the same layer of another level.
            let destination = entity.leads_to().map(|(level, _)| self.destinations.get(level));
            let reference = |other: EntityId| match destination.flatten() {
                Some((level, world_iid)) => schema::EntityReference {
                    entity_iid: level.iid(IidPart::Entity(other.index())),
                    layer_iid: level.iid(IidPart::Layer(layer)),
                    level_iid: level.iid(IidPart::Level),
                    world_iid,
                },
                None => reference(other),
            };
            let filler = FieldFiller { definitions: self.definitions, reference: &reference };
            let is_ours = role_in(&definition.doc).is_some();
            let arrival = entity.leads_to().filter(|_| destination.flatten().is_some());
            let arrival = arrival.map(|(_, portal)| EntityId::new(portal));
            entity.links.extend(arrival.filter(|_| !is_ours));
            let fields = match is_ours {
                true => self.own_fields(&filler, &entity, definition, arrival.is_some()),
                false => self.their_fields(&filler, &entity, definition, warnings)?,
            };
            let mut colours = definition
                .field_defs
                .iter()
                .zip(&fields)
                .filter_map(|it| filler.colour(it.0, it.1));
            let usual_colour =
                if is_ours { entity.colour.to_string() } else { definition.color.clone() };
            let (extent, pivot) =
                (objects.extent(object), [definition.pivot_x, definition.pivot_y]);
            let (Cell { x, y }, (columns, rows)) = (extent.min, Block::from(extent).size());
            let px = [(x, columns, pivot[0]), (y, rows, pivot[1])].map(|(at, cells, pivot)| {
                ((at as f32 + cells as f32 * pivot) * self.cell_size as f32) as i32
            });
            let grid_size = i32::from(self.definitions.layers[layer].grid_size.max(1));
            let side = |usual: u32, cells: u32, is_resizable: bool| match entity.block.is_cell() {
                true => usual.saturating_add((cells - 1) * self.cell_size),
                false if is_resizable => cells * self.cell_size,
                false => usual,
            };
            let entity = schema::EntityInstance {
                identifier: definition.identifier.clone(),
                grid: [0, 1].map(|it| px[it].saturating_sub((pivot[it] == 1.0).into()) / grid_size),
                pivot,
                tags: definition.tags.clone(),
                tile: fields.iter().find_map(|field| field.tile).or(definition.tile_rect),
                smart_color: colours.next().unwrap_or(usual_colour),
                iid: id.iid(IidPart::Entity(object.index())),
                width: side(definition.width, columns, definition.resizable_x),
                height: side(definition.height, rows, definition.resizable_y),
                def_uid: definition.uid,
                px,
                field_instances: fields,
                world_x: self.slot.position.map(|it| it[0] + i64::from(px[0])),
                world_y: self.slot.position.map(|it| it[1] + i64::from(px[1])),
            };
            instances.push(DefinedEntity { definition, layer, entity });
        }
        Ok(instances)
    }

    /// A portal's field `to` stays empty, unless the export `has_destination`.
    fn own_fields(
        &self,
        filler: &FieldFiller,
        entity: &Entity,
        definition: &EntityDefinition,
        has_destination: bool,
    ) -> Vec<schema::FieldInstance> {
        let mut data = all_values(self.map, self.art, entity);
        data.retain(|(name, value)| {
            has_destination || name != "to" || !matches!(value, EntityValue::Reference(_))
        });
        let fill = |field: &FieldDefinition| {
            filler.field_or_default(
                field,
                data.iter().find(|it| it.0 == field.identifier).map(|it| &it.1),
            )
        };
        definition.field_defs.iter().map(fill).collect()
    }

    /// A field takes the property of its own name, or else the value of that name. An entity's only
    /// reference field takes what the entity opens or is opened by, and an enum takes the value that
    /// has the entity's name.
    fn their_fields(
        &self,
        filler: &FieldFiller,
        entity: &Entity,
        definition: &EntityDefinition,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Vec<schema::FieldInstance>, String> {
        let (properties, asked) =
            (game_properties(self.art, entity), art_properties(self.art, entity));
        let (usual, class) = (usual_values(self.map, self.art, entity), &definition.identifier);
        let references =
            definition.field_defs.iter().filter(|it| type_of(it) == "F_EntityRef").count();
        let mut fields = Vec::new();
        for field in &definition.field_defs {
            let exact = properties.get_key_value(&field.identifier);
            if let Some((name, value)) =
                exact.or_else(|| properties.iter().find(|it| is_for(it.0, field)))
            {
                let filled =
                    filler.field(field, &EntityValue::Plain(value.clone())).map_err(|cause| {
                        format!(
                            "`{value}` of {} does not fit the field {class}.{}: {cause}",
                            entity.name, field.identifier
                        )
                    });
                fields.push(match filled {
                    Ok(filled) => filled,
                    Err(misfit) if asked.contains_key(name) => {
                        return Err(format!("art.properties: {misfit}"));
                    }
                    Err(misfit) => {
                        warnings.insert(format!("{misfit}; the field keeps its default"));
                        filler.field_or_default(field, None)
                    }
                });
                continue;
            }
            let implied = || match type_of(field) {
                "F_EntityRef" if is_for("key", field) => {
                    Some(EntityValue::References(entity.opened_by.clone()))
                }
                "F_EntityRef" if references == 1 => {
                    Some(EntityValue::References([&entity.links[..], &entity.opened_by].concat()))
                }
                "F_Enum" => Some(EntityValue::Plain(Property::Text(entity.name.clone()))),
                _ => None,
            };
            let named = usual.iter().find(|it| is_for(it.0, field)).map(|it| it.1.clone());
            fields.push(filler.field_or_default(field, named.or_else(implied).as_ref()));
        }
        for name in
            asked.keys().filter(|name| !definition.field_defs.iter().any(|it| is_for(name, it)))
        {
            warnings.insert(format!(
                "art.properties: {class} has no field `{name}`, so that is left out"
            ));
        }
        Ok(fields)
    }

    /// What the proof knows of the mechanisms that have the designer's definitions, which may have no
    /// field for it. Each is listed under its `iid`, with the keys that it has in level JSON.
    pub fn mechanisms(&self) -> Value {
        let objects = self.objects();
        let iid = |id: &Value| {
            let object = objects.stand_in(EntityId::new(id.as_u64().unwrap_or(0) as usize));
            json!(self.slot.id.iid(IidPart::Entity(object.index())))
        };
        let all = self.map.entities().iter_enumerated().zip(records::entities(self.map));
        let listed = all.filter(|&((id, it), _)| {
            objects.stand_in(id) == id
                && is_mechanism(self.map, self.art, it)
                && self.theirs(it).is_some()
        });
        let described = listed.map(|(_, record)| {
            let Value::Object(mut keys) = json!(record) else {
                unreachable!("a record is an object")
            };
            let own = iid(&keys["id"]).as_str().unwrap_or_default().to_owned();
            keys.retain(|key, _| {
                !["id", "x", "y", "cells", "element", "properties"].contains(&key.as_str())
            });
            for (_, ids) in keys.iter_mut().filter(|it| {
                ["key", "door", "leader", "opened_by", "links"].contains(&it.0.as_str())
            }) {
                *ids = ids.as_array().map_or_else(|| iid(ids), |ids| ids.iter().map(iid).collect());
                ids.as_array_mut().into_iter().for_each(Vec::dedup);
            }
            (own, Value::Object(keys))
        });
        described.collect()
    }
}

/// Whether a name is a field's, apart from its case and what lies between its words.
fn is_for(name: &str, field: &FieldDefinition) -> bool {
    snake(&crate::export::names::identifier(name, "property")) == snake(&field.identifier)
}
