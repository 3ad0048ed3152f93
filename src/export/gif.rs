//! The generation, frame by frame, as an animation.

use std::io::{self, Write};

use super::{ExportSubject, LevelExport};
use crate::{
    analysis::Analysis,
    engine::{Playhead, Timeline},
    render::{Overlays, Raster, Scene},
};

pub const USUAL_FRAMES: u32 = 60;
const USUAL_SIDE: u32 = 720;
const LONGEST_SIDE: u64 = 4096;
/// How long an ordinary frame and the last frame are shown, in hundredths of a second.
const DELAYS: [u16; 2] = [12, 250];
/// The coarsest and fastest sampling for the palette.
const QUANTISER_SPEED: i32 = 30;

pub fn usual_cell(ExportSubject { grid, .. }: ExportSubject) -> u32 {
    (USUAL_SIDE / grid.width.max(grid.height) as u32).clamp(1, 16)
}

pub fn refusal(subject: ExportSubject, cell_size: u32) -> Option<String> {
    let (width, height) = Raster::picture_size(subject.grid, cell_size);
    (width.max(height) > LONGEST_SIDE).then(|| {
        format!(
            "an animation of {width}×{height} is past the limit of {LONGEST_SIDE} pixels a side"
        )
    })
}

/// Picks at most `most` frames, ending with the last. The passes share them evenly, so that a long
/// pass cannot crowd out the rest.
fn thinned(timeline: &Timeline, most: usize) -> Vec<usize> {
    let passes: Vec<_> = timeline.passes().filter(|frames| !frames.is_empty()).collect();
    let mut shares = vec![0; passes.len()];
    let turns = (0..timeline.frame_count())
        .flat_map(|round| (0..passes.len()).rev().map(move |pass| (round, pass)));
    for (_, pass) in turns.filter(|&(round, pass)| round < passes[pass].len()).take(most) {
        shares[pass] += 1;
    }
    let picks = passes.iter().zip(shares).flat_map(|(frames, share)| {
        (1..=share).map(move |n| frames.start + n * frames.len() / share - 1)
    });
    picks.collect()
}

pub fn write(job: &LevelExport, output: &mut dyn Write) -> io::Result<()> {
    let timeline =
        job.level.timeline.clone().ok_or_else(|| {
            io::Error::other("only the workbench and the command line keep frames")
        })?;
    let (grid, plain) = (job.level.map().grid, Overlays::default());
    let cell = job.cell_size;
    let (width, height) = Raster::picture_size(grid, cell);
    let mut encoder =
        gif::Encoder::new(output, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut add = |scene: Scene, delay| {
        let rgb = Raster::band(&scene.with_art(job.target.art), cell, 0..height as u32).rgb();
        let frame = gif::Frame::from_rgb_speed(width as u16, height as u16, &rgb, QUANTISER_SPEED);
        encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(io::Error::other)
    };
    let mut frames = thinned(&timeline, job.target.options.frames.unwrap_or(USUAL_FRAMES) as usize);
    frames.pop();
    let mut playhead = Playhead::new(timeline);
    for frame in frames {
        playhead.seek(frame);
        let analysis =
            (job.target.options.overlays != plain).then(|| Analysis::new(playhead.map().clone()));
        let scene = Scene::new(playhead.map(), analysis.as_ref(), &job.target.options.overlays);
        add(
            scene.with_field(playhead.stage().and_then(|stage| stage.node.pass.field())),
            DELAYS[0],
        )?;
    }
    add(
        Scene::new(job.level.map(), Some(&job.level.analysis), &job.target.options.overlays),
        DELAYS[1],
    )?;
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

#[test]
fn thinning_keeps_the_end_of_every_pass() {
    let outcome =
        crate::engine::Generator::recording().run(&crate::Project::sample("burrow").unwrap());
    let timeline = Timeline::of(&outcome);
    let frames = thinned(&timeline, 20);
    assert!(frames.len() == 20 && frames.is_sorted_by(|a, b| a < b));
    assert!(timeline.passes().all(|of_pass| frames.contains(&(of_pass.end - 1))));
    assert_eq!(thinned(&timeline, 1), [timeline.frame_count() - 1]);
    assert_eq!(thinned(&timeline, 10_000).len(), timeline.frame_count());
}
