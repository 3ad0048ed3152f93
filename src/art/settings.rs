//! The `art` of a project.

use std::sync::Arc;

use super::{
    ExternalTileset, Picture, Sheet, SheetLayout, Sprite, TerrainId, TerrainSet, godot,
    walls::wall_pieces,
};
use crate::{
    level::Tile,
    params::{Choice, Linked, Names, Properties, Span, choice, params},
};

const MOST_SPRITES: u32 = 20_000_000;

params! {
    /// A tileset, and which of its parts shows what. Sprites count from 0, row by row.
    pub struct Art {
        /// A Tiled tileset or map (.tsx, .tsj, .tmx, .tmj), a Godot TileSet (.tres, .tscn) or an LDtk
        /// project.
        tileset: Linked<ExternalTileset> = Linked::default(),
        /// The Wang set, terrain set or IntGrid layer to take terrains from. If empty, any of them.
        terrain_set: String = String::new(),
        /// The terrain that shows each tile. Where the set allows either, the earlier lies underneath.
        terrains: Vec<TerrainMatch> = Vec::new(),
        /// The level's biomes, for an LDtk project whose rules depend on those.
        biomes: Vec<String> = Vec::new(),
        /// The optional groups of an LDtk project's rules that are on, by name.
        optional_rules: Vec<String> = Vec::new(),
        /// Other terrains for some depths, so that a dungeon changes its look as it goes down.
        themes: Vec<Theme> = Vec::new(),
        /// Draws a corner set half a cell off, so that it can show a wall one cell thick.
        dual_grid: bool = true,
        /// A plain sheet, as a PNG or an Aseprite file, in place of a tileset.
        image: Linked<Picture> = Linked::default(),
        /// The width and height of one sprite of the sheet, in pixels.
        sprite_size: (u32, u32) = (16, 16) => within(1, 1024),
        /// The pixels round the sheet's sprites.
        margin: u32 = 0 => within(0, 1024).usually(0, 8),
        /// The pixels between the sheet's sprites.
        spacing: u32 = 0 => within(0, 1024).usually(0, 8),
        /// Lays the sheet over the diagram, which then shows whatever has no sprite. On hex it always lies there.
        over_diagram: bool = false,
        /// Blocks of the sheet that hold the pieces of a terrain, from the bottom layer up.
        layouts: Vec<LaidOutTile> = Vec::new(),
        /// Sprites for tiles. Several for one tile are variants.
        tiles: Vec<TileSprite> = Vec::new(),
        /// Sprites for walls that border something else. A missing piece takes the nearest one.
        walls: Vec<WallSprite> = Vec::new(),
        /// Sprites for the front of a wall, if that is drawn taller than its terrain has it.
        wall_face: Option<WallFace> = None,
        /// Tiles whose sprite turns along the way over them, and lies on what they cross.
        bridges: Vec<String> = Vec::new() => names(Names::Tile),
        /// A picture behind all else, such as a sky.
        backdrop: Option<Backdrop> = None,
        /// Sprites to scatter on a layer of their own.
        decoration: Vec<Decoration> = Vec::new(),
        /// Sprites for entities.
        entities: Vec<EntitySprite> = Vec::new(),
        /// Turns a door, which is drawn for a player who goes up through it, to fit its doorway.
        turn_doors: bool = true,
        /// The class in Tiled, or the entity in LDtk, that an entity becomes.
        classes: Vec<EntityClass> = Vec::new(),
        /// The scene that Godot instances for an entity.
        scenes: Vec<EntityScene> = Vec::new(),
        /// More values for an entity's object in Tiled, Godot or LDtk.
        properties: Vec<EntityProperties> = Vec::new(),
    }
}

params! {
    /// A terrain for a tile.
    pub tuple TerrainMatch {
        /// The tile.
        tile: String = "wall".into() => names(Names::Tile),
        /// The name of the terrain, or of the IntGrid value.
        terrain: String = String::new(),
    }
}

params! {
    /// The look of some floors.
    pub struct Theme {
        /// The depths at which it applies.
        [always] depths: Span = Span(1, 3) => within(1, 1_000_000).usually(1, 20),
        /// The terrains that tiles have there, in place of their usual ones.
        [always] terrains: Vec<TerrainMatch> = Vec::new(),
        /// LDtk's biomes there, in place of the usual ones.
        biomes: Vec<String> = Vec::new(),
        /// More of LDtk's optional groups of rules that are on there.
        optional_rules: Vec<String> = Vec::new(),
    }
}

