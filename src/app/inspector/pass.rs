//! A pass's parameters, name and seed.

use egui::{Align, Layout, RichText, Ui};

use super::InspectorParts;
use crate::{
    app::{
        command::Command,
        form::{Form, map_file},
        library::find_template,
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{Tab, Tool, fresh_seed},
    },
    grid::GridKind,
    import::View,
    params::{Shown, Step, Value},
    passes::{AnyPass, Editor},
};

const MOST_WARNINGS: usize = 4;

pub fn ui(ui: &mut Ui, parts: &mut InspectorParts, index: usize) {
    let node = &parts.project.passes[index];
    let (title, about) = (node.title(), node.pass.about());
    let stage = parts.preview.stage(&node.id).map(|(stage, _)| stage);
    let error = stage.and_then(|stage| stage.error.clone());
    let warnings = parts.preview.outcome().into_iter().flat_map(|it| it.warnings_about(&node.id));
    let warnings = Vec::from_iter(warnings.take(MOST_WARNINGS).map(String::from));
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
    widgets::hint(ui, about);
    ui.add_space(2.0);

    let project = &mut *parts.project;
    let known = parts.checks.names_before(project, index);
    let problems = parts.checks.problems().by_pass.get(index).map_or(&[][..], Vec::as_slice);
    let stage = parts.preview.stage(&project.passes[index].id);
    if let (Some(Editor::Bands { field, bands }), Some((stage, _))) =
        (project.passes[index].pass.editor(), stage)
    {
        super::bands::ui(ui, field, bands, &stage.map);
    }
    let mut form = Form::new(project, index, known, problems);
    let (view, is_square) = (View::of(&project.moves), project.grid == GridKind::Square);
    let (tiles, pass) = (project.tile_set(), &mut project.passes[index].pass);
    let mut fields = pass.fields();
    let is_hidden = |name: &str| {
        fields.iter().any(|field| field.name == name && field.hint.shown == Shown::Never)
    };
    let place = problems.first().and_then(|problem| problem.path.first());
    let is_shown_at_its_field = matches!(place, Some(Step::Field(name)) if !is_hidden(name));
    fields.retain(|field| match field.hint.shown {
        Shown::Never => false,
        Shown::WithProblem => !problems.is_empty(),
        _ => true,
    });
    form.fields(ui, fields);
    if is_square
        && matches!(pass, AnyPass::Import(_))
        && let Some(other) = map_file::view_row(ui, view)
    {
        parts.commands.push(Command::SeeMapsFrom(other));
    }
    match pass.editor() {
        Some(Editor::MapFile(file)) => map_file::ui(ui, file, &tiles, view),
        Some(Editor::Settings { defaults, values }) if problems.is_empty() => {
            form.settings(ui, defaults, values);
        }
        _ => {}
    }
    let mut node = project.passes[index].fields();
    node.retain(|field| field.name == "only_in" || field.name == "depths");
    form.fields(ui, node);
    let editor = match project.passes[index].pass.editor() {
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
        parts.commands.button(ui, Button::new(label).with(Symbol::Brush), command);
    }
    // Messages come under the controls, so that none moves while it is being dragged.
    if let Some(error) = error.filter(|_| !is_shown_at_its_field) {
        widgets::callout(ui, theme::error(), &error);
    }
    warnings.iter().for_each(|warning| widgets::callout(ui, theme::warning(), warning));
    super::element::roles(ui, parts.project, parts.preview, parts.selection);
    super::element::definition(ui, parts.project, index, &mut parts.commands);
    ui.separator();
    seed_name_and_id(ui, parts, index);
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

fn seed_name_and_id(ui: &mut Ui, parts: &mut InspectorParts, index: usize) {
    let help = "A pinned pass keeps its random numbers when the level is rerolled.";
    widgets::row(ui, "Own seed", help, |ui| {
        let seed = parts.project.passes[index].seed;
        let pin = Button::new(if seed.is_some() { "Pinned" } else { "Pin" }).with(Symbol::Pin);
        pass_button(ui, parts, index, pin.toggled(seed.is_some()), Command::PinSeed);
        let reroll = ui.add(Button::new("Vary").with(Symbol::Dice));
        if reroll.on_hover_text("Reroll this pass alone, and pin it").clicked() {
            parts.project.passes[index].seed = Some(fresh_seed(seed.unwrap_or_default()));
        }
    });
    let node = &mut parts.project.passes[index];
    widgets::row(
        ui,
        "Label",
        "What the workbench calls this pass. It has no effect on the level.",
        |ui| {
            let field = widgets::text_field(&mut node.name, ui.available_width())
                .hint_text(node.pass.title());
            let field = ui.add(field).accessible_name("Pass label");
            if parts.selection.take_rename_request() {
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
