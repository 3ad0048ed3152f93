//! Tells a map that is seen from the side from one that is seen from above.
//!
//! No one sign is sure, so each gives points: for the side if they are positive, and for above if negative.
//!
//! Things that stand on ground, level ground under open air, ladders and names such as `Sky` speak for the
//! side. A more solid upper half, a roof layer and a floor under everything speak for above. The other levels
//! of a file count for half. Hexagonal and isometric maps, and those with no room to fall, are seen from
//! above.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use super::{
    Detected,
    layers::{Evidence, LAND, Purpose},
    profile::Profile,
};
use crate::{
    grid::{Layer, Touch},
    import::{
        Imported,
        interpretation::Interpretation,
        model::{MapLayer, Source},
        view::View,
        vocabulary::{Words, words_of},
    },
    level::TileSet,
    params::words::listed,
};

/// The points of a map that shows no sign at all.
const WITHOUT_SIGNS: f64 = -1.0;
/// The view is unclear if the sum is nearer to 0 than this.
const CLEAR: f64 = 1.25;
/// The levels of one file are mostly seen alike, so this many of them have a say in each one's view.
const MOST_LEVELS: usize = 16;

const OF_PLATFORMERS: Words = Words("platform* parallax gravity jump* sky slope");
const OFTEN_OF_PLATFORMERS: Words =
    Words("background bg cloud spike saw spring rope vine checkpoint");
const OVER_THE_PLAYER: Words = Words("above over overhead roof rooftop canopy fringe");

/// The view in which a map is read.
#[derive(Debug)]
pub struct ViewChoice {
    pub view: View,
    pub is_clear: bool,
    /// The strongest signs of it. This is empty if the view was given, or no sign speaks for it.
    pub reason: String,
}

impl ViewChoice {
    pub fn given(view: View) -> Self {
        Self { view, is_clear: true, reason: String::new() }
    }
}

impl fmt::Display for ViewChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (guess, phrase) = (if self.is_clear { "" } else { "probably " }, self.view.phrase());
        let since = if self.reason.is_empty() { "" } else { ", since " };
        write!(f, "{guess}seen {phrase}{since}{}", self.reason)
    }
}

