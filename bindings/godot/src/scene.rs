//! Makes the nodes of a level's `.tscn` export. Godot's own loader reads only files, and cannot fill
//! nodes that are there already.

use std::{cell::LazyCell, collections::BTreeMap};

use godot::{
    classes::{ClassDb, ResourceLoader},
    global::str_to_var,
    prelude::*,
};
use levelloom::{Error, ExportedFile, GodotSection, Level};

use crate::is_editor;

/// In the export, the id of a sheet's image is this and then the sheet's index.
const SHEET_ID: &str = "levelloom_image_";
/// `Image.FORMAT_RGBA8`.
const RGBA: i32 = 5;

pub type Properties = Vec<(StringName, Variant)>;

/// The nodes of a level, before they are in the tree.
pub struct Scene {
    pub root_properties: Properties,
    /// The root's children, each with its properties in case the game has a layer to take them.
    pub children: Vec<(Gd<Node>, Properties)>,
}

impl Scene {
    pub fn of(level: &Level) -> Result<Self, Error> {
        let files = level.export_to_memory("level.tscn")?;
        let text = String::from_utf8_lossy(&files[0].bytes);
        let sections = GodotSection::all_in(&text).map_err(Error::invalid)?;
        let mut reader = Reader { sections: &sections, resources: BTreeMap::new() };
        reader.read_resources(level, &files)?;
        Ok(reader.read_nodes())
    }
}

struct Reader<'a> {
    sections: &'a [GodotSection<'a>],
    /// Each resource, by the text that refers to it, such as `SubResource("set")`.
    resources: BTreeMap<String, Variant>,
}

impl Reader<'_> {
    fn value(&self, text: &str) -> Variant {
        self.resources.get(text).cloned().unwrap_or_else(|| str_to_var(text))
    }

    fn properties(&self, section: &GodotSection) -> Properties {
        section.properties.iter().map(|&(name, text)| (name.into(), self.value(text))).collect()
    }

    fn read_resources(&mut self, level: &Level, files: &[ExportedFile]) -> Result<(), Error> {
        let tiles = LazyCell::new(|| level.tile_map());
        for section in self.sections {
            let path = section.attribute("path");
            let sheet = section.attribute("id").strip_prefix(SHEET_ID).map(str::parse::<usize>);
            let resource = match (section.tag, sheet) {
                ("ext_resource", Some(Ok(sheet))) if !path.starts_with("res://") => {
                    // The export's own copy of an image may be cut differently from the designer's.
                    texture(|image| match files.iter().find(|file| file.name == path) {
                        Some(png) => image.call(
                            "load_png_from_buffer",
                            vslice![PackedByteArray::from(&png.bytes[..])],
                        ),
                        None => {
                            let sheet = &tiles.sheets()[sheet];
                            let ((width, height), pixels) =
                                (sheet.size(), PackedByteArray::from(sheet.rgba()));
                            image.call("set_data", vslice![width, height, false, RGBA, pixels])
                        }
                    })
                }
                ("ext_resource", _) => {
                    let missing = || Error::invalid(format!("the game has no resource {path}"));
                    ResourceLoader::singleton().load(&path).ok_or_else(missing)?.to_variant()
                }
                ("sub_resource", _) => {
                    let resource = instance_of(&section.attribute("type"));
                    for (name, value) in self.properties(section) {
                        resource.call("set", vslice![name, value]);
                    }
                    resource
                }
                _ => continue,
            };
            let kind = if section.tag == "ext_resource" { "ExtResource" } else { "SubResource" };
            let id = section.raw_attribute("id").unwrap_or_default();
            self.resources.insert(format!("{kind}({id})"), resource);
        }
        Ok(())
    }

    fn read_nodes(&self) -> Scene {
        let mut scene = Scene { root_properties: Vec::new(), children: Vec::new() };
        let (mut by_path, mut instances) = (BTreeMap::<String, Gd<Node>>::new(), Vec::new());
        for section in self.sections.iter().filter(|it| it.tag == "node") {
            let (name, parent) = (section.attribute("name"), section.attribute("parent"));
            let properties = self.properties(section);
            if parent.is_empty() {
                // These would only repeat what the node knows.
                let is_wanted = |(name, _): &(StringName, _)| {
                    *name != "metadata/name" && *name != "metadata/seed"
                };
                scene.root_properties = properties.into_iter().filter(is_wanted).collect();
                continue;
            }
            let mut node: Gd<Node> = match section.raw_attribute("instance") {
                Some(packed) => self.value(packed).call("instantiate", &[]).to(),
                None => instance_of(&section.attribute("type")).to(),
            };
            node.set_name(&name);
            // The editor tints every shape, and ours together would cover the whole level.
            if is_editor() && section.attribute("type").starts_with("Collision") {
                node.set("visible", &false.to_variant());
            }
            match by_path.get_mut(&parent) {
                Some(parent) => parent.add_child(&node),
                None => scene.children.push((node.clone(), properties.clone())),
            }
            by_path.insert(
                if parent == "." { name } else { format!("{parent}/{name}") },
                node.clone(),
            );
            instances.push((node, section, properties));
        }
        // A variable may refer to a later node, so none is set before all are there.
        for (mut node, section, properties) in instances {
            let paths = section.raw_attribute("node_paths").map(str_to_var);
            let paths = paths.map(|it| it.to::<PackedStringArray>()).unwrap_or_default();
            for (name, value) in properties {
                let is_node = paths.contains(&GString::from(&name));
                let value = if is_node { nodes_at(&node, &value) } else { value };
                assign(&mut node, &name, &value);
            }
        }
        scene
    }
}

fn instance_of(class: &str) -> Variant {
    ClassDb::singleton().instantiate(class)
}

/// A texture whose image `fill` has given its pixels.
fn texture(fill: impl FnOnce(&Variant) -> Variant) -> Variant {
    let (image, texture) = (instance_of("Image"), instance_of("ImageTexture"));
    fill(&image);
    texture.call("set_image", &[image]);
    texture
}

/// The node at a path from `node`, or the nodes at a list of paths.
fn nodes_at(node: &Gd<Node>, paths: &Variant) -> Variant {
    match paths.try_to::<VarArray>() {
        Ok(paths) => {
            VarArray::from_iter(paths.iter_shared().map(|it| nodes_at(node, &it))).to_variant()
        }
        Err(_) => node.get_node_or_null(&paths.to::<NodePath>()).to_variant(),
    }
}

/// A typed array takes no array of another type, so the items go into a copy of it.
fn assign(node: &mut Gd<Node>, name: &StringName, value: &Variant) {
    let old = (value.get_type() == VariantType::ARRAY).then(|| node.get(name));
    match old.filter(|old| old.get_type() == VariantType::ARRAY) {
        Some(old) => {
            let typed = old.call("duplicate", &[]);
            typed.call("assign", std::slice::from_ref(value));
            node.set(name, &typed);
        }
        None => node.set(name, value),
    }
}
