//! The pass that joins places by roads.

use super::{ground::Ground, heights::HEIGHT, town::TOWN_TAG};
use crate::{
    grid::{Block, Cell, CostFlood, Layer, Point, Search, Touch},
    level::{AreaId, Entity, Map, Note, Role, RoleName, Tile, TileId, Tone},
    params::{Names, params, words::counted},
    passes::{Cx, Library, Pass, Scope, Shortfall, fields::noise},
    progress::paced,
    work,
};

/// What a step costs on ground that is paved already, on easy ground, on a new bridge, and through a door that
/// is secret or one-way.
const PAVED: u32 = 4;
const EASY: u32 = 10;
const BRIDGING: u32 = 45;
const LAST_RESORT: u32 = 4000;
/// What a step costs more on the roughest ground, where the road's full width has no room, and at a bend on a bridge.
const ROUGH: f32 = 36.0;
const CRAMPED: u32 = 14;
const BEND: u32 = 400;
/// What a climb from the sea to the peaks costs.
const CLIMB: f32 = 300.0;
/// How many cells across a patch of rough ground is.
const ROUGH_PATCH: f32 = 11.0;

params! {
    /// Joins places by roads, which keep to easy ground, share their way, and bridge the rivers that they cross.
    pub struct Roads {
        /// Names of entities, such as `exit` or `portal`, and tags of rooms, such as `town` or `node:mill`.
        /// With none listed, they are the start, the exit, and every town and portal.
        places: Vec<String> = Vec::new(),
        /// The tile of a road.
        tile: String = "road".into() => names(Names::StockTile),
        /// The tile of a road over water.
        bridge: String = "bridge".into() => names(Names::StockTile),
        /// Tiles that a road leads along, and leaves as they are.
        paved: Vec<String> = vec!["street".into()] => names(Names::StockTile),
        /// How wide a road is, unless the body needs more.
        width: u32 = 2 => within(1, 8),
        /// How far a road strays from the straight way.
        winding: f32 = 0.7 => share(),
    }
}

impl Pass for Roads {
    fn summary(&self) -> String {
        if self.places.is_empty() { "to every place".into() } else { self.places.join(", ") }
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
        scope.needs_open_tile("tile", &self.tile);
        scope.needs_open_tile("bridge", &self.bridge);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (mut places, mut result) = self.find_places(&cx.map);
        let Some(&(first, _)) = places.first().filter(|_| places.len() > 1) else {
            let advice = "list them under `places`, or put a StartAndExit pass above this one";
            return result.and(Err(Shortfall(format!("a road needs two places: {advice}"))));
        };
        let grid = cx.map.grid;
        places.sort_by_cached_key(|&(cell, _)| grid.steps_between(cell, first));
        let (mut builder, mut search) = (RoadBuilder::new(self, cx), Search::new(grid));
        builder
            .body
            .places_over(first)
            .clipped(grid.bounds())
            .cells()
            .for_each(|it| builder.is_joined[it] = true);
        for (cell, name) in &places[1..] {
            let Some(way) = builder.route(&cx.map, &mut search, *cell) else {
                let advice = "join the floor first, with Connect or Bridges, or widen the mask";
                let (first, from) = (&places[0].1, cell);
                let cause =
                    format!("no road can lead from `{name}` at {from} to `{first}`: {advice}");
                result = result.and(Err(Shortfall(cause)));
                work::spend(search.visited().count() as u64);
                if work::is_spent() {
                    break;
                }
                continue;
            };
            builder.pave(cx, &way);
            cx.map.frame(|_| {
                let caption =
                    format!("Lay a road of {} to `{name}`", counted(way.len() - 1, "step"));
                Note::new(caption).mark(Tone::Searched, search.visited()).trail(Tone::Chosen, &way)
            });
        }
        result
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named([&self.tile, &self.bridge])
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld path track trail bridge"
    }
}

impl Roads {
    /// A cell of each place, with the name that asked for it. A name that stands for nothing is a shortfall.
    fn find_places(&self, map: &Map) -> (Vec<(Cell, String)>, Result<(), Shortfall>) {
        let usual = [Role::Start.word(), TOWN_TAG, Role::Exit.word(), Role::Portal.word()]
            .map(String::from);
        let (mut places, mut result, middles) = (Vec::new(), Ok(()), middles(map));
        for name in if self.places.is_empty() { &usual[..] } else { &self.places } {
            let is_named = |it: &&Entity| {
                it.name == *name
                    || RoleName::parse(name)
                        == Some(RoleName { role: it.role, group: it.group_name() })
            };
            let entities =
                map.distinct_entities().map(|it| it.1).filter(is_named).map(|it| it.cell);
            let mut cells = Vec::from_iter(entities);
            if cells.is_empty() {
                let tagged = (1..)
                    .zip(&middles[1..])
                    .filter(|&(area, _)| map.area(area).tags.contains(name));
                cells.extend(tagged.filter_map(|(_, &middle)| middle));
            }
            cells.retain(|&cell| map.workspace().contains(cell));
            if cells.is_empty() && !self.places.is_empty() {
                let cause = format!(
                    "there is no place `{name}`: no entity has that name, and no room that tag"
                );
                result = result.and(Err(Shortfall(cause)));
            }
            places.extend(cells.into_iter().map(|cell| (cell, name.clone())));
        }
        (places, result)
    }
}

