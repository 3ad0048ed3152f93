//! The inspector of whatever is selected.

mod arc;
mod bands;
mod controller;
mod element;
mod group;
mod level;
mod missing_art;
mod pacing;
mod pass;
mod provenance;
mod tables;
mod variables;

use crate::{
    app::world::world_form,
    grid::GridKind,
    level::{Body, Moves},
    params::{Field, Value},
    passes::{AnyPass, FlowPart},
    project::Project,
};
pub use controller::ControllerForm;
use egui::{Frame, Margin, ScrollArea, Ui};
pub use tables::Tables;

use super::{
    command::{Command, Commands},
    flow::part_form,
    form::{self, Form},
    library,
    look::{theme, widgets},
    paint,
    state::{Brush, DrawingTarget, Pick, Preview, ProjectChecks, Selection, Shelf, Tab},
};

/// The project's fields that the top bar or the stack shows, or that are not for editing.
const SHOWN_ELSEWHERE: [&str; 13] = [
    "pacing",
    "starred",
    "weights",
    "exports",
    "format",
    "size",
    "seed",
    "depth",
    "passes",
    "groups",
    "variables",
    "kept",
    "arranged",
];

/// The parts of the state that the inspector uses.
pub struct InspectorParts<'a> {
    pub project: &'a mut Project,
    pub checks: &'a ProjectChecks,
    pub preview: &'a mut Preview,
    pub selection: &'a mut Selection,
    pub brush: &'a mut Brush,
    pub commands: Commands<'a>,
}

pub fn ui(ui: &mut Ui, controller: &mut ControllerForm, mut parts: InspectorParts) {
    let is_painting = parts.brush.is_painting();
    let subject = (parts.selection.picked.is_some(), parts.selection.pass(), is_painting);
    if !is_painting && !parts.project.variables.is_empty() {
        let controls =
            ScrollArea::vertical().id_salt("variables").max_height(0.25 * ui.available_height());
        controls.show(ui, |ui| {
            let margin = Margin { bottom: 0, ..Margin::symmetric(14, 10) };
            Frame::new().inner_margin(margin).show(ui, |ui| project_variables(ui, &mut parts))
        });
        ui.separator();
    }
    ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(14, 12)).show(ui, |ui| {
            if !is_painting && parts.selection.picked.is_none() {
                pacing_section(ui, &mut parts);
            }
            let target = parts.selection.drawing_target(parts.project);
            if is_painting {
                paint::palette(ui, parts.brush, parts.project, target);
                ui.separator();
            }
            ui.push_id(subject, |ui| match (parts.selection.picked, parts.selection.pass()) {
                // The pass that the strokes go under is still the designer's to change.
                (_, selected) if is_painting => match (target, selected) {
                    (DrawingTarget::Existing(index), _) | (_, Some(index)) => {
                        pass::ui(ui, &mut parts, index)
                    }
                    _ => {}
                },
                (Some(Pick::Flow(pass, part)), _) => flow_part(ui, &mut parts, pass, part),
                (Some(Pick::World(part)), _) => world_part(ui, &mut parts, part),
                (Some(pick), _) => level::ui(
                    ui,
                    pick,
                    parts.project,
                    parts.preview,
                    parts.selection,
                    &mut parts.commands,
                ),
                (None, Some(index)) => pass::ui(ui, &mut parts, index),
                (None, None) => {
                    missing_art::list(ui, parts.preview, parts.selection);
                    project_settings(
                        ui,
                        controller,
                        parts.project,
                        parts.checks,
                        &mut parts.commands,
                    )
                }
            });
        });
    });
}

/// Shows the curves above the project's settings, and above a pass that follows them.
fn pacing_section(ui: &mut Ui, parts: &mut InspectorParts) {
    let pass =
        parts.selection.pass().and_then(|index| parts.project.node(index)).map(|node| &node.pass);
    let follows =
        matches!(pass, Some(AnyPass::Spawner(_) | AnyPass::Sprinkle(_) | AnyPass::OrderOfPlay(_)));
    if follows || pass.is_none() && parts.project.pacing != Default::default() {
        let level = parts.preview.outcome().map(|outcome| &*outcome.analysis);
        ui.scope(|ui| pacing::ui(ui, &mut parts.project.pacing, level, follows));
        ui.separator();
    }
}

fn project_variables(ui: &mut Ui, parts: &mut InspectorParts) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let (known, _) = parts.project.variables_at(parts.project.depth);
    if let Some(name) = variables::controls(ui, &mut parts.project.variables, &known, true) {
        parts.commands.push(Command::Explore(crate::app::state::Knob::Variable(name)));
    }
}

