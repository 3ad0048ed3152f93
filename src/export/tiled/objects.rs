//! A Tiled map's objects, and the properties of those and of tiles.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{TiledMapWriter, tilesets::source_of};
use crate::{
    art::{Sprite, SpriteOrientation, TilesetOrigin},
    export::entity_values::{EntityValue, game_class, game_properties, special_values},
    grid::{Bounds, Point},
    import::{KIND_PROPERTY, SIZE_PROPERTIES, object_anchor},
    level::{Entity, EntityId, EntityKind, RegionId, Tile, TileId},
    params::{Properties, Property},
    tiling::EntityPicture,
};

/// Properties by name, each with Tiled's name for its type, and its value.
#[derive(Default)]
pub struct TypedProperties(BTreeMap<String, (&'static str, Value)>);

impl TypedProperties {
    pub fn of(properties: &Properties) -> Self {
        let mut typed = Self::default();
        properties.iter().for_each(|(name, value)| typed.plain(name, value));
        typed
    }

    fn plain(&mut self, name: &str, value: &Property) {
        let typed = match value {
            Property::Flag(flag) => ("bool", json!(flag)),
            Property::Whole(number) if i32::try_from(*number).is_ok() => ("int", json!(number)),
            Property::Whole(number) => ("string", json!(number.to_string())),
            Property::Real(number) => ("float", json!(number)),
            Property::Text(text) => ("string", json!(text)),
            // Tiled has no lists, so one is written as JSON text.
            Property::List(_) => ("string", json!(value.to_string())),
        };
        self.0.insert(name.into(), typed);
    }

    pub fn of_tile(tile: &Tile) -> Self {
        let mut properties = Self::of(&tile.exported_properties());
        for (name, flag) in
            [("walkable", tile.walkable), ("opaque", tile.opaque), ("climbable", tile.climbable)]
        {
            properties.flag(name, flag);
        }
        properties.text("colour", tile.colour);
        properties.text("glyph", tile.glyph.0);
        tile.needs().into_iter().for_each(|item| properties.text("needs", item));
        properties
    }

    pub fn text(&mut self, name: &str, text: impl ToString) {
        self.0.insert(name.into(), ("string", json!(text.to_string())));
    }

    fn flag(&mut self, name: &str, flag: bool) {
        self.0.insert(name.into(), ("bool", json!(flag)));
    }

    fn whole(&mut self, name: &str, number: i32) {
        self.0.insert(name.into(), ("int", json!(number)));
    }

    fn reference(&mut self, name: &str, id: EntityId) {
        self.0.insert(name.into(), ("object", json!(object_id(id.index()))));
    }

    pub fn added_to(self, mut object: Value) -> Value {
        if !self.0.is_empty() {
            let entry = |(name, (kind, value))| json!({"name": name, "type": kind, "value": value});
            object["properties"] = self.0.into_iter().map(entry).collect();
        }
        object
    }
}

/// Tiled counts objects from 1. The entities come first, then the rooms, then the cells.
pub fn object_id(index: usize) -> usize {
    index + 1
}

fn object(index: usize, name: &str, class: &str, at: Point, size: Point) -> Value {
    json!({
        "id": object_id(index), "name": name, "type": class, "x": at.x, "y": at.y,
        "width": size.x, "height": size.y, "point": false, "rotation": 0, "visible": true,
    })
}

impl TiledMapWriter<'_> {
    pub(super) fn entity(&self, id: EntityId) -> Value {
        let (map, art, entity) = (self.map, self.job.target.art, &self.objects.entity(id));
        let mut properties = TypedProperties::of(&game_properties(art, entity));
        for (number, &opener) in entity.opened_by.iter().enumerate() {
            match (entity.kind(), number) {
                (EntityKind::Lock, 0) => properties.reference("key", opener),
                _ => properties.reference(&format!("opened_by_{number}"), opener),
            }
        }
        for (number, &target) in entity.links.iter().enumerate() {
            properties.reference(&format!("link_{number}"), target);
        }
        entity
            .element
            .into_iter()
            .for_each(|id| properties.text("element", &map.elements()[id].name));
        for (name, value) in special_values(map, art, entity) {
            match value {
                EntityValue::Plain(value) => properties.plain(name, &value),
                EntityValue::Reference(id) => properties.reference(name, id),
                // Tiled has no lists, so these are written as JSON text.
                EntityValue::Cells(cells) => properties.text(name, json!(cells)),
                EntityValue::References(ids) => properties.text(name, json!(ids)),
                EntityValue::Dictionary(values) => properties.text(name, json!(values)),
            }
        }
        let picture = self.tileset.and(self.tiles.entities[id]);
        let class = self.class_of(entity, picture.map(|it| it.sprite));
        if let Some(picture) = picture
            .filter(|it| entity.facing.is_some() || it.sprite.sheet() >= self.tiles.first_large)
        {
            let block = entity.block.turned(picture.sprite.orientation.turns);
            SIZE_PROPERTIES
                .into_iter()
                .zip([block.width, block.height])
                .for_each(|(name, cells)| properties.whole(name, cells));
        }
        if class != entity.kind().name() {
            properties.text(KIND_PROPERTY, entity.kind().name());
        }
        let centre = self.tiles.in_pixels(map.grid, self.objects.centre(id));
        let mut object = object(id.index(), &entity.name, class, centre, Point::default());
        match picture {
            Some(picture) => self.make_tile_object(&mut object, id, picture, centre),
            None if self.objects.cells(id).is_some() => {
                object = self.rectangle(id.index(), &entity.name, class, self.objects.extent(id))
            }
            None => {
                (object["point"], object["width"], object["height"]) =
                    (json!(true), json!(0), json!(0))
            }
        }
        properties.added_to(object)
    }

    /// The class that the project names, or that of the tile that it picks, or else the entity's kind.
    fn class_of<'a>(&'a self, entity: &'a Entity, sprite: Option<Sprite>) -> &'a str {
        let art = self.job.target.art;
        let of_picked_tile = || {
            let picked = entity.entry_in(&art.settings.entities, |it| &it.name);
            let (tileset, sprite) = (self.tileset?, picked.and(sprite)?);
            let upright = sprite.oriented(Default::default());
            let classed = tileset.classes.iter().find(|it| it.sprite == upright)?;
            matches!(tileset.origin, TilesetOrigin::Tiled(_)).then_some(classed.class.as_str())
        };
        game_class(art, entity).or_else(of_picked_tile).unwrap_or(entity.kind().name())
    }

    /// Not every engine reads the flag that swaps an object's x and y, so a door gets a rotation.
    fn make_tile_object(
        &self,
        object: &mut Value,
        id: EntityId,
        picture: EntityPicture,
        centre: Point,
    ) {
        let sprite = picture.sprite;
        let sheet = &self.tiles.sheets[sprite.sheet()];
        let ((width, height), offset) = (sheet.sprite_size, self.tile_offset(sprite.sheet()));
        let (across, down) = self.objects.stretch(id, sprite.orientation.turns);
        let stretch = (across * picture.stretch.0, down * picture.stretch.1);
        let (width, height) = (width * stretch.0, height * stretch.1);
        // Tiled stretches a tile's offset with its picture.
        let offset = (offset.0 * stretch.0 as i32, offset.1 * stretch.1 as i32);
        let own = self.tileset.and_then(|tileset| source_of(tileset, sprite.sheet()));
        let alignment = own.and_then(|it| it.document["objectalignment"].as_str());
        let (across, down) = object_anchor(alignment.unwrap_or_default());
        let anchor =
            Point::new((across as f32 - 0.5) * width as f32, (down as f32 - 0.5) * height as f32)
                - Point::new(offset.0 as f32, offset.1 as f32 + picture.lift);
        // Only an entity of a side view is flipped, and none of those is turned.
        let (turns, flags) = match sprite.orientation {
            flip @ SpriteOrientation { is_flipped: true, .. } => (0, flip),
            turn => (turn.turns, SpriteOrientation::default()),
        };
        let at = centre + (0..turns).fold(anchor, |anchor, _| anchor.perpendicular());
        let gid = self.gid(sprite.oriented(flags));
        for (key, value) in [
            ("gid", gid),
            ("width", width),
            ("height", height),
            ("rotation", 90 * u32::from(turns)),
        ] {
            object[key] = json!(value);
        }
        (object["x"], object["y"]) = (json!(at.x), json!(at.y));
    }

    fn rectangle(&self, index: usize, name: &str, class: &str, bounds: Bounds) -> Value {
        let (corner, size) = self.tiles.rectangle(self.map.grid, bounds);
        object(index, name, class, corner, size)
    }

    pub(super) fn room(&self, id: RegionId) -> Value {
        let (rooms, mut properties) = (self.job.level.analysis.rooms(), TypedProperties::default());
        let region = &rooms.regions[id];
        properties.flag("mandatory", region.mandatory);
        properties.text("tags", region.tags.join(","));
        if let Some(prefab) = region.prefab() {
            properties.text("prefab", &prefab.name);
            properties.flag("flipped", prefab.flipped);
            properties.whole("turns", prefab.turns.into());
            properties.whole("origin_x", prefab.origin.0);
            properties.whole("origin_y", prefab.origin.1);
        }
        let index = self.map.entities().len() + id.index();
        properties.added_to(self.rectangle(index, &rooms.name(id), "room", region.bounds))
    }

    pub(super) fn cells(&self, index: usize, (bounds, tile): (Bounds, TileId)) -> Value {
        let tile = &self.map.tiles[tile];
        TypedProperties::of_tile(tile).added_to(self.rectangle(index, "", &tile.name, bounds))
    }
}
