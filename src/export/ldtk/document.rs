//! The text of an LDtk project: where its parts lie, and edits to them.

use std::{collections::BTreeMap, ops::Range};

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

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
pub type Keys<'a> = BTreeMap<String, &'a RawValue>;

pub struct Document<'a> {
    pub text: &'a str,
    keys: Keys<'a>,
    /// New levels go into the first.
    pub worlds: Vec<World<'a>>,
    pub levels: Vec<StoredLevel<'a>>,
}

pub struct World<'a> {
    pub iid: String,
    pub layout: Layout,
    /// The text of its list of levels.
    pub levels: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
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
    #[serde(borrow)]
    pub field_instances: Vec<&'a RawValue>,
    #[serde(borrow, rename = "__neighbours")]
    pub neighbours: Option<&'a RawValue>,
}

/// The value of a key, or the type's default if it is missing or `null`.
fn value_of<'a, T: Deserialize<'a> + Default>(keys: &Keys<'a>, key: &str) -> Result<T, String> {
    let value: Option<T> = keys.get(key).map_or(Ok(None), |value| parse(value.get()))?;
    Ok(value.unwrap_or_default())
}

impl<'a> World<'a> {
    fn read(keys: &Keys<'a>, iid_key: &str) -> Result<Self, String> {
        let side = |key| value_of::<u16>(keys, key).map(|pixels| pixels.max(1).into());
        let layout = match value_of::<String>(keys, "worldLayout")?.as_str() {
            "LinearHorizontal" | "LinearVertical" => Layout::Linear,
            "GridVania" => Layout::Grid([side("worldGridWidth")?, side("worldGridHeight")?]),
            _ => Layout::Grid([1, 1]),
        };
        let levels = keys.get("levels").ok_or("it is not an LDtk project: it has no `levels`")?;
        Ok(Self { iid: value_of(keys, iid_key)?, layout, levels: levels.get() })
    }
}

impl<'a> Document<'a> {
    pub fn read(text: &'a str) -> Result<Self, String> {
        let (keys, mut worlds, mut levels) = (parse(text)?, Vec::new(), Vec::new());
        for world in value_of::<Vec<Keys>>(&keys, "worlds")? {
            worlds.push(World::read(&world, "iid")?);
        }
        worlds.push(World::read(&keys, "dummyWorldIid")?);
        for (index, world) in worlds.iter().enumerate() {
            for level in parse::<Vec<&RawValue>>(world.levels)? {
                levels.push(StoredLevel {
                    text: level.get(),
                    world: index,
                    head: parse(level.get())?,
                });
            }
        }
        Ok(Self { text, keys, worlds, levels })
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
        self.changes.sort_by_key(|(span, _)| span.start);
        self.changes
    }

    /// The edited text. No level may have been put in.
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
