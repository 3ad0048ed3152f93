//! Maps tiles, wall pieces and entities onto a tileset image, by clicking.

use egui::{Color32, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use levelloom::internal::{
    grid::{Cell, Grid, Touch},
    level::{Art, EntitySprite, TileSprite, WallSprite},
    params::Names,
    render::wall_masks,
};

use super::page::Page;
use crate::app::look::{
    texture_of, theme,
    widgets::{self, Button},
};

/// The width that a sprite is shown at, in points.
const SPRITE_WIDTH: f32 = 32.0;

#[derive(Clone, PartialEq)]
pub enum SpriteTarget {
    Tile(String),
    Wall(u32),
    Entity(String),
}

impl Default for SpriteTarget {
    fn default() -> Self {
        Self::Tile("floor".into())
    }
}

impl SpriteTarget {
    fn sprites(&self, art: &Art) -> Vec<u32> {
        match self {
            Self::Tile(name) => art
                .tiles
                .iter()
                .filter(|entry| entry.name == *name)
                .map(|entry| entry.sprite)
                .collect(),
            Self::Wall(mask) => art
                .walls
                .iter()
                .filter(|entry| entry.mask == *mask)
                .map(|entry| entry.sprite)
                .collect(),
            Self::Entity(name) => art
                .entities
                .iter()
                .filter(|entry| entry.name == *name)
                .map(|entry| entry.sprite)
                .collect(),
        }
    }

    fn toggle(&self, art: &mut Art, sprite: u32) {
        let (is_new, weight) = (!self.sprites(art).contains(&sprite), 1.0);
        match self.clone() {
            Self::Tile(name) if is_new => art.tiles.push(TileSprite { name, sprite, weight }),
            Self::Tile(name) => {
                art.tiles.retain(|entry| (&entry.name, entry.sprite) != (&name, sprite))
            }
            Self::Wall(mask) if is_new => art.walls.push(WallSprite { mask, sprite, weight }),
            Self::Wall(mask) => {
                art.walls.retain(|entry| (entry.mask, entry.sprite) != (mask, sprite))
            }
            Self::Entity(name) => {
                art.entities.retain(|entry| entry.name != name);
                art.entities.extend(is_new.then_some(EntitySprite { name, sprite }));
            }
        }
    }
}

pub fn ui(ui: &mut Ui, target: &mut SpriteTarget, art: &mut Art, page: &Page) {
    if art.image.file().is_err() {
        return widgets::hint(ui, "Name a PNG file, and then pick its sprites here.");
    }
    widgets::hint(
        ui,
        "Choose something at the left, then click its sprite. Several for one tile or piece are variants; click one again to drop it.",
    );
    let (known, grid) = (page.known_names(), page.level.grid);
    let [tiles, entities] = [Names::Tile, Names::Entity].map(|names| known.of(names).to_vec());
    ui.columns_const(|[left, right]| {
        ScrollArea::vertical()
            .id_salt("subjects")
            .max_height(420.0)
            .min_scrolled_height(420.0)
            .show(left, |ui| {
                let masks =
                    wall_masks(grid).into_iter().map(|mask| SpriteTarget::Wall(mask.into()));
                let groups: [(_, Vec<_>); 3] = [
                    ("Tiles", tiles.into_iter().map(SpriteTarget::Tile).collect()),
                    ("Wall pieces", masks.collect()),
                    ("Entities", entities.into_iter().map(SpriteTarget::Entity).collect()),
                ];
                for (title, targets) in groups {
                    widgets::section(ui, title);
                    ui.horizontal_wrapped(|ui| {
                        for option in targets {
                            target_button(ui, grid, art, option, target);
                        }
                    });
                }
            });
        ScrollArea::both()
            .id_salt("image")
            .max_height(420.0)
            .show(right, |ui| ui.vertical(|ui| image(ui, art, target)));
    });
}

/// Shows the button that chooses one target. A dot marks a target that has a sprite.
fn target_button(
    ui: &mut Ui,
    grid: Grid,
    art: &Art,
    option: SpriteTarget,
    chosen: &mut SpriteTarget,
) {
    let response = match &option {
        SpriteTarget::Tile(name) | SpriteTarget::Entity(name) => {
            ui.add(Button::new(name).toggled(option == *chosen))
        }
        SpriteTarget::Wall(mask) => {
            let (rect, response) = ui.allocate_exact_size(vec2(34.0, 34.0), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(
                    egui::Role::Button,
                    true,
                    option == *chosen,
                    format!("Wall piece {mask}"),
                )
            });
            ui.painter().rect_filled(
                rect,
                theme::ROUNDING,
                if option == *chosen { theme::accent().gamma_multiply(0.5) } else { theme::card() },
            );
            let joined = grid
                .around(Cell::default(), Touch::Corners)
                .enumerate()
                .filter(|(bit, _)| mask >> bit & 1 == 1);
            for cell in joined.map(|(_, cell)| cell).chain([Cell::default()]) {
                let offset = (grid.centre(cell) - grid.centre(Cell::default())) * 9.0;
                ui.painter().rect_filled(
                    Rect::from_center_size(
                        rect.center() + vec2(offset.x, offset.y),
                        vec2(8.0, 8.0),
                    ),
                    2,
                    theme::text(),
                );
            }
            response.on_hover_text("A wall that joins these neighbours")
        }
    };
    if !option.sprites(art).is_empty() {
        ui.painter().circle_filled(response.rect.right_top() + vec2(-3.0, 3.0), 3.5, theme::good());
    }
    if response.clicked() {
        *chosen = option;
    }
}

fn image(ui: &mut Ui, art: &mut Art, target: &SpriteTarget) {
    let Ok(picture) = art.image.file().cloned() else { return };
    let zoom = SPRITE_WIDTH / art.sprite_size.0 as f32;
    let shown = |(x, y): (u32, u32)| vec2(x as f32, y as f32) * zoom;
    let (rect, response) = ui.allocate_exact_size(shown(picture.size), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Tileset image"));
    ui.painter().image(
        texture_of(ui.ctx(), &picture),
        rect,
        widgets::WHOLE_TEXTURE,
        Color32::WHITE,
    );
    let (columns, rows) = art.columns_and_rows();
    let place = response.hover_pos().map(|pointer| (pointer - rect.min) / shown(art.sprite_size));
    let hovered = place
        .map(|place| (place.x as u32, place.y as u32))
        .filter(|&(x, y)| x < columns && y < rows)
        .map(|(x, y)| y * columns + x);
    let chosen = target.sprites(art).into_iter().map(|sprite| (sprite, (3.0, theme::accent())));
    for (sprite, stroke) in chosen.chain(hovered.map(|sprite| (sprite, (1.0, theme::text())))) {
        ui.painter().rect_stroke(
            Rect::from_min_size(rect.min + shown(art.corner(sprite)), shown(art.sprite_size)),
            0,
            stroke,
            StrokeKind::Inside,
        );
    }
    if let Some(sprite) = hovered.filter(|_| response.clicked()) {
        target.toggle(art, sprite);
    }
}
