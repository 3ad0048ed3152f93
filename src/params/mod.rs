//! How a parameter is declared, checked and described.
//!
//! [`params!`] and [`choice!`] declare a type once. Reading, saving, validation, `--set`, the
//! reference and the inspector then reach it through the [`Slot`] that it exposes.

mod check;
mod declare;
mod hint;
mod linked;
pub(crate) mod read;
pub mod ron_text;
mod slot;
mod values;
pub mod words;
pub(crate) mod write;

pub use check::{Problem, Step, check_values, variants_with_parameters, visit};
pub(crate) use declare::{choice, params, serde_through_slot};
pub use hint::{Hint, Names, Preset, Shown};
pub use linked::{FileContents, Link, Linked, with_slashes};
pub use slot::{
    About, Choice, ChoiceForm, Field, List, Number, NumberKind, Optional, Record, RecordForm, Slot,
    Value, Variant,
};
pub use values::{Colour, Glyph, Properties, Property, Rows, Span};
