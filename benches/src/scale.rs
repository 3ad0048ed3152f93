//! The largest level, batches, and stopping.

use std::time::Duration;

use levelloom::{
    Project,
    bench::{self, LastPass},
};

use crate::{
    growth,
    meter::{Meter, Target, milliseconds, once, peak},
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
    let ((_, history), recorded) = once(|| bench::record(&project));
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
    let [one, two] = [1, 2].map(|jobs| {
        meter.time(&format!("a batch on {jobs}"), |_| {
            bench::generate_batch(&crypt, 200, jobs).unwrap()
        })
    });
    meter.note(
        "a batch on two cores",
        one / two,
        Target::AtLeast(1.7),
        &format!("{} a level on one", milliseconds(one / 200.0)),
    );

    let mut slowest = (Duration::ZERO, "");
    for (name, example) in growth::examples(2048) {
        let pass = LastPass::of(&example);
        let delays =
            (0..9).map_while(|doubling| pass.time_to_stop(Duration::from_millis(1 << doubling)));
        slowest = slowest.max((delays.max().unwrap_or_default(), name));
    }
    let (delay, name) = (slowest.0.as_secs_f64(), slowest.1);
    meter.note(
        "cancelling at 2048x2048, in frames",
        delay / FRAME,
        Target::AtMost(3.0),
        &format!("the slowest is {name}"),
    );
}
