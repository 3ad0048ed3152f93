//! Keeps docs/passes.md and its pictures true. `UPDATE_DOCS=1 cargo test --lib reference` rewrites them.

use std::{fs, path::Path};

use super::{ParameterDoc, parameters};
use crate::{
    art::Picture,
    export::Options,
    params::{FileContents, words::snake},
    passes::{AnyPass, Prerequisite},
    project::{Project, examples},
    render::{Overlay, Overlays},
};

const INTRODUCTION: &str = "# The passes

<!-- Generated from the declarations. Rewrite it with `UPDATE_DOCS=1 cargo test --lib reference`. -->

Each picture shows the level after the passes named under it. [Methods](methods.md) says how they
fit together, and any pass can be confined by [a mask](methods.md#masks-frontier). A game in Rust can
add [passes of its own](games.md#your-own-pass).
";

/// The examples, with a Layout after each that only writes a plan.
fn pictured_examples() -> Vec<Project> {
    let mut projects = examples::all();
    for project in &mut projects {
        if project.scope_before(project.passes.len()).has(Prerequisite::Plan) {
            let layout = "[(pass: Layout(room_size: (3, 6)))]";
            project
                .paste(&crate::project::Address::in_stack(project.passes.len()), layout)
                .unwrap();
        }
    }
    projects
}

fn page() -> String {
    let (mut page, mut family) = (INTRODUCTION.to_owned(), None);
    for (pass, example) in AnyPass::built_in().zip(pictured_examples()) {
        if family.replace(pass.family()) != Some(pass.family()) {
            page += &format!("\n## {}\n", pass.family().title());
        }
        let (name, stack) = (pass.name(), example.passes.iter().map(|node| node.pass.name()));
        page += &format!(
            "\n### {name}\n\n{}\n\n![{name}](images/passes/{}.png)\n",
            pass.about(),
            snake(name)
        );
        page += &format!("\n*{}*\n", Vec::from_iter(stack).join(" → "));
        for (index, ParameterDoc { depth, name, default, range, help }) in
            parameters(pass).into_iter().enumerate()
        {
            if index == 0 {
                page += "\n| parameter | default | range | meaning |\n|---|---|---|---|\n";
            }
            let (indent, default) =
                ("&emsp;".repeat(depth), default.map(|text| format!("`{text}`")));
            page += &format!(
                "| {indent}`{name}` | {} | {} | {help} |\n",
                default.unwrap_or_default(),
                range.unwrap_or_default()
            );
        }
    }
    page
}

#[test]
fn the_page_and_its_pictures_are_up_to_date() {
    let (docs, is_updating) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"),
        std::env::var_os("UPDATE_DOCS").is_some(),
    );
    let advice = "is stale: run `UPDATE_DOCS=1 cargo test --lib reference`";
    if is_updating {
        fs::write(docs.join("passes.md"), page()).unwrap();
    }
    assert!(
        fs::read_to_string(docs.join("passes.md")).unwrap().lines().eq(page().lines()),
        "docs/passes.md {advice}"
    );

    let scratch = tempfile::tempdir().unwrap();
    for (pass, example) in AnyPass::built_in().zip(pictured_examples()) {
        let name = format!("{}.png", snake(pass.name()));
        let kept = docs.join("images/passes").join(&name);
        let fresh = scratch.path().join(&name);
        let mut overlays = Overlays::from_iter([Overlay::Elements]);
        overlays.field = example.passes.last().and_then(|node| node.pass.field()).map(String::from);
        let level = example.generate().unwrap();
        assert!(
            level.warnings().iter().all(|warning| warning.starts_with("not solvable")),
            "{name}: {:?}",
            level.warnings()
        );
        level
            .export_with(&fresh, &Options { cell_size: Some(9), overlays, ..Options::default() })
            .unwrap();
        if is_updating {
            fs::copy(&fresh, &kept).unwrap();
        }
        // Smoothed edges may differ a little from one processor to another.
        let [kept, fresh] = [kept, fresh]
            .map(|path| Picture::read(&Default::default(), &path).unwrap().pixels.into_flattened());
        assert!(
            kept.len() == fresh.len() && kept.iter().zip(fresh).all(|(a, b)| a.abs_diff(b) < 24),
            "{name} {advice}"
        );
    }
}
