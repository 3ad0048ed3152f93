//! Turns and flips a prefab into each of its distinct shapes.

use super::{Blueprint, Demand, RoomPart, demand::Fit};
use crate::{
    arrangement::{Shape, ShapeSite},
    grid::{Axial, Cell, Grid},
};

/// A turn and a flip of a blueprint, which also moves its first cell to the origin.
#[derive(Clone, Copy, Default)]
pub struct Turning {
    pub turns: usize,
    pub is_flipped: bool,
    shift: Axial,
}

impl Turning {
    pub fn offset(self, grid: Grid, cell: Cell) -> Axial {
        let offset = grid.axial(cell);
        grid.turned(if self.is_flipped { grid.flipped(offset) } else { offset }, self.turns)
            - self.shift
    }
}

/// The shapes in which one prefab meets one demand. There may be none.
#[derive(Default)]
pub struct PrefabShapes {
    /// Each shape, with the orientations that give it.
    pub all: Vec<(Shape, Vec<Turning>)>,
    pub fit: Fit,
    /// The names of the kinds of door, by their numbers in the shapes.
    pub door_kinds: Vec<String>,
}

impl PrefabShapes {
    pub fn of(blueprint: &Blueprint, demand: &Demand) -> Self {
        let Some(fit) = blueprint.has_room_for_body.then(|| demand.fit(blueprint)).flatten() else {
            return Self::default();
        };
        let (prefab, grid, mut shapes) =
            (blueprint.prefab, blueprint.grid(), Self { fit, ..Self::default() });
        let turns = if prefab.turn && blueprint.bare.allows_turns() { grid.sides() } else { 1 };
        let flips = 1 + usize::from(blueprint.figure.can_flip(&blueprint.bare.tiles));
        let [inside, outline] =
            [RoomPart::Inside, RoomPart::Outline].map(|it| Vec::from_iter(blueprint.cells(it)));
        for is_flipped in [false, true].into_iter().take(flips) {
            for turns in 0..turns {
                let mut orientation = Turning { turns, is_flipped, shift: Axial::default() };
                let offsets = outline.iter().map(|&cell| orientation.offset(grid, cell));
                orientation.shift = offsets.min().unwrap_or_default();
                let shape = shapes.turned(blueprint, [&inside, &outline], orientation);
                match shapes.all.iter_mut().find(|other| other.0.has_cells_of(&shape)) {
                    Some(twin) => twin.1.push(orientation),
                    None => shapes.all.push((shape, vec![orientation])),
                }
            }
        }
        let weight = prefab.weight_when_wanted() / shapes.all.len() as f32;
        shapes.all.iter_mut().for_each(|(shape, _)| shape.weight = weight);
        shapes
    }

    fn turned(
        &mut self,
        blueprint: &Blueprint,
        [inside, outline]: [&[Cell]; 2],
        orientation: Turning,
    ) -> Shape {
        let offsets = |cells: &[Cell]| {
            let mut offsets =
                Vec::from_iter(cells.iter().map(|&it| orientation.offset(blueprint.grid(), it)));
            offsets.sort_unstable();
            offsets
        };
        let mut sites = Vec::new();
        for (index, site) in blueprint.sites.iter().enumerate() {
            let Some(refuses) = self.fit.refusals(index) else { continue };
            let kind = number_in(&mut self.door_kinds, site.kind);
            sites.push(ShapeSite { cells: offsets(&site.cells), kind, refuses: refuses.into() });
        }
        sites.sort_by(|a, b| a.cells.cmp(&b.cells));
        Shape::new(offsets(inside), offsets(outline), sites)
    }
}

/// The index of a name in a list, to which it is added if it is new.
pub fn number_in(names: &mut Vec<String>, name: &str) -> u32 {
    let known = names.iter().position(|other| other == name);
    known.unwrap_or_else(|| {
        names.push(name.into());
        names.len() - 1
    }) as u32
}