/// A sign in words, and its points.
type Sign = (&'static str, f64);

impl Imported {
    /// Judges from where the level of this name is seen.
    pub fn judge_view(&self, level: &str) -> ViewChoice {
        // Every level has a say in the view of the first.
        let level = if self.means_whole_world(level) { "" } else { level };
        if let Ok(Some(moves)) = self.map(&self.choose_cells(level)).map(|it| &it.moves) {
            return ViewChoice::given(View::of(moves));
        }
        let Some(own) = self.signs(level) else { return ViewChoice::given(View::Above) };
        let others = self.maps().filter(|_| self.levels.len() > 1).take(MOST_LEVELS);
        let others = Vec::from_iter(others.filter_map(|name| self.signs(name)));
        let own_share = if others.is_empty() { 1.0 } else { 0.5 };
        let shares = others.iter().map(|signs| (signs, 0.5 / others.len() as f64));
        let mut points = BTreeMap::<&str, f64>::new();
        for (signs, share) in shares.chain([(&own, own_share)]) {
            signs.iter().for_each(|sign| *points.entry(sign.0).or_default() += share * sign.1);
        }
        let sum = WITHOUT_SIGNS + points.values().sum::<f64>();
        let (view, lean) = if sum > 0.0 { (View::Side, 1.0) } else { (View::Above, -1.0) };
        let mut signs = Vec::from_iter(points.into_iter().filter(|sign| lean * sign.1 >= 0.5));
        signs.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let reason = listed(signs.iter().take(2).map(|sign| sign.0));
        ViewChoice { view, is_clear: sum.abs() >= CLEAR, reason }
    }

    /// The signs of a level's view, unless it cannot be read or has no room or no grid for a side view.
    fn signs(&self, level: &str) -> Option<Vec<Sign>> {
        let Detected { reading, mapping } = self.detect(level, View::Side).ok()?;
        let tiles = TileSet::new(&Default::default(), &[]);
        let mut read = self.interpret(&reading, &mapping, &tiles).ok()?;
        read.movement = Some((View::Side, Touch::Edges));
        if !read.map.projection.is_orthogonal() || read.map.grid().height < 3 {
            return None;
        }
        let profile = Profile::of(&read)?;
        let mut signs = vec![("it is long and low", profile.length())];
        // A floor that was taken for solid ground has no shape to speak of.
        if !profile.is_all_solid() {
            if !profile.has_room_to_fall() {
                return None;
            }
            signs.extend(signs_in_shape(&profile));
        }
        if !read.map.is_plain() {
            let evidence = Evidence::of(read.map);
            signs.extend(signs_in_names(&read, &evidence));
            signs.extend(signs_in_layers(&profile, &evidence));
        }
        Some(signs)
    }
}

fn signs_in_shape(profile: &Profile) -> [Sign; 8] {
    let (below, shelves) = (1.5 * profile.weight_below(), profile.shelves());
    [
        ("its things stand on ground", 5.0 * profile.standing()),
        ("its things do not stand on ground", -1.5 * profile.floating()),
        ("it has open air over its ground", profile.sky()),
        ("its ground is mostly level", 1.5 * profile.flatness()),
        ("its lower half is the more solid", below.max(0.0)),
        ("its upper half is the more solid", below.min(0.0)),
        ("it has shelves in the air", shelves.max(0.0)),
        ("its thin walls are mostly upright", shelves.min(0.0)),
    ]
}

fn signs_in_names(read: &Interpretation, evidence: &Evidence) -> [Sign; 4] {
    let map = read.map;
    let layers = || evidence.layers().filter(|it| it.1 != Purpose::Draft).map(|it| it.0);
    let mut names = BTreeSet::from_iter(layers().map(|it| &it.name).chain(&map.other_names));
    names.extend(map.objects.iter().flat_map(|it| it.properties.keys().chain([&it.label])));
    let names =
        names.into_iter().map(String::as_str).chain(map.sources.iter().filter_map(Source::class));
    let words = BTreeSet::from_iter(names.flat_map(words_of));
    let count = |known: Words| words.iter().filter(|word| known.has(word)).take(2).count() as f64;
    let has_roofs = layers().any(|it| !it.holds_objects() && OVER_THE_PLAYER.occurs_in(&it.name));
    [
        ("it has ladders", 2.0 * f64::from(read.has_ladders())),
        ("its names are a platformer's", 1.5 * count(OF_PLATFORMERS)),
        ("its names are a platformer's", 0.5 * count(OFTEN_OF_PLATFORMERS)),
        ("it has a layer over the player", -1.5 * f64::from(has_roofs)),
    ]
}

/// Seen from above there is a floor under every open cell. From the side there is nothing, or a background.
fn signs_in_layers(profile: &Profile, evidence: &Evidence) -> [Sign; 3] {
    let open = (1.0 - profile.solid_share()) * profile.area();
    // The share of the open cells on which the chosen layers have a tile.
    let covered = |is_chosen: &dyn Fn(&MapLayer, Purpose) -> bool| {
        let mut has_tile = Layer::filled(evidence.map.grid(), false);
        for (layer, _) in
            evidence.layers().filter(|it| it.1 != Purpose::Draft && is_chosen(it.0, it.1))
        {
            layer.drawn().for_each(|(cell, _)| has_tile[cell] = true);
        }
        let cells = profile.bounds.cells().filter(|&it| has_tile[it] && !profile.is_solid(it));
        cells.count() as f64 / open.max(1.0)
    };
    let may_be_floor = |layer: &MapLayer, purpose| {
        layer.is_visible
            && !matches!(purpose, Purpose::Collision | Purpose::Background | Purpose::Overhead)
    };
    let is_land =
        |layer: &MapLayer, purpose| may_be_floor(layer, purpose) && LAND.occurs_in(&layer.name);
    let is_all_solid = profile.is_all_solid();
    let has_floor = is_all_solid || covered(&may_be_floor) > 0.9;
    let has_land =
        covered(&is_land) > 0.9 || is_all_solid && evidence.layers().any(|it| is_land(it.0, it.1));
    [
        ("a floor lies under everything", -1.5 * f64::from(has_floor)),
        ("a floor lies under everything", -1.5 * f64::from(has_land)),
        (
            "its open cells have no floor tiles",
            f64::from(!is_all_solid && covered(&|_, _| true) < 0.5),
        ),
    ]
}
