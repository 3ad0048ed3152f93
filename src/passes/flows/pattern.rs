//! The patterns that Cycles grows a plan from.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    FlowPart,
    flow::{Flow, FlowLink, FlowNode},
};
use crate::{
    arrangement::crossing_links,
    level::{DEFAULT_CHANNEL, Highlight, Plan, PlanLink, PlanRoom, Role, RoleName, pairs},
    params::{Problem, Step::Field, params, ron_text},
    passes::{Library, PrefabKind, Scope},
    random::Stream,
};

/// The names of the two rooms of a pattern that stand for the ends of the link that it replaces.
const ENDS: [&str; 2] = ["entry", "goal"];

params! {
    /// A small flow that Cycles puts in the place of a link.
    pub struct CyclePattern {
        /// What Cycles calls it. Its rooms are tagged `pattern:NAME`.
        [always] name: String = "pattern".into() => identifier(),
        /// What it is, in a sentence.
        about: String = String::new(),
        /// How often it is drawn, against the others. At 0 it is used only by name.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
        /// The most that one pass may use.
        most: Option<u32> = None => within(0, 1_000_000).usually(1, 8),
        /// Its rooms and links. The rooms `entry` and `goal` are the ends of the link that it replaces.
        [always] flow: Flow = Flow {
            nodes: ENDS.map(|name| FlowNode::new(name, &[])).into(),
            links: vec![
                FlowLink::new(ENDS[0], ENDS[1]),
                FlowLink { rooms: crate::params::Span(2, 3), ..FlowLink::new(ENDS[0], ENDS[1]) },
            ],
        },
    }
}

static BUILT_IN: LazyLock<Vec<CyclePattern>> = LazyLock::new(|| {
    ron_text::read(include_str!("patterns.ron")).expect("the built-in patterns are valid")
});

impl<'a> Library<'a> {
    /// The patterns of the project, of its shared files and then the built-in ones. An earlier one
    /// hides a later one of the same name.
    pub fn all_patterns(self) -> Vec<&'a CyclePattern> {
        let shared = self.included().flat_map(|file| &file.patterns);
        let mut seen = std::collections::BTreeSet::new();
        self.patterns
            .iter()
            .chain(shared)
            .chain(&*BUILT_IN)
            .filter(|it| seen.insert(&it.name))
            .collect()
    }

    pub(super) fn is_built_in(self, pattern: &CyclePattern) -> bool {
        BUILT_IN.iter().any(|built_in| std::ptr::eq(built_in, pattern))
    }

    /// The prefab tag that a pattern's room gets. Built-in prefabs would look out of place among a
    /// project's own, so a project that has prefabs drops a tag that none of them has.
    pub(super) fn wish(self, wanted: &str) -> &str {
        let mut own = self.own_prefabs().filter(|it| it.prefab.kind == PrefabKind::Room).peekable();
        if own.peek().is_none() || own.any(|entry| entry.prefab.answers_to(wanted)) {
            wanted
        } else {
            ""
        }
    }
}

impl CyclePattern {
    pub const ROOM_TAG: &'static str = "pattern:";

    /// The pattern's problems, with paths relative to the pattern.
    pub fn problems(&self, scope: &Scope) -> Vec<Problem> {
        let mut problems = scope.unknown_names(&mut self.clone());
        let of_flow =
            self.flow.problems(scope).into_iter().map(|it| Problem::new(it.path, it.message));
        problems.extend(of_flow.map(|problem| problem.under(&[Field("flow")])));
        if problems.is_empty() {
            problems
                .extend(self.end_problem().map(|message| Problem::new([Field("flow")], message)));
        }
        let subject = format!("pattern `{}`", self.name);
        problems.into_iter().map(|problem| problem.about(&subject)).collect()
    }

