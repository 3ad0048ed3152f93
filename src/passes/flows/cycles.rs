//! The pass that grows a plan from nested loops.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use super::{
    PlanVerdict,
    candidates::BARRIER_TAG,
    pattern::{CyclePattern, RolledPattern},
    upgrades::{add_branch, join_by_barrier},
};
use crate::{
    level::{Highlight, LinkDoor, Plan, PlanLink, PlanRoom, Role, RoleName, Tile},
    params::{
        Names, Span, Step, params,
        words::{counted, listed, spaced},
    },
    passes::{Cx, Library, Pass, Prerequisite, Scope, Shortfall},
};

/// How many places are tried for a pattern that must be used, and how many tries in a row may fail
/// before the plan counts as full.
const MOST_TRIES: u32 = 40;
/// The rooms of a branch behind a barrier: the barrier, a hall and the room at its end.
const BRANCH_ROOMS: usize = 3;
/// The prefab tags of the first room, of the last, and of the room at the end of a side loop.
const END_PREFABS: [&str; 3] = ["entrance", "boss", "treasury"];

params! {
    /// Grows a plan from nested loops, each with a pattern of doors and keys. It enriches the plan
    /// of a Flow above it, or else begins with an entrance and a lair.
    pub struct Cycles {
        /// How many rooms the plan has in the end.
        rooms: Span = Span(10, 14) => within(2, 200).usually(4, 40),
        /// The least number of loops.
        loops: u32 = 1 => within(0, 64).usually(0, 8),
        /// Items that grant abilities, in the order in which they are found. It takes each to get to
        /// the next, and the last to get to the exit.
        abilities: Vec<String> = Vec::new() => names(Names::Item),
        /// The patterns that are used first, in this order.
        always: Vec<String> = Vec::new() => names(Names::Pattern),
        /// The patterns that the rest is drawn from. If this is empty, all are.
        patterns: Vec<String> = Vec::new() => names(Names::Pattern),
        /// How likely a pattern is to lead aside, to a treasury, and not to replace a link.
        side_loops: f32 = 0.2 => share(),
        /// The most links that it gives one room.
        most_links: u32 = 4 => within(3, 8),
        /// Every loop gets an even number of rooms, which equal square rooms need to close it wall to
        /// wall.
        even_loops: bool = false,
    }
}

impl Pass for Cycles {
    fn summary(&self) -> String {
        format!("{} rooms, {} or more", self.rooms, counted(self.loops, "loop"))
    }

