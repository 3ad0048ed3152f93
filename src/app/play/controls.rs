//! Turns keys and clicks into inputs.

use egui::{Event, Key, Response};

use super::{Controller, Playtest};
use crate::{
    app::command::{Command, Commands},
    grid::{Cell, Point},
    playtest::{Input, Status, Vitality},
    progression::Move,
};

/// How many cells a click may search for its way.
const LONGEST_SEARCH: usize = 200_000;
const CARD_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

fn direction(key: Key) -> Option<Point> {
    let (x, y) = match key {
        Key::ArrowUp | Key::W => (0.0, -1.0),
        Key::ArrowDown | Key::S | Key::X => (0.0, 1.0),
        Key::ArrowLeft | Key::A => (-1.0, 0.0),
        Key::ArrowRight | Key::D => (1.0, 0.0),
        Key::Q => (-1.0, -1.0),
        Key::E => (1.0, -1.0),
        Key::Z => (-1.0, 1.0),
        Key::C => (1.0, 1.0),
        _ => return None,
    };
    Some(Point::new(x, y))
}

impl Playtest {
    pub(super) fn read_keys(&mut self, ctx: &egui::Context, commands: &mut Commands) {
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            let is_live = self.game.live.is_some();
            let has_died_live = is_live && self.game.status == Status::Dead;
            if modifiers.command || is_live && self.read_controller_key(&event) {
                continue;
            }
            let input = match (key, direction(key).filter(|_| !is_live)) {
                (Key::Escape | Key::F5, _) => return commands.push(Command::StopPlaying),
                (Key::B, _) => return self.toggle_bot(),
                (Key::Enter, _) if has_died_live || self.stuck.is_stuck => {
                    return self.begin_again(Input::Restart);
                }
                (Key::Backspace, _) if has_died_live => return self.begin_again(Input::StepBack),
                (Key::Enter, _) if let Some(step) = self.game.way_through_portal() => {
                    Input::Move(step.to)
                }
                (Key::E, _) if is_live => match self.game.uses().next() {
                    Some(action) => action.into(),
                    None => continue,
                },
                (Key::Enter | Key::Space, _) if self.game.is_over() => {
                    return self.request_next_level();
                }
                (Key::Space, _) => self.flip_or_wait(),
                (Key::R, _) => Input::Rest,
                (Key::F, _) => Input::Attack { card: self.card(), side: self.best_side() },
                (_, Some(way)) if modifiers.shift => {
                    Input::Attack { card: self.card(), side: self.side_toward(way) }
                }
                (_, Some(way)) => self.step_toward(way),
                _ => {
                    let card = CARD_KEYS
                        .iter()
                        .zip(self.game.hero.options())
                        .find(|&(&card_key, _)| card_key == key);
                    if let Some(attack) = card.and_then(|(_, card)| self.game.hero.attack(card)) {
                        self.choice = attack.name;
                    }
                    continue;
                }
            };
            self.act_as_player(input);
        }
    }

    fn begin_again(&mut self, input: Input) {
        self.controller = Controller::Player;
        self.stuck.forget();
        self.act(input);
    }

    /// Flips the switch that the player stands on, or else waits.
    fn flip_or_wait(&self) -> Input {
        self.game
            .world
            .covered()
            .find_map(|cell| self.game.use_of(cell))
            .map_or(Input::Wait, Input::from)
    }

    fn act_as_player(&mut self, input: Input) {
        self.controller = Controller::Player;
        if self.game.status == Status::Playing {
            self.act(input);
        }
    }

    fn offset(&self, cell: Cell) -> Point {
        let world = &self.game.world;
        world.map.grid.centre(cell) - world.map.grid.centre(world.player)
    }

    /// The side of the player's cell that best faces a direction. Of two equally good hex sides, it
    /// is the one that stays in the row or column.
    pub(super) fn side_toward(&self, way: Point) -> usize {
        let (grid, from) = (self.game.world.map.grid, self.game.world.player);
        let rank = |side: &usize| {
            let to = grid.across(from, *side);
            (
                (self.offset(to).dot(way.unit()) * 1000.0).round() as i32,
                to.x == from.x || to.y == from.y,
            )
        };
        (0..grid.sides()).max_by_key(rank).unwrap_or_default()
    }

    /// The side on which the attack does the most harm, or else the one that is aimed at.
    fn best_side(&self) -> usize {
        let attack = self.game.hero.attack(self.card()).unwrap_or_default();
        let harm = |side: usize| {
            self.game
                .strike(&attack, side)
                .targets
                .iter()
                .map(|&(_, damage)| u64::from(damage))
                .sum::<u64>()
        };
        (0..self.game.world.map.grid.sides())
            .max_by_key(|&side| (harm(side), side == self.display.aim))
            .unwrap_or_default()
    }

    fn step_toward(&self, way: Point) -> Input {
        let (world, (dx, dy)) = (&self.game.world, (way.x as i32, way.y as i32));
        let grid = world.map.grid;
        self.move_or_attack(if grid.is_hex() {
            grid.across(world.player, self.side_toward(way))
        } else {
            world.player.shifted(dx, dy)
        })
    }

    /// The input for a step to a cell: the chosen attack if that hits an enemy there, or else a
    /// move.
    fn move_or_attack(&self, to: Cell) -> Input {
        let (card, game) = (self.card(), &self.game);
        let attack = game.hero.attack(card).filter(|_| !game.hero.options().is_empty());
        let ahead = game.world.ahead(to);
        let hits = |&side: &usize| {
            attack.as_ref().is_some_and(|attack| {
                game.strike(attack, side).targets.iter().any(|(cell, _)| ahead.contains(cell))
            })
        };
        let sides =
            [self.side_toward(self.offset(to))].into_iter().chain(0..game.world.map.grid.sides());
        match sides.into_iter().find(hits) {
            Some(side) => Input::Attack { card, side },
            None => Input::Move(to),
        }
    }

    /// A route to the goal over known cells. It avoids tiles that must be cut, where it can.
    pub(super) fn route_to(
        &self,
        goal: Cell,
        limit: usize,
    ) -> Option<std::collections::VecDeque<Move>> {
        let world = &self.game.world;
        let is_known = |cell| world.is_known[cell] || !self.display.has_fog;
        let way = |cuts: bool| {
            world.way(
                &world.rules,
                world.player,
                |at| world.map.player_block().at(at).contains(goal),
                |cell| is_known(cell) && (cuts || world.hits_left(cell).is_none()),
                limit,
            )
        };
        (world.map.is_walkable(goal) && is_known(goal)).then(|| way(false).or_else(|| way(true)))?
    }

    pub(super) fn read_click(&mut self, canvas: &Response, cell: Cell) {
        let (world, attack) =
            (&self.game.world, Input::Attack { card: self.card(), side: self.display.aim });
        let is_enemy = world.sees(cell) && world.foe_at(cell).is_some();
        if canvas.secondary_clicked() || (canvas.clicked() && is_enemy) {
            let is_cooling =
                matches!(&self.game.hero.life, Vitality::Body(body) if !body.is_ready());
            let is_beside = world.is_beside_player(cell);
            return self.act_as_player(if is_cooling && is_enemy && is_beside {
                Input::Move(cell)
            } else {
                attack
            });
        }
        if !canvas.clicked() {
            return;
        }
        let way = self.route_to(cell, LONGEST_SEARCH);
        match way.as_ref().map(|way| way.front()) {
            Some(None) => self.act_as_player(self.flip_or_wait()),
            first => self.act_as_player(Input::Move(first.flatten().map_or(cell, |step| step.to))),
        }
        self.next_turn = canvas.ctx.time() + super::TURN_SECONDS;
        self.controller = way.map_or(Controller::Player, Controller::Walk);
    }
}
