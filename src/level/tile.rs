//! One kind of cell, such as floor or deep water.

use crate::params::{Colour, Glyph, Names, Properties, Property, choice, params};

choice! {
    /// A texture over a tile's colour.
    #[derive(Copy)]
    pub enum Pattern {
        /// None.
        Plain,
        /// Low plants.
        Sprouts,
        /// Tall plants.
        Stalks,
        /// Dense plants.
        Thicket,
        /// Water.
        Waves,
        /// Masonry.
        Bricks,
        /// Sand or rubble.
        Specks,
    }
}

choice! {
    /// A ramp at 45 degrees, by the side on which it is high.
    #[derive(Copy)]
    pub enum Slope {
        /// It rises to the right.
        Right,
        /// It rises to the left.
        Left,
    }
}

impl Slope {
    /// The slope's name in exports: `right` or `left`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Left => "left",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|slope| slope.name() == name)
    }
}

params! {
    /// A kind of cell.
    pub struct Tile {
        /// What passes and exports call it.
        [always] name: String = "tile".into() => identifier(),
        /// The character that stands for it in drawings and text maps.
        [always] glyph: Glyph = Glyph('?'),
        /// Its colour on the map.
        colour: Colour = Colour::hex(0x7a8699),
        /// A texture over that colour.
        pattern: Pattern = Pattern::Plain,
        /// Whether a player can be in it.
        walkable: bool = true,
        /// Whether it blocks sight.
        opaque: bool = false,
        /// Whether a platformer player can hold on to it, like a ladder.
        climbable: bool = false,
        /// Whether it holds feet that come from above and stops nothing else, in a side view.
        platform: bool = false,
        /// Makes it a ramp in a side view. Passes treat it as a wall.
        slope: Option<Slope> = None,
        /// How many cells high it throws whoever lands on it, in a side view. A spring is solid.
        spring: f32 = 0.0 => within(0, Tile::HIGHEST_SPRING).usually(0, 10),
        /// Whether a player needs the Swim ability to be in it, and otherwise drowns, in a side view.
        liquid: bool = false,
        /// An item that a player must have taken to be in it, such as flippers for deep water.
        needs: Option<String> = None => names(Names::Item),
        /// Whether it kills a player who lacks the item that it needs. So does a step that takes all
        /// of their health.
        deadly: bool = false,
        /// The damage that a step on to it does. The solver's route avoids it if it can.
        step_damage: u32 = 0 => within(0, 1_000_000).usually(0, 10),
        /// How many turns a step on to it takes in the playtest.
        step_turns: u32 = 1 => within(1, 100).usually(1, 5),
        /// Whether the players' picture hides it. If unset, it does if the tile hurts and has no waves.
        trap: Option<bool> = None,
        /// Free values for the game.
        properties: Properties = Properties::new(),
    }
}

impl Tile {
    /// What lies under a level of a side view in the map of a whole world, since to fall out of a level is to die.
    pub(crate) fn abyss() -> Self {
        let (name, colour) = ("abyss".into(), Colour::hex(0x2a1216));
        Self { name, glyph: Glyph('v'), colour, deadly: true, ..Self::default() }
    }

    /// The most cells that a spring throws a player.
    pub(crate) const HIGHEST_SPRING: u8 = 24;

    /// The ladder that a side view gets if its project has none.
    pub(crate) fn ladder() -> Self {
        let (glyph, colour) = (Glyph('H'), Colour::hex(0xd9a45b));
        Self { name: "ladder".into(), glyph, colour, climbable: true, ..Self::default() }
    }

    /// What passes and exports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The character that stands for it in drawings and text maps.
    pub fn glyph(&self) -> char {
        self.glyph.0
    }

    /// Whether a player can be in it.
    pub fn is_walkable(&self) -> bool {
        self.walkable
    }

    /// Whether it blocks sight.
    pub fn is_opaque(&self) -> bool {
        self.opaque
    }

