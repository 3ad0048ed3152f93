//! Plays, step by step, the shortest way in which a player gets stuck.

use crate::{
    analysis::Analysis,
    grid::{Cell, Point},
    params::words::capitalised,
    playtest::narration,
    progression::{Action, Flight, Move, State},
};

const STEP_SECONDS: f32 = 0.07;
/// A step that takes or opens something stays in view for this long.
const DEED_SECONDS: f32 = 0.9;

struct ReplayStep {
    action: Action,
    /// The path of the body in a side view, which is followed before the step counts as taken.
    flight: Flight,
    after: State,
    /// What the step takes, opens or flips, such as "take the small key".
    deed: Option<String>,
}

pub struct WitnessReplay {
    pub sentence: String,
    /// What keeps the stuck player from the exit.
    pub obstacle: Option<Cell>,
    start: State,
    steps: Vec<ReplayStep>,
    /// How many steps have been taken.
    position: usize,
    /// The seconds until the next step, or `None` while paused.
    countdown: Option<f32>,
}

impl WitnessReplay {
    /// The replay of a level's witness, which is playing, or `None` if there is no witness.
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let (witness, rules) = (analysis.witness()?, &analysis.reach.model.rules);
        let start = rules.new_player(analysis.map.start()?);
        let (mut state, mut steps) = (start.clone(), Vec::new());
        for &action in &witness.actions {
            let flight = rules.flight(action.as_move().unwrap_or(Move::step(state.at, state.at)));
            let changed = rules.step(&mut state, action);
            let deed = |cell| narration::deed(rules, cell, &changed, &state.inventory);
            let deed = match action {
                Action::Move(step) => rules.cells(step).find_map(deed),
                Action::Use { target, .. } => deed(target),
            };
            steps.push(ReplayStep { action, flight, after: state.clone(), deed });
        }
        let countdown = Some(DEED_SECONDS + steps.first().map_or(0.0, |it| it.flight.seconds()));
        Some(Self {
            sentence: capitalised(&analysis.how_to_get_stuck()) + ".",
            obstacle: witness.obstacle,
            start,
            steps,
            position: 0,
            countdown,
        })
    }

    fn taken(&self) -> &[ReplayStep] {
        &self.steps[..self.position]
    }

    pub fn state(&self) -> &State {
        self.taken().last().map_or(&self.start, |step| &step.after)
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.taken().iter().filter_map(|step| step.action.as_move())
    }

    /// Where the body's feet are in a side view, which is on the way through a step while playing.
    pub fn feet(&self) -> Option<Point> {
        match self.steps.get(self.position) {
            Some(ReplayStep { flight, .. }) => {
                flight.feet_at(self.countdown.map_or(0.0, |left| flight.seconds() - left))
            }
            None => self.steps.last()?.flight.feet_at(f32::MAX),
        }
    }

    /// How long the body takes over the next step of a side view.
    fn next_flight_seconds(&self) -> f32 {
        self.steps.get(self.position).map_or(0.0, |step| step.flight.seconds())
    }

    pub fn is_over(&self) -> bool {
        self.position == self.steps.len()
    }

    pub fn is_playing(&self) -> bool {
        self.countdown.is_some()
    }

    /// How far the replay has come, and the last thing that the player did.
    pub fn status(&self) -> String {
        let deed = self.taken().iter().rev().find_map(|step| step.deed.as_ref());
        let deed = deed.map(|deed| format!(" · last: {deed}")).unwrap_or_default();
        let end = if self.is_over() { " · stuck" } else { "" };
        format!("Step {} of {}{deed}{end}", self.position, self.steps.len())
    }

    /// Pauses, and goes some steps on or back.
    pub fn step_by(&mut self, steps: isize) {
        self.position = self.position.saturating_add_signed(steps).min(self.steps.len());
        self.countdown = None;
    }

    pub fn play_or_pause(&mut self) {
        if self.countdown.take().is_none() {
            self.position *= usize::from(!self.is_over());
            self.countdown = Some(self.next_flight_seconds().max(STEP_SECONDS));
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        let Some(mut left) = self.countdown.map(|left| left - seconds) else { return };
        while left <= 0.0 && !self.is_over() {
            let pause = if self.steps[self.position].deed.is_some() { DEED_SECONDS } else { 0.0 };
            self.position += 1;
            left += (pause + self.next_flight_seconds()).max(STEP_SECONDS);
        }
        self.countdown = (!self.is_over()).then_some(left);
    }
}
