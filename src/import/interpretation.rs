//! A map together with what a project says about it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Imported,
    feature::Feature,
    model::{EMPTY, MapLayer, Object, Source, SourceMap},
    reading::{LayerUse, Mapped, Reading, Use},
    view::View,
    vocabulary::WALKWAY,
};
use crate::{
    grid::Touch,
    level::{Map, Slope, Tile, TileId, TileSet},
};

/// How firmly a layer holds a cell against the layers above it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Hold {
    /// The cell is blank, or a collision layer marks it as open.
    Blank,
    Open,
    Liquid,
    /// A ladder or a platform.
    Foothold,
    /// A deadly tile of a side view, where no floor can be laid over it.
    Deadly,
    /// Solid by its name or by the mapping, as water is. A bridge may be laid over it.
    Guessed,
    Collision,
}

/// What a source makes of a cell.
#[derive(Clone, Copy)]
pub struct CellEffect {
    pub tile: TileId,
    pub hold: Hold,
    /// Whether it replaces a [`Hold::Guessed`] that is under it.
    pub bridges: bool,
}

pub struct Interpretation<'a> {
    pub map: &'a SourceMap,
    pub reading: &'a Reading,
    pub mapping: &'a [Mapped],
    pub tiles: &'a TileSet,
    /// How a player moves, if the map is a whole level. A prefab or a sample has no fences or ledges.
    pub(super) movement: Option<(View, Touch)>,
    /// For each layer, the role that the reading gives it.
    pub(super) listed_roles: Vec<Option<LayerUse>>,
    /// For each source, the tile that the mapping gives it.
    mapped: Vec<Option<TileId>>,
    uses: BTreeMap<&'a str, Use>,
}

impl Imported {
    pub fn interpret<'a>(
        &'a self,
        reading: &'a Reading,
        mapping: &'a [Mapped],
        tiles: &'a TileSet,
    ) -> Result<Interpretation<'a>, String> {
        let map = self.map(reading)?;
        // The lists are reversed so that the first entry for a name counts.
        let roles = BTreeMap::from_iter(reading.layers.iter().rev().map(|it| (&it.layer, it.role)));
        let targets = BTreeMap::from_iter(mapping.iter().rev().map(|it| (&*it.source, &it.tile)));
        let mapped = |source: &Source| tiles.with_name(targets.get(&*source.name)?);
        Ok(Interpretation {
            listed_roles: map.layers.iter().map(|it| roles.get(&it.name).copied()).collect(),
            mapped: map.sources.iter().map(mapped).collect(),
            uses: reading.objects.iter().rev().map(|it| (&*it.label, it.becomes)).collect(),
            movement: None,
            map,
            reading,
            mapping,
            tiles,
        })
    }
}

