//! Proves a plan before it has any tiles.
//!
//! The plan is drawn as a schematic map, in which each room and each link is a small piece of floor
//! of its own, and the model of progression is told which pieces adjoin. So a plan is judged by the
//! same rules as a level.

use std::sync::Arc;

use super::contents::{Doorway, install};
use crate::{
    grid::{Cell, Grid, Layer},
    level::{
        Highlight, LinkDoor, Map, Moves, Plan, PlanRoom, Recorder, Role, RoleName, Tile, TileId,
        TileSet,
    },
    params::{
        Choice,
        words::{listed, title},
    },
    passes::{Cx, Library},
    progression::{Model, Omissions, Reach, Safety, Verdict, unknown_because},
    random::Stream,
};

/// The rows of the schematic that a room or a link takes up. A room has a row to walk along, one for
/// what it holds, which a player may then pass by, and a wall.
const ROWS: i32 = 3;
/// The most names that a verdict lists. More would hide the rest of the sentence.
const MOST_NAMED: usize = 4;

pub struct PlanVerdict {
    pub verdict: Verdict,
    /// A sentence on what is wrong, without its full stop.
    pub fault: Option<String>,
    /// The rooms and links that the fault is about.
    pub place: Highlight,
    pub(super) reach: Reach,
}

fn hub(room: usize) -> Cell {
    Cell::new(0, room as i32 * ROWS)
}

/// A cell of a link: 0 is on the side that it leads from, 1 its door and 2 the far side.
fn link_cell(plan: &Plan, link: usize, x: i32) -> Cell {
    hub(plan.rooms.len() + link).shifted(x, 0)
}

impl PlanVerdict {
    /// Judges a plan, with the tiles of `level`.
    pub fn of(plan: &Plan, library: Library, level: &Map) -> Self {
        let reach = schematic(plan, library, level);
        let safety = Safety::of(&reach);
        let rooms_where = |is_lit: &dyn Fn(Cell) -> bool| {
            Vec::from_iter((0..plan.rooms.len()).filter(|&room| is_lit(hub(room))))
        };
        let unreached = rooms_where(&|cell| !reach.has(cell));
        let is_solvable = reach.fault().is_none() && unreached.is_empty();
        let solvable = (is_solvable || reach.is_complete()).then_some(is_solvable);
        let verdict = Verdict { solvable, never_stuck: safety.never_stuck() };

        let missing =
            [Role::Start, Role::Exit].into_iter().find(|&end| plan.room_with(end).is_none());
        let lit = |rooms| Highlight { rooms, links: Vec::new() };
        let (fault, place) = if let Some(end) = missing {
            (Some(format!("no room holds the {}", end.word())), Highlight::default())
        } else if let Some((link, opener)) = door_without_opener(plan, library) {
            let message = format!("no room holds the `{opener}` for {}", plan.describe_link(link));
            (Some(message), Highlight { rooms: Vec::new(), links: vec![link] })
        } else if solvable.is_none() || verdict.never_stuck.is_none() {
            (Some(unknown_because("a player can get stuck")), Highlight::default())
        } else if !unreached.is_empty() {
            let cause = missing_opener(plan, library, &reach).map(|it| format!(": {it}"));
            let message = format!(
                "{} cannot be reached{}",
                named(plan, &unreached),
                cause.unwrap_or_default()
            );
            (Some(message), lit(unreached))
        } else if let Some(link) = door_never_opened(plan, &reach) {
            let door = title(plan.links[link].door.variant().name).to_lowercase();
            let message = format!("the {door} of {} can never be opened", plan.describe_link(link));
            (Some(message), Highlight { rooms: Vec::new(), links: vec![link] })
        } else if verdict.never_stuck == Some(false) {
            let stuck = rooms_where(&|cell| safety.traps().is_some_and(|traps| traps.has(cell)));
            (Some(format!("a player can get stuck in {}", named(plan, &stuck))), lit(stuck))
        } else {
            (None, Highlight::default())
        };
        Self { verdict, fault, place, reach }
    }

    /// How many of the plan's locks, gates, blocks and obstacles keep a player from no exit, key or
    /// item. That takes a search for each.
    pub fn idle_doors(&self, plan: &Plan) -> usize {
        if self.verdict.solvable == Some(true) { idle_doors(plan, &self.reach) } else { 0 }
    }

    /// Whether every room can be reached, and nobody gets stuck.
    pub fn is_sound(&self) -> bool {
        self.verdict == Verdict { solvable: Some(true), never_stuck: Some(true) }
    }
}

/// For each room of a plan, whether a player can get to it.
pub(super) fn reached_rooms(plan: &Plan, library: Library, level: &Map) -> Vec<bool> {
    let reach = schematic(plan, library, level);
    (0..plan.rooms.len()).map(|room| reach.has_ignoring_exit(hub(room))).collect()
}

/// The name of the tile that stands in the schematic for a room that takes an item's ability to cross.
/// No project's tile can have it.
fn barrier_name(item: &str) -> String {
    format!("needs {item}")
}

fn schematic_tiles(plan: &Plan, level: &Map) -> Arc<TileSet> {
    let barred = plan.links.iter().filter(|link| link.door == LinkDoor::Ability);
    let barriers = Vec::from_iter(barred.map(|link| Tile {
        name: barrier_name(&link.needs),
        needs: Some(link.needs.clone()),
        ..Tile::default()
    }));
    if barriers.is_empty() { level.tiles.clone() } else { level.tiles.with_needed(barriers).into() }
}

