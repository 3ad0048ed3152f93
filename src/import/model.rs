//! A map as its file has it, whatever the format.

use std::collections::BTreeMap;

use super::{
    feature::Feature,
    ledge::Ledge,
    limits::MOST_SOURCES,
    mechanism::MechanismFields,
    outline::Outline,
    projection::Projection,
    scenery::{Scenery, TileCutout},
    stance::Stance,
    world::{Place, Way},
};
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    level::{Body, EntityKind, Moves, Tile, TileId, TileSet},
    params::{Colour, Properties},
};

/// The index of the source of a cell that the file leaves blank.
pub const EMPTY: u16 = 0;

/// Where a map comes from, as far as that changes what can be guessed about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maker {
    /// Levelloom, which says exactly what everything is.
    Us,
    /// A map editor, with layers and objects.
    Editor,
    /// Text, CSV or a picture: one grid, and nothing else.
    Plain,
}

#[derive(Debug, PartialEq)]
pub struct SourceMap {
    pub(super) maker: Maker,
    pub projection: Projection,
    /// The kinds of cell. The first is `EMPTY`.
    pub sources: Vec<Source>,
    /// From the bottom up. Layers with nothing in them are left out.
    pub layers: Vec<MapLayer>,
    pub(super) objects: Vec<Object>,
    /// The file's other names, which may tell what kind of game it is for: those of its properties, and
    /// of the layers that are left out.
    pub(super) other_names: Vec<String>,
    /// The moves, if the file names them.
    pub moves: Option<Moves>,
    /// The body, if the file gives it.
    pub body: Option<Body>,
    pub scenery: Scenery,
    /// Whether the designer set no size, so that the grid reaches as far as the file's chunks happen to.
    pub(super) is_unbounded: bool,
    /// Warnings that the file may have been misread.
    pub(super) warnings: Vec<String>,
    /// Where it lies among the other levels of its file, unless the editor gives it no place.
    pub(super) place: Option<Place>,
    /// If it is a whole world, the name and the cells of each level.
    pub levels: Vec<(String, Bounds)>,
    /// The lines that the map was taken from, if it is only a part of a text.
    pub(super) lines: Option<(usize, usize)>,
}

impl SourceMap {
    pub(super) fn new(maker: Maker, projection: Projection) -> Self {
        let (layers, objects, moves, scenery, is_unbounded, warnings, lines) = Default::default();
        let sources = vec![Source::empty()];
        Self {
            maker,
            projection,
            sources,
            layers,
            objects,
            other_names: Vec::new(),
            moves,
            body: None,
            scenery,
            is_unbounded,
            warnings,
            place: None,
            levels: Vec::new(),
            lines,
        }
    }

    /// A map of one layer, from a key for each cell that is not blank. Each distinct key becomes one
    /// source, made by `describe`.
    pub(super) fn from_keys<K: Ord + Copy>(
        maker: Maker,
        keys: &Layer<Option<K>>,
        describe: impl FnMut(K) -> Source,
    ) -> Result<Self, String> {
        let (mut numbering, mut cells) = (Numbering::default(), Layer::zeroed(keys.grid()));
        for (number, key) in cells.values_mut().iter_mut().zip(keys.values()) {
            *number = key.map_or(Ok(EMPTY), |key| numbering.number(key))?;
        }
        let mut map = Self::new(maker, Projection::of_cells(keys.grid()));
        map.layers.push(MapLayer { cells: Some(cells), ..MapLayer::named("cells") });
        numbering.finish(&mut map, describe)?;
        Ok(map)
    }

    pub fn grid(&self) -> Grid {
        self.projection.grid
    }

    /// Whether it is one grid with no objects, so that its layers need no roles.
    pub fn is_plain(&self) -> bool {
        self.maker == Maker::Plain
    }

    /// Numbers the layers that share a name, since a role is given by name.
    pub(super) fn tell_layers_apart(&mut self) {
        distinguish(self.layers.iter_mut().map(|layer| &mut layer.name));
    }
}

