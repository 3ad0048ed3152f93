//! What is wrong with a flow, whatever chance does with it.

use std::collections::BTreeMap;

use super::{
    flow::{Flow, FlowNode},
    layout_error::must_cross,
};
use crate::{
    arrangement::crossing_links,
    level::{Highlight, Role, RoleName},
    params::{
        PlacedBy,
        Step::{self, Field, Item},
        words::{self, counted},
    },
    passes::Scope,
};

/// The most rooms that a flow may have, its runs at their longest. Layout's effort grows with them.
pub(super) const MOST_ROOMS: usize = 2000;

pub struct FlowProblem {
    pub message: String,
    /// The path from the flow to the value that is to be mended.
    pub path: Vec<Step>,
    /// The nodes and links that the problem is about.
    pub place: Highlight,
}

impl FlowProblem {
    fn of_node(node: usize, field: &'static str, message: String) -> Self {
        let place = Highlight { rooms: vec![node], links: Vec::new() };
        Self { message, path: vec![Field("nodes"), Item(node), Field(field)], place }
    }

    fn of_link(link: usize, field: &'static str, message: String) -> Self {
        let place = Highlight { rooms: Vec::new(), links: vec![link] };
        Self { message, path: vec![Field("links"), Item(link), Field(field)], place }
    }
}

impl Flow {
    /// The flow's problems, apart from unknown prefabs and held names, which [`Scope`] finds for
    /// every pass.
    pub fn problems(&self, scope: &Scope) -> Vec<FlowProblem> {
        let most =
            self.nodes.len() + self.links.iter().map(|it| it.rooms.1 as usize).sum::<usize>();
        if self.nodes.is_empty() || most > MOST_ROOMS {
            let message =
                format!("a flow needs from 1 to {MOST_ROOMS} rooms, and this may have {most}");
            return vec![FlowProblem {
                message,
                path: vec![Field("nodes")],
                place: Highlight::default(),
            }];
        }
        let mut problems = self.node_problems();
        problems.extend(self.guard_problems(scope));
        problems.extend(self.link_problems(scope));
        // The graph as a whole makes sense only once its parts do.
        if problems.is_empty() {
            problems.extend(
                self.piece_problem()
                    .or_else(|| self.exit_problem())
                    .or_else(|| self.crossing_problem()),
            );
        }
        problems
    }

    fn node_problems(&self) -> Vec<FlowProblem> {
        let (mut problems, mut names, mut holders) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (index, node) in self.nodes.iter().enumerate() {
            if node.name.is_empty() {
                problems.push(FlowProblem::of_node(index, "name", "a room needs a name".into()));
            } else if names.insert(&node.name, index).is_some() {
                let message = format!("there is already a room `{}`", node.name);
                problems.push(FlowProblem::of_node(index, "name", message));
            }
            for holding in node
                .holds
                .iter()
                .filter_map(|it| RoleName::parse(it))
                .filter(|it| it.role.is_unique())
            {
                let Some(earlier) = holders.insert(holding, index) else { continue };
                if earlier == index || !node.excludes(&self.nodes[earlier]) {
                    let message =
                        format!("`{}` already holds the `{holding}`", self.nodes[earlier].name);
                    problems.push(FlowProblem::of_node(index, "holds", message));
                }
            }
        }
        problems
    }

    /// A problem for each room whose `opens` would do nothing.
    fn guard_problems(&self, scope: &Scope) -> Vec<FlowProblem> {
        let is_enemy = |name: &String| scope.library.refusal(name, PlacedBy::Encounter).is_none();
        let guarding = self.nodes.iter().enumerate().filter(|(_, node)| !node.opens.is_empty());
        let problem = |(index, FlowNode { name, opens, holds, .. }): (usize, &FlowNode)| {
            let has_gate = self
                .links
                .iter()
                .any(|link| link.door.role() == Some(Role::Gate) && link.needs == *opens);
            let message = match holds.iter().any(is_enemy) {
                false => format!("`{name}` holds no enemy to open the gates"),
                true if has_gate => return None,
                true => format!("no link has a `Gate` that needs `{opens}`"),
            };
            Some(FlowProblem::of_node(index, "opens", message))
        };
        guarding.filter_map(problem).collect()
    }

