//! How a prefab stands on open ground, and from where it is entered.

use super::{RoomPart, Stock};
use crate::{
    arrangement::RoomPlacement,
    grid::{Axial, Bounds, Cell, Touch},
};

/// The cells of one shape, as offsets from its origin.
pub struct Frontage {
    /// The cells that the prefab draws.
    pub drawn: Vec<Axial>,
    /// The middle of those, and how many columns and rows they take.
    pub middle: Axial,
    pub size: (i32, i32),
    /// For each way in, the cell before it and the cells of its door. A prefab with no door site is entered
    /// from below the middle of its lowest floor.
    pub ways_in: Vec<(Axial, Vec<Axial>)>,
}

impl Stock<'_> {
    pub fn frontage(&self, shape: usize) -> Frontage {
        let placed = self.first_instance(RoomPlacement { shape, origin: Cell::default() });
        let (blueprint, grid) = (placed.blueprint, placed.blueprint.grid());
        let offset = |cell| grid.axial(placed.locate(cell));
        let drawn = Vec::from_iter(grid.cells().filter(|&cell| blueprint.is_drawn(cell)));
        let bounds = Bounds::around(drawn.iter().map(|&cell| placed.locate(cell)))
            .unwrap_or(Bounds::of(Cell::default()));
        let by_site = blueprint.sites.iter().filter_map(|site| {
            let mut beside = grid.neighbours(site.cells[0], Touch::Edges);
            let step = beside.find(|&near| blueprint.parts[near] == RoomPart::Outside)?;
            Some((offset(step), site.cells.iter().map(|&cell| offset(cell)).collect()))
        });
        let mut ways_in = Vec::from_iter(by_site);
        if blueprint.sites.is_empty() {
            let steps = blueprint.bare.walkable_cells().map(|cell| cell.shifted(0, 1));
            let mut steps = Vec::from_iter(steps.filter(|&cell| !blueprint.is_drawn(cell)));
            let lowest = steps.last().map(|cell| cell.y);
            steps.retain(|cell| Some(cell.y) == lowest);
            ways_in.extend(steps.get(steps.len() / 2).map(|&step| (offset(step), Vec::new())));
        }
        Frontage {
            drawn: drawn.into_iter().map(offset).collect(),
            middle: grid.axial(bounds.middle()),
            size: bounds.size(),
            ways_in,
        }
    }
}
