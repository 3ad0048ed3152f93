//! From where a map is taken to be seen.

use super::{
    tiled::{group, map},
    *,
};
use crate::project::NewImport;

fn import(name: &str, text: &str, view: Option<View>) -> NewImport {
    with_files(&[(name, text)], |path| Project::importing_level(path, "", view).unwrap())
}

/// Points in the middles of cells, each with its class.
fn things(things: &[(&str, u32, u32)]) -> String {
    let point = |(class, x, y): &(&str, u32, u32)| {
        format!(r#"<object type="{class}" x="{}" y="{}"/>"#, 10 * x + 5, 10 * y + 5)
    };
    group("Things", &String::from_iter(things.iter().map(point)))
}

#[track_caller]
fn assert_clear(name: &str, text: &str, view: View) -> Level {
    let NewImport { project, summary, choice, .. } = import(name, text, None);
    assert_eq!((View::of(&project.moves), choice.is_clear), (view, true), "{summary}");
    assert!(summary.contains(&format!("; seen {}", view.phrase())), "{summary}");
    project.generate().unwrap()
}

#[test]
fn ground_under_open_air_is_seen_from_the_side_wherever_it_lies() {
    let layers = [
        ("collision", "00000000 00000000 00000000 00000000 00000000 11111111 00000000"),
        ("mountains", "00000000 00000000 22222222 22222222 22222222 00000000 00000000"),
        ("grass", "00000000 00000000 00000000 00000000 00000000 22222222 22222222"),
    ];
    let map = map(&layers, &things(&[("start", 1, 4), ("exit", 6, 0)]));
    assert_eq!(assert_clear("a.tmx", &map, View::Side).verdict().solvable, Some(false));
}

#[test]
fn a_closed_room_is_judged_by_where_its_things_are() {
    let room = [("Walls", "1111111 1000001 1000001 1000001 1000001 1000001 1111111")];
    let at = |y| things(&[("start", 2, y), ("enemy", 3, y), ("exit", 4, y)]);
    assert_clear("a.tmx", &map(&room, &at(5)), View::Side);
    let floored = [("Floor", "1111111 1111111 1111111 1111111 1111111 1111111 1111111"), room[0]];
    assert_clear("a.tmx", &map(&floored, &at(3)), View::Above);
    assert_clear("a.txt", "#####\n#...#\n#.@.#\n#...#\n#.>.#\n#...#\n#####", View::Above);
    assert_clear("a.txt", "#########\n#.......#\n#.......#\n#.@.e.>.#\n#########", View::Side);
}

#[test]
fn a_ladder_that_is_an_object_shows_a_side_view() {
    let ladder = group("More", r#"<object type="Ladder" x="10" y="10" width="10" height="30"/>"#);
    let map = map(&[("Walls", "11111 10001 10001 10001 11111")], &ladder);
    assert_clear("a.tmx", &map, View::Side);
}

#[test]
fn an_empty_layer_of_platforms_does_not_turn_the_level_inside_out() {
    let layers = [
        ("BG", "22222 22222 22222 22222"),
        ("Terrain", "11111 10001 10001 11111"),
        ("Platforms", "00000 00000 00000 00000"),
    ];
    let level = assert_clear(
        "a.tmx",
        &map(&layers, &things(&[("start", 1, 2), ("exit", 3, 2)])),
        View::Side,
    );
    assert_eq!(rows(&level), "##### #...# #@.># #####");
}

#[test]
fn a_text_with_a_sky_is_seen_from_the_side_and_its_spaces_are_air() {
    let level = assert_clear("a.txt", "\n     ==\n @       >\n==========", View::Side);
    assert_eq!(rows(&level), ".......... .....##... .@.......> ##########");
}

#[test]
fn a_bare_room_is_unclear_until_its_view_is_given() {
    let room = "#####\n#...#\n#...#\n#...#\n#####";
    let unclear = import("a.txt", room, None);
    assert!(!unclear.choice.is_clear && unclear.summary.ends_with("probably seen from above"));
    for view in [View::Above, View::Side] {
        let given = import("a.txt", room, Some(view));
        assert_eq!((View::of(&given.project.moves), given.choice.is_clear), (view, true));
    }
}
