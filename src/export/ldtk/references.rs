//! The references that other levels hold to the entities of levels that are replaced.
//!
//! An entity's `iid` follows from its place in its level's list, so after a change to the stack the same
//! `iid` may be another thing's, or nothing's.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use serde::Deserialize;

use super::{
    document::{LdtkText, parse},
    entities::DefinedEntity,
};

/// A stored level or one of its layers, of which only the entities are read.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StoredEntities {
    layer_instances: Option<Vec<StoredEntities>>,
    entity_instances: Vec<StoredEntity>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StoredEntity {
    iid: String,
    pub def_uid: i32,
    #[serde(rename = "__identifier")]
    class: String,
}

pub fn entities_in(level: &str) -> Result<impl Iterator<Item = StoredEntity> + use<>, String> {
    let layers = parse::<StoredEntities>(level)?.layer_instances.unwrap_or_default();
    Ok(layers.into_iter().flat_map(|layer| layer.entity_instances))
}

/// The entities that are referred to and that the export has not yet been seen to keep, by their `iid`s.
/// Each has the name of a level that refers to it.
#[derive(Default)]
pub struct References(BTreeMap<String, (StoredEntity, String)>);

impl References {
    /// Finds the references into the stored levels with the indices `replaced`, from the levels that stay.
    pub fn to(
        replaced: &BTreeSet<usize>,
        document: &LdtkText,
        path: &Path,
    ) -> Result<Self, String> {
        if replaced.is_empty() {
            return Ok(Self::default());
        }
        let levels = |are_replaced: bool| {
            let all = document.levels.iter().enumerate();
            let chosen = all.filter(move |(index, _)| replaced.contains(index) == are_replaced);
            chosen.filter_map(|(_, level)| Some((&level.head.identifier, level.contents(path)?)))
        };
        let (mut referrers, mut found) = (BTreeMap::new(), Self::default());
        for (name, text) in levels(false) {
            let iids = text.split("\"entityIid\"").skip(1).filter_map(|it| it.split('"').nth(1));
            referrers.extend(iids.map(|iid| (iid.to_owned(), name)));
        }
        for (_, text) in levels(true).take_while(|_| !referrers.is_empty()) {
            for entity in entities_in(&text)? {
                if let Some(&name) = referrers.get(&entity.iid) {
                    found.0.insert(entity.iid.clone(), (entity, name.clone()));
                }
            }
        }
        Ok(found)
    }

    /// Drops the references that stay valid, since a new level has the same entity under the same `iid`.
    pub fn keep(&mut self, instances: &[DefinedEntity]) {
        for DefinedEntity { entity, .. } in instances {
            if self.0.get(&entity.iid).is_some_and(|(old, _)| old.def_uid == entity.def_uid) {
                self.0.remove(&entity.iid);
            }
        }
    }

    /// A message about the first reference that the export would break, if there is one.
    pub fn loss(&self, path: &Path) -> Option<String> {
        let ((entity, level), path) = (self.0.values().next()?, path.display());
        Some(format!(
            "the level {level} of {path} refers to the entity {} of a level that is exported again, and would lose that",
            entity.class
        ))
    }
}
