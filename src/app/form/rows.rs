//! The form's editor for rows of glyphs, which are painted or typed.

use egui::{DragValue, FontId, TextEdit, Ui, Vec2, vec2};

use super::{
    FieldInfo,
    glyph_palette::{GlyphPalette, LONGEST_SIDE},
};
use crate::{
    app::look::{
        theme,
        widgets::{self, Button},
    },
    params::Rows,
};

const LARGEST_CELL: f32 = 24.0;

/// Shows boxes for a width and a height, and returns the new size if either was changed.
fn size_boxes(ui: &mut Ui, name: &str, mut size: (i32, i32)) -> Option<(i32, i32)> {
    let side = |ui: &mut Ui, value: &mut i32, what: &str| {
        let drag = DragValue::new(value)
            .range(1..=LONGEST_SIDE)
            .clamp_existing_to_range(false)
            .speed(0.05);
        let response =
            ui.add(drag.update_while_editing(false)).accessible_name(format!("{name} {what}"));
        response.on_hover_text(format!("The {what}, in cells")).changed()
    };
    let is_wider = side(ui, &mut size.0, "width");
    ui.weak("×");
    (side(ui, &mut size.1, "height") || is_wider).then_some((size.0.max(1), size.1.max(1)))
}

pub fn ui(ui: &mut Ui, info: FieldInfo, rows: &mut Rows, palette: &GlyphPalette) {
    let (palette, id) = (palette.with_glyphs(info.hint.glyphs), ui.scope_id().with("as text"));
    let (width, height) = rows.size();
    let mut is_text = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    widgets::row(ui, info.label, info.help, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.x = 34.0;
        if let Some(size) = size_boxes(ui, info.label, (width, height)) {
            rows.resize(size, palette.blank());
        }
        let toggle = ui.add(Button::new("Text").toggled(is_text));
        is_text ^= toggle.on_hover_text("Type or paste the rows as glyphs").clicked();
    });
    ui.data_mut(|data| data.insert_temp(id, is_text));
    if is_text || width.max(height) > LONGEST_SIDE {
        return text(ui, info, rows);
    }
    if width == 0 {
        return widgets::hint(ui, "None. Give it a width and a height to paint it.");
    }
    let most = room_for(rows, ui.available_width());
    palette.canvas(ui, info.label, rows, most);
    palette.swatches(ui);
}

pub fn before_and_after(ui: &mut Ui, [before, after]: [&mut Rows; 2], palette: &GlyphPalette) {
    widgets::row(ui, "Pattern", "What to find, and what to put in its place", |ui| {
        if let Some(size) = size_boxes(ui, "Pattern", before.size()) {
            before.resize(size, palette.blank());
            after.resize(size, palette.blank());
        }
    });
    let most = room_for(before, ui.available_width() / 2.0 - 18.0);
    ui.horizontal(|ui| {
        palette.canvas(ui, "Find", before, most);
        ui.weak("→");
        palette.canvas(ui, "Replace", after, most);
    });
    palette.swatches(ui);
}

/// The largest size to draw these rows at. It includes a margin for the stagger of hexes.
fn room_for(rows: &Rows, longest: f32) -> Vec2 {
    let (width, height) = rows.size();
    (vec2(width as f32 + 0.6, height as f32 + 0.6) * LARGEST_CELL).min(Vec2::splat(longest))
}

fn text(ui: &mut Ui, info: FieldInfo, rows: &mut Rows) {
    let mut text = rows.0.join("\n");
    let mut unwrapped = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
        ui.painter().layout_no_wrap(text.as_str().into(), FontId::monospace(13.0), theme::text())
    };
    let width = ui.available_width();
    egui::ScrollArea::horizontal().show(ui, |ui| {
        let editor = TextEdit::multiline(&mut text)
            .font(egui::TextStyle::Monospace)
            .layouter(&mut unwrapped);
        let editor = editor.desired_rows(3).desired_width(width);
        if ui.add(editor).accessible_name(info.label).on_hover_text(info.help).changed() {
            rows.0 = text.split('\n').filter(|_| !text.is_empty()).map(String::from).collect();
        }
    });
}
