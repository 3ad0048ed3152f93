//! Colours by role, fonts and spacing.

use std::{cell::Cell, sync::Arc};

use crate::{params::Colour, passes::Family};
use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Stroke, TextStyle, vec2};

const fn rgb(hex: u32) -> Color32 {
    of(Colour::hex(hex))
}

pub const fn of(Colour([r, g, b]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

thread_local! {
    /// Painting code asks for colours in many places that have no `Ui` at hand.
    static IS_LIGHT: Cell<bool> = const { Cell::new(false) };
}

fn either(dark: u32, light: u32) -> Color32 {
    rgb(if IS_LIGHT.get() { light } else { dark })
}

macro_rules! roles {
    ($($role:ident: $dark:literal, $light:literal;)+) => {
        $(pub fn $role() -> Color32 { either($dark, $light) })+
    };
}

roles! {
    backdrop: 0x101216, 0xe6e9ee;
    panel: 0x191c22, 0xf8f9fb;
    card: 0x22262e, 0xeceff3;
    control: 0x2a2f39, 0xdde1e8;
    hovered: 0x363d4a, 0xc6ccd7;
    rule: 0x2b303a, 0xd3d8e0;
    selected: 0x22334f, 0xd3e3fb;
    accent: 0x5aa2ff, 0x1759bd;
    text: 0xe6e9ef, 0x1a1e26;
    weak_text: 0x9aa3b2, 0x525b6a;
    good: 0x5fd68b, 0x116632;
    warning: 0xf5b841, 0x7d5000;
    error: 0xff7b72, 0xb01e17;
}

/// The background of levels and graphs. It is dark in both themes, as their colours assume.
pub const CANVAS: Color32 = rgb(0x101216);

/// A colour of the map, adjusted to be readable as text on a panel.
pub fn readable(ink: Colour) -> Color32 {
    of(if IS_LIGHT.get() { ink.mix(Colour::hex(0), 0.52) } else { ink })
}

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
        Family::Structure => accent(),
        Family::Flows => either(0xf27fb2, 0xb3266b),
        Family::Shaping => either(0x4cc9c9, 0x0b7d7d),
        Family::Terrain => either(0xd9c35a, 0x8a7010),
        Family::Outdoors => either(0x8fd14f, 0x3f7a12),
        Family::Fields => either(0xf7984d, 0xb5530a),
        Family::Populate => good(),
        Family::Elements => either(0xb990ff, 0x7141c9),
        Family::Groups => either(0x9aa5b8, 0x596579),
        Family::Custom => either(0xd9a98c, 0x8a4f2b),
    }
}

/// A faintly tinted background for text of this colour.
pub fn wash(colour: Color32) -> Color32 {
    panel().lerp_to_gamma(colour, 0.17)
}

pub fn panel_frame(margin_x: i8, margin_y: i8) -> egui::Frame {
    egui::Frame::new().fill(panel()).inner_margin(egui::Margin::symmetric(margin_x, margin_y))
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
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.add_plugin(super::typing::FinishTyping::default());
    restyle(ctx);
}

pub fn choose(ctx: &egui::Context, is_light: bool) {
    IS_LIGHT.set(is_light);
    if ctx.global_style().visuals.panel_fill != panel() {
        restyle(ctx);
        ctx.request_repaint();
    }
}

fn restyle(ctx: &egui::Context) {
    ctx.set_theme(if IS_LIGHT.get() { egui::Theme::Light } else { egui::Theme::Dark });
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
        // A bar that shows only under the pointer gives no sign that there is more to see.
        style.spacing.scroll.dormant_handle_opacity = 0.5;
        style.spacing.scroll.floating_width = 4.0;
        style.spacing.scroll.floating_allocated_width = 6.0;
        set_colours(&mut style.visuals);
    });
}

fn set_colours(visuals: &mut egui::Visuals) {
    visuals.panel_fill = panel();
    visuals.window_fill = card();
    visuals.window_stroke = Stroke::new(1.0, hovered());
    visuals.extreme_bg_color = backdrop();
    visuals.text_edit_bg_color = Some(control());
    visuals.faint_bg_color = panel().lerp_to_gamma(card(), 0.5);
    visuals.weak_text_color = Some(weak_text());
    visuals.hyperlink_color = accent();
    visuals.selection.bg_fill = selected().lerp_to_gamma(accent(), 0.35);
    visuals.selection.stroke = Stroke::new(1.0, text());
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.indent_has_left_vline = false;
    visuals.table.selected_row_fill = Some(selected());
    visuals.table.hovered_row_fill = Some(control());
    let widgets = &mut visuals.widgets;
    for (state, fill) in [
        (&mut widgets.noninteractive, panel()),
        (&mut widgets.inactive, control()),
        (&mut widgets.hovered, hovered()),
        (&mut widgets.active, hovered()),
        (&mut widgets.open, hovered()),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
        (state.bg_stroke, state.fg_stroke) = (Stroke::NONE, Stroke::new(1.0, text()));
        state.corner_radius = CornerRadius::same(ROUNDING);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, rule());
}

#[test]
fn text_has_the_contrast_that_wcag_asks_for_in_both_themes() {
    let light = |colour: Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    for is_light in [true, false] {
        IS_LIGHT.set(is_light);
        let on_panels = [panel(), card(), control(), selected()]
            .map(|ground| [[text(), ground], [weak_text(), ground]]);
        let washed = [good(), warning(), error(), accent()].map(|ink| [ink, wash(ink)]);
        for [ink, ground] in on_panels.into_iter().flatten().chain(washed) {
            let ratio = light(ink) / light(ground);
            assert!(ratio.max(1.0 / ratio) >= 4.5, "{ink:?} on {ground:?}");
        }
    }
}
