//! The Graph tab.

mod captions;
mod layout;
mod legend;
mod order_of_play;
mod painter;

use crate::{grid::Point, level::Plan, level::RegionId, project::Project, render::inks};
use egui::{Align, Align2, Layout, Rect, Ui, UiBuilder, Vec2, vec2};

use self::{layout::GraphLayout, painter::GraphPainter};
use super::{
    command::{Command, Commands},
    flow::PlanView,
    look::{Camera, ScreenSurface, canvas_area, widgets},
    room_labels::RoomLabels,
    state::{GraphOptions, Pick, Preview, Selection, ViewOptions},
};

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

        let mut picked = order_of_play::ui(ui, analysis).map(Some);
        let legend = legend::of_graph(&scene, layout).lay_out(ui);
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
            let canvas = ui.painter_at(rect);
            let mut labels = RoomLabels::new(&canvas);
            rooms.ids().filter_map(node).for_each(|node| labels.keep_clear(node));
            for id in rooms.room_ids() {
                if let Some((name, node)) = Plan::room_name(&rooms.regions[id].tags).zip(node(id)) {
                    let near = node.center_bottom() + vec2(0.0, 2.0);
                    let place = labels.paint(near, Align2::CENTER_TOP, name, inks::LINK);
                    place.into_iter().for_each(|place| labels.keep_clear(place));
                }
            }
            for link in &layout.links {
                if let Some(text) = captions::beside_link(analysis, link)
                    && let Some(middle) = painter.middle_of(link)
                {
                    let icon = Rect::from_center_size(view.screen_from(middle), 0.7 * size);
                    labels.keep_clear(icon);
                    let near = icon.center_bottom() + vec2(0.0, 3.0);
                    if let Some(place) = labels.paint(near, Align2::CENTER_TOP, &text, inks::LINK) {
                        labels.keep_clear(place);
                    }
                }
            }
            labels.paint_reasons(analysis, node);
        }

        let pointer = response.hover_pos().map(|position| view.point_from(position));
        let is_under = |point: &Option<Point>| {
            point.zip(pointer).is_some_and(|(node, at)| (node - at).length() <= 1.4 * radius)
        };
        let hovered = painter.points.position(is_under);
        let status = match hovered {
            Some(id) => Some(captions::of_node(analysis, id)),
            None => {
                pointer.and_then(|at| painter.link_at(at)).map(|it| captions::of_link(analysis, it))
            }
        };
        legend.show(ui, &status.unwrap_or_default());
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
