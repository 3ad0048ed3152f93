//! The card of one pass or group.

use egui::{Align2, Color32, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::CardEdit;
use crate::{
    app::{
        look::{
            Symbol, theme,
            widgets::{self, paint_line, with_quotes},
        },
        state::{Grade, Preview},
    },
    passes::AnyPass,
    project::{Home, Stack},
};

const FULL_HEIGHT: f32 = 60.0;
const LINE_HEIGHT: f32 = 30.0;
const THUMBNAIL: egui::Vec2 = vec2(58.0, 44.0);
/// How far the cards of a group are set in.
pub const INDENT: f32 = 12.0;

pub struct Card<'a> {
    pub stack: &'a Stack<'a>,
    pub index: usize,
    pub preview: &'a Preview,
    pub is_compact: bool,
    pub is_selected: bool,
}

impl Card<'_> {
    /// Whether it is folded, if it is a group.
    fn is_folded(&self) -> Option<bool> {
        if let AnyPass::Group(group) = &self.stack[self.index].node.pass {
            Some(group.folded)
        } else {
            None
        }
    }

    /// The indices of the entries that the card stands for: its own, and those that it hides.
    fn entries(&self) -> std::ops::Range<usize> {
        match self.is_folded() {
            Some(true) => self.stack.with_contents(self.index),
            _ => self.index..self.index + 1,
        }
    }

    /// The colour and the text of the first warning about its entries, if they have any.
    fn fault(&self) -> Option<(Color32, String)> {
        let preview = self.preview;
        self.entries().find_map(|index| {
            let id = &self.stack[index].id;
            let (stage, _) = preview.stage(id)?;
            let blame = preview.verdict().filter(|verdict| verdict.pass == Some(index));
            let harm = blame.and_then(|verdict| Some((verdict.harm?, verdict.grade)));
            match (&stage.error, preview.outcome()?.warnings_about(id).next(), harm) {
                (Some(error), ..) => Some((theme::error(), error.clone())),
                (_, Some(warning), _) => Some((theme::warning(), warning.into())),
                (.., Some((harm, Grade::Bad))) => Some((theme::error(), harm.describe().into())),
                (.., Some((harm, _))) => Some((theme::warning(), harm.describe().into())),
                _ => None,
            }
        })
    }

    /// The depths at which it runs in a few letters, and in words. Both are empty if it runs at all.
    fn depths(&self) -> [String; 2] {
        let node = self.stack[self.index].node;
        let (depths, when) = (node.depths, Some(node.when.trim()).filter(|when| !when.is_empty()));
        let short = depths.map(|it| it.to_string()).into_iter().chain(when.map(|_| "if…".into()));
        let long = depths.map(|it| format!("It runs at depth {it}.\n")).into_iter();
        [
            Vec::from_iter(short).join(" "),
            long.chain(when.map(|it| format!("It runs if {it}.\n"))).collect(),
        ]
    }

    pub fn show(&self, ui: &mut Ui) -> (Response, Option<CardEdit>) {
        let entry = &self.stack[self.index];
        // A pass that does not run has no picture to show.
        let is_line = self.is_compact || !entry.runs || self.is_folded() == Some(false);
        let size = vec2(ui.available_width(), if is_line { LINE_HEIGHT } else { FULL_HEIGHT });
        let (id, mut rect) = ui.allocate_space(size);
        rect.min.x += INDENT * self.stack.groups_of(self.index).count().min(5) as f32;
        let (response, title) =
            (ui.interact(rect, id, Sense::click_and_drag()), entry.node.title());
        let name = format!("{title} {}", if entry.is_group() { "group" } else { "pass" });
        response.widget_info(|| {
            WidgetInfo::selected(egui::Role::ListBoxOption, true, self.is_selected, &name)
        });
        self.paint_ground(ui, rect, response.hovered() || response.has_focus());

        let (mut edit, mut inner) = (None, rect.shrink2(vec2(10.0, 0.0)));
        if let Some(is_folded) = self.is_folded() {
            let place = Rect::from_x_y_ranges(rect.left()..=rect.left() + 24.0, rect.y_range());
            let (fold, verb) = (
                ui.interact(place, id.with("fold"), Sense::click()),
                ["Fold", "Unfold"][usize::from(is_folded)],
            );
            fold.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Button, true, format!("{verb} {title}"))
            });
            let (symbol, ink) =
                (if is_folded { Symbol::Right } else { Symbol::Down }, theme::weak_text());
            let ink = if fold.hovered() || fold.has_focus() { theme::text() } else { ink };
            symbol.paint(ui.painter(), place.center() + vec2(3.0, 0.0), 12.0, ink);
            edit = fold.on_hover_text(verb).clicked().then_some(CardEdit::Fold);
            inner.min.x = place.right();
        }
        let middle = rect.top() + if is_line { LINE_HEIGHT / 2.0 } else { 19.0 };
        if entry.home != Home::File {
            let place = Align2::RIGHT_CENTER
                .anchor_size(egui::pos2(inner.right(), middle), widgets::SWITCH_SIZE);
            let switch = widgets::switch(
                ui,
                place,
                &mut entry.node.enabled.clone(),
                &format!("Run {title}"),
            );
            edit = edit.or(switch
                .on_hover_text("Switch this on or off")
                .clicked()
                .then_some(CardEdit::Switch));
        }
        let (fault, [short, long]) = (self.fault(), self.depths());
        if !is_line {
            inner.min.x = self.paint_thumbnail(ui, inner) + 9.0;
            self.paint_summary(ui, line(inner, rect.top() + 42.0), fault.as_ref());
        }
        let mut heading = line(inner, middle);
        heading.max.x -= widgets::SWITCH_SIZE.x + 6.0;
        self.paint_heading(ui, heading, &short, fault.as_ref().map(|it| it.0).filter(|_| is_line));
        let help = match fault {
            Some((_, text)) => with_quotes(&text).into_owned(),
            None if entry.runs => {
                "Click to see the level after this. Drag to reorder; right-click for more.".into()
            }
            None => "It does not run here. Click to go to a floor where it does.".into(),
        };
        (response.on_hover_text(long + &help), edit)
    }

    fn paint_ground(&self, ui: &Ui, rect: Rect, is_hovered: bool) {
        let entry = &self.stack[self.index];
        let (fill, edge) = match self.is_selected {
            true => (theme::selected(), theme::accent()),
            false if is_hovered => (theme::control(), theme::control()),
            false => (theme::card(), theme::card()),
        };
        let in_view = self.preview.stage_in_view().filter(|_| self.preview.is_stepping());
        let is_in_view = in_view
            .is_some_and(|it| self.entries().any(|index| self.stack[index].id == it.node.id));
        ui.painter().rect(
            rect,
            8,
            fill,
            (1.2, if is_in_view { theme::text() } else { edge }),
            StrokeKind::Inside,
        );
        let stripe =
            Rect::from_min_size(rect.min + vec2(2.0, 8.0), vec2(3.0, rect.height() - 16.0));
        let colour =
            if entry.runs { theme::of_family(entry.node.pass.family()) } else { theme::hovered() };
        ui.painter().rect_filled(stripe, 2, colour);
    }

    /// Paints the level after the card's last entry at the left of a rectangle, and returns its right edge.
    fn paint_thumbnail(&self, ui: &Ui, within: Rect) -> f32 {
        let area =
            Align2::LEFT_CENTER.anchor_size(within.left_center() + vec2(2.0, 0.0), THUMBNAIL);
        ui.painter().rect_filled(area, 4, theme::CANVAS);
        if let Some((_, thumbnail)) = self.preview.stage(&self.stack[self.entries().end - 1].id) {
            widgets::paint_picture(ui.painter(), area, thumbnail);
        }
        area.right()
    }

    fn paint_heading(&self, ui: &Ui, mut place: Rect, depths: &str, alarm: Option<Color32>) {
        let (painter, entry) = (ui.painter(), &self.stack[self.index]);
        if !depths.is_empty() {
            let font = egui::FontId::proportional(10.5);
            let text = painter.text(
                place.right_center(),
                Align2::RIGHT_CENTER,
                depths,
                font,
                theme::weak_text(),
            );
            place.max.x = text.left() - 5.0;
        }
        let pin = entry.node.seed.map(|_| (Symbol::Pin, theme::weak_text()));
        for (symbol, colour) in pin.into_iter().chain(alarm.map(|colour| (Symbol::Warning, colour)))
        {
            symbol.paint(painter, place.right_center() - vec2(5.0, 0.0), 11.0, colour);
            place.max.x -= 15.0;
        }
        let ink = if entry.runs { theme::text() } else { theme::weak_text() };
        paint_line(ui, place, &entry.node.title(), theme::strong(13.0), ink);
    }

    fn paint_summary(&self, ui: &Ui, mut place: Rect, fault: Option<&(Color32, String)>) {
        if let Some((colour, text)) = fault {
            Symbol::Warning.paint(
                ui.painter(),
                place.left_center() + vec2(6.0, 0.0),
                11.0,
                *colour,
            );
            place.min.x += 16.0;
            return paint_line(ui, place, text, theme::small(), *colour);
        }
        let stages = self.entries().filter_map(|index| self.preview.stage(&self.stack[index].id));
        let time = match stages.map(|(stage, _)| stage.time.as_secs_f32() * 1000.0).sum::<f32>() {
            short if short < 10.0 => format!("{:.1} ms", short.abs()),
            long => format!("{long:.0} ms"),
        };
        let font = egui::FontId::proportional(10.0);
        let time = ui.painter().text(
            place.right_center(),
            Align2::RIGHT_CENTER,
            time,
            font,
            theme::weak_text(),
        );
        place.max.x = time.left() - 4.0;
        paint_line(
            ui,
            place,
            &self.stack[self.index].pass().summary(),
            theme::small(),
            theme::weak_text(),
        );
    }
}

/// The line of text at a height, across a rectangle.
fn line(across: Rect, y: f32) -> Rect {
    Rect::from_x_y_ranges(across.x_range(), y - 9.0..=y + 9.0)
}
