//! Writes export targets in the background, over their ranges of seeds and depths.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use crate::{
    Error, ErrorKind,
    app::{background::Task, state::Document},
    engine::{Generator, Numbers, Series},
    export::{Batch, Format, Options, filled_in},
    params::words::{capitalised, counted, joined},
    progress::{Progress, catch_bug},
    project::{ExportTarget, Project},
};

/// The progress that the window and the writing thread share.
#[derive(Default)]
struct SharedProgress {
    progress: Arc<Progress>,
    levels_done: AtomicU32,
}

/// What to export.
#[derive(Clone, Default)]
pub struct Order {
    pub targets: Vec<ExportTarget>,
    pub options: Options,
}

pub struct BackgroundExport {
    task: Option<Task<Result<String, Error>>>,
    shared: Arc<SharedProgress>,
    total: u32,
}

impl BackgroundExport {
    pub fn start(ctx: &egui::Context, document: &Document, order: Order) -> Self {
        let shared = Arc::<SharedProgress>::default();
        let series =
            order.targets.iter().filter_map(|target| series_of(&document.project, target).ok());
        let total = series.map(|it| it.count()).sum::<u64>().try_into().unwrap_or(u32::MAX);
        let (project, project_path, folder, worker_progress) =
            (document.project.clone(), document.path.clone(), document.folder(), shared.clone());
        // The dialog waits for a result, so a panic must give one.
        let work = move || {
            catch_bug(|| {
                write(&project, project_path.as_deref(), &folder, &order, &worker_progress)
            })
            .map_err(Error::invalid)?
        };
        Self { task: Some(Task::spawn(ctx, work)), shared, total }
    }

    /// The number of levels that are done, and the total number.
    pub fn progress(&self) -> (u32, u32) {
        (self.shared.levels_done.load(Relaxed), self.total)
    }

    pub fn cancel(&self) {
        self.shared.progress.cancel();
    }

    /// The message or the error to show, once the job has ended.
    pub fn finish(&mut self) -> Option<Result<String, Error>> {
        Task::finish(&mut self.task)
    }
}

/// `rest`, with the options that a target sets.
pub fn options_of(target: &ExportTarget, rest: Options) -> Options {
    let ExportTarget { cell_size, edition, embed_tileset, by_room, .. } = *target;
    Options { cell_size, edition, by_room, embeds_tileset: embed_tileset, ..rest }
}

pub fn series_of(project: &Project, target: &ExportTarget) -> Result<Series, Error> {
    let seeds = match target.starred {
        true => Numbers::starred_in(project)?,
        false => Numbers::counting(project.seed, target.seeds.into()),
    };
    Series::new(project, seeds, target.depths.map(Into::into))
}

fn write(
    project: &Project,
    project_path: Option<&Path>,
    folder: &Path,
    Order { targets, options }: &Order,
    SharedProgress { progress, levels_done }: &SharedProgress,
) -> Result<String, Error> {
    project.validate()?;
    let plan = |target: &ExportTarget| {
        let options = options_of(target, options.clone());
        let (paths, series) = ([folder.join(&target.path)], series_of(project, target)?);
        let batch = Batch::new(&paths, series.clone(), options, project, project_path)?;
        Ok((series, paths, batch))
    };
    let plans = targets.iter().map(plan).collect::<Result<Vec<_>, Error>>()?;
    let check = || plans.iter().try_for_each(|(series, _, it)| it.check(0..series.count()));
    progress.watch(check).transpose()?;
    let mut summary = Summary::default();
    for (series, [path], batch) in plans {
        for index in 0..series.count() {
            let (seed, depth) = series.get(index);
            let mut generator = Generator::new(batch.formats().any(Format::is_animation));
            let project = Project { seed, depth, ..project.clone() };
            let Some(outcome) = progress.watch(|| generator.run(&project)) else {
                summary.finish(&batch)?;
                return Ok(summary.message(&format!("Stopped after {}", summary.level_count())));
            };
            // One level is written as the designer sees it, after the dialog's warning.
            if series.count() > 1 && outcome.accept().is_err() {
                summary.failed.push(series.label(index));
                summary.stale.extend(batch.stale_files(index));
            } else {
                summary
                    .warnings
                    .extend(batch.add(&outcome.to_level(&project))?.into_iter().take(1));
                summary.written.push(filled_in(&path, (seed, depth)));
            }
            levels_done.fetch_add(1, Relaxed);
        }
        summary.finish(&batch)?;
    }
    summary.into_result()
}

/// What the designer is told when a job has ended.
#[derive(Default)]
struct Summary {
    written: Vec<PathBuf>,
    /// The labels of the levels that did not meet the requirements.
    failed: Vec<String>,
    stale: Vec<String>,
    warnings: Vec<String>,
    reminder: Option<String>,
}

impl Summary {
    const MOST_LISTED: usize = 8;

    fn finish(&mut self, batch: &Batch) -> Result<(), Error> {
        self.warnings.splice(0..0, batch.finish()?);
        self.reminder = self.reminder.take().or(batch.reminder());
        Ok(())
    }

    fn level_count(&self) -> String {
        counted(self.written.len(), "level")
    }

    fn message(&self, headline: &str) -> String {
        let stale = self.stale.iter().take(Self::MOST_LISTED).cloned();
        let warning = self.warnings.first().map(|it| capitalised(it));
        let reminder = self.reminder.as_deref().map(capitalised);
        joined([headline.into()].into_iter().chain(stale).chain(warning).chain(reminder), "\n")
    }

    fn into_result(self) -> Result<String, Error> {
        if !self.failed.is_empty() {
            let headline = format!(
                "{} did not meet the requirements ({}); the other {} were written",
                counted(self.failed.len(), "level"),
                joined(self.failed.iter().take(Self::MOST_LISTED), "; "),
                self.written.len()
            );
            return Err(Error::new(ErrorKind::Unmet, self.message(&headline)));
        }
        Ok(self.message(&match &self.written[..] {
            [path] => format!("Exported {}", path.display()),
            _ => format!("Exported {}", self.level_count()),
        }))
    }
}
