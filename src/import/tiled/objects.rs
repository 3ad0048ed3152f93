//! A Tiled map's objects, with what they inherit from their templates and tiles.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::{
    footprint::solid_part,
    layers::FlatLayer,
    model::{ObjectFile, Position, PropertyFile, TemplateFile},
    notation,
    placement::TiledGeometry,
    properties,
    tilesets::{TileRef, Tilesets, flips},
};
use crate::{
    import::{
        SIZE_PROPERTIES,
        ledge::Ledge,
        limits::Budget,
        model::{Object, SourceMap},
        outline::Outline,
        projection::{Pixel, extent},
        scenery::{Scenery, Stamp},
        side_files::{SideFiles, beside},
        vocabulary::{properties_collide, refined_label},
    },
    level::{EntityKind, Facing, Role},
    params::{Properties, words::snake},
};

/// The property in which our exports give the kind of an object that has another class.
pub const KIND_PROPERTY: &str = "levelloom_kind";

/// A template's object, and the tile that it shows.
type Template = (ObjectFile, Option<TileRef>);

pub struct ObjectReader<'a, 'b> {
    is_ours: bool,
    files: &'a mut SideFiles<'b>,
    budget: Budget,
    templates: BTreeMap<String, Rc<Template>>,
    /// The index of each object that has been read, by its id.
    indices: BTreeMap<usize, usize>,
}

impl<'a, 'b> ObjectReader<'a, 'b> {
    pub fn new(is_ours: bool, files: &'a mut SideFiles<'b>, budget: Budget) -> Self {
        Self { is_ours, files, budget, templates: BTreeMap::new(), indices: BTreeMap::new() }
    }

    /// Adds a layer's objects to the map, and returns whether there were any.
    pub fn read(
        &mut self,
        layer: &mut FlatLayer,
        index: usize,
        placement: &TiledGeometry,
        tilesets: &mut Tilesets,
        map: &mut SourceMap,
    ) -> Result<bool, String> {
        let before = map.objects.len();
        for mut file in std::mem::take(&mut layer.file.objects) {
            let tile = self.inherit(&mut file, tilesets, &mut map.scenery)?;
            let mut object = self.described(&file, tile, &layer.name, tilesets);
            // Text is a note to the designer, unless its class says otherwise.
            if file.text.is_some() && object.kind.is_none() {
                continue;
            }
            self.budget.spend(object.label.len())?;
            let (outline, place) = shape(&file, tile, layer, placement, tilesets, &mut map.scenery);
            (object.layer, object.outline) = (index, outline);
            object.cell = map.projection.cell_at(place);
            let just_above = map.projection.cell_at([place[0], place[1] - 1.0]);
            object.is_on_top_edge =
                object.outline == Outline::Point && just_above.y < object.cell.y;
            self.indices.insert(file.id as usize, map.objects.len());
            map.objects.push(object);
        }
        Ok(map.objects.len() > before)
    }

    /// Turns the ids in references into indices, once every object has been read.
    pub fn resolve_references(self, map: &mut SourceMap) {
        for object in &mut map.objects {
            let resolved = |(name, id)| Some((name, *self.indices.get(&id)?));
            object.references = object.references.drain(..).filter_map(resolved).collect();
        }
    }

    /// Fills in what an object leaves to its template and its tile, and returns that tile.
    fn inherit(
        &mut self,
        file: &mut ObjectFile,
        tilesets: &mut Tilesets,
        scenery: &mut Scenery,
    ) -> Result<Option<TileRef>, String> {
        let mut tile = file.gid.and_then(|gid| tilesets.tile(gid));
        if !file.template.is_empty() {
            let (template, its_tile) = &*self.template(&file.template, tilesets, scenery)?;
            self.budget.spend(bytes(template))?;
            self.inherit_class(file, template)?;
            if file.name.is_empty() {
                file.name.clone_from(&template.name);
            }
            tile = tile.or(*its_tile);
            (file.width, file.height) =
                (file.width.or(template.width), file.height.or(template.height));
            (file.rotation, file.gid) =
                (file.rotation.or(template.rotation), file.gid.or(template.gid));
            (file.ellipse, file.text) =
                (file.ellipse.or(template.ellipse), file.text.or(template.text));
            file.polygon = file.polygon.take().or_else(|| template.polygon.clone());
            file.polyline = file.polyline.take().or_else(|| template.polyline.clone());
        }
        // In our exports a tile is only an entity's picture.
        if let Some(described) =
            tile.and_then(|it| tilesets.description(it)).filter(|_| !self.is_ours)
        {
            self.budget
                .spend(described.objectgroup.iter().flat_map(|it| &it.objects).map(bytes).sum())?;
            self.inherit_class(file, described)?;
        }
        Ok(tile)
    }

