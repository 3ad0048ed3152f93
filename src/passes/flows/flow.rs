//! The pass that writes a graph of rooms that the designer drew.

use std::collections::BTreeMap;

use crate::{
    level::{LinkDoor, Plan, PlanLink, PlanRoom, Role, Tile},
    params::{Names, PlacedBy, Shown, Span, params, words::counted},
    passes::{Cx, Editor, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall},
    random::Stream,
};

params! {
    /// One room of a flow.
    pub struct FlowNode {
        /// What links call it. Its room is tagged `node:NAME`.
        [always] name: String = "room".into(),
        /// The name or tag of the prefabs that it may be. If this is empty, Layout decides.
        prefab: String = String::new() => names(Names::Prefab),
        /// What is in it: `start`, `exit`, `key`, `boss_key`, `small_key`, `switch`, `lever`, or an
        /// enemy, item, prop or table. `key:blue` opens the lock that `needs` blue, and so on.
        holds: Vec<String> = Vec::new() => placed_by(PlacedBy::Flow),
        /// A gate that `needs` this name opens once all the enemies that it holds are slain.
        opens: String = String::new(),
        /// More tags for its room.
        tags: Vec<String> = Vec::new(),
        /// How likely it is to be there. Rooms that only it leads to come and go with it.
        chance: f32 = 1.0 => share(),
        /// Of the rooms that have the same word here, just one is there. `chance` is then its weight.
        one_of: String = String::new(),
        /// Where the editor shows it. This has no effect on the level.
        at: Option<(i32, i32)> = None => within(-1_000_000, 1_000_000).shown(Shown::Never),
    }
}

params! {
    /// A way between two rooms of a flow.
    pub struct FlowLink {
        /// The room that it leads from.
        [always] from: String = String::new(),
        /// The room that it leads to.
        [always] to: String = String::new(),
        /// What stands in it.
        door: LinkDoor = LinkDoor::Open,
        /// The name of the door's key, pool, channel or lever, the tile of its obstacle, or the item
        /// that grants its ability.
        needs: String = String::new(),
        /// How many more rooms it runs through.
        rooms: Span = Span(0, 0) => within(0, 64).usually(0, 6),
        /// The name or tag of the prefabs for those rooms.
        prefab: String = String::new() => names(Names::Prefab),
    }
}

params! {
    /// Writes a plan of rooms and the doors between them, for Layout to build.
    pub struct Flow {
        /// The rooms.
        nodes: Vec<FlowNode> = vec![
            FlowNode { at: Some((0, 0)), prefab: "entrance".into(), ..FlowNode::new("entrance", &["start"]) },
            FlowNode { at: Some((0, 135)), ..FlowNode::new("hall", &[]) },
            FlowNode { at: Some((0, 270)), ..FlowNode::new("goal", &["exit"]) },
        ] => shown(Shown::Never),
        /// The ways between them.
        links: Vec<FlowLink> = vec![
            FlowLink::new("entrance", "hall"),
            FlowLink::new("hall", "goal"),
        ] => shown(Shown::Never),
    }
}

impl FlowNode {
    pub fn new(name: &str, holds: &[&str]) -> Self {
        Self {
            name: name.into(),
            holds: holds.iter().map(|&it| it.into()).collect(),
            ..Self::default()
        }
    }

    fn room(&self) -> PlanRoom {
        let Self { name, prefab, holds, opens, tags, .. } = self.clone();
        PlanRoom { name, prefab, holds, opens, tags }
    }

    /// Whether the two are alternatives, and so are never both there.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        !self.one_of.is_empty() && self.one_of == other.one_of
    }
}

impl FlowLink {
    pub fn new(from: &str, to: &str) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }

    /// The name of the rooms that it runs through. All but the first get a number too.
    pub(super) fn run_name(&self) -> String {
        format!("{}-{}", self.from, self.to)
    }
}

impl Pass for Flow {
    fn summary(&self) -> String {
        format!("{}, {}", counted(self.nodes.len(), "room"), counted(self.links.len(), "link"))
    }

    fn check(&self, scope: &mut Scope) {
        if scope.has(Prerequisite::Plan) {
            scope.report([], "the plan above would be lost: put a Layout pass between the two");
        }
        scope.gives(Prerequisite::Plan);
        self.declare(scope);
        for problem in self.problems(scope) {
            scope.report(problem.path, problem.message);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let plan = self.roll(&mut cx.rng);
        let has_lost_exit =
            Role::Exit.is_among(self.held()) && plan.room_with(Role::Exit).is_none();
        let caption = format!("Write a plan of {}", counted(plan.rooms.len(), "room"));
        cx.map.set_plan(Some(plan));
        cx.map.milestone(|_| caption);
        if has_lost_exit {
            Err(Shortfall::new("the rooms that chance chose leave out the exit"))
        } else {
            Ok(())
        }
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        self.obstacles(library).chain(library.tiles_of_prefabs(self.wanted_prefabs())).collect()
    }

    fn most_entities(&self, _: LevelScale) -> u64 {
        self.nodes.iter().map(|node| node.holds.len() as u64).sum()
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::Flow)
    }
}

impl Flow {
    fn held(&self) -> impl Iterator<Item = &String> + Clone {
        self.nodes.iter().flat_map(|node| &node.holds)
    }

