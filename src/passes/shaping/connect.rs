use petgraph::unionfind::UnionFind;

use super::keep_largest::fill_pieces;
use crate::{
    grid::{Cell, Gap, NO_PIECE, Search, Touch, gaps},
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
    /// Joins all floor into one piece, digging as little as it can.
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
        let (grid, pieces) = (cx.map.grid, cx.map.floor_pieces());
        let largest =
            pieces.largest().ok_or_else(|| Shortfall::new("there is no floor to join"))?;
        let mut is_kept: Vec<bool> =
            pieces.sizes.iter().map(|&size| size >= self.least_pocket).collect();
        let occupied = cx.map.entities().iter().map(|entity| pieces.of[entity.cell]);
        occupied.chain([largest]).for_each(|piece| is_kept[piece as usize] = true);
        if is_kept.contains(&false) {
            fill_pieces(cx, &pieces, |piece| !is_kept[piece as usize]);
        }
        // A tunnel can begin only where there is something to dig.
        let borders_diggable = |map: &Map, cell| {
            map.can_change(cell)
                || grid.neighbours(cell, Touch::Edges).any(|near| map.can_change(near))
        };
        // Floor that lies away from the workspace is for other passes to join.
        if !cx.map.workspace().is_whole_level() {
            let mut is_near = vec![false; is_kept.len()];
            let floor = cx.map.walkable_cells().filter(|&cell| borders_diggable(&cx.map, cell));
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
            let cost = |_, next: Cell, _| {
                let jitter =
                    scramble(salt ^ (next.y * grid.width + next.x) as u64) % DIG_COST_JITTER;
                let digging = || {
                    let cost = if prefabs.has_wall(&cx.map, next) { BREACH_COST } else { DIG_COST };
                    cx.map.can_change(next).then_some(cost + jitter as u32)
                };
                cx.map.is_walkable(next).then_some(WALK_COST).or_else(digging)
            };
            let estimate = |cell| WALK_COST * grid.steps_between(cell, to);
            let Some(path) = search.run([(from, 0)], |cell| cell == to, estimate, cost) else {
                continue;
            };
            let rock: Vec<Cell> =
                path.iter().copied().filter(|&cell| !cx.map.is_walkable(cell)).collect();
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
