//! What is allowed in a project but likely a mistake, as far as it shows without generating.

use super::Project;
use crate::passes::{AnyPass, Enemy};

impl Project {
    /// Each flow's own verdict, where it is bad, each pass's remark, and the remarks on enemies and
    /// art. The project must have no problems.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let (library, level) = (self.library(), self.blank_map_of((1, 1)));
        let enabled = self.passes.iter().filter(|node| node.enabled);
        let warnings = enabled.filter_map(|node| {
            let warning = match &node.pass {
                AnyPass::Flow(flow) => flow.verdict(library, &level).trouble,
                pass => pass.remark(level.grid, library),
            };
            Some(format!("{}: {}", node.in_message(), warning?))
        });
        warnings
            .chain(self.enemies.iter().filter_map(Enemy::remark))
            .chain(self.art_warnings())
            .collect()
    }
}
