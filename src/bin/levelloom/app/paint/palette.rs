//! The tools beside the map, and the choice of what to paint.

use egui::{DragValue, Ui};
use levelloom::internal::{
    params::{Names, words::title},
    passes::Placed,
};

use super::{Ink, Rectangle, Tool};
use crate::app::{
    command::Command,
    look::{
        theme,
        widgets::{self, Button},
    },
    state::Session,
};

pub fn toolbar(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for tool in Tool::ALL {
        let ((name, symbol, help), command) = (tool.about(), Command::UseTool(tool));
        let name = format!("{name} tool");
        let button = ui.add(Button::symbol(symbol, &name).toggled(session.brush.tool == tool));
        if button.on_hover_text(format!("{}\n{help}", command.tooltip(ui.ctx()))).clicked() {
            session.ask(command);
        }
    }
}

pub fn palette(ui: &mut Ui, session: &mut Session) {
    let (name, _, help) = session.brush.tool.about();
    ui.heading(name);
    let (place, is_there) = session.drawing_place();
    let project = &session.document.project;
    let target = match place.checked_sub(1) {
        _ if is_there => format!("{}, pass {}", project.passes[place].title(), place + 1),
        Some(above) => format!("a new Drawing under {}", project.passes[above].title()),
        None => "a new Drawing".into(),
    };
    widgets::hint(ui, &format!("{help} Strokes go into {target}."));

    let brush = &mut session.brush;
    if matches!(brush.tool, Tool::Brush | Tool::Line | Tool::Eraser) {
        let help = "The width of a stroke, in cells";
        let widths = [1, 2, 3, 5, 9].map(|width| (width, width.to_string(), help));
        widgets::row(ui, "Width", help, |ui| widgets::segments(ui, &mut brush.width, widths));
    }
    if brush.tool == Tool::Rectangle {
        let kinds = [
            (Rectangle::Filled, "Filled", "Every cell"),
            (Rectangle::Outline, "Outline", "Only the edge"),
            (Rectangle::Room, "Walled room", "Filled, with wall for its edge"),
        ];
        ui.horizontal(|ui| widgets::segments(ui, &mut brush.rectangle, kinds));
    }
    if matches!(brush.tool, Tool::Eraser | Tool::Move | Tool::Picker) {
        return;
    }

    let scope = project.scope_before(0);
    let mut offer = |ui: &mut Ui, button: Button, name: &str, ink: Ink| {
        if ui.add(button.toggled(brush.ink == ink)).on_hover_text(name).clicked() {
            brush.ink = ink;
        }
    };
    ui.horizontal_wrapped(|ui| {
        for tile in scope.tiles.all() {
            offer(
                ui,
                Button::new(&title(&tile.name)).swatch(theme::of(tile.colour)),
                "Paint this tile",
                Ink::Tile(tile.name.clone()),
            );
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for what in ["start", "exit", "key", "lock"].into_iter().chain(scope.known(Names::Thing)) {
            let placed =
                Placed::new(what, if ["key", "lock"].contains(&what) { brush.pair } else { 1 });
            let entity = placed.entity(scope.library);
            let name = title(&entity.name);
            offer(ui, Button::entity(&entity, &name), &name, Ink::Entity(placed));
        }
    });
    if let Ink::Entity(placed) = &brush.ink {
        widgets::fact(ui, "Places", title(&placed.entity(scope.library).name));
    }
    if let Ink::Entity(placed) = &mut brush.ink
        && ["key", "lock"].contains(&placed.what.as_str())
    {
        widgets::row(
            ui,
            "Pair",
            "A key opens the locks of its pair, each pair in its own colour",
            |ui| {
                ui.add(DragValue::new(&mut brush.pair).range(1..=1024).speed(0.05))
                    .accessible_name("Pair number");
                let next = ui
                    .add(Button::new("Next pair"))
                    .on_hover_text("Another colour of key and lock");
                brush.pair = (brush.pair + u32::from(next.clicked())).min(1024);
            },
        );
        placed.pair = brush.pair;
    }
}
