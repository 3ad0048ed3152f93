//! The cells that an entity covers, which turn with it.

use super::{Entity, Facing, Heading, Map, Role};
use crate::grid::{Block, Bounds, Cell, Grid, Point};

/// The most cells along a side of a prop or an enemy.
pub const LONGEST_THING: u32 = 16;

impl Entity {
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        self.block.at(self.cell)
    }

    #[inline]
    pub(crate) fn covered(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.block.cells(self.cell)
    }

    /// The column and the row of each cell that the entity covers, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        self.covered().map(Cell::position)
    }

    /// The middle of the entity's cells.
    pub(crate) fn centre(&self, grid: Grid) -> Point {
        grid.centre(self.cell).towards(grid.centre(self.bounds().max), 0.5)
    }

    pub(crate) fn can_have_a_front(&self) -> bool {
        matches!(self.role, Role::Prop | Role::Enemy)
    }

    /// The name of the picture for the way that the entity faces, such as `bed left`.
    pub(crate) fn faced_name(&self) -> Option<String> {
        Some(format!("{} {}", self.name, Facing::from(self.facing?).name()))
    }

    /// Turns the entity to face another way, and keeps its top left cell. Its width and height trade places
    /// after a quarter turn, unless the level is a side view.
    pub(crate) fn face(&mut self, facing: Heading, is_side_view: bool) {
        if !is_side_view && facing.is_sideways() != self.facing.is_some_and(Heading::is_sideways) {
            self.block = self.block.transposed();
        }
        self.facing = Some(facing);
    }

    /// The entity as part of a drawing that is flipped left to right and then turned clockwise. The cell that
    /// was its top left one lands on `to`.
    pub(crate) fn turned(self, grid: Grid, to: Cell, turns: usize, is_flipped: bool) -> Self {
        let span = grid.axial(self.bounds().max) - grid.axial(self.cell);
        let far_corner =
            grid.offset(to, grid.turned(if is_flipped { grid.flipped(span) } else { span }, turns));
        let bounds = Bounds::of(to).including(far_corner);
        let facing = self.facing.map(|facing| {
            let Point { x, y } = facing.vector();
            let turn = Point::at_angle(std::f32::consts::TAU * turns as f32 / grid.sides() as f32);
            Heading::nearest(turn * if is_flipped { -x } else { x } + turn.perpendicular() * y)
        });
        Self { cell: bounds.min, block: bounds.into(), facing, ..self }
    }
}

impl Map {
    /// Whether a new entity can cover these cells: each is empty, and the lowest have ground under them.
    pub fn has_space_for(&self, block: Block, place: Cell) -> bool {
        let last_row = place.y + block.height - 1;
        block.all(place, |cell| match cell.y == last_row {
            true => self.is_free(cell),
            false => {
                self.cells().get(cell).is_some_and(|tile| self.tiles.is_passable(tile))
                    && self.is_empty(cell)
            }
        })
    }

    /// An entity whose own cell the caller has found free, moved as little as it takes for all of its cells to be free
    /// and to suit. It still covers that cell.
    pub fn fitted(&self, entity: Entity, suits: impl Fn(Cell) -> bool) -> Option<Entity> {
        let (block, cell) = (entity.block, entity.cell);
        if block.is_cell() {
            return suits(cell).then_some(entity);
        }
        let mut places = block.cells(Cell::default()).map(|by| cell.shifted(-by.x, -by.y));
        let place =
            places.find(|&place| self.has_space_for(block, place) && block.all(place, &suits))?;
        Some(entity.on(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::sketch::sketch;

    fn bed(cell: Cell) -> Entity {
        Entity {
            block: Block { width: 1, height: 2 },
            facing: Some(Heading::Down),
            ..Entity::new(Role::Prop, cell)
        }
    }

    #[test]
    fn a_size_and_a_facing_turn_with_their_drawing() {
        let (grid, pivot) = (Grid::square((9, 9)), Cell::new(4, 4));
        let turned = |turns, is_flipped| {
            let bed = bed(Cell::new(1, 1)).turned(grid, pivot, turns, is_flipped);
            (Vec::from_iter(bed.cells()), bed.facing.unwrap())
        };
        assert_eq!(turned(0, true), (vec![(4, 4), (4, 5)], Heading::Down));
        assert_eq!(turned(1, false), (vec![(3, 4), (4, 4)], Heading::Left));
        assert_eq!(turned(2, false), (vec![(4, 3), (4, 4)], Heading::Up));
        assert_eq!(turned(3, true), (vec![(4, 4), (5, 4)], Heading::Right));
    }

    #[test]
    fn a_large_entity_moves_over_to_fit_or_is_refused() {
        let map = sketch("#### \n #..# \n #.## \n ####");
        let fitted = |x, y| map.fitted(bed(Cell::new(x, y)), |_| true).map(|it| it.position());
        assert_eq!([fitted(1, 1), fitted(1, 2), fitted(2, 1)], [Some((1, 1)), Some((1, 1)), None]);
    }
}
