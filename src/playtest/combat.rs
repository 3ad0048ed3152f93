//! Attacks, damage and death.

use std::cmp::Reverse;

use super::{Foe, Game, Mood, Vitality};
use crate::{
    grid::{Block, Cell, Point},
    level::EntityId,
    params::{
        Property,
        words::{counted, spaced},
    },
    rules::{Attack, Trait},
};

/// What an attack would do.
#[derive(Debug, Default)]
pub struct Strike {
    /// The cells in sight that it touches, each with its damage.
    pub cells: Vec<(Cell, u32)>,
    /// The cells of the enemies that the attack hits, each with its damage.
    pub targets: Vec<(Cell, u32)>,
}

impl Game {
    pub fn strike(&self, attack: &Attack, side: usize) -> Strike {
        let (world, grid) = (&self.world, self.world.map.grid);
        let hits_from =
            |own| attack.cells.iter().map(move |hit| (hit.cell(grid, own, side), hit.damage));
        let mut cells = Vec::from_iter(world.front(side).flat_map(hits_from));
        let sum = cells.iter().fold(Point::default(), |sum, &(cell, _)| {
            sum + (grid.centre(cell) - grid.centre(world.player))
        });
        let centre = grid.centre(world.player) + sum * (1.0 / cells.len().max(1) as f32);
        cells.sort_unstable();
        cells.dedup_by_key(|&mut (cell, _)| cell);
        let is_target = |cell| {
            world.map.is_walkable(cell)
                || world.hits_left(cell).is_some()
                || world.foe_at(cell).is_some()
        };
        cells.retain(|&(cell, _)| !world.covers(cell) && world.sees(cell) && is_target(cell));
        // In real time an enemy may share the player's cell, where no pattern would reach it.
        if let (Some(hit), Some(_)) = (attack.cells.first(), world.foe_at(world.player)) {
            cells.push((world.player, hit.damage));
        }

        let mut touched = Vec::from_iter(
            cells
                .iter()
                .filter_map(|&(cell, damage)| Some((&world.foes[world.foe_at(cell)?], damage))),
        );
        let away = |foe: &Foe| ((grid.centre(foe.cell) - centre).length() * 100.0).round() as u32;
        touched.sort_by_key(|&(foe, _)| (Reverse(foe.kind.priority), away(foe), foe.id));
        touched.dedup_by_key(|(foe, _)| foe.id);
        let most = if attack.targets == 0 { usize::MAX } else { attack.targets as usize };
        Strike {
            targets: touched
                .into_iter()
                .take(most)
                .map(|(foe, damage)| (foe.cell, damage))
                .collect(),
            cells,
        }
    }

    pub(super) fn attack(&mut self, card: usize, side: usize) -> Result<(), String> {
        let attack = self
            .hero
            .attack(card)
            .ok_or("There is no card in your hand. Rest to get the discards back.")?;
        let strike = self.strike(&attack, side % self.world.map.grid.sides());
        match &mut self.hero.life {
            Vitality::Body(body) if !body.is_ready() => {
                return Err(format!("The {} is not ready yet.", attack.name));
            }
            Vitality::Body(body) => {
                body.cooling += body.weapon().cooldown;
                (body.shots, body.shots_that_hit) =
                    (body.shots + 1, body.shots_that_hit + u32::from(!strike.targets.is_empty()));
            }
            Vitality::Cards(piles) => piles.discards.push(piles.hand.remove(card)),
        }
        self.flashes.extend(strike.cells.iter().map(|&(cell, _)| (Mood::Good, cell)));
        let mut cut: usize = 0;
        for &(cell, _) in &strike.cells {
            cut += usize::from(self.world.wear_down(cell, 1));
        }
        let name = spaced(&attack.name);
        match cut {
            0 if strike.targets.is_empty() => {
                self.tell(Mood::Plain, format!("Your {name} hits no enemy."))
            }
            0 => {}
            cut => self.tell(Mood::Plain, format!("Your {name} clears {}.", counted(cut, "cell"))),
        }
        self.hurt_foes(&strike.targets, &format!("Your {name}"));
        strike.cells.iter().for_each(|&(cell, _)| self.set_off(cell));
        Ok(())
    }

    pub(super) fn punch(&mut self, cell: Cell) -> Result<(), String> {
        let Vitality::Body(body) = &self.hero.life else {
            return Err("An enemy is in the way. Play a card at it.".into());
        };
        self.flashes.push((Mood::Good, cell));
        self.hurt_foes(&[(cell, body.rules.punch)], "Your fist");
        Ok(())
    }

    pub(super) fn rest(&mut self) -> Result<(), String> {
        let Vitality::Cards(piles) = &mut self.hero.life else {
            return Err("Only a deck needs a rest.".into());
        };
        let lost = piles.lose(true, &mut self.rng).ok_or("There are no discards to get back.")?;
        let back = std::mem::take(&mut piles.discards);
        let message = format!(
            "You rest, and get {} back. A {lost} is lost for good.",
            counted(back.len(), "card")
        );
        piles.take_back(back);
        self.tell(Mood::Plain, message);
        Ok(())
    }

