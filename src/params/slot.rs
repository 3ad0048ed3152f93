//! A view of any declared value that does not depend on its Rust type.

use super::{Colour, FileLink, Glyph, Hint, Properties, Rows, Span};

/// Mutable access to a value, by the kind of editor and check that it needs.
pub enum Slot<'a> {
    Flag(&'a mut bool),
    Number(&'a mut dyn Number),
    /// Any `u64`, such as the project's seed. No slider can cover that range, so the generic form
    /// has no control for it.
    Seed(&'a mut u64),
    /// The minimum and the maximum of a range.
    Range([&'a mut dyn Number; 2]),
    /// A horizontal and a vertical number, such as a size or a position.
    Pair([&'a mut dyn Number; 2]),
    Text(&'a mut String),
    File(&'a mut dyn FileLink),
    Glyph(&'a mut Glyph),
    Colour(&'a mut Colour),
    Rows(&'a mut Rows),
    Properties(&'a mut Properties),
    Choice(&'a mut dyn Choice),
    Record(&'a mut dyn Record),
    List(&'a mut dyn List),
    Optional(&'a mut dyn Optional),
}

impl<'a> Slot<'a> {
    fn into_fields(self) -> Vec<Field<'a>> {
        match self {
            Self::Record(record) => record.declared_fields(),
            Self::Choice(choice) => {
                choice.payload().map(Record::declared_fields).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }
}

/// Anything that a parameter may hold.
pub trait Value {
    fn slot(&mut self) -> Slot<'_>;

    /// The named parts of a record, or of the variant that a choice holds.
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.slot().into_fields()
    }
}

/// The description that a record was declared with.
pub trait About {
    const ABOUT: &'static str;
}

/// How a record is written.
#[derive(Clone, Copy)]
pub enum RecordForm {
    /// With field names. The text is the record's name, which may stand before its brackets.
    Struct(&'static str),
    /// By position.
    Tuple,
}

pub trait Record: Value {
    fn form(&self) -> RecordForm;
    fn declared_fields(&mut self) -> Vec<Field<'_>>;
    /// Gives every field its default.
    fn reset(&mut self);
    /// For each field, whether it is written when the record is saved.
    fn saved_fields(&self) -> Vec<bool>;
}

pub struct Field<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub hint: Hint,
    pub value: &'a mut dyn Value,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NumberKind {
    /// `u32`.
    Unsigned,
    /// `i32`.
    Signed,
    /// `f32`.
    Real,
}

pub trait Number {
    fn get(&self) -> f64;
    fn set(&mut self, value: f64);
    fn kind(&self) -> NumberKind;

    fn is_whole(&self) -> bool {
        self.kind() != NumberKind::Real
    }
}

#[derive(Clone, Copy)]
pub struct Variant {
    pub name: &'static str,
    pub help: &'static str,
}

pub trait Choice {
    fn type_name(&self) -> &'static str;
    fn variants(&self) -> &'static [Variant];
    fn chosen(&self) -> usize;
    /// Switches to a variant, with its default payload.
    fn choose(&mut self, index: usize);
    fn payload(&mut self) -> Option<&mut dyn Record>;

    fn variant(&self) -> Variant {
        self.variants()[self.chosen()]
    }
}

pub trait List {
    fn items(&mut self) -> Vec<&mut dyn Value>;
    /// Adds an item at the end, and returns it.
    fn push_default(&mut self) -> &mut dyn Value;
    fn clear(&mut self);
    fn remove(&mut self, index: usize);
    fn swap(&mut self, a: usize, b: usize);
}

pub trait Optional {
    fn inner(&mut self) -> Option<&mut dyn Value>;
    fn set_present(&mut self, present: bool);
}

macro_rules! numbers {
    ($($ty:ty: $kind:ident),*) => {$(
        impl Number for $ty {
            fn get(&self) -> f64 {
                f64::from(*self)
            }
            fn set(&mut self, value: f64) {
                *self = if self.is_whole() { value.round() } else { value } as $ty;
            }
            fn kind(&self) -> NumberKind {
                NumberKind::$kind
            }
        }
        impl Value for $ty {
            fn slot(&mut self) -> Slot<'_> {
                Slot::Number(self)
            }
        }
    )*};
}
numbers!(u32: Unsigned, i32: Signed, f32: Real);

macro_rules! leaves {
    ($($ty:ty => $slot:ident),*) => {$(
        impl Value for $ty {
            fn slot(&mut self) -> Slot<'_> {
                Slot::$slot(self)
            }
        }
    )*};
}
leaves!(
    bool => Flag, u64 => Seed, String => Text, Glyph => Glyph, Colour => Colour, Rows => Rows,
    Properties => Properties
);

impl<T: Number> Value for Span<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Range([&mut self.0, &mut self.1])
    }
}

impl<T: Number> Value for (T, T) {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Pair([&mut self.0, &mut self.1])
    }
}

impl<T: Value + Default> Value for Vec<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}

impl<T: Value + Default> List for Vec<T> {
    fn items(&mut self) -> Vec<&mut dyn Value> {
        self.iter_mut().map(|item| item as &mut dyn Value).collect()
    }

    fn push_default(&mut self) -> &mut dyn Value {
        self.push_mut(T::default())
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.as_mut_slice().swap(a, b);
    }
}

impl<T: Value + Default> Value for Option<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Optional(self)
    }
}

impl<T: Value + Default> Optional for Option<T> {
    fn inner(&mut self) -> Option<&mut dyn Value> {
        self.as_mut().map(|inner| inner as &mut dyn Value)
    }

    fn set_present(&mut self, present: bool) {
        *self = present.then(|| self.take().unwrap_or_default());
    }
}