    fn check(&self, scope: &mut Scope) {
        if !scope.has(Prerequisite::Plan) {
            [Prerequisite::Plan, Prerequisite::Start, Prerequisite::Exit]
                .into_iter()
                .for_each(|it| scope.gives(it));
            ["entrance", "lair"]
                .iter()
                .for_each(|name| scope.gives_tag(&format!("{}{name}", Plan::ROOM_TAG)));
        }
        for (index, item) in self.abilities.iter().enumerate() {
            scope.gives_tag(BARRIER_TAG);
            let repeat =
                self.abilities[..index].contains(item).then(|| format!("`{item}` is listed twice"));
            if let Some(message) = scope.unknown_need(LinkDoor::Ability, item).or(repeat) {
                scope.report([Step::Field("abilities"), Step::Item(index)], message);
            }
        }
        for pattern in self.usable(scope.library) {
            scope.gives_tag(&format!("{}{}", CyclePattern::ROOM_TAG, pattern.name));
            pattern.flow.declare(scope);
            if !scope.library.is_built_in(pattern)
                && let Some(problem) = pattern.problems(scope).into_iter().next()
            {
                scope.report([Step::Field("patterns")], problem.message);
            }
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let plan = cx.map.plan().cloned().unwrap_or_else(|| first_plan(cx.library));
        let verdict = PlanVerdict::of(&plan, cx.library, &cx.map);
        if let Some(fault) = verdict.fault.as_ref().filter(|_| !verdict.is_sound()) {
            let message = format!("only a sound plan can be grown, and {fault}");
            cx.map.set_plan(Some(Plan { highlight: verdict.place, has_failed: true, ..plan }));
            return Err(Shortfall(message));
        }
        let mut growth = GrowingPlan {
            pass: self,
            idle_doors: verdict.idle_doors(&plan),
            plan,
            used: Vec::new(),
        };
        growth.show(cx, format!("Begin with {}", counted(growth.plan.rooms.len(), "room")));

        let (wanted, all) = (cx.rng.count(self.rooms) as usize, cx.library.all_patterns());
        let mut result = growth.add_abilities(cx, wanted);
        for pattern in self.always.iter().filter_map(|name| all.iter().find(|it| it.name == *name))
        {
            result = result.and(growth.insist_on(cx, pattern));
        }
        let (drawn, mut misses) = (Vec::from_iter(all.into_iter().filter(|it| self.draws(it))), 0);
        while misses < MOST_TRIES
            && (growth.plan.rooms.len() < wanted || growth.plan.loops() < self.loops as usize)
            && let Some(pattern) = cx.rng.weighted(&drawn, |pattern| growth.weight(pattern))
        {
            misses = if growth.try_pattern(cx, pattern).is_ok() { 0 } else { misses + 1 };
        }
        while growth.plan.rooms.len() < wanted && growth.lengthen(cx) {}

        growth.plan.highlight = Highlight::default();
        growth.plan.fewest_rooms = growth.plan.fewest_rooms.max(self.rooms.0 as usize);
        let (rooms, loops) = (growth.plan.rooms.len(), growth.plan.loops());
        growth.show(
            cx,
            format!("The plan has {} and {}", counted(rooms, "room"), counted(loops, "loop")),
        );
        result?;
        if loops < self.loops as usize {
            let advice = "allow more rooms, or other patterns";
            return Err(Shortfall(format!(
                "it made {loops} of {}: {advice}",
                counted(self.loops, "loop")
            )));
        }
        if rooms < self.rooms.0 as usize {
            return Err(Shortfall(format!(
                "it made {rooms} of {}: no open link can take another",
                counted(self.rooms.0, "room")
            )));
        }
        Ok(())
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let patterns = self.usable(library);
        let wanted =
            patterns.iter().flat_map(|pattern| pattern.flow.wanted_prefabs()).chain(END_PREFABS);
        let obstacles = patterns.iter().flat_map(|pattern| pattern.flow.obstacles(library));
        obstacles
            .chain(library.tiles_of_prefabs(wanted.map(|wanted| library.wish(wanted))))
            .collect()
    }
}

impl Cycles {
    /// Whether the pass may draw this pattern at random.
    fn draws(&self, pattern: &CyclePattern) -> bool {
        match self.patterns.is_empty() {
            true => pattern.weight > 0.0,
            false => self.patterns.contains(&pattern.name),
        }
    }

    /// Every pattern that the pass may use.
    fn usable<'a>(&self, library: Library<'a>) -> Vec<&'a CyclePattern> {
        let is_usable = |it: &&CyclePattern| self.always.contains(&it.name) || self.draws(it);
        library.all_patterns().into_iter().filter(is_usable).collect()
    }
}

fn end_room(name: &str, prefab: &str, holds: &str, library: Library) -> PlanRoom {
    PlanRoom {
        name: name.into(),
        prefab: library.wish(prefab).into(),
        holds: vec![holds.into()],
        opens: String::new(),
        tags: Vec::new(),
    }
}

fn first_plan(library: Library) -> Plan {
    let rooms = vec![
        end_room("entrance", END_PREFABS[0], "start", library),
        end_room("lair", END_PREFABS[1], "exit", library),
    ];
    Plan { rooms, links: vec![PlanLink::open(0, 1)], ..Plan::default() }
}

/// The first thing that a plan holds twice although it must be unique, such as the exit.
fn repeated_holding(plan: &Plan) -> Option<RoleName<'_>> {
    let (holdings, mut seen) = (plan.rooms.iter().flat_map(|room| room.roles()), BTreeSet::new());
    holdings.filter(|holding| holding.role.is_unique()).find(|&holding| !seen.insert(holding))
}

