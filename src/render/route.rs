//! Draws the ways that a player takes: steps as lines, and jumps as arcs.

use super::{Overlay, Scene, Surface, inks, marks::crosses};
use crate::{
    analysis::RouteJump,
    grid::{Bounds, Point},
    params::Colour,
    progression::Move,
};

/// The radius of a tight jump's badge, in pixels.
const BADGE_RADIUS: f32 = 9.0;

fn line_width(surface: &dyn Surface) -> f32 {
    (2.0 * surface.pixel()).max(0.12)
}

/// Draws an arrowhead on the end of a line.
pub fn draw_arrowhead(surface: &mut dyn Surface, points: &[Point], width: f32, ink: Colour) {
    if let [.., before, tip] = *points {
        let ahead = (tip - before).unit() * (2.2 * width);
        let [left, right] = [-1.0, 1.0].map(|side| tip - ahead + ahead.perpendicular() * side);
        surface.polygon(&[left, tip + ahead, right], ink.into());
    }
}

impl<'a> Scene<'a> {
    /// The line of a move. In a side view it runs a little above the feet, so that it clears the ground.
    pub fn line_of(&self, step: Move) -> Vec<Point> {
        let lift = Point::new(0.0, self.map.body.height.min(1.0) / 2.0);
        let flight = self.analysis.map(|analysis| analysis.reach.model.rules.flight(step));
        let points = flight.into_iter().flat_map(|flight| flight.points);
        let line = Vec::from_iter(points.map(|point| point.at - lift));
        if !line.is_empty() {
            return line;
        }
        let [from, to] = [step.from, step.to].map(|cell| self.map.player_centre(cell));
        // Keeping to the right shows both ways of a stretch that is walked twice.
        let aside = (to - from).unit().perpendicular() * 0.13;
        vec![from + aside, to + aside]
    }

    pub fn draw_route(
        &self,
        surface: &mut dyn Surface,
        moves: impl IntoIterator<Item = Move>,
        ink: Colour,
        view: Bounds,
    ) {
        let (width, mut since_arrow) = (line_width(surface), 0.0);
        // A line from one level of a world to another would cross all that lies between.
        for step in moves.into_iter().filter(|step| !step.is_through_portal) {
            let [from, to] = [step.from, step.to].map(|cell| self.map.player_centre(cell));
            since_arrow += (to - from).length();
            let has_arrow = since_arrow > 32.0 * width;
            since_arrow *= f32::from(!has_arrow);
            // An arc may pass through the view though neither of its ends is near it.
            if step.is_jump() || crosses([step.from, step.to], view) {
                let line = self.line_of(step);
                // An arc crosses the sky, against which a light line alone would be lost.
                if step.is_jump() {
                    surface.line(&line, 2.0 * width, inks::BACKING.faded(0.6));
                }
                surface.line(&line, width, ink.into());
                if has_arrow {
                    draw_arrowhead(surface, &line, width, ink);
                }
            }
        }
    }

    /// The tight jumps of the route, if that is shown.
    pub fn tight_jumps(&self) -> impl Iterator<Item = &'a RouteJump> + use<'a> {
        let jumps = self.showing(Overlay::Path).into_iter().flat_map(|it| it.jumps());
        jumps.filter(|jump| jump.is_tight)
    }

    /// The centre and the radius of a jump's badge, just above the top of its arc.
    pub fn badge_of(&self, jump: &RouteJump, pixel: f32) -> (Point, f32) {
        let top = self.line_of(jump.step).into_iter().min_by(|a, b| a.y.total_cmp(&b.y));
        let radius = (BADGE_RADIUS * pixel).max(0.32);
        (top.unwrap_or_default() - Point::new(0.0, 1.2 * radius), radius)
    }

    /// Draws each tight jump over the route, with the percentage of a full jump that it takes.
    pub(super) fn draw_tight_jumps(&self, surface: &mut dyn Surface, is_labelled: bool) {
        let (width, ink) = (1.4 * line_width(surface), inks::TIGHT.into());
        for jump in self.tight_jumps() {
            surface.line(&self.line_of(jump.step), width, ink);
        }
        for jump in self.tight_jumps().filter(|_| is_labelled) {
            let (centre, radius) = self.badge_of(jump, surface.pixel());
            surface.disc(centre, radius, ink);
            let percentage = (100.0 * jump.share).round() as usize;
            surface.number(centre, 1.15 * radius, percentage, inks::BACKING.into());
        }
    }
}
