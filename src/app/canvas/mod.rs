//! The Map tab.

mod changes;
mod far_view;
mod highlights;
mod jumps;
mod keeping;
mod legend;
mod level_view;
mod replay;
mod sight;
mod world;

use crate::{
    analysis::RegionRole,
    app::state::{ProjectChecks, Tool},
    grid::{Cell, Point},
    params::words::percent,
    project::Project,
    render::{Overlay, Scene},
};
use egui::{Rect, Ui, UiBuilder, vec2};
pub use highlights::{SELECTION, draw_outline};

#[cfg(test)]
pub use self::jumps::REACHED;
pub use self::level_view::LevelView;
use super::{
    command::Commands,
    fitness,
    look::{
        Camera, ScreenSurface, canvas_area,
        cells::{entity_near, outline_cell},
        theme,
    },
    paint::{self, StrokeTracker},
    room_labels::RoomLabels,
    state::{Brush, Pick, Preview, Selection, ViewOptions},
};

/// The cell size that the zoom calls 100%, in points.
const NATURAL_CELL: f32 = 16.0;
/// About how wide a node of the room graph is drawn, in points.
const NODE_WIDTH: f32 = 22.0;
/// More cells than this in view are drawn from textures, however large they are.
const MOST_DETAILED_CELLS: f32 = 40_000.0;

/// The parts of the state that the Map tab uses.
pub struct MapParts<'a> {
    pub project: &'a Project,
    pub checks: &'a ProjectChecks,
    pub preview: &'a Preview,
    pub selection: &'a mut Selection,
    pub options: &'a ViewOptions,
    pub brush: &'a mut Brush,
    pub commands: Commands<'a>,
}

#[derive(Default)]
pub struct MapTab {
    pub camera: Camera,
    far_view: far_view::FarView,
    guarded: highlights::GuardedArea,
    jumps: jumps::JumpsOverlay,
    keeping: keeping::KeepingTool,
    tracker: StrokeTracker,
}

