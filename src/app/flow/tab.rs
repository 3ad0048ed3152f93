//! The Flow tab: the editor of a Flow pass, beside the level that comes of it.

use std::sync::Arc;

use egui::{Frame, Panel, RichText, Ui, vec2};

use super::{FlowEditor, FlowEditorParts};
use crate::{
    analysis::Analysis,
    app::{
        background::Worker,
        canvas::LevelView,
        command::{Command, Commands},
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{Pick, Preview, ProjectChecks, Selection},
    },
    engine::Outcome,
    level::{Highlight, RegionId},
    params::{Step, words::capitalised},
    passes::{AnyPass, Flow, PlanVerdict},
    project::Project,
};

/// The height that is kept for the verdict, so that the canvas stays still when its text changes.
const VERDICT_HEIGHT: f32 = 54.0;

/// The parts of the state that the Flow tab uses.
pub struct FlowParts<'a> {
    pub project: &'a mut Project,
    pub checks: &'a ProjectChecks,
    pub preview: &'a Preview,
    pub selection: &'a mut Selection,
    pub commands: Commands<'a>,
}

#[derive(Default)]
pub struct FlowTab {
    editor: FlowEditor,
    pub level: LevelView,
    judge: Option<Worker<(Project, usize), Judgement>>,
    /// The project and the pass that were last given to the judge.
    judged: Option<(Project, usize)>,
    judgement: Option<Judgement>,
    /// The last level that had rooms. It stays in view while the flow cannot be laid out.
    last_level: Option<Arc<Analysis>>,
}

/// What can be said of a flow without laying it out.
enum Judgement {
    /// The flow has a problem, and cannot run.
    Invalid(String, Highlight),
    Proved(PlanVerdict),
}

fn flow_at(project: &Project, index: usize) -> Option<&Flow> {
    if let AnyPass::Flow(flow) = &project.node(index)?.pass { Some(flow) } else { None }
}

fn judge((project, index): (Project, usize)) -> Judgement {
    let (mut flow, scope) =
        (flow_at(&project, index).cloned().unwrap_or_default(), project.scope_before(index));
    if let Some(unknown) = scope.unknown_names(&mut flow).into_iter().next() {
        let place = match unknown.path[..] {
            [Step::Field("nodes"), Step::Item(node), ..] => {
                Highlight { rooms: vec![node], links: Vec::new() }
            }
            [_, Step::Item(link), ..] => Highlight { rooms: Vec::new(), links: vec![link] },
            _ => Highlight::default(),
        };
        return Judgement::Invalid(unknown.message, place);
    }
    match flow.problems(&scope).into_iter().next() {
        Some(problem) => Judgement::Invalid(problem.message, problem.place),
        None => Judgement::Proved(flow.verdict(project.library(), &project.blank_map_of((1, 1)))),
    }
}

impl FlowTab {
    pub fn ui(&mut self, ui: &mut Ui, parts: FlowParts) {
        let FlowParts { project, checks, preview, selection, mut commands } = parts;
        let Some((pass, outcome)) = selection.flow_pass(project).zip(preview.outcome()) else {
            return invitation(ui, project, &mut commands);
        };
        let Some(mut flow) = flow_at(project, pass).cloned() else { return };
        self.update_judgement(ui.ctx(), project, pass);
        let mut selected = selection.flow_part(&flow, pass, outcome);
        let before = selected;

        let usual = 0.38 * ui.available_width();
        let frame =
            Frame::new().inner_margin(egui::Margin { right: 14, left: 6, top: 4, bottom: 4 });
        let beside = Panel::right("flow level")
            .frame(frame)
            .default_size(usual)
            .size_range(160.0..=(1.8 * usual).max(160.0));
        beside.resizable(true).show(ui, |ui| {
            let is_blank = outcome.analysis.rooms().regions.is_empty();
            let level = self.last_level.take().filter(|_| is_blank);
            let level = self.last_level.insert(level.unwrap_or_else(|| outcome.analysis.clone()));
            let rooms = level.rooms();
            let part_of = |id: RegionId| flow.part_tagged(&rooms.regions[id].tags);
            let lit = Vec::from_iter(
                rooms.room_ids().filter(|&id| selected.is_some() && part_of(id) == selected),
            );
            level_heading(ui, project, pass, &mut commands);
            let area = ui.available_rect_before_wrap();
            let clicked = self.level.ui(ui, level, preview, &lit);
            if is_blank && !rooms.regions.is_empty() {
                let painter = ui.painter_at(area);
                painter.rect_filled(area, theme::ROUNDING, theme::CANVAS.gamma_multiply(0.5));
                let (at, text) = (area.center_top() + vec2(0.0, 8.0), "The last level that worked");
                painter.text(
                    at,
                    egui::Align2::CENTER_TOP,
                    text,
                    theme::body(),
                    egui::Color32::WHITE,
                );
            }
            if let Some(cell) = clicked {
                selected = rooms.region_at(cell).and_then(part_of);
            }
        });
        Frame::new().inner_margin(egui::Margin { left: 14, right: 6, top: 4, bottom: 4 }).show(
            ui,
            |ui| {
                let problem =
                    checks.problems().by_pass.get(pass).and_then(|problems| problems.first());
                let faulty =
                    self.verdict(ui, &flow, outcome, problem.map(|it| it.message.as_str()));
                let parts = FlowEditorParts {
                    library: project.library(),
                    level: &outcome.blank,
                    selected: &mut selected,
                    faulty: &faulty,
                    portraits: &[],
                    is_fixed: false,
                };
                self.editor.ui(ui, &mut flow, parts);
            },
        );
        if let Some(node) = project.node_mut(pass) {
            node.pass = AnyPass::Flow(flow);
        }
        if selected != before {
            selection.picked = selected.map(|part| Pick::Flow(pass, part));
        }
    }

