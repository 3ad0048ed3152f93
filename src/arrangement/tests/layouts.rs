//! Tasks that must be laid out.

use super::{case::Case, graphs, shapes, validator::doors};
use crate::{
    arrangement::{Arrangement, Shape, extent},
    grid::{Bounds, Cell, Grid, GridKind, Layer, Touch},
    random::Stream,
};

const ROOMY: Grid = Grid::square((160, 140));

/// A level with ample space for so many of Edgar's shapes.
fn level_for(rooms: usize) -> Grid {
    let side = (56.0 * (rooms as f32).sqrt()) as i32;
    Grid::square((side, side))
}

/// Two loops of six rooms that share a link, and four side rooms.
fn dungeon(grid: Grid, shapes: &[Shape], corridors: (u32, u32)) -> Case {
    let second_loop = [[0, 6], [6, 7], [7, 8], [8, 9], [9, 1]];
    let side_rooms = [[3, 10], [10, 11], [7, 12], [4, 13]];
    Case::new(grid, shapes, &[&graphs::ring(6), &second_loop[..], &side_rooms].concat(), corridors)
}

#[track_caller]
fn solve_some(case: &Case) -> [Arrangement; 3] {
    [case.solve(0), case.solve(1), case.solve(2)]
}

#[test]
fn random_planar_graphs_are_laid_out() {
    let shapes = shapes::edgar();
    for seed in 0..25 {
        let mut rng = Stream::new(seed);
        let rooms = 100 - 4 * seed as usize;
        let loops = if seed % 2 == 0 { 20 } else { rng.index(20) };
        let links = graphs::scattered(rooms, loops, &mut rng);
        Case::new(level_for(rooms), &shapes, &links, (0, 30)).solve(seed);
    }
}

#[test]
fn loops_within_loops_are_laid_out() {
    let shapes = shapes::edgar();
    for seed in 0..10 {
        let links = graphs::planar(20, 5, 5, &mut Stream::new(seed));
        Case::new(level_for(20), &shapes, &links, (0, 30)).solve(seed);
    }
}

#[test]
fn four_loops_close_wall_to_wall() {
    let paths: [&[usize]; 4] = [
        &[0, 1, 2, 3, 4, 5, 2],
        &[4, 6, 11, 10, 1],
        &[10, 13, 12, 11],
        &[1, 7, 8, 9, 16, 15, 14, 12],
    ];
    let links = paths.iter().flat_map(|path| path.windows(2)).map(|pair| [pair[0], pair[1]]);
    let case = Case::new(ROOMY, &shapes::edgar(), &Vec::from_iter(links), (0, 0));
    for seed in 0..10 {
        case.solve(seed);
    }
}

#[test]
fn rooms_with_few_doors_get_short_and_plain_corridors() {
    let (shapes, grid) = (shapes::sparse(), Grid::square((110, 80)));
    let (mut links, mut cells, mut winding) = (0, 0, 0);
    for seed in 0..20 {
        let graph = graphs::nested_loops(24, 4, &mut Stream::new(seed));
        let case = Case::new(grid, &shapes, &graph, (0, 12));
        let arrangement = case.solve(seed);
        for (link, join) in arrangement.joins.iter().enumerate() {
            let [from, to] = doors(&case.task(), &arrangement, link);
            let path = [from, join.corridor.clone(), to].concat();
            let bends = path.windows(3).filter(|run| run[0].x != run[2].x && run[0].y != run[2].y);
            winding += usize::from(bends.count() > 1);
            cells += join.corridor.len();
            links += 1;
        }
    }
    assert!(cells < 4 * links && 12 * winding < links, "{cells} and {winding} in {links}");
}

#[test]
fn equal_rooms_are_laid_out_wall_to_wall() {
    for seed in 0..20 {
        let links = graphs::chequered(12 + seed % 9, 1 + seed % 2, &mut Stream::new(seed as u64));
        Case::new(Grid::square((121, 81)), &shapes::isaac(), &links, (0, 0)).solve(seed as u64);
    }
}

#[test]
fn hexes_are_laid_out() {
    for kind in [GridKind::HexPointy, GridKind::HexFlat] {
        let shapes = shapes::hexes(kind);
        for (corridors, corridor_width) in [((0, 0), 1), ((0, 12), 1), ((3, 16), 2), ((3, 16), 3)] {
            solve_some(&Case {
                corridor_width,
                ..dungeon(Grid { kind, ..ROOMY }, &shapes, corridors)
            });
        }
    }
}

#[test]
fn corridors_keep_to_their_range() {
    let shapes = shapes::edgar();
    for corridors in [(1, 1), (2, 2), (0, 3), (5, 5), (10, 14), (0, u32::MAX)] {
        solve_some(&dungeon(ROOMY, &shapes, corridors));
    }
}