    /// Takes the class and the properties that an object does not set itself.
    fn inherit_class(&mut self, file: &mut ObjectFile, parent: &ObjectFile) -> Result<(), String> {
        self.budget.spend(parent.type_or_class().len() + properties::bytes(&parent.properties))?;
        if file.type_or_class().is_empty() {
            file.kind = parent.type_or_class().into();
        }
        let own = BTreeSet::from_iter(file.properties.iter().map(|it| &it.name));
        let inherited = parent.properties.iter().filter(|it| !own.contains(&it.name)).cloned();
        let inherited: Vec<PropertyFile> = inherited.collect();
        file.properties.splice(0..0, inherited);
        Ok(())
    }

    fn template(
        &mut self,
        name: &str,
        tilesets: &mut Tilesets,
        scenery: &mut Scenery,
    ) -> Result<Rc<Template>, String> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let map = self.files.map;
        let TemplateFile { object, tileset } = self.files.read(map, name, notation::parse)?;
        let tile = object.gid.and_then(|gid| {
            tilesets.tile_of_template((tileset, gid), &beside(map, name), self.files, scenery)
        });
        Ok(self.templates.entry(name.into()).or_insert(Rc::new((object, tile))).clone())
    }

    /// The object, with all but its place.
    fn described(
        &self,
        file: &ObjectFile,
        tile: Option<TileRef>,
        layer: &str,
        tilesets: &Tilesets,
    ) -> Object {
        let (mut properties, class) = (properties::values(&file.properties), file.type_or_class());
        let kind = self.kind_of(class, &mut properties);
        properties.remove("element");
        let references = properties::references(&file.properties);
        // The way that a door of ours faces follows from its cells. A prop is a door if it has an opener.
        let is_gate = references.iter().any(|(name, _)| name.starts_with("opened_by"));
        let is_door =
            kind.is_some_and(|it| Role::of_kind(it).is_door() && it != EntityKind::SwitchBlock);
        if self.is_ours && (is_door || is_gate) {
            properties.remove(Facing::FIELD);
        }
        let described = tile.and_then(|tile| tilesets.description(tile));
        let picture =
            described.and_then(|it| it.image.rsplit(['/', '\\']).next()?.split('.').next());
        let labels = [class, &file.name, picture.unwrap_or_default()].into_iter();
        let label = labels.map(String::from).find(|label| !label.is_empty());
        let label = label.or(tile.map(|tile| tilesets.name(tile))).unwrap_or_else(|| layer.into());
        let name = [file.name.clone(), if kind.is_some() { String::new() } else { snake(class) }];
        Object {
            title: format!("object {}", file.id),
            id: file.id.to_string(),
            ledge: Ledge::of(&label, &properties),
            label: if self.is_ours { label } else { refined_label(&label, &properties) },
            name: name.into_iter().find(|name| !name.is_empty()),
            kind,
            collides: properties_collide(&properties),
            shows_tile: file.gid.is_some(),
            has_shapes: !self.is_ours && described.is_some_and(ObjectFile::has_shapes),
            references,
            properties,
            ..Object::default()
        }
    }

    /// The kind of entity that an object's class names, or that our export gave it.
    fn kind_of(&self, class: &str, properties: &mut Properties) -> Option<EntityKind> {
        if self.is_ours {
            let own = properties
                .remove(KIND_PROPERTY)
                .and_then(|it| EntityKind::exported_as(&it.to_string()));
            return own.or(EntityKind::exported_as(class));
        }
        // Many games have a `door` or a `switch` of their own, which works in some other way.
        EntityKind::named(class).filter(|kind| match kind {
            EntityKind::Door => false,
            EntityKind::Switch => properties.contains_key("channel"),
            _ => true,
        })
    }
}

