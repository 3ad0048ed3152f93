//! The inspector's sections for a pass that places Map Elements: its roles and its definition.

use std::collections::BTreeMap;

use egui::Ui;

use crate::{
    app::{
        command::{Command, Commands},
        fitness, library,
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{Preview, Selection},
    },
    level::Fitness,
    params::words::{counted, title},
    passes::Editor,
    project::Project,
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
            format!(
                "{}: {}",
                widgets::with_quotes(fitness::phrase(fitness)),
                counted(count, "room")
            ),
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

/// Shows a button that opens the pass's element in the Library, or adds a new element there.
pub fn definition(ui: &mut Ui, project: &mut Project, index: usize, commands: &mut Commands) {
    let Some(Editor::ElementDefinition(name)) =
        project.node_mut(index).and_then(|node| node.pass.editor())
    else {
        return;
    };
    let name = name.clone();
    ui.separator();
    widgets::section(ui, "Definition");
    let about = project.library().definition(&name).map(|definition| definition.about.as_str());
    match about {
        Some("") => {}
        Some(about) => widgets::hint(ui, about),
        None => widgets::hint(ui, "Choose an element above, or define one of your own."),
    }
    if let Some(command) = library::find_element(project, &name).map(Command::OpenEntry) {
        return commands.button(ui, Button::new(command.label()).with(Symbol::Right), command);
    }
    let define = ui.add(Button::new("Define a new element").with(Symbol::Plus));
    if define.on_hover_text("Add one to the Library, and have this pass place it").clicked() {
        let (id, new_name) = library::add_element(project);
        if let Some(Editor::ElementDefinition(name)) =
            project.node_mut(index).and_then(|node| node.pass.editor())
        {
            *name = new_name;
        }
        commands.push(Command::OpenEntry(id));
    }
}
