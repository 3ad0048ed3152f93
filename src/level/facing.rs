//! Which way a door, a prop or an enemy faces.

use super::{Entity, EntityKind, Heading, Map};
use crate::grid::{Cell, GridKind, Point};

/// The way that a prop or an enemy looks, or that a player goes through a door. A door that can be passed both
/// ways faces the first of the two that is listed here. Only hex grids have the slanting ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facing {
    /// Toward the top row.
    Up,
    /// Up and to the left.
    UpLeft,
    /// Up and to the right.
    UpRight,
    /// Toward the last column.
    Right,
    /// Down and to the right.
    DownRight,
    /// Toward the bottom row.
    Down,
    /// Down and to the left.
    DownLeft,
    /// Toward the first column.
    Left,
}

impl Facing {
    /// The name of the field that holds an entity's facing, in every export.
    pub(crate) const FIELD: &str = "facing";

    /// The facing's name in exports, such as `up` or `down_left`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::UpLeft => "up_left",
            Self::UpRight => "up_right",
            Self::Right => "right",
            Self::DownRight => "down_right",
            Self::Down => "down",
            Self::DownLeft => "down_left",
            Self::Left => "left",
        }
    }

    /// For each line through a cell: the usual facing along the line, the opposite facing, and the
    /// rough direction of the usual one.
    fn axes(grid: GridKind) -> &'static [(Self, Self, [f32; 2])] {
        use Facing::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        match grid {
            GridKind::Square => &[(Up, Down, [0.0, -1.0]), (Right, Left, [1.0, 0.0])],
            GridKind::HexPointy => &[
                (UpLeft, DownRight, [-0.5, -0.866]),
                (UpRight, DownLeft, [0.5, -0.866]),
                (Right, Left, [1.0, 0.0]),
            ],
            GridKind::HexFlat => &[
                (Up, Down, [0.0, -1.0]),
                (UpLeft, DownRight, [-0.866, -0.5]),
                (UpRight, DownLeft, [0.866, -0.5]),
            ],
        }
    }
}

impl From<Heading> for Facing {
    fn from(heading: Heading) -> Self {
        match heading {
            Heading::Right => Self::Right,
            Heading::Down => Self::Down,
            Heading::Left => Self::Left,
            Heading::Up => Self::Up,
        }
    }
}

impl Map {
    /// Which way an entity faces, if it has a front or is a door, a lock or a gate. A door that is not one-way faces
    /// along the line on which the most of its neighbours are open.
    pub fn facing(&self, entity: &Entity) -> Option<Facing> {
        if !entity.is_in_doorway() || entity.kind() == EntityKind::SwitchBlock {
            return entity.facing.map(Facing::from);
        }
        // Of several that are equally good, `max_by` takes the last, so the first axis goes last.
        let axes = Facing::axes(self.grid.kind).iter().rev();
        let axes = axes.map(|&(usual, opposite, [x, y])| (usual, opposite, Point::new(x, y)));
        if let Some(way) = entity.way_through(self.grid) {
            let along = axes.map(|(usual, opposite, axis)| (usual, opposite, way.dot(axis)));
            let (usual, opposite, share) = along.max_by(|a, b| a.2.abs().total_cmp(&b.2.abs()))?;
            return Some(if share > 0.0 { usual } else { opposite });
        }
        let is_open = |near: Cell| {
            self.is_walkable(near) && !self.entity_on(near).is_some_and(Entity::is_in_doorway)
        };
        let centre = self.grid.centre(entity.cell);
        let open_ends = |axis: Point| {
            [centre + axis, centre - axis]
                .into_iter()
                .filter(|&it| is_open(self.grid.cell_at(it)))
                .count()
        };
        axes.max_by_key(|&(.., axis)| open_ends(axis)).map(|(usual, ..)| usual)
    }
}

#[test]
fn a_door_faces_along_its_doorway_on_every_grid() {
    use super::{Moves, Palette, Recorder, Role, TileId, TileSet};
    use crate::grid::Grid;

    for kind in GridKind::all() {
        let (grid, middle, mut found) = (Grid::new(kind, (5, 5)), Cell::new(2, 2), Vec::new());
        for side in 0..grid.sides() {
            let blank = Map::new(grid, Moves::Four, TileSet::new(&Palette::default(), &[]));
            let mut map = Recorder::scratch(&blank);
            let [ahead, behind] =
                [side, (side + grid.sides() / 2) % grid.sides()].map(|it| grid.across(middle, it));
            [ahead, middle, behind].into_iter().for_each(|cell| map.set_tile(cell, TileId::FLOOR));
            let one_way = Entity { from: vec![behind], ..Entity::new(Role::OneWay, middle) };
            let [through, plain] =
                [one_way, Entity::new(Role::Door, middle)].map(|it| map.facing(&it).unwrap());
            let axis = Facing::axes(kind).iter().find(|it| it.0 == plain).unwrap();
            assert!(through == axis.0 || through == axis.1, "{kind:?} {side}");
            let step = grid.centre(ahead) - grid.centre(middle);
            let name = through.name();
            let wanted = [step.y < -0.1, step.y > 0.1, step.x < -0.1, step.x > 0.1];
            assert_eq!(["up", "down", "left", "right"].map(|it| name.contains(it)), wanted);
            found.push(name);
        }
        assert_eq!(std::collections::BTreeSet::from_iter(found).len(), grid.sides());
    }
}
