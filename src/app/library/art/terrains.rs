//! Matches the project's tiles to a tileset's terrains, by picture.

use std::sync::Arc;

use egui::{ComboBox, Rect, Role, Ui, vec2};

use crate::{
    app::look::{ScreenSurface, paint_scene, theme, widgets},
    art::{Art, ExternalTileset, LevelArt, NO_TERRAIN, Sheet, TerrainId, TerrainMatch, TerrainSet},
    grid::{Grid, Point},
    level::{Map, Moves, Recorder, TileId},
    render::{Overlays, Scene, Surface},
};

const CARD: egui::Vec2 = vec2(84.0, 92.0);
const PICTURE: f32 = 60.0;
/// A terrain is shown as a patch in the middle of a map this wide.
const EXAMPLE_SIDE: i32 = 5;

#[derive(Default)]
pub struct TerrainPicker {
    /// The index of the tile that a terrain is being chosen for.
    tile: usize,
    /// For each terrain of each set of a tileset, art that shows it as the floor.
    examples: Option<(Arc<ExternalTileset>, Vec<Vec<LevelArt>>)>,
    /// The biomes and the optional rules that the examples are drawn with.
    rules: [Vec<String>; 2],
}

impl TerrainPicker {
    pub fn ui(&mut self, ui: &mut Ui, art: &mut Art, tileset: &Arc<ExternalTileset>, level: &Map) {
        let rules = [art.biomes.clone(), art.optional_rules.clone()];
        self.examples.take_if(|(shown, _)| !Arc::ptr_eq(shown, tileset) || rules != self.rules);
        self.rules = rules;
        let (_, examples) =
            self.examples.get_or_insert_with(|| (tileset.clone(), examples(art, tileset)));
        let tiles = level.tiles.all();
        if tileset.sets.len() > 1 && choose_set(ui, &mut art.terrain_set, tileset) {
            art.guess_terrains(tileset, tiles);
        }
        let matched = art.matched_terrains(tileset);
        let terrain_of =
            |tile: &str| matched.iter().rfind(|it| it.0 == tile).map(|&(_, set, id)| (set, id));
        let patch = patch_of_floor(level);
        let example = |(set, id): (usize, TerrainId)| {
            TerrainPicture::Terrain(&patch, &examples[set][usize::from(id) - 1])
        };

        widgets::section(ui, "Your tiles");
        ui.horizontal_wrapped(|ui| {
            for (index, tile) in tiles.iter().enumerate() {
                let picked = art
                    .tiles
                    .iter()
                    .find(|it| it.name == tile.name)
                    .and_then(|it| tileset.sprite(it.sprite));
                let sprite = picked.or(tileset.with_class(&tile.name).next().map(|it| it.sprite));
                let sprite = sprite.map_or(TerrainPicture::Nothing, |it| {
                    TerrainPicture::Sprite(tileset.sheet_of(it), it.number)
                });
                let picture = terrain_of(&tile.name).map_or(sprite, example);
                if card(ui, &tile.name, &format!("Tile {}", tile.name), picture, index == self.tile)
                {
                    self.tile = index;
                }
            }
        });
        let tile = &tiles[self.tile.min(tiles.len() - 1)].name;
        let (present, preferred, mut choice) =
            (terrain_of(tile), tileset.set_named(&art.terrain_set), None);
        widgets::section(ui, &format!("Terrain for {tile}"));
        ui.horizontal_wrapped(|ui| {
            if card(ui, "None", "No terrain", TerrainPicture::Nothing, present.is_none()) {
                choice = Some(None);
            }
            for (index, set) in
                tileset.sets.iter().enumerate().filter(|it| preferred.is_none_or(|own| own == it.0))
            {
                for (id, name) in set.ids().skip(1).zip(&set.terrains) {
                    let place = (index, id);
                    if card(
                        ui,
                        name,
                        &format!("Terrain {name}"),
                        example(place),
                        present == Some(place),
                    ) {
                        let is_plain = tileset.terrain(name, preferred) == Some(place);
                        choice = Some(Some(if is_plain {
                            name.clone()
                        } else {
                            format!("{}/{name}", set.name)
                        }));
                    }
                }
            }
        });
        if let Some(terrain) = choice {
            let place =
                art.terrains.iter().position(|it| it.tile == *tile).unwrap_or(art.terrains.len());
            art.terrains.retain(|it| it.tile != *tile);
            art.terrains.splice(
                place..place,
                terrain.map(|terrain| TerrainMatch { tile: tile.clone(), terrain }),
            );
        }
    }
}

