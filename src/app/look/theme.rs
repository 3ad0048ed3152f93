//! Colours by role, fonts and spacing.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Stroke, TextStyle, vec2};

use crate::{app::state::Grade, params::Colour, passes::Family};

const fn rgb(hex: u32) -> Color32 {
    of(Colour::hex(hex))
}

pub const fn of(Colour([r, g, b]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub const BACKDROP: Color32 = rgb(0x101216);
pub const PANEL: Color32 = rgb(0x191c22);
pub const CARD: Color32 = rgb(0x22262e);
pub const CONTROL: Color32 = rgb(0x2a2f39);
pub const HOVERED: Color32 = rgb(0x363d4a);
pub const RULE: Color32 = rgb(0x2b303a);
pub const SELECTED: Color32 = rgb(0x22334f);
pub const ACCENT: Color32 = rgb(0x5aa2ff);
pub const TEXT: Color32 = rgb(0xe6e9ef);
pub const WEAK_TEXT: Color32 = rgb(0x9aa3b2);
pub const GOOD: Color32 = rgb(0x5fd68b);
pub const WARNING: Color32 = rgb(0xf5b841);
pub const ERROR: Color32 = rgb(0xff7b72);

pub const ROUNDING: u8 = 6;
pub const CONTROL_HEIGHT: f32 = 26.0;

const STRONG_FAMILY: &str = "strong";

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG_FAMILY.into()))
}

pub fn of_family(family: Family) -> Color32 {
    match family {
        Family::Structure => ACCENT,
        Family::Shaping => rgb(0x4cc9c9),
        Family::Fields => rgb(0xf7984d),
        Family::Populate => GOOD,
        Family::Elements => rgb(0xb990ff),
    }
}

pub fn of_grade(grade: Grade) -> Color32 {
    match grade {
        Grade::Good => GOOD,
        Grade::Doubtful => WARNING,
        Grade::Bad => ERROR,
    }
}

/// A quiet ground for text of this colour.
pub fn wash(colour: Color32) -> Color32 {
    PANEL.lerp_to_gamma(colour, 0.17)
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(_, _, &[u8]); 2] = [
        ("Inter", FontFamily::Proportional, include_bytes!("../fonts/Inter-Regular.otf")),
        ("Inter SemiBold", strong(1.0).family, include_bytes!("../fonts/Inter-SemiBold.otf")),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, body()),
            (TextStyle::Button, body()),
            (TextStyle::Small, small()),
            (TextStyle::Heading, strong(15.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size = vec2(44.0, CONTROL_HEIGHT);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.indent = 14.0;
        style.spacing.tooltip_width = 340.0;
        style.spacing.combo_height = 420.0;
        set_colours(&mut style.visuals);
    });
}

fn set_colours(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = CARD;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.extreme_bg_color = BACKDROP;
    visuals.text_edit_bg_color = Some(CONTROL);
    visuals.faint_bg_color = PANEL.lerp_to_gamma(CARD, 0.5);
    visuals.weak_text_color = Some(WEAK_TEXT);
    visuals.hyperlink_color = ACCENT;
    visuals.selection.bg_fill = SELECTED.lerp_to_gamma(ACCENT, 0.35);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.indent_has_left_vline = false;
    visuals.table.selected_row_fill = Some(SELECTED);
    visuals.table.hovered_row_fill = Some(CONTROL);
    let widgets = &mut visuals.widgets;
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, HOVERED),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
        (state.bg_stroke, state.fg_stroke) = (Stroke::NONE, Stroke::new(1.0, TEXT));
        state.corner_radius = CornerRadius::same(ROUNDING);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
}
