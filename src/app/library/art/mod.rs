//! The page of the project's art: where its pictures come from, and what shows what.

mod rules;
mod sprites;
mod terrains;

use egui::{CollapsingHeader, Ui};

use self::{sprites::SpritePicker, terrains::TerrainPicker};
use super::{ListAction, page::EditorContext};
use crate::{
    app::look::widgets::{self, Button},
    art::{Art, built_in_tileset},
    params::Value,
};

const SHEET_FIELDS: [&str; 5] = ["image", "sprite_size", "margin", "spacing", "over_diagram"];
const GAME_FIELDS: [&str; 4] = ["classes", "scenes", "properties", "turn_doors"];

#[derive(Default)]
pub struct ArtEditor {
    terrains: TerrainPicker,
    sprites: SpritePicker,
}

/// Offers the ways to get a tileset, and returns the one that is taken.
pub fn sources(ui: &mut Ui, art: Option<&Art>, is_side_view: bool) -> Option<ListAction> {
    let is_built_in = art.is_some_and(|art| art.tileset.path == built_in_tileset(is_side_view));
    let row = ui.horizontal_wrapped(|ui| {
        let browse = Button::new("Browse for a tileset…");
        let browse =
            ui.add(if art.is_some_and(Art::has_pictures) { browse } else { browse.primary() });
        let built_in = ui.add_enabled(!is_built_in, Button::new("Use the built-in tileset"));
        (browse.clicked().then_some(ListAction::BrowseForTileset))
            .or(built_in.clicked().then_some(ListAction::UseBuiltInTileset))
    });
    widgets::hint(
        ui,
        "Or drop a file here: a Tiled tileset or map, a Godot TileSet, an LDtk project, or a sheet from PNG or Aseprite.",
    );
    row.inner
}

impl ArtEditor {
    pub fn ui(&mut self, ui: &mut Ui, art: &mut Art, page: &EditorContext) {
        let is_sheet = art.tileset.path.is_empty() && !art.image.path.is_empty();
        let form = |ui: &mut Ui, art: &mut Art, names: &[&str]| {
            let mut fields = art.fields();
            fields.retain(|field| names.contains(&field.name));
            page.narrow_form(ui, fields);
        };
        form(ui, art, if is_sheet { &SHEET_FIELDS } else { &["tileset"] });
        let heading = |title, is_open| CollapsingHeader::new(title).default_open(is_open);
        if let Ok(tileset) = art.source(page.level.grid.is_hex()) {
            let has_terrains = !is_sheet && !tileset.sets.is_empty();
            if has_terrains {
                self.terrains.ui(ui, art, &tileset, page.level);
                rules::choices(ui, art, &tileset);
            }
            heading("Sprites", !has_terrains)
                .show(ui, |ui| self.sprites.ui(ui, art, &tileset, page));
        }
        heading("Entities in your game", false).show(ui, |ui| form(ui, art, &GAME_FIELDS));
        heading("All settings", false).show(ui, |ui| {
            let own: &[_] = if is_sheet {
                &["layouts", "walls"]
            } else {
                &["terrain_set", "terrains", "biomes", "optional_rules", "themes"]
            };
            form(
                ui,
                art,
                &[own, &["dual_grid", "tiles", "bridges", "backdrop", "decoration", "entities"]]
                    .concat(),
            );
        });
    }
}