/// Returns whether another set was chosen.
fn choose_set(ui: &mut Ui, chosen: &mut String, tileset: &ExternalTileset) -> bool {
    const ANY: &str = "Any, each as a layer";
    let before = chosen.clone();
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width().min(560.0));
        widgets::row(ui, "Terrain set", "The set to take terrains from", |ui| {
            let menu = ComboBox::from_id_salt("terrain set").selected_text(if chosen.is_empty() {
                ANY
            } else {
                &before
            });
            let menu = menu.show_ui(ui, |ui| {
                ui.selectable_value(chosen, String::new(), ANY);
                for set in &tileset.sets {
                    ui.selectable_value(
                        chosen,
                        set.name.clone(),
                        format!("{} ({})", set.name, set.mode.name()),
                    );
                }
            });
            menu.response.accessible_name("Terrain set");
        });
    });
    *chosen != before
}

enum TerrainPicture<'a> {
    Terrain(&'a Map, &'a LevelArt),
    Sprite(&'a Sheet, u32),
    Nothing,
}

/// A card with a picture. Returns whether it was clicked.
fn card(ui: &mut Ui, label: &str, name: &str, picture: TerrainPicture, is_chosen: bool) -> bool {
    let card = widgets::choice_card(ui, CARD, Role::RadioButton, name, is_chosen);
    let place = Rect::from_center_size(
        card.rect.center_top() + vec2(0.0, 7.0 + PICTURE / 2.0),
        vec2(PICTURE, PICTURE),
    );
    match picture {
        _ if !ui.is_rect_visible(place) => {}
        TerrainPicture::Terrain(map, art) => {
            paint_scene(
                ui.painter(),
                place,
                &Scene::new(map, None, &Overlays::default()).with_art(art),
                map.grid.bounds(),
            );
        }
        TerrainPicture::Sprite(sheet, number) => {
            let corners = [(-16.0, -16.0), (16.0, -16.0), (16.0, 16.0), (-16.0, 16.0)]
                .map(|(x, y)| Point::new(x, y));
            ScreenSurface::at(ui.painter(), place.center()).sprite(sheet, number, corners, 1.0);
        }
        TerrainPicture::Nothing => {
            _ = ui.painter().text(
                place.center(),
                egui::Align2::CENTER_CENTER,
                "none",
                theme::small(),
                theme::weak_text(),
            )
        }
    }
    let line = Rect::from_min_max(
        egui::pos2(card.rect.left() + 6.0, place.bottom()),
        card.rect.max - vec2(4.0, 0.0),
    );
    widgets::paint_line(ui, line, label, theme::small(), theme::text());
    card.on_hover_text(label).clicked()
}

/// The small map that terrains are shown on.
fn patch_of_floor(level: &Map) -> Map {
    let grid = Grid::square((EXAMPLE_SIDE, EXAMPLE_SIDE));
    let mut map = Recorder::scratch(&Map::new(grid, Moves::Four, level.tiles.clone()));
    grid.bounds().grown(-1).cells().for_each(|cell| map.set_tile(cell, TileId::FLOOR));
    map.finish().0
}

/// Each terrain as the floor, with the terrain that it has the most borders against as the wall.
fn examples(art: &Art, tileset: &ExternalTileset) -> Vec<Vec<LevelArt>> {
    let example = |set: &TerrainSet, id: TerrainId| {
        let outer = set.ids().rev().max_by_key(|&outer| set.borders(id, outer));
        let is_over = |&outer: &TerrainId| outer != NO_TERRAIN && set.draws_border(id, outer);
        // A terrain that has no border of its own fills the whole picture.
        let fills = !set.pieces.is_empty() && set.borders(id, NO_TERRAIN) == 0;
        let around = outer.filter(is_over).or(fills.then_some(id));
        let pairs = around.map(|it| ("wall", it)).into_iter().chain([("floor", id)]);
        let terrains = pairs
            .map(|(tile, id)| TerrainMatch { tile: tile.into(), terrain: set.name_of(id).into() });
        let art = Art {
            tileset: art.tileset.clone(),
            terrain_set: set.name.clone(),
            terrains: terrains.collect(),
            biomes: art.biomes.clone(),
            optional_rules: art.optional_rules.clone(),
            ..Art::default()
        };
        LevelArt::new(art, false, 0)
    };
    let of_set = |set: &TerrainSet| set.ids().skip(1).map(|id| example(set, id)).collect();
    tileset.sets.iter().map(of_set).collect()
}
