//! The Graph tab.

mod layout;
mod legend;
mod painter;

use crate::{
    analysis::Analysis,
    grid::Point,
    level::RegionId,
    params::words::{joined, spaced, title},
    project::Project,
};
use egui::{Align, Layout, Rect, Ui, UiBuilder, Vec2, vec2};

use self::{
    layout::GraphLayout,
    painter::{GraphPainter, barrier_on},
};
use super::{
    command::{Command, Commands},
    flow::PlanView,
    look::{Camera, ScreenSurface, canvas_area, widgets},
    room_labels::RoomLabels,
    state::{GraphOptions, Pick, Preview, Selection, ViewOptions},
};

/// The order of play is cut short after this many steps.
const MOST_STEPS: usize = 24;
/// With fewer points than this between nodes, a label would cover the next node.
const LEAST_LABELLED_SPACING: f32 = 30.0;
const LARGEST_NODE: f32 = 16.0;
/// The fitted graph keeps this far from the foot of the canvas, where the button is.
const BUTTON_STRIP: f32 = 32.0;

/// The parts of the state that the Graph tab uses.
pub struct GraphParts<'a> {
    pub project: &'a Project,
    pub preview: &'a Preview,
    pub options: &'a ViewOptions,
    pub selection: &'a mut Selection,
    pub commands: Commands<'a>,
}

#[derive(Default)]
pub struct GraphTab {
    camera: Camera,
    layout: Option<((u64, GraphOptions), GraphLayout)>,
    plan: PlanView,
}

impl GraphTab {
    pub fn fit(&mut self) {
        self.camera.fit();
        self.plan.camera.fit();
    }

    pub fn ui(&mut self, ui: &mut Ui, parts: GraphParts) {
        let GraphParts { project, preview, options, selection, mut commands } = parts;
        if self.plan.ui(ui, project, preview) {
            return;
        }
        // The graph shows entities by their icons, and so must its legend.
        let mut overlays = options.overlays.clone();
        overlays.is_diagram = true;
        let Some((scene, analysis)) = selection.scene(preview, &overlays).zip(preview.analysis())
        else {
            return;
        };
        let (rooms, options) = (analysis.rooms(), options.graph);
        let wanted = (preview.revision(), options);
        self.layout.take_if(|(made_for, _)| *made_for != wanted);
        let (_, layout) = self
            .layout
            .get_or_insert_with(|| (wanted, GraphLayout::of(analysis, !options.shows_corridors)));

        let mut picked = order_of_play(ui, analysis).map(Some);
        let legend = legend::of_graph(&scene).lay_out(ui);
        let width = ui.available_width();
        let response = canvas_area(ui, 14.0, "Room graph");
        let (rect, mut above_button) = (response.rect, response.clone());
        above_button.rect.max.y -= BUTTON_STRIP;
        let (points, extent, spacing) = if options.at_map_positions {
            let grid = analysis.map.grid;
            let at =
                |id: RegionId| layout.places[id].map(|_| grid.centre(rooms.regions[id].centre));
            (rooms.ids().map(at).collect(), grid.extent(), 6.0)
        } else {
            let (points, extent) = layout.spread(width / above_button.rect.height().max(1.0));
            (points, extent, 1.0)
        };
        let view = self.camera.update(ui, &above_button, extent, true);
        let radius = (0.34 * spacing * view.scale).min(LARGEST_NODE) / view.scale;
        let seen = [rect.min, rect.max].map(|corner| view.point_from(corner));
        let painter = GraphPainter {
            analysis,
            layout,
            points,
            is_straight: options.at_map_positions,
            radius,
            seen,
        };
        painter
            .draw(&mut ScreenSurface::new(&ui.painter_at(rect), view), selection.region(preview));

        if view.scale * spacing >= LEAST_LABELLED_SPACING {
            let size = Vec2::splat(2.0 * radius * view.scale);
            let node = |id: RegionId| {
                Some(Rect::from_center_size(view.screen_from(painter.points[id]?), size))
            };
            RoomLabels::new(&ui.painter_at(rect)).paint_reasons(analysis, node);
        }

        let pointer = response.hover_pos().map(|position| view.point_from(position));
        let is_under = |point: &Option<Point>| {
            point.zip(pointer).is_some_and(|(node, at)| (node - at).length() <= 1.4 * radius)
        };
        let hovered = painter.points.position(is_under);
        let describe = |id: RegionId| {
            let zone = analysis.zones().of_region[id];
            let entrance = zone.and_then(|zone| analysis.zones().entrances[zone]);
            let behind = |cell| format!("behind the {}", spaced(barrier_on(&analysis.map, cell).0));
            let facts = [rooms.name(id), analysis.describe_role(id)].into_iter();
            joined(
                facts.chain(zone.map(|it| format!("zone {it}"))).chain(entrance.map(behind)),
                " · ",
            )
        };
        legend.show(ui, &hovered.map(describe).unwrap_or_default());
        if response.clicked() {
            picked = Some(hovered.map(|id| Pick::Room(rooms.regions[id].centre)));
        }
        selection.picked = picked.unwrap_or(selection.picked);

        let corner =
            UiBuilder::new().max_rect(rect.shrink(8.0)).layout(Layout::bottom_up(Align::Min));
        let button = widgets::Button::new(Command::MakeFlow.label());
        commands.button(&mut ui.new_child(corner), button, Command::MakeFlow);
    }
}

/// Lists the start, the keys, doors and switches, and the exit in the solver's order. Returns the
/// one that is clicked.
fn order_of_play(ui: &mut Ui, analysis: &Analysis) -> Option<Pick> {
    let (map, route) = (&analysis.map, analysis.route()?);
    let ends = [map.start(), map.exit()].map(|cell| map.entity_at(cell?));
    let steps: Vec<_> =
        ends[0].into_iter().chain(route.events.iter().copied()).chain(ends[1]).collect();
    let mut picked = None;
    egui::Frame::new().inner_margin(vec2(16.0, 2.0)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
            for (place, entity) in
                steps.iter().map(|&id| &map.entities()[id]).enumerate().take(MOST_STEPS)
            {
                if ui.available_size_before_wrap().x < 110.0 {
                    ui.end_row();
                }
                ui.weak(if place == 0 { "Order of play: " } else { "→" });
                widgets::entity_icon(ui, entity);
                if ui.link(title(&entity.name)).on_hover_text("Select it").clicked() {
                    picked = Some(Pick::Cell(entity.cell));
                }
            }
            if steps.len() > MOST_STEPS {
                ui.weak(format!("and {} more", steps.len() - MOST_STEPS));
            }
        });
    });
    picked
}
