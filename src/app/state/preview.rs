//! The generated level, and the frame of it that is in view.

use std::{sync::Arc, time::Instant};

use egui::{TextureHandle, TextureOptions};
use rayon::prelude::*;

use super::{WitnessReplay, verdict::VerdictText};
use crate::{
    analysis::Analysis,
    app::{background::Worker, look::thumbnail},
    art::LevelArt,
    engine::{Generator, Outcome, Playhead, Stage, Timeline},
    level::Map,
    playtest::Track,
    progress::Progress,
    project::{Problems, Project},
    tiling::{MissingArt, missing_art},
};

/// Up to this many cells, a frame is analysed at once, so that overlays do not flicker.
const MOST_CELLS_ANALYSED_AT_ONCE: usize = 160 * 160;
const IDLE_FRAMES_BEFORE_ANALYSIS: u32 = 12;

struct Generated {
    outcome: Arc<Outcome>,
    verdict: VerdictText,
    thumbnails: Vec<TextureHandle>,
}

pub struct Preview {
    /// Generates a project's level. A request may name the only attempt to run.
    generator: Worker<(Project, Option<u32>), Generated>,
    analyser: Worker<Map, Arc<Analysis>>,
    /// The project that was last requested, without its art.
    requested: Option<Project>,
    shown: Option<(Generated, Playhead)>,
    /// The verdict on a problem of the project, which comes before the verdict on its level.
    problem: Option<VerdictText>,
    /// The art of the level in view.
    art: Arc<LevelArt>,
    /// The art of the level that is being generated. It waits for that level, which may have another grid.
    next_art: Option<Arc<LevelArt>>,
    missing_art_finder: Worker<(Arc<Analysis>, Arc<LevelArt>), Vec<MissingArt>>,
    missing_art: Vec<MissingArt>,
    art_revision: u64,
    analysis: Option<Arc<Analysis>>,
    /// The number of repaints since the playhead moved, while a large map awaits its analysis.
    idle_frames: Option<u32>,
    revision: u64,
    is_stepping: bool,
    /// The fraction of a frame that has elapsed, or `None` unless the timeline is playing.
    playing: Option<f32>,
    pub frames_per_second: u32,
    is_cancelled: bool,
    /// The way of the last playtest of this level. A new level clears it.
    pub playtest_route: Track,
    /// The replay of how a player gets stuck. Another level or another frame ends it.
    pub replay: Option<WitnessReplay>,
}

impl Preview {
    pub fn new(ctx: &egui::Context) -> Self {
        let (mut generator, textures) = (Generator::recording().timed(), ctx.clone());
        let generate = move |(project, held): (Project, Option<u32>)| {
            let outcome = match held {
                Some(attempt) => generator.run_attempt(&project, attempt),
                None => generator.run(&project),
            };
            [&outcome.analysis, outcome.finished()].into_iter().for_each(|it| precompute(it));
            let picture = |stage: &Arc<Stage>| {
                let image = thumbnail(&stage.map, stage.node.pass.field(), 108.0);
                textures.load_texture("thumbnail", image, TextureOptions::LINEAR)
            };
            let stages = outcome.stages.par_iter().chain(&outcome.closing);
            let thumbnails = stages.map(picture).collect();
            let verdict = VerdictText::of(&outcome, held.is_some());
            Generated { verdict, thumbnails, outcome: Arc::new(outcome) }
        };
        let find_missing_art =
            |(level, art): (Arc<Analysis>, Arc<LevelArt>)| missing_art(&level.map, &art);
        Self {
            generator: Worker::new(ctx, generate),
            analyser: Worker::new(ctx, analyse),
            requested: None,
            shown: None,
            problem: None,
            art: Arc::default(),
            next_art: None,
            missing_art_finder: Worker::new(ctx, find_missing_art),
            missing_art: Vec::new(),
            art_revision: 0,
            analysis: None,
            idle_frames: None,
            revision: 0,
            is_stepping: false,
            playing: None,
            frames_per_second: 8,
            is_cancelled: false,
            playtest_route: Track::default(),
            replay: None,
        }
    }

    pub fn request(&mut self, project: &Project, attempt: Option<u32>) {
        self.is_cancelled = false;
        self.generator.request((self.requested.insert(project.without_art()).clone(), attempt));
    }

    /// Whether a project differs from the one that was last requested in no more than its art.
    pub fn is_of(&self, project: &Project) -> bool {
        self.requested == Some(project.without_art())
    }

    /// Updates the art and the problems from the project that was last requested, and runs no pass.
    pub fn follow(&mut self, project: &Project, problems: &Problems) {
        self.problem = VerdictText::of_problems(project, problems);
        self.next_art = Some(project.level_art());
        if self.pending().is_none() && !self.is_cancelled {
            self.show_next_art();
        }
    }

