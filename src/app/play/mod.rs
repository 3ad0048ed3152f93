//! Playtest: takes over the window until Escape.

mod camera;
mod character;
mod controls;
mod key_list;
mod panel;
mod real_time;
mod stuck;
mod view;

use std::{collections::VecDeque, sync::Arc};

use crate::{
    art::{Art, LevelArt},
    grid::Cell,
    level::Map,
    playtest::{self, Bot, Game, Input, Status, TICK, Track},
    progression::{Move, Rules},
    project::{Problems, Project},
};
use egui::{Align, CentralPanel, Layout, Panel, Ui};

use self::{camera::Camera, real_time::Clock, stuck::StuckWatch};
use super::{
    background::Worker,
    command::{Command, Commands},
    look::{Symbol, theme, widgets::Button},
    state::Preview,
};

/// The seconds from one turn to the next, when the player does not give each.
const TURN_SECONDS: f64 = 0.09;

/// Who gives the next input.
enum Controller {
    Player,
    /// Follows a route that was clicked, and stops when an enemy comes near.
    Walk(VecDeque<Move>),
    Bot(Bot),
    Replay(VecDeque<Input>),
}

struct DisplayOptions {
    has_fog: bool,
    is_diagram: bool,
    /// The side that the pointer was last on.
    aim: usize,
    cell_size: f32,
}

pub struct Playtest {
    game: Game,
    /// The map and the cell where the run began.
    origin: (Map, Cell),
    /// The player's route through the first level, once they have left it.
    first_route: Option<Track>,
    controller: Controller,
    next_turn: f64,
    clock: Clock,
    camera: Camera,
    stuck: StuckWatch,
    generator: Worker<Project, Map>,
    /// The name of the chosen card.
    choice: String,
    /// Why the last input did nothing.
    refusal: Option<String>,
    display: DisplayOptions,
    pub(super) art: Arc<LevelArt>,
    /// The depth and the project's art that `art` was made for.
    art_source: (u32, Vec<Option<Art>>),
}

impl Playtest {
    /// Begins with the diagram in place of the project's art, or not.
    pub fn with_diagram(mut self, is_diagram: bool) -> Self {
        self.display.is_diagram = is_diagram;
        self
    }

    pub fn start(
        ctx: &egui::Context,
        project: &Project,
        problems: &Problems,
        preview: &Preview,
        from: Option<Cell>,
    ) -> Result<Self, String> {
        if let Some(problem) = problems.general.first() {
            return Err(project.describe(problem));
        }
        let map = preview.outcome().ok_or("there is no level yet")?.analysis.map.clone();
        let from = from
            .or(map.start())
            .ok_or("the level has no start; select a cell and choose Play from here")?;
        let rules = Rules::of(&map);
        let (body, inventory) = (map.player_block(), rules.new_player(from).inventory);
        let has_room = |&at: &Cell| {
            Some(at) == map.start() || body.all(at, |cell| rules.is_open(cell, &inventory))
        };
        let from = (body.places_over(from).cells().filter(has_room).last())
            .ok_or_else(|| format!("nobody can stand on {from} in the final level"))?;
        let game = Game::new(Arc::new(project.clone()), &map, from);
        // Nobody can aim a jump at ground that the fog hides.
        let has_fog = game.live.is_none();
        Ok(Self {
            game,
            origin: (map, from),
            first_route: None,
            controller: Controller::Player,
            next_turn: 0.0,
            clock: Clock::default(),
            camera: Camera::default(),
            stuck: StuckWatch::new(ctx),
            generator: Worker::new(ctx, |project| playtest::generate(&project)),
            choice: String::new(),
            refusal: None,
            display: DisplayOptions { has_fog, is_diagram: false, aim: 0, cell_size: 32.0 },
            art: project.level_art(),
            art_source: (project.depth, project.all_art().cloned().collect()),
        })
    }

    /// The player's route through the first level, which is the one that the editor shows.
    pub fn finish(self) -> Track {
        self.first_route.unwrap_or(self.game.world.track)
    }

    fn act(&mut self, input: Input) {
        self.refusal = self.game.act(input).err();
    }

    /// The index of the chosen card, or 0 for a player who has a weapon.
    fn card(&self) -> usize {
        let hero = &self.game.hero;
        hero.options()
            .into_iter()
            .find(|&card| hero.attack(card).is_some_and(|attack| attack.name == self.choice))
            .unwrap_or_default()
    }

    fn toggle_bot(&mut self) {
        self.controller = if matches!(self.controller, Controller::Bot(_)) {
            Controller::Player
        } else {
            Controller::Bot(Bot::default())
        };
    }

    fn replay(&mut self) {
        let fresh = Game::new(self.game.project.clone(), &self.origin.0, self.origin.1);
        self.generator.cancel();
        self.controller =
            Controller::Replay(std::mem::replace(&mut self.game, fresh).inputs.into());
        self.first_route = None;
        self.stuck.forget();
    }

    fn request_next_level(&mut self) {
        if self.generator.pending().is_none() {
            self.generator.request(self.game.next_level());
        }
    }

