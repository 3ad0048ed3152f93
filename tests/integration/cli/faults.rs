//! Limits, full disks, kills and interrupts. These need a Unix shell.

use std::{fs, process::Stdio};

use super::{Folder, Run};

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
    let files = super::oversized::files();
    for (project, flags, expected) in super::oversized::projects() {
        let folder = Folder::with_project(String::into_bytes(project));
        files
            .iter()
            .for_each(|(name, bytes)| fs::write(folder.0.path().join(name), bytes).unwrap());
        Run::of(&mut limited(&folder, "ulimit -v 524288", &format!("generate my.ron {flags}")))
            .assert_tells(2, expected);
    }
}

#[test]
fn a_read_only_folder_is_refused_and_keeps_its_files() {
    use std::os::unix::{fs::PermissionsExt, process::CommandExt};
    let (folder, programs) = (Folder::new(), Folder::new());
    folder.output("generate crypt -o old.json");
    let old = folder.written();
    // Where the tests run as root, the program runs as a user who may not reach the build folder.
    assert!(
        limited(&programs, "cp \"$0\" .; chmod a+rx . *; exit", "").status().unwrap().success()
    );
    let set_mode = |mode| fs::set_permissions(&folder.0, fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let is_root = tempfile::tempfile_in(&folder.0).is_ok();
    for name in ["old.json", "new.tmx"] {
        let mut command = std::process::Command::new(programs.0.path().join("levelloom"));
        command.current_dir(&folder.0).args(["generate", "burrow", "-o", name]);
        if is_root {
            command.uid(65534);
        }
        let run = Run::of(&mut command);
        run.assert_tells(2, "cannot write ");
        run.assert_tells(2, "Permission denied");
    }
    set_mode(0o755);
    assert!(folder.written() == old);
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
        assert!(folder.written().len() > old.len());
        folder.output(&command);
        assert!(folder.written().keys().eq(old.keys()), "a later run clears the drafts");
    }
}

#[test]
fn a_signal_ends_a_batch_quietly_and_leaves_no_half_file() {
    let hangup = cfg!(target_os = "linux").then_some(("HUP", 129));
    for (signal, status) in [("INT", 130), ("TERM", 143)].into_iter().chain(hangup) {
        let folder = Folder::new();
        let mut command = folder.command("survey crypt --seeds 0..100000000 -o report.csv");
        let batch = command.stderr(Stdio::piped()).spawn().unwrap();
        while folder.written().is_empty() {
            std::thread::yield_now();
        }
        // Under `nohup` the hangup is rightly ignored, and the signal after it ends the batch.
        let kill = format!("kill -{signal} {0}; sleep 0.3; kill -TERM {0}; exit", batch.id());
        limited(&folder, &kill, "").output().unwrap();
        let ended = batch.wait_with_output().unwrap();
        let code = ended.status.code();
        assert!(code == Some(status) || (signal, code) == ("HUP", Some(143)), "{signal}: {code:?}");
        assert!(folder.written().is_empty());
        let errors = String::from_utf8(ended.stderr).unwrap();
        assert!(errors.lines().all(|line| line.starts_with("progress:")));
    }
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
    assert_eq!([".", "deep", "deep/out"].map(count), [2, 1, 7]);
    assert_eq!(count("deep/out/.levelloom"), 6);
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
        let run = Run::of(&mut limited(&Folder::with_project(super::CRYPT), ":", command));
        assert!(run.status == 0, "{command}\n{run:#?}");
    }
}
