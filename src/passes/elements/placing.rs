//! Finds rooms for an element's instances, and places each instance whole or not at all.

use super::{
    commit::commit,
    definition::Definition,
    explain::{self, RefusedRoom},
    furnish::{Furnisher, PlannedElement},
    linking::link,
    matcher::{Match, Matcher},
    room_facts::RoomFacts,
    verify::{ElementFault, verify},
};
use crate::{
    analysis::LooseEnd,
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
    let loose_end = match definition.contents().any(|it| it.is_missing_key()) {
        true => Some(*LooseEnd::all(&cx.map).first().ok_or("no barrier lacks its key")?),
        false => None,
    };
    let facts = RoomFacts::of(&cx.map, loose_end);
    if !facts.reach().is_complete() {
        return Err(ElementFault::Unknown.describe().into());
    }
    let mut matcher = Matcher::new(definition, &facts, &mut cx.rng);
    let mut refusals = Vec::new();
    while refusals.len() < MOST_TRIALS {
        let batch = matcher.next_batch();
        if batch.is_empty() || crate::work::is_spent() {
            break;
        }
        for rooms in batch.into_iter().take_while(|_| !crate::work::is_spent()) {
            checkpoint();
            match try_match(cx, definition, &facts, &matcher, &rooms) {
                Err(RefusedRoom { is_final: true, cause, .. }) => return Err(cause),
                Err(refusal) => refusals.push(refusal),
                Ok(plan) => {
                    if is_first {
                        cx.map.explain(|| {
                            explain::reports(&facts, &matcher, &rooms, true, &refusals)
                        });
                    }
                    explain::show_choice(cx, &facts, &matcher, &rooms);
                    commit(&mut cx.map, definition, &facts, &matcher, &rooms, &plan);
                    cx.map.milestone(|_| explain::placed(&definition.name, &rooms));
                    return Ok(());
                }
            }
        }
    }
    cx.map.explain(|| explain::reports(&facts, &matcher, &matcher.deepest, false, &refusals));
    Err(explain::why_not_placed(&matcher, &refusals))
}

/// Plans the contents of a match's rooms, and verifies the plan on a copy of the level.
fn try_match<'a>(
    cx: &mut Cx,
    definition: &Definition,
    facts: &RoomFacts,
    matcher: &Matcher<'a>,
    rooms: &Match,
) -> Result<PlannedElement<'a>, RefusedRoom> {
    let mut furnisher =
        Furnisher { facts, library: cx.library, rng: &mut cx.rng, plan: PlannedElement::default() };
    for (slot, &room) in rooms.iter().enumerate() {
        let role = matcher.slots[slot].role;
        let back =
            matcher.slots.iter().position(|other| Some(&*other.role.name) == role.way_back());
        let passage = back.and_then(|other| facts.passage(room, rooms[other]));
        let refusal = |cause| RefusedRoom { slot, room, cause, is_final: false };
        furnisher.furnish(role, room, passage).map_err(refusal)?;
    }
    let mut plan = furnisher.plan;
    link(&mut plan, &facts.map);
    let refusal = |fault: ElementFault| RefusedRoom {
        slot: 0,
        room: rooms[0],
        cause: fault.describe().into(),
        is_final: fault == ElementFault::Unknown,
    };
    verify(facts, definition, matcher, rooms, &plan, cx.library.keeps_never_stuck)
        .map_err(refusal)?;
    Ok(plan)
}
