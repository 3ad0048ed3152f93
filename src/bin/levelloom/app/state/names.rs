//! The names that the inspector offers for a parameter.

use levelloom::internal::{params::Names, project::Project};

/// The names that exist at one place in the stack.
pub struct KnownNames(Vec<(Names, Vec<String>)>);

impl KnownNames {
    pub fn before(project: &Project, place: usize) -> Self {
        let scope = project.scope_before(place);
        let known = |kind| (kind, scope.known(kind).into_iter().map(String::from).collect());
        Self(Names::ALL.map(known).into())
    }

    pub fn of(&self, kind: Names) -> &[String] {
        self.0.iter().find(|(own, _)| *own == kind).map_or(&[], |(_, names)| names)
    }
}
