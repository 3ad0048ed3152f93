//! What an editor of worlds needs. It shows a world as the flow that has a room for each floor.

use std::borrow::Cow;

use super::{World, WorldDoor, WorldLevel, WorldLink};
use crate::{
    params::words::unused,
    passes::{Flow, FlowLike, FlowPart},
};

impl World {
    /// The index in `levels` of the level that a room of the flow is a floor of, and that floor.
    pub fn level_of(&self, node: usize) -> Option<(usize, u32)> {
        let floors = self.levels.iter().enumerate();
        floors.flat_map(|(index, it)| (1..=it.floors).map(move |floor| (index, floor))).nth(node)
    }

    fn unused_name(&self, stem: &str) -> String {
        unused(stem, |name| self.levels.iter().any(|it| it.name.eq_ignore_ascii_case(name)))
    }

    /// Gives a level another name or another number of floors, and keeps its links. A name that is taken gets a number.
    pub fn reshape(&mut self, index: usize, name: &str, floors: u32) {
        let old = self.levels[index].clone();
        let name =
            if name.eq_ignore_ascii_case(&old.name) { name.into() } else { self.unused_name(name) };
        let new = WorldLevel { name, floors, ..old.clone() };
        for end in self.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]) {
            if *end == old.name {
                end.clone_from(&new.name);
            } else if let Some(floor) = (1..=old.floors).find(|&floor| old.id(floor) == *end) {
                *end = new.id(floor.min(floors));
            }
        }
        self.levels[index] = new;
        self.levels[index].at.truncate(floors as usize);
    }
}

impl FlowLike for World {
    const NOUN: &'static str = "level";

    fn as_flow(&self) -> Cow<'_, Flow> {
        Cow::Owned(self.flow())
    }

    fn link_caption(&self, link: usize) -> &str {
        if self.links.get(link).is_some_and(|it| it.door == WorldDoor::Pit) { "pit" } else { "" }
    }

    fn pin(&mut self, points: &[(i32, i32)]) {
        let mut points = points.iter().copied();
        for level in &mut self.levels {
            level.at = points.by_ref().take(level.floors as usize).collect();
        }
    }

    fn add_node(&mut self, at: (i32, i32), like: Option<usize>) -> usize {
        let like = like.and_then(|node| self.level_of(node)).map_or(0, |(index, _)| index);
        let stack = self.levels.get(like).map(|it| it.stack.clone()).unwrap_or_default();
        let name = self.unused_name(Self::NOUN);
        self.levels.push(WorldLevel { name, stack, at: vec![at], ..WorldLevel::default() });
        self.floors().count() - 1
    }

    fn link(&mut self, ends: [usize; 2]) -> usize {
        let [from, to] = ends.map(|node| self.ids().nth(node).unwrap_or_default());
        self.links.push(WorldLink { from, to, ..WorldLink::default() });
        self.links.len() - 1
    }

    /// A run loses its last floor, and its stairs stay.
    fn remove(&mut self, part: FlowPart) {
        match part {
            FlowPart::Link(link) if link < self.links.len() => _ = self.links.remove(link),
            FlowPart::Link(_) => {}
            FlowPart::Node(node) => {
                let Some((index, _)) = self.level_of(node) else { return };
                let WorldLevel { name, floors, .. } = self.levels[index].clone();
                if floors > 1 {
                    return self.reshape(index, &name, floors - 1);
                }
                self.levels.remove(index);
                self.links.retain(|link| link.from != name && link.to != name);
            }
        }
    }
}