    /// The shared and built-in tiles that its links lay.
    pub(super) fn obstacles(&self, library: Library) -> impl Iterator<Item = Tile> {
        self.links.iter().filter_map(move |link| library.obstacle_tile(link.door, &link.needs))
    }

    /// Each name or tag that a room or a run of rooms asks for.
    pub(super) fn wanted_prefabs(&self) -> impl Iterator<Item = &str> {
        let of_links = self.links.iter().map(|link| &link.prefab);
        self.nodes.iter().map(|node| &node.prefab).chain(of_links).map(String::as_str)
    }

    /// Tells later passes of the start, the exit and the tags that its rooms will have.
    pub(super) fn declare(&self, scope: &mut Scope) {
        scope.gives_ends(self.held());
        for node in &self.nodes {
            scope.gives_tag(&format!("{}{}", Plan::ROOM_TAG, node.name));
            node.tags.iter().for_each(|tag| scope.gives_tag(tag));
        }
    }

    /// For each link, the indices of its two rooms, if both exist.
    pub fn ends(&self) -> Vec<Option<[usize; 2]>> {
        let indices = self.nodes.iter().enumerate().rev().map(|(index, it)| (&it.name, index));
        let indices = BTreeMap::from_iter(indices);
        let ends = |link: &FlowLink| Some([*indices.get(&link.from)?, *indices.get(&link.to)?]);
        self.links.iter().map(ends).collect()
    }

    /// The plan with every room, whatever its chance, and with no runs. Its rooms have the nodes'
    /// indices, and so have its links if none of them leads nowhere.
    pub fn outline(&self) -> Plan {
        let link = |(link, ends): (&FlowLink, Option<_>)| {
            Some(PlanLink { rooms: ends?, door: link.door, needs: link.needs.clone() })
        };
        let links = self.links.iter().zip(self.ends()).filter_map(link).collect();
        Plan { rooms: self.nodes.iter().map(FlowNode::room).collect(), links, ..Plan::default() }
    }

    /// Decides which rooms are there, and how long each run is.
    pub fn roll(&self, rng: &mut Stream) -> Plan {
        self.plan_of(&self.choose_rooms(rng), rng)
    }

    /// The plan of those of the chosen rooms that are joined. `rng` decides how long each run is.
    pub(super) fn plan_of(&self, is_chosen: &[bool], rng: &mut Stream) -> Plan {
        let is_there = self.joined(is_chosen);
        let is_fixed = self.nodes.iter().all(|node| node.chance >= 1.0 && node.one_of.is_empty());
        let fewest =
            self.nodes.len() + self.links.iter().map(|it| it.rooms.0 as usize).sum::<usize>();
        let mut plan = Plan { fewest_rooms: if is_fixed { fewest } else { 0 }, ..Plan::default() };
        let mut add =
            |(node, is_there): (&FlowNode, bool)| is_there.then(|| plan.add_room(node.room()));
        let rooms = Vec::from_iter(self.nodes.iter().zip(is_there).map(&mut add));
        for (link, ends) in self.links.iter().zip(self.ends()) {
            let Some([Some(from), Some(to)]) = ends.map(|ends| ends.map(|node| rooms[node])) else {
                continue;
            };
            let mut path = vec![from];
            for _ in 0..rng.count(link.rooms) {
                let (name, prefab) = (link.run_name(), link.prefab.clone());
                path.push(plan.add_room(PlanRoom { name, prefab, ..PlanRoom::default() }));
            }
            path.push(to);
            let first = plan.links.len();
            plan.links.extend(path.windows(2).map(|pair| PlanLink::open(pair[0], pair[1])));
            // A secret hides the whole run, and any other door is seen at its end.
            let barred = if link.door == LinkDoor::SECRET { first } else { plan.links.len() - 1 };
            (plan.links[barred].door, plan.links[barred].needs) = (link.door, link.needs.clone());
        }
        plan
    }

    pub(super) fn choose_rooms(&self, rng: &mut Stream) -> Vec<bool> {
        let mut chosen = BTreeMap::new();
        let mut is_chosen = |(index, node): (usize, &'_ FlowNode)| {
            if node.one_of.is_empty() {
                return node.chance >= 1.0 || rng.chance(node.chance);
            }
            let choice = chosen.entry(node.one_of.clone()).or_insert_with(|| {
                let rivals = Vec::from_iter(
                    (0..self.nodes.len()).filter(|&it| self.nodes[it].excludes(node)),
                );
                rng.weighted(&rivals, |&rival| self.nodes[rival].chance).copied()
            });
            *choice == Some(index)
        };
        self.nodes.iter().enumerate().map(&mut is_chosen).collect()
    }

    /// Those of the chosen rooms that are joined, through chosen rooms, to the one with the start, or
    /// else to the first.
    pub(super) fn joined(&self, is_chosen: &[bool]) -> Vec<bool> {
        let (outline, chosen) =
            (self.outline(), || (0..self.nodes.len()).filter(|&it| is_chosen[it]));
        let root = chosen().find(|&it| outline.rooms[it].has(Role::Start)).or(chosen().next());
        let Some(root) = root else { return is_chosen.to_vec() };
        let steps = outline.steps_from(root, |link, _| link.rooms.iter().all(|&it| is_chosen[it]));
        steps.iter().map(Option::is_some).collect()
    }
}
