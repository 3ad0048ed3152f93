//! Searches for places for an element's instances, and places each whole or not at all.

use super::{
    commit::commit,
    definition::Definition,
    explain::{self, Setback},
    furnish::{Furnisher, Plan},
    linking::link,
    matcher::{Match, Matcher},
    room_facts::RoomFacts,
    verify::verify,
};
use crate::{
    params::words::counted,
    passes::{Cx, Shortfall},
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
) -> Result<(), Shortfall> {
    for placed in 0..wanted {
        place_one(cx, &define(placed), placed == 0).map_err(|cause| {
            Shortfall::new(format!("placed {placed} of {}: {cause}", counted(wanted, noun)))
        })?;
    }
    Ok(())
}

/// Returns the cause if it fits nowhere. The report is of the first instance, or of a failed one.
fn place_one(cx: &mut Cx, definition: &Definition, is_first: bool) -> Result<(), String> {
    cx.map.renew_memo();
    let facts = RoomFacts::of(&cx.map);
    let mut matcher = Matcher::new(definition, &facts, &mut cx.rng);
    let mut setbacks = Vec::new();
    while setbacks.len() < MOST_TRIALS {
        let batch = matcher.next_batch();
        if batch.is_empty() {
            break;
        }
        for rooms in batch {
            checkpoint();
            match try_match(cx, definition, &facts, &matcher, &rooms) {
                Err(setback) => setbacks.push(setback),
                Ok(plan) => {
                    if is_first {
                        cx.map.explain(|| {
                            explain::reports(&facts, &matcher, &rooms, true, &setbacks)
                        });
                    }
                    explain::show_choice(cx, &facts, &matcher, &rooms);
                    commit(&mut cx.map, definition, &facts.rooms, &matcher, &rooms, &plan);
                    cx.map.milestone(|_| explain::placed(&definition.name, &rooms));
                    return Ok(());
                }
            }
        }
    }
    cx.map.explain(|| explain::reports(&facts, &matcher, &matcher.deepest, false, &setbacks));
    Err(explain::failure(&matcher, &setbacks))
}

/// Furnishes a match, and has the solver judge the result on a copy of the level.
fn try_match<'a>(
    cx: &mut Cx,
    definition: &Definition,
    facts: &RoomFacts,
    matcher: &Matcher<'a>,
    rooms: &Match,
) -> Result<Plan<'a>, Setback> {
    let mut furnisher =
        Furnisher { facts, library: cx.library, rng: &mut cx.rng, plan: Plan::default() };
    for (slot, &room) in rooms.iter().enumerate() {
        furnisher.furnish(matcher.slots[slot].role, room).map_err(|cause| Setback {
            slot,
            room,
            cause,
        })?;
    }
    let mut plan = furnisher.plan;
    link(&mut plan, &facts.map);
    verify(facts, definition, matcher, rooms, &plan).map_err(|cause| Setback {
        slot: 0,
        room: rooms[0],
        cause: cause.into(),
    })?;
    Ok(plan)
}
