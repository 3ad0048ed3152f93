//! A chart of danger or reward along the order of play.

use egui::{Align2, Color32, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::theme;
use crate::{
    analysis::{Paced, STRETCHES, height_of_curve},
    params::Colour,
    render::inks,
};

const CAPTION_HEIGHT: f32 = 15.0;

/// The sum of a curve's heights in the middle of each stretch.
pub fn area_under(heights: &[f32]) -> f32 {
    (0..STRETCHES).map(|it| height_of_curve(heights, (it as f32 + 0.5) / STRETCHES as f32)).sum()
}

/// The frame of a chart, whose heights run from 0 to 1.
pub struct PaceChart {
    pub response: Response,
    plot: Rect,
    pub ink: Color32,
}

impl PaceChart {
    pub fn new(ui: &mut Ui, paced: Paced, height: f32, sense: Sense) -> Self {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, format!("Chart of {}", paced.name()))
        });
        let (frame, captions) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        let (painter, plot) = (ui.painter(), frame.shrink(6.0));
        painter.rect_filled(frame, theme::ROUNDING, theme::CANVAS);
        for fifth in 1..5_u8 {
            painter.vline(
                plot.lerp_inside([f32::from(fifth) / 5.0, 0.0]).x,
                frame.y_range(),
                (1.0, theme::of(inks::BACKING.mix(inks::LINK, 0.14))),
            );
        }
        for (align, text) in [(Align2::LEFT_BOTTOM, "start"), (Align2::RIGHT_BOTTOM, "exit")] {
            painter.text(
                align.pos_in_rect(&captions),
                align,
                text,
                theme::small(),
                theme::weak_text(),
            );
        }
        let ink = theme::of(Colour::hex(match paced {
            Paced::Danger => 0xf2796c,
            Paced::Reward => 0xffcf5c,
        }));
        Self { response, plot, ink }
    }

    /// The point for a place in the order of play and a height.
    pub fn at(&self, place: f32, height: f32) -> Pos2 {
        self.plot.lerp_inside([place, 1.0 - height.min(1.0)])
    }

    /// The place and the height of a point.
    pub fn under(&self, point: Pos2) -> (f32, f32) {
        let share = (point - self.plot.min) / self.plot.size();
        (share.x.clamp(0.0, 1.0), (1.0 - share.y).clamp(0.0, 1.0))
    }

    /// Draws a bar between two heights, in the middle of a stretch and on a `share` of its width.
    pub fn bar(&self, ui: &Ui, stretch: usize, [low, high]: [f32; 2], share: f32, ink: Color32) {
        let (middle, reach) = (
            (stretch as f32 + 0.5) / STRETCHES as f32,
            0.5 * share * self.plot.width() / STRETCHES as f32,
        );
        let [low, high] = [low, high].map(|height| self.at(middle, height));
        ui.painter().rect_filled(
            Rect::from_two_pos(pos2(low.x - reach, low.y), pos2(high.x + reach, high.y)),
            1,
            ink,
        );
    }

    /// Draws the lines through some evenly spaced heights, and returns their points.
    pub fn curve(&self, ui: &Ui, heights: &[f32]) -> Vec<Pos2> {
        let heights = if let &[only] = heights { &[only; 2] } else { heights };
        let place = |index: usize| index as f32 / (heights.len() - 1) as f32;
        let points = Vec::from_iter(
            heights.iter().enumerate().map(|(index, &height)| self.at(place(index), height)),
        );
        ui.painter().line(points.clone(), (2.0, theme::of(inks::LINK)));
        points
    }
}
