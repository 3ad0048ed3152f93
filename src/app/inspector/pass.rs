//! A pass's parameters, name and seed.

use egui::{Align, Layout, RichText, Ui};

use super::InspectorParts;
use crate::{
    app::{
        command::Command,
        form::{self, Form, Formulas, map_file},
        library::find_template,
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{Knob, Selection, Tab, Tool, fresh_seed},
    },
    grid::GridKind,
    import::{View, WHOLE_WORLD},
    params::{Problem, Shown, Slot, Step, Value, Variables, value_at},
    passes::{AnyPass, Editor},
    project::{Home, Node},
};

const MOST_WARNINGS: usize = 4;

pub fn ui(ui: &mut Ui, parts: &mut InspectorParts, index: usize) {
    let Some((before, id, home)) =
        parts.project.stack().get(index).map(|it| (it.node.clone(), it.id.to_string(), it.home))
    else {
        return;
    };
    let mut node = before.clone();
    heading(ui, parts, index, &node.title());
    widgets::hint(ui, node.pass.about());
    match home {
        Home::Stack => {}
        Home::Group(_) => {
            widgets::hint(ui, "This pass is in a shared group, so a change holds for every use.")
        }
        Home::File => widgets::hint(
            ui,
            "This pass is in a shared file. Change it there, or set its group's variables.",
        ),
    }
    ui.add_enabled_ui(home != Home::File, |ui| {
        own_seed(ui, parts, &mut node, index);
        parameters(ui, parts, &mut node, (index, &id));
        if node != before {
            parts.project.node_mut(index).into_iter().for_each(|old| old.clone_from(&node));
        }
        super::element::roles(ui, parts.project, parts.preview, parts.selection);
        super::element::definition(ui, parts.project, index, &mut parts.commands);
        ui.separator();
        let node = parts.project.node_mut(index).unwrap_or(&mut node);
        widgets::steady(ui, "names", |ui| name_and_id(ui, node, parts.selection));
    });
}

fn heading(ui: &mut Ui, parts: &mut InspectorParts, index: usize, title: &str) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (symbol, command) in
                [(Symbol::Cross, Command::RemovePass), (Symbol::Copy, Command::DuplicatePass)]
            {
                let button = Button::symbol(symbol, command.label()).flat();
                pass_button(ui, parts, index, button, command);
            }
            let title = egui::Label::new(RichText::new(title).heading()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
        });
    });
}

fn parameters(
    ui: &mut Ui,
    parts: &mut InspectorParts,
    node: &mut Node,
    (index, id): (usize, &str),
) {
    let (project, stage) = (&*parts.project, parts.preview.stage(id).map(|(stage, _)| stage));
    let known = parts.checks.names_before(project, index);
    // The form knows a problem by its path within the pass, and a formula's by that of its parameter.
    let problems = parts.checks.problems().by_pass.get(index).into_iter().flatten();
    let problems = Vec::from_iter(problems.map(|problem| {
        let path = problem.path.strip_prefix(&[Step::Field("pass")]).unwrap_or(&problem.path);
        Problem { path: path.into(), ..problem.clone() }
    }));
    if let (Some(Editor::Bands { field, bands }), Some(stage)) = (node.pass.editor(), stage) {
        super::bands::ui(ui, field, bands, &stage.map);
    }
    if let AnyPass::Group(group) = &mut node.pass {
        super::group::ui(ui, group, project, index, &mut parts.commands);
    }
    let stack = project.stack();
    let mut form = Form::new(project, index, known, &problems);
    let (bind, variables) = (std::mem::take(&mut node.bind), stack[index].variables.clone());
    form.formulas = Some(Formulas { bind, variables, explored: None });
    let (view, is_square) = (View::of(&project.moves), project.grid == GridKind::Square);
    let (tiles, pass) = (project.tile_set(), &mut node.pass);
    let mut fields = pass.fields();
    let is_hidden = |name: &str| {
        fields.iter().any(|field| field.name == name && field.hint.shown == Shown::Never)
    };
    let place = problems.first().and_then(|problem| problem.path.first());
    let is_shown_at_its_field = matches!(place, Some(&Step::Field(name)) if !is_hidden(name) && !["bind", "when"].contains(&name));
    fields.retain(|field| match field.hint.shown {
        Shown::Never => false,
        Shown::WithProblem => !problems.is_empty(),
        _ => true,
    });
    form.fields(ui, fields);
    if let Some(Formulas { bind, explored, .. }) = form.formulas.take() {
        node.bind = bind;
        explored
            .into_iter()
            .for_each(|path| parts.commands.push(Command::Explore(Knob::Parameter(index, path))));
    }
    if is_square
        && matches!(pass, AnyPass::Import(_))
        && let Some(other) = map_file::view_row(ui, view)
    {
        parts.commands.push(Command::SeeMapsFrom(other));
    }
    if let AnyPass::Import(import) = &*pass
        && import.reading.level != WHOLE_WORLD
        && import.file.file().is_ok_and(|it| it.has_world())
    {
        let command = Command::ImportWorld(import.file.full_path());
        parts.commands.button(ui, Button::new(command.label()), command);
    }
    match pass.editor() {
        Some(Editor::MapFile(file)) => map_file::ui(ui, file, &tiles, view),
        Some(Editor::Settings { defaults, values }) if problems.is_empty() => {
            form.settings(ui, defaults, values);
        }
        _ => {}
    }
    stray_formulas(ui, node);
    let mut limits = node.fields();
    limits.retain(|field| field.name == "only_in" || field.name == "depths");
    form.fields(ui, limits);
    let outer = stack[index].parent.map(|group| stack[group].variables.clone());
    when(
        ui,
        &mut node.when,
        &outer.unwrap_or_else(|| project.variables_at(project.depth).0),
        project.floors,
    );
    if matches!(node.pass, AnyPass::Layout(_)) && project.arrangement().is_some() {
        widgets::hint(ui, "For this seed, the rooms stay where they are through edits.");
        parts.commands.button(
            ui,
            Button::new("Lay out afresh").with(Symbol::Dice),
            Command::LayOutAfresh,
        );
    }
    let editor = match node.pass.editor() {
        Some(Editor::Templates(wanted)) => {
            let wanted = wanted.to_owned();
            let first = find_template(project, &wanted).unwrap_or_default();
            Some(("Edit the templates in the Library", Command::OpenEntry(first)))
        }
        Some(Editor::Flow) => Some(("Edit the flow", Command::ShowTab(Tab::Flow))),
        Some(Editor::MapPainting) if !parts.brush.is_painting() => {
            Some(("Paint on the map", Command::UseTool(Tool::Brush)))
        }
        _ => None,
    };
    if let Some((label, command)) = editor {
        let button = Button::new(label).with(Symbol::Brush);
        widgets::steady(ui, "editor", |ui| parts.commands.button(ui, button, command));
    }
    // Messages come under the controls, so that none moves while it is being dragged.
    if let Some(error) = stage.and_then(|it| it.error.as_ref()).filter(|_| !is_shown_at_its_field) {
        widgets::callout(ui, theme::error(), error);
    }
    let warnings = parts.preview.outcome().into_iter().flat_map(|it| it.warnings_about(id));
    warnings.take(MOST_WARNINGS).for_each(|it| widgets::callout(ui, theme::warning(), it));
}

