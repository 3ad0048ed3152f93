//! As much of a level as LDtk gets. A batch keeps one for each level until the last is made, and it takes
//! less memory than the level does in the file.

use std::sync::Arc;

use super::LevelKey;
use crate::{
    analysis::Rect,
    art::LevelArt,
    engine::Level,
    grid::{Cell, Grid, Layer},
    level::{Body, Entity, Map, Moves, PerEntity, PlacedPrefab, Recorder, TileId, TileSet},
    progression::Verdict,
};

pub struct Snapshot {
    pub key: LevelKey,
    /// Where it lies in the level that it was cut from, if it is one room of that.
    pub corner: Option<Cell>,
    pub verdict: Verdict,
    pub art: Arc<LevelArt>,
    /// The rooms that were built from prefabs.
    pub prefabs: Vec<(Rect, PlacedPrefab)>,
    moves: Moves,
    body: Body,
    tiles: Arc<TileSet>,
    cells: Layer<TileId>,
    entities: PerEntity<Entity>,
}

impl Snapshot {
    pub fn of(level: &Level) -> Self {
        let (map, regions) = (level.map(), level.regions().iter());
        Self {
            key: LevelKey {
                name: level.name.clone(),
                project_file: level.project_file.clone(),
                seed: level.seed,
                depth: level.depth,
                level: level.id.clone(),
            },
            corner: level.corner,
            verdict: level.verdict(),
            art: level.art.clone(),
            prefabs: regions.filter_map(|it| Some((it.bounds(), it.prefab()?.clone()))).collect(),
            moves: map.moves.clone(),
            body: map.body.clone(),
            tiles: map.tiles.clone(),
            cells: map.cells().clone(),
            entities: map.entities().clone(),
        }
    }

    pub fn grid(&self) -> Grid {
        self.cells.grid()
    }

    pub fn map(&self) -> Map {
        self.padded_map(self.grid())
    }

    /// Its map on a grid that may be larger, with wall to the right and below.
    pub fn padded_map(&self, grid: Grid) -> Map {
        let mut blank = Map::new(grid, self.moves.clone(), self.tiles.clone());
        blank.body = self.body.clone();
        let mut map = Recorder::scratch(&blank);
        map.set_cells(Layer::from_fn(grid, |cell| self.cells.get(cell).unwrap_or(TileId::WALL)));
        map.set_entities(self.entities.clone());
        map.finish().0
    }
}
