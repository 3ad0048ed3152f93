//! Says in a line how a map is read.

use super::{
    feature::Feature,
    interpretation::Interpretation,
    model::EMPTY,
    reading::{Header, LayerUse, Use},
    vocabulary::{DOOR, LIQUID, Words},
};
use crate::params::{
    Choice,
    words::{counted, listed, snake, spaced},
};

/// The most things that a message lists.
const MOST_LISTED: usize = 4;

/// A list as prose, which is cut short if it is long: "a, b, c and 9 more".
pub fn some_of(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let mut first = Vec::from_iter(items.by_ref().take(MOST_LISTED));
    let more = items.count();
    if more > 0 {
        first[MOST_LISTED - 1] = format!("{} more", more + 1);
    }
    listed(first)
}

pub fn quoted(name: &str) -> String {
    format!("`{name:.60}`")
}

/// Some names between two phrases, unless there are none.
fn clause<'a>(before: &str, names: impl Iterator<Item = &'a str>, after: &str) -> Option<String> {
    let names = some_of(names.map(quoted));
    (!names.is_empty()).then(|| format!("{before}{names}{after}"))
}

impl Interpretation<'_> {
    pub fn summary(&self) -> String {
        let level = Some(&self.reading.level).filter(|name| !name.is_empty()).map(|name| {
            if !self.map.levels.is_empty() {
                let portals = self.map.objects.iter().filter(|it| it.way.is_some()).count();
                let (levels, portals) =
                    (counted(self.map.levels.len(), "level"), counted(portals, "portal"));
                return format!("a world of {levels} and {portals}");
            }
            let lines = self.map.lines.map(|(first, last)| format!(", lines {first} to {last}"));
            format!("level {}{}", quoted(name), lines.unwrap_or_default())
        });
        let ground = if self.has_roles() { self.layer_clauses() } else { self.cell_clauses() };
        let header =
            (self.reading.header != Header::Absent).then(|| "its header is skipped".into());
        Vec::from_iter(level.into_iter().chain(header).chain(ground).chain(self.object_clauses()))
            .join("; ")
    }

    fn layer_clauses(&self) -> Vec<String> {
        let with = |role| {
            let layers = self.map.layers.iter().enumerate();
            layers.filter(move |it| self.role(it.0) == role).map(|it| it.1.name.as_str())
        };
        let in_collision = self.ground_layers().filter(|it| it.1 == LayerUse::Collision);
        let mut open = Vec::from_iter(in_collision.flat_map(|it| &it.0.counts).filter_map(|it| {
            let tile = &self.tiles[self.effect(it.0, LayerUse::Collision).tile];
            (tile.is_open() && !tile.climbable && !tile.platform)
                .then_some(self.source(it.0).name.as_str())
        }));
        open.sort_unstable();
        open.dedup();
        let may_bar =
            |name: &&str| [DOOR, LIQUID, Words("fence spike")].iter().any(|it| it.occurs_in(name));
        let blank = self.kinds_of_cell().into_iter().find(|it| it.0 == EMPTY);
        let features = self.mapping.iter().filter(|it| Feature::with_tile(&it.tile).is_some());
        let features =
            some_of(features.map(|it| format!("{} as `{}`", quoted(&it.source), it.tile)));
        let clauses = [
            clause("walls from ", with(LayerUse::Collision), ""),
            clause("", open.into_iter(), " taken for open"),
            clause("ground from the tiles of ", with(LayerUse::Ground), ""),
            clause("ladders from ", with(LayerUse::Ladders), ""),
            clause("platforms from ", with(LayerUse::Platforms), ""),
            clause("deadly tiles from ", with(LayerUse::Deadly), ""),
            clause("water from ", with(LayerUse::Liquid), ""),
            Some(features).filter(|it| !it.is_empty()),
            blank.map(|(_, tile)| format!("empty cells are {}", spaced(&self.tiles[tile].name))),
            clause("", with(LayerUse::Ignored), " ignored"),
            clause(
                "no wall is made of ",
                with(LayerUse::Ignored).chain(with(LayerUse::Ground)).filter(may_bar),
                "",
            ),
        ];
        clauses.into_iter().flatten().collect()
    }

    fn cell_clauses(&self) -> Vec<String> {
        let kinds = self.kinds_of_cell();
        let those = |is_walkable| {
            let kinds = kinds.iter().filter(move |it| self.tiles.is_walkable(it.1) == is_walkable);
            kinds.map(|it| self.source(it.0).name.as_str())
        };
        let layers = self.ground_layers().count();
        let clauses = [
            (layers > 1).then(|| format!("the topmost tile of {}", counted(layers, "layer"))),
            clause("solid: ", those(false), ""),
            clause("open: ", those(true), ""),
        ];
        clauses.into_iter().flatten().collect()
    }

    fn object_clauses(&self) -> Vec<String> {
        let (mut read, mut left_out) = (Vec::new(), Vec::new());
        for (label, count, becomes) in self.labels() {
            let objects = format!("{count} {}", quoted(label));
            match becomes.map(|it| (it, snake(it.variant().name))) {
                None => {}
                Some((Use::Nothing, _)) => left_out.push(objects),
                Some((_, name)) if name == snake(label) => read.push(objects),
                Some((_, name)) => read.push(format!("{objects} as {}", spaced(&name))),
            }
        }
        let lists = [(read, ""), (left_out, " left out")].into_iter().filter(|it| !it.0.is_empty());
        lists.map(|(objects, after)| some_of(objects) + after).collect()
    }
}
