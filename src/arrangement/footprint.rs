//! What the search needs to know of a shape, worked out once.

use super::{Shape, lattice::AxialGrid};
use crate::{
    grid::{Axial, Bounds, Cell, Grid, Layer, Point},
    progress::checkpoint,
};

/// The most sets of sites that are tried in counting a shape's doors.
const MOST_DOOR_SETS: usize = 5000;

/// What decides whether two doors can be joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fitting {
    /// The side of its cells through which the door leads out.
    pub facing: usize,
    pub kind: u32,
    pub width: usize,
    /// The offset from the door's first cell to its last.
    span: Axial,
}

impl Fitting {
    pub fn suits(self, other: Self) -> bool {
        self.kind == other.kind && self.width == other.width
    }

    /// Whether the two doors can stand face to face.
    pub fn mirrors(self, other: Self, lattice: &AxialGrid) -> bool {
        Self { facing: lattice.opposite(self.facing), ..self } == other
    }
}

/// A site, and a way out through it. A site on a hex grid may have several.
#[derive(Clone, Copy)]
pub struct SiteExit {
    pub site: usize,
    pub fitting: Fitting,
    /// The site's middle cell.
    pub cell: Axial,
    /// The cell just outside that one.
    pub porch: Axial,
    /// In the plane: the way from the shape's middle to the porch, and the direction out.
    pub arm: Point,
    pub outward: Point,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ShapePart {
    #[default]
    Outside,
    Outline,
    Inside,
}

pub struct PreparedShape {
    /// In the order of their fittings.
    pub doorways: Vec<SiteExit>,
    /// A few cells from all round the outline. Most collisions show at one of them.
    pub probes: Vec<Axial>,
    /// From the origin to the middle.
    pub centre: Point,
    /// The distance from wall to opposite wall, across and down.
    pub extent: Point,
    /// The number of cells that the shape takes up, if it shares all its walls.
    pub area: f32,
    /// Half the side of a square of that area.
    pub radius: f32,
    /// A square layer in axial coordinates, which begins at `corner`.
    parts: Layer<ShapePart>,
    corner: Axial,
}

impl PreparedShape {
    pub fn new(shape: &Shape, lattice: &AxialGrid) -> Self {
        checkpoint();
        let plain = shape.outline.iter().chain(&shape.inside).map(|cell| Cell::new(cell.q, cell.r));
        let bounds = Bounds::around(plain).unwrap_or(Bounds::of(Cell::default()));
        let corner = Axial::new(bounds.min.x, bounds.min.y);
        let mut parts = Layer::zeroed(Grid::square(bounds.size()));
        for (cells, part) in
            [(&shape.outline, ShapePart::Outline), (&shape.inside, ShapePart::Inside)]
        {
            for cell in cells {
                parts[Cell::new(cell.q - corner.q, cell.r - corner.r)] = part;
            }
        }
        let [min, max] = Point::box_around(shape.outline.iter().map(|&cell| lattice.vector(cell)));
        let area = (shape.inside.len() + shape.outline.len() / 2).max(1) as f32;
        let pitch = lattice.grid.pitch();
        let mut footprint = Self {
            doorways: Vec::new(),
            probes: probes(shape, lattice),
            centre: min.towards(max, 0.5),
            extent: Point::new((max.x - min.x).max(1.0), (max.y - min.y).max(1.0)),
            area,
            radius: (area * pitch.x * pitch.y).sqrt() / 2.0,
            parts,
            corner,
        };
        footprint.doorways = (0..shape.sites.len())
            .flat_map(|site| footprint.ways_out(shape, site, lattice))
            .collect();
        footprint.doorways.sort_by_key(|doorway| (doorway.fitting, doorway.cell));
        footprint
    }

    fn part(&self, offset: Axial) -> ShapePart {
        let Axial { q, r } = offset - self.corner;
        self.parts.get(Cell::new(q, r)).unwrap_or_default()
    }

    /// A lower bound on the steps from this offset to the shape.
    pub fn least_steps_from(&self, offset: Axial, lattice: &AxialGrid) -> u32 {
        let (Axial { q, r }, grid) = (offset - self.corner, self.parts.grid());
        let beyond = |at: i32, size: i32| (at - at.clamp(0, size - 1)).unsigned_abs();
        let (across, down) = (beyond(q, grid.width), beyond(r, grid.height));
        if lattice.grid.is_hex() { across.max(down) } else { across + down }
    }

