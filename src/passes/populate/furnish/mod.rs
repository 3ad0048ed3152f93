//! The pass that dresses rooms with groups of furniture.

mod floor;
mod room;
mod spots;
#[cfg(test)]
mod tests;

use self::{floor::Floor, room::Room};
use crate::{
    analysis::RoomGraph,
    level::{Map, RegionId, Tile},
    params::{
        Names, params,
        words::{counted, joined, percent, spaced},
    },
    passes::{
        Cx, LevelScale, Library, Pass, Prefab, PrefabKind, Prerequisite, Scope, Shortfall,
        elements::claim_regions, land::SetPieces, prefabs::FurnitureGroup,
    },
};

/// The pass stops once it has placed this many things, which keeps the largest level within its memory.
const MOST_THINGS: usize = 40_000;

params! {
    /// Dresses rooms by their tags, from small groups of furniture. Nothing blocks a door or a way.
    pub struct Furnish {
        /// The tags of the rooms to dress. With none listed, it is every tag that some furniture is for.
        rooms: Vec<String> = Vec::new() => names(Names::RoomUse),
        /// The tags that other rooms may get by chance, if they have space for such furniture.
        others: Vec<String> = Vec::new() => names(Names::RoomUse),
        /// How likely each other room is to get one.
        chance: f32 = 0.5 => share(),
        /// Whether prefabs and the rooms of Map Elements are left out of those others.
        spare_set_pieces: bool = true,
        /// The share of a room's floor that things cover, if so much fits.
        fullness: f32 = 0.25 => within(0, 1).usually(0, 0.6),
    }
}

/// The groups for one tag of rooms.
struct Suite<'a> {
    tag: &'a str,
    groups: Vec<FurnitureGroup<'a>>,
    /// Whether the rooms that have the tag are dressed, and not only those that get it by chance.
    is_wanted: bool,
}

impl Furnish {
    /// The tags whose furniture the pass may place.
    fn tags<'a>(&self, library: Library<'a>) -> Vec<&'a str> {
        let mut tags = library.room_uses();
        tags.retain(|&tag| {
            self.rooms.is_empty() || self.rooms.iter().chain(&self.others).any(|it| it == tag)
        });
        tags
    }

    fn suites<'a>(&self, cx: &Cx<'a>, rooms: &RoomGraph) -> Result<Vec<Suite<'a>>, Shortfall> {
        let mut suites = Vec::new();
        for tag in self.tags(cx.library) {
            let has_tag = |tags: &[String]| tags.iter().any(|it| it == tag);
            if !has_tag(&self.others) && !rooms.regions.iter().any(|room| has_tag(&room.tags)) {
                continue;
            }
            let mut groups = Vec::new();
            for homed in cx
                .library
                .prefabs_for(PrefabKind::Furniture, tag)
                .into_iter()
                .filter(|it| it.prefab.is_at_depth(cx.library.depth))
            {
                let group = FurnitureGroup::read(homed, cx.library, &cx.map);
                groups.push(group.map_err(|it| {
                    Shortfall(format!("furniture `{}`: {}", homed.prefab.name, it.message))
                })?);
            }
            suites.push(Suite {
                tag,
                groups,
                is_wanted: self.rooms.is_empty() || has_tag(&self.rooms),
            });
        }
        Ok(suites)
    }

    /// Gives a room one of the `others` tags, and dresses it, if it has space for a main group of that.
    fn give_a_use<'a>(
        &self,
        cx: &mut Cx<'a>,
        room: &mut Room,
        suites: &[Suite<'a>],
        last: &mut usize,
    ) -> Option<usize> {
        // The tags take turns from a random one on, so that a level does not get three kitchens and nothing else.
        for _ in 0..self.others.len() {
            *last = (*last + 1) % self.others.len();
            let index = suites.iter().position(|suite| suite.tag == self.others[*last])?;
            if room.dress(cx, &suites[index].groups, self.fullness).is_ok_and(|placed| placed > 0) {
                return Some(index);
            }
        }
        None
    }
}

