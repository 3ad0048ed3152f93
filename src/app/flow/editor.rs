//! The graph editor of a flow or a world: add, drag, link and select rooms or levels.

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};

use super::picture::{PartLabel, PlanPicture, Portrait, SELECTED, bows, frame_around};
use crate::{
    app::look::{
        Camera, Symbol, theme,
        widgets::{self, Button},
    },
    grid::Point,
    level::{Highlight, Map},
    params::words::percent,
    passes::{Flow, FlowLike, FlowNode, FlowPart, Library, PlanIcons},
    render::{LINK_LENGTH, inks, plan_positions},
};

/// A node's `at` counts in hundredths of the picture's unit.
const PER_UNIT: f32 = 100.0;
/// Points to a unit of the plane, unless the flow is too large for that. It leaves room to add more.
const USUAL_SCALE: f32 = 74.0;
const HANDLE_RADIUS: f32 = 8.0;
/// The same for cards that have pictures.
const USUAL_SCALE_OF_PORTRAITS: f32 = 190.0;

/// What the editor is shown with, besides the flow.
pub struct FlowEditorParts<'a> {
    pub library: Library<'a>,
    /// A level with the project's tiles.
    pub level: &'a Map,
    pub selected: &'a mut Option<FlowPart>,
    /// The nodes and links that are at fault.
    pub faulty: &'a Highlight,
    /// A picture for each node, or for none.
    pub portraits: &'a [Portrait<'a>],
    /// Whether the graph is only to be looked at.
    pub is_fixed: bool,
}

#[derive(Default)]
pub struct FlowEditor {
    camera: Camera,
    /// The flow that the positions were found for, and those positions.
    placed: Option<(Flow, Vec<Point>)>,
    /// The part of the plane in view. It grows only for a room that would lie outside it.
    frame: Option<Rect>,
}

/// A change that a gesture asks for.
enum Gesture {
    Move(usize, Point),
    Link([usize; 2]),
    /// Adds a room at a point, linked from another if one is given.
    Add(Point, Option<usize>),
    Remove(FlowPart),
    Tidy,
}

impl FlowEditor {
    /// Fills the space that is left in `ui`, and returns the node that is clicked.
    pub fn ui<G: FlowLike>(
        &mut self,
        ui: &mut Ui,
        graph: &mut G,
        parts: FlowEditorParts,
    ) -> Option<usize> {
        let FlowEditorParts { library, level, selected, faulty, portraits, is_fixed } = parts;
        let (flow, is_wide) = (graph.as_flow(), ui.available_width() >= ui.available_height());
        selected.take_if(|part| !flow.has(*part));
        let points = self.points(&flow, is_wide);
        let (mut gesture, mut clicked) = (None, None);
        if !is_fixed {
            gesture = self.toolbar(ui, G::NOUN, &points, *selected);
            let hint = "Drag a NOUN to move it. Drag its plus to another NOUN to link them, or to empty space for a new NOUN.";
            widgets::hint(ui, &hint.replace("NOUN", G::NOUN));
        }
        let (rect, canvas) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Flow canvas"));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::ROUNDING, theme::CANVAS);
        let usual_scale = if portraits.is_empty() { USUAL_SCALE } else { USUAL_SCALE_OF_PORTRAITS };
        self.camera.largest_fitted = usual_scale;
        let usual_size = Camera::extent_at(rect, usual_scale);
        let frame = self.frame_for(&points, usual_size, ui.input(|input| input.pointer.any_down()));
        let view = self.camera.update_within(ui, &canvas, frame);

        // A link that leads nowhere has no line, so the picture's links may be fewer than the flow's.
        let ends = flow.ends();
        let drawn = Vec::from_iter((0..ends.len()).filter(|&link| ends[link].is_some()));
        let in_picture = |link: &usize| drawn.binary_search(link).ok();
        let in_flow =
            |part| if let FlowPart::Link(link) = part { FlowPart::Link(drawn[link]) } else { part };
        let plan = flow.outline();
        let picture = PlanPicture {
            plan: &plan,
            icons: &PlanIcons::of(&plan, library, level),
            points: &points,
            bows: &bows(&plan),
            view,
            lit: (
                &Highlight {
                    rooms: faulty.rooms.clone(),
                    links: faulty.links.iter().filter_map(in_picture).collect(),
                },
                theme::of(inks::ALARM),
            ),
            selected: match *selected {
                Some(FlowPart::Link(link)) => in_picture(&link).map(FlowPart::Link),
                node => node,
            },
            part_label: &|part| match in_flow(part) {
                FlowPart::Link(link) if !graph.link_caption(link).is_empty() => {
                    PartLabel { text: graph.link_caption(link).into(), is_uncertain: false }
                }
                part => part_label(&flow, part),
            },
            portraits,
        };
        picture.draw(&painter);

        if let Some(position) = canvas.interact_pointer_pos() {
            let part = picture.part_at(position).map(in_flow);
            if canvas.double_clicked() && part.is_none() {
                gesture = Some(Gesture::Add(view.point_from(position), None));
            } else if canvas.clicked() {
                *selected = part;
            }
        }
        for (line, &link) in drawn.iter().enumerate() {
            let name = format!("Link {} to {}", flow.links[link].from, flow.links[link].to);
            let middle = Rect::from_center_size(picture.line(line)[1], Vec2::splat(22.0));
            if control(ui, middle.intersect(rect), ("link", link), &name, Sense::click()).clicked()
            {
                *selected = Some(FlowPart::Link(link));
            }
        }
        for node in (0..points.len()).filter(|&node| rect.intersects(picture.card(node))) {
            let name = &plan.rooms[node].name;
            let name =
                portraits.get(node).map_or_else(|| format!("Room {name}"), |it| it.title.clone());
            let (body, sense) = (
                picture.card(node).intersect(rect),
                if is_fixed { Sense::click() } else { Sense::click_and_drag() },
            );
            let mut body = control(ui, body, ("room", node), &name, sense);
            if let Some(portrait) = portraits.get(node) {
                body = body.on_hover_text(format!("{name}\n{}", portrait.about));
            }
            if body.clicked() || body.drag_started() {
                *selected = Some(FlowPart::Node(node));
            }
            clicked = clicked.or(body.clicked().then_some(node));
            if !is_fixed {
                let is_selected = *selected == Some(FlowPart::Node(node));
                gesture = drag(ui, &painter, &picture, (node, body), is_selected).or(gesture);
            }
        }
        if let Some(gesture) = gesture.filter(|_| !is_fixed) {
            if matches!(gesture, Gesture::Tidy) {
                self.fit();
            }
            apply(gesture, graph, &points, selected);
            ui.ctx().request_repaint();
        }
        clicked
    }

