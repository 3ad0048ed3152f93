//! Menus, seed, size, depth, the verdict and Export.

use std::path::PathBuf;

use egui::{Align, DragValue, Layout, RichText, Ui};

use super::menu_items::{overlay_checkbox, pass_menu};
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol, theme,
            widgets::{Button, entered_text},
        },
        state::{Document, Grade, Notices, Preview, Selection, ViewOptions},
    },
    grid::LONGEST_SIDE,
    project::Project,
    render::Overlay,
};

/// The parts of the state that the top bar uses.
pub struct TopBarParts<'a> {
    pub document: &'a mut Document,
    pub preview: &'a mut Preview,
    pub selection: &'a mut Selection,
    pub options: &'a ViewOptions,
    pub recent_files: &'a [PathBuf],
    pub notices: &'a mut Notices,
    pub commands: Commands<'a>,
}

pub fn top_bar(ui: &mut Ui, mut parts: TopBarParts) {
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
            menus(ui, &mut parts);
        });
        ui.add_space(if is_wide { 22.0 } else { 6.0 });
        seed(ui, &mut parts.document.project.seed, parts.notices, &mut parts.commands, is_wide);
        ui.add_space(if is_wide { 14.0 } else { 4.0 });
        size_and_depth(ui, &mut parts.document.project);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            parts.commands.button(ui, Button::new("Export…").primary(), Command::Export);
            let play = if is_wide {
                Button::new("Playtest").with(Symbol::Play)
            } else {
                Button::symbol(Symbol::Play, "Playtest")
            };
            parts.commands.button(ui, play, Command::Play);
            ui.add_space(4.0);
            verdict(ui, &mut parts);
        });
    });
}

fn menus(ui: &mut Ui, parts: &mut TopBarParts) {
    use Command::*;
    ui.menu_button("File", |ui| {
        parts.commands.menu_items(ui, [New, Open, Gallery]);
        ui.add_enabled_ui(!parts.recent_files.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in parts.recent_files {
                    let name = path.file_name().unwrap_or_default().display().to_string();
                    if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                        parts.commands.push(OpenProject(path.clone()));
                    }
                }
            })
        });
        parts.commands.menu_items(ui, [Import, ChooseTileset]);
        ui.separator();
        parts.commands.menu_items(ui, [Save, SaveAs, Export, ExportStarred, ExportAgain]);
        ui.separator();
        parts.commands.menu_items(ui, [Quit]);
    });
    ui.menu_button("Edit", |ui| {
        let [undo, redo] = [parts.document.undo_label(), parts.document.redo_label()]
            .map(|label| label.unwrap_or_default().to_owned());
        parts.commands.menu_item(ui, &format!("Undo {undo}"), Undo);
        parts.commands.menu_item(ui, &format!("Redo {redo}"), Redo);
        ui.separator();
        parts.commands.menu_items(
            ui,
            [Reroll, PreviousSeed, NextSeed, ToggleStar(parts.document.project.seed)],
        );
        parts.commands.menu_items(ui, [FindBestSeeds, Compare(None)]);
        ui.separator();
        parts
            .commands
            .menu_items(ui, [KeepPart, RerollPart, ReleasePart, ReleaseAll, LayOutAfresh]);
        ui.separator();
        pass_menu(ui, &mut parts.commands);
    });
    ui.menu_button("View", |ui| {
        parts.commands.menu_items(
            ui,
            [OpenPalette, Fit, ShowWitness, ToggleArt, ToggleSight, ToggleJumps, ToggleChanges],
        );
        if ui.checkbox(&mut parts.selection.keeps_final(), KeepFinalInView.label()).clicked() {
            parts.commands.push(KeepFinalInView);
        }
        ui.separator();
        for overlay in Overlay::all() {
            overlay_checkbox(ui, overlay, &parts.options.overlays, &mut parts.commands);
        }
        ui.separator();
        parts.commands.menu_items(ui, [ToggleTheme, ScaleUp, ScaleDown, ResetScale]);
    });
    ui.menu_button("Help", |ui| parts.commands.menu_items(ui, [Shortcuts, About]));
}

