//! `levelloom generate`.

use std::io::Write;

use crate::{
    Error, ErrorKind,
    engine::{Generator, Level, Numbers, Playhead, Series, Timeline, batch},
    export::{Batch, ExportSubject, Format, Options, has_level_mark},
    files::Overwrite,
    level::Map,
    params::{Names, words},
    project::{Edition, Project},
    render::Overlays,
};

use super::{CommandError, args::Generate, printing::Printer, progress, report, tell};

/// The files of this many levels are looked at before any is written. A range may be far too long for all.
const CHECKED_FIRST: u64 = 100_000;

struct GenerateJob<'a> {
    request: &'a Generate,
    project: &'a Project,
    /// The index in the stack of the pass that `--until` names.
    until: Option<usize>,
    series: Series,
    exports: Batch<'a>,
    /// There is one unless files are written.
    printer: Option<Printer>,
    /// Whether to record frames, for `--frame` or for an animation.
    needs_frames: bool,
}

/// What to print for one level: its bytes for standard output, and its warnings.
type LevelOutput = (Vec<u8>, Vec<String>);

pub fn run(request: &Generate, output: &mut dyn Write) -> Result<(), CommandError> {
    let project = request.recipe.project()?;
    let job = GenerateJob::new(request, &project)?;
    if !request.is_batch() {
        let (bytes, warnings) = progress::of_level(&project, || job.generate(0))?;
        warnings.iter().for_each(|warning| tell("warning", warning));
        job.finish()?;
        return Ok(output.write_all(&bytes)?);
    }
    let (total, noun, mut failed) = (job.series.count(), job.series.noun(), 0_u64);
    let mut worst = ErrorKind::Unmet;
    let ended = progress::of_batch(
        total,
        noun,
        batch::jobs_for(&project, request.jobs),
        |index| job.generate(index),
        |index, result, bar| {
            let level = job.series.label(index);
            bar.suspend(|| {
                match result {
                    Ok((bytes, warnings)) => {
                        warnings
                            .iter()
                            .for_each(|warning| tell("warning", &format!("{level}: {warning}")));
                        output.write_all(&bytes)?;
                    }
                    // A full disk would fail every later seed too.
                    Err(error)
                        if matches!(error.kind(), ErrorKind::File | ErrorKind::Protected) =>
                    {
                        return Err(error.into());
                    }
                    Err(error) => {
                        if report(&error) != ErrorKind::Unmet {
                            worst = error.kind();
                        }
                        failed += 1;
                    }
                }
                Ok(())
            })
        },
    );
    match ended {
        // A closed pipe counts as success, which must not hide a failure.
        Err(CommandError::Output(_)) if failed > 0 => {}
        ended => ended.and_then(|()| Ok(job.finish()?))?,
    }
    if failed > 0 {
        return Err(Error::new(worst, format!("{failed} of {total} {noun}s failed")).into());
    }
    Ok(())
}

impl Generate {
    fn is_batch(&self) -> bool {
        self.seeds.is_some() || self.starred || self.depths.is_some()
    }
}

