//! Limits, full disks, kills and interrupts. These need a Unix shell.

use std::{fs, process::Stdio};

use crate::{Folder, Run};

/// Runs the program after some settings of the shell.
fn limited(folder: &Folder, settings: &str, arguments: &str) -> std::process::Command {
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(&folder.0).arg("-c").arg(format!("{settings}; exec \"$0\" {arguments}"));
    shell.arg(env!("CARGO_BIN_EXE_levelloom"));
    shell
}

#[test]
#[cfg(target_os = "linux")]
fn past_each_limit_the_refusal_comes_within_512_mb() {
    use std::io::Write;
    let passes = |pass: &str, count: usize| format!("(pass: {pass}),").repeat(count);
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..600).for_each(|_| bomb.write_all(&[0; 1 << 20]).unwrap());
    let bomb = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bomb.finish().unwrap());
    let layer = format!(
        r#"<layer width="4" height="4"><data encoding="base64" compression="zlib">{bomb}</data></layer>"#
    );
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 64])
        .unwrap();
    let files: [(_, Vec<u8>); 4] = [
        (
            "bomb.tmx",
            format!(r#"<map orientation="orthogonal" width="4" height="4">{layer}</map>"#).into(),
        ),
        ("huge.png", huge),
        ("a.ron", br#"(include: ["b.ron"])"#.into()),
        ("b.ron", br#"(include: ["a.ron"])"#.into()),
    ];
    for (project, flags, expected) in [
        ("(size: (4097, 1))".into(), "", "it must be from 1 to 4096"),
        (format!("(passes: [{}])", passes("Fill", 257)), "", "the limit is 256 passes"),
        (format!("(passes: [{}])", passes("Fill", 1_200_000)), "", "brackets hold more than"),
        (" ".repeat(17 << 20), "", "the limit of 16 MB"),
        (format!("(starred: [{}])", "1,".repeat(8_000_000)), "", "brackets hold more than"),
        (format!("(tiles: [{}])", format!("({}),", "1,".repeat(4000)).repeat(2000)), "", "values in all"),
        ("(".repeat(100_000), "", "the limit of 32"),
        (format!("(size: (4096, 4096), passes: [{}])", passes("Noise", 100)), "", "past the budget of 6 GB"),
        ("(size: (4096, 4096), depth: 1000000, passes: [(pass: Clearing), (pass: Spawner(strength: 9))])".into(), "", "past the budget"),
        ("(size: (4096, 4096), passes: [(pass: Fill)])".into(), "-o a.png --cell-size 64", "choose a smaller cell size"),
        (format!("(passes: [{}])", passes(r#"Import(file: "bomb.tmx")"#, 1)), "", "cannot import bomb.tmx"),
        (format!("(passes: [{}])", passes(r#"Import(file: "huge.png")"#, 1)), "", "past the limit of 4096"),
        (r#"(include: ["a.ron"])"#.into(), "", "a.ron:1:2: unknown parameter `include`"),
    ] {
        let folder = Folder::with_project(String::into_bytes(project));
        files.iter().for_each(|(name, bytes)| fs::write(folder.0.path().join(name), bytes).unwrap());
        Run::of(&mut limited(&folder, "ulimit -v 524288", &format!("generate my.ron {flags}"))).assert_tells(2, expected);
    }
}

#[test]
fn a_full_disk_or_a_kill_in_the_middle_leaves_the_old_files_whole() {
    for command in [
        "generate crypt -o old.json",
        "generate crypt -o old.tmx",
        "survey crypt --seeds 0..9 -o old.html",
    ] {
        let folder = Folder::new();
        folder.output(command);
        let (old, command) = (folder.written(), format!("{command} --size 70x70"));
        // Past this size a write fails, as on a full disk, or else the signal ends the program.
        Run::of(&mut limited(&folder, "trap '' XFSZ; ulimit -f 2", &command))
            .assert_tells(2, "cannot write old.");
        assert!(folder.written() == old);
        assert_eq!(
            limited(&folder, "ulimit -c 0; ulimit -f 2", &command).output().unwrap().status.code(),
            None
        );
        assert!(old.iter().all(|(name, bytes)| folder.written()[name] == *bytes));
    }
}

#[test]
fn an_interrupt_ends_a_batch_quietly_and_leaves_no_half_file() {
    let folder = Folder::new();
    let batch = folder
        .command("survey crypt --seeds 0..100000000 -o report.csv")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while folder.written().is_empty() {
        std::thread::yield_now();
    }
    limited(&folder, &format!("kill -INT {}; exit", batch.id()), "").status().unwrap();
    let ended = batch.wait_with_output().unwrap();
    assert!(ended.status.code() == Some(130) && folder.written().is_empty());
    assert!(
        String::from_utf8(ended.stderr).unwrap().lines().all(|line| line.starts_with("progress:"))
    );
}

#[test]
fn a_strangers_project_writes_only_where_it_is_told_to() {
    let names = r#"name: "../../up", exports: [(path: "planted.json")], tiles: [(name: "../tile", glyph: '~')]"#;
    let folder = Folder::with_project(format!(
        "({names}, passes: [(pass: Rooms), (pass: Corridors), (pass: StartAndExit)])"
    ));
    for command in
        ["check my.ron", "generate my.ron", "frames my.ron", "survey my.ron --seeds 0..2"]
    {
        folder.output(command);
    }
    assert!(folder.written().is_empty());
    fs::create_dir_all(folder.0.path().join("deep/out")).unwrap();
    folder.output("generate my.ron -o deep/out/a.tmx -o deep/out/a.tscn -o deep/out/a.ldtk");
    let count = |path: &str| fs::read_dir(folder.0.path().join(path)).unwrap().count();
    assert_eq!([".", "deep", "deep/out"].map(count), [2, 1, 6]);
}

#[test]
fn every_command_in_the_docs_runs() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let text: String =
        pages.filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect();
    let help = Folder::new().output("--help");
    let blocks = text
        .split("```sh")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .chain(help.split("Examples:").nth(1));
    let commands = Vec::from_iter(
        blocks.flat_map(str::lines).filter_map(|line| line.trim().strip_prefix("levelloom ")),
    );
    assert!(commands.len() > 12);
    // One with no arguments would open the workbench.
    for command in commands.into_iter().filter(|command| !command.starts_with(' ')) {
        let run = Run::of(&mut limited(&Folder::with_project(crate::CRYPT), ":", command));
        assert!(run.status == 0, "{command}\n{run:#?}");
    }
}
