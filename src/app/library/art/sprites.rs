//! Picks sprites for tiles, wall pieces, decoration and entities, by clicking on the sheets.

use egui::{Color32, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::{
    app::{
        library::page::EditorContext,
        look::{
            texture_of, theme,
            widgets::{self, Button},
        },
    },
    art::{
        Art, Decoration, EntitySprite, ExternalTileset, LaidOutTile, Sheet, SheetLayout,
        TileSprite, WallSprite, wall_masks,
    },
    grid::{Cell, Grid, Touch},
    params::{Choice, Names},
};

/// The width that a sprite is shown at, in points.
const SPRITE_WIDTH: f32 = 32.0;
const HEIGHT: f32 = 380.0;

#[derive(Clone, PartialEq)]
enum SpriteTarget {
    Tile(String),
    Wall(u32),
    Decoration(String),
    Entity(String),
}

pub struct SpritePicker(SpriteTarget);

impl Default for SpritePicker {
    fn default() -> Self {
        Self(SpriteTarget::Tile("floor".into()))
    }
}

impl SpriteTarget {
    fn layout<'a>(&self, art: &'a mut Art) -> Option<&'a mut LaidOutTile> {
        art.layouts.iter_mut().find(|entry| matches!(self, Self::Tile(name) if entry.tile == *name))
    }

    /// Its sprites, or the first of its layout.
    fn sprites(&self, art: &Art) -> Vec<u32> {
        match self {
            Self::Tile(name) => {
                let laid_out = art.layouts.iter().filter(|it| it.tile == *name).map(|it| it.first);
                laid_out
                    .chain(art.tiles.iter().filter(|it| it.name == *name).map(|it| it.sprite))
                    .collect()
            }
            Self::Wall(mask) => {
                art.walls.iter().filter(|it| it.mask == *mask).map(|it| it.sprite).collect()
            }
            Self::Decoration(tile) => art
                .decoration
                .iter()
                .filter(|it| it.tile == *tile)
                .flat_map(|it| it.sprites.clone())
                .collect(),
            Self::Entity(name) => {
                art.entities.iter().filter(|it| it.name == *name).map(|it| it.sprite).collect()
            }
        }
    }

    fn toggle(&self, art: &mut Art, sprite: u32) {
        if let Some(layout) = self.layout(art) {
            return layout.first = sprite;
        }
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
            Self::Decoration(tile) if is_new => {
                match art.decoration.iter_mut().find(|it| it.tile == tile) {
                    Some(entry) => entry.sprites.push(sprite),
                    None => art.decoration.push(Decoration {
                        tile,
                        sprites: vec![sprite],
                        ..Decoration::default()
                    }),
                }
            }
            Self::Decoration(tile) => art.decoration.retain_mut(|entry| {
                entry.sprites.retain(|&it| entry.tile != tile || it != sprite);
                !entry.sprites.is_empty()
            }),
            Self::Entity(name) => {
                art.entities.retain(|entry| entry.name != name);
                if is_new {
                    art.entities.push(EntitySprite { size: None, name, sprite });
                }
            }
        }
    }
}

impl SpritePicker {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        art: &mut Art,
        tileset: &ExternalTileset,
        page: &EditorContext,
    ) {
        let (known, grid, target) = (page.known_names(), page.level.grid, &mut self.0);
        let is_sheet = art.tileset.path.is_empty();
        let hint = match target.layout(art) {
            Some(_) => "Click the top-left sprite of the block that holds this tile's pieces.",
            None => {
                "Choose something at the left, then click its sprites. A second click drops one."
            }
        };
        widgets::hint(ui, hint);
        if is_sheet && !grid.is_hex() {
            choose_layout(ui, art, target);
        }
        let [tiles, entities] = [Names::Tile, Names::Entity].map(|names| known.of(names).to_vec());
        let masks = wall_masks(grid.is_hex()).map(|mask| SpriteTarget::Wall(mask.into()));
        let groups: [(_, Vec<_>); 4] = [
            ("Tiles", tiles.iter().cloned().map(SpriteTarget::Tile).collect()),
            ("Decoration on", tiles.into_iter().map(SpriteTarget::Decoration).collect()),
            ("Entities", entities.into_iter().map(SpriteTarget::Entity).collect()),
            ("Single wall pieces", if is_sheet { masks.collect() } else { Vec::new() }),
        ];
        ui.horizontal_top(|ui| {
            let width = (0.36 * ui.available_width()).min(300.0);
            let list = ScrollArea::vertical()
                .id_salt("subjects")
                .max_height(HEIGHT)
                .min_scrolled_height(HEIGHT);
            list.max_width(width).show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    for (title, targets) in groups.into_iter().filter(|it| !it.1.is_empty()) {
                        widgets::section(ui, title);
                        ui.horizontal_wrapped(|ui| {
                            targets
                                .into_iter()
                                .for_each(|option| target_button(ui, grid, art, option, target));
                        });
                    }
                });
            });
            let sheets =
                ScrollArea::both().id_salt("image").max_height(HEIGHT).min_scrolled_height(HEIGHT);
            sheets.show(ui, |ui| {
                ui.vertical(|ui| {
                    let mut first = 0;
                    for sheet in &tileset.sheets {
                        image(ui, art, sheet, first, target);
                        first += sheet.count();
                    }
                });
            });
        });
    }
}

