//! The controls for what sets one placed thing apart: its facing, its container and its properties.

use egui::{ComboBox, Ui};

use crate::{
    app::{
        form::{name_menu, value_editors},
        look::widgets,
    },
    level::{Entity, Heading},
    params::{
        Choice, Properties,
        words::{spaced, title},
    },
    passes::{Library, Placed},
};

/// Shows the controls that suit `entity`, which is what `placed` places.
pub fn own_values(ui: &mut Ui, placed: &mut Placed, entity: &Entity, library: Library) {
    if entity.can_have_a_front() && entity.facing.is_some() {
        let mut facing = placed.facing.or(entity.facing);
        let headings =
            Heading::all().map(|it| (Some(it), it.variant().name, "The way that it faces"));
        ui.horizontal_wrapped(|ui| widgets::segments(ui, &mut facing, headings));
        if facing != placed.facing.or(entity.facing) {
            placed.facing = facing;
        }
    }
    if entity.can_lie_in_a_container() {
        widgets::row(ui, "Lies in", "The prop that it lies in, such as a chest", |ui| {
            let props = library
                .all_props()
                .filter(|prop| prop.size == (1, 1))
                .map(|prop| (prop.name.clone(), spaced(&prop.name)));
            let options =
                Vec::from_iter([(String::new(), "nothing".into())].into_iter().chain(props));
            let shown = if placed.container.is_empty() {
                "nothing".into()
            } else {
                spaced(&placed.container)
            };
            let chosen = name_menu(
                &widgets::menu_field(ui, "Container", &shown),
                &placed.container,
                &options,
                None,
            );
            chosen.into_iter().for_each(|chosen| placed.container = chosen);
        });
    }
    let none = Properties::new();
    let choices = library.choices_of(&placed.what).unwrap_or(&none);
    for (name, values) in choices {
        widgets::row(ui, &title(name), "One of the values that its definition lists", |ui| {
            let mut own = placed.properties.remove(name);
            let menu = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
            let menu = menu
                .selected_text(own.as_ref().map_or("as defined".into(), ToString::to_string))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut own, None, "as defined");
                    for value in values.items() {
                        ui.selectable_value(&mut own, Some(value.clone()), value.to_string());
                    }
                });
            menu.response.accessible_name(format!("Choice of {name}"));
            placed.properties.extend(own.map(|own| (name.clone(), own)));
        });
    }
    let mut free = Properties::from_iter(
        placed.properties.extract_if(.., |name, _| !choices.contains_key(name)),
    );
    value_editors::properties(ui, &mut free);
    placed.properties.append(&mut free);
}
