//! What a project says of the entities of all its levels: its table of contents, and their limits.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{
    document::{Edits, LdtkText},
    entities::DefinedEntity,
    identity::IidPart,
    level::LevelSlot,
    references::entities_in,
};
use crate::art::ldtk::LdtkDefinitions;

/// The entities of one export's levels, counted for their limits and listed for the table of contents.
#[derive(Default)]
pub struct Census {
    level_iids: BTreeSet<String>,
    /// The entries for the table of contents, by their definition's identifier.
    listed: BTreeMap<String, Vec<Value>>,
    /// By the uid of a definition that has a limit, the most instances in one of its scopes.
    most: BTreeMap<i32, usize>,
}

impl Census {
    pub fn add(&mut self, slot: &LevelSlot, instances: &[DefinedEntity]) {
        self.level_iids.insert(slot.id.iid(IidPart::Level));
        let mut counts = BTreeMap::new();
        for DefinedEntity { definition, entity, .. } in
            instances.iter().filter(|it| it.definition.max_count > 0)
        {
            let is_per_world = definition.limit_scope == "PerWorld";
            let earlier = if is_per_world { self.most.get(&entity.def_uid) } else { None };
            *counts.entry(entity.def_uid).or_insert(earlier.copied().unwrap_or(0)) += 1;
        }
        for (uid, count) in counts {
            self.most.entry(uid).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
        for DefinedEntity { definition, layer, entity } in
            instances.iter().filter(|it| it.definition.export_to_toc)
        {
            let fields = definition.field_defs.iter().zip(&entity.field_instances);
            let fields = fields
                .filter(|it| it.0.export_to_toc)
                .map(|(_, it)| (&it.identifier, it.value.clone()));
            self.listed.entry(definition.identifier.clone()).or_default().push(json!({
                "iids": {
                    "worldIid": slot.world_iid, "levelIid": slot.id.iid(IidPart::Level),
                    "layerIid": slot.id.iid(IidPart::Layer(*layer)), "entityIid": entity.iid,
                },
                "worldX": entity.world_x.unwrap_or(entity.px[0].into()),
                "worldY": entity.world_y.unwrap_or(entity.px[1].into()),
                "widPx": entity.width, "heiPx": entity.height, "fields": Value::from_iter(fields),
            }));
        }
    }

    /// A warning for each definition that has more instances than it allows.
    pub fn excesses(
        &self,
        document: &LdtkText,
        definitions: &LdtkDefinitions,
    ) -> Result<Vec<String>, String> {
        let mut warnings = Vec::new();
        for definition in &definitions.entities {
            let Some(mut count) = self.most.get(&definition.uid).copied() else { continue };
            let scope = match definition.limit_scope.as_str() {
                "PerWorld" => {
                    count += self.count_in_other_levels(document, definition.uid)?;
                    "world"
                }
                "PerLayer" => "layer",
                _ => "level",
            };
            if count > definition.max_count {
                let (class, most) = (&definition.identifier, definition.max_count);
                warnings.push(format!(
                    "{class} allows at most {most} in a {scope}, and there are now {count}"
                ));
            }
        }
        Ok(warnings)
    }

    fn count_in_other_levels(&self, document: &LdtkText, uid: i32) -> Result<usize, String> {
        let mut count = 0;
        for level in document.levels.iter().filter(|it| !self.level_iids.contains(&it.head.iid)) {
            count += entities_in(level.text)?.filter(|it| it.def_uid == uid).count();
        }
        Ok(count)
    }

    /// Puts the entities into the table of contents, in place of those that their levels had before.
    pub fn edit_toc<'a>(
        self,
        document: &LdtkText<'a>,
        edits: &mut Edits<'a>,
    ) -> Result<(), String> {
        let Ok(text) = document.part("toc") else { return Ok(()) };
        let old: Vec<Value> = document.value("toc")?;
        let mut toc = old.clone();
        let is_replaced =
            |iids: &Value| iids["levelIid"].as_str().is_some_and(|it| self.level_iids.contains(it));
        for entry in toc.iter_mut().filter_map(Value::as_object_mut) {
            for list in entry.values_mut().filter_map(Value::as_array_mut) {
                list.retain(|it| !is_replaced(it.get("iids").unwrap_or(it)));
            }
        }
        for (identifier, instances) in self.listed {
            let index =
                toc.iter().position(|it| it["identifier"] == *identifier).unwrap_or_else(|| {
                    toc.push(json!({"identifier": identifier, "instances": []}));
                    toc.len() - 1
                });
            let list = &mut toc[index]["instancesData"];
            *list = list.as_array().into_iter().flatten().cloned().chain(instances).collect();
        }
        if toc != old {
            edits.replace(text, json!(toc));
        }
        Ok(())
    }
}
