//! Rules that change a prefab's glyphs before its spawn points are rolled.

use crate::{
    grid::Layer,
    params::{Glyph, Span, choice, params},
    random::Stream,
};

choice! {
    /// A rule that changes a prefab's glyphs.
    pub enum Substitution {
        Replace(Replace),
        Exactly(Exactly),
        Shuffle(Shuffle),
    }
}

params! {
    /// A glyph that a rule may choose.
    pub tuple WeightedGlyph {
        /// The glyph.
        glyph: Glyph = Glyph('.'),
        /// How often it is drawn, against the others.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
    }
}

params! {
    /// Replaces a glyph with others, drawn by weight.
    pub struct Replace {
        /// The glyph to replace. It need mean nothing itself.
        [always] glyph: Glyph = Glyph('a'),
        /// What it may become.
        [always] with: Vec<WeightedGlyph> = vec![WeightedGlyph::default()],
        /// Whether one draw decides all of its cells.
        once: bool = false,
    }
}

params! {
    /// Replaces a set number of a glyph's cells with one glyph, and the rest with another.
    pub struct Exactly {
        /// The glyph to replace. It need mean nothing itself.
        [always] glyph: Glyph = Glyph('a'),
        /// How many cells.
        count: Span = Span(1, 1) => within(0, 16384).usually(0, 8),
        /// What those become.
        [always] with: Glyph = Glyph('$'),
        /// What the others become.
        rest: Glyph = Glyph('.'),
    }
}

params! {
    /// Swaps some glyphs at random. For example, every `$` may become `e`.
    pub struct Shuffle {
        /// The glyphs, one after another.
        [always] glyphs: String = "$e".into(),
    }
}

impl Substitution {
    /// Every glyph that the rule may leave where this one stood.
    fn outcomes(&self, glyph: char) -> Vec<char> {
        match self {
            Self::Replace(rule) if rule.glyph.0 == glyph && rule.can_draw() => {
                rule.with.iter().filter(|it| it.weight > 0.0).map(|it| it.glyph.0).collect()
            }
            Self::Exactly(rule) if rule.glyph.0 == glyph => vec![rule.rest.0, rule.with.0],
            Self::Shuffle(rule) if rule.glyphs.contains(glyph) => {
                [glyph].into_iter().chain(rule.glyphs.chars()).collect()
            }
            _ => vec![glyph],
        }
    }

    pub fn apply(&self, glyphs: &mut Layer<char>, rng: &mut Stream) {
        let cells = glyphs.values_mut().iter_mut();
        match self {
            Self::Replace(rule) => {
                let mut draw = || rng.weighted(&rule.with, |it| it.weight).map(|it| it.glyph.0);
                let for_all = rule.once.then(&mut draw).flatten();
                for cell in cells.filter(|cell| **cell == rule.glyph.0) {
                    *cell = for_all.or_else(&mut draw).unwrap_or(*cell);
                }
            }
            Self::Exactly(rule) => {
                let mut cells = Vec::from_iter(cells.filter(|cell| **cell == rule.glyph.0));
                rng.shuffle(&mut cells);
                let count = rng.count(rule.count) as usize;
                for (index, cell) in cells.into_iter().enumerate() {
                    *cell = if index < count { rule.with.0 } else { rule.rest.0 };
                }
            }
            Self::Shuffle(rule) => {
                let mut shuffled = Vec::from_iter(rule.glyphs.chars());
                rng.shuffle(&mut shuffled);
                for cell in cells {
                    let index = rule.glyphs.chars().position(|glyph| glyph == *cell);
                    *cell = index.map_or(*cell, |index| shuffled[index]);
                }
            }
        }
    }

    /// The glyph that the rule replaces, if that glyph needs no meaning of its own.
    pub fn placeholder(&self) -> Option<char> {
        match self {
            Self::Replace(Replace { glyph, .. }) | Self::Exactly(Exactly { glyph, .. }) => {
                Some(glyph.0)
            }
            Self::Shuffle(_) => None,
        }
    }
}

impl Replace {
    fn can_draw(&self) -> bool {
        self.with.iter().any(|choice| choice.weight > 0.0)
    }
}

/// The distinct glyphs that all the rules together may leave where `glyph` stood.
pub fn outcomes(rules: &[Substitution], glyph: char) -> Vec<char> {
    rules.iter().fold(vec![glyph], |before, rule| {
        let mut after = Vec::new();
        for outcome in before.into_iter().flat_map(|glyph| rule.outcomes(glyph)) {
            if !after.contains(&outcome) {
                after.push(outcome);
            }
        }
        after
    })
}
