//! The banners over the open tab: progress, errors and notices.

use std::time::Duration;

use egui::{Align2, Area, Color32, Frame, Id, Label, Rect, Ui, vec2};

use crate::{
    Project,
    app::{
        command::{Command, Commands},
        look::{theme, widgets::Button},
        state::{Brush, Grade, Notices, Preview, Tab, ViewOptions},
    },
};

/// Work that is quicker than this shows no progress, which would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

/// The parts of the state that the banners use.
pub struct BannerParts<'a> {
    pub project: &'a Project,
    pub preview: &'a Preview,
    pub options: &'a ViewOptions,
    pub brush: &'a Brush,
    pub notices: &'a Notices,
    pub commands: Commands<'a>,
}

pub fn banners(ui: &Ui, area: Rect, parts: BannerParts) {
    let BannerParts { project, preview, options, brush, notices, mut commands } = parts;
    if preview.pending().is_some() {
        ui.ctx().request_repaint_after(PROGRESS_DELAY / 2);
    }

    if let Some((progress, _)) =
        preview.pending().filter(|(_, since)| since.elapsed() > PROGRESS_DELAY)
    {
        let (attempt, pass) = progress.position();
        let title = project.node(pass).map(|node| node.title()).unwrap_or_default();
        let attempt =
            if attempt > 0 { format!(", attempt {}", attempt + 1) } else { String::new() };
        let text = format!(
            "Generating: {title} (pass {} of {}{attempt})",
            pass + 1,
            project.stack().len()
        );
        if banner(
            ui,
            area,
            Align2::CENTER_TOP,
            theme::accent(),
            &text,
            Some(Command::CancelGeneration.label()),
        ) {
            commands.push(Command::CancelGeneration);
        }
    } else if preview.is_cancelled() {
        let text = "Generation was cancelled, so this level is out of date.";
        if banner(
            ui,
            area,
            Align2::CENTER_TOP,
            theme::warning(),
            text,
            Some(Command::ResumeGeneration.label()),
        ) {
            commands.push(Command::ResumeGeneration);
        }
    } else if let Some(replay) = preview.replay.as_ref().filter(|_| options.tab == Tab::Map) {
        let text = format!("{}\n{}", replay.sentence, replay.status());
        if banner(ui, area, Align2::CENTER_TOP, theme::warning(), &text, Some("Close")) {
            commands.push(Command::HideWitness);
        }
    } else if project.passes.is_empty()
        && !project.is_whole_world()
        && !brush.is_painting()
        && options.tab.shows_level()
    {
        let text = "The level is solid rock. Press Add, at the top left, for a first pass, or take the brush.";
        banner(ui, area, Align2::CENTER_CENTER, theme::text(), text, None);
    } else if let Some(verdict) =
        preview.verdict().filter(|verdict| verdict.grade == Grade::Bad && options.tab.shows_level())
    {
        banner(ui, area, Align2::CENTER_TOP, theme::error(), &verdict.detail, None);
    }
    let is_only_planned = preview.playhead().is_some_and(|at| at.map().plan().is_some())
        && preview.analysis().is_some_and(|analysis| analysis.rooms().regions.is_empty());
    if is_only_planned && options.tab == Tab::Map {
        let text = "So far there is only a plan, and no tiles.";
        if banner(ui, area, Align2::CENTER_CENTER, theme::text(), text, Some("Show the plan")) {
            commands.push(Command::ShowTab(Tab::Graph));
        }
    }
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        banner(
            ui,
            area.shrink(40.0),
            Align2::CENTER_CENTER,
            theme::accent(),
            "Drop a project to open it, or a map to import it.",
            None,
        );
    }
    if let Some(message) = notices.current() {
        banner(
            ui,
            area.shrink2(vec2(0.0, 44.0)),
            Align2::CENTER_BOTTOM,
            theme::text(),
            message,
            None,
        );
    }
}

/// Shows one banner, and returns whether its button was clicked.
fn banner(
    ui: &Ui,
    area: Rect,
    at: Align2,
    colour: Color32,
    text: &str,
    button: Option<&str>,
) -> bool {
    let place =
        Area::new(Id::unique(("banner", at.y(), colour))).pivot(at).interactable(button.is_some());
    let place = place.fixed_pos(at.pos_in_rect(&area.shrink(6.0))).order(egui::Order::Middle);
    let frame = Frame::new()
        .fill(theme::wash(colour))
        .corner_radius(theme::ROUNDING)
        .inner_margin(vec2(12.0, 5.0));
    let contents = |ui: &mut Ui| {
        let text = ui.painter().layout(
            crate::app::look::widgets::with_quotes(text).into(),
            theme::body(),
            colour,
            area.width() - 140.0,
        );
        ui.add(Label::new(text));
        button.is_some_and(|name| ui.add(Button::new(name)).clicked())
    };
    place.show(ui.ctx(), |ui| frame.show(ui, |ui| ui.horizontal(contents).inner).inner).inner
}