    fn show_next_art(&mut self) {
        let Some((art, (generated, _))) = self.next_art.take().zip(self.shown.as_ref()) else {
            return;
        };
        self.missing_art_finder.request((generated.outcome.analysis.clone(), art.clone()));
        (self.art, self.art_revision) = (art, self.art_revision + 1);
    }

    pub fn art(&self) -> &LevelArt {
        &self.art
    }

    /// Whether a level, or the list of the art that it lacks, is yet to come.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.pending().or(self.missing_art_finder.pending()).is_some()
    }

    pub fn cancel(&mut self) {
        self.is_cancelled = true;
        self.generator.cancel();
    }

    /// The progress of the level that is being generated, and the time when it was requested.
    pub fn pending(&self) -> Option<(&Progress, Instant)> {
        self.generator.pending()
    }

    /// Collects finished work, and returns whether there is a new level.
    pub fn receive(&mut self) -> bool {
        if let Some(Ok(analysis)) = self.analyser.receive() {
            self.analysis = Some(analysis);
            self.revision += 1;
        }
        if let Some(Ok(missing_art)) = self.missing_art_finder.receive() {
            self.missing_art = missing_art;
        }
        let generated = self.generator.receive();
        self.is_cancelled |= matches!(generated, Some(Err(_)));
        let Some(Ok(generated)) = generated else { return false };
        let playhead = Playhead::new(Timeline::of(&generated.outcome));
        self.shown = Some((generated, playhead));
        self.playtest_route = Track::default();
        self.show_next_art();
        self.reanalyse();
        true
    }

    pub fn outcome(&self) -> Option<&Arc<Outcome>> {
        self.shown.as_ref().map(|(generated, _)| &generated.outcome)
    }

    /// The outcome, unless the project has changed since.
    pub fn current_outcome(&self) -> Option<&Arc<Outcome>> {
        self.outcome().filter(|_| self.pending().is_none() && !self.is_cancelled)
    }

    pub fn verdict(&self) -> Option<&VerdictText> {
        self.shown
            .as_ref()
            .map(|(generated, _)| self.problem.as_ref().unwrap_or(&generated.verdict))
    }

    /// The pieces that the finished level needs and its tileset lacks, the most needed first.
    pub fn missing_art(&self) -> &[MissingArt] {
        &self.missing_art
    }

    pub fn playhead(&self) -> Option<&Playhead> {
        self.shown.as_ref().map(|(_, playhead)| playhead)
    }

    /// The analysis of the frame in view, or `None` while a large map is being analysed.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_deref()
    }

    /// The same analysis, for work on another thread.
    pub fn shared_analysis(&self) -> Option<&Arc<Analysis>> {
        self.analysis.as_ref()
    }

    /// The result of the pass with this id, and its thumbnail.
    pub fn stage(&self, id: &str) -> Option<(&Stage, &TextureHandle)> {
        let (generated, _) = self.shown.as_ref()?;
        let index = generated.outcome.stages.iter().position(|stage| stage.node.id == id)?;
        Some((&generated.outcome.stages[index], &generated.thumbnails[index]))
    }

    /// The level as a game gets it, and its thumbnail.
    pub fn finished(&self) -> Option<(&Map, &TextureHandle)> {
        let (generated, _) = self.shown.as_ref()?;
        Some((&generated.outcome.finished().map, generated.thumbnails.last()?))
    }

    /// The pass that the frame in view belongs to.
    pub fn stage_in_view(&self) -> Option<&Stage> {
        self.playhead()?.stage()
    }

    /// A number that rises whenever the map in view or its analysis changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A number that rises whenever the map in view, its analysis or its art changes.
    pub fn picture_revision(&self) -> u64 {
        self.revision + self.art_revision
    }

    /// Whether the designer is going through the frames, and so wants to see what each did.
    pub fn is_stepping(&self) -> bool {
        self.is_stepping
    }

    /// Whether the level in view is older than the project, because generation was stopped.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    fn is_at_end(&self) -> bool {
        self.playhead().is_none_or(|at| at.frame() + 1 >= at.timeline.frame_count())
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some() || self.replay.as_ref().is_some_and(WitnessReplay::is_playing)
    }

    fn seek(&mut self, frame: usize) {
        let Some((_, playhead)) = &mut self.shown else { return };
        let before = playhead.frame();
        playhead.seek(frame);
        if playhead.frame() != before {
            self.reanalyse();
        }
    }

    fn reanalyse(&mut self) {
        let Some((generated, playhead)) = &self.shown else { return };
        self.analyser.cancel();
        (self.idle_frames, self.replay) = (None, None);
        self.revision += 1;
        self.analysis = if self.is_at_end() {
            Some(generated.outcome.finished().clone())
        } else if playhead.map().grid.area() <= MOST_CELLS_ANALYSED_AT_ONCE {
            Some(Arc::new(Analysis::new(playhead.map().clone())))
        } else {
            self.idle_frames = Some(0);
            None
        };
    }

    /// Shows the level after a pass, or the final level, and stops stepping and playing.
    pub fn show_after(&mut self, pass: Option<usize>) {
        let Some((generated, playhead)) = &self.shown else { return };
        // A group has no frames of its own.
        let stack = self.requested.as_ref().map(Project::stack);
        let last = |index| {
            Some(stack.as_ref().filter(|it| index < it.len())?.with_contents(index).end - 1)
        };
        let pass = pass.and_then(last).filter(|&index| index < generated.outcome.stages.len());
        drop(stack);
        let end = pass.map_or(usize::MAX, |index| playhead.timeline.frames_of(index).end);
        self.seek(end.saturating_sub(1));
        (self.is_stepping, self.playing) = (false, None);
    }

    pub fn step_to(&mut self, frame: usize) {
        self.seek(frame);
        (self.is_stepping, self.playing) = (true, None);
    }

    /// Shows the final level, and plays the shortest way in which a player gets stuck in it.
    pub fn replay_witness(&mut self) {
        // A level of a world is judged before it gets its portals.
        let unfitted = self
            .outcome()
            .filter(|it| it.fitted.is_some())
            .and_then(|it| it.stages.len().checked_sub(1));
        self.show_after(unfitted);
        self.replay = self.analysis().and_then(WitnessReplay::of);
    }

    /// Goes some frames on or back or, during a replay, some of its steps.
    pub fn step_by(&mut self, frames: isize) {
        if let Some(replay) = &mut self.replay {
            return replay.step_by(frames);
        }
        self.step_to(self.playhead().map_or(0, |at| at.frame().saturating_add_signed(frames)));
    }

    pub fn step_to_pass_end(&mut self, forward: bool) {
        let Some(at) = self.playhead() else { return };
        let passes = 0..at.timeline.stages.len();
        let mut ends = passes.filter_map(|pass| at.timeline.frames_of(pass).last());
        self.step_to(if forward {
            ends.find(|&end| end > at.frame()).unwrap_or(usize::MAX)
        } else {
            ends.rfind(|&end| end < at.frame()).unwrap_or(0)
        });
    }

    /// Toggles playback. Unless it resumes, it starts at the selected pass or the first frame.
    pub fn play_or_pause(&mut self, selected: Option<usize>) {
        if let Some(replay) = &mut self.replay {
            return replay.play_or_pause();
        }
        if self.playing.take().is_some() {
            return;
        }
        if let Some((generated, at)) = &self.shown
            && (!self.is_stepping || self.is_at_end())
        {
            let pass = selected.filter(|&index| index < generated.outcome.stages.len());
            self.step_to(pass.map_or(0, |index| at.timeline.frames_of(index).start));
        }
        self.playing = Some(0.0);
    }

    pub fn advance(&mut self, ctx: &egui::Context) {
        const MAX_TIME_STEP: f32 = 0.25;
        // Analysis waits until stepping pauses, because a step would copy the layers that it
        // shares.
        if let Some((frames, (_, at))) =
            self.idle_frames.as_mut().filter(|_| self.playing.is_none()).zip(self.shown.as_ref())
        {
            *frames += 1;
            ctx.request_repaint_after_secs(0.02);
            if *frames > IDLE_FRAMES_BEFORE_ANALYSIS {
                self.idle_frames = None;
                self.analyser.request(at.map().clone());
            }
        }
        let elapsed = ctx.input(|input| input.stable_dt).min(MAX_TIME_STEP);
        if let Some(replay) = self.replay.as_mut().filter(|replay| replay.is_playing()) {
            replay.advance(elapsed);
            ctx.request_repaint();
        }
        let Some((due, at)) = self.playing.zip(self.playhead()) else { return };
        let due = due + elapsed * self.frames_per_second as f32;
        self.seek(at.frame() + due as usize);
        self.playing = Some(due.fract());
        if self.is_at_end() {
            self.show_after(None);
        }
        ctx.request_repaint();
    }
}

fn analyse(map: Map) -> Arc<Analysis> {
    let analysis = Analysis::new(map);
    precompute(&analysis);
    Arc::new(analysis)
}

/// Works out the parts that are computed on first use, so that the UI thread never has to.
fn precompute(analysis: &Analysis) {
    analysis.route();
    analysis.witness();
    analysis.zones();
    analysis.crossings();
    analysis.required();
    analysis.play_order();
}