    /// Whether a platformer player can hold on to it.
    pub fn is_climbable(&self) -> bool {
        self.climbable
    }

    /// Whether a body can climb it. A platform or a deadly tile cannot be climbed, whatever it says.
    pub(crate) fn is_ladder(&self) -> bool {
        self.climbable && self.walkable && !self.platform && !self.deadly
    }

    /// Whether it holds feet that come from above, and stops nothing else.
    pub fn is_platform(&self) -> bool {
        self.platform
    }

    /// The side on which it is high, if it is a ramp.
    pub fn slope(&self) -> Option<Slope> {
        self.slope
    }

    /// How many cells high it throws whoever lands on it, if it is a spring.
    pub fn spring(&self) -> Option<f32> {
        Some(self.spring).filter(|&height| height > 0.0)
    }

    /// Whether a player swims in it, or else drowns.
    pub fn is_liquid(&self) -> bool {
        self.liquid
    }

    /// The name of an item that a player must have taken to be in it.
    pub fn needs(&self) -> Option<&str> {
        self.needs.as_deref()
    }

    /// Whether it kills a player, unless they have the item that it [needs](Self::needs).
    pub fn is_deadly(&self) -> bool {
        self.deadly
    }

    /// Whether it is a liquid or looks like one, as lava does.
    pub(crate) fn flows(&self) -> bool {
        self.liquid || self.pattern == Pattern::Waves
    }

    /// Whether it is deadly, and no item helps.
    pub(crate) fn kills_anyone(&self) -> bool {
        self.deadly && self.needs.is_none()
    }

    /// The damage that a player takes who may step on to it. The item that a deadly tile needs makes
    /// that safe.
    pub(crate) fn harm(&self) -> u32 {
        if self.deadly { 0 } else { self.step_damage }
    }

    /// Whether a player needs no item to step on to it, and is then hurt or killed.
    pub(crate) fn is_hazard(&self) -> bool {
        self.walkable && self.needs.is_none() && (self.deadly || self.step_damage > 0)
    }

    /// The damage that a step on to it does.
    pub fn step_damage(&self) -> u32 {
        self.step_damage
    }

    /// How many turns a step on to it takes, which is 1 unless it slows a player.
    pub fn step_turns(&self) -> u32 {
        self.step_turns
    }

    /// Its properties, with each field that most tiles lack, such as `deadly` or `slope`, if it is set.
    pub(crate) fn exported_properties(&self) -> Properties {
        let steps = [("step_damage", self.step_damage, 0), ("step_turns", self.step_turns, 1)];
        let unusual = steps.into_iter().filter(|(_, value, usual)| value != usual);
        let mut properties = self.properties.clone();
        properties
            .extend(unusual.map(|(name, value, _)| (name.into(), Property::Whole(value.into()))));
        let flags = [("deadly", self.deadly), ("platform", self.platform), ("liquid", self.liquid)];
        properties.extend(flags.into_iter().filter(|it| it.1).map(|it| (it.0.into(), true.into())));
        properties.extend(self.slope.map(|slope| ("slope".into(), slope.name().into())));
        properties.extend(self.spring().map(|cells| ("spring".into(), Property::real(cells))));
        properties
    }

    /// Whether the players' picture shows plain ground in its place.
    pub(crate) fn is_trap(&self) -> bool {
        let harms = self.step_damage > 0 || self.deadly;
        self.walkable && self.trap.unwrap_or(harms && self.pattern != Pattern::Waves)
    }

    /// Whether any player can be in it.
    pub(crate) fn is_open(&self) -> bool {
        self.walkable && self.needs.is_none() && !self.deadly && !self.liquid
    }

    /// Whether any player can be in it, and it neither hurts nor slows them.
    pub(crate) fn is_safe_and_quick(&self) -> bool {
        self.is_open() && self.step_damage == 0 && self.step_turns == 1
    }

    /// The free values that the project gives it.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}
