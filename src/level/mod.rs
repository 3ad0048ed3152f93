//! What a level is made of, and the recorder through which every change to it goes.

mod edit;
mod entity;
mod facing;
mod footprint;
mod icon;
mod id;
mod kind;
mod map;
mod moves;
mod note;
pub mod pairs;
mod palette;
mod placed_prefab;
mod plan;
mod recorder;
mod role;
mod role_choice;
#[cfg(test)]
pub mod sketch;
mod tile;
mod tile_set;
mod track;
pub mod wiring;
mod workspace;

pub use entity::{Entity, Group, MapElement};
pub use facing::Facing;
pub use footprint::Footprint;
pub use icon::Icon;
pub use id::{ElementId, EntityId, PerElement, PerEntity, PerRegion, RegionId};
pub use kind::EntityKind;
pub use map::{Area, AreaId, Disc, Map, Protection, RegionKind};
pub use moves::{Diagonals, Heading, Jump, Moves};
pub use note::{Fitness, Note, RoleReport, Tone};
pub use palette::Palette;
pub use placed_prefab::PlacedPrefab;
pub use plan::{Highlight, LinkDoor, Plan, PlanLink, PlanRoom};
pub use recorder::Recorder;
pub use role::{DEFAULT_CHANNEL, DEFAULT_POOL, Role, RoleName, Tie};
pub(crate) use role_choice::role_choice;
pub use tile::{Pattern, Tile};
pub use tile_set::{TileId, TileSet};
pub use track::Track;
pub use workspace::Workspace;
