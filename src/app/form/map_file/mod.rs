//! The editor of how a map file is read: its level, and what its layers, objects and cells become.

mod original;

use egui::{ComboBox, ScrollArea, Ui};

use crate::{
    app::look::{
        theme,
        widgets::{self, Button},
    },
    import::{
        Header, Interpretation, LayerRole, LayerUse, Mapped, ObjectUse, Reading, Separator, Sheets,
        Use, View, WHOLE_WORLD,
    },
    level::TileSet,
    params::{
        Choice,
        words::{capitalised, title},
    },
    passes::MapFile,
};

/// A longer table scrolls by itself.
const TALLEST_TABLE: f32 = 290.0;
const UNDECIDED: &str = "Not decided";

pub fn ui(ui: &mut Ui, mut map_file: MapFile, tiles: &TileSet, view: View) {
    let Ok(imported) = map_file.file.file().cloned() else { return };
    if imported.level_names().len() > 1 && map_file.reading.level != WHOLE_WORLD {
        let first = imported.level_names().next().unwrap_or_default();
        let current = Some(&*map_file.reading.level).filter(|it| !it.is_empty()).unwrap_or(first);
        let names = imported.level_names().map(|name| (name, name.to_owned(), ""));
        let help = "Choosing another works out its settings anew.";
        if let Some(level) = widgets::row(ui, "Level", help, |ui| menu(ui, "Level", current, names))
        {
            map_file.detect(level, view);
        }
    }
    if imported.table.is_some() {
        choice_row(ui, "Separator", &mut map_file.reading.separator, Separator::all());
        choice_row(ui, "Header", &mut map_file.reading.header, Header::all());
    }
    let (reading, mapping) = (map_file.reading.clone(), map_file.mapping.clone());
    let Ok(read) = imported.interpret(&reading, &mapping, tiles) else { return };
    let sheets = original::ui(ui, &imported, &read);
    if !read.map.is_plain() {
        layers(ui, &read, map_file.reading);
    }
    objects(ui, &read, map_file.reading);
    cells(ui, &read, map_file.mapping, sheets.as_deref());
    widgets::hint(ui, &format!("{}.", capitalised(&read.summary())));
    let again = ui.add(Button::new("Work it out again"));
    if again.on_hover_text("Replaces the settings above with a fresh guess").clicked() {
        map_file.detect(&reading.level, view);
    }
}

/// Shows from where the project's maps are seen, and returns the other view if that is clicked.
pub fn view_row(ui: &mut Ui, view: View) -> Option<View> {
    let help = "Changing it sets the project's moves, and works out the settings below anew.";
    let views = [View::Above, View::Side].map(|it| (it, capitalised(it.word()), it.help()));
    let mut chosen = view;
    widgets::row(ui, "Seen from", help, |ui| widgets::segments(ui, &mut chosen, views));
    (chosen != view).then_some(chosen)
}

fn choice_row<T: Choice>(ui: &mut Ui, name: &str, value: &mut T, all: impl Iterator<Item = T>) {
    let (current, help) = (title(value.variant().name), value.variant().help);
    if let Some(chosen) = widgets::row(ui, name, help, |ui| menu(ui, name, &current, options(all)))
    {
        *value = chosen;
    }
}

/// A menu of values, each with its text and its tooltip. Returns the one that was chosen.
fn menu<T>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: impl Iterator<Item = (T, String, &'static str)>,
) -> Option<T> {
    let menu = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    let menu = menu.selected_text(current).show_ui(ui, |ui| {
        let is_clicked = |(_, text, help): &(T, String, &str)| {
            let item = ui.selectable_label(text == current, text);
            if help.is_empty() { item } else { item.on_hover_text(*help) }.clicked()
        };
        options.filter(is_clicked).last()
    });
    menu.response.accessible_name(name);
    menu.inner.flatten().map(|option| option.0)
}

