//! The passes that a game has registered.

use std::{
    collections::BTreeMap,
    sync::{PoisonError, RwLock},
};

use super::PassContext;
use crate::params::{Properties, Property};

/// A game's own step of generation. Once it is [registered](register_pass), a project names it as
/// `Custom(name: "pond", settings: {"radius": 3})`.
///
/// ```
/// use levelloom::{CustomPass, PassContext, PassInfo, Project};
///
/// struct Holes;
///
/// impl CustomPass for Holes {
///     fn info(&self) -> PassInfo {
///         PassInfo::new("holes", "Digs single cells.").setting("count", 3)
///     }
///
///     fn run(&self, cx: &mut PassContext) -> Result<(), String> {
///         for _ in 0..cx.whole("count") {
///             let (x, y) = (cx.random_below(cx.width()), cx.random_below(cx.height()));
///             cx.set_tile(x, y, "floor")?;
///             cx.frame(format_args!("Dig at ({x}, {y})"));
///         }
///         Ok(())
///     }
/// }
///
/// levelloom::register_pass(Holes);
/// let project = Project::from_ron(r#"(format: 2, passes: [(pass: Custom(name: "holes"))])"#)?;
/// assert_eq!(project.generate()?.to_string().matches('.').count(), 3);
/// # Ok::<(), levelloom::Error>(())
/// ```
pub trait CustomPass: Send + Sync + 'static {
    /// The pass's name, its settings, and what it leaves for later passes. This is called once.
    fn info(&self) -> PassInfo;

    /// Changes the level. For a seed to give the same level each time, all chance must come from `cx`.
    ///
    /// # Errors
    /// What it could not do. That is a shortfall: its changes stay, the level gets a warning, and a
    /// project that requires `Complete` tries again.
    fn run(&self, cx: &mut PassContext) -> Result<(), String>;
}

/// What a [`CustomPass`] declares, so that a project can be checked without running it.
#[derive(Clone, Debug)]
pub struct PassInfo {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) settings: Properties,
    pub(super) fields: Vec<String>,
    pub(super) tags: Vec<String>,
}

impl PassInfo {
    /// The name that projects use, and a sentence for the workbench.
    pub fn new(name: &str, about: &str) -> Self {
        let (settings, fields, tags) = Default::default();
        Self { name: name.into(), about: about.into(), settings, fields, tags }
    }

    /// Adds a setting. The default also gives its type.
    #[must_use]
    pub fn setting(mut self, name: &str, default: impl Into<Property>) -> Self {
        self.settings.insert(name.into(), default.into());
        self
    }

    /// Declares a field that the pass writes, which later passes and masks may then name.
    #[must_use]
    pub fn writes_field(mut self, name: &str) -> Self {
        self.fields.push(name.into());
        self
    }

    /// Declares a tag that the pass gives to rooms, which Map Elements may then ask for.
    #[must_use]
    pub fn gives_tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.into());
        self
    }
}

pub struct Registered {
    pub info: PassInfo,
    pub pass: Box<dyn CustomPass>,
}

/// An entry lives as long as the program, so that no lock is held while a pass runs.
static REGISTRY: RwLock<BTreeMap<&str, &Registered>> = RwLock::new(BTreeMap::new());

/// Makes a pass known to every project in this program, in place of any other of its name. Call it
/// once, before a project that names the pass is loaded.
pub fn register_pass(pass: impl CustomPass) {
    let entry = &*Box::leak(Box::new(Registered { info: pass.info(), pass: Box::new(pass) }));
    REGISTRY.write().unwrap_or_else(PoisonError::into_inner).insert(&entry.info.name, entry);
}

pub fn find(name: &str) -> Option<&'static Registered> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner).get(name).copied()
}

/// The registered passes, in the order of their names.
pub fn all() -> Vec<&'static Registered> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner).values().copied().collect()
}
