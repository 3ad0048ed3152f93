//! The parts of a level as level JSON and level RON both write them.

use std::ops::Not;

use serde::Serialize;

use crate::{
    analysis::{Rect, RoomGraph},
    engine::{Element, Level, RouteAction, RoutePoint, RouteStep},
    grid::Cell,
    level::{
        Ability, Body, ElementId, Entity, EntityId, EntityKind, Facing, Map, Moves, Physics,
        PlacedPrefab, RegionId, Slope,
    },
    params::{Choice, Properties, Property, words::snake},
    progression::{Verdict, side_view::clearance},
};

pub const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct ExportedTile<'a> {
    name: &'a str,
    glyph: char,
    walkable: bool,
    opaque: bool,
    climbable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<&'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    deadly: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_damage: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    platform: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    slope: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spring: Option<f32>,
    #[serde(skip_serializing_if = "Not::not")]
    liquid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_turns: Option<u32>,
    colour: String,
    properties: &'a Properties,
}

#[derive(Serialize)]
pub struct ExportedRegion<'a> {
    id: RegionId,
    kind: &'a str,
    mandatory: bool,
    required: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    required_because: Option<String>,
    tags: &'a [String],
    bounds: Rect,
    centre: (u32, u32),
    #[serde(skip_serializing_if = "Option::is_none")]
    prefab: Option<&'a PlacedPrefab>,
}

#[derive(Serialize)]
pub struct ExportedEntity<'a> {
    id: EntityId,
    kind: &'a str,
    name: &'a str,
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<(u32, u32)>>,
    element: Option<ElementId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<EntityId>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    opened_by: &'a [EntityId],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    links: &'a [EntityId],
    #[serde(skip_serializing_if = "Option::is_none")]
    pool: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    channel: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    door: Option<EntityId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Vec<(u32, u32)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stays_open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open_when: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    container: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leader: Option<EntityId>,
    #[serde(skip_serializing_if = "Not::not")]
    solid: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grants: Vec<String>,
    /// A portal's is `null` if it leads nowhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Option<ExportedArrival<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forced: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gives: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    needs: &'a [String],
    properties: &'a Properties,
}

#[derive(Serialize)]
struct ExportedArrival<'a> {
    level: &'a str,
    entity: usize,
}

#[derive(Serialize)]
pub struct ExportedElement<'a> {
    id: usize,
    name: &'a str,
    regions: Vec<usize>,
}

#[derive(Serialize)]
pub struct ExportedStep<'a> {
    action: RouteAction,
    /// In the route of a world, the id of the level that the cell and the flight are in.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    x: u32,
    y: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flight: Vec<RoutePoint>,
}

#[derive(Serialize)]
pub struct ExportedJump {
    height: u32,
    width: u32,
}

#[derive(Serialize)]
pub struct ExportedBody {
    width: f32,
    height: f32,
}

#[derive(Serialize)]
pub struct ExportedPhysics {
    speed: f32,
    gravity: f32,
    jump_speed: f32,
    max_fall: f32,
    short_hops: bool,
    drop_through: bool,
    abilities: Vec<String>,
    dash: f32,
    margin: f32,
}

pub fn body(map: &Map) -> ExportedBody {
    ExportedBody { width: map.body.width, height: map.body.height }
}

pub fn physics(map: &Map) -> Option<ExportedPhysics> {
    map.moves.physics().map(|physics| ExportedPhysics {
        speed: physics.speed,
        gravity: physics.gravity,
        jump_speed: physics.jump_speed,
        max_fall: physics.max_fall,
        short_hops: physics.short_hops,
        drop_through: physics.drop_through,
        abilities: physics.abilities.iter().map(|ability| ability.name()).collect(),
        dash: physics.dash,
        margin: physics.margin,
    })
}

pub fn grid(map: &Map) -> String {
    snake(map.grid.kind.variant().name)
}

pub fn moves(map: &Map) -> String {
    snake(if map.grid.is_hex() { "six" } else { map.moves.variant().name })
}

/// The jump in whole cells: how far it rises, and how many columns on it lands over level ground. A
/// controller that was made from such a jump gives that back.
pub fn jump(map: &Map) -> Option<ExportedJump> {
    let physics = Physics { abilities: Vec::new(), ..map.moves.physics()?.clone() };
    let (height, width) = physics.cleared_as_given().unwrap_or_else(|| {
        let clearance = clearance(&physics, &map.body);
        (clearance.ledge, clearance.gap + 1)
    });
    Some(ExportedJump { height, width })
}

pub fn route(level: &Level) -> Option<Vec<ExportedStep<'_>>> {
    let step = |(RouteStep { action, x, y }, mut flight): (_, Vec<RoutePoint>)| {
        let part =
            level.parts.iter().find(|part| part.bounds.contains(Cell::new(x as i32, y as i32)));
        let (left, top) = part.map_or((0, 0), |part| part.bounds.min.position());
        flight.iter_mut().for_each(|it| (it.x, it.y) = (it.x - left as f32, it.y - top as f32));
        ExportedStep {
            action,
            level: part.and_then(|it| it.level.id()),
            x: x - left,
            y: y - top,
            flight,
        }
    };
    Some(level.route()?.into_iter().zip(level.flights()?).map(step).collect())
}

pub fn squeeze(map: &Map) -> Option<bool> {
    if let Moves::Eight(diagonals) = &map.moves { Some(diagonals.squeeze) } else { None }
}

