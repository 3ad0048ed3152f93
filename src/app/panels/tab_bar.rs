//! The tabs above the map, and its overlays.

use egui::{Align, DragValue, Layout, Popup, PopupCloseBehavior, Sense, Ui, WidgetInfo, vec2};

use super::menu_items::overlay_checkbox;
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{GraphOptions, Preview, Selection, SightOptions, Tab, ViewOptions},
    },
    grid::{GridKind, SightRules},
    params::{Choice, words},
    project::Project,
    render::Overlay,
};

/// About the width of an overlay's button. Those that do not fit go into a menu.
const OVERLAY_WIDTH: f32 = 86.0;
/// The width of the controls that have no menu to go into. With less room they get a row of their own.
const CONTROLS_WIDTH: f32 = 430.0;
const MOST_OVERLAY_BUTTONS: usize = 6;
const LONGEST_SIGHT: u32 = 64;

/// The parts of the state that the tab bar uses.
pub struct TabBarParts<'a> {
    pub project: &'a Project,
    pub preview: &'a Preview,
    pub selection: &'a Selection,
    pub options: &'a mut ViewOptions,
    pub commands: Commands<'a>,
}

pub fn tab_bar(ui: &mut Ui, mut parts: TabBarParts) {
    let has_controls = parts.options.tab.shows_level();
    let tabs = ui.horizontal(|ui| {
        ui.add_space(12.0);
        for tab in Tab::ALL.into_iter().filter(|tab| tab.suits(parts.project)) {
            let command = Command::ShowTab(tab);
            if tab_button(ui, &command, parts.options.tab == tab) {
                parts.commands.push(command);
            }
        }
        let has_room = ui.available_width() >= CONTROLS_WIDTH;
        if has_controls && has_room {
            controls(ui, &mut parts);
        }
        has_room
    });
    if has_controls && !tabs.inner {
        ui.horizontal(|ui| controls(ui, &mut parts));
    }
}

fn controls(ui: &mut Ui, parts: &mut TabBarParts) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(12.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        parts.commands.symbol_button(ui, Symbol::Fit, Command::Fit);
        let pin = Button::symbol(Symbol::Pin, Command::KeepFinalInView.label());
        parts.commands.button(
            ui,
            pin.toggled(parts.selection.keeps_final()),
            Command::KeepFinalInView,
        );
        ui.add_space(8.0);
        match parts.options.tab {
            Tab::Map => overlays(ui, parts),
            Tab::Graph => graph_options(ui, &mut parts.options.graph),
            Tab::Flow | Tab::Survey | Tab::Library | Tab::World => {}
        }
    });
}

fn tab_button(ui: &mut Ui, command: &Command, is_open: bool) -> bool {
    let name = command.label();
    let ink = if is_open { theme::text() } else { theme::weak_text() };
    let text = ui.painter().layout_no_wrap(name.into(), theme::strong(14.0), ink);
    let size = vec2(text.size().x + 14.0, theme::CONTROL_HEIGHT + 2.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(egui::Role::Tab, true, is_open, format!("{name} tab"))
    });
    ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
    if is_open || response.hovered() || response.has_focus() {
        let colour = if is_open { theme::accent() } else { theme::hovered() };
        ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom(), (2.0, colour));
    }
    response.on_hover_text(command.tooltip(ui.ctx())).clicked()
}

