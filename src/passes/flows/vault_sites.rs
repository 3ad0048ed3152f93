//! Finds a place for one prefab in a finished level.

use std::collections::BTreeSet;

use crate::{
    arrangement::{RoomPlacement, Shape},
    grid::{Axial, Cell, Touch},
    level::{LinkDoor, Map, Plan, PlanLink, PlanRoom},
    params::Span,
    passes::{
        Cx, Shortfall,
        flows::contents::{Doorway, install},
        land::surroundings,
        prefabs::{BuiltRoom, Stock},
    },
    random::Stream,
};

/// A place for a prefab, and its one way in.
pub struct VaultSite {
    pub at: RoomPlacement,
    /// The cells of the vault's door. A prefab that stands open in a room has none.
    pub door: Vec<Cell>,
    pub tunnel: Vec<Cell>,
}

impl VaultSite {
    /// Builds the prefab with extra `tags`, and opens its way in. The caller then fills the room.
    pub fn build<'a>(
        &self,
        cx: &mut Cx<'a>,
        stock: &Stock<'a>,
        tags: Vec<String>,
    ) -> BuiltRoom<'a> {
        let Self { at, door, tunnel } = self;
        let doors = Vec::from_iter((!door.is_empty()).then(|| door.clone()));
        let room = stock.instance(*at, &mut cx.rng).build(cx, &doors, tags);
        room.open_doors(&mut cx.map);
        cx.map.dig_corridor(door, tunnel);
        room
    }

    /// Builds the prefab, with what it `holds`, what its spawn points give, and the door of its `way_in`.
    pub fn build_holding<'a>(
        &self,
        cx: &mut Cx<'a>,
        stock: &Stock<'a>,
        tags: Vec<String>,
        holds: &[String],
        way_in: PlanLink,
    ) -> Result<(), Shortfall> {
        let (room, name) = (self.build(cx, stock, tags), stock.prefab(self.at.shape).name.clone());
        // A secret door is hidden in the wall of the floor that a player comes from.
        let mouth = self.tunnel.get(..self.door.len()).filter(|_| way_in.door == LinkDoor::SECRET);
        let doorway = Doorway::towards(&room, mouth.unwrap_or(&self.door), &cx.map);
        let plan = Plan {
            rooms: vec![PlanRoom { name, holds: holds.into(), ..PlanRoom::default() }],
            links: vec![way_in],
            ..Plan::default()
        };
        let result = install(cx, &plan, &[doorway], &[], |_, word, map| room.spot_for(word, map));
        room.fill(cx);
        result
    }
}

/// Whether a cell is floor that a door may open on to, or that a prefab may stand on.
fn is_plain_floor(map: &Map, cell: Cell) -> bool {
    map.is_walkable(cell) && map.entity_at(cell).is_none() && map.tile(cell).needs.is_none()
}

fn is_rock(map: &Map, cell: Cell) -> bool {
    map.can_change(cell) && !map.is_walkable(cell)
}

/// Tries a shape in the rock beyond one side of a floor cell, at the end of a straight tunnel.
///
/// The tunnel touches floor only at its mouth, so the vault is a dead end and opens no way round
/// anything.
pub fn in_rock(
    map: &Map,
    (index, shape): (usize, &Shape),
    (floor, side): (Cell, usize),
    lengths: Span,
    rng: &mut Stream,
) -> Option<VaultSite> {
    let grid = map.grid;
    let inward = grid.axial(grid.across(floor, side)) - grid.axial(floor);
    let outward = Axial::default() - inward;
    let covers = |it: Axial| {
        shape.inside.binary_search(&it).is_ok() || shape.outline.binary_search(&it).is_ok()
    };
    let faces_floor = |cells: &[Axial]| {
        cells
            .iter()
            .all(|&it| !covers(it + outward) && shape.inside.binary_search(&(it + inward)).is_ok())
    };
    let sites = Vec::from_iter(shape.sites.iter().filter(|site| faces_floor(&site.cells)));
    let site = &rng.pick(&sites)?.cells;
    // In a side view a player comes in on the door's lowest cell.
    let threshold = *site.iter().max_by_key(|offset| offset.r)?;
    let row = |cell: Cell| site.iter().map(move |&offset| grid.offset(cell, offset - threshold));
    // A wide body must have room in front of the door, as well as in it.
    let mut front = grid.ray(floor, side + 2).take(map.player_block().length(side) as usize);
    if !front.all(|first| row(first).all(|cell| is_plain_floor(map, cell))) {
        return None;
    }
    let (mut tunnel, mut ahead) = (Vec::new(), grid.offset(floor, inward));
    let mouth = Vec::from_iter(row(ahead));
    for length in 0..=lengths.1 {
        let is_sealed = |cell: Cell| {
            let mut floors =
                grid.neighbours(cell, Touch::Corners).filter(|&it| map.is_walkable(it));
            let is_in_front = |near: Cell| {
                row(floor)
                    .any(|it| it == near || grid.around(it, Touch::Edges).any(|it| it == near))
            };
            floors
                .all(|near| mouth.contains(&cell) && is_in_front(near) && is_plain_floor(map, near))
        };
        if !row(ahead).all(|cell| is_rock(map, cell) && !grid.is_edge(cell) && is_sealed(cell)) {
            return None;
        }
        let origin = grid.offset(ahead, Axial::default() - threshold);
        let fits = || {
            shape
                .outline
                .iter()
                .chain(&shape.inside)
                .all(|&it| is_rock(map, grid.offset(origin, it)))
        };
        let is_clear = || {
            let door =
                BTreeSet::from_iter(row(ahead).flat_map(|cell| grid.around(cell, Touch::Corners)));
            let touches =
                |cell: Cell| grid.around(cell, Touch::Corners).any(|near| tunnel.contains(&near));
            shape
                .outline
                .iter()
                .map(|&it| grid.offset(origin, it))
                .all(|cell| !tunnel.contains(&cell))
                && shape
                    .inside
                    .iter()
                    .map(|&it| grid.offset(origin, it))
                    .all(|it| door.contains(&it) || !touches(it))
        };
        if length >= lengths.0 && fits() && is_clear() {
            return Some(VaultSite {
                at: RoomPlacement { shape: index, origin },
                door: row(ahead).collect(),
                tunnel,
            });
        }
        tunnel.extend(row(ahead));
        ahead = grid.offset(ahead, inward);
    }
    None
}

/// Tries a shape with its first cell on a cell of a room.
///
/// A ring of the room's floor is left all round it, so every way through the room stays open.
pub fn in_room(
    map: &Map,
    (index, shape): (usize, &Shape),
    origin: Cell,
    is_in_room: impl Fn(Cell) -> bool,
    rng: &mut Stream,
) -> Option<VaultSite> {
    let grid = map.grid;
    let cells =
        |offsets: &'_ [Axial]| Vec::from_iter(offsets.iter().map(|&it| grid.offset(origin, it)));
    let is_open = |cell: Cell| is_plain_floor(map, cell) && is_in_room(cell);
    let is_spare = |&offset: &Axial| {
        let cell = grid.offset(origin, offset);
        is_open(cell) && map.is_empty(cell) && map.can_change(cell)
    };
    let has_ring = || {
        cells(&shape.outline)
            .into_iter()
            .all(|it| !grid.is_edge(it) && surroundings(map, it).all(is_open))
    };
    (shape.outline.iter().chain(&shape.inside).all(is_spare) && has_ring()).then(|| VaultSite {
        at: RoomPlacement { shape: index, origin },
        door: rng.pick(&shape.sites).map(|site| cells(&site.cells)).unwrap_or_default(),
        tunnel: Vec::new(),
    })
}
