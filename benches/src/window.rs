//! The CPU side of the window, in frames of 60 Hz.

use std::time::Duration;

use levelloom::{Project, probes::window::Window};

use crate::{
    meter::{Meter, Target, median},
    scale::{FRAME, burrow},
    subjects,
};

fn frames(times: impl IntoIterator<Item = Duration>) -> Vec<f64> {
    times.into_iter().map(|time| time.as_secs_f64() / FRAME).collect()
}

/// The 95th percentile of the values.
fn percentile_95(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * 19 / 20 - 1]
}

/// The median of the seconds that some changes to the first pass take to show.
pub fn time_to_show_a_change(project: &Project, changes: u64) -> f64 {
    let mut window = Window::open(project);
    median((0..changes).map(|_| window.change_the_first_pass().as_secs_f64()).collect())
}

pub fn measure(meter: &mut Meter) {
    for name in subjects::sample_names() {
        let time = time_to_show_a_change(&Project::sample(name).unwrap(), 21) / FRAME;
        meter.note(
            &format!("a change to {name}"),
            time,
            match name {
                "ruins" => Target::None,
                "sanctum" | "descent" | "manor" => Target::AtMost(2.0),
                "grotto" | "vale" => Target::AtMost(3.0),
                _ => Target::AtMost(1.0),
            },
            "",
        );
    }
    let mut window = Window::open(&Project::sample("sanctum").unwrap());
    let time = median(frames((0..21).map(|_| window.reroll_a_wing())));
    meter.note("a reroll of one wing of sanctum", time, Target::AtMost(2.0), "");
    let [small, large] = [256, 4096].map(|side| {
        let mut window = Window::open(&burrow(side));
        let (count, is_idle) = (window.frame_count(), window.settle());
        let steps = frames((0..60).map(|step| window.go_to(count / 8 + step)));
        let jumps = frames((1..=40).map(|jump| window.go_to(jump * 7919 % count)));
        window.go_to(count);
        let zoom = frames(window.zoom_to(16.0));
        let near = frames(window.pan());
        window.zoom_to(3.0);
        let far = frames(window.pan());
        (
            [zoom, near, far, steps].map(percentile_95),
            jumps.into_iter().fold(0.0, f64::max),
            is_idle,
        )
    });
    for (index, name) in ["zoom", "pan up close", "pan from afar", "a step"].into_iter().enumerate()
    {
        meter.note(&format!("{name} at 4096x4096"), large.0[index], Target::AtMost(1.0), "");
        meter.note(
            &format!("{name}, against 256x256"),
            large.0[index] / small.0[index],
            Target::AtMost(2.0),
            "",
        );
    }
    meter.note("the slowest jump at 4096x4096", large.1, Target::AtMost(3.0), "");
    meter.note(
        "repaints that an idle window asks for",
        f64::from(u8::from(!(small.2 && large.2))),
        Target::AtMost(0.0),
        "",
    );
}