/// Whether a plan has a boss door, and a way to the exit that does not pass it.
fn has_idle_boss_door(plan: &Plan) -> bool {
    let is_boss_door = |link: &PlanLink| link.door.role() == Some(Role::BossDoor);
    let passes = |link: &PlanLink, room| {
        !is_boss_door(link) && (!link.door.is_directed() || link.rooms[0] == room)
    };
    let ends = plan.room_with(Role::Start).zip(plan.room_with(Role::Exit));
    plan.links.iter().any(is_boss_door)
        && ends.is_some_and(|(start, exit)| plan.steps_from(start, passes)[exit].is_some())
}

/// Gives all the links of the exit's room to a new room, and returns the two, which are not joined.
fn gap_before_exit(plan: &mut Plan) -> Option<[usize; 2]> {
    let (lair, lobby) = (plan.room_with(Role::Exit)?, plan.add_room(RolledPattern::plain_room()));
    let ends = plan.links.iter_mut().flat_map(|link| &mut link.rooms);
    ends.filter(|room| **room == lair).for_each(|room| *room = lobby);
    Some([lobby, lair])
}

/// Puts a plain room into a link, before its door, and highlights it.
fn insert_room(plan: &mut Plan, link: usize) {
    let room = plan.add_room(RolledPattern::plain_room());
    let from = std::mem::replace(&mut plan.links[link].rooms[0], room);
    plan.links.push(PlanLink::open(from, room));
    plan.highlight.rooms.push(room);
    plan.highlight.links.extend([link, plan.links.len() - 1]);
}

/// Puts a plain room into each link that closes a loop of an odd length.
fn make_loops_even(plan: &mut Plan) {
    // Each room is two nodes, one for each colour of a chessboard. A link joins unlike colours, so
    // it closes an odd loop if its rooms are already known to have the same colour.
    let mut colours = UnionFind::new(2 * plan.rooms.len());
    let mut links = Vec::from_iter(0..plan.links.len());
    // Open links are split first, so that a link with a door keeps its two rooms where possible.
    links.sort_by_cached_key(|&link| plan.links[link].door == LinkDoor::Open);
    for link in links {
        let [a, b] = plan.links[link].rooms.map(|room| 2 * room);
        if colours.equiv(a, b) {
            insert_room(plan, link);
        } else {
            colours.union(a, b + 1);
            colours.union(a + 1, b);
        }
    }
}

/// A sound plan, and what has been added to it.
struct GrowingPlan<'a> {
    pass: &'a Cycles,
    plan: Plan,
    idle_doors: usize,
    /// The name of the pattern of each step.
    used: Vec<String>,
}

