//! Small pieces of English for labels and messages.

/// Turns `LockAndKey` into "Lock and key", and `key_detour` into "Key detour".
pub fn title(name: &str) -> String {
    capitalised(&spaced(&snake(name)))
}

/// Turns `data_haven` into "data haven".
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// Turns `LockAndKey` into `lock_and_key`.
pub fn snake(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lowercase = false;
    for letter in name.chars() {
        if letter.is_uppercase() && after_lowercase {
            snake.push('_');
        }
        after_lowercase = letter.is_lowercase();
        snake.extend(letter.to_lowercase());
    }
    snake
}

/// A count with its noun in the singular or plural: "1 lock", "2 locks", "3 enemies".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        count if noun.ends_with("my") => format!("{count} {}ies", &noun[..noun.len() - 1]),
        count if noun.ends_with('s') => format!("{count} {noun}es"),
        count => format!("{count} {noun}s"),
    }
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A list as prose: "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A message that `found` is not a known `noun`, which suggests the most similar known name.
pub fn unknown<'a>(noun: &str, found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_NAME: usize = 60;
    let found: String = found.chars().take(LONGEST_NAME).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &found.to_lowercase());
    let nearest = known.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    match nearest {
        Some(name) => format!("unknown {noun} `{found}`; the nearest is `{name}`"),
        None => format!("unknown {noun} `{found}`; there are none here"),
    }
}

/// `stem`, or else the first of `stem_2`, `stem_3` and so on that is not taken.
pub fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_labels() {
        assert_eq!(title("LockAndKey"), "Lock and key");
        assert_eq!(title("key_detour"), "Key detour");
        assert_eq!(snake("StartAndExit"), "start_and_exit");
    }

    #[test]
    fn nouns_agree_with_their_count() {
        let phrases =
            [counted(1, "key"), counted(0, "key"), counted(2, "enemy"), counted(2, "pass")];
        assert_eq!(phrases, ["1 key", "0 keys", "2 enemies", "2 passes"]);
    }
}
