//! The pass that builds a town.

mod streets;

use self::streets::Streets;
use super::ground::Ground;
use crate::{
    grid::{Axial, Bounds, Cell, Layer, Touch, distances},
    level::{Map, Note, PlanLink, Role, Tile, Tone},
    params::{Names, PlacedBy, Span, params, words::counted},
    passes::{
        Cx, LevelScale, Library, Pass, PrefabKind, Scope, Shortfall,
        flows::vault_sites::{VaultSite, in_room},
        prefabs::{Demand, Frontage, Stock},
    },
    progress::paced,
    random::Stream,
};

/// The tag of the middle of a town's square.
pub const TOWN_TAG: &str = "town";
/// How many shapes are tried at each cell of a street.
const TRIES: usize = 2;

params! {
    /// Some buildings of a town.
    pub struct Lot {
        /// The name or tag of their prefabs.
        [always] prefab: String = "house".into() => names(Names::Prefab),
        /// It builds as many as it can, up to the larger number. Fewer than the smaller is a shortfall.
        count: Span = Span(1, 1) => within(0, 10_000).usually(0, 20),
        /// What each holds. With `portal:NAME`, its door leads to that level of a world.
        holds: Vec<String> = Vec::new() => placed_by(PlacedBy::Flow),
    }
}

params! {
    /// Builds a square and streets on the widest open ground, with buildings from prefabs that face the street.
    pub struct Town {
        /// The buildings. Earlier ones stand nearer to the square.
        lots: Vec<Lot> = vec![
            Lot { count: Span(3, 9), ..Lot::default() },
            Lot { prefab: "yard".into(), count: Span(0, 3), ..Lot::default() },
        ],
        /// The name or tag of the prefabs for the middle of the square, which is tagged `town`.
        centre: String = "centrepiece".into() => names(Names::Prefab),
        /// What the middle of the square holds, such as `start`.
        holds: Vec<String> = Vec::new() => placed_by(PlacedBy::Flow),
        /// The tile of the streets and the square.
        street: String = "street".into() => names(Names::StockTile),
        /// How wide a street is, unless the body needs more.
        width: u32 = 2 => within(1, 8),
    }
}

impl Pass for Town {
    fn summary(&self) -> String {
        let sum = |end: fn(Span) -> u32| self.lots.iter().map(|lot| end(lot.count)).sum::<u32>();
        format!("{} lots", Span(sum(|it| it.0), sum(|it| it.1)))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
        scope.needs_open_tile("street", &self.street);
        scope.gives_prefab_tags();
        scope.gives_tag(TOWN_TAG);
        scope.gives_ends(self.held());
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn decides_end(&self, end: Role) -> bool {
        end.is_among(self.held())
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (mut stock, ground) =
            (Stock::new(cx.library, &cx.map), Ground::of(&cx.map, cx.library));
        let mut shapes_for = |wanted: &str| {
            stock.add(
                &cx.library.prefabs_for(PrefabKind::Room, wanted),
                wanted,
                &Demand::default(),
                &cx.map,
            )
        };
        let centres = shapes_for(&self.centre)?;
        let lots = Vec::from_iter(self.lots.iter().filter(|lot| lot.count.1 > 0));
        let shapes =
            lots.iter().map(|lot| shapes_for(&lot.prefab)).collect::<Result<Vec<_>, _>>()?;
        let frontages = Vec::from_iter((0..stock.shapes.len()).map(|shape| stock.frontage(shape)));
        let mut builder = TownBuilder { stock, frontages, ground };

        let (site, square) =
            builder.find_square(cx, &centres).ok_or_else(|| no_room("the square"))?;
        let depth =
            shapes.iter().flatten().map(|&it| builder.frontages[it].size.1).max().unwrap_or(0);
        let count = lots.iter().map(|lot| lot.count.1).sum::<u32>();
        let width = (self.width as i32).max(cx.map.body_block().longer_side());
        let mut streets = Streets::plan(cx, &builder.ground, square, (width, depth, count));
        let street = cx.map.tiles.named(&self.street);
        streets.pave_square(&mut cx.map, street);
        let mut result = builder.build(cx, &site, vec![TOWN_TAG.into()], &self.holds);

        let fronts = streets.fronts(&mut cx.rng);
        for (lot, shapes) in lots.into_iter().zip(shapes) {
            let mut built = 0;
            for &(front, section) in &fronts {
                if built == lot.count.1 {
                    break;
                }
                // A lot that must be built tries every shape, and the others leave gaps between them.
                let tries = if built < lot.count.0 { shapes.len().max(TRIES) } else { TRIES };
                if let Some(site) = (0..tries)
                    .find_map(|_| builder.lot_at(&cx.map, &streets, &shapes, front, &mut cx.rng))
                {
                    streets.pave_to(&mut cx.map, section, street);
                    result = result.and(builder.build(cx, &site, Vec::new(), &lot.holds));
                    built += 1;
                }
            }
            if built < lot.count.0 {
                let wanted = format!(
                    "{} of {} for `{}`",
                    lot.count.0 - built,
                    counted(lot.count.0, "lot"),
                    lot.prefab
                );
                result = result.and(Err(no_room(&wanted)));
            }
        }
        result
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let prefabs = self.lots.iter().map(|lot| lot.prefab.as_str()).chain([self.centre.as_str()]);
        [library.stock_tiles_named([&self.street]), library.tiles_of_prefabs(prefabs)].concat()
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        let of_lots =
            self.lots.iter().map(|lot| u64::from(lot.count.1) * (4 + lot.holds.len() as u64));
        of_lots.sum::<u64>().min(level.cells / 10)
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld village houses buildings streets"
    }
}

impl Town {
    fn held(&self) -> impl Iterator<Item = &String> + Clone {
        self.lots.iter().flat_map(|lot| &lot.holds).chain(&self.holds)
    }
}

fn no_room(what: &str) -> Shortfall {
    Shortfall(format!(
        "the town has no room for {what}: give it a larger region, such as one of `farmland`, ask for fewer \
         lots, or put this pass above Vegetation and Rivers"
    ))
}

struct TownBuilder<'a> {
    stock: Stock<'a>,
    /// The frontage of each of the stock's shapes.
    frontages: Vec<Frontage>,
    ground: Ground,
}

