//! The pass that puts prefabs into any level.

use super::vault_sites::{self, VaultSite};
use crate::{
    analysis::RoomGraph,
    grid::Cell,
    level::{LinkDoor, Map, Note, PlanLink, Role, Tile, Tone},
    params::{Names, PlacedBy, Span, Step, choice, params, words::counted},
    passes::{
        Cx, Library, Pass, PrefabKind, Prerequisite, Scope, Shortfall,
        prefabs::{Demand, Stock},
    },
    progress::{checkpoint, paced},
    progression::Reach,
    random::Stream,
};

/// How many places are tried for one vault, in the rock and again in the rooms.
const MOST_TRIES: usize = 6000;

choice! {
    /// Where a vault goes.
    #[derive(Copy)]
    pub enum VaultPlace {
        /// In the rock if there is space, and otherwise in a room.
        Anywhere,
        /// In the rock, with a door or a tunnel to the floor.
        InRock,
        /// In a room that leaves a way all round it.
        InRoom,
    }
}

params! {
    /// Puts prefabs into the rock or into large rooms, and joins each to the floor by one door.
    pub struct Vaults {
        /// The name or tag of the prefabs. If this is empty, they may be any of the project's.
        prefab: String = "treasury".into() => names(Names::Prefab),
        /// How many.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 8),
        /// Where they go. In a side view they go only into the rock.
        place: VaultPlace = VaultPlace::Anywhere,
        /// How long the tunnel to one in the rock may be.
        tunnel: Span = Span(0, 8) => within(0, 64).usually(0, 20),
        /// What stands in the way in. The element `hidden_key` can hide what opens it.
        door: LinkDoor = LinkDoor::Open,
        /// The name of the door's key, pool or channel, or the tile of its obstacle.
        needs: String = String::new(),
        /// What each holds besides what its spawn points give.
        holds: Vec<String> = Vec::new() => placed_by(PlacedBy::Flow),
    }
}

impl Pass for Vaults {
    fn summary(&self) -> String {
        format!(
            "{} × {}",
            self.count,
            if self.prefab.is_empty() { "any prefab" } else { &self.prefab }
        )
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
        scope.gives_prefab_tags();
        scope.gives_ends(&self.holds);
        if self.prefab.is_empty() && scope.library.prefabs_for(PrefabKind::Room, "").is_empty() {
            let message =
                "the project has no prefabs: draw one, or name a built-in tag such as `treasury`";
            scope.report([Step::Field("prefab")], message);
        }
        if self.door == LinkDoor::Ability {
            scope.report([Step::Field("door")], "only a link of a flow can need an ability");
        } else if let Some(message) = scope.unknown_need(self.door, &self.needs) {
            scope.report([Step::Field("needs")], message);
        }
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn decides_end(&self, end: Role) -> bool {
        end.is_among(&self.holds)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (wanted, mut stock) = (cx.count_to_make(self.count), Stock::new(cx.library, &cx.map));
        let entries = cx.library.prefabs_for(PrefabKind::Room, &self.prefab);
        let mut shapes = stock.add(&entries, &self.prefab, &Demand::default(), &cx.map)?;
        let ground = ReachedFloor::of(&cx.map);
        for placed in 0..wanted {
            shapes.retain(|&shape| stock.limits[stock.shapes[shape].prefab] > 0);
            let Some(site) = self.find_site(cx, &ground, &stock, &shapes) else {
                let cause = match self.place {
                    _ if shapes.is_empty() => "each prefab has met its `most`",
                    VaultPlace::Anywhere => "neither the rock nor a room has space for another",
                    VaultPlace::InRock => "the rock has no space for another",
                    VaultPlace::InRoom => "no room has space for another, and a way round it",
                };
                return Err(Shortfall(format!(
                    "placed {placed} of {}: {cause}",
                    counted(wanted, "vault")
                )));
            };
            self.build(cx, &stock, &site)?;
            stock.count_use(site.at.shape);
        }
        Ok(())
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let obstacle = library.obstacle_tile(self.door, &self.needs);
        obstacle.into_iter().chain(library.tiles_of_prefabs([self.prefab.as_str()])).collect()
    }

    fn keywords(&self) -> &'static str {
        "boss secret treasure shop landmark entrance"
    }
}

/// The floor that a player could reach before the first vault, to which each is joined.
struct ReachedFloor {
    cells: Vec<Cell>,
    /// Each of those cells that has a wall beside it, with that side.
    walls: Vec<(Cell, usize)>,
    rooms: RoomGraph,
}

impl ReachedFloor {
    fn of(map: &Map) -> Self {
        let reach = map.start().map(|_| Reach::of(map));
        let is_usable =
            |&cell: &Cell| map.is_free(cell) && reach.as_ref().is_none_or(|it| it.has(cell));
        let cells = Vec::from_iter(map.workspace().cells().filter(is_usable));
        let all = paced(&cells).flat_map(|&cell| map.walking_sides().map(move |side| (cell, side)));
        let walls =
            all.filter(|&(cell, side)| !map.is_walkable(map.grid.across(cell, side))).collect();
        Self { cells, walls, rooms: RoomGraph::of(map) }
    }
}

impl Vaults {
    fn find_site(
        &self,
        cx: &mut Cx,
        ground: &ReachedFloor,
        stock: &Stock,
        shapes: &[usize],
    ) -> Option<VaultSite> {
        let (map, ReachedFloor { cells, walls, rooms }) = (&*cx.map, ground);
        let pick_shape = |rng: &mut Stream| {
            checkpoint();
            stock.pick(shapes, rng).map(|it| (it, &stock.shapes[it]))
        };
        let try_rock = |rng: &mut Stream| {
            vault_sites::in_rock(map, pick_shape(rng)?, *rng.pick(walls)?, self.tunnel, rng)
        };
        let try_room = |rng: &mut Stream| {
            let (shape, origin) = (pick_shape(rng)?, *rng.pick(cells)?);
            let room = rooms.region_at(origin).filter(|&room| rooms.regions[room].is_room())?;
            let has_way_in = !shape.1.sites.is_empty() || stock.blueprint(shape.0).stands_open();
            let is_in_room = |cell| rooms.region_at(cell) == Some(room);
            has_way_in.then(|| vault_sites::in_room(map, shape, origin, is_in_room, rng))?
        };
        let tries = |is_allowed: bool| 0..if is_allowed { MOST_TRIES } else { 0 };
        let in_rock = tries(self.place != VaultPlace::InRoom).find_map(|_| try_rock(&mut cx.rng));
        let in_rooms = self.place != VaultPlace::InRock && !map.is_side_view();
        in_rock.or_else(|| tries(in_rooms).find_map(|_| try_room(&mut cx.rng)))
    }

    fn build<'a>(
        &self,
        cx: &mut Cx<'a>,
        stock: &Stock<'a>,
        site: &VaultSite,
    ) -> Result<(), Shortfall> {
        let (grid, VaultSite { at, door, tunnel }) = (cx.map.grid, site);
        let way_in = PlanLink { door: self.door, needs: self.needs.clone(), ..PlanLink::default() };
        let result = site.build_holding(cx, stock, Vec::new(), &self.holds, way_in);
        cx.map.milestone(|_| {
            let outline =
                stock.shapes[at.shape].outline.iter().map(|&it| grid.offset(at.origin, it));
            let way = match tunnel.len() / door.len().max(1) {
                0 => String::new(),
                length => format!(", at the end of a tunnel of {}", counted(length, "step")),
            };
            let name = &stock.prefab(at.shape).name;
            Note::new(format!("Build “{name}”{way}")).mark(Tone::Chosen, outline)
        });
        result
    }
}
