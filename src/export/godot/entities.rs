//! A node for each entity: an instance of the designer's scene, or else a marker.

use std::io::{self, Write};

use super::{IMAGE_ID, SceneWriter, dictionary, value};
use crate::{
    art::{LevelArt, SpriteOrientation, godot::GodotScene},
    escape::for_godot,
    export::{
        entity_values::{EntityValue, NamedValues, usual_values},
        names::{UniqueNames, identifier},
        objects::Objects,
        records::key_of,
    },
    level::{Entity, EntityId, Map, PerEntity},
    params::{Linked, words::joined},
    tiling::{EntityPicture, orientation_of},
};

/// The name of the field that lists the cells of a wide door or a large thing.
const CELLS: &str = "cells";

pub fn scene_of<'a>(art: &'a LevelArt, entity: &Entity) -> Option<&'a Linked<GodotScene>> {
    entity.entry_in(&art.settings.scenes, |it| &it.name).map(|it| &it.scene)
}

/// A node has its entity's name, with a number from the second on, so `start` and `red_key` are called
/// the same in every level. If `is_numbered`, it is named by its kind and id instead, such as `key_3`.
pub fn node_names(map: &Map, objects: &Objects, is_numbered: bool) -> PerEntity<String> {
    let mut names = UniqueNames::default();
    let name = |(id, entity): (EntityId, &Entity)| match is_numbered {
        _ if objects.stand_in(id) != id => String::new(),
        true => format!("{}_{id}", entity.kind().name()),
        false => names.take(&identifier(&entity.name, entity.kind().name())),
    };
    map.entities().iter_enumerated().map(name).collect()
}

/// The metadata of an entity's node.
fn fields(map: &Map, art: &LevelArt, entity: &Entity) -> NamedValues {
    let mut fields = vec![("kind", EntityValue::Plain(entity.kind().name().into()))];
    fields.extend(usual_values(map, art, entity));
    fields.extend(key_of(entity).map(|key| ("key", EntityValue::Reference(key))));
    fields
}

impl SceneWriter<'_> {
    fn node_path(&self, id: EntityId) -> String {
        format!("NodePath(\"../{}\")", self.entity_names[id])
    }

    pub(super) fn text_of(&self, field: &EntityValue) -> String {
        match field {
            EntityValue::Plain(property) => value(property),
            EntityValue::Dictionary(properties) => dictionary(properties),
            EntityValue::Cells(cells) => {
                format!("[{}]", joined(cells.iter().map(|it| format!("Vector2i{it:?}")), ", "))
            }
            EntityValue::Reference(id) => self.node_path(*id),
            EntityValue::References(ids) => {
                format!("[{}]", joined(ids.iter().map(|&id| self.node_path(id)), ", "))
            }
        }
    }

    pub(super) fn write_entity(&self, id: EntityId, output: &mut dyn Write) -> io::Result<()> {
        let (entity, name) = (&self.objects.entity(id), &self.entity_names[id]);
        let mut fields = fields(self.map, self.art, entity);
        fields.extend(self.objects.cells(id).map(|cells| (CELLS, EntityValue::Cells(cells))));
        let scene = scene_of(self.art, entity);
        match scene {
            Some(scene) => self.write_instance(id, scene, &fields, output)?,
            None => {
                writeln!(output, "\n[node name=\"{name}\" type=\"Marker2D\" parent=\"Entities\"]")?
            }
        }
        let at = self.tiles.in_pixels(self.map.grid, self.objects.centre(id));
        writeln!(output, "position = Vector2({}, {})", at.x, at.y)?;
        for (name, field) in &fields {
            writeln!(output, "metadata/{name} = {}", self.text_of(field))?;
        }
        match (scene, self.tiles.entities[id]) {
            (None, Some(picture)) => self.write_sprite(id, picture, output),
            _ => Ok(()),
        }
    }

    /// Only what the scene's script exports is set, so that a property such as `scale` cannot change
    /// the node itself.
    fn write_instance(
        &self,
        id: EntityId,
        scene: &Linked<GodotScene>,
        fields: &[(&str, EntityValue)],
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let entity = &self.map.entities()[id];
        let set = scene
            .file()
            .map(|it| self.assignments(entity, it, &scene.path, fields))
            .unwrap_or_default();
        let nodes =
            joined(set.iter().filter(|it| it.holds_nodes).map(|it| for_godot(it.name)), ", ");
        let nodes = if nodes.is_empty() {
            nodes
        } else {
            format!(" node_paths=PackedStringArray({nodes})")
        };
        let (name, index) =
            (&self.entity_names[id], self.scenes.partition_point(|it| *it < scene.full_path()));
        writeln!(
            output,
            "\n[node name=\"{name}\" parent=\"Entities\"{nodes} instance=ExtResource(\"levelloom_scene_{index}\")]"
        )?;
        let orientation = orientation_of(self.map, &self.art.settings, entity);
        // A scene that is told its cells sees to its own size.
        let is_told = set.iter().any(|it| it.name == CELLS);
        write_pose(
            orientation,
            if is_told { (1, 1) } else { self.objects.stretch(id, orientation.turns) },
            output,
        )?;
        set.iter().try_for_each(|it| writeln!(output, "{} = {}", it.name, it.text))
    }

    fn write_sprite(
        &self,
        id: EntityId,
        picture: EntityPicture,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let EntityPicture { sprite, stretch, lift, .. } = picture;
        let (parent, sheet) =
            (&self.entity_names[id], &self.tiles.sheets[usize::from(sprite.sheet)]);
        let ((left, top), (width, height)) = (sheet.corner(sprite.number), sheet.sprite_size);
        writeln!(
            output,
            "\n[node name=\"Sprite\" type=\"Sprite2D\" parent=\"Entities/{parent}\"]"
        )?;
        let (across, down) = self.objects.stretch(id, sprite.orientation.turns);
        write_pose(sprite.orientation, (across * stretch.0, down * stretch.1), output)?;
        if lift > 0.0 {
            writeln!(output, "offset = Vector2(0, {})", -lift / stretch.1 as f32)?;
        }
        writeln!(output, "texture = ExtResource(\"{IMAGE_ID}{}\")", sprite.sheet)?;
        writeln!(
            output,
            "region_enabled = true\nregion_rect = Rect2({left}, {top}, {width}, {height})"
        )
    }
}

/// Writes a node's rotation and scale. Only an entity of a side view is flipped, and none of those is turned.
fn write_pose(
    SpriteOrientation { is_flipped, turns }: SpriteOrientation,
    (x, y): (u32, u32),
    output: &mut dyn Write,
) -> io::Result<()> {
    if turns != 0 && !is_flipped {
        writeln!(output, "rotation = {}", f32::from(turns) * std::f32::consts::FRAC_PI_2)?;
    }
    match (if is_flipped { -i64::from(x) } else { x.into() }, y) {
        (1, 1) => Ok(()),
        (x, y) => writeln!(output, "scale = Vector2({x}, {y})"),
    }
}
