//! The form of one room or link of a flow.

use egui::{ComboBox, Popup, ScrollArea, Ui};

use crate::{
    app::{
        form::Form,
        look::{
            Symbol,
            widgets::{self, Button},
        },
        state::KnownNames,
    },
    level::{LinkDoor, Map, Plan, PlanLink, PlanRoom, Role, RoleName, Tie},
    params::{Choice, Names, PlacedBy, Value, words::title},
    passes::{Flow, FlowPart, Library, PlanIcons},
};

/// Shows the form of a part that the flow has. `level` has the project's tiles.
pub fn part_form(
    ui: &mut Ui,
    flow: &mut Flow,
    part: FlowPart,
    form: &mut Form,
    (known, library, level): (&KnownNames, Library, &Map),
) {
    let icons = |plan: &Plan| PlanIcons::of(plan, library, level);
    match part {
        FlowPart::Node(index) => {
            ui.heading("Room");
            widgets::row(ui, "Name", "What links call it, and its region's `node:` tag", |ui| {
                let (_, entered) = widgets::entered_name(
                    ui,
                    "Room name",
                    &flow.nodes[index].name,
                    ui.available_width(),
                );
                if let Some(name) = entered {
                    flow.rename(index, &name);
                }
            });
            fields(ui, form, &mut flow.nodes[index], &["prefab"]);
            holdings(ui, flow, index, known, icons);
            fields(ui, form, &mut flow.nodes[index], &["chance", "one_of", "tags"]);
        }
        FlowPart::Link(index) => {
            ui.heading("Link");
            ui.horizontal_wrapped(|ui| {
                let link = &mut flow.links[index];
                ui.label(format!("From {} to {}", link.from, link.to));
                let reverse = ui.add(Button::new("Reverse").with(Symbol::Arrows));
                if reverse
                    .on_hover_text(
                        "One-way doors and shortcuts lead from the first room to the second",
                    )
                    .clicked()
                {
                    std::mem::swap(&mut link.from, &mut link.to);
                }
            });
            door(ui, flow, index, (library, level), true);
            let has_run = flow.links[index].rooms.1 > 0;
            fields(
                ui,
                form,
                &mut flow.links[index],
                &["rooms", "prefab"][..1 + usize::from(has_run)],
            );
        }
    }
}

pub fn fields(ui: &mut Ui, form: &mut Form, value: &mut dyn Value, names: &[&str]) {
    let mut fields = value.fields();
    fields.retain(|field| names.contains(&field.name));
    form.fields(ui, fields);
}

pub fn holdings(
    ui: &mut Ui,
    flow: &mut Flow,
    node: usize,
    known: &KnownNames,
    icons: impl Fn(&Plan) -> PlanIcons,
) {
    let shown = icons(&flow.outline()).rooms.swap_remove(node);
    let mut removed = None;
    for (index, (text, icon)) in flow.nodes[node].holds.iter_mut().zip(shown).enumerate() {
        let label = if index == 0 { "Holds" } else { "" };
        ui.push_id(index, |ui| {
            widgets::row(ui, label, "What is in it", |ui| {
                let held = RoleName::parse(text);
                let word = held.map_or(text.as_str(), |held| held.role.word());
                if ui.add(Button::symbol(Symbol::Cross, &format!("Remove {word}")).flat()).on_hover_text("Remove").clicked() {
                    removed = Some(index);
                }
                icon.iter().for_each(|entity| widgets::entity_icon(ui, entity));
                ui.add(egui::Label::new(title(word)).truncate());
                if let Some(held) = held.filter(|held| held.role.tie() != Tie::Nothing) {
                    let label = format!("Name of the {word}");
                    let (field, entered) = widgets::entered_text(ui, &label, held.group.into(), ui.available_width());
                    field.on_hover_text("It works the doors that need this name, such as blue. It may be left empty");
                    if let Some(name) = entered {
                        *text = RoleName { group: name.trim(), ..held }.to_string();
                    }
                }
            });
        });
    }
    removed.into_iter().for_each(|index| _ = flow.nodes[node].holds.remove(index));

    let label = if flow.nodes[node].holds.is_empty() { "Holds" } else { "" };
    let add = widgets::row(ui, label, "What is in it", |ui| {
        ui.add(Button::new("Put something in").with(Symbol::Plus))
    });
    let menu = Popup::menu(
        &add.on_hover_text("The start, the exit, a key, a switch, an enemy or an item"),
    );
    let chosen = menu.show(|ui| {
        let holds = known.of(Names::Placed(PlacedBy::Flow)).to_vec();
        let offers =
            Plan { rooms: vec![PlanRoom { holds, ..PlanRoom::default() }], ..Plan::default() };
        let mut chosen = None;
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for (text, icon) in offers.rooms[0].holds.iter().zip(&icons(&offers).rooms[0]) {
                ui.horizontal(|ui| {
                    icon.iter().for_each(|entity| widgets::entity_icon(ui, entity));
                    if ui.selectable_label(false, title(text)).clicked() {
                        chosen = Some(text.clone());
                    }
                });
            }
        });
        chosen
    });
    if let Some(text) = chosen.and_then(|shown| shown.inner) {
        flow.hold(node, &text);
    }
}

