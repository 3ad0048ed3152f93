//! A survey that runs in the background.

use std::{
    sync::{Arc, mpsc},
    thread,
};

use crate::{
    Error,
    engine::batch,
    params::words::capitalised,
    progress::{Progress, catch_bug},
    survey::{LevelRow, Survey, Tally},
};

/// How soon the window shows new rows, in seconds. More often would take a core from the work.
const REFRESH: f32 = 0.12;

struct RunningSurvey {
    rows: mpsc::Receiver<Result<LevelRow, String>>,
    progress: Arc<Progress>,
}

pub struct SurveyRun {
    pub survey: Survey,
    /// A number that distinguishes this run from earlier ones.
    pub number: u64,
    /// The rows measured so far, in the order of the series.
    pub rows: Vec<LevelRow>,
    pub tally: Tally,
    /// Why it has stopped, if a seed met a bug.
    pub bug: Option<String>,
    work: Option<RunningSurvey>,
}

impl SurveyRun {
    pub fn start(ctx: &egui::Context, survey: Survey, number: u64) -> Self {
        let mut run = Self {
            tally: Tally::new(&survey),
            survey,
            number,
            rows: Vec::new(),
            bug: None,
            work: None,
        };
        run.resume(ctx);
        run
    }

    pub fn resume(&mut self, ctx: &egui::Context) {
        let survey = self.survey.clone();
        self.measure_rest(ctx, move |index| survey.row(index));
    }

    fn measure_rest(
        &mut self,
        ctx: &egui::Context,
        row_of: impl Fn(u64) -> LevelRow + Send + Sync + 'static,
    ) {
        let ((sender, rows), progress) = (mpsc::channel(), Arc::<Progress>::default());
        let (series, ctx) = (self.survey.series.clone(), ctx.clone());
        let jobs = batch::jobs_for(&self.survey.project, None);
        let rest = self.rows.len() as u64..series.count();
        (self.bug, self.work) = (None, Some(RunningSurvey { rows, progress: progress.clone() }));
        thread::spawn(move || {
            let measure = |index| {
                let blame = |bug| format!("{}: {bug}", capitalised(&series.label(index)));
                catch_bug(|| row_of(index)).map_err(blame)
            };
            batch::run(
                rest,
                jobs,
                |index| progress.watch(|| measure(index)),
                |_, row| {
                    ctx.request_repaint_after_secs(REFRESH);
                    row.and_then(|row| sender.send(row).ok())
                        .ok_or_else(|| Error::invalid("stopped"))
                },
            )
        });
    }

    pub fn receive(&mut self) {
        while let Some(row) = self.work.as_ref().and_then(|work| work.rows.try_recv().ok()) {
            match row {
                Ok(row) => {
                    self.tally.add(&row);
                    self.rows.push(row);
                }
                Err(bug) => {
                    self.bug = Some(bug);
                    self.stop();
                }
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some()
    }

    pub fn stop(&mut self) {
        if let Some(RunningSurvey { progress, .. }) = self.work.take() {
            progress.cancel();
        }
    }

    /// A value that changes whenever there is something new to show.
    pub fn revision(&self) -> (u64, usize) {
        (self.number, self.rows.len())
    }
}

impl Drop for SurveyRun {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
fn a_bug_stops_the_run_and_is_told_with_its_seed() {
    let (ctx, seeds) = (egui::Context::default(), crate::engine::Numbers::counting(0, 9));
    let survey = Survey::of(&Default::default(), seeds, None, false).unwrap();
    let mut run = SurveyRun::start(&ctx, survey.clone(), 0);
    run.stop();
    run.measure_rest(&ctx, move |seed| survey.row(6 / (3 - seed.min(3))));
    while run.is_running() {
        run.receive();
    }
    assert_eq!(run.rows.len(), 3);
    assert!(run.bug.as_ref().unwrap().starts_with("Seed 3: a bug in Levelloom"));
}
