mod rules;
mod sheets;
mod side;
pub mod studio;

use self::studio::{LAND, SIDE, Studio, blob_masks, pieces};
use super::*;
use crate::{Level, Project, art::Picture, grid::Grid, params::FileContents, random::Stream};

fn tile_map(level: &Level) -> TileMap {
    Tiler::of(level.map(), &level.art).unwrap().tile_map()
}

fn missing(level: &Level) -> Vec<String> {
    let missing = missing_art(level.map(), &level.art).into_iter();
    missing.map(|it| format!("{} ×{} at {}", it.piece, it.count, it.first)).collect()
}

fn random_rows(seed: u64, glyphs: &[char]) -> String {
    let mut stream = Stream::new(seed);
    (0..9)
        .map(|_| (0..11).map(|_| *stream.pick(glyphs).unwrap()).chain([' ']).collect::<String>())
        .collect()
}

/// The colours that each cell's tile shows, found from its number and its flags alone.
fn colours(level: &Level, pieces: &[[u8; 8]]) -> crate::grid::Layer<[u8; 8]> {
    const AROUND: [(i32, i32); 8] =
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    tile_map(level).layers[0].sprites.map(|sprite| {
        let (sprite, mut shown) = (sprite.unwrap(), [0; 8]);
        let [swap, across, down] = sprite.orientation.flags();
        for (&colour, (x, y)) in pieces[sprite.number as usize].iter().zip(AROUND) {
            let (x, y) = if swap { (y, x) } else { (x, y) };
            let moved = (if across { -x } else { x }, if down { -y } else { y });
            shown[AROUND.iter().position(|&it| it == moved).unwrap()] = colour;
        }
        shown
    })
}

fn assert_seams_agree(shown: &crate::grid::Layer<[u8; 8]>) {
    for cell in shown.grid().cells() {
        let seams = [((1, 0), [(7, 5), (0, 4), (1, 3)]), ((0, 1), [(3, 5), (2, 6), (1, 7)])];
        for ((dx, dy), places) in seams {
            let Some(next) = shown.get(cell.shifted(dx, dy)) else { continue };
            assert!(places.iter().all(|&(own, theirs)| shown[cell][own] == next[theirs]), "{cell}");
        }
    }
}

