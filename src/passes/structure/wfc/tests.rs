use std::collections::BTreeSet;

use super::*;
use crate::{
    Project,
    level::sketch::{drawn, sketch},
    params::ron_text,
    passes::trial::{blank_maps, run},
    random::Stream,
};

fn windows(rows: &[Vec<char>], n: usize) -> BTreeSet<Vec<Vec<char>>> {
    let window =
        |rows: &[Vec<char>], x: usize| rows.iter().map(|row| row[x..x + n].to_vec()).collect();
    rows.windows(n).flat_map(|rows| (0..=rows[0].len() - n).map(move |x| window(rows, x))).collect()
}

fn glyphs(text: &str) -> Vec<Vec<char>> {
    text.split(' ').map(|row| row.chars().collect()).collect()
}

/// The windows of the sample in all eight rotations and reflections.
fn known_windows(sample: &str, n: usize) -> BTreeSet<Vec<Vec<char>>> {
    let (mut rows, mut known) = (glyphs(sample), BTreeSet::new());
    for step in 0..8 {
        known.extend(windows(&rows, n));
        match step % 2 {
            0 => rows.reverse(),
            _ => {
                rows = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect()
            }
        }
    }
    known
}

fn pass(sample: &str, rest: &str) -> String {
    format!("Wfc(sample: {}, {rest})", ron_text::write(&Vec::from_iter(sample.split(' '))))
}

#[test]
fn every_window_of_a_result_occurs_in_the_sample() {
    let (blank, mut finished) = (blank_maps((30, 22)).next().unwrap(), 0);
    for seed in 0..60 {
        let (rng, n) = (&mut Stream::new(seed), 2 + seed as usize % 2);
        let row = |_| String::from_iter((0..7).map(|_| if rng.chance(0.4) { '#' } else { '.' }));
        let sample = if seed < 10 {
            DEFAULT_SAMPLE.map(String::from).to_vec()
        } else {
            (0..6).map(row).collect()
        }
        .join(" ");
        if let (map, None) = run(&pass(&sample, &format!("n: {n}, wrap: false")), &blank, seed) {
            assert!(
                windows(&glyphs(&drawn(&map)), n).is_subset(&known_windows(&sample, n)),
                "seed {seed}"
            );
            finished += 1;
        }
    }
    assert!(finished >= 50, "{finished}");
}

#[test]
fn what_earlier_passes_set_is_kept_and_built_on() {
    let (sample, blank) = (DEFAULT_SAMPLE.join(" "), blank_maps((24, 24)).next().unwrap());
    let hut = r######"Border(), Drawing(at: (8, 8), rows: ["#####", "#...#", "#...#", "#...#", "##.##"])"######;
    for seed in 0..5 {
        let (map, shortfall) =
            run(&format!("{hut}, {}", pass(&sample, "wrap: true")), &blank, seed);
        assert_eq!(shortfall, None);
        assert!(run(hut, &map, 0).0.cells() == map.cells() && map.is_walkable(Cell::new(10, 13)));
    }
}

#[test]
fn a_kept_cell_that_no_window_fits_is_a_shortfall_and_stays() {
    let (map, shortfall) = run(&pass("## ##", "n: 2"), &sketch("### #.# ###"), 0);
    assert_eq!(shortfall.unwrap(), "no window of the sample fits 1 kept cell, first at (1, 1)");
    assert_eq!(drawn(&map), "### #.# ###");
}

#[test]
fn at_its_bound_it_names_the_cell() {
    let blank = blank_maps((40, 40)).next().unwrap();
    let (_, shortfall) = run(&pass(&DEFAULT_SAMPLE.join(" "), "effort: 2, wrap: false"), &blank, 0);
    assert!(shortfall.unwrap().starts_with("stuck at ("));
    let (_, shortfall) =
        run(&pass("#. ..", "n: 2, turn: false, flip: false, wrap: false"), &blank, 0);
    assert!(shortfall.unwrap().contains("cannot be continued"));
}

#[test]
fn a_bad_sample_is_refused_with_its_place() {
    let error = |sample| {
        Project::from_ron(&format!("Project(passes: [(pass: {})])", pass(sample, "")))
            .unwrap_err()
            .to_string()
    };
    assert!(
        error("## ##")
            .ends_with("wfc.sample: the sample is 2×2; each side must be from n = 3 to 256")
    );
    assert!(error("### ## ###").ends_with("wfc.sample[1]: row 2 is 2 wide, but row 1 is 3"));
    assert!(error("### #x# ###").contains("unknown glyph 'x'"));
}

#[test]
fn a_sample_is_read_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("stripes.txt"), "#.#.\n#.#.\n").unwrap();
    let text =
        r#"Project(size: (6, 2), passes: [(pass: Wfc(file: "stripes.txt", n: 2, turn: false))])"#;
    std::fs::write(folder.path().join("p.ron"), text).unwrap();
    let level = Project::load(folder.path().join("p.ron")).unwrap().generate().unwrap().to_string();
    assert!(["#.#.#.\n#.#.#.\n", ".#.#.#\n.#.#.#\n"].contains(&level.as_str()), "{level}");
}

#[test]
fn what_may_lie_beside_a_narrowed_domain_is_what_may_lie_beside_its_patterns() {
    let rng = &mut Stream::new(1);
    let tile = |_| if rng.chance(0.4) { TileId::WALL } else { TileId::FLOOR };
    let patterns = Patterns::learn(&Layer::from_fn(Grid::square((9, 9)), tile), &Wfc::default());
    let patterns = &patterns.unwrap();
    let (mut domains, mut kept) =
        (domains::Domains::new(patterns), Vec::from_iter(0..patterns.count()));
    let mut domain = domains.of(&patterns.all());
    while !kept.is_empty() {
        for (beside, seams) in domains.beside(domain).into_iter().zip(&patterns.seams) {
            let partners = kept.iter().flat_map(|&it| &seams.partners[usize::from(seams.of[it])]);
            let expected = patterns::bits(patterns.count(), partners.map(|&it| usize::from(it)));
            assert_eq!(domains.bits(beside), expected);
        }
        for _ in 0..rng.between(1, 3) {
            kept.retain(|_| rng.chance(0.9));
            let allowed = domains.of(&patterns::bits(patterns.count(), kept.iter().copied()));
            domain = domains.intersect(domain, allowed);
        }
    }
}
