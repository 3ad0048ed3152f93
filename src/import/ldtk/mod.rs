//! The levels of an LDtk project.

mod entities;
mod model;

use std::{collections::BTreeMap, path::Path};

use self::model::{LdtkLayer, LdtkLevel, ProjectFile, TileFile, TilesetDefinition, WorldFile};
use super::{
    NamedLevel,
    character::{body_in, moves_in},
    feature::{Feature, SLOPE},
    level_json::TileRecord,
    limits::{Budget, grid},
    model::{EMPTY, Maker, MapLayer, Numbering, Source, SourceMap, distinguish},
    projection::Projection,
    scenery::{Image, Stamp, TileCutout},
    side_files::{SideFiles, beside},
    vocabulary::{LADDER, LIQUID, SOLID, name_collides},
    world::Place,
};
use crate::{
    art::ldtk::{IntGridValue, LayerType},
    grid::{GridKind, Layer},
    level::Tile,
    params::{Glyph, words::snake},
};

/// How the `iid` of a project that we export ends. The editor's are random.
pub const OUR_IID_END: &str = "-8000-000000000000";

/// A kind of cell: an IntGrid's value or a tileset's tile, each with the uid of its definition.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Value(i32, i32),
    Tile(i32, u32),
}

struct Reader<'a> {
    path: &'a Path,
    is_ours: bool,
    values: BTreeMap<(i32, i32), &'a IntGridValue>,
    tilesets: BTreeMap<i32, &'a TilesetDefinition>,
    /// The first name that the designer has given to each tile.
    tags: BTreeMap<(i32, u32), &'a str>,
    budget: Budget,
}

pub fn read(text: &str, files: &mut SideFiles) -> Result<Vec<NamedLevel>, String> {
    let ProjectFile { iid, defs, levels, worlds, world_layout } = parse(text)?;
    let values = defs.layers.iter().flat_map(|layer| {
        layer.int_grid_values.iter().map(|value| ((layer.uid, value.value), value))
    });
    let tags = defs.tilesets.iter().flat_map(|tileset| {
        let tags = tileset.enum_tags.iter().rev();
        tags.flat_map(|tag| tag.tile_ids.iter().map(|&id| ((tileset.uid, id), &*tag.enum_value_id)))
    });
    let mut reader = Reader {
        path: files.map,
        is_ours: iid.ends_with(OUR_IID_END),
        values: values.collect(),
        tilesets: defs.tilesets.iter().map(|it| (it.uid, it)).collect(),
        tags: tags.collect(),
        budget: Budget::of_cells("the layers of the project"),
    };
    let has_worlds = worlds.len() > 1;
    let own = WorldFile { identifier: String::new(), world_layout, levels };
    let mut levels = Vec::new();
    for (index, world) in [own].into_iter().chain(worlds).enumerate() {
        let prefix = if has_worlds && index > 0 {
            format!("{:.200}/", world.identifier)
        } else {
            String::new()
        };
        // The editor puts the levels of any other layout in a line, where they do not touch.
        let has_places = matches!(world.world_layout.as_deref(), Some("Free" | "GridVania"));
        for level in world.levels {
            let map = match level.external_rel_path.as_ref() {
                Some(name) if level.layer_instances.is_none() => files
                    .read(reader.path, name, |text| parse(text))
                    .and_then(|it| reader.level(&it)),
                _ => reader.level(&level),
            };
            let place =
                Place { sheet: (index, level.world_depth), corner: [level.world_x, level.world_y] };
            let placed = |map| SourceMap { place: has_places.then_some(place), ..map };
            levels.push((prefix.clone() + &level.identifier, map.map(placed)));
        }
    }
    distinguish(levels.iter_mut().map(|level| &mut level.0));
    if levels.is_empty() { Err("it has no levels".into()) } else { Ok(levels) }
}

pub fn parse<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| cause.to_string())
}

