//! What bars a step between two open cells: a wall that is thinner than a cell, or a ledge.
//!
//! A level has nothing between its cells. Seen from above, the cell beyond a barred step gets a one-way
//! door that is entered from its other neighbours, which plays the same and leaves the ground as it is.
//! Seen from the side a player stands on such a wall, so it becomes a cell thick.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    entities::MOST_MADE, ground::Ground, interpretation::Interpretation, ledge::Ledge,
    limits::Budget, reading::Use, view::View,
};
use crate::{
    grid::{Cell, Touch},
    level::{Entity, Heading, Role, TileId},
    progress::checkpoint,
};

/// Each barred step, as the cell that it leads to and the one that it comes from, with what bars it.
#[derive(Default)]
struct BarredSteps(BTreeMap<(Cell, Cell), &'static str>);

impl BarredSteps {
    fn bar(&mut self, from: Cell, to: Cell, name: &'static str) -> Result<(), String> {
        if self.0.len() >= MOST_MADE {
            return Err(format!("its fences and ledges bar more than {MOST_MADE} steps"));
        }
        self.0.entry((to, from)).or_insert(name);
        Ok(())
    }

    fn has(&self, from: Cell, to: Cell) -> bool {
        self.0.contains_key(&(to, from))
    }
}

impl Interpretation<'_> {
    pub(super) fn lay_fences(&self, ground: &mut Ground) -> Result<(), String> {
        let Some((view, touch)) = self.movement else { return Ok(()) };
        let (mut barred, mut budget) = (BarredSteps::default(), Budget::of_cells("its shapes"));
        self.bar_ledges(ground, &mut barred, &mut budget)?;
        let is_open = |cell| self.is_open(ground, cell);
        let mut fences = BTreeSet::new();
        for (index, object) in self.map.objects.iter().enumerate() {
            if self.use_of(object) == Some(Use::Wall) && self.crossable(&object.ledge).is_none() {
                for [a, b] in
                    object.outline.steps_cut(&self.map.projection, is_open, &mut budget)?
                {
                    barred.bar(a, b, "fence")?;
                    barred.bar(b, a, "fence")?;
                    fences.insert(index);
                }
            }
        }
        ground.thin_walls.retain(|index| !fences.contains(index));
        match view {
            View::Above => {
                self.open_sealed_cells(ground, &mut barred)?;
                if touch == Touch::Corners {
                    self.bar_diagonals(ground, &mut barred)?;
                }
                ground.one_way_doors = self.doors(&barred, touch);
            }
            View::Side => {
                for (to, from) in barred.0.into_keys() {
                    ground.tiles[if to.x + to.y > from.x + from.y { to } else { from }] =
                        TileId::WALL;
                }
            }
        }
        Ok(())
    }

    /// A ledge, if it is read as one. Only a whole level that is seen from above has them.
    pub(super) fn crossable<'a>(&self, ledge: &'a Option<Ledge>) -> Option<&'a Ledge> {
        match self.movement {
            Some((View::Above, _)) => ledge.as_ref(),
            _ => None,
        }
    }

    fn bar_ledges(
        &self,
        ground: &mut Ground,
        barred: &mut BarredSteps,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let (grid, mut ledges) = (self.map.grid(), BTreeMap::new());
        for (layer, _) in self.ground_layers().filter(|_| self.has_roles()) {
            for (cell, source) in layer.drawn().filter(|it| !self.is_mapped(it.1)) {
                ledges.extend(self.crossable(&self.source(source).ledge).map(|it| (cell, it)));
            }
        }
        for object in self.map.objects.iter().filter(|it| self.use_of(it) == Some(Use::Wall)) {
            let Some(ledge) = self.crossable(&object.ledge) else { continue };
            let cells = object.outline.cells_however_thin(&self.map.projection, budget)?;
            let own = cells.is_empty().then_some(object.cell);
            ledges.extend(cells.into_iter().chain(own).map(|cell| (cell, ledge)));
        }
        ledges.retain(|&cell, _| self.is_open(ground, cell));
        for (cell, _) in ledges.extract_if(.., |_, ledge| ledge.entries.is_empty()) {
            ground.tiles[cell] = TileId::WALL;
        }
        for (cell, ledge) in ledges {
            checkpoint();
            for near in self.open_beside(ground, cell) {
                let side = Heading::nearest(grid.centre(near) - grid.centre(cell));
                if !ledge.entries.contains(&side) {
                    barred.bar(near, cell, "ledge")?;
                    // A step back to where a player came from gains nothing, so that one needs no door.
                    if !ledge.exits.contains(&side) {
                        barred.bar(cell, near, "ledge")?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A door that is entered from nowhere gets a warning. So an empty cell that is fenced in on every side
    /// is left open to one neighbour, as a dead end.
    fn open_sealed_cells(&self, ground: &Ground, barred: &mut BarredSteps) -> Result<(), String> {
        let things =
            self.map.objects.iter().filter(|it| self.use_of(it).and_then(Use::role).is_some());
        let taken = BTreeSet::from_iter(things.map(|it| it.cell));
        for &cell in BTreeSet::from_iter(barred.0.keys().map(|it| it.0)).difference(&taken) {
            let beside = Vec::from_iter(self.open_beside(ground, cell));
            if let [first, others @ ..] = &beside[..]
                && beside.iter().all(|&it| barred.has(it, cell))
            {
                barred.0.remove(&(cell, *first));
                barred.0.remove(&(*first, cell));
                others.iter().try_for_each(|&other| barred.bar(cell, other, "fence"))?;
            }
        }
        Ok(())
    }

    fn open_beside(&self, ground: &Ground, cell: Cell) -> impl Iterator<Item = Cell> {
        self.map.grid().neighbours(cell, Touch::Edges).filter(|&it| self.is_open(ground, it))
    }

    /// Bars each diagonal step that would cut across a barred one, unless two straight steps lead there.
    fn bar_diagonals(&self, ground: &Ground, barred: &mut BarredSteps) -> Result<(), String> {
        let grid = self.map.grid();
        let beside = |cell| self.open_beside(ground, cell);
        let mut pairs = BTreeMap::new();
        for (&(to, from), &name) in &barred.0 {
            pairs.extend(beside(to).map(|end| ((from, end), name)));
            pairs.extend(beside(from).map(|start| ((start, to), name)));
        }
        for ((from, to), name) in pairs {
            let is_diagonal = !grid.is_hex() && from.x != to.x && from.y != to.y;
            let leads_there = |via| {
                beside(via).any(|it| it == to) && !barred.has(from, via) && !barred.has(via, to)
            };
            if is_diagonal && !beside(from).any(leads_there) {
                barred.bar(from, to, name)?;
            }
        }
        Ok(())
    }

    fn doors(&self, barred: &BarredSteps, touch: Touch) -> Vec<Entity> {
        let names = BTreeMap::from_iter(barred.0.iter().map(|(&(to, _), &name)| (to, name)));
        let door = |(cell, name): (Cell, &str)| {
            let from = self.map.grid().neighbours(cell, touch).filter(|&it| !barred.has(it, cell));
            Entity { name: name.into(), from: from.collect(), ..Entity::new(Role::OneWay, cell) }
        };
        names.into_iter().map(door).collect()
    }
}
