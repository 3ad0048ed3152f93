//! What a designer draws for the passes to build: rooms, templates, chunks and furniture. See docs/flows.md.
//!
//! A [`Prefab`] is the data, and a [`GlyphGrid`] is its glyphs with their meanings, which can be rolled. For a
//! room, a [`Blueprint`] adds its outer wall and its door sites, and a [`Stock`] holds blueprints in all their
//! orientations and builds one where a pass has found a place for it. In a side view, a [`Demand`] says how a room must be
//! crossed, and the stock offers only the door sites that allow it.

mod barriers;
mod blueprint;
mod build;
mod crossing;
mod data;
mod demand;
mod figure;
mod frontage;
mod furniture;
mod generated;
mod legend;
mod lookup;
mod passages;
mod porch;
mod preview;
mod records;
mod roll;
mod shapes;
mod source;
mod spawn_point;
mod stock;
mod substitution;
#[cfg(test)]
mod tests;
mod wide_body;

pub use barriers::generated_barriers;
pub use blueprint::{Blueprint, RoomPart};
pub use build::BuiltRoom;
pub use crossing::Traveller;
pub use data::{Prefab, PrefabKind, Stand};
pub use demand::{Demand, DoorUse};
pub use figure::GlyphGrid;
pub use frontage::Frontage;
pub use furniture::{FurnitureGroup, RolledGroup};
pub use generated::{door_size, generated_prefabs};
pub use legend::{CellSpec, CellSpecs, GlyphLegend, spawn_point_problem};
pub use lookup::{Home, HomedPrefab, TEMPLATES_TEXT};
pub use passages::Passages;
pub use porch::ladder_of;
pub use preview::PrefabPreview;
pub use records::Records;
pub use roll::{Dice, Occupant, Rolled, map_like, mirrored_tiles};
pub use spawn_point::{Spawn, SpawnPoint};
pub use stock::Stock;
