//! Makes a designer's names fit the programs that want identifiers.

use std::collections::{BTreeMap, btree_map::Entry};

/// Hands out names of which no two are alike, even if case is ignored.
#[derive(Default)]
pub struct UniqueNames(BTreeMap<String, usize>);

impl UniqueNames {
    pub fn without<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self(taken.into_iter().map(|name| (name.to_lowercase(), 1)).collect())
    }

    /// Returns the name as it is the first time, and after that with `_2`, `_3` and so on added.
    pub fn take(&mut self, name: &str) -> String {
        loop {
            let count = self.0.entry(name.to_lowercase()).or_default();
            *count += 1;
            if *count == 1 {
                return name.into();
            }
            let numbered = format!("{name}_{count}");
            if let Entry::Vacant(free) = self.0.entry(numbered.to_lowercase()) {
                free.insert(1);
                return numbered;
            }
        }
    }
}

/// The ASCII letters and digits of a name, with one `_` for each gap. `noun` goes in front if that would
/// begin with a digit or be empty.
pub fn identifier(name: &str, noun: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut words = Vec::from_iter(words);
    if words.first().is_none_or(|first| first.starts_with(|letter: char| letter.is_ascii_digit())) {
        words.insert(0, noun);
    }
    words.join("_")
}

#[test]
fn identifiers_are_valid_and_distinct() {
    let mut names = UniqueNames::without(["Wall"]);
    let made =
        ["水", "草", "tile 2", "2nd floor", "wall"].map(|it| names.take(&identifier(it, "tile")));
    assert_eq!(made, ["tile", "tile_2", "tile_2_2", "tile_2nd_floor", "wall_2"]);
}
