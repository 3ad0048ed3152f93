//! Exports the levels of some seeds and depths of one project.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{
    ExportSubject, Format, Options,
    documents::has_level_mark,
    ldtk::{self, LevelKey, Snapshot},
};
use crate::{
    Error, ErrorKind, Project,
    art::LevelArt,
    engine::{Level, Series},
    files::{self, OutputKind, Overwrite, Receipt},
    level::Map,
    params::words::counted,
    progress::{checkpoint, paced},
    tiling::{MissingArt, missing_art},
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
    /// `project_path` if a file is there. It is kept so that the disk is not asked again for each level.
    project_file: Option<&'a Path>,
    /// A map of the project and its art, which tell what files each format takes.
    blank: Map,
    art: Arc<LevelArt>,
    /// The levels that wait for [`Self::finish`] to put them into one world.
    kept: Mutex<Vec<Snapshot>>,
    /// Whether the worlds can hold all their levels, once the first level has shown how large one is.
    capacity: OnceLock<Result<(), Error>>,
    /// The first LDtk project that was there before levels were added to it.
    changed_world: OnceLock<PathBuf>,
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
        let (subject, blank) = (ExportSubject::of_project(project), project.blank_map_of((1, 1)));
        let art = project.level_art();
        let target = |path: &PathBuf| {
            let first = filled_in(path, series.get(0));
            let format = Format::for_name(&first, subject, &options)?;
            for (file, _) in format.files(&first, &blank, &art, &options) {
                files::writable_folder_for(&file)?;
            }
            let (marks, cells) = (missing_marks(path, &series), subject.grid.area() as u64);
            let advice = match format.is_ldtk() {
                _ if has_level_mark(path) && project.world.is_none() && !options.by_room => {
                    let cause = "the project has no world, so its name cannot hold {level}";
                    return Err(Error::invalid(format!(
                        "cannot export {}: {cause}",
                        path.display()
                    )));
                }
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
                true if project.world.is_some() || options.by_room => {
                    "since the levels of a world, or the rooms of a level, need a project to themselves".into()
                }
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
        let (kept, capacity, changed_world) = Default::default();
        let batch = Self {
            targets,
            series,
            options,
            project,
            project_path,
            project_file: project_path.filter(|path| path.is_file()),
            blank,
            art,
            kept,
            capacity,
            changed_world,
        };
        batch.refuse_shared_files()?;
        Ok(batch)
    }

    /// Refuses two targets that would write one file, as a map's tileset and a picture can.
    fn refuse_shared_files(&self) -> Result<(), Error> {
        let mut writers = BTreeMap::new();
        for (path, format) in &self.targets {
            let files = format.files(
                &filled_in(path, self.series.get(0)),
                &self.blank,
                &self.art,
                &self.options,
            );
            for (index, (file, _)) in files.into_iter().enumerate() {
                let (real, role) = (
                    files::relative(&files::link_target(&file)?, Path::new("")),
                    (format.extension, index),
                );
                let (other, other_role) = *writers.entry(real).or_insert((path, role));
                if other_role != role {
                    let (path, other, file) = (path.display(), other.display(), file.display());
                    return Err(Error::invalid(format!(
                        "cannot export {path}: {other} writes {file} too"
                    )));
                }
            }
        }
        Ok(())
    }

    pub fn formats(&self) -> impl Iterator<Item = &'static Format> {
        self.targets.iter().map(|&(_, format)| format)
    }

    fn key(&self, (seed, depth): (u64, u32)) -> LevelKey {
        let project_file = self.project_file.map(Into::into);
        LevelKey {
            name: self.project.name.clone(),
            project_file,
            seed,
            depth,
            level: self.project.level.clone(),
        }
    }

    /// The files that a target has for the levels at some indices, each with the levels that go into it.
    fn levels_by_file(&self, path: &Path, indices: Range<u64>) -> BTreeMap<PathBuf, Vec<LevelKey>> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for level in paced(indices).map(|index| self.series.get(index)) {
            files.entry(filled_in(path, level)).or_default().push(self.key(level));
        }
        files
    }

    /// An error if the levels at these indices would replace somebody's work. Each file is checked again
    /// as it is written, but this tells before any is.
    pub fn check(&self, indices: Range<u64>) -> Result<(), Error> {
        for (path, format) in &self.targets {
            // The names of a world's levels and of a level's rooms come with it, and it checks them all before any is written.
            let is_divided = format.divides(self.project.is_whole_world(), path, &self.options);
            if is_divided || indices.start > 0 && self.is_shared(path, format) {
                continue;
            }
            for (path, keys) in self.levels_by_file(path, indices.clone()) {
                checkpoint();
                let files = format.files(&path, &self.blank, &self.art, &self.options);
                for (file, kind) in files.into_iter().filter(|(file, _)| file.exists()) {
                    self.guard(&file)?;
                    match (kind, self.options.overwrite) {
                        (_, Overwrite::Anything) => {}
                        (OutputKind::World, _) => {
                            ldtk::check(&keys, &self.blank, &self.art, &file)?
                        }
                        (_, overwrite) => kind.check(&file, overwrite)?,
                    }
                }
            }
        }
        Ok(())
    }

    /// A warning for each file that still holds an earlier export of a level that has now failed.
    pub fn stale_files(&self, index: u64) -> Vec<String> {
        let key = self.key(self.series.get(index));
        let line = |(path, format): &(PathBuf, &Format)| {
            let file =
                Some(filled_in(path, (key.seed, key.depth))).filter(|file| file.is_file())?;
            let what = match format.is_ldtk() {
                true if key.was_exported_to(&file, &Receipt::read(&file).ok()?) => "its level in ",
                true => return None,
                false => "",
            };
            Some(format!(
                "{what}{} is stale: it was there before, and has not been replaced",
                file.display()
            ))
        };
        self.targets.iter().filter_map(line).collect()
    }

    /// Writes a level's own files, and returns what the designer should know of them.
    pub fn add(&self, level: &Level) -> Result<Vec<String>, Error> {
        let key = self.key((level.seed, level.depth));
        let level = &Level { project_file: key.project_file, ..level.clone() };
        let (worlds, own): (Vec<_>, Vec<_>) =
            self.targets.iter().partition(|(path, it)| self.is_shared(path, it));
        if !worlds.is_empty() {
            let snapshot = Snapshot::of(level);
            self.capacity.get_or_init(|| self.check_capacity(&worlds, &snapshot)).clone()?;
            self.kept.lock().unwrap_or_else(PoisonError::into_inner).push(snapshot);
        }
        let is_drawn = self.formats().any(|format| format.draws_art(&self.options));
        let mut warnings = if is_drawn { missing_pieces(level) } else { Vec::new() };
        for (path, format) in own {
            let path = filled_in(path, (level.seed, level.depth));
            let write = || format.write(level, &path, &self.options, &|it| self.guard(it));
            warnings.extend(if format.is_ldtk() { self.changing(&path, write) } else { write() }?);
        }
        Ok(warnings)
    }

    /// Refuses a world that would grow too large, before its other levels are generated.
    fn check_capacity(
        &self,
        worlds: &[&(PathBuf, &Format)],
        example: &Snapshot,
    ) -> Result<(), Error> {
        for (path, _) in worlds {
            let file = filled_in(path, (example.key.seed, example.key.depth));
            let keys = &self.levels_by_file(path, 0..self.series.count())[&file];
            // This error is about the file and not about one level, so it ends the batch.
            ldtk::check_size(keys, example, &file)
                .map_err(|cause| Error::new(ErrorKind::File, cause.to_string()))?;
        }
        Ok(())
    }

    /// Writes to an LDtk project, and remembers it if it was there before.
    fn changing(
        &self,
        path: &Path,
        write: impl FnOnce() -> Result<Vec<String>, Error>,
    ) -> Result<Vec<String>, Error> {
        let was_there = path.exists();
        let warnings = write()?;
        if was_there {
            self.changed_world.get_or_init(|| path.into());
        }
        Ok(warnings)
    }

    /// Whether a target's files are worlds that several levels go into.
    fn is_shared(&self, path: &Path, format: &Format) -> bool {
        format.is_ldtk() && !missing_marks(path, &self.series).is_empty()
    }

    /// Writes the worlds that hold several levels, in the order of their seeds and depths.
    pub fn finish(&self) -> Result<Vec<String>, Error> {
        let mut kept =
            std::mem::take(&mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner));
        let mut warnings = Vec::new();
        for (path, _) in self.targets.iter().filter(|(path, it)| self.is_shared(path, it)) {
            let file_of = |level: &Snapshot| filled_in(path, (level.key.seed, level.key.depth));
            kept.sort_by_cached_key(|level| (file_of(level), level.key.seed, level.key.depth));
            kept.dedup_by_key(|level| (level.key.seed, level.key.depth));
            for levels in kept.chunk_by(|a, b| file_of(a) == file_of(b)) {
                let path = file_of(&levels[0]);
                let write =
                    || ldtk::write(levels, &path, self.options.overwrite, &|it| self.guard(it));
                warnings.extend(self.changing(&path, write)?);
            }
        }
        Ok(warnings)
    }

    /// What the designer must do once the batch has finished, if anything.
    pub fn reminder(&self) -> Option<String> {
        let path = self.changed_world.get()?.display();
        Some(format!(
            "if {path} is open in LDtk, reopen it there: LDtk does not notice the change, and its next save would undo it"
        ))
    }

    /// Refuses the project and the files that it reads, except an LDtk project, which is added to.
    fn guard(&self, file: &Path) -> Result<(), Error> {
        let Ok(real) = file.canonicalize() else { return Ok(()) };
        let theirs = ldtk::their_file(&self.blank, &self.art).and_then(|it| it.canonicalize().ok());
        if theirs == Some(real) && files::extension_of(file) == "ldtk" {
            return Ok(());
        }
        self.project.refuse_to_overwrite(self.project_path, file)
    }
}

fn has_marks_side_by_side(path: &Path) -> bool {
    let text = path.to_string_lossy().replace(|it: char| it.is_ascii_digit(), "");
    [[SEED_MARK, DEPTH_MARK], [DEPTH_MARK, SEED_MARK]].iter().any(|it| text.contains(&it.concat()))
}

/// A warning for each piece that a level needs and its tileset lacks.
pub fn missing_pieces(level: &Level) -> Vec<String> {
    let missing = missing_art(level.map(), &level.art);
    let mut lines = Vec::new();
    for MissingArt { piece, count, first } in missing.iter().take(MOST_MISSING_PIECES) {
        let cells = counted(*count, "cell");
        lines.push(format!("art: no piece for {piece} ({cells}, the first at {first})"));
    }
    if missing.len() > lines.len() {
        lines.push(format!("art: {} more missing", counted(missing.len() - lines.len(), "piece")));
    }
    lines
}
