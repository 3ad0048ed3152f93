//! Measures what gravity leaves in a map: it makes down differ from every other direction.

use crate::{
    grid::{Bounds, Cell, Layer},
    import::{
        interpretation::Interpretation,
        model::Object,
        projection::extent,
        reading::{LayerUse, Use},
    },
};

/// An object that is longer than this many cells is an area, which stands on nothing.
const LONGEST_THING: i32 = 5;

/// A map's solid cells and its things, as a side view would have them.
pub struct Profile {
    is_solid: Layer<bool>,
    /// The part that the designer has drawn on. An unbounded map is padded to whole chunks.
    pub bounds: Bounds,
    /// The cells of each thing that is in the open.
    things: Vec<Bounds>,
}

/// How far one count exceeds another, from -1 to 1. `doubt` keeps small counts near 0.
fn lead(first: f64, second: f64, doubt: f64) -> f64 {
    (first - second) / (first + second + doubt)
}

impl Profile {
    pub fn of(read: &Interpretation) -> Option<Self> {
        let (map, ground) = (read.map, read.ground().ok()?);
        let is_solid = ground.tiles.map(|tile| !read.tiles.is_walkable(tile));
        let drawn = map.layers.iter().flat_map(|layer| layer.drawn().map(|it| it.0));
        let bounds = if map.is_unbounded { Bounds::around(drawn)? } else { map.grid().bounds() };
        let mut profile = Self { is_solid, bounds, things: Vec::new() };
        for object in map.objects.iter().filter(|it| read.role(it.layer) == LayerUse::Objects) {
            if !matches!(read.use_of(object), Some(Use::Wall | Use::Ladder | Use::Nothing)) {
                profile.add_thing(profile.cells_of(object, read));
            }
        }
        for (index, layer) in map.layers.iter().enumerate() {
            let is_thing = |&source: &u16| {
                read.painted_object(index, source).and_then(|it| it.1?.role()).is_some()
            };
            let things = Vec::from_iter(layer.counts.iter().map(|it| it.0).filter(is_thing));
            for (cell, _) in layer.drawn().filter(|it| things.binary_search(&it.1).is_ok()) {
                profile.add_thing(Bounds::of(cell));
            }
        }
        Some(profile)
    }

    /// The cells that an object fills at least half of.
    fn cells_of(&self, object: &Object, read: &Interpretation) -> Bounds {
        let (projection, points) = (&read.map.projection, object.outline.points());
        if points.is_empty() {
            let is_on_ground = object.is_on_top_edge && self.is_solid(object.cell);
            return Bounds::of(object.cell.shifted(0, -i32::from(is_on_ground)));
        }
        let [least, most] = extent(points.iter().copied());
        let inset = [0, 1].map(|it| (most[it] - least[it]).min(projection.size[it]) / 2.0);
        let min = projection.cell_at([0, 1].map(|it| least[it] + inset[it]));
        Bounds::of(min).including(projection.cell_at([0, 1].map(|it| most[it] - inset[it])))
    }

    fn add_thing(&mut self, cells: Bounds) {
        let is_inside = self.bounds.contains(cells.min) && self.bounds.contains(cells.max);
        if is_inside
            && cells.size().0.max(cells.size().1) <= LONGEST_THING
            && !self.is_solid(cells.middle())
        {
            self.things.push(cells);
        }
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.is_solid.get(cell).unwrap_or(false)
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && !self.is_solid[cell]
    }

    fn count_solid(&self, counts: impl Fn(Cell) -> bool) -> f64 {
        self.bounds.cells().filter(|&it| self.is_solid[it] && counts(it)).count() as f64
    }

    pub fn solid_share(&self) -> f64 {
        self.count_solid(|_| true) / self.area()
    }

    pub fn is_all_solid(&self) -> bool {
        self.solid_share() > 0.9
    }

    pub fn has_room_to_fall(&self) -> bool {
        self.bounds.cells().any(|it| self.is_open(it) && self.is_open(it.shifted(0, 1)))
    }

    pub fn area(&self) -> f64 {
        f64::from(self.bounds.size().0 * self.bounds.size().1)
    }

    /// How many more things have a solid cell under them than have one in another direction.
    fn standing_things(&self) -> f64 {
        let count = |beside: fn(Bounds) -> Cell| {
            self.things.iter().filter(|&&it| self.is_solid(beside(it))).count() as f64
        };
        let under = count(|it| Cell::new(it.middle().x, it.max.y + 1));
        let over = count(|it| Cell::new(it.middle().x, it.min.y - 1));
        let left = count(|it| Cell::new(it.min.x - 1, it.middle().y));
        let right = count(|it| Cell::new(it.max.x + 1, it.middle().y));
        (under - over.max(left.midpoint(right))).max(0.0)
    }

    /// How much its things stand on ground, from 0 to 1.
    pub fn standing(&self) -> f64 {
        self.standing_things() / (self.things.len() as f64 + 2.0)
    }

    /// How much they do not. Coins and bats are in the air even in a side view, so a third is enough.
    pub fn floating(&self) -> f64 {
        let things = self.things.len() as f64;
        (things - 3.0 * self.standing_things()).max(0.0) / (things + 3.0)
    }

    /// How much more open space lies over the solid cells than under them, from 0 to 1.
    pub fn sky(&self) -> f64 {
        let (Bounds { min, max }, mut excess) = (self.bounds, 0);
        for x in min.x..=max.x {
            let solid = || (min.y..=max.y).filter(|&y| self.is_solid[Cell::new(x, y)]);
            if let (Some(top), Some(bottom)) = (solid().next(), solid().next_back()) {
                excess += (top - min.y) - (max.y - bottom);
            }
        }
        (2.0 * f64::from(excess) / self.area()).clamp(0.0, 1.0)
    }

    /// How much more of it is solid in the lower half than in the upper, from -1 to 1.
    pub fn weight_below(&self) -> f64 {
        let middle = self.bounds.min.y + self.bounds.max.y;
        lead(
            self.count_solid(|it| 2 * it.y > middle),
            self.count_solid(|it| 2 * it.y < middle),
            5.0,
        )
    }

    /// How much more of the solid cells' surface faces up than faces left or right, from 0 to 1.
    pub fn flatness(&self) -> f64 {
        let facing = |x, y| self.count_solid(|it| self.is_open(it.shifted(x, y)));
        libm::log((facing(0, -1) + 5.0) / (facing(-1, 0).midpoint(facing(1, 0)) + 5.0))
            .clamp(0.0, 1.0)
    }

    /// How much more of its thin walls lie level than stand upright, from -1 to 1.
    pub fn shelves(&self) -> f64 {
        let running = |x, y| {
            let is_thin = |it: Cell| {
                self.is_solid(it)
                    && self.is_open(it.shifted(y, x))
                    && self.is_open(it.shifted(-y, -x))
            };
            self.count_solid(|it| is_thin(it) && is_thin(it.shifted(x, y)))
        };
        lead(running(1, 0), running(0, 1), 10.0)
    }

    /// How much wider it is than a screen, from 0 to 1.
    pub fn length(&self) -> f64 {
        let (width, height) = self.bounds.size();
        libm::log(f64::from(width) / f64::from(height) / 1.5).clamp(0.0, 1.0)
    }
}
