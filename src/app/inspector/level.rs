//! Inspectors for the parts of a level: cell, entity, room and Map Element.

use egui::{RichText, Ui};

use crate::{
    analysis::{Analysis, RegionRole},
    app::{
        command::{Command, Commands},
        fitness,
        look::widgets::{self, fact},
        paint,
        state::{PaintEdit, Pick, Preview, Selection},
    },
    grid::{Cell, Grid},
    level::{ElementId, Entity, EntityKind, RegionId},
    params::words::{counted, joined, spaced, title},
    passes::Placed,
    project::Project,
};

/// A list longer than this ends in a count.
const MOST_LISTED: usize = 12;

pub struct ElementSummary<'a> {
    pub icon: Option<&'a Entity>,
    pub title: String,
    pub place: String,
}

fn element_entities(analysis: &Analysis, id: ElementId) -> impl Iterator<Item = &Entity> {
    analysis.map.entities().iter().filter(move |entity| entity.element == Some(id))
}

pub fn describe_element(analysis: &Analysis, id: ElementId) -> ElementSummary<'_> {
    let (element, rooms) = (&analysis.map.elements()[id], analysis.rooms());
    let numbers = Vec::from_iter(element.rooms.iter().filter_map(|&cell| rooms.region_at(cell)));
    let lock = element_entities(analysis, id).find(|part| part.kind() == EntityKind::Lock);
    let (name, place) = match (lock, &numbers[..]) {
        (Some(lock), &[room, key]) if element.name == "lock_and_key" => {
            (&lock.name, format!("{} · key in {key}", rooms.name(room)))
        }
        (_, &[room]) => (&element.name, rooms.name(room)),
        _ => (&element.name, format!("rooms {}", joined(&numbers, ", "))),
    };
    ElementSummary {
        icon: lock.or(element_entities(analysis, id).next()),
        title: title(name),
        place,
    }
}

pub fn ui(
    ui: &mut Ui,
    pick: Pick,
    project: &Project,
    preview: &mut Preview,
    selection: &mut Selection,
    commands: &mut Commands,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let Some(analysis) = preview.analysis() else {
        return widgets::hint(ui, "Working out the room graph…");
    };
    let mut inspector = LevelInspector { analysis, next: None };
    let mut frame = None;
    if let Pick::Cell(cell) = pick {
        if let Some(id) = analysis.map.entity_at(cell) {
            let entity = &analysis.map.entities()[id];
            inspector.entity(ui, entity);
            own_settings(ui, entity, project, commands);
        }
        inspector.cell(ui, cell);
        super::missing_art::at_cell(ui, &analysis.map, preview.art(), cell);
        frame = super::provenance::ui(ui, preview, cell);
        ui.add_space(12.0);
    }
    match (pick, selection.element(preview), selection.region(preview)) {
        (Pick::Element(_), Some(id), _) => inspector.element(ui, id),
        (.., Some(id)) => {
            inspector.region(ui, id);
            fitness::room_lines(ui, selection.role_reports(project, preview), analysis.rooms(), id);
        }
        (Pick::Cell(_), ..) => {}
        _ => widgets::hint(ui, "What is selected does not exist at this frame."),
    }
    selection.picked = inspector.next.or(selection.picked);
    if let Some(frame) = frame {
        preview.step_to(frame);
    }
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let is_floor = selection.region(preview).is_some();
        for (label, command) in
            [("Play from here", Command::PlayFromHere), ("Delete this entity", Command::Delete)]
        {
            if is_floor && commands.is_enabled(&command) {
                commands.button(ui, widgets::Button::new(label), command);
            }
        }
    });
}

/// Shows the facing, the container and the properties of one entity. A change to them goes into a Drawing.
fn own_settings(ui: &mut Ui, entity: &Entity, project: &Project, commands: &mut Commands) {
    let (grid, library) = (Grid::new(project.grid, project.size), project.library());
    if let Some(before) = Placed::like(entity, grid, library).filter(|_| !project.is_whole_world())
    {
        let mut placed = before.clone();
        ui.collapsing("Change this one", |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            paint::own_values(ui, &mut placed, entity, library);
        });
        if placed != before {
            commands.push(Command::Paint(PaintEdit::Customise(entity.cell, placed)));
        }
    }
    ui.add_space(12.0);
}

