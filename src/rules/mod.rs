//! The numbers that a playtest runs on, as a project holds them.

mod attack;
mod traits;

pub use attack::{Attack, Hit, attack_problems};
pub use traits::{Cache, Trait};

use crate::{
    grid::SightRules,
    params::{
        Linked, Names, Problem,
        Step::{Field, Item},
        choice, params, words,
    },
};

params! {
    /// How a level is played in the workbench and by the bot. Only the player's health
    /// has an effect on the level: it decides which tiles are deadly.
    pub struct Play {
        /// How the player stays alive.
        mode: Mode = Mode::default(),
        /// How far the player and the enemies see, in cells.
        sight: u32 = 9 => within(1, 64).usually(2, 20),
        /// How shadows spread on a hex grid.
        hex_sight: SightRules = SightRules::Tuned,
        /// What a prop whose `explodes` property is true does when it is hit or stepped on.
        blast: Blast = Blast::default(),
        /// The patterns that cards can play.
        attacks: Vec<Attack> = Attack::built_in(),
        /// A JSON file of more attacks, relative to the project. They go before those of the same name.
        attack_file: Linked<Vec<Attack>> = Linked::default(),
    }
}

choice! {
    /// How the player stays alive.
    pub enum Mode {
        Health(Health),
        Deck(Deck),
    }
}

params! {
    /// Hit points and a weapon. Slain enemies drop boxes and other weapons.
    pub struct Health {
        /// The hit points to begin with.
        hp: u32 = 30 => within(1, 1_000_000).usually(1, 100),
        /// The damage of walking into an enemy while the weapon cools down.
        punch: u32 = 1 => within(0, 1_000_000).usually(0, 5),
        /// The weapon to begin with.
        weapon: Weapon = Weapon::default(),
        /// What each kind of box adds.
        boxes: Boxes = Boxes::default(),
        /// When enemies drop weapons, and what counts as which habit.
        drops: Drops = Drops::default(),
        /// The items that heal, and by how much.
        remedies: Vec<Remedy> = ["health_box", "healing_herb"].map(|item| Remedy { item: item.into(), hp: 6 }).into(),
    }
}

params! {
    /// Fires along the aim.
    pub struct Weapon {
        /// What the panel and the log call it.
        name: String = "sling".into(),
        /// The damage to each target.
        damage: u32 = 2 => within(1, 1_000_000).usually(1, 12),
        /// The turns from one shot to the next.
        cooldown: f32 = 2.0 => within(0, 100).usually(1, 6),
        /// How many cells it reaches.
        range: u32 = 4 => within(1, 32).usually(1, 10),
        /// How many cells it fans out to each side.
        spread: u32 = 0 => within(0, 8).usually(0, 3),
        /// The most targets that one shot hits; 0 is all that it touches.
        targets: u32 = 1 => within(0, 1000).usually(0, 6),
    }
}

params! {
    /// What each kind of box adds.
    pub struct Boxes {
        /// Hit points, now and at most.
        health: u32 = 4 => within(0, 1_000_000).usually(0, 20),
        /// A share of the first rate of fire.
        fire_rate: f32 = 0.35 => within(0, 10).usually(0, 1),
        /// Damage.
        damage: u32 = 1 => within(0, 1_000_000).usually(0, 5),
        /// A share of the first speed. A faster player gets some moves before the enemies act.
        move_speed: f32 = 0.2 => within(0, 10).usually(0, 1),
        /// Cells of range.
        shot_range: u32 = 1 => within(0, 32).usually(0, 4),
        /// Within this many cells, a box drifts to the player.
        magnet: f32 = 3.5 => within(0, 64).usually(0, 10),
    }
}

params! {
    /// When enemies drop weapons, and what counts as which habit.
    pub struct Drops {
        /// How likely a slain enemy is to drop one.
        chance: f32 = 0.25 => share(),
        /// A player fires often who fires in this share of turns.
        often: f32 = 0.15 => share(),
        /// A player misses who hits with less than this share of shots.
        sloppy: f32 = 0.6 => share(),
        /// A player rarely misses who hits with this share of shots.
        sharp: f32 = 0.8 => share(),
    }
}

params! {
    /// An item that heals.
    pub tuple Remedy {
        /// The item's name.
        item: String = "health_box".into(),
        /// The hit points that it gives back.
        hp: u32 = 6 => within(0, 1_000_000),
    }
}

params! {
    /// Each attack is a card, and damage takes cards away.
    pub struct Deck {
        /// The cards to begin with.
        cards: Vec<Cards> = [("jab", 4), ("spear", 3), ("sweep", 3), ("spin", 2), ("bolt", 3), ("cone", 2), ("bomb", 2), ("seek", 1)]
            .map(|(attack, count)| Cards { attack: attack.into(), count }).into(),
    }
}

params! {
    /// Some cards of one attack.
    pub tuple Cards {
        /// The attack.
        attack: String = "jab".into() => names(Names::Attack),
        /// How many cards.
        count: u32 = 1 => within(0, 100),
    }
}

params! {
    /// Cuts the tiles around it that have `hp`, and hurts the enemies there.
    pub struct Blast {
        /// How far it reaches, in cells.
        radius: f32 = 2.5 => within(0, 32).usually(1, 6),
        /// The damage to each enemy.
        damage: u32 = 5 => within(0, 1_000_000).usually(0, 20),
    }
}

impl Play {
    /// The damage that kills a player at the start: their hit points, or the number of their cards.
    pub fn health(&self) -> u32 {
        match &self.mode {
            Mode::Health(health) => health.hp,
            Mode::Deck(deck) => deck.cards.iter().map(|cards| cards.count).sum(),
        }
    }

    /// Every attack: first those from the attack file, then the project's.
    pub fn all_attacks(&self) -> impl Iterator<Item = &Attack> {
        self.attack_file.file().into_iter().flat_map(|attacks| attacks.iter()).chain(&self.attacks)
    }

    pub fn attack(&self, name: &str) -> Option<&Attack> {
        self.all_attacks().find(|attack| attack.name == name)
    }

    pub fn problems(&self) -> Vec<Problem> {
        if let Some(fault) =
            self.attack_file.file().err().filter(|_| !self.attack_file.path.is_empty())
        {
            return vec![Problem::new([Field("attack_file")], fault)];
        }
        let mut problems = Vec::from_iter(
            attack_problems(&self.attacks).map(|problem| problem.under(&[Field("attacks")])),
        );
        let Mode::Deck(deck) = &self.mode else { return problems };
        if deck.cards.iter().all(|cards| cards.count == 0) {
            problems.push(Problem::new(
                [Field("mode"), Field("cards")],
                "the deck is empty: give it at least one card",
            ));
        }
        for (index, cards) in
            deck.cards.iter().enumerate().filter(|(_, cards)| self.attack(&cards.attack).is_none())
        {
            let unknown = words::unknown(
                "attack",
                &cards.attack,
                self.all_attacks().map(|attack| attack.name.as_str()),
            );
            problems.push(Problem::new([Field("mode"), Field("cards"), Item(index)], unknown));
        }
        problems
    }
}

impl Weapon {
    /// The weapon's attack pattern: a line, or a cone if the weapon has a spread.
    pub fn attack(&self) -> Attack {
        let row = |ahead: i32| {
            let reach = ahead.min(self.spread as i32);
            (-reach..=reach).map(move |aside| Hit { ahead, aside, damage: self.damage })
        };
        Attack {
            name: self.name.clone(),
            cells: (1..=self.range as i32).flat_map(row).collect(),
            targets: self.targets,
        }
    }
}
