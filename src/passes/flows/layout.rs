//! The pass that turns a plan into tiles.

use super::{
    candidates::{BARRIER_TAG, Candidates, Generated},
    contents::{Doorway, install},
    demands::Demands,
    layout_error::explain,
    replay::SearchReplay,
    shafts::add_ladders,
};
use crate::{
    arrangement::{Arrangement, ArrangementTask, Pin, arrange},
    grid::{Cell, Layer},
    level::{Highlight, LinkDoor, Map, Note, Plan, PlanLink, Recorder, Role, Tile, Tone},
    params::{Names, Span, params, words::counted},
    passes::{
        Cx, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall,
        prefabs::{BuiltRoom, Stock, door_size},
    },
};

params! {
    /// Builds the plan of a Flow or of Cycles from prefabs, joined by doors and corridors.
    pub struct Layout {
        /// How long a corridor may be. At 0 two rooms share a wall, and the door is in it.
        corridors: Span = Span(0, 12) => within(0, 256).usually(0, 30),
        /// How wide a corridor is, unless the body needs more. A door is as wide as its site.
        width: u32 = 1 => within(1, 5),
        /// The name or tag of the prefabs for rooms that name none. If this is empty they may be any
        /// of the project's, and if the project has none they are generated.
        prefab: String = "hall".into() => names(Names::Prefab),
        /// The sides of a generated room's floor.
        room_size: Span = Span(5, 9) => within(3, 64).usually(3, 20),
    }
}

