//! The form's editor for a path, which is typed or browsed for.

use egui::Ui;

use super::FieldInfo;
use crate::{
    app::{
        look::widgets::{self, Button},
        state::FileRequest,
    },
    params::FileLink,
};

const BUTTON_WIDTH: f32 = 66.0;

pub fn ui(ui: &mut Ui, info: FieldInfo, file: &mut dyn FileLink) {
    let request = FileRequest { field: ui.scope_id().with("file"), extensions: file.extensions() };
    if let Some(path) = request.take_answer(ui.ctx()) {
        *file.path_mut() = path;
    }
    let field = widgets::text_field(file.path_mut(), ui.available_width() - BUTTON_WIDTH);
    ui.add(field.char_limit(1024)).accessible_name(info.label).on_hover_text(info.help);
    ui.spacing_mut().button_padding.x = 6.0;
    if ui.add(Button::new("Browse")).on_hover_text("Choose a file").clicked() {
        request.make(ui.ctx());
    }
}
