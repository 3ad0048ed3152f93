//! What checking the project finds: its problems, and the names that a parameter may refer to.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{
    params::Names,
    project::{Problems, Project},
};

/// The results of checking one version of the project. Each edit replaces them.
#[derive(Default)]
pub struct ProjectChecks {
    problems: Problems,
    /// A cache by pass index, because finding the names checks every pass above that index.
    known_names: RefCell<BTreeMap<usize, Rc<KnownNames>>>,
}

impl ProjectChecks {
    pub fn of(project: &Project) -> Self {
        Self { problems: project.problems(), known_names: RefCell::default() }
    }

    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The names that the pass at `index` may refer to.
    pub fn names_before(&self, project: &Project, index: usize) -> Rc<KnownNames> {
        let find = || Rc::new(KnownNames::before(project, index));
        self.known_names.borrow_mut().entry(index).or_insert_with(find).clone()
    }
}

/// The names of each kind that are defined before some pass in the stack.
pub struct KnownNames(Vec<(Names, Vec<String>)>);

impl KnownNames {
    fn before(project: &Project, index: usize) -> Self {
        let scope = project.scope_before(index);
        let known = |kind| (kind, scope.known(kind));
        Self(Names::all().map(known).collect())
    }

    pub fn of(&self, kind: Names) -> &[String] {
        self.0.iter().find(|(listed, _)| *listed == kind).map_or(&[], |(_, names)| names)
    }
}
