//! The tabs above the map, and its overlays.

use egui::{Align, Layout, Popup, PopupCloseBehavior, Sense, Ui, WidgetInfo, vec2};
use levelloom::internal::{
    grid::GridKind,
    params::{Choice, words},
    render::Overlay,
};

use super::top_bar::overlay_checkbox;
use crate::app::{
    command::Command,
    look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    state::{Session, Tab},
};

/// About the width of an overlay's button. Those that do not fit go into a menu.
const OVERLAY_WIDTH: f32 = 86.0;
const MOST_OVERLAY_BUTTONS: usize = 5;

pub fn tab_bar(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.add_space(12.0);
        for tab in [Tab::Map, Tab::Graph, Tab::Survey, Tab::Templates] {
            let command = Command::ShowTab(tab);
            if session.can(&command) && tab_button(ui, &command, session.tab == tab) {
                session.ask(command);
            }
        }
        if !matches!(session.tab, Tab::Map | Tab::Graph) {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(12.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            widgets::symbol_button(ui, session, Symbol::Fit, Command::Fit);
            let pin = Button::symbol(Symbol::Pin, Command::KeepFinalInView.label());
            widgets::command_button(
                ui,
                session,
                pin.toggled(session.keeps_final),
                Command::KeepFinalInView,
            );
            ui.add_space(8.0);
            match session.tab {
                Tab::Map => overlays(ui, session),
                _ => session.graph.ui(ui),
            }
        });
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

fn overlays(ui: &mut Ui, session: &mut Session) {
    let more = ui.add(Button::new("More").with(Symbol::Down).toggled(false));
    let more = more.on_hover_text("More overlays");
    sight(ui, session);
    fields(ui, session);
    let changes = Button::new("Changes").toggled(session.shows_changes);
    let has_room = ui.available_width() >= OVERLAY_WIDTH;
    if has_room {
        widgets::command_button(ui, session, changes, Command::ToggleChanges);
    }
    let buttons = ((ui.available_width() / OVERLAY_WIDTH) as usize).min(MOST_OVERLAY_BUTTONS);
    Popup::menu(&more).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        Overlay::all().skip(buttons).for_each(|overlay| overlay_checkbox(ui, session, overlay));
        if !has_room {
            ui.checkbox(&mut session.shows_changes, "Changes")
                .on_hover_text(Command::ToggleChanges.tooltip(ui.ctx()));
        }
    });
    for overlay in Vec::from_iter(Overlay::all().take(buttons)).into_iter().rev() {
        let name = words::title(overlay.variant().name);
        let button = Button::new(&name).toggled(session.overlays.has(overlay));
        if ui.add(button).on_hover_text(overlay.variant().help).clicked() {
            session.ask(Command::ToggleOverlay(overlay));
        }
    }
}

/// A menu of the level's fields, if it has any.
fn fields(ui: &mut Ui, session: &mut Session) {
    let Some(outcome) = session.preview.outcome() else { return };
    let (map, shown) = (&outcome.analysis.map, &mut session.overlays.field);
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

/// Opening its menu switches it on.
fn sight(ui: &mut Ui, session: &mut Session) {
    let button = ui.add(Button::new("Sight").with(Symbol::Down).toggled(session.sight.is_on));
    let button = button.on_hover_text(Command::ToggleSight.tooltip(ui.ctx()));
    let is_hex = session.document.project.grid != GridKind::Square;
    let menu = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let is_open = menu.show(|ui| session.sight.settings(ui, is_hex)).is_some();
    session.sight.is_on |= button.clicked() && is_open;
}
