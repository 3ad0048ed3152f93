//! RON text as a tree of values, each with its position and its comments.
//!
//! A tree knows no declared type, so a file of an older format can be edited before it is read.

use std::fmt;

use super::{Step, ron_text};

/// One value, such as `4`, `count: (4, 9)` or `Rooms(…)`.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub key: Option<String>,
    /// A literal as it is written, or the name before the brackets. It may be empty.
    pub word: String,
    pub brackets: Option<Brackets>,
    pub inner: Vec<Tree>,
    pub comments: Comments,
    /// The byte offset of the key in the text, or of the value if it has no key.
    pub key_at: usize,
    /// The byte offset of the value in the text. It is 0 for a value that no file holds.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    Round,
    Square,
    Curly,
}

impl Brackets {
    pub fn pair(self) -> [char; 2] {
        match self {
            Self::Round => ['(', ')'],
            Self::Square => ['[', ']'],
            Self::Curly => ['{', '}'],
        }
    }
}

/// The comments around a value, with their `//` or `/*`. Each ends in a line feed.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    pub above: String,
    /// The comments that begin on the line where the value ends.
    pub beside: String,
    /// The comments between the value and the closing bracket, if it is the last before that.
    pub below: String,
}

impl Tree {
    /// Parses RON that is written in the program.
    ///
    /// # Panics
    /// If it is not valid. Text from a designer must be quoted with [`ron_text::write`] first.
    pub fn snippet(text: &str) -> Self {
        let mut tree = Self::parse(text).expect("a snippet is valid RON");
        tree.visit(&mut |value| (value.key_at, value.at) = (0, 0));
        tree
    }

    /// The name of a variant, such as `Rooms`. JSON has it in quotes.
    pub fn name(&self) -> &str {
        self.word.trim_matches('"')
    }

    /// The number, flag or text that this value is, if it is one of that type.
    pub fn literal<T: serde::de::DeserializeOwned>(&self) -> Option<T> {
        ron_text::deserialize(&self.to_string()).ok()
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        self.inner.iter().position(|value| value.key.as_deref() == Some(key))
    }

    pub fn field(&self, key: &str) -> Option<&Self> {
        self.index_of(key).map(|index| &self.inner[index])
    }

    pub fn field_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.index_of(key).map(|index| &mut self.inner[index])
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        self.index_of(key).map(|index| Self { key: None, ..self.inner.remove(index) })
    }

    /// Gives a field this value, in place of any that it has.
    pub fn set(&mut self, key: &str, value: Self) {
        let value = Self { key: Some(key.into()), ..value };
        match self.field_mut(key) {
            Some(old) => *old = value,
            None => self.inner.push(value),
        }
        self.brackets.get_or_insert(Brackets::Round);
    }

    /// Returns a field, which is first given the value `snippet` if it is absent.
    pub fn set_if_absent(&mut self, key: &str, snippet: &str) -> &mut Self {
        let index = self.index_of(key).unwrap_or_else(|| {
            self.set(key, Self::snippet(snippet));
            self.inner.len() - 1
        });
        &mut self.inner[index]
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(field) = self.field_mut(old) {
            field.key = Some(new.into());
        }
    }

    /// Adds an item to the list in a field, which is made if it is absent.
    pub fn push(&mut self, key: &str, item: Self) {
        self.set_if_absent(key, "[]").inner.push(item);
    }

    /// The items of the list in a field, or none if the field is absent.
    pub fn items_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Self> + use<'_> {
        self.field_mut(key).into_iter().flat_map(|list| &mut list.inner)
    }

    /// Calls `each` with this value and then with every value inside it.
    pub fn visit(&mut self, each: &mut impl FnMut(&mut Self)) {
        each(self);
        self.inner.iter_mut().for_each(|value| value.visit(each));
    }

    /// The values along a path, from this one for as far as the tree has them.
    pub fn along<'a>(&'a self, path: &'a [Step]) -> impl Iterator<Item = &'a Self> {
        let mut steps = path.iter();
        std::iter::successors(Some(self), move |value| match *steps.next()? {
            Step::Field(key) => value.field(key),
            Step::Item(index) => value.inner.get(index),
        })
    }

    /// The byte offset of the deepest value along a path that the text holds.
    pub fn position(&self, path: &[Step]) -> usize {
        self.along(path).map(|value| value.at).filter(|&at| at > 0).last().unwrap_or(0)
    }
}

/// Writes the value as one line, without its key and its comments.
impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.word)?;
        let Some([open, close]) = self.brackets.map(Brackets::pair) else { return Ok(()) };
        write!(f, "{open}")?;
        for (index, value) in self.inner.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            if let Some(key) = &value.key {
                write!(f, "{key}: ")?;
            }
            value.fmt(f)?;
        }
        write!(f, "{close}")
    }
}