fn overlays(ui: &mut Ui, parts: &mut TabBarParts) {
    if parts.commands.is_enabled(&Command::ToggleArt) {
        let art = Button::new("Art").toggled(!parts.options.overlays.is_diagram);
        parts.commands.button(ui, art, Command::ToggleArt);
    }
    let more = ui.add(Button::new("More").with(Symbol::Down).toggled(false));
    let more = more.on_hover_text("More overlays");
    sight_menu(ui, &mut parts.options.sight, parts.project.grid != GridKind::Square);
    field_menu(ui, parts.preview, &mut parts.options.overlays.field);
    let changes = Button::new("Changes").toggled(parts.options.shows_changes);
    let has_room = ui.available_width() >= OVERLAY_WIDTH;
    if has_room {
        parts.commands.button(ui, changes, Command::ToggleChanges);
    }
    let has_jumps = parts.commands.is_enabled(&Command::ToggleJumps);
    let has_room_for_jumps = ui.available_width() >= OVERLAY_WIDTH;
    if has_jumps && has_room_for_jumps {
        let jumps = Button::new("Jumps").toggled(parts.options.shows_jumps);
        parts.commands.button(ui, jumps, Command::ToggleJumps);
    }
    let buttons = ((ui.available_width() / OVERLAY_WIDTH) as usize).min(MOST_OVERLAY_BUTTONS);
    Popup::menu(&more).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        for overlay in Overlay::all().skip(buttons) {
            overlay_checkbox(ui, overlay, &parts.options.overlays, &mut parts.commands);
        }
        if !has_room {
            ui.checkbox(&mut parts.options.shows_changes, "Changes")
                .on_hover_text(Command::ToggleChanges.tooltip(ui.ctx()));
        }
        if has_jumps && !has_room_for_jumps {
            ui.checkbox(&mut parts.options.shows_jumps, "Jumps")
                .on_hover_text(Command::ToggleJumps.tooltip(ui.ctx()));
        }
    });
    for overlay in Vec::from_iter(Overlay::all().take(buttons)).into_iter().rev() {
        let name = words::title(overlay.variant().name);
        let button = Button::new(&name).toggled(parts.options.overlays.has(overlay));
        if ui.add(button).on_hover_text(overlay.variant().help).clicked() {
            parts.commands.push(Command::ToggleOverlay(overlay));
        }
    }
}

/// A menu of the level's fields, if it has any.
fn field_menu(ui: &mut Ui, preview: &Preview, shown: &mut Option<String>) {
    let Some(outcome) = preview.outcome() else { return };
    let map = &outcome.analysis.map;
    shown.take_if(|name| map.field(name).is_none());
    if map.fields().next().is_some() {
        let button = ui.add(Button::new("Field").with(Symbol::Down).toggled(shown.is_some()));
        Popup::menu(&button.on_hover_text("Show a field as a heat map")).show(|ui| {
            ui.selectable_value(shown, None, "None");
            for (name, _) in map.fields() {
                ui.selectable_value(shown, Some(name.into()), name);
            }
        });
    }
}

/// Shows the Sight button and its menu. Opening the menu switches the overlay on.
fn sight_menu(ui: &mut Ui, sight: &mut SightOptions, is_hex: bool) {
    let button = ui.add(Button::new("Sight").with(Symbol::Down).toggled(sight.is_on));
    let button = button.on_hover_text(Command::ToggleSight.tooltip(ui.ctx()));
    let menu = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let is_open = menu.show(|ui| sight_settings(ui, sight, is_hex)).is_some();
    sight.is_on |= button.clicked() && is_open;
}

fn sight_settings(ui: &mut Ui, sight: &mut SightOptions, is_hex: bool) {
    ui.set_width(300.0);
    ui.checkbox(&mut sight.is_on, "Show sight from the pointer").on_hover_text("Sight (V)");
    widgets::row(ui, "Range", "How far a player sees, in cells", |ui| {
        ui.add(DragValue::new(&mut sight.range).range(1..=LONGEST_SIGHT).speed(0.1))
            .accessible_name("Sight range");
    });
    if !is_hex {
        return widgets::hint(
            ui,
            "A square grid uses symmetric shadowcasting. Hex grids have three rules to choose from.",
        );
    }
    widgets::row(ui, "Rules", "How shadows spread", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for rules in SightRules::all() {
            ui.selectable_value(&mut sight.rules, rules, rules.variant().name)
                .on_hover_text(rules.variant().help);
        }
    });
}

/// Adds the controls of the Graph tab to a layout that runs from right to left.
fn graph_options(ui: &mut Ui, options: &mut GraphOptions) {
    let fold = ui.add(Button::new("Fold corridors").toggled(!options.shows_corridors));
    options.shows_corridors ^=
        fold.on_hover_text("Draw a corridor between two rooms as one link").clicked();
    ui.add_space(8.0);
    let layouts = [
        (true, "As on the map", "Draw each room where it lies"),
        (false, "By distance", "Draw each room by its distance from the start"),
    ];
    widgets::segments(ui, &mut options.at_map_positions, layouts);
}
