use petgraph::unionfind::UnionFind;

use super::keep_largest::fill_pieces;
use crate::{
    grid::{Cell, Gap, NO_PIECE, Pieces, Search, Touch, gaps},
    level::{Map, Note, Tone},
    params::{params, words::counted},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall, land::SetPieces},
    progress::paced,
    random::scramble,
};

/// The A* costs of a step over floor and of a step through rock.
const WALK_COST: u32 = 300;
const DIG_COST: u32 = 1000;
/// The cost of digging through a prefab's wall, which is done only if there is no other way.
const BREACH_COST: u32 = 1000 * DIG_COST;
/// The range of a random extra cost for digging a cell. It is too small to lengthen a tunnel, but
/// makes it wander among equally short routes.
const DIG_COST_JITTER: u64 = 8;

params! {
    /// Joins all floor into one piece that the body can get about in, digging as little as it can.
    pub struct Connect {
        /// Pockets with fewer cells than this are filled in, and not joined.
        least_pocket: u32 = 1 => within(1, 1_000_000).usually(1, 40),
        /// How often a tunnel's wall is widened by a cell, to look less dug.
        roughness: f32 = 0.0 => share(),
    }
}

impl Pass for Connect {
    fn summary(&self) -> String {
        if self.least_pocket > 1 {
            format!("pockets of {} or more", self.least_pocket)
        } else {
            "all floor".into()
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
    }

    fn joins_floor(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (grid, mut pieces) = (cx.map.grid, cx.map.floor_pieces());
        let largest =
            pieces.largest().ok_or_else(|| Shortfall::new("there is no floor to join"))?;
        let mut is_kept: Vec<bool> =
            pieces.sizes.iter().map(|&size| size >= self.least_pocket).collect();
        let occupied = cx.map.entities().iter().map(|entity| pieces.of[entity.cell]);
        occupied.chain([largest]).for_each(|piece| is_kept[piece as usize] = true);
        if is_kept.contains(&false) {
            fill_pieces(cx, &pieces, |piece| !is_kept[piece as usize]);
        }
        // From here on a piece is one of the places that have room for the body.
        let body = cx.map.body_block();
        if !body.is_cell() {
            make_room_everywhere(cx, &pieces);
            pieces = cx.map.body_pieces();
            is_kept = vec![true; pieces.sizes.len()];
        }
        // A tunnel can begin only where there is something to dig.
        let borders_diggable = |map: &Map, place| {
            let is_diggable = |place| !body.all(place, |cell| !map.can_change(cell));
            is_diggable(place) || grid.neighbours(place, Touch::Edges).any(is_diggable)
        };
        // Floor that lies away from the workspace is for other passes to join.
        if !cx.map.workspace().is_whole_level() {
            let mut is_near = vec![false; is_kept.len()];
            let floor = grid
                .cells()
                .filter(|&it| pieces.of[it] != NO_PIECE && borders_diggable(&cx.map, it));
            floor.for_each(|cell| is_near[pieces.of[cell] as usize] = true);
            is_kept.iter_mut().zip(is_near).for_each(|(is_kept, is_near)| *is_kept &= is_near);
        }
        let mut apart = is_kept.iter().filter(|&&is_kept| is_kept).count();
        if apart <= 1 {
            cx.map.milestone(|_| "The floor is in one piece already".to_owned());
            return Ok(());
        }

        let piece_of = |cell: Cell| {
            Some(pieces.of[cell])
                .filter(|&p| p != NO_PIECE)
                .map(|p| p as usize)
                .filter(|&p| is_kept[p])
        };
        let (mut joined, mut search, salt) =
            (UnionFind::new(is_kept.len()), Search::new(grid), cx.rng.bits());
        let prefabs = SetPieces::prefabs(&cx.map);
        let border_piece = |cell| piece_of(cell).filter(|_| borders_diggable(&cx.map, cell));
        let piece_gaps =
            gaps(grid, grid.scan(|cell| border_piece(cell).map_or(NO_PIECE, |piece| piece as u32)));
        for Gap { groups: [from_piece, to_piece], ends: [from, to] } in paced(piece_gaps) {
            if joined.equiv(from_piece, to_piece) {
                continue;
            }
            let digging = |cell: Cell| {
                let jitter =
                    scramble(salt ^ (cell.y * grid.width + cell.x) as u64) % DIG_COST_JITTER;
                let cost = if prefabs.has_wall(&cx.map, cell) { BREACH_COST } else { DIG_COST };
                cx.map.can_change(cell).then_some(cost + jitter as u32)
            };
            let is_rock = |&cell: &Cell| !cx.map.is_walkable(cell);
            let cost = |at, next, _| match cx.map.has_room_at(next) {
                true => Some(WALK_COST),
                false if body.is_cell() => digging(next),
                false if !grid.bounds().contains(body.at(next).max) => None,
                false => {
                    let rock = body.entered(at, next).filter(is_rock);
                    rock.map(digging).sum::<Option<u32>>().map(|cost| cost.max(WALK_COST))
                }
            };
            let estimate = |cell| WALK_COST * grid.steps_between(cell, to);
            let Some(path) = search.run([(from, 0)], |cell| cell == to, estimate, cost) else {
                continue;
            };
            let swept = path.windows(2).flat_map(|step| body.entered(step[0], step[1]));
            let rock = Vec::from_iter(swept.filter(is_rock));
            self.dig(cx, &rock, &prefabs);
            for piece in path
                .iter()
                .flat_map(|&cell| grid.neighbours(cell, Touch::Edges))
                .chain([to])
                .filter_map(piece_of)
            {
                apart -= usize::from(joined.union(from_piece, piece));
            }
            cx.map.frame(|_| {
                let dug = counted(rock.len(), "cell");
                Note::new(format!(
                    "A* digs {dug} across the narrowest gap; {} left",
                    counted(apart, "piece")
                ))
                .mark(Tone::Searched, search.visited())
                .mark(Tone::Weighed, search.frontier())
                .trail(Tone::Chosen, &path)
            });
        }
        if apart > 1 {
            return Err(Shortfall::new(format!(
                "the floor is still in {apart} pieces: only protected or masked cells part them"
            )));
        }
        Ok(())
    }
}

/// Carves a place for the body on the start, and in each piece of floor and over each thing that must
/// be reached and has none.
fn make_room_everywhere(cx: &mut Cx, floor: &Pieces) {
    let (grid, body) = (cx.map.grid, cx.map.body_block());
    let mut lacks_room = vec![true; floor.sizes.len()];
    for place in grid.cells().filter(|&place| cx.map.has_room_at(place)) {
        lacks_room[floor.of[place] as usize] = false;
    }
    let pockets =
        floor.firsts.iter().zip(lacks_room).filter_map(|(&it, lacks)| lacks.then_some(it));
    let things = cx.map.entities().iter().filter(|it| it.must_be_reached()).map(|it| it.cell);
    let cells = Vec::from_iter(pockets.chain(things).filter(|&cell| cx.map.is_walkable(cell)));
    if let Some(start) = cx.map.start().filter(|_| !cx.map.is_side_view()) {
        cx.map.carve_room_at(start);
    }
    for cell in paced(cells) {
        let map = &*cx.map;
        let cost = |&place: &Cell| {
            let rock = body.cells(place).filter(|&it| !map.is_walkable(it));
            (rock.clone().any(|it| grid.is_edge(it)), rock.count())
        };
        let places = body.places_over(cell).cells();
        let best = places.filter(|&it| body.all(it, |it| map.can_open(it))).min_by_key(cost);
        best.into_iter().for_each(|place| cx.map.carve_room_at(place));
    }
}

impl Connect {
    fn dig(&self, cx: &mut Cx, rock: &[Cell], prefabs: &SetPieces) {
        let grid = cx.map.grid;
        for &cell in rock {
            cx.map.carve(cell);
            for near in grid.neighbours(cell, Touch::Edges).filter(|&near| !grid.is_edge(near)) {
                if cx.rng.chance(self.roughness) && !prefabs.has_wall(&cx.map, near) {
                    cx.map.carve(near);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::trial::{blank_maps, check, run};

    #[test]
    fn it_digs_where_the_wall_is_thinnest() {
        check("Connect()", ".####. ...#.. .####.", ".####. ...... .####.");
        check("Connect(least_pocket: 2)", ".#..#...#@", "##.......@");
    }

    #[test]
    fn any_noise_becomes_one_piece_and_loses_no_floor() {
        for blank in blank_maps((37, 23)) {
            for seed in 0..20 {
                let (noise, _) =
                    run(&format!("Scatter(chance: {})", 0.03 * (seed + 1) as f32), &blank, seed);
                let (map, _) = run("Connect()", &noise, seed);
                assert_eq!(map.floor_pieces().sizes.len(), 1);
                assert!(noise.walkable_cells().all(|cell| map.is_walkable(cell)));
            }
        }
    }
}
