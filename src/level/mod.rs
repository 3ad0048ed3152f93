//! What a level is made of, and the recorder through which every change to it goes.

mod edit;
mod entity;
mod facing;
mod icon;
mod id;
mod kind;
mod map;
mod moves;
mod note;
pub mod pairs;
mod placed_prefab;
mod plan;
mod recorder;
#[cfg(test)]
pub mod sketch;
mod tile;
mod track;
pub mod wiring;
mod workspace;

pub use entity::{DEFAULT_CHANNEL, DEFAULT_POOL, Entity, MapElement, SHORTCUT, Settings};
pub use facing::Facing;
pub use icon::Icon;
pub use id::{ElementId, EntityId, PerElement, PerEntity, PerRegion, RegionId};
pub use kind::EntityKind;
pub use map::{Area, AreaId, Disc, Map, Protection, RegionKind};
pub use moves::{Heading, Jump, Moves};
pub use note::{Fitness, Note, RoleReport, Tone};
pub use placed_prefab::PlacedPrefab;
pub use plan::{DoorKind, Highlight, Holding, Plan, PlanLink, PlanRoom};
pub use recorder::Recorder;
pub use tile::{Look, Palette, Pattern, Tile, TileId, TileSet};
pub use track::Track;
pub use workspace::Workspace;
