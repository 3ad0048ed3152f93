//! A few words on a room, on the map or in the graph.

use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};

use crate::{
    analysis::{Analysis, Reason},
    app::look::{ScreenTransform, theme},
    level::{Map, RegionId},
    params::Colour,
    render::inks,
};

/// With fewer points than this to a cell, labels would cover each other.
const LEAST_LABELLED_CELL: f32 = 7.0;
const LABEL_WIDTH: f32 = 100.0;
/// About how many points wide an entity is drawn, however small its cell.
const LEAST_ICON: f32 = 22.0;

pub struct RoomLabels<'a> {
    painter: &'a Painter,
    /// What a label must not hide.
    icons: Vec<Rect>,
}

impl<'a> RoomLabels<'a> {
    pub fn new(painter: &'a Painter) -> Self {
        Self { painter, icons: Vec::new() }
    }

    /// Labels that keep clear of a map's entities, or `None` if the map is too small for any.
    pub fn on_map(painter: &'a Painter, view: ScreenTransform, map: &Map) -> Option<Self> {
        if view.scale < LEAST_LABELLED_CELL {
            return None;
        }
        let icon = Vec2::splat(view.scale.max(LEAST_ICON));
        let centres = map.entities().iter().map(|it| view.screen_from(map.grid.centre(it.cell)));
        let in_view = centres.filter(|&centre| painter.clip_rect().contains(centre));
        let icons = in_view.map(|centre| Rect::from_center_size(centre, icon)).collect();
        Some(Self { painter, icons })
    }

    /// Keeps later labels off a part of the screen.
    pub fn keep_clear(&mut self, place: Rect) {
        self.icons.push(place);
    }

    /// Paints a label whose `anchor` is at a point, or near it, and returns its place.
    pub fn paint(&self, near: Pos2, anchor: Align2, text: &str, ink: Colour) -> Option<Rect> {
        let (painter, colour) = (self.painter, theme::of(ink));
        if !painter.clip_rect().contains(near) {
            return None;
        }
        let font = egui::FontId::proportional(10.5);
        let text = painter.layout(
            crate::app::look::widgets::with_quotes(text).into(),
            font,
            colour,
            LABEL_WIDTH,
        );
        let mut near = anchor.anchor_size(near, text.size()).center();
        let in_view = painter.clip_rect().shrink(text.size().x / 2.0 + 3.0);
        near.x = near.x.min(in_view.right()).max(in_view.left());
        let place = free_place(near, text.size(), &self.icons)?;
        painter.rect_filled(place.expand2(vec2(3.0, 1.0)), 3, theme::CANVAS.gamma_multiply(0.88));
        painter.galley(place.min, text, colour);
        Some(place)
    }

    /// Paints the reason under the node of each room that is required for what it holds. `node` gives
    /// the place of a region's node, if it has one.
    pub fn paint_reasons(mut self, analysis: &Analysis, node: impl Fn(RegionId) -> Option<Rect>) {
        for (&id, reason) in &analysis.required().reasons {
            if let Reason::Holds(_) = reason
                && let Some(node) = node(id)
            {
                self.icons.push(node);
                let near = node.center_bottom() + vec2(0.0, 6.0);
                let place =
                    self.paint(near, Align2::CENTER_TOP, &reason.to_string(), inks::REQUIRED);
                // A label that has moved off an icon may lie nearer to another room.
                if let Some(place) = place {
                    let ends = [node.clamp(place.center()), place.clamp(node.center())];
                    self.painter.line_segment(ends, (1.0, theme::of(inks::REQUIRED)));
                }
            }
        }
    }
}

/// A place near a point where a label hides no icon. If there is none, the designer must point
/// at the room to read it.
fn free_place(near: Pos2, size: Vec2, icons: &[Rect]) -> Option<Rect> {
    let rows = [0.0, 1.0, -1.0, 1.5, -1.5, 2.0, -2.0].into_iter();
    let mut places = rows.map(|row| Rect::from_center_size(near + vec2(0.0, row * size.y), size));
    places.find(|place| icons.iter().all(|icon| !icon.intersects(*place)))
}

#[test]
fn a_label_moves_off_an_icon_or_is_left_out() {
    let icon = |y, height| Rect::from_center_size(egui::pos2(0.0, y), vec2(22.0, height));
    let place = |icon| free_place(Pos2::ZERO, vec2(50.0, 13.0), &[icon]).map(|it| it.center().y);
    assert_eq!(
        [icon(90.0, 22.0), icon(13.0, 22.0), icon(0.0, 90.0)].map(place),
        [Some(0.0), Some(-13.0), None]
    );
}
