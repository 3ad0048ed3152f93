//! What is allowed in a project but likely a mistake, as far as it shows without generating.

use super::Project;
use crate::passes::{AnyPass, Enemy};

impl Project {
    /// Each flow's own verdict, where it is bad, and the remarks on passes, prefabs, enemies and
    /// art. The project must have no problems.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let (library, level) = (self.library(), self.blank_map_of((1, 1)));
        let enabled = self.passes.iter().filter(|node| node.enabled);
        let warnings = enabled.flat_map(|node| {
            let warnings = match &node.pass {
                AnyPass::Flow(flow) => Vec::from_iter(flow.verdict(library, &level).trouble),
                pass => pass.remarks(&level, library),
            };
            warnings.into_iter().map(|warning| format!("{}: {warning}", node.in_message()))
        });
        warnings
            .chain(self.idle_passes())
            .chain(self.prefabs.iter().flat_map(|prefab| prefab.remarks(&level.tiles)))
            .chain(self.enemies.iter().filter_map(Enemy::remark))
            .chain(self.art_warnings())
            .collect()
    }
}
