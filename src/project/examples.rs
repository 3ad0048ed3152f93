//! A small project for each pass, which ends in that pass. For tests and for the pass reference.

use super::{Project, ProjectText};
use crate::passes::AnyPass;

/// One example for every pass, in the order of [`AnyPass::built_in`].
pub fn all() -> Vec<Project> {
    let project = |line: &str| {
        let passes: String = line.split(" | ").map(|pass| format!("(pass: {pass}),")).collect();
        let source = ProjectText::new(
            line,
            &format!("(format: 2, size: (35, 23), seed: 1, require: [], passes: [{passes}])"),
        );
        source.within(env!("CARGO_MANIFEST_DIR").as_ref()).load().unwrap()
    };
    let projects: Vec<Project> =
        include_str!("../../tests/examples.txt").lines().map(project).collect();
    let shown =
        projects.iter().filter_map(|project| project.passes.last()).map(|node| node.pass.name());
    assert!(
        shown.eq(AnyPass::built_in().map(|pass| pass.name())),
        "tests/examples.txt needs a line for each pass"
    );
    projects
}
