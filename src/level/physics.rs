//! The numbers of a platformer's controller, and the abilities that add to them.

use crate::params::{
    Choice, Shown, choice, params,
    words::{joined, snake},
};

choice! {
    /// A way of moving that a player has from the start, or gets from an item.
    #[derive(Copy, Eq, PartialOrd, Ord, Hash)]
    pub enum Ability {
        /// One more jump in the air.
        AirJump,
        /// A level dash, once between two landings.
        Dash,
        /// A jump off any wall.
        WallJump,
        /// Swimming in a liquid, in which others drown.
        Swim,
    }
}

impl Ability {
    /// The ability's name in exports, such as `air_jump`.
    pub fn name(self) -> String {
        snake(self.variant().name)
    }

    /// Some abilities as one text, such as `air_jump,dash`, for the formats that have no lists.
    pub(crate) fn listed(abilities: &[Self]) -> String {
        joined(abilities.iter().map(|ability| ability.name()), ",")
    }

    /// The abilities that such a text lists, unless it has any other word.
    pub(crate) fn all_in(text: &str) -> Option<Vec<Self>> {
        let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
        names.map(|name| Self::all().find(|ability| ability.name() == name)).collect()
    }

    /// What a message calls the ability.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::AirJump => "second jump",
            Self::Dash => "dash",
            Self::WallJump => "wall jump",
            Self::Swim => "swimming",
        }
    }
}

params! {
    /// Seen from the side: run, jump, fall and climb. Lengths are in cells, and times in seconds.
    pub struct Physics {
        /// How fast a player runs, and steers in the air.
        [always] speed: f32 = 7.5 => within(0.5, 100).usually(2, 20).in_cells(),
        /// How much speed a fall gains in a second.
        [always] gravity: f32 = 50.0 => within(1, 1000).usually(10, 150).in_cells(),
        /// The upward speed with which a jump begins.
        [always] jump_speed: f32 = 15.0 => within(1, 100).usually(5, 30).in_cells(),
        /// The greatest speed of a fall.
        [always] max_fall: f32 = 22.0 => within(1, 200).usually(5, 50).in_cells(),
        /// Whether letting go ends the rise.
        short_hops: bool = true,
        /// Whether a player may drop through a platform.
        drop_through: bool = false,
        /// What a player has from the start.
        abilities: Vec<Ability> = Vec::new() => shown(Shown::AsToggles),
        /// How far a dash goes, unless the player lets go first.
        dash: f32 = 4.0 => within(0.5, 16).usually(2, 8).in_cells(),
        /// The share by which a real player's jump may be lower and shorter, or higher and longer.
        margin: f32 = 0.1 => within(0, 0.5).usually(0, 0.3),
    }
}

impl Physics {
    /// The highest jump and the longest that a project may have, in cells.
    pub(crate) const LARGEST_JUMP: (f32, f32) = (24.0, 64.0);
    const LOWEST_JUMP: f32 = 0.25;

    /// A controller with the usual speed, whose jump has this height and length.
    pub(crate) fn with_jump(height: f32, length: f32) -> Self {
        let usual = Self::default();
        let rise_time = length / usual.speed / 2.0;
        let rounded = |value: f32| (value * 100.0).round() / 100.0;
        let jump_speed = 2.0 * height / rise_time;
        Self {
            gravity: rounded(jump_speed / rise_time),
            jump_speed: rounded(jump_speed),
            max_fall: rounded(jump_speed * usual.max_fall / usual.jump_speed),
            ..usual
        }
    }

    /// A controller that clears about what a jump does that rises `height` whole cells and then goes
    /// `width` sideways, as project format 1 and the `jump` of level JSON describe it.
    pub(crate) fn clearing(height: u32, width: u32) -> Self {
        let (height, width) = (height.min(16) as f32, width.clamp(1, 16) as f32);
        Self::with_jump((height + 0.2).max(0.6) / 0.9, 1.5 * width)
    }

    /// The height and the width from which [`Self::clearing`] makes this controller, if there are any.
    pub(crate) fn cleared_as_given(&self) -> Option<(u32, u32)> {
        let mut jumps = (0..=16).flat_map(|height| (1..=16).map(move |width| (height, width)));
        jumps.find(|&(height, width)| Self::clearing(height, width) == *self)
    }

    /// How many cells a player runs in a second.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// How much speed a fall gains in a second.
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// The upward speed with which a jump begins.
    pub fn jump_speed(&self) -> f32 {
        self.jump_speed
    }

    /// The greatest speed of a fall.
    pub fn max_fall(&self) -> f32 {
        self.max_fall
    }

    /// Whether letting go ends the rise.
    pub fn short_hops(&self) -> bool {
        self.short_hops
    }

    /// Whether a player may drop through a platform.
    pub fn drop_through(&self) -> bool {
        self.drop_through
    }

    /// How many cells a dash goes.
    pub fn dash(&self) -> f32 {
        self.dash
    }

    /// The share by which a real player's jump may be weaker or stronger.
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// What a player has from the start.
    pub fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    /// What is wrong with the jump, though each number is within its range.
    pub(crate) fn problem(&self) -> Option<String> {
        let (height, length, (highest, longest)) =
            (self.jump_height(), self.jump_length(), Self::LARGEST_JUMP);
        if height < Self::LOWEST_JUMP {
            return Some(format!(
                "this jump is {height:.2} cells high, and leaves no ground: raise `jump_speed`, or lower `gravity`"
            ));
        }
        (height > highest || length > longest).then(|| {
            format!(
                "this jump is {height:.1} cells high and {length:.1} long, and the limit is {highest} by {longest}: \
                 speeds and `gravity` are in cells, so divide pixels by the size of a tile"
            )
        })
    }

    /// How high a full jump rises.
    pub fn jump_height(&self) -> f32 {
        self.jump_speed * self.jump_speed / self.gravity / 2.0
    }

    /// How far a full jump carries over level ground.
    pub fn jump_length(&self) -> f32 {
        2.0 * self.speed * self.jump_speed / self.gravity
    }
}
