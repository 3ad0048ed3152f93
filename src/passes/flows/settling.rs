//! Tells the search for a layout of the rooms that the designer has kept, moved or seen before.

use std::collections::BTreeSet;

use crate::{
    arrangement::{Hold, RoomPlacement, Settled, SettledRoom, Shape, ShapeSite},
    grid::{Cell, Layer, Touch},
    level::{LinkDoor, Map, Plan, PlanLink},
    passes::{
        Keeping,
        kept::{ArrangedRoom, KeptArea},
        prefabs::Stock,
    },
};

/// The numbers from here on stand for the use of one end of one link, among the uses of doors.
const FIRST_KEPT_USE: usize = 1 << 24;
/// The longest corridor that may follow a room that was moved by hand.
pub const LONGEST_FOLLOWING: u32 = 128;

/// For each room of a plan, what the project has of it.
pub struct KnownRooms<'a> {
    pub kept: Vec<Option<&'a KeptArea>>,
    pub arranged: Vec<Option<&'a ArrangedRoom>>,
    keeping: Keeping<'a>,
}

/// The cells of a kept room's door for a link.
pub fn kept_door(area: &KeptArea, plan: &Plan, link: &PlanLink, end: usize) -> Option<Vec<Cell>> {
    let door = area.doors.iter().find(|door| door.to == plan.rooms[link.rooms[1 - end]].name)?;
    Some(door.cells.iter().map(|&cell| cell.into()).collect())
}

/// Whether a door's cells have what stands in a link already.
pub fn is_barred(map: &Map, cells: &[Cell]) -> bool {
    cells.iter().any(|&cell| {
        map.tile(cell).needs.is_some() || map.entity_on(cell).is_some_and(|it| it.role.is_door())
    })
}

/// The end of a link whose door has the barrier.
pub fn barred_end(link: &PlanLink) -> usize {
    usize::from(link.door != LinkDoor::SECRET)
}

impl<'a> KnownRooms<'a> {
    /// The error has a message and the room that it is about, if a kept room does not fit the plan.
    pub fn of(plan: &Plan, keeping: Keeping<'a>) -> Result<Self, (String, Option<usize>)> {
        let areas = keeping.level.into_iter().flat_map(|level| &level.record.areas);
        let areas = Vec::from_iter(areas.filter(|it| it.by == keeping.pass && !it.room.is_empty()));
        let named = |name: &str| areas.iter().copied().find(|area| area.room == name);
        let kept = Vec::from_iter(plan.rooms.iter().map(|room| named(&room.name)));
        let unfit = |area: &KeptArea, cause: String| {
            let message = format!(
                "the kept room `{}` no longer fits: {cause}; undo that, or release it",
                area.room
            );
            (message, plan.rooms.iter().position(|room| room.name == area.room))
        };
        for &area in &areas {
            let Some(room) = plan.rooms.iter().position(|room| room.name == area.room) else {
                return Err(unfit(area, "the plan has lost it".into()));
            };
            let links = plan.links.iter().filter(|link| link.rooms.contains(&room));
            let others = links.map(|link| &plan.rooms[link.rooms[0] + link.rooms[1] - room].name);
            let (linked, doors) = (
                BTreeSet::from_iter(others),
                BTreeSet::from_iter(area.doors.iter().map(|it| &it.to)),
            );
            if let Some(other) = linked.difference(&doors).next() {
                return Err(unfit(area, format!("it has no door for a link to `{other}`")));
            } else if let Some(other) = doors.difference(&linked).next() {
                return Err(unfit(area, format!("the plan has lost its link to `{other}`")));
            }
        }
        let arranged = |(room, kept): (&crate::level::PlanRoom, &Option<_>)| {
            keeping.arranged?.room(keeping.pass, &room.name).filter(|_| kept.is_none())
        };
        Ok(Self { arranged: plan.rooms.iter().zip(&kept).map(arranged).collect(), kept, keeping })
    }

    pub fn is_empty(&self) -> bool {
        self.kept.iter().all(Option::is_none) && self.arranged.iter().all(Option::is_none)
    }

    pub fn has_moved(&self) -> bool {
        self.arranged.iter().flatten().any(|room| room.moved)
    }

    /// Adds a shape for each kept room to the stock, as that room's only one, with a site for each link.
    pub fn settle(
        &self,
        plan: &Plan,
        map: &Map,
        stock: &mut Stock,
        shapes_of_rooms: &mut [Vec<usize>],
        door_uses: &mut Vec<[usize; 2]>,
    ) -> Settled {
        let mut settled =
            Settled { is_an_edit: self.keeping.arranged.is_some(), ..Settled::default() };
        door_uses.resize(plan.links.len(), [usize::MAX; 2]);
        for (index, room) in plan.rooms.iter().enumerate() {
            let ends = plan.links.iter().enumerate();
            let ends = ends.filter_map(|(link, it)| {
                Some((link, it.rooms.iter().position(|&it| it == index)?))
            });
            let ends = Vec::from_iter(ends);
            let place = match (self.kept[index], self.arranged[index]) {
                (Some(area), _) => {
                    ends.iter().for_each(|&(link, end)| door_uses[link][end] = use_of(link, end));
                    let place = add_kept(area, plan, &ends, map, stock);
                    shapes_of_rooms[index] = vec![place.at.shape];
                    Some(place)
                }
                (None, Some(room)) => {
                    find_arranged(room, plan, &ends, map, stock, &shapes_of_rooms[index])
                }
                (None, None) => None,
            };
            settled.rooms.push(place);
            let mut others = self.keeping.level.into_iter().flat_map(|level| &level.record.others);
            let spot = others.find(|spot| spot.name == room.name).map(|spot| spot.middle);
            settled.wishes.push(self.arranged[index].map(|it| it.middle).or(spot).map(Cell::from));
        }
        for (index, link) in plan.links.iter().enumerate() {
            let doors = [0, 1].map(|end| kept_door(self.kept[link.rooms[end]]?, plan, link, end));
            let leads_on = |cells: &Vec<Cell>| {
                let mut beside = cells.iter().flat_map(|&it| map.grid.neighbours(it, Touch::Edges));
                beside.all(|cell| self.keeping.has(cell))
            };
            match &doors {
                [Some(a), Some(b)] if leads_on(a) && leads_on(b) => settled.built.push(index),
                // A door that is kept can get no barrier, so the other room needs one of its own.
                [Some(cells), None] | [None, Some(cells)]
                    if link.door != LinkDoor::Open && !is_barred(map, cells) =>
                {
                    settled.apart.push(index);
                }
                _ => {}
            }
        }
        settled
    }

