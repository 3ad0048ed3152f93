//! Tells the designer why an element went where it did, or why it went nowhere.

use std::collections::BTreeMap;

use super::{
    definition::Placement,
    matcher::{Match, Matcher},
    room_facts::RoomFacts,
};
use crate::{
    level::{Fitness, Note, RegionId, RoleReport, Tone},
    params::words::{counted, joined, spaced},
    passes::Cx,
};

/// Why a match was given up, and the slot and the room that are to blame.
pub struct Setback {
    pub slot: usize,
    pub room: RegionId,
    pub cause: String,
}

/// The caption of the frame in which an element is placed.
pub fn placed(name: &str, rooms: &Match) -> String {
    let plural = if rooms.len() > 1 { "s" } else { "" };
    format!("Place the {} in room{plural} {}", spaced(name), joined(rooms, ", "))
}

/// Why nothing was placed: the commonest setback, or else why no rooms matched.
pub fn failure(matcher: &Matcher, setbacks: &[Setback]) -> String {
    let mut tally = BTreeMap::new();
    for Setback { slot, cause, .. } in setbacks {
        *tally.entry((&matcher.slots[*slot].role.name, cause)).or_insert(0) += 1;
    }
    match tally.into_iter().max_by_key(|&(_, count)| count) {
        Some(((role, cause), _)) => format!("in each room tried as `{role}`, {cause}"),
        None => matcher.failure(),
    }
}

/// Records a frame for each room of a match, which lights the rooms that would have done too.
pub fn show_choice(cx: &mut Cx, facts: &RoomFacts, matcher: &Matcher, rooms: &Match) {
    for (slot, &room) in rooms.iter().enumerate() {
        cx.map.frame(|_| {
            let fitting =
                facts.rooms.room_ids().filter(|&id| matcher.objection(slot, rooms, id).is_none());
            let (fitting, role) = (Vec::from_iter(fitting), matcher.slots[slot].role);
            let is_barred =
                role.contents.iter().any(|content| content.place == Placement::Entrance);
            let cells = |id: RegionId| match facts.entrance(id).filter(|_| is_barred) {
                Some(door) => door.to_vec(),
                None => facts.rooms.cells(id).collect(),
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
pub fn reports(
    facts: &RoomFacts,
    matcher: &Matcher,
    rooms: &Match,
    is_placed: bool,
    setbacks: &[Setback],
) -> Vec<RoleReport> {
    let name = |slot: usize| &matcher.slots[slot].role.name;
    let report = |slot: usize| {
        let fitness = |room: RegionId| {
            let is_chosen = is_placed
                && (0..rooms.len()).any(|other| rooms[other] == room && name(other) == name(slot));
            let setback = setbacks
                .iter()
                .find(|setback| name(setback.slot) == name(slot) && setback.room == room);
            match matcher
                .objection(slot, rooms, room)
                .or(setback.map(|setback| setback.cause.clone()))
            {
                _ if is_chosen => Fitness::Chosen,
                Some(objection) => Fitness::Unfit(objection),
                None => Fitness::Fit,
            }
        };
        let rooms =
            facts.rooms.room_ids().map(|room| (facts.rooms.regions[room].centre, fitness(room)));
        RoleReport { role: name(slot).clone(), rooms: rooms.collect() }
    };
    (0..matcher.slots.len())
        .filter(|&slot| slot == 0 || name(slot) != name(slot - 1))
        .map(report)
        .collect()
}
