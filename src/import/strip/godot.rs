//! Strips a Godot scene or resource down to its TileSets, and to the variables that its root exports.

use std::{collections::BTreeSet, fmt::Write, path::Path};

use super::{Named, Needs, Rename};
use crate::{
    Files,
    art::godot::{GodotScene, ScriptVariable, VariableType},
    escape::for_godot,
    files::{extension_of, folder_of, real_folder, relative_by_name},
    import::godot_text::{GodotFile, Section},
};

pub fn stripped(text: &str, path: &Path, needs: &Needs, rename: Rename) -> Result<String, String> {
    let document = GodotFile::parse(text, &Files::Disk, path)?;
    let (sections, heading) = (&document.sections, &document.sections[0]);
    // An export holds a whole copy of a TileSet that lies in a scene, and only names any other.
    let is_scene = heading.tag == "gd_scene";
    let roots = match is_scene {
        true => Vec::from_iter(document.tile_sets()),
        false => Vec::from_iter(document.tile_sets().chain([sections.len() - 1])),
    };
    let mut text = match is_scene {
        true => "[gd_scene format=3]\n".to_owned(),
        false => format!("[gd_resource type={} format=3]\n", for_godot(&heading.attribute("type"))),
    };
    for index in BTreeSet::from_iter(roots.iter().flat_map(|&it| document.needed_by(it))) {
        let section = &sections[index];
        text += &match section.tag {
            "ext_resource" => external(section, &document.file_of(section), path, rename),
            _ => internal(section, is_scene),
        };
    }
    text.extend(needs.scene.as_deref().map(declarations));
    for user in roots.into_iter().filter_map(|tile_set| document.first_user(tile_set)) {
        let (name, tile_set) = (for_godot(&user.attribute("name")), user.property("tile_set"));
        _ = writeln!(text, "\n[node name={name}]\ntile_set = {}", tile_set.unwrap_or_default());
    }
    Ok(text)
}

/// An `ext_resource` with a path from its own file, which needs no uid and no `res://` to be found.
fn external(section: &Section, file: &Path, from: &Path, rename: Rename) -> String {
    let folder =
        Some(folder_of(from)).filter(|folder| file.starts_with(folder)).map(Path::to_owned);
    let folder = folder.or_else(|| real_folder(folder_of(from))).unwrap_or_default();
    let named = if extension_of(file) == "tres" { Named::Other } else { Named::Image };
    let [class, path, id] = [
        section.attribute("type"),
        rename(&relative_by_name(file, &folder), named),
        section.attribute("id"),
    ]
    .map(|it| for_godot(&it));
    format!("\n[ext_resource type={class} path={path} id={id}]\n")
}

fn internal(section: &Section, is_copied: bool) -> String {
    let attribute = |key| Some(format!(" {key}={}", section.raw_attribute(key)?));
    let attributes = String::from_iter(["type", "id"].into_iter().filter_map(attribute));
    let is_unread = |key: &str| {
        ["script/source", "code"].contains(&key)
            || key.starts_with("metadata/")
            || key.contains("custom_data")
    };
    let mut text = format!("\n[{}{attributes}]\n", section.tag);
    for (key, value) in section.properties.iter().filter(|it| is_copied || !is_unread(it.0)) {
        _ = writeln!(text, "{key} = {value}");
    }
    text
}

/// A root node whose script has the classes and variables of a scene, and no code.
fn declarations(scene: &GodotScene) -> String {
    let list = |items: Vec<String>| format!("_enum(\"{}\")", items.join("\", \""));
    let class_names = scene.classes.iter().skip(1);
    let mut source = String::from_iter(class_names.map(|name| format!("class_name {name}\n")));
    for ScriptVariable { name, kind } in &scene.variables {
        let (choices, type_name) = match kind {
            VariableType::Named(name) => (String::new(), name.clone()),
            VariableType::Array(item) => (String::new(), format!("Array[{item}]")),
            VariableType::Choice(texts) => (list(texts.clone()), "String".into()),
            VariableType::Enum(members) => {
                let members = members.iter().map(|(name, value)| format!("{name}:{value}"));
                (list(members.collect()), "int".into())
            }
        };
        _ = writeln!(source, "@export{choices} var {name}: {type_name}");
    }
    let class = for_godot(scene.classes.first().map_or("", String::as_str));
    format!(
        "\n[sub_resource type=\"GDScript\" id=\"declarations\"]\nscript/source = {}\n\n\
         [node name=\"Root\" type={class}]\nscript = SubResource(\"declarations\")\n",
        for_godot(&source)
    )
}
