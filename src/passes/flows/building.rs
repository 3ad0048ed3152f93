//! Builds the rooms and corridors of an arrangement, and puts the plan's contents into them.

use super::{
    contents::{Doorway, install},
    layout::stairs_room,
    settling::{KnownRooms, barred_end, is_barred},
    shafts::add_ladders,
};
use crate::{
    arrangement::Arrangement,
    grid::Cell,
    level::{LaidOutRoom, LinkDoor, Map, Note, Plan, PlanLink, Role, Tone},
    params::words::counted,
    passes::{
        Cx, Shortfall,
        kept::ArrangedRoom,
        prefabs::{BuiltRoom, Stock},
    },
    random::Stream,
};

/// Does some work with the random numbers that a room had for it before, if it had any. Returns the result
/// and a bookmark of the numbers.
fn rolling<'a, T>(
    cx: &mut Cx<'a>,
    (before, index): (Option<&ArrangedRoom>, usize),
    work: impl FnOnce(&mut Cx<'a>) -> T,
) -> (T, u128) {
    let resumed = before.and_then(|room| room.roll(index)).map(Stream::resumed);
    let usual = resumed.map(|resumed| std::mem::replace(&mut cx.rng, resumed));
    let (bookmark, result) = (cx.rng.bookmark(), work(cx));
    usual.into_iter().for_each(|usual| cx.rng = usual);
    (result, bookmark)
}

pub fn build(
    cx: &mut Cx,
    plan: &Plan,
    stock: &Stock,
    arrangement: &Arrangement,
    known: &KnownRooms,
) -> Result<(), Shortfall> {
    let grid = cx.map.grid;
    let mut doors_of_room = vec![Vec::new(); plan.rooms.len()];
    let mut doors_of_link = Vec::new();
    for (link, join) in plan.links.iter().zip(&arrangement.joins) {
        doors_of_link.push([0, 1].map(|end| {
            let at = arrangement.rooms[link.rooms[end]];
            let site = &stock.shapes[at.shape].sites[join.sites[end]];
            let cells = Vec::from_iter(site.cells.iter().map(|&it| grid.offset(at.origin, it)));
            let other = plan.rooms[link.rooms[1 - end]].name.clone();
            doors_of_room[link.rooms[end]].push((other, cells.clone()));
            cells
        }));
    }
    // Rooms lay their walls over each other's, so the doors are opened once all are built.
    let (mut rooms, mut tile_rolls, stairs_room) = (Vec::new(), Vec::new(), stairs_room(cx, plan));
    for (index, (room, &at)) in plan.rooms.iter().zip(&arrangement.rooms).enumerate() {
        if let Some(kept) = known.kept[index] {
            let area = kept.cells().next().map_or(0, |cell| cx.map.claim_under(cell));
            rooms.push(BuiltRoom::standing(area));
            tile_rolls.push(0);
            continue;
        }
        let tags =
            [format!("{}{}", Plan::ROOM_TAG, room.name)].into_iter().chain(room.tags.clone());
        let before = known.arranged[index];
        let instance = match (before.and_then(|it| stock.instance_like(it, at)), stairs_room) {
            (Some(instance), _) => instance,
            (None, Some((pinned, _))) if pinned == index => stock.first_instance(at),
            (None, _) => stock.instance(at, &mut cx.rng),
        };
        let doors = Vec::from_iter(doors_of_room[index].iter().map(|(_, cells)| cells.clone()));
        let (built, roll) =
            rolling(cx, (before, 0), |cx| instance.build(cx, &doors, tags.collect()));
        rooms.push(built);
        tile_rolls.push(roll);
        let prefab = &stock.prefab(at.shape).name;
        cx.map
            .frame(|_| format!("Build `{}` from “{prefab}”, and roll its spawn points", room.name));
    }
    rooms.iter().for_each(|room| room.open_doors(&mut cx.map));
    let keeping = cx.library.keeping;
    for (doors, join) in doors_of_link.iter().zip(&arrangement.joins) {
        let doors = doors.concat();
        if join.corridor.is_empty() && doors.iter().all(|&cell| keeping.has(cell)) {
            continue;
        }
        cx.map.dig_corridor(&doors, &join.corridor);
        if cx.map.is_side_view() {
            add_ladders(&mut cx.map, &doors, &join.corridor);
        }
    }
    let all_doors = doors_of_link.iter().flatten().flatten().copied();
    cx.map.milestone(|_| {
        let links = counted(plan.links.len(), "link");
        let caption = format!("Open {links}, and leave the other door sites sealed");
        Note::new(caption).mark(Tone::Chosen, all_doors)
    });

    let result = furnish(cx, plan, &rooms, &doors_of_link, known, stairs_room);
    let mut laid_out = Vec::new();
    for (index, (room, doors)) in rooms.iter().zip(doors_of_room).enumerate() {
        let ((), spawn_roll) = rolling(cx, (known.arranged[index], 1), |cx| room.fill(cx));
        let shape = arrangement.rooms[index].shape;
        laid_out.extend(cx.map.area(room.area()).prefab.clone().map(|prefab| LaidOutRoom {
            name: plan.rooms[index].name.clone(),
            by: keeping.pass.into(),
            prefab,
            drawing: if known.kept[index].is_some() { 0 } else { stock.drawing(shape) },
            doors,
            rolls: [tile_rolls[index], spawn_roll],
        }));
    }
    cx.map.note_laid_out(laid_out);
    cx.map.set_plan(None);
    cx.map.milestone(|_| "Fill the prefabs' spawn points".to_owned());
    result
}

