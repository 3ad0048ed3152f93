use super::*;
use crate::{
    analysis::Analysis,
    level::sketch::sketch,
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
    assert_eq!(shortfall(lock, "@...>"), "the blue door has no key yet, so it is open");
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
        };
        let mut drawing = Drawing::default();
        drawing.redraw(blank.grid, &marks);
        marks.glyphs.sort_by_key(|(cell, _)| (cell.y, cell.x));
        marks.glyphs.dedup();
        assert_eq!(drawing.marks(blank.grid), marks);
    }
}
