//! Godot's text format for scenes and resources: sections of keys and values.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{beside, godot_project};
use crate::{Files, files::folder_of};

/// The file that marks the folder which `res://` stands for.
pub const PROJECT_FILE: &str = "project.godot";

/// A part of a Godot scene or resource in text: a heading in square brackets, and the properties below
/// it. The Godot add-on builds its nodes from those of a `.tscn` export.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    /// The first word of the heading, such as `node` or `sub_resource`.
    pub tag: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    /// Each key, and its value as it is written.
    pub properties: Vec<(&'a str, &'a str)>,
    /// The whole section, as it is written.
    pub(crate) text: &'a str,
}

pub struct GodotFile<'a> {
    pub files: &'a Files,
    path: &'a Path,
    pub sections: Vec<Section<'a>>,
    /// The index of each `ext_resource` and `sub_resource`, by its tag and its id.
    by_id: std::collections::BTreeMap<(&'a str, String), usize>,
}

/// Splits text at each separator that is outside quotes and brackets.
fn split_outside(text: &str, separator: char) -> Result<Vec<&str>, String> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    let (mut is_quoted, mut is_escaped, mut is_comment) = (false, false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' if is_quoted => is_escaped = true,
            _ if is_comment && letter != '\n' => {}
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ';' => is_comment = true,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if letter == separator && depth == 0 => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        is_comment &= letter != '\n';
    }
    if is_quoted || depth > 0 {
        let line = text[..start].split('\n').count();
        return Err(format!("the quote or bracket on line {line} is never closed"));
    }
    parts.push(&text[start..]);
    Ok(parts)
}

fn key_and_value(text: &str) -> Option<(&str, &str)> {
    text.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

/// A string's text, without its quotes and escapes. Any other value is returned as it is.
pub fn unquoted(value: &str) -> String {
    let inner = value.trim_start_matches('&').strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let mut letters = inner.unwrap_or(value).chars();
    std::iter::from_fn(|| match letters.next()? {
        '\\' => letters.next().map(|it| match it {
            'n' => '\n',
            't' => '\t',
            other => other,
        }),
        letter => Some(letter),
    })
    .collect()
}

/// The numbers in a value such as `PackedVector2Array(0, 0, 8, 0)`.
pub fn numbers<T: FromStr>(value: &str) -> Option<Vec<T>> {
    let inner = value.split_once('(')?.1.strip_suffix(')')?;
    inner.split(',').map(|it| it.trim().parse().ok()).collect()
}

/// The numbers in a value such as `Vector2i(16, 16)`.
pub fn arguments<T: FromStr, const N: usize>(value: &str) -> Option<[T; N]> {
    numbers(value)?.try_into().ok()
}

impl<'a> Section<'a> {
    /// The sections of a scene or a resource, in order.
    ///
    /// # Errors
    /// If a quote or a bracket is never closed.
    pub fn all_in(text: &'a str) -> Result<Vec<Self>, String> {
        let (mut sections, mut start, mut end) = (Vec::<Section>::new(), 0, 0);
        for statement in split_outside(text, '\n')? {
            let trimmed = statement.trim();
            if let Some(heading) = trimmed.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                let words = split_outside(heading, ' ')?;
                let attributes = words.iter().filter_map(|word| key_and_value(word)).collect();
                sections.push(Section {
                    tag: words[0],
                    attributes,
                    properties: Vec::new(),
                    text: "",
                });
                start = end;
            } else if !trimmed.starts_with(';')
                && let Some(section) = sections.last_mut()
            {
                section.properties.extend(key_and_value(trimmed));
            }
            end += statement.len() + 1;
            if let Some(section) = sections.last_mut() {
                section.text = text[start..end - 1].trim();
            }
        }
        Ok(sections)
    }

    /// The text of an attribute of its heading, which is empty if there is none.
    pub fn attribute(&self, name: &str) -> String {
        unquoted(self.raw_attribute(name).unwrap_or_default())
    }

    /// An attribute of its heading as it is written, with any quotes.
    pub fn raw_attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }

    pub(crate) fn property(&self, name: &str) -> Option<&'a str> {
        self.properties.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }
}

impl<'a> GodotFile<'a> {
    pub fn parse(text: &'a str, files: &'a Files, path: &'a Path) -> Result<Self, String> {
        let sections = Section::all_in(text)?;
        match sections.first().filter(|first| first.tag.starts_with("gd_")) {
            None => return Err("it is not a Godot scene or resource in text".into()),
            Some(first) if matches!(first.raw_attribute("format"), Some("1" | "2")) => {
                return Err("it is from Godot 3; open it in Godot 4.3 or later, and save it".into());
            }
            Some(_) => {}
        }
        let ids =
            sections.iter().enumerate().map(|(index, it)| ((it.tag, it.attribute("id")), index));
        Ok(Self { files, path, by_id: ids.collect(), sections })
    }

    /// The indices of the resources that a value refers to.
    pub fn references(&self, value: &str) -> Vec<usize> {
        let kinds = [("ExtResource(", "ext_resource"), ("SubResource(", "sub_resource")];
        let of_kind = |(call, tag)| {
            let ids =
                value.split(call).skip(1).filter_map(|rest: &str| Some(rest.split_once(')')?.0));
            ids.filter_map(move |id| self.by_id.get(&(tag, unquoted(id.trim()))).copied())
        };
        kinds.into_iter().flat_map(of_kind).collect()
    }

    /// The resource that a value such as `ExtResource("1")` stands for.
    pub fn resource(&self, value: &str) -> Option<&Section<'a>> {
        self.references(value).first().map(|&index| &self.sections[index])
    }

    /// The file of an `ext_resource`. As in Godot, its uid counts before its path, which is stale if the
    /// file has been moved.
    pub fn file_of(&self, resource: &Section) -> PathBuf {
        let named = resolve(self.files, self.path, &resource.attribute("path"));
        let uid = resource.attribute("uid");
        if uid.is_empty() || godot_project::may_have_uid(self.files, &named, &uid) {
            return named;
        }
        godot_project::file_with_uid(self.files, self.path, &uid).unwrap_or(named)
    }
}

/// The file that another names. Where no `project.godot` says what `res://` is, it is the nearest
/// folder that holds the named file.
pub fn resolve(files: &Files, from: &Path, name: &str) -> PathBuf {
    if name.starts_with("uid://") {
        return godot_project::file_with_uid(files, from, name).unwrap_or_else(|| name.into());
    }
    let Some(name) = name.strip_prefix("res://") else { return beside(from, name) };
    let root = project_folder(files, from).or_else(|| files.folder_with(name, folder_of(from)));
    root.map_or_else(|| beside(from, name), |root| root.join(name))
}

/// The folder of the Godot project that a file lies in.
pub fn project_folder(files: &Files, file: &Path) -> Option<PathBuf> {
    files.folder_with(PROJECT_FILE, folder_of(file))
}

/// The uid in the heading of a scene's or a resource's text.
pub fn uid_in_heading(text: &str) -> Option<&str> {
    let heading = text.lines().find(|line| line.starts_with("[gd_"))?;
    let uid = heading.split_once(" uid=\"")?.1.split('"').next()?;
    let digits = uid.strip_prefix("uid://")?;
    digits.chars().all(|it| it.is_ascii_alphanumeric()).then_some(uid)
}
