//! The text of an LDtk project: where its parts lie, and edits to them.

use std::{borrow::Cow, collections::BTreeMap, fmt, ops::Range, path::Path};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use crate::{Files, files::folder_of, import::LARGEST_FILE_MB};

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text)
        .map_err(|cause| format!("it cannot be read as an LDtk project: {cause}"))
}

/// Where a part that was borrowed from a text lies in it.
pub fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The keys of a JSON object, each with the text of its value.
pub type RawObject<'a> = BTreeMap<&'a str, &'a RawValue>;

pub struct LdtkText<'a> {
    pub text: &'a str,
    keys: RawObject<'a>,
    /// The project's worlds. New levels go into the first.
    pub worlds: Vec<StoredWorld<'a>>,
    pub levels: Vec<StoredLevel<'a>>,
}

pub struct StoredWorld<'a> {
    pub iid: String,
    pub layout: WorldLayout,
    /// The text of its list of levels.
    pub levels: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WorldLayout {
    /// The editor puts the levels in a line, and they have no position of their own.
    Linear,
    /// Each level's position and size are multiples of these, which are 1 unless it is a GridVania.
    Grid([i64; 2]),
}

pub struct StoredLevel<'a> {
    pub text: &'a str,
    /// The index of its world.
    pub world: usize,
    pub head: LevelHead<'a>,
}

impl StoredLevel<'_> {
    /// Its whole text, which may be in a file of its own beside the project at `path`.
    pub fn contents(&self, path: &Path) -> Option<Cow<'_, str>> {
        let Some(name) = &self.head.external_rel_path else { return Some(self.text.into()) };
        let file = Some(folder_of(path).join(name)).filter(|file| file.is_file())?;
        Files::Disk.text(&file, LARGEST_FILE_MB).ok().map(Cow::Owned)
    }
}

pub struct LevelHead<'a> {
    pub identifier: String,
    pub iid: String,
    pub uid: i32,
    pub world_x: i32,
    pub world_y: i32,
    pub world_depth: i32,
    pub px_wid: i32,
    pub px_hei: i32,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<&'a RawValue>,
    pub neighbours: Option<&'a RawValue>,
}

impl<'a> LevelHead<'a> {
    pub fn of(keys: &RawObject<'a>) -> Result<Self, String> {
        Ok(Self {
            identifier: value_of(keys, "identifier")?,
            iid: value_of(keys, "iid")?,
            uid: value_of(keys, "uid")?,
            world_x: value_of(keys, "worldX")?,
            world_y: value_of(keys, "worldY")?,
            world_depth: value_of(keys, "worldDepth")?,
            px_wid: value_of(keys, "pxWid")?,
            px_hei: value_of(keys, "pxHei")?,
            external_rel_path: value_of(keys, "externalRelPath")?,
            field_instances: value_of(keys, "fieldInstances")?,
            neighbours: value_of(keys, "__neighbours")?,
        })
    }
}

/// A project or one of its worlds. Its levels are split into their keys in the same pass over the text,
/// since they may be hundreds of megabytes.
#[derive(Default)]
struct LevelListOwner<'a> {
    keys: RawObject<'a>,
    /// The key `levels` itself, which tells where the list is, and the list.
    levels: Option<(&'a str, Vec<RawObject<'a>>)>,
    worlds: Vec<LevelListOwner<'a>>,
}

impl<'a> Deserialize<'a> for LevelListOwner<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for LevelListOwner<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(key) = map.next_key()? {
            match key {
                "levels" => self.levels = Some((key, map.next_value()?)),
                "worlds" => self.worlds = map.next_value::<Option<_>>()?.unwrap_or_default(),
                _ => _ = self.keys.insert(key, map.next_value()?),
            }
        }
        Ok(self)
    }
}

/// The text of the JSON object that `keys` were read from, or `None` if the object is empty.
fn object_with<'a>(text: &'a str, keys: &RawObject<'a>) -> Option<&'a str> {
    let first = keys.keys().map(|key| span_in(text, key).start).min()?;
    let last = keys.values().map(|value| span_in(text, value.get()).end).max()?;
    Some(&text[text[..first].rfind('{')?..=last + text[last..].find('}')?])
}

/// The text of the list that follows a key, and that ends with `last_item` if it has any.
fn list_after<'a>(text: &'a str, key: &'a str, last_item: Option<&'a str>) -> Option<&'a str> {
    let (first, last) = (span_in(text, key).end, span_in(text, last_item.unwrap_or(key)).end);
    Some(&text[first + text[first..].find('[')?..=last + text[last..].find(']')?])
}

