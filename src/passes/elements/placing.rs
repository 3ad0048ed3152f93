//! Places instances of an element, each whole or not at all, and explains the choice.

use std::collections::BTreeMap;

use super::{
    definition::{Definition, Placement},
    furnish::{Furnisher, Plan},
    matcher::{Match, Matcher},
    pairs,
    site::Site,
};
use crate::{
    analysis::{Reached, Region, RegionId, RoomGraph, Ways},
    level::{Area, Entity, EntityKind, Fitness, Map, MapElement, Note, Recorder, RoleReport, Tone},
    params::words::{counted, spaced},
    passes::{Cx, Stop},
    progress::checkpoint,
};

/// How many matches are furnished and put to the solver for one instance.
const MOST_TRIALS: usize = 48;

/// Places `wanted` instances, and calls them `noun` in a shortfall. `define` may vary each.
pub fn place_all(
    cx: &mut Cx,
    wanted: u32,
    noun: &str,
    define: impl Fn(u32) -> Definition,
) -> Result<(), Stop> {
    for placed in 0..wanted {
        place_one(cx, &define(placed), placed == 0).map_err(|cause| {
            Stop::short(format!("placed {placed} of {}: {cause}", counted(wanted, noun)))
        })?;
    }
    Ok(())
}

/// Why a match was given up, and the slot that is to blame.
type Setback = (usize, String);

/// Returns the cause if it fits nowhere. The report is of the first instance, or of a failed one.
fn place_one(cx: &mut Cx, definition: &Definition, is_first: bool) -> Result<(), String> {
    cx.map.renew_memo();
    let site = Site::of(&cx.map);
    let mut matcher = Matcher::new(definition, &site, &mut cx.rng);
    let mut setbacks: Vec<(Setback, RegionId)> = Vec::new();
    while setbacks.len() < MOST_TRIALS {
        let batch = matcher.next_batch();
        if batch.is_empty() {
            break;
        }
        for rooms in batch {
            checkpoint();
            match try_match(cx, definition, &site, &matcher, &rooms) {
                Err(setback) => setbacks.push((setback.clone(), rooms[setback.0])),
                Ok(plan) => {
                    if is_first {
                        cx.map.explain(|| reports(&site, &matcher, &rooms, true, &setbacks));
                    }
                    show_choice(cx, &site, &matcher, &rooms);
                    commit(&mut cx.map, definition, &site.rooms, &matcher, &rooms, &plan);
                    let name = spaced(&definition.name);
                    cx.map.milestone(|_| format!("Place the {name} in {}", room_list(&rooms)));
                    return Ok(());
                }
            }
        }
    }
    cx.map.explain(|| reports(&site, &matcher, &matcher.deepest, false, &setbacks));
    let mut tally = BTreeMap::new();
    setbacks.iter().for_each(|((slot, cause), _)| {
        *tally.entry((&matcher.slots[*slot].role.name, cause)).or_insert(0) += 1
    });
    let commonest = tally.into_iter().max_by_key(|&(_, count)| count);
    Err(commonest.map_or_else(
        || matcher.failure(),
        |((role, cause), _)| format!("in each room tried as `{role}`, {cause}"),
    ))
}

fn room_list(rooms: &[RegionId]) -> String {
    let numbers: Vec<String> = rooms.iter().map(RegionId::to_string).collect();
    format!("room{} {}", if rooms.len() > 1 { "s" } else { "" }, numbers.join(", "))
}

/// Furnishes a match, and has the solver judge the result on a copy of the level.
fn try_match<'a>(
    cx: &mut Cx,
    definition: &Definition,
    site: &Site,
    matcher: &Matcher<'a>,
    rooms: &Match,
) -> Result<Plan<'a>, Setback> {
    let mut furnisher =
        Furnisher { site, library: cx.library, rng: &mut cx.rng, plan: Plan::default() };
    for (slot, &room) in rooms.iter().enumerate() {
        furnisher.furnish(matcher.slots[slot].role, room).map_err(|cause| (slot, cause))?;
    }
    let mut plan = furnisher.plan;
    link(&mut plan, &site.map);
    let bars_a_way = plan.entities.iter().any(|(entity, _)| entity.is_barrier());
    if !bars_a_way && plan.stamped.is_empty() {
        return Ok(plan);
    }
    let mut trial = Recorder::scratch(&site.map);
    commit(&mut trial, definition, &site.rooms, matcher, rooms, &plan);
    let ways = Ways::of(&trial);
    let (reach, known) = (ways.reach(None, None), site.map.entities().len());
    let is_lost = |(id, entity): (usize, &Entity)| {
        !reach.has(entity.cell) && (id >= known || site.reach.has(entity.cell))
    };
    if trial.entities().iter().enumerate().any(is_lost) {
        return Err((0, "it would put something out of reach".into()));
    }
    let new_keys =
        (known..trial.entities().len()).filter(|&id| trial.entities()[id].kind == EntityKind::Key);
    let mut locking_keys = new_keys.filter(|&key| !trial.entities()[key].links.is_empty());
    if !locking_keys.all(|key| guards_a_prize(&trial, &reach, &ways.reach(Some(key), None))) {
        return Err((0, "the lock would guard nothing".into()));
    }
    Ok(plan)
}

fn guards_a_prize(map: &Map, with_key: &Reached, without: &Reached) -> bool {
    use EntityKind::{Exit, Item, Key};
    let mut prizes =
        map.entities().iter().filter(|entity| matches!(entity.kind, Exit | Key | Item));
    prizes.any(|prize| with_key.has(prize.cell) && !without.has(prize.cell))
}

