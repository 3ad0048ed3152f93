//! What checking the project finds: its problems, and the names that a parameter may refer to.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{
    params::Names,
    params::Rows,
    passes::PrefabKind,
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
pub struct KnownNames {
    names: Vec<(Names, Vec<String>)>,
    /// The rows of each prefab by its name, and of the first prefab that has each tag.
    drawings: BTreeMap<String, Rc<Rows>>,
}

impl KnownNames {
    fn before(project: &Project, index: usize) -> Self {
        let scope = project.scope_before(index);
        let known = |kind| (kind, scope.known(kind));
        let kinds = [PrefabKind::Room, PrefabKind::Template, PrefabKind::Chunk];
        let mut drawings = BTreeMap::new();
        for prefab in
            kinds.into_iter().flat_map(|kind| scope.library.all_prefabs(kind)).map(|it| it.prefab)
        {
            let rows = Rc::new(prefab.rows.clone());
            for name in [&prefab.name].into_iter().chain(&prefab.tags) {
                drawings.entry(name.clone()).or_insert_with(|| rows.clone());
            }
        }
        Self { names: Names::all().map(known).collect(), drawings }
    }

    pub fn drawing(&self, name: &str) -> Option<&Rows> {
        self.drawings.get(name).map(|rows| &**rows)
    }

    pub fn of(&self, kind: Names) -> &[String] {
        self.names.iter().find(|(listed, _)| *listed == kind).map_or(&[], |(_, names)| names)
    }
}