impl Pass for Furnish {
    fn summary(&self) -> String {
        let rooms = if self.rooms.is_empty() {
            "tagged rooms".into()
        } else {
            spaced(&self.rooms.join(", "))
        };
        format!("{rooms}, {} full", percent(self.fullness))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
        self.others.iter().for_each(|tag| scope.gives_tag(tag));
        if scope.library.is_side_view {
            scope.report([], "it dresses rooms that are seen from above; in a side view, use Sprinkle or a prefab's spawn points");
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let rooms = RoomGraph::of(&cx.map);
        let (suites, set_pieces) =
            (self.suites(cx, &rooms)?, SetPieces::of(&cx.map, self.spare_set_pieces));
        let is_spared = Vec::from_iter(
            rooms.room_ids().map(|id| set_pieces.has(&cx.map, rooms.regions[id].centre)),
        );
        if !self.others.is_empty() {
            claim_regions(&mut cx.map, &rooms);
        }
        let (mut floor, mut report) = (Floor::of(&cx.map, &rooms), Report::default());
        let mut last_other = cx.rng.index(self.others.len());
        let most_entities = cx.map.entities().len() + MOST_THINGS;
        for id in rooms.room_ids().filter(|_| !crate::work::is_spent()) {
            if cx.map.entities().len() >= most_entities {
                return Err(Shortfall(format!(
                    "stopped at {MOST_THINGS} things; lower `fullness` or `chance`"
                )));
            }
            let region = &rooms.regions[id];
            let own = suites
                .iter()
                .find(|suite| suite.is_wanted && region.tags.iter().any(|tag| tag == suite.tag));
            if own.is_none()
                && (self.others.is_empty() || is_spared[id.index()] || !cx.rng.chance(self.chance))
            {
                continue;
            }
            let Some(mut room) = Room::of(cx, &mut floor, id) else { continue };
            if let Some(suite) = own {
                let placed = room.dress(cx, &suite.groups, self.fullness);
                // A drawn room shows its use already, so it need not have space for a group that nobody asked for by name.
                let is_optional = self.rooms.is_empty() && SetPieces::is_prefab(&region.tags);
                report.note(id, suite, if is_optional { placed.or(Ok(0)) } else { placed });
            } else if let Some(index) = self.give_a_use(cx, &mut room, &suites, &mut last_other)
                && let Some(area) = cx.map.claim(region.centre)
            {
                cx.map.tag_area(area, suites[index].tag);
                report.dressed += 1;
            }
        }
        cx.map.milestone(|_| report.caption());
        report.shortfall(self, &rooms).map_or(Ok(()), |reason| Err(Shortfall(reason)))
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.tiles_of(PrefabKind::Furniture, self.tags(library))
    }

    /// A group of the project's that is larger than every room that it is for would otherwise be missed in silence.
    fn warnings(&self, level: &Map, library: Library) -> Vec<String> {
        let own = Vec::from_iter(
            library.own_prefabs().filter(|it| it.prefab.kind == PrefabKind::Furniture),
        );
        if own.is_empty() {
            return Vec::new();
        }
        let (rooms, tags) = (RoomGraph::of(level), self.tags(library));
        let warning = |Prefab { name, tags: own_tags, rows, turn, .. }: &Prefab| {
            let is_for = |tag: &String| own_tags.contains(tag) && tags.contains(&tag.as_str());
            let sizes = rooms
                .regions
                .iter()
                .filter(|room| room.tags.iter().any(is_for))
                .map(|room| room.bounds.size());
            let (width, height) = rows.size();
            let holds = |(across, down)| {
                width <= across && height <= down || *turn && height <= across && width <= down
            };
            let (across, down) = sizes.clone().max_by_key(|&(across, down)| across * down)?;
            (!sizes.clone().any(holds)).then(|| format!("the furniture `{name}` fits no room: it is {width}×{height}, and the largest room for it is {across}×{down}"))
        };
        own.iter().filter_map(|it| warning(it.prefab)).collect()
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        ((level.cells as f32 * self.fullness) as u64).min(MOST_THINGS as u64)
    }

    fn keywords(&self) -> &'static str {
        "furniture decorate props interior bed table rug"
    }
}

/// What became of the rooms that were to be dressed.
#[derive(Default)]
struct Report<'a> {
    dressed: usize,
    /// The rooms in which no main group fits, each with its tag and the names of those groups.
    bare: Vec<(RegionId, &'a str, Vec<&'a str>)>,
}

impl<'a> Report<'a> {
    fn note(
        &mut self,
        room: RegionId,
        suite: &Suite<'a>,
        placed: Result<usize, room::NoMainGroup>,
    ) {
        match placed {
            Ok(_) => self.dressed += 1,
            Err(room::NoMainGroup) => {
                let main = suite.groups.iter().filter(|group| group.prefab.main);
                self.bare.push((
                    room,
                    suite.tag,
                    main.map(|group| group.prefab.name.as_str()).collect(),
                ));
            }
        }
    }

    fn caption(&self) -> String {
        format!("Dress {}", counted(self.dressed, "room"))
    }

    fn shortfall(&self, pass: &Furnish, rooms: &RoomGraph) -> Option<String> {
        let Some((room, tag, groups)) = self.bare.first() else {
            let tags = if pass.rooms.is_empty() {
                "that some furniture is for".into()
            } else {
                format!("`{}`", pass.rooms.join("`, `"))
            };
            return (self.dressed == 0 && pass.others.is_empty()).then(|| {
                format!("no room has a tag {tags}; give rooms tags, or list some in `others`")
            });
        };
        let (width, height) = rooms.regions[*room].bounds.size();
        Some(format!(
            "dressed {} of {}: the {} ({}, {width}×{height}) has no space for `{}`; make it larger, or draw a smaller main group",
            self.dressed,
            counted(self.dressed + self.bare.len(), "room"),
            spaced(tag),
            rooms.name(*room),
            joined(groups, "` or `")
        ))
    }
}
