//! What is allowed in a project but likely a mistake, as far as it shows without generating.

use super::Project;
use crate::{
    params::{
        Problem,
        Step::{self, Field, Item},
    },
    passes::AnyPass,
};

impl Project {
    /// Each flow's own verdict, where it is bad, and the remarks on passes, prefabs, enemies and
    /// art. The project must have no problems.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let (library, level) = (self.library(), self.blank_map_of((1, 1)));
        let mut warnings = Vec::new();
        let mut add = |path: &[Step], messages: Vec<String>| {
            let warning = |it| Problem { names_its_subject: true, ..Problem::new(path, it) };
            warnings.extend(messages.into_iter().map(warning));
        };
        for (index, node) in self.passes.iter().enumerate().filter(|(_, node)| node.enabled) {
            let remarks = match &node.pass {
                AnyPass::Flow(flow) => Vec::from_iter(flow.verdict(library, &level).trouble),
                pass => pass.remarks(&level, library),
            };
            let remarks = remarks.into_iter().chain(self.why_idle(node));
            let named = remarks.map(|remark| format!("{}: {remark}", node.in_message()));
            add(&[Field("passes"), Item(index)], named.collect());
        }
        for (index, prefab) in self.prefabs.iter().enumerate() {
            add(&[Field("prefabs"), Item(index)], Vec::from_iter(prefab.remarks(&level.tiles)));
        }
        for (index, enemy) in self.enemies.iter().enumerate() {
            add(&[Field("enemies"), Item(index)], Vec::from_iter(enemy.remark()));
        }
        add(&[Field("art")], self.art_warnings());
        warnings
    }
}