/// The moves, as the properties of a map in another tool's format.
pub fn moves_as_properties(map: &Map) -> Properties {
    let jump =
        jump(map).into_iter().flat_map(|it| [("jump_height", it.height), ("jump_width", it.width)]);
    let jump = jump.map(|(name, cells)| (name.into(), Property::Whole(cells.into())));
    let squeeze = squeeze(map).map(|squeeze| ("squeeze".into(), Property::Flag(squeeze)));
    jump.chain(squeeze).chain([("moves".into(), Property::Text(moves(map)))]).collect()
}

/// The body and the physics, as the properties of a map in another tool's format. A body of one cell
/// that is seen from above is left out.
pub fn character_as_properties(map: &Map) -> Properties {
    let (Body { width, height }, physics) = (&map.body, map.moves.physics());
    let mut all = Vec::new();
    if physics.is_some() || map.body != Body::default() {
        all.extend([
            ("body_width", Property::real(*width)),
            ("body_height", Property::real(*height)),
        ]);
    }
    if let Some(physics) = physics {
        all.extend([
            ("speed", Property::real(physics.speed)),
            ("gravity", Property::real(physics.gravity)),
            ("jump_speed", Property::real(physics.jump_speed)),
            ("max_fall", Property::real(physics.max_fall)),
            ("short_hops", physics.short_hops.into()),
            ("drop_through", physics.drop_through.into()),
            ("abilities", Property::Text(Ability::listed(&physics.abilities))),
            ("dash", Property::real(physics.dash)),
            ("margin", Property::real(physics.margin)),
        ]);
    }
    all.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

pub const VERDICT_NAMES: [&str; 2] = ["solvable", "never_stuck"];

/// The verdict, as the properties of a map in another tool's format. What is unknown is left out.
pub fn verdict_as_properties(verdict: Verdict) -> Properties {
    let answers = VERDICT_NAMES.into_iter().zip([verdict.solvable, verdict.never_stuck]);
    answers.filter_map(|(name, answer)| Some((name.into(), Property::Flag(answer?)))).collect()
}

pub fn cells(map: &Map) -> impl Iterator<Item = Vec<u8>> {
    map.cells().rows().map(|row| row.iter().map(|tile| tile.0).collect())
}

pub fn regions(level: &Level) -> impl Iterator<Item = ExportedRegion<'_>> {
    let regions = level.analysis.rooms().regions.iter_enumerated();
    regions.map(|(id, region)| ExportedRegion {
        id,
        kind: region.kind.name(),
        mandatory: region.mandatory,
        required: level.is_required(id.index()),
        required_because: level.required_because(id.index()),
        tags: &region.tags,
        bounds: region.bounds(),
        centre: region.centre(),
        prefab: region.prefab(),
    })
}

pub fn region_of(map: &Map, rooms: &RoomGraph) -> impl Iterator<Item = Vec<i32>> {
    let region_at = move |x, y| rooms.region_at(Cell::new(x, y)).map_or(-1, |id| id.index() as i32);
    (0..map.grid.height).map(move |y| (0..map.grid.width).map(|x| region_at(x, y)).collect())
}

pub fn elements(level: &Level) -> impl Iterator<Item = ExportedElement<'_>> {
    let record = |(id, Element { name, regions })| ExportedElement { id, name, regions };
    level.elements().enumerate().map(record)
}

pub fn tiles(map: &Map) -> impl Iterator<Item = ExportedTile<'_>> {
    map.tiles.all().iter().map(|tile| ExportedTile {
        name: &tile.name,
        glyph: tile.glyph.0,
        walkable: tile.walkable,
        opaque: tile.opaque,
        climbable: tile.climbable,
        step_damage: Some(tile.step_damage).filter(|&damage| damage > 0),
        step_turns: Some(tile.step_turns).filter(|&turns| turns > 1),
        needs: tile.needs(),
        deadly: tile.deadly,
        platform: tile.platform,
        slope: tile.slope.map(Slope::name),
        spring: tile.spring(),
        liquid: tile.liquid,
        colour: tile.colour.to_string(),
        properties: &tile.properties,
    })
}

pub fn entities(map: &Map) -> impl Iterator<Item = ExportedEntity<'_>> {
    map.entities().iter_enumerated().map(|(id, entity)| ExportedEntity {
        id,
        kind: entity.kind().name(),
        name: &entity.name,
        x: entity.cell.x,
        y: entity.cell.y,
        cells: (!entity.block.is_cell()).then(|| entity.cells().collect()),
        container: entity.container(),
        leader: entity.leader,
        element: entity.element,
        key: key_of(entity),
        opened_by: &entity.opened_by,
        links: &entity.links,
        pool: entity.pool(),
        channel: entity.channel(),
        door: entity.door,
        from: entered_from(entity),
        stays_open: entity.stays_open(),
        open_when: entity.open_when(),
        facing: map.facing(entity).map(Facing::name),
        solid: entity.is_solid(),
        grants: entity.grants.iter().map(|ability| ability.name()).collect(),
        to: entity
            .portal()
            .map(|_| entity.leads_to().map(|(level, entity)| ExportedArrival { level, entity })),
        forced: entity.portal().map(|portal| portal.is_forced),
        gives: entity.gives(),
        needs: entity.needs(),
        properties: &entity.properties,
    })
}

pub fn entered_from(entity: &Entity) -> Option<Vec<(u32, u32)>> {
    (entity.kind() == EntityKind::OneWay).then(|| entity.entered_from().collect())
}

/// The first key of a lock.
pub fn key_of(entity: &Entity) -> Option<EntityId> {
    if entity.kind() == EntityKind::Lock { entity.opened_by.first().copied() } else { None }
}
