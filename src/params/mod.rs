//! How a parameter is declared, checked and described.
//!
//! [`params!`] and [`choice!`] declare a type once. Reading, saving, validation, `--set`, the
//! reference and the inspector then reach it through the [`Slot`] that it exposes.
//!
//! Deriving serde's traits instead would compile `ron` again for every type.

mod check;
mod declare;
pub mod formula;
mod hint;
mod linked;
mod parse;
mod path;
mod read;
pub mod ron_text;
mod slot;
mod stored;
mod tree;
mod values;
pub mod words;
pub(crate) mod write;

pub use check::{Problem, Step, check_values, clamp_numbers, visit};
pub(crate) use declare::{choice, params, serialize_through_slot};
pub use formula::{Answer, Variables};
pub use hint::{Hint, Names, PlacedBy, Preset, Shown};
pub use linked::{FileContents, FileLink, Linked, with_slashes};
pub use parse::LINE_ENDS;
pub use path::{assign, path_text, value_at};
pub use read::{Notation, TextProblem, read};
pub use slot::{
    About, Choice, Field, List, Number, NumberKind, Optional, Record, RecordForm, Slot, Value,
    Variant,
};
pub use stored::read_stored;
pub use tree::{Brackets, Comments, Tree};
pub use values::{Colour, Glyph, Properties, Property, Rows, Span};
