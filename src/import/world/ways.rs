//! Finds what joins the levels of a hand-made world: its portals, and the keys and levers that work elsewhere.

use std::collections::BTreeMap;

use crate::{
    grid::{Bounds, Cell},
    import::{
        model::{Maker, Object, SourceMap},
        summary::quoted,
        vocabulary::{DOOR, LOCKED_SUFFIX, Words, truth},
    },
    level::EntityKind,
    params::Property,
};

const PORTAL: Words = Words(
    "portal teleport teleporter warp stair staircase exit entrance transition passage elevator",
);
const ARRIVAL: Words =
    Words("spawn spawnpoint start player entrance entry arrival destination target");
/// The names of a property that can only mean another map.
const MAP: Words = Words("map level scene");
const MAP_EXTENSIONS: [&str; 3] = ["tmx", "tmj", "ldtkl"];
/// The properties that our own exports give a portal.
const OUR_PROPERTIES: [&str; 4] = ["to_level", "to_entity", "to_file", "forced"];

/// Where an object leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub arrival: Arrival,
    pub is_forced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Object(usize),
    Cell(Cell),
}

struct Joiner<'a> {
    world: &'a SourceMap,
    /// For each object, the index of its level.
    owners: &'a [usize],
    /// The index of each level, by its name in lower case.
    levels: BTreeMap<String, usize>,
}

/// Gives each door that leads somewhere its way, and turns the names of keys into references.
pub fn join(world: &mut SourceMap, owners: &[usize]) {
    resolve_references(world);
    let levels =
        world.levels.iter().zip(0..).map(|((name, _), index)| (name.to_lowercase(), index));
    let joiner = Joiner { world, owners, levels: levels.collect() };
    let ways =
        Vec::from_iter((0..world.objects.len()).filter_map(|it| Some((it, joiner.way_of(it)?))));
    for (index, way) in ways {
        let object = &mut world.objects[index];
        let is_forced = object.properties.get("forced").and_then(truth) == Some(true);
        match way {
            Ok(arrival) => object.way = Some(Way { arrival, is_forced }),
            Err(cause) => {
                world.warnings.push(format!("{} {cause}, so it counts as shut", object.title))
            }
        }
        object
            .references
            .retain(|&(_, other)| object.way.is_none_or(|it| it.arrival != Arrival::Object(other)));
        object.properties.retain(|name, _| !OUR_PROPERTIES.contains(&name.as_str()));
        // A locked door stays a lock, and leads on once it is open.
        let is_locked =
            object.label.ends_with(LOCKED_SUFFIX) || object.kind == Some(EntityKind::Lock);
        if !is_locked && object.kind.replace(EntityKind::Portal) != Some(EntityKind::Portal) {
            object.label += " (portal)";
        }
    }
}

/// Follows the references to other levels, and those by the name that one object `gives` and another `needs`.
fn resolve_references(world: &mut SourceMap) {
    let ids = BTreeMap::from_iter(
        world.objects.iter().zip(0..).map(|(it, index)| (it.id.clone(), index)),
    );
    let mut givers = BTreeMap::<String, Vec<usize>>::new();
    for (index, object) in world.objects.iter().enumerate() {
        object
            .properties
            .get("gives")
            .into_iter()
            .for_each(|it| givers.entry(it.to_string()).or_default().push(index));
    }
    for object in &mut world.objects {
        for (name, id) in std::mem::take(&mut object.outside_references) {
            match ids.get(&id) {
                Some(&other) => object.references.push((name, other)),
                None => object.outside_references.push((name, id)),
            }
        }
        let needs = object.properties.get("needs").map(Property::to_string).unwrap_or_default();
        let openers = needs.split(',').filter_map(|name| givers.get(name)).flatten();
        object.references.extend(openers.map(|&giver| ("opened_by".into(), giver)));
        if world.maker == Maker::Us {
            object.properties.retain(|name, _| name != "gives" && name != "needs");
        }
    }
}

fn is_doorlike(object: &Object) -> bool {
    object.kind == Some(EntityKind::Portal)
        || DOOR.occurs_in(&object.label)
        || PORTAL.occurs_in(&object.label)
}

