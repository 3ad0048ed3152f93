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
        export::{Format, Options, refuse_shared_name, with_seed},
        grid::Grid,
        params::words::counted,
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
    let mut plans = Vec::new();
    for target in targets {
        let (path, options) =
            (folder.join(&target.path), Options { cell_size: target.cell_size, ..options.clone() });
        refuse_shared_name(&path, target.seeds.into())?;
        let format = Format::for_target(
            &with_seed(&path, project.seed),
            Grid::new(project.grid, project.size),
            &options,
        )?;
        plans.push((target.seeds, path, options, format));
    }
    let (mut written, mut failed): (Vec<PathBuf>, Vec<String>) = Default::default();
    for (seeds, path, options, format) in plans {
        for seed in (0..seeds).map(|step| project.seed.wrapping_add(step.into())) {
            let mut generator =
                if format.is_animation() { Generator::recording() } else { Generator::plain() };
            let Some(outcome) =
                progress.watch(|| generator.run(&Project { seed, ..project.clone() }))
            else {
                return Ok(format!("Stopped after {}", counted(written.len(), "level")));
            };
            // One level is written as the designer sees it, after the dialog's warning.
            if seeds > 1 && outcome.accept().is_err() {
                failed.push(seed.to_string());
            } else {
                outcome.level().export_all(
                    std::slice::from_ref(&path),
                    &options,
                    project,
                    project_path,
                )?;
                written.push(with_seed(&path, seed));
            }
            levels_done.fetch_add(1, Relaxed);
        }
    }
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
        [path] => Ok(format!("Exported {}", path.display())),
        paths => Ok(format!("Exported {}", counted(paths.len(), "level"))),
    }
}