    fn update_judgement(&mut self, ctx: &egui::Context, project: &Project, pass: usize) {
        let worker = self.judge.get_or_insert_with(|| Worker::new(ctx, judge));
        let request = (project.without_art(), pass);
        if self.judged.as_ref() != Some(&request) {
            worker.request(self.judged.insert(request).clone());
        }
        if let Some(answer) = worker.receive() {
            self.judgement =
                Some(answer.unwrap_or_else(|bug| Judgement::Invalid(bug, Highlight::default())));
        }
    }

    /// Shows what is wrong with the flow or with its layout, and returns the place.
    fn verdict(
        &self,
        ui: &mut Ui,
        flow: &Flow,
        outcome: &Outcome,
        problem: Option<&str>,
    ) -> Highlight {
        let failed = outcome.stages.iter().find_map(|stage| {
            Some((stage.shortfall.as_deref()?, stage.map.plan().filter(|plan| plan.has_failed)?))
        });
        let (colour, text, place) = match (&self.judgement, problem, failed) {
            (Some(Judgement::Invalid(message, place)), ..) => {
                (theme::error(), message.as_str(), place.clone())
            }
            (_, Some(message), _) => (theme::error(), message, Highlight::default()),
            (_, _, Some((reason, plan))) => {
                (theme::error(), reason, flow.locate(plan, &plan.highlight))
            }
            (Some(Judgement::Proved(PlanVerdict { fault: Some(fault), place, .. })), ..) => {
                (theme::warning(), fault.as_str(), place.clone())
            }
            (Some(Judgement::Proved(_)), ..) => (
                theme::good(),
                "this flow is solvable, and nobody gets stuck in it",
                Highlight::default(),
            ),
            (None, ..) => (theme::weak_text(), "checking the flow", Highlight::default()),
        };
        let text = format!("{}.", widgets::with_quotes(&capitalised(text)));
        verdict_bar(ui, colour, &text);
        place
    }
}

/// Shows a verdict along the bottom of `ui`.
pub fn verdict_bar(ui: &mut Ui, colour: egui::Color32, text: &str) {
    let frame = Frame::new()
        .fill(theme::wash(colour))
        .corner_radius(theme::ROUNDING)
        .inner_margin(vec2(10.0, 5.0));
    Panel::bottom("flow verdict")
        .frame(Frame::new().inner_margin(vec2(0.0, 4.0)))
        .exact_size(VERDICT_HEIGHT + 8.0)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| {
            frame.show(ui, |ui| {
                ui.set_min_size(ui.available_size());
                egui::ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| ui.label(RichText::new(text).color(colour).size(12.0)));
            });
        });
}

fn level_heading(ui: &mut Ui, project: &Project, pass: usize, commands: &mut Commands) {
    let stack = project.stack();
    let is_layout = |&index: &usize| stack[index].runs && stack[index].node.pass.builds_a_plan();
    ui.horizontal_wrapped(|ui| {
        commands.button(ui, Button::new("Another level").with(Symbol::Dice), Command::Reroll);
        match (pass..stack.len()).find(is_layout) {
            Some(layout) => {
                let label = format!("{} settings", stack[layout].node.pass.title());
                let button = ui.add(Button::new(&label).with(Symbol::Sliders));
                if button.on_hover_text("How the plan becomes tiles").clicked() {
                    commands.push(Command::SelectPass(layout));
                }
            }
            None => {
                widgets::hint(ui, "Add a Layout or a Landscape below the Flow, to build its rooms.")
            }
        }
    });
}

/// What the tab shows while the stack has no Flow pass.
fn invitation(ui: &mut Ui, project: &Project, commands: &mut Commands) {
    ui.vertical_centered(|ui| {
        ui.set_max_width(420.0);
        ui.add_space(0.25 * ui.available_height());
        ui.heading("Draw the flow of a level");
        ui.label("Say which rooms there are, what they hold and which doors lie between them. Each seed lays them out in a new way.");
        ui.add_space(10.0);
        let start = Button::new(Command::StartFlow.label()).with(Symbol::Plus).primary();
        commands.button(ui, start, Command::StartFlow);
        commands.button(ui, Button::new(Command::MakeFlow.label()), Command::MakeFlow);
        let stack = project.stack();
        let running = || stack.running().map(|entry| entry.node);
        if running().next().is_some() {
            widgets::hint(ui, "Either keeps the passes that you have, switched off.");
        }
        if running().any(|node| matches!(node.pass, AnyPass::Cycles(_))) {
            widgets::hint(ui, "Cycles grows this level's plan. Select that pass to see the plan in the Graph tab, or add a Flow pass above it for it to enrich.");
        }
    });
}
