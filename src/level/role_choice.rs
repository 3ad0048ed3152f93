//! Parameters whose value is a role, or one of a few other things.

use super::Role;
use crate::params::Variant;

/// Declares an enum of some plain variants and `Entity(Role)`. A project writes the roles that are
/// `offered` as if they were variants too, such as `Lock`. The first variant is the default.
macro_rules! role_choice {
    (
        $(#[doc = $about:literal])+
        pub enum $name:ident { $($(#[doc = $help:literal])+ $variant:ident,)+ }
        offered: $offered:expr
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[doc = $help])+ $variant,)+ Entity($crate::level::Role) }

        impl $name {
            pub fn all() -> impl Iterator<Item = Self> {
                let roles = $crate::level::Role::ALL.iter().copied();
                let offered = roles.filter(|&role| $offered(role).is_some());
                [$(Self::$variant),+].into_iter().chain(offered.map(Self::Entity))
            }

            pub fn role(self) -> Option<$crate::level::Role> {
                if let Self::Entity(role) = self { Some(role) } else { None }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$variant),+][0]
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
                use $crate::params::Variant;
                static VARIANTS: std::sync::OnceLock<Vec<Variant>> = std::sync::OnceLock::new();
                VARIANTS.get_or_init(|| {
                    let own = [$(Variant {
                        name: stringify!($variant),
                        help: concat!($($help),+).trim_ascii(),
                    }),+];
                    let roles = $crate::level::Role::ALL.iter().copied().filter_map($offered);
                    own.into_iter().chain(roles).collect()
                })
            }

            fn chosen(&self) -> usize {
                Self::all().position(|other| other == *self).expect("the role is one on offer")
            }

            fn choose(&mut self, index: usize) {
                *self = Self::all().nth(index).unwrap_or_default();
            }

            fn payload(&mut self) -> Option<&mut dyn $crate::params::Record> {
                None
            }
        }
    };
}
pub(crate) use role_choice;

impl From<Role> for Variant {
    fn from(role: Role) -> Self {
        Self { name: role.variant(), help: role.help() }
    }
}
