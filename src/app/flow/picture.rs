//! Draws a plan: a card for each room, and a line with its door for each link.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureHandle, Vec2,
    vec2,
};

use crate::{
    app::look::{ScreenSurface, ScreenTransform, Symbol, theme, widgets::paint_picture},
    grid::Point,
    level::{Entity, Highlight, Plan},
    passes::{FlowPart, PlanIcons},
    render::{LINK_LENGTH, draw_entity, inks},
};

const CARD: Vec2 = vec2(0.92, 0.5);
const PORTRAIT_CARD: Vec2 = vec2(0.94, 0.8);
const CARD_FILL: Color32 = Color32::from_rgb(0x26, 0x2b, 0x35);
pub const SELECTED: Color32 = Color32::from_rgb(0x5a, 0xa2, 0xff);
/// How far apart, in the middle, the lines of two links between the same rooms are.
const BOW: f32 = 0.42;
const MOST_ICONS: usize = 4;
/// The size of the smallest text, in points.
const LEAST_TEXT: f32 = 9.0;
/// A card with less than this scale has no room for text, and its name goes under it.
const LEAST_ROOMY_SCALE: f32 = 60.0;
/// Below this scale the names of neighbours would run together, so no text is drawn.
const LEAST_LABELLED_SCALE: f32 = 22.0;

/// The part of the plane that shows some rooms: its corner and its size. It changes in whole units,
/// so that the view seldom shifts when a room is moved.
pub fn frame_around(points: &[Point]) -> (Point, Point) {
    let rect = Rect::from_points(&Vec::from_iter(points.iter().map(|it| Pos2::new(it.x, it.y))));
    let rect = if points.is_empty() { Rect::ZERO } else { rect }.expand(0.6);
    let [min, max] = [(rect.min * 2.0).floor() / 2.0, (rect.max * 2.0).ceil() / 2.0];
    (Point::new(min.x, min.y), Point::new(max.x - min.x, max.y - min.y))
}

/// For each link, how far its line bows to the right, so that links between the same two rooms lie
/// apart.
pub fn bows(plan: &Plan) -> Vec<f32> {
    let mut twins = BTreeMap::<_, Vec<_>>::new();
    for (link, [from, to]) in plan.pairs().into_iter().enumerate() {
        let side = if from < to { 1.0 } else { -1.0 };
        twins.entry([from.min(to), from.max(to)]).or_default().push((link, side));
    }
    let mut bows = vec![0.0; plan.links.len()];
    for links in twins.values() {
        for (place, &(link, side)) in links.iter().enumerate() {
            bows[link] = side * BOW * ((2 * place + 1) as f32 - links.len() as f32);
        }
    }
    bows
}

/// What a flow says of a room or a link that a single plan does not show.
#[derive(Clone, Default)]
pub struct PartLabel {
    pub text: String,
    /// Whether some rolls leave the room or the link out.
    pub is_uncertain: bool,
}

/// What the card of a level shows, besides its name and what it holds.
pub struct Portrait<'a> {
    pub picture: Option<&'a TextureHandle>,
    /// The mark of its verdict, and that mark's colour.
    pub mark: Option<(Symbol, Color32)>,
    /// The index of the link whose door is the last that a player must open to get there.
    pub guard: Option<usize>,
    /// Its name with its verdict, and the rest of its tooltip.
    pub title: String,
    pub about: String,
}

pub struct PlanPicture<'a> {
    pub plan: &'a Plan,
    pub icons: &'a PlanIcons,
    pub points: &'a [Point],
    /// The result of [`bows`].
    pub bows: &'a [f32],
    pub view: ScreenTransform,
    /// The rooms and links that stand out, and their colour.
    pub lit: (&'a Highlight, Color32),
    pub selected: Option<FlowPart>,
    pub part_label: &'a dyn Fn(FlowPart) -> PartLabel,
    /// One for each room, or none.
    pub portraits: &'a [Portrait<'a>],
}

