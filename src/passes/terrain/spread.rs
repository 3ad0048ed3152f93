use super::side_habitat::SideHabitat;
use crate::{
    grid::{Cell, Layer, Touch},
    level::{Entity, Map, Note, RegionKind, Tile, TileId, Tone},
    params::{
        Names, Span, Step, choice, params,
        words::{counted, joined, spaced},
    },
    passes::{
        Cx, Library, Pass, Prerequisite, Scope, Shortfall,
        land::{Land, has_way_round, is_wall, surroundings},
    },
    progress::checkpoint,
};

/// How many cells are tried for each patch that is wanted.
const TRIES: u32 = 40;
/// The counts of a table are for this many cells of floor.
const COUNTED_CELLS: f32 = 1000.0;

choice! {
    /// Where a patch begins. In a side view it lies along the ground, unless it is a platform.
    #[derive(Copy)]
    pub enum Habitat {
        /// On any floor.
        Anywhere,
        /// On floor with more floor all round it.
        InTheOpen,
        /// On floor beside a wall.
        ByWall,
        /// On floor near a lake or a chasm.
        ByLake,
        /// In a straight wall that has floor below it, as a torch is.
        InWall,
    }
}

params! {
    /// One row of a Spread pass's table.
    pub struct Growth {
        /// The tile that spreads. One that hurts or blocks is put only where there is a way round it.
        [always] tile: String = "grass".into() => names(Names::StockTile),
        /// How many patches for each 1000 cells of floor.
        [always] patches: f32 = 3.0 => within(0, 1000).usually(0, 30),
        /// The depths at which it appears, if not at all of them.
        depths: Option<Span> = None => within(1, 1_000_000).usually(1, 20),
        /// How many cells a patch has, where there is room.
        size: Span = Span(1, 1) => within(1, 10_000).usually(1, 60),
        /// Where a patch begins.
        place: Habitat = Habitat::Anywhere,
        /// The least distance from the beginning of one patch to that of the next.
        spacing: f32 = 4.0 => within(0, 64).usually(0, 16),
        /// The tiles that it may cover. With none listed, it is floor, or wall for `InWall`.
        over: Vec<String> = Vec::new() => names(Names::Tile),
    }
}

params! {
    /// Spreads patches of grass, rubble or fungus, and sets torches and traps, from a table that changes with depth.
    pub struct Spread {
        /// What spreads, in this order.
        table: Vec<Growth> = vec![
            Growth { size: Span(12, 40), ..Growth::default() },
            growth("rubble", 6.0, Span(2, 6), Habitat::ByWall),
            growth("torch", 14.0, Span(1, 1), Habitat::InWall),
            growth("spikes", 2.0, Span(1, 1), Habitat::InTheOpen),
        ],
    }
}

fn growth(tile: &str, patches: f32, size: Span, place: Habitat) -> Growth {
    Growth { tile: tile.into(), patches, size, place, ..Growth::default() }
}

impl Pass for Spread {
    fn summary(&self) -> String {
        spaced(&joined(self.table.iter().map(|growth| &growth.tile), ", "))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
        for (index, growth) in self.table.iter().enumerate() {
            if let Some(cause) = growth.depths.and_then(|it| scope.library.beyond_the_floors(it)) {
                scope.report(
                    [Step::Field("table"), Step::Item(index), Step::Field("depths")],
                    cause,
                );
            }
            let Some(tile) = scope.tiles.with_name(&growth.tile).map(|id| &scope.tiles[id]) else {
                continue;
            };
            let changes_moves =
                tile.climbable || !tile.walkable || tile.needs.is_some() || tile.liquid;
            let cause = match growth.place {
                Habitat::InWall if tile.walkable => "is walkable, so it cannot be part of a wall",
                Habitat::InWall => continue,
                _ if scope.library.is_side_view && changes_moves => {
                    "would change where a player can stand and jump"
                }
                _ => continue,
            };
            let path = [Step::Field("table"), Step::Item(index), Step::Field("tile")];
            scope.report(path, format!("`{}` {cause}", growth.tile));
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (land, side) = (Land::of(&cx.map), SideHabitat::of(&cx.map));
        let mut floor = Vec::with_capacity(land.size);
        land.for_each_plain(cx.map.workspace(), |cell| floor.push(cell));
        let mut garden = Garden { land, side, crowded_for: Layer::zeroed(cx.map.grid) };
        for (row, growth) in (1..).zip(&self.table) {
            let expected = growth.patches_at(cx.library.depth) * floor.len() as f32 / COUNTED_CELLS;
            let wanted = (expected.min(floor.len() as f32) + cx.rng.unit()) as u32;
            let (plant, mut patches) = (Plant::of(growth, row, &cx.map), 0);
            for _ in 0..wanted * TRIES {
                checkpoint();
                let Some(&spot) = cx.rng.pick(&floor).filter(|_| patches < wanted) else { break };
                let Some(origin) = garden.origin(&cx.map, &plant, spot) else { continue };
                let size = garden.grow(cx, &plant, origin);
                patches += 1;
                cx.map.frame(|_| {
                    let (size, tile) = (counted(size, "cell"), spaced(&growth.tile));
                    Note::new(format!("Spread {tile} over {size} ({patches} of {wanted})"))
                        .mark(Tone::Chosen, [origin])
                });
            }
        }
        Ok(())
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named(self.table.iter().map(|growth| &growth.tile))
    }

    fn keywords(&self) -> &'static str {
        "decorate dress plants vegetation foliage spikes hazard platform"
    }
}

