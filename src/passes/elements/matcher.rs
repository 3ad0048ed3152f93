//! Finds rooms for an element's roles, by backtracking within a bound.

use std::collections::BTreeMap;

use super::{
    constraint::Constraint,
    definition::{Definition, Role},
    room_facts::RoomFacts,
};
use crate::{level::RegionId, params::words::counted, progress::checkpoint, random::Stream};

/// The bounds of the search for one instance: rooms weighed, and searches of the whole level.
const MOST_STEPS: usize = 200_000;
const MOST_SEARCHES: u32 = 200;
/// Matches are compared in batches: this many rooms for the first role, with a few matches each.
const OPENINGS_A_BATCH: usize = 8;
const MATCHES_AN_OPENING: usize = 3;

/// A room for each slot, or for the first few.
pub type Match = Vec<RegionId>;

/// One room's worth of a role.
pub struct Slot<'a> {
    pub role: &'a Role,
    /// The rooms that meet its constraints on one room, each with a random tie-breaker.
    candidates: Vec<(RegionId, f32)>,
}

pub struct Matcher<'a> {
    facts: &'a RoomFacts,
    pub slots: Vec<Slot<'a>>,
    /// The rooms that are still to be tried for the first slot, best last.
    openings: Vec<(f32, RegionId)>,
    steps: usize,
    /// The longest partial match so far.
    pub deepest: Match,
    /// How many rooms each relation has ruled out, by slot and place in its role's list.
    ruled_out: BTreeMap<(usize, usize), usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(definition: &'a Definition, facts: &'a RoomFacts, rng: &mut Stream) -> Self {
        let mut slots = Vec::new();
        for role in &definition.roles {
            let fits = |&room: &RegionId| {
                checkpoint();
                facts.is_reached[room] && unmet_alone(role, facts, room).next().is_none()
            };
            let rooms: Vec<RegionId> = facts.rooms.room_ids().filter(fits).collect();
            for _ in 0..rng.count(role.rooms) {
                slots.push(Slot {
                    role,
                    candidates: rooms.iter().map(|&room| (room, rng.unit())).collect(),
                });
            }
        }
        let (openings, deepest, ruled_out) = Default::default();
        let mut matcher = Self { facts, slots, openings, steps: 0, deepest, ruled_out };
        if matcher.slots.iter().all(|slot| !slot.candidates.is_empty()) {
            matcher.openings = matcher.ranked(&[]);
        }
        matcher
    }

    /// The next few matches, best first; none once there are no more, or the bound is reached.
    pub fn next_batch(&mut self) -> Vec<Match> {
        let (mut found, mut openings) = (Vec::new(), 0);
        while openings < OPENINGS_A_BATCH
            && let Some((score, room)) = self.openings.pop()
        {
            let known = found.len();
            self.extend(&mut vec![room], score, known + MATCHES_AN_OPENING, &mut found);
            openings += usize::from(found.len() > known);
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, rooms)| rooms).collect()
    }

    fn is_exhausted(&self) -> bool {
        self.steps > MOST_STEPS || self.facts.searches.get() > MOST_SEARCHES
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
        for &(room, luck) in
            self.slots[slot].candidates.iter().filter(|(room, _)| !earlier.contains(room))
        {
            checkpoint();
            if slot > 0 && self.is_exhausted() {
                break;
            }
            self.steps += usize::from(slot > 0);
            let broken =
                self.relations(earlier, room, |role| &role.must).find(|(.., holds)| !holds);
            if let Some((owner, place, _)) = broken {
                *self.ruled_out.entry((owner, place)).or_default() += 1;
                continue;
            }
            let wishes = self.slots[slot].role.prefer.iter().enumerate();
            let alone = wishes.filter(|(_, wish)| wish.other().is_none());
            let alone =
                alone.map(|(place, wish)| (slot, place, wish.holds(self.facts, room, room)));
            let met = alone
                .chain(self.relations(earlier, room, |role| &role.prefer))
                .filter(|&(.., holds)| holds);
            let score: usize =
                met.map(|(owner, place, _)| self.slots[owner].role.prefer.len() - place).sum();
            ranked.push((score as f32 + luck, room));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
    }

    /// Each relation, in either direction, between a room for the next slot and the earlier rooms:
    /// the slot that states it, its place in that role's list, and whether it holds.
    fn relations(
        &self,
        earlier: &[RegionId],
        room: RegionId,
        list: fn(&Role) -> &Vec<Constraint>,
    ) -> impl Iterator<Item = (usize, usize, bool)> {
        let new = (earlier.len(), room);
        let pairs =
            earlier.iter().copied().enumerate().flat_map(move |old| [(new, old), (old, new)]);
        pairs.flat_map(move |((owner, own_room), (other, other_room))| {
            let name = self.slots[other].role.name.as_str();
            let stated = list(self.slots[owner].role).iter().enumerate();
            let stated = stated.filter(move |(_, constraint)| constraint.other() == Some(name));
            stated.map(move |(place, constraint)| {
                (owner, place, constraint.holds(self.facts, own_room, other_room))
            })
        })
    }

    /// Why a room cannot fill a slot, given the rooms of the slots before it as far as known.
    pub fn objection(&self, slot: usize, known: &[RegionId], room: RegionId) -> Option<String> {
        let role = self.slots[slot].role;
        if !self.facts.is_reached[room] {
            return Some("out of reach".into());
        }
        if let Some(constraint) = unmet_alone(role, self.facts, room).next() {
            return Some(format!("not {}", constraint.describe()));
        }
        let earlier = known.get(..slot)?;
        if let Some(taken) = earlier.iter().position(|&other| other == room) {
            return Some(format!("taken as `{}`", self.slots[taken].role.name));
        }
        let (owner, place, _) =
            self.relations(earlier, room, |role| &role.must).find(|(.., holds)| !holds)?;
        let (stating, wanted) =
            (self.slots[owner].role, self.slots[owner].role.must[place].describe());
        Some(if owner == slot {
            format!("not {wanted}")
        } else {
            format!("`{}` would not be {wanted}", stating.name)
        })
    }

    /// Why no match was found: the constraint that ruled out the most rooms.
    pub fn failure(&self) -> String {
        let (facts, rooms) = (self.facts, self.facts.rooms.room_ids());
        let blame = |role: &Role, constraint: &Constraint| {
            format!("`{}` must be {}", role.name, constraint.describe())
        };
        let reached: Vec<RegionId> = rooms.filter(|&room| facts.is_reached[room]).collect();
        if let Some(Slot { role, .. }) = self.slots.iter().find(|slot| slot.candidates.is_empty()) {
            let alone = role.must.iter().rev().filter(|constraint| constraint.other().is_none());
            let victims = |constraint: &Constraint| {
                reached.iter().filter(|&&room| !constraint.holds(facts, room, room)).count()
            };
            return match alone
                .max_by_key(|constraint| victims(constraint))
                .filter(|_| !reached.is_empty())
            {
                Some(worst) => format!(
                    "{}, which rules out {} of {}",
                    blame(role, worst),
                    victims(worst),
                    counted(reached.len(), "room")
                ),
                None => "the level has no room that a player can reach".into(),
            };
        }
        let bound = if self.is_exhausted() { "the search reached its bound; " } else { "" };
        match self.ruled_out.iter().max_by_key(|&(_, count)| count) {
            Some((&(slot, place), _)) => {
                let role = self.slots[slot].role;
                format!("{bound}{}, which rules out the most rooms", blame(role, &role.must[place]))
            }
            None => format!(
                "{bound}too few rooms suit `{}`",
                self.slots[self.deepest.len().min(self.slots.len() - 1)].role.name
            ),
        }
    }
}

/// The constraints on one room alone that it does not meet.
fn unmet_alone<'a>(
    role: &'a Role,
    facts: &'a RoomFacts,
    room: RegionId,
) -> impl Iterator<Item = &'a Constraint> {
    role.must.iter().filter(move |constraint| {
        constraint.other().is_none() && !constraint.holds(facts, room, room)
    })
}
