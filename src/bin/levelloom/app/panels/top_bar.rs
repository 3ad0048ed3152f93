//! Menus, seed, size, depth, the verdict and Export.

use egui::{Align, DragValue, Layout, RichText, Ui};
use levelloom::internal::{
    grid::LONGEST_SIDE,
    params::{Choice, words},
    project::DEEPEST,
    render::Overlay,
};

use crate::app::{
    command::Command,
    look::{
        Symbol, theme,
        widgets::{Button, command_button, entered_text, menu_item, menu_items, symbol_button},
    },
    state::{Grade, Session},
};

pub fn top_bar(ui: &mut Ui, session: &mut Session) {
    let is_wide = ui.available_width() >= 1240.0;
    ui.horizontal(|ui| {
        if is_wide {
            ui.label(RichText::new("Levelloom").font(theme::strong(15.0)));
            ui.add_space(6.0);
        }
        ui.scope(|ui| {
            egui::containers::menu::menu_style(ui.style_mut());
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            menus(ui, session);
        });
        ui.add_space(if is_wide { 22.0 } else { 6.0 });
        seed(ui, session, is_wide);
        ui.add_space(if is_wide { 14.0 } else { 4.0 });
        size_and_depth(ui, session);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, session, Button::new("Export…").primary(), Command::Export);
            let play = if is_wide {
                Button::new("Playtest").with(Symbol::Play)
            } else {
                Button::symbol(Symbol::Play, "Playtest")
            };
            command_button(ui, session, play, Command::Play);
            ui.add_space(4.0);
            verdict(ui, session);
        });
    });
}

fn menus(ui: &mut Ui, session: &mut Session) {
    use Command::*;
    ui.menu_button("File", |ui| {
        menu_items(ui, session, [New, Open, Gallery]);
        ui.add_enabled_ui(!session.settings.recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in session.settings.recent.clone() {
                    let name = path.file_name().unwrap_or_default().display().to_string();
                    if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                        session.ask(OpenProject(path));
                    }
                }
            })
        });
        menu_items(ui, session, [Import]);
        ui.separator();
        menu_items(ui, session, [Save, SaveAs, Export, ExportAgain]);
        ui.separator();
        menu_items(ui, session, [Quit]);
    });
    ui.menu_button("Edit", |ui| {
        let [undo, redo] = [session.document.undo_label(), session.document.redo_label()]
            .map(|label| label.unwrap_or_default().to_owned());
        menu_item(ui, session, &format!("Undo {undo}"), Undo);
        menu_item(ui, session, &format!("Redo {redo}"), Redo);
        ui.separator();
        menu_items(
            ui,
            session,
            [Reroll, PreviousSeed, NextSeed, ToggleStar(session.document.project.seed)],
        );
        ui.separator();
        super::stack::pass_menu(ui, session);
    });
    ui.menu_button("View", |ui| {
        menu_items(ui, session, [FindAction, Fit, ToggleSight, ToggleChanges]);
        if ui.checkbox(&mut session.keeps_final.clone(), KeepFinalInView.label()).clicked() {
            session.ask(KeepFinalInView);
        }
        ui.separator();
        Overlay::all().for_each(|overlay| overlay_checkbox(ui, session, overlay));
        ui.separator();
        menu_items(ui, session, [ToggleTheme, ScaleUp, ScaleDown, ResetScale]);
    });
    ui.menu_button("Help", |ui| menu_items(ui, session, [Shortcuts, About]));
}

pub fn overlay_checkbox(ui: &mut Ui, session: &mut Session, overlay: Overlay) {
    let checkbox =
        ui.checkbox(&mut session.overlays.has(overlay), words::title(overlay.variant().name));
    if checkbox.on_hover_text(overlay.variant().help).clicked() {
        session.ask(Command::ToggleOverlay(overlay));
    }
}

fn seed(ui: &mut Ui, session: &mut Session, is_wide: bool) {
    ui.weak("Seed");
    ui.spacing_mut().item_spacing.x = 3.0;
    symbol_button(ui, session, Symbol::Left, Command::PreviousSeed);
    let (field, entered) =
        entered_text(ui, "Seed number", session.document.project.seed.to_string(), 76.0);
    field.on_hover_text("The number that all chance follows from");
    match entered.map(|text| text.trim().parse()) {
        Some(Ok(seed)) => session.document.project.seed = seed,
        Some(Err(_)) => {
            session.notify(ui.ctx(), format!("A seed is a whole number from 0 to {}", u64::MAX))
        }
        None => {}
    }
    symbol_button(ui, session, Symbol::Right, Command::NextSeed);
    ui.spacing_mut().item_spacing.x = 6.0;
    let reroll = if is_wide {
        Button::new("Reroll").with(Symbol::Dice)
    } else {
        Button::symbol(Symbol::Dice, "Reroll")
    };
    command_button(ui, session, reroll, Command::Reroll);
}

fn size_and_depth(ui: &mut Ui, session: &mut Session) {
    let project = &mut session.document.project;
    let number = |ui: &mut Ui, value: &mut u32, most: u32, speed: f32, name: &str, help: &str| {
        let drag = DragValue::new(value).range(1..=most).speed(speed).update_while_editing(false);
        ui.add(drag).accessible_name(name).on_hover_text(help);
    };
    ui.weak("Size");
    number(
        ui,
        &mut project.size.0,
        LONGEST_SIDE,
        0.3,
        "Width",
        "Width in cells. Drag, or click to type",
    );
    ui.weak("×");
    number(
        ui,
        &mut project.size.1,
        LONGEST_SIDE,
        0.3,
        "Height",
        "Height in cells. Drag, or click to type",
    );
    ui.add_space(8.0);
    ui.weak("Depth");
    let help = "The floor number, which difficulty scales with";
    number(ui, &mut project.depth, DEEPEST, 0.05, "Floor number", help);
}

fn verdict(ui: &mut Ui, session: &mut Session) {
    let Some(verdict) = session.preview.verdict() else { return };
    let colour = theme::of_grade(verdict.grade);
    let symbol = if verdict.grade == Grade::Good { Symbol::Tick } else { Symbol::Warning };
    let button = Button::new(&verdict.headline).with(symbol).coloured(theme::wash(colour), colour);
    let response =
        ui.add(button.at_most(ui.available_width() - 8.0)).on_hover_text(&verdict.detail);
    if response.clicked() {
        session
            .select_pass(verdict.pass.filter(|&pass| pass < session.document.project.passes.len()));
    }
}
