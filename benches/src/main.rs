//! Measures each target of docs/performance.md, and prints each ratio beside it.
//!
//! `cargo run --release -p benchmarks` runs all. Name any of [`PARTS`] after `--` to run only those.

mod cliffs;
mod features;
mod floors;
mod flows;
mod growth;
mod heap;
mod limits;
mod meter;
mod peers;
mod proof;
mod scale;
mod stacks;
#[cfg(feature = "window")]
mod window;
mod worlds;

use levelloom::{Project, probes::subjects};
use meter::Meter;

type Part = (&'static str, fn(&mut Meter));

const PARTS: &[Part] = &[
    ("peers", peers::measure),
    ("growth", growth::measure),
    ("proof", proof::measure),
    ("flows", flows::measure),
    ("cliffs", cliffs::measure),
    ("stacks", stacks::measure),
    ("features", features::measure),
    ("floors", floors::measure),
    ("worlds", worlds::measure),
    ("scale", scale::measure),
    ("limits", limits::measure),
    #[cfg(feature = "window")]
    ("window", window::measure),
];

fn main() {
    // Projects name their files from the top of the repository.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let mut meter = Meter::new();
    for (name, measure) in
        PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        meter.heading(name);
        measure(&mut meter);
    }
    meter.print();
}

/// Passes are written as in a project, with `|` between them.
fn project(size: (u32, u32), passes: &str) -> Project {
    project_with(size, passes, "")
}

/// Like [`project`], with further `settings` of the project, written as in its file.
fn project_with(size: (u32, u32), passes: &str, settings: &str) -> Project {
    let passes: String = passes.split(" | ").map(|pass| format!("(pass: {pass}),")).collect();
    Project::from_ron(&format!("Project(size: {size:?}, passes: [{passes}], {settings})")).unwrap()
}
