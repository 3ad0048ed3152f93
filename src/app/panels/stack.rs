//! The pass stack: a card for each pass, joined top to bottom.

use egui::{
    Align, Align2, Color32, Layout, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use super::{add_menu::AddMenu, menu_items::pass_menu};
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol, theme,
            widgets::{self, Button, paint_line},
        },
        state::{Brush, Grade, Preview, Selection, Tool},
    },
    project::{Node, Project},
};

const CARD_HEIGHT: f32 = 60.0;
const GAP: f32 = 10.0;
const THUMBNAIL: egui::Vec2 = vec2(58.0, 44.0);

/// The parts of the state that the pass stack uses.
pub struct StackParts<'a> {
    pub project: &'a mut Project,
    pub preview: &'a mut Preview,
    pub selection: &'a mut Selection,
    pub brush: &'a Brush,
    pub commands: Commands<'a>,
}

#[derive(Default)]
pub struct PassStack {
    add_menu: AddMenu,
    /// The selection that was last scrolled into view.
    scrolled_to: Option<usize>,
}

impl PassStack {
    pub fn ui(&mut self, ui: &mut Ui, mut parts: StackParts) {
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            widgets::section(ui, "Passes");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let add = ui.add(Button::new("Add").with(Symbol::Plus));
                let add = add.on_hover_text("Add a pass under the selected one");
                if let Some(pass) = self.add_menu.show(&add, parts.project.library()) {
                    parts.commands.push(Command::AddPass(pass.into()));
                }
                let is_open = parts.selection.pass().is_none()
                    && parts.selection.picked.is_none()
                    && !parts.brush.is_painting();
                let settings =
                    ui.add(Button::new("Project").with(Symbol::Sliders).toggled(is_open));
                if settings
                    .on_hover_text("Grid, moves, tiles, enemies and requirements (Escape)")
                    .clicked()
                {
                    parts.selection.select_pass(None, parts.preview);
                    parts.commands.push(Command::UseTool(Tool::Select));
                }
            });
        });
        ui.add_space(2.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.cards(ui, &mut parts));
    }

    fn cards(&mut self, ui: &mut Ui, parts: &mut StackParts) {
        ui.spacing_mut().item_spacing.y = GAP;
        let (top, count) = (ui.cursor().top(), parts.project.passes.len());
        let mut dropped = None;
        for index in 0..count {
            let id = parts.project.passes[index].id.clone();
            let response = ui.push_id(id, |ui| card(ui, parts, index)).inner;
            if index + 1 < count {
                let x = response.rect.left() + 12.0 + THUMBNAIL.x / 2.0;
                let bottom = response.rect.bottom();
                ui.painter().vline(x, bottom..=bottom + GAP, (2.0, theme::hovered()));
            }
            if parts.selection.pass() == Some(index) && self.scrolled_to != parts.selection.pass() {
                response.scroll_to_me(None);
            }
            let pointer = ui.ctx().pointer_interact_pos();
            if let Some(pointer) = pointer.filter(|_| response.dragged() || response.drag_stopped())
            {
                let gap = (((pointer.y - top) / (CARD_HEIGHT + GAP)).round() as usize).min(count);
                let y = top + gap as f32 * (CARD_HEIGHT + GAP) - GAP / 2.0;
                let layer = egui::LayerId::new(egui::Order::Foreground, response.id);
                ui.ctx().layer_painter(layer).hline(
                    response.rect.x_range(),
                    y,
                    (3.0, theme::accent()),
                );
                ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
                ui.scroll_to_rect(Rect::from_center_size(pointer, vec2(0.0, 30.0)), None);
                dropped =
                    response.drag_stopped().then_some((index, gap - usize::from(gap > index)));
            }
        }
        self.scrolled_to = parts.selection.pass();
        if let Some((from, to)) = dropped {
            parts.selection.move_pass(from, to, parts.project, parts.preview);
        }
    }
}

/// The colour and the text of a pass's warning, if it has one.
fn fault(preview: &Preview, node: &Node, index: usize) -> Option<(Color32, String)> {
    let (stage, _) = preview.stage(&node.id)?;
    let blame = preview.verdict().filter(|verdict| verdict.pass == Some(index));
    let harm = blame.and_then(|verdict| Some((verdict.harm?, verdict.grade)));
    match (&stage.error, preview.outcome()?.warnings_about(&node.id).next(), harm) {
        (Some(error), ..) => Some((theme::error(), error.clone())),
        (_, Some(warning), _) => Some((theme::warning(), warning.into())),
        (.., Some((harm, grade))) => {
            let colour = if grade == Grade::Bad { theme::error() } else { theme::warning() };
            Some((colour, harm.describe().into()))
        }
        _ => None,
    }
}

