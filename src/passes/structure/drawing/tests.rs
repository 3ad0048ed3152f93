use super::*;
use crate::{
    analysis::Analysis,
    level::{Heading, sketch::sketch},
    passes::trial::{blank_maps, check, run, shortfall},
    random::Stream,
};

#[test]
fn a_space_leaves_its_cell_alone() {
    check(r##"Drawing(rows: ["@ #", ".>"], at: (1, 0))"##, "###. ####", "#@## #.>#");
}

#[test]
fn a_drawing_keeps_its_shape_on_odd_and_even_hex_lines() {
    for blank in blank_maps((9, 9)) {
        let gaps = [1, 2, 3].map(|at| {
            let pass = format!(r#"Drawing(rows: ["@", "", "", " >"], at: ({at}, {at}))"#);
            let (map, _) = run(&pass, &blank, 0);
            map.grid.distance(map.start().unwrap(), map.exit().unwrap())
        });
        assert_eq!(gaps, [gaps[0]; 3]);
    }
}

#[test]
fn a_drawn_start_moves_the_one_that_there_is() {
    check(r##"Drawing(rows: ["#.@"])"##, "@.#", "#.@");
}

#[test]
fn what_lies_beyond_the_edge_is_a_shortfall() {
    let reason = shortfall(r#"Drawing(rows: ["@..."], at: (-1, 0))"#, "##");
    assert_eq!(reason, "2 drawn cells beyond the edge");
}

#[test]
fn an_entity_makes_way_for_a_drawn_wall_or_entity() {
    check(r###"Drawing(rows: ["##"])"###, "$...", "##$.");
    check(r#"Drawing(rows: ["@"])"#, "$..", "@$.");
}

#[test]
fn a_lock_bars_the_way_once_any_drawing_gives_its_key() {
    let lock = r#"Drawing(entities: [(what: "lock", at: (2, 0), pair: 2)])"#;
    assert!(!run(lock, &sketch("@...>"), 0).0.entities().raw[2].is_barrier());
    for (x, is_solvable) in [(1, true), (3, false)] {
        let key = format!(r#"Drawing(entities: [(what: "key", at: ({x}, 0), pair: 2)])"#);
        let (map, _) = run(&format!("{lock}, {key}"), &sketch("@...>"), 0);
        assert_eq!(Analysis::new(map).fault.is_none(), is_solvable);
    }
}

#[test]
fn clearing_a_key_takes_its_locks_and_leaves_the_other_pairs_joined() {
    let (map, _) = run("Drawing(clears: [(1, 0)])", &sketch("@aAbB>"), 0);
    let names =
        |ids: &[usize]| Vec::from_iter(ids.iter().map(|&id| map.entities().raw[id].name.as_str()));
    assert_eq!(names(&[0, 1, 2, 3]), ["@", "b", ">", "B"]);
    assert_eq!(names(map.entities().raw[3].opened_by()), ["b"]);
}

#[test]
fn later_passes_leave_protected_cells_and_dig_round_them() {
    let hut = r#####"Drawing(rows: ["####", "#..#", "#.##"], protect: true)"#####;
    check(&format!("{hut}, Fill()"), "##### ##### #####", "####. #..#. #.##.");
    check(&format!("{hut}, Connect()"), "##### ####. ##### #####", "##### #..#. #.##. #....");
    let sealed = r####"Drawing(rows: ["###", "#.#", "###"], protect: true), Connect()"####;
    assert!(shortfall(sealed, "#### ###. ####").contains("protected"));
}

#[test]
fn redrawing_keeps_every_mark_in_its_cell() {
    for (seed, blank) in (0..40).flat_map(|seed| blank_maps((9, 9)).map(move |map| (seed, map))) {
        let rng = &mut Stream::new(seed);
        let mut cell = || Cell::new(rng.between(-3, 12), rng.between(-3, 12));
        let mut marks = Marks {
            glyphs: (0..6).map(|_| (cell(), '#')).collect(),
            entities: vec![Placed::new("gem", 1).on(cell())],
            clears: vec![cell()],
            links: vec![[cell(), cell()]],
        };
        let mut drawing = Drawing::default();
        drawing.redraw(blank.grid, &marks);
        marks.glyphs.sort_by_key(|(cell, _)| (cell.y, cell.x));
        marks.glyphs.dedup();
        assert_eq!(drawing.marks(blank.grid), marks);
    }
}

#[test]
fn like_doors_side_by_side_are_one_and_stay_one_when_the_first_is_cleared() {
    let lock = |x, y| format!(r#"(what: "small_lock", at: ({x}, {y})),"#);
    let locks = format!(
        "Drawing(entities: [{}])",
        [(0, 0), (0, 1), (0, 2), (2, 0)].map(|(x, y)| lock(x, y)).concat()
    );
    let doors = |passes: &str| {
        let (map, _) = run(passes, &sketch("... ... ..."), 0);
        Vec::from_iter(map.entities().iter().map(|entity| entity.door().unwrap()))
    };
    assert_eq!(doors(&locks), [0, 0, 0, 3]);
    assert_eq!(doors(&format!("{locks}, Drawing(clears: [(0, 0)])")), [0, 0, 2]);
}

#[test]
fn a_one_way_door_keeps_its_heading_on_every_grid_and_when_it_is_moved() {
    for (blank, heading) in
        blank_maps((9, 9)).flat_map(|map| Heading::all().map(move |it| (map.clone(), it)))
    {
        let door =
            format!(r#"Drawing(entities: [(what: "one_way", at: (2, 2), heading: {heading:?})])"#);
        let moved = r#"Drawing(entities: [(what: "one_way", at: (5, 5), from: (2, 2))])"#;
        let (map, _) = run(&format!("{door}, {moved}"), &blank, 0);
        let [door] = &map.entities().raw[..] else { panic!("there is one door") };
        assert_eq!(
            BTreeSet::from_iter(door.from.clone()),
            heading.behind(map.grid, Cell::new(5, 5)).into_iter().collect()
        );
    }
}
