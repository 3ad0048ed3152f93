//! Takes times, and keeps the table of results.

use std::{
    hint::black_box,
    ops::RangeFrom,
    time::{Duration, Instant},
};

use criterion::{Criterion, SamplingMode};

/// Two sides take turns up to this many times, while that has not taken longer than this.
const ROUNDS: (usize, Duration) = (5, Duration::from_secs(2));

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

/// For work that takes too long to repeat.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

impl Meter {
    pub fn new() -> Self {
        let brief = Criterion::default().sample_size(10).nresamples(1001).without_plots();
        let criterion = brief
            .warm_up_time(Duration::from_millis(10))
            .measurement_time(Duration::from_millis(40));
        Self { criterion, lines: Vec::new(), missed: 0 }
    }

    /// The seconds that two pieces of work take, in the round with the median ratio. Short turns
    /// let a machine whose speed drifts treat both alike. Each gets a number that counts up.
    pub fn pair<A, B>(
        &mut self,
        name: &str,
        mut first: impl FnMut(u64) -> A,
        mut second: impl FnMut(u64) -> B,
    ) -> [f64; 2] {
        let (began, mut rounds, mut runs) = (Instant::now(), Vec::new(), [0.., 0..]);
        while rounds.len() % 2 == 0 || (rounds.len() < ROUNDS.0 && began.elapsed() < ROUNDS.1) {
            let name = |side| format!("{name}, round {}, side {side}", rounds.len());
            let first = self.time(&name(1), &mut runs[0], &mut first);
            rounds.push([first, self.time(&name(2), &mut runs[1], &mut second)]);
        }
        rounds.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        rounds[rounds.len() / 2]
    }

    /// The median of criterion's samples.
    fn time<T>(
        &mut self,
        name: &str,
        runs: &mut RangeFrom<u64>,
        mut work: impl FnMut(u64) -> T,
    ) -> f64 {
        let mut samples = Vec::new();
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
