//! Exports the levels of some seeds and depths of one project.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::{ForeignFile, Format, Options, Subject, ldtk};
use crate::{
    Error, Project,
    engine::{Level, Series},
    files,
    params::words::counted,
    progress::paced,
    tiling::Tiler,
};

/// In a file's name, these stand for the seed and the depth.
const SEED_MARK: &str = "{seed}";
const DEPTH_MARK: &str = "{depth}";
/// The most cells that the levels of one world may have together, since all are kept until the last.
const MOST_WORLD_CELLS: u64 = 1 << 22;
const MOST_MISSING_PIECES: usize = 5;

/// The path of one level's file.
pub fn filled_in(path: &Path, (seed, depth): (u64, u32)) -> PathBuf {
    let fill = |text: &str| {
        text.replace(SEED_MARK, &seed.to_string()).replace(DEPTH_MARK, &depth.to_string())
    };
    path.to_str().map_or(path.into(), |text| fill(text).into())
}

/// The marks that a path lacks, and needs if each level of a series is to have a file of its own.
pub fn missing_marks(path: &Path, series: &Series) -> Vec<&'static str> {
    let marks =
        [(SEED_MARK, series.seeds.count()), (DEPTH_MARK, series.depths.count())].into_iter();
    let lacks = |mark| path.to_str().is_none_or(|text| !text.contains(mark));
    marks.filter(|&(mark, count)| count > 1 && lacks(mark)).map(|(mark, _)| mark).collect()
}

pub struct Batch<'a> {
    targets: Vec<(PathBuf, &'static Format)>,
    series: Series,
    options: Options,
    project: &'a Project,
    project_path: Option<&'a Path>,
    /// The levels that wait for [`Self::finish`] to put them into one world.
    kept: Mutex<Vec<Level>>,
}

impl<'a> Batch<'a> {
    /// Refuses what is bound to fail, before any file is written.
    pub fn new(
        paths: &[PathBuf],
        series: Series,
        options: Options,
        project: &'a Project,
        project_path: Option<&'a Path>,
    ) -> Result<Self, Error> {
        let subject = Subject::of_project(project);
        let target = |path: &PathBuf| {
            let format = Format::for_target(&filled_in(path, series.get(0)), subject, &options)?;
            let (marks, cells) = (missing_marks(path, &series), subject.grid.area() as u64);
            let advice = match format.is_world() {
                _ if series.seeds.count() > 1
                    && series.depths.count() > 1
                    && has_marks_side_by_side(path) =>
                {
                    let cause = "put a sign such as - between {seed} and {depth}, or two levels \
                        could get one name";
                    return Err(Error::invalid(format!(
                        "cannot export {}: {cause}",
                        path.display()
                    )));
                }
                _ if marks.is_empty() => return Ok((path.clone(), format)),
                false => format!("or each {} would overwrite it", series.noun()),
                true if series.count().saturating_mul(cells) > MOST_WORLD_CELLS => {
                    format!("since one world is limited to {MOST_WORLD_CELLS} cells")
                }
                true => return Ok((path.clone(), format)),
            };
            let (path, marks) = (path.display(), marks.join(" and "));
            Err(Error::invalid(format!("cannot export {path}: put {marks} in its name, {advice}")))
        };
        let targets = paths.iter().map(target).collect::<Result<Vec<_>, _>>()?;
        refuse_shared_files(&targets, subject, &series)?;
        Ok(Self { targets, series, options, project, project_path, kept: Mutex::default() })
    }

    pub fn formats(&self) -> impl Iterator<Item = &'static Format> {
        self.targets.iter().map(|&(_, format)| format)
    }

    /// The first file that the levels at these indices would replace, and that is somebody's own work.
    pub fn foreign_file(&self, indices: Range<u64>) -> Option<ForeignFile> {
        let targets = |index| self.targets.iter().map(move |target| (index, target));
        paced(indices).flat_map(targets).find_map(|(index, (path, format))| {
            let file_of = |index| filled_in(path, self.series.get(index));
            let is_checked = index > 0 && file_of(index - 1) == file_of(index);
            // Levels are added to the LDtk project that the art comes from, which loses nothing.
            let is_added_to = || ldtk::their_file(&self.project.blank_map_of((1, 1))).is_some();
            let is_replaced = !(is_checked || format.is_world() && is_added_to());
            is_replaced.then(|| ForeignFile::at(&file_of(index)))?
        })
    }

    /// Writes a level's own files, and returns what the designer should know of them.
    pub fn add(&self, level: &Level) -> Result<Vec<String>, Error> {
        let (worlds, own): (Vec<_>, Vec<_>) =
            self.targets.iter().partition(|(path, it)| self.is_shared(path, it));
        let own = Vec::from_iter(
            own.into_iter()
                .map(|(path, format)| (filled_in(path, (level.seed, level.depth)), format)),
        );
        for (path, format) in &own {
            format
                .files(path, Subject::of_map(level.map()))
                .iter()
                .try_for_each(|it| self.guard(level, it))?;
        }
        let is_drawn = self.formats().any(|format| format.draws_art(&self.options));
        let mut warnings = if is_drawn { missing_pieces(level) } else { Vec::new() };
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

    /// Whether a target's files are worlds that several levels go into.
    fn is_shared(&self, path: &Path, format: &Format) -> bool {
        format.is_world() && !missing_marks(path, &self.series).is_empty()
    }

    /// Writes the worlds that hold several levels, in the order of their seeds and depths.
    pub fn finish(&self) -> Result<Vec<String>, Error> {
        let mut kept =
            std::mem::take(&mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner));
        kept.sort_by_key(|level| (level.seed, level.depth));
        let mut warnings = Vec::new();
        for (path, format) in self.targets.iter().filter(|(path, it)| self.is_shared(path, it)) {
            let mut worlds = BTreeMap::<PathBuf, Vec<&Level>>::new();
            for level in &kept {
                worlds.entry(filled_in(path, (level.seed, level.depth))).or_default().push(level);
            }
            for (path, levels) in worlds {
                let guard = |file: &Path| self.guard(levels[0], file);
                warnings.extend(format.write(&levels, &path, &self.options, &guard)?);
            }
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

fn has_marks_side_by_side(path: &Path) -> bool {
    let text = path.to_string_lossy().replace(|it: char| it.is_ascii_digit(), "");
    [[SEED_MARK, DEPTH_MARK], [DEPTH_MARK, SEED_MARK]].iter().any(|it| text.contains(&it.concat()))
}

/// Refuses two formats that would write one file, as a map's tileset and a picture can.
fn refuse_shared_files(
    targets: &[(PathBuf, &Format)],
    subject: Subject,
    series: &Series,
) -> Result<(), Error> {
    let mut writers = BTreeMap::new();
    for (path, format) in targets {
        for file in format.files(&filled_in(path, series.get(0)), subject) {
            let real = files::relative(&files::link_target(&file)?, Path::new(""));
            let (other, extension) = *writers.entry(real).or_insert((path, format.extension));
            if extension != format.extension {
                let (path, other, file) = (path.display(), other.display(), file.display());
                let cause = format!("{other} writes {file} too");
                return Err(Error::invalid(format!("cannot export {path}: {cause}")));
            }
        }
    }
    Ok(())
}

/// A warning for each piece that a level needs and its tileset lacks.
pub fn missing_pieces(level: &Level) -> Vec<String> {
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
