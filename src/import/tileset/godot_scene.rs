//! Finds the variables that a Godot scene exports, so that an instance of it can set them.

use std::path::{Path, PathBuf};

use super::godot_text::{Document, resolve, unquoted};
use crate::{Files, art::godot::Scene, import::read_text, params::FileContents};

/// How many scenes and scripts are followed, which also ends a circle of them.
const MOST_ANCESTORS: usize = 16;

impl FileContents for Scene {
    const EXTENSIONS: &[&str] = &["tscn"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let mut scene = Self::default();
        let read = scene.add_scene(files, &read_text(files, path)?, path);
        read.map_err(|cause| format!("cannot use {}: {cause}", path.display()))?;
        Ok(scene)
    }

    fn companions(&self) -> &[PathBuf] {
        &self.companions
    }
}

impl Scene {
    /// The text of another file, unless too many have been read.
    fn follow(&mut self, files: &Files, path: &Path) -> Result<String, String> {
        if self.companions.len() == MOST_ANCESTORS {
            return Err(format!("it inherits through more than {MOST_ANCESTORS} files"));
        }
        self.companions.push(path.into());
        if files.has(path) {
            read_text(files, path)
        } else {
            Err(format!("it needs {}, which is missing", path.display()))
        }
    }

    fn add_scene(&mut self, files: &Files, text: &str, path: &Path) -> Result<(), String> {
        let document = Document::parse(text, files, path)?;
        let root = document.sections.iter().find(|it| it.tag == "node").ok_or("it has no node")?;
        let inherited = root.raw_attribute("instance").and_then(|it| document.resource(it));
        match (root.property("script").and_then(|it| document.resource(it)), inherited) {
            (Some(script), _) if script.tag == "sub_resource" => self.add_script(
                files,
                &unquoted(script.property("script/source").unwrap_or_default()),
                path,
            ),
            (Some(script), _) => {
                let file = document.file_of(script);
                let text = self.follow(files, &file)?;
                self.add_script(files, &text, &file)
            }
            (None, Some(parent)) => {
                let file = document.file_of(parent);
                let text = self.follow(files, &file)?;
                self.add_scene(files, &text, &file)
            }
            (None, None) => Ok(()),
        }
    }

    fn add_script(&mut self, files: &Files, text: &str, path: &Path) -> Result<(), String> {
        let mut is_exported = false;
        for line in text.lines() {
            if let Some(parent) =
                line.strip_prefix("extends \"").and_then(|it| it.split('"').next())
            {
                let file = resolve(files, path, parent);
                let text = self.follow(files, &file)?;
                self.add_script(files, &text, &file)?;
            }
            // An annotation may stand on the line before its variable. A heading exports nothing.
            let is_heading = ["group", "subgroup", "category"]
                .iter()
                .any(|it| line.starts_with(&format!("@export_{it}")));
            is_exported |= line.starts_with("@export") && !is_heading;
            let declaration = line
                .strip_prefix("var ")
                .or_else(|| Some(line.strip_prefix('@')?.split_once(" var ")?.1));
            if let Some(declaration) = declaration.filter(|_| std::mem::take(&mut is_exported)) {
                let mut parts = declaration.split(['=', '#']).next().unwrap_or_default().split(':');
                let [name, class] =
                    [(); 2].map(|()| parts.next().unwrap_or_default().trim().to_owned());
                self.exports.push((name, class));
            }
        }
        Ok(())
    }
}
