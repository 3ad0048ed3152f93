//! The enemies' turn.

use super::{Game, Mood, Status};
use crate::{grid::Cell, level::EntityId, progression::Move, rules::Trait};

/// How many cells an enemy searches for the player, and for a way round another enemy.
const SEARCH_LIMIT: usize = 3000;
const DETOUR_LIMIT: usize = 120;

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
        let reach = kind.traits.iter().find_map(|ability| {
            if let Trait::Rams(rams) = ability { Some(rams.reach) } else { None }
        });
        let flies = kind.traits.contains(&Trait::Flies);
        let charge =
            reach.filter(|_| kind.speed > 0).and_then(|reach| self.charge(index, reach, flies));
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
        self.world.is_beside_player(self.world.foes[index].cell)
    }

    /// Rushes up to the player along a clear line, and returns the side that it ran toward.
    fn charge(&mut self, index: usize, reach: u32, flies: bool) -> Option<usize> {
        let (world, from) = (&self.world, self.world.foes[index].cell);
        let is_clear = |cell| (flies || world.is_open(cell)) && world.foe_at(cell).is_none();
        let (side, stop) = (0..world.map.grid.sides()).find_map(|side| {
            let line =
                std::iter::successors(Some(from), |&cell| Some(world.map.grid.across(cell, side)));
            let mut line =
                line.take(reach as usize).take_while(|&cell| cell == from || is_clear(cell));
            Some((side, line.find(|&cell| world.map.grid.across(cell, side) == world.player)?))
        })?;
        self.world.foes[index].cell = stop;
        Some(side)
    }

    /// Pushes the player one cell toward `side`, if that cell is clear. It does nothing in a side
    /// view, where a push could put the player where the solver never goes.
    fn knock_back(&mut self, side: usize) {
        let (world, from) = (&self.world, self.world.player);
        let to = world.map.grid.across(from, side);
        let is_clear =
            world.is_open(to) && world.foe_at(to).is_none() && world.hits_left(to).is_none();
        if is_clear && !world.map.is_side_view() && !self.hero.is_finished() {
            self.make(Move::step(from, to));
        }
    }

    fn next_step(&self, index: usize, flies: bool) -> Option<Cell> {
        let (world, from) = (&self.world, self.world.foes[index].cell);
        let (grid, is_free) =
            (world.map.grid, |cell: Cell| cell != world.player && world.foe_at(cell).is_none());
        if flies {
            let away = |cell: Cell| (grid.distance(cell, world.player) * 100.0) as u32;
            let nearer = grid
                .neighbours(from, world.map.touch())
                .filter(|&cell| is_free(cell) && away(cell) < away(from));
            return nearer.min_by_key(|&cell| away(cell));
        }
        let is_goal = |cell| world.is_beside_player(cell);
        let first_of = |mut way: std::collections::VecDeque<Move>| {
            way.pop_front().filter(|step| step.cells().all(is_free))
        };
        let direct = world.way(from, is_goal, |_| true, SEARCH_LIMIT).and_then(first_of);
        let step =
            direct.or_else(|| world.way(from, is_goal, is_free, DETOUR_LIMIT).and_then(first_of));
        step.map(|step| step.to).or(world.fall_from(from).filter(|&cell| is_free(cell)))
    }

    fn explode(&mut self, index: usize, radius: f32) {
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
