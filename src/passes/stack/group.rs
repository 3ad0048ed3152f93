//! Passes that fold, switch off and move as one. `project::stack` unfolds them before anything runs.

use super::node::Node;
use crate::{
    params::{
        Names, Properties, Shown, Step, params,
        words::{counted, title},
    },
    passes::{Cx, Library, Pass, Scope, Shortfall},
};

params! {
    /// Holds passes that fold, switch off and move as one, and share a mask, depths and variables.
    pub struct Group {
        /// The shared group whose passes it runs, if it has none of its own.
        uses: String = String::new() => names(Names::Group).shown(Shown::Never),
        /// Values for the formulas within it.
        variables: Properties = Properties::new() => shown(Shown::Never),
        /// Its passes, from first to last.
        passes: Vec<Node> = Vec::new() => shown(Shown::Never),
        /// Whether the workbench hides its passes. This has no effect on the level.
        folded: bool = false => shown(Shown::Never),
    }
}

params! {
    /// A group of passes that a stack may use several times, each time with other values.
    pub struct SharedGroup {
        /// What a Group's `uses` calls it.
        [always] name: String = "group".into() => identifier(),
        /// The values that each use may set, with their defaults.
        variables: Properties = Properties::new(),
        /// Its passes, from first to last.
        [always] passes: Vec<Node> = Vec::new(),
    }
}

impl Pass for Group {
    fn summary(&self) -> String {
        match self.uses.is_empty() {
            true => counted(self.passes.len(), "pass"),
            false => format!("shared as {}", self.uses),
        }
    }

    fn check(&self, scope: &mut Scope) {
        if !self.uses.is_empty() && !self.passes.is_empty() {
            scope.report([Step::Field("uses")], "a group has `uses` or `passes`, and not both");
        }
    }

    /// The passes within a group are stages of their own.
    fn run(&self, _: &mut Cx) -> Result<(), Shortfall> {
        Ok(())
    }

    fn custom_title(&self) -> Option<String> {
        (!self.uses.is_empty()).then(|| title(&self.uses))
    }
}

impl<'a> Library<'a> {
    /// The project's shared groups, and then those of its files.
    pub fn all_groups(self) -> impl Iterator<Item = &'a SharedGroup> {
        self.groups.iter().chain(self.included().flat_map(|file| &file.groups))
    }
}
