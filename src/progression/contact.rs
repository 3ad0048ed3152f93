//! What one cell asks of a body that meets it, and what it gives. The playtest of a side view moves
//! its body by physics of its own, and takes doors, keys and items from here.

use super::{Fact, Inventory, Rules, rules::Footing};
use crate::grid::Cell;

impl Rules {
    /// Whether a cell of the map stops a body that comes from the cell beside it. A deadly tile
    /// does not: it kills instead.
    pub fn stops(&self, from: Cell, to: Cell, inventory: &Inventory) -> bool {
        let (footing, map) = (self.terrain(to), self.map());
        if footing == Footing::Plain {
            return false;
        }
        let is_shut = self.fixtures.at(to).is_some_and(|door| {
            !map.entities()[door.entity].from.contains(&from)
                && door.entry.as_ref().is_none_or(|literals| !inventory.meets(literals))
        });
        if map.tile(to).deadly {
            return is_shut || map.has_solid_on(to);
        }
        is_shut || footing == Footing::Solid || self.lacks_item_for(to, inventory)
    }

    /// Whether the tile on a cell of the map needs an item that the player does not have.
    pub fn lacks_item_for(&self, cell: Cell, inventory: &Inventory) -> bool {
        self.need_of(cell).is_some_and(|item| !inventory.has(item))
    }

    /// Gives a player what touching a cell gives, and returns the facts that are new to them.
    pub fn touch(&self, cell: Cell, inventory: &mut Inventory) -> Vec<Fact> {
        let given = self.fixtures.at(cell).into_iter().flat_map(|fixture| &fixture.gives);
        let new = Vec::from_iter(given.copied().filter(|&fact| !inventory.has(fact)));
        inventory.0.extend(new.iter().map(|fact| fact.0));
        new
    }
}
