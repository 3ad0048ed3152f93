//! Editors for single values. None changes its value until the designer does.

use egui::{DragValue, RangeSlider, Response, Sense, Slider, SliderClamping, Ui};

use super::FieldInfo;
use crate::{
    app::look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    app::state::KnownNames,
    params::{Colour, Glyph, Hint, Names, Number, Properties, Property, ron_text},
};

const NUMBER_WIDTH: f32 = 50.0;

pub fn flag(ui: &mut Ui, flag: &mut bool, name: &str) {
    let (rect, _) = ui.allocate_exact_size(widgets::SWITCH_SIZE, Sense::hover());
    widgets::switch(ui, rect, flag, name).on_hover_text(name);
}

/// A getter and setter for a widget. It rounds to three decimals and clamps to the hard range.
fn access(number: &mut dyn Number, hint: Hint) -> impl FnMut(Option<f64>) -> f64 {
    let (least, most) = hint.hard.unwrap_or((f64::MIN, f64::MAX));
    move |new| {
        if let Some(new) = new.filter(|new| new.is_finite() && *new != number.get()) {
            number.set(((new * 1000.0).round() / 1000.0).clamp(least, most));
        }
        number.get()
    }
}

fn number_box(ui: &mut Ui, info: FieldInfo, name: &str, number: &mut dyn Number) -> Response {
    let (least, most) = info.hint.usual.unwrap_or((0.0, 60.0));
    let decimals = if number.is_whole() { 0 } else { 3 };
    let format =
        move |value: f64, _| egui::emath::format_with_decimals_in_range(value, 0..=decimals);
    let drag = DragValue::from_get_set(access(number, info.hint)).speed((most - least) / 200.0);
    let drag = drag.max_decimals(decimals).custom_formatter(format).update_while_editing(false);
    let response = ui.add_sized([NUMBER_WIDTH, theme::CONTROL_HEIGHT], drag.clip_text(true));
    response.accessible_name(name).on_hover_text(info.help)
}

/// Styles a slider, and gives it the width that the row's number boxes leave.
fn slider_scope(ui: &mut Ui, boxes: f32, add: impl FnOnce(&mut Ui)) {
    let width = ui.available_width() - boxes * (NUMBER_WIDTH + ui.spacing().item_spacing.x);
    ui.scope(|ui| {
        ui.spacing_mut().slider_width = width.max(24.0);
        ui.spacing_mut().interact_size.y = 15.0;
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = theme::accent();
        for state in [
            &mut visuals.widgets.inactive,
            &mut visuals.widgets.hovered,
            &mut visuals.widgets.active,
        ] {
            (state.bg_fill, state.fg_stroke.width) = (theme::hovered(), 2.0);
        }
        add(ui);
    });
}

pub fn number(ui: &mut Ui, info: FieldInfo, number: &mut dyn Number) {
    if let Some((least, most)) = info.hint.usual {
        slider_scope(ui, 1.0, |ui| {
            let slider = Slider::from_get_set(least..=most, access(number, info.hint));
            let response = ui.add(slider.show_value(false).clamping(SliderClamping::Never));
            response.accessible_name(format!("{} slider", info.label)).on_hover_text(info.help);
        });
    }
    number_box(ui, info, info.label, number);
}

/// Shows an editor for a number in a unit that is smaller by a factor.
pub fn scaled_number(ui: &mut Ui, info: FieldInfo, value: &mut dyn Number, factor: f64) {
    let scaled = |range: Option<(f64, f64)>| range.map(|it| (it.0 * factor, it.1 * factor));
    let hint = Hint { hard: scaled(info.hint.hard), usual: scaled(info.hint.usual), ..info.hint };
    let before = (value.get() * factor) as f32;
    let mut shown = before;
    number(ui, FieldInfo { hint, ..info }, &mut shown);
    if shown != before {
        value.set(f64::from(shown) / factor);
    }
}

/// Shows an editor for a range. Moving one end past the other moves both.
pub fn range(ui: &mut Ui, info: FieldInfo, [low, high]: [&mut dyn Number; 2]) {
    let old_low = low.get();
    number_box(ui, info, &format!("Least {}", info.label), low);
    match info.hint.usual {
        Some((least, most)) => slider_scope(ui, 1.0, |ui| {
            let slider = RangeSlider::from_get_set(
                least..=most,
                access(low, info.hint),
                access(high, info.hint),
            );
            let response = ui.add(slider.show_value(false).clamping(SliderClamping::Never));
            response.accessible_name(format!("{} slider", info.label)).on_hover_text(info.help);
        }),
        None => _ = ui.weak("to"),
    }
    number_box(ui, info, &format!("Most {}", info.label), high);
    if low.get() > high.get() {
        if low.get() == old_low { low.set(high.get()) } else { high.set(low.get()) }
    }
}

