//! Tells a player when they can no longer get to the exit.

use crate::{
    app::background::Worker,
    playtest::{Game, Status},
    progression::{Model, Omissions, Reach, Rules, State},
};

/// Asks the proof, on another thread, about each place in which the player comes to rest.
pub struct StuckWatch {
    prover: Worker<(Rules, State), bool>,
    /// The state that the prover was last asked about.
    asked: Option<State>,
    pub is_stuck: bool,
}

impl StuckWatch {
    pub fn new(ctx: &egui::Context) -> Self {
        let prove = |(rules, state): (Rules, State)| {
            let Some(exit) = rules.map().exit() else { return false };
            let model = Model::between(rules, state, Some(exit));
            let reach = Reach::in_model(&model, Omissions::default());
            reach.is_complete() && !reach.has_exit()
        };
        Self { prover: Worker::new(ctx, prove), asked: None, is_stuck: false }
    }

    pub fn follow(&mut self, game: &Game) {
        if game.status != Status::Playing {
            return self.forget();
        }
        if let Some(answer) = self.prover.receive() {
            self.is_stuck = answer == Ok(true);
        }
        let state = game.world.state();
        if game.is_resting()
            && self.prover.pending().is_none()
            && self.asked.as_ref() != Some(&state)
        {
            self.prover.request((game.world.rules.clone(), self.asked.insert(state).clone()));
        }
    }

    /// Drops what it knows, for a player who has been put somewhere else.
    pub fn forget(&mut self) {
        self.prover.cancel();
        (self.asked, self.is_stuck) = (None, false);
    }
}
