//! The form of one level or link of a world.

use egui::{ComboBox, DragValue, Ui};

use crate::{
    app::{
        flow::{door, fields, holdings},
        form::Form,
        look::{
            Symbol,
            widgets::{self, Button},
        },
        state::KnownNames,
    },
    level::{LinkDoor, Map, Plan, Role},
    params::words::unused,
    passes::{
        Flow, FlowLink, FlowNode, FlowPart, Library, PlanIcons, World, WorldDoor, WorldLevel,
    },
    project::Project,
};

const MOST_FLOORS: u32 = 100;

/// Shows the form of a part, and returns whether the project's world has that.
pub fn world_form(
    ui: &mut Ui,
    project: &mut Project,
    part: FlowPart,
    form: &mut Form,
    known: &KnownNames,
) -> bool {
    let Some(mut world) = project.world.clone() else { return false };
    let (blank, mut chosen) = (project.blank_map_of((1, 1)), project.level.clone());
    match part {
        FlowPart::Node(node) => {
            let Some((index, floor)) = world.level_of(node) else { return false };
            ui.heading("Level");
            let is_chosen = world.levels[index].id(floor) == chosen;
            name_and_floors(ui, &mut world, index);
            stack(ui, project, &mut world.levels[index]);
            let mut flow = flow_of_levels(&world, Vec::new());
            holdings(ui, &mut flow, index, known, |plan: &Plan| {
                PlanIcons::of(plan, project.library(), &blank)
            });
            world
                .levels
                .iter_mut()
                .zip(flow.nodes)
                .for_each(|(level, node)| level.holds = node.holds);
            fields(ui, form, &mut world.levels[index], &["variables", "chance", "one_of"]);
            if is_chosen {
                chosen = world.levels[index].id(floor.min(world.levels[index].floors));
            }
        }
        FlowPart::Link(index) if index < world.links.len() => {
            link(ui, &mut world, index, project.library(), &blank)
        }
        FlowPart::Link(_) => {
            ui.heading("Stairs");
            widgets::hint(
                ui,
                "These join two floors of a run, both ways. Select a floor to change how many there are.",
            );
        }
    }
    if project.world.as_ref() != Some(&world) {
        project.set_world(world, &chosen);
    }
    true
}

/// A flow with a room for each level or run, which holds the same.
fn flow_of_levels(world: &World, links: Vec<FlowLink>) -> Flow {
    let node = |WorldLevel { name, holds, one_of, .. }| FlowNode {
        name,
        holds,
        one_of,
        ..FlowNode::default()
    };
    Flow { nodes: world.levels.iter().cloned().map(node).collect(), links }
}

fn name_and_floors(ui: &mut Ui, world: &mut World, index: usize) {
    let WorldLevel { name, mut floors, .. } = world.levels[index].clone();
    let (_, entered) = widgets::row(ui, "Name", "What links and games call it", |ui| {
        widgets::entered_name(ui, "Level name", &name, ui.available_width())
    });
    let is_resized =
        widgets::row(ui, "Floors", "A run has stairs both ways between its floors", |ui| {
            let drag = DragValue::new(&mut floors)
                .range(1..=MOST_FLOORS)
                .clamp_existing_to_range(false)
                .speed(0.05);
            ui.add(drag.update_while_editing(false))
                .accessible_name("Floors of the level")
                .changed()
        });
    if entered.is_some() || is_resized {
        world.reshape(index, &entered.unwrap_or(name), floors);
    }
}

fn stack(ui: &mut Ui, project: &mut Project, level: &mut WorldLevel) {
    widgets::row(ui, "Stack", "The passes that make it", |ui| {
        let menu =
            ComboBox::from_id_salt("stack").width(ui.available_width()).selected_text(&level.stack);
        let list = |ui: &mut Ui| {
            project
                .stacks
                .iter()
                .for_each(|it| _ = ui.selectable_value(&mut level.stack, it.name.clone(), &it.name))
        };
        menu.show_ui(ui, list).response.accessible_name("Stack");
    });
    let copy =
        widgets::row(ui, "", "", |ui| ui.add(Button::new("Copy the stack").with(Symbol::Plus)));
    if copy.on_hover_text("Gives this level a stack of its own, which you can change without changing other levels").clicked()
        && let Ok(index) = project.stack_named(&level.stack)
    {
        let mut own = project.at_level("").stacks.swap_remove(index);
        own.name = unused(&level.name, |name| project.stack_named(name).is_ok());
        level.stack.clone_from(&own.name);
        project.stacks.push(own);
    }
}

fn link(ui: &mut Ui, world: &mut World, index: usize, library: Library, blank: &Map) {
    ui.heading("Link");
    let old = &world.links[index];
    let in_flow =
        FlowLink { door: old.door.in_flow(), needs: old.needs.clone(), ..FlowLink::default() };
    let (mut flow, link) = (flow_of_levels(world, vec![in_flow]), &mut world.links[index]);
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("From {} to {}", link.from, link.to));
        let reverse = ui.add(Button::new("Reverse").with(Symbol::Arrows));
        if reverse
            .on_hover_text("The door stands in the first level, and a pit leads from it")
            .clicked()
        {
            std::mem::swap(&mut link.from, &mut link.to);
        }
    });
    door(ui, &mut flow, 0, (library, blank), false);
    let (chosen, mut is_pit) = (flow.links.remove(0), link.door == WorldDoor::Pit);
    let is_one_way = chosen.door == LinkDoor::Entity(Role::OneWay);
    if is_one_way {
        ui.checkbox(&mut is_pit, "A pit, which takes whoever steps on it");
    }
    link.door = if is_one_way && is_pit {
        WorldDoor::Pit
    } else {
        WorldDoor::of_flow(chosen.door).unwrap_or_default()
    };
    link.needs = chosen.needs;
}
