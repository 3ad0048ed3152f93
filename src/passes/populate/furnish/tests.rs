use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::{
    GridKind, Level, Project,
    engine::Generator,
    grid::Cell,
    level::{Entity, Heading, Map},
    passes::{PrefabKind, SharedFile},
};

/// A room of 7×5 with a doorway on each side, and one group for it.
fn den(group: &str) -> Project {
    let room = r#"(pass: Drawing(rows: ["", "   .......", "   .......", "@...........>", "   .......", "   ......."]))"#;
    let element = r#"(name: "den", roles: [(must: [Size(30, 99)], tags: ["den"])])"#;
    Project::from_ron(&format!(
        r#"(format: 2, size: (13, 7), require: [], elements: [{element}], prefabs: [(name: "nook", kind: Furniture, tags: ["den"], {group})],
        passes: [{room}, (pass: Element(name: "den")), (pass: Furnish(fullness: 1.0))])"#
    ))
    .unwrap()
}

fn seeds(project: &Project, count: u64) -> Vec<Level> {
    (0..count)
        .into_par_iter()
        .map(|seed| Project { seed, ..project.clone() }.generate().unwrap())
        .collect()
}

fn named<'a>(level: &'a Level, name: &'a str) -> impl Iterator<Item = &'a Entity> {
    level.entities().iter().filter(move |it| it.name == name)
}

fn has_wall(map: &Map, cell: Cell, (x, y): (i32, i32)) -> bool {
    !map.is_walkable(cell.shifted(x, y))
}

