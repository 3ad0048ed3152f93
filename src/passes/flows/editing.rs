//! What an editor of flows needs: edits that keep the links right, and the way from a plan back to its flow.

use std::{borrow::Cow, collections::BTreeSet};

use super::flow::{Flow, FlowLink, FlowNode};
use crate::{
    level::{Highlight, Plan, Role, RoleName, pairs},
    params::{Span, words::unused},
};

/// A room or a link of a flow, by index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlowPart {
    Node(usize),
    Link(usize),
}

/// A graph that is edited as a flow is.
pub trait FlowLike {
    /// What one of its nodes is called.
    const NOUN: &'static str;

    fn as_flow(&self) -> Cow<'_, Flow>;

    /// What is written by a link, besides what its door shows.
    fn link_caption(&self, _link: usize) -> &str {
        ""
    }

    /// Fixes where the editor shows each node. With no points, the editor places them all.
    fn pin(&mut self, points: &[(i32, i32)]);

    /// Adds a node that may take after another, and returns its index.
    fn add_node(&mut self, at: (i32, i32), like: Option<usize>) -> usize;

    /// Adds a link, and returns its index.
    fn link(&mut self, ends: [usize; 2]) -> usize;

    /// Removes a link, or a node with its links.
    fn remove(&mut self, part: FlowPart);
}

impl FlowLike for Flow {
    const NOUN: &'static str = "room";

    fn as_flow(&self) -> Cow<'_, Flow> {
        Cow::Borrowed(self)
    }

    fn pin(&mut self, points: &[(i32, i32)]) {
        let mut points = points.iter().copied();
        self.nodes.iter_mut().for_each(|node| node.at = points.next());
    }

    fn add_node(&mut self, at: (i32, i32), _: Option<usize>) -> usize {
        self.nodes
            .push(FlowNode { at: Some(at), ..FlowNode::new(&self.unused_name(Self::NOUN), &[]) });
        self.nodes.len() - 1
    }

    fn link(&mut self, [from, to]: [usize; 2]) -> usize {
        self.add_link(FlowLink::new(&self.nodes[from].name, &self.nodes[to].name));
        self.links.len() - 1
    }

    fn remove(&mut self, part: FlowPart) {
        match part {
            _ if !self.has(part) => {}
            FlowPart::Node(node) => {
                let name = self.nodes.remove(node).name;
                self.links.retain(|link| link.from != name && link.to != name);
            }
            FlowPart::Link(link) => _ = self.links.remove(link),
        }
    }
}

impl Flow {
    /// The room or the link that a region with these tags was built from.
    pub fn part_tagged(&self, tags: &[String]) -> Option<FlowPart> {
        self.part_named(Plan::room_name(tags)?)
    }

    /// A name that no room has yet: `stem`, with a number if need be.
    pub fn unused_name(&self, stem: &str) -> String {
        unused(stem, |name| self.nodes.iter().any(|node| node.name == name))
    }

    /// Adds a link. If its two rooms are linked already, the new link gets a run of rooms between
    /// them.
    pub fn add_link(&mut self, mut link: FlowLink) {
        let ends = |link: &FlowLink| BTreeSet::from([link.from.clone(), link.to.clone()]);
        if self.links.iter().any(|other| other.rooms.0 == 0 && ends(other) == ends(&link)) {
            link.rooms = Span(2, 2);
        }
        self.links.push(link);
    }

    /// Renames a room, and the ends of its links. A name that is taken gets a number.
    pub fn rename(&mut self, node: usize, name: &str) {
        let new = self.unused_name(name);
        let old = std::mem::replace(&mut self.nodes[node].name, new.clone());
        let ends = self.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
        ends.filter(|end| **end == old).for_each(|end| end.clone_from(&new));
    }

    /// Puts something in a room. The start, the exit and the boss key move there from any room but an
    /// alternative, and a second key is given a colour of its own.
    pub fn hold(&mut self, node: usize, text: &str) {
        let is_held = |text: &String| self.nodes.iter().any(|node| node.holds.contains(text));
        let name = RoleName::parse(text);
        let coloured = (1..).map(|number| format!("key:{}", pairs::name(number, None)));
        let text = match name.map(|name| name.role) {
            Some(Role::Key) => [text.into()]
                .into_iter()
                .chain(coloured)
                .find(|it| !is_held(it))
                .unwrap_or_default(),
            _ => text.into(),
        };
        if name.is_some_and(|name| name.role.is_unique()) {
            let holder = self.nodes[node].clone();
            let others =
                self.nodes.iter_mut().filter(|it| it.name == holder.name || !it.excludes(&holder));
            others.for_each(|other| other.holds.retain(|held| *held != text));
        }
        self.nodes[node].holds.push(text);
    }

    pub fn has(&self, part: FlowPart) -> bool {
        match part {
            FlowPart::Node(node) => node < self.nodes.len(),
            FlowPart::Link(link) => link < self.links.len(),
        }
    }

    /// The node that the room of a plan with this name came from, or the link whose run it is on.
    pub fn part_named(&self, room: &str) -> Option<FlowPart> {
        let is_on_run = |link: &FlowLink| {
            let number = room.strip_prefix(&link.run_name());
            link.rooms.1 > 0
                && number.is_some_and(|it| {
                    it.is_empty()
                        || it.strip_prefix('_').is_some_and(|it| it.parse::<u32>().is_ok())
                })
        };
        let node = self.nodes.iter().position(|node| node.name == room).map(FlowPart::Node);
        node.or_else(|| self.links.iter().position(is_on_run).map(FlowPart::Link))
    }

    /// The nodes and links that some rooms and links of one of its plans came from.
    pub fn locate(&self, plan: &Plan, place: &Highlight) -> Highlight {
        let part = |room: usize| self.part_named(&plan.rooms[room].name);
        let ends = self.ends();
        let of_link = |&link: &usize| match plan.links[link].rooms.map(part) {
            [Some(FlowPart::Node(from)), Some(FlowPart::Node(to))] => {
                let is_direct =
                    |&it: &usize| ends[it] == Some([from, to]) && self.links[it].rooms.0 == 0;
                (0..ends.len()).find(is_direct).map(FlowPart::Link)
            }
            parts => parts.into_iter().flatten().find(|part| matches!(part, FlowPart::Link(_))),
        };
        let mut located = Highlight::default();
        for part in place
            .rooms
            .iter()
            .filter_map(|&room| part(room))
            .chain(place.links.iter().filter_map(of_link))
        {
            match part {
                FlowPart::Node(node) => located.rooms.push(node),
                FlowPart::Link(link) => located.links.push(link),
            }
        }
        located
    }
}
