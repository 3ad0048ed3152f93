//! One level, made to fit a project's definitions.

use serde_json::value::RawValue;

use super::{
    Part,
    fields::{FieldFiller, level_data},
    iid, schema,
};
use crate::{
    art::{
        Sheet, Sprite,
        ldtk::{Definitions, EntityDefinition, LayerDefinition, LayerType},
    },
    engine::Level,
    export::records,
    grid::Cell,
    level::{Entity, EntityId, PerEntity},
    tiling::layer_seed,
};

/// What the levels of a project share.
pub struct World<'a> {
    pub definitions: &'a Definitions,
    pub iid: &'a str,
    pub background: &'a str,
    pub cell_size: u32,
    /// Whether the definitions are our own, in which each kind of entity has one.
    pub is_ours: bool,
}

/// A level's place in its world, which it keeps when it is exported again.
pub struct Slot {
    pub identifier: String,
    pub uid: i32,
    /// A world that lays out its levels in a line gives them no position.
    pub position: Option<(i64, i64)>,
    pub depth: i32,
    /// The level's own fields, if it has had them before.
    pub fields: Option<Box<RawValue>>,
}

/// A tile as LDtk keeps it. Its sprite must not have x and y swapped.
pub fn tile<const KEYS: usize>(
    sheet: &Sheet,
    sprite: Sprite,
    px: [i32; 2],
    keys: [i32; KEYS],
    opacity: f32,
) -> schema::Tile<KEYS> {
    let [_, across, down] = sprite.orientation.flags();
    schema::Tile {
        px,
        src: sheet.corner(sprite.number).into(),
        flips: u8::from(across) + 2 * u8::from(down),
        number: sprite.number,
        keys,
        opacity: opacity.to_string().parse().unwrap_or(1.into()),
    }
}

impl World<'_> {
    /// An entity's definition and the index of its layer, unless the project has no place for it.
    pub fn home_of(&self, level: &Level, entity: &Entity) -> Option<(&EntityDefinition, usize)> {
        let theirs = [records::game_class(level.map(), entity), Some(&entity.name)];
        let names =
            theirs.into_iter().flatten().filter(|_| !self.is_ours).chain([entity.kind.name()]);
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let definition = names.into_iter().find_map(|name| {
            self.definitions.entities.iter().find(|it| plain(&it.identifier) == plain(name))
        })?;
        let has_any = |tags: &[String]| tags.iter().any(|tag| definition.tags.contains(tag));
        let takes_it = |layer: &LayerDefinition| {
            layer.kind == LayerType::Entities
                && (layer.required_tags.is_empty() || has_any(&layer.required_tags))
                && !has_any(&layer.excluded_tags)
        };
        Some((definition, self.definitions.layers.iter().position(takes_it)?))
    }

    /// The level with its entities. `fill` adds the tiles and the values of each layer.
    pub fn level(
        &self,
        level: &Level,
        slot: Slot,
        fill: impl Fn(&mut schema::Layer),
    ) -> serde_json::Result<schema::Level> {
        let (map, definitions) = (level.map(), self.definitions);
        let size = [map.grid.width, map.grid.height].map(|cells| cells as u32 * self.cell_size);
        let mut layers =
            Vec::from_iter(definitions.layers.iter().enumerate().map(|(index, definition)| {
                let mut layer = self.blank_layer(definition, size);
                (layer.iid, layer.level_id, layer.seed) =
                    (iid(level, Part::Layer(index)), slot.uid, layer_seed(level.seed));
                fill(&mut layer);
                layer
            }));
        let homes = PerEntity::from_iter(map.entities().iter().map(|it| self.home_of(level, it)));
        let reference = |id: EntityId| {
            Some(schema::Reference {
                entity_iid: iid(level, Part::Entity(id.index())),
                layer_iid: iid(level, Part::Layer(homes[id]?.1)),
                level_iid: iid(level, Part::Level),
                world_iid: self.iid,
            })
        };
        let filler = FieldFiller { definitions, reference: &reference };
        for (id, entity) in map.entities().iter_enumerated() {
            let Some((definition, index)) = homes[id] else { continue };
            let (Cell { x, y }, layer) = (entity.cell, &mut layers[index]);
            let pivot = [definition.pivot_x, definition.pivot_y];
            let px = [(x, pivot[0]), (y, pivot[1])]
                .map(|(at, pivot)| ((at as f32 + pivot) * self.cell_size as f32) as i32);
            layer.entity_instances.push(schema::Entity {
                identifier: definition.identifier.clone(),
                grid: [0, 1].map(|axis| {
                    (px[axis] - i32::from(pivot[axis] == 1.0)) / layer.grid_size as i32
                }),
                pivot,
                tags: definition.tags.clone(),
                tile: definition.tile_rect,
                smart_color: if self.is_ours {
                    entity.colour.to_string()
                } else {
                    definition.color.clone()
                },
                iid: iid(level, Part::Entity(id.index())),
                width: definition.width,
                height: definition.height,
                def_uid: definition.uid,
                px,
                field_instances: filler.of_entity(map, entity, &definition.field_defs),
                world_x: slot.position.map(|it| it.0 + i64::from(px[0])),
                world_y: slot.position.map(|it| it.1 + i64::from(px[1])),
            });
        }
        let new_fields = || {
            let mut data = if self.is_ours { level_data(map) } else { Vec::new() }.into_iter();
            let fields = definitions.level_fields.iter();
            let fields = fields.map(|field| filler.field(field, data.next().map(|it| it.1)));
            serde_json::value::to_raw_value(&Vec::from_iter(fields))
        };
        let (world_x, world_y) = slot.position.unwrap_or((-1, -1));
        Ok(schema::Level {
            identifier: slot.identifier,
            iid: iid(level, Part::Level),
            uid: slot.uid,
            world_x,
            world_y,
            world_depth: slot.depth,
            px_wid: size[0],
            px_hei: size[1],
            shown_bg_color: self.background.into(),
            smart_color: self.background.into(),
            field_instances: slot.fields.map_or_else(new_fields, Ok)?,
            layer_instances: Some(layers),
            ..Default::default()
        })
    }

    fn blank_layer(&self, definition: &LayerDefinition, size: [u32; 2]) -> schema::Layer {
        let grid_size = u32::from(definition.grid_size).max(1);
        let [columns, rows] = size.map(|pixels| pixels.div_ceil(grid_size));
        let tileset =
            self.definitions.tilesets.iter().find(|it| Some(it.uid) == definition.tileset_def_uid);
        let values = if definition.kind == LayerType::IntGrid {
            columns as usize * rows as usize
        } else {
            0
        };
        schema::Layer {
            identifier: definition.identifier.clone(),
            kind: definition.kind,
            columns,
            rows,
            grid_size,
            opacity: definition.display_opacity,
            total_offset_x: definition.px_offset_x.into(),
            total_offset_y: definition.px_offset_y.into(),
            tileset_uid: tileset.map(|it| it.uid),
            tileset_path: tileset.and_then(|it| it.rel_path.clone()),
            layer_def_uid: definition.uid,
            visible: true,
            int_grid_csv: vec![0; values],
            ..Default::default()
        }
    }
}
