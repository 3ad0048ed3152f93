//! A prefab's tags, as chips.

use egui::{Ui, vec2};

use crate::{
    app::look::{
        theme,
        widgets::{self, Button},
    },
    passes::{Library, Prefab, PrefabKind},
};

/// The tags that the built-in prefabs and patterns use, each with the rooms that it is for.
const USUAL: [(&str, &str); 7] = [
    ("entrance", "the room that a level starts in"),
    ("hall", "a plain room to pass through"),
    ("junction", "a room where several ways meet"),
    ("shop", "a shop"),
    ("puzzle", "a room with a puzzle"),
    ("treasury", "a room with a reward"),
    ("boss", "the room of a boss"),
];

pub fn ui(ui: &mut Ui, Prefab { tags, kind, .. }: &mut Prefab, library: Library) {
    let usual =
        match kind {
            PrefabKind::Furniture => Vec::from_iter(library.room_uses().into_iter().map(|tag| {
                (tag.to_owned(), "Put it into the rooms that have this tag".to_owned())
            })),
            _ => USUAL.map(|(tag, room)| (tag.to_owned(), format!("Use it for {room}"))).into(),
        };
    let others = tags.iter().filter(|&tag| usual.iter().all(|(usual, _)| usual != tag));
    let others = Vec::from_iter(others.map(|tag| (tag.clone(), "Remove this tag".to_owned())));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.weak("Tags").on_hover_text("Flows, Vaults and Furnish ask for a prefab by its tags");
        ui.add_space(4.0);
        for (tag, help) in usual.into_iter().chain(others) {
            let has_it = tags.contains(&tag);
            if ui.add(Button::new(&tag).toggled(has_it)).on_hover_text(help).clicked() {
                tags.retain(|other| *other != tag);
                tags.extend((!has_it).then_some(tag));
            }
        }
        if ui.available_size_before_wrap().x < 84.0 {
            ui.end_row();
        }
        let (field, entered) = widgets::entered_name(ui, "Another tag", "", 76.0);
        if !field.has_focus() {
            let rect = field.rect.shrink2(vec2(7.0, 0.0));
            widgets::paint_line(ui, rect, "another…", theme::body(), theme::weak_text());
        }
        field.on_hover_text("Type any other tag, and press Enter");
        tags.extend(entered.filter(|tag| !tags.contains(tag)));
    });
}