    fn end_problem(&self) -> Option<&'static str> {
        let (nodes, outline) = (&self.flow.nodes, self.flow.outline());
        let is_sure = |node: &FlowNode| node.chance >= 1.0 && node.one_of.is_empty();
        let ends = ENDS.map(|end| nodes.iter().position(|node| node.name == end && is_sure(node)));
        let [Some(entry), Some(goal)] = ends else {
            return Some("it needs the rooms `entry` and `goal`, and both must always be there");
        };
        if [entry, goal].iter().any(|&end| !nodes[end].opens.is_empty()) {
            return Some("`entry` and `goal` are rooms of the plan, so they cannot have `opens`");
        }
        if [Role::Start, Role::Exit].into_iter().any(|end| outline.room_with(end).is_some()) {
            return Some("it cannot hold the start or the exit");
        }
        // The rest of a plan may join the two ends in another way, which must not cross the pattern.
        let pairs = outline.pairs().into_iter().chain([[entry, goal]]).filter(|[a, b]| a != b);
        let pairs = std::collections::BTreeSet::from_iter(pairs.map(|[a, b]| [a.min(b), a.max(b)]));
        let crossing = crossing_links(nodes.len(), &Vec::from_iter(pairs));
        crossing.map(|_| "links must cross if `entry` and `goal` are to lie on its outside")
    }

    /// Rolls the pattern for a plan, with names for its keys, levers and switches that the plan does
    /// not use yet.
    pub(super) fn roll(
        &self,
        plan: &Plan,
        library: Library,
        rng: &mut Stream,
    ) -> Option<RolledPattern> {
        let mut own = self.flow.roll(rng);
        let ends = ENDS.map(|end| own.rooms.iter().position(|room| room.name == end));
        rename_openers(&mut own, plan);
        for room in &mut own.rooms {
            room.prefab = library.wish(&room.prefab).into();
            room.tags.push(format!("{}{}", Self::ROOM_TAG, self.name));
            if matches!(self.flow.part_named(&room.name), Some(FlowPart::Link(_))) {
                room.name = RolledPattern::PLAIN_ROOM.into();
            }
        }
        Some(RolledPattern { plan: own, ends: [ends[0]?, ends[1]?] })
    }
}

fn rename_openers(own: &mut Plan, plan: &Plan) {
    let held = plan.rooms.iter().flat_map(|room| room.roles()).map(|it| it.group);
    let needed = plan.links.iter().map(|link| link.needs.as_str());
    let taken = Vec::from_iter(held.chain(needed).chain([DEFAULT_CHANNEL]));
    let mut fresh =
        (0..).map(|number| pairs::name(number, None)).filter(|it| !taken.contains(&it.as_str()));
    let mut names = BTreeMap::new();
    let mut rename = |name: RoleName| {
        // Pools stay as they are, so that the small keys of all patterns fit each other's locks.
        matches!(name.role, Role::Key | Role::Lever | Role::Switch)
            .then(|| names.entry(name.to_string()).or_insert_with(|| fresh.next()).clone())?
    };
    for text in own.rooms.iter_mut().flat_map(|room| &mut room.holds) {
        if let Some(old) = RoleName::parse(text)
            && let Some(group) = rename(old)
        {
            *text = RoleName { group: &group, ..old }.to_string();
        }
    }
    for room in &mut own.rooms {
        if let Some(name) = room.guarded().and_then(&mut rename) {
            room.opens = name;
        }
    }
    for link in &mut own.links {
        if let Some(name) = link.door.opener(&link.needs).and_then(&mut rename) {
            link.needs = name;
        }
    }
}

/// A pattern after its chances have been rolled.
#[derive(Clone)]
pub struct RolledPattern {
    plan: Plan,
    /// The indices of the pattern's entry and goal.
    ends: [usize; 2],
}

impl RolledPattern {
    /// The name of a room that is only there to be passed through.
    pub const PLAIN_ROOM: &'static str = "hall";

    pub fn plain_room() -> PlanRoom {
        PlanRoom { name: Self::PLAIN_ROOM.into(), ..PlanRoom::default() }
    }

    /// Joins the rolled pattern to a plan between two rooms whose link has just been taken out, and
    /// highlights it. If `has_door_for` says that one of those rooms cannot take more links, a
    /// plain room is put in front of it.
    pub fn graft(
        self,
        plan: &mut Plan,
        mut hosts: [usize; 2],
        has_door_for: impl Fn(&PlanRoom, usize) -> bool,
    ) {
        let (first_room, first_link) = (plan.rooms.len(), plan.links.len());
        for (host, end) in hosts.iter_mut().zip(self.ends) {
            let links = self.plan.degree(end);
            if links > 1 && !has_door_for(&plan.rooms[*host], plan.degree(*host) + links) {
                let lobby = plan.add_room(Self::plain_room());
                plan.links.push(PlanLink::open(std::mem::replace(host, lobby), lobby));
            }
        }
        let mut indices = Vec::new();
        for (index, room) in self.plan.rooms.into_iter().enumerate() {
            indices.push(match self.ends.iter().position(|&end| end == index) {
                Some(end) => {
                    plan.rooms[hosts[end]].holds.extend(room.holds);
                    hosts[end]
                }
                None => plan.add_room(room),
            });
        }
        let moved =
            |link: PlanLink| PlanLink { rooms: link.rooms.map(|room| indices[room]), ..link };
        plan.links.extend(self.plan.links.into_iter().map(moved));
        let (rooms, links) = (first_room..plan.rooms.len(), first_link..plan.links.len());
        plan.highlight = Highlight { rooms: rooms.collect(), links: links.collect() };
    }
}
