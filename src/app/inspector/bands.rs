//! Bands as a coloured bar under the histogram of their field.

use egui::{
    Align2, Color32, CursorIcon, Rangef, Rect, Sense, Ui, WidgetInfo, remap, remap_clamp, vec2,
};

use crate::{
    app::look::{theme, widgets},
    level::Map,
    passes::Band,
};

const BINS: usize = 64;
/// A field with more values than this is sampled, which barely changes its histogram.
const MOST_SAMPLES: usize = 20_000;
const BAR_HEIGHT: f32 = 18.0;

pub fn ui(ui: &mut Ui, field: &str, bands: &mut Vec<Band>, map: &Map) {
    let Some(values) = map.field(field) else { return };
    let samples =
        || values.values().iter().copied().step_by((values.values().len() / MOST_SAMPLES) | 1);
    let range = samples()
        .fold(Rangef::new(0.0, 1.0), |r, value| Rangef::new(r.min.min(value), r.max.max(value)));
    let mut counts = [0.0_f32; BINS];
    for value in samples() {
        counts[(remap(value, range, 0.0..=BINS as f32) as usize).min(BINS - 1)] += 1.0;
    }

    let (whole, bar) = ui.allocate_exact_size(vec2(ui.available_width(), 104.0), Sense::click());
    bar.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Bands over the histogram"));
    ui.painter().rect_filled(whole, theme::ROUNDING, theme::backdrop());
    let plot =
        Rect::from_min_max(whole.min + vec2(14.0, 8.0), whole.max - vec2(14.0, BAR_HEIGHT + 22.0));
    let strip =
        Rect::from_min_size(plot.left_bottom() + vec2(0.0, 3.0), vec2(plot.width(), BAR_HEIGHT));
    let x_of = |value: f32| remap_clamp(value, range, plot.x_range());
    let value_at = |x: f32| (remap_clamp(x, plot.x_range(), range) * 100.0).round() / 100.0;
    let colour_of = |band: &Band| {
        map.tiles
            .all()
            .iter()
            .find(|tile| tile.name == band.tile)
            .map_or(theme::error(), |tile| theme::of(tile.colour))
    };

    // Square roots keep the rest readable beside one tall bin, such as all that is exactly 0.
    let tallest = counts.iter().fold(1.0_f32, |a, &b| a.max(b)).sqrt();
    for (bin, count) in counts.into_iter().enumerate() {
        let [left, right] =
            [bin, bin + 1].map(|edge| plot.left() + plot.width() * edge as f32 / BINS as f32);
        let band = bands.iter().rfind(|band| x_of(band.from) <= (left + right) / 2.0);
        let colour = band.map_or(theme::control(), colour_of).lerp_to_gamma(Color32::GRAY, 0.3);
        let top = plot.bottom() - plot.height() * count.sqrt() / tallest;
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=right - 1.0, top..=plot.bottom()),
            0,
            colour,
        );
    }
    for (index, band) in bands.iter().enumerate() {
        let right = bands.get(index + 1).map_or(strip.right(), |next| x_of(next.from));
        let stretch = strip.with_min_x(x_of(band.from)).with_max_x(right);
        ui.painter().rect_filled(stretch, 0, colour_of(band));
        if stretch.width() > 28.0 {
            widgets::paint_line(
                ui,
                stretch.shrink2(vec2(5.0, 0.0)),
                &band.tile,
                theme::small(),
                Color32::WHITE,
            );
        }
    }

    let mut removed = None;
    for index in 0..bands.len() {
        let x = x_of(bands[index].from);
        let grip = Rect::from_x_y_ranges(x - 5.0..=x + 5.0, plot.top()..=strip.bottom());
        let handle = ui.interact(grip, bar.id.with(("bound", index)), Sense::click_and_drag());
        handle.widget_info(|| {
            WidgetInfo::slider(
                true,
                bands[index].from.into(),
                format!("Bound of {}", bands[index].tile),
            )
        });
        let ink =
            if handle.hovered() || handle.dragged() { theme::accent() } else { theme::text() };
        ui.painter().vline(x, grip.y_range(), (2.0, ink));
        ui.painter().text(
            grip.center_bottom() + vec2(0.0, 2.0),
            Align2::CENTER_TOP,
            bands[index].from,
            theme::small(),
            ink,
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let least = index.checked_sub(1).map_or(f32::MIN, |below| bands[below].from);
            let most = bands.get(index + 1).map_or(f32::MAX, |above| above.from);
            bands[index].from = value_at(pointer.x).max(least).min(most);
        }
        removed = removed.or((handle.secondary_clicked() && bands.len() > 1).then_some(index));
        handle
            .on_hover_cursor(CursorIcon::ResizeHorizontal)
            .on_hover_text("Drag to move this bound; right-click to remove it");
    }
    if let Some(index) = removed {
        bands.remove(index);
    } else if let Some(pointer) = bar.interact_pointer_pos().filter(|_| bar.double_clicked()) {
        let from = value_at(pointer.x);
        bands.insert(
            bands.partition_point(|band| band.from <= from),
            Band { from, ..Band::default() },
        );
    }
    bar.on_hover_text("How many cells have each value. Double-click to add a band.");
}