    /// The corner and the size of the part of the plane to show. It stands still during a drag.
    fn frame_for(
        &mut self,
        points: &[Point],
        usual_size: Vec2,
        is_dragging: bool,
    ) -> (Point, Point) {
        let parts = |rect: Rect| {
            (Point::new(rect.min.x, rect.min.y), Point::new(rect.width(), rect.height()))
        };
        let (corner, size) = frame_around(points);
        let needed = Rect::from_min_size(Pos2::new(corner.x, corner.y), Vec2::new(size.x, size.y));
        let usual = Rect::from_center_size(needed.center(), usual_size);
        let frame = self.frame.get_or_insert(needed.union(usual));
        if !is_dragging && !points.iter().all(|&point| has_room(*frame, point)) {
            let old_corner = parts(*frame).0;
            *frame = frame.union(needed);
            self.camera.reframe(old_corner, parts(*frame));
        }
        parts(*frame)
    }

    pub fn fit(&mut self) {
        self.frame = None;
        self.camera.fit();
    }

    fn points(&mut self, flow: &Flow, is_wide: bool) -> Vec<Point> {
        let old = self.placed.take_if(|(placed, _)| placed != flow);
        // No edit adds or removes several rooms, so this is another flow.
        if old.is_some_and(|(old, _)| old.nodes.len().abs_diff(flow.nodes.len()) > 1) {
            self.fit();
        }
        let pin = |node: &FlowNode| {
            node.at.map(|(x, y)| Point::new(x as f32, y as f32) * (1.0 / PER_UNIT))
        };
        let place = || {
            let pinned = Vec::from_iter(flow.nodes.iter().map(pin));
            (flow.clone(), plan_positions(&flow.outline(), &pinned, is_wide))
        };
        self.placed.get_or_insert_with(place).1.clone()
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        noun: &str,
        points: &[Point],
        selected: Option<FlowPart>,
    ) -> Option<Gesture> {
        let mut gesture = None;
        ui.horizontal_wrapped(|ui| {
            let add = ui.add(Button::new(&format!("Add a {noun}")).with(Symbol::Plus));
            if add
                .on_hover_text(format!(
                    "Add a {noun} that is linked to the selected one, or else to the last"
                ))
                .clicked()
            {
                let from = if let Some(FlowPart::Node(node)) = selected {
                    Some(node)
                } else {
                    points.len().checked_sub(1)
                };
                gesture = Some(Gesture::Add(
                    from.map_or(Point::default(), |from| {
                        free_point_by(points[from], points, self.frame)
                    }),
                    from,
                ));
            }
            let delete =
                ui.add_enabled(selected.is_some(), Button::new("Delete").with(Symbol::Cross));
            if delete
                .on_hover_text(format!("Delete the selected {noun} or link (Delete)"))
                .clicked()
            {
                gesture = selected.map(Gesture::Remove);
            }
            if ui
                .add(Button::new("Tidy"))
                .on_hover_text(format!(
                    "Place all the {noun}s afresh. What is generated stays as it is"
                ))
                .clicked()
            {
                gesture = Some(Gesture::Tidy);
            }
            if ui
                .add(Button::symbol(Symbol::Fit, "Fit the flow"))
                .on_hover_text("Show the whole flow")
                .clicked()
            {
                self.fit();
            }
        });
        gesture
    }
}

