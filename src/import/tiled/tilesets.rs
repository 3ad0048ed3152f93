//! The tilesets of a map: what they say of each tile, and where its picture is.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    model::{Keyed, ObjectFile, PropertyFile, TilesetFile},
    notation, properties,
};
use crate::{
    import::{
        feature::{Feature, SLOPE},
        ledge::Ledge,
        model::{Source, distinguish},
        projection::Pixel,
        scenery::{Image, Scenery, TileCutout},
        side_files::{SideFiles, beside},
        vocabulary::{LADDER, name_collides, properties_climb, properties_collide},
    },
    level::{Slope, Tile},
    params::{Properties, Property},
};

/// The bits of a tile's global id that are its number. The others say how it is flipped.
pub const GID_BITS: u32 = 0x0fff_ffff;
const MOST_TILESETS: usize = 256;
/// How far a point that is drawn by hand may miss a corner of its tile, as a share of the side.
const NEAR_CORNER: f64 = 0.125;

/// Whether a global id swaps x and y, and then whether it mirrors across and down.
pub fn flips(gid: u32) -> [bool; 3] {
    [29, 31, 30].map(|bit| gid >> bit & 1 == 1)
}

pub struct Tileset {
    pub file: TilesetFile,
    /// Its name, which no other tileset of the map has.
    name: String,
    /// Its own file, unless it is embedded.
    path: Option<PathBuf>,
    image: Option<usize>,
    /// The tiles that it describes, each with its own image if it has one.
    tiles: BTreeMap<u32, (ObjectFile, Option<usize>)>,
}

/// A tile, as the index of its tileset and its number there.
#[derive(Clone, Copy)]
pub struct TileRef(pub usize, pub u32);

pub struct Tilesets {
    /// The map's own come first, and then those that only templates name.
    all: Vec<Tileset>,
    /// The index of each of the map's own, by its first global id.
    by_first_gid: BTreeMap<u32, usize>,
}

impl Tileset {
    fn read(
        entry: TilesetFile,
        owner: &Path,
        files: &mut SideFiles,
        scenery: &mut Scenery,
    ) -> Result<Self, String> {
        let path = (!entry.source.is_empty()).then(|| beside(owner, &entry.source));
        let mut file = match path {
            Some(_) => files.read(owner, &entry.source, notation::parse)?,
            None => entry,
        };
        let home = path.as_deref().unwrap_or(owner);
        let mut add = |name: &str, image: Image| {
            (!name.is_empty())
                .then(|| scenery.add_image(Image { path: beside(home, name), ..image }))
        };
        let sheet = Image {
            tile_size: Some((file.tilewidth as u16, file.tileheight as u16)),
            margin: file.margin as u16,
            spacing: file.spacing as u16,
            columns: file.columns as u16,
            clear: file.transparentcolor.as_str().and_then(|colour| colour.parse().ok()),
            ..Image::default()
        };
        let (image, mut tiles) = (add(&file.image, sheet), BTreeMap::new());
        for tile in std::mem::take(&mut file.tiles) {
            let image = add(&tile.image, Image::default());
            tiles.entry(tile.id).or_insert((tile, image));
        }
        for (number, old) in std::mem::take(&mut file.tileproperties) {
            let properties = old.into_iter().flat_map(|it| PropertyFile::from_entry(it.0, it.1));
            tiles.entry(number).or_default().0.properties.extend(properties);
        }
        Ok(Self { name: format!("{:.200}", file.name), path, image, tiles, file })
    }
}

impl Tilesets {
    pub fn read(
        entries: Vec<TilesetFile>,
        files: &mut SideFiles,
        scenery: &mut Scenery,
    ) -> Result<Self, String> {
        if entries.len() > MOST_TILESETS {
            return Err(format!("it has more than {MOST_TILESETS} tilesets"));
        }
        let by_first_gid = entries.iter().enumerate().map(|(at, it)| (it.firstgid, at)).collect();
        let read = entries.into_iter().map(|entry| Tileset::read(entry, files.map, files, scenery));
        let mut all = read.collect::<Result<Vec<_>, _>>()?;
        distinguish(all.iter_mut().map(|tileset| &mut tileset.name));
        Ok(Self { all, by_first_gid })
    }

    pub fn has(&self, name: &str) -> bool {
        self.all.iter().any(|tileset| tileset.name == name)
    }

    pub fn tile(&self, gid: u32) -> Option<TileRef> {
        let number = Some(gid & GID_BITS).filter(|&number| number > 0)?;
        let (first, &index) = self.by_first_gid.range(..=number).next_back()?;
        Some(TileRef(index, number - first))
    }

    /// The tile that a template means by `gid`, which counts in the template's own tileset.
    pub fn tile_of_template(
        &mut self,
        (entry, gid): (TilesetFile, u32),
        template: &Path,
        files: &mut SideFiles,
        scenery: &mut Scenery,
    ) -> Option<TileRef> {
        let number = (gid & GID_BITS).checked_sub(entry.firstgid)?;
        let real = files.source.real(&beside(template, &entry.source))?;
        let is_it =
            |it: &Tileset| it.path.iter().flat_map(|it| files.source.real(it)).any(|it| it == real);
        let index = self.all.iter().position(is_it).unwrap_or(self.all.len());
        if index == self.all.len() && index < 2 * MOST_TILESETS {
            self.all.push(Tileset::read(entry, template, files, scenery).ok()?);
        }
        (index < self.all.len()).then_some(TileRef(index, number))
    }

    pub fn file(&self, tile: TileRef) -> &TilesetFile {
        &self.all[tile.0].file
    }

    pub fn description(&self, tile: TileRef) -> Option<&ObjectFile> {
        self.all[tile.0].tiles.get(&tile.1).map(|it| &it.0)
    }