impl GrowingPlan<'_> {
    fn show(&self, cx: &mut Cx, caption: String) {
        cx.map.set_plan(Some(self.plan.clone()));
        cx.map.milestone(|_| caption);
    }

    /// A pattern's weight falls with each use, so that a plan has many kinds.
    fn weight(&self, pattern: &CyclePattern) -> f32 {
        let uses = self.used.iter().filter(|&name| *name == pattern.name).count() as u32;
        let weight = if pattern.weight > 0.0 { pattern.weight } else { 1.0 };
        if pattern.most.is_some_and(|most| uses >= most) {
            0.0
        } else {
            weight / (1 + 3 * uses) as f32
        }
    }

    /// A barrier, or a room that names its prefab, may have few door sites, so it gets no more links.
    fn has_door_for(&self, room: &PlanRoom, links: usize) -> bool {
        room.prefab.is_empty()
            && !room.tags.iter().any(|tag| tag == BARRIER_TAG)
            && links <= self.pass.most_links as usize
    }

    fn open_links(&self) -> Vec<usize> {
        Vec::from_iter(
            (0..self.plan.links.len()).filter(|&it| self.plan.links[it].door == LinkDoor::Open),
        )
    }

    /// Takes an open link out of the plan, or adds a treasury, and returns the two rooms that a pattern
    /// is to join. A player comes to the first of them first.
    fn make_gap(&self, cx: &mut Cx, plan: &mut Plan) -> Option<[usize; 2]> {
        let has_spare_door =
            |&room: &usize| self.has_door_for(&plan.rooms[room], plan.degree(room) + 1);
        let (hosts, open) =
            (Vec::from_iter((0..plan.rooms.len()).filter(has_spare_door)), self.open_links());
        if !hosts.is_empty() && (open.is_empty() || cx.rng.chance(self.pass.side_loops)) {
            let host = *cx.rng.pick(&hosts)?;
            return Some([
                host,
                plan.add_room(end_room("treasury", END_PREFABS[2], "any_item", cx.library)),
            ]);
        }
        let is_forward = |link: &PlanLink, room| {
            link.door != LinkDoor::SECRET && (!link.door.is_directed() || link.rooms[0] == room)
        };
        let steps = plan.steps_from(plan.room_with(Role::Start)?, is_forward);
        let mut ends = plan.links.remove(*cx.rng.pick(&open)?).rooms;
        ends.sort_by_cached_key(|&room| steps[room].unwrap_or(u32::MAX));
        Some(ends)
    }

    /// Evens out a plan's loops if the pass asks for that, and refuses a plan that is then too
    /// large.
    fn settle(&self, plan: &mut Plan) -> Result<(), String> {
        if self.pass.even_loops {
            make_loops_even(plan);
        }
        let most = self.pass.rooms.1;
        if plan.rooms.len() > most as usize {
            return Err(format!("the plan would have more than {most} rooms"));
        }
        Ok(())
    }

    /// Settles a plan, and refuses one that is not sound or in which a lock has become idle.
    fn vet(&self, cx: &Cx, plan: &mut Plan) -> Result<(), String> {
        if crate::work::is_spent() {
            return Err("the work has met its bound".into());
        }
        self.settle(plan)?;
        if let Some(holding) = repeated_holding(plan) {
            return Err(format!("the plan has its `{holding}` already"));
        }
        let verdict = PlanVerdict::of(plan, cx.library, &cx.map);
        if !verdict.is_sound() {
            return Err(verdict.fault.unwrap_or_default());
        }
        if verdict.idle_doors(plan) > self.idle_doors {
            let idle = "a door would keep a player from no key, item or exit";
            return Err(verdict.fault.unwrap_or_else(|| idle.into()));
        }
        Ok(())
    }

    /// Hides the items that grant abilities, in a plan that is to have `wanted` rooms in the end.
    fn add_abilities(&mut self, cx: &mut Cx, wanted: usize) -> Result<(), Shortfall> {
        if self.pass.abilities.is_empty() {
            return Ok(());
        }
        let mut reason = String::from("no room can take another link");
        for _ in 0..MOST_TRIES {
            let Some(mut plan) = self.with_abilities(cx, wanted) else { continue };
            if let Err(refusal) = self.vet(cx, &mut plan) {
                reason = refusal;
                continue;
            }
            self.plan = plan;
            let items = listed(self.pass.abilities.iter().map(|item| format!("`{item}`")));
            self.show(cx, format!("Hide {items}, and bar the way on until each is found"));
            return Ok(());
        }
        Err(Shortfall(format!("the abilities fit nowhere: {reason}")))
    }

    /// The plan with a branch to each item. The barrier that an item opens is off a room that a player
    /// passed before they found it, so they must go back.
    fn with_abilities(&self, cx: &mut Cx, wanted: usize) -> Option<Plan> {
        let (mut plan, items) = (self.plan.clone(), &self.pass.abilities);
        let gap = gap_before_exit(&mut plan)?;
        join_by_barrier(&mut plan, gap, items.last()?);
        let (mut needs, mut passed) = (None, plan.rooms.len());
        for (index, item) in items.iter().enumerate() {
            let host = self.host_among(cx, &mut plan, passed)?;
            passed = plan.rooms.len();
            add_branch(
                &mut plan,
                host,
                needs,
                end_room("shrine", END_PREFABS[2], item, cx.library),
            );
            needs = Some(item);
            // A treasure rewards each return, if a third of the rooms is still left for loops.
            if plan.rooms.len() + BRANCH_ROOMS * (items.len() - index) <= 2 * wanted / 3 {
                let host = self.host_among(cx, &mut plan, passed)?;
                let treasury = end_room("treasury", END_PREFABS[2], "any_item", cx.library);
                add_branch(&mut plan, host, needs, treasury);
            }
        }
        Some(plan)
    }

    /// One of a plan's first `count` rooms that can take another link, or else a new room among them.
    fn host_among(&self, cx: &mut Cx, plan: &mut Plan, count: usize) -> Option<usize> {
        let is_host = |&room: &usize| {
            self.has_door_for(&plan.rooms[room], plan.degree(room) + 1)
                && !plan.rooms[room].has(Role::Exit)
        };
        if let Some(&host) = cx.rng.pick(&Vec::from_iter((0..count).filter(is_host))) {
            return Some(host);
        }
        let is_open = |&link: &usize| {
            plan.links[link].door == LinkDoor::Open && plan.links[link].rooms[1] < count
        };
        let link = *cx.rng.pick(&Vec::from_iter((0..plan.links.len()).filter(is_open)))?;
        insert_room(plan, link);
        Some(plan.rooms.len() - 1)
    }

    /// Tries a pattern in place after place. If it fits in none, the last refusal is the reason.
    fn insist_on(&mut self, cx: &mut Cx, pattern: &CyclePattern) -> Result<(), Shortfall> {
        let mut reason = String::new();
        for _ in 0..MOST_TRIES {
            match self.try_pattern(cx, pattern) {
                Ok(()) => return Ok(()),
                Err(refusal) => reason = refusal,
            }
        }
        Err(Shortfall(format!("`{}` fits nowhere: {reason}", pattern.name)))
    }

    /// Tries a pattern in one place, and keeps it if the plan stays sound and no lock becomes idle.
    fn try_pattern(&mut self, cx: &mut Cx, pattern: &CyclePattern) -> Result<(), String> {
        let mut plan = self.plan.clone();
        let mut hosts = self.make_gap(cx, &mut plan).ok_or("no open link is left")?;
        let piece = pattern
            .roll(&plan, cx.library, &mut cx.rng)
            .ok_or("chance left out one of its ends")?;
        let has_door_for = |room: &PlanRoom, links| self.has_door_for(room, links);
        piece.clone().graft(&mut plan, hosts, has_door_for);
        if has_idle_boss_door(&plan) && !has_idle_boss_door(&self.plan) {
            plan = self.plan.clone();
            hosts = gap_before_exit(&mut plan).ok_or("no room holds the exit")?;
            piece.graft(&mut plan, hosts, has_door_for);
        }
        self.vet(cx, &mut plan)?;
        let [from, to] = hosts.map(|room| &plan.rooms[room].name);
        let caption =
            format!("Add “{}” from `{from}` to `{to}`. {}", spaced(&pattern.name), pattern.about);
        self.plan = plan;
        self.used.push(pattern.name.clone());
        self.show(cx, caption);
        Ok(())
    }

    /// Puts a plain room into an open link, if there is one that can take it.
    fn lengthen(&mut self, cx: &mut Cx) -> bool {
        let mut links = self.open_links();
        let first = cx.rng.index(links.len());
        links.rotate_left(first);
        let lengthened = links.into_iter().find_map(|link| {
            let mut plan = Plan { highlight: Highlight::default(), ..self.plan.clone() };
            insert_room(&mut plan, link);
            self.settle(&mut plan).is_ok().then_some(plan)
        });
        let Some(plan) = lengthened else { return false };
        self.plan = plan;
        self.show(cx, "Add a room to a link, to make up the number".into());
        true
    }
}
