use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow,
};

use crate::{
    grid::{Axial, Cell, Layer, LocalFlood, Touch},
    level::{Map, Note, Tile, TileId, Tone},
    params::{
        Names, Span, Step, params,
        words::{counted, spaced},
    },
    passes::{
        Cx, Library, Pass, Scope, Shortfall,
        blob::blob,
        land::{Land, SetPieces, is_wall, surroundings},
    },
    progress::{checkpoint, paced},
};

/// How many outlines are tried for one lake, each smaller than the last, and how many places for each.
const OUTLINE_TRIES: u32 = 4;
const PLACE_TRIES: u32 = 12;
/// After this many lakes in a row have found no place, the level is taken to be full.
const MOST_MISSES: u32 = 6;
/// Floor that a lake would cut off is flooded too, if it has no more cells than this.
const LARGEST_SCRAP: usize = 10;

params! {
    /// Floods parts of the level with water, lava or a chasm, but only where the dry land stays joined.
    pub struct Lakes {
        /// What fills them. One that nobody can walk on also eats into walls.
        tile: String = "water".into() => names(Names::StockTile),
        /// The tile of their shores, such as shallows, mud, ash or rubble.
        rim: Option<String> = Some("shallows".into()) => names(Names::StockTile),
        /// It tries for a number in this range. Fewer than the smaller is a shortfall.
        count: Span = Span(1, 3) => within(0, 10_000).usually(0, 8),
        /// About how many cells wide they are. A lake shrinks towards the smaller until it fits.
        width: Span = Span(5, 11) => within(2, 128).usually(2, 24),
        /// How many times longer than wide they are. A narrow, long one winds like a river.
        stretch: Span<f32> = Span(1.2, 2.2) => within(1, 16).usually(1, 12),
        /// Keeps clear of prefabs, and of the rooms of Map Elements.
        spare_set_pieces: bool = true,
    }
}

impl Pass for Lakes {
    fn summary(&self) -> String {
        format!("{} of {}", self.count, spaced(&self.tile))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
        self.rim.iter().for_each(|rim| scope.needs_open_tile("rim", rim));
        if scope.tiles.with_name(&self.tile) == Some(TileId::FLOOR) {
            scope.report([Step::Field("tile")], "a lake of floor would not show");
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let mut basin = Basin::of(cx, cx.map.tiles.named(&self.tile), self.spare_set_pieces);
        let rim = self.rim.as_ref().map(|rim| cx.map.tiles.named(rim));
        let mut widths =
            Vec::from_iter((0..cx.count_to_make(self.count)).map(|_| cx.rng.count(self.width)));
        widths.sort_unstable_by(|a, b| b.cmp(a));
        let (least, mut made, mut misses) = (self.count.0.min(widths.len() as u32), 0, 0);
        for width in widths {
            let mut refused = Vec::new();
            let Some(cells) = self.find_lake(cx, &mut basin, width, &mut refused) else {
                misses += 1;
                if misses < MOST_MISSES { continue } else { break }
            };
            basin.fill(cx, &cells);
            (made, misses) = (made + 1, 0);
            cx.map.frame(|_| {
                let (size, tile) = (counted(cells.len(), "cell"), spaced(&self.tile));
                let places = counted(refused.len(), "other place");
                Note::new(format!("Flood {size} with {tile}, after trying {places}"))
                    .mark(Tone::Searched, refused)
            });
            if let Some(rim) = rim {
                basin.lay_rim(cx, &cells, rim);
                cx.map.frame(|map| format!("Edge it with {}", spaced(&map.tiles[rim].name)));
            }
        }
        if made < least {
            let lakes = counted(least, "lake");
            return Err(Shortfall(format!(
                "made {made} of {lakes}: no place for another leaves the dry land joined"
            )));
        }
        Ok(())
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named([&self.tile].into_iter().chain(&self.rim))
    }

    fn keywords(&self) -> &'static str {
        "river pond pool pit liquid"
    }
}

