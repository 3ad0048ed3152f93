//! The tools beside the map, and the choice of what to paint.

use egui::{DragValue, Ui};
use levelloom::internal::{
    params::{Names, words::title},
    passes::Placed,
    project::Project,
};

use crate::app::{
    command::{Command, Commands},
    look::{
        theme,
        widgets::{self, Button},
    },
    state::{Brush, DrawingTarget, Material, RectangleStyle, Tool},
};

pub fn toolbar(ui: &mut Ui, active: Tool, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for tool in Tool::ALL {
        let (help, command) = (tool.help(), Command::UseTool(tool));
        let name = format!("{} tool", tool.name());
        let button = ui.add(Button::symbol(tool.symbol(), &name).toggled(active == tool));
        if button.on_hover_text(format!("{}\n{help}", command.tooltip(ui.ctx()))).clicked() {
            commands.push(command);
        }
    }
}

pub fn palette(ui: &mut Ui, brush: &mut Brush, project: &Project, target: DrawingTarget) {
    ui.heading(brush.tool.name());
    let target = match target {
        DrawingTarget::Existing(index) => {
            format!("{}, pass {}", project.passes[index].title(), index + 1)
        }
        DrawingTarget::New(0) => "a new Drawing".into(),
        DrawingTarget::New(index) => {
            format!("a new Drawing under {}", project.passes[index - 1].title())
        }
    };
    widgets::hint(ui, &format!("{} Strokes go into {target}.", brush.tool.help()));

    if matches!(brush.tool, Tool::Brush | Tool::Line | Tool::Eraser) {
        let help = "The width of a stroke, in cells";
        let widths = [1, 2, 3, 5, 9].map(|width| (width, width.to_string(), help));
        widgets::row(ui, "Width", help, |ui| widgets::segments(ui, &mut brush.width, widths));
    }
    if brush.tool == Tool::Rectangle {
        let kinds = [
            (RectangleStyle::Filled, "Filled", "Every cell"),
            (RectangleStyle::Outline, "Outline", "Only the edge"),
            (RectangleStyle::Room, "Walled room", "Filled, with wall for its edge"),
        ];
        ui.horizontal(|ui| widgets::segments(ui, &mut brush.rectangle, kinds));
    }
    if matches!(brush.tool, Tool::Eraser | Tool::Move | Tool::Picker) {
        return;
    }

    let scope = project.scope_before(0);
    let mut offer = |ui: &mut Ui, button: Button, name: &str, material: Material| {
        if ui.add(button.toggled(brush.material == material)).on_hover_text(name).clicked() {
            brush.material = material;
        }
    };
    ui.horizontal_wrapped(|ui| {
        for tile in scope.tiles.all() {
            offer(
                ui,
                Button::new(&title(&tile.name)).swatch(theme::of(tile.colour)),
                "Paint this tile",
                Material::Tile(tile.name.clone()),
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
            offer(ui, Button::entity(&entity, &name), &name, Material::Entity(placed));
        }
    });
    if let Material::Entity(placed) = &brush.material {
        widgets::fact(ui, "Places", title(&placed.entity(scope.library).name));
    }
    if let Material::Entity(placed) = &mut brush.material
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
