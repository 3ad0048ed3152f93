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

#![forbid(unsafe_code)]

// The program's source names this crate from outside.
#[cfg(feature = "program")]
extern crate self as levelloom;

// Each module may use only those before it; see docs/architecture.md.
mod error;

mod escape;

mod files;

mod progress;

mod sort;

mod params;

mod random;

mod grid;

mod arrangement;

mod art;

mod level;

mod progression;

mod analysis;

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

// The binary compiles these two itself, so that an edit to a panel does not rebuild the core.
#[cfg(feature = "program")]
#[doc(hidden)]
#[path = "bin/levelloom/app/mod.rs"]
pub mod app;

#[cfg(feature = "program")]
#[path = "bin/levelloom/cli/mod.rs"]
mod cli;

/// Runs the `levelloom` program with the passes that have been [registered](register_pass). It needs
/// the `program` feature.
///
/// The arguments are those of its command line, without the program's name. None, or just a project,
/// opens the workbench, and the call returns when that is closed. Call it from `main`: it takes over
/// Ctrl+C, and `--help` or a usage error ends the process.
#[cfg(feature = "program")]
pub fn run_program(
    arguments: impl IntoIterator<Item = impl Into<std::ffi::OsString>>,
) -> std::process::ExitCode {
    let arguments = arguments.into_iter().map(Into::into);
    cli::main(std::iter::once("levelloom".into()).chain(arguments).collect(), || false)
}

/// The core's inner workings, for the `levelloom` program, the benchmarks and the fuzzers.
///
/// Nothing here is public API, and neither is a hidden field or method of a public type. Any
/// release may change them.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident),+) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )+};
    }
    expose!(
        error,
        files,
        progress,
        params,
        random,
        grid,
        art,
        level,
        progression,
        analysis,
        import,
        rules,
        passes,
        project,
        engine,
        playtest,
        tiling,
        render,
        export,
        survey,
        reference
    );
}

pub use analysis::{Rect, Region};
pub use art::{Sheet, Sprite};
pub use engine::{CancelToken, Element, Frame, GenerateOptions, Level, RouteAction, RouteStep};
pub use error::{Error, ErrorKind};
pub use export::ExportedFile;
use files::{Files, Folder};
pub use grid::GridKind;
pub use level::{Entity, EntityKind, Facing, PlacedPrefab, RegionKind, Tile};
pub use params::Property;
pub use passes::{CustomPass, PassContext, PassInfo, register_pass};
pub use progression::Verdict;
pub use project::Project;
pub use tiling::{TileLayer, TileMap};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct GamesPage;
