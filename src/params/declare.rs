//! The macros that declare parameters.

/// Declares a record: each field once, with its help, type, default and [`Hint`](super::Hint).
///
/// A `struct` is written with field names in RON, and saved without the fields that hold their
/// default, unless they are marked `always`. A `tuple` is written by position.
macro_rules! params {
    (
        $(#[doc = $about:literal])+
        $vis:vis $form:ident $name:ident {$(
            $(#[doc = $help:literal])+
            $([$always:ident])?
            $field:ident: $ty:ty = $default:expr $(=> $($method:ident($($arg:expr),*)).+)?,
        )*}
    ) => {
        $crate::params::params!(@$form $(#[doc = $about])+ $vis $name {
            $($(#[doc = $help])+ $field: $ty, [$($always)?])*
        });

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::params::About for $name {
            const ABOUT: &'static str = concat!($($about),+).trim_ascii();
        }

        impl $crate::params::Param for $name {
            fn slot(&mut self) -> $crate::params::Slot<'_> {
                $crate::params::Slot::Record(vec![$($crate::params::Field {
                    name: stringify!($field),
                    help: concat!($($help),+).trim_ascii(),
                    hint: $crate::params::Hint::default() $($(.$method($($arg),*))+)?,
                    value: &mut self.$field,
                }),*])
            }
        }
    };

    (@struct $(#[$about:meta])+ $vis:vis $name:ident {
        $($(#[$help:meta])+ $field:ident: $ty:ty, [$($always:ident)?])*
    }) => {
        $(#[$about])+
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $vis struct $name { $($(#[$help])+ #[doc(hidden)] pub $field: $ty),* }

        impl serde::Serialize for $name {
            #[allow(unused_mut, unused_variables, reason = "a record may have no fields")]
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let default = Self::default();
                let mut record = serializer.serialize_struct(stringify!($name), 0)?;
                $(if $crate::params::params!(@always $($always)?) || self.$field != default.$field {
                    record.serialize_field(stringify!($field), &self.$field)?;
                })*
                record.end()
            }
        }
    };

    (@tuple $(#[$about:meta])+ $vis:vis $name:ident {
        $($(#[$help:meta])+ $field:ident: $ty:ty, [])*
    }) => {
        $(#[$about])+
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name { $($(#[$help])+ #[doc(hidden)] pub $field: $ty),* }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ($(&self.$field,)*).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let ($($field,)*) = serde::Deserialize::deserialize(input)?;
                Ok(Self { $($field),* })
            }
        }
    };

    (@always always) => { true };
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
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $vis enum $name { $($(#[doc = $help])* $variant $(($payload))?),+ }

        impl $name {
            /// Every variant, with its default payload.
            #[doc(hidden)]
            pub fn all() -> impl Iterator<Item = Self> {
                let makers: &[fn() -> Self] = &[$(|| Self::$variant $((<$payload>::default()))?),+];
                makers.iter().map(|make| make())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::all().next().expect("a choice has a variant")
            }
        }

        impl $crate::params::Param for $name {
            fn slot(&mut self) -> $crate::params::Slot<'_> {
                $crate::params::Slot::Choice(self)
            }
        }

        impl $crate::params::Choice for $name {
            fn variants(&self) -> &'static [$crate::params::Variant] {
                const VARIANTS: &[$crate::params::Variant] = &[$($crate::params::Variant {
                    name: stringify!($variant),
                    help: $crate::params::choice!(@help [$($help)*] $($payload)?),
                }),+];
                VARIANTS
            }

            fn chosen(&self) -> usize {
                let matches = [$(matches!(self, Self::$variant { .. })),+];
                matches.iter().position(|&is| is).unwrap_or_default()
            }

            fn choose(&mut self, index: usize) {
                *self = Self::all().nth(index).unwrap_or_default();
            }

            fn payload(&mut self) -> Option<&mut dyn $crate::params::Value> {
                $($(if let Self::$variant(payload) = self {
                    return Some::<&mut $payload>(payload).map(|payload| payload as _);
                })?)+
                None
            }
        }
    };

    (@help [] $payload:ty) => { <$payload as $crate::params::About>::ABOUT };
    (@help [$($help:literal)+] $($payload:ty)?) => { concat!($($help),+).trim_ascii() };
}
pub(crate) use choice;
