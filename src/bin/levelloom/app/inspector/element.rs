//! The inspector's sections for a pass that places Map Elements: its roles and its definition.

use std::collections::BTreeMap;

use egui::Ui;
use levelloom::internal::{
    level::Fitness,
    params::{
        Value,
        words::{counted, title},
    },
    passes::Editor,
    project::Project,
};

use crate::app::{
    fitness,
    form::Form,
    look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    state::{Preview, ProjectChecks, Selection},
};

pub fn roles(ui: &mut Ui, project: &Project, preview: &Preview, selection: &mut Selection) {
    let Some(shown) = selection.role_report(project, preview) else { return };
    ui.separator();
    widgets::section(ui, "Why not here?");
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (index, report) in selection.role_reports(project, preview).iter().enumerate() {
            let button =
                ui.add(Button::new(&title(&report.role)).toggled(report.role == shown.role));
            chosen = chosen.or(button
                .on_hover_text("Light the rooms that qualify for this role")
                .clicked()
                .then_some(index));
        }
    });
    let mut tally = BTreeMap::new();
    for (_, fitness) in &shown.rooms {
        tally.entry(listing_order(fitness)).or_insert((fitness, 0)).1 += 1;
    }
    for (fitness, count) in tally.into_values() {
        let colour = fitness::ink(fitness).map_or(theme::weak_text(), theme::readable);
        ui.colored_label(
            colour,
            format!("{}: {}", fitness::phrase(fitness), counted(count, "room")),
        );
    }
    selection.role = chosen.unwrap_or(selection.role);
}

/// A sort key that puts chosen rooms first, then those that qualify, then each objection.
fn listing_order(fitness: &Fitness) -> (u8, &str) {
    match fitness {
        Fitness::Chosen => (0, ""),
        Fitness::Fit => (1, ""),
        Fitness::Unfit(objection) => (2, objection),
    }
}

/// Shows an editor for the element if the project defines it, or else a button to add a definition.
pub fn definition(ui: &mut Ui, project: &mut Project, checks: &ProjectChecks, index: usize) {
    let known = checks.names_before(project, index);
    let Some(Editor::ElementDefinition(name)) = project.passes[index].pass.editor() else { return };
    let name = name.clone();
    let definition = project.library().definition(&name).cloned();
    ui.separator();
    widgets::section(ui, "Definition");
    if let Some(position) = project.elements.iter().position(|element| element.name == name) {
        let problems = project.elements[position].problems(&project.scope_before(index));
        Form::new(project, index, known, &problems).fields(ui, project.elements[position].fields());
        return;
    }
    let (label, help) = match &definition {
        Some(definition) => ("Edit a copy", definition.about.as_str()),
        None => ("Define a new element", "Choose an element above, or define one of your own."),
    };
    widgets::hint(ui, help);
    if ui
        .add(Button::new(label).with(Symbol::Plus))
        .on_hover_text("Adds the definition to this project")
        .clicked()
    {
        let mut definition = definition.unwrap_or_default();
        while project.elements.iter().any(|other| other.name == definition.name) {
            definition.name += "_2";
        }
        if let Some(Editor::ElementDefinition(name)) = project.passes[index].pass.editor() {
            name.clone_from(&definition.name);
        }
        project.elements.push(definition);
    }
}
