//! Procedural levels on square and hex grids, proved solvable.
//!
//! Design a [`Project`] in the workbench, then generate its levels while your game runs. With
//! `default-features = false` this links no GUI crate. [`Project::from_bundle`] needs no files, and
//! a [`CustomPass`] adds a step of your own.
//!
//! ```
//! use levelloom::{EntityKind, Project};
//!
//! let mut project = Project::sample("crypt")?;
//! project.set_seed(42);
//! let level = project.generate()?;
//!
//! assert!(level.is_solvable());
//! let start = level.entities().iter().find(|entity| entity.kind() == EntityKind::Start).unwrap();
//! let (x, y) = start.position();
//! assert!(level.tile(x, y).unwrap().is_walkable());
//! # Ok::<(), levelloom::Error>(())
//! ```

// Only the closing of the console on Windows needs unsafe code.
#![deny(unsafe_code)]
// Some of the core serves only the workbench. The default build still finds what nothing uses.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

// Each module may use only those before it; see docs/architecture.md.
mod error;

mod escape;

mod files;

mod progress;

mod sort;

mod work;

mod params;

mod random;

mod grid;

mod arrangement;

mod level;

mod progression;

mod analysis;

mod art;

mod import;

mod rules;

mod passes;

mod project;

mod engine;

mod playtest;

mod tiling;

mod render;

mod export;

mod survey;

mod reference;

#[cfg(feature = "app")]
mod app;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "probes")]
pub mod probes;

pub use analysis::{Rect, Region};
pub use art::{Sheet, Sprite};
#[cfg(feature = "cli")]
pub use cli::run_program;
pub use engine::{
    CancelToken, Element, Frame, GenerateOptions, Level, RouteAction, RoutePoint, RouteStep,
};
pub use error::{Error, ErrorKind};
pub use export::ExportedFile;
use files::{Files, Folder};
pub use grid::GridKind;
pub use import::godot_text::Section as GodotSection;
pub use level::{
    Ability, Body, Entity, EntityKind, Facing, Physics, PlacedPrefab, RegionKind, Slope, Tile,
};
pub use params::Property;
pub use passes::{
    CustomPass, PassContext, PassInfo, PlannedLevel, PlannedLink, WorldPlan, register_pass,
};
pub use progress::catch_bug;
pub use progression::{Input as RouteInput, Verdict};
pub use project::Project;
pub use tiling::{TileLayer, TileMap};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct GamesPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/worlds.md")]
struct WorldsPage;
