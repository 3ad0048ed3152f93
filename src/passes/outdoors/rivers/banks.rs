//! Floods the cells of a river, and keeps every way that it crosses.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Rivers, drainage::is_water};
use crate::{
    grid::{Cell, CostFlood, Layer, NO_PIECE, Stretches, Touch, distances},
    level::{Entity, Map, Note, Recorder, RegionKind, TileId, Tone},
    params::words::counted,
    passes::outdoors::ground::Ground,
    progress::paced,
};

/// Land on which the body has fewer places than this is flooded, if a river cuts it off.
const SMALLEST_BANK: u32 = 24;
/// How many steps a river would rather keep from what it may not flood.
const BERTH: u32 = 4;

pub struct Banks {
    river: TileId,
    ford: TileId,
    bridge: TileId,
    roads: Vec<TileId>,
    /// For each cell, the steps to the nearest that must stay dry, and how many of those the body needs.
    clearance: Layer<u32>,
    margin: u32,
    /// The cells that were walkable, and are now under water.
    flooded: Vec<Cell>,
}

impl Banks {
    pub fn of(rivers: &Rivers, map: &Map, ground: &Ground) -> Self {
        let grid = map.grid;
        let is_needed = |&cell: &Cell| {
            let is_corridor =
                || map.claim(cell).is_some_and(|it| map.area(it).kind == RegionKind::Corridor);
            let meets_another = || {
                let mut near = grid.neighbours(cell, Touch::Corners);
                near.any(|near| map.is_walkable(near) && !ground.is_beside(map, cell, near))
            };
            ground.is_built(cell)
                || map.is_walkable(cell)
                    && (!ground.land.is_plain(cell) || is_corridor() || meets_another())
        };
        let needed = paced(grid.cells())
            .filter(is_needed)
            .chain(map.entities().iter().flat_map(Entity::covered));
        let margin = map.body_block().longer_side() as u32;
        let clearance = distances(grid, Touch::Corners, needed, grid.scan(|_| true));
        let [river, ford, bridge] =
            [&rivers.tile, &rivers.ford, &rivers.bridge].map(|name| map.tiles.named(name));
        let roads = rivers
            .roads
            .iter()
            .filter_map(|name| map.tiles.with_name(name))
            .chain([bridge])
            .collect();
        Self { river, ford, bridge, roads, clearance, margin, flooded: Vec::new() }
    }

    fn can_flood(&self, map: &Map, cell: Cell) -> bool {
        self.clearance[cell] > self.margin && map.can_change(cell)
    }

    /// How much a river would rather keep off a cell, or `None` if it must.
    pub fn dread(&self, map: &Map, cell: Cell) -> Option<u8> {
        let is_road = self.roads.contains(&map.cells()[cell]);
        self.can_flood(map, cell).then(|| {
            8 * (BERTH + self.margin).saturating_sub(self.clearance[cell]) as u8
                + 60 * u8::from(is_road)
        })
    }

    pub fn flood(&mut self, map: &mut Recorder, cell: Cell) {
        if !self.can_flood(map, cell) || is_water(map, cell) {
            return;
        } else if self.roads.contains(&map.cells()[cell]) {
            return map.set_tile(cell, self.bridge);
        }
        self.flooded.extend(map.is_walkable(cell).then_some(cell));
        map.set_tile(cell, self.river);
    }

