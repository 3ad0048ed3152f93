//! The constraints that a role can put on its room.

use super::room_facts::RoomFacts;
use crate::{
    level::RegionId,
    params::{Span, choice, params, words::percent},
};

params! {
    /// A range of whole numbers.
    pub tuple Between {
        /// The least.
        least: u32 = 1 => within(0, 20_000_000),
        /// The most.
        most: u32 = 100 => within(0, 20_000_000),
    }
}

params! {
    /// A stretch of the way from the start, 0, to the exit, 1.
    pub tuple Stretch {
        /// Where it begins.
        from: f32 = 0.0 => share(),
        /// Where it ends.
        to: f32 = 1.0 => share(),
    }
}

params! {
    /// A tag that a pass or an element gave a room.
    pub tuple Tag {
        /// The tag.
        tag: String = "critical_path".into(),
    }
}

params! {
    /// Another role of the same element.
    pub tuple Other {
        /// Its name.
        role: String = "room".into(),
    }
}

params! {
    /// A distance from another role, in steps from room to room.
    pub tuple Apart {
        /// The other role's name.
        role: String = "room".into(),
        /// The fewest steps.
        least: u32 = 2 => within(0, 20_000_000),
        /// The most steps.
        most: u32 = 100 => within(0, 20_000_000),
    }
}

choice! {
    /// One thing that a room must be, or had better be.
    pub enum Constraint {
        /// No Map Element has it yet, and it holds neither the start nor the exit.
        Unused,
        /// Every way from the start to the exit passes through it.
        Mandatory,
        /// It is not mandatory, though it may hold a key that the exit needs.
        Optional,
        /// No play reaches the exit without entering it, given the keys and doors so far.
        Required,
        /// Some play reaches the exit without entering it, given the keys and doors so far.
        NotRequired,
        /// It is the very end of a dead-end chain.
        DeadEnd,
        /// It lies anywhere in a dead-end chain.
        InDeadEnd,
        /// It does not hold the start.
        NotStart,
        /// It is the last mandatory room before the exit's.
        BeforeExit,
        /// Its number of cells is in a range.
        Size(Between),
        /// Its number of links is in a range.
        Links(Between),
        /// The number of cells that would bar its whole way in is in a range. For a larger body it
        /// counts in widths of that body.
        DoorWidth(Between),
        /// Its steps from the nearest mandatory room are in a range.
        Detour(Between),
        /// It lies on, or branches off from, a stretch of the way from start to exit.
        Progress(Stretch),
        /// It has a tag.
        Tagged(Tag),
        /// It lacks a tag.
        Untagged(Tag),
        /// Only corridors lie between it and another role.
        NextTo(Other),
        /// Every way to it from the start passes through another role.
        OnlyThrough(Other),
        /// Every way from the start to another role passes through it.
        Guards(Other),
        /// A player can get to it, with the locks that there are, without entering another role.
        Before(Other),
        /// No barrier lies between it and another role.
        SameZone(Other),
        /// Its steps from another role are in a range.
        Away(Apart),
        /// A passage, dug if need be, can lead from it back to another role that is nearer the
        /// start. The steps of the way round are in a range.
        WayBack(Apart),
    }
}

impl Between {
    pub fn new(least: u32, most: u32) -> Self {
        Self { least, most }
    }

    pub fn span(&self) -> Span {
        Span(self.least, self.most)
    }
}

impl Tag {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into() }
    }
}

impl Other {
    pub fn new(role: &str) -> Self {
        Self { role: role.into() }
    }
}

impl Constraint {
    /// The name of the other role that this constraint refers to, if any.
    pub fn other(&self) -> Option<&str> {
        match self {
            Self::NextTo(other)
            | Self::OnlyThrough(other)
            | Self::Guards(other)
            | Self::Before(other)
            | Self::SameZone(other) => Some(&other.role),
            Self::Away(apart) | Self::WayBack(apart) => Some(&apart.role),
            _ => None,
        }
    }