impl PlanPicture<'_> {
    pub fn card(&self, room: usize) -> Rect {
        let size = if self.portraits.is_empty() { CARD } else { PORTRAIT_CARD };
        Rect::from_center_size(self.view.screen_from(self.points[room]), size * self.view.scale)
    }

    /// The points of a link's line.
    pub fn line(&self, link: usize) -> [Pos2; 3] {
        let [from, to] = self.plan.links[link].rooms.map(|room| self.points[room]);
        let aside = match to == from {
            true => Point::new(0.6, 0.6 + self.bows[link]),
            false => (to - from).unit().perpendicular() * self.bows[link],
        };
        [from, from.towards(to, 0.5) + aside, to].map(|point| self.view.screen_from(point))
    }

    /// The room or the link under a position. Rooms lie over links.
    pub fn part_at(&self, position: Pos2) -> Option<FlowPart> {
        const REACH: f32 = 9.0;
        let distance = |[a, b]: [Pos2; 2]| {
            let share = ((position - a).dot(b - a) / (b - a).length_sq().max(1.0)).clamp(0.0, 1.0);
            position.distance(a.lerp(b, share))
        };
        let is_near = |&link: &usize| {
            let [from, middle, to] = self.line(link);
            distance([from, middle]).min(distance([middle, to])) <= REACH
        };
        let room = (0..self.points.len()).rfind(|&room| self.card(room).contains(position));
        room.map(FlowPart::Node)
            .or_else(|| (0..self.plan.links.len()).find(is_near).map(FlowPart::Link))
    }

    fn stroke(&self, part: FlowPart, plain: Color32) -> Stroke {
        let is_lit = match part {
            FlowPart::Node(room) => self.lit.0.rooms.contains(&room),
            FlowPart::Link(link) => self.lit.0.links.contains(&link),
        };
        match self.selected == Some(part) {
            true => Stroke::new(3.0, SELECTED),
            false if is_lit => Stroke::new(3.0, self.lit.1),
            false => Stroke::new(1.4, plain),
        }
    }

    fn is_roomy(&self) -> bool {
        self.view.scale >= LEAST_ROOMY_SCALE
    }

    /// Draws a line of text on a patch of the cards' colour, which hides the links behind it.
    fn caption(&self, painter: &Painter, at: Pos2, text: &str) {
        let backing = painter.add(Shape::Noop);
        if let Some(rect) = self.text(painter, at, 0.125, text, theme::of(inks::LINK)) {
            painter.set(backing, Shape::rect_filled(rect.expand2(vec2(3.0, 0.0)), 5, CARD_FILL));
        }
    }

    fn text(
        &self,
        painter: &Painter,
        at: Pos2,
        height: f32,
        text: &str,
        colour: Color32,
    ) -> Option<Rect> {
        let size = (height * self.view.scale).clamp(LEAST_TEXT, 14.0);
        let width = if self.is_roomy() { CARD.x - 0.04 } else { LINK_LENGTH };
        (self.view.scale >= LEAST_LABELLED_SCALE && !text.is_empty()).then(|| {
            let mut job = egui::text::LayoutJob::simple_singleline(
                text.into(),
                FontId::proportional(size.round()),
                colour,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(width * self.view.scale);
            let text = painter.layout_job(job);
            let rect = Align2::CENTER_CENTER.anchor_size(at, text.size());
            painter.galley(rect.min, text, colour);
            rect
        })
    }

    fn icon(&self, painter: &Painter, entity: &Entity, at: Pos2, way: Vec2, size: f32) {
        let way = Some(Point::new(way.x, way.y).unit());
        let size = (size * self.view.scale).clamp(12.0, 30.0);
        draw_entity(&mut ScreenSurface::at(painter, at), entity, way, Point::default(), size);
    }

    pub fn draw(&self, painter: &Painter) {
        let in_view = |rect: Rect| painter.clip_rect().intersects(rect.expand(30.0));
        let lines = (0..self.plan.links.len()).map(|link| (link, self.line(link)));
        let lines = Vec::from_iter(lines.filter(|(_, line)| in_view(Rect::from_points(line))));
        for (link, line) in &lines {
            painter
                .line(line.to_vec(), self.stroke(FlowPart::Link(*link), theme::of(inks::OPTIONAL)));
        }
        for room in (0..self.points.len()).filter(|&room| in_view(self.card(room))) {
            self.draw_room(painter, room);
        }
        for &(link, [from, middle, to]) in &lines {
            let (icon, mut at) = (self.icons.links[link].as_ref(), middle);
            if let Some(entity) = icon {
                self.icon(painter, entity, middle, to - from, 0.3);
                at.y += (0.24 * self.view.scale).max(12.0);
            }
            self.caption(painter, at, &(self.part_label)(FlowPart::Link(link)).text);
        }
    }

    fn draw_portrait(&self, painter: &Painter, card: Rect, portrait: &Portrait, name: &str) {
        let inner = card.shrink(0.03 * self.view.scale);
        let (heading, area) =
            inner.split_top_bottom_at_y(inner.top() + (0.14 * self.view.scale).clamp(10.0, 20.0));
        painter.rect_filled(area, 3, theme::CANVAS);
        portrait.picture.into_iter().for_each(|picture| paint_picture(painter, area, picture));
        self.text(painter, heading.center(), 0.11, name, theme::of(inks::LINK));
        if let Some((symbol, colour)) = portrait.mark {
            let at = area.right_top() + vec2(-9.0, 9.0);
            painter.circle_filled(at, 8.0, theme::CANVAS);
            symbol.paint(painter, at, 11.0, colour);
        }
    }

    fn draw_room(&self, painter: &Painter, index: usize) {
        let (room, card, scale) = (&self.plan.rooms[index], self.card(index), self.view.scale);
        let (part, rounding) = (FlowPart::Node(index), 0.07 * scale);
        let portrait = self.portraits.get(index);
        let guard = portrait
            .and_then(|it| self.icons.links[it.guard?].as_ref())
            .map(|it| theme::of(it.colour));
        let (part_label, stroke) =
            ((self.part_label)(part), self.stroke(part, guard.unwrap_or(Color32::from_gray(105))));
        let fill = guard.map_or(CARD_FILL, |colour| CARD_FILL.lerp_to_gamma(colour, 0.3));
        if part_label.is_uncertain {
            let corners = [
                card.left_top(),
                card.right_top(),
                card.right_bottom(),
                card.left_bottom(),
                card.left_top(),
            ];
            painter.rect_filled(card, 0, fill);
            painter.extend(Shape::dashed_line(&corners, stroke, 5.0, 3.0));
        } else {
            painter.rect(card, rounding, fill, stroke, StrokeKind::Middle);
        }
        let icons = Vec::from_iter(self.icons.rooms[index].iter().flatten().take(MOST_ICONS));
        let prefab = Some(&room.prefab).filter(|&prefab| !room.name.starts_with(prefab));
        let detail = Vec::from_iter(
            prefab
                .into_iter()
                .chain([&part_label.text])
                .filter(|it| !it.is_empty())
                .map(String::as_str),
        );
        let row = |y: f32| card.center() + vec2(0.0, y * scale);
        if let Some(portrait) = portrait {
            self.draw_portrait(
                painter,
                card,
                portrait,
                &[&[room.name.as_str()], &detail[..]].concat().join(" · "),
            );
        } else if self.is_roomy() {
            let name_y =
                if detail.is_empty() { -0.05 * f32::from(!icons.is_empty()) } else { -0.12 };
            self.text(painter, row(name_y), 0.15, &room.name, theme::of(inks::LINK));
            self.text(painter, row(0.04), 0.12, &detail.join(" · "), theme::of(inks::OPTIONAL));
        } else {
            self.caption(painter, card.center_bottom() + vec2(0.0, 0.7 * LEAST_TEXT), &room.name);
        }
        // Icons sit on the card's lower edge, unless there is no text to keep clear of.
        for (place, entity) in (0_u8..).zip(&icons) {
            let along =
                (f32::from(place) - (icons.len() - 1) as f32 / 2.0) * (0.24 * scale).max(10.0);
            let is_on_edge = self.is_roomy() || portrait.is_some();
            let at =
                if is_on_edge { card.center_bottom() } else { card.center() } + vec2(along, 0.0);
            self.icon(painter, entity, at, Vec2::X, 0.26);
        }
    }
}
