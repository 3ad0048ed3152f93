//! The pass that turns a plan into open land.
//!
//! The sketch with which a `Layout` begins gives a `skeleton` of the plan, which is stretched over the level. The
//! `regions` grow from that until they meet, and then draw back to leave borders. Each link is one of the
//! `ways` through a border.

mod building;
mod landmarks;
mod regions;
mod skeleton;
mod warp;
mod ways;

use self::{regions::Regions, skeleton::Skeleton, ways::Way};
use super::{
    layout::{fail, stairs_room},
    layout_error::explain,
};
use crate::{
    arrangement::ArrangementError,
    grid::{LONGEST_SIDE, Layer, Point},
    level::{Highlight, LinkDoor, Map, Plan, Role, Tile},
    params::{Names, Span, params, words::counted},
    passes::{
        Cx, Library, Pass, Prerequisite, Scope, Shortfall,
        outdoors::{
            biome::{Biome, tagged},
            heights::HEIGHT,
        },
    },
    random::Stream,
    work,
};

/// How many skeletons are tried.
const TRIES: u32 = 6;
/// The side of the land that a region of the usual size does well in, with its borders, for a body of one cell.
const ROOMY_SIDE: f32 = 20.0;
/// The steps of work that growing the regions takes for each cell.
const STEPS_PER_CELL: u64 = 20;

params! {
    /// Builds the plan of a Flow or of Cycles as open land. Each room becomes a region of a biome, each link a pass,
    /// a ford or a bridge, and cliffs, thicket or water part all else.
    pub struct Landscape {
        /// The biome of the room with the start, if its tags name none. Farmland has space for a town.
        home: Option<String> = Some("farmland".into()) => names(Names::Biome),
        /// The biomes of the other rooms whose tags name none. With none listed, they may be any.
        biomes: Vec<String> = ["meadow", "forest", "marsh", "shore", "highland"].map(String::from).into() => names(Names::Biome),
        /// The share of the level that the regions and the borders between them take. The rest is wilds.
        fill: f32 = 0.85 => within(0.2, 1),
        /// How wide a way through a border is, unless the body needs more.
        width: u32 = 2 => within(1, 8),
        /// The tile beside a ledge or a secret door, whatever the border is made of.
        cliff: String = "cliff".into() => names(Names::StockTile),
    }
}

impl Pass for Landscape {
    fn summary(&self) -> String {
        format!("{:.0}% of the land", 100.0 * self.fill)
    }

    fn check(&self, scope: &mut Scope) {
        scope.takes(Prerequisite::Plan);
        scope.needs_view_from_above();
        scope.needs_solid_tile("cliff", &self.cliff);
        scope.gives(Prerequisite::Floor);
        scope.gives_field(HEIGHT);
        scope.gives_prefab_tags();
        scope.library.all_biomes().into_iter().for_each(|biome| scope.gives_tag(&biome.name));
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn decides_end(&self, end: Role) -> bool {
        end == Role::Exit
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let plan = cx.map.plan().ok_or_else(|| Shortfall::new("there is no plan to lay out"))?;
        let plan = Plan { highlight: Highlight::default(), ..plan.clone() };
        let all = cx.library.all_biomes();
        let named = Vec::from_iter(plan.rooms.iter().map(|room| {
            let home = self.home.as_slice();
            tagged(&all, &room.tags)
                .or_else(|| tagged(&all, home).filter(|_| room.has(Role::Start)))
        }));
        let sizes = Vec::from_iter(named.iter().map(|biome| biome.map_or(1.0, |it| it.size)));
        let is_spare = Layer::from_fn(cx.map.grid, |it| {
            cx.map.can_change(it) && cx.map.entity_at(it).is_none()
        });
        let mut place = Highlight::default();
        for _ in (0..TRIES).take_while(|_| !work::is_spent()) {
            let stairs = stairs_room(cx, &plan);
            let skeleton = match Skeleton::draw(
                &plan,
                &sizes,
                &is_spare,
                stairs,
                cx.map.body_block(),
                &mut cx.rng,
            ) {
                Ok(skeleton) => skeleton,
                Err(error @ ArrangementError::MustCross { .. }) => {
                    return Err(fail(
                        &mut cx.map,
                        &plan,
                        explain(error, &plan, Span(0, 1), (0, 0)),
                    ));
                }
                Err(_) => break,
            };
            work::spend(STEPS_PER_CELL * cx.map.grid.area() as u64);
            match self.divide(cx, &plan, &skeleton, &sizes, &is_spare) {
                Ok((regions, ways)) => {
                    let biomes = self.biomes_of(&named, &all, &skeleton, &mut cx.rng);
                    let countries = biomes.into_iter().map(|biome| biome.country(&cx.map.tiles));
                    let countries = countries.collect::<Result<Vec<_>, _>>()?;
                    let cliff = cx.map.tiles.named(&self.cliff);
                    return building::build(
                        cx,
                        &plan,
                        &skeleton,
                        (&regions, &ways),
                        (&countries, cliff),
                    );
                }
                Err(unfit) => place = unfit,
            }
        }
        let reason = does_not_fit(&plan, &place, &sizes, &cx.map);
        Err(fail(&mut cx.map, &plan, (reason, place)))
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let biomes = library.all_biomes().into_iter();
        library.stock_tiles_named(biomes.flat_map(Biome::land_tiles).chain([&self.cliff]))
    }

    fn working_bytes(&self) -> u64 {
        56
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld biome region island"
    }
}

impl Landscape {
    /// Grows the regions and finds a way for each link, or else returns the room or the link that has no space.
    fn divide(
        &self,
        cx: &mut Cx,
        plan: &Plan,
        skeleton: &Skeleton,
        sizes: &[f32],
        is_spare: &Layer<bool>,
    ) -> Result<(Regions, Vec<Way>), Highlight> {
        let body = cx.map.body_block();
        let regions = Regions::grow(skeleton, (sizes, self.fill), is_spare, body, &mut cx.rng);
        let is_cramped = |&room: &usize| {
            let things = plan.rooms[room].holds.len() + 2;
            regions.cells[room].len() < 2 * things * (body.width * body.height) as usize
        };
        if let Some(room) = (0..plan.rooms.len()).find(is_cramped) {
            return Err(Highlight { rooms: vec![room], links: Vec::new() });
        }
        let ways =
            ways::find(plan, skeleton, &regions, is_spare, (body, self.width as i32), &mut cx.rng);

        Ok((regions, ways.map_err(|link| Highlight { rooms: Vec::new(), links: vec![link] })?))
    }