    fn advance(&mut self, ctx: &egui::Context) {
        if let Some(map) = self.generator.receive() {
            self.first_route.get_or_insert_with(|| self.game.world.track.clone());
            self.refusal = map.and_then(|map| self.game.enter(&map)).err();
            self.camera = Camera::default();
            match &mut self.controller {
                Controller::Bot(bot) => *bot = Bot::default(),
                Controller::Replay(_) => {}
                controller => *controller = Controller::Player,
            }
        }
        let is_replaying = matches!(&self.controller, Controller::Replay(left) if !left.is_empty());
        match self.game.status {
            Status::Playing | Status::Dead if self.game.live.is_some() => {
                return self.run_ticks(ctx);
            }
            _ if self.game.is_over() && is_replaying => return self.request_next_level(),
            Status::Escaped if self.refusal.is_none() && !self.game.is_over() => {
                return self.request_next_level();
            }
            Status::Playing if !matches!(self.controller, Controller::Player) => {}
            _ => return,
        }
        if ctx.time() >= self.next_turn {
            self.next_turn = ctx.time() + TURN_SECONDS;
            match self.automatic_input() {
                Some(input) => self.act(input),
                None => self.controller = Controller::Player,
            }
        }
        ctx.request_repaint_after_secs((self.next_turn - ctx.time()) as f32);
    }

    fn automatic_input(&mut self) -> Option<Input> {
        let world = &self.game.world;
        match &mut self.controller {
            Controller::Player => None,
            Controller::Replay(inputs) => inputs.pop_front(),
            Controller::Walk(way) => {
                let is_near =
                    |cell| world.sees(cell) && world.map.grid.distance(cell, world.player) < 5.5;
                way.pop_front_if(|step| step.to == world.player);
                let is_safe = !world.foes.iter().any(|foe| foe.is_threat() && is_near(foe.cell));
                let step = way
                    .front()
                    .filter(|step| is_safe && step.from == world.player && self.refusal.is_none());
                step.filter(|step| world.foe_at(step.to).is_none()).map(|step| Input::Move(step.to))
            }
            Controller::Bot(bot) => {
                let input = bot.choose(&self.game);
                self.refusal = input.is_none().then(|| "The bot sees no way to finish.".into());
                input
            }
        }
    }

    /// Updates the art from the open project, whose tileset may be read again during play.
    pub fn follow_art(&mut self, open: &Project) {
        let depth = self.game.depth;
        if depth != self.art_source.0 || !open.all_art().eq(&self.art_source.1) {
            let mut played = self.game.project_at(depth);
            played.all_art_mut().zip(open.all_art()).for_each(|(art, new)| art.clone_from(new));
            self.art = played.level_art();
            self.art_source = (depth, open.all_art().cloned().collect());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.read_keys(ui.ctx(), commands);
        self.advance(ui.ctx());
        self.stuck.follow(&self.game);
        Panel::top("play bar")
            .frame(theme::panel_frame(14, 8))
            .show(ui, |ui| ui.horizontal(|ui| self.bar(ui, commands)));
        Panel::left("player")
            .frame(theme::panel_frame(14, 12))
            .resizable(false)
            .exact_size(270.0)
            .show(ui, |ui| self.panel(ui));
        Panel::right("log")
            .frame(theme::panel_frame(14, 12))
            .resizable(false)
            .exact_size(250.0)
            .show(ui, |ui| self.log_and_controls(ui));
        CentralPanel::no_frame().show(ui, |ui| self.map(ui));
    }

    fn bar(&mut self, ui: &mut Ui, commands: &mut Commands) {
        commands.button(
            ui,
            Button::new("Back to the editor").with(Symbol::Left),
            Command::StopPlaying,
        );
        ui.add_space(10.0);
        let game = &self.game;
        let floors = Some(game.project.floors).filter(|&floors| floors > 1);
        let of = floors.map_or(String::new(), |floors| format!(" of {floors}"));
        let time = match game.live {
            Some(_) => format!("{:.0} s", (game.ticks as f32 * TICK).floor()),
            None => format!("turn {}", game.turn),
        };
        let level = game.world.map.level_at(game.world.player).map(|(name, _)| name.clone());
        ui.heading(format!(
            "{} · {time}",
            level.unwrap_or_else(|| format!("Depth {}{of}", game.depth))
        ));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let bot = ui.add(
                Button::new("Watch the bot")
                    .with(Symbol::Play)
                    .toggled(matches!(self.controller, Controller::Bot(_))),
            );
            if bot.on_hover_text("Let the bot play from here (B)").clicked() {
                self.toggle_bot();
            }
            let replay = Button::new("Replay")
                .with(Symbol::First)
                .toggled(matches!(self.controller, Controller::Replay(_)));
            if ui.add(replay).on_hover_text("Show this run again from its start").clicked() {
                self.replay();
            }
            let fog = ui.add(Button::new("Fog").toggled(self.display.has_fog));
            self.display.has_fog ^=
                fog.on_hover_text("Hide what the player has not seen").clicked();
            if self.art.tileset.is_some() {
                let art = ui.add(Button::new("Art").toggled(!self.display.is_diagram));
                self.display.is_diagram ^= art.on_hover_text("Art or diagram").clicked();
            }
        });
    }
}