#[test]
fn corridors_are_as_wide_as_asked() {
    for width in [2, 3] {
        let case = Case { corridor_width: width, ..dungeon(ROOMY, &shapes::edgar(), (6, 20)) };
        for join in solve_some(&case).iter().flat_map(|arrangement| &arrangement.joins) {
            let is_dug = |min: Cell| {
                let square = Bounds { min, max: min.shifted(width as i32 - 1, width as i32 - 1) };
                square.cells().all(|cell| join.corridor.contains(&cell))
            };
            assert!(join.corridor.iter().any(|&cell| is_dug(cell)), "{join:?}");
        }
    }
}

#[test]
fn doors_join_their_own_kind_and_width() {
    for (corridors, corridor_width) in [((0, 0), 1), ((0, 14), 1), ((3, 16), 3)] {
        solve_some(&Case { corridor_width, ..dungeon(ROOMY, &shapes::gated(), corridors) });
    }
}

#[test]
fn a_wide_door_is_open_along_its_whole_front() {
    let case = dungeon(ROOMY, &shapes::gated(), (4, 14));
    let arrangement = case.solve(0);
    for (link, join) in arrangement.joins.iter().enumerate() {
        for cell in doors(&case.task(), &arrangement, link).concat() {
            assert!(ROOMY.around(cell, Touch::Edges).any(|front| join.corridor.contains(&front)));
        }
    }
}

#[test]
fn shapes_need_not_turn() {
    solve_some(&dungeon(ROOMY, &shapes::unturned(), (0, 12)));
}

#[test]
fn blocked_cells_are_left_alone() {
    let lake = |cell| ROOMY.distance(cell, ROOMY.middle()) < 30.0;
    let pillars = |cell: Cell| cell.x % 30 < 4 && cell.y % 30 < 4;
    let all_but_a_corner = |cell: Cell| cell.x > 80 || cell.y > 70;
    let case = dungeon(ROOMY, &shapes::sparse(), (0, 12));
    for is_blocked in [lake, pillars, all_but_a_corner] {
        solve_some(&Case { blocked: Some(Layer::from_fn(ROOMY, is_blocked)), ..case.clone() });
    }
}

#[test]
fn the_rooms_keep_to_the_middle_of_narrow_bounds() {
    let bounds = Bounds { min: Cell::new(11, 71), max: Cell::new(150, 108) };
    let case = Case { bounds, ..dungeon(ROOMY, &shapes::sparse(), (0, 12)) };
    for arrangement in solve_some(&case) {
        let Bounds { min, max } = extent::of(&arrangement, &case.task()).unwrap();
        assert!((min.x - bounds.min.x).abs_diff(bounds.max.x - max.x) <= 1);
    }
}

#[test]
fn a_single_room_needs_no_doors_and_no_more_space_than_its_own() {
    let shapes = [shapes::rectangle((40, 30), &[], 0), shapes::rectangle((9, 6), &[], 1)];
    solve_some(&Case::new(Grid::square((9, 6)), &shapes, &[], (0, 12)));
}

#[test]
fn a_scarce_prefab_goes_to_the_room_that_needs_it() {
    let mut case = Case { limits: vec![1; 30], ..dungeon(ROOMY, &shapes::sparse(), (0, 12)) };
    for (room, prefabs) in [(11, 0..1), (12, 0..2), (13, 0..3)] {
        case.rooms[room].retain(|&shape| prefabs.contains(&case.shapes[shape].prefab));
    }
    solve_some(&case);
}

#[test]
fn heavier_shapes_are_more_common() {
    let mut shapes = [shapes::isaac(), shapes::isaac()].concat();
    (shapes[1].prefab, shapes[1].weight) = (1, 6.0);
    let arrangements = solve_some(&dungeon(ROOMY, &shapes, (0, 12)));
    let rooms = arrangements.iter().flat_map(|arrangement| &arrangement.rooms);
    let light = rooms.filter(|at| at.shape == 0).count();
    assert!((2..=12).contains(&light), "{light} of 42");
}

#[test]
fn a_seed_gives_the_same_result_everywhere() {
    let [first, second, _] = solve_some(&dungeon(ROOMY, &shapes::sparse(), (0, 12)));
    assert_ne!(first, second);
    let numbers = first.rooms.iter().flat_map(|at| [at.shape as i32, at.origin.x, at.origin.y]);
    assert_eq!(numbers.fold(0_i32, |hash, number| hash.wrapping_mul(31) ^ number), 1_011_532_808);
}
