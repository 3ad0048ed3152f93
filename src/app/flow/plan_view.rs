//! The Graph tab's picture of a plan that has not been laid out.

use egui::Ui;

use super::picture::{PartLabel, PlanPicture, bows, frame_around};
use crate::{
    app::{
        look::{
            Camera, canvas_area,
            legend::{Legend, Swatch},
            theme,
        },
        state::Preview,
    },
    grid::Point,
    level::{Plan, Tone},
    params::{
        Choice,
        words::{counted, joined, title},
    },
    passes::{FlowPart, PlanIcons},
    project::Project,
    render::{inks, plan_positions},
};

#[derive(Default)]
pub struct PlanView {
    pub camera: Camera,
    /// The plan that the positions were found for, and those positions.
    placed: Option<(Plan, Vec<Point>)>,
}

impl PlanView {
    /// Shows the plan of the frame in view, if it has one, and returns whether it has.
    pub fn ui(&mut self, ui: &mut Ui, project: &Project, preview: &Preview) -> bool {
        let Some((map, plan)) =
            preview.playhead().and_then(|at| Some((at.map(), at.map().plan()?)))
        else {
            return false;
        };
        // Each room keeps the place that it has once the plan is fully grown.
        let stages = preview.outcome().into_iter().flat_map(|outcome| &outcome.stages);
        let grows_from = |later: &&Plan| {
            later.rooms.len() >= plan.rooms.len()
                && later.rooms.iter().zip(&plan.rooms).all(|(a, b)| a.name == b.name)
        };
        let grown = stages.filter_map(|stage| stage.map.plan()).rfind(grows_from).unwrap_or(plan);
        self.placed.take_if(|(placed, _)| placed != grown);
        let is_wide = ui.available_width() >= ui.available_height();
        let place =
            || (grown.clone(), plan_positions(grown, &vec![None; grown.rooms.len()], is_wide));
        let (_, points) = self.placed.get_or_insert_with(place);

        let icons = PlanIcons::of(plan, project.library(), map);
        let (ink, meaning) = match plan.has_failed {
            true => (inks::ALARM, "where it failed"),
            false => (inks::of_tone(Tone::Chosen), "just added"),
        };
        let mut legend = Legend::default();
        legend.add(Swatch::Line(ink), meaning);
        for entity in icons.links.iter().chain(icons.rooms.iter().flatten()).flatten() {
            legend.add(Swatch::Icon(entity.icon, entity.colour), &entity.name);
        }
        let legend = legend.lay_out(ui);

        let response = canvas_area(ui, 14.0, "Plan");
        let view = self.camera.update_within(ui, &response, frame_around(points));
        let picture = PlanPicture {
            plan,
            icons: &icons,
            points: &points[..plan.rooms.len()],
            bows: &bows(plan),
            view,
            lit: (&plan.highlight, theme::of(ink)),
            selected: None,
            part_label: &|_| PartLabel::default(),
            portraits: &[],
        };
        picture.draw(&ui.painter_at(response.rect));
        let status = match response.hover_pos().and_then(|position| picture.part_at(position)) {
            Some(FlowPart::Node(room)) => {
                let room = &plan.rooms[room];
                joined([&room.name].into_iter().chain(&room.tags).chain(&room.holds), " · ")
            }
            Some(FlowPart::Link(link)) => {
                format!(
                    "{} · {}",
                    plan.describe_link(link),
                    title(plan.links[link].door.variant().name)
                )
            }
            None => format!(
                "A plan of {} and {}",
                counted(plan.rooms.len(), "room"),
                counted(plan.loops(), "loop")
            ),
        };
        legend.show(ui, &crate::app::look::widgets::with_quotes(&status));
        true
    }
}
