//! What a level is made of, and the recorder through which every change to it goes.

mod art;
mod edit;
mod entity;
mod id;
mod map;
mod moves;
mod note;
mod recorder;
#[cfg(test)]
pub mod sketch;
mod tile;
mod track;
mod workspace;

pub use art::{Art, EntitySprite, Picture, TileSprite, WallSprite};
pub use entity::{Entity, EntityKind, Icon, MapElement};
pub use id::{ElementId, EntityId, PerElement, PerEntity, PerRegion, RegionId};
pub use map::{Area, AreaId, Disc, Map, Protection, RegionKind};
pub use moves::{Jump, Moves};
pub use note::{Fitness, Note, RoleReport, Tone};
pub use recorder::Recorder;
pub use tile::{Palette, Pattern, Tile, TileId, TileSet};
pub use track::Track;
pub use workspace::Workspace;
