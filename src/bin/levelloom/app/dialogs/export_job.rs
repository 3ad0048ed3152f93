//! Writes export targets in the background, over their ranges of seeds and depths.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use levelloom::{
    Error, ErrorKind,
    internal::{
        engine::{Generator, Numbers, Series},
        export::{Batch, ForeignFile, Format, Options, filled_in},
        params::words::{capitalised, counted},
        progress::{Progress, catch_bug},
        project::{Project, Target},
    },
};

use crate::app::{background::Task, state::Document};

/// The progress that the window and the writing thread share.
#[derive(Default)]
struct SharedProgress {
    progress: Arc<Progress>,
    levels_done: AtomicU32,
}

/// What to export.
#[derive(Clone, Default)]
pub struct Order {
    pub targets: Vec<Target>,
    pub options: Options,
    pub may_replace_foreign_files: bool,
}

pub enum Ending {
    /// It holds the message to show.
    Done(String),
    StoppedAt(ForeignFile),
}

pub struct ExportJob {
    task: Option<Task<Result<Ending, Error>>>,
    shared: Arc<SharedProgress>,
    total: u32,
}

impl ExportJob {
    pub fn start(ctx: &egui::Context, document: &Document, order: Order) -> Self {
        let shared = Arc::<SharedProgress>::default();
        let series =
            order.targets.iter().filter_map(|target| series_of(&document.project, target).ok());
        let total = series.map(|it| it.count()).sum::<u64>().try_into().unwrap_or(u32::MAX);
        let (project, project_path, folder, worker_progress) =
            (document.project.clone(), document.path.clone(), document.folder(), shared.clone());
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
    pub fn finish(&mut self) -> Option<Result<Ending, Error>> {
        Task::finish(&mut self.task)
    }
}

/// `rest`, with the options that a target sets.
pub fn options_of(target: &Target, rest: Options) -> Options {
    let Target { cell_size, edition, embed_tileset, .. } = *target;
    Options { cell_size, edition, embeds_tileset: embed_tileset, ..rest }
}

pub fn series_of(project: &Project, target: &Target) -> Result<Series, Error> {
    Series::new(
        project,
        Numbers::counting(project.seed, target.seeds.into()),
        target.depths.map(Into::into),
    )
}

fn write(
    project: &Project,
    project_path: Option<&Path>,
    folder: &Path,
    Order { targets, options, may_replace_foreign_files }: &Order,
    SharedProgress { progress, levels_done }: &SharedProgress,
) -> Result<Ending, Error> {
    project.validate()?;
    let plan = |target: &Target| {
        let options = options_of(target, options.clone());
        let (paths, series) = ([folder.join(&target.path)], series_of(project, target)?);
        let batch = Batch::new(&paths, series.clone(), options, project, project_path)?;
        Ok((series, paths, batch))
    };
    let plans = targets.iter().map(plan).collect::<Result<Vec<_>, Error>>()?;
    let foreign_file =
        || plans.iter().find_map(|(series, _, it)| it.foreign_file(0..series.count()));
    if !may_replace_foreign_files && let Some(Some(file)) = progress.watch(foreign_file) {
        return Ok(Ending::StoppedAt(file));
    }
    let (mut written, mut failed, mut warnings): (Vec<PathBuf>, Vec<String>, Vec<String>) =
        Default::default();
    for (series, [path], batch) in plans {
        for index in 0..series.count() {
            let (seed, depth) = series.get(index);
            let mut generator = Generator::new(batch.formats().any(Format::is_animation));
            let Some(outcome) =
                progress.watch(|| generator.run(&Project { seed, depth, ..project.clone() }))
            else {
                return Ok(Ending::Done(format!(
                    "Stopped after {}",
                    counted(written.len(), "level")
                )));
            };
            // One level is written as the designer sees it, after the dialog's warning.
            if series.count() > 1 && outcome.accept().is_err() {
                failed.push(series.label(index));
            } else {
                warnings.extend(batch.add(&outcome.level())?.into_iter().take(1));
                written.push(filled_in(&path, (seed, depth)));
            }
            levels_done.fetch_add(1, Relaxed);
        }
        warnings.splice(0..0, batch.finish()?);
    }
    let but =
        warnings.first().map(|warning| format!("\n{}", capitalised(warning))).unwrap_or_default();
    match &written[..] {
        _ if !failed.is_empty() => {
            let (levels, first) =
                (counted(failed.len(), "level"), failed[..failed.len().min(8)].join("; "));
            Err(Error::new(
                ErrorKind::Unmet,
                format!(
                    "{levels} did not meet the requirements ({first}); the other {} were written",
                    written.len()
                ),
            ))
        }
        [path] => Ok(Ending::Done(format!("Exported {}{but}", path.display()))),
        paths => Ok(Ending::Done(format!("Exported {}{but}", counted(paths.len(), "level")))),
    }
}
