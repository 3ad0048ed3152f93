//! Turns a Tiled map's objects into entities.

use std::{collections::BTreeMap, path::Path};

use super::{
    GID_BITS, MOST_SIDE_FILES,
    model::{MapFile, ObjectFile, TemplateFile},
    side_file,
};
use crate::{
    grid::{Cell, Grid, Point},
    import::mechanism::MechanismFields,
    level::{Entity, EntityId, EntityKind, Heading, PerEntity},
    params::{Choice, Properties, Property},
};

/// The property in which our exports give the kind of an object that has another class.
pub const KIND_PROPERTY: &str = "levelloom_kind";

/// The objects whose type is a kind of entity.
pub fn entities(
    map: &MapFile,
    objects: Vec<ObjectFile>,
    folder: &Path,
    grid: Grid,
    origin: Cell,
) -> Result<PerEntity<Entity>, String> {
    let (mut templates, mut kept) = (BTreeMap::<String, TemplateFile>::new(), Vec::new());
    for mut object in objects {
        if !object.template.is_empty()
            && !templates.contains_key(&object.template)
            && templates.len() < MOST_SIDE_FILES
        {
            templates.insert(object.template.clone(), side_file(folder, &object.template)?);
        }
        if let Some(TemplateFile { object: template }) = templates.get(&object.template) {
            let or_inherited = |value: &str, inherited: &str| {
                if value.is_empty() { inherited.to_owned() } else { value.to_owned() }
            };
            (object.kind, object.name) = (
                or_inherited(object.type_or_class(), template.type_or_class()),
                or_inherited(&object.name, &template.name),
            );
            (object.width, object.height) =
                (object.width.max(template.width), object.height.max(template.height));
            object.gid = object.gid.or(template.gid);
            object.properties.splice(0..0, template.properties.iter().cloned());
        }
        kept.extend(kind_of(&object, map).map(|kind| (kind, object)));
    }
    let entity_ids: BTreeMap<u64, EntityId> = kept
        .iter()
        .enumerate()
        .map(|(index, (_, object))| (object.id.into(), EntityId::new(index)))
        .collect();
    let entity = |(kind, object): &(EntityKind, ObjectFile)| {
        let mut entity = Entity::new(*kind, cell_of(map, object, grid, origin));
        for property in object.properties.iter().filter(|property| property.kind == "object") {
            let other = property.value.as_u64().and_then(|id| entity_ids.get(&id).copied());
            match property.name.as_str() {
                "door" if kind.has_door() => entity.door = other,
                name if name == "key" || name.starts_with("opened_by") => {
                    entity.opened_by.extend(other)
                }
                _ => entity.links.extend(other),
            }
        }
        if !object.name.is_empty() {
            entity.name.clone_from(&object.name);
        }
        entity.properties = object.plain_properties();
        entity.properties.remove("element");
        if own_kind(object, map).is_some() {
            entity.properties.remove(KIND_PROPERTY);
        }
        if EntityKind::MECHANISMS.contains(kind) {
            take_mechanism_fields(&mut entity.properties, origin)
                .and_then(|fields| fields.apply(&mut entity, grid))
                .map_err(|cause| format!("object {}: {cause}", object.id))?;
        }
        Ok(entity)
    };
    kept.iter().map(entity).collect()
}

/// The kind that our export gave an object whose class is the game's own.
fn own_kind(object: &ObjectFile, map: &MapFile) -> Option<EntityKind> {
    let property = object.properties.iter().find(|property| property.name == KIND_PROPERTY)?;
    EntityKind::named(property.value.as_str()?).filter(|_| map.is_ours())
}

/// The kind of entity that an object's type names.
fn kind_of(object: &ObjectFile, map: &MapFile) -> Option<EntityKind> {
    // Many games have a `door` or a `switch` of their own, which works in some other way.
    let has_channel = object.properties.iter().any(|property| property.name == "channel");
    own_kind(object, map).or(EntityKind::named(object.type_or_class())).filter(|kind| match kind {
        EntityKind::Door => map.is_ours(),
        EntityKind::Switch => map.is_ours() || has_channel,
        _ => true,
    })
}

/// Takes a mechanism's own fields out of its properties. `origin` is the map's cell that becomes
/// (0, 0).
fn take_mechanism_fields(
    properties: &mut Properties,
    origin: Cell,
) -> Result<MechanismFields, String> {
    let mut flag = |name: &str| match properties.remove(name) {
        None => Ok(None),
        Some(Property::Flag(flag)) => Ok(Some(flag)),
        Some(_) => Err(format!("its `{name}` is not a bool")),
    };
    let (stays_open, open_when) = (flag("stays_open")?.unwrap_or(false), flag("open_when")?);
    let [pool, channel, from, heading] = ["pool", "channel", "from", "heading"].map(|name| {
        properties.remove(name).map(|value| match value {
            Property::Text(text) => text,
            other => other.to_string(),
        })
    });
    let from = from.map(|text| serde_json::from_str::<Vec<(i32, i32)>>(&text)).transpose();
    let from = from.map_err(|_| "its `from` is not a list of cells, such as [[3, 4]]")?;
    let shifted = |(x, y): (i32, i32)| (x.saturating_sub(origin.x), y.saturating_sub(origin.y));
    let named = |text: String| {
        let heading = Heading::all().find(|it| it.variant().name.eq_ignore_ascii_case(&text));
        heading.ok_or("its `heading` is not right, down, left or up")
    };
    Ok(MechanismFields {
        pool: pool.unwrap_or_default(),
        channel: channel.unwrap_or_default(),
        from: from.map(|cells| cells.into_iter().map(shifted).collect()),
        heading: heading.map(named).transpose()?,
        stays_open,
        open_when,
    })
}

/// The point of a tile object that an `objectalignment` names, as shares of its width and height.
pub fn object_anchor(alignment: &str) -> (f64, f64) {
    let share = |least, most| match (alignment.contains(least), alignment.contains(most)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => (0.0, 1.0),
        _ => (share("left", "right"), share("top", "bottom")),
    }
}

fn cell_of(map: &MapFile, object: &ObjectFile, grid: Grid, origin: Cell) -> Cell {
    // A tile object's position is the point that its tileset aligns it by, and any other object's is
    // its top-left corner.
    let tileset =
        object.gid.and_then(|gid| map.tilesets.iter().rfind(|it| it.firstgid <= gid & GID_BITS));
    let (across, down) = object.gid.map_or((0.0, 0.0), |_| {
        object_anchor(tileset.map_or("", |tileset| &tileset.objectalignment))
    });
    let to_middle = (object.width * (0.5 - across), object.height * (0.5 - down));
    // Our exports turn a door about that point, by quarters.
    let turns =
        if map.is_ours() { (object.rotation / 90.0).round().rem_euclid(4.0) as u8 } else { 0 };
    let to_middle = (0..turns).fold(to_middle, |(x, y), _| (-y, x));
    let middle = [object.x + to_middle.0, object.y + to_middle.1];
    let along = |pixels: f64, size: f64, pitch: f32, first: i32| {
        let step = if pitch < 1.0 { (size + map.hexsidelength) / 2.0 } else { size };
        ((pixels - size / 2.0) / step - f64::from(first)) as f32 * pitch
    };
    let from_first = Point::new(
        along(middle[0], map.tilewidth, grid.pitch().x, origin.x),
        along(middle[1], map.tileheight, grid.pitch().y, origin.y),
    );
    grid.cell_at(grid.centre(Cell::default()) + from_first)
}
