//! Finds a map's moving platforms. The proof knows of none, so a way may exist where it finds none.

use super::{
    model::{Maker, Object, SourceMap},
    outline::Outline,
    projection::Pixel,
    summary::quoted,
    vocabulary::{ROUTE, Words},
};

const LIFT: Words = Words("elevator lift");
const PLATFORM: Words = Words("platform");

fn names_lift(name: &str) -> bool {
    LIFT.occurs_in(name) || PLATFORM.occurs_in(name) && ROUTE.occurs_in(name)
}

/// Whether an object is a moving platform, or the line along which one moves.
pub fn is_lift(map: &SourceMap, object: &Object) -> bool {
    let layer = map.layers[object.layer].own_name();
    let is_upright = |ends: &[Pixel]| ends.first().map(|it| it[0]) == ends.last().map(|it| it[0]);
    let is_track = matches!(&object.outline, Outline::Line(points) if is_upright(points));
    let has_motion = object
        .properties
        .keys()
        .any(|it| ROUTE.occurs_in(it) || Words("speed velocity move change").occurs_in(it));
    names_lift(&format!("{layer} {}", object.label))
        || PLATFORM.occurs_in(&object.label) && (is_track || has_motion)
}

impl SourceMap {
    /// The name of a moving platform, or of a layer of them, as a message quotes it.
    pub fn moving_platform(&self) -> Option<String> {
        let mut layers = self.layers.iter().map(|it| it.own_name());
        let object = || self.objects.iter().find(|it| is_lift(self, it)).map(|it| &*it.label);
        let name = layers.find(|name| names_lift(name)).or_else(object);
        name.filter(|_| self.maker == Maker::Editor).map(quoted)
    }
}
