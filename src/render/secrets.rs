//! Finds what the players' picture must leave out so that it gives no secret door away.

use std::collections::BTreeSet;

use crate::{
    analysis::RoomGraph,
    grid::{Cell, Grid, Layer, Pieces, Touch, reached},
    level::{EntityKind, Map, TileId},
};

/// A passage that is wider than this many cells is taken for a room.
const WIDEST_STUB: usize = 8;
/// A branch that ends within this many steps is taken for a corner of the passage.
const DEEPEST_CORNER: u32 = 3;

/// The cells that players see as wall: secret doors, all that only those lead to, the stubs of corridor
/// that would point at them, and the scenery of all these.
pub fn hidden_cells(map: &Map) -> Layer<bool> {
    let mut hidden = Layer::filled(map.grid, false);
    let is_secret =
        |cell| map.entity_on(cell).is_some_and(|it| it.kind() == EntityKind::SecretDoor);
    if map.of_kind(EntityKind::SecretDoor).next().is_none() {
        return hidden;
    }
    let start = map.start().or_else(|| {
        let open = map.grid.scan(|cell| map.is_walkable(cell) && !is_secret(cell));
        let pieces = Pieces::of(map.grid, map.touch(), open);
        let largest = pieces.largest()?;
        map.grid.cells().find(|&cell| pieces.of[cell] == largest)
    });
    let (all, public) = (walked(map, start, |_| false), walked(map, start, is_secret));
    map.grid.cells().for_each(|cell| hidden[cell] = all[cell] && !public[cell] || is_secret(cell));

    let mut stubs = StubRemover { map, rooms: RoomGraph::of(map), hidden };
    let is_edge =
        |&cell: &Cell| stubs.hidden[cell] && stubs.shown_beside(cell, map.touch()).next().is_some();
    let mut edges = BTreeSet::from_iter(map.grid.cells().filter(is_edge));
    while let Some(&first) = edges.first() {
        let door = piece_of(&edges, first, map.grid, Touch::Edges);
        door.iter().for_each(|cell| _ = edges.remove(cell));
        stubs.remove_stubs_at(&door);
    }
    with_scenery(map, stubs.hidden)
}

/// The connected piece of `cells` that holds `first`.
fn piece_of(cells: &BTreeSet<Cell>, first: Cell, grid: Grid, touch: Touch) -> BTreeSet<Cell> {
    reached(first, |cell| grid.neighbours(cell, touch).filter(|it| cells.contains(it)))
}

/// The cells that can be walked to from `start`, with every lock open. One-way doors still lead only
/// one way.
fn walked(map: &Map, start: Option<Cell>, is_barred: impl Fn(Cell) -> bool) -> Layer<bool> {
    let (mut seen, mut open) = (Layer::filled(map.grid, false), Vec::from_iter(start));
    open.iter().for_each(|&cell| seen[cell] = true);
    while let Some(cell) = open.pop() {
        for near in map.grid.neighbours(cell, map.touch()) {
            let one_way = map.entity_on(near).filter(|it| it.kind() == EntityKind::OneWay);
            let can_enter = one_way.is_none_or(|door| door.from.contains(&cell));
            if !seen[near] && map.is_walkable(near) && can_enter && !is_barred(near) {
                seen[near] = true;
                open.push(near);
            }
        }
    }
    seen
}

struct StubRemover<'a> {
    map: &'a Map,
    rooms: RoomGraph,
    hidden: Layer<bool>,
}

