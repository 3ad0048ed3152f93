//! What slain enemies leave: boxes, weapons made against the player's habits, and lost cards.

use super::{Foe, Game, Mood, Vitality, hero::HitPoints};
use crate::{
    grid::{Cell, Touch},
    params::words::{counted, percent},
    random::Stream,
    rules::{Trait, Weapon},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boost {
    Health,
    FireRate,
    Damage,
    MoveSpeed,
    ShotRange,
}

impl Boost {
    pub const ALL: [Self; 5] =
        [Self::Health, Self::FireRate, Self::Damage, Self::MoveSpeed, Self::ShotRange];
}

#[derive(Clone, Debug, PartialEq)]
pub enum Loot {
    Box(Boost),
    Weapon(Weapon),
}

impl Loot {
    pub fn label(&self) -> &str {
        match self {
            Self::Box(Boost::Health) => "health",
            Self::Box(Boost::FireRate) => "fire rate",
            Self::Box(Boost::Damage) => "damage",
            Self::Box(Boost::MoveSpeed) => "move speed",
            Self::Box(Boost::ShotRange) => "shot range",
            Self::Weapon(weapon) => &weapon.name,
        }
    }
}

#[derive(Clone, Debug)]
pub struct LootDrop {
    pub cell: Cell,
    pub loot: Loot,
}

/// A weapon that goes against the player's habits, and the reason for the choice, for the log.
fn weapon_against(body: &HitPoints, turns: f32, rng: &mut Stream) -> (Weapon, String) {
    let (first, rules) = (&body.rules.weapon, &body.rules.drops);
    let (rate, aim) =
        (body.shots as f32 / turns.max(1.0), body.shots_that_hit as f32 / body.shots.max(1) as f32);
    let mut named = |names: [&str; 3]| names[rng.index(names.len())].to_owned();
    let (hits, extra) = (percent(aim), |rng: &mut Stream| rng.below(3));
    if rate >= rules.often && aim < rules.sloppy {
        let name = named(["slow cannon", "slow maul", "slow harpoon"]);
        let cooldown = (2.0 * first.cooldown).max(2.0) + extra(rng) as f32;
        let weapon = Weapon {
            name,
            cooldown,
            damage: 2 * first.damage + 1 + extra(rng),
            spread: 0,
            ..first.clone()
        };
        (weapon, format!("you fire often, and only {hits} of your shots hit"))
    } else if body.shots > 0 && aim >= rules.sharp {
        let name = named(["scatter gun", "spray wand", "shard sprayer"]);
        let (spread, damage) = (first.spread + 1 + extra(rng) / 2, first.damage.div_ceil(2));
        (
            Weapon { name, spread, damage, targets: 0, ..first.clone() },
            format!("you rarely miss: {hits} of your shots hit"),
        )
    } else {
        let name = named(["long bow", "long rifle", "long lance"]);
        (
            Weapon { name, range: first.range + 1 + extra(rng), ..first.clone() },
            "you show no strong habit yet".into(),
        )
    }
}

impl Game {
    pub(super) fn drop_loot(&mut self, foe: &Foe) {
        let prizes = foe
            .kind
            .traits
            .iter()
            .map(|ability| if let Trait::Cache(cache) = ability { cache.prizes } else { 0 });
        let (prizes, cell) = (prizes.sum::<u32>() as usize, foe.cell);
        match &mut self.hero.life {
            Vitality::Cards(_) if prizes == 0 => {}
            Vitality::Cards(piles) => {
                let back = piles.lost.split_off(piles.lost.len().saturating_sub(prizes));
                let message =
                    format!("You break in, and recover {}.", counted(back.len(), "lost card"));
                piles.take_back(back);
                self.hero.treasures += 1;
                self.tell(Mood::Good, message);
            }
            Vitality::Body(body) => {
                for _ in 0..prizes.max(1) {
                    self.world.drops.push(LootDrop {
                        cell,
                        loot: Loot::Box(Boost::ALL[self.rng.index(Boost::ALL.len())]),
                    });
                }
                if self.rng.chance(body.rules.drops.chance) && self.world.is_open(cell) {
                    let (weapon, why) = weapon_against(body, self.hero.age, &mut self.rng);
                    let message =
                        format!("The {} drops a {}, since {why}.", foe.name(), weapon.name);
                    self.world.drops.push(LootDrop { cell, loot: Loot::Weapon(weapon) });
                    self.tell(Mood::Plain, message);
                }
            }
        }
    }

    pub(super) fn draw_in_boxes(&mut self) {
        let Vitality::Body(body) = &self.hero.life else { return };
        let (grid, covered) =
            (self.world.map.grid, self.world.map.player_block().at(self.world.player));
        for drop in self.world.drops.iter_mut().filter(|drop| matches!(drop.loot, Loot::Box(_))) {
            let player = covered.nearest(drop.cell);
            if grid.distance(drop.cell, player) <= body.rules.boxes.magnet {
                let options = grid.neighbours(drop.cell, Touch::Corners).chain([drop.cell]);
                drop.cell =
                    options.min_by_key(|&cell| grid.steps_between(cell, player)).unwrap_or(player);
            }
        }
        if !self.hero.is_finished() {
            self.world.covered().for_each(|cell| self.collect_drops(cell));
        }
    }

    pub(super) fn collect_drops(&mut self, cell: Cell) {
        for drop in Vec::from_iter(self.world.drops.extract_if(.., |drop| drop.cell == cell)) {
            let Vitality::Body(body) = &mut self.hero.life else { return };
            let message = match &drop.loot {
                Loot::Box(boost) => {
                    let gain = if *boost == Boost::Health { body.rules.boxes.health } else { 0 };
                    body.boosts[*boost as usize] += 1;
                    (body.hp, body.most_hp) =
                        (body.hp.saturating_add(gain), body.most_hp.saturating_add(gain));
                    format!("A box raises your {}.", drop.loot.label())
                }
                Loot::Weapon(weapon) if *weapon == body.base => {
                    format!("You already have the {}.", weapon.name)
                }
                Loot::Weapon(weapon) => format!(
                    "You swap your {} for the {}.",
                    std::mem::replace(&mut body.base, weapon.clone()).name,
                    weapon.name
                ),
            };
            self.tell(Mood::Good, message);
        }
    }
}