    pub fn name(&self, tile: TileRef) -> String {
        format!("{}:{}", self.all[tile.0].name, tile.1)
    }

    /// A tile's picture, and that picture's size.
    pub fn picture(&self, TileRef(index, number): TileRef) -> Option<(TileCutout, Pixel)> {
        let tileset = &self.all[index];
        let usual = [tileset.file.tilewidth, tileset.file.tileheight];
        match tileset.tiles.get(&number) {
            Some((own, Some(image))) => {
                let size = Some([own.imagewidth, own.imageheight]).filter(|size| size[0] > 0.0);
                Some((TileCutout { image: *image, number: 0 }, size.unwrap_or(usual)))
            }
            _ => Some((TileCutout { image: tileset.image?, number }, usual)),
        }
    }

    /// The slope of a tile whose only collision shape is the half of it under a diagonal.
    pub fn drawn_slope(&self, gid: u32) -> Option<Slope> {
        let tile = self.tile(gid)?;
        let [shape] = &self.description(tile)?.objectgroup.as_ref()?.objects[..] else {
            return None;
        };
        let (points, size) =
            (shape.polygon.as_ref().filter(|it| it.len() <= 4)?, self.picture(tile)?.1);
        let mut has_corner = [[false; 2]; 2];
        for point in points {
            let end = |share: f64| (0..2).find(|&end| (share - end as f64).abs() <= NEAR_CORNER);
            has_corner[end((shape.y + point.y) / size[1])?][end((shape.x + point.x) / size[0])?] =
                true;
        }
        match has_corner {
            [[false, true], [true, true]] => Some(Slope::Right),
            [[true, false], [true, true]] => Some(Slope::Left),
            _ => None,
        }
    }

    pub fn source(&self, gid: u32) -> Source {
        let Some(tile) = self.tile(gid) else { return Source::named(format!("tile {gid}")) };
        let (tileset, plain) = (&self.all[tile.0], ObjectFile::default());
        let described = self.description(tile).unwrap_or(&plain);
        let cutout = self.picture(tile).map(|it| it.0);
        let mut source = Source { cutout, ..described_source(described, self.name(tile)) };
        source.feature = source.feature.or(self.drawn_slope(gid).map(Feature::Slope));
        if !described.type_or_class().is_empty() {
            return source;
        }
        Source { numbered: Some((tileset.name.clone(), tile.1)), gid: Some(gid), ..source }
    }
}

impl ObjectFile {
    /// Whether a tile has a collision shape. A mere point is none.
    pub fn has_shapes(&self) -> bool {
        let is_shape =
            |it: &Self| it.size() != [0.0; 2] || it.polygon.is_some() || it.polyline.is_some();
        self.objectgroup.iter().flat_map(|group| &group.objects).any(is_shape)
    }
}

/// The kind of cell that a tile or an object describes. `unnamed` is its name if it has no class.
pub fn described_source(described: &ObjectFile, unnamed: String) -> Source {
    let (mut properties, class) =
        (properties::values(&described.properties), described.type_or_class());
    let source = Source {
        collides: properties_collide(&properties).or(name_collides(class)),
        has_shapes: described.has_shapes(),
        ledge: Ledge::of(class, &properties),
        is_ladder: LADDER.occurs_in(class) || properties_climb(&properties),
        feature: Feature::of(class, &properties),
        is_called_slope: SLOPE.occurs_in(class),
        ..match class {
            "" => Source { name: unnamed, ..Source::default() },
            name => Source::named(name),
        }
    };
    let [platform, liquid] = ["platform", "liquid"].map(|name| {
        take_if(&mut properties, name, |it| (*it == Property::Flag(true)).then_some(())).is_some()
    });
    let slope = take_if(&mut properties, "slope", |it| Slope::named(&it.to_string()));
    let is_height = |cells: &f64| *cells > 0.0 && *cells <= Tile::HIGHEST_SPRING.into();
    let spring = take_if(&mut properties, "spring", |it| it.as_number().filter(is_height));
    let mut flag = |name: &str| properties.remove(name).map(|value| value == Property::Flag(true));
    let (walkable, opaque, climbable) = (flag("walkable"), flag("opaque"), flag("climbable"));
    let deadly = flag("deadly").unwrap_or(false);
    let mut text = |name: &str| serde_json::to_value(properties.remove(name)).ok();
    let (glyph, colour, needs) = (text("glyph"), text("colour"), text("needs"));
    let mut number = |name: &str| serde_json::from_value(text(name)?).ok();
    let (step_damage, step_turns) = (number("step_damage"), number("step_turns"));
    let tile = || {
        Some(Tile {
            name: source.name.clone(),
            glyph: crate::params::Glyph(serde_json::from_value(glyph?).ok()?),
            colour: serde_json::from_value(colour?).ok()?,
            walkable: walkable?,
            opaque: opaque?,
            climbable: climbable?,
            needs: needs.and_then(|item| serde_json::from_value(item).ok()),
            deadly,
            platform,
            liquid,
            slope,
            spring: spring.unwrap_or(0.0) as f32,
            step_damage: step_damage.unwrap_or(0),
            step_turns: step_turns.unwrap_or(1),
            properties,
            ..Tile::default()
        })
    };
    let looks_solid = walkable
        .map_or(source.looks_solid || described.objectgroup.is_some(), |walkable| !walkable);
    Source { looks_solid, tile: tile(), ..source }
}

/// Takes a property out if it can be read. Any other of that name is the designer's own.
fn take_if<T>(
    properties: &mut Properties,
    name: &str,
    read: impl Fn(&Property) -> Option<T>,
) -> Option<T> {
    read(properties.get(name)?).inspect(|_| _ = properties.remove(name))
}
