//! Each module may use only those that `lib.rs` declares before it, and only `app` knows egui.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|path| path.is_file())),
    }
}

/// The first name of every path from `crate::`, including each path of a `crate::{…}` group.
fn modules_used(code: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }

    let mut used = Vec::new();
    for path in code.split("crate::").skip(1) {
        used.push(first_word(path));
        let mut depth = 0;
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => used.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    used
}

#[test]
fn paths_are_found_inside_groups() {
    let used = modules_used("use crate::{a::{x, y}, b};\nfn f() { crate::c::g(z, w) }");
    assert_eq!(used.concat(), "abc");
}

#[test]
fn modules_use_only_those_before_them() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let order: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(order.contains(&"grid") && order.contains(&"app"));
    for (place, module) in order.iter().enumerate() {
        for file in rust_files(&source.join(module)).iter().filter(|file| {
            !file
                .strip_prefix(&source)
                .unwrap()
                .iter()
                .any(|part| part == "tests" || part == "tests.rs")
        }) {
            let text = fs::read_to_string(file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for used in modules_used(code) {
                assert!(!order[place + 1..].contains(&used), "{} uses {used}", file.display());
            }
            assert!(*module == "app" || !code.contains("egui::"), "{} uses egui", file.display());
        }
    }
}
