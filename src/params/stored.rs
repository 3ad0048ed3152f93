//! Makes a [`Tree`] of a value that was stored through serde, so that one reader serves every format.

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value as Json;

use super::{Brackets, Notation, Tree, Value, read, ron_text};

/// Any stored value. `ron` gives the names of variants only to a type that serde buffers, as it does an
/// untagged enum.
#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Any(Json),
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Stored::deserialize(input).map(|Stored::Any(json)| tree_of(json))
    }
}

/// Reads a declared value from a stored tree. The error is its first problem.
pub fn read_stored<T: Value + Default, E: Error>(tree: &Tree) -> Result<T, E> {
    let mut value = T::default();
    let problems = read(&mut value, tree, Notation::Serde);
    problems.first().map_or(Ok(value), |problem| Err(E::custom(&problem.message)))
}

fn tree_of(json: Json) -> Tree {
    let bracketed = |brackets, inner| Tree { brackets: Some(brackets), inner, ..Tree::default() };
    let word = match json {
        Json::Array(items) => {
            return bracketed(Brackets::Square, items.into_iter().map(tree_of).collect());
        }
        Json::Object(fields) => {
            let field = |(key, value)| Tree { key: Some(key), ..tree_of(value) };
            return as_variant(bracketed(Brackets::Round, fields.into_iter().map(field).collect()));
        }
        Json::Null => "None".into(),
        Json::Bool(flag) => flag.to_string(),
        Json::String(text) => ron_text::write(&text),
        Json::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            // A stored f32 has been widened, which turns 0.1 into 0.10000000149.
            Some(real) if f64::from(real as f32) == real => format!("{:?}", real as f32),
            _ => number.to_string(),
        },
    };
    Tree { word, ..Tree::default() }
}

/// Turns `{"Rooms": {…}}` into `Rooms(…)`. Nothing else has that shape: the name of a field is in
/// lower case, and a property holds no brackets.
fn as_variant(mut record: Tree) -> Tree {
    match &mut record.inner[..] {
        [Tree { key: Some(name), word, brackets, inner, .. }]
            if name.starts_with(char::is_uppercase) && (word.is_empty() || word == "None") =>
        {
            let (word, inner) = (std::mem::take(name), std::mem::take(inner));
            Tree { word, brackets: *brackets, inner, ..Tree::default() }
        }
        _ => record,
    }
}
