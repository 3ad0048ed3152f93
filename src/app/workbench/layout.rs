//! Where each panel goes in the window.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::Workbench;
use crate::app::{
    inspector,
    look::theme,
    panels,
    state::{Settings, Tab},
};

impl Workbench {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        let is_narrow = ui.available_width() < 1280.0;
        Panel::top("top")
            .frame(theme::panel_frame(14, 8))
            .show(ui, |ui| panels::top_bar(ui, session.top_bar_parts()));
        let Settings { stack_width, inspector_width, tables_height, .. } = session.settings;
        let is_library = session.options.tab == Tab::Library;
        let widest = 0.3 * ui.available_width();
        let stack = Panel::left("passes")
            .frame(theme::panel_frame(10, 8))
            .default_size(stack_width.unwrap_or(if is_narrow { 240.0 } else { 280.0 }))
            .size_range(230.0..=widest.max(230.0))
            .show(ui, |ui| match is_library {
                true => self.library.list(ui, session.library_parts()),
                false => self.stack.ui(ui, session.stack_parts()),
            });
        let inspector = Panel::right("inspector")
            .frame(theme::panel_frame(0, 0))
            .default_size(inspector_width.unwrap_or(if is_narrow { 290.0 } else { 324.0 }))
            .size_range(280.0..=widest.max(280.0))
            .show(ui, |ui| {
                // A panel would shrink to its contents, and stay so.
                ui.take_available_width();
                if is_library {
                    return self.library.side(ui, session.library_parts());
                }
                // The palette needs the room, and nothing can be picked while painting.
                if !session.brush.is_painting() {
                    let height = ui.available_height();
                    let tables = Panel::bottom("tables")
                        .frame(theme::panel_frame(14, 10))
                        .resizable(true)
                        .default_size(tables_height.unwrap_or(0.27 * height))
                        .size_range(110.0..=(0.7 * height).max(110.0))
                        .show(ui, |ui| {
                            self.tables.ui(ui, &session.preview, &mut session.selection)
                        });
                    session.settings.tables_height = Some(tables.response.rect.height());
                }
                inspector::ui(ui, &mut self.controller, session.inspector_parts());
            });
        session.settings.stack_width = Some(stack.response.rect.width());
        session.settings.inspector_width = Some(inspector.response.rect.width());
        if session.options.tab.shows_level() {
            Panel::bottom("timeline")
                .frame(theme::panel_frame(14, 10))
                .show(ui, |ui| panels::timeline(ui, session.timeline_parts()));
        }
        let backdrop = Frame::new().fill(theme::backdrop()).inner_margin(Margin::symmetric(0, 8));
        CentralPanel::no_frame().frame(backdrop).show(ui, |ui| {
            panels::tab_bar(ui, session.tab_bar_parts());
            let area = ui.available_rect_before_wrap();
            match session.options.tab {
                Tab::Map => self.canvas.ui(ui, session.map_parts()),
                Tab::Graph => self.graph.ui(ui, session.graph_parts()),
                Tab::Flow => self.flow.ui(ui, session.flow_parts()),
                Tab::World => self.world.ui(ui, session.world_parts()),
                Tab::Survey => self.survey.ui(ui, session.survey_parts()),
                Tab::Library => self.library.page(ui, session.library_parts()),
            }
            panels::banners(ui, area, session.banner_parts());
        });
    }
}