fn schematic(plan: &Plan, library: Library, level: &Map) -> Reach {
    let widest = plan.rooms.iter().map(|room| room.holds.len()).max().unwrap_or(0).max(3);
    let grid = Grid::square((widest as i32, hub(plan.rooms.len() + plan.links.len()).y));
    let is_floor = |Cell { x, y }| match plan.rooms.get((y / ROWS) as usize) {
        Some(room) => y % ROWS < 2 && x < room.holds.len().max(1) as i32,
        None => y % ROWS == 0 && x < 3,
    };
    let mut map = Recorder::scratch(&Map::new(grid, Moves::Four, schematic_tiles(plan, level)));
    map.set_cells(Layer::from_fn(
        grid,
        |cell| if is_floor(cell) { TileId::FLOOR } else { TileId::WALL },
    ));

    for (index, link) in plan.links.iter().enumerate() {
        if link.door == LinkDoor::Ability
            && let Some(tile) = map.tiles.with_name(&barrier_name(&link.needs))
        {
            map.set_tile(link_cell(plan, index, 1), tile);
        }
    }

    let doorway = |link| Doorway {
        is_outdoors: false,
        cells: vec![link_cell(plan, link, 1)],
        approaches: vec![link_cell(plan, link, 0)],
    };
    let doorways = Vec::from_iter((0..plan.links.len()).map(doorway));
    let spot = |room, _: &str, map: &Map| {
        (0..grid.width).map(|x| hub(room).shifted(x, 1)).find(|&it| map.is_free(it))
    };
    let mut cx =
        Cx { map, rng: Stream::new(0), library: Library { has_one_cell_things: true, ..library } };
    // Everything held has a cell, so only a draw from an empty list can fail, and that blocks no
    // way.
    _ = install(&mut cx, plan, &doorways, &[], spot);

    let joins = plan.links.iter().enumerate().flat_map(|(index, link)| {
        [
            [hub(link.rooms[0]), link_cell(plan, index, 0)],
            [hub(link.rooms[1]), link_cell(plan, index, 2)],
        ]
    });
    Reach::in_model(&Model::with_joins(&cx.map, &Vec::from_iter(joins)), Omissions::default())
}

/// The first link whose key, lever, switch or item no room holds, with the name of that.
fn door_without_opener(plan: &Plan, library: Library) -> Option<(usize, String)> {
    let is_held = |opener: RoleName| {
        plan.rooms
            .iter()
            .flat_map(|room| room.roles().chain(room.guarded()))
            .any(|held| held.is_like(opener))
    };
    let is_item_held = |name: &str| {
        let held = plan.rooms.iter().flat_map(|room| &room.holds);
        held.filter_map(|text| library.granting_item(text)).any(|item| item.name == name)
    };
    plan.links.iter().enumerate().find_map(|(index, link)| match link.door.opener(&link.needs) {
        Some(opener) if !is_held(opener) => Some((index, opener.to_string())),
        None if link.door == LinkDoor::Ability && !is_item_held(&link.needs) => {
            Some((index, link.needs.clone()))
        }
        _ => None,
    })
}

/// Says what the first door that a player gets to and cannot pass needs, and where that is.
fn missing_opener(plan: &Plan, library: Library, reach: &Reach) -> Option<String> {
    let map = reach.model.rules.map();
    plan.links.iter().enumerate().find_map(|(index, link)| {
        let [is_near, is_far] = link.rooms.map(|room| reach.has(hub(room)));
        let item = match link.door {
            LinkDoor::Ability => Some(link.needs.as_str()),
            _ => map.tile(link_cell(plan, index, 1)).needs(),
        };
        let opener = link.door.opener(&link.needs);
        let name = opener
            .map(|it| it.to_string())
            .or(item.map(String::from))
            .filter(|_| is_near != is_far)?;
        let holds = |text: &String| match opener {
            Some(opener) => RoleName::parse(text).is_some_and(|held| held.is_like(opener)),
            None => library.example(text).is_some_and(|held| held.name == name),
        };
        let is_holder = |room: &PlanRoom| {
            room.holds.iter().any(holds) || opener.is_some() && room.guarded() == opener
        };
        let holders = (0..plan.rooms.len()).filter(|&room| is_holder(&plan.rooms[room]));
        let place = match Vec::from_iter(holders)[..] {
            [] => "no room holds".into(),
            [room] if !reach.has(hub(room)) => format!("is in {}", named(plan, &[room])),
            _ => return None,
        };
        Some(format!("{} needs the `{name}`, which {place}", plan.describe_link(index)))
    })
}

fn door_never_opened(plan: &Plan, reach: &Reach) -> Option<usize> {
    let map = reach.model.rules.map();
    let is_missed =
        |cell| map.entity_on(cell).is_some_and(|it| it.must_be_reached()) && !reach.has(cell);
    (0..plan.links.len()).find(|&link| is_missed(link_cell(plan, link, 1)))
}

fn idle_doors(plan: &Plan, reach: &Reach) -> usize {
    let is_idle = |&link: &usize| {
        let mut facts = Vec::from_iter(reach.model.rules.facts_barring(link_cell(plan, link, 1)));
        facts.sort_unstable();
        plan.links[link].door.is_guard() && reach.prizes_behind(&facts).is_empty()
    };
    (0..plan.links.len()).filter(is_idle).count()
}

pub(super) fn named(plan: &Plan, rooms: &[usize]) -> String {
    let names = rooms.iter().take(MOST_NAMED).map(|&room| format!("`{}`", plan.rooms[room].name));
    let more = rooms.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
    listed(names.chain(more.map(|more| format!("{more} more"))))
}
