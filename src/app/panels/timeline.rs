//! The transport buttons, the frame's caption, and a segment for each pass.

use egui::{Align, ComboBox, Label, Layout, Rangef, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::Preview,
    },
    engine::Timeline,
    params::words::counted,
};

const SPEEDS: [u32; 7] = [1, 2, 4, 8, 30, 60, 240];
/// Narrower than this, the caption gets a line of its own.
const ONE_LINE_WIDTH: f32 = 760.0;

/// The parts of the state that the timeline uses.
pub struct TimelineParts<'a> {
    pub preview: &'a mut Preview,
    pub commands: Commands<'a>,
}

pub fn timeline(ui: &mut Ui, parts: TimelineParts) {
    let TimelineParts { preview, mut commands } = parts;
    let has_room = ui.available_width() >= ONE_LINE_WIDTH;
    let at = preview.playhead().filter(|at| at.timeline.frame_count() > 0);
    let caption = at.and_then(|at| at.timeline.note(at.frame())).map(|note| note.caption.clone());
    let caption = Label::new(crate::app::look::widgets::with_quotes(
        caption.as_deref().unwrap_or("No pass has run"),
    ))
    .truncate();
    let position = at.map(|at| format!("frame {} / {}", at.frame(), at.timeline.frame_count() - 1));
    let mut caption = Some(caption);
    ui.horizontal(|ui| {
        transport(ui, preview, &mut commands);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(position.unwrap_or_default());
            if let Some(caption) = caption.take_if(|_| has_room) {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(caption));
            }
        });
    });
    if let Some(caption) = caption {
        ui.add(caption);
    }
    ui.add_space(4.0);
    track(ui, preview);
}

fn transport(ui: &mut Ui, preview: &mut Preview, commands: &mut Commands) {
    use Command::*;
    ui.spacing_mut().item_spacing.x = 3.0;
    commands.symbol_button(ui, Symbol::First, FirstFrame);
    commands.symbol_button(ui, Symbol::Rewind, PreviousPass);
    commands.symbol_button(ui, Symbol::StepBack, PreviousFrame);
    let play = if preview.is_playing() { Symbol::Pause } else { Symbol::Play };
    commands.button(ui, Button::symbol(play, PlayOrPause.label()).primary(), PlayOrPause);
    commands.symbol_button(ui, Symbol::StepOn, NextFrame);
    commands.symbol_button(ui, Symbol::Forward, NextPass);
    ui.spacing_mut().item_spacing.x = 10.0;
    commands.symbol_button(ui, Symbol::Last, LastFrame);
    let speed = &mut preview.frames_per_second;
    let menu = ComboBox::from_id_salt("speed")
        .width(76.0)
        .selected_text(format!("{speed} fps"))
        .show_ui(ui, |ui| {
            for option in SPEEDS {
                ui.selectable_value(speed, option, format!("{option} fps"));
            }
        });
    menu.response
        .accessible_name("Playback speed")
        .on_hover_text("How many frames play in a second");
}

/// The horizontal range of each pass on the track. A long pass is wider, but less than in
/// proportion.
fn stretches(timeline: &Timeline, passes: usize, track: Rangef) -> Vec<Rangef> {
    let weight = |pass| match timeline.frames_of(pass).len() {
        0 => 0.0,
        frames => 2.5 + (frames as f32).powf(0.4),
    };
    let unit = track.span() / (0..passes).map(weight).sum::<f32>().max(1.0);
    let (mut right, mut stretches) = (track.min, Vec::with_capacity(passes));
    for pass in 0..passes {
        let width = weight(pass) * unit;
        right += width;
        stretches.push(Rangef::new(right - width, right));
    }
    stretches
}

fn track(ui: &mut Ui, preview: &mut Preview) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click_and_drag());
    let Some(at) = preview.playhead() else {
        return;
    };
    response.widget_info(|| WidgetInfo::slider(true, at.frame() as f64, "Timeline"));
    let stretches = stretches(&at.timeline, at.timeline.stages.len(), rect.x_range());
    let mut head = None;
    for (pass, (stage, stretch)) in at.timeline.stages.iter().zip(&stretches).enumerate() {
        let frames = at.timeline.frames_of(pass);
        if frames.is_empty() {
            continue;
        }
        let done = (at.frame() + 1).saturating_sub(frames.start).min(frames.len());
        let segment = Rect::from_x_y_ranges(stretch.shrink(1.0), rect.y_range());
        let played = segment
            .with_max_x(segment.left() + segment.width() * done as f32 / frames.len() as f32);
        let colour = theme::of_family(stage.node.pass.family());
        ui.painter().rect_filled(segment, 4, theme::panel().lerp_to_gamma(colour, 0.12));
        ui.painter().rect_filled(played, 4, theme::panel().lerp_to_gamma(colour, 0.3));
        if segment.width() > 30.0 {
            widgets::paint_line(
                ui,
                segment.shrink2(vec2(6.0, 0.0)),
                &stage.node.title(),
                theme::small(),
                theme::text(),
            );
        }
        head = head.or(frames.contains(&at.frame()).then_some(played.right()));
    }
    if let Some(x) = head {
        ui.painter().vline(x, rect.top() - 4.0..=rect.bottom() + 4.0, (2.0, theme::text()));
        ui.painter().circle_filled(pos2(x, rect.top() - 4.0), 4.0, theme::text());
    }

    let pass_at = |x: f32| {
        let running = (0..stretches.len()).filter(|&pass| stretches[pass].span() > 0.0);
        running.clone().find(|&pass| x <= stretches[pass].max).or(running.max())
    };
    if let Some(pass) = response.hover_pos().and_then(|pointer| pass_at(pointer.x)) {
        let frames = counted(at.timeline.frames_of(pass).len(), "frame");
        let tip =
            format!("{}: {frames}. Click or drag to step.", at.timeline.stages[pass].node.title());
        response.clone().on_hover_text_at_pointer(tip);
    }
    if let Some(pointer) = response.interact_pointer_pos()
        && let Some(pass) = pass_at(pointer.x)
    {
        let frames = at.timeline.frames_of(pass);
        let share = (pointer.x - stretches[pass].min) / stretches[pass].span();
        preview
            .step_to(frames.start + ((share * frames.len() as f32) as usize).min(frames.len() - 1));
    }
}
