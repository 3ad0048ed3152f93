//! Digs the ways that join a kept part to what was generated round it.

use petgraph::unionfind::UnionFind;

use super::KeptLevel;
use crate::{
    grid::{Cell, Layer, NO_PIECE, Pieces, Search, Touch},
    level::{Map, Note, Recorder, RegionKind, Tone},
    passes::{elements::tunnel_tile, land::SetPieces},
};

/// The costs of a step over floor, of digging a cell, and what a bend adds.
const WALK: u32 = 1;
const DIG: u32 = 4;
const BEND: u32 = 3;
/// What digging costs beside other floor, which would leave no wall between, and in a prefab's wall.
const GRAZE: u32 = 8;
const BREACH: u32 = 1000;

/// Leads each way out of the kept part on to the nearest new floor. If the level `is_built`, it also joins
/// the pieces of floor that are still apart. The workspace must lack the kept cells.
pub fn join(map: &mut Recorder, kept: &KeptLevel, is_built: bool) {
    if map.plan().is_some() {
        return;
    }
    let (grid, body) = (map.grid, map.body_block());
    let mut is_mouth = Layer::<bool>::zeroed(grid);
    kept.mouths.iter().for_each(|&cell| is_mouth[cell] = true);
    let mouths = Pieces::of(grid, Touch::Corners, is_mouth.scan(|is| is));
    let mut runs = vec![Vec::new(); mouths.sizes.len()];
    kept.mouths.iter().for_each(|&cell| runs[mouths.of[cell] as usize].push(cell));
    let mut digger = Digger { search: Search::new(grid), prefabs: SetPieces::prefabs(map) };
    for run in &runs {
        let is_new_floor = |cell| !kept.has(cell) && map.is_walkable(cell);
        if run.iter().any(|&cell| grid.neighbours(cell, Touch::Edges).any(is_new_floor)) {
            continue;
        }
        let places = run.iter().flat_map(|&cell| body.places_over(cell).cells());
        let places = Vec::from_iter(places.filter(|&place| map.has_room_at(place)));
        let is_outside = |place| !body.all(place, |cell| kept.has(cell));
        let is_goal = |map: &Map, place| body.all(place, |it| !kept.has(it) && map.is_walkable(it));
        digger.dig(map, &places, is_outside, is_goal);
    }
    if is_built {
        join_pieces(map, kept, &mut digger);
    }
}

/// Joins the pieces of floor that have a way out of the kept part, a new room or a new entity.
fn join_pieces(map: &mut Recorder, kept: &KeptLevel, digger: &mut Digger) {
    let (pieces, body) = (map.body_pieces(), map.body_block());
    if pieces.sizes.len() < 2 {
        return;
    }
    let is_new_room = |&cell: &Cell| {
        !kept.has(cell) && map.claim(cell).is_some_and(|it| map.area(it).kind == RegionKind::Room)
    };
    let things = map.entities().iter().filter(|it| it.must_be_reached()).map(|it| it.cell);
    let wanted = things.chain(map.start()).chain(map.grid.cells().filter(is_new_room));
    let places =
        wanted.chain(kept.mouths.iter().copied()).flat_map(|it| body.places_over(it).cells());
    let mut is_wanted = vec![false; pieces.sizes.len()];
    for piece in places.filter_map(|place| pieces.of.get(place)).chain(pieces.largest()) {
        is_wanted.get_mut(piece as usize).into_iter().for_each(|is| *is = true);
    }
    let mut joined = UnionFind::<u32>::new(is_wanted.len());
    let mut apart =
        Vec::from_iter((0..is_wanted.len() as u32).filter(|&it| is_wanted[it as usize]));
    // The smallest go first, since a search from those is the shortest.
    apart.sort_by_cached_key(|&piece| std::cmp::Reverse(pieces.sizes[piece as usize]));
    while let Some(piece) = apart.pop().filter(|_| !apart.is_empty()) {
        let is_own = |other| other != NO_PIECE && joined.equiv(piece, other);
        let places = Vec::from_iter(map.grid.cells().filter(|&it| is_own(pieces.of[it])));
        let is_goal = |_: &Map, place| {
            let other = pieces.of[place];
            other != NO_PIECE && is_wanted[other as usize] && !is_own(other)
        };
        if let Some(end) = digger.dig(map, &places, |_| true, is_goal) {
            joined.union(piece, pieces.of[end]);
        }
    }
}

struct Digger {
    search: Search,
    prefabs: SetPieces,
}

impl Digger {
    /// Digs the cheapest tunnel for the body from some places to a goal, and returns its end.
    fn dig(
        &mut self,
        map: &mut Recorder,
        places: &[Cell],
        is_allowed: impl Fn(Cell) -> bool,
        is_goal: impl Fn(&Map, Cell) -> bool,
    ) -> Option<Cell> {
        let (grid, body) = (map.grid, map.body_block());
        let cost = |at: Cell, next: Cell, turns: bool| {
            let of_cell = |cell: Cell| {
                if map.is_walkable(cell) {
                    return Some(if map.tile(cell).is_safe_and_quick() { WALK } else { BREACH });
                }
                let is_floor = |near: &Cell| map.is_walkable(*near);
                let grazes = grid.neighbours(cell, Touch::Edges).filter(is_floor).count() as u32;
                let breach = if self.prefabs.has_wall(map, cell) { BREACH } else { 0 };
                (map.can_change(cell) && !grid.is_edge(cell))
                    .then_some(DIG + GRAZE * grazes + breach)
            };
            let cells = body.entered(at, next).map(of_cell).sum::<Option<u32>>();
            Some(cells? + BEND * u32::from(turns)).filter(|_| is_allowed(next))
        };
        let sources = places.iter().map(|&place| (place, 0));
        let path = self.search.run(sources, |place| is_goal(map, place), |_| 0, cost)?;
        let swept = path.windows(2).flat_map(|step| body.entered(step[0], step[1]));
        let rock = Vec::from_iter(swept.filter(|&cell| !map.is_walkable(cell)));
        let tiles = Vec::from_iter(rock.iter().map(|&cell| tunnel_tile(map, &rock, cell)));
        // In a cave, nothing is claimed.
        if map.claim(path[0]).is_some() {
            map.dig_corridor(&[], &rock);
        }
        rock.iter().zip(tiles).for_each(|(&cell, tile)| map.set_tile(cell, tile));
        map.frame(|_| Note::new("Join the kept part to the rest").trail(Tone::Chosen, &path));
        path.last().copied()
    }
}
