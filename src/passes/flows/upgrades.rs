//! Grows a plan so that each item that grants an ability opens the way to the next.

use super::{candidates::BARRIER_TAG, pattern::RolledPattern};
use crate::level::{LinkDoor, Plan, PlanLink, PlanRoom};

/// Joins two rooms through a new one that only a player with `item` can cross.
pub fn join_by_barrier(plan: &mut Plan, [from, to]: [usize; 2], item: &str) {
    let room = PlanRoom {
        name: BARRIER_TAG.into(),
        tags: vec![BARRIER_TAG.into()],
        ..PlanRoom::default()
    };
    let barrier = plan.add_room(room);
    let barred = PlanLink { rooms: [barrier, to], door: LinkDoor::Ability, needs: item.into() };
    plan.links.extend([PlanLink::open(from, barrier), barred]);
    plan.highlight.rooms.extend([barrier, to]);
    plan.highlight.links.extend([plan.links.len() - 2, plan.links.len() - 1]);
}

/// Hangs a hall from `host`, and the room `end` from that. A barrier lies before the hall if it
/// takes an item to get there.
pub fn add_branch(plan: &mut Plan, host: usize, needs: Option<&str>, end: PlanRoom) {
    let hall = plan.add_room(RolledPattern::plain_room());
    match needs {
        Some(item) => join_by_barrier(plan, [host, hall], item),
        None => plan.links.push(PlanLink::open(host, hall)),
    }
    let end = plan.add_room(end);
    plan.links.push(PlanLink::open(hall, end));
    plan.highlight.rooms.extend([hall, end]);
    plan.highlight.links.push(plan.links.len() - 1);
}
