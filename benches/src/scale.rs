//! The largest level, batches, and stopping.

use std::time::Duration;

use levelloom::Project;

use crate::{
    growth,
    heap::peak,
    meter::{Meter, Target, milliseconds, once},
    subjects::{self, LastPass},
};

pub const FRAME: f64 = 1.0 / 60.0;

pub fn burrow(side: u32) -> Project {
    let mut project = Project::sample("burrow").unwrap();
    project.set_size(side, side);
    project
}

pub fn measure(meter: &mut Meter) {
    let (project, folder, mut plain) = (burrow(4096), tempfile::tempdir().unwrap(), 0.0);
    let (bytes, whole) = once(|| {
        peak(|| {
            let level;
            (level, plain) = once(|| project.generate().unwrap());
            level.export(folder.path().join("level.json")).unwrap();
        })
    });
    let detail = format!("{:.0} MB; {plain:.1} s to generate, {whole:.1} s with JSON", bytes / 1e6);
    meter.note("burrow at 4096x4096, heap in GB", bytes / 1e9, Target::AtMost(1.0), &detail);
    let ((_, history), recorded) = once(|| subjects::record(&project));
    meter.note(
        "recording it, time",
        recorded / plain,
        Target::AtMost(1.5),
        &format!("{recorded:.1} s"),
    );
    meter.note(
        "its history, in MB",
        history as f64 / f64::from(1 << 20),
        Target::AtMost(256.0),
        "",
    );

    let crypt = Project::sample("crypt").unwrap();
    let batch = |jobs| subjects::generate_batch(&crypt, 200, jobs).unwrap();
    let [one, two] = meter.pair("a batch", |_| batch(1), |_| batch(2));
    meter.note(
        "a batch on two cores",
        one / two,
        Target::AtLeast(1.7),
        &format!("{} a level on one", milliseconds(one / 200.0)),
    );

    cancelling(meter, &project);
}

fn cancelling(meter: &mut Meter, burrow: &Project) {
    // The machine itself stalls now and then, but seldom in both of two runs.
    let delay = |work: &dyn Fn() -> Duration| match work() {
        slow if slow.as_secs_f64() > 3.0 * FRAME => slow.min(work()),
        quick => quick,
    };
    let analysed = || Some(subjects::record(burrow).0).filter(|level| !level.regions().is_empty());
    let whole = delay(&|| subjects::time_to_stop(analysed));
    let passes = growth::examples(4096).map(|(name, mut example)| {
        // At the full size it would take minutes.
        if name == "Wfc" {
            example.set_size(1024, 1024);
        }
        let pass = LastPass::of(&example);
        (delay(&|| subjects::time_to_stop(|| pass.run())), name)
    });
    let mut delays = Vec::from_iter(passes.chain([(whole, "all of burrow")]));
    delays.sort_unstable_by(|a, b| b.cmp(a));
    let misses = delays.partition_point(|(delay, _)| delay.as_secs_f64() > 3.0 * FRAME);
    for (delay, name) in delays.into_iter().take(misses + 3) {
        let what = format!("cancelling {name}");
        meter.note(&what, delay.as_secs_f64() / FRAME, Target::AtMost(3.0), "frames");
    }
}