impl StubRemover<'_> {
    fn shown_beside(&self, cell: Cell, touch: Touch) -> impl Iterator<Item = Cell> {
        self.map
            .grid
            .neighbours(cell, touch)
            .filter(|&it| self.map.is_walkable(it) && !self.hidden[it])
    }

    /// Whether a cell holds something that a passage would lead to even if there were no secret door.
    fn is_destination(&self, cell: Cell) -> bool {
        self.map.entity_on(cell).is_some_and(|entity| {
            let is_wanted = entity.kind().is_progression() || entity.kind() == EntityKind::Item;
            (is_wanted || !entity.links.is_empty()) && !entity.is_in_doorway()
        })
    }

    fn is_in_room(&self, cell: Cell) -> bool {
        self.rooms.region_at(cell).is_some_and(|it| self.rooms.regions[it].is_room())
    }

    /// The cells that can be reached from `first` without crossing `passed`, if they are only a few empty
    /// cells of corridor. Such cells are a corner of the passage, and not a branch.
    fn corner_at(&self, first: Cell, passed: &BTreeSet<Cell>) -> Option<BTreeSet<Cell>> {
        let is_near = |cell| self.map.grid.steps_between(first, cell) <= DEEPEST_CORNER;
        let cells = reached(first, |cell| {
            let beside = self.shown_beside(cell, self.map.touch());
            beside.filter(move |it| is_near(cell) && !passed.contains(it))
        });
        let is_bare =
            |&cell: &Cell| is_near(cell) && !self.is_in_room(cell) && !self.is_destination(cell);
        cells.iter().all(is_bare).then_some(cells)
    }

    /// The cells next to `cells` that players see as floor.
    fn shown_round(&self, cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        cells.iter().flat_map(|&cell| self.shown_beside(cell, Touch::Corners)).collect()
    }

    /// Hides each stub of corridor that points at a hidden door. A door that closes a loop may have a
    /// stub on each of its sides.
    fn remove_stubs_at(&mut self, door: &BTreeSet<Cell>) {
        let (mut round, mut removed) = (self.shown_round(door), Vec::new());
        while let Some(&first) = round.first() {
            let side = piece_of(&round, first, self.map.grid, self.map.touch());
            round.retain(|cell| !side.contains(cell));
            removed.extend(self.stub(door.clone(), side));
            removed.iter().for_each(|&cell| self.hidden[cell] = true);
            round.retain(|&cell| !self.hidden[cell]);
        }
        // A bend just before a fork leaves a dead end of a cell or two.
        while let Some(cell) = removed.pop() {
            for near in Vec::from_iter(self.shown_beside(cell, self.map.touch())) {
                if self.is_dead_end(near) && !self.is_destination(near) {
                    self.hidden[near] = true;
                    removed.push(near);
                }
            }
        }
    }

    /// Follows the passage that begins on one side of a hidden door, slice by slice, until it forks or
    /// opens into a room, and returns it up to that room, or else to the last slice before it widens.
    /// All that lies beyond a slice touches the next one, which is in one piece, so no way is cut.
    fn stub(&self, door: BTreeSet<Cell>, mut next: BTreeSet<Cell>) -> Vec<Cell> {
        let is_in_room = |&cell: &Cell| self.is_in_room(cell);
        let (mut slices, mut seen, mut end) = (vec![door], BTreeSet::new(), 1);
        while let Some(&first) = next.first() {
            let last = slices.len() - 1;
            let joined = piece_of(&next, first, self.map.grid, self.map.touch());
            if joined.len() < next.len() {
                // The far corner of a wide corridor is no fork, and goes with the slice before it.
                let Some(corner) = next.iter().find_map(|&it| self.corner_at(it, &seen)) else {
                    break;
                };
                next.retain(|cell| !corner.contains(cell));
                seen.extend(&corner);
                slices[last].extend(corner);
                continue;
            }
            let slice = &slices[last];
            let is_mouth = next.iter().all(is_in_room) && !slice.iter().any(is_in_room);
            if is_mouth || last > 0 && slice.len() <= slices[last - 1].len() {
                end = slices.len();
            }
            let enters_room = next.iter().any(is_in_room)
                && (next.len() > slice.len() || !slice.iter().all(is_in_room));
            if enters_room
                || next.len() > WIDEST_STUB
                || next.iter().any(|&it| self.is_destination(it))
            {
                break;
            }
            seen.extend(next.iter().copied());
            next = self.shown_round(slices.push_mut(next));
            next.retain(|cell| !seen.contains(cell));
        }
        slices.drain(..end).flatten().collect()
    }

    /// Whether at most one way leads on from a cell. A neighbour at a corner is on the same way as one
    /// at a side that it touches.
    fn is_dead_end(&self, cell: Cell) -> bool {
        let sides = Vec::from_iter(self.shown_beside(cell, Touch::Edges));
        let is_on_the_way = |near: Cell| {
            sides.iter().any(|&side| {
                side == near || self.map.grid.around(side, Touch::Edges).any(|it| it == near)
            })
        };
        sides.len() <= 1 && self.shown_beside(cell, self.map.touch()).all(is_on_the_way)
    }
}

/// Adds the pillars, pools and torches that belong to hidden floor alone.
fn with_scenery(map: &Map, mut hidden: Layer<bool>) -> Layer<bool> {
    let is_scenery = |cell| !map.is_walkable(cell) && map.cells()[cell] != TileId::WALL;
    let pieces = Pieces::of(map.grid, Touch::Corners, map.grid.scan(is_scenery));
    // Whether a cell touches floor that is shown, and floor that is hidden.
    let touches = |cell| {
        let floor = || map.grid.neighbours(cell, Touch::Corners).filter(|&it| map.is_walkable(it));
        [floor().any(|it| !hidden[it]), floor().any(|it| hidden[it])]
    };
    let scenery =
        Vec::from_iter(map.grid.cells().filter(|&it| is_scenery(it)).map(|it| (it, touches(it))));
    let mut of_pieces = vec![[false; 2]; pieces.sizes.len()];
    for &(cell, own) in &scenery {
        let whole = &mut of_pieces[pieces.of[cell] as usize];
        *whole = [whole[0] || own[0], whole[1] || own[1]];
    }
    for (cell, own) in scenery {
        let whole = of_pieces[pieces.of[cell] as usize];
        hidden[cell] = whole == [false, true] || map.tile(cell).opaque && own == [false, true];
    }
    hidden
}
