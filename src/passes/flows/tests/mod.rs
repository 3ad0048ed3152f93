mod cycles;
mod layout;
mod plans;
mod side_view;
mod vaults;

use std::collections::BTreeSet;

use crate::{
    Level, Project,
    engine::Generator,
    grid::GridKind,
    level::{EntityKind, Map, Moves, Plan},
};

fn project(body: &str) -> Project {
    Project::from_ron(&format!("({body})")).unwrap_or_else(|error| panic!("{error}"))
}

/// A Flow pass of rooms such as `a(start,key)` and links such as `a-b` or `a-b(door: Lock)`.
fn flow(rooms: &str, links: &str) -> String {
    let split = |text: &str| {
        let (name, rest) = text.split_once('(').unwrap_or((text, ")"));
        (name.trim().to_owned(), rest.trim_end_matches(')').to_owned())
    };
    let node = |(name, holds): (String, String)| {
        let holds = Vec::from_iter(holds.split(',').filter(|it| !it.is_empty()));
        format!("(name: {name:?}, holds: {holds:?}),")
    };
    let link = |text: &str| {
        let (ends, fields) = text.split_once('(').unwrap_or((text, ")"));
        let (from, to) = ends.trim().split_once('-').unwrap();
        format!("(from: {from:?}, to: {to:?}, {fields},")
    };
    let nodes: String = rooms.split_whitespace().map(split).map(node).collect();
    let links: String = links.split(';').filter(|it| !it.is_empty()).map(link).collect();
    format!("(pass: Flow(nodes: [{nodes}], links: [{links}]))")
}

/// The project on each kind of grid, and with eight-way moves.
fn on_every_grid(project: &Project) -> impl Iterator<Item = Project> {
    let ways = GridKind::all()
        .map(|grid| (grid, Moves::Four))
        .chain([(GridKind::Square, Moves::SQUEEZING)]);
    ways.map(|(grid, moves)| Project { grid, moves, ..project.clone() })
}

/// The last plan that a project's passes write, and the map in the end.
fn plan_and_map(project: &Project) -> (Plan, Map) {
    let outcome = Generator::plain().run_once(project);
    outcome
        .accept()
        .unwrap_or_else(|error| panic!("{:?}, {:?}: {error}", project.grid, project.moves));
    let plan = outcome.stages.iter().rev().find_map(|stage| stage.map.plan());
    (plan.unwrap().clone(), outcome.analysis.map.clone())
}

fn warning(level: &Level) -> &str {
    level.warnings().iter().find(|it| it.starts_with("pass")).map_or("", String::as_str)
}

fn count(map: &Map, kind: EntityKind) -> usize {
    map.distinct_entities().filter(|(_, entity)| entity.kind() == kind).count()
}

/// Asserts, by a flood over cells, that each room of the plan is one piece of floor, and that the
/// floor between the rooms joins just the pairs that the plan links.
#[track_caller]
fn assert_built_as_planned(plan: &Plan, map: &Map) {
    let room_at = |cell| {
        let name = Plan::room_name(map.tags(cell))?;
        plan.rooms.iter().position(|room| room.name == name)
    };
    let (mut seen, mut rooms, mut links) = (BTreeSet::new(), Vec::new(), Vec::new());
    for first in map.walkable_cells() {
        if !seen.insert(first) {
            continue;
        }
        let (room, mut open, mut touched) = (room_at(first), vec![first], BTreeSet::new());
        while let Some(cell) = open.pop() {
            for near in map.grid.neighbours(cell, map.touch()).filter(|&it| map.is_walkable(it)) {
                if room_at(near) != room {
                    touched.extend(room_at(near));
                } else if seen.insert(near) {
                    open.push(near);
                }
            }
        }
        match room {
            Some(room) if touched.is_empty() => rooms.push(room),
            Some(room) => panic!("`{}` touches another room", plan.rooms[room].name),
            None => links.push(Vec::from_iter(touched)),
        }
    }
    let mut planned =
        Vec::from_iter(plan.pairs().into_iter().map(|[a, b]| vec![a.min(b), a.max(b)]));
    rooms.sort_unstable();
    links.sort();
    planned.sort();
    assert_eq!((rooms, links), (Vec::from_iter(0..plan.rooms.len()), planned));
}

#[test]
fn the_examples_in_the_manual_work() {
    let page = include_str!("../../../../docs/flows.md").replace("\r\n", "\n");
    let mut examples = page.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next());
    let (plan, map) = plan_and_map(&Project::from_ron(examples.next().unwrap()).unwrap());
    assert_built_as_planned(&plan, &map);
    let patterns = examples.next().unwrap();
    let (plan, _) = plan_and_map(&project(&format!(
        "{patterns} passes: [(pass: Cycles(always: [\"winch\"]))]"
    )));
    assert!(plan.rooms.iter().any(|room| room.name == "winch_room"));
}
