//! Says why a plan could not be laid out, and where.

use crate::{
    arrangement::ArrangementError,
    grid::LONGEST_SIDE,
    level::{Highlight, Plan},
    params::{
        Span,
        words::{counted, joined},
    },
};

/// The most names that a message lists. More would hide the rest of the message.
const MOST_NAMED: usize = 12;

fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
    joined(names.take(MOST_NAMED).chain(more.map(|more| format!("and {more} more"))), ", ")
}

pub fn must_cross(plan: &Plan, links: &[usize]) -> String {
    let named = some_of(links.iter().map(|&link| plan.describe_link(link)));
    format!("links must cross, however the rooms are placed; remove one of {named}")
}

pub fn explain(
    error: ArrangementError,
    plan: &Plan,
    corridors: Span,
    space: (i32, i32),
) -> (String, Highlight) {
    let name = |room: usize| format!("`{}`", plan.rooms[room].name);
    let links_where = |is_lit: &dyn Fn([usize; 2]) -> bool| {
        Vec::from_iter((0..plan.links.len()).filter(|&link| is_lit(plan.links[link].rooms)))
    };
    let room_and_links =
        |room| Highlight { rooms: vec![room], links: links_where(&|ends| ends.contains(&room)) };
    let all_rooms = || Highlight { rooms: (0..plan.rooms.len()).collect(), links: Vec::new() };
    let corridor_advice =
        if corridors.1 == 0 { "allow corridors" } else { "allow longer corridors" };
    match error {
        ArrangementError::MustCross { links } => {
            (must_cross(plan, &links), Highlight { rooms: Vec::new(), links })
        }
        ArrangementError::TooManyLinks { room, doors } => {
            let (links, doors) = (counted(plan.degree(room), "link"), counted(doors, "door"));
            let message = format!(
                "{} has {links}, and none of its prefabs can have more than {doors}",
                name(room)
            );
            (message, room_and_links(room))
        }
        ArrangementError::NoFittingDoors { link } => {
            let message = format!(
                "the rooms of {} have no two door sites of one kind and width that can face each other",
                plan.describe_link(link)
            );
            (message, Highlight { rooms: plan.links[link].rooms.into(), links: vec![link] })
        }
        ArrangementError::OverLimit { room } => {
            let message = format!("no prefab is left for {}: each has met its `most`", name(room));
            (message, Highlight { rooms: vec![room], links: Vec::new() })
        }
        ArrangementError::LoopWontClose { rooms } => {
            let advice = match corridors.1 == 0 && rooms.len() % 2 == 1 {
                true => "or give it an even number of rooms, as `even_loops` of Cycles does",
                false => "add or remove a room, or give the prefabs more door sites",
            };
            let message = format!(
                "these shapes cannot close the loop of {}: {corridor_advice}, {advice}",
                some_of(rooms.iter().map(|&room| name(room)))
            );
            let links = links_where(&|ends| ends.iter().all(|end| rooms.contains(end)));
            (message, Highlight { rooms, links })
        }
        ArrangementError::NoSpaceFor { room } => {
            let advice = format!("{corridor_advice}, or give them fewer links");
            (
                format!("{} is hemmed in by its neighbours: {advice}", name(room)),
                room_and_links(room),
            )
        }
        ArrangementError::CannotStay { room, other } => {
            let message = match other {
                Some(other) => {
                    format!("no corridor fits between {} and {}", name(room), name(other))
                }
                None => format!("{} has no space where it was put", name(room)),
            };
            (format!("{message}: move it, or lay the rooms out afresh"), room_and_links(room))
        }
        ArrangementError::TooManyRooms => {
            let rooms = counted(plan.rooms.len(), "room");
            (format!("{rooms} are more than the search can place within its bound"), all_rooms())
        }
        ArrangementError::TooSmall { needs: (width, height) } => {
            let advice = match width.max(height) > LONGEST_SIDE as i32 {
                true => "use fewer rooms, or smaller ones".into(),
                false => format!("try {width}×{height}"),
            };
            let (rooms, (across, down)) = (counted(plan.rooms.len(), "room"), space);
            let message = format!(
                "the level is too small: {rooms} do not fit into {across}×{down}; {advice}"
            );
            (message, all_rooms())
        }
    }
}
