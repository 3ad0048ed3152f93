//! The picture on an entry's card.

use egui::{Painter, Rect, Vec2, pos2, vec2};

use super::{
    entry::LibraryEntry,
    glyphs::palette_for,
    preview::paint_outcome,
    sample::{EntrySample, RolledMap},
};
use crate::{
    app::{
        form::GlyphPalette,
        look::{ScreenSurface, ScreenTransform, Symbol, theme},
        state::EntryId,
    },
    grid::{Bounds, Point},
    level::{Entity, Plan, PlanLink, PlanRoom, Role},
    params::Rows,
    passes::{Flow, PlanIcons},
    project::Project,
    render::{Surface, draw_entity, inks, plan_positions},
};

const MOST_ICONS: usize = 3;
const LARGEST_CELL: f32 = 34.0;

pub enum CardPicture {
    Glyphs(GlyphPalette, Rows, Vec<Entity>),
    Outcome(RolledMap),
    Icons(Vec<Entity>),
    /// A plan, with each room's place in a unit square.
    Graph(Box<Plan>, Vec<Vec2>, PlanIcons),
}

impl CardPicture {
    pub fn of(project: &Project, id: EntryId, entry: &LibraryEntry) -> Self {
        let library = project.library();
        let glyphs = |rows| Self::Glyphs(palette_for(project, id, entry), rows, Vec::new());
        let icons = |names: Vec<&String>| {
            let examples = names.into_iter().filter_map(|name| library.example(name));
            Self::Icons(examples.take(MOST_ICONS).collect())
        };
        match entry {
            LibraryEntry::Prefab(prefab) if prefab.file.path.is_empty() => {
                let palette = palette_for(project, id, entry);
                let grid = palette.grid_of(&prefab.rows);
                let placed = prefab.entities.iter().filter(|placed| grid.contains(placed.cell()));
                let entities = placed.map(|placed| placed.entity(grid, library)).collect();
                Self::Glyphs(palette, prefab.rows.clone(), entities)
            }
            LibraryEntry::SpawnPoint(point) => glyphs(Rows(vec![point.glyph.0.into()])),
            LibraryEntry::Element(element) => {
                icons(element.contents().map(|it| &it.what).collect())
            }
            LibraryEntry::Table(table) => icons(table.entries.iter().map(|it| &it.name).collect()),
            LibraryEntry::Pattern(pattern) => graph_of(&pattern.flow, project),
            LibraryEntry::Enemy(enemy) => Self::Icons(vec![enemy.entity()]),
            LibraryEntry::Item(thing) | LibraryEntry::Prop(thing) => {
                Self::Icons(vec![thing.entity(Role::Prop)])
            }
            LibraryEntry::Tile(_) => {
                let outcome = EntrySample::of(project, id, entry, 0..1).outcomes.pop();
                // A corner of the room is shown, so that the tile appears larger than in the whole
                // room.
                let corner = |RolledMap { map, art, bounds }| RolledMap {
                    bounds: Bounds::of(bounds.min.shifted(1, 1))
                        .including(bounds.min.shifted(5, 4)),
                    map,
                    art,
                };
                outcome.map(corner).map_or(Self::Icons(Vec::new()), Self::Outcome)
            }
            LibraryEntry::Colours(_) | LibraryEntry::Art(_) => EntrySample::of_look(project)
                .outcomes
                .pop()
                .map_or(Self::Icons(Vec::new()), Self::Outcome),
            LibraryEntry::Prefab(_) | LibraryEntry::Biome(_) => {
                let outcome = EntrySample::of(project, id, entry, 0..1).outcomes.pop();
                outcome.map_or(Self::Icons(Vec::new()), Self::Outcome)
            }
        }
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, theme::ROUNDING - 2, theme::CANVAS);
        let inner = rect.shrink(3.0);
        match self {
            Self::Glyphs(palette, rows, entities) => {
                let grid = palette.grid_of(rows);
                let extent = grid.extent();
                let scale = ScreenTransform::fitting(inner, extent).scale.min(LARGEST_CELL);
                let origin = inner.center() - vec2(extent.x, extent.y) * scale / 2.0;
                let view = ScreenTransform { origin, scale };
                palette.paint(painter, view, rows);
                let mut screen = ScreenSurface::new(painter, view);
                for entity in entities {
                    draw_entity(&mut screen, entity, None, grid.centre(entity.cell), 1.6);
                }
            }
            Self::Outcome(outcome) => paint_outcome(painter, rect, outcome),
            Self::Icons(entities) if entities.is_empty() => {
                Symbol::Frame.paint(painter, rect.center(), 22.0, theme::of(inks::OPTIONAL))
            }
            Self::Icons(entities) => {
                let side = (inner.width() / entities.len() as f32).min(0.8 * inner.height());
                let mut screen = ScreenSurface::at(painter, inner.center());
                for (index, entity) in entities.iter().enumerate() {
                    let x = (index as f32 - (entities.len() - 1) as f32 / 2.0) * side;
                    draw_entity(&mut screen, entity, None, Point::new(x, 0.0), side);
                }
            }
            Self::Graph(plan, places, icons) => {
                let inner = inner.shrink2(vec2(12.0, 8.0));
                let mut screen = ScreenSurface::at(painter, inner.min);
                let point = |room: usize| {
                    Point::new(places[room].x * inner.width(), places[room].y * inner.height())
                };
                for (link, door) in plan.links.iter().zip(&icons.links) {
                    let [from, to] = link.rooms.map(point);
                    screen.line(&[from, to], 1.3, inks::OPTIONAL.into());
                    if let Some(door) = door {
                        draw_entity(&mut screen, door, None, from.towards(to, 0.5), 15.0);
                    }
                }
                for (room, held) in icons.rooms.iter().enumerate() {
                    match held.iter().flatten().next() {
                        Some(entity) => draw_entity(&mut screen, entity, None, point(room), 17.0),
                        None => screen.disc(point(room), 4.0, inks::LINK.into()),
                    }
                }
            }
        }
    }
}

/// The graph of a flow, with one more room for each link that always runs through some.
fn graph_of(flow: &Flow, project: &Project) -> CardPicture {
    let mut plan = flow.outline();
    let drawn = flow.links.iter().zip(flow.ends()).filter(|(_, ends)| ends.is_some());
    for (index, _) in drawn.enumerate().filter(|(_, (link, _))| link.rooms.0 > 0) {
        let between = plan.add_room(PlanRoom::default());
        let end = std::mem::replace(&mut plan.links[index].rooms[1], between);
        plan.links.push(PlanLink::open(between, end));
    }
    let points = plan_positions(&plan, &vec![None; plan.rooms.len()], true);
    let points = Vec::from_iter(points.iter().map(|point| pos2(point.x, point.y)));
    let frame = Rect::from_points(&points).expand(0.01);
    let places = points.iter().map(|&point| (point - frame.min) / frame.size()).collect();
    let icons = PlanIcons::of(&plan, project.library(), &project.blank_map_of((1, 1)));
    CardPicture::Graph(Box::new(plan), places, icons)
}
