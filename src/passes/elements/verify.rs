//! Tries a plan on a copy of the level, to see that it spoils nothing.

use super::{
    commit::commit,
    definition::Definition,
    furnish::PlannedElement,
    matcher::{Match, Matcher},
    room_facts::RoomFacts,
};
use crate::{
    level::{Entity, EntityId, Recorder, Role, Tie},
    progression::{Reach, Safety},
};

/// Why a plan is not placed.
#[derive(Clone, Copy, PartialEq)]
pub enum ElementFault {
    PutsOutOfReach,
    GuardsNothing,
    OpensAWayRound,
    CouldStrand,
    /// The search met its bound, and would most likely do so for any other plan.
    Unknown,
}

impl ElementFault {
    pub fn describe(self) -> &'static str {
        match self {
            Self::PutsOutOfReach => "it would put something out of reach",
            Self::GuardsNothing => "the lock would guard nothing",
            Self::OpensAWayRound => "it would open a way round a lock",
            Self::CouldStrand => "it could leave a player stuck",
            Self::Unknown => "the search for a proof met its bound",
        }
    }
}

pub fn verify(
    facts: &RoomFacts,
    definition: &Definition,
    matcher: &Matcher,
    rooms: &Match,
    plan: &PlannedElement,
    keeps_never_stuck: bool,
) -> Result<(), ElementFault> {
    if !changes_play(facts, plan) {
        let is_missed = |it: &Entity| it.must_be_reached() && !facts.reach().has(it.cell);
        return if plan.entities.iter().any(is_missed) {
            Err(ElementFault::PutsOutOfReach)
        } else {
            Ok(())
        };
    }
    let mut trial = Recorder::scratch(&facts.map);
    commit(&mut trial, definition, facts, matcher, rooms, plan);
    let (before, after) = (facts.reach_as_it_is(), Reach::of(&trial));
    let first_new = facts.map.entities().next_key();
    let is_lost = |(id, entity): (EntityId, &Entity)| {
        let has = if entity.must_be_reached() { Reach::has } else { Reach::has_ignoring_exit };
        !entity.is_solid()
            && !has(&after, entity.cell)
            && (id >= first_new || has(before, entity.cell))
    };
    if !after.is_complete() {
        Err(ElementFault::Unknown)
    } else if trial.entities().iter_enumerated().any(is_lost) {
        Err(ElementFault::PutsOutOfReach)
    } else if !guards_prizes(plan, &after) {
        Err(ElementFault::GuardsNothing)
    } else if !plan.dug.is_empty()
        && before.model.rules.openers().any(|(_, opener)| after.has_way_round(before, opener))
    {
        Err(ElementFault::OpensAWayRound)
    } else if keeps_never_stuck {
        adds_no_trap(facts, &after)
    } else {
        Ok(())
    }
}

fn changes_play(facts: &RoomFacts, plan: &PlannedElement) -> bool {
    let matters = |entity: &Entity| {
        matches!(entity.role.tie(), Tie::Pool | Tie::Channel)
            || entity.is_barrier()
            || entity.is_fixed_solid()
            || facts.map.tiles.is_needed(entity)
    };
    facts.loose_end.is_some() || !plan.stamped.is_empty() || plan.entities.iter().any(matters)
}

/// Whether each new lock, block, secret door and obstacle has a prize behind it. Gates, and locks
/// that a designer drew, need none.
fn guards_prizes(plan: &PlannedElement, after: &Reach) -> bool {
    let rules = &after.model.rules;
    let of_entities = plan.planned().filter_map(|(entity, content)| match entity.role {
        Role::Key | Role::BossKey if !entity.links.is_empty() && !content.is_missing_key() => {
            Some(rules.facts_from(entity.cell).last())
        }
        role if role.bars_unlinked() && !role.is_directed() => {
            Some(rules.facts_barring(entity.cell).last())
        }
        _ => None,
    });
    let obstacles = plan.stamped.keys().filter(|&&cell| rules.map().tile(cell).needs.is_some());
    let mut facts =
        Vec::from_iter(of_entities.chain(obstacles.map(|&cell| rules.facts_barring(cell).next())));
    facts.dedup();
    facts.into_iter().all(|fact| !after.prizes_behind(fact.as_slice()).is_empty())
}

/// Fails if a player could be stuck on a cell where none could before. A level that had traps keeps
/// them, and one that cannot be finished yet is judged once it can.
fn adds_no_trap(facts: &RoomFacts, after: &Reach) -> Result<(), ElementFault> {
    let safety = Safety::of(after);
    let Some(traps) = safety.traps() else {
        return safety.never_stuck().map(drop).ok_or(ElementFault::Unknown);
    };
    let mut cells = facts.map.grid.cells();
    match facts.safety().traps() {
        Some(old) if cells.all(|cell| !traps.has(cell) || old.has(cell)) => Ok(()),
        _ => Err(ElementFault::CouldStrand),
    }
}
