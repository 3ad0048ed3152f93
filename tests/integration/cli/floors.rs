//! Ranges of floors.

use super::*;

#[test]
fn a_floor_generated_alone_equals_that_floor_in_a_batch() {
    let folder = Folder::new();
    folder
        .run("generate descent --seeds 4..6 --depths 1..11 -o {seed}-{depth}.json")
        .assert_tells(0, "");
    let read = |name: &str| fs::read_to_string(folder.0.path().join(name)).unwrap();
    for depth in [1, 6, 10] {
        folder
            .run(&format!("generate descent --seed 5 --depth {depth} -o alone.json"))
            .assert_tells(0, "");
        assert_eq!(read("alone.json"), read(&format!("5-{depth}.json")));
        assert_eq!(serde_json::from_str::<Value>(&read("alone.json")).unwrap()["depth"], depth);
    }
    assert!(
        folder
            .run("generate descent --seed 1 --depths 2..4")
            .output
            .starts_with("seed 1, depth 2\n#")
    );
}

#[test]
fn each_seed_can_have_a_world_of_its_floors() {
    let folder = Folder::new();
    folder.run("generate descent --seeds 1..3 --depths 1..4 -o {seed}.ldtk").assert_tells(0, "");
    let world: Value =
        serde_json::from_slice(&fs::read(folder.0.path().join("2.ldtk")).unwrap()).unwrap();
    let names =
        Vec::from_iter(world["levels"].as_array().unwrap().iter().map(|it| &it["identifier"]));
    assert_eq!(names, ["Descent_2", "Descent_2_depth_2", "Descent_2_depth_3"]);
}

#[test]
fn a_range_that_cannot_be_written_is_refused_before_any_file_is() {
    let folder = Folder::new();
    for (flags, message) in [
        ("--depths 1..12 -o {depth}.json", "--depths: there is no floor 11: the project has 10"),
        ("--depth 11 -o a.json", "there is no floor 11"),
        ("--depths 0..3", "depths count from 1"),
        ("--depths 1..3 --seeds 0..2 -o {seed}.json", "put {depth} in its name"),
        ("--depths 1..3 --seeds 0..18446744073709551615", "too many levels"),
    ] {
        folder.run(&format!("generate descent {flags}")).assert_tells(2, message);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}