impl Reader<'_> {
    fn level(&mut self, level: &LdtkLevel) -> Result<SourceMap, String> {
        let layers = Vec::from_iter(level.layer_instances.iter().flatten().rev());
        // The IntGrids are what a game collides with, so the finest of them is the level's grid.
        let rank = |it: &&&LdtkLayer| (it.kind != LayerType::IntGrid, it.cell_size);
        let side = layers.iter().min_by_key(rank).ok_or("it has no layers")?.cell_size.get();
        let [width, height] =
            [level.px_wid, level.px_hei].map(|it| it.div_ceil(side.into()).into());
        let grid = grid(GridKind::Square, width, height)?;
        // A level counts even if it is blank, since it may be read as one.
        self.budget.spend(grid.area() / 64)?;
        let projection = Projection::of_rectangles(grid, [side.into(); 2]);
        let mut map =
            SourceMap::new(if self.is_ours { Maker::Us } else { Maker::Editor }, projection);
        let iids = layers.iter().flat_map(|it| &it.entity_instances).map(|it| it.iid.as_str());
        let indices = BTreeMap::from_iter(iids.zip(0..));
        let (mut numbering, mut images) = (Numbering::default(), BTreeMap::new());
        for layer in layers {
            self.draw(layer, &mut images, &mut map);
            let cells = self.cells(layer, &projection, &mut numbering);
            let cells = cells.map_err(|cause| format!("layer `{}`: {cause}", layer.name))?;
            for entity in &layer.entity_instances {
                let object = entities::object(entity, layer, &projection, &indices, self.is_ours);
                map.objects.push_mut(object).layer = map.layers.len();
            }
            if cells.is_some() || !layer.entity_instances.is_empty() {
                let holds_values = layer.kind == LayerType::IntGrid;
                let is_visible = layer.visible != Some(false);
                let named = MapLayer::named(&layer.name);
                map.layers.push(MapLayer { is_visible, cells, holds_values, ..named });
            } else {
                map.other_names.push(layer.name.clone());
            }
        }
        let fields = entities::values(&level.field_instances);
        let own_tiles = fields.get("tiles").filter(|_| self.is_ours);
        let own_tiles: Vec<TileRecord> = own_tiles
            .map_or(Ok(Vec::new()), |it| parse(&it.to_string()))
            .map_err(|cause| format!("its field `tiles`: {cause}"))?;
        numbering.finish(&mut map, |kind| match kind {
            Kind::Value(layer, value) => self.value_source(layer, value, &own_tiles),
            Kind::Tile(tileset, number) => self.tile_source(tileset, number, images.get(&tileset)),
        })?;
        map.tell_layers_apart();
        let warning = (self.is_ours && own_tiles.is_empty()).then(|| {
            "it has no field `tiles`, so only their names say which tiles are solid, and its moves are \
             not known; export it again, or check `mapping`".into()
        });
        Ok(SourceMap {
            moves: moves_in(&fields),
            body: body_in(&fields),
            warnings: Vec::from_iter(warning),
            ..map
        })
    }

    /// A layer's values or painted tiles on the level's grid, unless it has none. Tiles that rules
    /// place only follow from the values, and so do all the tiles of our own exports.
    fn cells(
        &mut self,
        layer: &LdtkLayer,
        projection: &Projection,
        numbering: &mut Numbering<Kind>,
    ) -> Result<Option<Layer<u16>>, String> {
        let (columns, rows) = (usize::from(layer.columns), usize::from(layer.rows));
        let (side, mut kinds) = (f64::from(layer.cell_size.get()), BTreeMap::new());
        let index_at = |[x, y]: [f64; 2]| {
            let (x, y) = ((x / side).floor(), (y / side).floor());
            let is_inside = (0.0..columns as f64).contains(&x) && (0.0..rows as f64).contains(&y);
            is_inside.then(|| y as usize * columns + x as usize)
        };
        let values = &layer.int_grid_csv;
        if layer.kind == LayerType::IntGrid && values.len() != columns * rows {
            return Err(format!(
                "its `intGridCsv` does not hold the {} cells of its size",
                columns * rows
            ));
        }
        if let Some(tileset) = layer.tileset.filter(|_| !self.is_ours) {
            let placed = |it: &TileFile| Some((index_at(it.px)?, Kind::Tile(tileset, it.number)));
            kinds.extend(layer.grid_tiles.iter().filter_map(placed));
        }
        if kinds.is_empty() && values.iter().all(|&value| value == 0) {
            return Ok(None);
        }
        self.budget.spend(projection.grid.area())?;
        let mut cells = Layer::zeroed(projection.grid);
        for cell in projection.grid.cells() {
            let [x, y] = projection.centre(cell);
            let kind = index_at([x - layer.offset_x, y - layer.offset_y]).and_then(|index| {
                let value = values.get(index).filter(|&&value| value != 0);
                value.map(|&it| Kind::Value(layer.layer_def_uid, it)).or(kinds.get(&index).copied())
            });
            cells[cell] = kind.map_or(Ok(EMPTY), |kind| numbering.number(kind))?;
        }
        Ok(Some(cells))
    }

    /// Adds a layer's tiles to the scenery. `images` has the index of each tileset's image there.
    fn draw(&self, layer: &LdtkLayer, images: &mut BTreeMap<i32, usize>, map: &mut SourceMap) {
        let tileset = layer.tileset.and_then(|uid| self.tilesets.get(&uid));
        let Some((tileset, name)) = tileset.and_then(|it| Some((it, it.rel_path.as_ref()?))) else {
            return;
        };
        let image = *images.entry(tileset.uid).or_insert_with(|| {
            map.scenery.add_image(Image {
                path: beside(self.path, &format!("{name:.4096}")),
                tile_size: Some((tileset.tile_grid_size, tileset.tile_grid_size)),
                margin: tileset.padding,
                spacing: tileset.spacing,
                columns: tileset.columns,
                clear: None,
            })
        });
        let tiles = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        for tile in tiles.filter(|_| layer.visible != Some(false)) {
            map.scenery.add(Stamp {
                cutout: TileCutout { image, number: tile.number },
                corner: [tile.px[0] + layer.offset_x, tile.px[1] + layer.offset_y],
                size: [tileset.tile_grid_size.into(); 2],
                flips: [false, tile.flips & 1 != 0, tile.flips & 2 != 0],
                opacity: layer.opacity.unwrap_or(1.0) * tile.opacity.unwrap_or(1.0),
            });
        }
    }

    fn value_source(&self, layer: i32, value: i32, own_tiles: &[TileRecord]) -> Source {
        if let Some(tile) = usize::try_from(value).ok().and_then(|it| own_tiles.get(it - 1)) {
            return Source::of_tile(tile.0.clone());
        }
        let defined = self.values.get(&(layer, value));
        let name = defined.and_then(|it| it.identifier.as_ref());
        let name = name.map_or_else(|| format!("value {value}"), |name| format!("{name:.200}"));
        // Water and lava bar the way as a wall does, but should not look like one.
        let liquid = defined.filter(|_| LIQUID.occurs_in(&name)).map(|value| Tile {
            name: snake(&name),
            glyph: Glyph('~'),
            colour: value.color.parse().unwrap_or_default(),
            walkable: false,
            ..Tile::default()
        });
        let (collides, is_ladder) = (name_collides(&name), LADDER.occurs_in(&name));
        let (feature, is_called_slope) = (Feature::named(&name), SLOPE.occurs_in(&name));
        Source {
            collides,
            is_ladder,
            feature,
            is_called_slope,
            tile: liquid,
            ..Source::named(name)
        }
    }

    fn tile_source(&self, uid: i32, number: u32, image: Option<&usize>) -> Source {
        let tileset = format!("{:.200}", self.tilesets.get(&uid).map_or("", |it| &it.identifier));
        let tag = format!("{:.200}", self.tags.get(&(uid, number)).unwrap_or(&""));
        let collides = name_collides(&tag).or(SOLID.occurs_in(&tag).then_some(true));
        Source {
            name: format!("{tileset}:{number}"),
            numbered: Some((tileset, number)),
            looks_solid: collides == Some(true),
            collides,
            is_ladder: LADDER.occurs_in(&tag),
            feature: Feature::named(&tag),
            is_called_slope: SLOPE.occurs_in(&tag),
            cutout: image.map(|&image| TileCutout { image, number }),
            ..Source::default()
        }
    }
}
