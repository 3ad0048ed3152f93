//! The dialect of RON that projects are written in.

use ron::{Options, error::SpannedError, extensions::Extensions};
use serde::{Serialize, de::DeserializeOwned};

use super::{Value, read::SlotSeed, words::unknown, write::SlotWriter};

fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    options().from_str(text)
}

/// Serializes a value as one line of RON.
pub fn write<T: Serialize + ?Sized>(value: &T) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    options().to_string_pretty(value, one_line).expect("declared types are all valid RON")
}

impl dyn Value + '_ {
    /// Serializes the value as one line of RON.
    pub fn to_ron(&mut self) -> String {
        write(&SlotWriter::of(self))
    }

    /// Replaces the value with one parsed from RON. After an error it may be partly replaced.
    pub fn read_ron(&mut self, text: &str) -> Result<(), SpannedError> {
        options().from_str_seed(text, SlotSeed(self.slot()))
    }
}

/// Whether an error is about a name that no parameter or variant has.
pub fn is_unknown_name(error: &ron::Error) -> bool {
    matches!(error, ron::Error::NoSuchStructField { .. } | ron::Error::NoSuchEnumVariant { .. })
}

/// Describes a parse error in a designer's words, without its position.
pub fn explain(error: &ron::Error) -> String {
    use ron::Error;
    match error {
        Error::NoSuchStructField { expected, found, .. } => {
            unknown("parameter", found, expected.iter().copied())
        }
        Error::NoSuchEnumVariant { expected, found, outer } => {
            let noun = match outer.as_deref() {
                Some("AnyPass") => "pass",
                Some("Trait") => "trait",
                _ => "value",
            };
            unknown(noun, found, expected.iter().copied())
        }
        Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
        Error::IntegerOutOfBounds => "this number is negative or too large".into(),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => {
            "expected a whole number".into()
        }
        Error::ExpectedFloat => "expected a number".into(),
        Error::ExpectedString => "expected text in double quotes".into(),
        Error::ExpectedIdentifier => "expected a name without quotes, such as Square".into(),
        Error::SuggestRawIdentifier(found) => {
            format!("expected a parameter's name, and found `{found}`; a fraction is written 0.5")
        }
        Error::ExpectedStructLike => "expected values in round brackets, such as (80, 50)".into(),
        Error::InvalidValueForType { expected, .. } => format!("expected {expected}"),
        Error::Eof => "the text ends too early".into(),
        other => {
            let text = other.to_string();
            let mut letters = text.chars();
            letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
        }
    }
}