    /// Each room's biome. Those that have not `named` one go from low to high across the level, as real land does.
    fn biomes_of<'a>(
        &self,
        named: &[Option<&'a Biome>],
        all: &[&'a Biome],
        skeleton: &Skeleton,
        rng: &mut Stream,
    ) -> Vec<&'a Biome> {
        let is_listed =
            |biome: &&Biome| self.biomes.is_empty() || self.biomes.contains(&biome.name);
        let mut listed = Vec::from_iter(all.iter().copied().filter(is_listed));
        listed.sort_by_cached_key(|biome| biome.height.to_bits());
        let uphill = Point::at_angle(rng.unit() * std::f32::consts::TAU);
        let mut free = Vec::from_iter((0..named.len()).filter(|&room| named[room].is_none()));
        free.sort_by_cached_key(|&room| skeleton.hearts[room].dot(uphill) as i32);
        let mut biomes = Vec::from_iter(named.iter().map(|biome| biome.unwrap_or(listed[0])));
        for (rank, &room) in free.iter().enumerate() {
            let place = (rank as f32 + rng.unit()) / free.len() as f32 * listed.len() as f32
                + rng.real(Span(-0.6, 0.6));
            biomes[room] = listed[(place as usize).min(listed.len() - 1)];
        }
        biomes
    }
}

/// Whether a link's door needs rock on both sides to look right.
fn lies_in_cliff(door: LinkDoor) -> bool {
    door == LinkDoor::SECRET || door.role() == Some(Role::OneWay)
}

fn does_not_fit(plan: &Plan, place: &Highlight, sizes: &[f32], map: &Map) -> String {
    let (width, height) = map.workspace().bounds().size();
    let side = ROOMY_SIDE + 2.0 * (map.body_block().longer_side() - 1) as f32;
    let growth =
        (sizes.iter().sum::<f32>() * side * side / (width * height) as f32).sqrt().max(1.25);
    let [across, down] =
        [width, height].map(|it| ((it as f32 * growth).ceil() as u32).max(side as u32));
    let cause = match (&place.rooms[..], &place.links[..]) {
        (&[room], _) => format!("`{}` gets too little of it", plan.rooms[room].name),
        (_, &[link]) => format!("there is no place for the way of {}", plan.describe_link(link)),
        _ => "it has no room for them all".into(),
    };
    let advice = match across.max(down) > LONGEST_SIDE {
        true => "use fewer rooms".into(),
        false => format!("try {across}×{down}, or fewer rooms"),
    };
    format!(
        "a plan of {} does not fit into {width}×{height} of land: {cause}; {advice}",
        counted(plan.rooms.len(), "room")
    )
}
