//! Finds rooms for an element's roles, by a bounded backtracking search.

use std::collections::BTreeMap;

use super::{
    constraint::Constraint,
    definition::{Definition, RoomRole},
    room_facts::RoomFacts,
};
use crate::{level::RegionId, params::words::counted, progress::checkpoint, random::Stream};

/// The limits on the search for one instance: candidate rooms tested, and whole-level searches.
const MOST_STEPS: usize = 200_000;
const MOST_SEARCHES: u32 = 200;
/// Matches are ranked in batches. A batch has this many rooms for the first slot, with a few
/// matches for each.
const FIRST_ROOMS_PER_BATCH: usize = 8;
const MATCHES_PER_FIRST_ROOM: usize = 3;

/// The room chosen for each slot. A partial match covers only the first few slots.
pub type Match = Vec<RegionId>;

/// One room to be found for a role. A role that takes several rooms has a slot for each.
pub struct RoleSlot<'a> {
    pub role: &'a RoomRole,
    /// The rooms that meet the role's single-room constraints, each with a random tie-breaker.
    candidates: Vec<(RegionId, f32)>,
}

pub struct Matcher<'a> {
    facts: &'a RoomFacts,
    pub slots: Vec<RoleSlot<'a>>,
    /// The rooms that are still to be tried for the first slot, best last.
    first_rooms: Vec<(f32, RegionId)>,
    steps: usize,
    /// The longest partial match so far.
    pub deepest: Match,
    /// How many rooms each constraint between roles has ruled out, keyed by the slot's index and
    /// the constraint's index in `must`.
    ruled_out: BTreeMap<(usize, usize), usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(definition: &'a Definition, facts: &'a RoomFacts, rng: &mut Stream) -> Self {
        let mut slots = Vec::new();
        for role in &definition.roles {
            let fits = |&room: &RegionId| {
                checkpoint();
                facts.is_reached[room]
                    && unmet_single_room_constraints(role, facts, room).next().is_none()
            };
            let rooms: Vec<RegionId> = facts.rooms.room_ids().filter(fits).collect();
            for _ in 0..rng.count(role.rooms) {
                slots.push(RoleSlot {
                    role,
                    candidates: rooms.iter().map(|&room| (room, rng.unit())).collect(),
                });
            }
        }
        let (first_rooms, deepest, ruled_out) = Default::default();
        let mut matcher = Self { facts, slots, first_rooms, steps: 0, deepest, ruled_out };
        if matcher.slots.iter().all(|slot| !slot.candidates.is_empty()) {
            matcher.first_rooms = matcher.ranked(&[]);
        }
        matcher
    }

    /// The next few matches, best first. The list is empty when there are no more, or the search
    /// has reached its limit.
    pub fn next_batch(&mut self) -> Vec<Match> {
        let (mut found, mut matched_first_rooms) = (Vec::new(), 0);
        while matched_first_rooms < FIRST_ROOMS_PER_BATCH
            && let Some((score, room)) = self.first_rooms.pop()
        {
            let known = found.len();
            self.extend(&mut vec![room], score, known + MATCHES_PER_FIRST_ROOM, &mut found);
            matched_first_rooms += usize::from(found.len() > known);
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, rooms)| rooms).collect()
    }

    fn is_exhausted(&self) -> bool {
        self.steps > MOST_STEPS
            || self.facts.searches.get() > MOST_SEARCHES
            || crate::work::is_spent()
    }

    fn extend(
        &mut self,
        rooms: &mut Match,
        score: f32,
        enough: usize,
        found: &mut Vec<(f32, Match)>,
    ) {
        if rooms.len() > self.deepest.len() {
            self.deepest.clone_from(rooms);
        }
        if rooms.len() == self.slots.len() {
            return found.push((score, rooms.clone()));
        }
        if self.is_exhausted() {
            return;
        }
        for (gain, room) in self.ranked(rooms).into_iter().rev() {
            if found.len() < enough {
                rooms.push(room);
                self.extend(rooms, score + gain, enough, found);
                rooms.pop();
            }
        }
    }

    /// The rooms that can fill the next slot, each with its score, best last.
    fn ranked(&mut self, earlier: &[RegionId]) -> Vec<(f32, RegionId)> {
        let (slot, mut ranked) = (earlier.len(), Vec::new());
        for &(room, tie_breaker) in
            self.slots[slot].candidates.iter().filter(|(room, _)| !earlier.contains(room))
        {
            checkpoint();
            if slot > 0 && self.is_exhausted() {
                break;
            }
            self.steps += usize::from(slot > 0);
            let broken =
                self.relations(earlier, room, |role| &role.must).find(|(.., holds)| !holds);
            if let Some((owner, index, _)) = broken {
                *self.ruled_out.entry((owner, index)).or_default() += 1;
                continue;
            }
            let preferences = self.slots[slot].role.prefer.iter().enumerate();
            let alone = preferences.filter(|(_, preference)| preference.other().is_none());
            let alone = alone
                .map(|(index, preference)| (slot, index, preference.holds(self.facts, room, room)));
            let met = alone
                .chain(self.relations(earlier, room, |role| &role.prefer))
                .filter(|&(.., holds)| holds);
            let score: usize =
                met.map(|(owner, index, _)| self.slots[owner].role.prefer.len() - index).sum();
            ranked.push((score as f32 + tie_breaker, room));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
    }

    /// Tests each constraint, in either direction, between `room` in the next slot and the earlier
    /// rooms. Yields the slot that states it, its index in `list`, and whether it holds.
    fn relations(
        &self,
        earlier: &[RegionId],
        room: RegionId,
        list: fn(&RoomRole) -> &Vec<Constraint>,
    ) -> impl Iterator<Item = (usize, usize, bool)> {
        let new = (earlier.len(), room);
        let pairs =
            earlier.iter().copied().enumerate().flat_map(move |old| [(new, old), (old, new)]);
        pairs.flat_map(move |((owner, owner_room), (other, other_room))| {
            let name = self.slots[other].role.name.as_str();
            let stated = list(self.slots[owner].role).iter().enumerate();
            let stated = stated.filter(move |(_, constraint)| constraint.other() == Some(name));
            stated.map(move |(index, constraint)| {
                (owner, index, constraint.holds(self.facts, owner_room, other_room))
            })
        })
    }

    /// The reason that a room cannot fill a slot, if any. Constraints between roles are tested only
    /// if `known` has a room for every earlier slot.
    pub fn unfit_reason(&self, slot: usize, known: &[RegionId], room: RegionId) -> Option<String> {
        let role = self.slots[slot].role;
        if !self.facts.is_reached[room] {
            return Some("out of reach".into());
        }
        if let Some(constraint) = unmet_single_room_constraints(role, self.facts, room).next() {
            return Some(format!("not {}", constraint.describe()));
        }
        let earlier = known.get(..slot)?;
        if let Some(taken) = earlier.iter().position(|&other| other == room) {
            return Some(format!("taken as `{}`", self.slots[taken].role.name));
        }
        let (owner, index, _) =
            self.relations(earlier, room, |role| &role.must).find(|(.., holds)| !holds)?;
        let (stating, wanted) =
            (self.slots[owner].role, self.slots[owner].role.must[index].describe());
        Some(if owner == slot {
            format!("not {wanted}")
        } else {
            format!("`{}` would not be {wanted}", stating.name)
        })
    }

    /// Says why no match was found, by naming the constraint that ruled out the most rooms.
    pub fn why_no_match(&self) -> String {
        let (facts, rooms) = (self.facts, self.facts.rooms.room_ids());
        let blame = |role: &RoomRole, constraint: &Constraint| {
            format!("`{}` must be {}", role.name, constraint.describe())
        };
        let reached: Vec<RegionId> = rooms.filter(|&room| facts.is_reached[room]).collect();
        if let Some(RoleSlot { role, .. }) =
            self.slots.iter().find(|slot| slot.candidates.is_empty())
        {
            let alone = role.must.iter().rev().filter(|constraint| constraint.other().is_none());
            let rooms_failing = |constraint: &Constraint| {
                reached.iter().filter(|&&room| !constraint.holds(facts, room, room)).count()
            };
            return match alone
                .max_by_key(|constraint| rooms_failing(constraint))
                .filter(|_| !reached.is_empty())
            {
                Some(worst) => format!(
                    "{}, which rules out {} of {}",
                    blame(role, worst),
                    rooms_failing(worst),
                    counted(reached.len(), "room")
                ),
                None => "the level has no room that a player can reach".into(),
            };
        }
        let bound = if self.is_exhausted() { "the search reached its bound; " } else { "" };
        match self.ruled_out.iter().max_by_key(|&(_, count)| count) {
            Some((&(slot, index), _)) => {
                let role = self.slots[slot].role;
                format!("{bound}{}, which rules out the most rooms", blame(role, &role.must[index]))
            }
            None => format!(
                "{bound}too few rooms suit `{}`",
                self.slots[self.deepest.len().min(self.slots.len() - 1)].role.name
            ),
        }
    }
}

/// The role's single-room constraints that `room` does not meet.
fn unmet_single_room_constraints<'a>(
    role: &'a RoomRole,
    facts: &'a RoomFacts,
    room: RegionId,
) -> impl Iterator<Item = &'a Constraint> {
    role.must.iter().filter(move |constraint| {
        constraint.other().is_none() && !constraint.holds(facts, room, room)
    })
}
