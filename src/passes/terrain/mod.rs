//! The passes that make a place of a bare level. Seen from above, none changes its verdict: see
//! [`super::land`].

pub mod bridges;
pub mod doors;
pub mod lakes;
pub mod loops;
mod shortcut;
mod side_habitat;
pub mod spread;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::{Library, Prerequisite, Scope, SharedFile};
use crate::{
    level::Tile,
    params::{Step, ron_text},
};

static BUILT_IN: LazyLock<SharedFile> = LazyLock::new(|| {
    ron_text::read(include_str!("tiles.ron")).expect("the built-in tiles are valid")
});

static FOR_SIDE_VIEWS: LazyLock<SharedFile> = LazyLock::new(|| {
    ron_text::read(include_str!("side_tiles.ron")).expect("the built-in tiles are valid")
});

impl<'a> Library<'a> {
    /// The tiles of shared files and the built-in ones, which a level gets when a pass names them.
    pub fn stock_tiles(self) -> impl Iterator<Item = &'a Tile> {
        let from_above = Self { is_side_view: false, ..self }.built_in_rooms();
        let for_side_views = self.is_side_view.then(|| &*FOR_SIDE_VIEWS);
        let built_in = [&*BUILT_IN, self.built_in_rooms(), from_above];
        let outdoors = std::iter::once_with(|| -> &'a SharedFile { SharedFile::outdoors() });
        let files = self.included().chain(for_side_views).chain(built_in).chain(outdoors);
        files.flat_map(|file| &file.tiles).chain(self.shared_obstacles())
    }

    pub fn stock_tiles_named<'n>(self, names: impl IntoIterator<Item = &'n String>) -> Vec<Tile> {
        let named = |name: &String| self.stock_tiles().find(|tile| tile.name == *name).cloned();
        names.into_iter().filter_map(named).collect()
    }
}

impl Scope<'_> {
    /// Reports a problem in a side view, where a new opening may be a fall and a new wall a ledge.
    pub fn needs_view_from_above(&mut self) {
        if self.library.is_side_view {
            self.report([], "this pass works only in a level that is seen from above");
        }
    }

    pub fn needs_floor_from_above(&mut self) {
        self.needs(&[Prerequisite::Floor]);
        self.needs_view_from_above();
    }

    /// Reports a problem if the tile that a parameter names is walkable.
    pub fn needs_solid_tile(&mut self, parameter: &'static str, name: &str) {
        if self.tiles.with_name(name).is_some_and(|tile| self.tiles.is_walkable(tile)) {
            self.report([Step::Field(parameter)], format!("`{name}` must not be walkable"));
        }
    }

    /// Reports a problem if the tile that a parameter names is not walkable, or needs an item.
    pub fn needs_open_tile(&mut self, parameter: &'static str, name: &str) {
        let tile = self.tiles.with_name(name).map(|id| &self.tiles[id]);
        if tile.is_some_and(|tile| !tile.walkable || tile.needs.is_some()) {
            let message = format!("`{name}` must be walkable, and need no item");
            self.report([Step::Field(parameter)], message);
        }
    }
}
