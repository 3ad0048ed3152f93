//! The pass that turns a plan into tiles.

use super::{
    building::build,
    candidates::{BARRIER_TAG, Candidates, Generated},
    demands::Demands,
    layout_error::explain,
    replay::SearchReplay,
    settling::{KnownRooms, LONGEST_FOLLOWING},
};
use crate::{
    arrangement::{ArrangementTask, Pin, arrange},
    grid::{Cell, Layer},
    level::{Highlight, Map, Plan, Recorder, Role, Tile},
    params::{Names, Span, params},
    passes::{Cx, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall, prefabs::door_size},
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

    fn decides_end(&self, end: Role) -> bool {
        end == Role::Exit
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let plan = cx.map.plan().ok_or_else(|| Shortfall::new("there is no plan to lay out"))?;
        let plan = Plan { highlight: Highlight::default(), ..plan.clone() };
        let at_room =
            |room: Option<usize>| Highlight { rooms: Vec::from_iter(room), links: Vec::new() };
        let known = KnownRooms::of(&plan, cx.library.keeping)
            .map_err(|(reason, room)| fail(&mut cx.map, &plan, (reason, at_room(room))))?;
        let Demands { rooms: demands, mut door_uses } = Demands::of(&plan, cx.library, &cx.map);
        let generated = Generated::new(self.room_size, &demands, &cx.map, &mut cx.rng);
        let mut candidates = Candidates::new(cx.library, &generated, &self.prefab, &cx.map);
        let mut rooms = vec![Vec::new(); plan.rooms.len()];
        for (index, room) in plan.rooms.iter().enumerate().filter(|it| known.kept[it.0].is_none()) {
            let chosen = known.arranged[index].filter(|it| it.chosen).map(|it| &it.prefab);
            let shapes = candidates.of(chosen.unwrap_or(&room.prefab), &demands[index], &cx.map);
            rooms[index] = shapes.map_err(|Shortfall(cause)| {
                let reason = format!("`{}` has no prefab: {cause}", room.name);
                fail(&mut cx.map, &plan, (reason, at_room(Some(index))))
            })?;
        }
        let (mut stock, is_upright) = (candidates.stock, cx.map.is_side_view());
        let settled = (!known.is_empty())
            .then(|| known.settle(&plan, &cx.map, &mut stock, &mut rooms, &mut door_uses));
        let blocked = match &settled {
            Some(settled) => Some(known.blocked(&plan, &cx.map, &settled.built)),
            None => blocked_cells(&cx.map),
        };
        let links = plan.pairs();
        let stairs_room = stairs_room(cx, &plan).filter(|_| settled.is_none());
        let spots = stairs_room.map_or(Vec::new(), |(room, _)| {
            let mut spots = vec![Vec::new(); stock.shapes.len()];
            rooms[room].iter().for_each(|&shape| spots[shape] = stock.start_spots(shape));
            spots
        });
        let longest = self.corridors.1.max(if known.has_moved() { LONGEST_FOLLOWING } else { 0 });
        let task = ArrangementTask {
            grid: cx.map.grid,
            bounds: cx.map.workspace().with_kept().bounds(),
            blocked: blocked.as_ref(),
            shapes: &stock.shapes,
            limits: &stock.limits,
            rooms: &rooms,
            links: &links,
            corridors: (self.corridors.0, longest),
            door_uses: &door_uses,
            is_upright,
            corridor_width: self.width.max(door_size(&cx.map) as u32),
            pin: stairs_room.map(|(room, cell)| Pin { room, cell, spots: &spots }),
            settled: settled.as_ref(),
            wants_steps: cx.map.is_recording(),
        };
        let outcome = arrange(&task, &mut cx.rng);
        let replay = SearchReplay::run(&mut cx.map, &plan, &stock, outcome.steps);
        match outcome.result {
            Ok(arrangement) => build(cx, &plan, &stock, &arrangement, &known),
            Err(error) => {
                replay.erase(&mut cx.map);
                let plan = Plan { is_hopeless: is_hopeless(&plan, &task), ..plan.clone() };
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

/// Whether the floors alone of the fewest rooms would nearly fill the level. With their walls, they cannot fit.
fn is_hopeless(plan: &Plan, task: &ArrangementTask) -> bool {
    let least_floor =
        |shapes: &Vec<usize>| shapes.iter().map(|&it| task.shapes[it].inside.len()).min();
    let mut floors = Vec::from_iter(task.rooms.iter().filter_map(least_floor));
    floors.sort_unstable();
    let (width, height) = task.bounds.size();
    10 * floors.iter().take(plan.fewest_rooms).sum::<usize>() > 9 * (width * height) as usize
}

/// Marks on the plan where it failed.
pub(super) fn fail(
    map: &mut Recorder,
    plan: &Plan,
    (reason, highlight): (String, Highlight),
) -> Shortfall {
    map.set_plan(Some(Plan { highlight, has_failed: true, ..plan.clone() }));
    Shortfall(reason)
}

/// The room of a plan that must lie under the stairs from the floor above, and their cell. It is the
/// room of the start, or the first if the level is to get its start later.
pub(super) fn stairs_room(cx: &Cx, plan: &Plan) -> Option<(usize, Cell)> {
    let first = (cx.map.start().is_none() && !plan.rooms.is_empty()).then_some(0);
    plan.room_with(Role::Start).or(first).zip(cx.library.stairs.start)
}

/// The cells that are floor already or may not be changed, if there are any.
fn blocked_cells(map: &Map) -> Option<Layer<bool>> {
    (!map.can_change_all() || map.walkable().flatten().any(|is_floor| is_floor))
        .then(|| Layer::from_fn(map.grid, |cell| map.is_walkable(cell) || !map.can_change(cell)))
}