impl<'a> GenerateJob<'a> {
    /// Checks the request, so that one that is bound to fail is refused before any file is written.
    fn new(request: &'a Generate, project: &'a Project) -> Result<Self, Error> {
        let stack = project.stack();
        let ids = || stack.iter().map(|entry| &*entry.id);
        let index_of = |id: &String| {
            let unknown =
                || Error::invalid(format!("--until: {}", words::unknown("pass id", id, ids())));
            stack.index_of(id).map(|index| stack.with_contents(index).end - 1).ok_or_else(unknown)
        };
        let until = request.until.as_ref().map(index_of).transpose()?;
        let mut overlays = Overlays::from_iter(request.overlay.iter().copied());
        if let Some(name) = &request.field {
            let scope = project.scope_before(stack.len());
            let fields = scope.known(Names::Field);
            if !fields.contains(name) {
                return Err(Error::invalid(format!(
                    "--field: {}",
                    words::unknown("field", name, fields.iter().map(String::as_str))
                )));
            }
            overlays.field = Some(name.clone());
        }
        overlays.is_diagram = request.diagram;
        let edition = match (request.players, request.keyed) {
            (true, _) => Edition::Players,
            (_, true) => Edition::Keyed,
            _ => Edition::Designer,
        };
        let is_for_picture = request.cell_size.is_some()
            || overlays != Overlays::default()
            || edition != Edition::Designer;
        let (cell_size, frames, embeds_tileset) =
            (request.cell_size, request.gif_frames, request.embed_tileset);
        let overwrite = Overwrite::forced(request.force);
        let options = Options {
            cell_size,
            overlays,
            frames,
            edition,
            embeds_tileset,
            by_room: request.by_room,
            overwrite,
        };
        let starred = request.starred.then(|| Numbers::starred_in(project)).transpose()?;
        let seeds = request.seeds.clone().or(starred).unwrap_or(Numbers::counting(project.seed, 1));
        let series = Series::new(project, seeds, request.depths.clone())
            .map_err(|error| Error::invalid(format!("--depths: {error}")))?;
        let printer = request.output.is_empty().then(|| {
            let (extension, batch) =
                (request.format.as_deref(), request.is_batch().then_some(&series));
            Printer::new(
                extension.unwrap_or("txt"),
                ExportSubject::of_project(project),
                options.clone(),
                batch,
            )
        });
        let printer = printer.transpose()?;
        let exports = Batch::new(
            &request.output,
            series.clone(),
            options,
            project,
            Some(&request.recipe.project),
        )?;
        exports.check(0..series.count().min(CHECKED_FIRST))?;
        let has = |is_such: fn(&Format) -> bool| {
            exports.formats().chain(printer.as_ref().map(|it| it.format)).any(is_such)
        };
        if has(Format::is_animation) && (until.is_some() || request.frame.is_some()) {
            return Err(Error::invalid(
                "an animation shows the whole generation: leave out --until and --frame",
            ));
        }
        if is_for_picture && !has(Format::is_picture) {
            let flags = "--overlay, --field, --diagram, --players, --keyed and --cell-size";
            tell("warning", &format!("{flags} apply only to a picture: add -o level.png"));
        }
        if embeds_tileset && !has(Format::can_embed_tileset) {
            tell("warning", "--embed-tileset applies only to a Tiled map: add -o level.tmj");
        }
        if request.by_room
            && !has(Format::has_tiles)
            && !request.output.iter().any(|it| has_level_mark(it))
        {
            tell("warning", "--by-room applies only to Tiled, Godot and LDtk: add -o rooms.ldtk");
        }
        if has(Format::shows_art) {
            project.art_warnings().iter().for_each(|warning| tell("warning", warning));
        }
        let needs_frames = request.frame.is_some() || has(Format::is_animation);
        Ok(Self { request, project, until, series, exports, printer, needs_frames })
    }

    fn generate(&self, index: u64) -> Result<LevelOutput, Error> {
        self.exports.check(index.max(CHECKED_FIRST)..index + 1)?;
        let level = self.level(self.series.get(index)).map_err(|error| {
            let lines = [error.to_string()].into_iter().chain(self.exports.stale_files(index));
            Error::new(error.kind(), words::joined(lines, "\n"))
        })?;
        progress::report_writing(self.project);
        let (bytes, of_exports) = match &self.printer {
            Some(printer) => printer.print(&level, &self.series.label(index))?,
            None => (Vec::new(), self.exports.add(&level)?),
        };
        Ok((bytes, [level.warnings, of_exports].concat()))
    }

    fn finish(&self) -> Result<(), Error> {
        self.exports.finish()?.iter().for_each(|warning| tell("warning", warning));
        self.exports.reminder().iter().for_each(|note| tell("note", note));
        Ok(())
    }

    fn level(&self, (seed, depth): (u64, u32)) -> Result<Level, Error> {
        let frame = self.request.frame;
        let mut generator = Generator::new(self.needs_frames);
        let project = Project { seed, depth, ..self.project.clone() };
        let outcome = generator.run(&project);
        outcome.accept()?;
        let whole = outcome.to_level(&project);
        let earlier =
            |map: &Map| Level { warnings: whole.warnings.clone(), ..whole.at(map.clone()) };
        if let Some(index) = self.until {
            return Ok(earlier(&outcome.stages[index].map));
        }
        let Some(frame) = frame else { return Ok(whole) };
        let mut playhead = Playhead::new(Timeline::of(&outcome));
        let frames = playhead.timeline.frame_count();
        if frame >= frames {
            let frames = words::counted(frames, "frame");
            return Err(Error::invalid(format!(
                "--frame {frame}: seed {seed} has {frames}, counted from 0"
            )));
        }
        playhead.seek(frame);
        Ok(earlier(playhead.map()))
    }
}
