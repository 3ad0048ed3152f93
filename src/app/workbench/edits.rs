//! The edits that commands make to the project. Those that act on the selected pass do nothing
//! without one, because a shortcut can be pressed at any time.

use super::Session;
use crate::{
    app::state::{DrawingTarget, PaintEdit, Pick, Tab, Tool},
    passes::{AnyPass, Flow, Layout},
    project::Node,
    random::stream_seed,
};

impl Session {
    pub(super) fn toggle_star(&mut self, seed: u64) {
        let starred = &mut self.document.project.starred;
        match starred.iter().position(|&other| other == seed) {
            Some(index) => _ = starred.remove(index),
            None => starred.push(seed),
        }
    }

    /// Adds a pass. One that writes a plan comes with a Layout, unless there is
    /// one below it.
    pub(super) fn add_pass(&mut self, pass: AnyPass) {
        let (project, node) =
            (&self.document.project, |pass: AnyPass| Node { pass, ..Node::default() });
        let (index, is_flow) =
            (self.selection.insertion_index(project), matches!(pass, AnyPass::Flow(_)));
        let has_layout =
            project.passes[index..].iter().any(|it| matches!(it.pass, AnyPass::Layout(_)));
        let wants_layout = !has_layout && (is_flow || matches!(pass, AnyPass::Cycles(_)));
        self.insert_pass(node(pass));
        if wants_layout {
            self.insert_pass(node(AnyPass::Layout(Layout::default())));
        }
        if is_flow {
            self.options.tab = Tab::Flow;
        }
    }

    pub(super) fn start_flow(&mut self, ctx: &egui::Context) {
        let passes = [AnyPass::Flow(Flow::default()), AnyPass::Layout(Layout::default())];
        self.begin_stack_with(ctx, passes);
    }

    pub(super) fn make_flow(&mut self, ctx: &egui::Context) {
        let (Some(outcome), project) = (self.preview.outcome(), &self.document.project) else {
            return;
        };
        let flow = match Flow::of_level(&outcome.analysis, project.library()) {
            Ok(flow) => AnyPass::Flow(flow),
            Err(reason) => return self.report_refusal(ctx, &reason),
        };
        let layout = project
            .running()
            .map(|node| &node.pass)
            .find(|pass| matches!(pass, AnyPass::Layout(_)))
            .cloned();
        let layout = layout.unwrap_or_else(|| AnyPass::Layout(Layout::like(&outcome.analysis)));
        self.begin_stack_with(ctx, [flow, layout]);
    }

    /// Puts a flow and its layout at the top of the stack. They make a whole level, so the other passes
    /// are switched off.
    fn begin_stack_with(&mut self, ctx: &egui::Context, passes: [AnyPass; 2]) {
        let project = &mut self.document.project;
        if project.passes.iter().any(|node| node.enabled) {
            self.notices.post(
                ctx,
                "The passes that made the level are still in the stack, switched off".into(),
            );
        }
        project.passes.iter_mut().for_each(|node| node.enabled = false);
        for (index, pass) in passes.into_iter().enumerate() {
            project
                .passes
                .insert(index, Node { id: project.unused_id(&pass), pass, ..Node::default() });
        }
        self.select_pass(Some(1));
        self.options.tab = Tab::Flow;
    }

    fn insert_pass(&mut self, node: Node) {
        let project = &mut self.document.project;
        let index = self.selection.insertion_index(project);
        project.passes.insert(index, Node { id: project.unused_id(&node.pass), ..node });
        self.select_pass(Some(index));
    }

    pub(super) fn paste_passes(&mut self, ctx: &egui::Context, text: &str) {
        let index = self.selection.insertion_index(&self.document.project);
        match self.document.project.paste(index, text) {
            Ok(count) => self.select_pass((index + count).checked_sub(1)),
            Err(error) => self.report_refusal(ctx, &error.to_string()),
        }
    }

    pub(super) fn duplicate_pass(&mut self) {
        let Some(index) = self.selection.pass() else { return };
        self.insert_pass(self.document.project.passes[index].clone());
    }

    pub(super) fn copy_pass(&mut self, ctx: &egui::Context) {
        let Some(index) = self.selection.pass() else { return };
        let project = &self.document.project;
        ctx.copy_text(project.excerpt(index));
        self.notices.post(ctx, format!("Copied {} as RON text", project.passes[index].title()));
    }

    pub(super) fn remove_pass(&mut self) {
        let Some(index) = self.selection.pass() else { return };
        let passes = &mut self.document.project.passes;
        passes.remove(index);
        let next = passes.len().checked_sub(1).map(|last| last.min(index));
        self.select_pass(next);
    }

    pub(super) fn rename_pass(&mut self) {
        let Some(index) = self.selection.pass() else { return };
        // While painting, the inspector shows only the drawing, so it has no other pass's name.
        let target = self.selection.drawing_target(&self.document.project);
        if self.brush.is_painting() && target != DrawingTarget::Existing(index) {
            self.use_tool(Tool::Select);
        }
        self.selection.request_rename();
    }

    pub(super) fn move_pass_by(&mut self, places: isize) {
        let Some(from) = self.selection.pass() else { return };
        let to = from.saturating_add_signed(places);
        self.selection.move_pass(from, to, &mut self.document.project, &mut self.preview);
    }

    pub(super) fn toggle_pinned_seed(&mut self) {
        let Some(index) = self.selection.pass() else { return };
        // Pinning the stream that is in use leaves the pass as the designer sees it.
        let attempt = self.preview.outcome().map_or(0, |outcome| outcome.attempt);
        let project = &mut self.document.project;
        let node = &mut project.passes[index];
        let in_use = stream_seed(project.seed, attempt, &node.id);
        node.seed = node.seed.xor(Some(in_use));
    }

    pub(super) fn paint(&mut self, ctx: &egui::Context, edit: PaintEdit) {
        let project = &mut self.document.project;
        if let Err(reason) = edit.apply(project, &self.preview, &mut self.selection) {
            self.report_refusal(ctx, &reason);
        }
    }

    pub(super) fn delete_selected(&mut self, ctx: &egui::Context) {
        if self.selection.picked.is_none() {
            self.remove_pass();
        } else if let Some(Pick::Flow(pass, part)) = self.selection.picked {
            if let Some(Node { pass: AnyPass::Flow(flow), .. }) =
                self.document.project.passes.get_mut(pass)
            {
                flow.remove(part);
            }
            self.selection.picked = None;
        } else if let Some(cell) = self.selection.entity_cell(&self.preview) {
            self.paint(ctx, PaintEdit::Erase(vec![cell]));
        }
    }
}