impl Interpretation<'_> {
    /// Reads the map as the whole of this level.
    pub fn for_level(self, level: &Map) -> Self {
        Self { movement: Some((View::of(&level.moves), level.touch())), ..self }
    }

    pub fn has_roles(&self) -> bool {
        !self.reading.layers.is_empty()
    }

    /// The role of the layer with this index.
    pub fn role(&self, layer: usize) -> LayerUse {
        self.decided_role(layer).unwrap_or(LayerUse::Ignored)
    }

    /// The same, unless it is a layer of tiles that the reading's list leaves out.
    pub fn decided_role(&self, layer: usize) -> Option<LayerUse> {
        self.listed_roles[layer].or(match self.map.layers[layer].holds_objects() {
            true => Some(LayerUse::Objects),
            false if self.has_roles() => None,
            false => Some(LayerUse::Ground),
        })
    }

    pub fn source(&self, index: u16) -> &Source {
        &self.map.sources[usize::from(index)]
    }

    pub fn is_mapped(&self, source: u16) -> bool {
        self.mapped[usize::from(source)].is_some()
    }

    /// The layers that make the ground, from the bottom up, each with its role.
    pub(super) fn ground_layers(&self) -> impl Iterator<Item = (&MapLayer, LayerUse)> {
        let all = self.map.layers.iter().enumerate().map(|(index, it)| (it, self.role(index)));
        all.filter(|(_, role)| !matches!(role, LayerUse::Ignored | LayerUse::Objects))
    }

    /// The tile that can be climbed, or floor if the project has none.
    fn ladder(&self) -> TileId {
        let named = self.tiles.with_name(&Tile::ladder().name);
        named.or_else(|| self.tiles.find(|tile| tile.climbable)).unwrap_or(TileId::FLOOR)
    }

    /// A feature's tile. Among tiles that lack it, what can be stood on is wall and the rest is floor.
    fn tile_for(&self, feature: Feature) -> TileId {
        let tile = feature.tile();
        let stand_in = if tile.walkable && !tile.platform { TileId::FLOOR } else { TileId::WALL };
        self.tiles.with_name(&tile.name).unwrap_or(stand_in)
    }

    /// The tile that an object of this use lays, unless it lays none.
    pub(super) fn tile_of(&self, becomes: Use) -> Option<TileId> {
        match becomes {
            Use::Wall => Some(TileId::WALL),
            Use::Ladder | Use::LadderWithHatches => Some(self.ladder()),
            _ => becomes.feature().map(|feature| self.tile_for(feature)),
        }
    }

    /// How firmly a tile that a player can be in holds its cell.
    pub(super) fn hold_of(&self, tile: TileId) -> Hold {
        match &self.tiles[tile] {
            it if it.deadly && matches!(self.movement, Some((View::Side, _))) => Hold::Deadly,
            it if it.climbable || it.platform => Hold::Foothold,
            it if it.liquid => Hold::Liquid,
            _ => Hold::Open,
        }
    }

    /// A tile as it is when painted with these flips. A slope that comes to hang from a ceiling is wall.
    pub(super) fn flipped(&self, tile: TileId, [swaps, across, down]: [bool; 3]) -> TileId {
        let Some(slope) = self.tiles[tile].slope else { return tile };
        // These say where the slope's right angle is.
        let (is_right, is_low) = (slope == Slope::Right, true);
        let (is_right, is_low) = if swaps { (is_low, is_right) } else { (is_right, is_low) };
        match if is_right != across { Slope::Right } else { Slope::Left } {
            _ if is_low == down => TileId::WALL,
            turned if turned == slope => tile,
            turned => self.tiles.find(|it| it.slope == Some(turned)).unwrap_or(TileId::WALL),
        }
    }

    /// Whether anything is read as a ladder.
    pub fn has_ladders(&self) -> bool {
        let has_ladder_tiles = |(layer, role): (&MapLayer, LayerUse)| {
            role == LayerUse::Ladders || layer.counts.iter().any(|it| self.source(it.0).is_ladder)
        };
        self.uses.values().any(|it| matches!(it, Use::Ladder | Use::LadderWithHatches))
            || self.has_roles() && self.ground_layers().any(has_ladder_tiles)
    }

    /// What a source makes of a cell, in a layer of this role.
    pub(super) fn effect(&self, index: u16, role: LayerUse) -> CellEffect {
        let (source, mapped) = (self.source(index), self.mapped[usize::from(index)]);
        let collides = match role {
            _ if self.crossable(&source.ledge).is_some() => false,
            LayerUse::Collision => source.collides != Some(false),
            _ => source.has_collision(),
        };
        let tile = mapped.unwrap_or_else(|| self.guess(index, role, collides));
        let hold = match &self.tiles[tile] {
            it if !it.walkable && collides => Hold::Collision,
            it if !it.walkable => Hold::Guessed,
            _ if role == LayerUse::Collision && tile == TileId::FLOOR => Hold::Blank,
            _ => self.hold_of(tile),
        };
        let is_walkway = source.class().is_some_and(|class| WALKWAY.occurs_in(class))
            || mapped.is_some() && !source.is_solid_by_name();
        CellEffect { tile, hold, bridges: role != LayerUse::Collision && is_walkway }
    }

    fn guess(&self, index: u16, role: LayerUse, collides: bool) -> TileId {
        let (source, plain) =
            (self.source(index), |is_solid| if is_solid { TileId::WALL } else { TileId::FLOOR });
        let matched = source.match_in(self.tiles);
        if !self.has_roles() || index == EMPTY {
            return matched.unwrap_or(plain(source.looks_solid));
        }
        if role == LayerUse::Ladders || source.is_ladder {
            return self.ladder();
        }
        if let Some(feature) = role.lays().and_then(Use::feature) {
            return self.tile_for(feature.on(source));
        }
        let agrees = |&tile: &TileId| !(source.has_collision() && self.tiles.is_walkable(tile));
        matched.filter(agrees).unwrap_or(plain(collides || source.is_solid_by_name()))
    }

    /// What an object becomes, unless nothing says.
    pub(super) fn use_of(&self, object: &Object) -> Option<Use> {
        let is_shape = object.is_mere_shape();
        match self.role(object.layer) {
            LayerUse::Ignored => Some(Use::Nothing),
            LayerUse::Collision if is_shape && object.collides != Some(false) => {
                let listed = self.use_of_label(&object.label);
                listed.filter(|it| it.can_be_among_walls()).or(Some(Use::Wall))
            }
            role if is_shape && role.lays().is_some() => role.lays(),
            _ => self.use_of_label(&object.label).or(object.kind.map(Use::of_kind)),
        }
    }

    pub(super) fn use_of_label(&self, label: &str) -> Option<Use> {
        self.uses.get(label).copied()
    }

    /// The entity that a kind of cell stands for, as `@` does in a text. The mapping goes first.
    pub(super) fn mark(&self, index: u16, role: LayerUse) -> Option<Use> {
        let source = self.source(index);
        let mark = self.use_of_label(&source.name).or(source.entity.map(Use::of_kind));
        let may_be_one = role == LayerUse::Ground && index != EMPTY && !self.is_mapped(index);
        mark.filter(|it| it.role().is_some() && may_be_one)
    }

    /// The kinds of cell that make the ground, each with the tile that it becomes. One that is in a
    /// collision layer is given as it is there.
    pub fn kinds_of_cell(&self) -> Vec<(u16, TileId)> {
        let mut layers = Vec::from_iter(self.ground_layers());
        layers.sort_by_cached_key(|&(_, role)| role != LayerUse::Collision);
        let area = self.map.grid().area();
        let is_full = |layer: &MapLayer| layer.counts.iter().map(|it| it.1).sum::<usize>() == area;
        let blank = layers.iter().all(|it| !is_full(it.0)).then_some((EMPTY, LayerUse::Ground));
        let painted = layers.iter().flat_map(|(it, role)| it.counts.iter().map(|it| (it.0, *role)));
        let mut names = BTreeSet::new();
        let distinct =
            blank.into_iter().chain(painted).filter(|it| names.insert(&self.source(it.0).name));
        distinct
            .filter(|it| self.mark(it.0, it.1).is_none())
            .map(|(source, role)| (source, self.effect(source, role).tile))
            .collect()
    }

    /// The labels of the objects that are not simply their layer's walls, ladders or the like. Each comes with
    /// how many objects have it, and what they become unless nothing says.
    pub fn labels(&self) -> Vec<(&str, usize, Option<Use>)> {
        let mut labels = BTreeMap::<&str, (usize, Option<Use>)>::new();
        let mut add =
            |label, count, becomes| labels.entry(label).or_insert((0, becomes)).0 += count;
        for object in &self.map.objects {
            let (role, becomes) = (self.role(object.layer), self.use_of(object));
            let is_layers_own = matches!(
                (role, becomes),
                (LayerUse::Ignored, _) | (LayerUse::Collision, Some(Use::Wall))
            ) || becomes.is_some() && becomes == role.lays();
            if !is_layers_own {
                add(object.label.as_str(), 1, becomes);
            }
        }
        for (index, layer) in self.map.layers.iter().enumerate() {
            for &(source, count) in &layer.counts {
                if let Some((label, becomes)) = self.painted_object(index, source) {
                    add(label, count, becomes);
                }
            }
        }
        labels.into_iter().map(|(label, (count, becomes))| (label, count, becomes)).collect()
    }

    /// The label of the object that a source is in this layer, if it is one, and what that becomes.
    pub(super) fn painted_object(&self, layer: usize, index: u16) -> Option<(&str, Option<Use>)> {
        let source = self.source(index);
        match self.role(layer) {
            LayerUse::Ignored => None,
            LayerUse::Objects => {
                let label = source.class().unwrap_or(&self.map.layers[layer].name);
                Some((label, self.use_of_label(label)))
            }
            role => Some((&source.name, Some(self.mark(index, role)?))),
        }
    }
}