params! {
    /// A block of a sheet for a tile.
    pub tuple LaidOutTile {
        /// The tile.
        tile: String = "wall".into() => names(Names::Tile),
        /// How the block is laid out.
        layout: SheetLayout = SheetLayout::Blob,
        /// The number of the block's top-left sprite.
        first: u32 = 0 => within(0, MOST_SPRITES),
    }
}

params! {
    /// A sprite for a tile.
    pub tuple TileSprite {
        /// The tile.
        name: String = "floor".into() => names(Names::Tile),
        /// The sprite's number.
        sprite: u32 = 0 => within(0, MOST_SPRITES),
        /// How often it is drawn, against the tile's other sprites.
        weight: f32 = 1.0 => within(0.001, 1_000_000),
    }
}

params! {
    /// A sprite for a piece of wall.
    pub tuple WallSprite {
        /// A bit for each neighbour that the piece joins, clockwise from the right.
        mask: u32 = 0 => within(0, 255),
        /// The sprite's number.
        sprite: u32 = 0 => within(0, MOST_SPRITES),
        /// How often it is drawn, against the piece's other sprites.
        weight: f32 = 1.0 => within(0.001, 1_000_000),
    }
}

choice! {
    /// Which cells of a tile may be decorated.
    #[derive(Copy)]
    pub enum Spot {
        /// Any of them.
        Anywhere,
        /// Those with the same tile all round, clear of any shore.
        Inside,
        /// Those beside a wall.
        BesideWall,
        /// Those in a row of three with open ground below, such as the face of a wall.
        Face,
        /// Those on top of solid ground, in a side view.
        OnGround,
        /// Those just under a solid ceiling, in a side view.
        UnderCeiling,
    }
}

params! {
    /// A block of sprites that repeats along the bottom of the level. Its top row fills all above it.
    pub struct Backdrop {
        /// The number of the block's top-left sprite.
        [always] sprite: u32 = 0 => within(0, MOST_SPRITES),
        /// How many sprites it has, across and down.
        [always] size: (u32, u32) = (1, 1) => within(1, 256).usually(1, 32),
    }
}

params! {
    /// A block of sprites for the front of the wall above a floor. A wall keeps its top cell, so a thin one shows less.
    pub struct WallFace {
        /// The number of the block's top-left sprite.
        [always] sprite: u32 = 0 => within(0, MOST_SPRITES),
        /// How many sprites it has, across and down. Of three columns or more, the first and the last are the ends,
        /// the second is the usual one, and the others come now and then.
        [always] size: (u32, u32) = (1, 2) => within(1, 32).usually(1, 6),
    }
}

params! {
    /// Sprites that are scattered over a tile.
    pub struct Decoration {
        /// The tile.
        [always] tile: String = "floor".into() => names(Names::Tile),
        /// The numbers of the sprites to choose among.
        [always] sprites: Vec<u32> = Vec::new() => within(0, MOST_SPRITES),
        /// The share of the cells that get one.
        [always] chance: f32 = 0.05 => share(),
        /// Which of the tile's cells may get one.
        spot: Spot = Spot::Anywhere,
        /// How many cells one covers, across and down. Its number is that of its top-left sprite.
        size: (u32, u32) = (1, 1) => within(1, 8),
    }
}

params! {
    /// A sprite for entities.
    pub tuple EntitySprite {
        /// Their name, or their kind. A name with a facing, such as `bed left`, is for those that face that way.
        name: String = "start".into() => offers(Names::Entity),
        /// The sprite's number.
        sprite: u32 = 0 => within(0, MOST_SPRITES),
        /// How many sprites the picture has across and down, if there are several. The number is the top left one's.
        [optional] size: Option<(u32, u32)> = None => within(1, 32).usually(1, 4),
    }
}

params! {
    /// What a game calls some entities.
    pub tuple EntityClass {
        /// Their name, or their kind.
        name: String = "start".into() => offers(Names::Entity),
        /// The class in Tiled, or the entity's identifier in LDtk.
        class: String = String::new(),
    }
}

params! {
    /// A Godot scene for entities.
    pub tuple EntityScene {
        /// Their name, or their kind.
        name: String = "lock".into() => offers(Names::Entity),
        /// A .tscn file, relative to the project.
        scene: Linked<godot::GodotScene> = Linked::default(),
    }
}

params! {
    /// Values that a game wants on some entities.
    pub tuple EntityProperties {
        /// Their name, or their kind.
        name: String = "lock".into() => offers(Names::Entity),
        /// The values, by the names of the game's properties or fields.
        values: Properties = Properties::new(),
    }
}

