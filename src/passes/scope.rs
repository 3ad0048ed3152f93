//! Checks a stack from top to bottom, without running it.

use std::collections::BTreeSet;

use super::{AnyPass, Library, MECHANISMS, Mask};
use crate::{
    analysis::METRICS,
    grid::Grid,
    level::{DoorKind, EntityKind, Holding, TileSet},
    params::{Names, Problem, Slot, Step, Value, visit, words},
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

    /// Goes back to the top of the stack.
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

    /// An error message if a door is an obstacle, and `needs` is not the name of one.
    pub fn unknown_obstacle(&self, door: DoorKind, needs: &str) -> Option<String> {
        (door == DoorKind::Obstacle && self.obstacles().all(|name| name != needs))
            .then(|| words::unknown("tile that needs an item", needs, self.obstacles()))
    }

    /// The names that a parameter may hold here.
    pub fn known(&self, names: Names) -> Vec<&str> {
        let enemies = self.library.enemies.iter().map(|enemy| enemy.name.as_str());
        let items = self.library.all_items().map(|item| item.name.as_str());
        match names {
            Names::Tile => self.tiles.all().iter().map(|tile| tile.name.as_str()).collect(),
            Names::StockTile => {
                let stock = self.library.stock_tiles().map(|tile| tile.name.as_str());
                let mut seen = BTreeSet::new();
                self.known(Names::Tile)
                    .into_iter()
                    .chain(stock)
                    .filter(|&it| seen.insert(it))
                    .collect()
            }
            Names::Field | Names::NewField => self.fields.iter().map(String::as_str).collect(),
            Names::Metric => METRICS.iter().map(|metric| metric.measure.name).collect(),
            Names::Attack => self
                .library
                .play
                .into_iter()
                .flat_map(|play| play.all_attacks())
                .map(|attack| attack.name.as_str())
                .collect(),
            Names::Enemy => enemies.collect(),
            Names::Entity => EntityKind::BASIC
                .map(EntityKind::name)
                .into_iter()
                .chain(MECHANISMS)
                .chain(self.known(Names::Thing))
                .collect(),
            Names::Item => items.collect(),
            Names::Content => {
                let drawn = self.known(Names::Draw).into_iter();
                drawn.chain(Library::devices()).chain(self.obstacles()).collect()
            }
            Names::Draw => {
                self.known(Names::Thing).into_iter().chain(self.library.draws()).collect()
            }
            Names::Holding => {
                let things = self.known(Names::Draw).into_iter();
                Holding::WORDS
                    .into_iter()
                    .chain(things.filter(|it| !Holding::WORDS.contains(it)))
                    .collect()
            }
            Names::Prefab => self.library.prefab_names(),
            Names::Pattern => {
                self.library.all_patterns().into_iter().map(|it| it.name.as_str()).collect()
            }
            Names::Element => {
                self.library.definitions().map(|element| element.name.as_str()).collect()
            }
            Names::Thing => self.library.thing_names().collect(),
        }
    }

    /// An error message if `name` is not known at this point of the stack.
    pub fn unknown(&self, names: Names, name: &str) -> Option<String> {
        let needs_no_lookup = match names {
            Names::NewField => !name.is_empty(),
            Names::Prefab => {
                name.is_empty() || self.library.all_prefabs().any(|it| it.prefab.answers_to(name))
            }
            Names::Tile | Names::StockTile => self.tiles.with_name(name).is_some(),
            Names::Holding => !matches!(Holding::parse(name), Holding::Thing(_)),
            _ => false,
        };
        if needs_no_lookup {
            return None;
        }
        let known = self.known(names);
        let noun = match names {
            _ if known.contains(&name) => return None,
            Names::NewField => return Some("a field needs a name".into()),
            Names::Field if known.is_empty() => {
                let advice = "put a pass such as Noise or FieldFromTiles above this one";
                return Some(format!("there is no field `{name}` yet: {advice}"));
            }
            Names::Field => "field",
            Names::Metric => "metric",
            Names::Attack => "attack",
            Names::Tile | Names::StockTile => "tile",
            Names::Enemy => "enemy",
            Names::Entity => "entity",
            Names::Item => "item",
            Names::Content | Names::Draw => "enemy, item, prop or table",
            Names::Holding => "thing to hold",
            Names::Prefab => "prefab or tag",
            Names::Pattern => "pattern",
            Names::Element if name.is_empty() => {
                return Some(format!("name an element, such as `{}`", known[0]));
            }
            Names::Element => "element",
            Names::Thing => "enemy, item or prop",
        };
        Some(words::unknown(noun, name, known))
    }

    /// Reports a fault for the first of `prerequisites` that no earlier pass gives.
    pub fn needs(&mut self, prerequisites: &[Prerequisite]) {
        if let Some(missing) =
            prerequisites.iter().find(|prerequisite| !self.given.contains(prerequisite))
        {
            self.fault([], missing.missing_message());
        }
    }

    pub fn has(&self, prerequisite: Prerequisite) -> bool {
        self.given.contains(&prerequisite)
    }

    /// Needs something, and uses it up.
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
        let prefabs = self.library.all_prefabs().filter(|_| self.has_prefab_tags);
        self.tags.iter().cloned().chain(prefabs.flat_map(|it| it.prefab.room_tags())).collect()
    }

    pub fn gives(&mut self, prerequisite: Prerequisite) {
        self.given.push(prerequisite);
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

    pub fn fault(&mut self, path: impl Into<Vec<Step>>, message: impl Into<String>) {
        self.problems.push(Problem::new(path, message));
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
