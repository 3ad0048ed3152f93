//! What a group has in place of parameters: its variables, and the ways to share it.

use egui::Ui;

use super::variables;
use crate::{
    Project,
    app::{
        command::{Command, Commands},
        look::widgets::{self, Button},
        state::Knob,
    },
    passes::Group,
};

pub fn ui(
    ui: &mut Ui,
    group: &mut Group,
    project: &Project,
    index: usize,
    commands: &mut Commands,
) {
    let known = project.stack()[index].variables.clone();
    let shared =
        project.library().all_groups().find(|it| it.name == group.uses && !it.name.is_empty());
    let mut values = shared.map(|shared| shared.variables.clone()).unwrap_or_default();
    values.extend(group.variables.clone());
    if let Some(name) = variables::controls(ui, &mut values, &known, shared.is_none()) {
        commands.push(Command::Explore(Knob::OfGroup(index, name)));
    }
    match shared {
        Some(shared) => {
            // A use notes only the values in which it differs.
            values.retain(|name, value| {
                shared.variables.get(name) != Some(value)
                    || group.variables.get(name) == Some(value)
            });
            let uses = project.stack().iter().filter(|it| matches!(&it.node.pass, crate::passes::AnyPass::Group(it) if it.uses == shared.name)).count();
            let uses = crate::params::words::counted(uses, "time");
            widgets::hint(
                ui,
                &format!(
                    "The stack uses the shared group `{}` {uses}. The values above are this use's own.",
                    shared.name
                ),
            );
        }
        None => variables::adder(ui, &mut values),
    }
    group.variables = values;
    ui.horizontal_wrapped(|ui| {
        let offers = [
            ("Ungroup", Command::Ungroup),
            ("Share", Command::ShareGroup),
            ("Move to a file…", Command::ChooseGroupFile),
        ];
        for (label, command) in offers {
            if commands.is_enabled(&command) {
                commands.button(ui, Button::new(label), command);
            }
        }
    });
}