/// Offers the usual layouts for the chosen tile.
fn choose_layout(ui: &mut Ui, art: &mut Art, target: &SpriteTarget) {
    let before = target.layout(art).map(|it| (it.layout, it.first));
    let (mut chosen, is_tile) = (before.map(|it| it.0), matches!(target, SpriteTarget::Tile(_)));
    let name = |layout| match layout {
        SheetLayout::Blob => "Blob 12×4",
        SheetLayout::SquareBlob => "Blob 7×7",
        SheetLayout::Sides => "16 sides",
        SheetLayout::Corners => "16 corners",
    };
    let layouts = SheetLayout::all().map(|it| (Some(it), name(it), it.variant().help));
    let options = [(None, "Plain sprites", "Each sprite that you click is a variant")]
        .into_iter()
        .chain(layouts);
    ui.add_enabled_ui(is_tile, |ui| {
        ui.horizontal_wrapped(|ui| widgets::segments(ui, &mut chosen, options))
    });
    if let (SpriteTarget::Tile(tile), true) = (target, chosen != before.map(|it| it.0)) {
        art.layouts.retain(|it| it.tile != *tile);
        let first = before.map_or(0, |it| it.1);
        art.layouts.extend(chosen.map(|layout| LaidOutTile { tile: tile.clone(), layout, first }));
    }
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
        SpriteTarget::Decoration(name) => ui
            .add(Button::new(name).toggled(option == *chosen))
            .accessible_name(format!("Decoration on {name}")),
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

/// Shows one sheet, whose sprites the project numbers from `first`.
fn image(ui: &mut Ui, art: &mut Art, sheet: &Sheet, first: u32, target: &SpriteTarget) {
    let zoom = SPRITE_WIDTH / sheet.sprite_size.0 as f32;
    let shown = |(x, y): (u32, u32)| vec2(x as f32, y as f32) * zoom;
    let (rect, response) = ui.allocate_exact_size(shown(sheet.picture.size), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Tileset image"));
    ui.painter().rect_filled(rect, 0, Color32::from_gray(70));
    ui.painter().image(
        texture_of(ui.ctx(), &sheet.picture),
        rect,
        widgets::WHOLE_TEXTURE,
        Color32::WHITE,
    );
    let pitch = shown(sheet.sprite_size) + shown(sheet.spacing);
    let place =
        response.hover_pos().map(|pointer| (pointer - rect.min - shown(sheet.margin)) / pitch);
    let hovered = place
        .map(|place| (place.x as u32, place.y as u32))
        .filter(|&(x, y)| x < sheet.columns && y < sheet.rows)
        .map(|(x, y)| y * sheet.columns + x);
    let (columns, rows) = target.layout(art).map_or((1, 1), |it| it.layout.size());
    let block = pitch * vec2(columns as f32, rows as f32) - shown(sheet.spacing);
    let own = target
        .sprites(art)
        .into_iter()
        .filter_map(|it| it.checked_sub(first))
        .filter(|&it| it < sheet.count());
    let chosen = own
        .take(if columns > 1 { 1 } else { usize::MAX })
        .map(|sprite| (sprite, (3.0, theme::accent())));
    for (sprite, stroke) in chosen.chain(hovered.map(|sprite| (sprite, (1.0, theme::text())))) {
        let outline = Rect::from_min_size(rect.min + shown(sheet.corner(sprite)), block);
        ui.painter().rect_stroke(outline, 0, stroke, StrokeKind::Inside);
    }
    if let Some(sprite) = hovered {
        if response.clicked() {
            target.toggle(art, first + sprite);
        }
        response.on_hover_text_at_pointer(format!("Sprite {}", first + sprite));
    }
}
