//! Checks an arrangement cell by cell. It shares no code with the search.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{case::Case, shapes};
use crate::{
    arrangement::{Arrangement, ArrangementTask, RoomPlacement},
    grid::{Axial, Cell, Grid, Touch},
};

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

/// The first rule that the arrangement breaks.
pub fn validate(task: &ArrangementTask, arrangement: &Arrangement) -> Result<(), String> {
    ensure!(arrangement.rooms.len() == task.rooms.len(), "a room is missing");
    ensure!(arrangement.joins.len() == task.links.len(), "a link is missing");
    let mut tiles = Tiles { task, arrangement, floors: BTreeMap::new(), dug: BTreeMap::new() };
    tiles.check_shapes()?;
    tiles.lay_rooms()?;
    (0..task.links.len()).try_for_each(|link| tiles.dig(link))?;
    (0..task.links.len()).try_for_each(|link| tiles.check_length(link))
}

/// The cells of a link's two doors.
pub fn doors(task: &ArrangementTask, arrangement: &Arrangement, link: usize) -> [Vec<Cell>; 2] {
    [0, 1].map(|end| {
        let at = arrangement.rooms[task.links[link][end]];
        let site = &task.shapes[at.shape].sites[arrangement.joins[link].sites[end]];
        placed(task.grid, at, &site.cells)
    })
}

pub fn placed(grid: Grid, at: RoomPlacement, offsets: &[Axial]) -> Vec<Cell> {
    offsets.iter().map(|&offset| grid.offset(at.origin, offset)).collect()
}

struct Tiles<'a> {
    task: &'a ArrangementTask<'a>,
    arrangement: &'a Arrangement,
    /// The room that each cell is inside, and the link that each is dug for.
    floors: BTreeMap<Cell, usize>,
    dug: BTreeMap<Cell, usize>,
}

impl Tiles<'_> {
    fn is_usable(&self, cell: Cell) -> bool {
        self.task.bounds.contains(cell) && self.task.blocked.is_none_or(|blocked| !blocked[cell])
    }

    fn check_shapes(&self) -> Result<(), String> {
        let mut uses = vec![0; self.task.limits.len()];
        for (room, at) in self.arrangement.rooms.iter().enumerate() {
            ensure!(self.task.rooms[room].contains(&at.shape), "room {room} has another's shape");
            let prefab = self.task.shapes[at.shape].prefab;
            uses[prefab] += 1;
            ensure!(uses[prefab] <= self.task.limits[prefab], "prefab {prefab} is over its limit");
        }
        Ok(())
    }

    fn lay_rooms(&mut self) -> Result<(), String> {
        let ArrangementTask { grid, shapes, .. } = *self.task;
        for (room, &at) in self.arrangement.rooms.iter().enumerate() {
            for cell in placed(grid, at, &shapes[at.shape].inside) {
                ensure!(self.is_usable(cell), "room {room} may not be at {cell}");
                ensure!(self.floors.insert(cell, room).is_none(), "rooms overlap at {cell}");
            }
        }
        for &at in &self.arrangement.rooms {
            for cell in placed(grid, at, &shapes[at.shape].outline) {
                ensure!(self.is_usable(cell), "a room's wall may not be at {cell}");
                ensure!(!self.floors.contains_key(&cell), "a wall is in a room at {cell}");
            }
        }
        Ok(())
    }

    fn dig(&mut self, link: usize) -> Result<(), String> {
        let (rooms, join) = (self.task.links[link], &self.arrangement.joins[link]);
        let [a, b] = [0, 1].map(|end| {
            let shape = &self.task.shapes[self.arrangement.rooms[rooms[end]].shape];
            let site = &shape.sites[join.sites[end]];
            (site.kind, site.cells.len())
        });
        ensure!(a == b, "the doors of link {link} differ");
        let doors = doors(self.task, self.arrangement, link);
        for (room, door) in rooms.iter().zip(&doors) {
            let mut beside =
                door.iter().flat_map(|&cell| self.task.grid.around(cell, Touch::Edges));
            ensure!(beside.any(|cell| self.floors.get(&cell) == Some(room)), "link {link} is shut");
        }
        let shared = doors[0].iter().filter(|cell| doors[1].contains(cell)).count();
        ensure!(shared == 0 || shared == a.1, "the doors of link {link} half overlap");
        let cells = BTreeSet::from_iter(doors.iter().flatten().chain(&join.corridor).copied());
        ensure!(cells.len() == 2 * a.1 - shared + join.corridor.len(), "link {link} digs twice");
        for cell in cells {
            for near in self.task.grid.around(cell, Touch::Corners).chain([cell]) {
                ensure!(self.is_usable(near), "link {link} may not be at {near}");
                ensure!(self.dug.get(&near).is_none_or(|&l| l == link), "links meet at {cell}");
                let is_door_of =
                    |room| (0..2).any(|i| rooms[i] == room && doors[i].contains(&cell));
                let is_sealed = self.floors.get(&near).is_none_or(|&room| is_door_of(room));
                ensure!(is_sealed, "link {link} breaks into a room at {cell}");
            }
            self.dug.insert(cell, link);
        }
        Ok(())
    }

    fn check_length(&self, link: usize) -> Result<(), String> {
        let [from, to] = doors(self.task, self.arrangement, link);
        let mut steps = BTreeMap::from_iter(from.iter().map(|&cell| (cell, 0)));
        let mut queue = VecDeque::from(from);
        while let Some(cell) = queue.pop_front() {
            for next in self.task.grid.around(cell, Touch::Edges) {
                if self.dug.get(&next) == Some(&link) && !steps.contains_key(&next) {
                    steps.insert(next, steps[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
        let mut cells = to.iter().chain(&self.arrangement.joins[link].corridor);
        ensure!(cells.all(|cell| steps.contains_key(cell)), "link {link} is in pieces");
        let length = to.iter().map(|cell| steps[cell]).min().unwrap();
        let (shortest, longest) = self.task.corridors;
        ensure!((shortest..=longest).contains(&length), "link {link} is {length} long");
        Ok(())
    }
}

#[test]
fn a_broken_arrangement_is_found_out() {
    let case = Case::new(Grid::square((80, 80)), &shapes::isaac(), &[[0, 1], [1, 2]], (4, 9));
    let faults: [fn(&mut Arrangement); 4] = [
        |it| it.rooms[2].origin = it.rooms[0].origin,
        |it| _ = it.joins[0].corridor.remove(1),
        |it| it.joins[0].corridor.push(it.rooms[1].origin),
        |it| it.joins[1].sites[1] ^= 1,
    ];
    for fault in faults {
        let mut arrangement = case.solve(0);
        fault(&mut arrangement);
        assert!(validate(&case.task(), &arrangement).is_err());
    }
}
