//! The numbers by which a level's parts refer to each other. Each kind is a type of its own, and
//! indexes only lists of its kind. The public API and the exports give them as plain numbers.

use typed_index_collections::TiVec;

macro_rules! ids {
    ($($(#[$about:meta])+ $name:ident,)+) => {$(
        $(#[$about])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, bytemuck::TransparentWrapper)]
        #[serde(transparent)]
        #[repr(transparent)]
        pub struct $name(usize);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0
            }
        }

        impl From<usize> for $name {
            #[inline]
            fn from(index: usize) -> Self {
                Self(index)
            }
        }

        impl From<$name> for usize {
            #[inline]
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}

ids! {
    /// An entity's index in its level's list.
    EntityId,
    /// A Map Element's index in its level's list.
    ElementId,
    /// A region's index in its level's list. Rooms come first, in the order that they were made.
    RegionId,
}

/// A list with a value for each entity.
pub type PerEntity<T> = TiVec<EntityId, T>;
/// A list with a value for each Map Element.
pub type PerElement<T> = TiVec<ElementId, T>;
/// A list with a value for each region, or for each room.
pub type PerRegion<T> = TiVec<RegionId, T>;
