//! How a parameter is declared, checked and described.
//!
//! [`params!`] and [`choice!`] declare a type once. Reading, saving, validation, `--set`, the
//! reference and the inspector then reach it through the [`Slot`] that it exposes.

mod check;
mod declare;
mod hint;
mod linked;
pub mod ron_text;
mod slot;
mod values;
pub mod words;

pub use check::{Problem, Step, check_values, variants_with_parameters, visit};
pub(crate) use declare::{choice, params};
pub use hint::{Hint, Names, Preset};
pub use linked::Linked;
pub use slot::{About, Choice, Field, List, Number, Param, Slot, Value, Variant};
pub use values::{Colour, Glyph, Properties, Property, Rows, Span};