impl Art {
    /// The art with the themes for a depth applied. Where two themes disagree, the later one wins.
    pub fn at_depth(&self, depth: u32) -> Self {
        let mut art = self.clone();
        for theme in self.themes.iter().filter(|theme| theme.depths.contains(depth)) {
            for entry in &theme.terrains {
                match art.terrains.iter_mut().find(|usual| usual.tile == entry.tile) {
                    Some(usual) => *usual = entry.clone(),
                    None => art.terrains.push(entry.clone()),
                }
            }
            if !theme.biomes.is_empty() {
                art.biomes.clone_from(&theme.biomes);
            }
            art.optional_rules.extend_from_slice(&theme.optional_rules);
        }
        art
    }

    /// Whether the art names a tileset or a sheet. Without either, it only maps entities to a game's.
    pub fn has_pictures(&self) -> bool {
        !self.tileset.path.is_empty() || !self.image.path.is_empty()
    }

    /// Whether its sprites lie over the diagram, which then shows whatever has no sprite.
    pub fn is_over_diagram(&self, is_hex: bool) -> bool {
        self.tileset.path.is_empty() && (is_hex || self.over_diagram)
    }

    /// The tileset that it names or that its sheet makes, or why there is none.
    pub fn source(&self, is_hex: bool) -> Result<Arc<ExternalTileset>, &str> {
        if !self.tileset.path.is_empty() {
            let tileset = self.tileset.file()?;
            return tileset.problem.as_deref().map_or_else(|| Ok(tileset.clone()), Err);
        }
        let (margin, spacing) = ((self.margin, self.margin), (self.spacing, self.spacing));
        let sheet = Sheet::cut(self.image.file()?.clone(), self.sprite_size, margin, spacing)
            .at(self.image.full_path());
        let set = |tile: &str, mode, pieces| {
            TerrainSet::new(tile.into(), mode, vec![tile.into()], pieces)
        };
        let mut sets = Vec::new();
        for LaidOutTile { tile, layout, first } in &self.layouts {
            sets.push(set(tile, layout.mode(), layout.pieces(&sheet, *first).collect()));
        }
        if !self.walls.is_empty() {
            let (mode, pieces) = wall_pieces(&self.walls, is_hex);
            sets.push(set("wall", mode, pieces));
        }
        Ok(Arc::new(ExternalTileset { sheets: vec![sheet], sets, ..ExternalTileset::default() }))
    }

    /// Each tile that has a terrain, with that terrain's set and id, in the project's order.
    pub fn matched_terrains<'a>(
        &'a self,
        tileset: &'a ExternalTileset,
    ) -> Vec<(&'a str, usize, TerrainId)> {
        if self.tileset.path.is_empty() {
            let sets = tileset.sets.iter().enumerate();
            return sets.map(|(index, set)| (set.name.as_str(), index, 1)).collect();
        }
        let preferred = tileset.set_named(&self.terrain_set);
        let matched = self.terrains.iter().filter_map(|TerrainMatch { tile, terrain }| {
            let (set, id) = tileset.terrain(terrain, preferred)?;
            Some((tile.as_str(), set, id))
        });
        matched.collect()
    }

    /// The sprites, with their weights, that show a slope in the wall's terrain. Their class is like
    /// `Turf slope right`.
    pub fn slope_sprites(&self, tileset: &ExternalTileset, tile: &Tile) -> Vec<(Sprite, f32)> {
        let wall = self.terrains.iter().find(|entry| entry.tile == "wall");
        let Some((slope, wall)) = tile.slope.zip(wall) else { return Vec::new() };
        let class = format!("{} slope {}", wall.terrain, slope.variant().name);
        tileset.with_class(&class).map(|it| (it.sprite, it.weight)).collect()
    }

    /// The picture that the project picks for a name, or else those whose class is that name or what the game calls it.
    /// Each is its first sprite, how many it has across and down, and its weight.
    pub fn pictures_of(
        &self,
        name: &str,
        tileset: &ExternalTileset,
    ) -> Vec<(Sprite, (u32, u32), f32)> {
        let picked = self.entities.iter().find(|entry| entry.name == name);
        if let Some((sprite, entry)) = picked.and_then(|it| Some((tileset.sprite(it.sprite)?, it)))
        {
            return vec![(sprite, entry.size.unwrap_or((1, 1)), 1.0)];
        }
        let class =
            self.classes.iter().find(|entry| entry.name == name).map_or(name, |it| &it.class);
        tileset.with_class(class).map(|it| (it.sprite, it.block, it.weight)).collect()
    }

    /// The names that its entries give entities. A project may lack such an entity.
    pub fn entity_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        (self.entities.iter_mut().map(|entry| &mut entry.name))
            .chain(self.classes.iter_mut().map(|entry| &mut entry.name))
            .chain(self.scenes.iter_mut().map(|entry| &mut entry.name))
            .chain(self.properties.iter_mut().map(|entry| &mut entry.name))
    }
}
