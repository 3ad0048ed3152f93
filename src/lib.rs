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

// Each module may use only those before it; see docs/architecture.md.
mod error;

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

pub use analysis::Region;
pub use engine::Level;
pub use error::{Error, ErrorKind};
pub use grid::GridKind;
pub use level::{Entity, EntityKind, RegionKind, Tile};
pub use params::Property;
pub use progression::Verdict;
pub use project::Project;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/exports.md")]
struct ExportsPage;
