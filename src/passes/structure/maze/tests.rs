use crate::{
    analysis::Analysis,
    grid::Touch,
    level::Map,
    passes::trial::{blank_maps, run},
};

fn open_sides(map: &Map) -> Vec<usize> {
    let open_sides = |cell| {
        map.grid.neighbours(cell, Touch::Edges).filter(|&near| map.is_walkable(near)).count()
    };
    map.walkable_cells().map(open_sides).collect()
}

fn dead_ends(map: &Map) -> usize {
    open_sides(map).into_iter().filter(|&open_sides| open_sides == 1).count()
}

#[test]
fn with_no_braid_it_is_one_tree() {
    for method in ["Backtracker", "Prim", "Wilson"] {
        for (seed, blank) in
            (0..5).flat_map(|seed| blank_maps((30 + seed, 21)).map(move |map| (seed, map)))
        {
            let (map, _) = run(&format!("Maze(method: {method})"), &blank, seed.into());
            let open_sides = open_sides(&map);
            assert_eq!(map.floor_pieces().sizes.len(), 1);
            assert!(
                open_sides.len() > 140
                    && open_sides.iter().sum::<usize>() == 2 * (open_sides.len() - 1),
                "{method}"
            );
        }
    }
}

#[test]
fn braiding_opens_its_share_of_the_dead_ends() {
    let blank = blank_maps((61, 61)).next().unwrap();
    let [none, half, all] =
        [0.0, 0.5, 1.0].map(|braid| dead_ends(&run(&format!("Maze(braid: {braid})"), &blank, 3).0));
    assert!(none > 50 && half.abs_diff(none / 2) <= 2 && all == 0, "{none} {half} {all}");
}

#[test]
fn pruning_leaves_only_the_ways_between_rooms() {
    for blank in blank_maps((60, 45)) {
        let (map, _) = run(
            "Rooms(count: 5, size: (5, 7), spacing: 6, shapes: (l_shape: 0, cross: 0, round: 0)), Maze(prune: 1)",
            &blank,
            2,
        );
        assert_eq!((map.floor_pieces().sizes.len(), dead_ends(&map)), (1, 0));
    }
}

#[test]
fn a_maze_alone_can_be_locked() {
    for blank in blank_maps((41, 31)) {
        let (map, shortfall) =
            run("Maze(section: 30), StartAndExit(), LockAndKey(count: 2)", &blank, 0);
        assert_eq!((shortfall, Analysis::new(map).fault), (None, None));
    }
}
