//! The picture on an entry's card.

use egui::{Painter, Rect, Vec2, vec2};
use levelloom::internal::{
    grid::{Cell, Point},
    level::{Entity, EntityKind},
    params::Rows,
    passes::Flow,
    project::Project,
    render::{draw_entity, inks},
};

use super::{
    entry::Entry,
    glyphs::palette_for,
    preview::paint_outcome,
    sample::{Outcome, Sample},
};
use crate::app::{
    form::{GlyphPalette, example_of},
    look::{ScreenSurface, ScreenTransform, Symbol, theme},
    state::EntryId,
};

const MOST_ICONS: usize = 3;
const LARGEST_CELL: f32 = 34.0;

pub enum Picture {
    Glyphs(GlyphPalette, Rows),
    Outcome(Outcome),
    Icons(Vec<Entity>),
    /// A number of rooms, and the pairs of them that are linked.
    Graph(usize, Vec<[usize; 2]>),
}

impl Picture {
    pub fn of(project: &Project, id: EntryId, entry: &Entry) -> Self {
        let library = project.library();
        let glyphs = |rows| Self::Glyphs(palette_for(project, id, entry), rows);
        let icons = |names: Vec<&String>| {
            let examples = names.into_iter().filter_map(|name| example_of(name, library));
            Self::Icons(examples.take(MOST_ICONS).collect())
        };
        match entry {
            Entry::Prefab(prefab) if prefab.file.path.is_empty() => glyphs(prefab.rows.clone()),
            Entry::Template(template) => glyphs(template.rows.clone()),
            Entry::Chunk(chunk) => glyphs(chunk.rows.clone()),
            Entry::SpawnPoint(point) => glyphs(Rows(vec![point.glyph.0.into()])),
            Entry::Element(element) => icons(element.contents().map(|it| &it.what).collect()),
            Entry::Table(table) => icons(table.entries.iter().map(|it| &it.name).collect()),
            Entry::Pattern(pattern) => graph_of(&pattern.flow),
            Entry::Enemy(enemy) => Self::Icons(vec![enemy.at(Cell::default())]),
            Entry::Item(thing) | Entry::Prop(thing) => {
                Self::Icons(vec![thing.at(EntityKind::Prop, Cell::default())])
            }
            Entry::Prefab(_) | Entry::Tile(_) | Entry::Colours(_) | Entry::Art(_) => {
                let outcome = Sample::of(project, id, entry, 0..1).outcomes.pop();
                outcome.map_or(Self::Icons(Vec::new()), Self::Outcome)
            }
        }
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, theme::ROUNDING - 2, theme::CANVAS);
        let inner = rect.shrink(3.0);
        match self {
            Self::Glyphs(palette, rows) => {
                let extent = palette.grid_of(rows).extent();
                let scale = ScreenTransform::fitting(inner, extent).scale.min(LARGEST_CELL);
                let origin = inner.center() - vec2(extent.x, extent.y) * scale / 2.0;
                palette.paint(painter, ScreenTransform { origin, scale }, rows);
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
            Self::Graph(rooms, links) => {
                let place = |room: usize| {
                    let turn = 0.5 + room as f32 / *rooms as f32;
                    inner.center()
                        + Vec2::angled(turn * std::f32::consts::TAU) * inner.size() * 0.38
                };
                for link in links {
                    painter.line_segment(link.map(place), (1.3, theme::of(inks::OPTIONAL)));
                }
                for room in 0..*rooms {
                    painter.circle_filled(place(room), 4.5, theme::of(inks::of_region(room)));
                }
            }
        }
    }
}

/// The graph of a flow, with one more room for each link that runs through some.
fn graph_of(flow: &Flow) -> Picture {
    let room = |name: &String| flow.nodes.iter().position(|node| node.name == *name);
    let (mut rooms, mut links) = (flow.nodes.len(), Vec::new());
    for link in &flow.links {
        let (Some(from), Some(to)) = (room(&link.from), room(&link.to)) else { continue };
        if link.rooms.1 == 0 {
            links.push([from, to]);
        } else {
            links.extend([[from, rooms], [rooms, to]]);
            rooms += 1;
        }
    }
    Picture::Graph(rooms, links)
}
