//! The enemies' turn, in a level that is seen from above.

use super::{Foe, Game, Mood, Status, World};
use crate::{grid::Cell, level::EntityId, progression::Move, rules::Trait};

/// How many cells an enemy searches for the player, and for a way round another enemy.
const SEARCH_LIMIT: usize = 3000;
const DETOUR_LIMIT: usize = 120;

impl World {
    /// The side toward which an enemy could rush at a player on a cell along a clear line, and where it would stop.
    fn charge(&self, foe: &Foe, target: Cell) -> Option<(usize, Cell)> {
        let (grid, traits) = (self.map.grid, &foe.kind.traits);
        let reach = traits.iter().find_map(|ability| match ability {
            Trait::Rams(rams) if foe.kind.speed > 0 => Some(rams.reach as usize),
            _ => None,
        })?;
        let (flies, covered) = (traits.contains(&Trait::Flies), self.map.player_block().at(target));
        let is_clear = |cell| {
            (flies || foe.block.all(cell, |it| self.is_open(it))) && self.is_vacant_for(foe, cell)
        };
        (0..grid.sides()).find_map(|side| {
            let line = grid.ray(foe.cell, side);
            let mut line = line.take(reach).take_while(|&cell| cell == foe.cell || is_clear(cell));
            Some((
                side,
                line.find(|&cell| covered.overlaps(foe.block.at(grid.across(cell, side))))?,
            ))
        })
    }

    /// Whether an enemy would undo a step at once: it stands just beyond, and would ram the player
    /// back to where they were.
    pub fn is_rammed_back(&self, Move { from, to, .. }: Move) -> bool {
        let rams_back = |foe: &Foe| {
            self.charge(foe, to).is_some_and(|(side, stop)| {
                stop == foe.cell && self.map.grid.across(to, side) == from
            })
        };
        self.is_open(from) && self.foes.iter().any(|foe| foe.is_awake && rams_back(foe))
    }

    /// The damage that an enemy may do in its next turn to a player on this cell.
    pub fn harm_at(&self, foe: &Foe, cell: Cell) -> u32 {
        let (grid, nearest) = (self.map.grid, self.map.player_block().at(cell).nearest(foe.cell));
        let own = foe.bounds().nearest(nearest);
        let hits = || {
            self.map.are_beside(nearest, own)
                || foe.blast_radius().is_some()
                    && grid.steps_between(own, nearest) <= foe.kind.speed + 1
                || self.charge(foe, cell).is_some()
        };
        if foe.is_awake && hits() { foe.kind.damage } else { 0 }
    }
}

impl Game {
    pub(super) fn let_foes_act(&mut self) {
        let awake = self.world.foes.iter().filter(|foe| foe.is_awake && foe.born < self.turn);
        for id in Vec::from_iter(awake.map(|foe| foe.id)) {
            if self.status == Status::Playing && !self.hero.is_finished() {
                self.take_turn(id);
            }
        }
    }

    fn take_turn(&mut self, id: EntityId) {
        let Ok(index) = self.world.foes.binary_search_by_key(&id, |foe| foe.id) else { return };
        let kind = self.world.foes[index].kind.clone();
        let radius = self.world.foes[index].blast_radius();
        let flies = kind.traits.contains(&Trait::Flies);
        let charge = self.world.charge(&self.world.foes[index], self.world.player);
        let charge = charge.map(|(side, stop)| {
            self.world.foes[index].cell = stop;
            side
        });
        if charge.is_none() && !self.is_in_contact(index) {
            for _ in 0..kind.speed {
                let Some(cell) =
                    self.next_step(index, flies).filter(|_| !self.is_in_contact(index))
                else {
                    break;
                };
                self.world.foes[index].cell = cell;
            }
            // A bite takes a turn of its own, but contact alone sets a blast off.
            if radius.is_none() || !self.is_in_contact(index) {
                return;
            }
        }
        let name = self.world.foes[index].name();
        match (radius, charge) {
            (Some(radius), _) => self.explode(index, radius),
            (None, Some(side)) => {
                self.hurt_player(kind.damage, &format!("The {name} rams"));
                self.knock_back(side);
            }
            (None, None) if kind.damage > 0 => {
                self.hurt_player(kind.damage, &format!("The {name} bites"))
            }
            (None, None) => {}
        }
    }

    fn is_in_contact(&self, index: usize) -> bool {
        let foe = &self.world.foes[index];
        self.world.would_touch(foe, foe.cell)
    }

    /// Pushes the player one cell toward `side`, if that cell is clear.
    fn knock_back(&mut self, side: usize) {
        let (world, from) = (&self.world, self.world.player);
        let step = Move::step(from, world.map.grid.across(from, side));
        let is_clear =
            |to| world.is_open(to) && world.foe_at(to).is_none() && world.hits_left(to).is_none();
        let has_room = world.rules.cells(step).all(is_clear) && self.moves().contains(&step);
        if has_room && !self.hero.is_finished() {
            self.make(step);
        }
    }

    fn next_step(&self, index: usize, flies: bool) -> Option<Cell> {
        let (world, foe) = (&self.world, &self.world.foes[index]);
        let (grid, from) = (world.map.grid, foe.cell);
        let is_free = |cell| {
            foe.block.all(cell, |it| grid.contains(it) && !world.covers(it))
                && world.is_vacant_for(foe, cell)
        };
        let fits = |cell| {
            foe.block.is_cell() || foe.block.all(cell, |it| grid.contains(it) && world.is_open(it))
        };
        if flies {
            let away = |cell: Cell| (grid.distance(cell, world.nearest_own(cell)) * 100.0) as u32;
            let nearer = grid
                .neighbours(from, world.map.touch())
                .filter(|&cell| is_free(cell) && away(cell) < away(from));
            return nearer.min_by_key(|&cell| away(cell));
        }
        let (rules, is_goal) = (world.foe_rules(), |cell| world.would_touch(foe, cell));
        let first_of = |mut way: std::collections::VecDeque<Move>| {
            way.pop_front().filter(|step| is_free(step.to))
        };
        let direct = world.way(rules, from, is_goal, fits, SEARCH_LIMIT).and_then(first_of);
        let step = direct.or_else(|| {
            world
                .way(rules, from, is_goal, |it| fits(it) && is_free(it), DETOUR_LIMIT)
                .and_then(first_of)
        });
        step.map(|step| step.to)
    }

    pub(super) fn explode(&mut self, index: usize, radius: f32) {
        let (foe, grid) = (self.world.foes.remove(index), self.world.map.grid);
        let cells = Vec::from_iter(grid.disc(grid.centre(foe.cell), radius));
        self.flashes.extend(cells.iter().map(|&cell| (Mood::Bad, cell)));
        self.hurt_player(foe.kind.damage, &format!("The {} explodes, and hits", foe.name()));
        self.hurt_foes(
            &Vec::from_iter(cells.into_iter().map(|cell| (cell, foe.kind.damage))),
            "The blast",
        );
        self.hatch(&foe);
    }
}
