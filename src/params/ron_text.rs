//! The dialect of RON that projects are written in.

use ron::{Options, error::SpannedError, extensions::Extensions};
use serde::{Serialize, de::DeserializeOwned};

use super::{Notation, Tree, Value, write::SlotWriter};

fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Reads a declared value that is written in the newest format. The error is its first problem.
pub fn read<T: Value + Default>(text: &str) -> Result<T, String> {
    let mut value = T::default();
    <dyn Value>::read_ron(&mut value, text).map(|()| value)
}

/// Reads a literal, or a type that derives serde's traits.
pub fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    options().from_str(text)
}

/// Serializes a value as one line of RON.
pub fn write<T: Serialize + ?Sized>(value: &T) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    options().to_string_pretty(value, one_line).expect("declared types are all valid RON")
}

impl dyn Value + '_ {
    /// Serializes the value as one line of RON.
    pub fn write_ron(&mut self) -> String {
        write(&SlotWriter::of(self))
    }

    /// Replaces the value with one parsed from RON. After an error it may be partly replaced.
    pub fn read_ron(&mut self, text: &str) -> Result<(), String> {
        if text.trim().is_empty() {
            return Err("there is no value".into());
        }
        let tree = Tree::parse(text).map_err(|problem| problem.message)?;
        let problems = super::read(self, &tree, Notation::Ron);
        problems.into_iter().next().map_or(Ok(()), |problem| Err(problem.message))
    }
}
