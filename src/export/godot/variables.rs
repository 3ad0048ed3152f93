//! Sets the variables that the script of an entity's scene exports. Each gets a value of its own type,
//! or is left alone.

use super::{SceneWriter, entities::scene_of, value};
use crate::{
    art::godot::{GodotScene, ScriptVariable, VariableType},
    escape::for_godot,
    export::entity_values::{EntityValue, game_properties},
    level::{Entity, EntityId, Facing},
    params::{
        Colour, Property,
        words::{joined, snake, unknown},
    },
};

/// The classes that the root of an entity's scene commonly has, each with the class that it extends.
const PARENTS: [(&str, &str); 7] = [
    ("AnimatableBody2D", "StaticBody2D"),
    ("StaticBody2D", "PhysicsBody2D"),
    ("RigidBody2D", "PhysicsBody2D"),
    ("CharacterBody2D", "PhysicsBody2D"),
    ("PhysicsBody2D", "CollisionObject2D"),
    ("Area2D", "CollisionObject2D"),
    ("CollisionObject2D", "Node2D"),
];
/// Every entity's node has these classes, since it has a position.
const COMMON_CLASSES: [&str; 3] = ["Node", "CanvasItem", "Node2D"];

pub struct Assignment<'a> {
    pub name: &'a str,
    pub text: String,
    /// Whether the value holds paths that Godot must resolve to nodes.
    pub holds_nodes: bool,
}

impl SceneWriter<'_> {
    /// A variable takes the property of its name, with a warning if that does not fit, or else the field
    /// of its name. The instance is already turned to its facing, so a variable of that name is the game's.
    pub(super) fn assignments<'a>(
        &self,
        entity: &Entity,
        scene: &'a GodotScene,
        scene_name: &str,
        fields: &[(&str, EntityValue)],
    ) -> Vec<Assignment<'a>> {
        let properties = game_properties(self.art, entity);
        let assignment = |ScriptVariable { name, kind }: &'a ScriptVariable| {
            let Some(property) = properties.get(name) else {
                let (_, field) = fields.iter().find(|it| it.0 == name && it.0 != Facing::FIELD)?;
                let (text, holds_nodes) = self.field_as(field, kind)?;
                return Some(Assignment { name, text, holds_nodes });
            };
            let warn = |cause| {
                self.job
                    .warn(format!("the variable `{name}` of {scene_name} is left alone: {cause}"));
            };
            let text = property_as(property, kind).map_err(warn).ok()?;
            Some(Assignment { name, text, holds_nodes: false })
        };
        scene.variables.iter().filter_map(assignment).collect()
    }

    /// A field as a value of some type, and whether its paths stand for nodes.
    fn field_as(&self, field: &EntityValue, kind: &VariableType) -> Option<(String, bool)> {
        let (class, is_list) = match kind {
            VariableType::Named(class) => (class.as_str(), false),
            VariableType::Array(item) => (item.as_str(), true),
            VariableType::Enum(_) | VariableType::Choice(_) => ("", false),
        };
        let (takes_any, as_it_is) = (class == "Variant", || Some((self.text_of(field), false)));
        let ids = match field {
            EntityValue::Plain(property) => {
                return Some((property_as(property, kind).ok()?, false));
            }
            EntityValue::Dictionary(_) if !is_list && (takes_any || class == "Dictionary") => {
                return as_it_is();
            }
            EntityValue::Cells(_) if takes_any || is_list && class == "Vector2i" => {
                return as_it_is();
            }
            EntityValue::Dictionary(_) | EntityValue::Cells(_) => return None,
            EntityValue::Reference(id) => std::slice::from_ref(id),
            EntityValue::References(ids) => ids,
        };
        let (ids, holds_nodes) =
            (if is_list { ids } else { ids.get(..1)? }, !takes_any && class != "NodePath");
        if holds_nodes && (ids.is_empty() || !ids.iter().all(|&id| self.is_instance_of(id, class)))
        {
            return None;
        }
        let list = self.text_of(&EntityValue::References(ids.into()));
        let text = match (is_list, class) {
            (true, "NodePath") => format!("Array[NodePath]({list})"),
            (true, _) => list,
            (false, _) => self.text_of(&EntityValue::Reference(ids[0])),
        };
        Some((text, holds_nodes))
    }

    fn is_instance_of(&self, id: EntityId, class: &str) -> bool {
        let scene = scene_of(self.art, &self.map.entities()[id]).and_then(|it| it.file().ok());
        let own =
            scene.map_or(vec!["Marker2D"], |it| it.classes.iter().map(String::as_str).collect());
        let parent = |class: &&str| PARENTS.iter().find(|it| it.0 == *class).map(|it| it.1);
        let inherited = std::iter::successors(own.first().copied(), parent);
        inherited.chain(own.iter().copied()).chain(COMMON_CLASSES).any(|it| it == class)
    }
}

/// A property as a value of some type, or why it cannot be one.
fn property_as(property: &Property, kind: &VariableType) -> Result<String, String> {
    let text = property.to_string();
    let is_meant = |name: &str| snake(name).replace(' ', "_") == snake(&text).replace(' ', "_");
    let class = match kind {
        VariableType::Named(class) => class.as_str(),
        VariableType::Array(item) if let Property::List(items) = property => {
            let items = items.iter().map(|it| property_as(it, &VariableType::Named(item.clone())));
            let list = format!("[{}]", joined(items.collect::<Result<Vec<_>, _>>()?, ", "));
            let is_plain = ["bool", "int", "float", "String", "StringName", "Color", "NodePath"]
                .contains(&item.as_str());
            return Ok(if is_plain { format!("Array[{item}]({list})") } else { list });
        }
        VariableType::Array(_) => "Array",
        VariableType::Enum(members) => {
            let is_it = |(name, number): &&(String, i64)| {
                is_meant(name) || *property == Property::Whole(*number)
            };
            let names = members.iter().map(|it| it.0.as_str());
            return members
                .iter()
                .find(is_it)
                .map(|it| it.1.to_string())
                .ok_or_else(|| unknown("value", &text, names));
        }
        VariableType::Choice(names) => {
            let name = names.iter().find(|name| is_meant(name)).map(|name| for_godot(name));
            return name.ok_or_else(|| unknown("value", &text, names.iter().map(String::as_str)));
        }
    };
    let is_enum_elsewhere = class.starts_with(char::is_uppercase)
        && !["Array", "Dictionary", "Color", "NodePath", "Vector", "Rect", "Packed"]
            .iter()
            .any(|it| class.starts_with(it));
    Ok(match (class, property, property.as_number()) {
        ("Variant", ..) | ("bool", Property::Flag(_), _) | ("int", Property::Whole(_), _) => {
            value(property)
        }
        ("int", _, Some(number)) if number.fract() == 0.0 => (number as i64).to_string(),
        ("float", _, Some(number)) => format!("{number:?}"),
        ("String", ..) => for_godot(&text),
        ("StringName", ..) => format!("&{}", for_godot(&text)),
        ("NodePath", Property::Text(_), _) => format!("NodePath({})", for_godot(&text)),
        ("Color", ..) if let Ok(Colour(channels)) = text.parse() => {
            let [r, g, b] = channels.map(|it| f32::from(it) / 255.0);
            format!("Color({r}, {g}, {b}, 1)")
        }
        // The enums of Godot itself are not known here, but a number suits them. Godot leaves a variable
        // of a class alone if it is given a number.
        (_, Property::Whole(_), _) if is_enum_elsewhere => text,
        _ => return Err(format!("`{text}` is no {class}")),
    })
}