    /// Joins the parts into which the rivers have cut each region by the shortest fords, and floods the scraps.
    /// `before` is the ground as it was without the rivers.
    pub fn keep_land_whole(&mut self, map: &mut Recorder, before: &Ground) {
        let (grid, body) = (map.grid, map.body_block());
        let touch = if body.is_cell() { map.touch() } else { Touch::Edges };
        // A place has a class if the body was on one region there.
        let classes = Layer::from_fn(grid, |place| {
            let was_open = body
                .all(place, |cell| before.is_beside(map, place, cell) && before.land.is_way(cell));
            u32::from(was_open) * (map.claim_under(place) + 1)
        });
        let parts = Stretches::of(
            grid,
            touch,
            grid.scan(|at| classes[at] * u32::from(map.has_room_at(at))),
        );
        let (part_of, mut is_bank) =
            (parts.layer(), Vec::from_iter(parts.sizes.iter().map(|&it| it >= SMALLEST_BANK)));
        let places =
            || paced(grid.cells()).map(|at| (at, part_of[at])).filter(|it| it.1 != NO_PIECE);
        for (place, part) in places() {
            is_bank[part as usize] |= !body.all(place, |cell| self.can_flood(map, cell));
        }
        let mut flood = CostFlood::new(grid, touch);
        let step = |from, to, _| (classes[to] == classes[from]).then_some(1);
        flood.spread(places().filter(|it| is_bank[it.1 as usize]), step);

        let (mut joined, mut is_kept) = (UnionFind::new(is_bank.len()), Layer::zeroed(grid));
        for (_, ends) in crossings(&flood, &classes, touch) {
            if joined.union(flood.marks[ends[0]], flood.marks[ends[1]]) {
                let way = ends
                    .into_iter()
                    .flat_map(|end| flood.way_back(end))
                    .flat_map(|at| body.cells(at));
                let ford = Vec::from_iter(way.filter(|&cell| !map.is_walkable(cell)));
                ford.iter().for_each(|&cell| map.set_tile(cell, self.ford));
                map.frame(|_| {
                    Note::new(format!("Leave a ford of {}", counted(ford.len(), "cell")))
                        .mark(Tone::Chosen, ford)
                });
            }
        }
        places().filter(|it| is_bank[it.1 as usize]).for_each(|(place, _)| is_kept[place] = true);
        self.flood_scraps(map, &is_kept);
    }

    /// Floods each piece of floor beside a river that has no kept cell, and none that must stay dry.
    fn flood_scraps(&mut self, map: &mut Recorder, is_kept: &Layer<bool>) {
        let (grid, pieces) = (map.grid, map.floor_pieces());
        let mut is_scrap = vec![false; pieces.sizes.len()];
        let beside = self.flooded.iter().flat_map(|&cell| grid.neighbours(cell, Touch::Corners));
        beside
            .filter(|&it| map.is_walkable(it))
            .for_each(|cell| is_scrap[pieces.of[cell] as usize] = true);
        for cell in paced(map.walkable_cells())
            .filter(|&cell| is_kept[cell] || self.clearance[cell] == 0 || !map.can_change(cell))
        {
            is_scrap[pieces.of[cell] as usize] = false;
        }
        let scraps = Vec::from_iter(
            paced(map.walkable_cells()).filter(|&cell| is_scrap[pieces.of[cell] as usize]),
        );
        if !scraps.is_empty() {
            scraps.iter().for_each(|&cell| map.set_tile(cell, self.river));
            map.milestone(|_| {
                Note::new("Flood the scraps of land that are cut off").mark(Tone::Chosen, scraps)
            });
        }
    }
}

/// For each two banks whose floods meet, the length of the shortest way between them and the two places at
/// which they meet on it. The shortest comes first.
fn crossings(flood: &CostFlood, classes: &Layer<u32>, touch: Touch) -> Vec<(u32, [Cell; 2])> {
    let (grid, mut shortest) = (classes.grid(), FxHashMap::default());
    for (place, own) in paced(grid.cells())
        .filter(|&at| flood.costs[at] > 0)
        .filter_map(|at| Some((at, flood.mark(at)?)))
    {
        for near in grid.neighbours(place, touch).filter(|&near| classes[near] == classes[place]) {
            if let Some(other) = flood.mark(near).filter(|&other| other != own) {
                let crossing = (flood.costs[place] + flood.costs[near], [place, near]);
                let known = shortest.entry([own.min(other), own.max(other)]).or_insert(crossing);
                *known = crossing.min(*known);
            }
        }
    }
    let mut crossings = Vec::from_iter(shortest.into_values());
    crossings.sort_unstable();
    crossings
}
