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
    Enemy,
    Item,
    /// An enemy, an item or a prop.
    Thing,
    /// An enemy, an item, a prop, or a kind of entity such as `start`.
    Entity,
    /// An enemy, an item, a prop, a table, or a built-in draw such as `any_enemy`.
    Content,
    /// An enemy, an item, a prop, a table, or one of the built-in draws among them.
    Draw,
    /// What a room of a flow holds: a draw, or a word such as `start` or `key:blue`.
    Holding,
    /// A prefab or a tag of prefabs, or nothing.
    Prefab,
    /// A pattern of the Cycles pass.
    Pattern,
    Element,
    Metric,
    Attack,
}

impl Names {
    pub const ALL: [Self; 16] = [
        Self::Tile,
        Self::StockTile,
        Self::Field,
        Self::NewField,
        Self::Enemy,
        Self::Item,
        Self::Thing,
        Self::Entity,
        Self::Content,
        Self::Draw,
        Self::Holding,
        Self::Prefab,
        Self::Pattern,
        Self::Element,
        Self::Metric,
        Self::Attack,
    ];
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
    /// Only while its pass has a mistake. At other times the pass's custom editor replaces it.
    WithMistake,
    /// Not at all, since its pass's custom editor also shows its mistakes.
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
    /// Suggested values of a text parameter.
    pub presets: &'static [Preset],
    /// The glyphs that rows may contain besides those of tiles, each with its meaning.
    pub glyphs: &'static [(char, &'static str)],
    /// Whether a text is the name by which others refer to a definition.
    pub is_identifier: bool,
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

    pub fn glyphs(mut self, glyphs: &'static [(char, &'static str)]) -> Self {
        self.glyphs = glyphs;
        self
    }

    pub fn identifier(mut self) -> Self {
        self.is_identifier = true;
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
