//! The cells on which a pass of the outdoors may build.

use crate::{
    grid::{Cell, Layer},
    level::{AreaId, Map, TileId},
    passes::{
        Library,
        land::{Land, Ring, has_way_round, surroundings},
    },
};

pub struct Ground {
    pub land: Land,
    /// For each tile, whether it is floor or the ground of a biome, and so nothing that a pass has made.
    is_bare: Vec<bool>,
    /// The cells that a prefab was built on, if the level has any.
    built: Option<Layer<bool>>,
}

impl Ground {
    pub fn of(map: &Map, library: Library) -> Self {
        let biomes = library.all_biomes();
        let is_ground = |name: &String| biomes.iter().any(|biome| biome.ground == *name);
        let mut is_bare = Vec::from_iter(map.tiles.all().iter().map(|tile| is_ground(&tile.name)));
        is_bare[usize::from(TileId::FLOOR.0)] = true;
        let mut built = None;
        for prefab in (1..=map.area_count() as AreaId).filter_map(|it| map.area(it).prefab.as_ref())
        {
            let built = built.get_or_insert_with(|| Layer::zeroed(map.grid));
            prefab.bounds.clipped(map.grid.bounds()).cells().for_each(|cell| built[cell] = true);
        }
        Self { land: Land::zones(map), is_bare, built }
    }

    /// Whether a cell lies within the rectangle round a prefab.
    #[inline]
    pub fn is_built(&self, cell: Cell) -> bool {
        self.built.as_ref().is_some_and(|built| built[cell])
    }

    /// Whether a cell is plain, bare and empty, and the pass may change it.
    #[inline]
    pub fn is_bare(&self, map: &Map, cell: Cell) -> bool {
        self.land.is_plain(cell)
            && self.is_bare[usize::from(map.cells()[cell].0)]
            && !self.is_built(cell)
            && map.can_change(cell)
            && map.is_empty(cell)
    }

    /// Whether two cells are plain floor of one piece and one claim.
    #[inline]
    pub fn is_beside(&self, map: &Map, cell: Cell, near: Cell) -> bool {
        self.land.is_plain(near)
            && self.land.piece(near) == self.land.piece(cell)
            && map.claim_under(near) == map.claim_under(cell)
    }

    /// Whether a player on a cell is near no entity, no obstacle and no other region.
    pub fn is_inland(&self, map: &Map, cell: Cell) -> bool {
        surroundings(map, cell).all(|near| {
            !map.is_walkable(near)
                || self.is_beside(map, cell, near) && map.entity_at(near).is_none()
        })
    }

    /// Whether a bare cell can be shut without cutting any way, once some `others` are.
    pub fn can_be_shut(&self, map: &Map, cell: Cell, others: &[Cell]) -> bool {
        let is_open = |near| self.land.is_way(near) && !others.contains(&near);
        // A large body's way round says nothing of the nooks that it cannot enter.
        Ring::of(map.grid, cell, is_open).is_unbroken()
            && has_way_round(map, cell, is_open)
            && self.is_inland(map, cell)
    }
}