    /// The cells that no new room or corridor may lie on. The walls of kept rooms and corridors can be shared.
    pub fn blocked(&self, plan: &Plan, map: &Map, built: &[usize]) -> Layer<bool> {
        let (grid, keeping) = (map.grid, self.keeping);
        let mut blocked = Layer::from_fn(grid, |cell| {
            let is_shared_wall = || {
                let beside = || grid.neighbours(cell, Touch::Corners);
                keeping.has(cell) && beside().any(|it| keeping.has(it) && map.is_walkable(it))
            };
            map.is_walkable(cell) || !map.can_change(cell) && !is_shared_wall()
        });
        for area in self.kept.iter().flatten() {
            let (inside, outline) = parts_of(area, map);
            inside.into_iter().for_each(|cell| blocked[cell] = false);
            outline.into_iter().for_each(|cell| blocked[cell] = map.is_walkable(cell));
        }
        for (_, link) in plan.links.iter().enumerate().filter(|(index, _)| !built.contains(index)) {
            let doors =
                (0..2).filter_map(|end| kept_door(self.kept[link.rooms[end]]?, plan, link, end));
            doors.flatten().for_each(|cell| blocked[cell] = false);
        }
        blocked
    }
}

fn use_of(link: usize, end: usize) -> usize {
    FIRST_KEPT_USE + 2 * link + end
}

/// The cells within a kept room's outer wall, and those of that wall.
fn parts_of(area: &KeptArea, map: &Map) -> (BTreeSet<Cell>, BTreeSet<Cell>) {
    let inside = BTreeSet::from_iter(area.cells());
    let around = inside.iter().flat_map(|&cell| map.grid.neighbours(cell, Touch::Corners));
    let outline = around.filter(|cell| !inside.contains(cell)).collect();
    (inside, outline)
}

fn add_kept(
    area: &KeptArea,
    plan: &Plan,
    ends: &[(usize, usize)],
    map: &Map,
    stock: &mut Stock,
) -> SettledRoom {
    let (grid, (inside, outline)) = (map.grid, parts_of(area, map));
    let origin = outline.first().copied().unwrap_or_default();
    let offsets = |cells: &mut dyn Iterator<Item = Cell>| {
        let mut offsets = Vec::from_iter(cells.map(|cell| grid.axial(cell) - grid.axial(origin)));
        offsets.sort_unstable();
        offsets
    };
    let (mut sites, mut doors) = (Vec::new(), Vec::new());
    for &(link, end) in ends {
        let cells = kept_door(area, plan, &plan.links[link], end).unwrap_or_default();
        let cells = offsets(&mut cells.into_iter());
        let others = ends.iter().filter(|other| other.0 != link);
        let refuses = Vec::from_iter(others.map(|&(link, end)| use_of(link, end)));
        doors.push((link, sites.len()));
        // The kind of the door is not kept, so it suits any.
        let site = |kind| ShapeSite { cells: cells.clone(), kind, refuses: refuses.clone() };
        sites.extend((0..stock.door_kinds()).map(site));
    }
    let (inside, outline) = (offsets(&mut inside.into_iter()), offsets(&mut outline.into_iter()));
    let shape = stock.add_built(Shape::new(inside, outline, sites));
    SettledRoom { at: RoomPlacement { shape, origin }, doors, hold: Hold::Built }
}

/// The place that a room had, if it may still take the same shape.
fn find_arranged(
    room: &ArrangedRoom,
    plan: &Plan,
    ends: &[(usize, usize)],
    map: &Map,
    stock: &Stock,
    shapes: &[usize],
) -> Option<SettledRoom> {
    let at = stock.placement_of(room, shapes)?;
    let door = |&(link, end): &(usize, usize)| {
        let other = &plan.rooms[plan.links[link].rooms[1 - end]].name;
        let cell = Cell::from(room.doors.iter().find(|door| door.to == *other)?.at);
        let begins_there = |site: &ShapeSite| map.grid.offset(at.origin, site.cells[0]) == cell;
        Some((link, stock.shapes[at.shape].sites.iter().position(begins_there)?))
    };
    let hold = if room.moved { Hold::Firm } else { Hold::Loose };
    Some(SettledRoom { at, doors: ends.iter().filter_map(door).collect(), hold })
}
