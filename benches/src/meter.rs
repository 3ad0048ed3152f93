//! Takes times and peaks of memory, and keeps the table of results.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{Criterion, SamplingMode};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// It is only reported.
    None,
}

pub struct Meter {
    criterion: Criterion,
    lines: Vec<String>,
    missed: usize,
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn milliseconds(seconds: f64) -> String {
    format!("{:.2} ms", seconds * 1000.0)
}

/// The most bytes that some work holds at once, beyond those held before.
pub fn peak<T>(work: impl FnOnce() -> T) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    black_box(work());
    HEAP.peak_usage().saturating_sub(before) as f64
}

/// For work that takes too long to repeat.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

impl Meter {
    pub fn new() -> Self {
        let brief = Criterion::default().sample_size(10).nresamples(1001).without_plots();
        let criterion = brief
            .warm_up_time(Duration::from_millis(30))
            .measurement_time(Duration::from_millis(200));
        Self { criterion, lines: Vec::new(), missed: 0 }
    }

    /// The median of criterion's samples, in seconds. `work` gets a number that counts up.
    pub fn time<T>(&mut self, name: &str, mut work: impl FnMut(u64) -> T) -> f64 {
        let (mut samples, mut runs) = (Vec::new(), 0..);
        let mut group = self.criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).bench_function("time", |bencher| {
            bencher.iter_custom(|count| {
                let began = Instant::now();
                runs.by_ref().take(count as usize).for_each(|run| drop(black_box(work(run))));
                samples.push(began.elapsed().as_secs_f64() / count as f64);
                began.elapsed()
            });
        });
        group.finish();
        median(samples.split_off(samples.len() - 10))
    }

    pub fn heading(&mut self, name: &str) {
        self.lines.push(format!("\n{name:<44}{:>9}  target", "ratio"));
    }

    pub fn note(&mut self, what: &str, ratio: f64, target: Target, detail: &str) {
        let (wanted, holds) = match target {
            Target::AtLeast(least) => (format!("≥ {least}"), ratio >= least),
            Target::AtMost(most) => (format!("≤ {most}"), ratio <= most),
            Target::None => (String::new(), true),
        };
        self.missed += usize::from(!holds);
        self.lines.push(format!(
            "{what:<44}{ratio:>9.2}  {wanted:<7}{:<8}{detail}",
            if holds { "" } else { "MISSED" }
        ));
    }

    pub fn print(&self) {
        println!("{}\n\ntargets missed: {}", self.lines.join("\n"), self.missed);
    }
}