/// About how much memory an object's name and points take.
fn bytes(object: &ObjectFile) -> usize {
    let points = object.polygon.iter().chain(&object.polyline).map(Vec::len).sum::<usize>();
    object.name.len() + 16 * (1 + points)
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

/// An object's outline, and the pixel whose cell it is in. A tile object is added to the scenery.
fn shape(
    file: &ObjectFile,
    tile: Option<TileRef>,
    layer: &FlatLayer,
    placement: &TiledGeometry,
    tilesets: &Tilesets,
    scenery: &mut Scenery,
) -> (Outline, Pixel) {
    let origin = placement.pixel([file.x, file.y]);
    let (sine, cosine) = match file.rotation.unwrap_or(0.0).rem_euclid(360.0) {
        // A quarter turn must be exact, or an edge may slip past the middle of a cell.
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        degrees => libm::sincos(degrees.to_radians()),
    };
    let placed = |[x, y]: Pixel| {
        let turned = [x * cosine - y * sine, x * sine + y * cosine];
        [0, 1].map(|axis| origin[axis] + layer.offset[axis] + turned[axis])
    };
    if let Some(gid) = file.gid {
        let picture = tile.and_then(|tile| tilesets.picture(tile));
        let size = Some(file.size()).filter(|it| it != &[0.0; 2]).or(picture.map(|it| it.1));
        let size = size.unwrap_or_default();
        let (across, down) = match tile.map_or("", |it| &tilesets.file(it).objectalignment) {
            "" | "unspecified" if placement.is_isometric() => object_anchor("bottom"),
            alignment => object_anchor(alignment),
        };
        let corner = [-across * size[0], -down * size[1]];
        let outline = Outline::rectangle(corner, size).mapped(placed);
        if let Some((cutout, _)) = picture.filter(|_| layer.opacity > 0.0) {
            let [least, most] = extent(outline.points().iter().copied());
            let size = [most[0] - least[0], most[1] - least[1]];
            scenery.add(Stamp {
                cutout,
                corner: least,
                size,
                flips: flips(gid),
                opacity: layer.opacity,
            });
        }
        if placement.has_diamonds() {
            let foot = size[1] - size[1].min(placement.projection.size[1]) / 2.0;
            return (Outline::Point, placed([corner[0] + size[0] / 2.0, corner[1] + foot]));
        }
        // An object of ours stands on the cells in the middle of its picture's lower edge.
        let cells = SIZE_PROPERTIES.map(|name| {
            file.properties.iter().find(|it| it.name == name).and_then(|it| it.value.as_f64())
        });
        if let [Some(columns), Some(rows)] = cells {
            let foot =
                [columns * placement.projection.size[0], rows * placement.projection.size[1]];
            let first = [corner[0] + (size[0] - foot[0]) / 2.0, corner[1] + size[1] - foot[1]];
            return (
                Outline::rectangle(first, foot).mapped(placed),
                placed([0, 1].map(|axis| first[axis] + foot[axis] / 2.0)),
            );
        }
        let solid = tile.and_then(|it| solid_part(tilesets.description(it)?, picture?.1, gid));
        let outline = solid.map_or(outline, |[least, most]| {
            let corner = [0, 1].map(|axis| corner[axis] + least[axis] * size[axis]);
            let size = [0, 1].map(|axis| (most[axis] - least[axis]) * size[axis]);
            Outline::rectangle(corner, size).mapped(placed)
        });
        return (outline, placed([0, 1].map(|axis| corner[axis] + size[axis] / 2.0)));
    }
    let points = |points: &[Position]| points.iter().map(|it| [it.x, it.y]).collect();
    let outline = match (&file.polygon, &file.polyline) {
        (Some(corners), _) => Outline::Polygon(points(corners)),
        (_, Some(line)) => Outline::Line(points(line)),
        _ if file.ellipse == Some(true) && file.size() != [0.0; 2] => Outline::ellipse(file.size()),
        _ => Outline::rectangle([0.0; 2], file.size()),
    };
    let on_map = |point| placed(placement.pixel(point));
    (outline.mapped(on_map), on_map(file.size().map(|side| side / 2.0)))
}
