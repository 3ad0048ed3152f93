//! The formulas that set a pass's parameters, each in the place of that parameter's control.

use egui::{RichText, Ui};

use super::{FieldInfo, Form};
use crate::{
    app::look::{
        Symbol,
        widgets::{self, Button, row, row_with_menu},
    },
    params::{Properties, Property, Slot, Variables, path_text, ron_text, words::joined},
};

pub struct Formulas {
    /// The pass's formulas, which the form edits.
    pub bind: Properties,
    pub variables: Variables,
    /// The path of the number that the designer has asked to see across its range.
    pub explored: Option<String>,
}

impl Formulas {
    /// Keeps each formula with its item when the list at a path changes. `moved` gives an item's new index.
    pub fn follow_items(&mut self, list: &str, moved: impl Fn(usize) -> Option<usize>) {
        let follow = |(path, formula): (String, Property)| {
            let item = path.strip_prefix(list).and_then(|it| it.strip_prefix('[')?.split_once(']'));
            match item.and_then(|(index, rest)| Some((index.parse().ok()?, rest))) {
                Some((index, rest)) => Some((format!("{list}[{}]{rest}", moved(index)?), formula)),
                None => Some((path, formula)),
            }
        };
        self.bind = std::mem::take(&mut self.bind).into_iter().filter_map(follow).collect();
    }
}

/// A formula that gives the value that a slot has, if any can.
fn formula_for(slot: &Slot) -> Option<String> {
    let number = |number: &dyn crate::params::Number| (number.get() as f32).to_string();
    match slot {
        Slot::Flag(flag) => Some(flag.to_string()),
        Slot::Number(it) => Some(number(*it)),
        Slot::Range([low, high]) if low.get() == high.get() => Some(number(*low)),
        Slot::Range([a, b]) | Slot::Pair([a, b]) => {
            Some(format!("({}, {})", number(*a), number(*b)))
        }
        Slot::Text(text) => Some(format!("'{text}'")),
        _ => None,
    }
}

/// The tooltip of a field for a formula.
pub fn formula_help(variables: &Variables) -> String {
    format!(
        "A formula, such as 2 + depth / 3. It may name {}, and use min, max, clamp, round, and, or, and “a if test else b”.",
        joined(variables.names(), ", ")
    )
}

/// Shows a field for a formula, with its answer after it, and returns a new one once that is entered.
pub fn formula_field(
    ui: &mut Ui,
    name: &str,
    formula: &Property,
    variables: &Variables,
    answer: Option<String>,
) -> Option<Property> {
    let answer = answer.filter(|answer| *answer != formula.to_string());
    if let Some(answer) = answer {
        let short = String::from_iter(format!("= {answer}").chars().take(9));
        ui.label(RichText::new(short).weak().size(11.0))
            .on_hover_text(format!("Here it gives {answer}"));
    }
    let (field, entered) =
        widgets::entered_text(ui, name, formula.to_string(), ui.available_width());
    field.on_hover_text(format!("{formula}\n\n{}", formula_help(variables)));
    let literal =
        |text: &str| ron_text::deserialize(text).ok().filter(|it| !matches!(it, Property::Text(_)));
    entered.map(|text| literal(&text).unwrap_or(Property::Text(text)))
}

impl Form<'_> {
    /// Shows the row of a value that fits on one line: its control, or else the formula that sets it.
    pub(super) fn leaf_row(&mut self, ui: &mut Ui, info: FieldInfo, slot: Slot) {
        let (FieldInfo { label, help, .. }, path) = (info, path_text(&self.path));
        let Some((formulas, usual)) = self.formulas.as_ref().zip(formula_for(&slot)) else {
            return row(ui, label, help, |ui| self.leaf(ui, info, slot));
        };
        let (is_number, mut bound) =
            (matches!(slot, Slot::Number(_) | Slot::Range(_)), formulas.bind.get(&path).cloned());
        let (was_bound, mut toggles, mut explores) = (bound.is_some(), false, false);
        let contents = |ui: &mut Ui| {
            let Some(formula) = &mut bound else {
                self.leaf(ui, info, slot);
                return false;
            };
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let name = format!("Remove the formula for {path}");
                let remove = ui
                    .add(Button::symbol(Symbol::Cross, &name).flat())
                    .on_hover_text("Use a plain value");
                let answer = formulas.variables.value_of(formula).ok().map(|it| it.to_string());
                let entered = formula_field(
                    ui,
                    &format!("Formula for {path}"),
                    formula,
                    &formulas.variables,
                    answer,
                );
                entered.into_iter().for_each(|entered| *formula = entered);
                remove.clicked()
            })
            .inner
        };
        let menu = |ui: &mut Ui| {
            explores = is_number && ui.button("What does this do?").clicked();
            toggles =
                ui.button(if was_bound { "Use a plain value" } else { "Use a formula" }).clicked();
            if explores || toggles {
                ui.close();
            }
        };
        let is_removed = row_with_menu(ui, label, help, contents, menu);
        let Some(formulas) = &mut self.formulas else { return };
        formulas.explored = explores.then(|| path.clone()).or(formulas.explored.take());
        match (bound, toggles || is_removed) {
            (Some(formula), false) => _ = formulas.bind.insert(path, formula),
            (None, true) => _ = formulas.bind.insert(path, Property::Text(usual)),
            (_, _) => _ = formulas.bind.remove(&path),
        }
    }
}
