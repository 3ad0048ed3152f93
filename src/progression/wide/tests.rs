use rayon::prelude::*;

use crate::{
    analysis::Analysis,
    level::sketch::sketch_for,
    progression::{random_maps::random_wide_map, tests::compare},
};

#[test]
fn a_body_needs_its_whole_width_and_touches_all_that_it_covers() {
    let cases = [
        ("@..... .....>", true),
        ("@.#... .....>", false),
        // The bend is pinched between two corners.
        ("@..# ...# #... ##.>", false),
        ("@..# .... #... ##.>", true),
        ("@..A.. .a.A.>", true),
        ("@...A. ..a..>", true),
        ("@.A... ...a.>", false),
        ("@.sL.. ...L.>", false),
        ("@..1.. ..!1.>", true),
        ("@..→.. ...→.>", true),
        ("@..→.. ...←.>", false),
        ("@..^.. .....>", false),
        ("@..... ..f~.>", true),
    ];
    for (text, is_solvable) in cases {
        let level = Analysis::new(sketch_for((2, 2), text));
        assert_eq!(level.verdict().solvable, Some(is_solvable), "{text}");
    }
}

#[test]
fn a_gap_that_is_too_narrow_is_named() {
    let cause = |text| Analysis::new(sketch_for((2, 2), text)).what_bars_the_way().unwrap();
    assert_eq!(
        cause("@..#.. .....>"),
        "a gap at (3, 1) that is too narrow for the body bars the way"
    );
    assert_eq!(cause("@..... ...o.>"), "the crate at (3, 1) bars the way");
}

/// `RANDOM_MAPS=200000 cargo test --lib slow_search` tries more.
#[test]
fn a_wide_body_gets_the_verdict_the_traps_and_the_witness_of_a_slow_search() {
    let maps: u64 = std::env::var("RANDOM_MAPS").map_or(6000, |count| count.parse().unwrap()) / 6;
    let kinds = (0..maps).into_par_iter().filter_map(|seed| compare(seed, &random_wide_map(seed)));
    let kinds = kinds.collect::<Vec<_>>();
    for kind in [(true, true), (true, false), (false, false)] {
        let count = kinds.iter().filter(|&&other| other == kind).count() as u64;
        assert!(count > maps / 50, "only {count} maps of the kind {kind:?}");
    }
}
