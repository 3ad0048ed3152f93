//! A dialog's row of buttons, and the reply that it gives.

use egui::{Align, Layout, Ui};

use crate::app::{command::Command, look::widgets::Button};

/// The result of showing a dialog for one frame.
pub(super) enum Reply {
    Waiting,
    Cancelled,
    Done(Command),
}

/// Shows a dialog's row of buttons, and returns the index of the one that is clicked. The first
/// name is the main button, at the right.
pub(super) fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 16.0;
        let mut clicked = None;
        for (index, name) in names.iter().enumerate() {
            let button = if index == 0 { Button::new(name).primary() } else { Button::new(name) };
            if ui.add(button).clicked() {
                clicked.get_or_insert(index);
            }
        }
        clicked
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

pub(super) fn close_button(ui: &mut Ui) -> Reply {
    buttons(ui, &["Close"]).map_or(Reply::Waiting, |_| Reply::Cancelled)
}
