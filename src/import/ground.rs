//! Makes one tile for each cell from a map's layers and shapes.

use super::{
    View,
    interpretation::{CellEffect, Hold, Interpretation},
    limits::Budget,
    model::{EMPTY, MapLayer},
    reading::{LayerUse, Use},
};
use crate::{
    grid::{Bounds, Cell, Layer},
    level::{Entity, Tile, TileId},
    progress::checkpoint,
};

pub struct Ground {
    pub tiles: Layer<TileId>,
    /// For each cell, the source that decided it. A cell that a shape decided keeps the source under it.
    pub sources: Layer<u16>,
    holds: Layer<Hold>,
    /// The indices of the objects that are walls, but cover no cell and bar no step.
    pub(super) thin_walls: Vec<usize>,
    /// The doors that stand for its fences and ledges.
    pub one_way_doors: Vec<Entity>,
}

impl Ground {
    /// Whether a cell is a wall, a ladder or the like by a layer's role or by a shape.
    pub fn is_held(&self, cell: Cell) -> bool {
        !matches!(self.holds[cell], Hold::Blank | Hold::Open | Hold::Guessed)
    }

    /// Lays a tile on a cell, and returns whether it held against what was there.
    fn lay(&mut self, cell: Cell, effect: CellEffect) -> bool {
        let under = self.holds[cell];
        let holds = effect.hold >= under || under == Hold::Guessed && effect.bridges;
        if holds {
            (self.tiles[cell], self.holds[cell]) = (effect.tile, effect.hold);
        }
        holds
    }
}

