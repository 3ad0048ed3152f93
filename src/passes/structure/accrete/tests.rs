use crate::{
    Project,
    analysis::RoomGraph,
    grid::GridKind,
    level::sketch::{drawn, sketch},
    passes::trial::{blank_maps, run, shortfall},
};

#[test]
fn the_rooms_fill_the_level_and_form_one_tree() {
    for (blank, seed) in
        blank_maps((60, 40)).flat_map(|map| (0..10).map(move |it| (map.clone(), it)))
    {
        let (map, reason) = run("Accrete(caves: 0.4)", &blank, seed);
        let (rooms, picture) = (RoomGraph::of(&map), drawn(&map).replace(' ', "\n"));
        assert_eq!(
            (reason, map.floor_pieces().sizes.len(), rooms.loops()),
            (None, 1, 0),
            "{picture}"
        );
        assert_eq!(rooms.regions.len(), map.area_count(), "{picture}");
        assert!(100 * map.walkable_cells().count() > 33 * map.grid.area(), "{picture}");
        assert!(map.walkable_cells().all(|cell| !map.grid.is_edge(cell)));
    }
}

#[test]
fn prefabs_are_among_the_rooms_and_lead_on_to_others() {
    let text = "(size: (70, 50), passes: [(pass: Accrete(prefabs: 0.5)), (pass: StartAndExit)])";
    for grid in GridKind::all() {
        let mut passed_through = 0;
        for seed in 0..8 {
            let level =
                Project { seed, grid, ..Project::from_ron(text).unwrap() }.generate().unwrap();
            assert_eq!(level.map().floor_pieces().sizes.len(), 1, "{level}");
            let is_prefab = |id: &usize| level.regions()[*id].tags().contains(&"hall".into());
            let links = |id: usize| level.links().filter(|link| link.contains(&id)).count();
            passed_through +=
                (0..level.regions().len()).filter(is_prefab).filter(|&id| links(id) > 1).count();
        }
        assert!(passed_through >= 8, "{passed_through} on {grid:?}");
    }
}

#[test]
fn it_builds_on_what_is_there_and_opens_no_way_round_a_lock() {
    let (rock, corridor) = ("#".repeat(21) + " ", "#@a.......A........># ");
    let before = sketch(&[rock.repeat(8), corridor.into(), rock.repeat(8)].concat());
    for seed in 0..20 {
        let (map, reason) = run("Accrete(size: (2, 5), caves: 0.0)", &before, seed);
        let rooms = RoomGraph::of(&map);
        assert!(reason.is_none() && rooms.room_ids().len() > 5 && rooms.loops() == 0);
        assert_eq!(map.floor_pieces().sizes.len(), 1);
    }
}

#[test]
fn too_little_rock_is_a_shortfall() {
    assert_eq!(shortfall("Accrete()", "### ### ###"), "there is no space for a room");
    let reason = shortfall("Accrete(count: 2, size: 2, caves: 0.0)", "#### #### #### ####");
    assert_eq!(reason, "placed 1 of 2 rooms: no space is left");
}