/// Shows the doors that a link may have, and what the chosen one needs. Only a room can be a barrier for an ability.
pub fn door(
    ui: &mut Ui,
    flow: &mut Flow,
    index: usize,
    (library, level): (Library, &Map),
    has_rooms: bool,
) {
    let own = level.tiles.all().iter().filter(|tile| tile.needs.is_some());
    let shared =
        library.shared_obstacles().filter(|tile| level.tiles.with_name(&tile.name).is_none());
    let obstacles = Vec::from_iter(own.chain(shared).map(|tile| tile.name.clone()));
    let outline = flow.outline();
    // The names that a door of some kind could need: those of the openers that rooms hold.
    let names_for = |door: LinkDoor| {
        let opener = door.role().and_then(Role::opener);
        let held = outline.rooms.iter().flat_map(|room| room.roles());
        let names = held.filter(|held| Some(held.role) == opener).map(|held| held.group.to_owned());
        let mut names = match door {
            LinkDoor::Obstacle => obstacles.clone(),
            LinkDoor::Ability => library.granting_items().map(String::from).collect(),
            _ => names.collect(),
        };
        names.sort();
        names.dedup();
        names
    };
    let link = &mut flow.links[index];
    let is_offered =
        |&door: &LinkDoor| door != LinkDoor::Ability || has_rooms && !names_for(door).is_empty();
    let doors = Vec::from_iter(LinkDoor::all().filter(is_offered));
    let links = doors.iter().map(|&door| PlanLink { door, ..PlanLink::default() });
    let icons = PlanIcons::of(&Plan { links: links.collect(), ..Plan::default() }, library, level);
    widgets::section(ui, "Door");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for (&door, icon) in doors.iter().zip(&icons.links) {
            let name = title(door.variant().name);
            let button = icon
                .as_ref()
                .map_or(Button::new(&name), |entity| Button::new(&name).with_entity(entity));
            if ui
                .add(button.toggled(link.door == door))
                .on_hover_text(door.variant().help)
                .clicked()
                && link.door != door
            {
                (link.door, link.needs) = (door, names_for(door).pop().unwrap_or_default());
            }
        }
    });
    let names = names_for(link.door);
    if names.iter().any(|name| *name != link.needs) {
        widgets::row(
            ui,
            "Needs",
            "Which key, pool, channel, lever or item opens it, or which tile it is",
            |ui| {
                let shown = |name: &str| {
                    if name.is_empty() { "the unnamed one".to_owned() } else { name.into() }
                };
                let menu = ComboBox::from_id_salt("needs")
                    .width(ui.available_width())
                    .selected_text(shown(&link.needs));
                let list = |ui: &mut Ui| {
                    names.iter().for_each(|name| {
                        _ = ui.selectable_value(&mut link.needs, name.clone(), shown(name))
                    })
                };
                menu.show_ui(ui, list).response.accessible_name("Needs");
            },
        );
    }
}
