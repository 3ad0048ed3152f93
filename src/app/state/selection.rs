//! The selected pass, and the selected part of the level.

use crate::{
    engine::keeping::Part,
    engine::{Outcome, Stage},
    grid::{Cell, Layer},
    level::{ElementId, RegionId, RoleReport},
    passes::{AnyPass, Flow, FlowPart},
    project::Address,
    project::Project,
    render::{Overlays, Scene},
};

use super::Preview;

/// A selected part of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Cell(Cell),
    /// The room that contains this cell. A room's id would change from frame to frame.
    Room(Cell),
    Element(ElementId),
    /// A room or a link of the Flow pass at this index.
    Flow(usize, FlowPart),
    /// A level or a link of the world, as a part of its flow.
    World(FlowPart),
}

/// The `Drawing` pass that strokes go into.
#[derive(Clone, Copy, PartialEq)]
pub enum DrawingTarget {
    /// The pass at this index.
    Existing(usize),
    /// A pass that the first stroke will insert under the pass or the group at this index, or at the top.
    New(Option<usize>),
}

#[derive(Default)]
pub struct Selection {
    /// The index of the selected pass.
    pass: Option<usize>,
    /// Whether the final level stays in view when a pass is selected.
    keeps_final: bool,
    /// Whether the inspector has yet to put the cursor in the pass's name.
    wants_rename: bool,
    pub picked: Option<Pick>,
    /// The rooms or the area of the finished level that are to be kept or rerolled.
    pub part: Option<Part>,
    /// The index of the role, in the selected pass's Map Element, that the map explains.
    pub role: usize,
}

impl Selection {
    pub fn pass(&self) -> Option<usize> {
        self.pass
    }

    pub fn keeps_final(&self) -> bool {
        self.keeps_final
    }

    /// Selects a pass and shows the level after it. With `None`, shows the final level.
    pub fn select_pass(&mut self, pass: Option<usize>, preview: &mut Preview) {
        (self.pass, self.picked) = (pass, None);
        preview.show_after(pass.filter(|_| !self.keeps_final));
    }

    /// Changes the selected pass, but leaves the frame in view as it is.
    pub(super) fn set_pass(&mut self, pass: Option<usize>) {
        self.pass = pass;
    }

    pub fn clear(&mut self) {
        (self.pass, self.picked, self.part) = (None, None, None);
    }

    /// Deselects the pass if an edit has left its index beyond the end of the stack.
    pub fn drop_missing_pass(&mut self, project: &Project) {
        self.pass.take_if(|index| *index >= project.stack().len());
    }

    pub fn toggle_keeps_final(&mut self, preview: &mut Preview) {
        self.keeps_final = !self.keeps_final;
        self.select_pass(self.pass, preview);
    }

    /// Moves a pass to an address in the stack, and selects it there.
    pub fn move_pass(
        &mut self,
        from: usize,
        to: Address,
        project: &mut Project,
        preview: &mut Preview,
    ) {
        if let Some(index) = project.move_node(from, to) {
            self.select_pass(Some(index), preview);
        }
    }

    /// The finished level's part that is selected, or else the room of what is picked.
    pub fn part_or_room(&self, preview: &Preview) -> Option<Part> {
        let room = || {
            let (Pick::Cell(cell) | Pick::Room(cell)) = self.picked? else { return None };
            Some(Part::Regions(vec![preview.outcome()?.analysis.rooms().region_at(cell)?]))
        };
        self.part.clone().or_else(room)
    }

    pub fn request_rename(&mut self) {
        (self.picked, self.wants_rename) = (None, true);
    }

