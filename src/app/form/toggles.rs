//! The form's editor for a list of variants whose order does not matter.

use egui::{Grid, Ui};

use super::FieldInfo;
use crate::{
    app::look::widgets::{self, Button},
    params::{List, Slot, Value, words::title},
};

/// With fewer points than this for them, the buttons go two to a line.
const ONE_LINE: f32 = 300.0;

fn variant_of(item: &mut dyn Value) -> Option<usize> {
    if let Slot::Choice(choice) = item.slot() { Some(choice.chosen()) } else { None }
}

pub fn ui(ui: &mut Ui, info: FieldInfo, list: &mut dyn List) {
    let held = Vec::from_iter(list.items().into_iter().map(variant_of));
    // Only an item knows its variants, and the list may have none.
    let variants = match list.push_default().slot() {
        Slot::Choice(choice) => choice.variants(),
        _ => &[],
    };
    list.remove(held.len());
    let mut clicked = None;
    widgets::row(ui, info.label, info.help, |ui| {
        let columns = if ui.available_width() < ONE_LINE { 2 } else { variants.len() };
        Grid::new("toggles").spacing([3.0, 3.0]).show(ui, |ui| {
            for (index, variant) in variants.iter().enumerate() {
                let name = title(variant.name);
                let button = ui.add(Button::new(&name).toggled(held.contains(&Some(index))));
                if button.on_hover_text(variant.help).clicked() {
                    clicked = Some(index);
                }
                if (index + 1) % columns == 0 {
                    ui.end_row();
                }
            }
        });
    });
    let Some(variant) = clicked else { return };
    if held.contains(&clicked) {
        (0..held.len()).rev().filter(|&it| held[it] == clicked).for_each(|it| list.remove(it));
    } else if let Slot::Choice(choice) = list.push_default().slot() {
        choice.choose(variant);
    }
}