struct LevelInspector<'a> {
    analysis: &'a Analysis,
    /// The target of the link that was clicked in this frame.
    next: Option<Pick>,
}

impl LevelInspector<'_> {
    fn link(&mut self, ui: &mut Ui, text: String, pick: Pick) {
        if ui.link(text).on_hover_text("Select it").clicked() {
            self.next = Some(pick);
        }
    }

    fn entity_links<'e>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        entities: impl Iterator<Item = &'e Entity>,
    ) {
        let entities = Vec::from_iter(entities);
        for (index, entity) in entities.iter().enumerate().take(MOST_LISTED) {
            widgets::row(ui, if index == 0 { label } else { "" }, "", |ui| {
                widgets::entity_icon(ui, entity);
                self.link(ui, title(&entity.name), Pick::Cell(entity.cell));
            });
        }
        if entities.len() > MOST_LISTED {
            fact(ui, "", format!("and {} more", entities.len() - MOST_LISTED));
        }
    }

    fn room_links(&mut self, ui: &mut Ui, label: &str, ids: impl Iterator<Item = RegionId>) {
        widgets::row(ui, label, "", |ui| {
            ui.horizontal_wrapped(|ui| {
                for id in ids.take(MOST_LISTED) {
                    let rooms = self.analysis.rooms();
                    self.link(
                        ui,
                        rooms.name(id).replace(' ', "\u{a0}"),
                        Pick::Room(rooms.regions[id].centre),
                    );
                }
            });
        });
    }

    fn entity(&mut self, ui: &mut Ui, entity: &Entity) {
        let map = &self.analysis.map;
        ui.horizontal(|ui| {
            widgets::entity_icon(ui, entity);
            ui.label(RichText::new(title(&entity.name)).heading());
        });
        let reach = if entity.is_solid() {
            ", solid"
        } else if self.analysis.reach.has(entity.cell) || !self.analysis.reach.is_complete() {
            ""
        } else {
            ", out of reach"
        };
        fact(ui, "Kind", format!("{}{reach}", spaced(entity.kind().name())));
        if !entity.grants.is_empty() {
            fact(ui, "Grants", joined(entity.grants.iter().map(|it| it.noun()), ", "));
        }
        self.mechanism(ui, entity);
        self.entity_links(
            ui,
            "Opened by",
            entity.opened_by.iter().map(|&key| &map.entities()[key]),
        );
        self.entity_links(ui, "Links to", entity.links.iter().map(|&id| &map.entities()[id]));
        if let Some(id) = entity.element {
            let name = title(&map.elements()[id].name);
            widgets::row(ui, "Part of", "", |ui| self.link(ui, name, Pick::Element(id)));
        }
        if !entity.block.is_cell() {
            fact(ui, "Covers", format!("{}×{} cells", entity.block.width, entity.block.height));
        }
        entity.container().into_iter().for_each(|container| fact(ui, "Lies in", spaced(container)));
        self.entity_links(ui, "Led by", entity.leader.iter().map(|&id| &map.entities()[id]));
        let own = map.entity_at(entity.cell);
        self.entity_links(ui, "Leads", map.entities().iter().filter(|it| it.leader == own));
        for (name, value) in &entity.properties {
            fact(ui, name, value);
        }
    }

    /// A mechanism's settings, and the others of its pool or channel that it works with.
    fn mechanism(&mut self, ui: &mut Ui, entity: &Entity) {
        let on_or_off = |is_on| if is_on { "its channel is on" } else { "its channel is off" };
        let from =
            Vec::from_iter(entity.from.iter().filter(|&&cell| self.analysis.map.is_walkable(cell)));
        let facts = [
            ("Pool", entity.pool().map(String::from)),
            ("Channel", entity.channel().map(String::from)),
            ("Open while", entity.open_when().map(|state| on_or_off(state).into())),
            ("Entered from", (!from.is_empty()).then(|| joined(from, ", "))),
            (
                "Stays open",
                entity.stays_open().map(|stays| if stays { "yes" } else { "no" }.into()),
            ),
        ];
        for (label, value) in facts {
            value.into_iter().for_each(|value| fact(ui, label, value));
        }
        if entity.pool().or(entity.channel()).is_some() {
            let others = self.analysis.map.distinct_entities().map(|(_, other)| other);
            let is_partner = |other: &&Entity| {
                other.kind() != entity.kind()
                    && (other.pool(), other.channel()) == (entity.pool(), entity.channel())
            };
            self.entity_links(
                ui,
                if entity.is_barrier() { "Opened by" } else { "Opens" },
                others.filter(is_partner),
            );
        }
    }

    fn cell(&self, ui: &mut Ui, cell: Cell) {
        let map = &self.analysis.map;
        ui.heading(format!("Cell {cell}"));
        let tile = map.tile(cell);
        let traits = [
            (tile.walkable, ", walkable"),
            (tile.opaque, ", opaque"),
            (tile.climbable, ", climbable"),
            (tile.platform, ", a platform"),
            (tile.slope.is_some(), ", a slope"),
            (tile.liquid, ", a liquid"),
            (tile.deadly, ", deadly"),
        ];
        let traits: String =
            traits.into_iter().filter_map(|(has, name)| has.then_some(name)).collect();
        fact(ui, "Tile", format!("{}{traits}", tile.name));
        if let Some(height) = tile.spring() {
            fact(ui, "Spring", format!("throws a player {height} cells high"));
        }
        tile.needs().into_iter().for_each(|item| fact(ui, "Needs", spaced(item)));
        if tile.step_damage > 0 || tile.step_turns > 1 {
            let turns = counted(tile.step_turns, "turn");
            fact(ui, "A step", format!("takes {turns}, and does {} damage", tile.step_damage));
        }
        if self.analysis.traps().is_some_and(|traps| traps.has(cell)) {
            fact(ui, "Trap", "a player can be stuck here");
        }
        for (name, value) in &tile.properties {
            fact(ui, name, value);
        }
        for (name, values) in map.fields() {
            fact(ui, name, format!("{:.3}", values[cell]));
        }
    }

    fn region(&mut self, ui: &mut Ui, id: RegionId) {
        let (map, rooms) = (&self.analysis.map, self.analysis.rooms());
        ui.heading(title(&rooms.name(id)));
        ui.add_space(4.0);
        let required = self.analysis.required();
        let role = match (rooms.role(id), required.reasons.get(&id)) {
            (RegionRole::Mandatory, _) => {
                "Mandatory: every way from the start to the exit passes through it."
            }
            (_, Some(reason)) => &format!("Required: it {reason}. No play can finish without it."),
            (RegionRole::CutOff, _) => "Cut off: nothing joins it to the start.",
            _ if required.answers[id].is_none() => {
                "Perhaps required: the search met its bound before it could tell."
            }
            (RegionRole::DeadEnd, _) => {
                "In a dead end: a player who comes here must go back the same way."
            }
            _ => "Optional: the exit can be reached without it.",
        };
        widgets::hint(ui, role);
        if let Some(crossings) = self.analysis.crossings() {
            if crossings.is_out_of_reach(self.analysis, id) {
                widgets::hint(ui, "Out of reach: no jump gets a player into it.");
            }
            for feat in Vec::from_iter(crossings.feats_before(id)).into_iter().rev() {
                widgets::hint(ui, &format!("On the way here, {}.", feat.describe(map)));
            }
        }
        ui.add_space(4.0);
        fact(ui, "Cells", rooms.regions[id].size);
        fact(ui, "Links", rooms.degree(id));
        self.room_links(ui, "Leads to", rooms.next_rooms(id).into_iter());
        if !rooms.regions[id].tags.is_empty() {
            fact(ui, "Tags", rooms.regions[id].tags.join(", "));
        }
        self.entity_links(
            ui,
            "Holds",
            map.entities().iter().filter(|e| rooms.region_at(e.cell) == Some(id)),
        );
    }

    fn element(&mut self, ui: &mut Ui, id: ElementId) {
        let analysis = self.analysis;
        let element = &analysis.map.elements()[id];
        ui.heading(title(&element.name));
        ui.add_space(4.0);
        if element_entities(analysis, id)
            .any(|part| part.is_barrier() && part.kind() != EntityKind::OneWay)
        {
            widgets::hint(ui, "What it guards is shaded on the map.");
        }
        self.room_links(
            ui,
            "Rooms",
            element.rooms.iter().filter_map(|&cell| analysis.rooms().region_at(cell)),
        );
        self.entity_links(ui, "Parts", element_entities(analysis, id));
    }
}