#[test]
fn a_group_stands_where_it_says_and_keeps_its_floor_clear() {
    for level in seeds(&den(r#"rows: [".", "."], entities: [(what: "chair", at: (0, 0))]"#), 12) {
        assert!(named(&level, "chair").count() >= 6);
        for chair in named(&level, "chair") {
            let behind = chair
                .facing
                .unwrap()
                .behind(level.map().grid, chair.cell)
                .into_iter()
                .find(|it| it.x == chair.cell.x || it.y == chair.cell.y)
                .unwrap();
            let before = chair.cell.shifted(chair.cell.x - behind.x, chair.cell.y - behind.y);
            assert!(
                !level.map().is_walkable(behind) && level.map().entity_on(before).is_none(),
                "{level}"
            );
        }
    }
    let cornered = &seeds(
        &den(r#"stands: InCorner, rows: ["."], entities: [(what: "barrel", at: (0, 0))]"#),
        1,
    )[0];
    assert_eq!(
        BTreeSet::from_iter(named(cornered, "barrel").map(|it| (it.cell.x, it.cell.y))),
        [(3, 1), (9, 1), (3, 5), (9, 5)].into()
    );
    let middle = &seeds(
        &den(r#"stands: InMiddle, most: 1, rows: ["."], entities: [(what: "globe", at: (0, 0))]"#),
        1,
    )[0];
    assert_eq!(Vec::from_iter(named(middle, "globe").map(|it| it.cell)), [Cell::new(6, 3)]);
    for level in
        seeds(&den(r#"turn: false, rows: [".."], entities: [(what: "wardrobe", at: (0, 0))]"#), 4)
    {
        assert!(named(&level, "wardrobe").count() >= 2);
        assert!(
            named(&level, "wardrobe")
                .all(|it| it.facing == Some(Heading::Down)
                    && has_wall(level.map(), it.cell, (0, -1)))
        );
    }
}

#[test]
fn a_group_that_fits_no_room_is_named_and_each_try_is_a_frame() {
    let project =
        den(r#"main: true, rows: ["........."], entities: [(what: "barrel", at: (0, 0))]"#);
    let outcome = Generator::recording().run(&project);
    let stage = outcome.stages.last().unwrap();
    assert!(format!("{:?}", stage.shortfall).contains("has no space for `nook`"));
    assert!(
        (0..stage.track.frame_count()).any(|frame| stage
            .track
            .note(frame)
            .caption
            .contains("Try “nook”"))
    );
    let level = den(r#"rows: [".............."], entities: [(what: "barrel", at: (0, 0))]"#)
        .generate()
        .unwrap();
    assert!(
        level.warnings().iter().any(|it| it.contains("the furniture `nook` fits no room")),
        "{:?}",
        level.warnings()
    );
}

#[test]
fn the_fullest_furniture_blocks_no_way_for_any_body_on_any_grid() {
    let uses =
        r#"["bedroom", "kitchen", "pantry", "library", "hall", "barracks", "shrine", "workshop"]"#;
    for (grid, side) in GridKind::all().map(|grid| (grid, 1)).chain([(GridKind::Square, 2)]) {
        let project = Project::from_ron(&format!(
            "(format: 2, grid: {grid:?}, body: (width: {side}, height: {side}), size: (64, 48), require: [], passes: [(pass: Rooms(size: (6, 12))), (pass: Corridors()), (pass: StartAndExit()),
            (pass: LockAndKey()), (pass: Sprinkle()), (pass: Furnish(others: {uses}, chance: 1.0, fullness: 1.0))])"
        )).unwrap();
        for level in seeds(&project, 8) {
            assert!(level.entities().iter().filter(|it| it.is_solid()).count() > 20);
            assert_eq!(
                (level.verdict().solvable, level.verdict().never_stuck),
                (Some(true), Some(true)),
                "{grid:?} {side} seed {}",
                level.seed
            );
        }
    }
}

#[test]
fn every_manor_has_what_shows_the_use_of_each_room() {
    let signs: [(&str, &[&str]); 5] = [
        ("bedroom", &["bed", "double_bed"]),
        ("kitchen", &["stove"]),
        ("library", &["bookcase"]),
        ("hall", &["table", "dining_table"]),
        ("pantry", &["pantry_shelf", "barrel"]),
    ];
    for level in seeds(&Project::sample("manor").unwrap(), 20) {
        for (tag, props) in signs {
            let is_sign = |it: &Entity| {
                props.contains(&it.name.as_str())
                    && level.map().tags(it.cell).iter().any(|it| it == tag)
            };
            assert!(level.entities().iter().any(is_sign), "seed {} has no {tag}", level.seed);
        }
    }
}

#[test]
fn each_built_in_group_is_valid_and_each_prop_has_a_picture_of_its_size() {
    let mut project = Project::sample("manor").unwrap();
    let file = SharedFile::furniture();
    assert!(
        file.prefabs.len() >= 24 && file.prefabs.iter().all(|it| it.kind == PrefabKind::Furniture)
    );
    project.prefabs = file.prefabs.clone();
    project.tiles.extend(file.tiles.clone());
    Project::from_ron(&project.text()).unwrap();

    let placed = (0..).zip(&file.props).flat_map(|(row, prop)| {
        let facings = (0..)
            .zip(Heading::all())
            .filter(|it| it.0 == 0 || prop.facing.is_some() || prop.size != (1, 1));
        facings.map(move |(column, facing)| {
            format!(
                "(what: {:?}, at: ({}, {}), facing: {facing:?}),",
                prop.name,
                column * 5,
                row * 5
            )
        })
    });
    let text = format!(
        r#"(size: (20, 200), art: (tileset: "levelloom:dungeon"), require: [], passes: [(pass: Fill()), (pass: Drawing(entities: [{}]))])"#,
        String::from_iter(placed)
    );
    let level = Project::from_ron(&text).unwrap().generate().unwrap();
    let pictures = crate::tiling::Tiler::of(level.map(), &level.art).unwrap().tile_map().entities;
    assert!(pictures.len() > 100 && pictures.iter().all(Option::is_some));
    assert!(level.warnings().iter().all(|it| !it.contains("sprite")), "{:?}", level.warnings());
}
