//! Checks a stack from top to bottom, without running it.

use std::collections::BTreeSet;

use super::{AnyPass, Library, Mask};
use crate::{
    analysis::METRICS,
    grid::Grid,
    level::{EntityKind, LinkDoor, Map, Moves, Role, TileSet},
    params::{Names, PlacedBy, Problem, Slot, Step, Value, visit, words},
    passes::PrefabKind,
};

/// The first step in the path of a problem with a mask. A mask is stored beside its pass, not in
/// it.
pub const MASK: Step = Step::Field("only_in");

/// Something that one pass leaves for later ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Prerequisite {
    Floor,
    Start,
    Exit,
    Discs,
    /// A plan that has not been laid out.
    Plan,
}

impl Prerequisite {
    fn missing_message(self) -> &'static str {
        match self {
            Self::Floor => "there is no floor yet: put a pass such as Rooms or Fill above this one",
            Self::Start => "there is no start yet: put a StartAndExit pass above this one",
            Self::Discs => "there are no discs yet: put a Discs pass above this one",
            Self::Plan => "there is no plan to lay out: put a Flow or a Cycles pass above this one",
            Self::Exit => "there is no exit yet: put a StartAndExit pass above this one",
        }
    }
}

/// What exists at one point of the stack.
pub struct Scope<'a> {
    pub grid: Grid,
    pub tiles: TileSet,
    pub library: Library<'a>,
    given: Vec<Prerequisite>,
    fields: Vec<String>,
    /// The room tags that the designer has set in the parameters of the passes so far.
    tags: Vec<String>,
    /// Whether rooms may have the tags of any prefab too.
    has_prefab_tags: bool,
    problems: Vec<Problem>,
}

impl<'a> Scope<'a> {
    pub fn new(grid: Grid, tiles: TileSet, library: Library<'a>) -> Self {
        let (given, fields, tags, has_prefab_tags, problems) = Default::default();
        Self { grid, tiles, library, given, fields, tags, has_prefab_tags, problems }
    }

    /// A level of one cell, with the project's kind of grid and its tiles, to read prefabs for.
    pub fn blank_map(&self) -> Map {
        Map::new(Grid { width: 1, height: 1, ..self.grid }, Moves::Four, self.tiles.with_needed([]))
    }

    /// Forgets what the passes so far have given, to check the stack again from its top.
    pub fn emptied(self) -> Self {
        Self::new(self.grid, self.tiles, self.library)
    }

    /// Checks the next pass of the stack, records what it gives to later passes, and returns its
    /// problems.
    pub fn admit(&mut self, pass: &AnyPass, mask: Option<&Mask>) -> Vec<Problem> {
        if let Some(Mask::Field(range)) = mask {
            let unknown = self.unknown(Names::Field, &range.field);
            self.problems
                .extend(unknown.map(|message| Problem::new([MASK, Step::Field("field")], message)));
        }
        let (mut own, mut written) = (pass.clone(), Vec::new());
        visit_names(&mut own, |path, names, name| {
            self.problems.extend(self.unknown(names, name).map(|it| Problem::new(path, it)));
            if names == Names::NewField && !name.is_empty() {
                written.push(name.to_owned());
            }
        });
        pass.check(self);
        written.iter().for_each(|name| self.gives_field(name));
        std::mem::take(&mut self.problems)
    }

    /// A problem for each name within a value that is not known at this point of the stack.
    pub fn unknown_names(&self, value: &mut dyn Value) -> Vec<Problem> {
        let mut problems = Vec::new();
        visit_names(value, |path, names, name| {
            problems.extend(self.unknown(names, name).map(|it| Problem::new(path, it)));
        });
        problems
    }

    /// The names of the tiles that need an item.
    pub fn obstacles(&self) -> impl Iterator<Item = &str> {
        let own = self.tiles.all().iter().filter(|tile| tile.needs.is_some());
        let is_new = |tile: &&crate::level::Tile| self.tiles.with_name(&tile.name).is_none();
        own.chain(self.library.shared_obstacles().filter(is_new)).map(|tile| tile.name.as_str())
    }