/// For each area, the cell of its portal or its end, or else its open cell that is nearest to its middle.
fn middles(map: &Map) -> Vec<Option<Cell>> {
    let claimed = || map.grid.cells().filter_map(|cell| Some((map.claim(cell)? as usize, cell)));
    let mut sums = vec![(0, 0, 0); map.area_count() + 1];
    for (area, cell) in claimed() {
        let (x, y, count) = sums[area];
        sums[area] = (x + i64::from(cell.x), y + i64::from(cell.y), count + 1);
    }
    let mut best = vec![None::<(f32, Cell)>; sums.len()];
    for (area, cell) in claimed() {
        let (x, y, count) = sums[area];
        let away = Point::new(
            (i64::from(cell.x) - x / count) as f32,
            (i64::from(cell.y) - y / count) as f32,
        );
        let away = away.dot(away);
        if best[area].is_none_or(|(least, _)| away < least) && !map.has_solid_on(cell) {
            best[area] = Some((away, cell));
        }
    }
    let mut middles = Vec::from_iter(best.into_iter().map(|best| Some(best?.1)));
    for entity in paced(map.entities()).filter(|it| it.role.is_end() || it.role == Role::Portal) {
        if let Some(area) =
            map.claim(entity.cell).filter(|&it: &AreaId| map.area(it).prefab.is_some())
        {
            middles[area as usize] = Some(entity.cell);
        }
    }
    middles
}

struct RoadBuilder {
    ground: Ground,
    tile: TileId,
    bridge: TileId,
    paved: Vec<TileId>,
    body: Block,
    /// The cells that are paved round each place of a way.
    brush: Block,
    /// What a step on to each cell costs, or 0 where no road can go.
    prices: Layer<u16>,
    /// For each cell of water that a bridge may cover, the claim of its shores, plus one.
    spans: Layer<u32>,
    /// The places that have a road to the first.
    is_joined: Layer<bool>,
}

impl RoadBuilder {
    fn new(roads: &Roads, cx: &mut Cx) -> Self {
        let (map, ground) = (&*cx.map, Ground::of(&cx.map, cx.library));
        let (tile, bridge) = (map.tiles.named(&roads.tile), map.tiles.named(&roads.bridge));
        let paved = roads.paved.iter().filter_map(|name| map.tiles.with_name(name));
        let (paved, spans) = (Vec::from_iter(paved.chain([tile, bridge])), spans(map, &ground));
        let rough = noise::layer(map.grid, ROUGH_PATCH, 1, &mut cx.rng);
        let mut prices = Layer::from_fn(map.grid, |cell| {
            let tile = map.tile(cell);
            let price = match map.cells()[cell] {
                _ if spans[cell] != 0 => BRIDGING,
                id if !map.tiles.is_passable(id) || !map.workspace().contains(cell) => 0,
                id if paved.contains(&id) => PAVED,
                _ if tile.needs.is_some() || tile.is_hazard() => 4 * BRIDGING,
                _ if tile.flows() => BRIDGING,
                _ => {
                    EASY * tile.step_turns
                        + (2.0 * ROUGH * roads.winding * (rough[cell] - 0.5).abs()) as u32
                }
            };
            price as u16
        });
        for entity in paced(map.entities()) {
            if entity.is_solid() {
                entity.covered().for_each(|cell| prices[cell] = 0);
            } else if matches!(entity.role, Role::OneWay | Role::SecretDoor)
                && prices[entity.cell] != 0
            {
                prices[entity.cell] = LAST_RESORT as u16;
            }
        }
        let (body, width) = (map.body_block(), roads.width as i32);
        let brush = Block { width: body.width.max(width), height: body.height.max(width) };
        Self {
            ground,
            tile,
            bridge,
            paved,
            body,
            brush,
            prices,
            spans,
            is_joined: Layer::zeroed(map.grid),
        }
    }

    fn brush_at(&self, place: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (brush, body) = (self.brush, self.body);
        brush.cells(place.shifted((body.width - brush.width) / 2, (body.height - brush.height) / 2))
    }

