use super::read;
use crate::{
    grid::Point,
    level::{Disc, Note, Tone},
    params::{Names, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
    random::Stream,
};

params! {
    /// Joins each orbiting disc to its centre disc by a curved path through a field.
    pub struct SplinePaths {
        /// The field to set to 0 along the paths.
        field: String = "field".into() => names(Names::Field),
        /// The width of a path, in cells.
        width: f32 = 1.5 => within(0, 32).usually(1, 5),
        /// How far round each disc a path may leave it: 0 is straight toward the other disc, and 1
        /// anywhere on the facing side.
        spread: f32 = 0.8 => share(),
        /// How long a path keeps its heading before it bends.
        swing: f32 = 1.5 => within(0, 8).usually(0, 4),
    }
}

impl Pass for SplinePaths {
    fn summary(&self) -> String {
        format!("{} wide in {}", self.width, self.field)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Discs]);
    }

    fn field(&self) -> Option<&str> {
        Some(&self.field)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        read(&cx.map, &self.field)?;
        let (grid, discs) = (cx.map.grid, cx.map.discs().to_vec());
        let body = cx.map.body_block();
        let (left, up) = ((body.width - 1) / 2, (body.height - 1) / 2);
        // Paths keep off the edge, where a border would cut them.
        let margin = 1 + body.longer_side() / 2;
        let inside =
            grid.bounds().grown(-margin * i32::from(grid.width.min(grid.height) > 2 * margin));
        let cell_near = |point: Point| inside.nearest(grid.cell_at(point));
        let pairs: Vec<[Disc; 2]> =
            discs.iter().filter_map(|&disc| Some([discs[disc.orbits?], disc])).collect();
        for (number, &[hub, disc]) in (1..).zip(&pairs) {
            let spline = self.spline(hub, disc, &mut cx.rng);
            let handles = spline.ends.iter().zip([1.0, -1.0]);
            let handles = handles
                .map(|(&(at, tangent), way)| [at, at + tangent * (way / 3.0)].map(cell_near));
            cx.map.frame(|_| {
                Note::new(format!("Path {number} leaves and enters along each disc's radius"))
                    .join(Tone::Weighed, handles)
            });
            let steps = (spline.length_bound() * 2.0) as u32 + 1;
            let points = (0..=steps).map(|step| spline.at(step as f32 / steps as f32));
            let mut last = cell_near(hub.centre);
            for point in points.chain([disc.centre]) {
                let brush = grid.disc(point, self.width / 2.0);
                let line = grid.line(last, cell_near(point));
                for cell in line.flat_map(|it| body.cells(it.shifted(-left, -up))).chain(brush) {
                    cx.map.set_value(&self.field, cell, 0.0);
                }
                last = cell_near(point);
            }
            cx.map.frame(|_| format!("Clear path {number} of {}", pairs.len()));
        }
        Ok(())
    }
}

impl SplinePaths {
    fn spline(&self, hub: Disc, disc: Disc, rng: &mut Stream) -> Hermite {
        let toward = (disc.centre - hub.centre).unit();
        let mut outward = |facing: Point| {
            let turn = Point::at_angle((rng.unit() - 0.5) * std::f32::consts::PI * self.spread);
            facing * turn.x + facing.perpendicular() * turn.y
        };
        let (leaving, arriving) = (outward(toward), outward(toward * -1.0));
        let (from, to) = (hub.centre + leaving * hub.radius, disc.centre + arriving * disc.radius);
        let pull = (to - from).length() * self.swing;
        Hermite { ends: [(from, leaving * pull), (to, arriving * -pull)] }
    }
}

/// A cubic through two points, with a tangent at each.
struct Hermite {
    ends: [(Point, Point); 2],
}

impl Hermite {
    fn at(&self, t: f32) -> Point {
        let ([(from, leaving), (to, arriving)], s) = (self.ends, 1.0 - t);
        (from * (1.0 + 2.0 * t) + leaving * t) * (s * s)
            + (to * (1.0 + 2.0 * s) - arriving * s) * (t * t)
    }

    fn length_bound(&self) -> f32 {
        let [(from, leaving), (to, arriving)] = self.ends;
        (to - from).length() + leaving.length() + arriving.length()
    }
}

#[test]
fn the_thinnest_and_wildest_paths_join_every_disc_without_a_gap() {
    use crate::passes::trial::{blank_maps, run};
    let stack = r#"FieldFromTiles(tile: "wall"), Discs(), SplinePaths(width: 0, spread: 1, swing: 4),
        Threshold(bands: [(0, "floor"), (0.5, "wall")])"#;
    for blank in blank_maps((70, 50)) {
        for seed in 0..20 {
            assert_eq!(run(stack, &blank, seed).0.floor_pieces().sizes.len(), 1, "seed {seed}");
        }
    }
}
