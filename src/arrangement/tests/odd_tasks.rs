//! Tasks that no designer would set give a valid arrangement or an error.

use super::{case::Case, graphs, shapes, validator::validate};
use crate::{
    grid::{Axial, Bounds, Cell, Grid, GridKind, Layer},
    random::Stream,
};

fn odd_case(rng: &mut Stream) -> Case {
    let kind = [GridKind::Square, GridKind::HexPointy, GridKind::HexFlat][rng.index(3)];
    let grid = Grid::new(kind, (20 + rng.below(60), 20 + rng.below(60)));
    let shapes =
        Vec::from_iter((0..1 + rng.index(4)).map(|prefab| shapes::blob(grid, prefab, rng)));
    let links = graphs::scattered(1 + rng.index(6), rng.index(2), rng);
    let shortest = [0, 0, 0, 1, 2, 5][rng.index(6)];
    let longest = shortest + [0, 1, 4, 12, 30, 1 << 31][rng.index(6)];
    let blocked = rng.chance(0.3).then(|| Layer::from_fn(grid, |_| rng.chance(0.005)));
    let bounds = grid.bounds().grown(-rng.between(0, 3));
    let case = Case::new(grid, &shapes, &links, (shortest, longest));
    Case { bounds, blocked, corridor_width: 1 + rng.below(2) * rng.below(5), ..case }
}

#[test]
fn ragged_rooms_with_doors_anywhere_are_laid_out_validly_or_not_at_all() {
    let mut solved = 0;
    for seed in 0..60 {
        let case = odd_case(&mut Stream::new(seed));
        if let Ok(arrangement) = case.arrange(seed).result {
            assert_eq!(validate(&case.task(), &arrangement), Ok(()), "seed {seed}");
            solved += 1;
        }
    }
    assert!(solved >= 40, "{solved}");
}

#[test]
fn extreme_values_do_not_panic() {
    let changes: [fn(&mut Case); 9] = [
        |case| (case.rooms, case.links) = (Vec::new(), Vec::new()),
        |case| case.corridors = (u32::MAX, u32::MAX),
        |case| case.corridors = (4000, 5000),
        |case| case.corridors = (9, 3),
        |case| case.bounds = Bounds { min: Cell::new(9, 9), max: Cell::new(2, 2) },
        |case| case.limits = vec![0],
        |case| case.shapes[0].weight = f32::MAX,
        |case| case.shapes[0].weight = f32::MIN_POSITIVE,
        |case| {
            let mut sites = case.shapes[0].sites.clone();
            sites[0].cells = vec![Axial::new(0, 0)];
            case.shapes[0] = case.shapes[0].with_sites(sites);
        },
    ];
    for change in changes {
        let mut case = Case::new(Grid::square((60, 60)), &shapes::isaac(), &[[0, 1]], (0, 9));
        change(&mut case);
        if let Ok(arrangement) = case.arrange(0).result {
            assert_eq!(validate(&case.task(), &arrangement), Ok(()));
        }
    }
}