impl Lakes {
    /// The cells of a lake that fits. `refused` gets the middle of each place where one did not.
    fn find_lake(
        &self,
        cx: &mut Cx,
        basin: &mut Basin,
        widest: u32,
        refused: &mut Vec<Cell>,
    ) -> Option<Vec<Cell>> {
        for shrink in 0..OUTLINE_TRIES {
            let width = (widest - (widest - self.width.0) * shrink / (OUTLINE_TRIES - 1)) as f32;
            let (grid, length) = (cx.map.grid, width * cx.rng.real(self.stretch));
            // A lake that is far larger than the level would take long to draw, and could never
            // fit.
            let most = (grid.width + grid.height) as f32;
            let outline = blob(grid, width.min(most / 2.0), length.min(2.0 * most), &mut cx.rng);
            for _ in 0..PLACE_TRIES {
                checkpoint();
                let middle = *cx.rng.pick(&basin.middles)?;
                match basin.lake_at(&cx.map, middle, &outline) {
                    Some(cells) => return Some(cells),
                    None => refused.push(middle),
                }
            }
        }
        None
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flooding {
    Spared,
    Floodable,
    /// The cell is part of the lake that is being tried.
    Flooded,
}

/// Where lakes can go.
struct Basin {
    tile: TileId,
    land: Land,
    ground: Layer<Flooding>,
    /// The floor on which a lake may be centred.
    middles: Vec<Cell>,
    flood: LocalFlood,
    /// The flood for a body of several cells, which never squeezes past a corner.
    wide_flood: Option<LocalFlood>,
}

impl Basin {
    fn of(cx: &Cx, tile: TileId, spares_set_pieces: bool) -> Self {
        let map = &*cx.map;
        let (grid, land, spared) = (map.grid, Land::of(map), SetPieces::of(map, spares_set_pieces));
        // A lake that some player can cross would be a way through any wall that it took.
        let eats_walls = !map.tiles.is_walkable(tile);
        let mut kept = Vec::from_iter(map.entities().iter().map(|entity| entity.cell));
        kept.extend(cx.library.stairs.ends().map(|(_, cell)| cell));
        let (mut middles, inner) = (Vec::new(), grid.bounds().grown(-1));
        let mut ground = Layer::from_fn(grid, |cell| {
            let is_plain = land.is_plain(cell);
            if spared.has(map, cell) || !is_plain && map.is_walkable(cell) {
                kept.push(cell);
            } else if (is_plain || eats_walls && is_wall(map, cell))
                && inner.contains(cell)
                && map.can_change(cell)
            {
                middles.extend(is_plain.then_some(cell));
                return Flooding::Floodable;
            }
            Flooding::Spared
        });
        for cell in paced(kept) {
            ground[cell] = Flooding::Spared;
            surroundings(map, cell).for_each(|near| ground[near] = Flooding::Spared);
        }
        middles.retain(|&cell| ground[cell] == Flooding::Floodable);
        let wide_flood =
            (!map.player_block().is_cell()).then(|| LocalFlood::new(grid, Touch::Edges));
        Self { tile, land, ground, middles, flood: LocalFlood::new(grid, map.touch()), wide_flood }
    }

    /// The cells of a lake, unless much of its outline cannot be flooded or it cuts the land apart.
    fn lake_at(&mut self, map: &Map, middle: Cell, outline: &[Axial]) -> Option<Vec<Cell>> {
        let spare_tenths = if map.tiles.is_walkable(self.tile) { 5 } else { 1 };
        let mut may_lack = spare_tenths * outline.len() / 10;
        let mut cells = Vec::with_capacity(outline.len());
        for cell in outline.iter().map(|&offset| map.grid.offset(middle, offset)) {
            match self.ground.get(cell) {
                Some(Flooding::Floodable) => cells.push(cell),
                _ => may_lack = may_lack.checked_sub(1)?,
            }
        }
        if 5 * cells.iter().filter(|&&cell| self.land.is_plain(cell)).count() < cells.len() {
            return None;
        }
        cells.iter().for_each(|&cell| self.ground[cell] = Flooding::Flooded);
        let is_kept = self.keeps_land_joined(map, &mut cells) && self.keeps_ways_wide(map, &cells);
        cells.iter().for_each(|&cell| self.ground[cell] = Flooding::Floodable);
        is_kept.then_some(cells)
    }

    /// Whether each piece of floor stays whole, once the scraps that are cut off are added to the lake.
    fn keeps_land_joined(&mut self, map: &Map, cells: &mut Vec<Cell>) -> bool {
        let Self { land, ground, flood, .. } = self;
        let wet = cells.iter().filter(|&&cell| land.is_plain(cell));
        let shore = wet.flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
        let shore = Vec::from_iter(shore.filter(|&it| ground[it] != Flooding::Flooded));
        // One flood is enough for all the cells that it reaches, so each piece keeps one cell of
        // each.
        let (mut by_piece, runs) = (BTreeMap::<_, Vec<Cell>>::new(), flood.runs());
        for cell in shore {
            let (is_dry, mut size) = (|it| land.is_way(it) && ground[it] != Flooding::Flooded, 0);
            let is_worth_keeping = |near, _| {
                size += 1;
                match size > LARGEST_SCRAP || ground[near] == Flooding::Spared {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            if !is_dry(cell) || flood.has_reached_since(runs, cell) {
                continue;
            } else if flood.run(cell, is_dry, is_worth_keeping).is_some() {
                by_piece.entry(land.piece(cell)).or_default().push(cell);
            } else {
                flood.reached().for_each(|scrap| ground[scrap] = Flooding::Flooded);
                cells.extend(flood.reached());
            }
        }
        let is_dry = |it| land.is_way(it) && ground[it] != Flooding::Flooded;
        by_piece.values().all(|shore| flood.joins(shore, is_dry))
    }

    /// Whether a wide body still gets from each place on the shore to the others of its piece.
    fn keeps_ways_wide(&mut self, map: &Map, cells: &[Cell]) -> bool {
        let (Self { land, ground, wide_flood, .. }, body) = (self, map.player_block());
        let Some(flood) = wide_flood else { return true };
        let fitted = |&place: &Cell| body.all(place, |it| land.is_way(it));
        let fits = |place| fitted(&place) && body.all(place, |it| ground[it] != Flooding::Flooded);
        let lost = cells.iter().flat_map(|&cell| body.places_over(cell).cells()).filter(fitted);
        let shore = lost.flat_map(|place| map.grid.neighbours(place, Touch::Edges));
        let mut by_piece = BTreeMap::<_, Vec<Cell>>::new();
        for place in BTreeSet::from_iter(shore.filter(|&place| fits(place))) {
            by_piece.entry(land.piece(place)).or_default().push(place);
        }
        by_piece.values().all(|shore| flood.joins(shore, fits))
    }

    fn fill(&mut self, cx: &mut Cx, cells: &[Cell]) {
        for &cell in paced(cells) {
            cx.map.set_tile(cell, self.tile);
            self.ground[cell] = Flooding::Spared;
            if cx.map.tile(cell).needs.is_some() {
                self.land.bar(cell);
            } else if !cx.map.is_walkable(cell) {
                self.land.set(cell, None);
            }
        }
    }

    /// Turns the floor round a lake into its rim. The walls round it stay, so the rim opens no way.
    fn lay_rim(&mut self, cx: &mut Cx, cells: &[Cell], rim: TileId) {
        let grid = cx.map.grid;
        for near in paced(cells).flat_map(|&cell| grid.neighbours(cell, Touch::Corners)) {
            if self.ground[near] == Flooding::Floodable && self.land.is_plain(near) {
                cx.map.set_tile(near, rim);
            }
        }
    }
}
