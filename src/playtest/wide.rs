//! What the player covers, faces and stands beside, whether that is one cell or several.

use super::World;
use crate::{grid::Cell, progression::Rules};

impl World {
    /// The cells under the player.
    pub fn covered(&self) -> impl Iterator<Item = Cell> + use<> {
        self.map.player_block().cells(self.player)
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.map.player_block().at(self.player).contains(cell)
    }

    /// The player's own cell that is nearest to another.
    pub fn nearest_own(&self, cell: Cell) -> Cell {
        self.map.player_block().at(self.player).nearest(cell)
    }

    /// The player's own cells along one side, from each of which an attack that way is made.
    pub fn front(&self, side: usize) -> impl Iterator<Item = Cell> {
        self.covered().filter(move |&cell| !self.covers(self.map.grid.across(cell, side)))
    }

    /// The cells that adjoin the player.
    pub fn beside(&self) -> impl Iterator<Item = Cell> {
        let near = self.covered().flat_map(|cell| self.map.grid.around(cell, self.map.touch()));
        near.filter(|&cell| !self.covers(cell))
    }

    /// The cells that the player heads for with a move to `to`: those that a step there would bring
    /// them on to, or else `to` itself if it is beside them.
    pub fn ahead(&self, to: Cell) -> Vec<Cell> {
        match self.map.are_beside(self.player, to) {
            true => self.map.player_block().entered(self.player, to).collect(),
            false => Vec::from_iter(self.is_beside_player(to).then_some(to)),
        }
    }

    /// The rules by which enemies move, who each cover one cell.
    pub(super) fn foe_rules(&self) -> &Rules {
        self.narrow_rules.as_ref().unwrap_or(&self.rules)
    }

    /// Opens a cell that was solid, to the player and to enemies.
    pub(super) fn clear(&mut self, cell: Cell) {
        self.narrow_rules.iter_mut().chain([&mut self.rules]).for_each(|rules| rules.clear(cell));
    }
}