fn card(ui: &mut Ui, parts: &mut StackParts, index: usize) -> Response {
    let size = vec2(ui.available_width(), CARD_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let node = &parts.project.passes[index];
    let (title, is_selected) = (node.title(), parts.selection.pass() == Some(index));
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::ListBoxOption, true, is_selected, format!("{title} pass"))
    });
    paint_card(ui, rect, parts, index, response.hovered() || response.has_focus());

    let corner = rect.right_top() + vec2(-10.0, 11.0);
    let place = Align2::RIGHT_TOP.anchor_size(corner, widgets::SWITCH_SIZE);
    let enabled = &mut parts.project.passes[index].enabled;
    widgets::switch(ui, place, enabled, &format!("Run {title}"))
        .on_hover_text("Switch this pass on or off");

    if response.clicked() || response.secondary_clicked() || response.drag_started() {
        parts.selection.select_pass(Some(index), parts.preview);
    }
    if response.double_clicked() {
        parts.commands.push(Command::RenamePass);
    }
    response.context_menu(|ui| pass_menu(ui, &mut parts.commands));
    let help = "Click to see the level after this pass. Drag to reorder; right-click for more.";
    let fault = fault(parts.preview, &parts.project.passes[index], index);
    response.on_hover_text(fault.map_or(help.into(), |(_, text)| text))
}

fn paint_card(ui: &Ui, rect: Rect, parts: &StackParts, index: usize, is_hovered: bool) {
    let (painter, node) = (ui.painter(), &parts.project.passes[index]);
    let runs = node.runs_at(parts.project.depth);
    let (fill, edge) = match parts.selection.pass() == Some(index) {
        true => (theme::selected(), theme::accent()),
        false if is_hovered => (theme::control(), theme::control()),
        false => (theme::card(), theme::card()),
    };
    let is_in_view = parts.preview.stage_in_view().is_some_and(|stage| stage.node.id == node.id);
    let edge = if is_in_view && parts.preview.is_stepping() { theme::text() } else { edge };
    painter.rect(rect, 8, fill, (1.2, edge), StrokeKind::Inside);
    let stripe = Rect::from_min_size(rect.min + vec2(2.0, 9.0), vec2(3.0, CARD_HEIGHT - 18.0));
    painter.rect_filled(
        stripe,
        2,
        if runs { theme::of_family(node.pass.family()) } else { theme::hovered() },
    );

    let picture_area =
        Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(12.0, 0.0), THUMBNAIL);
    painter.rect_filled(picture_area, 4, theme::CANVAS);
    let stage = parts.preview.stage(&node.id).filter(|_| runs);
    if let Some((_, thumbnail)) = stage {
        widgets::paint_picture(painter, picture_area, thumbnail);
    }
    let line = |y: f32, right: f32| {
        Rect::from_x_y_ranges(picture_area.right() + 9.0..=right, y - 9.0..=y + 9.0)
    };
    let mut title = line(rect.top() + 19.0, rect.right() - 44.0);
    if node.seed.is_some() {
        Symbol::Pin.paint(painter, title.right_center() - vec2(5.0, 0.0), 11.0, theme::weak_text());
        title.max.x -= 14.0;
    }
    let ink = if runs { theme::text() } else { theme::weak_text() };
    paint_line(ui, title, &node.title(), theme::strong(13.0), ink);

    let mut summary = line(rect.top() + 42.0, rect.right() - 10.0);
    if let Some((colour, text)) = fault(parts.preview, node, index) {
        Symbol::Warning.paint(painter, summary.left_center() + vec2(6.0, 0.0), 11.0, colour);
        summary.min.x += 16.0;
        return paint_line(ui, summary, &text, theme::small(), colour);
    }
    let idle = match node.depths.filter(|_| node.enabled) {
        Some(depths) => format!("depth {depths}"),
        None => "off".into(),
    };
    let time = stage.map_or(idle, |(stage, _)| match stage.time.as_secs_f32() * 1000.0 {
        short if short < 10.0 => format!("{short:.1} ms"),
        long => format!("{long:.0} ms"),
    });
    let font = egui::FontId::proportional(10.0);
    summary.max.x = painter
        .text(summary.right_center(), Align2::RIGHT_CENTER, time, font, theme::weak_text())
        .left()
        - 4.0;
    paint_line(ui, summary, &node.pass.summary(), theme::small(), theme::weak_text());
}