/// The value of a key, or the type's default if it is missing or `null`.
fn value_of<'a, T: Deserialize<'a> + Default>(
    keys: &RawObject<'a>,
    key: &str,
) -> Result<T, String> {
    let value: Option<T> = keys.get(key).map_or(Ok(None), |value| parse(value.get()))?;
    Ok(value.unwrap_or_default())
}

impl WorldLayout {
    fn of(keys: &RawObject) -> Result<Self, String> {
        let side = |key| value_of::<u16>(keys, key).map(|pixels| pixels.max(1).into());
        Ok(match value_of::<String>(keys, "worldLayout")?.as_str() {
            "LinearHorizontal" | "LinearVertical" => Self::Linear,
            "GridVania" => Self::Grid([side("worldGridWidth")?, side("worldGridHeight")?]),
            _ => Self::Grid([1, 1]),
        })
    }
}

impl<'a> LdtkText<'a> {
    pub fn read(text: &'a str) -> Result<Self, String> {
        const NO_LEVELS: &str = "it is not an LDtk project: it has no list of `levels`";
        let (project, mut worlds, mut levels) =
            (parse::<LevelListOwner>(text)?, Vec::new(), Vec::new());
        let holders = project.worlds.iter().map(|it| (it, "iid"));
        for (holder, iid_key) in holders.chain([(&project, "dummyWorldIid")]) {
            let ((key, own), mut last) = (holder.levels.as_ref().ok_or(NO_LEVELS)?, None);
            for keys in own {
                let text = *last.insert(object_with(text, keys).ok_or("a level of it is empty")?);
                levels.push(StoredLevel { text, world: worlds.len(), head: LevelHead::of(keys)? });
            }
            worlds.push(StoredWorld {
                iid: value_of(&holder.keys, iid_key)?,
                layout: WorldLayout::of(&holder.keys)?,
                levels: list_after(text, key, last).ok_or(NO_LEVELS)?,
            });
        }
        Ok(Self { text, keys: project.keys, worlds, levels })
    }

    pub fn value<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T, String> {
        value_of(&self.keys, key)
    }

    /// The text of a key that every project has.
    pub fn part(&self, key: &str) -> Result<&'a str, String> {
        let value = self.keys.get(key).map(|value| value.get());
        value.ok_or_else(|| format!("it is not an LDtk project: it has no `{key}`"))
    }
}

/// What takes the place of a part of a text.
pub enum Insertion {
    Text(String),
    /// The level with this index. Its text is made only while it is written, so that one is in memory at
    /// a time.
    Level(usize),
}

/// Changes to a text, each with the bytes that it replaces.
pub type Changes = Vec<(Range<usize>, Insertion)>;

pub struct Edits<'a> {
    text: &'a str,
    changes: Changes,
    /// What goes before an item that is added to a list.
    line_break: &'static str,
}

impl<'a> Edits<'a> {
    pub fn of(text: &'a str) -> Self {
        let has_returns = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
        Self {
            text,
            changes: Vec::new(),
            line_break: if has_returns { "\r\n\t\t" } else { "\n\t\t" },
        }
    }

    pub fn put(&mut self, part: &'a str, new: Insertion) {
        self.changes.push((span_in(self.text, part), new));
    }

    pub fn replace(&mut self, part: &'a str, new: impl ToString) {
        self.put(part, Insertion::Text(new.to_string()));
    }

    pub fn insert_before(&mut self, item: &'a str, new: &Value) {
        self.replace(&item[..0], format!("{new},{}", self.line_break));
    }

    /// Adds items at the end of a list, or keys at the end of an object.
    pub fn append(&mut self, list: &'a str, items: impl IntoIterator<Item = Insertion>) {
        let inside = list[..list.len() - 1].trim_end();
        let end = &inside[inside.len()..];
        for (index, item) in items.into_iter().enumerate() {
            let comma = if index == 0 && inside.len() == 1 { "" } else { "," };
            self.replace(end, format!("{comma}{}", self.line_break));
            self.put(end, item);
        }
    }

    /// The changes in the order of the text. Those at one place keep the order that they were made in.
    pub fn finish(mut self) -> Changes {
        self.changes.sort_by_cached_key(|(span, _)| span.start);
        self.changes
    }

    /// The edited text. Panics if one of the edits is an [`Insertion::Level`].
    pub fn applied(self) -> String {
        let (text, mut result, mut done) = (self.text, String::new(), 0);
        for (span, new) in self.finish() {
            let Insertion::Text(new) = new else { unreachable!("only an update puts levels in") };
            result.extend([&text[done..span.start], &new]);
            done = span.end;
        }
        result + &text[done..]
    }
}