fn options<T: Choice>(
    all: impl Iterator<Item = T>,
) -> impl Iterator<Item = (T, String, &'static str)> {
    all.map(|it| (it.variant(), it)).map(|(variant, it)| (it, title(variant.name), variant.help))
}

fn table<T>(ui: &mut Ui, heading: &str, items: &[T], mut row: impl FnMut(&mut Ui, &T)) {
    if items.is_empty() {
        return;
    }
    ui.add_space(4.0);
    widgets::section(ui, heading);
    let area = ScrollArea::vertical().id_salt(heading).max_height(TALLEST_TABLE);
    let height = (theme::CONTROL_HEIGHT + ui.spacing().item_spacing.y) * items.len() as f32;
    area.min_scrolled_height(height.min(TALLEST_TABLE)).show_rows(
        ui,
        theme::CONTROL_HEIGHT,
        items.len(),
        |ui, shown| items[shown].iter().for_each(|item| row(ui, item)),
    );
}

fn layers(ui: &mut Ui, read: &Interpretation, reading: &mut Reading) {
    let layers = &read.map.layers;
    table(
        ui,
        "Its layers, from the top",
        &Vec::from_iter((0..layers.len()).rev()),
        |ui, &index| {
            let layer = &layers[index];
            let (shown, holds) = (
                if layer.is_visible { "" } else { "hidden " },
                if layer.holds_objects() { "objects" } else { "tiles" },
            );
            let help = format!("{}: a {shown}layer of {holds}", layer.name);
            // A group's name would push the layer's own out of the row.
            let label = layer.own_name();
            let roles =
                LayerUse::all().filter(|&role| role != LayerUse::Ground || !layer.holds_objects());
            let name = format!("Role of {}", layer.name);
            let current =
                read.decided_role(index).map_or(UNDECIDED.into(), |it| title(it.variant().name));
            if let Some(role) =
                widgets::row(ui, label, &help, |ui| menu(ui, &name, &current, options(roles)))
            {
                let role_of = |at| if at == index { Some(role) } else { read.decided_role(at) };
                let all = layers.iter().enumerate();
                reading.layers = all
                    .filter_map(|(at, it)| {
                        Some(LayerRole { layer: it.name.clone(), role: role_of(at)? })
                    })
                    .collect();
            }
        },
    );
}

fn objects(ui: &mut Ui, read: &Interpretation, reading: &mut Reading) {
    let labels = read.labels();
    table(ui, "What its objects become", &labels, |ui, &(label, count, becomes)| {
        let text = if count > 1 { format!("{label} ×{count}") } else { label.into() };
        let current = becomes.map_or(UNDECIDED.into(), |it| title(it.variant().name));
        let name = format!("Use of {label}");
        if let Some(becomes) =
            widgets::row(ui, &text, &text, |ui| menu(ui, &name, &current, options(Use::all())))
        {
            reading.objects.retain(|it| it.label != label);
            reading.objects.push(ObjectUse { label: label.into(), becomes });
        }
    });
}

fn cells(ui: &mut Ui, read: &Interpretation, mapping: &mut Vec<Mapped>, sheets: Option<&Sheets>) {
    let tiles = read.tiles;
    table(ui, "What its cells become", &read.kinds_of_cell(), |ui, &(index, tile)| {
        let (source, all) = (read.source(index), tiles.all().iter());
        let chosen = widgets::row(ui, source.short_name(), &source.name, |ui| {
            if let Some(cutout) = source.cutout {
                original::cutout(ui, sheets, cutout);
            }
            let name = format!("Tile for {}", source.name);
            menu(ui, &name, &tiles[tile].name, all.map(|it| (&it.name, it.name.clone(), "")))
        });
        if let Some(tile) = chosen {
            mapping.retain(|it| it.source != source.name && tiles.with_name(&it.tile).is_some());
            mapping.push(Mapped { source: source.name.clone(), tile: tile.clone() });
        }
    });
}