fn control(ui: &Ui, rect: Rect, id: (&str, usize), name: &str, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(id), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response
}

/// Follows a drag of a room's card, or of the handle that links are drawn from.
fn drag(
    ui: &Ui,
    painter: &egui::Painter,
    picture: &PlanPicture,
    (node, body): (usize, Response),
    is_selected: bool,
) -> Option<Gesture> {
    let (card, clip, name) =
        (picture.card(node), painter.clip_rect(), &picture.plan.rooms[node].name);
    let grip = Rect::from_center_size(card.right_center(), Vec2::splat(2.0 * HANDLE_RADIUS + 2.0));
    let handle = control(
        ui,
        grip.intersect(clip),
        ("handle", node),
        &format!("Link from {name}"),
        Sense::drag(),
    );
    if body.hovered() || handle.hovered() || handle.dragged() || is_selected {
        painter.circle_filled(grip.center(), HANDLE_RADIUS, SELECTED);
        Symbol::Plus.paint(painter, grip.center(), 11.0, theme::CANVAS);
    }
    let (body, handle) =
        (body.on_hover_cursor(CursorIcon::Grab), handle.on_hover_cursor(CursorIcon::Crosshair));
    if body.drag_started() {
        // The room stays under the point where it was pressed, however far the drag's first frame went.
        let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or(card.center());
        ui.data_mut(|data| data.insert_temp(body.id, card.center() - pressed));
    }
    if let Some(pointer) = body.interact_pointer_pos().filter(|_| body.dragged()) {
        let middle = pointer + ui.data(|data| data.get_temp::<Vec2>(body.id)).unwrap_or_default();
        return Some(Gesture::Move(node, picture.view.point_from(clip.clamp(middle))));
    }
    let pointer: Pos2 = handle.interact_pointer_pos()?;
    painter.line_segment([card.center(), pointer], (2.0, SELECTED));
    match picture.part_at(pointer) {
        _ if !handle.drag_stopped()
            || !clip.contains(pointer)
            || grip.expand(6.0).contains(pointer) =>
        {
            None
        }
        Some(FlowPart::Node(other)) => (other != node).then_some(Gesture::Link([node, other])),
        _ => Some(Gesture::Add(picture.view.point_from(pointer), Some(node))),
    }
}

fn part_label(flow: &Flow, part: FlowPart) -> PartLabel {
    let (text, is_uncertain) = match part {
        FlowPart::Node(node) => match &flow.nodes[node] {
            node if !node.one_of.is_empty() => (format!("or: {}", node.one_of), true),
            node if node.chance < 1.0 => (percent(node.chance), true),
            _ => return PartLabel::default(),
        },
        FlowPart::Link(link) if flow.links[link].rooms.1 > 0 => {
            (format!("+{}", flow.links[link].rooms), false)
        }
        FlowPart::Link(_) => return PartLabel::default(),
    };
    PartLabel { text, is_uncertain }
}

/// Whether a room's card at a point lies within a part of the plane.
fn has_room(frame: Rect, Point { x, y }: Point) -> bool {
    frame.shrink2(Vec2::new(0.4, 0.2)).contains(Pos2::new(x, y))
}

/// The point a link's length from `near` that is farthest from every room. One in view comes first,
/// unless it would cover a room.
fn free_point_by(near: Point, points: &[Point], frame: Option<Rect>) -> Point {
    /// As crowded as a point is by a room that touches it.
    const OUT_OF_VIEW: f32 = 2.0;
    let around = (0..8_u8).map(|step| {
        near + Point::at_angle(f32::from(step) * std::f32::consts::FRAC_PI_4) * LINK_LENGTH
    });
    let crowding = |&at: &Point| {
        points.iter().map(|&other| (other - at).length().max(0.01).powi(-2)).sum::<f32>()
            + if frame.is_none_or(|frame| has_room(frame, at)) { 0.0 } else { OUT_OF_VIEW }
    };
    around.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(near)
}

fn at(point: Point) -> (i32, i32) {
    ((point.x * PER_UNIT).round() as i32, (point.y * PER_UNIT).round() as i32)
}

fn apply(
    gesture: Gesture,
    graph: &mut impl FlowLike,
    points: &[Point],
    selected: &mut Option<FlowPart>,
) {
    // Each room is fixed where it is shown, so that an edit does not move the others.
    let mut pins = Vec::from_iter(points.iter().map(|&point| at(point)));
    match gesture {
        Gesture::Move(node, point) => pins[node] = at(point),
        Gesture::Tidy => pins.clear(),
        _ => {}
    }
    graph.pin(&pins);
    match gesture {
        Gesture::Move(..) | Gesture::Tidy => {}
        Gesture::Link(ends) => *selected = Some(FlowPart::Link(graph.link(ends))),
        Gesture::Add(point, from) => {
            let node = graph.add_node(at(point), from);
            from.into_iter().for_each(|from| _ = graph.link([from, node]));
            *selected = Some(FlowPart::Node(node));
        }
        Gesture::Remove(part) => {
            graph.remove(part);
            *selected = None;
        }
    }
}
