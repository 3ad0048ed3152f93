//! What can be shown over a map.

use std::collections::BTreeSet;

use crate::params::choice;

choice! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Overlay {
        /// The room graph: a numbered node for each room, and the links between them.
        Graph,
        /// The rooms that every way from start to exit passes through.
        Mandatory,
        /// The rooms that a player must enter to finish, such as the room of a key that the exit needs.
        Required,
        /// The rooms in dead-end chains.
        DeadEnds,
        /// The solver's way from start to exit, keys included, and its tight jumps.
        Path,
        /// Lines that join the parts of each Map Element, such as a key and its lock.
        Elements,
        /// Floor that cannot be reached, cells on which a player can be stuck, and missing pieces of art.
        Problems,
        /// Each room and corridor in a colour of its own.
        Regions,
        /// The outlines of the cells.
        Grid,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlays {
    on: BTreeSet<Overlay>,
    /// The field to show as a heat map.
    pub field: Option<String>,
    /// Whether the project's art is left out.
    pub is_diagram: bool,
}

impl Overlays {
    pub fn has(&self, overlay: Overlay) -> bool {
        self.on.contains(&overlay)
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if !self.on.remove(&overlay) {
            self.on.insert(overlay);
        }
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self { on: overlays.into_iter().collect(), ..Self::default() }
    }
}
