//! The World tab: a world's levels or a dungeon's floors as pictures, joined by their portals.

mod cards;
mod form;

use egui::{Frame, Margin, Ui};

use self::cards::{Cards, Place};
pub use self::form::world_form;
use crate::{
    app::{
        command::{Command, Commands},
        flow::{FlowEditor, FlowEditorParts, Portrait, verdict_bar},
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{Grade, Pick, Preview, Selection, Tab},
    },
    level::{Highlight, LinkDoor, Plan, Role},
    params::words::{listed, spaced},
    passes::{Flow, FlowLike, FlowLink, FlowNode, FlowPart, World},
    project::Project,
};

/// How far apart the cards of a dungeon's floors are, in the units of a node's `at`.
const FLOOR_PITCH: (i32, i32) = (120, 105);

/// The parts of the state that the World tab uses.
pub struct WorldParts<'a> {
    pub project: &'a mut Project,
    pub preview: &'a Preview,
    pub selection: &'a mut Selection,
    pub commands: Commands<'a>,
}

/// The graph that the tab shows.
enum Graph {
    /// A dungeon's floors, or a world as one seed has grown it.
    Fixed(Flow),
    /// A copy of the project's world, as the designer drew it.
    Editable(World),
}

impl Graph {
    fn flow(&self) -> Flow {
        match self {
            Self::Fixed(flow) => flow.clone(),
            Self::Editable(world) => world.as_flow().into_owned(),
        }
    }
}

pub struct WorldTab {
    editor: FlowEditor,
    cards: Cards,
    /// Whether a world that `cycles` grows is shown as the designer drew it, and not as this seed has it.
    shows_drawing: bool,
}

impl WorldTab {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { editor: FlowEditor::default(), cards: Cards::new(ctx), shows_drawing: false }
    }

    pub fn fit(&mut self) {
        self.editor.fit();
    }

    pub fn ui(&mut self, ui: &mut Ui, parts: WorldParts) {
        let margin = Margin { left: 14, right: 14, top: 4, bottom: 4 };
        Frame::new().inner_margin(margin).show(ui, |ui| self.contents(ui, parts));
    }

    fn contents(&mut self, ui: &mut Ui, parts: WorldParts) {
        let WorldParts { project, preview, selection, commands } = parts;
        self.cards.follow(project);
        self.heading(ui, project);
        if project.has_world() {
            self.verdict_of_world(ui);
        }
        let graph = self.graph_of(project);
        let places = self.edit(ui, graph, project, selection, commands);
        let whole = project.has_world().then_some(Place::WHOLE_WORLD);
        self.cards.request(whole.iter().chain(&places), project, preview);
    }

    fn verdict_of_world(&self, ui: &mut Ui) {
        let whole = self.cards.get(&Place::WHOLE_WORLD).filter(|it| it.is_current);
        let (colour, text) = match whole.map(|it| &it.verdict) {
            Some(it) => {
                (it.grade.colour(), format!("The whole world: {}. {}", it.headline, it.detail))
            }
            None => (theme::weak_text(), "Proving the whole world.".into()),
        };
        verdict_bar(ui, colour, &text);
    }

    fn graph_of(&self, project: &Project) -> Graph {
        // A world that is too large to list has a verdict that says so.
        let Some(world) = project.world.as_ref().filter(|it| it.limit_problem().is_none()) else {
            return Graph::Fixed(flow_of_floors(project.floors));
        };
        match self.cards.get(&Place::WHOLE_WORLD).and_then(|it| it.plan.as_ref()) {
            Some(plan) if world.cycles.is_some() && !self.shows_drawing => {
                Graph::Fixed(flow_of(plan))
            }
            _ => Graph::Editable(world.clone()),
        }
    }

    /// Shows the graph and applies the designer's edits and clicks. It returns the place of each node.
    fn edit(
        &mut self,
        ui: &mut Ui,
        mut graph: Graph,
        project: &mut Project,
        selection: &mut Selection,
        mut commands: Commands,
    ) -> Vec<Place> {
        let (flow, is_fixed) = (graph.flow(), matches!(graph, Graph::Fixed(_)));
        let places = places_of(&flow, project);
        let chosen = places.iter().position(|it| *it == Place::of(project)).map(FlowPart::Node);
        let picked = match selection.picked {
            _ if is_fixed => chosen,
            Some(Pick::World(part)) => Some(part),
            _ => None,
        };
        let before = picked.or(chosen);
        let mut selected = before;
        let parts = FlowEditorParts {
            library: project.library(),
            level: &project.blank_map_of((1, 1)),
            selected: &mut selected,
            faulty: &Highlight::default(),
            portraits: &portraits(&self.cards, &flow.outline(), &places),
            is_fixed,
        };
        let clicked = match &mut graph {
            Graph::Fixed(flow) => self.editor.ui(ui, flow, parts),
            Graph::Editable(world) => self.editor.ui(ui, world, parts),
        };
        if let Graph::Editable(world) = graph {
            if project.world.as_ref() != Some(&world) {
                project.set_world(world, &project.level.clone());
            }
            if selected != before || clicked.is_some() {
                selection.picked = selected.map(Pick::World);
            }
        }
        match clicked {
            Some(node) if picked == Some(FlowPart::Node(node)) && picked == chosen => {
                commands.push(Command::ShowTab(Tab::Map))
            }
            Some(node) => places[node].go(project),
            None if selected.is_none() && before.is_some() && project.has_world() => {
                Place::WHOLE_WORLD.go(project)
            }
            None => {}
        }
        places
    }

    fn heading(&mut self, ui: &mut Ui, project: &mut Project) {
        ui.horizontal_wrapped(|ui| {
            let Some(world) = &project.world else {
                let button = ui.add_enabled(project.kept.is_empty(), Button::new("Make this a world"));
                if button.on_hover_text("Gives the floors stairs both ways, and lets you add branches, pits and keys").clicked() {
                    project.become_a_world();
                }
                return widgets::hint(ui, "Click a floor to choose it, and again to see it.");
            };
            if world.cycles.is_some() {
                let views = [(false, "As grown", "The world of this seed"), (true, "As drawn", "What it is grown from")];
                widgets::segments(ui, &mut self.shows_drawing, views);
            }
            widgets::hint(ui, "Click a level for its stack, and again to see it. Its colour is that of the last door before it.");
        });
    }
}