impl Pass for Layout {
    fn summary(&self) -> String {
        match self.corridors {
            Span(_, 0) => "wall to wall".into(),
            lengths => format!("corridors of {lengths}"),
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.takes(Prerequisite::Plan);
        scope.gives(Prerequisite::Floor);
        scope.gives_prefab_tags();
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn decides_exit(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let plan = cx.map.plan().ok_or_else(|| Shortfall::new("there is no plan to lay out"))?;
        let plan = Plan { highlight: Highlight::default(), ..plan.clone() };
        let Demands { rooms: demands, door_uses } = Demands::of(&plan, cx.library, &cx.map);
        let generated = Generated::new(self.room_size, &demands, &cx.map, &mut cx.rng);
        let mut candidates = Candidates::new(cx.library, &generated, &self.prefab);
        let mut rooms = Vec::new();
        for (index, (room, demand)) in plan.rooms.iter().zip(&demands).enumerate() {
            rooms.push(candidates.of(room, demand, &cx.map).map_err(|Shortfall(cause)| {
                let place = Highlight { rooms: vec![index], links: Vec::new() };
                fail(&mut cx.map, &plan, (format!("`{}` has no prefab: {cause}", room.name), place))
            })?);
        }
        let (stock, is_upright) = (candidates.stock, cx.map.is_side_view());

        let (links, blocked) = (plan.pairs(), blocked_cells(&cx.map));
        let stairs_room = stairs_room(cx, &plan);
        let spots = stairs_room.map_or(Vec::new(), |(room, _)| {
            let spots = |shape| {
                if rooms[room].contains(&shape) { stock.start_spots(shape) } else { Vec::new() }
            };
            (0..stock.shapes.len()).map(spots).collect()
        });
        let task = ArrangementTask {
            grid: cx.map.grid,
            bounds: cx.map.workspace().bounds(),
            blocked: blocked.as_ref(),
            shapes: &stock.shapes,
            limits: &stock.limits,
            rooms: &rooms,
            links: &links,
            corridors: (self.corridors.0, self.corridors.1),
            door_uses: &door_uses,
            is_upright,
            corridor_width: self.width.max(door_size(&cx.map) as u32),
            pin: stairs_room.map(|(room, cell)| Pin { room, cell, spots: &spots }),
            wants_steps: cx.map.is_recording(),
        };
        let outcome = arrange(&task, &mut cx.rng);
        let replay = SearchReplay::run(&mut cx.map, &plan, &stock, outcome.steps);
        match outcome.result {
            Ok(arrangement) => build(cx, &plan, &stock, &arrangement),
            Err(error) => {
                replay.erase(&mut cx.map);
                Err(fail(
                    &mut cx.map,
                    &plan,
                    explain(error, &plan, self.corridors, task.bounds.size()),
                ))
            }
        }
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let ladder = library.is_side_view.then(Tile::ladder);
        ladder
            .into_iter()
            .chain(library.tiles_of_prefabs([self.prefab.as_str(), BARRIER_TAG]))
            .collect()
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        (level.cells / 40).min(100_000)
    }
}

/// Marks on the plan where it failed.
fn fail(map: &mut Recorder, plan: &Plan, (reason, highlight): (String, Highlight)) -> Shortfall {
    map.set_plan(Some(Plan { highlight, has_failed: true, ..plan.clone() }));
    Shortfall(reason)
}

/// The room of a plan that must lie under the stairs from the floor above, and their cell. It is the
/// room of the start, or the first if the level is to get its start later.
fn stairs_room(cx: &Cx, plan: &Plan) -> Option<(usize, Cell)> {
    let first = (cx.map.start().is_none() && !plan.rooms.is_empty()).then_some(0);
    plan.room_with(Role::Start).or(first).zip(cx.library.stairs.start)
}

/// The cells that are floor already or may not be changed, if there are any.
fn blocked_cells(map: &Map) -> Option<Layer<bool>> {
    (!map.can_change_all() || map.walkable().flatten().any(|is_floor| is_floor))
        .then(|| Layer::from_fn(map.grid, |cell| map.is_walkable(cell) || !map.can_change(cell)))
}

fn build(
    cx: &mut Cx,
    plan: &Plan,
    stock: &Stock,
    arrangement: &Arrangement,
) -> Result<(), Shortfall> {
    let grid = cx.map.grid;
    let mut doors_of_room = vec![Vec::new(); plan.rooms.len()];
    let mut doors_of_link = Vec::new();
    for (link, join) in plan.links.iter().zip(&arrangement.joins) {
        doors_of_link.push([0, 1].map(|end| {
            let at = arrangement.rooms[link.rooms[end]];
            let site = &stock.shapes[at.shape].sites[join.sites[end]];
            let cells = Vec::from_iter(site.cells.iter().map(|&it| grid.offset(at.origin, it)));
            doors_of_room[link.rooms[end]].push(cells.clone());
            cells
        }));
    }

    // Rooms lay their walls over each other's, so the doors are opened once all are built.
    let (mut rooms, stairs_room) = (Vec::new(), stairs_room(cx, plan));
    for ((room, &at), doors) in plan.rooms.iter().zip(&arrangement.rooms).zip(&doors_of_room) {
        let tags =
            [format!("{}{}", Plan::ROOM_TAG, room.name)].into_iter().chain(room.tags.clone());
        let instance = match stairs_room {
            Some((pinned, _)) if pinned == rooms.len() => stock.first_instance(at),
            _ => stock.instance(at, &mut cx.rng),
        };
        rooms.push(instance.build(cx, doors, tags.collect()));
        let prefab = &stock.blueprint(at.shape).prefab.name;
        cx.map
            .frame(|_| format!("Build `{}` from “{prefab}”, and roll its spawn points", room.name));
    }
    rooms.iter().for_each(|room| room.open_doors(&mut cx.map));
    for (doors, join) in doors_of_link.iter().zip(&arrangement.joins) {
        cx.map.dig_corridor(&doors.concat(), &join.corridor);
        if cx.map.is_side_view() {
            add_ladders(&mut cx.map, &doors.concat(), &join.corridor);
        }
    }
    let all_doors = doors_of_link.iter().flatten().flatten().copied();
    cx.map.milestone(|_| {
        let caption = format!(
            "Open {}, and leave the other door sites sealed",
            counted(plan.links.len(), "link")
        );
        Note::new(caption).mark(Tone::Chosen, all_doors)
    });

    let doorway = |(link, [from, to]): (&PlanLink, &[Vec<Cell>; 2])| {
        let cells = if link.door == LinkDoor::SECRET { from } else { to };
        Doorway::towards(&rooms[link.rooms[1]], cells, &cx.map)
    };
    let doorways = Vec::from_iter(plan.links.iter().zip(&doors_of_link).map(doorway));
    let stairs = stairs_room.filter(|&(room, cell)| rooms[room].is_at(cell, &cx.map));
    let start = stairs.map(|(_, cell)| cell).filter(|&cell| cx.map.put_end(Role::Start, cell));
    let spot = |room: usize, word: &str, map: &Map| {
        start.filter(|_| word == Role::Start.word()).or_else(|| rooms[room].spot_for(word, map))
    };
    let result =
        install(cx, &without_needless_doors(plan, &rooms, &doors_of_link), &doorways, spot);
    cx.map.milestone(|_| "Put in the doors, and what the rooms hold".to_owned());
    rooms.iter().for_each(|room| room.fill(cx));
    cx.map.set_plan(None);
    cx.map.milestone(|_| "Fill the prefabs' spawn points".to_owned());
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