/// Adds ` (2)`, ` (3)` and so on to each name that has come before.
pub fn distinguish<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut counts = BTreeMap::<String, usize>::new();
    for name in names {
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            *name = format!("{name} ({count})");
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct MapLayer {
    /// Its name, after those of its groups and a slash.
    pub name: String,
    pub is_visible: bool,
    /// Whether its class or a property says that it blocks the way, or that it does not.
    pub(super) collides: Option<bool>,
    /// For each cell, an index into the sources. A layer of objects has none.
    pub(super) cells: Option<Layer<u16>>,
    /// The indices of the sources in `cells`, each with how many cells have it. [`EMPTY`] is left out.
    pub(super) counts: Vec<(u16, usize)>,
    /// How many whole cells to the right and down it is drawn.
    pub(super) shift: (i32, i32),
    /// Whether its cells are values with a meaning to the game, as in LDtk's IntGrid, and not pictures.
    pub(super) holds_values: bool,
}

impl MapLayer {
    pub(super) fn named(name: impl Into<String>) -> Self {
        let (collides, cells, counts, shift, holds_values) = Default::default();
        Self { name: name.into(), is_visible: true, collides, cells, counts, shift, holds_values }
    }

    /// Works out [`Self::counts`].
    pub(super) fn count(&mut self) {
        let mut counts = BTreeMap::new();
        let numbers = self.cells.iter().flat_map(Layer::values);
        numbers.filter(|&&it| it != EMPTY).for_each(|&it| *counts.entry(it).or_default() += 1);
        self.counts = counts.into_iter().collect();
    }

    /// Its name without those of its groups.
    pub fn own_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn holds_objects(&self) -> bool {
        self.cells.is_none()
    }

    /// The cells that are not blank, each with its source.
    pub(super) fn painted(&self) -> impl Iterator<Item = (Cell, u16)> {
        let all = self.cells.iter().flat_map(|it| it.grid().cells().zip(it.values()));
        all.filter_map(|(cell, &source)| (source != EMPTY).then_some((cell, source)))
    }

    /// The same, at the cells that the editor draws them on.
    pub(super) fn drawn(&self) -> impl Iterator<Item = (Cell, u16)> {
        let moved = self.painted().map(|(cell, it)| (cell.shifted(self.shift.0, self.shift.1), it));
        moved.filter(|(cell, _)| self.cells.as_ref().is_some_and(|it| it.grid().contains(*cell)))
    }
}

/// A kind of cell in an imported map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub name: String,
    /// For a tile that has no class, its tileset's name and its number there.
    pub(super) numbered: Option<(String, u32)>,
    /// For a Tiled tile that has no class, its number in the whole map.
    pub gid: Option<u32>,
    /// Whether it is taken for wall where the layers have no roles.
    pub(super) looks_solid: bool,
    /// Whether a property says that it blocks the way, or that it does not.
    pub(super) collides: Option<bool>,
    pub(super) has_shapes: bool,
    /// The cells that it blocks if it is solid, counted from its own, if its picture is not just that cell.
    pub(super) footprint: Option<Bounds>,
    pub(super) ledge: Option<Ledge>,
    pub(super) is_ladder: bool,
    /// What its name, its properties or its shape suggest that it is in a side view.
    pub(super) feature: Option<Feature>,
    pub(super) is_called_slope: bool,
    /// Whether it is painted with x and y swapped, and then whether it is mirrored across and down. This is
    /// known only of a slope and of a tile that overhangs its cell.
    pub(super) flips: [bool; 3],
    pub(super) colour: Option<Colour>,
    /// The tile that it is, if the file says enough to make one.
    pub tile: Option<Tile>,
    /// The entity that it stands for, as `@` does in a text.
    pub(super) entity: Option<EntityKind>,
    pub cutout: Option<TileCutout>,
}

impl Source {
    pub(super) fn named(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { looks_solid: sounds_solid(&name), name, ..Self::default() }
    }

    pub(super) fn of_tile(tile: Tile) -> Self {
        let (name, looks_solid) = (tile.name.clone(), !tile.walkable);
        Self { name, looks_solid, collides: Some(looks_solid), tile: Some(tile), ..Self::default() }
    }

    fn empty() -> Self {
        Self::named("empty")
    }

    pub fn is_empty(&self) -> bool {
        self.name == Self::empty().name && self.looks_solid && self.tile.is_none()
    }

    /// Its name, without that of its tileset.
    pub fn short_name(&self) -> &str {
        self.numbered.as_ref().map_or(&self.name, |(tileset, _)| &self.name[tileset.len() + 1..])
    }

    /// Its name, unless that is only a number in a tileset.
    pub(super) fn class(&self) -> Option<&str> {
        self.numbered.is_none().then_some(&self.name)
    }

    /// Whether the file says outright that it blocks the way.
    pub(super) fn has_collision(&self) -> bool {
        self.collides.unwrap_or(self.has_shapes)
    }

