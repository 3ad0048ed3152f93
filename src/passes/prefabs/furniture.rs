//! Reads and rolls a group of furniture.

use super::{Dice, GlyphGrid, HomedPrefab, map_like};
use crate::{
    grid::{Block, Cell, Grid, Layer},
    level::{Entity, Map, Recorder, TileId},
    params::{
        PlacedBy, Problem, Rows,
        Step::{Field, Item},
    },
    passes::{Library, Prefab},
    random::Stream,
};

const LONGEST_SIDE: i32 = 16;

pub struct FurnitureGroup<'a> {
    pub prefab: &'a Prefab,
    figure: GlyphGrid<'a>,
}

/// One copy of a group. Its cells are the drawing's until it is [turned](Self::turned).
#[derive(Clone, Default)]
pub struct RolledGroup {
    pub entities: Vec<Entity>,
    /// The tiles that it lays, such as those of a rug.
    pub tiles: Vec<(Cell, TileId)>,
    /// The floor that it keeps clear.
    pub clear: Vec<Cell>,
}

impl<'a> FurnitureGroup<'a> {
    /// Reads a prefab with the grid and the tiles of `level`. A problem's path begins at the prefab.
    pub fn read(homed: HomedPrefab<'a>, library: Library, level: &Map) -> Result<Self, Problem> {
        let prefab = homed.prefab;
        prefab.room_field_problem().map_or(Ok(()), Err)?;
        if let Some(message) = Rows::size_problem(prefab.rows.size(), LONGEST_SIDE) {
            return Err(Problem::new([Field("rows")], message));
        }
        let figure = GlyphGrid::read(homed, level)?;
        let bare = figure.bare_tiles();
        let has_floor = |cell| {
            bare.get(cell)
                .is_some_and(|tile| level.tiles.is_walkable(tile) || figure.bare[cell].is_none())
        };
        for (index, placed) in prefab.entities.iter().enumerate() {
            let (entity, what, cell) =
                (placed.entity(level.grid, library), &placed.what, placed.cell());
            let message = match library.refusal(what, PlacedBy::Prefab) {
                Some(refusal) => refusal,
                None if !entity.role.is_thing() => format!(
                    "furniture holds props, items and enemies, and `{what}` is none of those"
                ),
                None if !entity.covered().all(has_floor) => {
                    format!("the {what} at {cell} reaches beyond the rows, or on to a wall")
                }
                None => continue,
            };
            return Err(Problem::new([Field("entities"), Item(index)], message));
        }
        prefab.entity_problem(level.grid, library).map_or(Ok(Self { prefab, figure }), Err)
    }

    pub fn size(&self) -> Block {
        self.figure.bare.grid().bounds().into()
    }

    pub fn roll(&self, dice: &mut Dice<'a, '_>) -> RolledGroup {
        let (specs, library) = (self.figure.substituted(dice.rng), dice.library);
        let (rolled, grid, mut group) =
            (self.figure.roll_cells(&specs, 1.0, dice), specs.grid(), RolledGroup::default());
        let is_open = |cell| {
            specs
                .get(cell)
                .is_some_and(|it| it.is_none() || dice.level.tiles.is_walkable(rolled.tiles[cell]))
        };
        let mut is_taken = Layer::filled(grid, false);
        let mut drawn = Vec::from_iter(
            self.prefab.entities.iter().filter_map(|placed| placed.draw(grid, library, dice.rng)),
        );
        drawn.extend(
            grid.cells()
                .filter_map(|cell| rolled.occupants[cell]?.entity(cell, grid, library, dice.rng)),
        );
        for entity in drawn {
            if entity.role.is_thing()
                && entity.covered().all(|cell| is_open(cell) && !is_taken[cell])
            {
                entity.covered().for_each(|cell| is_taken[cell] = true);
                group.entities.push(Entity { is_pinned: true, ..entity });
            }
        }
        for cell in grid.cells().filter(|&cell| specs[cell].is_some()) {
            match rolled.tiles[cell] {
                TileId::FLOOR if is_taken[cell] => {}
                TileId::FLOOR => group.clear.push(cell),
                tile => group.tiles.push((cell, tile)),
            }
        }
        group
    }

    /// A map of one copy, on floor.
    pub fn alone(&self, library: Library<'a>, level: &Map, seed: u64) -> Map {
        let group = self.roll(&mut Dice { rng: &mut Stream::new(seed), library, level });
        let mut map = Recorder::scratch(&map_like(
            level,
            Layer::filled(self.figure.bare.grid(), TileId::FLOOR),
        ));
        group.tiles.into_iter().for_each(|(cell, tile)| map.set_tile(cell, tile));
        group.entities.into_iter().for_each(|entity| map.add_entity(entity));
        map.finish().0
    }
}

impl RolledGroup {
    /// The group after it has been flipped and turned, with each cell of its drawing where `locate` puts that.
    pub fn turned(
        &self,
        grid: Grid,
        (turns, is_flipped): (usize, bool),
        locate: impl Fn(Cell) -> Cell,
    ) -> Self {
        Self {
            entities: self
                .entities
                .iter()
                .map(|it| it.clone().turned(grid, locate(it.cell), turns, is_flipped))
                .collect(),
            tiles: self.tiles.iter().map(|&(cell, tile)| (locate(cell), tile)).collect(),
            clear: self.clear.iter().map(|&cell| locate(cell)).collect(),
        }
    }

    /// The cells that it stands on or lays a tile on.
    pub fn taken(&self) -> impl Iterator<Item = Cell> + Clone {
        self.entities
            .iter()
            .flat_map(Entity::covered)
            .chain(self.tiles.iter().map(|&(cell, _)| cell))
    }
}