    pub fn covers(&self, offset: Axial) -> bool {
        self.part(offset) != ShapePart::Outside
    }

    /// The doorways that lead straight through a site, or else those that lead out at an angle.
    fn ways_out(&self, shape: &Shape, site: usize, lattice: &AxialGrid) -> Vec<SiteExit> {
        let mut cells = shape.sites[site].cells.clone();
        cells.sort_unstable();
        let Some(&cell) = cells.get(cells.len() / 2) else { return Vec::new() };
        let (kind, width) = (shape.sites[site].kind, cells.len());
        let span = cells[width - 1] - cells[0];
        let is_all = |part, step| cells.iter().all(|&cell| self.part(cell + step) == part);
        let is_straight = |step| {
            is_all(ShapePart::Outside, step) && is_all(ShapePart::Inside, Axial::default() - step)
        };
        let has_straight = lattice.sides.iter().any(|&step| is_straight(step));
        let leads_in = || {
            let mut beside =
                cells.iter().flat_map(|&cell| lattice.sides.iter().map(move |&step| cell + step));
            beside.any(|cell| self.part(cell) == ShapePart::Inside)
        };
        let leads_out = |step| match has_straight {
            true => is_straight(step),
            false => !self.covers(cell + step) && leads_in(),
        };
        let ways = lattice.sides.iter().enumerate().filter(|&(_, &step)| leads_out(step));
        ways.map(|(facing, &step)| {
            let fitting = Fitting { facing, kind, width, span };
            let (porch, outward) = (cell + step, lattice.vector(step));
            SiteExit {
                site,
                fitting,
                cell,
                porch,
                arm: lattice.vector(porch) - self.centre,
                outward,
            }
        })
        .collect()
    }

    /// The doorways that can stand face to face with a door.
    pub fn mirroring(&self, fitting: Fitting, lattice: &AxialGrid) -> &[SiteExit] {
        let wanted = Fitting { facing: lattice.opposite(fitting.facing), ..fitting };
        let start = self.doorways.partition_point(|doorway| doorway.fitting < wanted);
        let end = self.doorways.partition_point(|doorway| doorway.fitting <= wanted);
        &self.doorways[start..end]
    }

    /// How many doors the shape can have at once, counting no higher than `enough`.
    pub fn most_doors(&self, shape: &Shape, enough: usize, lattice: &AxialGrid) -> usize {
        checkpoint();
        let site = |index: usize| self.doorways[index].site;
        let (mut chosen, mut next, mut most) = (Vec::new(), 0, 0);
        for _ in 0..MOST_DOOR_SETS {
            let is_apart = |&index: &usize| {
                chosen.iter().all(|&other| !shape.sites_touch(site(index), site(other), lattice))
            };
            let could_do_better = chosen.len() + self.doorways.len() - next > most;
            if could_do_better && let Some(index) = (next..self.doorways.len()).find(is_apart) {
                chosen.push(index);
                (next, most) = (index + 1, most.max(chosen.len()));
            } else if let Some(last) = chosen.pop() {
                next = last + 1;
            } else {
                break;
            }
            if most >= enough {
                break;
            }
        }
        most
    }
}

/// The cells of the outline that lie furthest towards each of a cell's neighbours.
fn probes(shape: &Shape, lattice: &AxialGrid) -> Vec<Axial> {
    let furthest = |&step: &Axial| {
        let along = |cell: &Axial| lattice.vector(*cell).dot(lattice.vector(step));
        shape.outline.iter().copied().max_by(|a, b| along(a).total_cmp(&along(b)))
    };
    lattice.around.iter().filter_map(furthest).collect()
}

impl Shape {
    pub(super) fn sites_touch(&self, a: usize, b: usize, lattice: &AxialGrid) -> bool {
        let touch = |offset: Axial| match lattice.grid.is_hex() {
            true => offset.hex_length() <= 1,
            false => offset.q.abs() <= 1 && offset.r.abs() <= 1,
        };
        self.sites[a].cells.iter().any(|&a| self.sites[b].cells.iter().any(|&b| touch(a - b)))
    }
}