    /// The places of the body on the easiest way from a cell to the roads so far.
    fn route(&self, map: &Map, search: &mut Search, from: Cell) -> Option<Vec<Cell>> {
        let price = |cell| u32::from(self.prices.get(cell).unwrap_or(0));
        let fits = |place| self.body.all(place, |cell| price(cell) != 0);
        let is_wet =
            |place| self.brush_at(place).any(|cell| self.spans.get(cell).is_some_and(|it| it != 0));
        let heights = map.field(HEIGHT);
        let step = |from: Cell, to: Cell, turns: bool| {
            if !fits(to) {
                return None;
            }
            let dearest = self.brush_at(to).map(price).max().unwrap_or(0);
            let cramped = if self.brush_at(to).any(|cell| price(cell) == 0) { CRAMPED } else { 0 };
            let bend = if turns && is_wet(from) { BEND } else { 0 };
            let climb = heights.map_or(0.0, |it| (it[to] - it[from]).abs().min(1.0) * CLIMB);
            Some(dearest + cramped + bend + climb as u32)
        };
        let sources = self.body.places_over(from).cells().filter(|&place| fits(place));
        search.run(sources.map(|place| (place, 0)), |place| self.is_joined[place], |_| 0, step)
    }

    fn pave(&mut self, cx: &mut Cx, way: &[Cell]) {
        for &place in way {
            self.is_joined[place] = true;
            let under = cx.map.cells()[place];
            if under != self.tile && under != self.bridge && self.paved.contains(&under) {
                continue;
            }
            let is_crossing = self
                .body
                .cells(place)
                .any(|cell| self.spans[cell] != 0 || cx.map.tile(cell).flows());
            // The brush reaches only as far as the body's own cells lead on to it.
            let mut cells = Vec::from_iter(self.body.cells(place));
            for _ in 1..self.brush.longer_side() * 2 {
                let is_next = |cell: &Cell| {
                    self.prices.get(*cell).is_some_and(|price| price != 0)
                        && (is_crossing || self.spans[*cell] == 0)
                        && !cells.contains(cell)
                        && cx.map.grid.around(*cell, Touch::Edges).any(|near| cells.contains(&near))
                };
                cells.extend(Vec::from_iter(self.brush_at(place).filter(is_next)));
            }
            cells.into_iter().for_each(|cell| self.pave_cell(cx, cell));
        }
    }

    fn pave_cell(&mut self, cx: &mut Cx, cell: Cell) {
        let (old, is_span) = (cx.map.tile(cell), self.spans[cell] != 0);
        let is_in_prefab = self.ground.is_built(cell)
            && cx.map.claim(cell).is_some_and(|it| cx.map.area(it).prefab.is_some());
        if self.paved.contains(&cx.map.cells()[cell]) || is_in_prefab || !is_span && !old.is_open()
        {
            return;
        }
        let tile = if old.flows() { self.bridge } else { self.tile };
        cx.map.set_tile(cell, tile);
        if is_span {
            cx.map.set_claim(cell, self.spans[cell] - 1);
        }
        self.prices[cell] =
            if u32::from(self.prices[cell]) == LAST_RESORT { LAST_RESORT } else { PAVED } as u16;
    }
}

/// The water that can be bridged without opening a new link or a way round a barrier, with the claim of its
/// shores plus one. Each cell of water belongs to its nearest shore, and no bridge may touch another's.
fn spans(map: &Map, ground: &Ground) -> Layer<u32> {
    let grid = map.grid;
    let is_water = |cell| {
        !map.is_walkable(cell)
            && map.tile(cell).flows()
            && map.can_change(cell)
            && !ground.is_built(cell)
    };
    let is_water = Layer::from_fn(grid, is_water);
    let is_shore = |&cell: &Cell| {
        ground.land.is_plain(cell) && grid.neighbours(cell, Touch::Edges).any(|it| is_water[it])
    };
    let shores = Vec::from_iter(grid.cells().filter(is_shore));
    let mut flood = CostFlood::new(grid, Touch::Edges);
    flood.spread(shores.iter().copied().zip(0..), |_, to, _| is_water[to].then_some(1));
    let shore_of = |cell| flood.mark(cell).map(|mark| shores[mark as usize]);
    Layer::from_fn(grid, |cell| {
        let Some(shore) = shore_of(cell).filter(|_| is_water[cell] && !grid.is_edge(cell)) else {
            return 0;
        };
        let is_own = |near| match is_water[near] {
            true => shore_of(near).is_none_or(|other| ground.is_beside(map, shore, other)),
            false => !map.is_walkable(near) || ground.is_beside(map, shore, near),
        };
        if grid.neighbours(cell, Touch::Corners).all(is_own) {
            map.claim_under(shore) + 1
        } else {
            0
        }
    })
}
