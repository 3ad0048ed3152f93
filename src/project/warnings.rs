//! What is allowed in a project but likely unintended, as far as it shows without generating.

use super::Project;
use crate::{
    params::{
        Names, Problem, Slot,
        Step::{self, Field, Item},
        Value, visit,
    },
    passes::{AnyPass, Placeable},
};
use std::collections::BTreeSet;

impl Project {
    /// The warnings about passes, prefabs, enemies, names and art. A flow's is its own verdict, if that is
    /// bad. The project must have no problems.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let (library, level) = (self.library(), self.blank_map_of((1, 1)));
        let mut warnings = Vec::new();
        let mut add = |path: &[Step], messages: Vec<String>| {
            let warning = |it| Problem { names_its_subject: true, ..Problem::new(path, it) };
            warnings.extend(messages.into_iter().map(warning));
        };
        let stack = self.stack();
        for (index, entry) in stack.iter().enumerate().filter(|(_, it)| it.node.enabled) {
            let messages = match &*entry.pass() {
                AnyPass::Flow(flow) => Vec::from_iter(flow.verdict(library, &level).fault),
                pass => pass.warnings(&level, library),
            };
            let messages = messages.into_iter().chain(self.why_idle(entry));
            let named = messages.map(|message| format!("{}: {message}", entry.in_message()));
            add(&stack.locate(index, Problem::new([], "")).path, named.collect());
        }
        for (index, prefab) in self.prefabs.iter().enumerate() {
            add(&[Field("prefabs"), Item(index)], Vec::from_iter(prefab.warnings(&level.tiles)));
        }
        for (index, enemy) in self.enemies.iter().enumerate() {
            add(&[Field("enemies"), Item(index)], Vec::from_iter(enemy.warning()));
        }
        add(&[], self.ambiguous_names());
        let mut sizes = self
            .enemies
            .iter()
            .map(|it| (&it.name, it.size))
            .chain(self.props.iter().map(|it| (&it.name, it.size)));
        if let Some((name, _)) =
            sizes.find(|(_, size)| library.has_one_cell_things && *size != (1, 1))
        {
            add(
                &[Field("grid")],
                vec![format!("on a hex grid `{name}` covers one cell, whatever its `size`")],
            );
        }
        add(&[Field("art")], self.art_warnings());
        warnings
    }

    /// A warning for each built-in word that is used bare, though a definition has that name too.
    fn ambiguous_names(&self) -> Vec<String> {
        let library = self.library();
        let hidden = library.defined().filter(|it| it.is_hidden());
        let mut clashes = Vec::from_iter(hidden.filter_map(Placeable::qualified));
        if clashes.is_empty() {
            return Vec::new();
        }
        let mut used = BTreeSet::new();
        let mut files = Vec::from_iter(library.included().cloned());
        for value in [&mut self.clone() as &mut dyn Value, &mut files] {
            visit(value, &mut |_, hint, slot| {
                if let (Some(Names::Placed(_)), Slot::Text(name)) = (hint.names, slot) {
                    used.insert(name.clone());
                }
            });
        }
        // A designer who writes the longer name anywhere knows of the difference.
        clashes.retain(|&(kind, name)| {
            used.contains(name) && !used.contains(&format!("{kind}:{name}"))
        });
        let warning = |(kind, name)| {
            format!(
                "`{name}` places the built-in one; to place your own {kind}, write `{kind}:{name}`"
            )
        };
        clashes.into_iter().map(warning).collect()
    }
}