#[test]
fn neighbours_agree_along_their_seams_in_each_kind_of_set() {
    let only = |kept: u8, all: Vec<[u8; 8]>| {
        Vec::from_iter(
            all.into_iter().map(|it| std::array::from_fn(|at| it[at] * (kept >> at & 1))),
        )
    };
    let is_least = |mask: &u8| (1..4).all(|turns| mask.rotate_left(2 * turns) >= *mask);
    let sets = [
        ("mixed", pieces(blob_masks(), 2, 1), ""),
        ("mixed", pieces(blob_masks().filter(is_least), 2, 1), r#"<transformations rotate="1"/>"#),
        (
            "edge",
            only(0x55, pieces((0..=255).filter(|it| it & 0xaa == 0), 2, 1)),
            r#"<transformations hflip="1" vflip="1"/>"#,
        ),
        ("corner", only(0xaa, pieces((0..=255).filter(|it| it & 0x55 == 0), 2, 1)), ""),
    ];
    assert_eq!(sets[1].1.len(), 15);
    for (kind, pieces, more) in sets {
        let studio = Studio::default();
        studio.wang_set(kind, &pieces, more);
        for seed in 0..20 {
            let level = studio.drawn(LAND, &random_rows(seed, &['#', '.', '.']));
            let (shown, map) = (colours(&level, &pieces), level.map());
            assert_seams_agree(&shown);
            for cell in map.grid.cells() {
                let is_floor = |dx, dy| map.is_walkable(cell.shifted(dx, dy));
                match kind {
                    "corner" => assert_eq!(shown[cell][1] == 2, is_floor(0, 0)),
                    _ if map.grid.is_edge(cell) => {}
                    _ => assert_eq!(shown[cell][0] == 2, is_floor(0, 0) && is_floor(1, 0)),
                }
            }
        }
    }
}

#[test]
fn the_set_says_which_terrain_draws_the_border_whatever_the_projects_order() {
    let (studio, pieces) = (Studio::default(), pieces(blob_masks(), 1, 2));
    let level = studio.wang_set("mixed", &pieces, "").drawn(LAND, ".... .##. ....");
    let shown = colours(&level, &pieces);
    assert_eq!(
        [shown[Cell::new(0, 1)], shown[Cell::new(1, 1)]],
        [[2; 8], [1, 2, 2, 2, 2, 2, 2, 2]]
    );
}

#[test]
fn two_terrains_with_no_piece_between_them_both_border_on_a_third() {
    let (studio, pieces) =
        (Studio::default(), [pieces(blob_masks(), 1, 2), pieces(blob_masks(), 3, 2)].concat());
    let art = r#"tileset: "set.tsx", terrains: [("pool", "Water"), ("sand", "Sand"), ("floor", "Grass"), ("wall", "Grass")]"#;
    studio.wang_set("mixed", &pieces, "");
    for seed in 0..20 {
        assert_seams_agree(&colours(
            &studio.drawn(art, &random_rows(seed, &['~', ',', '.'])),
            &pieces,
        ));
    }
    assert_eq!(missing(&studio.drawn(art, "~~,, ~~,,")), [""; 0]);
}

#[test]
fn a_missing_piece_is_named_and_the_nearest_stands_in() {
    let (studio, pieces) =
        (Studio::default(), pieces(blob_masks().filter(|&mask| mask != 0b111), 2, 1));
    let level = studio.wang_set("mixed", &pieces, "").drawn(LAND, "###### #..#.# #..### ######");
    assert_eq!(
        missing(&level),
        [
            "Grass with Water all round ×1 at (4, 1)",
            "Grass with Water at the left and top ×1 at (1, 1)"
        ]
    );
    assert_eq!(colours(&level, &pieces)[Cell::new(1, 1)], [2, 1, 2, 1, 1, 1, 1, 1]);
}

#[test]
fn variants_follow_their_weights_and_the_seed_and_leave_the_level_alone() {
    let (studio, more) =
        (Studio::default(), r#"<tile id="1" probability="3"/><tile id="2" probability="0"/>"#);
    let art = r#"tileset: "set.tsx", terrains: [("wall", "Water"), ("floor", "Water")]"#;
    let project = studio.wang_set("mixed", &[[1; 8]; 3], more).crypt(art);
    let numbers = |seed| {
        let level = Project { seed, ..project.clone() }.generate().unwrap();
        assert_eq!(
            level.to_string(),
            Project { seed, art: None, ..project.clone() }.generate().unwrap().to_string()
        );
        Vec::from_iter(
            tile_map(&level).layers[0].sprites.values().iter().map(|it| it.unwrap().number),
        )
    };
    let (first, share) = (numbers(1), |all: &[u32], number| {
        all.iter().filter(|&&it| it == number).count() * 100 / all.len()
    });
    assert!((72..78).contains(&share(&first, 1)) && !first.contains(&2));
    assert!(first == numbers(1) && first != numbers(2));
}

#[test]
fn a_bridge_turns_along_its_way_and_lies_on_what_it_crosses() {
    let art = r#"tileset: "levelloom:dungeon", terrains: [("floor", "Stone"), ("pool", "Lava")], bridges: ["bridge"]"#;
    for (rows, turns) in [(".~~~. .===. .===. .~~~.", 1), ("..... ~==~~ ~==~~ .....", 0)] {
        let level = Studio::default().drawn(art, rows);
        let (tiler, cell) = (Tiler::of(level.map(), &level.art).unwrap(), Cell::new(2, 1));
        assert_eq!(tiler.feature_sprite(cell).unwrap().orientation.turns, turns);
        assert_eq!(tiler.tileset.sets[1].name_of(tiler.terrain_at(1, cell)), "Lava");
    }
}

#[test]
fn a_door_turns_to_fit_its_doorway() {
    let turns = |text| {
        let map = crate::level::sketch::sketch(text);
        orientation_of(&map, &Art::default(), map.entity_on(Cell::new(1, 1)).unwrap()).turns
    };
    let found = [
        "#.# #D# #.#",
        "### .D. ###",
        "### .L. .L. ###",
        "### .←. ###",
        "#.# #↓# #.#",
        "### .1. ###",
    ]
    .map(turns);
    assert_eq!(found, [0, 1, 1, 3, 2, 0]);
}

#[test]
fn decoration_keeps_to_its_spots_on_a_layer_of_its_own() {
    let art = r#"image: "set.png", sprite_size: (4, 4), tiles: [("floor", 0, 1.0)],
        decoration: [(tile: "wall", sprites: [1], chance: 1.0, spot: Face), (tile: "floor", sprites: [2], chance: 1.0, spot: Inside)]"#;
    let tiles = tile_map(
        &Studio::default()
            .image("set.png", (16, 4))
            .drawn(art, "###### #....# #.@..# #....# ######"),
    );
    let layer = tiles.layers.last().unwrap();
    let placed =
        layer.sprites.grid().cells().filter_map(|it| Some((it.x, it.y, layer.sprites[it]?.number)));
    assert_eq!(
        (layer.name.as_str(), Vec::from_iter(placed)),
        ("decoration", vec![(2, 0, 1), (3, 0, 1), (3, 2, 2)])
    );
}

#[test]
fn a_picture_shows_a_spaced_sheets_own_pixels_and_no_sprite_leaves_its_cell() {
    let studio = Studio::default();
    let art = r#"image: "set.png", sprite_size: (4, 4), margin: 1, spacing: 2, layouts: [("floor", Sides, 0)], entities: [("exit", 5)]"#;
    let level = studio.image("set.png", (24, 24)).drawn(art, "##### #.>.# #####");
    level.export(studio.path("level.png")).unwrap();
    let picture = Picture::read(&Default::default(), &studio.path("level.png")).unwrap();
    let at = |x: u32, y: u32| picture.pixels[(y * picture.size.0 + x) as usize];
    assert_eq!(picture.size, (5 * SIDE, 3 * SIDE));
    // The left end of a row is the second sprite of the fourth line, and the exit the second of the second.
    assert_eq!(
        [at(4, 4), at(7, 7), at(8, 4), at(11, 7)].map(|it| (it[0], it[1])),
        [(7, 19), (10, 22), (7, 7), (10, 10)]
    );
    assert_eq!(at(9, 3)[..3], level.map().tiles.palette.rock.0);
}

#[test]
fn a_corner_layout_lies_half_a_cell_off() {
    let art = r#"image: "set.png", sprite_size: (4, 4), layouts: [("wall", Corners, 0)]"#;
    let tiles = tile_map(&Studio::default().image("set.png", (16, 16)).drawn(art, "... .#. ..."));
    let layer = &tiles.layers[0];
    assert_eq!((layer.offset, layer.sprites.grid()), ((-2, -2), Grid::square((4, 4))));
    assert_eq!(
        [(1, 1), (2, 1), (1, 2), (2, 2)]
            .map(|(x, y)| layer.sprites[Cell::new(x, y)].unwrap().number),
        [13, 0, 8, 15]
    );
}

#[test]
fn the_samples_in_the_built_in_tileset_lack_no_piece_and_no_sprite() {
    for name in ["sanctum", "basement", "manor"] {
        let project = Project::sample(name).unwrap();
        assert_eq!(project.art_warnings(), [""; 0]);
        for seed in 0..6 {
            let level = Project { seed, ..project.clone() }.generate().unwrap();
            assert_eq!(missing(&level), [""; 0], "{name} {seed}");
            assert!(tile_map(&level).entities.iter().all(Option::is_some), "{name} {seed}");
        }
    }
}

#[test]
fn the_backgrounds_of_the_grotto_meet_edge_to_edge() {
    let project = Project::sample("grotto").unwrap();
    assert_eq!(project.art_warnings(), [""; 0]);
    assert_eq!(missing(&project.generate().unwrap()), [""; 0]);
}

#[test]
fn walls_that_border_on_nothing_show_their_own_pieces_over_a_plain_floor() {
    let mut all = pieces(blob_masks(), 1, 0);
    *all.last_mut().unwrap() = [2; 8];
    let studio = Studio::default();
    let tiles = tile_map(&studio.wang_set("mixed", &all, "").drawn(LAND, "..... .###. ....."));
    let shown = |layer: usize, x| {
        tiles.layers[layer].sprites[Cell::new(x, 1)].map(|it| all[it.number as usize])
    };
    assert_eq!([0, 2].map(|x| shown(0, x)), [Some([2; 8]); 2]);
    let [right, left] = [0, 4].map(|side| std::array::from_fn(|place| u8::from(place == side)));
    assert_eq!([0, 1, 3].map(|x| shown(1, x)), [None, Some(right), Some(left)]);
}

#[test]
fn a_wall_shows_a_face_two_cells_tall_where_it_is_thick_enough() {
    let art = r#"tileset: "levelloom:dungeon", wall_face: (sprite: 1110, size: (6, 2))"#;
    let level = Studio::default().drawn(art, "### ### ### ... ### ### ... ### ...");
    let tiler = Tiler::of(level.map(), &level.art).unwrap();
    let faces = (0..9).map(|y| tiler.face_sprite(Cell::new(1, y)).map(|it| it.number));
    assert_eq!(
        Vec::from_iter(faces),
        [None, Some(1111), Some(1135), None, None, Some(1135), None, None, None]
    );
}
