//! Finds rooms for an element's instances, and places each instance whole or not at all.

use super::{
    commit::commit,
    definition::Definition,
    explain::{self, Rejection},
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

/// The search for one instance takes no new batch once this many matches have been rejected.
const MOST_TRIALS: usize = 48;

/// Places `wanted` instances. `define` returns the definition for each instance's index, and `noun`
/// names them in a shortfall.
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

/// Places one instance, or returns why it fits nowhere. A report on the rooms is recorded only for
/// the first instance and for one that fails.
fn place_one(cx: &mut Cx, definition: &Definition, is_first: bool) -> Result<(), String> {
    cx.map.renew_memo();
    let facts = RoomFacts::of(&cx.map);
    let mut matcher = Matcher::new(definition, &facts, &mut cx.rng);
    let mut rejections = Vec::new();
    while rejections.len() < MOST_TRIALS {
        let batch = matcher.next_batch();
        if batch.is_empty() {
            break;
        }
        for rooms in batch {
            checkpoint();
            match try_match(cx, definition, &facts, &matcher, &rooms) {
                Err(rejection) => rejections.push(rejection),
                Ok(plan) => {
                    if is_first {
                        cx.map.explain(|| {
                            explain::reports(&facts, &matcher, &rooms, true, &rejections)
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
    cx.map.explain(|| explain::reports(&facts, &matcher, &matcher.deepest, false, &rejections));
    Err(explain::failure(&matcher, &rejections))
}

/// Plans the contents of a match's rooms, and verifies the plan on a copy of the level.
fn try_match<'a>(
    cx: &mut Cx,
    definition: &Definition,
    facts: &RoomFacts,
    matcher: &Matcher<'a>,
    rooms: &Match,
) -> Result<Plan<'a>, Rejection> {
    let mut furnisher =
        Furnisher { facts, library: cx.library, rng: &mut cx.rng, plan: Plan::default() };
    for (slot, &room) in rooms.iter().enumerate() {
        furnisher.furnish(matcher.slots[slot].role, room).map_err(|cause| Rejection {
            slot,
            room,
            cause,
        })?;
    }
    let mut plan = furnisher.plan;
    link(&mut plan, &facts.map);
    verify(facts, definition, matcher, rooms, &plan).map_err(|cause| Rejection {
        slot: 0,
        room: rooms[0],
        cause: cause.into(),
    })?;
    Ok(plan)
}
