//! Finds the variables that a Godot scene exports, so that an instance of it can set them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    gdscript::{Declaration, Members, Parent, Script},
    godot_project::script_named,
    godot_text::{GodotFile, resolve, unquoted},
};
use crate::{
    Files,
    art::godot::{GodotScene, ScriptVariable, VariableType},
    files::extension_of,
    import::{limits::LARGEST_FILE_MB, read_text},
    params::FileContents,
};

/// How many scenes and scripts are followed, which also ends a circle of them.
const MOST_ANCESTORS: usize = 16;

impl FileContents for GodotScene {
    const EXTENSIONS: &[&str] = &["tscn"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let (scene, enums, scripts) = Default::default();
        let mut reader = SceneReader { files, path, scene, enums, scripts };
        let read = reader.add_scene(&read_text(files, path)?, path);
        read.map_err(|cause| format!("cannot use {}: {cause}", path.display()))?;
        Ok(reader.scene)
    }

    fn companions(&self) -> &[PathBuf] {
        &self.companions
    }
}

struct SceneReader<'a> {
    files: &'a Files,
    path: &'a Path,
    scene: GodotScene,
    /// The enums of the scripts that have been read.
    enums: BTreeMap<String, Members>,
    /// The other scripts whose enums have been looked for, by their global names.
    scripts: BTreeMap<String, Script>,
}

impl SceneReader<'_> {
    /// The text of another file, unless too many have been read.
    fn follow(&mut self, path: &Path) -> Result<String, String> {
        if self.scene.companions.len() >= MOST_ANCESTORS {
            return Err(format!("it inherits through more than {MOST_ANCESTORS} files"));
        }
        self.scene.companions.push(path.into());
        if !self.files.has(path) {
            return Err(format!("it needs {}, which is missing", path.display()));
        }
        self.files.text(path, LARGEST_FILE_MB).map_err(|error| error.to_string())
    }

    fn add_scene(&mut self, text: &str, path: &Path) -> Result<(), String> {
        let document = GodotFile::parse(text, self.files, path)?;
        let root = document.sections.iter().find(|it| it.tag == "node").ok_or("it has no node")?;
        let inherited = root.raw_attribute("instance").and_then(|it| document.resource(it));
        match inherited.map(|it| document.file_of(it)) {
            Some(file) if extension_of(&file) == "tscn" => {
                let text = self.follow(&file)?;
                self.add_scene(&text, &file)?;
            }
            Some(_) => {}
            None => self.scene.classes.push(root.attribute("type")),
        }
        let Some(script) = root.property("script").and_then(|it| document.resource(it)) else {
            return Ok(());
        };
        // This script takes the place of the one that the inherited scene has.
        self.scene.variables.clear();
        self.scene.classes.truncate(1);
        if script.tag == "sub_resource" {
            let source = unquoted(script.property("script/source").unwrap_or_default());
            return self.add_script(&source, path);
        }
        self.add_script_file(&document.file_of(script))
    }

    fn add_script_file(&mut self, path: &Path) -> Result<(), String> {
        let text = self.follow(path)?;
        if extension_of(path) == "gd" { self.add_script(&text, path) } else { Ok(()) }
    }

    fn add_script(&mut self, text: &str, path: &Path) -> Result<(), String> {
        let script = Script::parse(text);
        let parent = match &script.parent {
            Some(Parent::File(name)) => Some(resolve(self.files, path, name)),
            // Most scripts extend the class of their node, which spares a search of the project.
            Some(Parent::Class(name)) if !self.scene.classes.contains(name) => {
                script_named(self.files, path, name)
            }
            _ => None,
        };
        if let Some(parent) = parent {
            self.add_script_file(&parent)?;
        }
        self.scene.classes.extend(script.class_names);
        self.enums.extend(script.enums);
        for Declaration { name, type_name, listed } in script.exports {
            let kind = match listed {
                Some(members) if type_name.starts_with("String") => {
                    VariableType::Choice(members.into_iter().map(|it| it.0).collect())
                }
                Some(members) if !type_name.starts_with("Array") => VariableType::Enum(members),
                _ => self.variable_type(&type_name),
            };
            self.scene.variables.push(ScriptVariable { name, kind });
        }
        Ok(())
    }

    fn variable_type(&mut self, name: &str) -> VariableType {
        let item = name.strip_prefix("Array[").and_then(|it| it.strip_suffix(']'));
        match if name == "Array" { Some("Variant") } else { item } {
            Some(item) => VariableType::Array(item.into()),
            None => {
                self.members_of(name).map_or(VariableType::Named(name.into()), VariableType::Enum)
            }
        }
    }

    /// The members of an enum such as `Kind`, or `Items.Kind` of another script.
    fn members_of(&mut self, name: &str) -> Option<Members> {
        let Some((owner, name)) = name.split_once('.') else {
            return self.enums.get(name).cloned();
        };
        if !self.scripts.contains_key(owner) && self.scripts.len() < MOST_ANCESTORS {
            let file = script_named(self.files, self.path, owner);
            let text = file.as_ref().and_then(|file| read_text(self.files, file).ok());
            self.scripts.insert(owner.into(), Script::parse(&text.unwrap_or_default()));
        }
        self.scripts.get(owner)?.enums.get(name).cloned()
    }
}