fn flow_part(ui: &mut Ui, parts: &mut InspectorParts, pass: usize, part: FlowPart) {
    let project = &mut *parts.project;
    let flow = project.node(pass).map(|node| node.pass.clone());
    // Undo may have taken the part away.
    let Some((AnyPass::Flow(mut flow), outcome)) = flow.zip(parts.preview.outcome()) else {
        return parts.selection.picked = None;
    };
    if !flow.has(part) {
        return parts.selection.picked = None;
    }
    let known = parts.checks.names_before(project, pass);
    let mut form = Form::new(project, pass, known.clone(), &[]);
    ui.push_id(format!("{part:?}"), |ui| {
        part_form(ui, &mut flow, part, &mut form, (&known, project.library(), &outcome.blank));
    });
    if let Some(node) = project.node_mut(pass) {
        node.pass = AnyPass::Flow(flow);
    }
}

fn world_part(ui: &mut Ui, parts: &mut InspectorParts, part: FlowPart) {
    let end = parts.project.stack().len();
    let known = parts.checks.names_before(parts.project, end);
    let mut form = Form::new(parts.project, end, known.clone(), &[]);
    let shown = ui
        .push_id(format!("{part:?}"), |ui| world_form(ui, parts.project, part, &mut form, &known));
    // Undo may have taken the part away.
    parts.selection.picked.take_if(|_| !shown.inner);
}

fn project_settings(
    ui: &mut Ui,
    controller: &mut ControllerForm,
    project: &mut Project,
    checks: &ProjectChecks,
    commands: &mut Commands,
) {
    ui.heading("Project");
    widgets::hint(ui, "Select a pass to change it, or click the map to inspect it.");
    let end = project.stack().len();
    let known = checks.names_before(project, end);
    let mut form = Form::new(project, end, known, &checks.problems().general);
    let had_requirements = project.require.is_some();
    let has_controller = project.grid == GridKind::Square && project.moves.physics().is_some();
    variables::adder(ui, &mut project.variables);
    form.fields(ui, fields_of(project, |name| matches!(name, "name" | "grid")));
    if has_controller {
        side_view(ui, controller, &mut form, project);
    }
    let (is_world, is_whole) = (project.world.is_some(), project.is_whole_world());
    let mut fields = fields_of(project, |name| match name {
        "name" | "grid" | "level" => false,
        "world" | "stacks" => is_whole,
        "floors" | "line_up_stairs" if is_world => false,
        "moves" | "body" => !has_controller,
        _ => !SHOWN_ELSEWHERE.contains(&name) && !Shelf::holds_field(name),
    });
    fields.sort_by_cached_key(|field| !matches!(field.name, "moves" | "attempts" | "require"));
    form.fields(ui, fields);
    // The form begins a list empty, which would drop what has been required so far.
    if !had_requirements && project.require.take().is_some() {
        project.own_requirements();
    }
    if !is_world && project.kept.is_empty() {
        let help =
            "Several levels, joined by portals and proved as one. These passes make the first";
        if ui.add(widgets::Button::new("Make this a world")).on_hover_text(help).clicked() {
            project.become_a_world();
            commands.push(Command::ShowTab(Tab::World));
        }
    }
    ui.separator();
    widgets::hint(
        ui,
        "Prefabs, elements, tiles, enemies, items, colours and art are in the Library.",
    );
    let problem = library::first_problem(checks.problems());
    let command = problem.map_or(Command::ShowTab(Tab::Library), |(id, _)| Command::OpenEntry(id));
    commands.button(ui, widgets::Button::new("Open the Library"), command);
    if let Some((_, problem)) = problem {
        widgets::callout(ui, theme::error(), &project.describe(problem));
    }
}

fn fields_of(project: &mut Project, is_wanted: impl Fn(&str) -> bool) -> Vec<Field<'_>> {
    project.fields().into_iter().filter(|field| is_wanted(field.name)).collect()
}

/// Shows the moves and the body of a side view. The project gets a body of its own once that is edited.
fn side_view(ui: &mut Ui, controller: &mut ControllerForm, form: &mut Form, project: &mut Project) {
    widgets::row(ui, "Moves", "How a player moves.", |ui| {
        form::choose(ui, "Moves", &mut project.moves)
    });
    let before = project.body.clone().unwrap_or_else(|| Body::usual_for(&project.moves));
    let mut body = before.clone();
    if let Moves::Platformer(physics) = &mut project.moves {
        controller.ui(ui, form, physics, &mut body);
        ui.separator();
    }
    if body != before {
        project.body = Some(body);
    }
}
