//! A pattern of the Cycles pass, in the editor of flows.

use egui::Ui;

use super::page::EditorContext;
use crate::{
    app::flow::{FlowEditor, FlowEditorParts, part_form},
    level::Highlight,
    params::Step,
    passes::{Flow, FlowPart},
};

#[derive(Default)]
pub struct PatternEditor {
    graph: FlowEditor,
    selected: Option<FlowPart>,
}

impl PatternEditor {
    pub fn ui(&mut self, ui: &mut Ui, page: &EditorContext, flow: &mut Flow) {
        let mut faulty = Highlight::default();
        for problem in page.problems {
            match problem.path[..] {
                [_, Step::Field("nodes"), Step::Item(node), ..] => faulty.rooms.push(node),
                [_, Step::Field("links"), Step::Item(link), ..] => faulty.links.push(link),
                _ => {}
            }
        }
        let parts = FlowEditorParts {
            library: page.project.library(),
            level: page.level,
            selected: &mut self.selected,
            faulty: &faulty,
            portraits: &[],
            is_fixed: false,
        };
        self.graph.ui(ui, flow, parts);
    }

    /// Shows the form of the selected room or link, if there is one.
    pub fn selected_part(&self, ui: &mut Ui, page: &EditorContext, flow: &mut Flow) {
        let Some(part) = self.selected.filter(|&part| flow.has(part)) else { return };
        let sources = (&*page.known_names(), page.project.library(), page.level);
        ui.push_id(format!("{part:?}"), |ui| part_form(ui, flow, part, &mut page.form(), sources));
        ui.separator();
    }
}
