//! Writes export targets in the background, over their ranges of seeds.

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
        engine::Generator,
        export::{Batch, Format, Options, with_seed},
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

pub struct ExportJob {
    task: Option<Task<Result<String, Error>>>,
    shared: Arc<SharedProgress>,
    total: u32,
}

impl ExportJob {
    pub fn start(
        ctx: &egui::Context,
        document: &Document,
        targets: Vec<Target>,
        options: Options,
    ) -> Self {
        let shared = Arc::<SharedProgress>::default();
        let total = targets.iter().map(|target| target.seeds).sum();
        let (project, project_path, folder, worker_progress) =
            (document.project.clone(), document.path.clone(), document.folder(), shared.clone());
        let work = move || {
            catch_bug(|| {
                write(
                    &project,
                    project_path.as_deref(),
                    &folder,
                    &targets,
                    &options,
                    &worker_progress,
                )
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

fn write(
    project: &Project,
    project_path: Option<&Path>,
    folder: &Path,
    targets: &[Target],
    options: &Options,
    SharedProgress { progress, levels_done }: &SharedProgress,
) -> Result<String, Error> {
    project.validate()?;
    let plan = |target: &Target| {
        let Target { cell_size, edition, embed_tileset, seeds, .. } = *target;
        let options =
            Options { cell_size, edition, embeds_tileset: embed_tileset, ..options.clone() };
        let paths = [folder.join(&target.path)];
        let batch =
            Batch::new(&paths, (project.seed, seeds.into()), options, project, project_path)?;
        Ok((seeds, paths, batch))
    };
    let plans = targets.iter().map(plan).collect::<Result<Vec<_>, Error>>()?;
    let (mut written, mut failed, mut warnings): (Vec<PathBuf>, Vec<String>, Vec<String>) =
        Default::default();
    for (seeds, [path], batch) in plans {
        for seed in (0..seeds).map(|step| project.seed.wrapping_add(step.into())) {
            let mut generator = if batch.formats().any(Format::is_animation) {
                Generator::recording()
            } else {
                Generator::plain()
            };
            let Some(outcome) =
                progress.watch(|| generator.run(&Project { seed, ..project.clone() }))
            else {
                return Ok(format!("Stopped after {}", counted(written.len(), "level")));
            };
            // One level is written as the designer sees it, after the dialog's warning.
            if seeds > 1 && outcome.accept().is_err() {
                failed.push(seed.to_string());
            } else {
                warnings.extend(batch.add(&outcome.level())?.into_iter().take(1));
                written.push(with_seed(&path, seed));
            }
            levels_done.fetch_add(1, Relaxed);
        }
        warnings.splice(0..0, batch.finish()?);
    }
    let but =
        warnings.first().map(|warning| format!("\n{}", capitalised(warning))).unwrap_or_default();
    match &written[..] {
        _ if !failed.is_empty() => {
            let (seeds, first) =
                (counted(failed.len(), "seed"), failed[..failed.len().min(12)].join(", "));
            Err(Error::new(
                ErrorKind::Unmet,
                format!(
                    "{seeds} did not meet the requirements ({first}); the other {} were written",
                    written.len()
                ),
            ))
        }
        [path] => Ok(format!("Exported {}{but}", path.display())),
        paths => Ok(format!("Exported {}{but}", counted(paths.len(), "level"))),
    }
}
