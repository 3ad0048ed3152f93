//! A small project for each pass, which ends in that pass. For tests and for the pass reference.

use super::{Project, ProjectText};
use crate::passes::AnyPass;

/// One example for every pass, in the order of [`AnyPass::built_in`]. A line of
/// `tests/examples.txt` that begins with `Platformer` is a side view.
pub fn all() -> Vec<Project> {
    let project = |line: &str| {
        let (moves, stack) =
            line.strip_prefix("Platformer | ").map_or(("Four", line), |it| ("Platformer", it));
        let passes: String = stack.split(" | ").map(|pass| format!("(pass: {pass}),")).collect();
        let settings = format!("format: 2, size: (35, 23), seed: 1, moves: {moves}, require: []");
        let source = ProjectText::new(line, &format!("({settings}, passes: [{passes}])"));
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
