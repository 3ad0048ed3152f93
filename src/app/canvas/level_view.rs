//! A plain view of a finished level, for showing beside an editor.

use egui::{Role, Sense, Ui, Vec2, WidgetInfo};

use super::{MOST_DETAILED_CELLS, far_view::FarView, highlights};
use crate::{
    analysis::Analysis,
    app::{
        look::{Camera, ScreenSurface, theme},
        state::Preview,
    },
    grid::{Bounds, Cell, Point},
    level::RegionId,
    render::{Overlay, Overlays, Scene},
};

#[derive(Default)]
pub struct LevelView {
    pub camera: Camera,
    far_view: FarView,
}

impl LevelView {
    /// Fills the space that is left with the level's floor, with some regions lit, and returns the cell
    /// that is clicked.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        analysis: &Analysis,
        preview: &Preview,
        lit: &[RegionId],
    ) -> Option<Cell> {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Level"));
        let (map, painter) = (&analysis.map, ui.painter_at(rect));
        let overlays = Overlays::from_iter([Overlay::Problems]);
        let scene = Scene::new(map, Some(analysis), &overlays).with_art(preview.art());
        painter.rect_filled(rect, theme::ROUNDING, theme::of(scene.background()));

        let corners = analysis.rooms().regions.iter().flat_map(|it| [it.bounds.min, it.bounds.max]);
        let floor = Bounds::around(corners)?.grown(2);
        let [min, max] = [floor.min, floor.max].map(|cell| map.grid.centre(cell));
        let view = self.camera.update_within(ui, &response, (min, max - min));

        let seen: [Point; 2] = [rect.min, rect.max].map(|corner| view.point_from(corner));
        let (cells, mut screen) =
            (map.grid.covering(seen[0], seen[1]), ScreenSurface::new(&painter, view));
        if scene.is_detailed_at(view.scale)
            && rect.area() / view.scale.powi(2) <= MOST_DETAILED_CELLS
        {
            scene.draw_ground(&mut screen, cells);
        } else {
            self.far_view.draw(&painter, view, &scene, preview.picture_revision());
        }
        for &region in lit {
            highlights::draw_selected_region(&mut screen, &scene, Some(region), cells);
        }
        scene.draw_marks(&mut screen, cells);
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
        clicked.map(|position| map.grid.cell_at(view.point_from(position)))
    }
}
