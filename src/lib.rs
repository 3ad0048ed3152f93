//! Procedural levels on square and hex grids, proved solvable.
//!
//! Design a [`Project`] in the workbench, then generate its levels while your game runs. With
//! `default-features = false` this links no GUI crate.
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

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "app"),
    allow(dead_code, unused_imports, reason = "parts of the core serve only the workbench")
)]

// Each module may use only those before it; see docs/architecture.md.
mod error;

mod files;

mod progress;

mod sort;

mod params;

mod random;

mod grid;

mod level;

mod analysis;

mod import;

mod rules;

mod passes;

mod project;

mod engine;

mod playtest;

mod render;

mod export;

mod survey;

#[cfg(feature = "app")]
mod app;

mod cli;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;

#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;

pub use analysis::Region;
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::Level;
pub use error::{Error, ErrorKind};
pub use grid::GridKind;
pub use level::{Entity, EntityKind, RegionKind, Tile};
pub use params::Property;
pub use project::Project;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/exports.md")]
struct ExportsPage;
