//! The workbench with no window: all of a frame's work up to the GPU.

use std::time::{Duration, Instant};

use egui::{Event, Modifiers, PointerButton, RawInput, Rect, pos2, vec2};

use crate::{
    Project,
    app::{
        command::Command,
        dialogs::Dialogs,
        state::{Document, Settings},
        workbench::Workbench,
    },
};

pub struct Window {
    ctx: egui::Context,
    workbench: Workbench,
    frames: u32,
    sleep: Duration,
}

impl Window {
    pub fn open(project: &Project) -> Self {
        let ctx = egui::Context::default();
        let workbench = Workbench::new(
            &ctx,
            Document::untitled(project.clone()),
            Settings::default(),
            Dialogs::default(),
        );
        let mut window = Self { ctx, workbench, frames: 0, sleep: Duration::ZERO };
        window.frame(vec![Event::PointerMoved(pos2(700.0, 420.0))]);
        window.settle();
        window
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let (began, screen_rect) =
            (Instant::now(), Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0))));
        let input = RawInput {
            events,
            screen_rect,
            time: Some(f64::from(self.frames) / 60.0),
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.workbench.show(ui));
        self.sleep = output
            .viewport_output
            .values()
            .map(|viewport| viewport.repaint_delay)
            .min()
            .unwrap_or_default();
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point);
        began.elapsed()
    }

    fn wait_for_the_level(&mut self) {
        while self.workbench.session.preview.pending().is_some() {
            std::thread::sleep(Duration::from_micros(100));
            self.workbench.session.begin_frame(&self.ctx);
        }
    }

    /// Runs frames until the window asks for no more, and returns whether that happened.
    pub fn settle(&mut self) -> bool {
        self.wait_for_the_level();
        (0..200).any(|_| {
            self.frame(Vec::new());
            self.sleep == Duration::MAX
        })
    }

    /// The time from a change to the first pass, which reruns them all, until the level is shown.
    pub fn change_the_first_pass(&mut self) -> Duration {
        let (began, session) = (Instant::now(), &mut self.workbench.session);
        session.document.project.passes[0].seed = Some(self.frames.into());
        session.end_frame(&self.ctx);
        self.wait_for_the_level();
        self.frame(Vec::new());
        began.elapsed()
    }

    /// The time from asking to reroll the wing behind a room until the level is shown. The wing is the
    /// largest that has at most a third of the rooms.
    pub fn reroll_a_wing(&mut self) -> Duration {
        let session = &mut self.workbench.session;
        let level = session.preview.outcome().expect("there is a level").clone();
        let rooms = level.analysis.rooms();
        let wing = |first| {
            Vec::from_iter(rooms.room_ids().filter(|&id| id == first || rooms.is_behind(id, first)))
        };
        let wings =
            rooms.room_ids().map(wing).filter(|wing| 3 * wing.len() <= rooms.room_ids().len());
        session.selection.part =
            wings.max_by_key(Vec::len).map(crate::engine::keeping::Part::Regions);
        session.queue.push(Command::RerollPart);
        let began = Instant::now();
        self.frame(Vec::new());
        self.wait_for_the_level();
        self.frame(Vec::new());
        let time = began.elapsed();
        let is_new =
            |it: &std::sync::Arc<crate::engine::Outcome>| it.analysis.map != level.analysis.map;
        assert!(
            self.workbench.session.preview.outcome().is_some_and(is_new),
            "nothing was rerolled"
        );
        time
    }

    /// The time of each frame in a drag that lasts sixty frames.
    pub fn pan(&mut self) -> Vec<Duration> {
        let at = |step: u8| pos2(700.0 - 5.0 * f32::from(step), 420.0 - 3.0 * f32::from(step));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            pressed,
            button: PointerButton::Middle,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(at(0)), button(at(0), true)]);
        let times = (1..=60).map(|step| self.frame(vec![Event::PointerMoved(at(step))])).collect();
        self.frame(vec![button(at(60), false), Event::PointerMoved(at(0))]);
        times
    }

    /// The time of each of sixty frames that zoom from the whole level to `cell` points per cell.
    pub fn zoom_to(&mut self, cell: f32) -> Vec<Duration> {
        self.workbench.session.queue.push(Command::Fit);
        self.settle();
        let fitted = 640.0 / self.workbench.session.document.project.size.1 as f32;
        (0..60).map(|_| self.frame(vec![Event::Zoom((cell / fitted).powf(1.0 / 60.0))])).collect()
    }

    pub fn frame_count(&self) -> usize {
        self.workbench.session.preview.playhead().map_or(0, |at| at.timeline.frame_count())
    }

    pub fn go_to(&mut self, frame: usize) -> Duration {
        let began = Instant::now();
        self.workbench.session.preview.step_to(frame);
        self.frame(Vec::new());
        began.elapsed()
    }
}
