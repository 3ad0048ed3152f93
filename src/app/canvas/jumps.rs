//! The Jumps overlay: where a player of a side view gets to from the ground under the pointer.

use std::sync::Arc;

use crate::{
    analysis::{Analysis, Feat, Roaming},
    app::{
        background::Worker,
        look::cells::{PLAYER, draw_body},
    },
    grid::{Bounds, Cell, Point},
    level::Map,
    params::Colour,
    progression::{Move, side_view::SideView},
    render::{Scene, Surface, draw_arrowhead, inks},
};

/// The colour of what a player gets to without any item. The rest has the colour of its item.
pub const REACHED: Colour = Colour::hex(0x6ef0a0);
/// The jumps from this many cells either way along a ledge are drawn.
const LEDGE_REACH: i32 = 8;

/// The pointer means the ground that is within this many cells below it, or the rock's top as far above.
const POINTER_SLACK: i32 = 3;

/// What is drawn for one cell under the pointer.
struct Outlook {
    level: Arc<Analysis>,
    origin: Cell,
    ground: Vec<(Cell, Colour)>,
    jumps: Vec<(Move, Colour)>,
}

/// A level, and the cell of it that the pointer is on.
type Viewpoint = (Arc<Analysis>, Cell);

/// Finds the outlook in the background, so that no frame waits for it.
#[derive(Default)]
pub struct JumpsOverlay {
    worker: Option<Worker<Viewpoint, Option<Outlook>>>,
    /// The revision of the level and the cell that were last asked for.
    requested: Option<(u64, Cell)>,
    /// The last result. It stays while the next is found, so that a moving pointer does not flicker.
    outlook: Option<Outlook>,
}

/// Where a player stands if the pointer is near the ground.
fn standing_place(view: SideView, map: &Map, pointed: Cell) -> Option<Cell> {
    let column =
        |from: Cell, way: i32| (0..=POINTER_SLACK).map(move |dy| from.shifted(0, way * dy));
    let open = column(pointed, -1).find(|&it| map.is_walkable(it))?;
    let below = column(open, 1).take_while(|&it| map.is_walkable(it));
    below.map(|it| view.centred_on(it)).find(|&place| view.is_resting(place))
}

impl Outlook {
    fn of((level, origin): (Arc<Analysis>, Cell)) -> Option<Self> {
        let (map, rules) = (&level.map, &level.reach.model.rules);
        let view = rules.side_view()?;
        let roaming = Roaming::of(rules, &level.crossings()?.granting, [origin], |_| true);
        let ink =
            |feat: Option<&Feat>| feat.map_or(REACHED, |it| map.entities()[it.items[0]].colour);
        let ground = roaming.cells.iter().filter(|&&cell| view.is_resting(cell));
        let ground = ground.map(|&cell| (cell, ink(roaming.last_feat_before(cell)))).collect();

        let is_ledge = |&cell: &Cell| {
            view.is_resting(cell) && roaming.has(cell) && roaming.last_feat_before(cell).is_none()
        };
        let along = |side: i32| {
            (1..=LEDGE_REACH).map(move |dx| origin.shifted(side * dx, 0)).take_while(is_ledge)
        };
        let mut jumps = Vec::new();
        for from in [origin].into_iter().chain(along(-1)).chain(along(1)) {
            view.ways(from, |step, needs| {
                // An ability's jump to ground that needs none would only crowd the others.
                let is_needless = !needs.is_empty() && roaming.last_feat_before(step.to).is_none();
                if step.is_jump() && view.is_resting(step.to) && !is_needless {
                    let feat = Feat::of(rules, step, needs.iter().copied());
                    jumps.push((step, ink(feat.as_ref())));
                }
            });
        }
        Some(Self { level: level.clone(), origin, ground, jumps })
    }

    fn draw(&self, surface: &mut dyn Surface, scene: &Scene, view: SideView, seen: Bounds) {
        let (map, pixel) = (scene.map, surface.pixel());
        let (thickness, width) = ((3.0 * pixel).max(0.16), (1.5 * pixel).max(0.07));
        for &(cell, ink) in self.ground.iter().filter(|(cell, _)| seen.contains(*cell)) {
            let (left, bottom) = (cell.x as f32, (cell.y + 1) as f32);
            let right = left + map.body.span().0 as f32;
            let strip = |top: f32| {
                [(left, top), (right, top), (right, bottom), (left, bottom)]
                    .map(|(x, y)| Point::new(x, y))
            };
            surface.patch(&strip(bottom - 1.0), ink.faded(0.16));
            // A ladder or a liquid is only tinted, since it has no edge to stand on.
            let below = cell.shifted(0, 1);
            if !map.is_walkable(below) || !view.is_resting(below) {
                surface.patch(&strip(bottom - thickness), ink.into());
            }
        }
        for &(step, ink) in &self.jumps {
            let line = scene.line_of(step);
            surface.line(&line, 2.2 * width, inks::BACKING.faded(0.5));
            surface.line(&line, width, ink.into());
            draw_arrowhead(surface, &line, width, ink);
        }
        draw_body(surface, &map.body, view.feet(self.origin), 1.0, PLAYER.into());
    }
}

impl JumpsOverlay {
    /// Draws the overlay if there is ground at the cell under the pointer.
    pub fn draw(
        &mut self,
        ctx: &egui::Context,
        surface: &mut dyn Surface,
        scene: &Scene,
        (revision, level): (u64, &Arc<Analysis>),
        pointed: Cell,
        seen: Bounds,
    ) {
        let Some(view) = level.reach.model.rules.side_view() else { return };
        let Some(origin) = standing_place(view, &level.map, pointed) else {
            return (self.requested, self.outlook) = (None, None);
        };
        let worker = self.worker.get_or_insert_with(|| Worker::new(ctx, Outlook::of));
        if self.requested.replace((revision, origin)) != Some((revision, origin)) {
            worker.request((level.clone(), origin));
        }
        if let Some(answer) = worker.receive() {
            self.outlook = answer.ok().flatten();
        }
        self.outlook.take_if(|outlook| !Arc::ptr_eq(&outlook.level, level));
        if let Some(outlook) = &self.outlook {
            outlook.draw(surface, scene, view, seen);
        }
    }
}
