//! The controls for the variables of the project or of a group.

use egui::{Align, Layout, Ui};

use crate::{
    app::{
        form::{FieldInfo, formula_field, value_editors},
        look::{
            Symbol,
            widgets::{self, Button},
        },
        state::usual_range,
    },
    params::{
        Hint, Properties, Property, Variables,
        words::{title, unused},
    },
};

/// Shows a control for each variable, and returns the name of one that the designer asks to see across its
/// range. `known` has their answers. Only `own` variables can be renamed and removed.
pub fn controls(
    ui: &mut Ui,
    values: &mut Properties,
    known: &Variables,
    are_own: bool,
) -> Option<String> {
    let mut explored = None;
    for (name, before) in values.clone() {
        let (mut value, mut other_kind, mut new_name) = (before.clone(), None, Some(name.clone()));
        let (label, help) =
            (title(&name), format!("Formulas call this {name}. A game can set it."));
        let menu = |ui: &mut Ui| {
            let is_number = matches!(known.get(&name), Ok(crate::params::Answer::Number(_)));
            if is_number && ui.button("What does this do?").clicked() {
                explored = Some(name.clone());
            }
            other_kind = kind_menu(ui, &before);
            if are_own {
                ui.separator();
                let (_, entered) = widgets::entered_name(ui, "Variable name", &name, 150.0);
                let entered = entered.filter(|new| !values.contains_key(new));
                new_name = entered.or(new_name.take()).filter(|_| !ui.button("Remove").clicked());
            }
            if explored.is_some() || other_kind.is_some() || new_name.as_ref() != Some(&name) {
                ui.close();
            }
        };
        let info = FieldInfo { label: &label, help: &help, hint: Hint::default() };
        ui.push_id(&name, |ui| {
            widgets::row_with_menu(
                ui,
                &label,
                &help,
                |ui| control(ui, info, &name, &mut value, known),
                menu,
            )
        });
        values.remove(&name);
        values.extend(new_name.map(|name| (name, other_kind.unwrap_or(value))));
    }
    explored
}

/// Offers to make a variable one of another kind, and returns its new value.
fn kind_menu(ui: &mut Ui, value: &Property) -> Option<Property> {
    let number = value.as_number().unwrap_or(1.0);
    let kinds = [
        ("Whole number", Property::Whole(number.round() as i64)),
        ("Fraction", Property::Real(number)),
        ("Switch", Property::Flag(number != 0.0)),
        ("Formula or text", Property::Text(value.to_string())),
    ];
    let is_present =
        |kind: &Property| std::mem::discriminant(kind) == std::mem::discriminant(value);
    let clicked =
        kinds.map(|(name, kind)| ui.radio(is_present(&kind), name).clicked().then_some(kind));
    clicked.into_iter().flatten().next().filter(|kind| !is_present(kind))
}

fn control(ui: &mut Ui, info: FieldInfo, name: &str, value: &mut Property, known: &Variables) {
    // A slider's range follows from the value, and must not run away under a drag.
    let range =
        value.as_number().map(|number| usual_range(number, matches!(value, Property::Whole(_))));
    let id = ui.scope_id().with("range");
    let is_within = |&(least, most): &(f64, f64)| {
        value.as_number().is_some_and(|it| (least..=most).contains(&it))
    };
    let usual = ui.data(|data| data.get_temp(id)).filter(is_within).or(range);
    usual.into_iter().for_each(|usual| _ = ui.data_mut(|data| data.insert_temp(id, usual)));
    let info = FieldInfo { hint: Hint { usual, ..info.hint }, ..info };
    match value {
        Property::Flag(flag) => value_editors::flag(ui, flag, info.label),
        Property::Whole(number) => {
            let before = (*number).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            let mut shown = before;
            value_editors::number(ui, info, &mut shown);
            *number = if shown == before { *number } else { shown.into() };
        }
        Property::Real(number) => {
            let mut shown = *number as f32;
            value_editors::number(ui, info, &mut shown);
            if shown != *number as f32 {
                *value = Property::real(shown);
            }
        }
        Property::Text(_) | Property::List(_) => {
            let answer = known.get(name).ok().map(|answer| answer.to_string());
            let field = |ui: &mut Ui| formula_field(ui, info.label, value, known, answer);
            let entered = ui.with_layout(Layout::right_to_left(Align::Center), field).inner;
            entered.into_iter().for_each(|entered| *value = entered);
        }
    }
}

/// Shows a button that asks for a name, and adds a variable of that name.
pub fn adder(ui: &mut Ui, values: &mut Properties) {
    let button = ui.add(Button::new("Add a variable").with(Symbol::Plus));
    let button = button.on_hover_text("A value that formulas can name, such as wealth or danger");
    let popup =
        egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        widgets::hint(ui, "Type its name, and press Enter.");
        let (field, entered) = widgets::entered_name(ui, "Name of the new variable", "", 170.0);
        match entered {
            Some(name) => {
                let name =
                    unused(&name.to_lowercase().replace(' ', "_"), |it| values.contains_key(it));
                values.insert(name, Property::Whole(1));
                ui.close();
            }
            None if !field.lost_focus() => field.request_focus(),
            None => {}
        }
    });
}