impl Joiner<'_> {
    /// Where an object leads, or why it cannot, if it is meant to lead anywhere.
    fn way_of(&self, index: usize) -> Option<Result<Arrival, String>> {
        let (objects, object) = (&self.world.objects, &self.world.objects[index]);
        // The cells of one wide door refer to each other too.
        let may_lead = is_doorlike(object)
            && (self.world.maker != Maker::Us || object.kind == Some(EntityKind::Portal));
        let is_arrival = |it: &usize| {
            *it != index && (is_doorlike(&objects[*it]) || ARRIVAL.occurs_in(&objects[*it].label))
        };
        let mut referred = object.references.iter().filter(|_| may_lead).map(|it| it.1);
        if let Some(other) = referred.find(is_arrival) {
            return Some(Ok(Arrival::Object(other)));
        }
        Some(match self.destination(index) {
            Some(Ok(level)) => self.arrival_in(level, index).ok_or_else(|| {
                format!(
                    "leads to {}, but nothing says where in that a player arrives",
                    quoted(&self.world.levels[level].0)
                )
            }),
            Some(Err(name)) => Err(format!("leads to {}, which the world lacks", quoted(&name))),
            None if may_lead && !object.outside_references.is_empty() => {
                Err("refers to an entity that the world lacks".into())
            }
            None => return None,
        })
    }

    /// The other level that a property of an object names, or else the name of a map that is missing.
    fn destination(&self, index: usize) -> Option<Result<usize, String>> {
        let (object, mut missing) = (&self.world.objects[index], None);
        for (key, value) in &object.properties {
            let Property::Text(text) = value else { continue };
            let file = text.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
            let stem =
                file.rsplit_once('.').filter(|it| MAP_EXTENSIONS.contains(&it.1) || it.1 == "json");
            let is_map_file = stem.is_some_and(|it| it.1 != "json");
            match self.levels.get(stem.map_or(&*file, |it| it.0)) {
                Some(&level) if level == self.owners[index] => {}
                Some(&level) if is_map_file || is_doorlike(object) || MAP.occurs_in(key) => {
                    return Some(Ok(level));
                }
                _ if is_map_file
                    || is_doorlike(object) && MAP.occurs_in(key) && !text.is_empty() =>
                {
                    missing = Some(text)
                }
                _ => {}
            }
        }
        missing.cloned().map(Err)
    }

    /// Where in a level a door leads: to the object that it names, to its coordinates, to the door that leads back, or to
    /// the level's own start.
    fn arrival_in(&self, level: usize, door: usize) -> Option<Arrival> {
        let (objects, properties) = (&self.world.objects, &self.world.objects[door].properties);
        let there = self.owners.partition_point(|&it| it < level)
            ..self.owners.partition_point(|&it| it <= level);
        let find = |suits: &dyn Fn(usize) -> bool| {
            there.clone().find(|&it| suits(it)).map(Arrival::Object)
        };
        // Tiled counts objects from 1.
        let number = properties
            .get("to_entity")
            .and_then(Property::as_number)
            .map(|it| (it + 1.0).to_string());
        let is_named = |it: usize| {
            let is_its = |value: &Property| {
                matches!(value, Property::Text(_)) && objects[it].name == Some(value.to_string())
            };
            properties.values().any(is_its)
        };
        let leads_back = |it: usize| self.destination(it) == Some(Ok(self.owners[door]));
        // The doors between two levels are paired in their order.
        let twins = self.owners.partition_point(|&it| it < self.owners[door])..door;
        let rank = twins.filter(|&it| self.destination(it) == Some(Ok(level))).count();
        find(&|it| Some(&objects[it].id) == number.as_ref())
            .or_else(|| find(&is_named))
            .or_else(|| self.cell_in(self.world.levels[level].1, &objects[door]).map(Arrival::Cell))
            .or_else(|| {
                there
                    .clone()
                    .filter(|&it| leads_back(it))
                    .take(rank + 1)
                    .last()
                    .map(Arrival::Object)
            })
            .or_else(|| find(&|it| ARRIVAL.occurs_in(&objects[it].label)))
    }

    /// The cell that a door's properties give, such as `target_x` and `target_y`. They count cells if those lie within the
    /// level, and else pixels.
    fn cell_in(&self, level: Bounds, door: &Object) -> Option<Cell> {
        let along =
            |axis| door.properties.iter().find(|it| Words(axis).occurs_in(it.0))?.1.as_number();
        let (at, size) = ([along("x")?, along("y")?], self.world.projection.size);
        let cell = |unit: [f64; 2]| {
            let [x, y] = [0, 1].map(|axis| (at[axis] / unit[axis]).clamp(-1.0, 1e6).floor() as i32);
            Some(level.min.shifted(x, y)).filter(|&it| level.contains(it))
        };
        cell([1.0; 2]).or_else(|| cell(size))
    }
}