    fn link_problems(&self, scope: &Scope) -> Vec<FlowProblem> {
        let names = || self.nodes.iter().map(|node| node.name.as_str());
        let (mut problems, mut direct) = (Vec::new(), BTreeMap::new());
        for (index, (link, ends)) in self.links.iter().zip(self.ends()).enumerate() {
            let (field, message) = match ends {
                None => {
                    let is_from_known = names().any(|name| name == link.from);
                    let (field, name) =
                        if is_from_known { ("to", &link.to) } else { ("from", &link.from) };
                    (
                        field,
                        format!("a link leads nowhere: {}", words::unknown("room", name, names())),
                    )
                }
                Some([from, to]) if from == to && link.rooms.0 < 2 => (
                    "to",
                    format!(
                        "a link from `{}` back to itself needs a run of 2 rooms or more",
                        link.from
                    ),
                ),
                Some([a, b])
                    if link.rooms.0 == 0
                        && direct.insert((a.min(b), a.max(b)), index).is_some() =>
                {
                    let advice = "have one of the links run through another room";
                    ("to", format!("`{}` and `{}` are linked twice: {advice}", link.from, link.to))
                }
                _ => match scope.unknown_need(link.door, &link.needs) {
                    Some(message) => ("needs", message),
                    None => continue,
                },
            };
            problems.push(FlowProblem::of_link(index, field, message));
        }
        problems
    }

    fn piece_problem(&self) -> Option<FlowProblem> {
        let is_joined = self.joined(&vec![true; self.nodes.len()]);
        let rooms = Vec::from_iter((0..self.nodes.len()).filter(|&node| !is_joined[node]));
        let mut apart = format!("`{}`", self.nodes[*rooms.first()?].name);
        if rooms.len() > 1 {
            apart += &format!(" and {}", counted(rooms.len() - 1, "other room"));
        }
        let message = format!("the flow is in pieces: no link joins {apart} to the rest");
        let problem = FlowProblem::of_node(rooms[0], "name", message);
        Some(FlowProblem { place: Highlight { rooms, links: Vec::new() }, ..problem })
    }

    /// A problem if some roll of the flow would lack the start or the exit.
    fn exit_problem(&self) -> Option<FlowProblem> {
        let is_sure = self.nodes.iter().map(|node| node.chance >= 1.0 || !node.one_of.is_empty());
        let (is_there, outline) = (self.joined(&Vec::from_iter(is_sure)), self.outline());
        let mut ends = [Role::Start, Role::Exit].into_iter();
        let (end, room) =
            ends.find_map(|end| Some((end, outline.room_with(end).filter(|&it| !is_there[it])?)))?;
        let advice = "for a room that may lie on the way, give a link `rooms: (0, 1)`";
        let message = format!(
            "chance may leave out `{}`, which holds the {}; {advice}",
            self.nodes[room].name,
            end.word()
        );
        Some(FlowProblem::of_node(room, "chance", message))
    }

    /// A problem if links must cross among rooms that can all be in one roll.
    fn crossing_problem(&self) -> Option<FlowProblem> {
        let is_first =
            |node: usize| !self.nodes[..node].iter().any(|it| it.excludes(&self.nodes[node]));
        let (is_there, outline) =
            (Vec::from_iter((0..self.nodes.len()).map(is_first)), self.outline());
        // Neither a second way between two rooms nor a way back to the same one needs a crossing.
        let mut distinct = BTreeMap::new();
        for (index, [a, b]) in outline.pairs().into_iter().enumerate() {
            if a != b && is_there[a] && is_there[b] {
                distinct.entry([a.min(b), a.max(b)]).or_insert(index);
            }
        }
        let (pairs, indices): (Vec<_>, Vec<_>) = distinct.into_iter().unzip();
        let crossing = crossing_links(self.nodes.len(), &pairs)?;
        let mut links = Vec::from_iter(crossing.into_iter().map(|link| indices[link]));
        links.sort_unstable();
        let problem = FlowProblem::of_link(*links.last()?, "from", must_cross(&outline, &links));
        Some(FlowProblem { place: Highlight { rooms: Vec::new(), links }, ..problem })
    }
}