    /// Whether only its name suggests that it blocks the way.
    pub(super) fn is_solid_by_name(&self) -> bool {
        self.collides.is_none() && !self.has_shapes && self.class().is_some_and(sounds_solid)
    }

    /// The project's tile of the same name, glyph, number or colour.
    pub(super) fn match_in(&self, tiles: &TileSet) -> Option<TileId> {
        let index_of = |matches: &dyn Fn(&Tile) -> bool| tiles.all().iter().position(matches);
        let found = (index_of(&|tile| tile.name.eq_ignore_ascii_case(&self.name)))
            .or_else(|| index_of(&|tile| self.name.parse() == Ok(tile.glyph.0)))
            .or_else(|| self.name.parse().ok().filter(|&number| number < tiles.all().len()))
            .or_else(|| index_of(&|tile| Some(tile.colour) == self.colour));
        found.map(|id| TileId(id as u8))
    }
}

/// Saved projects depend on this list, so it never changes.
fn sounds_solid(name: &str) -> bool {
    let words = ["empty", "wall", "rock", "solid", "block", "water", "void", "-1"];
    words.iter().any(|word| name.to_lowercase().contains(word)) || ["X", "x", "█"].contains(&name)
}

/// Numbers the distinct keys of a map's cells while its layers are read.
pub struct Numbering<K>(BTreeMap<K, u16>);

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Copy> Numbering<K> {
    pub fn number(&mut self, key: K) -> Result<u16, String> {
        let next = u16::try_from(self.0.len() + 1).map_err(|_| too_many_sources())?;
        Ok(*self.0.entry(key).or_insert(next))
    }

    /// Gives the map a source for each key, in the order of the keys, and renumbers its layers to
    /// match.
    pub fn finish(
        self,
        map: &mut SourceMap,
        describe: impl FnMut(K) -> Source,
    ) -> Result<(), String> {
        let mut sorted = vec![EMPTY; self.0.len() + 1];
        for (rank, &number) in (1..=u16::MAX).zip(self.0.values()) {
            sorted[usize::from(number)] = rank;
        }
        for layer in &mut map.layers {
            let numbers = layer.cells.iter_mut().flat_map(Layer::values_mut);
            numbers.for_each(|number| *number = sorted[usize::from(*number)]);
            layer.count();
            if layer.counts.len() > MOST_SOURCES {
                return Err(too_many_sources());
            }
        }
        map.sources.extend(self.0.into_keys().map(describe));
        Ok(())
    }
}

fn too_many_sources() -> String {
    format!("it has more than {MOST_SOURCES} kinds of cell")
}

/// Something that is placed on the map, and not painted in a layer's cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// How a message names it, such as "object 12".
    pub title: String,
    /// What its file calls it in a reference.
    pub id: String,
    /// The index of its layer.
    pub layer: usize,
    /// The name by which a [`Reading`](super::Reading) says what it and its like are.
    pub label: String,
    pub name: Option<String>,
    /// The kind that it names itself, which it is unless the reading says otherwise.
    pub kind: Option<EntityKind>,
    /// Its cell, which may be beyond the edge.
    pub cell: Cell,
    /// Whether it is a point on the top edge of its cell, as one is that stands on the ground there.
    pub is_on_top_edge: bool,
    pub outline: Outline,
    /// Whether a property says that it blocks the way, or that it does not.
    pub collides: Option<bool>,
    pub shows_tile: bool,
    /// Whether that tile has collision shapes.
    pub has_shapes: bool,
    pub ledge: Option<Ledge>,
    pub properties: Properties,
    /// The properties that refer to other objects, each with that object's index.
    pub references: Vec<(String, usize)>,
    /// The same for objects of other levels, each with that object's id.
    pub outside_references: Vec<(String, String)>,
    /// In a whole world, where it leads, and the cell of its own level that is (0, 0) of the whole.
    pub way: Option<Way>,
    pub origin: Option<Cell>,
    /// A mechanism's own fields, if the file has them apart from the properties.
    pub mechanism: Option<MechanismFields>,
    /// Its cells, its facing and its container, if the file gives those apart from its properties.
    pub stance: Option<Stance>,
}

impl Object {
    /// Whether it is drawn as a shape, and does not name a kind of entity.
    pub fn is_mere_shape(&self) -> bool {
        self.kind.is_none() && !self.outline.points().is_empty()
    }
}
