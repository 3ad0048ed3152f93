//! A survey that runs in the background.

use std::{
    ops::Range,
    sync::{Arc, mpsc},
    thread,
};

use levelloom::{
    Error,
    internal::{
        engine::batch,
        progress::Progress,
        survey::{Row, Survey, Tally},
    },
};

/// How soon the window shows new rows, in seconds. More often would take a core from the work.
const REFRESH: f32 = 0.12;

pub struct SurveyRun {
    pub survey: Survey,
    pub seeds: Range<u64>,
    /// A number that distinguishes this run from earlier ones.
    pub number: u64,
    /// The rows measured so far, in the order of their seeds.
    pub rows: Vec<Row>,
    pub tally: Tally,
    work: Option<(mpsc::Receiver<Row>, Arc<Progress>)>,
}

impl SurveyRun {
    pub fn start(ctx: &egui::Context, survey: Survey, seeds: Range<u64>, number: u64) -> Self {
        let mut run = Self {
            tally: Tally::new(&survey),
            survey,
            seeds,
            number,
            rows: Vec::new(),
            work: None,
        };
        run.resume(ctx);
        run
    }

    pub fn resume(&mut self, ctx: &egui::Context) {
        let ((sender, rows), progress) = (mpsc::channel(), Arc::<Progress>::default());
        let (survey, seeds) =
            (self.survey.clone(), self.seeds.start + self.tally.seeds..self.seeds.end);
        self.work = Some((rows, progress.clone()));
        let ctx = ctx.clone();
        thread::spawn(move || {
            batch::run(
                seeds,
                None,
                |seed| progress.watch(|| survey.row(seed)),
                |_, row| {
                    ctx.request_repaint_after_secs(REFRESH);
                    row.and_then(|row| sender.send(row).ok())
                        .ok_or_else(|| Error::invalid("stopped"))
                },
            )
        });
    }

    pub fn receive(&mut self) {
        for row in self.work.iter().flat_map(|(rows, _)| rows.try_iter()) {
            self.tally.add(&row);
            self.rows.push(row);
        }
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some()
    }

    pub fn stop(&mut self) {
        if let Some((_, progress)) = self.work.take() {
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
