//! The entries that more than one menu has.

use egui::Ui;

use crate::{
    app::command::{Command, Commands},
    params::{Choice, words},
    render::{Overlay, Overlays},
};

pub fn pass_menu(ui: &mut Ui, commands: &mut Commands) {
    use Command::*;
    commands.menu_items(
        ui,
        [RenamePass, DuplicatePass, CopyPass, Paste, MovePassUp, MovePassDown, PinSeed, RemovePass],
    );
    ui.separator();
    commands.menu_items(ui, [GroupPass, Ungroup, ShareGroup, ChooseGroupFile]);
}

pub fn overlay_checkbox(ui: &mut Ui, overlay: Overlay, shown: &Overlays, commands: &mut Commands) {
    let checkbox = ui.checkbox(&mut shown.has(overlay), words::title(overlay.variant().name));
    if checkbox.on_hover_text(overlay.variant().help).clicked() {
        commands.push(Command::ToggleOverlay(overlay));
    }
}
