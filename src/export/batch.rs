//! Exports the levels of some seeds of one project.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::{Format, Options, Subject, ldtk};
use crate::{Error, Project, engine::Level, params::words::counted, tiling::Tiler};

/// In a file's name, this stands for the seed.
pub const SEED_MARK: &str = "{seed}";
/// The most cells that the levels of one world may have together, since all are kept until the last.
const MOST_WORLD_CELLS: u64 = 1 << 22;
const MOST_MISSING_PIECES: usize = 5;

pub fn with_seed(path: &Path, seed: u64) -> PathBuf {
    path.to_str().map_or(path.into(), |text| text.replace(SEED_MARK, &seed.to_string()).into())
}

pub struct Batch<'a> {
    targets: Vec<(PathBuf, &'static Format)>,
    options: Options,
    project: &'a Project,
    project_path: Option<&'a Path>,
    /// The levels that wait for [`Self::finish`] to put them into one world.
    kept: Mutex<Vec<Level>>,
}

/// Whether all seeds go to one file.
fn is_shared(path: &Path) -> bool {
    with_seed(path, 0) == path
}

impl<'a> Batch<'a> {
    /// Refuses what is bound to fail, before any file is written. The seeds count up from `first`.
    pub fn new(
        paths: &[PathBuf],
        (first, count): (u64, u64),
        options: Options,
        project: &'a Project,
        project_path: Option<&'a Path>,
    ) -> Result<Self, Error> {
        let subject = Subject::of_project(project);
        let target = |path: &PathBuf| {
            let format = Format::for_target(&with_seed(path, first), subject, &options)?;
            let advice = match format.is_world() {
                _ if count <= 1 || !is_shared(path) => return Ok((path.clone(), format)),
                false => "or each seed would overwrite it".into(),
                true if count.saturating_mul(subject.grid.area() as u64) > MOST_WORLD_CELLS => {
                    format!("since one world is limited to {MOST_WORLD_CELLS} cells")
                }
                true => return Ok((path.clone(), format)),
            };
            Err(Error::invalid(format!(
                "cannot export {}: put {SEED_MARK} in its name, {advice}",
                path.display()
            )))
        };
        let targets = paths.iter().map(target).collect::<Result<_, _>>()?;
        Ok(Self { targets, options, project, project_path, kept: Mutex::default() })
    }

    pub fn formats(&self) -> impl Iterator<Item = &'static Format> {
        self.targets.iter().map(|&(_, format)| format)
    }

    /// Writes a level's own files, and returns what the designer should know of them.
    pub fn add(&self, level: &Level) -> Result<Vec<String>, Error> {
        let (worlds, own): (Vec<_>, Vec<_>) =
            self.targets.iter().partition(|(path, it)| it.is_world() && is_shared(path));
        let own = Vec::from_iter(
            own.into_iter().map(|(path, format)| (with_seed(path, level.seed), format)),
        );
        for (path, format) in &own {
            format
                .files(path, Subject::of_map(level.map()))
                .iter()
                .try_for_each(|it| self.guard(level, it))?;
        }
        let is_drawn =
            |it: &Format| it.shows_art() && !(it.is_picture() && self.options.overlays.is_diagram);
        let mut warnings =
            if self.formats().any(is_drawn) { missing_pieces(level) } else { Vec::new() };
        for (path, format) in own {
            warnings
                .extend(format.write(&[level], &path, &self.options, &|it| self.guard(level, it))?);
        }
        if !worlds.is_empty() {
            let level = Level { timeline: None, ..level.clone() };
            self.kept.lock().unwrap_or_else(PoisonError::into_inner).push(level);
        }
        Ok(warnings)
    }

    /// Writes the worlds that hold all the levels, in the order of their seeds.
    pub fn finish(&self) -> Result<Vec<String>, Error> {
        let mut kept =
            std::mem::take(&mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner));
        kept.sort_by_key(|level| level.seed);
        let (levels, mut warnings) = (Vec::from_iter(&kept), Vec::new());
        for (path, format) in self
            .targets
            .iter()
            .filter(|(path, it)| it.is_world() && is_shared(path) && !kept.is_empty())
        {
            warnings.extend(
                format.write(&levels, path, &self.options, &|it| self.guard(levels[0], it))?,
            );
        }
        Ok(warnings)
    }

    /// Refuses the project and the files that it reads, except an LDtk project, which is added to.
    fn guard(&self, level: &Level, file: &Path) -> Result<(), Error> {
        let real = |path: &Path| path.canonicalize().ok();
        let theirs = ldtk::their_file(level.map()).and_then(|it| real(&it));
        if theirs.is_some()
            && theirs == real(file)
            && file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk"))
        {
            return Ok(());
        }
        self.project.refuse_to_overwrite(self.project_path, file)
    }
}

fn missing_pieces(level: &Level) -> Vec<String> {
    let Some(tiler) = Tiler::of(level.map()) else { return Vec::new() };
    let missing = tiler.missing_pieces();
    let mut lines =
        Vec::from_iter(missing.iter().take(MOST_MISSING_PIECES).map(|(piece, count, first)| {
            let (piece, cells) = (piece.describe(&tiler.tileset), counted(*count, "cell"));
            format!("art: no piece for {piece} ({cells}, the first at {first})")
        }));
    let more = missing.len() - lines.len();
    lines.extend((more > 0).then(|| format!("art: {} more missing", counted(more, "piece"))));
    lines
}