    /// Whether a rename was requested since the last call.
    pub fn take_rename_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_rename)
    }

    /// The index of the Flow pass that is selected or has a selected part, or else of the first that is
    /// switched on.
    pub fn flow_pass(&self, project: &Project) -> Option<usize> {
        let stack = project.stack();
        let picked = if let Some(Pick::Flow(pass, _)) = self.picked { Some(pass) } else { None };
        let is_flow = |&index: &usize| {
            stack.get(index).is_some_and(|it| matches!(it.node.pass, AnyPass::Flow(_)))
        };
        let enabled = (0..stack.len()).filter(|&index| stack[index].runs);
        picked.into_iter().chain(self.pass).chain(enabled).find(is_flow)
    }

    /// The part of the flow at index `pass` that is selected, or that the selected room was built from.
    pub fn flow_part(&self, flow: &Flow, pass: usize, outcome: &Outcome) -> Option<FlowPart> {
        match self.picked? {
            Pick::Flow(index, part) => (index == pass).then_some(part),
            Pick::Cell(cell) | Pick::Room(cell) => {
                let rooms = outcome.analysis.rooms();
                flow.part_tagged(&rooms.regions[rooms.region_at(cell)?].tags)
            }
            Pick::Element(_) | Pick::World(_) => None,
        }
    }

    /// The selected pass if it is a drawing, or else a new drawing under it. Without a selection,
    /// the last pass counts as selected.
    pub fn drawing_target(&self, project: &Project) -> DrawingTarget {
        let stack = project.stack();
        let is_drawing = |index: usize| {
            let is_own =
                |it: &&crate::project::Entry| it.runs && it.home != crate::project::Home::File;
            stack
                .get(index)
                .filter(is_own)
                .is_some_and(|it| matches!(it.node.pass, AnyPass::Drawing(_)))
        };
        let selected = self.pass.filter(|&index| index < stack.len());
        // A stroke that is meant for the whole level goes into no group, whose mask or depths might stop it.
        let last = stack.iter().rposition(|entry| entry.parent.is_none());
        let after = |index| stack.with_contents(index).end;
        match selected.or(last) {
            Some(index) if is_drawing(index) => DrawingTarget::Existing(index),
            Some(index) if is_drawing(after(index)) => DrawingTarget::Existing(after(index)),
            under => DrawingTarget::New(under),
        }
    }

    /// The scene of the frame in view. While a field pass is in view, it shows that field.
    pub fn scene<'a>(&self, preview: &'a Preview, overlays: &'a Overlays) -> Option<Scene<'a>> {
        let map = preview.playhead()?.map();
        let shows_one_pass = preview.is_stepping() || (self.pass.is_some() && !self.keeps_final);
        let stage = preview.stage_in_view().filter(|_| shows_one_pass);
        let scene = Scene::new(map, preview.analysis(), overlays).with_art(preview.art());
        Some(scene.with_field(stage.and_then(|stage| stage.node.pass.field())))
    }

    /// The result of running the selected pass.
    fn stage<'a>(&self, project: &Project, preview: &'a Preview) -> Option<&'a Stage> {
        let (stage, _) = preview.stage(&project.stack().get(self.pass?)?.id)?;
        Some(stage)
    }

    /// The mask of the pass that is being stepped through, or else of the selected pass.
    pub fn mask<'a>(&self, project: &Project, preview: &'a Preview) -> Option<&'a Layer<bool>> {
        let stage = if preview.is_stepping() {
            preview.stage_in_view()
        } else {
            self.stage(project, preview)
        };
        stage?.mask.as_deref()
    }

    /// For each role of the selected pass's Map Element, the report of which rooms qualify.
    pub fn role_reports<'a>(&self, project: &Project, preview: &'a Preview) -> &'a [RoleReport] {
        self.stage(project, preview).map_or(&[], |stage| &stage.track.reports)
    }

    /// The report of the role that the map explains.
    pub fn role_report<'a>(
        &self,
        project: &Project,
        preview: &'a Preview,
    ) -> Option<&'a RoleReport> {
        let reports = self.role_reports(project, preview);
        reports.get(self.role).or(reports.first())
    }

    /// The selected room, or the region that contains the selected cell.
    pub fn region(&self, preview: &Preview) -> Option<RegionId> {
        match self.picked? {
            Pick::Cell(cell) | Pick::Room(cell) => preview.analysis()?.rooms().region_at(cell),
            Pick::Flow(pass, part) => {
                let (rooms, stage) =
                    (preview.analysis()?.rooms(), preview.outcome()?.stages.get(pass)?);
                let AnyPass::Flow(flow) = &stage.node.pass else { return None };
                rooms.room_ids().find(|&id| flow.part_tagged(&rooms.regions[id].tags) == Some(part))
            }
            Pick::Element(_) | Pick::World(_) => None,
        }
    }

    pub fn cell(&self) -> Option<Cell> {
        match self.picked? {
            Pick::Cell(cell) => Some(cell),
            Pick::Room(_) | Pick::Element(_) | Pick::Flow(..) | Pick::World(_) => None,
        }
    }

    /// The selected cell, if an entity stands on it.
    pub fn entity_cell(&self, preview: &Preview) -> Option<Cell> {
        let cell = self.cell()?;
        preview.playhead()?.map().entity_at(cell).map(|_| cell)
    }

    /// The selected Map Element, or the one that the selected entity belongs to.
    pub fn element(&self, preview: &Preview) -> Option<ElementId> {
        let map = preview.playhead()?.map();
        match self.picked? {
            Pick::Element(id) => map.elements().get(id).map(|_| id),
            Pick::Cell(cell) => map.entities()[map.entity_at(cell)?].element,
            Pick::Room(_) | Pick::Flow(..) | Pick::World(_) => None,
        }
    }
}
