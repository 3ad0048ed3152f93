use std::f32::consts::TAU;

use super::read;
use crate::{
    grid::Point,
    level::{Disc, Note, Role, Tone},
    params::{Names, Span, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Clears a disc in the middle of a field, and a few more that orbit it.
    pub struct Discs {
        /// The field to set to 0 within the discs.
        field: String = "field".into() => names(Names::Field),
        /// The radius of the centre disc, in cells.
        radius: Span<f32> = Span(4.0, 6.0) => within(0.5, 2048).usually(1, 16),
        /// How many discs orbit it.
        orbiting: Span = Span(3, 5) => within(0, 64).usually(0, 10),
        /// The radius of each of those.
        orbit_radius: Span<f32> = Span(2.5, 4.0) => within(0.5, 2048).usually(1, 16),
        /// How far out they lie: 0 is the middle, and 1 the edge of the level.
        orbit: Span<f32> = Span(0.7, 0.95) => share(),
        /// Puts the start in the centre disc, unless there is one already.
        start: bool = false,
        /// Puts the exit in the last disc, unless there is one already.
        exit: bool = false,
    }
}

impl Pass for Discs {
    fn summary(&self) -> String {
        format!("centre and {} more", self.orbiting)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Discs);
        if self.start {
            scope.gives(Prerequisite::Start);
        }
        if self.exit {
            scope.gives(Prerequisite::Exit);
        }
    }

    fn field(&self) -> Option<&str> {
        Some(&self.field)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        read(&cx.map, &self.field)?;
        let (grid, middle) = (cx.map.grid, cx.map.grid.middle());
        let hub =
            Disc { centre: grid.centre(middle), radius: cx.rng.real(self.radius), orbits: None };
        let hub_id = self.clear(cx, hub);
        if self.start && cx.map.start().is_none() {
            cx.map.put_end(Role::Start, middle);
        }
        cx.map.milestone(|_| format!("Clear the centre disc, of radius {:.1}", hub.radius));

        let (count, first_angle) = (cx.rng.count(self.orbiting), cx.rng.unit() * TAU);
        for number in 0..count {
            // Each disc gets a separate slice of the circle, so that they do not pile up on one
            // side.
            let direction = Point::at_angle(
                first_angle + (number as f32 + 0.6 * cx.rng.unit()) * TAU / count as f32,
            );
            let (radius, share) = (cx.rng.real(self.orbit_radius), cx.rng.real(self.orbit));
            let out = |along: f32, side: f32| along * share * (side / 2.0 - radius - 1.5).max(0.0);
            let centre = hub.centre
                + Point::new(out(direction.x, grid.extent().x), out(direction.y, grid.extent().y));
            self.clear(cx, Disc { centre, radius, orbits: Some(hub_id) });
            if self.exit && number + 1 == count && cx.map.exit().is_none() {
                cx.map.put_end(Role::Exit, grid.cell_at(centre));
            }
            cx.map.frame(|_| {
                Note::new(format!("Clear orbiting disc {} of {count}", number + 1))
                    .join(Tone::Weighed, [[middle, grid.cell_at(centre)]])
            });
        }
        if self.exit && cx.map.exit().is_none() {
            return Err(Shortfall::new("no orbiting disc has room for the exit"));
        }
        Ok(())
    }
}

impl Discs {
    fn clear(&self, cx: &mut Cx, disc: Disc) -> usize {
        for cell in cx.map.grid.disc(disc.centre, disc.radius) {
            cx.map.set_value(&self.field, cell, 0.0);
        }
        cx.map.add_disc(disc)
    }
}

#[test]
fn a_disc_is_round_on_every_grid_and_holds_the_start() {
    use crate::passes::trial::{blank_maps, run};
    for blank in blank_maps((21, 21)) {
        let (map, _) = run(
            r#"FieldFromTiles(tile: "wall"), Discs(radius: 6.5, orbiting: 0, start: true)"#,
            &blank,
            0,
        );
        let (grid, start) = (map.grid, map.start().unwrap());
        assert!(
            grid.cells().all(|cell| (map.field("field").unwrap()[cell] == 0.0)
                == (grid.distance(cell, start) < 6.5))
        );
    }
}
