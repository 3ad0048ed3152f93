//! The macros that declare parameters.

/// Declares a record: each field once, with its help, type, default and [`Hint`](super::Hint).
///
/// A `struct` is written with field names in RON, and saved without the fields that hold their
/// default, unless they are marked `always`. A `tuple` is written by position, and may end with an
/// `Option` that is marked `optional`, and is then left out if it is `None`.
macro_rules! params {
    (
        $(#[doc = $about:literal])+
        $vis:vis $form:ident $name:ident {$(
            $(#[doc = $help:literal])+
            $([$always:ident])?
            $field:ident: $ty:ty = $default:expr $(=> $($method:ident($($arg:expr),*)).+)?,
        )*}
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name { $($(#[doc = $help])+ pub(crate) $field: $ty),* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::params::About for $name {
            const ABOUT: &'static str = concat!($($about),+).trim_ascii();
        }

        impl $crate::params::Value for $name {
            fn slot(&mut self) -> $crate::params::Slot<'_> {
                $crate::params::Slot::Record(self)
            }
        }

        impl $crate::params::Record for $name {
            fn form(&self) -> $crate::params::RecordForm {
                $crate::params::params!(@$form $name)
            }

            fn declared_fields(&mut self) -> Vec<$crate::params::Field<'_>> {
                vec![$($crate::params::Field {
                    name: stringify!($field),
                    help: concat!($($help),+).trim_ascii(),
                    hint: $crate::params::Hint::default() $($(.$method($($arg),*))+)?,
                    value: &mut self.$field,
                }),*]
            }

            fn reset(&mut self) {
                *self = Self::default();
            }

            fn saved_fields(&self) -> Vec<bool> {
                $crate::params::params!(@saved $form self $($field [$($always)?])*)
            }
        }

        $crate::params::serialize_through_slot!($name);
    };

    (@struct $name:ident) => { $crate::params::RecordForm::Struct(stringify!($name)) };
    (@tuple $name:ident) => { $crate::params::RecordForm::Tuple };

    (@saved struct $record:ident $($field:ident [$($always:ident)?])+) => {{
        let default = Self::default();
        vec![$($crate::params::params!(@always $($always)?) || $record.$field != default.$field),+]
    }};
    (@saved $form:ident $record:ident $($field:ident [$($optional:ident)?])*) => {
        vec![$($crate::params::params!(@given $record $field $($optional)?)),*]
    };
    (@given $record:ident $field:ident optional) => { $record.$field.is_some() };
    (@given $record:ident $field:ident) => { true };

    (@always $marked:ident) => { true };
    (@always) => { false };
}
pub(crate) use params;

/// Declares an enum whose variants are plain, or hold one record. The first is the default.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        $vis:vis enum $name:ident {$(
            $(#[doc = $help:literal])*
            $variant:ident $(($payload:ty))?,
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        $vis enum $name { $($(#[doc = $help])* $variant $(($payload))?),+ }

        impl $name {
            const MAKERS: &[fn() -> Self] = &[$(|| Self::$variant $((<$payload>::default()))?),+];

            /// Every variant, with its default payload.
            #[allow(dead_code, reason = "most enums never need to be listed")]
            pub(crate) fn all() -> impl Iterator<Item = Self> {
                Self::MAKERS.iter().map(|make| make())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::MAKERS[0]()
            }
        }

        impl $crate::params::Value for $name {
            fn slot(&mut self) -> $crate::params::Slot<'_> {
                $crate::params::Slot::Choice(self)
            }
        }

        impl $crate::params::Choice for $name {
            fn type_name(&self) -> &'static str {
                stringify!($name)
            }

            fn variants(&self) -> &'static [$crate::params::Variant] {
                const VARIANTS: &[$crate::params::Variant] = &[$($crate::params::Variant {
                    name: stringify!($variant),
                    help: $crate::params::choice!(@help [$($help)*] $($payload)?),
                }),+];
                VARIANTS
            }

            fn chosen(&self) -> usize {
                enum Position { $($variant),+ }
                (match self { $(Self::$variant { .. } => Position::$variant),+ }) as usize
            }

            fn choose(&mut self, index: usize) {
                *self = Self::MAKERS[index]();
            }

            fn payload(&mut self) -> Option<&mut dyn $crate::params::Record> {
                $($(if let Self::$variant(payload) = self {
                    return Some::<&mut $payload>(payload).map(|payload| payload as _);
                })?)+
                None
            }
        }

        $crate::params::serialize_through_slot!($name);
    };

    (@help [] $payload:ty) => { <$payload as $crate::params::About>::ABOUT };
    (@help [$($help:literal)+] $($payload:ty)?) => { concat!($($help),+).trim_ascii() };
}
pub(crate) use choice;

/// Implements `Serialize` by walking the type's [`Slot`](super::Slot). A derived one would be
/// compiled anew for each of the many declared types, and this walk only once for each format.
macro_rules! serialize_through_slot {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::params::write::value(&mut self.clone(), serializer)
            }
        }
    };
}
pub(crate) use serialize_through_slot;