    /// Whether `room` meets the constraint. `other` is a room of the role that the constraint
    /// names, and is ignored if it names none.
    pub fn holds(&self, facts: &RoomFacts, room: RegionId, other: RegionId) -> bool {
        let (rooms, region) = (&facts.rooms, &facts.rooms.regions[room]);
        match self {
            Self::Unused => !facts.is_used[room],
            Self::Mandatory => region.mandatory,
            Self::Optional => !region.mandatory,
            Self::Required => facts.is_required(room) == Some(true),
            Self::NotRequired => facts.is_required(room) == Some(false),
            Self::DeadEnd => rooms.degree(room) == 1,
            Self::InDeadEnd => region.chain.is_some(),
            Self::NotStart => rooms.start != Some(room),
            Self::BeforeExit => {
                rooms.mandatory_path.iter().rev().skip(1).find(|&&id| rooms.regions[id].is_room())
                    == Some(&room)
            }
            Self::Size(size) => size.span().contains(region.size),
            Self::Links(links) => links.span().contains(rooms.degree(room) as u32),
            Self::DoorWidth(width) => {
                let side = facts.map.body_block().longer_side() as u32;
                let suits =
                    |cells: &[_]| width.span().contains((cells.len() as u32).div_ceil(side));
                facts.entrance(room).is_some_and(suits)
            }
            Self::Detour(steps) => steps.span().contains(facts.detours[room]),
            Self::Progress(Stretch { from, to }) => {
                facts.progress(room).is_some_and(|share| Span(*from, *to).contains(share))
            }
            Self::Tagged(Tag { tag }) => region.tags.contains(tag),
            Self::Untagged(Tag { tag }) => !region.tags.contains(tag),
            Self::NextTo(_) => facts.next_rooms(other).contains(&room),
            Self::OnlyThrough(_) => rooms.is_behind(room, other),
            Self::Guards(_) => rooms.is_behind(other, room),
            Self::Before(_) => facts.reached_without(other)[room],
            Self::SameZone(_) => facts.zones().of_region[room] == facts.zones().of_region[other],
            Self::Away(Apart { least, most, .. }) => {
                Span(*least, *most).contains(facts.steps_from(other)[room])
            }
            Self::WayBack(Apart { least, most, .. }) => facts
                .passage(room, other)
                .is_some_and(|passage| Span(*least, *most).contains(passage.way_round)),
        }
    }

    /// A phrase that completes the sentence "A room must be …".
    pub fn describe(&self) -> String {
        match self {
            Self::Unused => "unused".into(),
            Self::Mandatory => "mandatory".into(),
            Self::Optional => "optional".into(),
            Self::Required => "required".into(),
            Self::NotRequired => "one that a player can skip".into(),
            Self::DeadEnd => "the end of a dead end".into(),
            Self::InDeadEnd => "in a dead end".into(),
            Self::NotStart => "clear of the start".into(),
            Self::BeforeExit => "the last room before the exit".into(),
            Self::Size(size) => format!("{} cells large", size.span()),
            Self::Links(links) => format!("linked {} times", links.span()),
            Self::DoorWidth(width) => format!("entered by a free door {} wide", width.span()),
            Self::Detour(steps) => format!("{} rooms off the main way", steps.span()),
            Self::Progress(Stretch { from, to }) => {
                format!("{} to {} of the way", percent(*from), percent(*to))
            }
            Self::Tagged(Tag { tag }) => format!("tagged `{tag}`"),
            Self::Untagged(Tag { tag }) => format!("free of the tag `{tag}`"),
            Self::NextTo(Other { role }) => format!("next to `{role}`"),
            Self::OnlyThrough(Other { role }) => format!("reached only through `{role}`"),
            Self::Guards(Other { role }) => format!("on every way to `{role}`"),
            Self::Before(Other { role }) => format!("reachable before `{role}`"),
            Self::SameZone(Other { role }) => format!("in the same zone as `{role}`"),
            Self::Away(Apart { role, least, most }) => {
                format!("{} rooms from `{role}`", Span(*least, *most))
            }
            Self::WayBack(Apart { role, least, most }) => {
                format!("a short dig from `{role}`, and {} rooms further on", Span(*least, *most))
            }
        }
    }
}