    /// An error message if a door is an obstacle or an ability, and `needs` is not the name of one.
    pub fn unknown_need(&self, door: LinkDoor, needs: &str) -> Option<String> {
        let library = self.library;
        match door {
            LinkDoor::Obstacle if self.obstacles().all(|name| name != needs) => {
                Some(words::unknown("tile that needs an item", needs, self.obstacles()))
            }
            LinkDoor::Ability if !library.is_side_view => {
                Some("only a side view has abilities; use an `Obstacle`".into())
            }
            LinkDoor::Ability if library.granting_items().all(|name| name != needs) => {
                Some(words::unknown("item that grants an ability", needs, library.granting_items()))
            }
            _ => None,
        }
    }

    /// The names that a parameter may hold here.
    pub fn known(&self, names: Names) -> Vec<String> {
        let library = self.library;
        let tiles = self.tiles.all().iter().map(|tile| tile.name.as_str());
        let listed: Vec<&str> = match names {
            Names::Placed(placer) => {
                let obstacles = self.obstacles().filter(|_| placer == PlacedBy::Element);
                return [library.names_for(placer), obstacles.map(String::from).collect()].concat();
            }
            Names::Rationed => return library.names_to_ration(),
            Names::Container => library
                .all_props()
                .filter(|prop| prop.size == (1, 1))
                .map(|prop| &*prop.name)
                .collect(),
            Names::RoomUse => library.room_uses(),
            Names::Tile => tiles.collect(),
            Names::StockTile => tiles.chain(library.stock_tiles().map(|it| &*it.name)).collect(),
            Names::Field | Names::NewField => self.fields.iter().map(String::as_str).collect(),
            Names::Metric => METRICS.iter().map(|metric| metric.measure.name).collect(),
            Names::Attack => library
                .play
                .iter()
                .flat_map(|play| play.all_attacks())
                .map(|it| &*it.name)
                .collect(),
            Names::Enemy => library.enemies.iter().map(|enemy| &*enemy.name).collect(),
            Names::Item => library.all_items().map(|item| &*item.name).collect(),
            Names::Entity => {
                let things = library.defined().filter(|it| it.role().is_some());
                let roles = Role::ALL.iter().map(|role| role.word());
                let kinds = EntityKind::all().map(|kind| kind.name() as &str);
                kinds.chain(roles).chain(things.filter_map(|it| Some(it.qualified()?.1))).collect()
            }
            Names::Prefab | Names::Template | Names::Chunk => {
                library.prefab_names(prefab_kind(names))
            }
            Names::Group => library.all_groups().map(|group| &*group.name).collect(),
            Names::Pattern => library.all_patterns().into_iter().map(|it| &*it.name).collect(),
            Names::Biome => library.all_biomes().into_iter().map(|it| &*it.name).collect(),
            Names::Element => library.definitions().map(|element| &*element.name).collect(),
        };
        let mut seen = BTreeSet::new();
        listed.into_iter().filter(|&name| seen.insert(name)).map(String::from).collect()
    }

    /// An error message if `name` is not known at this point of the stack, or cannot work here.
    pub fn unknown(&self, names: Names, name: &str) -> Option<String> {
        let noun = match names {
            Names::Placed(PlacedBy::Element) if self.is_obstacle(name) => return None,
            Names::Placed(placer) => return self.library.refusal(name, placer),
            Names::Container => return self.library.unknown_container(name),
            Names::Rationed => return self.library.rationed(name).err(),
            Names::RoomUse => "tag of furniture",
            Names::NewField => return name.is_empty().then(|| "a field needs a name".into()),
            Names::Tile | Names::StockTile if self.tiles.with_name(name).is_some() => return None,
            Names::Prefab | Names::Template | Names::Chunk
                if name.is_empty()
                    || !self.library.prefabs_for(prefab_kind(names), name).is_empty() =>
            {
                return None;
            }
            Names::Field if self.fields.is_empty() => {
                let advice = "put a pass such as Noise or FieldFromTiles above this one";
                return Some(format!("there is no field `{name}` yet: {advice}"));
            }
            Names::Element if name.is_empty() => {
                return Some(format!("name an element, such as `{}`", self.known(names)[0]));
            }
            Names::Group if name.is_empty() => return None,
            Names::Group => "shared group",
            Names::Field => "field",
            Names::Metric => "metric",
            Names::Attack => "attack",
            Names::Tile | Names::StockTile => "tile",
            Names::Enemy => "enemy",
            Names::Entity => "entity",
            Names::Item => "item",
            Names::Prefab => "prefab or tag",
            Names::Template => "template or tag",
            Names::Chunk => "chunk",
            Names::Pattern => "pattern",
            Names::Biome => "biome",
            Names::Element => "element",
        };
        let known = self.known(names);
        let known = known.iter().map(String::as_str);
        known.clone().all(|other| other != name).then(|| words::unknown(noun, name, known))
    }

