//! What the player carries from one level to the next.

use std::sync::Arc;

use super::loot::Boost;
use crate::{
    random::Stream,
    rules::{Attack, Health, Mode, Play, Weapon},
};

#[derive(Clone, Debug, PartialEq)]
pub struct HitPoints {
    pub rules: Health,
    pub hp: u32,
    pub most_hp: u32,
    /// The weapon as it was found, before any boosts.
    pub base: Weapon,
    /// How many of each [`Boost`] were picked up.
    pub boosts: [u32; 5],
    /// The turns until the weapon is ready.
    pub cooling: f32,
    pub shots: u32,
    pub shots_that_hit: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Piles {
    /// The cards in the hand, sorted by name so that equal cards are adjacent.
    pub hand: Vec<Arc<Attack>>,
    pub discards: Vec<Arc<Attack>>,
    pub lost: Vec<Arc<Attack>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Vitality {
    Body(Box<HitPoints>),
    Cards(Piles),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hero {
    pub life: Vitality,
    pub damage_taken: u32,
    pub treasures: u32,
    /// The time that has passed in this life, in turns.
    pub(super) age: f32,
    /// The fraction of a turn that has passed since the enemies last acted.
    owed: f32,
}

impl HitPoints {
    pub fn weapon(&self) -> Weapon {
        let (boxes, count) = (&self.rules.boxes, |boost: Boost| self.boosts[boost as usize]);
        Weapon {
            damage: self
                .base
                .damage
                .saturating_add(boxes.damage.saturating_mul(count(Boost::Damage))),
            cooldown: self.base.cooldown / (1.0 + boxes.fire_rate * count(Boost::FireRate) as f32),
            range: (self.base.range + boxes.shot_range * count(Boost::ShotRange)).min(32),
            ..self.base.clone()
        }
    }

    /// How many moves the player makes for each turn of the enemies.
    pub fn speed(&self) -> f32 {
        1.0 + self.rules.boxes.move_speed * self.boosts[Boost::MoveSpeed as usize] as f32
    }

    pub fn is_ready(&self) -> bool {
        self.cooling < 0.5
    }
}

impl Piles {
    pub(super) fn take_back(&mut self, cards: impl IntoIterator<Item = Arc<Attack>>) {
        self.hand.extend(cards);
        self.hand.sort_by(|a, b| a.name.cmp(&b.name));
    }

    /// Loses a random card for good, and returns its name. It comes from the discards if
    /// `from_discards` is set or the hand is empty, and otherwise from the hand.
    pub(super) fn lose(&mut self, from_discards: bool, rng: &mut Stream) -> Option<String> {
        let pile =
            if from_discards || self.hand.is_empty() { &mut self.discards } else { &mut self.hand };
        let card = (!pile.is_empty()).then(|| pile.remove(rng.index(pile.len())))?;
        self.lost.push(card);
        self.lost.last().map(|card| card.name.clone())
    }
}

impl Hero {
    pub(super) fn new(play: &Play) -> Self {
        let life = match &play.mode {
            Mode::Health(rules) => Vitality::Body(Box::new(HitPoints {
                hp: rules.hp,
                most_hp: rules.hp,
                base: rules.weapon.clone(),
                rules: rules.clone(),
                boosts: [0; 5],
                cooling: 0.0,
                shots: 0,
                shots_that_hit: 0,
            })),
            Mode::Deck(deck) => {
                let mut piles = Piles::default();
                let copies = deck.cards.iter().filter_map(|cards| {
                    Some(std::iter::repeat_n(
                        Arc::new(play.attack(&cards.attack)?.clone()),
                        cards.count as usize,
                    ))
                });
                piles.take_back(copies.flatten());
                Vitality::Cards(piles)
            }
        };
        Self { life, damage_taken: 0, treasures: 0, age: 0.0, owed: 0.0 }
    }

    pub fn is_finished(&self) -> bool {
        match &self.life {
            Vitality::Body(body) => body.hp == 0,
            Vitality::Cards(piles) => piles.hand.is_empty() && piles.discards.is_empty(),
        }
    }

    /// The weapon's attack or, in deck mode, that of the card at this index in the hand.
    pub fn attack(&self, card: usize) -> Option<Attack> {
        match &self.life {
            Vitality::Body(body) => Some(body.weapon().attack()),
            Vitality::Cards(piles) => piles.hand.get(card).map(|attack| Attack::clone(attack)),
        }
    }

    /// The distinct attacks that can be made now, each as the index of the first card that has it.
    pub fn options(&self) -> Vec<usize> {
        match &self.life {
            Vitality::Body(body) => Vec::from_iter(body.is_ready().then_some(0)),
            Vitality::Cards(Piles { hand, .. }) => {
                (0..hand.len()).filter(|&card| card == 0 || hand[card] != hand[card - 1]).collect()
            }
        }
    }

    pub(super) fn time_of_a_move(&self) -> f32 {
        if let Vitality::Body(body) = &self.life { 1.0 / body.speed() } else { 1.0 }
    }

    /// Lets time pass, and returns how many turns the enemies get.
    pub(super) fn spend(&mut self, time: f32) -> u32 {
        if let Vitality::Body(body) = &mut self.life {
            body.cooling = (body.cooling - time).max(-0.49);
        }
        (self.age, self.owed) = (self.age + time, self.owed + time);
        let turns = (self.owed + 1e-4).floor();
        self.owed -= turns;
        turns as u32
    }
}