/// Offers to remove each formula that has no row, since its parameter is gone or is not one of a line.
fn stray_formulas(ui: &mut Ui, node: &mut Node) {
    node.bind.retain(|path, _| {
        let slot = value_at(node.pass.fields(), path).map(|(value, _)| value.slot());
        let has_row = match slot {
            Ok(Slot::Optional(optional)) => optional.inner().is_some(),
            other => {
                !matches!(other, Err(_) | Ok(Slot::Choice(_) | Slot::List(_) | Slot::Record(_)))
            }
        };
        let remove = || format!("Remove the formula for {path}");
        has_row
            || !ui
                .add(Button::new(&remove()).with(Symbol::Cross).at_most(ui.available_width()))
                .clicked()
    });
}

/// Shows the formula that must hold for a pass to run, with a menu of the usual ones.
fn when(ui: &mut Ui, formula: &mut String, variables: &Variables, floors: u32) {
    let help = format!("It runs only where this holds. {}", form::formula_help(variables));
    widgets::row(ui, "When", "A condition for it to run, such as depth % 3 == 0.", |ui| {
        let width = ui.available_width() - if floors > 1 { 34.0 } else { 0.0 };
        let (field, entered) = widgets::entered_text(ui, "When", formula.clone(), width);
        field.on_hover_text(help);
        let usual = [
            ("", "Always"),
            ("depth % 2 == 0", "Every second floor"),
            ("depth % 3 == 0", "Every third floor"),
            ("depth % 5 == 0", "Every fifth floor"),
            ("depth == floors", "The last floor"),
            ("depth < floors", "All but the last floor"),
        ];
        let chosen = (floors > 1).then(|| {
            let button = ui
                .add(Button::symbol(Symbol::Down, "Choose When"))
                .on_hover_text("Choose from a list");
            form::name_menu(
                &button,
                formula,
                &usual.map(|(value, label)| (value.into(), label.into())),
                None,
            )
        });
        entered.or(chosen.flatten()).into_iter().for_each(|new| *formula = new);
    });
}

/// Shows a button that selects the pass and then queues a command. Commands act on the selected
/// pass, and the drawing that is shown while painting may not be selected.
fn pass_button(
    ui: &mut Ui,
    parts: &mut InspectorParts,
    index: usize,
    button: Button,
    command: Command,
) {
    if ui.add(button).on_hover_text(command.tooltip(ui.ctx())).clicked() {
        if parts.selection.pass() != Some(index) {
            parts.selection.select_pass(Some(index), parts.preview);
        }
        parts.commands.push(command);
    }
}

fn own_seed(ui: &mut Ui, parts: &mut InspectorParts, node: &mut Node, index: usize) {
    let help = "A pinned pass keeps its random numbers when the level is rerolled.";
    widgets::row(ui, "Own seed", help, |ui| {
        let seed = node.seed;
        let pin = Button::new(if seed.is_some() { "Pinned" } else { "Pin" }).with(Symbol::Pin);
        pass_button(ui, parts, index, pin.toggled(seed.is_some()), Command::PinSeed);
        let reroll = ui.add(Button::new("Vary").with(Symbol::Dice));
        if reroll.on_hover_text("Reroll this pass alone, and pin it").clicked() {
            node.seed = Some(fresh_seed(seed.unwrap_or_default()));
        }
    });
}

fn name_and_id(ui: &mut Ui, node: &mut Node, selection: &mut Selection) {
    widgets::row(
        ui,
        "Label",
        "What the workbench calls this pass. It has no effect on the level.",
        |ui| {
            let field = widgets::text_field(&mut node.name, ui.available_width())
                .hint_text(node.pass.title());
            let field = ui.add(field).accessible_name("Pass label");
            if selection.take_rename_request() {
                field.request_focus();
                field.scroll_to_me(None);
            }
        },
    );
    let help = "Names the pass on the command line. A new id gives it new random numbers.";
    widgets::row(ui, "Id", help, |ui| {
        let (_, entered) = widgets::entered_name(ui, "Pass id", &node.id, ui.available_width());
        if let Some(id) = entered {
            node.id = id;
        }
    });
}