impl Interpretation<'_> {
    pub fn ground(&self) -> Result<Ground, String> {
        let (grid, blank) = (self.map.grid(), self.effect(EMPTY, LayerUse::Ground).tile);
        let mut ground = Ground {
            tiles: Layer::filled(grid, blank),
            sources: Layer::zeroed(grid),
            holds: Layer::filled(grid, Hold::Blank),
            thin_walls: Vec::new(),
            one_way_doors: Vec::new(),
        };
        if self.has_roles() && self.tiles.is_walkable(blank) {
            let added = grid.cells().filter(|&cell| !self.map.projection.is_in_file(cell));
            added.for_each(|cell| ground.tiles[cell] = TileId::WALL);
        }
        let mut effects = vec![None; self.map.sources.len()];
        let mut budget = Budget::of_cells("its large tiles");
        for (layer, role) in self.ground_layers() {
            checkpoint();
            for &(source, _) in &layer.counts {
                effects[usize::from(source)] = Some(self.under_mark(source, role));
            }
            self.lay_layer(layer, &effects, &mut ground, &mut budget)?;
        }
        self.lay_objects(&mut ground)?;
        self.fill_gaps(&mut ground);
        self.lay_fences(&mut ground)?;
        Ok(ground)
    }

    /// Makes wall of what lies between the levels of a world. In a side view, to fall out of a level is still to die.
    fn fill_gaps(&self, ground: &mut Ground) {
        if self.map.levels.is_empty() {
            return;
        }
        let (grid, is_side_view) =
            (self.map.grid(), matches!(self.movement, Some((View::Side, _))));
        let mut is_inside = Layer::filled(grid, false);
        self.map.levels.iter().flat_map(|it| it.1.cells()).for_each(|cell| is_inside[cell] = true);
        let abyss = self.tiles.with_name(&Tile::abyss().name).filter(|_| is_side_view);
        for cell in grid.cells().filter(|&cell| !is_inside[cell]) {
            let above = cell.shifted(0, -1);
            let is_under_a_drop = is_inside.get(above) == Some(true) && self.is_open(ground, above);
            ground.tiles[cell] = abyss.filter(|_| is_under_a_drop).unwrap_or(TileId::WALL);
        }
    }

    /// Whether a cell can be walked on. This is false beyond the edge.
    pub fn is_open(&self, ground: &Ground, cell: Cell) -> bool {
        ground.tiles.get(cell).is_some_and(|tile| self.tiles.is_walkable(tile))
    }

    /// A source and its effect, or those of the floor under it if it stands for an entity.
    fn under_mark(&self, source: u16, role: LayerUse) -> (u16, CellEffect) {
        if self.mark(source, role).is_none() {
            let effect = self.effect(source, role);
            let tile = self.flipped(effect.tile, self.source(source).flips);
            return (source, CellEffect { tile, ..effect });
        }
        match self.map.sources.iter().position(|it| it.name == ".") {
            Some(dot) => (dot as u16, self.effect(dot as u16, LayerUse::Ground)),
            None => (source, CellEffect { tile: TileId::FLOOR, hold: Hold::Open, bridges: true }),
        }
    }

    fn lay_layer(
        &self,
        layer: &MapLayer,
        effects: &[Option<(u16, CellEffect)>],
        ground: &mut Ground,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let effect = |(cell, source): (Cell, u16)| Some((cell, effects[usize::from(source)]?));
        if self.has_roles() {
            for (cell, (source, effect)) in layer.drawn().filter_map(effect) {
                let mut lay = |cell| {
                    if ground.lay(cell, effect) {
                        ground.sources[cell] = source;
                    }
                };
                match self.source(source).footprint {
                    Some(Bounds { min, max }) if effect.hold == Hold::Collision => {
                        let [min, max] = [min, max].map(|it| cell.shifted(it.x, it.y));
                        let (covered, grid) = (Bounds { min, max }, self.map.grid());
                        budget.spend((covered.size().0 * covered.size().1) as usize)?;
                        covered.cells().filter(|&it| grid.contains(it)).for_each(lay);
                    }
                    _ => lay(cell),
                }
            }
        } else {
            for (cell, (source, effect)) in layer.painted().filter_map(effect) {
                (ground.tiles[cell], ground.sources[cell]) = (effect.tile, source);
            }
        }
        Ok(())
    }

    fn lay_objects(&self, ground: &mut Ground) -> Result<(), String> {
        let (projection, mut budget) = (&self.map.projection, Budget::of_cells("its shapes"));
        let effect_of = |becomes: Option<Use>| {
            let tile = self.tile_of(becomes?)?;
            Some((
                tile,
                if self.tiles.is_walkable(tile) { self.hold_of(tile) } else { Hold::Collision },
            ))
        };
        let mut lay =
            |cell, (tile, hold)| _ = ground.lay(cell, CellEffect { tile, hold, bridges: false });
        let (mut thin_walls, mut hatches) = (Vec::new(), Vec::new());
        for (index, object) in self.map.objects.iter().enumerate() {
            let becomes = self.use_of(object);
            let Some(effect) = effect_of(becomes) else { continue };
            let cells = match becomes {
                Some(Use::Wall) if self.crossable(&object.ledge).is_some() => continue,
                _ if object.outline.points().is_empty() => {
                    Vec::from_iter(Some(object.cell).filter(|&it| projection.grid.contains(it)))
                }
                Some(Use::Platform) => object.outline.cells_along_top(projection, &mut budget)?,
                Some(Use::Ladder | Use::LadderWithHatches | Use::Deadly) => {
                    object.outline.cells_however_thin(projection, &mut budget)?
                }
                _ => object.outline.cells(projection, &mut budget)?,
            };
            thin_walls.extend((cells.is_empty() && becomes == Some(Use::Wall)).then_some(index));
            hatches.extend(
                cells
                    .iter()
                    .filter(|_| becomes == Some(Use::LadderWithHatches))
                    .map(|&it| (it, effect)),
            );
            cells.into_iter().for_each(|cell| lay(cell, effect));
        }
        let layers = self.map.layers.iter().enumerate();
        for (index, layer) in layers.filter(|it| self.role(it.0) == LayerUse::Objects) {
            for (cell, source) in layer.drawn() {
                let effect = self.painted_object(index, source).and_then(|it| effect_of(it.1));
                effect.into_iter().for_each(|effect| lay(cell, effect));
            }
        }
        hatches.retain(|(cell, _)| {
            [-1, 1].iter().all(|&rows| self.is_open(ground, cell.shifted(0, rows)))
        });
        hatches
            .into_iter()
            .for_each(|(cell, effect)| (ground.tiles[cell], ground.holds[cell]) = effect);
        ground.thin_walls = thin_walls;
        Ok(())
    }
}
