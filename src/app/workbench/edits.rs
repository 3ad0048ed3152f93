//! The edits that commands make to the project. Those that act on the selected pass do nothing
//! without one, because a shortcut can be pressed at any time.

use super::Session;
use std::path::Path;

use crate::{
    Error, Project,
    app::state::{DrawingTarget, PaintEdit, Pick, Tab, Tool},
    files,
    params::Span,
    passes::{AnyPass, Cycles, Flow, FlowLike, Layout},
    project::{Address, Node},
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
    /// one below it, and a Landscape comes with Cycles unless there is a plan above it.
    pub(super) fn add_pass(&mut self, pass: AnyPass) {
        let (stack, is_flow) = (self.document.project.stack(), matches!(pass, AnyPass::Flow(_)));
        let below = self.selection.pass().map_or(stack.len(), |index| index + 1);
        let has_layout = stack.iter().skip(below).any(|it| it.node.pass.builds_a_plan());
        let layout =
            (!has_layout && pass.writes_a_plan()).then(|| AnyPass::Layout(Layout::default()));
        let has_plan = stack.iter().take(below).any(|it| it.node.pass.writes_a_plan());
        let plan = (!has_plan && matches!(pass, AnyPass::Landscape(_)))
            .then(|| AnyPass::Cycles(Cycles { rooms: Span(5, 6), ..Cycles::default() }));
        drop(stack);
        for pass in plan.into_iter().chain([pass]).chain(layout) {
            let address = self.document.project.stack().place_under(self.selection.pass());
            self.insert_pass(&address, Node { pass, ..Node::default() });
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
        let is_layout = |pass: &&AnyPass| matches!(pass, AnyPass::Layout(_));
        let layout = project.stack().running().map(|it| &it.node.pass).find(is_layout).cloned();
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

    fn insert_pass(&mut self, address: &Address, node: Node) {
        let index = self.document.project.add_node(address, node);
        self.select_pass(index);
    }

    /// Selects a pass, and goes to a floor on which it runs.
    pub(super) fn go_to_pass(&mut self, index: usize) {
        let project = &mut self.document.project;
        if index < project.stack().len() {
            project.depth = project
                .nearest_depth_for(index)
                .filter(|_| project.world.is_none())
                .unwrap_or(project.depth);
            self.select_pass(Some(index));
        }
    }

    pub(super) fn paste_passes(&mut self, ctx: &egui::Context, text: &str) {
        let project = &mut self.document.project;
        let address = project.stack().place_under(self.selection.pass());
        match project.paste(&address, text) {
            Ok(_) => {
                let index = project.stack().index_at(&address);
                self.select_pass(index);
            }
            Err(error) => self.report_refusal(ctx, &error.to_string()),
        }
    }

    pub(super) fn duplicate_pass(&mut self) {
        let project = &self.document.project;
        let Some(node) = self.selection.pass().and_then(|index| project.node(index)) else {
            return;
        };
        let (address, node) = (project.stack().place_after(self.selection.pass()), node.clone());
        self.insert_pass(&address, node);
    }

    pub(super) fn copy_pass(&mut self, ctx: &egui::Context) {
        let project = &self.document.project;
        let Some((index, node)) =
            self.selection.pass().and_then(|it| Some((it, project.node(it)?)))
        else {
            return;
        };
        ctx.copy_text(project.excerpt(index));
        self.notices.post(ctx, format!("Copied {} as RON text", node.title()));
    }

    pub(super) fn remove_pass(&mut self) {
        let Some(index) = self.selection.pass() else { return };
        self.document.project.remove_node(index);
        let next = self.document.project.stack().len().checked_sub(1).map(|last| last.min(index));
        self.select_pass(next);
    }

    /// Makes an edit after which the selected pass has the same index.
    pub(super) fn edit_pass(&mut self, edit: impl FnOnce(&mut Project, usize) -> Option<()>) {
        self.selection.pass().and_then(|index| edit(&mut self.document.project, index));
    }

    pub(super) fn ungroup(&mut self, ctx: &egui::Context) {
        if let Some(Err(reason)) = self.selection.pass().map(|it| self.document.project.ungroup(it))
        {
            self.report_refusal(ctx, &reason);
        }
    }

    pub(super) fn move_group_to(&mut self, ctx: &egui::Context, path: &Path) -> Result<(), Error> {
        let Some(index) = self.selection.pass() else { return Ok(()) };
        let mut project = self.document.project.clone();
        let text = project.move_group_to(index, path, &self.document.folder())?;
        files::write_atomically(path, |output| output.write_all(text.as_bytes()))?;
        project.reread_links(&self.document.folder());
        self.document.project = project;
        self.notices.post(
            ctx,
            format!("The group is now in {}, which the project includes", path.display()),
        );
        Ok(())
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

    pub(super) fn move_pass(&mut self, is_down: bool) {
        let (Some(from), project) = (self.selection.pass(), &mut self.document.project) else {
            return;
        };
        let to = project.stack().place_beside(from, is_down);
        to.into_iter()
            .for_each(|to| self.selection.move_pass(from, to, project, &mut self.preview));
    }

    pub(super) fn toggle_pinned_seed(&mut self) {
        let (Some(index), project) = (self.selection.pass(), &mut self.document.project) else {
            return;
        };
        // Pinning the stream that is in use leaves the pass as the designer sees it. With floors, a pinned
        // seed is yet to be mixed with the depth.
        let outcome = self.preview.outcome();
        let stage = outcome
            .and_then(|it| it.stages.get(index))
            .filter(|it| it.has_run && project.floors == 1);
        let unmixed = project.stack().get(index).map(|entry| {
            entry.seed.unwrap_or(stream_seed(
                project.seed,
                outcome.map_or(0, |it| it.attempt),
                &entry.stream,
            ))
        });
        let in_use = stage.map(|stage| stage.setting.stream_seed).or(unmixed);
        project.node_mut(index).into_iter().for_each(|node| node.seed = node.seed.xor(in_use));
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
                self.document.project.node_mut(pass)
            {
                flow.remove(part);
            }
            self.selection.picked = None;
        } else if let Some(Pick::World(part)) = self.selection.picked {
            let project = &mut self.document.project;
            if let Some(mut world) = project.world.clone() {
                world.remove(part);
                project.set_world(world, "");
            }
            self.selection.picked = None;
        } else if let Some(cell) = self.selection.entity_cell(&self.preview) {
            self.paint(ctx, PaintEdit::Erase(vec![cell]));
        }
    }
}
