//! A picture of a controller's jump, beside the ledge and over the gap that it clears.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::{
    app::look::{
        ScreenSurface, ScreenTransform,
        cells::{PLAYER, draw_body},
        theme,
    },
    grid::Point,
    level::{Body, Physics},
    params::Colour,
    progression::side_view::Clearance,
    render::{Surface, inks},
};

pub const HEIGHT: f32 = 118.0;
const GROUND: Colour = Colour::hex(0x4a5366);
/// How many lines make up an arc.
const PARTS: u8 = 32;
/// With fewer points than this to a cell, the grid would hide the picture.
const LEAST_GRIDDED_CELL: f32 = 5.0;

/// The path of the feet through a full jump over level ground, from the origin to the right.
fn arc(physics: &Physics) -> Vec<Point> {
    let (gravity, height) = (physics.gravity, physics.jump_height());
    let (rise_time, to_top_speed) = (physics.jump_speed / gravity, physics.max_fall / gravity);
    let depth = |since_top: f32| {
        let speeding = since_top.min(to_top_speed);
        gravity * speeding * speeding / 2.0 + physics.max_fall * (since_top - speeding)
    };
    let fall_time = match height - depth(to_top_speed) {
        rest if rest > 0.0 => to_top_speed + rest / physics.max_fall,
        _ => rise_time,
    };
    let times =
        (0..=PARTS).map(|part| (rise_time + fall_time) * f32::from(part) / f32::from(PARTS));
    times.map(|time| Point::new(physics.speed * time, depth(time - rise_time) - height)).collect()
}

pub fn ui(ui: &mut Ui, physics: &Physics, body: &Body, clears: Clearance) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The arc of a jump"));
    response.on_hover_text(
        "A full jump, on a grid of cells. The dotted arc is that jump cut by the margin, which is \
         all that the proof counts on.",
    );
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::ROUNDING, theme::CANVAS);

    // The gap begins at the origin, and the body leaves the ground with its middle over the edge.
    let (arc, ledge, gap) = (arc(physics), clears.ledge as f32, clears.gap as f32);
    let (landing, foot) = (arc[arc.len() - 1], -(body.width / 2.0).ceil() - 1.0);
    let (left, right) = (foot - 1.5, (landing.x + body.width / 2.0).max(gap) + 1.0);
    let (top, bottom) = (-physics.jump_height() - body.height - 0.3, 0.9);
    let scale = (rect.size() / vec2(right - left, bottom - top)).min_elem();
    let middle = rect.center().x - scale * left.midpoint(right);
    let origin = egui::pos2(middle, rect.bottom() - (scale * bottom).max(15.0));
    let view = ScreenTransform { origin, scale: scale.min((origin.y - rect.top()) / -top) };
    let [min, max] = [rect.min, rect.max].map(|corner| view.point_from(corner));

    let mut screen = ScreenSurface::new(&painter, view);
    let pixel = screen.pixel();
    for (from, to, height) in [(min.x, foot, ledge), (foot, 0.0, 0.0), (gap, max.x, 0.0)] {
        let corners = [(from, -height), (to, -height), (to, max.y), (from, max.y)];
        screen.patch(&corners.map(|(x, y)| Point::new(x, y)), GROUND.into());
    }
    if view.scale >= LEAST_GRIDDED_CELL {
        let lines = |from: f32, to: f32| (from.ceil() as i32..=to as i32).map(|it| it as f32);
        let columns = lines(min.x, max.x).map(|x| [Point::new(x, min.y), Point::new(x, max.y)]);
        let rows = lines(min.y, max.y).map(|y| [Point::new(min.x, y), Point::new(max.x, y)]);
        columns.chain(rows).for_each(|ends| screen.line(&ends, pixel, inks::LINK.faded(0.07)));
    }
    let peak = arc.iter().copied().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(landing);
    for (feet, opacity) in [(arc[0], 0.4), (peak, 1.0), (landing, 0.4)] {
        draw_body(&mut screen, body, feet, 1.0, PLAYER.faded(opacity));
    }
    for &point in &arc {
        screen.disc(point * (1.0 - physics.margin), 0.9 * pixel, inks::PATH.faded(0.7));
    }
    screen.line(&arc, 2.0 * pixel, inks::PATH.into());
    drop(screen);

    let size_in = |[left, top, right, bottom]: [f32; 4], size: u32| {
        let corners =
            [(left, top), (right, bottom)].map(|(x, y)| view.screen_from(Point::new(x, y)));
        let centre = Rect::from_points(&corners).center();
        if size > 0 {
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                size,
                theme::small(),
                theme::of(inks::LINK),
            );
        }
    };
    size_in([left, -ledge, foot, 0.0], clears.ledge);
    size_in([0.0, 0.0, gap, max.y], clears.gap);
}

#[test]
fn the_arc_is_as_high_and_as_long_as_the_jump_and_a_slow_fall_stretches_it() {
    let extent = |physics: &Physics| {
        let arc = arc(physics);
        let (top, end) = (arc.iter().map(|it| -it.y).fold(0.0, f32::max), arc[arc.len() - 1]);
        [top, end.x, end.y].map(|it| (it * 20.0).round() / 20.0)
    };
    assert_eq!(extent(&Physics::default()), [2.25, 4.5, 0.0]);
    assert_eq!(extent(&Physics { max_fall: 5.0, ..Physics::default() }), [2.25, 6.0, 0.0]);
}
