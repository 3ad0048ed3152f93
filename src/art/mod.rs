//! A designer's art: the tileset that a project names, and how its parts stand for the level's.

mod check;
pub mod godot;
mod layout;
pub mod ldtk;
mod level_art;
mod settings;
mod sheet;
mod sprite;
mod terrain;
mod tileset;
mod walls;

pub use layout::SheetLayout;
pub use level_art::LevelArt;
pub use settings::{
    Art, Decoration, EntityClass, EntitySprite, LaidOutTile, Spot, TerrainMatch, TileSprite,
    WallSprite,
};
pub use sheet::{Picture, Sheet};
pub use sprite::{Sprite, SpriteOrientation};
pub use terrain::{NO_TERRAIN, TerrainId, TerrainMode, TerrainPiece, TerrainSet, TerrainsAround};
pub use tileset::{
    ClassedSprite, DUNGEON_TILESET, ExternalTileset, SIDE_TILESET, TiledTileset, TilesetOrigin,
    built_in_tileset,
};
pub use walls::{blob_mask, wall_masks};
