//! What one glyph looks like on a grid and in a palette.

use egui::{Align2, Color32, FontId, Painter, Pos2};

use crate::{
    app::look::{ScreenSurface, theme, widgets::Button},
    grid::Point,
    level::{Entity, Icon, RoleName, Tile, TileId, TileSet},
    params::{Choice, Colour, words::title},
    passes::{Library, Spawn},
    render::{draw_icon, inks},
};

pub const DOOR_SITE: Colour = Colour::hex(0x2fb866);
const ITEM: Colour = Colour::hex(0xffcf5c);
const ENEMY: Colour = Colour::hex(0xff8a80);
const HELD: Colour = Colour::hex(0x8fc1ff);
const CHUNK: Colour = Colour::hex(0x7d5bb5);
/// The least cell sizes, in points, at which a letter and an icon can be made out.
const LEAST_LETTERED_CELL: f32 = 12.0;
const LEAST_ICON_CELL: f32 = 5.0;

/// What is drawn over a cell's colour.
#[derive(Clone, Copy)]
enum GlyphMark {
    Nothing,
    Letter,
    Icon(Icon, Colour),
}

#[derive(Clone)]
pub struct GlyphStyle {
    pub glyph: char,
    /// The glyph's name in the palette.
    pub label: String,
    pub help: String,
    pub colour: Colour,
    /// The tile that the glyph stands for, unless it is a spawn point or has some other meaning.
    pub tile: Option<Tile>,
    /// Whether an entity can stand on a cell with this glyph.
    pub is_walkable: bool,
    mark: GlyphMark,
}

impl GlyphStyle {
    /// A glyph that is written on a cell of this colour.
    pub fn lettered(glyph: char, meaning: &str, colour: Colour) -> Self {
        Self {
            glyph,
            label: title(meaning),
            help: format!("Paint with this. Its glyph is {glyph}"),
            colour,
            tile: None,
            is_walkable: true,
            mark: GlyphMark::Letter,
        }
    }

    /// A glyph that stands for no cell in particular.
    pub fn blank(glyph: char, meaning: &str) -> Self {
        let style = Self { is_walkable: false, ..Self::lettered(glyph, meaning, inks::BACKING) };
        if glyph == ' ' {
            Self { help: "Paint with this".into(), mark: GlyphMark::Nothing, ..style }
        } else {
            style
        }
    }

    pub fn of_tile(glyph: char, tiles: &TileSet, id: TileId) -> Self {
        let tile = &tiles[id];
        let style = Self {
            help: format!("Paint this {} tile", if tile.walkable { "walkable" } else { "solid" }),
            tile: Some(tile.clone()),
            is_walkable: tile.walkable,
            ..Self::lettered(glyph, &tile.name, plain_colour(tiles, id))
        };
        match id > TileId::FLOOR {
            true => style,
            false => Self { mark: GlyphMark::Nothing, ..style },
        }
    }

    pub fn of_spawn_point(glyph: char, spawn: &Spawn, tiles: &TileSet, library: Library) -> Self {
        let tile = tiles.with_name(spawn.tile()).unwrap_or(TileId::FLOOR);
        let (ground, floor) = (plain_colour(tiles, tile), tiles.palette.floor);
        let spot = |icon, ink| (floor.mix(ink, 0.2), GlyphMark::Icon(icon, ink));
        let like = |entity: Entity| spot(entity.icon, entity.colour);
        let (colour, mark) = match spawn {
            Spawn::Fixed(_) => (ground, GlyphMark::Letter),
            Spawn::Maybe(_) => (floor.mix(ground, 0.5), GlyphMark::Letter),
            Spawn::TileOrChunk(_) => (CHUNK, GlyphMark::Letter),
            Spawn::Item(_) => spot(Icon::Chest, ITEM),
            Spawn::Enemy(_) => spot(Icon::Skull, ENEMY),
            Spawn::Named(named) => library.example(&named.what).map_or(spot(Icon::Dot, ITEM), like),
            Spawn::Held(held) => {
                RoleName::parse(&held.what).map(Entity::named).map_or(spot(Icon::Star, HELD), like)
            }
            Spawn::DoorSite(_) => {
                (DOOR_SITE.mix(inks::BACKING, 0.3), GlyphMark::Icon(Icon::Door, inks::LINK))
            }
        };
        let about = spawn.variant().help;
        Self {
            help: format!("{about} Its glyph is {glyph}"),
            is_walkable: tiles.is_walkable(tile)
                || matches!(spawn, Spawn::Maybe(_) | Spawn::TileOrChunk(_)),
            mark,
            ..Self::lettered(glyph, &spawn.label(), colour)
        }
    }

    /// The glyph's sort key in a palette: wall, floor and a space, then tiles, and then the rest.
    /// Tiles are sorted by name, so that a tile does not move when the project adopts it.
    pub fn order(&self) -> (u8, &str) {
        match (self.mark, &self.tile) {
            (GlyphMark::Nothing, _) => (0, ""),
            (_, Some(tile)) => (1, &tile.name),
            (_, None) => (2, ""),
        }
    }

    pub fn button(&self) -> Button<'_> {
        let (button, swatch) = (Button::new(&self.label), theme::of(self.colour));
        match self.mark {
            GlyphMark::Nothing => button.swatch(swatch),
            GlyphMark::Letter => button.letter_on(self.glyph, swatch),
            GlyphMark::Icon(icon, ink) => button.icon_on(icon, ink, swatch),
        }
    }

    /// Paints the letter or the icon of a cell that is `side` points wide.
    pub fn paint_mark(&self, painter: &Painter, centre: Pos2, side: f32) {
        match self.mark {
            GlyphMark::Letter if side >= LEAST_LETTERED_CELL => {
                let font = FontId::monospace((0.62 * side).round());
                painter.text(centre, Align2::CENTER_CENTER, self.glyph, font, Color32::WHITE);
            }
            GlyphMark::Icon(icon, ink) if side >= LEAST_ICON_CELL => {
                let size = (0.66 * side).max(side.min(10.0));
                draw_icon(
                    &mut ScreenSurface::at(painter, centre),
                    icon,
                    Point::default(),
                    size,
                    ink,
                );
            }
            GlyphMark::Nothing | GlyphMark::Letter | GlyphMark::Icon(..) => {}
        }
    }
}

/// A tile's colour for flat drawings. Wall is mixed with its outline, because wall and floor are
/// often two similar dark colours.
fn plain_colour(tiles: &TileSet, id: TileId) -> Colour {
    if id == TileId::WALL {
        tiles.palette.wall.mix(tiles.palette.outline, 0.75)
    } else {
        tiles[id].colour
    }
}
