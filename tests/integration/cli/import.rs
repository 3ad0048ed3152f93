//! The `import` command.

use super::*;

#[test]
fn the_view_is_told_with_the_flag_that_changes_it() {
    let folder = Folder::new();
    for (name, text) in [
        ("hill.txt", "........\n........\n.@....>.\n########"),
        ("room.txt", "####\n#..#\n#..#\n####"),
    ] {
        fs::write(folder.0.path().join(name), text).unwrap();
    }
    let judged = folder.run("import hill.txt");
    judged.assert_tells(0, "seen from the side, since its things stand on ground");
    judged.assert_tells(0, "note: if it is seen from above, import it with `--view above`");
    assert!(judged.output.contains("moves: Platformer"));
    assert!(folder.run("import hill.txt --view above").output.contains("moves: Four"));

    let unclear = folder.run("import room.txt");
    unclear.assert_tells(0, "warning: the view is unclear, and the map is read from above");
    unclear.assert_tells(0, "`--view side`");
    let given = folder.run("import room.txt --view side");
    assert!(given.output.contains("moves: Platformer") && !given.errors.contains("unclear"));
}
