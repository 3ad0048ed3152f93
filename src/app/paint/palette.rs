//! The tools beside the map, and the choice of what to paint.

use egui::{DragValue, Ui};

use super::own_values;
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            theme,
            widgets::{self, BUTTON_GRID, Button},
        },
        state::{Brush, DrawingTarget, Material, RectangleStyle, Tool},
    },
    level::{Heading, Role, Tie},
    params::{Choice, words::title},
    passes::{Library, Placeable, Placed},
    project::Project,
};

pub fn toolbar(ui: &mut Ui, active: Tool, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for tool in Tool::ALL {
        if tool_button(ui, tool, active) {
            commands.push(Command::UseTool(tool));
        }
    }
}

/// Shows a tool's button, and returns whether it is clicked.
pub fn tool_button(ui: &mut Ui, tool: Tool, active: Tool) -> bool {
    let name = format!("{} tool", tool.name());
    let help = format!("{}\n{}", Command::UseTool(tool).tooltip(ui.ctx()), tool.help());
    ui.add(Button::symbol(tool.symbol(), &name).toggled(tool == active))
        .on_hover_text(help)
        .clicked()
}

pub fn palette(ui: &mut Ui, brush: &mut Brush, project: &Project, target: DrawingTarget) {
    ui.heading(brush.tool.name());
    let target = match target {
        DrawingTarget::Existing(index) => {
            format!("{}, pass {}", project.stack()[index].node.title(), index + 1)
        }
        DrawingTarget::New(None) => "a new Drawing".into(),
        DrawingTarget::New(Some(index)) => {
            format!("a new Drawing under {}", project.stack()[index].node.title())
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
    if matches!(brush.tool, Tool::Eraser | Tool::Move | Tool::Picker | Tool::Link) {
        return;
    }

    let scope = project.scope_before(0);
    ui.horizontal_wrapped(|ui| {
        for tile in scope.tiles.all() {
            let (name, material) = (title(&tile.name), Material::Tile(tile.name.clone()));
            let button = Button::new(&name).swatch(theme::of(tile.colour));
            let button = ui.add(button.toggled(brush.material == material));
            if button.on_hover_text("Paint this tile").clicked() {
                brush.material = material;
            }
        }
    });
    let library = scope.library;
    for (names, furniture) in [(mechanisms().collect(), Vec::new()), things(library)] {
        let chosen =
            if let Material::Entity(placed) = &brush.material { Some(placed) } else { None };
        if let Some(placed) =
            entity_buttons(ui, (&names, &furniture), chosen, &brush.settings, library)
        {
            brush.material = Material::Entity(placed);
        }
    }
    if let Material::Entity(placed) = &mut brush.material {
        widgets::fact(ui, "Places", title(&placed.entity(BUTTON_GRID, library).name));
        entity_settings(ui, placed, &mut brush.settings, library);
    }
}

/// The names of the start, the exit and the mechanisms. A switch block's settings make a sunken one.
pub fn mechanisms() -> impl Iterator<Item = String> {
    let roles = Role::ALL.iter().filter(|role| !matches!(role, Role::SunkenBlock | Role::Portal));
    roles
        .map(|role| role.word())
        .filter(|word| Placeable::reserved(word).is_some())
        .map(String::from)
}

/// The names of the enemies, the items and the props, and apart from those the names of the built-in furniture.
pub fn things(library: Library) -> (Vec<String>, Vec<String>) {
    let (furniture, others): (Vec<_>, _) = library
        .named_definitions()
        .filter(|(_, it)| it.role().is_some())
        .partition(|(_, it)| it.is_furniture());
    [others, furniture].map(|named| named.into_iter().map(|(name, _)| name).collect()).into()
}

/// Shows a button for each named entity, with those of the furniture folded away, and returns the one that is clicked.
pub fn entity_buttons(
    ui: &mut Ui,
    (names, furniture): (&[String], &[String]),
    chosen: Option<&Placed>,
    settings: &Placed,
    library: Library,
) -> Option<Placed> {
    let mut clicked = None;
    let mut buttons = |ui: &mut Ui, names: &[String]| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            for what in names {
                let placed = placed_with(what, settings);
                let entity = placed.clone().on(BUTTON_GRID.middle()).entity(BUTTON_GRID, library);
                let name = title(&entity.name);
                let button =
                    Button::new(&name).with_entity(&entity).toggled(chosen == Some(&placed));
                if ui.add(button).clicked() {
                    clicked = Some(placed);
                }
            }
        });
    };
    buttons(ui, names);
    if !furniture.is_empty() {
        ui.collapsing("Built-in furniture", |ui| buttons(ui, furniture));
    }
    clicked
}

/// Shows the settings that apply to the entity in hand, and gives it those.
pub fn entity_settings(ui: &mut Ui, placed: &mut Placed, settings: &mut Placed, library: Library) {
    if let Some(role) = placed.role() {
        settings_of_role(ui, role, settings);
    }
    if settings.what != placed.what {
        *settings = Placed { what: placed.what.clone(), ..without_own_values(settings) };
    }
    own_values(ui, settings, &placed.entity(BUTTON_GRID, library), library);
    *placed = placed_with(&placed.what, settings);
}

/// What the brush places: `what`, with those of the settings that apply to its kind.
fn placed_with(what: &str, settings: &Placed) -> Placed {
    let settings =
        if settings.what == what { settings.clone() } else { without_own_values(settings) };
    Placed { what: what.into(), ..settings }.without_idle_settings()
}

/// The settings that carry over from one thing to another. A sign's text does not.
fn without_own_values(settings: &Placed) -> Placed {
    Placed {
        facing: None,
        container: String::new(),
        properties: Default::default(),
        ..settings.clone()
    }
}

/// The controls for the settings that apply to a role, and a line on what it does.
fn settings_of_role(ui: &mut Ui, role: Role, settings: &mut Placed) {
    let name = |ui: &mut Ui, label: &str, help: &str, name: &mut String| {
        widgets::row(ui, label, help, |ui| {
            ui.add(widgets::text_field(name, 130.0)).accessible_name(label)
        });
        widgets::hint(ui, help);
    };
    match role.tie() {
        Tie::Pair => {
            let help = "A key opens the locks of its pair, each pair in its own colour";
            widgets::row(ui, "Pair", help, |ui| {
                let pair = &mut settings.pair;
                ui.add(DragValue::new(pair).range(1..=1024).speed(0.05))
                    .accessible_name("Pair number");
                let next = ui
                    .add(Button::new("Next pair"))
                    .on_hover_text("Another colour of key and lock");
                *pair = (*pair + u32::from(next.clicked())).min(1024);
            });
        }
        Tie::Pool => {
            let help = "A small key opens any one small lock of its pool, and is used up.";
            name(ui, "Pool", help, &mut settings.pool);
        }
        Tie::Channel => {
            if role == Role::SwitchBlock {
                let states = [(true, "On", "It begins raised"), (false, "Off", "It begins sunk")];
                let help = "The state of its channel in which a player can pass";
                widgets::row(ui, "Open when", help, |ui| {
                    widgets::segments(ui, &mut settings.open_when, states)
                });
            }
            let help = "A switch flips the blocks of its channel, which begins off.";
            name(ui, "Channel", help, &mut settings.channel);
        }
        _ if role.is_directed() => {
            let headings = Heading::all().map(|it| (it, it.variant().name, it.variant().help));
            ui.horizontal(|ui| widgets::segments(ui, &mut settings.heading, headings));
            widgets::hint(
                ui,
                "A player passes only this way. A shortcut then stays open both ways.",
            );
        }
        _ => widgets::hint(ui, role.help()),
    }
}