/// Puts in what the plan's links and rooms hold, except where a kept room has that already.
fn furnish(
    cx: &mut Cx,
    plan: &Plan,
    rooms: &[BuiltRoom],
    doors_of_link: &[[Vec<Cell>; 2]],
    known: &KnownRooms,
    stairs_room: Option<(usize, Cell)>,
) -> Result<(), Shortfall> {
    let keeping = cx.library.keeping;
    let doorway = |(link, doors): (&PlanLink, &[Vec<Cell>; 2])| {
        let is_laid = |cells: &&Vec<Cell>| keeping.has(cells[0]) && is_barred(&cx.map, cells);
        let cells = doors.iter().find(is_laid).unwrap_or(&doors[barred_end(link)]);
        Doorway::towards(&rooms[link.rooms[1]], cells, &cx.map)
    };
    let doorways = Vec::from_iter(plan.links.iter().zip(doors_of_link).map(doorway));
    let stairs = stairs_room.filter(|&(room, cell)| rooms[room].is_at(cell, &cx.map));
    let start = stairs.map(|(_, cell)| cell).filter(|&cell| cx.map.put_end(Role::Start, cell));
    let spot = |room: usize, word: &str, map: &Map| {
        start.filter(|_| word == Role::Start.word()).or_else(|| rooms[room].spot_for(word, map))
    };
    let standing = known.kept.iter().map(|&area| {
        let mut ids = Vec::from_iter(area?.cells().filter_map(|cell| cx.map.entity_at(cell)));
        ids.sort_unstable();
        Some(ids)
    });
    let (standing, plan) =
        (Vec::from_iter(standing), without_needless_doors(plan, rooms, doors_of_link));
    let result = install(cx, &plan, &doorways, &standing, spot);
    cx.map.milestone(|_| "Put in the doors, and what the rooms hold".to_owned());
    result
}

/// The plan, with no door in each one-way link that a drop in one of its rooms makes one-way.
fn without_needless_doors(plan: &Plan, rooms: &[BuiltRoom], doors: &[[Vec<Cell>; 2]]) -> Plan {
    let mut plan = plan.clone();
    for (link, doors) in plan.links.iter_mut().zip(doors) {
        let has_drop =
            link.rooms.iter().zip(doors).any(|(&it, door)| rooms[it].is_one_way_at(door));
        if has_drop && link.door == LinkDoor::Entity(Role::OneWay) {
            link.door = LinkDoor::Open;
        }
    }
    plan
}