impl<'a> TownBuilder<'a> {
    /// The site of a shape on an origin, if it has a way all round it in the region of a `neighbour`.
    fn site_at(
        &self,
        map: &Map,
        shape: usize,
        origin: Cell,
        neighbour: Cell,
        rng: &mut Stream,
    ) -> Option<VaultSite> {
        let is_in_region = |cell| self.ground.is_beside(map, neighbour, cell);
        in_room(map, (shape, &self.stock.shapes[shape]), origin, is_in_region, rng)
    }

    /// The site of the centrepiece in the middle of the widest bare ground, and the square round it.
    fn find_square(&self, cx: &mut Cx, centres: &[usize]) -> Option<(VaultSite, Bounds)> {
        let (map, grid, shape) = (&*cx.map, cx.map.grid, self.stock.pick(centres, &mut cx.rng)?);
        // A road or an entity is no reason to build elsewhere, so only what nobody walks on counts.
        let is_open = Layer::from_fn(grid, |it| {
            self.ground.land.is_plain(it)
                && map.can_change(it)
                && !self.ground.is_built(it)
                && !grid.is_edge(it)
        });
        let shut = paced(grid.cells()).filter(|&cell| !is_open[cell]);
        let room = distances(grid, Touch::Corners, shut, grid.scan(|_| true));
        let mut middles = Vec::from_iter(paced(grid.cells()).filter(|&cell| room[cell] > 2));
        cx.rng.shuffle(&mut middles);
        let widest = paced(&middles).map(|&cell| room[cell]).max()?;
        let middles = crate::sort::by_small_key(&middles, widest as usize, |cell| {
            (widest - room[cell]) as usize
        });
        paced(middles).find_map(|middle| {
            let origin = grid.offset(middle, Axial::default() - self.frontages[shape].middle);
            let site = self.site_at(map, shape, origin, middle, &mut cx.rng)?;
            let outline =
                self.stock.shapes[shape].outline.iter().map(|&it| grid.offset(origin, it));
            Some((site, Bounds::around(outline)?.grown(1)))
        })
    }

    /// The site of one of some shapes whose way in is from a cell of a street.
    fn lot_at(
        &self,
        map: &Map,
        streets: &Streets,
        shapes: &[usize],
        front: Cell,
        rng: &mut Stream,
    ) -> Option<VaultSite> {
        let (grid, shape) = (map.grid, self.stock.pick(shapes, rng)?);
        let Frontage { drawn, ways_in, .. } = &self.frontages[shape];
        ways_in.iter().find_map(|(step, door)| {
            let origin = grid.offset(front, Axial::default() - *step);
            let at = |&offset: &Axial| grid.offset(origin, offset);
            let is_spare = |cell| self.ground.is_bare(map, cell) && !streets.has(cell);
            let site = drawn
                .iter()
                .map(at)
                .all(is_spare)
                .then(|| self.site_at(map, shape, origin, front, rng))??;
            Some(VaultSite { door: door.iter().map(at).collect(), ..site })
        })
    }

    fn build(
        &mut self,
        cx: &mut Cx<'a>,
        site: &VaultSite,
        tags: Vec<String>,
        holds: &[String],
    ) -> Result<(), Shortfall> {
        let (grid, shape) = (cx.map.grid, site.at.shape);
        let result = site.build_holding(cx, &self.stock, tags, holds, PlanLink::default());
        self.stock.count_use(shape);
        cx.map.frame(|_| {
            let cells =
                self.frontages[shape].drawn.iter().map(|&it| grid.offset(site.at.origin, it));
            Note::new(format!("Build “{}”", self.stock.prefab(shape).name))
                .mark(Tone::Chosen, cells)
        });
        result
    }
}