fn places_of(flow: &Flow, project: &Project) -> Vec<Place> {
    let place = |(depth, node): (u32, &FlowNode)| {
        if project.has_world() { Place::Level(node.name.clone()) } else { Place::Floor(depth) }
    };
    (1..).zip(&flow.nodes).map(place).collect()
}

fn portraits<'a>(cards: &'a Cards, plan: &Plan, places: &[Place]) -> Vec<Portrait<'a>> {
    let portrait = |(place, guards): (&Place, Vec<usize>)| {
        let card = cards.get(place);
        let verdict = card.filter(|it| it.is_current).map(|it| &it.verdict);
        let need = |&link: &usize| {
            let link = &plan.links[link];
            let opener =
                link.door.opener(&link.needs).map(|it| format!("{} {}", it.group, it.role.word()));
            format!(
                "the {}",
                spaced(opener.unwrap_or_else(|| format!("way over {}", link.needs)).trim())
            )
        };
        let needs = (!guards.is_empty())
            .then(|| format!("To get here takes {}.\n", listed(guards.iter().map(need))));
        Portrait {
            picture: card.map(|it| &it.picture),
            mark: verdict.map(|it| {
                (
                    if it.grade == Grade::Good { Symbol::Tick } else { Symbol::Warning },
                    it.grade.colour(),
                )
            }),
            guard: guards.last().copied(),
            title: format!(
                "{}: {}",
                place.title(),
                verdict.map_or("generating", |it| &it.headline)
            ),
            about: needs.unwrap_or_default() + verdict.map_or("", |it| &it.detail),
        }
    };
    places.iter().zip(guards_before(plan)).map(portrait).collect()
}

/// For each room, the links with a door to open on the way to it that has the fewest, in order.
fn guards_before(plan: &Plan) -> Vec<Vec<usize>> {
    let mut guards = vec![None; plan.rooms.len()];
    let mut queue = std::collections::VecDeque::from_iter(
        plan.room_with(Role::Start).map(|it| (it, Vec::new())),
    );
    while let Some((room, passed)) = queue.pop_front() {
        if guards[room].is_some() {
            continue;
        }
        for (index, link) in plan.links.iter().enumerate() {
            let Some(end) = link.rooms.iter().position(|&it| it == room) else { continue };
            match link.rooms[1 - end] {
                _ if end == 1 && link.door.is_directed() => {}
                next if link.door.is_guard() => {
                    queue.push_back((next, [&passed[..], &[index]].concat()))
                }
                next => queue.push_front((next, passed.clone())),
            }
        }
        guards[room] = Some(passed);
    }
    guards.into_iter().map(Option::unwrap_or_default).collect()
}

fn flow_of(plan: &Plan) -> Flow {
    let nodes = plan
        .rooms
        .iter()
        .map(|room| FlowNode { holds: room.holds.clone(), ..FlowNode::new(&room.name, &[]) });
    let links = plan.links.iter().map(|link| {
        let [from, to] = link.rooms.map(|room| &plan.rooms[room].name);
        FlowLink { door: link.door, needs: link.needs.clone(), ..FlowLink::new(from, to) }
    });
    Flow { nodes: nodes.collect(), links: links.collect() }
}

/// A dungeon's floors, in rows that wind to and fro. Each leads only down.
fn flow_of_floors(floors: u32) -> Flow {
    let columns = (3 * floors as i32 / 2).isqrt() + 1;
    let node = |index: i32| {
        let (row, along) = (index / columns, index % columns);
        let column = if row % 2 == 0 { along } else { columns - 1 - along };
        let at = Some((column * FLOOR_PITCH.0, row * FLOOR_PITCH.1));
        FlowNode { at, ..FlowNode::new(&format!("floor {}", index + 1), &[]) }
    };
    let nodes = Vec::from_iter((0..floors as i32).map(node));
    let stairs = |[above, below]: &[FlowNode; 2]| FlowLink {
        door: LinkDoor::Entity(Role::OneWay),
        ..FlowLink::new(&above.name, &below.name)
    };
    Flow { links: nodes.array_windows().map(stairs).collect(), nodes }
}