impl MapTab {
    pub fn ui(&mut self, ui: &mut Ui, parts: MapParts) {
        let MapParts { project, checks, preview, selection, options, brush, mut commands } = parts;
        let tools = ui.available_rect_before_wrap().shrink2(vec2(14.0, 0.0));
        paint::toolbar(
            &mut ui.new_child(UiBuilder::new().max_rect(tools)),
            brush.tool,
            &mut commands,
        );
        // The solver's way would be mistaken for that of the player in a replay.
        let mut overlays = options.overlays.clone();
        if preview.replay.is_some() && overlays.has(Overlay::Path) {
            overlays.toggle(Overlay::Path);
        }
        let Some(scene) = selection.scene(preview, &overlays) else { return };
        let mask = selection.mask(project, preview);
        let legend = legend::of_map(&scene, preview, options, mask.is_some()).lay_out(ui);
        let response =
            canvas_area(ui, 48.0, "Map canvas").on_hover_cursor(StrokeTracker::cursor(brush.tool));
        let (rect, grid) = (response.rect, scene.map.grid);
        let view = self.camera.update(ui, &response, grid.extent(), brush.tool == Tool::Select);
        let cells = grid.covering(view.point_from(rect.min), view.point_from(rect.max));
        let painter = ui.painter_at(rect);

        let level = Rect::from_min_max(view.origin, view.screen_from(grid.extent()));
        let rock = theme::of(scene.background());
        painter.rect(
            level,
            0,
            rock,
            (1.0, egui::Color32::from_gray(44)),
            egui::StrokeKind::Outside,
        );
        let mut screen = ScreenSurface::new(&painter, view);
        let cells_in_view = level.intersect(rect).area() / (view.scale * view.scale);
        if scene.is_detailed_at(view.scale) && cells_in_view <= MOST_DETAILED_CELLS {
            scene.draw_ground(&mut screen, cells);
            highlights::draw_selected_region(&mut screen, &scene, selection.region(preview), cells);
        } else {
            self.far_view.draw(&painter, view, &scene, preview.picture_revision());
        }
        self.guarded.draw(ui.ctx(), &mut screen, preview, selection, cells);
        highlights::draw_frame(&mut screen, &scene, preview, cells);
        if let Some(mask) = mask {
            highlights::draw_mask(&mut screen, mask, cells);
        }
        self.keeping.draw(&mut screen, project, preview, selection, cells);
        if options.shows_changes {
            changes::draw(&mut screen, preview, selection.pass(), cells);
        }
        let is_explaining =
            !preview.is_stepping() && selection.element(preview).is_none() && !brush.is_painting();
        let explained = selection
            .role_report(project, preview)
            .zip(scene.analysis.map(|a| a.rooms()))
            .filter(|_| is_explaining);
        if let Some((report, rooms)) = explained {
            fitness::highlight_rooms(&mut screen, report, rooms, grid, cells);
        }
        scene.draw_route(
            &mut screen,
            preview.playtest_route.moves.iter().copied(),
            highlights::PLAYTEST_ROUTE,
            cells,
        );
        highlights::draw_playtest_lines(&mut screen, &preview.playtest_route);
        if let Some(replay) = &preview.replay {
            replay::draw_trail(&mut screen, &scene, replay, cells);
        }
        let pointer = response.hover_pos().map(|position| view.point_from(position));
        let hovered = pointer.map(|point| grid.cell_at(point)).filter(|&cell| grid.contains(cell));
        let shows_jumps = options.shows_jumps && !brush.is_painting() && preview.replay.is_none();
        if shows_jumps && let Some((cell, level)) = hovered.zip(preview.shared_analysis()) {
            let level = (preview.revision(), level);
            self.jumps.draw(ui.ctx(), &mut screen, &scene, level, cell, cells);
        }
        scene.draw_marks(&mut screen, cells);
        if let Some((analysis, replay)) = scene.analysis.zip(preview.replay.as_ref()) {
            replay::draw_state(&mut screen, analysis, replay, cells);
        }
        highlights::draw_selection(&mut screen, &scene, preview, selection);

        if let Some(cell) = hovered {
            if options.sight.is_on && scene.map.is_walkable(cell) {
                sight::draw(&mut screen, &options.sight, scene.map, cell, cells);
            }
            outline_cell(&mut screen, grid, cell, 0.45);
        }
        self.tracker.draw(&mut screen, brush, project.library(), scene.map, hovered, cells);
        drop(screen);
        world::label(&painter, view, scene.map);
        if let Some((report, rooms)) = explained {
            fitness::label_rooms(&painter, view, report, rooms, scene.map);
            if let Some(id) = hovered
                .and_then(|cell| rooms.region_at(cell))
                .filter(|&id| rooms.regions[id].is_room())
            {
                response.clone().on_hover_ui_at_pointer(|ui| {
                    fitness::room_lines(ui, selection.role_reports(project, preview), rooms, id)
                });
            }
        } else if let Some(analysis) = scene.analysis.filter(|_| overlays.has(Overlay::Required))
            && let Some(labels) = RoomLabels::on_map(&painter, view, scene.map)
        {
            labels.paint_reasons(analysis, |id| {
                let node = view.screen_from(scene.node_point(analysis.rooms(), id));
                Some(Rect::from_center_size(node, vec2(NODE_WIDTH, NODE_WIDTH)))
            });
        }
        if let Some(text) = pointer.and_then(|at| explain_tight_jump(&scene, at, view.scale)) {
            response.clone().on_hover_text_at_pointer(text);
        }
        legend.show(ui, &readout(&scene, hovered, view.scale));
        keeping::bar(ui, rect, (project, checks), preview, selection, brush.tool, &mut commands);
        if brush.tool == Tool::Rooms {
            self.keeping.follow(&response, view, preview, selection, &mut commands);
        } else if response.clicked() && !brush.is_painting() {
            let entity = pointer.and_then(|point| entity_near(scene.map, point, view.scale));
            selection.picked = entity.or(hovered).map(Pick::Cell);
        }
        if let Some(command) =
            self.tracker.follow(&response, view, brush, preview, project.library())
        {
            commands.push(command);
        }
    }
}

/// Explains the badge of a tight jump, if there is one at a point.
fn explain_tight_jump(scene: &Scene, point: Point, scale: f32) -> Option<String> {
    let jump = scene.tight_jumps().find(|jump| {
        let (centre, radius) = scene.badge_of(jump, 1.0 / scale);
        (centre - point).length() <= 1.3 * radius
    })?;
    let margin = percent(1.0 - scene.map.moves.physics()?.margin);
    Some(format!("Tight: {}. The proof allows none over {margin}.", jump.describe()))
}

fn readout(scene: &Scene, hovered: Option<Cell>, scale: f32) -> String {
    let zoom = format!("{:.0}%", 100.0 * scale / NATURAL_CELL);
    let Some(cell) = hovered else { return zoom };
    let map = scene.map;
    let name = map.entity_on(cell).map_or(&map.tile(cell).name, |entity| &entity.name);
    let what = match (scene.heat, map.fields().last()) {
        (Some((field, values)), _) => format!("{field} {:.3}", values[cell]),
        (None, Some((field, values))) => format!("{name} · {field} {:.2}", values[cell]),
        (None, None) => name.clone(),
    };
    let analysis = scene.analysis.filter(|_| scene.overlays.has(Overlay::Required));
    let required = analysis.and_then(|analysis| {
        let id = analysis.rooms().region_at(cell)?;
        (analysis.role(id) == RegionRole::Required).then(|| analysis.describe_role(id) + " · ")
    });
    let required = required.unwrap_or_default();
    format!("{required}{what} · x {}, y {} · {zoom}", cell.x, cell.y)
}