/// Gives the planned entities their element and their links, and pairs keys with their locks.
fn link(plan: &mut Plan, map: &Map) {
    let first = map.entities().len();
    let is_unused = |&pair: &usize| map.entities().iter().all(|old| old.badge != Some(pair as u32));
    let mut unused = (map.of_kind(EntityKind::Key).count()..).filter(is_unused);
    let entities = &mut plan.entities;
    for source in 0..entities.len() {
        entities[source].0.element = Some(map.elements().len());
        let content = entities[source].1;
        let pair = if entities[source].0.kind == EntityKind::Key { unused.next() } else { None };
        for target in (0..entities.len()).filter(|&target| target != source) {
            let (entity, own) = &mut entities[target];
            if !content.links.iter().any(|link| link == own.name()) {
                continue;
            }
            if own.place == Placement::Entrance {
                entity.opened_by.push(first + source);
            }
            if let Some(pair) = pair.filter(|_| entity.kind == EntityKind::Lock) {
                pairs::dress(entity, pair, "door");
            }
            entities[source].0.links.push(first + target);
        }
        if let Some(pair) = pair {
            pairs::dress(&mut entities[source].0, pair, "key");
        }
    }
}

fn commit(
    map: &mut Recorder,
    definition: &Definition,
    graph: &RoomGraph,
    matcher: &Matcher,
    rooms: &Match,
    plan: &Plan,
) {
    if !plan.stamped.is_empty() || definition.roles.iter().any(|role| !role.tags.is_empty()) {
        settle_regions(map, graph);
    }
    for (slot, &room) in matcher.slots.iter().zip(rooms) {
        let area = map.claim(graph.regions[room].centre);
        slot.role
            .tags
            .iter()
            .zip(area.into_iter().cycle())
            .for_each(|(tag, area)| map.tag_area(area, tag));
    }
    for (&cell, &tile) in &plan.stamped {
        map.set_tile(cell, tile);
    }
    map.reserve(plan.stamped.keys().copied().collect());
    let anchor = |&room: &RegionId| {
        let mut cells = [graph.regions[room].centre].into_iter().chain(graph.cells(room));
        cells.find(|&cell| map.is_walkable(cell))
    };
    let rooms = rooms.iter().filter_map(anchor).collect();
    map.add_element(MapElement { name: definition.name.clone(), rooms });
    plan.entities.iter().for_each(|(entity, _)| _ = map.add_entity(entity.clone()));
}

/// Claims each region as it is, so that a tag reaches one room and a pillar splits no chamber.
fn settle_regions(map: &mut Recorder, graph: &RoomGraph) {
    let claims: Vec<_> = graph.regions.iter().map(|region| map.claim(region.centre)).collect();
    if !claims.contains(&None) && claims[graph.room_ids()].is_sorted_by(|a, b| a < b) {
        return;
    }
    let area =
        |region: &Region| map.add_area(Area { kind: region.kind, tags: region.tags.clone() });
    let areas: Vec<_> = graph.regions.iter().map(area).collect();
    for cell in map.grid.cells() {
        graph.region_at(cell).inspect(|&id| map.set_claim(cell, areas[id]));
    }
}

fn show_choice(cx: &mut Cx, site: &Site, matcher: &Matcher, rooms: &Match) {
    for (slot, &room) in rooms.iter().enumerate() {
        cx.map.frame(|_| {
            let fitting =
                site.rooms.room_ids().filter(|&id| matcher.objection(slot, rooms, id).is_none());
            let (fitting, role) = (Vec::from_iter(fitting), matcher.slots[slot].role);
            let is_barred =
                role.contents.iter().any(|content| content.place == Placement::Entrance);
            let cells = |id: RegionId| match site.entrance(id).filter(|_| is_barred) {
                Some(door) => door.to_vec(),
                None => site.rooms.cells(id).collect(),
            };
            Note::new(format!(
                "{} could be the {}: take room {room}",
                counted(fitting.len(), "room"),
                spaced(&role.name)
            ))
            .mark(Tone::Weighed, fitting.iter().filter(|&&id| id != room).flat_map(|&id| cells(id)))
            .mark(Tone::Chosen, cells(room))
        });
    }
}

/// For each role, how each room stands, given the rooms of the roles before it.
fn reports(
    site: &Site,
    matcher: &Matcher,
    rooms: &Match,
    is_placed: bool,
    setbacks: &[(Setback, RegionId)],
) -> Vec<RoleReport> {
    let name = |slot: usize| &matcher.slots[slot].role.name;
    let report = |slot: usize| {
        let fitness = |room: RegionId| {
            let is_chosen = is_placed
                && (0..rooms.len()).any(|own| rooms[own] == room && name(own) == name(slot));
            let setback = setbacks
                .iter()
                .find(|((own, _), tried)| name(*own) == name(slot) && *tried == room);
            match matcher
                .objection(slot, rooms, room)
                .or(setback.map(|((_, cause), _)| cause.clone()))
            {
                _ if is_chosen => Fitness::Chosen,
                Some(objection) => Fitness::Unfit(objection),
                None => Fitness::Fit,
            }
        };
        let rooms =
            site.rooms.room_ids().map(|room| (site.rooms.regions[room].centre, fitness(room)));
        RoleReport { role: name(slot).clone(), rooms: rooms.collect() }
    };
    (0..matcher.slots.len())
        .filter(|&slot| slot == 0 || name(slot) != name(slot - 1))
        .map(report)
        .collect()
}
