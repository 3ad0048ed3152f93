//! The pictures of entities, and how far they are turned.

use super::{Tiler, weighted};
use crate::{
    art::{Art, DUNGEON_TILESET, SIDE_TILESET, Sprite, SpriteOrientation},
    grid::Cell,
    level::{Entity, Facing, Map, Role},
};

/// What the built-in sprites for any enemy and any item show.
const STAND_INS: [&str; 2] = ["skeleton", "sack"];

/// What shows an entity. It is centred on the entity's cells, then raised, and then turned about their middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityPicture {
    /// The top left one of its sprites.
    pub sprite: Sprite,
    /// How many sprites it has, across and down.
    pub block: (u32, u32),
    /// How many times wider and higher it is drawn, if it is too small for the entity.
    pub stretch: (u32, u32),
    /// The pixels by which it is raised, so that a tall one stands on the entity's lower edge.
    pub lift: f32,
}

/// How the picture or the scene of an entity is turned to fit. A door is drawn for a player who goes up through it. A prop or an
/// enemy is drawn facing down, or in a side view facing right. Nothing turns on hex.
pub fn orientation_of(map: &Map, art: &Art, entity: &Entity) -> SpriteOrientation {
    let facing = map.facing(entity).filter(|_| !map.grid.is_hex());
    let is_door = entity.is_in_doorway();
    let turns = match facing {
        Some(Facing::Left) if map.is_side_view() && !is_door => {
            return SpriteOrientation::from_flags([false, true, false]);
        }
        _ if !map.allows_turns() || is_door && !art.turn_doors => {
            return SpriteOrientation::default();
        }
        Some(Facing::Up) => 0,
        Some(Facing::Right) => 1,
        Some(Facing::Down) => 2,
        Some(Facing::Left) => 3,
        _ => return SpriteOrientation::default(),
    };
    SpriteOrientation::turned(if is_door { turns } else { (turns + 2) % 4 })
}

impl Tiler<'_> {
    fn block_named(&self, name: &str, cell: Cell) -> Option<(Sprite, (u32, u32))> {
        let variants = self.art.pictures_of(name, self.tileset);
        weighted(
            variants.iter().map(|&(sprite, block, weight)| ((sprite, block), weight)),
            self.roll(cell, 2),
        )
    }

    fn block_for_facing(&self, entity: &Entity) -> Option<(Sprite, (u32, u32))> {
        self.block_named(&entity.faced_name()?, entity.cell)
    }

    /// The picture for an entity's name and facing, which is not turned, or else that for its name or its kind.
    pub fn entity_picture(&self, entity: &Entity) -> Option<EntityPicture> {
        let (shown, cell) = (entity.outside(), entity.cell);
        let faced = self.block_for_facing(entity);
        let state = (shown.role == Role::SunkenBlock).then_some(shown.role.word());
        let mut names = state.into_iter().chain([shown.name.as_str(), shown.kind().name()]);
        let (sprite, block) =
            faced.or_else(|| names.find_map(|name| self.block_named(name, cell)))?;
        let is_upright = faced.is_some() || entity.is_in_doorway() && !self.can_turn(sprite);
        let orientation = if is_upright {
            SpriteOrientation::default()
        } else {
            orientation_of(self.map, self.art, entity)
        };
        let (columns, rows) = entity.block.turned(orientation.turns).size();
        let (across, down) = self.tileset.sheet_of(sprite).sprite_size;
        let (width, height) = (block.0 * across, block.1 * down);
        let times = |cells: u32, pixels: u32, cell: u32| cells.div_ceil(pixels.div_ceil(cell));
        let stretch =
            (times(columns, width, self.cell_size.0), times(rows, height, self.cell_size.1));
        let spare = (height * stretch.1).saturating_sub(rows * self.cell_size.1);
        let lift =
            if block != (1, 1) || entity.facing.is_some() { spare as f32 / 2.0 } else { 0.0 };
        Some(EntityPicture { sprite: sprite.oriented(orientation), block, stretch, lift })
    }

    /// Whether an enemy or an item has only the sprite that a built-in tileset has for its whole kind.
    pub fn has_stand_in(&self, entity: &Entity) -> bool {
        let entity = entity.outside();
        let (name, kind) = (entity.name.as_str(), entity.kind().name());
        let picked = self.art.entities.iter().map(|it| &it.name);
        let mut mapped = picked.chain(self.art.classes.iter().map(|it| &it.name));
        entity.role.is_thing()
            && !STAND_INS.contains(&name)
            && [DUNGEON_TILESET, SIDE_TILESET].contains(&self.art.tileset.path.as_str())
            && self.tileset.with_class(name).next().is_none()
            && self.block_for_facing(entity).is_none()
            && !mapped.any(|it| it == name || it == kind)
    }
}