fn seed(
    ui: &mut Ui,
    seed: &mut u64,
    notices: &mut Notices,
    commands: &mut Commands,
    is_wide: bool,
) {
    ui.weak("Seed");
    ui.spacing_mut().item_spacing.x = 3.0;
    commands.symbol_button(ui, Symbol::Left, Command::PreviousSeed);
    let (field, entered) = entered_text(ui, "Seed number", seed.to_string(), 76.0);
    field.on_hover_text("The number that all chance follows from");
    match entered.map(|text| text.trim().parse()) {
        Some(Ok(entered)) => *seed = entered,
        Some(Err(_)) => {
            notices.post(ui.ctx(), format!("A seed is a whole number from 0 to {}", u64::MAX))
        }
        None => {}
    }
    commands.symbol_button(ui, Symbol::Right, Command::NextSeed);
    ui.spacing_mut().item_spacing.x = 6.0;
    let reroll = if is_wide {
        Button::new("Reroll").with(Symbol::Dice)
    } else {
        Button::symbol(Symbol::Dice, "Reroll")
    };
    commands.button(ui, reroll, Command::Reroll);
}

fn size_and_depth(ui: &mut Ui, project: &mut Project) {
    let number = |ui: &mut Ui, value: &mut u32, most: u32, speed: f32, name: &str, help: &str| {
        let drag = DragValue::new(value).range(1..=most).speed(speed).update_while_editing(false);
        ui.add(drag).accessible_name(name).on_hover_text(help);
    };
    if project.is_whole_world() {
        return level_menu(ui, project);
    }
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
    if project.has_world() {
        return level_menu(ui, project);
    }
    ui.weak("Depth");
    let help = "The floor number, which difficulty scales with";
    let deepest = project.deepest();
    number(ui, &mut project.depth, deepest, 0.05, "Floor number", help);
}

fn level_menu(ui: &mut Ui, project: &mut Project) {
    let name = |id: &str| if id.is_empty() { "Whole world".to_owned() } else { id.into() };
    let menu = egui::ComboBox::from_id_salt("level")
        .width(104.0)
        .truncate()
        .selected_text(name(&project.level));
    let menu = menu.show_ui(ui, |ui| {
        let world = project.world.iter().filter(|world| world.limit_problem().is_none());
        let ids = [String::new()].into_iter().chain(world.flat_map(|world| world.ids()));
        ids.filter(|id| ui.selectable_label(*id == project.level, name(id)).clicked()).last()
    });
    menu.response
        .accessible_name("Level in view")
        .on_hover_text("The whole world, or one level and its stack");
    // The verdict says so if the level has no stack.
    menu.inner.flatten().into_iter().for_each(|id| _ = project.set_level(&id));
}

fn verdict(ui: &mut Ui, parts: &mut TopBarParts) {
    let Some(verdict) = parts.preview.verdict() else { return };
    let colour = verdict.grade.colour();
    let (symbol, advice) = match verdict.grade {
        _ if verdict.has_witness => (Symbol::Play, "\nClick to watch it happen."),
        Grade::Good => (Symbol::Tick, ""),
        Grade::Warning | Grade::Bad => (Symbol::Warning, ""),
    };
    let button = Button::new(&verdict.headline).with(symbol).coloured(theme::wash(colour), colour);
    let response = ui.add(button.at_most(ui.available_width() - 8.0));
    if !response.on_hover_text(format!("{}{advice}", verdict.detail)).clicked() {
        return;
    }
    if verdict.has_witness {
        parts.commands.push(Command::ShowWitness);
    } else {
        let pass = verdict.pass.filter(|&pass| pass < parts.document.project.stack().len());
        parts.selection.select_pass(pass, parts.preview);
    }
}
