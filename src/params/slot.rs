//! A view of any declared value that does not depend on its Rust type.

use serde::{Serialize, de::DeserializeOwned};

use super::{Colour, Glyph, Hint, Properties, Rows, Span, ron_text};

/// Mutable access to a value, by the kind of editor and check that it needs.
pub enum Slot<'a> {
    Flag(&'a mut bool),
    Number(&'a mut dyn Number),
    /// Any `u64`, which no slider can hold. Its owner edits it.
    Seed,
    /// Least and most.
    Range([&'a mut dyn Number; 2]),
    /// Across and down.
    Pair([&'a mut dyn Number; 2]),
    Text(&'a mut String),
    Glyph(&'a mut Glyph),
    Colour(&'a mut Colour),
    Rows(&'a mut Rows),
    Properties(&'a mut Properties),
    Choice(&'a mut dyn Choice),
    Record(Vec<Field<'a>>),
    List(&'a mut dyn List),
    Optional(&'a mut dyn Optional),
}

pub trait Param {
    fn slot(&mut self) -> Slot<'_>;
}

/// A parameter that can also be read from and written as RON text.
pub trait Value: Param {
    fn to_ron(&self) -> String;
    fn read_ron(&mut self, text: &str) -> Result<(), ron::error::SpannedError>;

    /// The named parts of a record, or of the variant that a choice holds.
    fn fields(&mut self) -> Vec<Field<'_>> {
        match self.slot() {
            Slot::Record(fields) => fields,
            Slot::Choice(choice) => choice.payload().map(Value::fields).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

impl<T: Param + Serialize + DeserializeOwned> Value for T {
    fn to_ron(&self) -> String {
        ron_text::write(self)
    }

    fn read_ron(&mut self, text: &str) -> Result<(), ron::error::SpannedError> {
        *self = ron_text::read(text)?;
        Ok(())
    }
}

/// The description that a record was declared with.
pub trait About {
    const ABOUT: &'static str;
}

pub struct Field<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub hint: Hint,
    pub value: &'a mut dyn Value,
}

pub trait Number {
    fn get(&self) -> f64;
    fn set(&mut self, value: f64);
    fn is_whole(&self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Variant {
    pub name: &'static str,
    pub help: &'static str,
}

pub trait Choice {
    fn variants(&self) -> &'static [Variant];
    fn chosen(&self) -> usize;
    /// Switches to a variant, with its default payload.
    fn choose(&mut self, index: usize);
    fn payload(&mut self) -> Option<&mut dyn Value>;

    fn variant(&self) -> Variant {
        self.variants()[self.chosen()]
    }
}

pub trait List {
    fn items(&mut self) -> Vec<&mut dyn Value>;
    fn push_default(&mut self);
    fn remove(&mut self, index: usize);
    fn swap(&mut self, a: usize, b: usize);
}

pub trait Optional {
    fn inner(&mut self) -> Option<&mut dyn Value>;
    fn set_present(&mut self, present: bool);
}

macro_rules! numbers {
    ($($ty:ty: $whole:literal),*) => {$(
        impl Number for $ty {
            fn get(&self) -> f64 {
                f64::from(*self)
            }
            fn set(&mut self, value: f64) {
                *self = if $whole { value.round() } else { value } as $ty;
            }
            fn is_whole(&self) -> bool {
                $whole
            }
        }
        impl Param for $ty {
            fn slot(&mut self) -> Slot<'_> {
                Slot::Number(self)
            }
        }
    )*};
}
numbers!(u32: true, i32: true, f32: false);

macro_rules! leaves {
    ($($ty:ty => $slot:ident),*) => {$(
        impl Param for $ty {
            fn slot(&mut self) -> Slot<'_> {
                Slot::$slot(self)
            }
        }
    )*};
}
leaves!(
    bool => Flag, String => Text, Glyph => Glyph, Colour => Colour, Rows => Rows,
    Properties => Properties
);

impl Param for u64 {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Seed
    }
}

impl<T: Number> Param for Span<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Range([&mut self.0, &mut self.1])
    }
}

impl<T: Number> Param for (T, T) {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Pair([&mut self.0, &mut self.1])
    }
}

impl<T: Value + Default> Param for Vec<T> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}

impl<T: Value + Default> List for Vec<T> {
    fn items(&mut self) -> Vec<&mut dyn Value> {
        self.iter_mut().map(|item| item as &mut dyn Value).collect()
    }

    fn push_default(&mut self) {
        self.push(T::default());
    }

    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.as_mut_slice().swap(a, b);
    }
}

impl<T: Value + Default> Param for Option<T> {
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