impl Growth {
    fn patches_at(&self, depth: u32) -> f32 {
        if Span::allows(self.depths, depth) { self.patches } else { 0.0 }
    }
}

/// A row of the table, with its tiles looked up.
struct Plant<'a> {
    growth: &'a Growth,
    /// Its number in the table, from 1.
    row: u32,
    tile: TileId,
    over: Vec<TileId>,
}

impl<'a> Plant<'a> {
    fn of(growth: &'a Growth, row: u32, map: &Map) -> Self {
        let mut over = Vec::from_iter(growth.over.iter().map(|name| map.tiles.named(name)));
        if over.is_empty() {
            over.push(if growth.place == Habitat::InWall { TileId::WALL } else { TileId::FLOOR });
        }
        let tile = map.tiles.named(&growth.tile);
        over.retain(|&it| it != tile && !map.tiles[it].climbable);
        Self { growth, row, tile, over }
    }
}

struct Garden {
    land: Land,
    side: Option<SideHabitat>,
    /// For each cell, the last row of the table that has begun a patch too near to it.
    crowded_for: Layer<u32>,
}

impl Garden {
    /// The cell on which a patch begins, if it can begin at or over this spot of floor.
    fn origin(&self, map: &Map, plant: &Plant, spot: Cell) -> Option<Cell> {
        let (grid, place) = (map.grid, plant.growth.place);
        let origin = match &self.side {
            _ if place == Habitat::InWall => spot.shifted(0, -1),
            Some(side) => side.origin(map, &map.tiles[plant.tile], place, spot)?,
            None => spot,
        };
        let around = |cell| grid.around(cell, Touch::Corners);
        let is_lake = |cell| !map.is_walkable(cell) && !is_wall(map, cell);
        let suits = || match place {
            Habitat::Anywhere => true,
            _ if self.side.is_some() && place != Habitat::InWall => true,
            Habitat::InTheOpen => around(spot).all(|near| map.is_walkable(near)),
            Habitat::ByWall => grid.around(spot, Touch::Edges).any(|near| is_wall(map, near)),
            Habitat::ByLake => around(spot).flat_map(around).any(is_lake),
            Habitat::InWall => [-1, 1].into_iter().all(|aside| {
                is_wall(map, origin.shifted(aside, 0)) && map.is_walkable(spot.shifted(aside, 0))
            }),
        };
        let is_apart = self.crowded_for.get(origin)? != plant.row;
        (is_apart && suits() && self.can_cover(map, plant, origin)).then_some(origin)
    }

    fn can_cover(&self, map: &Map, plant: &Plant, cell: Cell) -> bool {
        if !map.can_change(cell) || !plant.over.contains(&map.cells()[cell]) {
            return false;
        } else if plant.growth.place == Habitat::InWall {
            return !map.is_walkable(cell);
        } else if let Some(side) = &self.side {
            return side.admits(map, &map.tiles[plant.tile], cell);
        }
        let (Some(piece), tile) = (self.land.piece(cell), &map.tiles[plant.tile]) else {
            return false;
        };
        if tile.is_safe_and_quick() {
            return true;
        }
        let is_by_door = |near| map.entity_on(near).is_some_and(Entity::is_in_doorway);
        let is_safe = |near| {
            map.is_walkable(near) && map.tile(near).step_damage == 0 && !map.tile(near).deadly
        };
        let is_way_in =
            |near| map.claim(near).is_some_and(|it| map.area(it).kind == RegionKind::Corridor);
        let is_clear = |near| {
            map.entity_at(near).is_none()
                && (!map.is_walkable(near) || self.land.piece(near) == Some(piece))
        };
        let can_be_skirted = || {
            self.land.touches_only(cell, piece)
                && !map.grid.around(cell, Touch::Edges).any(is_way_in)
                && surroundings(map, cell).all(is_clear)
                && has_way_round(map, cell, is_safe)
                && has_way_round(map, cell, |near| map.is_walkable(near))
        };
        map.is_empty(cell)
            && !map.grid.around(cell, Touch::Edges).any(is_by_door)
            && (tile.is_open() && tile.step_damage == 0 || can_be_skirted())
    }

    /// Grows a patch at random points of its edge, and returns its size.
    fn grow(&mut self, cx: &mut Cx, plant: &Plant, origin: Cell) -> u32 {
        let (grid, wanted) = (cx.map.grid, cx.rng.count(plant.growth.size));
        let near = grid.disc(grid.centre(origin), plant.growth.spacing);
        near.for_each(|cell| self.crowded_for[cell] = plant.row);
        let (mut edge, mut size) = (vec![origin], 0);
        while size < wanted && !edge.is_empty() {
            let cell = edge.swap_remove(cx.rng.index(edge.len()));
            if !self.can_cover(&cx.map, plant, cell) {
                continue;
            }
            cx.map.set_tile(cell, plant.tile);
            if !cx.map.is_walkable(cell) {
                self.land.set(cell, None);
            } else if cx.map.tile(cell).needs.is_some() {
                self.land.bar(cell);
            }
            let is_in_row = self.side.is_some() && plant.growth.place != Habitat::InWall;
            edge.extend(
                grid.neighbours(cell, Touch::Edges).filter(|it| !is_in_row || it.y == cell.y),
            );
            size += 1;
        }
        size
    }
}