    /// Whether a Map Element's content with this name lays a tile, and places no entity.
    pub fn is_obstacle(&self, name: &str) -> bool {
        self.library.resolve(name).is_none() && self.obstacles().any(|tile| tile == name)
    }

    /// Reports a problem for the first of `prerequisites` that no earlier pass gives.
    pub fn needs(&mut self, prerequisites: &[Prerequisite]) {
        if let Some(missing) =
            prerequisites.iter().find(|prerequisite| !self.given.contains(prerequisite))
        {
            self.report([], missing.missing_message());
        }
    }

    pub fn has(&self, prerequisite: Prerequisite) -> bool {
        self.given.contains(&prerequisite)
    }

    /// Like [`Self::needs`], but later passes no longer have the prerequisite.
    pub fn takes(&mut self, prerequisite: Prerequisite) {
        self.needs(&[prerequisite]);
        self.given.retain(|&given| given != prerequisite);
    }

    /// Records that the pass may give rooms the tags of any prefab.
    pub fn gives_prefab_tags(&mut self) {
        self.has_prefab_tags = true;
    }

    /// The room tags that the passes so far may give, apart from those that they always do.
    pub fn tags(&self) -> Vec<String> {
        let prefabs = self.library.all_prefabs(PrefabKind::Room).filter(|_| self.has_prefab_tags);
        self.tags.iter().cloned().chain(prefabs.flat_map(|it| it.prefab.room_tags())).collect()
    }

    pub fn gives(&mut self, prerequisite: Prerequisite) {
        self.given.push(prerequisite);
    }

    /// Records each end that is among the names of what the pass's rooms hold.
    pub fn gives_ends<'n>(&mut self, held: impl IntoIterator<Item = &'n String> + Clone) {
        let ends = [(Role::Start, Prerequisite::Start), (Role::Exit, Prerequisite::Exit)];
        self.given.extend(ends.into_iter().filter(|it| it.0.is_among(held.clone())).map(|it| it.1));
    }

    pub fn gives_field(&mut self, name: &str) {
        if self.fields.iter().all(|known| known != name) {
            self.fields.push(name.into());
        }
    }

    /// Records that the pass gives rooms this tag. An empty tag is ignored.
    pub fn gives_tag(&mut self, tag: &str) {
        self.tags.extend((!tag.is_empty()).then(|| tag.into()));
    }

    pub fn report(&mut self, path: impl Into<Vec<Step>>, message: impl Into<String>) {
        self.problems.push(Problem::new(path, message));
    }
}

fn prefab_kind(names: Names) -> PrefabKind {
    match names {
        Names::Template => PrefabKind::Template,
        Names::Chunk => PrefabKind::Chunk,
        _ => PrefabKind::Room,
    }
}

/// Calls `each` with every name within a value, and with its path and its kind.
fn visit_names(value: &mut dyn Value, mut each: impl FnMut(&[Step], Names, &str)) {
    visit(value, &mut |path, hint, slot| {
        if let (Some(names), Slot::Text(name)) = (hint.names, slot) {
            each(path, names, name);
        }
    });
}
