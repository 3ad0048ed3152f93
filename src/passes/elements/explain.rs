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

/// Why a match was rejected, with the index of the slot and the room that are to blame.
pub struct RefusedRoom {
    pub slot: usize,
    pub room: RegionId,
    pub cause: String,
    /// Whether other matches are not worth trying.
    pub is_final: bool,
}

/// The caption of the frame in which an element is placed.
pub fn placed(name: &str, rooms: &Match) -> String {
    let plural = if rooms.len() > 1 { "s" } else { "" };
    format!("Place the {} in room{plural} {}", spaced(name), joined(rooms, ", "))
}

/// Says why nothing was placed: the commonest reason for which a room was refused, or else why no
/// rooms matched.
pub fn why_not_placed(matcher: &Matcher, refusals: &[RefusedRoom]) -> String {
    let mut tally = BTreeMap::new();
    for RefusedRoom { slot, cause, .. } in refusals {
        *tally.entry((&matcher.slots[*slot].role.name, cause)).or_insert(0) += 1;
    }
    match tally.into_iter().max_by_key(|&(_, count)| count) {
        Some(((role, cause), _)) => format!("in each room tried as `{role}`, {cause}"),
        None => matcher.why_no_match(),
    }
}

/// Records a frame for each room of a match, which highlights the other rooms that were eligible.
pub fn show_choice(cx: &mut Cx, facts: &RoomFacts, matcher: &Matcher, rooms: &Match) {
    for (slot, &room) in rooms.iter().enumerate() {
        cx.map.frame(|_| {
            let fitting = facts
                .rooms
                .room_ids()
                .filter(|&id| matcher.unfit_reason(slot, rooms, id).is_none());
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

/// A report for each role of whether each room fits it, given the rooms chosen for earlier roles.
pub fn reports(
    facts: &RoomFacts,
    matcher: &Matcher,
    rooms: &Match,
    is_placed: bool,
    refusals: &[RefusedRoom],
) -> Vec<RoleReport> {
    let name = |slot: usize| &matcher.slots[slot].role.name;
    let report = |slot: usize| {
        let fitness = |room: RegionId| {
            let is_chosen = is_placed
                && (0..rooms.len()).any(|other| rooms[other] == room && name(other) == name(slot));
            let refusal = refusals
                .iter()
                .find(|refusal| name(refusal.slot) == name(slot) && refusal.room == room);
            match matcher
                .unfit_reason(slot, rooms, room)
                .or(refusal.map(|refusal| refusal.cause.clone()))
            {
                _ if is_chosen => Fitness::Chosen,
                Some(reason) => Fitness::Unfit(reason),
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