    /// Explodes the prop on a cell if it is explosive, and then any explosive props that a blast
    /// reaches.
    pub(super) fn set_off(&mut self, first: Cell) {
        let (blast, grid, mut waiting) =
            (self.project.play.blast.clone(), self.world.map.grid, vec![first]);
        while let Some(cell) = waiting.pop() {
            let explodes = Some(&Property::Flag(true));
            let thing = self
                .world
                .thing_at(cell)
                .filter(|(_, thing)| thing.properties.get("explodes") == explodes);
            let Some((id, name)) = thing.map(|(id, thing)| (id, spaced(&thing.name))) else {
                continue;
            };
            self.world.is_gone[id] = true;
            for part in self.world.map.entities()[id].covered() {
                if self.world.map.has_solid_on(part) && !self.world.map.tile(part).kills_anyone() {
                    self.world.clear(part);
                }
            }
            let cells = Vec::from_iter(grid.disc(grid.centre(cell), blast.radius));
            let mut cut: usize = 0;
            for &cell in &cells {
                cut += usize::from(self.world.wear_down(cell, i64::MAX));
            }
            self.tell(
                Mood::Good,
                format!("The {name} explodes, and harvests {}.", counted(cut, "cell")),
            );
            self.flashes.extend(cells.iter().map(|&cell| (Mood::Good, cell)));
            self.hurt_foes(
                &Vec::from_iter(cells.iter().map(|&cell| (cell, blast.damage))),
                "The blast",
            );
            waiting.extend(cells);
        }
    }

    /// Deals damage to the enemies on the given cells. A slain enemy that explodes hurts other
    /// enemies, but not the player. Loot drops and eggs hatch after the last explosion.
    pub(super) fn hurt_foes(&mut self, blows: &[(Cell, u32)], cause: &str) {
        let (grid, mut dead) = (self.world.map.grid, Vec::<Foe>::new());
        dead.extend(self.hurt_each_once(blows, cause));
        let mut next = 0;
        while let Some(foe) = dead.get(next) {
            let (damage, centre) = (foe.kind.damage, grid.centre(foe.cell));
            let blast = foe.blast_radius().into_iter().flat_map(|radius| grid.disc(centre, radius));
            let blast = Vec::from_iter(blast.map(|cell| (cell, damage)));
            self.flashes.extend(blast.iter().map(|&(cell, _)| (Mood::Good, cell)));
            dead.extend(self.hurt_each_once(&blast, "The blast"));
            next += 1;
        }
        for foe in dead {
            self.drop_loot(&foe);
            self.hatch(&foe);
        }
    }

    /// Deals blows, of which a large enemy takes only the first, and returns the enemies that die.
    fn hurt_each_once(&mut self, blows: &[(Cell, u32)], cause: &str) -> Vec<Foe> {
        let (mut hit, mut dead) = (Vec::new(), Vec::new());
        for &(cell, damage) in blows {
            if let Some(id) = self.world.foe_at(cell).map(|index| self.world.foes[index].id)
                && !hit.contains(&id)
            {
                hit.push(id);
                dead.extend(self.hurt_foe(cell, damage, cause));
            }
        }
        dead
    }

    /// Damages the enemy on a cell. If it dies, removes and returns it.
    fn hurt_foe(&mut self, cell: Cell, damage: u32, cause: &str) -> Option<Foe> {
        let index = self.world.foe_at(cell)?;
        let foe = &mut self.world.foes[index];
        (foe.hp, foe.is_awake) = (foe.hp.saturating_sub(damage), true);
        let (is_dead, message) = match foe.hp {
            0 => (true, format!("{cause} destroys the {}.", foe.name())),
            left => (false, format!("{cause} hits the {} for {damage}; {left} left.", foe.name())),
        };
        self.tell(Mood::Good, message);
        is_dead.then(|| self.world.foes.remove(index))
    }

    pub(super) fn hatch(&mut self, parent: &Foe) {
        let (project, grid) = (self.project.clone(), self.world.map.grid);
        for enemy_trait in &parent.kind.traits {
            let Trait::Eggs(eggs) = enemy_trait else { continue };
            let Some(kind) = project.enemies.iter().find(|enemy| enemy.name == eggs.hatch) else {
                continue;
            };
            let world = &mut self.world;
            let is_free = |&cell: &Cell| {
                world.is_open(cell) && !world.covers(cell) && world.foe_at(cell).is_none()
            };
            let mut nest = Vec::from_iter(
                grid.disc(grid.centre(parent.cell), 2.0 + eggs.count as f32 / 2.0).filter(is_free),
            );
            nest.sort_by_cached_key(|&cell| {
                (cell == parent.cell, (grid.distance(cell, parent.cell) * 100.0) as u32)
            });
            nest.truncate(eggs.count as usize);
            for &cell in &nest {
                let foe = Foe::new(world.next_id, kind.clone(), cell, Block::CELL);
                world.foes.push(Foe { is_awake: true, born: self.turn, ..foe });
                world.next_id = EntityId::new(world.next_id.index() + 1);
            }
            self.tell(
                Mood::Bad,
                format!("Its eggs hatch into {}.", counted(nest.len(), &spaced(&kind.name))),
            );
        }
    }

    pub(super) fn hurt_player(&mut self, damage: u32, cause: &str) {
        self.flashes.extend(self.world.covered().map(|cell| (Mood::Bad, cell)));
        let (taken, message) = match &mut self.hero.life {
            Vitality::Body(body) => {
                let taken = damage.min(body.hp);
                body.hp -= taken;
                (taken, format!("{cause} you for {damage}."))
            }
            Vitality::Cards(piles) => {
                let lost =
                    Vec::from_iter((0..damage).map_while(|_| piles.lose(false, &mut self.rng)));
                let cards =
                    if lost.len() > 4 { counted(lost.len(), "card") } else { lost.join(", ") };
                (lost.len() as u32, format!("{cause} you for {damage}. Lost for good: {cards}."))
            }
        };
        self.hero.damage_taken += taken;
        self.tell(Mood::Bad, message);
    }
}
