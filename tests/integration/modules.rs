//! The core and the workbench are each a tower: a module may use only those declared before it.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The files of a module, without its test files.
fn files_of(module: &Path) -> Vec<PathBuf> {
    if module.file_stem().is_some_and(|name| name == "tests") {
        return Vec::new();
    }
    match fs::read_dir(module) {
        Ok(entries) => entries.flat_map(|entry| files_of(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(module.with_extension("rs")).filter(|path| path.is_file())),
    }
}

/// A file's code, without comment lines and without the tests at its end.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    let end = ["#[cfg(test)]\nmod tests {", "#[test]"].map(|start| text.find(start));
    let lines = text[..end.into_iter().flatten().min().unwrap_or(text.len())].lines();
    Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

/// The modules that a file declares, in order.
fn modules_in(root: &Path) -> Vec<String> {
    let name = |line: &str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_owned())
    };
    code_of(root).lines().filter_map(name).collect()
}

/// The first name of every path that begins with `prefix`, and of each path in a `{…}` group there.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for path in code.split(prefix).skip(1) {
        names.push(first_word(path));
        let mut depth = 0;
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// Checks the modules that `root` declares. `prefix` is how their paths begin.
fn assert_is_tower(root: &Path, prefix: &str) {
    let (folder, order) = (root.parent().unwrap(), modules_in(root));
    assert!(order.len() > 5, "{} declares only {order:?}", root.display());
    for (index, module) in order.iter().enumerate() {
        for file in files_of(&folder.join(module)) {
            let depth = file.strip_prefix(folder).unwrap().iter().count();
            let up_to_root = "super::".repeat(depth - usize::from(file.ends_with("mod.rs")));
            let code = code_of(&file);
            for used in
                [prefix, &up_to_root].into_iter().flat_map(|start| names_after(start, &code))
            {
                let is_above = order[index + 1..].iter().any(|later| later == used);
                assert!(!is_above, "{} uses {used}, which is above it", file.display());
            }
        }
    }
}

#[test]
fn names_are_found_inside_groups() {
    let used = names_after("crate::", "use crate::{a::{x, y}, b};\nfn f() { crate::c::g(z, w) }");
    assert_eq!(used.concat(), "abc");
}

#[test]
fn the_core_is_a_tower() {
    assert_is_tower(&source_folder().join("lib.rs"), "crate::");
}

#[test]
fn the_workbench_is_a_tower() {
    assert_is_tower(&source_folder().join("app/mod.rs"), "app::");
}

#[test]
fn the_library_tab_is_a_tower() {
    assert_is_tower(&source_folder().join("app/library/mod.rs"), "library::");
}

#[test]
fn the_core_knows_no_window_or_command_line_and_few_of_its_modules_open_files() {
    const MAY_OPEN_FILES: [&str; 6] =
        ["files", "import", "project", "export", "survey", "reference"];
    let modules = modules_in(&source_folder().join("lib.rs"));
    for module in modules.into_iter().take_while(|module| module != "app") {
        let mut forbidden = vec!["egui::", "eframe::", "rfd::", "clap::"];
        if !MAY_OPEN_FILES.contains(&module.as_str()) {
            forbidden.extend(["fs::", "files::", "File::open"]);
        }
        for file in files_of(&source_folder().join(&module)) {
            let code = code_of(&file);
            let found = forbidden.iter().find(|path| code.contains(**path));
            assert!(found.is_none(), "{} uses {found:?}", file.display());
        }
    }
}
