use super::*;
use crate::random::Stream;

fn grids() -> impl Iterator<Item = Grid> {
    GridKind::all().map(|kind| Grid::new(kind, (9, 8)))
}

fn cells_on_both_sides_of_zero() -> impl Iterator<Item = Cell> {
    Bounds::of(Cell::new(0, 0)).grown(5).cells()
}

#[test]
fn neighbours_are_one_unit_away_and_lead_back() {
    for grid in grids() {
        for cell in cells_on_both_sides_of_zero() {
            for side in 0..grid.sides() {
                let next = grid.across(cell, side);
                assert_eq!(grid.across(next, side + grid.sides() / 2), cell);
                assert_eq!((grid.steps_between(cell, next), grid.distance(cell, next)), (1, 1.0));
                let corners = grid.outline();
                let through_edge = corners[side] + corners[(side + 1) % grid.sides()];
                assert!((grid.centre(cell) + through_edge - grid.centre(next)).length() < 1e-4);
            }
        }
    }
}

#[test]
fn a_point_maps_to_its_cell_up_to_the_very_edge() {
    for grid in grids() {
        for cell in cells_on_both_sides_of_zero() {
            let (centre, corners) = (grid.centre(cell), grid.outline());
            for side in 0..grid.sides() {
                for along in [0.02, 0.5, 0.98] {
                    let on_edge = corners[side].towards(corners[(side + 1) % grid.sides()], along);
                    assert_eq!(grid.cell_at(centre + on_edge * 0.999), cell);
                    assert_eq!(grid.cell_at(centre + on_edge * 1.001), grid.across(cell, side));
                }
            }
        }
    }
}

#[test]
fn a_shape_has_the_same_neighbours_on_odd_and_even_lines_and_when_turned() {
    let shape = [(0, 0), (1, 0), (2, 0), (0, 1), (-1, 2), (2, -1)].map(|(q, r)| Axial::new(q, r));
    for grid in grids() {
        let contacts = |origin: Cell, turns: usize| {
            let cells = shape.map(|offset| grid.offset(origin, grid.turned(offset, turns)));
            cells.map(|a| cells.map(|b| grid.around(a, Touch::Edges).any(|near| near == b)))
        };
        for origin in cells_on_both_sides_of_zero() {
            for turns in 0..grid.sides() {
                assert_eq!(contacts(origin, turns), contacts(Cell::new(0, 0), 0));
            }
        }
    }
}

#[test]
fn a_star_costs_what_relaxing_every_edge_costs() {
    for (seed, grid) in (0..).zip(grids().flat_map(|grid| [grid; 40])) {
        let mut stream = Stream::new(seed);
        let price = Layer::from_fn(grid, |_| stream.below(5));
        let (start, goal) = (Cell::new(0, 0), grid.bounds().max);
        let mut best = Layer::filled(grid, UNREACHED);
        best[start] = 0;
        for cell in (0..grid.area()).flat_map(|_| grid.cells()) {
            for next in grid.neighbours(cell, Touch::Edges).filter(|&next| price[next] > 0) {
                best[next] = best[next].min(best[cell].saturating_add(price[next]));
            }
        }
        let path = Search::new(grid).run(
            [(start, 0)],
            |cell| cell == goal,
            |cell| grid.steps_between(cell, goal),
            |_, to, _| Some(price[to]).filter(|&price| price > 0),
        );
        let cost = path.map_or(UNREACHED, |path| {
            assert!(path.windows(2).all(|pair| grid.steps_between(pair[0], pair[1]) == 1));
            path[1..].iter().map(|&cell| price[cell]).sum()
        });
        assert_eq!(cost, best[goal], "seed {seed}");
    }
}

#[test]
fn a_margin_holds_the_cells_that_a_flood_reaches_in_as_many_steps() {
    let mut rng = Stream::new(3);
    for (grid, margin) in grids().flat_map(|grid| (0..60).map(move |case| (grid, case % 6))) {
        let all = Vec::from_iter(grid.cells());
        let cells = Vec::from_iter((0..rng.between(1, 4)).map(|_| all[rng.index(all.len())]));
        let steps = distances(grid, Touch::Corners, cells.clone(), grid.scan(|_| true));
        let mut within = Vec::new();
        grid.for_each_within(&cells, margin, |cell| within.push(cell));
        assert_eq!(within, Vec::from_iter(grid.cells().filter(|&cell| steps[cell] <= margin)));
    }
}
