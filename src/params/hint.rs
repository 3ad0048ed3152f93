//! What a declaration says about a value besides its type.

/// The kind of thing that a text parameter names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    Tile,
    /// A tile of the level, or a shared or built-in one that the level then gets.
    StockTile,
    /// A field that an earlier pass wrote.
    Field,
    /// A field that this pass writes, new or not.
    NewField,
    /// One of the project's enemies.
    Enemy,
    /// One of the project's items.
    Item,
    /// The name or the kind of an entity that may be in the level.
    Entity,
    /// A prop that a key or an item may lie in, or nothing.
    Container,
    /// What a Quota places: a thing, a Map Element or a prefab.
    Rationed,
    /// A tag of the rooms that some group of furniture is for.
    RoomUse,
    /// Something to place: an enemy, an item, a prop, a mechanism, a table or a draw.
    Placed(PlacedBy),
    /// A room or a tag of rooms, or nothing.
    Prefab,
    /// A template or a tag of templates, or nothing.
    Template,
    /// A chunk, or nothing.
    Chunk,
    /// A pattern of the Cycles pass.
    Pattern,
    Biome,
    /// A shared group of passes, or nothing.
    Group,
    Element,
    Metric,
    Attack,
}

/// What places the thing that a name stands for. That decides which names can work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacedBy {
    /// A pass that picks the cell by chance.
    Chance,
    /// A pass that takes only enemies.
    Encounter,
    /// A table, which any of the others may draw from.
    Table,
    /// A rewrite rule or a spawn point, which picks the cell, and may apply any number of times.
    Pattern,
    /// A room of a flow.
    Flow,
    /// A Map Element, for which a tile that needs an item will do too.
    Element,
    Drawing,
    /// A prefab's own list of entities.
    Prefab,
    /// A game's own pass.
    Game,
}

impl Names {
    /// Every kind that a parameter of a pass can have.
    pub fn all() -> impl Iterator<Item = Self> {
        use {Names::*, PlacedBy as By};
        let placers = [
            By::Chance,
            By::Encounter,
            By::Table,
            By::Pattern,
            By::Flow,
            By::Element,
            By::Drawing,
            By::Prefab,
        ];
        [
            Tile, StockTile, Field, NewField, Enemy, Item, Entity, Container, Rationed, RoomUse,
            Prefab, Template, Chunk, Pattern, Biome, Group, Element, Metric, Attack,
        ]
        .into_iter()
        .chain(placers.map(Placed))
    }
}

/// How the workbench's form shows a parameter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    /// With the usual control for its type.
    #[default]
    Plainly,
    /// Folded at first, since it would push all else out of view.
    Folded,
    /// Beside the rows of the parameter before it, as a rule's result is beside its pattern.
    BesidePrevious,
    /// As a grid to paint damage on.
    AsAttackPattern,

    /// As a button for each variant that the list may hold.
    AsToggles,
    /// Only while its pass has a problem. At other times the pass's custom editor replaces it.
    WithProblem,
    /// Never, since its pass's custom editor also shows its problems.
    Never,
}

/// Limits and presentation of one parameter. It also applies to the items of a list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    /// A value outside this range is an error.
    pub hard: Option<(f64, f64)>,
    /// The part of the hard range that a slider covers.
    pub usual: Option<(f64, f64)>,
    pub names: Option<Names>,
    /// The names that an editor offers for a text that may hold others too.
    pub offers: Option<Names>,
    /// Suggested values of a text parameter.
    pub presets: &'static [Preset],
    /// The glyphs that rows may contain besides those of tiles, each with its meaning.
    pub glyphs: &'static [(char, &'static str)],
    /// Whether a text is the name by which others refer to a definition.
    pub is_identifier: bool,
    /// Whether a number is a length in cells, or a speed or an acceleration made of one.
    pub is_in_cells: bool,
    pub shown: Shown,
}

/// A suggested text value.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    pub value: &'static str,
    /// Whether it suits hex grids rather than square ones.
    pub hex: bool,
}

impl Hint {
    /// Sets the hard range.
    pub fn within(mut self, least: impl Into<f64>, most: impl Into<f64>) -> Self {
        self.hard = Some((least.into(), most.into()));
        self
    }

    /// Sets the range that a slider covers.
    pub fn usually(mut self, least: impl Into<f64>, most: impl Into<f64>) -> Self {
        self.usual = Some((least.into(), most.into()));
        self
    }

    /// Limits the value, and its slider, to the range from 0 to 1.
    pub fn share(self) -> Self {
        self.within(0, 1).usually(0, 1)
    }

    pub fn names(mut self, names: Names) -> Self {
        self.names = Some(names);
        self
    }

    pub fn offers(mut self, names: Names) -> Self {
        self.offers = Some(names);
        self
    }

    /// Says that a text names something to place.
    pub fn placed_by(self, placer: PlacedBy) -> Self {
        self.names(Names::Placed(placer))
    }

    pub fn glyphs(mut self, glyphs: &'static [(char, &'static str)]) -> Self {
        self.glyphs = glyphs;
        self
    }

    pub fn identifier(mut self) -> Self {
        self.is_identifier = true;
        self
    }

    pub fn in_cells(mut self) -> Self {
        self.is_in_cells = true;
        self
    }

    pub fn shown(mut self, shown: Shown) -> Self {
        self.shown = shown;
        self
    }

    pub fn presets(mut self, presets: &'static [Preset]) -> Self {
        self.presets = presets;
        self
    }
}