pub fn pair(ui: &mut Ui, info: FieldInfo, both: [&mut dyn Number; 2]) {
    for (axis, number) in ["x", "y"].into_iter().zip(both) {
        ui.weak(axis);
        number_box(ui, info, &format!("{} {axis}", info.label), number);
    }
}

/// Shows a menu if the text must be a known name, or else a text field with any suggestions.
pub fn text(
    ui: &mut Ui,
    info: FieldInfo,
    text: &mut String,
    suggestions: &[(String, String)],
    pictures: Option<&KnownNames>,
) {
    let choose = |button: Response, text: &mut String| {
        let chosen = super::name_menu(&button, text, suggestions, pictures);
        chosen.into_iter().for_each(|chosen| *text = chosen);
    };
    if info.hint.names.is_some_and(|names| names != Names::NewField) && !suggestions.is_empty() {
        let chosen = suggestions.iter().find(|(value, _)| value == text).map(|(_, shown)| shown);
        return choose(
            widgets::menu_field(ui, info.label, chosen.unwrap_or(text)).on_hover_text(info.help),
            text,
        );
    }
    // References to an identifier are renamed with it, so it changes only when typing ends.
    if info.hint.is_identifier {
        let (field, entered) = widgets::entered_name(ui, info.label, text, ui.available_width());
        field.on_hover_text(info.help);
        if let Some(new) = entered {
            *text = new;
        }
        return;
    }
    let width = ui.available_width() - if suggestions.is_empty() { 0.0 } else { 34.0 };
    ui.add(widgets::text_field(text, width)).accessible_name(info.label).on_hover_text(info.help);
    if !suggestions.is_empty() {
        let button = ui.add(Button::symbol(Symbol::Down, &format!("Choose {}", info.label)));
        choose(button.on_hover_text("Choose from a list"), text);
    }
}

pub fn glyph(ui: &mut Ui, name: &str, glyph: &mut Glyph) {
    let mut text = glyph.0.to_string();
    ui.add(widgets::text_field(&mut text, 34.0).font(egui::TextStyle::Monospace))
        .accessible_name(name);
    glyph.0 = text.chars().find(|&typed| typed != glyph.0).unwrap_or(glyph.0);
}

pub fn colour(ui: &mut Ui, name: &str, colour: &mut Colour) {
    let mut edited = colour.0;
    if ui.color_edit_button_srgb(&mut edited).accessible_name(name).changed() {
        colour.0 = edited;
    }
    let (_, entered) = widgets::entered_text(ui, &format!("{name} code"), colour.to_string(), 78.0);
    *colour = entered.and_then(|code| code.trim().parse().ok()).unwrap_or(*colour);
}

pub fn properties(ui: &mut Ui, properties: &mut Properties) {
    // A row's ids follow from its name, so that a value stays with its field when a new name moves the row.
    let list = ui.scope_id();
    let value_id = |name: &str| list.with(("value", name));
    for (name, value) in properties.clone() {
        let own_id = value_id(&name);
        let row = ui.push_id(&name, |ui| {
            ui.horizontal(|ui| {
                let width = (ui.available_width() - 42.0) / 2.0;
                let (_, new_name) = widgets::entered_text(ui, "Property name", name.clone(), width);
                let label = format!("Value of {name}");
                let (_, new_value) =
                    widgets::entered_text_at(ui, own_id, &label, value.to_string(), width);
                let remove =
                    ui.add(Button::symbol(Symbol::Cross, &format!("Remove {name}")).flat());
                (new_name, new_value, remove.on_hover_text("Remove").clicked())
            })
        });
        let (new_name, new_value, is_removed) = row.inner.inner;
        if let Some(text) = new_value {
            properties
                .insert(name.clone(), ron_text::deserialize(&text).unwrap_or(Property::Text(text)));
        }
        if let Some(new_name) =
            new_name.filter(|new| !new.is_empty() && !properties.contains_key(new))
        {
            if ui.memory(|memory| memory.has_focus(own_id)) {
                ui.memory_mut(|memory| memory.request_focus(value_id(&new_name)));
            }
            properties.remove(&name);
            properties.insert(new_name, value);
        }
        if is_removed {
            properties.remove(&name);
        }
    }
    let add = ui.add(Button::new("Add a property").with(Symbol::Plus));
    if add
        .on_hover_text("A number, true, false, text or a list such as [1, 2], which exports carry")
        .clicked()
    {
        let unused = (1..)
            .map(|number| format!("property_{number}"))
            .find(|name| !properties.contains_key(name));
        properties.extend(unused.map(|name| (name, Property::Whole(0))));
    }
}
