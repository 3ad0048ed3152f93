//! A game's own pass: it sinks ponds into the largest rooms.
//!
//! ```sh
//! cargo run --example own_pass                     # prints a level
//! cargo run --example own_pass --features program  # steps through it in the workbench
//! ```

use std::{cmp::Reverse, process::ExitCode};

use levelloom::{CustomPass, PassContext, PassInfo, RegionKind};

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/own_pass.ron");

struct Ponds;

impl CustomPass for Ponds {
    fn info(&self) -> PassInfo {
        PassInfo::new("ponds", "Sinks a pond into each of the largest rooms.")
            .setting("count", 2)
            .setting("share", 0.3)
            .setting("tile", "water")
    }

    fn run(&self, cx: &mut PassContext) -> Result<(), String> {
        let mut rooms = cx.regions();
        rooms.retain(|(region, _)| region.kind() == RegionKind::Room);
        rooms.sort_by_key(|(_, cells)| Reverse(cells.len()));
        let count = usize::try_from(cx.whole("count")).map_err(|_| "`count` is negative")?;
        for (room, cells) in rooms.iter().take(count) {
            // A pond keeps off the walls. If it still cuts the way, the proof has the level tried again.
            let is_inner = |cx: &PassContext, (x, y): (u32, u32)| {
                cx.neighbours(x, y).all(|neighbour| cells.contains(&neighbour))
            };
            let size = (cells.len() as f64 * cx.number("share")) as usize;
            let (mut pond, mut shore) = (Vec::new(), vec![room.centre()]);
            while pond.len() < size && !shore.is_empty() {
                let (x, y) = shore.swap_remove(cx.random_below(shore.len() as u32) as usize);
                if is_inner(cx, (x, y)) && !pond.contains(&(x, y)) {
                    cx.set_tile(x, y, cx.text("tile"))?;
                    cx.frame(format_args!("The pond spreads to ({x}, {y})"));
                    pond.push((x, y));
                    shore.extend(cx.neighbours(x, y));
                }
            }
        }
        if rooms.len() < count {
            return Err(format!("there are only {} rooms for {count} ponds", rooms.len()));
        }
        Ok(())
    }
}

#[cfg(feature = "program")]
fn main() -> ExitCode {
    levelloom::register_pass(Ponds);
    // Any command works here too, such as `-- survey examples/own_pass.ron --seeds 0..100`.
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    levelloom::run_program(if arguments.is_empty() { vec![PROJECT.into()] } else { arguments })
}

#[cfg(not(feature = "program"))]
fn main() -> ExitCode {
    levelloom::register_pass(Ponds);
    match levelloom::Project::load(PROJECT).and_then(|project| project.generate()) {
        Ok(level) => {
            print!("{level}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn ponds_leave_every_seed_solvable() {
    levelloom::register_pass(Ponds);
    let mut project = levelloom::Project::load(PROJECT).unwrap();
    for seed in 0..20 {
        project.set_seed(seed);
        let level = project.generate().unwrap();
        assert!(level.is_solvable() && level.to_string().matches('~').count() > 20, "{level}");
    }
}
