//! How soon a project past a limit is refused, and how the memory budget compares with real use.

#[path = "../../tests/integration/cli/oversized.rs"]
mod oversized;

use std::fs;

use levelloom::Project;

use crate::{
    heap::peak,
    meter::{Meter, Target, once},
    subjects,
};

pub fn measure(meter: &mut Meter) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    oversized::files().into_iter().for_each(|(name, bytes)| fs::write(path(name), bytes).unwrap());
    let refusals = oversized::projects().into_iter().map(|(project, _, expected)| {
        fs::write(path("my.ron"), project).unwrap();
        let (result, seconds) =
            once(|| subjects::export(&Project::load(path("my.ron"))?.generate()?, &path("a.png")));
        assert!(result.unwrap_err().to_string().contains(expected));
        (seconds, expected)
    });
    let (seconds, message) = refusals.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    meter.note("the slowest refusal, in seconds", seconds, Target::AtMost(1.0), message);

    for name in subjects::sample_names() {
        let mut project = Project::sample(name).unwrap();
        project.set_size(1024, 1024);
        let bytes = peak(|| project.generate().map(|level| level.regions().len()));
        meter.note(
            &format!("{name} at 1024x1024, heap over estimate"),
            bytes / crate::subjects::bytes_needed(&project) as f64,
            Target::AtMost(1.0),
            &format!("{:.0} MB", bytes / 1e6),
        );
    }
}
