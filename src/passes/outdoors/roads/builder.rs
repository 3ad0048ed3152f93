//! Finds the easiest way for each road, and paves it.

use super::{Roads, spans::spans};
use crate::{
    grid::{Block, Cell, Layer, Search, Touch},
    level::{Map, Role, TileId},
    passes::{
        Cx,
        fields::noise,
        outdoors::{ground::Ground, heights::HEIGHT},
    },
    progress::paced,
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

pub struct RoadBuilder {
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
    /// A builder of roads that all lead to the `first` place.
    pub fn new(roads: &Roads, cx: &mut Cx, first: Cell) -> Self {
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
            is_joined: Layer::from_fn(map.grid, |place| body.at(place).contains(first)),
        }
    }

    fn brush_at(&self, place: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (brush, body) = (self.brush, self.body);
        brush.cells(place.shifted((body.width - brush.width) / 2, (body.height - brush.height) / 2))
    }

    /// The places of the body on the easiest way from a cell to the roads so far.
    pub fn route(&self, map: &Map, search: &mut Search, from: Cell) -> Option<Vec<Cell>> {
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

    pub fn pave(&mut self, cx: &mut Cx, way: &[Cell]) {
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
